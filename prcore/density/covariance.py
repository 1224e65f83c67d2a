"""A covariance Σ, held in whichever form is cheapest: a matrix, a diagonal, or a few rows and a ridge.

Each form can whiten, which turns the Mahalanobis distance into a plain length:
(x − μ)ᵀ Σ⁻¹ (x − μ) = ‖whiten(x − μ)‖². Each can also `solve`, which gives Σ⁻¹v for each row v.
Leading axes, written "...", hold a batch of separate problems.
"""

import numpy as np
from numpy.typing import ArrayLike

from prcore.density import gaussian
from prcore.density.gaussian import RIDGE, SINGULAR
from prcore.validation import Array

WIDE = 64  # features, from which a d-by-d matrix is worth avoiding


class Covariance:
    regularised: Array  # (...): whether Σ was singular, and got a ridge
    log_determinant: Array  # (...): ln |Σ|

    @property
    def matrix(self) -> Array:
        raise NotImplementedError

    def whiten(self, deviations: Array) -> Array:
        raise NotImplementedError

    def solve(self, vectors: Array) -> Array:
        raise NotImplementedError

    def squared_distances(self, X: Array, mean: Array) -> Array:
        """D² = (x − μ)ᵀ Σ⁻¹ (x − μ) for each row: (..., n, d) gives (..., n)."""
        Z = self.whiten(X - mean[..., None, :])
        return np.einsum("...j,...j", Z, Z)


class Dense(Covariance):
    """The whole matrix."""

    def __init__(self, matrix: Array, regularised: ArrayLike = False) -> None:
        self._matrix = matrix
        self.regularised = np.asarray(regularised)
        self.whitening = gaussian.whitening(self._matrix)
        self.log_determinant = gaussian.log_determinant(self.whitening)

    @property
    def matrix(self) -> Array:
        return self._matrix

    def whiten(self, deviations: Array) -> Array:
        return deviations @ self.whitening

    def solve(self, vectors: Array) -> Array:
        return self.whiten(vectors) @ self.whitening.mT

    def squared_distances(self, X: Array, mean: Array) -> Array:
        return gaussian.mahalanobis_squared(X, mean, self.whitening)


class Diagonal(Covariance):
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

    def squared_distances(self, X: Array, mean: Array) -> Array:
        """The squared Mahalanobis distance (n,) from each sample of X (n, d) to the mean, for a diagonal Σ."""
        squares = X - mean[..., None, :]
        squares *= squares
        return (squares @ (1 / self.variances[..., None]))[..., 0]  # D² = Σⱼ (xⱼ − μⱼ)² / σⱼ²


class LowRank(Covariance):
    """For fewer rows than features. In units of the scale, Σ = AᵀA + rI, with a row of A per sample and a ridge r."""

    def __init__(self, deviations: Array, freedom: int, scale: Array) -> None:
        A = deviations / (scale * np.sqrt(freedom))
        eigenvalues, vectors = np.linalg.eigh(A @ A.T)  # AᵀA has the same ones, and d − n zeros
        variances = eigenvalues.clip(0) + RIDGE
        self.scale = scale
        self.axes = vectors.T @ A  # each has length √λ
        self.shrinkage = 1 / (variances + np.sqrt(RIDGE * variances))  # (1 − √(r / variance)) / λ
        self.regularised = np.array(True)
        self.log_determinant = np.log(variances / RIDGE).sum() + np.log(RIDGE * scale**2).sum()

    @property
    def matrix(self) -> Array:
        unitless = self.axes.T @ self.axes + RIDGE * np.eye(len(self.scale))
        return unitless * np.outer(self.scale, self.scale)

    def whiten(self, deviations: Array) -> Array:
        Z = deviations / (self.scale * np.sqrt(RIDGE))
        Z -= (Z @ self.axes.T * self.shrinkage) @ self.axes
        return Z

    def solve(self, vectors: Array) -> Array:
        return self.whiten(self.whiten(vectors) * self.scale) / self.scale


def is_wide(deviations: Array) -> bool:
    """Whether a table has too many features, for its rows, to be given a d-by-d matrix."""
    return deviations.ndim == 2 and deviations.shape[1] >= max(WIDE, len(deviations))


def covariance_of(deviations: Array, freedom: int, scale: Array, diagonal: bool = False) -> Covariance:
    """The covariance, from the deviations x − μ (..., n, d) and the degrees of freedom, such as n − 1.

    A singular Σ gets a ridge, in proportion to each feature's `scale`, and is marked `regularised`.
    """
    freedom = max(1, freedom)
    if diagonal:
        return Diagonal(deviations, freedom, scale)
    if is_wide(deviations):  # too many features to write the matrix out
        return LowRank(deviations, freedom, scale)
    matrix = deviations.mT @ deviations / freedom  # the scatter S = Σ (x − μ)(x − μ)ᵀ, divided by that
    return Dense(*gaussian.regularise(matrix, scale))


def factorised(covariance: Covariance | Array) -> Covariance:
    """A covariance that is ready to measure distances, from one that may still be a plain matrix."""
    return covariance if isinstance(covariance, Covariance) else Dense(covariance)
