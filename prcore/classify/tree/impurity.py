"""How mixed a set of samples is, from its count of each class. Leading axes hold separate sets."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from prcore.validation import Array


def proportions(counts: ArrayLike) -> Array:
    counts = np.asarray(counts)
    return counts / counts.sum(axis=-1, keepdims=True).clip(min=1)


def entropy(counts: ArrayLike) -> Array:
    """H = −Σ pᵢ log₂ pᵢ, in bits."""
    p = proportions(counts)
    return np.sum(p * np.log2(1 / np.where(p > 0, p, 1)), axis=-1)


def gini(counts: ArrayLike) -> Array:
    """1 − Σ pᵢ² = Σ pᵢ(1 − pᵢ): the chance that two samples drawn at random differ in class."""
    p = proportions(counts)
    return np.sum(p * (1 - p), axis=-1)


IMPURITIES = {"gini": gini, "entropy": entropy}


def gain(branches: ArrayLike, impurity: Callable[[ArrayLike], Array] = entropy) -> Array:
    """i(parent) − Σᵥ (nᵥ / n) i(branch v), from counts (..., branches, k)."""
    branches = np.asarray(branches)
    after = np.sum(proportions(branches.sum(axis=-1)) * impurity(branches), axis=-1)
    return np.round(impurity(branches.sum(axis=-2)) - after, 12) + 0.0  # so that equal gains are equal
