"""How mixed a set of samples is, and how much of that a split removes."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from prcore.primitives.compiled import compiled_within
from prcore.validation import Array


@compiled_within
def gini(counts: Array) -> float:
    """i = 1 − Σⱼ pⱼ², from the count (c,) of each class."""
    n = counts.sum()
    if n == 0:
        return 0.0
    impurity = 1.0
    for count in counts:
        p = count / n
        impurity -= p * p
    return impurity


@compiled_within
def entropy(counts: Array) -> float:
    """i = −Σⱼ pⱼ log₂ pⱼ in bits, from the count (c,) of each class."""
    n = counts.sum()
    impurity = 0.0
    for count in counts:
        if count > 0:  # 0 log 0 counts as 0
            p = count / n
            impurity -= p * np.log2(p)
    return impurity


IMPURITIES = {"gini": gini, "entropy": entropy}


@compiled_within
def impurity_drop(impurity: float, sizes: Sequence[float], impurities: Sequence[float]) -> float:
    """The gain i − Σᵥ (nᵥ / n) iᵥ of a split whose branch v has nᵥ samples and the impurity iᵥ."""
    n = sum(sizes)
    for v in range(len(sizes)):
        impurity -= sizes[v] / n * impurities[v]
    return impurity


def gain(branches: ArrayLike, impurity: Callable[[Array], float] = entropy) -> float:
    """The gain of a split, from the class counts (v, c) of its branches."""
    counts = np.asarray(branches)
    before = impurity(counts.sum(axis=0))
    drop = impurity_drop(before, counts.sum(axis=1), [impurity(branch) for branch in counts])
    return round(float(drop), 12) + 0.0  # so that equal gains are equal, and none is −0


def threshold_gains(x: Array, y: Array, criterion: str) -> tuple[Array, Array]:
    """The thresholds t (m,) midway between the values of a feature, in rising order, and the gain (m,) of each.

    x (n,) holds the feature and y (n,) the classes, from 0. A split is x ≤ t. `criterion` is "gini" or "entropy".
    """
    values = np.unique(x)
    thresholds = (values[:-1] + values[1:]) / 2
    counts = np.bincount(y)
    gains = []
    for t in thresholds:
        left = np.bincount(y[x <= t], minlength=len(counts))
        gains.append(gain([left, counts - left], IMPURITIES[criterion]))
    return thresholds, np.array(gains)
