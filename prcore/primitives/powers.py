"""Whole powers by repeated multiplication, which is many times quicker than the general power."""

from prcore.validation import Array


def whole_power(base: Array, exponent: int) -> Array:
    """`base ** exponent`, for a whole exponent of 1 or more."""
    result = base.copy()
    for _ in range(exponent - 1):
        result *= base
    return result
