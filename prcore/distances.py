"""Distances between many points, a block of rows at a time, so that no n-by-n matrix is ever held."""

from collections.abc import Iterator

import numpy as np

from prcore.validation import Array

BLOCK_CELLS = 1 << 18  # 2 MB of distances, which stay in the processor's cache
CACHED_CELLS = 1 << 15  # for work that keeps several copies of a block in its fastest cache


def row_blocks(n_rows: int, n_columns: int, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Slices that cut an (n_rows, n_columns) matrix into blocks of about so many cells."""
    step = max(32, cells // max(1, n_columns))
    return (slice(start, min(start + step, n_rows)) for start in range(0, n_rows, step))


def cached_blocks(X: Array) -> Iterator[tuple[slice, Array]]:
    """Yield (rows, X[rows]) in blocks that stay in the cache, each laid out along its longer side."""
    for rows in row_blocks(len(X), X.shape[1], CACHED_CELLS):
        block = X[rows]
        yield rows, np.asfortranarray(block) if len(block) > block.shape[1] else block


def squared_distance_blocks(A: Array, B: Array) -> Iterator[tuple[slice, Array]]:
    """Yield (rows, D) with D[i, j] = ‖A[rows][i] − B[j]‖², exact to about 1e-15 of the data's spread².

    ‖a − b‖² = ‖a‖² − 2a·b + ‖b‖² is one matrix product. Centring first keeps the digits that
    would cancel for data far from the origin.
    """
    centre = B.mean(axis=0)
    B = B - centre
    right = np.column_stack([-2 * B, np.ones(len(B)), np.einsum("ij,ij->i", B, B)]).T
    for rows in row_blocks(len(A), len(B)):
        a = A[rows] - centre
        squared = np.column_stack([a, np.einsum("ij,ij->i", a, a), np.ones(len(a))]) @ right
        yield rows, np.maximum(squared, 0, out=squared)


def lengths(differences: Array, power: int = 2) -> Array:
    """The Euclidean (power 2) or Manhattan (power 1) length of each vector: (..., d) gives (...)."""
    if power == 1:
        return np.einsum("...j->...", np.abs(differences))  # Σ |aⱼ − bⱼ|
    return np.sqrt(np.einsum("...j,...j->...", differences, differences))  # √Σ (aⱼ − bⱼ)²


def distance_matrix(A: Array, B: Array, power: float = 2) -> Array:
    """Every distance (len(A), len(B)), from the differences themselves. Power ∞ is the largest difference."""
    from scipy.spatial.distance import cdist

    return cdist(A, B, {1: "cityblock", 2: "euclidean", np.inf: "chebyshev"}[power])
