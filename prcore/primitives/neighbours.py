"""Shortlists of near points, so that a method need measure only those. No tie is ever left off one."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np

from prcore.primitives.distances import CACHED_CELLS, manhattan_distances, row_blocks
from prcore.validation import Array

TIE = 1e-9  # distances that differ by less than this share are equal: the rest is rounding
SCAN_CELLS = 1 << 21  # rough distances held at once
BUNDLE = 16  # points that are passed over together, if the nearest of them is too far

# For some queries, k and a width w: their w nearest points (m, w), a distance (m,) that the k-th does not exceed,
# and a distance (m,) that every point left off the list reaches.
Closest = Callable[[Array, int, int], tuple[Array, Array, Array]]


class Search:
    """Searches points (n, d) by Euclidean distance (power 2) or Manhattan distance (power 1)."""

    def __init__(self, points: Array, power: int = 2) -> None:
        self.points = points
        self.power = power

    def shortlists(self, queries: Array, k: int, reach: Array | float = 1.0) -> Iterator[tuple[Array, Array]]:
        """Yield some of the queries' positions (m,), and a shortlist (m, w) of points for each, in no order.

        A shortlist holds every point within `reach` times the k-th distance, and may hold others.
        The points on the shortlists that are yielded together, (m, w, d), take little memory.
        """
        n, d = self.points.shape
        reaches = np.full(len(queries), reach * (1 + 2 * TIE))
        by_tree = tree_is_quicker(self.points, self.power) and k < n // 20
        for block in row_blocks(len(queries), 16 * k if by_tree else n, SCAN_CELLS):
            closest = partial(self._by_tree, queries[block]) if by_tree else self._scan(queries[block])
            for rows, near in self._widen(closest, k, reaches[block]):
                step = max(1, CACHED_CELLS // (near.shape[1] * d))
                for start in range(0, len(rows), step):
                    yield block.start + rows[start : start + step], near[start : start + step]

    def _widen(self, closest: Closest, k: int, reaches: Array) -> Iterator[tuple[Array, Array]]:
        """Ask for more and more points, until those left off are out of reach."""
        n = len(self.points)
        waiting = np.arange(len(reaches))
        width = k
        while len(waiting) and width + 1 < n:
            again = []
            for block in row_blocks(len(waiting), width, SCAN_CELLS):
                rows = waiting[block]
                near, kth, beyond = closest(rows, k, width)
                done = beyond > reaches[rows] * kth
                yield rows[done], near[done]
                again.append(rows[~done])
            waiting = np.concatenate(again)
            width = 2 * width + 1
        if len(waiting):
            yield waiting, np.broadcast_to(np.arange(n), (len(waiting), n))

    @cached_property
    def _tree(self) -> Any:
        from scipy.spatial import KDTree

        return KDTree(self.points, leafsize=16, balanced_tree=False)

    def _by_tree(self, queries: Array, rows: Array, k: int, width: int) -> tuple[Array, Array, Array]:
        distances, near = self._tree.query(queries[rows], width + 1, p=self.power)
        return near[:, :-1], distances[:, k - 1], distances[:, -1]

    @cached_property
    def _screen(self) -> "_Screen":
        return _Screen(self.points)

    def _scan(self, queries: Array) -> Closest:
        """Compare each query with every point."""
        if self.power == 2:
            return self._screen.compare(queries)
        return partial(_least, manhattan_distances(queries, self.points))


def tree_is_quicker(points: Array, power: int = 2) -> bool:
    """Whether there are so many points for so few features that a k-d tree beats comparing with them all."""
    n, d = points.shape
    share = 0.45 if power == 2 else 0.6  # a Manhattan scan is the slower
    return n > 500 and d <= share * np.log2(n)


def distinct_rows(X: Array) -> tuple[Array, Array | slice]:
    """Rows, and where each row of X is among them. Repeats are merged only if there are many.

    A few features on coarse scales give thousands of equal queries, each with thousands of tied neighbours.
    """
    if len(X) < 1000:
        return X, slice(None)
    mix = np.sqrt(np.arange(X.shape[1]) + np.pi)  # equal rows get equal keys
    probe = X[:: len(X) // 500] @ mix
    if len(np.unique(probe)) > 0.95 * len(probe):
        return X, slice(None)
    order = np.argsort(X @ mix)
    ordered = X[order]
    is_new = np.append(True, (ordered[1:] != ordered[:-1]).any(axis=1))
    places = np.empty(len(X), np.intp)
    places[order] = np.cumsum(is_new) - 1
    return ordered[is_new], places


def _least(D: Array, rows: Array, k: int, width: int) -> tuple[Array, Array, Array]:
    """For some rows of D: the columns of the `width` least values, the k-th least value and the next one left off."""
    if len(rows) < len(D):
        D = D[rows]
    m, n = D.shape
    columns = None
    if n >= 4 * BUNDLE * (width + 1):  # the least values lie in the bundles with the least minima
        count = n // BUNDLE  # bundle j holds the columns j, j + count, j + 2 count, ...
        minima = D[:, : BUNDLE * count].reshape(m, BUNDLE, count).min(axis=1)
        bundles = _places_of_least(minima, width + 1)
        bundled = (bundles[:, :, None] + count * np.arange(BUNDLE)).reshape(m, -1)
        left_over = np.broadcast_to(np.arange(BUNDLE * count, n), (m, n % BUNDLE))
        columns = np.hstack([bundled, left_over])
        D = _pick(D, columns)
    places = _places_of_least(D, width + 1)
    values = np.sort(_pick(D, places))
    near = places if columns is None else _pick(columns, places)
    return near[:, :-1], values[:, k - 1], values[:, -1]


def _places_of_least(D: Array, count: int) -> Array:
    """The columns (m, count) of each row's least values, with the greatest of them last."""
    if count > 20:
        return np.argpartition(D, count - 1)[:, :count]
    D = D.copy()
    rows = np.arange(len(D))
    places = np.empty((len(D), count), np.intp)
    for i in range(count):
        places[:, i] = D.argmin(axis=1)
        D[rows, places[:, i]] = np.inf
    return places


