"""Training on every labelled row, and predicting others."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from prcore.io.grid import release_memory
from prcore.io.tables import Table
from prcore.studies.result import Result
from prcore.tabular.classifier import TableClassifier
from prcore.tabular.plan import SMALLEST_CLASS, Plan
from prcore.tabular.roles import is_numeric
from prcore.text.messages import plural
from prcore.validation import Array

SHOWN = 200
_SHOWN_COLUMNS = 40
MOST_PROBABILITIES = 10  # classes; more have theirs only in the download


@dataclass(frozen=True, eq=False)
class Trained(Result):
    rows: int
    classifier: TableClassifier = field(repr=False)


@dataclass(frozen=True, eq=False)
class Predictions(Result):
    rows: int
    counts: dict[str, int]  # the rows given each class, the commonest first
    unfamiliar: int
    first: pd.DataFrame  # unfamiliar rows first, by their numbers: what is said of each, then the table's own columns
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Typical(Result):
    values: dict[str, float] = field(repr=False)  # the median of each numeric feature
    levels: dict[str, list[str]] = field(repr=False)  # of each category, the commonest first


def train(table: Table, plan: Plan, model: Any, settings: dict[str, Any]) -> Trained:
    """Train on every row that has a label. The settings are TableClassifier's."""
    examples = (plan.training or plan).examples
    classifier = TableClassifier(model, examples.schema.names, smallest_class=SMALLEST_CLASS, **settings)
    classifier.fit_examples(examples, table.frame)
    return Trained(classifier.n_rows_, classifier)


def predict_table(trained: Trained, table: Table, unlabelled: bool) -> Predictions:
    """Predict every row of a table, or only those without a label."""
    if not unlabelled:
        return predictions(trained, table.frame, table.rows)
    rows = np.flatnonzero(table.frame[trained.classifier.label_].isna())
    return predictions(trained, table.frame.iloc[rows], table.rows[rows])


def predict_row(trained: Trained, values: dict[str, Any]) -> Predictions:
    """Predict one typed row."""
    return predictions(trained, pd.DataFrame([values]), np.array([1]))


def predictions(trained: Trained, frame: pd.DataFrame, numbers: Array) -> Predictions:
    classifier = trained.classifier
    X = classifier.coded(frame, warn=False)
    columns = classifier.columns_for(X)
    predicted, unfamiliar, *_ = columns.values()
    gaps = np.isnan(X)
    measured = ~gaps.all(axis=1)
    counts = pd.Series(predicted[measured]).value_counts().reindex(classifier.classes_, fill_value=0)
    counts = counts.sort_values(ascending=False, kind="stable")

    notes = [*classifier.doubts(X), *classifier.encoder_.schema_.treatment.gap_notes(frame)]
    if filled := int(np.sum(gaps.any(axis=1) & measured)):
        notes.append(
            plural(
                "{n:,} row has gaps, which are filled as in training.",
                "{n:,} rows have gaps, which are filled as in training.",
                filled,
            )
        )
    shown = np.lexsort((measured, ~unfamiliar))[:SHOWN]
    headings = list(columns)[: 2 if len(classifier.classes_) > MOST_PROBABILITIES else None]
    said = pd.DataFrame({heading: columns[heading][shown] for heading in headings})
    own = frame.iloc[:, :_SHOWN_COLUMNS].iloc[shown].reset_index(drop=True)
    first = pd.concat([said, own], axis=1).set_axis(numbers[shown])
    first.columns = pd.Index([*headings, *own.columns], dtype=object)  # which keeps messages as they are
    release_memory()  # picking rows of a text column copies it whole
    given = {str(name): int(n) for name, n in counts.items()}
    return Predictions(len(X), given, int(unfamiliar.sum()), first, tuple(notes))


def typical_row(table: Table, features: tuple[str, ...]) -> Typical:
    """Where the boxes of a typed row start."""
    values = {}
    levels = {}
    for name in features:
        column = table.frame[name].dropna()
        if is_numeric(column.dtype):
            values[name] = float(f"{column.median():.6g}") if len(column) else 0.0
        else:
            levels[name] = column.value_counts().index[:SHOWN].tolist()
    return Typical(values, levels)
