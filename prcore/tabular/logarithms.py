"""Logarithms for columns such as concentrations, in which a few huge values would hide all the others."""

import numpy as np

from prcore.validation import Array

SKEWED = 1.5


def skewed(X: Array) -> Array:
    """Which columns (d,) of X (n, d) have no negative value and a long upper tail that logarithms would cure.

    Gaps are NaN. A column of 0 and 1, or of little but zeros, is as skewed afterwards, and so is not chosen.
    """
    before = skewness(X)
    chosen = (before > SKEWED) & ~(X < 0).any(axis=0)
    if chosen.any():
        columns = X[:, chosen]
        chosen[chosen] = abs(skewness(logarithms(columns, floors(columns)))) < before[chosen] / 2
    return chosen


def skewness(X: Array) -> Array:
    """The mean of z³ for each column (d,), where z is the standardised value. A constant column has 0."""
    known = ~np.isnan(X)
    n = np.maximum(known.sum(axis=0), 1)
    deviations = np.where(known, X - np.sum(X, axis=0, where=known) / n, 0.0)
    sd = np.sqrt(np.einsum("ij,ij->j", deviations, deviations) / n)
    z = deviations / np.where(sd > 0, sd, 1)
    return np.einsum("ij,ij,ij->j", z, z, z) / n


def floors(X: Array) -> Array:
    """Half the least positive value of each column (d,), which stands in for zero."""
    return np.min(X, axis=0, where=X > 0, initial=np.inf) / 2


def logarithms(X: Array, floor: Array) -> Array:
    return np.log10(np.maximum(X, floor))
