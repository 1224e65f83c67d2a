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
def inner(a: Array, y: Array) -> float:
    """a @ y, which for a few features is quicker than a call of BLAS."""
    total = 0.0
    for j in range(len(a)):
        total += a[j] * y[j]
    return total


@compiled_within
def add_multiple(a: Array, eta: float, y: Array) -> None:
    """a += eta * y, without making an array on the way."""
    for j in range(len(a)):
        a[j] += eta * y[j]


@compiled_within
def multiply(W: Array, v: Array, result: Array) -> None:
    """result[:] = W @ v. Four rows go side by side, since short sums spend most of their time starting and ending."""
    left_over = len(W) % 4
    for j in range(0, len(W) - left_over, 4):
        a = b = c = d = 0.0
        for i in range(len(v)):
            a += W[j, i] * v[i]
            b += W[j + 1, i] * v[i]
            c += W[j + 2, i] * v[i]
            d += W[j + 3, i] * v[i]
        result[j], result[j + 1], result[j + 2], result[j + 3] = a, b, c, d
    for j in range(len(W) - left_over, len(W)):
        a = 0.0
        for i in range(len(v)):
            a += W[j, i] * v[i]
        result[j] = a


@compiled_within
def multiply_transposed(W: Array, v: Array, result: Array) -> None:
    """result[:] = (W.T @ v)[:len(result)]."""
    for i in range(len(result)):
        result[i] = 0.0
    for j in range(len(W)):
        weight = v[j]
        for i in range(len(result)):
            result[i] += weight * W[j, i]


def dots(A: Array, Y: Array) -> Array:
    """As `dot`, with every row of Y (n, d): (n,) for one vector A (d,), or (m, n) for m of them."""
    totals = A @ Y.T
    terms = np.abs(A) @ np.abs(Y).T
    return np.where(np.abs(totals) > ROUNDING * terms, totals, 0.0)
