"""Cutting and laying out a hierarchy, which is a table of joins in the form of SciPy's `linkage`.

Points are clusters 0 to n − 1. Row i makes cluster n + i, and holds its two parts, their distance and its size.
"""

from typing import NamedTuple

import numpy as np

from prcore.validation import Array


def cut(joins: Array, k: int) -> Array:
    """Each point's cluster (n,), from 0 to k − 1, before the last k − 1 joins."""
    n = len(joins) + 1
    _, labels = np.unique(_holders(joins, k)[:n], return_inverse=True)
    return labels


def _holders(joins: Array, k: int) -> Array:
    """For every cluster, the one that holds it when k are left."""
    n = len(joins) + 1
    holder = np.arange(2 * n - 1)
    parts = joins[: n - k, :2].astype(np.intp)
    holder[parts] = np.arange(n, 2 * n - k)[:, None]
    for _ in range(n.bit_length()):  # each round doubles how far up the pointers reach
        holder = holder[holder]
    return holder


class Outline(NamedTuple):
    """The top of a tree, laid out for drawing. Its leaves stand at 0, 1, 2 and so on."""

    members: Array  # one point of each leaf (leaves,)
    sizes: Array  # the points in each leaf
    places: Array  # (joins, 2) of the two parts of each join
    feet: Array  # (joins, 2) the levels at which those parts were made
    levels: Array  # (joins,)
    inside: Array  # (joins, 2) one point of each part
    part_sizes: Array  # (joins, 2)


def outline(joins: Array, leaves: int) -> Outline:
    """Lay out the last joins, so that there are at most so many leaves."""
    n = len(joins) + 1
    hidden = max(0, n - leaves)  # joins that lie inside a leaf
    first = n + hidden  # the cluster that the first join on show makes
    parts = joins[hidden:, :2].astype(np.intp)
    levels = joins[hidden:, 2]

    order = []  # of the leaves
    waiting = [2 * n - 2]
    while waiting:
        cluster = waiting.pop()
        if cluster < first:
            order.append(cluster)
        else:
            left, right = parts[cluster - first]
            waiting += [right, left]

    member = np.arange(2 * n - 1)
    member[_holders(joins, n - hidden)[:n]] = np.arange(n)
    place = np.zeros(2 * n - 1)
    place[order] = np.arange(len(order))
    for cluster, (left, right) in enumerate(parts.tolist(), first):
        place[cluster] = (place[left] + place[right]) / 2
        member[cluster] = member[left]
    foot = np.append(np.zeros(first), levels)
    size = np.append(np.ones(n), joins[:, 3]).astype(int)
    return Outline(member[order], size[order], place[parts], foot[parts], levels, member[parts], size[parts])