def _pick(table: Array, columns: Array) -> Array:
    """np.take_along_axis(table, columns, axis=1), but quicker."""
    return table.take(columns + table.shape[1] * np.arange(len(table))[:, None])


class _Screen:
    """Rough squared distances from one matrix product, ‖a − b‖² = ‖a‖² − 2a·b + ‖b‖², with a bound on their error.

    Single precision doubles the speed.
    """

    def __init__(self, points: Array) -> None:
        n, d = points.shape
        self.rounding = float((d + 8) * np.finfo(np.float32).eps)
        self.centre = points[:: max(1, n // 9)].mean(axis=0)
        centred = points - self.centre
        squares = np.vecdot(centred, centred)
        self.unit = float(np.sqrt(squares.max())) or 1.0  # keeps single precision from overflowing
        self.right = np.empty((n, d + 1), np.float32)  # a row (b, ‖b‖²) for each point
        np.multiply(centred, 1 / self.unit, out=self.right[:, :d])
        self.right[:, d] = squares / self.unit**2

    def compare(self, queries: Array) -> Closest:
        a = queries - self.centre
        left = np.ones((len(a), a.shape[1] + 1), np.float32)  # a row (−2a, 1) for each query
        with np.errstate(over="ignore", invalid="ignore"):  # a query too far for the format keeps every point
            own = np.vecdot(a, a) / self.unit**2  # ‖a‖²
            np.multiply(a, -2 / self.unit, out=left[:, :-1])
            rough = left @ self.right.T
        error = 8 * self.rounding * own + float(np.finfo(np.float32).tiny) ** 0.9

        def closest(rows: Array, k: int, width: int) -> tuple[Array, Array, Array]:
            near, kth, beyond = _least(rough, rows, k, width)
            with np.errstate(invalid="ignore"):
                at_most = np.sqrt(kth + own[rows] + error[rows]) * (1 + 4 * self.rounding)
                at_least = np.sqrt(beyond + own[rows] - error[rows])
            return near, at_most, np.where(np.isfinite(at_least), at_least, 0)

        return closest
