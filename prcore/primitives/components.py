"""The sums over all points that a mixture needs for each of its normal components."""

import numpy as np

from prcore.primitives.distances import CACHED_CELLS, row_blocks
from prcore.primitives.triangular import triangular_inverse
from prcore.validation import Array

FEW_CELLS = 1 << 15  # of several components' gaps from their means, which are then worked out in one go
NEGLIGIBLE = 1e-18  # a point's share of a component, too small to reach the last digit of a covariance


def log_normals(X: Array, means: Array, covariances: Array) -> Array:
    """ln N(xᵢ; μⱼ, Σⱼ), with shape (n, k). The covariances are (k, d, d), or just their diagonals (k, d)."""
    logs = np.empty((len(means), len(X)))  # a row for each component is the quicker way round
    measure = _full_distances if covariances.ndim == 3 else _diagonal_distances
    log_determinants = measure(X, means, covariances, logs)
    logs += log_determinants[:, None] + X.shape[1] * np.log(2 * np.pi)
    logs *= -0.5
    return logs.T


def _full_distances(X: Array, means: Array, covariances: Array, squared: Array) -> Array:
    """Fill `squared` (k, n) with the squared Mahalanobis distances, and return each ln |Σⱼ|."""
    n, d = X.shape
    factors = np.linalg.cholesky(covariances)  # Σ = LLᵀ, so the distance is ‖L⁻¹x − L⁻¹μ‖
    inverses = triangular_inverse(factors.mT).mT
    origin = means[0]  # measuring from among the points keeps digits
    maps = np.concatenate([inverses, inverses @ (origin - means)[:, :, None]], axis=2)  # these act on (x, 1)
    for rows in row_blocks(n, min(d, 256), CACHED_CELLS):
        columns = np.ones((d + 1, rows.stop - rows.start))
        np.subtract(X[rows].T, origin[:, None], out=columns[:d])
        for some in _together(len(means), columns.size):
            z = maps[some] @ columns
            squared[some, rows] = np.einsum("kij,kij->kj", z, z)
    return 2 * np.log(factors.diagonal(axis1=1, axis2=2)).sum(axis=1)


def _diagonal_distances(X: Array, means: Array, variances: Array, squared: Array) -> Array:
    """The same, for diagonal covariances (k, d)."""
    for rows in row_blocks(len(X), min(X.shape[1], 256), CACHED_CELLS):
        columns = X[rows].T.copy()
        for some in _together(len(means), columns.size):
            gaps = columns - means[some, :, None]
            squared[some, None, rows] = 1 / variances[some, None] @ np.square(gaps, out=gaps)
    return np.log(variances).sum(axis=1)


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
            members = (weights > least[j]).nonzero()[0]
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
