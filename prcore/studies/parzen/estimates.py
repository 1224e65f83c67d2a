"""Parzen windows and nearest neighbours as estimates of a density: a known one, or that of the reader's table."""

import math
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.density.parzen import ParzenDensity, left_out_log_likelihood, neighbour_density
from prcore.errors import InputError
from prcore.primitives.moments import spread
from prcore.studies.measurements import Measurements
from prcore.studies.parzen.gaps import SPAN, grid, grid_for, neighbour_gap, parzen_gap
from prcore.studies.parzen.known_densities import DENSITIES
from prcore.studies.result import Result
from prcore.studies.two_classes import standardised
from prcore.studies.two_features import share_a_scale, two_columns
from prcore.text.messages import msg
from prcore.validation import Array

WIDTHS = (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0, 6.0)
MOST_BUMPS = 30  # samples whose own windows are drawn


Spans = tuple[tuple[float, float], ...]  # what a chart shows of each feature


def widths_for(X: Array) -> tuple[float, ...]:
    """WIDTHS times the power of ten that suits the spread of the samples (n, d)."""
    power = round(math.log10(spread(X).mean()))
    return tuple(float(f"{width}e{power}") for width in WIDTHS)


def usual_width(X: Array) -> float:
    """The one of those that is nearest to a third of a standard deviation."""
    wanted = spread(X).mean() / 3
    return min(widths_for(X), key=lambda width: abs(width - wanted))


@dataclass(frozen=True)
class Drawn(Result):
    """Samples to estimate a density from, and the true density over the chart if it is known."""

    density: str | None  # its name
    n: int
    X: Array  # (n, d)
    example: Array = field(repr=False)  # (d,) the point for the working
    widths: tuple[float, ...] = field(repr=False)  # that suit the samples
    axes: tuple[str, ...] = field(repr=False)
    spans: Spans = field(repr=False)
    points: Array = field(repr=False)  # (m, d): evenly spaced along a line, or over a square, row by row
    truth: Array | None = field(repr=False)  # (m,)
    peak: float = field(repr=False)  # about the highest density, which scales the charts

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.X, columns=list(self.axes))


def draw(density: str = "two_humps", n: int = 30, seed: int = 0) -> Drawn:
    """A random sample of a known density."""
    known = DENSITIES[density]
    d = known.d
    X = known.sample(n, np.random.default_rng(seed))
    points = grid(320 if d == 1 else 52, d)
    truth = known.density(points)
    return Drawn(density, n, X, np.zeros(d), WIDTHS, ("x₁", "x₂")[:d], (SPAN,) * d, points, truth, truth.max())


def from_table(data: Measurements) -> Drawn:
    """One feature, or two. Two in different units are standardised, or no one width would suit both."""
    X = data.X
    axes = data.titles
    n, d = X.shape
    if d == 2 and not share_a_scale(X, (axes[0], axes[1])):
        sample = standardised(two_columns(data).sample)
        X = sample.X
        axes = sample.axes
    middle = (X.min(axis=0) + X.max(axis=0)) / 2
    reach = np.ptp(X, axis=0).max() / 2 + spread(X).mean()
    spans = tuple((centre - reach, centre + reach) for centre in middle.tolist())
    points = middle + grid(640 if d == 1 else 72, d, (-reach, reach))
    example = X.mean(axis=0).round(2 - math.floor(math.log10(reach)))
    peak = ParzenDensity(usual_width(X)).fit(X).density(X).max()
    return Drawn(None, n, X, example, widths_for(X), axes, spans, points, None, peak)


@dataclass(frozen=True)
class Estimate(Result):
    gap: float | None  # the mean of |estimate − truth| over the chart, if the truth is known
    at_example: float
    highest: Array  # (d,) the sample at which it is highest
    points: Array = field(repr=False)  # (m, d)
    values: Array = field(repr=False)  # (m,)


@dataclass(frozen=True)
class ByWindows(Estimate):
    h: float
    window: str
    window_sum: float  # Σ φ at the example
    bumps: Array | None = field(repr=False)  # (n, m): each sample's own part of the estimate


def by_windows(drawn: Drawn, window: str = "gaussian", h: float = 0.3) -> ByWindows:
    n, d = drawn.X.shape
    model = ParzenDensity(h, window).fit(drawn.X)
    points = grid_for(h, d) if drawn.density else drawn.points
    values = model.density(points)
    gap = None
    if drawn.density:
        gap = parzen_gap(values, DENSITIES[drawn.density].density(points), drawn.X, h, window)
    highest = drawn.X[model.density(drawn.X).argmax()]
    at_example = float(model.density([drawn.example])[0])
    bumps = None
    if d == 1 and n <= MOST_BUMPS:
        one_window = ParzenDensity(h, window).fit([[0.0]])
        offsets = points.T - drawn.X
        bumps = one_window.density(offsets.reshape(-1, 1)).reshape(n, -1) / n
    window_sum = at_example * n * h**d
    return ByWindows(gap, at_example, highest, points, values, h, window, window_sum, bumps)


@dataclass(frozen=True)
class ByNeighbours(Estimate):
    k: int
    radius: float  # from the example to its k-th neighbour


def by_neighbours(drawn: Drawn, k: int = 5) -> ByNeighbours:
    values, _ = neighbour_density(drawn.points, drawn.X, k)
    (at_example,), (radius,) = neighbour_density(drawn.example[None], drawn.X, k)
    gap = None
    if drawn.density:
        gap = neighbour_gap(DENSITIES[drawn.density], drawn.X, k)
    at_samples, _ = neighbour_density(drawn.X, drawn.X, k)
    highest = drawn.X[at_samples.argmax()]
    return ByNeighbours(gap, at_example, highest, drawn.points, values, k, radius)


@dataclass(frozen=True)
class Widths(Result):
    widths: Array  # those at which every sample is reached by another's window
    likelihoods: Array  # for each, the mean log-likelihood of the samples left out
    chosen: float
    nearest_truth: float | None  # the width whose estimate has the least gap, if the truth is known
    repeated: int  # samples that are equal to an earlier one


def choose_width(drawn: Drawn, window: str = "gaussian") -> Widths:
    """Find the width under which each sample is most probable, judged by all the others."""
    likelihoods = np.array([left_out_log_likelihood(drawn.X, h, window) for h in drawn.widths])
    possible = np.isfinite(likelihoods)
    if not possible.any():
        raise InputError(msg("At every width, some sample lies outside all the other windows. Use more samples."))
    nearest_truth = None
    if drawn.density:
        gaps = np.array([by_windows(drawn, window, h).gap for h in drawn.widths])
        nearest_truth = drawn.widths[gaps.argmin()]
    return Widths(
        widths=np.array(drawn.widths)[possible],
        likelihoods=likelihoods[possible],
        chosen=drawn.widths[likelihoods.argmax()],
        nearest_truth=nearest_truth,
        repeated=drawn.n - len(np.unique(drawn.X, axis=0)),
    )
