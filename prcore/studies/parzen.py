"""Parzen windows and nearest neighbours: as estimates of a known density, and as classifiers."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from prcore.classify.knn import KNN
from prcore.classify.parzen import ParzenClassifier
from prcore.density.parzen import ParzenDensity, left_out_log_likelihood, neighbour_density
from prcore.errors import InputError
from prcore.evaluate.cross_validation import cross_validate
from prcore.features.scaler import Scaler
from prcore.studies.known_densities import DENSITIES
from prcore.studies.plane import Grid, Window, evaluate
from prcore.studies.result import Result
from prcore.studies.two_features import Sample, TwoFeatures, load_classes
from prcore.validation import Array

WIDTHS = (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0, 6.0)
SPAN = (-4.0, 4.0)
FOLDS = 5
NO_WINDOW = 3  # in a map of regions, the code that follows those of the three classes


@dataclass(frozen=True)
class Drawn(Result):
    """A random sample of a known density, and the points at which estimates are compared with it."""

    X: Array  # (n, d)
    points: Array = field(repr=False)  # (m, d): evenly spaced along a line, or over a square, row by row
    truth: Array = field(repr=False)  # (m,)

    def as_grid(self, values: Array) -> Grid:
        side = round(len(values) ** 0.5)
        return Grid(values.reshape(side, side), (SPAN, SPAN), (SPAN, SPAN))

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.X, columns=["x₁", "x₂"][: self.X.shape[1]])


def draw(density: str = "two_humps", n: int = 30, seed: int = 0) -> Drawn:
    known = DENSITIES[density]
    edges = np.linspace(*SPAN, 321 if known.d == 1 else 53)
    middles = (edges[1:] + edges[:-1]) / 2
    points = np.column_stack([axis.ravel() for axis in np.meshgrid(*[middles] * known.d)])
    return Drawn(known.sample(n, np.random.default_rng(seed)), points, known.density(points))


@dataclass(frozen=True)
class Estimate(Result):
    gap: float  # the mean of |estimate − truth| over the points
    at_origin: float
    values: Array = field(repr=False)  # at each point
    radius: float | None = None  # from the origin to its k-th neighbour
    bumps: Array | None = field(default=None, repr=False)  # (n, m): each sample's own part of a Parzen estimate


def by_windows(drawn: Drawn, window: str = "gaussian", h: float = 0.3) -> Estimate:
    (n, d), model = drawn.X.shape, ParzenDensity(h, window).fit(drawn.X)
    values, bumps = model.density(drawn.points), None
    if d == 1 and n <= 30:
        one_window = ParzenDensity(h, window).fit([[0.0]])
        bumps = one_window.density((drawn.points.T - drawn.X).reshape(-1, 1)).reshape(n, -1) / n
    gap = float(np.abs(values - drawn.truth).mean())
    return Estimate(gap, float(model.density(np.zeros((1, d)))[0]), values, bumps=bumps)


def by_neighbours(drawn: Drawn, k: int = 5) -> Estimate:
    values, radii = neighbour_density(np.vstack([drawn.points, 0 * drawn.points[0]]), drawn.X, k)
    return Estimate(float(np.abs(values[:-1] - drawn.truth).mean()), float(values[-1]), values[:-1], float(radii[-1]))


@dataclass(frozen=True)
class Widths(Result):
    widths: Array  # those at which every sample is reached by another's window
    likelihoods: Array  # for each, the mean log-likelihood of the samples left out
    chosen: float
    nearest_truth: float  # the width, of all WIDTHS, whose estimate has the least gap


def choose_width(drawn: Drawn, window: str = "gaussian") -> Widths:
    """Find the width under which each sample is most probable, judged by all the others."""
    likelihoods = left_out_log_likelihood(drawn.X, WIDTHS, window)
    possible = np.isfinite(likelihoods)
    if not possible.any():
        raise InputError("At every width, some sample lies outside all the other windows. Draw more samples.")
    points, truth = drawn.points[::3], drawn.truth[::3]
    gaps = [np.abs(ParzenDensity(h, window).fit(drawn.X).density(points) - truth).mean() for h in WIDTHS]
    return Widths(
        np.array(WIDTHS)[possible], likelihoods[possible], WIDTHS[likelihoods.argmax()], WIDTHS[np.argmin(gaps)]
    )


@dataclass(frozen=True)
class Classified(Result):
    training_accuracy: float
    held_out_accuracy: float | None  # by cross-validation, if there are points enough
    evidence: Array  # for each class present, at the middle of the data: its density × prior, or its votes
    middle: Array
    regions: Grid = field(repr=False)
    sample: Sample = field(repr=False)


def parzen_regions(data: TwoFeatures, window: str = "gaussian", h: float = 0.4) -> Classified:
    sample = load_classes(data)
    scaler = scaler_for(sample)
    model = ParzenClassifier(h, window).fit(scaler.transform(sample.X), sample.y)
    positions = np.array([sample.classes.index(name) for name in model.classes_])

    def decide(points: Array) -> Array:
        g = model.log_densities(scaler.transform(points)) + np.log(model.priors_)
        return np.where(np.isfinite(g).any(axis=1), positions[g.argmax(axis=1)], NO_WINDOW)

    middle = np.mean(sample.window, axis=1).round(1)
    evidence = np.exp(model.log_densities(scaler.transform([middle])))[0] * model.priors_
    return Classified(*accuracies(model, scaler, sample), evidence, middle, chart_grid(decide, sample), sample)


def neighbour_regions(data: TwoFeatures, k: int = 5) -> Classified:
    sample = load_classes(data)
    scaler = scaler_for(sample)
    model = KNN(min(k, len(sample.y))).fit(scaler.transform(sample.X), sample.y)
    positions = np.array([sample.classes.index(name) for name in model.classes_])
    grid = chart_grid(lambda points: positions[model.votes(scaler.transform(points))[1]], sample)
    middle = np.mean(sample.window, axis=1).round(1)
    votes = model.votes(scaler.transform([middle]))[0][0]
    return Classified(*accuracies(model, scaler, sample), votes, middle, grid, sample)


def scaler_for(sample: Sample) -> Scaler:
    """Features in different units are standardised, or no one width or distance would suit both."""
    return Scaler("none" if sample.equal else "standard").fit(sample.X)


def accuracies(model: KNN | ParzenClassifier, scaler: Scaler, sample: Sample) -> tuple[float, float | None]:
    """On the training points, and by cross-validation."""
    training, sizes = model.score(scaler.transform(sample.X), sample.y), np.unique(sample.y, return_counts=True)[1]
    if sizes.min() < FOLDS or getattr(model, "n_neighbors", 0) > sizes.sum() * (FOLDS - 1) // FOLDS:
        return training, None
    return training, cross_validate(model.fresh(), sample.X, sample.y, FOLDS, transformer=scaler).accuracy


def chart_grid(decide: Callable[[Array], Array], sample: Sample) -> Grid:
    """Decisions over a chart half the page wide. Every cell looks at every point, so more points get fewer cells."""
    centre, half = np.mean(sample.window, axis=1), np.ptp(sample.window, axis=1) / 2
    if sample.equal:
        half = np.maximum(half, [1.45 * half[1], half[0] / 1.05])
    (left, bottom), (right, top) = (centre - half).tolist(), (centre + half).tolist()
    extent: Window = (left, right), (bottom, top)
    grid = evaluate(lambda points: decide(points).astype(np.uint8), extent, False, 650_000 // (len(sample.y) + 90))
    return replace(grid, window=sample.window)
