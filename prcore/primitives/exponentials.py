"""eˣ by arithmetic alone, so that the processor works out several at once. The C library does one at a time."""

import math

import numpy as np

from prcore.primitives.compiled import compiled_fused
from prcore.validation import Array

FEW = 4096  # values, which NumPy does as soon
_LEAST = -708.0  # beyond these, eˣ is not a normal float
_MOST = 709.0
_LN_2 = (0.6931471803691238, 1.9082149292705877e-10)  # in two parts: a whole multiple of the first is exact
_SERIES = tuple(1 / math.factorial(power) for power in range(13, -1, -1))
_EXPONENT = 2.0**52 + 1023  # added to a whole k, it leaves the exponent field of 2ᵏ in the lowest bits


@compiled_fused
def exp(x: float) -> float:
    """np.exp(x) but for the last digit, for compiled loops. With x = k ln 2 + r, it is 2ᵏ times a series for eʳ."""
    k = np.floor(x * (1 / math.log(2)) + 0.5)
    r = x - k * _LN_2[0] - k * _LN_2[1]
    series = 0.0
    for coefficient in _SERIES:
        series = series * r + coefficient
    bits = np.int64(np.float64(k + _EXPONENT).view(np.int64) << 52)
    value = float(series * bits.view(np.float64))
    value = 0.0 if x < _LEAST else value
    return np.inf if x > _MOST else value


def exp_in_place(A: Array) -> Array:
    """np.exp(A, out=A)."""
    if A.size <= FEW or not A.flags.forc or A.dtype != float:
        return np.exp(A, out=A)
    _exp_of_each(A.ravel("K"))
    return A


@compiled_fused
def _exp_of_each(values: Array) -> None:
    for i in range(len(values)):
        values[i] = exp(values[i])
