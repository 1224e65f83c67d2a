"""The sums over all points that a mixture needs for each of its normal components."""

import numpy as np

from prcore.primitives.distances import CACHED_CELLS, row_blocks
from prcore.validation import Array

NEGLIGIBLE = 1e-18  # a point's share of a component, too small to reach the last digit of a covariance


def log_normals(X: Array, means: Array, covariances: Array) -> Array:
    """ln N(xᵢ; μⱼ, Σⱼ), with shape (n, k). The covariances are (k, d, d), or just their diagonals (k, d)."""
    n, d = X.shape
    squared = np.empty((len(means), n))  # Mahalanobis distances. A row for each component is the quicker way round
    is_full = covariances.ndim == 3
    if is_full:
        from scipy.linalg.lapack import dtrtri

        factors = np.linalg.cholesky(covariances)  # Σ = LLᵀ, so the distance is ‖L⁻¹(x − μ)‖
        inverses = [dtrtri(L, lower=True)[0] for L in factors]
        log_determinants = 2 * np.log(np.diagonal(factors, axis1=1, axis2=2)).sum(axis=1)
    else:
        log_determinants = np.log(covariances).sum(axis=1)
    for rows in row_blocks(n, min(d, 256), CACHED_CELLS):
        columns = X[rows].T.copy()
        for j, mean in enumerate(means):
            gaps = columns - mean[:, None]
            if is_full:
                z = inverses[j] @ gaps
                squared[j, rows] = np.einsum("ij,ij->j", z, z)
            else:
                squared[j, rows] = 1 / covariances[j] @ np.square(gaps, out=gaps)
    squared += log_determinants[:, None] + d * np.log(2 * np.pi)
    squared *= -0.5
    return squared.T


def weighted_scatters(X: Array, r: Array, means: Array) -> Array:
    """Σᵢ rᵢⱼ (xᵢ − μⱼ)(xᵢ − μⱼ)ᵀ for each component, with shape (k, d, d)."""
    n, d = X.shape
    scatters = np.zeros((len(means), d, d))
    least = NEGLIGIBLE * r.sum(axis=0)
    for rows in row_blocks(n, min(d, 256), CACHED_CELLS):
        columns = X[rows].T.copy()
        for j, mean in enumerate(means):
            weights = r[rows, j]
            members = np.flatnonzero(weights > least[j])
            if len(members) < len(weights) / 2:
                gaps = columns.take(members, axis=1) - mean[:, None]
                gaps *= np.sqrt(weights[members])
            else:
                gaps = columns - mean[:, None]
                gaps *= np.sqrt(weights)
            scatters[j] += gaps @ gaps.T
    return scatters


def weighted_squares(X: Array, r: Array, means: Array) -> Array:
    """The diagonals (k, d) of those scatters, for points near the origin and their means under r."""
    return np.maximum(r.T @ X**2 - r.sum(axis=0)[:, None] * means**2, 0)
