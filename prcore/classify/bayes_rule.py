"""Bayes' rule, and the decisions that follow from it, for any model of the class densities."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from prcore.errors import InputError
from prcore.primitives.arrays import largest
from prcore.validation import Array, as_numbers


def log_of(weights: ArrayLike) -> Array:
    """The logarithm, with ln 0 = −∞: a class of prior 0 is never chosen."""
    with np.errstate(divide="ignore"):
        return np.log(weights)


def posteriors(log_joint: Array) -> Array:
    """P(ωᵢ|x) = p(x|ωᵢ)P(ωᵢ) / Σⱼ p(x|ωⱼ)P(ωⱼ), from the logarithm (n, k) of the numerator."""
    joint = np.exp(log_joint - log_joint.max(axis=1, keepdims=True))  # the shift cancels, and stops underflow
    return joint / joint.sum(axis=1, keepdims=True)


def conditional_risks(posterior: Array, costs: Array) -> Array:
    """R(αⱼ|x) = Σᵢ P(ωᵢ|x) λᵢⱼ, where λᵢⱼ is the cost of deciding j when the truth is i."""
    return posterior @ costs


def decide(log_joint: Array, costs: Array | None = None) -> Array:
    """Each row's class: the most probable or, given costs, the least risky."""
    if costs is None:
        return largest(log_joint)
    return conditional_risks(posteriors(log_joint), costs).argmin(axis=1)


def cost_table(costs: ArrayLike | None, classes: Array) -> Array | None:
    """Check a table with a row per true class and a column per decision. A DataFrame may name them, in any order."""
    if costs is None:
        return None
    if isinstance(costs, pd.DataFrame) and set(costs.index) == set(costs.columns) == set(classes):
        costs = costs.reindex(index=classes, columns=classes)
    table, k = as_numbers(costs, "costs"), len(classes)
    if table.shape != (k, k):
        raise InputError(f"costs must be {k} by {k}: truth by decision, in the order {classes.tolist()}.")
    return table.copy()
