"""How alike two rows are: by correlation, by the cosine of their angle, or by distance."""

import numpy as np

from prcore.primitives.distances import distance_matrix, squared_distance_blocks
from prcore.validation import Array, check_choice

METRICS = ("euclidean", "correlation", "cosine")


def as_points(X: Array, metric: str) -> Array:
    """Rows whose straight-line distances express the metric.

    The cosine is the dot product of rows scaled to length 1, and the correlation r is the cosine of rows
    less their own means. Then ‖u − v‖² = 2(1 − r). A row with no direction stays at the origin.
    """
    check_choice("metric", metric, METRICS)
    if metric == "euclidean":
        return X
    if metric == "correlation":
        X = X - X[:, :1]  # makes a constant row exactly zero
        X = X - X.mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(X, axis=1, keepdims=True)
    return X / np.where(lengths > 0, lengths, 1)


def similarity_matrix(X: Array, metric: str) -> Array:
    """s (n, n), where more means more alike: the correlation, the cosine, or 1 − distance / greatest distance."""
    points = as_points(X, metric)
    if metric == "euclidean":
        distances = distance_matrix(points, points)
        return 1 - distances / (distances.max() or 1)
    return (points @ points.T).clip(-1, 1)


def squared_distances(X: Array) -> Array:
    """The whole table (n, n), for the methods that need it."""
    table = np.empty((len(X), len(X)))
    for rows, block in squared_distance_blocks(X, X):
        table[rows] = block
    np.fill_diagonal(table, 0)
    return table
