"""Parzen windows and nearest neighbours as estimates of a known density."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.density.parzen import ParzenDensity, left_out_log_likelihood, neighbour_density
from prcore.errors import InputError
from prcore.studies.parzen.gaps import grid, grid_for, neighbour_gap, parzen_gap
from prcore.studies.parzen.known_densities import DENSITIES
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array

WIDTHS = (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0, 6.0)
MOST_BUMPS = 30  # samples whose own windows are drawn


@dataclass(frozen=True)
class Drawn(Result):
    """A random sample of a known density, and that density over the chart."""

    density: str
    n: int
    X: Array  # (n, d)
    points: Array = field(repr=False)  # (m, d): evenly spaced along a line, or over a square, row by row
    truth: Array = field(repr=False)  # (m,)

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.X, columns=["x₁", "x₂"][: self.X.shape[1]])


def draw(density: str = "two_humps", n: int = 30, seed: int = 0) -> Drawn:
    known = DENSITIES[density]
    points = grid(320 if known.d == 1 else 52, known.d)
    return Drawn(density, n, known.sample(n, np.random.default_rng(seed)), points, known.density(points))


@dataclass(frozen=True)
class Estimate(Result):
    gap: float  # the mean of |estimate − truth| over the chart
    at_origin: float
    points: Array = field(repr=False)  # (m, d)
    values: Array = field(repr=False)  # (m,)


@dataclass(frozen=True)
class ByWindows(Estimate):
    h: float
    window: str
    window_sum: float  # Σ φ at the origin
    bumps: Array | None = field(repr=False)  # (n, m): each sample's own part of the estimate


def by_windows(drawn: Drawn, window: str = "gaussian", h: float = 0.3) -> ByWindows:
    n, d = drawn.X.shape
    model = ParzenDensity(h, window).fit(drawn.X)
    points = grid_for(h, d)
    values = model.density(points)
    gap = parzen_gap(values, DENSITIES[drawn.density].density(points), drawn.X, h, window)
    at_origin = float(model.density(np.zeros((1, d)))[0])
    bumps = None
    if d == 1 and n <= MOST_BUMPS:
        one_window = ParzenDensity(h, window).fit([[0.0]])
        offsets = points.T - drawn.X
        bumps = one_window.density(offsets.reshape(-1, 1)).reshape(n, -1) / n
    return ByWindows(gap, at_origin, points, values, h, window, at_origin * n * h**d, bumps)


@dataclass(frozen=True)
class ByNeighbours(Estimate):
    k: int
    radius: float  # from the origin to its k-th neighbour


def by_neighbours(drawn: Drawn, k: int = 5) -> ByNeighbours:
    values, _ = neighbour_density(drawn.points, drawn.X, k)
    (at_origin,), (radius,) = neighbour_density(np.zeros((1, drawn.X.shape[1])), drawn.X, k)
    gap = neighbour_gap(DENSITIES[drawn.density], drawn.X, k)
    return ByNeighbours(gap, at_origin, drawn.points, values, k, radius)


@dataclass(frozen=True)
class Widths(Result):
    widths: Array  # those at which every sample is reached by another's window
    likelihoods: Array  # for each, the mean log-likelihood of the samples left out
    chosen: float
    nearest_truth: float  # the width, of all WIDTHS, whose estimate has the least gap


def choose_width(drawn: Drawn, window: str = "gaussian") -> Widths:
    """Find the width under which each sample is most probable, judged by all the others."""
    likelihoods = np.array([left_out_log_likelihood(drawn.X, h, window) for h in WIDTHS])
    possible = np.isfinite(likelihoods)
    if not possible.any():
        raise InputError(msg("At every width, some sample lies outside all the other windows. Use more samples."))
    gaps = [by_windows(drawn, window, h).gap for h in WIDTHS]
    return Widths(
        widths=np.array(WIDTHS)[possible],
        likelihoods=likelihoods[possible],
        chosen=WIDTHS[likelihoods.argmax()],
        nearest_truth=WIDTHS[np.argmin(gaps)],
    )
