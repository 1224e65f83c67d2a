"""Estimating a density without assuming its shape: by Parzen windows, or by nearest neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import lgamma, log, pi
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Estimator
from prcore.classify.bayes_rule import log_of
from prcore.errors import InputError
from prcore.primitives.distances import CACHED_CELLS, distance_matrix, row_blocks, squared_distance_blocks
from prcore.primitives.neighbours import TIE, Search, check_neighbours
from prcore.validation import Array, as_matrix, check_choice, check_positive

WINDOWS = ("gaussian", "box", "epanechnikov", "exponential")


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
        self.samples_ = self._fit_input(X)
        self.bandwidth_ = chosen_width(self.bandwidth, self.window, [self.samples_])
        return self

    def score_samples(self, X: ArrayLike) -> Array:
        """ln p(x) for each row (m,). It is −∞ where no window reaches."""
        return log_density(self._new_input(X), self.samples_, self.bandwidth_, self.window)

    def density(self, X: ArrayLike) -> Array:
        """p(x) for each row (m,)."""
        return np.exp(self.score_samples(X))

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """The log-likelihood of the rows, Σ ln p(x)."""
        return float(self.score_samples(X).sum())


def log_density(X: Array, samples: Array, h: float, window: str) -> Array:
    """ln p(x) = ln Σᵢ φ((x − xᵢ) / h) − ln (n hᵈ), for each row of X."""
    n, d = samples.shape
    sums = np.empty(len(X))
    for rows, squared in _separations(X, samples, window):
        sums[rows] = log_window_sum(squared, h, window)
    return sums - log_window_volume(window, d) - log(n) - d * log(h)


def log_window_sum(squared: Array, h: float, window: str) -> Array:
    """ln Σᵢ φ(uᵢ) along each row, before φ is scaled, from the squared separations h²‖uᵢ‖². It overwrites them."""
    if window == "box":
        return log_of((squared <= (h / 2 * (1 + TIE)) ** 2).sum(axis=1))
    if window == "epanechnikov":
        squared -= h**2
        return log_of(np.einsum("ij->i", np.minimum(squared, 0, out=squared)) / -(h**2))
    gaps, rate = (squared, 0.5 / h**2) if window == "gaussian" else (np.sqrt(squared, out=squared), 1 / h)
    least = gaps.min(axis=1)  # φ = exp(−rate × gap). Taking out the largest term stops underflow
    gaps -= least[:, None]
    gaps *= -rate
    return np.log(np.einsum("ij->i", np.exp(gaps.clip(-50, None, out=gaps), out=gaps))) - rate * least


def log_window_volume(window: str, d: int) -> float:
    """ln ∫ φ(u) du in d dimensions, before φ is scaled."""
    return {
        "gaussian": d / 2 * log(2 * pi),
        "box": 0.0,
        "epanechnikov": log_ball_volume(d) + log(2 / (d + 2)),
        "exponential": log_ball_volume(d) + lgamma(d + 1),
    }[window]


def log_ball_volume(d: int) -> float:
    """The ball of radius 1 has length 2 on a line, area π in a plane, and in general π^(d/2) / Γ(d/2 + 1)."""
    return d / 2 * log(pi) - lgamma(d / 2 + 1)


def chosen_width(bandwidth: float | None, window: str, groups: Sequence[Array]) -> float:
    """The given width or else Scott's rule, σ n^(−1/(d + 4)), for groups of n rows that spread by σ."""
    check_choice("window", window, WINDOWS)
    if bandwidth is not None:
        check_positive("bandwidth", bandwidth)
        return float(bandwidth)
    n, d = sum(map(len, groups)), groups[0].shape[1]
    variance = sum(len(rows) * (rows - rows[0]).var(axis=0).mean() for rows in groups) / max(1, n - len(groups))
    own_variance = {"gaussian": 1, "box": 1 / 12, "epanechnikov": 1 / (d + 4), "exponential": d + 1}[window]
    return float(np.sqrt((variance or 1.0) / own_variance) * (n / len(groups)) ** (-1 / (d + 4)))


def left_out_log_likelihood(X: ArrayLike, widths: Sequence[float] | Array, window: str = "gaussian") -> Array:
    """For each width, the mean of ln p(xᵢ) when each sample is judged by the windows on all the others."""
    samples = as_matrix(X)
    n, d = samples.shape
    if n < 2:
        raise InputError("Leaving one sample out needs at least two: add samples.")
    hs = np.array([chosen_width(h, window, [samples]) for h in widths])
    totals = np.zeros(len(hs))
    for rows, squared in _separations(samples, samples, window):
        np.fill_diagonal(squared[:, rows], np.inf)  # no sample may vouch for itself
        totals += [log_window_sum(squared.copy(), h, window).sum() for h in hs]
    return totals / n - log_window_volume(window, d) - log(n - 1) - d * np.log(hs)


def neighbour_density(X: Array, samples: Array, k: int) -> tuple[Array, Array]:
    """p(x) = k / (n V), where V is the volume of the ball that reaches the k-th nearest sample; and its radius."""
    n, d = samples.shape
    check_neighbours(k, n)
    radius = Search(samples).nearest(X, k)[0][:, -1]
    return np.exp(log(k / n) - log_ball_volume(d) - d * log_of(radius)), radius


def _separations(X: Array, samples: Array, window: str) -> Iterator[tuple[slice, Array]]:
    """Blocks of squared separations: the largest along any one feature for a box, and otherwise Euclidean."""
    if window != "box":
        return squared_distance_blocks(X, samples)
    blocks = row_blocks(len(X), len(samples), CACHED_CELLS)
    return ((rows, distance_matrix(X[rows], samples, np.inf) ** 2) for rows in blocks)
