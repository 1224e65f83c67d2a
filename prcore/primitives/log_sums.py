"""Numbers that are known by their logarithms."""

import numpy as np
from numpy.typing import ArrayLike

from prcore.primitives.exponentials import exp_in_place
from prcore.validation import Array

NEGLIGIBLE = -100.0  # the logarithm of a share too small to count. Below it, exp is slow and so is what uses it


@np.errstate(divide="ignore")
def log_of(weights: ArrayLike) -> Array:
    """The logarithm, with ln 0 = −∞: a class of prior 0 is never chosen."""
    return np.log(weights)


def log_sum_exp(logs: Array) -> Array:
    """np.log(np.exp(logs).sum(axis=1)), even where every exp would round to 0 or overflow."""
    top = logs.max(axis=1, keepdims=True)
    shares = logs - np.where(np.isfinite(top), top, 0)
    np.maximum(shares, NEGLIGIBLE, out=shares)
    exp_in_place(shares)
    return top[:, 0] + np.log(shares.sum(axis=1))
