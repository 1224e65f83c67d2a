"""Following the margins a·y of all the samples through a run of corrections a ← a + ηyᵢ.

A correction adds η yᵢ·y to each margin. Once those products are known, that is one sum a sample, and not d.
"""

import numpy as np

from prcore.primitives.compiled import compiled_any_order, compiled_within
from prcore.primitives.products import inner, multiply
from prcore.validation import Array

DOUBT = 1e-11  # of the most that a margin could be: far more than rounding can add up to in one pass


@compiled_within
def places_of_nonzero(values: Array) -> Array:
    """np.nonzero(values)[0], with no branch to guess."""
    places = np.empty(len(values) + 1, np.intp)
    count = 0
    for i in range(len(values)):
        places[count] = i
        count += values[i] != 0
    return places[:count]


@compiled_within
def no_products(n: int) -> Array:
    """Room for the products (n, n) of n samples. A row is worked out when first needed, and till then has yᵢ·yᵢ = 0."""
    products = np.empty((n, n))
    for i in range(n):
        products[i, i] = 0.0
    return products


@compiled_any_order
def errors_at_least(Y: Array, a: Array, corrected: Array, rates: Array, products: Array) -> Array:
    """For each correction a += rates[i] * Y[i] in turn, how many of Y @ a are then below 0 beyond doubt.

    `products` is from `no_products`, and is kept between calls.
    """
    n = len(products)
    margins = np.empty(n)
    multiply(Y, a, margins)
    cells = Y.ravel()
    longest = np.sqrt(inner(cells, cells))  # no ‖y‖ is greater
    reach = 0.0  # ‖a‖ or more
    for weight in a:
        reach += abs(weight)
    counts = np.empty(len(corrected), np.intp)
    for k in range(len(corrected)):
        i = corrected[k]
        row = products[i]
        if row[i] == 0:
            multiply(Y, Y[i], row)
        rate = rates[i]
        reach += abs(rate) * longest
        doubt = DOUBT * reach * longest
        count = 0
        for s in range(n):
            margins[s] += rate * row[s]
            count += margins[s] < -doubt
        counts[k] = count
    return counts
