"""The distance between two samples, and finding the nearest ones."""

import numpy as np

from prcore.errors import InputError
from prcore.primitives.neighbours import Search, distinct_rows
from prcore.text.messages import plural
from prcore.validation import Array, check_count


def distance(x: Array, v: Array, power: int = 2) -> Array:
    """The distance between x and v, whose last axis holds the features: (..., d) gives (...)."""
    gaps = x - v
    if power == 1:
        return np.abs(gaps).sum(axis=-1)  # Manhattan: Σⱼ |xⱼ − vⱼ|
    return np.sqrt(np.vecdot(gaps, gaps))  # Euclidean: √Σⱼ (xⱼ − vⱼ)²


def find_neighbours(X: Array, search: Search, k: int) -> tuple[Array, Array]:
    """The distances (m, k) and positions (m, k) of each row's k nearest points, nearest first."""
    check_neighbours(k, len(search.points))
    queries, places = distinct_rows(X)
    distances = np.empty((len(queries), k))
    positions = np.empty((len(queries), k), dtype=int)
    for rows, near in search.shortlists(queries, k):
        measured = distance(queries[rows, None], search.points.take(near, axis=0), search.power)
        order = measured.argsort(axis=1)[:, :k]
        distances[rows] = np.take_along_axis(measured, order, axis=1)
        positions[rows] = np.take_along_axis(near, order, axis=1)
    return distances[places], positions[places]


def check_neighbours(k: int, n: int) -> None:
    check_count("n_neighbors", k)
    if k > n:
        raise InputError(
            plural(
                "{k} neighbours cannot be found in {n} training sample: choose {n}.",
                "{k} neighbours cannot be found among {n} training samples: choose {n} or fewer.",
                n,
                k=k,
            )
        )
