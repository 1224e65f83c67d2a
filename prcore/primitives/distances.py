"""Distances between many points, a block of rows at a time, so that no n-by-n matrix is ever held."""

from collections.abc import Iterator

import numpy as np

from prcore.primitives.arrays import affine, largest
from prcore.primitives.compiled import compiled_any_order
from prcore.validation import Array

BLOCK_CELLS = 1 << 18  # 2 MB of distances, which stay in the processor's cache
CACHED_CELLS = 1 << 16  # for work that keeps several copies of a block in the cache


def row_blocks(n_rows: int, n_columns: int, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Slices that cut an (n_rows, n_columns) matrix into blocks of about so many cells."""
    step = max(32, cells // max(1, n_columns))
    return (slice(start, min(start + step, n_rows)) for start in range(0, n_rows, step))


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


def nearest_centre(X: Array, centres: Array) -> Array:
    """The position (n,) of each row's nearest centre μ. The rule is linear in x, so the boundaries are flat.

    For any m, ‖x − m‖² − ‖x − μ‖² = (μ − m)·(2x − μ − m). A central m keeps the digits that would cancel.
    """
    middle = centres.sum(axis=0) / len(centres)
    w = centres - middle
    W, b = 2 * w, -np.vecdot(w, centres + middle)
    return np.concatenate([largest(affine(X[rows], W, b)) for rows in row_blocks(len(X), len(centres))])


def lengths(differences: Array, power: int = 2) -> Array:
    """The Euclidean (power 2) or Manhattan (power 1) length of each vector: (..., d) gives (...)."""
    if power == 1:
        return np.einsum("...j->...", np.abs(differences))  # Σ |aⱼ − bⱼ|
    return np.sqrt(np.einsum("...j,...j->...", differences, differences))  # √Σ (aⱼ − bⱼ)²


def distance_matrix(A: Array, B: Array, power: float = 2) -> Array:
    """Every distance (len(A), len(B)), from the differences themselves. Power ∞ is the largest difference."""
    if power == 1 and len(B) >= 32 and A.size * len(B) > 2_000_000:  # enough work to be worth compiling for
        D, A = np.empty((len(A), len(B))), np.array(A, dtype=float, order="C")
        for points in row_blocks(len(B), 1, 512):
            _manhattan(A, np.array(B[points].T, dtype=float, order="C"), D, points.start)
        return D
    from scipy.spatial.distance import cdist

    return cdist(A, B, {1: "cityblock", 2: "euclidean", np.inf: "chebyshev"}[power])


@compiled_any_order
def _manhattan(A: Array, columns: Array, D: Array, start: int) -> None:
    """Fill D from column `start` with Σ |aⱼ − bⱼ|. Each b is a column, so that several are measured at once."""
    for row in range(len(A)):
        totals = D[row, start:]
        for i in range(columns.shape[1]):
            totals[i] = 0.0
        for j in range(len(columns)):
            a, b = A[row, j], columns[j]
            for i in range(len(b)):
                totals[i] += abs(a - b[i])
