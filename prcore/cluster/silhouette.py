"""The silhouette: how much nearer each point is to its own cluster than to the next."""

import numpy as np
from numpy.typing import ArrayLike

from prcore.cluster.checks import check_spread
from prcore.errors import InputError
from prcore.primitives.distances import in_blocks, squared_distances
from prcore.text.messages import msg
from prcore.validation import Array, as_matrix, encode_labels


@in_blocks  # only to save memory
def total_distances(X: Array, points: Array, sizes: Array) -> Array:
    """Σ ‖x − v‖ over each cluster's points v, for each row x: (m, k). The points are sorted by cluster."""
    distances = np.sqrt(squared_distances(X, points))
    starts = np.cumsum(sizes) - sizes
    return np.add.reduceat(distances, starts, axis=1)  # adds up each cluster's columns


def own_and_next(X: Array, labels: Array) -> tuple[Array, Array]:
    """Each point's mean distance a (n,) to the rest of its cluster, and b (n,) to the nearest other."""
    sizes = np.bincount(labels)
    totals = total_distances(X, X[np.argsort(labels)], sizes)
    is_own = np.arange(len(sizes)) == np.reshape(labels, (-1, 1))
    others = sizes[labels] - 1  # in the point's own cluster
    a = totals[is_own] / np.maximum(others, 1)
    b = np.where(is_own, np.inf, totals / sizes).min(axis=1)
    return np.where(others > 0, a, b), b  # a point that is alone gets a = b


def silhouette_widths(a: Array, b: Array) -> Array:
    """Each point's silhouette s (n,), from −1 to 1."""
    larger = np.maximum(a, b)
    return (b - a) / np.where(larger > 0, larger, 1)  # s = (b − a) / max(a, b)


def silhouettes(X: ArrayLike, labels: ArrayLike) -> Array:
    """Each point's silhouette, for labels of any kind. It is 0 for a point that is alone in its cluster."""
    points = as_matrix(X)
    check_spread(points)
    clusters, codes = encode_labels(labels, len(points))
    if len(clusters) < 2:
        raise InputError(msg("A silhouette compares clusters, but there is only one. Ask for two or more."))
    return silhouette_widths(*own_and_next(points - points.mean(axis=0), codes))


def silhouette(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean silhouette, from −1 to 1. Near 1, the clusters are tight and far apart."""
    return float(silhouettes(X, labels).mean())
