"""Samples to train on and samples to test on, for the labs that measure error."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from prcore.datasets import CATALOGUE, feature_title, labelled
from prcore.errors import InputError
from prcore.evaluate.splits import stratified_split
from prcore.io.csv_out import with_columns
from prcore.studies.measurements import Measurements, bundled_measurements
from prcore.studies.result import Result
from prcore.studies.two_features import SHAPES, Preset, Sample
from prcore.text.messages import msg, sentences
from prcore.validation import Array

SIMULATED_POINTS = 600
AT_RANDOM = msg("The rows are split at random, so the test error is too low if several rows come from one specimen.")


@dataclass(frozen=True, eq=False)
class Holdout(Result):
    X: Array = field(repr=False)  # (n, d) to train on
    y: Array = field(repr=False)
    X_test: Array = field(repr=False)
    y_test: Array = field(repr=False)
    features: tuple[str, ...] = field(repr=False)
    classes: tuple[Any, ...]
    origin: str

    def test_error(self, model: Any) -> float:
        """A fitted classifier's error on the test samples."""
        return 1 - model.score(self.X_test, self.y_test)

    def mislabelled(self, share: float, seed: int) -> Self:
        """With that share of the training labels changed to another class. Test labels stay true."""
        rng = np.random.default_rng(seed)
        classes, codes = np.unique(self.y, return_inverse=True)
        rows = rng.permutation(len(codes))[: round(share * len(codes))]
        codes[rows] += rng.integers(1, len(classes), len(rows))
        return replace(self, y=classes[codes % len(classes)])

    def frame(self) -> pd.DataFrame:
        table = pd.DataFrame(np.vstack([self.X, self.X_test]), columns=self.features)
        use = np.repeat(["train", "test"], [len(self.y), len(self.y_test)])
        return with_columns(table, {"Class": np.concatenate([self.y, self.y_test]), "Use": use})


def errors_by_stage(model: Any, X: Array, y: Array) -> Array:
    """A forest's or a booster's error on the samples, after each of its learners in turn."""
    errors = []
    for votes in model.staged_votes(X):
        decided = model.classes_[votes.argmax(axis=1)]
        errors.append(np.mean(decided != y))
    return np.array(errors)


def source_titles(*sources: str) -> dict[str, str]:
    titles = {}
    for name in sources:
        titles[name] = SHAPES.get(name) or msg("{table}, every feature", table=CATALOGUE[name].title)
    return titles


def hold_out(source: str | Measurements, seed: int) -> Holdout:
    """Halves of a simulated shape, of a bundled table with all its features, or of the reader's table."""
    if isinstance(source, Measurements):
        if len(source.classes) < 2:
            raise InputError(
                msg("Fewer than two classes have a row with no gap. Fill the gaps, or choose other columns.")
            )
        return _halves(source.X, source.y, source.titles, source.classes, sentences(source.origin, AT_RANDOM), seed)
    if source in SHAPES:
        return halves_of(Preset(source, SIMULATED_POINTS, seed).load(), seed)
    data = labelled(source)
    features = tuple(feature_title(source, feature) for feature in data.features)
    return _halves(data.X, data.y, features, data.classes, CATALOGUE[source].origin, seed)


def example_rows(source: str = "moons") -> pd.DataFrame:
    """A simulated shape or a bundled table, whole."""
    if source in SHAPES:
        return Preset(source, SIMULATED_POINTS).load().frame()
    return bundled_measurements(source).frame()


def halves_of(sample: Sample, seed: int) -> Holdout:
    return _halves(sample.X, sample.y, sample.axes, sample.classes, sample.origin, seed)


def random_half(n: int, rng: np.random.Generator) -> Array:
    """True for the rows to train on, where there are no classes to keep in proportion."""
    if n < 4:
        raise InputError(msg("Half of the rows are kept for testing, so this needs at least four rows."))
    return rng.permutation(n) % 2 == 0


def _halves(X: Array, y: Array, features: tuple[str, ...], classes: tuple[Any, ...], origin: str, seed: int) -> Holdout:
    train, test = stratified_split(y, 0.5, seed)
    sizes = msg("Training samples: {train}. Test samples: {test}.", train=len(train), test=len(test))
    return Holdout(X[train], y[train], X[test], y[test], features, classes, sentences(origin, sizes))
