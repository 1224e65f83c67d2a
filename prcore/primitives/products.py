"""Inner products, for compiled loops and of many vectors at once."""

import numpy as np

from prcore.primitives.compiled import compiled_any_order, compiled_within
from prcore.validation import Array

ROUNDING = 1e-13  # a sum this small beside its terms is 0


@compiled_any_order
def dot(a: Array, y: Array) -> float:
    """a·y. It is exactly 0 where it would be by hand, so that a sample on a boundary is seen to be on it."""
    total = 0.0
    terms = 0.0
    for j in range(len(a)):
        total += a[j] * y[j]
        terms += abs(a[j] * y[j])
    return 0.0 if abs(total) <= ROUNDING * terms else total


@compiled_within
def add_multiple(a: Array, eta: float, y: Array) -> None:
    """a += eta * y, without making an array on the way."""
    for j in range(len(a)):
        a[j] += eta * y[j]


def dots(A: Array, Y: Array) -> Array:
    """As `dot`, with every row of Y (n, d): (n,) for one vector A (d,), or (m, n) for m of them."""
    totals = A @ Y.T
    terms = np.abs(A) @ np.abs(Y).T
    return np.where(np.abs(totals) > ROUNDING * terms, totals, 0.0)
