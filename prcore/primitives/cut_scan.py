"""The best place to cut rows that are sorted by one feature, found in one scan.

Each function finds the cut that leaves the least n × impurity on its two sides together, and of equal cuts the
first. A cut lies between two different values of the feature x, and leaves at least `min_leaf` rows on each side.

The cut slides along, moving one sample from right to left, so only that sample's terms change. With nᵢ a
side's count of class i and n its size,

    n × Gini     = n − Σ nᵢ² / n
    n × entropy  = n log₂ n − Σ nᵢ log₂ nᵢ
    n × variance = Σ y² − (Σ y)² / n
"""

from typing import NamedTuple

import numpy as np

from prcore.primitives.compiled import compiled_within
from prcore.validation import Array

TIE = 1e-11  # impurities that differ by less are equal but for rounding
LEAST_SHARE = 1e-9  # of a node's weight: with boosted weights, the right side's could round to 0


class Cut(NamedTuple):
    place: int  # how many rows lie to its left: 0 if no cut is possible
    sizes: tuple[float, float]  # left and right
    impurities: tuple[float, float]


NO_CUT = Cut(0, (0.0, 0.0), (0.0, 0.0))


@compiled_within
def gini_cut(
    rows: Array, x: Array, y: Array, weights: Array, counts: Array, left: Array, min_leaf: int, most: float = np.inf
) -> Cut:
    """`y` holds class codes, and `counts` (c,) the weight of each class among the rows. `left` (c,) is scratch.

    Cuts that leave a mean impurity well above `most` are passed over, which spares the processor many wrong guesses.
    """
    n = 0.0
    squares_right = 0.0  # Σ nᵢ²
    for i in range(len(counts)):
        left[i] = 0.0
        n += counts[i]
        squares_right += counts[i] * counts[i]
    n_left = 0.0
    squares_left = 0.0
    to_beat = n * (1 - most - 100 * TIE)
    best = (0, 1.0, 1.0, 0.0, 0.0)
    for i in range(len(rows) - min_leaf):
        row = rows[i]
        moved = weights[row]
        on_left = left[y[row]]
        squares_left += moved * (moved + 2 * on_left)
        squares_right += moved * (moved - 2 * (counts[y[row]] - on_left))
        left[y[row]] = on_left + moved
        n_left += moved
        n_right = max(n - n_left, LEAST_SHARE * n)
        is_better = squares_left * n_right + squares_right * n_left > to_beat * n_left * n_right  # with no division
        if is_better and x[row] != x[rows[i + 1]] and i + 1 >= min_leaf:
            score = squares_left / n_left + squares_right / n_right  # n less the two sides' n × Gini
            to_beat = score + TIE * n
            best = (i + 1, n_left, n_right, squares_left, squares_right)
    place, n_left, n_right, squares_left, squares_right = best
    return Cut(place, (n_left, n_right), (1 - squares_left / n_left / n_left, 1 - squares_right / n_right / n_right))


@compiled_within
def entropy_cut(
    rows: Array, x: Array, y: Array, weights: Array, counts: Array, left: Array, min_leaf: int, n_log_n: Array
) -> Cut:
    """As `gini_cut`, for whole weights. `n_log_n` is from `n_log_n_table`."""
    n = 0.0
    terms_right = 0.0  # Σ nᵢ log₂ nᵢ
    for i in range(len(counts)):
        left[i] = 0.0
        n += counts[i]
        terms_right += n_log_n[int(counts[i])]
    n_left = 0.0
    terms_left = 0.0
    to_beat = np.inf
    best = NO_CUT
    for i in range(len(rows) - min_leaf):
        row = rows[i]
        moved = weights[row]
        on_left = left[y[row]]
        on_right = counts[y[row]] - on_left
        terms_left += n_log_n[int(on_left + moved)] - n_log_n[int(on_left)]
        terms_right += n_log_n[int(on_right - moved)] - n_log_n[int(on_right)]
        left[y[row]] = on_left + moved
        n_left += moved
        bits_left = n_log_n[int(n_left)] - terms_left
        bits_right = n_log_n[int(n - n_left)] - terms_right
        if bits_left + bits_right < to_beat and x[row] != x[rows[i + 1]] and i + 1 >= min_leaf:
            to_beat = bits_left + bits_right - TIE * n
            best = Cut(i + 1, (n_left, n - n_left), (bits_left / n_left, bits_right / (n - n_left)))
    return best


@compiled_within
def variance_cut(rows: Array, x: Array, y: Array, mean: float, min_leaf: int, most: float = np.inf) -> Cut:
    """As `gini_cut`, for targets `y` of equal weight. Measuring them from their `mean` over the rows keeps digits."""
    n = float(len(rows))
    total = 0.0  # 0 but for rounding
    squares = 0.0
    for row in rows:
        total += y[row] - mean
        squares += (y[row] - mean) * (y[row] - mean)
    sum_left = 0.0
    squares_left = 0.0
    to_beat = squares * (1 - 100 * TIE) - n * most
    place = 0
    best_sum = 0.0  # on the left of the best cut
    best_squares = 0.0
    for i in range(len(rows) - min_leaf):
        deviation = y[rows[i]] - mean
        sum_left += deviation
        squares_left += deviation * deviation
        sum_right = total - sum_left
        score = sum_left * sum_left / (i + 1) + sum_right * sum_right / (n - i - 1)  # Σ y² less the n × variances
        if score > to_beat and x[rows[i]] != x[rows[i + 1]] and i + 1 >= min_leaf:
            to_beat = score + TIE * squares
            place = i + 1
            best_sum = sum_left
            best_squares = squares_left
    if place == 0:
        return NO_CUT
    left = _variance(float(place), best_sum, best_squares)
    right = _variance(n - place, total - best_sum, squares - best_squares)
    return Cut(place, (float(place), n - place), (left, right))


@compiled_within
def _variance(n: float, total: float, squares: float) -> float:
    return (squares - total * total / n) / n


def n_log_n_table(most: int) -> Array:
    """n log₂ n for n = 0, 1, ... most."""
    n = np.arange(most + 1.0)
    return n * np.log2(n.clip(min=1))
