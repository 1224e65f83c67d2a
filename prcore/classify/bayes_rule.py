"""Bayes' rule, and the decisions that follow from it, for any model of the class densities."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from prcore.errors import InputError
from prcore.primitives.log_sums import log_of
from prcore.validation import Array, as_numbers


def posteriors(log_joint: Array) -> Array:
    """P(ωᵢ|x) for n samples and c classes (n, c), from ln p(x|ωᵢ) + ln P(ωᵢ) (n, c)."""
    largest = log_joint.max(axis=1, keepdims=True)
    joint = np.exp(log_joint - largest)  # p(x|ωᵢ)P(ωᵢ), scaled so that it cannot underflow
    evidence = joint.sum(axis=1, keepdims=True)  # p(x) = Σⱼ p(x|ωⱼ)P(ωⱼ), scaled alike
    return joint / evidence


def bayes_rule(log_densities: Array, priors: Array) -> Array:
    """The posteriors P(ωᵢ|x) (n, c) of n samples and c classes, from ln p(x|ωᵢ) (n, c) and the priors (c,)."""
    return posteriors(log_densities + log_of(priors))  # P(ωᵢ|x) = p(x|ωᵢ) P(ωᵢ) / p(x)


def conditional_risks(posterior: Array, costs: Array) -> Array:
    """The average cost of each decision (n, c). `costs[i, j]` is Lᵢⱼ, for deciding j when the truth is i."""
    return posterior @ costs  # R(αⱼ|x) = Σᵢ P(ωᵢ|x) Lᵢⱼ


def minimum_risk(posterior: Array, costs: Array) -> Array:
    """For each sample, the number (n,) of the class whose conditional risk is least, counted from 0.

    `posterior` is (n, c). `costs` is (c, c), and `costs[i, j]` is the cost of deciding j when the truth is i.
    """
    return conditional_risks(posterior, costs).argmin(axis=1)


def decide(log_joint: Array, costs: Array | None = None) -> Array:
    """Each sample's class (n,): the most probable or, given costs, the least risky."""
    if costs is None:
        return log_joint.argmax(axis=1)
    return minimum_risk(posteriors(log_joint), costs)


def cost_table(costs: ArrayLike | None, classes: Array) -> Array | None:
    """Check a table with a row per true class and a column per decision. A DataFrame may name them, in any order."""
    if costs is None:
        return None
    if isinstance(costs, pd.DataFrame) and set(costs.index) == set(costs.columns) == set(classes):
        costs = costs.reindex(index=classes, columns=classes)
    table = as_numbers(costs, "costs")
    c = len(classes)
    if table.shape != (c, c):
        raise InputError(f"costs must be {c} by {c}: truth by decision, in the order {classes.tolist()}.")
    return table.copy()
