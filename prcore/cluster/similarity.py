"""How similar two rows are: by correlation, by the cosine of their angle, or by distance."""

import numpy as np

from prcore.validation import Array, check_choice

METRICS = ("euclidean", "correlation", "cosine")


def as_points(X: Array, metric: str) -> Array:
    """Rows (n, d) whose dot products are the cosines or the correlations s. Then ‖u − v‖² = 2(1 − s)."""
    check_choice("metric", metric, METRICS)
    if metric == "euclidean":
        return X
    if metric == "correlation":
        X = X - X[:, :1]  # makes a constant row exactly zero
        X = X - X.mean(axis=1, keepdims=True)  # x − x̄
    lengths = np.linalg.norm(X, axis=1, keepdims=True)
    return X / np.where(lengths > 0, lengths, 1)  # x / ‖x‖. A row with no direction stays at 0


def similarity_matrix(X: Array, metric: str) -> Array:
    """The similarity s (n, n) of each pair of rows of X (n, d), by the `metric`, such as "cosine"."""
    points = as_points(X, metric)
    if metric == "euclidean":
        distances = np.linalg.norm(points[:, None] - points, axis=2)
        return 1 - distances / (distances.max() or 1)  # s = 1 − ‖x − v‖ / the greatest distance
    return (points @ points.T).clip(-1, 1)  # s = x·v / (‖x‖ ‖v‖)
