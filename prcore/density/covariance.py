"""A covariance Σ, held in whichever form is cheapest: a matrix, a diagonal, or a few rows and a ridge.

Each form can whiten, which turns the Mahalanobis distance into a plain length:
(x − μ)ᵀ Σ⁻¹ (x − μ) = ‖whiten(x − μ)‖². Each can also `solve`, which gives Σ⁻¹v for each row v.
"""

from functools import cached_property

import numpy as np

from prcore.density import gaussian
from prcore.density.gaussian import RIDGE, SINGULAR
from prcore.primitives.distances import CACHED_CELLS, row_blocks
from prcore.validation import Array

WIDE = 64  # features, from which a d-by-d matrix is worth avoiding


class Dense:
    def __init__(self, deviations: Array, freedom: int, scale: Array) -> None:
        self.matrix, self.regularised = gaussian.regularise(deviations.mT @ deviations / freedom, scale)

    @cached_property
    def whitening(self) -> Array:
        return gaussian.whitening(self.matrix)

    @cached_property
    def log_determinant(self) -> Array:
        return gaussian.log_determinant(self.whitening)

    def whiten(self, deviations: Array) -> Array:
        return (self.whitening.mT @ deviations.mT).mT  # (x − μ) W, laid out feature by feature for speed

    def solve(self, vectors: Array) -> Array:
        return self.whiten(vectors) @ self.whitening.mT


class Diagonal:
    """The features are taken as independent, so Σ holds only their variances."""

    def __init__(self, deviations: Array, freedom: int, scale: Array) -> None:
        variances = np.einsum("...ij,...ij->...j", deviations, deviations) / freedom
        self.regularised = (variances < SINGULAR * scale**2).any(axis=-1)
        self.variances = variances + self.regularised[..., None] * RIDGE * scale**2
        self.log_determinant = np.log(self.variances).sum(axis=-1)

    @property
    def matrix(self) -> Array:
        return self.variances[..., None] * np.eye(self.variances.shape[-1])

    def whiten(self, deviations: Array) -> Array:
        return deviations * (1 / np.sqrt(self.variances[..., None, :]))

    def solve(self, vectors: Array) -> Array:
        return vectors / self.variances[..., None, :]


class LowRank:
    """For fewer rows than features. In units of the scale, Σ = AᵀA + λI, where A has a row per sample."""

    regularised = np.True_

    def __init__(self, deviations: Array, freedom: int, scale: Array) -> None:
        A = deviations / (scale * np.sqrt(freedom))
        eigenvalues, vectors = np.linalg.eigh(A @ A.T)  # AᵀA has the same ones, and d − n zeros
        self.scale, self.axes = scale, vectors.T @ A  # each axis has length √eigenvalue
        variances = eigenvalues.clip(0) + RIDGE
        self.shrinkage = 1 / (variances + np.sqrt(RIDGE * variances))  # (1 − √(λ / variance)) / eigenvalue
        self.log_determinant = np.log(variances / RIDGE).sum() + np.log(RIDGE * scale**2).sum()

    @property
    def matrix(self) -> Array:
        return (self.axes.T @ self.axes + RIDGE * np.eye(len(self.scale))) * np.outer(self.scale, self.scale)

    def whiten(self, deviations: Array) -> Array:
        Z = deviations / (self.scale * np.sqrt(RIDGE))
        Z -= (Z @ self.axes.T * self.shrinkage) @ self.axes
        return Z

    def solve(self, vectors: Array) -> Array:
        return self.whiten(self.whiten(vectors) * self.scale) / self.scale


Covariance = Dense | Diagonal | LowRank


def squared_distances(X: Array, means: Array, forms: list[Covariance]) -> Array:
    """(x − μᵢ)ᵀ Σᵢ⁻¹ (x − μᵢ) from each row to each mean (n, k), a block of rows at a time."""
    squared = np.empty((len(means), len(X)))
    W = np.array([form.whitening for form in forms if isinstance(form, Dense)])
    if len(W) == len(forms):
        middle = means.mean(axis=0)
        for rows in row_blocks(len(X), min(X.shape[1], 32), 2 * CACHED_CELLS):
            squared[:, rows] = gaussian.mahalanobis_to_each(gaussian.as_columns(X[rows], middle), means - middle, W)
        return squared.T
    for rows in row_blocks(len(X), X.shape[1]):
        for i, (mean, form) in enumerate(zip(means, forms, strict=True)):
            Z = form.whiten(X[rows] - mean)
            squared[i, rows] = np.einsum("ij,ij->i", Z, Z)
    return squared.T


def covariance_of(deviations: Array, freedom: int, scale: Array, diagonal: bool = False) -> Covariance:
    """Σ = Σ (x − μ)(x − μ)ᵀ / freedom, from the deviations x − μ (..., n, d).

    A singular Σ gets a ridge, in proportion to each feature's `scale`, and is marked `regularised`.
    """
    is_wide = deviations.ndim == 2 and deviations.shape[1] >= max(WIDE, len(deviations))
    form = Diagonal if diagonal else LowRank if is_wide else Dense
    return form(deviations, max(1, freedom), scale)
