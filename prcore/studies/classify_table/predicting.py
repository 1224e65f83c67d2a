"""Training on every labelled row, and predicting others."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from prcore.io.tables import Table
from prcore.notation import count
from prcore.studies.result import Result
from prcore.tabular.classifier import TableClassifier
from prcore.tabular.plan import SMALLEST_CLASS
from prcore.tabular.roles import is_numeric

SHOWN = 200


@dataclass(frozen=True, eq=False)
class Trained(Result):
    rows: int
    classifier: TableClassifier = field(repr=False)


@dataclass(frozen=True, eq=False)
class Predictions(Result):
    counts: dict[str, int]  # the rows given each class
    first: pd.DataFrame  # the first rows: the prediction, any probabilities, then the table's own columns
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Typical(Result):
    values: dict[str, float] = field(repr=False)  # the median of each numeric feature
    levels: dict[str, list[str]] = field(repr=False)  # of each category, the commonest first


def train(table: Table, label: str, features: tuple[str, ...], model: Any, scale: bool, seed: int) -> Trained:
    """Train on every row that has a label."""
    classifier = TableClassifier(model, features, scale, smallest_class=SMALLEST_CLASS, random_state=seed)
    classifier.fit(table, label)
    return Trained(classifier.n_rows_, classifier)


def predict_table(trained: Trained, table: Table, unlabelled: bool) -> Predictions:
    """Predict every row of a table, or only those without a label."""
    label = trained.classifier.label_
    rows = np.flatnonzero(table.frame[label].isna()) if unlabelled else np.arange(len(table.frame))
    return predictions(trained, table.frame.iloc[rows].set_axis(table.rows[rows]))


def predict_row(trained: Trained, values: dict[str, Any]) -> Predictions:
    """Predict one typed row."""
    return predictions(trained, pd.DataFrame([values], index=[1]))


def predictions(trained: Trained, frame: pd.DataFrame) -> Predictions:
    classifier = trained.classifier
    schema = classifier.encoder_.schema_
    X = schema.matrix(frame)
    counts = pd.Series(classifier.predict_coded(X)).value_counts().reindex(classifier.classes_, fill_value=0)
    first, width = classifier.annotate(frame.iloc[:SHOWN], warn=False), frame.shape[1]
    added = range(width, first.shape[1])
    notes = []
    if gaps := np.isnan(X).any(axis=1).sum():
        notes.append(f"{count(gaps, 'row')} with gaps, filled as in training.")
    if blank := np.isnan(X).all(axis=1).sum():
        notes.append(f"{count(blank, 'row')} with no feature at all, and so only a guess.")
    notes += schema.doubts(X, classifier.ranges_)
    shown = first.iloc[:, [*added[: 1 if len(added) > 11 else None], *range(min(width, 40))]]
    return Predictions({str(name): int(n) for name, n in counts.items()}, shown, tuple(notes))


def typical_row(table: Table, features: tuple[str, ...]) -> Typical:
    """Where the boxes of a typed row start."""
    columns = {name: table.frame[name].dropna() for name in features}
    numbers = {name: column for name, column in columns.items() if is_numeric(column.dtype)}
    values = {name: float(f"{column.median():.6g}") if len(column) else 0.0 for name, column in numbers.items()}
    return Typical(values, {n: c.value_counts().index[:SHOWN].tolist() for n, c in columns.items() if n not in numbers})
