"""Exact Bayes decisions between two normal densities of one feature."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from prcore.validation import Array

Region = tuple[tuple[float, float], ...]  # intervals (low, high), whose ends may be infinite
NOWHERE: Region = ()
EVERYWHERE: Region = ((-math.inf, math.inf),)


class Normal(NamedTuple):
    mean: float
    sd: float

    def log_density(self, x: ArrayLike) -> Array:
        """ln p(x) = −(x − μ)² / 2σ² − ln(σ√2π)"""
        return -0.5 * ((np.asarray(x) - self.mean) / self.sd) ** 2 - math.log(self.sd * math.sqrt(math.tau))

    def mass(self, region: Region) -> float:
        """The probability of a value inside the region."""
        return sum(self._below(high) - self._below(low) for low, high in region)

    def _below(self, x: float) -> float:
        return 0.5 * math.erfc((self.mean - x) / (self.sd * math.sqrt(2)))


def maximum_likelihood(sample: Array) -> Normal:
    """μ̂ = Σx / n and σ̂² = Σ(x − μ̂)² / n"""
    return Normal(float(sample.mean()), float(sample.std()))


def log_ratio(first: Normal, second: Normal) -> tuple[float, float, float]:
    """(a, b, c) such that ln p(x|ω₂)/p(x|ω₁) = ax² + bx + c."""
    (m1, s1), (m2, s2) = first, second
    a = 1 / (2 * s1**2) - 1 / (2 * s2**2)
    b = m2 / s2**2 - m1 / s1**2
    c = m1**2 / (2 * s1**2) - m2**2 / (2 * s2**2) + math.log(s1 / s2)
    return a, b, c


def decision_region(first: Normal, second: Normal, weight1: float, weight2: float) -> Region:
    """Where weight2 · p(x|ω₂) > weight1 · p(x|ω₁). A tie goes to the first class.

    The weights are the priors for minimum error, and each prior times the extra cost of
    getting that class wrong for minimum risk.
    """
    if weight2 <= 0 <= weight1:
        return NOWHERE
    if weight1 <= 0 <= weight2:
        return EVERYWHERE
    a, b, c = log_ratio(first, second)
    c -= math.log(weight1 / weight2)
    return positive_part(a, b, c) if weight2 > 0 else positive_part(-a, -b, -c)


def positive_part(a: float, b: float, c: float) -> Region:
    """Where ax² + bx + c > 0: a region with no, one or two cut points."""
    if a == 0:
        if b == 0:
            return EVERYWHERE if c > 0 else NOWHERE
        return ((-c / b, math.inf),) if b > 0 else ((-math.inf, -c / b),)
    discriminant = b**2 - 4 * a * c
    if discriminant <= 0:
        return EVERYWHERE if a > 0 else NOWHERE
    q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2  # this form keeps its digits when a is tiny
    low, high = sorted((q / a, c / q))
    return ((-math.inf, low), (high, math.inf)) if a > 0 else ((low, high),)


def cut_points(region: Region) -> tuple[float, ...]:
    return tuple(end for interval in region for end in interval if math.isfinite(end))


def inside(region: Region, x: Array) -> Array:
    return sum(((low < x) & (x < high) for low, high in region), np.zeros(len(x))) > 0
