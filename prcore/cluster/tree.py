"""A hierarchy as a table of joins, in the form of SciPy's `linkage`.

Points are clusters 0 to n − 1. Row i makes cluster n + i, and holds its two parts, their distance and its size.
"""

from typing import NamedTuple

import numpy as np

from prcore.primitives.compiled import compiled
from prcore.validation import Array


def tree_of(pairs: Array, levels: Array) -> Array:
    """The table, from a point on either side of each join (n − 1, 2) and the joins' levels."""
    order = np.argsort(levels, kind="stable")
    tree = np.empty((len(levels), 4))
    tree[:, 2] = levels[order]
    _name_parts(np.ascontiguousarray(pairs[order], np.intp), np.arange(2 * len(levels) + 1), tree)
    return tree


@compiled
def _name_parts(pairs: Array, inside: Array, tree: Array) -> None:
    n = len(pairs) + 1
    for join in range(n - 1):
        tree[join, 3] = 0
        for side in range(2):
            part = pairs[join, side]
            while inside[part] != part:  # climb to the largest cluster so far, leaving a short cut behind
                above = inside[part]
                inside[part], part = n + join, above
            inside[part], tree[join, side] = n + join, part
            tree[join, 3] += 1 if part < n else tree[part - n, 3]
        tree[join, 0], tree[join, 1] = min(tree[join, 0], tree[join, 1]), max(tree[join, 0], tree[join, 1])


def cut(tree: Array, k: int) -> Array:
    """Each point's cluster (n,), from 0 to k − 1, before the last k − 1 joins."""
    return np.unique(_tops(tree, k)[: len(tree) + 1], return_inverse=True)[1]


def _tops(tree: Array, k: int) -> Array:
    """For every cluster, the one that holds it when k are left."""
    n = len(tree) + 1
    top = np.arange(2 * n - 1)
    top[tree[: n - k, :2].astype(np.intp)] = np.arange(n, 2 * n - k)[:, None]
    for _ in range(n.bit_length()):  # each round doubles how far up the pointers reach
        top = top[top]
    return top


class Outline(NamedTuple):
    """The top of a tree, laid out for drawing. Its leaves stand at 0, 1, 2 and so on."""

    members: Array  # one point of each leaf (leaves,)
    sizes: Array  # the points in each leaf
    places: Array  # (joins, 2) of the two parts of each join
    feet: Array  # (joins, 2) the levels at which those parts were made
    levels: Array  # (joins,)
    inside: Array  # (joins, 2) one point of each part
    part_sizes: Array  # (joins, 2)


def outline(tree: Array, leaves: int) -> Outline:
    """Lay out the last joins, so that there are at most so many leaves."""
    n = len(tree) + 1
    first = max(0, n - leaves)
    parts, member = tree[first:, :2].astype(np.intp), np.arange(2 * n - 1)
    member[_tops(tree, n - first)[:n]] = np.arange(n)
    order, waiting = [], [2 * n - 2]
    while waiting:
        if (cluster := waiting.pop()) < n + first:
            order.append(cluster)
        else:
            waiting += parts[cluster - n - first, ::-1].tolist()
    place, foot, size = np.zeros(2 * n - 1), np.zeros(2 * n - 1), np.r_[np.ones(n), tree[:, 3]].astype(int)
    place[order], foot[n + first :] = np.arange(len(order)), tree[first:, 2]
    for cluster, (a, b) in enumerate(parts.tolist(), n + first):
        place[cluster], member[cluster] = (place[a] + place[b]) / 2, member[a]
    return Outline(member[order], size[order], place[parts], foot[parts], tree[first:, 2], member[parts], size[parts])
