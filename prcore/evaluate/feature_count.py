"""The nearest neighbour by the first feature, by the first two, and so on, all in one sweep."""

import numpy as np

from prcore.primitives.distances import row_blocks
from prcore.validation import Array


def nearest_by_feature_count(known: Array, new: Array) -> tuple[Array, Array]:
    """For each new row (m, d), the nearest known row (n, d) and its distance, each as (d, m).

    Row k − 1 uses the first k features. Of equally near rows, the first is taken.
    """
    nearest = np.empty(new.T.shape, dtype=np.int32)
    squares = np.empty(new.T.shape)
    for rows in row_blocks(len(new), 4 * len(known)):  # a few rows at a time, only to save memory
        squared = np.zeros((len(new[rows]), len(known)))
        for j, column in enumerate(np.ascontiguousarray(known.T)):
            squared += (new[rows, j, None] - column) ** 2  # one more feature adds one more term to ‖a − b‖²
            nearest[j, rows] = squared.argmin(axis=1)
            squares[j, rows] = squared.min(axis=1)
    return nearest, np.sqrt(squares)
