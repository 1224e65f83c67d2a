"""Finding nearest neighbours exactly, with every tie, and without an n-by-n matrix."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from prcore.errors import InputError
from prcore.primitives.distances import CACHED_CELLS, distance_matrix, lengths, row_blocks
from prcore.primitives.kd_tree import KDTree
from prcore.validation import Array, check_count

TIE = 1e-9  # distances that differ by less than this share are equal: the rest is rounding
SCAN_CELLS = 1 << 21  # rough distances held at once
TREE_WIDTH = 100  # neighbours, beyond which a scan is quicker than the tree
BUNDLE = 16  # points that are passed over together, if the nearest of them is too far


class Neighbours(NamedTuple):
    """Neighbours of some of the queries, nearest first. Short rows are padded with infinite distances."""

    queries: Array  # (m,) which queries these are
    distances: Array  # (m, w)
    indices: Array  # (m, w)


class Search:
    """Searches points (n, d) by Euclidean distance (power 2) or Manhattan distance (power 1)."""

    def __init__(self, points: Array, power: int = 2) -> None:
        self.points, self.power = points, power
        self._tree = KDTree(points) if fills_its_space(points, power) else None

    def blocks(self, queries: Array, k: int, reach: Array | float = 1.0) -> Iterator[Neighbours]:
        """For each query, at least every point within `reach` times its k-th distance, ties included."""
        reaches = np.broadcast_to(reach * (1 + 2 * TIE), len(queries))
        waiting, width = np.arange(len(queries)), k + 1
        while self._tree and len(waiting) and width <= TREE_WIDTH:  # ask for more until the last is out of reach
            again = []
            for block in row_blocks(len(waiting), width):
                rows = waiting[block]
                distances, indices = self._tree.query(queries.take(rows, axis=0), width, self.power)
                done = distances[:, -1] > reaches[rows] * distances[:, k - 1]
                yield Neighbours(rows[done], distances[done], indices[done])
                again.append(rows[~done])
            waiting, width = np.concatenate(again), 4 * width
        for block in row_blocks(len(waiting), len(self.points), SCAN_CELLS):
            rows = waiting[block]
            yield ranked(rows, *self._scan(queries.take(rows, axis=0), k, reaches[rows]))

    def nearest(self, queries: Array, k: int) -> tuple[Array, Array]:
        """The distances (m, k) and indices (m, k) of exactly k neighbours each."""
        distances, indices = np.empty((len(queries), k)), np.empty((len(queries), k), dtype=int)
        for found in self.blocks(queries, k):
            distances[found.queries], indices[found.queries] = found.distances[:, :k], found.indices[:, :k]
        return distances, indices

    def _scan(self, queries: Array, k: int, reach: Array) -> tuple[Array, Array, Array]:
        """Compare each query with every point: the query, point and distance of each pair within reach."""
        if self.power == 2:
            return self._screen.candidates(queries, k, reach)
        return _within(distance_matrix(queries, self.points, self.power), k, lambda kth: reach * kth)

    @cached_property
    def _screen(self) -> "_Screen | _WideScreen":
        n, d = self.points.shape
        return _WideScreen(self.points) if 8 * d > n else _Screen(self.points)


def fills_its_space(points: Array, power: int = 2) -> bool:
    """Whether there are so many points for so few features that a tree beats comparing with them all."""
    n, d = points.shape
    return n > 1000 and d <= np.log2(n) * (0.5 if power == 2 else 0.8)  # a Manhattan scan is the slower


def merge_repeats(X: Array, codes: Array) -> tuple[Array | slice, Array | None]:
    """One row for each set of equal rows of one class, and the sizes of the sets. If few repeat: all rows, and None.

    A few features on coarse scales give thousands of equal rows, and every one would be a tie to visit.
    """
    if not fills_its_space(X):
        return slice(None), None
    key = X @ np.sqrt(np.arange(X.shape[1]) + np.pi) + np.e * codes  # equal rows get equal keys
    probe = key[:: max(1, len(X) // 1000)]
    if len(np.unique(probe)) > 0.98 * len(probe):
        return slice(None), None
    order = np.argsort(key)
    rows, classes = X.take(order, axis=0), codes[order]
    starts = np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]).any(axis=1) | (classes[1:] != classes[:-1])))
    return order[starts], np.diff(starts, append=len(X))


def check_neighbours(k: int, n: int) -> None:
    check_count("n_neighbors", k)
    if k > n:
        raise InputError(f"{k} neighbours cannot be found among {n} training samples: choose {n} or fewer.")


def ranked(queries: Array, rows: Array, indices: Array, distances: Array) -> Neighbours:
    """Sort candidates, listed query by query, into a row each. `rows` are positions in `queries`."""
    counts = np.bincount(rows, minlength=len(queries))
    filled = np.arange(counts.max(initial=1)) < counts[:, None]
    padded, points = np.full(filled.shape, np.inf), np.zeros(filled.shape, dtype=int)
    padded[filled], points[filled] = distances, indices
    order = padded.argsort(axis=1) + filled.shape[1] * np.arange(len(queries))[:, None]
    return Neighbours(queries, padded.take(order), points.take(order))


def _within(D: Array, k: int, limit_for: Callable[[Array], Array]) -> tuple[Array, Array, Array]:
    """The row, column and value of each entry of D that is not beyond its row's limit, row by row.

    The limits follow from a value that k of a row's entries do not exceed. Those k are the least of k bundles.
    """
    m, n = D.shape
    size = BUNDLE if n >= BUNDLE * max(8 * k, BUNDLE) else 1
    count = n // size  # bundle j holds the columns j, j + count, j + 2 count, ...
    least, left_over = D[:, : size * count].reshape(m, size, count).min(axis=1), n % size
    np.minimum(least[:, :left_over], D[:, size * count :], out=least[:, :left_over])
    limit = limit_for(np.partition(least, k - 1)[:, k - 1])
    rows, bundles = np.divmod(np.flatnonzero(~(least > limit[:, None])), count)
    columns = bundles[:, None] + np.arange(0, n, count)
    values = D.take(columns + n * rows[:, None], mode="clip")
    kept = np.flatnonzero(~(values > limit[rows, None]) & (columns < n))
    return rows[kept // columns.shape[1]], columns.take(kept), values.take(kept)


class _Screen:
    """Rough squared distances from one matrix product, ‖a − b‖² = ‖a‖² − 2a·b + ‖b‖², with a bound on their error.

    Single precision doubles the speed. The few pairs that pass are then measured exactly.
    """

    def __init__(self, points: Array) -> None:
        n, d = points.shape
        self.points, self.rounding = points, float((d + 8) * np.finfo(np.float32).eps)
        self.centre = np.median(points[:: max(1, n // 9)], axis=0)
        centred = points - self.centre
        squares = np.einsum("ij,ij->i", centred, centred)
        self.unit = float(np.sqrt(squares.max())) or 1.0  # keeps single precision from overflowing
        self.right = np.empty((n, d + 1), np.float32)  # a row (b, ‖b‖²) for each point
        np.multiply(centred, 1 / self.unit, out=self.right[:, :d])
        self.right[:, d] = squares / self.unit**2

    def candidates(self, queries: Array, k: int, reach: Array) -> tuple[Array, Array, Array]:
        """The query, point and exact distance of every pair that may be within reach."""
        left, a = np.ones((len(queries), self.right.shape[1]), np.float32), queries - self.centre
        own = np.vecdot(a, a) / self.unit**2  # ‖a‖²
        error = 8 * self.rounding * own + np.finfo(np.float32).tiny ** 0.9

        def limit_for(kth: Array) -> Array:
            limit = (kth + own + error) * (reach * (1 + 4 * self.rounding)) ** 2 + error - own
            return np.nextafter(limit.astype(np.float32), np.inf)

        with np.errstate(over="ignore", invalid="ignore"):  # a query too far for the format keeps every point
            np.multiply(a, -2 / self.unit, out=left[:, :-1])  # a row (−2a, 1) for each query
            rows, indices, _ = _within(left @ self.right.T, k, limit_for)
        return rows, indices, _measure(queries, self.points, rows, indices)


class _WideScreen:
    """The same in double precision, which is mostly exact enough: with many features, measuring again is dear."""

    def __init__(self, points: Array) -> None:
        n, d = points.shape
        self.points, self.rounding = points, float((d + 8) * np.finfo(float).eps)
        mean, self.squares = np.ones(n) @ points / n, np.vecdot(points, points)
        self.centre, self.centred = None, points
        if mean @ mean > 0.5 * self.squares.mean():  # the origin is too far from the points to measure from
            self.centre, self.centred = mean, points - mean
            self.squares = np.vecdot(self.centred, self.centred)

    def candidates(self, queries: Array, k: int, reach: Array) -> tuple[Array, Array, Array]:
        a = queries if self.centre is None else queries - self.centre
        own = np.vecdot(a, a)
        error, slack = 8 * self.rounding * own + np.finfo(float).tiny, (reach * (1 + 4 * self.rounding)) ** 2
        D = a @ self.centred.T
        D *= -2
        D += self.squares
        rows, indices, values = _within(D, k, lambda kth: (kth + own + error) * slack + error - own)
        squared = values + own[rows]
        distances, doubtful = np.sqrt(squared.clip(0)), ~(error[rows] < TIE / 10 * squared)
        distances[doubtful] = _measure(queries, self.points, rows[doubtful], indices[doubtful])
        return rows, indices, distances


def _measure(queries: Array, points: Array, rows: Array, indices: Array) -> Array:
    distances = np.empty(len(rows))
    for part in row_blocks(len(rows), queries.shape[1], CACHED_CELLS):
        distances[part] = lengths(queries.take(rows[part], axis=0) - points.take(indices[part], axis=0))
    return distances
