"""The sums over all points that a mixture needs for each of its normal components."""

import numpy as np

from prcore.primitives.distances import CACHED_CELLS, row_blocks
from prcore.primitives.triangular import triangular_inverse
from prcore.validation import Array

FEW_CELLS = 1 << 15  # of several components' gaps from their means, which are then worked out in one go
NEGLIGIBLE = 1e-18  # a point's share of a component, too small to reach the last digit of a covariance


def log_normals(X: Array, means: Array, covariances: Array) -> Array:
    """ln N(xᵢ; μⱼ, Σⱼ), with shape (n, k). The covariances are (k, d, d), or just their diagonals (k, d)."""
    n, d = X.shape
    squared = np.empty((len(means), n))  # Mahalanobis distances. A row for each component is the quicker way round
    is_full = covariances.ndim == 3
    if is_full:
        factors = np.linalg.cholesky(covariances)  # Σ = LLᵀ, so the distance is ‖L⁻¹(x − μ)‖
        inverses = triangular_inverse(factors.mT).mT
        log_determinants = 2 * np.log(factors.diagonal(axis1=1, axis2=2)).sum(axis=1)
    else:
        log_determinants = np.log(covariances).sum(axis=1)
    for rows in row_blocks(n, min(d, 256), CACHED_CELLS):
        columns = X[rows].T.copy()
        for some in _together(len(means), columns.size):
            gaps = columns - means[some, :, None]
            if is_full:
                z = inverses[some] @ gaps
                squared[some, rows] = np.einsum("kij,kij->kj", z, z)
            else:
                squared[some, None, rows] = 1 / covariances[some, None] @ np.square(gaps, out=gaps)
    squared += log_determinants[:, None] + d * np.log(2 * np.pi)
    squared *= -0.5
    return squared.T


def _together(k: int, cells: int) -> list[slice]:
    """The k components, as many at a time as is quickest if each has so many gaps."""
    step = max(1, FEW_CELLS // cells)
    return [slice(start, start + step) for start in range(0, k, step)]


def weighted_scatters(X: Array, r: Array, means: Array) -> Array:
    """Σᵢ rᵢⱼ (xᵢ − μⱼ)(xᵢ − μⱼ)ᵀ for each component, with shape (k, d, d)."""
    n, d = X.shape
    if X.size * len(means) <= FEW_CELLS:
        gaps = X.T.copy() - means[:, :, None]
        gaps *= np.sqrt(r.T)[:, None]
        return gaps @ gaps.mT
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
