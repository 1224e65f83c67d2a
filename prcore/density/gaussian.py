"""The multivariate normal density. Leading axes, written "...", hold a batch of separate problems."""

import numpy as np

from prcore.primitives.distances import CACHED_CELLS, row_blocks
from prcore.validation import Array

SINGULAR = 1e-10  # a variance this small, in units of the data's own, counts as none
RIDGE = 1e-2  # the share of each feature's variance that is added to a singular covariance
FEW = 48  # features, up to which it does not pay to make use of a matrix being triangular


def regularise(covariance: Array, scale: Array) -> tuple[Array, Array]:
    """Make singular covariances (..., d, d) invertible, and say which they were (...).

    `scale` (..., d) is each feature's spread, so the outcome does not depend on units.
    """
    units = scale[..., :, None] * scale[..., None, :]
    singular = np.linalg.eigvalsh(covariance / units)[..., 0] < SINGULAR
    ridge = RIDGE * units * np.eye(covariance.shape[-1])  # Σ + λ diag(s²)
    return covariance + singular[..., None, None] * ridge, singular


def whitening(covariance: Array) -> Array:
    """W = L⁻ᵀ where Σ = LLᵀ, so that (x − μ)ᵀ Σ⁻¹ (x − μ) = ‖(x − μ) W‖²."""
    L, d = np.linalg.cholesky(covariance), covariance.shape[-1]
    if d <= FEW:
        return np.linalg.inv(L).mT
    from scipy.linalg.lapack import dtrtri

    return np.reshape([dtrtri(factor.T)[0] for factor in L.reshape(-1, d, d)], L.shape)


def log_determinant(W: Array) -> Array:
    """ln |Σ| from its whitening matrix, which is triangular."""
    return -2 * np.log(np.diagonal(W, axis1=-2, axis2=-1)).sum(axis=-1)


def mahalanobis_squared(X: Array, mean: Array, W: Array) -> Array:
    """D² = (x − μ)ᵀ Σ⁻¹ (x − μ) for each row: (..., n, d) gives (..., n)."""
    Z = (X - mean[..., None, :]) @ W
    return np.einsum("...ij,...ij->...i", Z, Z)


def as_columns(X: Array, origin: Array) -> Array:
    """The rows of X, measured from an origin among them, as columns over a row of ones: (d + 1, n)."""
    columns = np.empty((X.shape[1] + 1, len(X)))
    for rows in row_blocks(len(X), X.shape[1], CACHED_CELLS):
        columns[:-1, rows] = X[rows].T
    columns[:-1] -= origin[:, None]
    columns[-1] = 1
    return columns


def mahalanobis_to_each(columns: Array, means: Array, W: Array) -> Array:
    """D² (k, n) from points `as_columns` to k means (k, d), measured from the same origin, each by its own W."""
    (k, d), n = means.shape, columns.shape[1]
    squared = np.empty((k, n))
    if d > FEW:
        from scipy.linalg.blas import dtrmm

        for j, mean in enumerate(means):
            for points in row_blocks(n, d):  # W is triangular, which halves the work
                z = dtrmm(1.0, W[j], (columns[:-1, points] - mean[:, None]).T, side=1, overwrite_b=True)
                np.einsum("ij,ij->i", z, z, out=squared[j, points])
        return squared
    maps = np.concatenate([W, -means[:, None] @ W], axis=1).mT.reshape(-1, d + 1)  # (x − μ) W = (x, 1) (W, −μW)
    for points in row_blocks(n, min(len(maps), 256), CACHED_CELLS):
        z = (maps @ columns[:, points]).reshape(k, d, -1)
        np.einsum("kij,kij->kj", z, z, out=squared[:, points])
    return squared


def log_density(X: Array, mean: Array, W: Array) -> Array:
    """ln p(x) = −½ D² − ½ ln |Σ| − (d/2) ln 2π for each row: (..., n, d) gives (..., n)."""
    constant = log_determinant(W) + X.shape[-1] * np.log(2 * np.pi)
    return -0.5 * (mahalanobis_squared(X, mean, W) + constant[..., None])


def ellipse(mean: Array, covariance: Array, radius: float = 2.0) -> Array:
    """Points (65, 2) round the curve at Mahalanobis distance `radius` from a two-feature mean."""
    variances, axes = np.linalg.eigh(covariance)
    angle = np.linspace(0, 2 * np.pi, 65)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    return mean + radius * (circle * np.sqrt(variances.clip(0))) @ axes.T
