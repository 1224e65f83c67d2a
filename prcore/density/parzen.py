"""Estimating a density without assuming its shape: by Parzen windows, or by nearest neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import lgamma, log, pi
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Estimator
from prcore.errors import InputError
from prcore.features.distance import find_neighbours
from prcore.primitives.distances import in_blocks, largest_differences, row_blocks, squared_distances
from prcore.primitives.log_sums import log_of, log_sum_exp
from prcore.primitives.neighbours import TIE, Search
from prcore.text.messages import msg
from prcore.validation import Array, check_choice, check_positive

WINDOWS = ("gaussian", "box", "epanechnikov", "exponential")


def log_windows(X: Array, samples: Array, h: float, window: str) -> Array:
    """ln Cφ(u) with u = (x − xᵢ) / h, for each point x (m, d) and each sample xᵢ (n, d): (m, n).

    Cφ is the window's shape, with a peak of 1. Dividing it by its volume C gives φ.
    """
    if window == "box":
        inside = largest_differences(X, samples) <= h / 2 * (1 + TIE)
        return np.where(inside, 0.0, -np.inf)  # Cφ = 1 if every |uⱼ| ≤ ½, else 0
    squared = squared_distances(X, samples) / h**2  # ‖u‖²
    if window == "gaussian":
        return -0.5 * squared  # Cφ = exp(−‖u‖² / 2)
    if window == "exponential":
        return -np.sqrt(squared)  # Cφ = exp(−‖u‖)
    return log_of(np.maximum(1 - squared, 0))  # Epanechnikov: Cφ = max(1 − ‖u‖², 0)


@in_blocks  # only to save memory
def log_parzen_density(X: Array, samples: Array, h: float, window: str = "gaussian") -> Array:
    """ln p(x) (m,) at each point in X (m, d), from a window of width h on each of the samples (n, d).

    p(x) = Σᵢ φ((x − xᵢ) / h) / (n hᵈ), where `window` names the shape of φ.
    """
    # Far from the samples, p(x) is too small for a computer to hold, but its logarithm is not.
    n, d = samples.shape
    log_total = log_sum_exp(log_windows(X, samples, h, window))  # ln Σᵢ Cφ
    return log_total - log(n) - d * log(h) - log_window_volume(window, d)


def neighbour_density(X: Array, samples: Array, k: int) -> tuple[Array, Array]:
    """Estimate the density at each point in X (m, d) from its k nearest samples (n, d).

    Returns p(x) (m,), and the radius r (m,) that reaches the k-th nearest sample.
    """
    n, d = samples.shape
    distances, _ = find_neighbours(X, Search(samples), k)
    radius = distances[:, -1]
    log_volume = log_ball_volume(d) + d * log_of(radius)  # V = 2r on a line, πr² in a plane
    return k / n * np.exp(-log_volume), radius  # p(x) = k / (n V)


def left_out_log_likelihood(samples: Array, h: float, window: str = "gaussian") -> float:
    """L(h) = (1/n) Σⱼ ln p₋ⱼ(xⱼ), where p₋ⱼ has a window on every sample (n, d) except xⱼ."""
    n, d = samples.shape
    if n < 2:
        raise InputError(msg("Leave-one-out needs at least two samples. Add more."))
    total = 0.0
    for rows in row_blocks(n, n):  # a few rows at a time, only to save memory
        windows = log_windows(samples[rows], samples, h, window)
        np.fill_diagonal(windows[:, rows], -np.inf)  # leave out each sample's own window
        total += log_sum_exp(windows).sum()  # Σⱼ ln Σᵢ Cφ
    return total / n - log(n - 1) - d * log(h) - log_window_volume(window, d)


def log_window_volume(window: str, d: int) -> float:
    """ln C, where C is the volume under the window's shape in d dimensions."""
    if window == "box":
        return 0.0
    if window == "gaussian":
        return d / 2 * log(2 * pi)
    if window == "exponential":
        return log_ball_volume(d) + lgamma(d + 1)
    return log_ball_volume(d) + log(2 / (d + 2))


def log_ball_volume(d: int) -> float:
    """The ball of radius 1 has length 2 on a line, area π in a plane, and in general π^(d/2) / Γ(d/2 + 1)."""
    return d / 2 * log(pi) - lgamma(d / 2 + 1)


@dataclass(eq=False)
class ParzenDensity(Estimator):
    """Centre a window φ on each sample, and average: p(x) = Σᵢ φ((x − xᵢ) / h) / (n hᵈ).

    bandwidth: the width h, the same along every feature. By default, Scott's rule of thumb.
    window: φ(u), scaled to enclose a volume of 1.
        "gaussian"      exp(−‖u‖² / 2)
        "box"           1 inside the cube of side 1, where every |uⱼ| ≤ ½
        "epanechnikov"  1 − ‖u‖², where that is positive
        "exponential"   exp(−‖u‖)

    Fitted: `bandwidth_`, the width in use.
    """

    bandwidth: float | None = None
    window: str = "gaussian"

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        self.samples_ = self._fit_input(X).copy()  # the caller may go on to change its own array
        self.bandwidth_ = chosen_width(self.bandwidth, self.window, [self.samples_])
        return self

    def score_samples(self, X: ArrayLike) -> Array:
        """ln p(x) for each row (m,). It is −∞ where no window reaches."""
        return log_parzen_density(self._new_input(X), self.samples_, self.bandwidth_, self.window)

    def density(self, X: ArrayLike) -> Array:
        """p(x) for each row (m,)."""
        return np.exp(self.score_samples(X))

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """The log-likelihood of the rows, Σ ln p(x)."""
        return float(self.score_samples(X).sum())


def chosen_width(bandwidth: float | None, window: str, groups: Sequence[Array]) -> float:
    """The given width or else Scott's rule, σ n^(−1/(d + 4)), for groups of n rows that spread by σ."""
    check_choice("window", window, WINDOWS)
    if bandwidth is not None:
        check_positive("bandwidth", bandwidth)
        return float(bandwidth)
    d = groups[0].shape[1]
    total = sum(len(rows) for rows in groups)
    scatter = sum(len(rows) * (rows - rows[0]).var(axis=0).mean() for rows in groups)
    variance = scatter / max(1, total - len(groups)) or 1.0
    window_variance = {"gaussian": 1, "box": 1 / 12, "epanechnikov": 1 / (d + 4), "exponential": d + 1}[window]
    n = total / len(groups)
    return float(np.sqrt(variance / window_variance) * n ** (-1 / (d + 4)))
