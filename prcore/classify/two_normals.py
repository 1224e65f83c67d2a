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
        z = (np.asarray(x) - self.mean) / self.sd
        return -0.5 * z**2 - math.log(self.sd * math.sqrt(2 * math.pi))

    def mass(self, region: Region) -> float:
        """The probability of a value inside the region."""
        return sum(self._below(high) - self._below(low) for low, high in region)

    def _below(self, x: float) -> float:
        return 0.5 * math.erfc((self.mean - x) / (self.sd * math.sqrt(2)))


def maximum_likelihood(sample: Array) -> Normal:
    """The normal density under which the n values of the sample are most probable."""
    mean = sample.mean()  # μ̂ = Σx / n
    variance = np.mean((sample - mean) ** 2)  # σ̂² = Σ(x − μ̂)² / n
    return Normal(float(mean), math.sqrt(variance))


def log_ratio(first: Normal, second: Normal) -> tuple[float, float, float]:
    """(a, b, c) such that ln p(x|ω₂)/p(x|ω₁) = ax² + bx + c."""
    mu1, sigma1 = first
    mu2, sigma2 = second
    a = 1 / (2 * sigma1**2) - 1 / (2 * sigma2**2)
    b = mu2 / sigma2**2 - mu1 / sigma1**2
    c = mu1**2 / (2 * sigma1**2) - mu2**2 / (2 * sigma2**2) + math.log(sigma1 / sigma2)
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
    if weight2 < 0:  # dividing by a negative weight turns the inequality round
        return positive_part(-a, -b, -c)
    return positive_part(a, b, c)


def positive_part(a: float, b: float, c: float) -> Region:
    """Where ax² + bx + c > 0: a region with no, one or two cut points."""
    if a == 0 and b == 0:
        return EVERYWHERE if c > 0 else NOWHERE
    if a == 0:
        return ((-c / b, math.inf),) if b > 0 else ((-math.inf, -c / b),)
    discriminant = b**2 - 4 * a * c
    if discriminant <= 0:
        return EVERYWHERE if a > 0 else NOWHERE
    q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2  # this form avoids rounding error when a is tiny
    low, high = sorted((q / a, c / q))
    return ((-math.inf, low), (high, math.inf)) if a > 0 else ((low, high),)


def cut_points(region: Region) -> tuple[float, ...]:
    return tuple(end for interval in region for end in interval if math.isfinite(end))


def inside(region: Region, x: Array) -> Array:
    is_inside = np.zeros(len(x), dtype=bool)
    for low, high in region:
        is_inside |= (low < x) & (x < high)
    return is_inside
