"""Following the margins a·y of all the samples through a run of corrections a ← a + ηyᵢ.

A correction adds η yᵢ·y to each margin. Once those products are known, that is one sum a sample, and not d.
"""

import numpy as np

from prcore.primitives.compiled import compiled_within
from prcore.validation import Array

DOUBT = 1e-9  # of the most that a margin or a product could be: far more than rounding can add up to
NO_BOUNDS = np.empty((0, 0))


@compiled_within
def places_of_nonzero(values: Array) -> Array:
    """np.nonzero(values)[0], with no branch to guess."""
    places = np.empty(len(values) + 1, np.intp)
    count = 0
    for i in range(len(values)):
        places[count] = i
        count += values[i] != 0
    return places[:count]


def margin_bounds(Y: Array, a: Array) -> Array:
    """For samples Y (n, d) and first weights a: rows a little above each of Y @ Y.T, and then one above Y @ a."""
    bounds = np.concatenate([Y, a[None]]) @ Y.T
    squares = float(np.vdot(Y, Y))  # no product of two samples is greater
    bounds[:-1] += DOUBT * squares
    bounds[-1] += DOUBT * (squares * float(np.vdot(a, a))) ** 0.5
    return bounds


@compiled_within
def errors_at_least(bounds: Array, i: int, rate: float) -> int:
    """Follow the correction a += rate * Y[i], for a rate above 0. Returns how many margins are surely below 0."""
    last = len(bounds) - 1
    count = 0
    margins = bounds[last]
    products = bounds[i]
    for s in range(last):
        margins[s] += rate * products[s]
        count += margins[s] < 0
    return count
