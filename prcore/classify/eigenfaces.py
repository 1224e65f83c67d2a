"""Recognising a face by its scores on the eigenfaces, which are the principal components of many faces."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from prcore.validation import Array

KNOWN, STRANGER, NOT_A_FACE = range(3)  # the verdicts


def match_face(scores: Array, known: Array) -> tuple[Array, Array]:
    """The training faces (n,), nearest first, and their distances (n,).

    `scores` (k,) holds the new face's scores y. `known` (n, k) has a row of scores z for each training face.
    """
    distances = np.sqrt(((known - scores) ** 2).sum(axis=1))  # Dᵢ = ‖y − zᵢ‖
    order = np.argsort(distances, kind="stable")
    return order, distances[order]


def distances_from_face_space(deviations: Array, scores: Array) -> Array:
    """ε = ‖x − x̂‖ with 0, 1, ... k eigenfaces (..., k + 1), from x − μ (..., d) and the scores y (..., k)."""
    whole = (deviations**2).sum(axis=-1, keepdims=True)  # ‖x − μ‖²
    missing = whole - np.cumsum(scores**2, axis=-1)  # ε² = ‖x − μ‖² − Σⱼ yⱼ², by Pythagoras
    squares = np.concatenate([whole, missing], axis=-1)
    return np.sqrt(squares.clip(min=0))  # rounding can leave a square just below 0


@dataclass(frozen=True)
class Thresholds:
    """How far a picture may be from face space, and from its nearest training face."""

    face: float  # θ₁
    match: float  # θ₂

    def verdict(self, from_face_space: ArrayLike, to_nearest: ArrayLike) -> Array:
        """KNOWN, STRANGER or NOT_A_FACE, for each picture's distances ε and D."""
        not_a_face = np.greater(from_face_space, self.face)  # ε > θ₁
        stranger = np.greater(to_nearest, self.match)  # D > θ₂
        return np.select([not_a_face, stranger], [NOT_A_FACE, STRANGER], default=KNOWN)


def thresholds_for(from_face_space: Array, to_nearest: Array) -> Thresholds:
    """Thresholds from the distances ε (m,) and D (m,) of strangers, who have faces but should match nobody."""
    face = np.quantile(from_face_space, 0.95)  # 5% of them are called “not a face”
    match = np.quantile(to_nearest, 0.05)  # and 5% come near enough to be accepted
    return Thresholds(float(face), float(match))
