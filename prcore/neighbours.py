"""Finding nearest neighbours exactly, with every tie, and without an n-by-n matrix."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from prcore.distances import row_blocks
from prcore.validation import Array

TIE = 1e-9  # distances that differ by less than this share are equal: the rest is rounding


class Neighbours(NamedTuple):
    """Neighbours of some of the queries, nearest first. Short rows are padded with infinite distances."""

    queries: Array  # (m,) which queries these are
    distances: Array  # (m, w)
    indices: Array  # (m, w)


class Search:
    """Searches points (n, d) by Euclidean distance (power 2) or Manhattan distance (power 1)."""

    def __init__(self, points: Array, power: int = 2) -> None:
        self.points, self.power = points, power
        n, d = points.shape
        self._tree: Any = None
        if n >= max(400, 4 ** (d + 1)):  # a tree pays only where the points fill their space
            from scipy.spatial import cKDTree

            self._tree = cKDTree(points, balanced_tree=False, compact_nodes=False)

    def blocks(self, queries: Array, k: int, reach: Array | float = 1.0) -> Iterator[Neighbours]:
        """For each query, at least every point within `reach` times its k-th distance, ties included."""
        reaches = np.broadcast_to(reach * (1 + 2 * TIE), len(queries))
        return self._by_scan(queries, k, reaches) if self._tree is None else self._by_tree(queries, k, reaches)

    def nearest(self, queries: Array, k: int) -> tuple[Array, Array]:
        """The distances (m, k) and indices (m, k) of exactly k neighbours each."""
        distances, indices = np.empty((len(queries), k)), np.empty((len(queries), k), dtype=int)
        for found in self.blocks(queries, k):
            distances[found.queries], indices[found.queries] = found.distances[:, :k], found.indices[:, :k]
        return distances, indices

    def _by_tree(self, queries: Array, k: int, reach: Array) -> Iterator[Neighbours]:
        """Ask for one more than k, and ask again for more wherever the last is still within reach."""
        waiting, width = np.arange(len(queries)), k + 1
        while len(waiting):
            width, again = min(width, len(self.points)), []
            for block in row_blocks(len(waiting), width):
                rows = waiting[block]
                distances, indices = self._tree.query(queries[rows], width, p=self.power)
                done = (distances[:, -1] > reach[rows] * distances[:, k - 1]) | (width == len(self.points))
                yield Neighbours(rows[done], distances[done], indices[done])
                again.append(rows[~done])
            waiting, width = np.concatenate(again), 4 * width

    def _by_scan(self, queries: Array, k: int, reach: Array) -> Iterator[Neighbours]:
        from scipy.spatial.distance import cdist

        for block in row_blocks(len(queries), len(self.points)):
            D = cdist(queries[block], self.points, "euclidean" if self.power == 2 else "cityblock")
            order = np.argsort(D, axis=1, kind="stable")
            yield Neighbours(np.arange(block.start, block.stop), np.take_along_axis(D, order, 1), order)
