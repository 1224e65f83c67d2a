"""Parzen windows and nearest neighbours as classifiers of points in the plane."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from prcore.classify.knn import KNN
from prcore.classify.parzen import ParzenClassifier
from prcore.evaluate.cross_validation import cross_validate
from prcore.features.scaler import Scaler
from prcore.studies.plane import Grid, evaluate
from prcore.studies.result import Result
from prcore.studies.two_features import Sample, TwoFeatures, load_classes
from prcore.validation import Array

FOLDS = 5
NO_WINDOW = 255  # in a map of regions, a code that no class has


@dataclass(frozen=True)
class Training(Result):
    n: int
    folds: int
    example: Array  # a point near the middle of the chart, for the working
    sample: Sample = field(repr=False)
    scaler: Scaler = field(repr=False)


def load_training(data: TwoFeatures) -> Training:
    """Features in different units are standardised, or no one width or distance would suit both."""
    sample = load_classes(data)
    scaler = Scaler("none" if sample.equal else "standard").fit(sample.X)
    example = []
    for low, high in sample.window:
        decimals = max(1, 1 - int(np.floor(np.log10(high - low))))  # enough to stay near the middle
        example.append(round((low + high) / 2, decimals))
    return Training(len(sample.y), FOLDS, np.array(example), sample, scaler)


@dataclass(frozen=True)
class Classified(Result):
    training_accuracy: float
    held_out_accuracy: float | None  # by cross-validation, if there are points enough
    classes: tuple[str, ...]
    evidence: Array  # for each class, at the example: its density × prior, or its votes
    regions: Grid = field(repr=False)


def parzen_regions(training: Training, window: str = "gaussian", h: float = 0.4) -> Classified:
    scale = training.scaler.transform
    model = ParzenClassifier(h, window).fit(scale(training.sample.X), training.sample.y)
    positions = np.array([training.sample.classes.index(name) for name in model.classes_])

    def decide(points: Array) -> Array:
        g = model.log_joint(scale(points))
        is_reached = np.isfinite(g).any(axis=1)
        return np.where(is_reached, positions[g.argmax(axis=1)], NO_WINDOW)

    evidence = np.exp(model.log_joint(scale([training.example])))[0]
    return assess(model, training, evidence, decide)


def neighbour_regions(training: Training, k: int = 5) -> Classified:
    scale = training.scaler.transform
    model = KNN(k).fit(scale(training.sample.X), training.sample.y)
    positions = np.array([training.sample.classes.index(name) for name in model.classes_])

    def decide(points: Array) -> Array:
        _, winners = model.votes(scale(points))
        return positions[winners]

    votes, _ = model.votes(scale([training.example]))
    return assess(model, training, votes[0], decide)


def assess(
    model: KNN | ParzenClassifier, training: Training, evidence: Array, decide: Callable[[Array], Array]
) -> Classified:
    X = training.sample.X
    y = training.sample.y
    _, sizes = np.unique(y, return_counts=True)
    in_a_fold = training.n * (FOLDS - 1) // FOLDS
    held_out = None
    lacks_neighbours = isinstance(model, KNN) and model.n_neighbors > in_a_fold
    if sizes.min() >= FOLDS and not lacks_neighbours:
        held_out = cross_validate(model.fresh(), X, y, FOLDS, transformer=training.scaler).accuracy
    accuracy = model.score(training.scaler.transform(X), y)
    return Classified(accuracy, held_out, tuple(model.classes_.tolist()), evidence, chart_grid(decide, training.sample))


def chart_grid(decide: Callable[[Array], Array], sample: Sample) -> Grid:
    """Decisions over a chart half the page wide. Every cell looks at every point, so more points get fewer cells."""
    centre = np.mean(sample.window, axis=1)
    half = np.ptp(sample.window, axis=1) / 2
    if sample.equal:
        half = np.maximum(half, [1.45 * half[1], half[0] / 1.05])
    left, bottom = (centre - half).tolist()
    right, top = (centre + half).tolist()
    cells = 650_000 // (len(sample.y) + 90)
    grid = evaluate(lambda points: decide(points).astype(np.uint8), ((left, right), (bottom, top)), False, cells)
    return replace(grid, window=sample.window)
