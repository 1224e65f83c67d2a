"""A k-d tree: boxes within boxes, so that a search can pass over every point in a box that is too far."""

import numpy as np

from prcore.primitives.compiled import compiled
from prcore.validation import Array

LEAF = 24  # points in a box that is not worth halving


class KDTree:
    def __init__(self, points: Array) -> None:
        n, d = points.shape
        self.points, self.order = np.array(points, order="C"), np.arange(n)
        boxes, nodes = np.empty((2 * n, 2, d)), np.empty((2 * n, 3), dtype=np.int64)
        used = _build(self.points, self.order, boxes, nodes)
        self.boxes, self.nodes = boxes[:used].copy(), nodes[:used].copy()

    def query(self, queries: Array, k: int, power: int) -> tuple[Array, Array]:
        """The distances (m, k) and indices (m, k) of the k nearest points, nearest first."""
        best, found = np.full((len(queries), k), np.inf), np.zeros((len(queries), k), dtype=np.int64)
        _query(self.points, self.boxes, self.nodes, np.array(queries, order="C"), power == 2, best, found)
        return np.sqrt(best) if power == 2 else best, self.order[found]


@compiled
def _build(points: Array, order: Array, boxes: Array, nodes: Array) -> int:
    """Halve each box across its longest side. A node is (first point, end, first child or 0); count them."""
    nodes[0, 0], nodes[0, 1], node, used = 0, len(points), 0, 1
    while node < used:
        start, end, longest, side, cut = nodes[node, 0], nodes[node, 1], 0.0, 0, 0.0
        for f in range(points.shape[1]):
            low = high = points[start, f]
            for i in range(start, end):
                low, high = min(low, points[i, f]), max(high, points[i, f])
            boxes[node, 0, f], boxes[node, 1, f] = low, high
            if high - low > longest:
                longest, side, cut = high - low, f, low / 2 + high / 2
        middle = start
        if end - start > LEAF and longest > 0:
            for i in range(start, end):  # every point is swapped, which is quicker than a branch that is mispredicted
                is_below = points[i, side] < cut
                order[i], order[middle] = order[middle], order[i]
                for f in range(points.shape[1]):
                    points[i, f], points[middle, f] = points[middle, f], points[i, f]
                middle += is_below
        nodes[node, 2] = 0
        if start < middle < end:
            nodes[node, 2] = used
            nodes[used, 0], nodes[used, 1], nodes[used + 1, 0], nodes[used + 1, 1] = start, middle, middle, end
            used += 2
        node += 1
    return used


@compiled
def _query(points: Array, boxes: Array, nodes: Array, queries: Array, squared: bool, best: Array, found: Array) -> None:
    """Visit the nearer half of each box first, and skip any box farther than the k-th point so far."""
    waiting, gaps, last = np.empty(len(nodes), np.int64), np.empty(len(nodes)), best.shape[1] - 1
    for q in range(len(queries)):
        waiting[0], gaps[0], top = 0, 0.0, 1
        while top:
            top -= 1
            node = waiting[top]
            if gaps[top] >= best[q, last]:
                continue
            if nodes[node, 2]:
                for child in range(nodes[node, 2], nodes[node, 2] + 2):
                    gap = 0.0
                    for f in range(points.shape[1]):
                        outside = max(boxes[child, 0, f] - queries[q, f], queries[q, f] - boxes[child, 1, f], 0.0)
                        gap += outside * outside if squared else outside
                    waiting[top], gaps[top], top = child, gap, top + 1
                if gaps[top - 1] > gaps[top - 2]:
                    waiting[top - 1], waiting[top - 2] = waiting[top - 2], waiting[top - 1]
                    gaps[top - 1], gaps[top - 2] = gaps[top - 2], gaps[top - 1]
                continue
            for i in range(nodes[node, 0], nodes[node, 1]):
                distance = 0.0
                for f in range(points.shape[1]):
                    difference = points[i, f] - queries[q, f]
                    distance += difference * difference if squared else abs(difference)
                if distance < best[q, last]:
                    place = last
                    while place > 0 and best[q, place - 1] > distance:
                        best[q, place], found[q, place] = best[q, place - 1], found[q, place - 1]
                        place -= 1
                    best[q, place], found[q, place] = distance, i
