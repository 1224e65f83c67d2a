"""Tables of distances between two sets of points, and a way to work through a long table in blocks."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from prcore.primitives.compiled import compiled_any_order
from prcore.validation import Array

Step = TypeVar("Step", bound=Callable[..., Array])

BLOCK_CELLS = 1 << 18  # 2 MB of distances, which stay in the processor's cache
CACHED_CELLS = 1 << 16  # for work that keeps several copies of a block in the cache
FEW_TERMS = 30_000  # in a whole table of distances, up to which they are added one by one
FEW_FEATURES = 5  # up to which a matrix product saves nothing
TILE = 512  # points that are measured together


def row_blocks(n_rows: int, n_columns: int, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Slices that cut an (n_rows, n_columns) matrix into blocks of about so many cells."""
    step = max(32, cells // max(1, n_columns))
    return (slice(start, min(start + step, n_rows)) for start in range(0, n_rows, step))


def in_blocks(step: Step) -> Step:
    """Run `step(X, points, ...)` on some rows of X at a time, so that it never holds every distance at once."""

    @wraps(step)
    def blockwise(X: Array, points: Array, *args: Any, **settings: Any) -> Array:
        if len(X) * len(points) <= BLOCK_CELLS:
            return step(X, points, *args, **settings)
        parts = [step(X[rows], points, *args, **settings) for rows in row_blocks(len(X), len(points))]
        return np.concatenate(parts)

    return cast(Step, blockwise)


def squared_distances(A: Array, B: Array) -> Array:
    """D[i, j] = ((A[i] − B[j]) ** 2).sum(), exact to about 1e-13 of the points' spread²."""
    if A.size * len(B) <= FEW_TERMS:
        return _by_scipy(A, B, "sqeuclidean")
    if len(A) > len(B):  # long rows are the quicker
        return squared_distances(B, A).T
    if A.shape[1] <= FEW_FEATURES:
        return _by_gaps(A, B, power=2)
    return _by_products(A, B)


def euclidean_distances(A: Array, B: Array) -> Array:
    """D[i, j] = np.linalg.norm(A[i] − B[j]), each exact to about 1e-11 of itself. Equal rows are exactly 0 apart."""
    squared = squared_distances(A, B)
    is_inexact = squared < 1e-3 * squared.mean()  # so near that digits have cancelled
    rows, columns = np.divmod(np.flatnonzero(is_inexact), len(B))
    for part in row_blocks(len(rows), A.shape[1], CACHED_CELLS):
        gaps = A[rows[part]] - B[columns[part]]
        squared[rows[part], columns[part]] = np.vecdot(gaps, gaps)
    return np.sqrt(squared, out=squared)


def manhattan_distances(A: Array, B: Array) -> Array:
    """D[i, j] = abs(A[i] − B[j]).sum()."""
    if len(B) < 32 or A.size * len(B) <= FEW_TERMS:
        return _by_scipy(A, B, "cityblock")
    return _by_gaps(A, B, power=1)


def largest_differences(A: Array, B: Array) -> Array:
    """D[i, j] = abs(A[i] − B[j]).max()."""
    return _by_scipy(A, B, "chebyshev")


def pair_distances(X: Array) -> Array:
    """The Euclidean distance of each pair of rows, as SciPy's `pdist` lists them."""
    from scipy.spatial.distance import pdist

    n, d = X.shape
    if d < 32:
        return pdist(X)
    pairs = np.empty(n * (n - 1) // 2)
    filled = 0
    for rows in row_blocks(n, n):
        block = euclidean_distances(X[rows], X[rows.start :])
        for i, row in enumerate(block):
            later = row[i + 1 :]
            pairs[filled : filled + len(later)] = later
            filled += len(later)
    return pairs


def frozen(X: Array) -> Array:
    """Floats in C order that cannot be written to: the one kind of table that the loops here are compiled for."""
    view = np.ascontiguousarray(X, dtype=float).view()
    view.setflags(write=False)
    return view


def _by_scipy(A: Array, B: Array, metric: str) -> Array:
    from scipy.spatial.distance import cdist

    return cdist(A, B, metric)


def _by_gaps(A: Array, B: Array, power: int) -> Array:
    """Σ |aⱼ − bⱼ|ᵖ, for a power of 1 or 2."""
    D = np.empty((len(A), len(B)))
    _add_gaps(frozen(A), frozen(B), power, np.empty((B.shape[1], min(len(B), TILE))), D)
    return D


@compiled_any_order
def _add_gaps(A: Array, B: Array, power: int, columns: Array, D: Array) -> None:
    """Some rows of B at a time are copied into `columns`, so that the processor measures several at once."""
    for start in range(0, len(B), TILE):
        tile = B[start : start + TILE]
        for feature in range(len(columns)):
            for j in range(len(tile)):
                columns[feature, j] = tile[j, feature]
        for i in range(len(A)):
            totals = D[i, start:]
            for j in range(len(tile)):
                totals[j] = 0.0
            for feature in range(len(columns)):
                a = A[i, feature]
                b = columns[feature]
                for j in range(len(tile)):
                    gap = a - b[j]
                    totals[j] += abs(gap) if power == 1 else gap * gap


def _by_products(few: Array, many: Array) -> Array:
    """‖a − b‖² = ‖a‖² − 2a·b + ‖b‖², which is one matrix product."""
    squares = np.vecdot(few, few)
    products = few @ many.T
    if _complete_squares(products, squares, frozen(many)) > 1e-2 * squares.max():
        return products
    # The distances are small beside the squares, so digits have cancelled. Measure from among the points.
    origin = few.mean(axis=0)
    few = few - origin
    many = many - origin
    products = few @ many.T
    _complete_squares(products, np.vecdot(few, few), frozen(many))
    return products


@compiled_any_order
def _complete_squares(products: Array, squares: Array, points: Array) -> float:
    """Turn the products a·b into squared distances, given each ‖a‖² and the points b. Returns their mean."""
    own = np.empty(len(points))
    for j in range(len(points)):
        total = 0.0
        for feature in range(points.shape[1]):
            total += points[j, feature] ** 2
        own[j] = total
    total = 0.0
    for i in range(len(products)):
        row = products[i]
        square = squares[i]
        for j in range(len(row)):
            row[j] = abs(square - 2 * row[j] + own[j])
            total += row[j]
    return total / products.size
