"""The silhouette: how much nearer each point is to its own cluster than to the next."""

import numpy as np
from numpy.typing import ArrayLike

from prcore.cluster.seeding import Cloud
from prcore.errors import InputError
from prcore.primitives.compiled import compiled_any_order
from prcore.validation import Array, as_matrix, encode_labels

TILE = 256  # points along each side of the distances held at once


def silhouette(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean silhouette, from −1 to 1. Near 1, the clusters are tight and far apart."""
    return float(silhouettes(X, labels).mean())


def silhouettes(X: ArrayLike, labels: ArrayLike) -> Array:
    """Each point's silhouette, which is 0 for one alone in its cluster."""
    return widths(*own_and_next(X, labels))


def widths(a: Array, b: Array) -> Array:
    """s = (b − a) / max(a, b)."""
    larger = np.maximum(a, b)
    return np.divide(b - a, larger, out=np.zeros(len(a)), where=larger > 0)


def own_and_next(X: ArrayLike, labels: ArrayLike) -> tuple[Array, Array]:
    """Each point's mean distance a to the rest of its cluster, and b to the nearest other cluster.

    A point alone in its cluster is given a = b.
    """
    X = as_matrix(X)
    classes, codes = encode_labels(labels, len(X))
    if len(classes) < 2:
        raise InputError("A silhouette compares clusters, but there is only one: ask for two or more.")
    sizes, own = np.bincount(codes), (np.arange(len(X)), codes)
    totals = _distance_totals(X, codes, sizes)
    a = totals[own] / np.maximum(sizes[codes] - 1, 1)
    totals[own] = np.inf
    b = (totals / sizes).min(axis=1)
    return np.where(sizes[codes] > 1, a, b), b


def _distance_totals(X: Array, codes: Array, sizes: Array) -> Array:
    """The sum (n, k) of the distances from each point to each cluster's points.

    The points are sorted by cluster and the table of distances is made a tile at a time, on one side of
    its diagonal only: each distance is credited to both of its ends.
    """
    order = np.argsort(codes, kind="stable")
    cloud, codes, totals = Cloud(X[order]), codes[order], np.zeros((len(sizes), len(X)))
    ends = np.cumsum(sizes)
    for top in range(0, len(X), TILE):
        for left in range(top, len(X), TILE):
            products = cloud.X[top : top + TILE] @ cloud.X[left : left + TILE].T
            _credit(products, top, left, cloud.lengths, codes, ends, totals)
    return totals.T[np.argsort(order)]


@compiled_any_order
def _credit(products: Array, top: int, left: int, lengths: Array, codes: Array, ends: Array, totals: Array) -> None:
    right = left + products.shape[1]
    for i in range(top, top + len(products)):
        start, length = max(left, i + 1), lengths[i]
        while start < right:  # a run of later points that share a cluster
            stop, total = min(ends[codes[start]], right), 0.0
            row, others, theirs = products[i - top, start - left :], lengths[start:], totals[codes[i], start:]
            for j in range(stop - start):
                distance = np.sqrt(abs(length - 2 * row[j] + others[j]))
                theirs[j] += distance
                total += distance
            totals[codes[start], i] += total
            start = stop
