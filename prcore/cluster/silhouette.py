"""The silhouette: how much nearer each point is to its own cluster than to the next."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from prcore.distances import squared_distance_blocks
from prcore.errors import InputError
from prcore.validation import Array, as_matrix, encode_labels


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


def _distance_totals(X: Array, codes: Array, sizes: Array, strip: int = 512) -> Array:
    """The sum (n, k) of the distances from each point to each cluster's points.

    With the points sorted by cluster, a strip of them is measured against itself and the later points
    only, and each distance is credited to both of its ends.
    """
    order = np.argsort(codes, kind="stable")
    X, codes, totals = X[order], codes[order], np.zeros((len(X), len(sizes)))
    for start in range(0, len(X), strip):
        end = min(start + strip, len(X))
        here, starts = np.unique(codes[start:end], return_index=True)
        np.fill_diagonal(inside := np.concatenate([*_distances(X[start:end], X[start:end])]), 0)
        totals[start:end, here] += np.add.reduceat(inside, starts, axis=1)
        first = end
        for distances in _distances(X[end:], X[start:end]) if end < len(X) else ():
            rows = slice(first, first := first + len(distances))
            totals[rows, here] += np.add.reduceat(distances, starts, axis=1)
            there = np.arange(codes[rows][0], codes[rows][-1] + 1)
            totals[start:end, there] += distances.T @ (codes[rows, None] == there).astype(float)
    return totals[np.argsort(order)]


def _distances(A: Array, B: Array) -> Iterator[Array]:
    return (np.sqrt(squared, out=squared) for _, squared in squared_distance_blocks(A, B))
