"""Clustering the rows or the columns of a table that may hold words and gaps."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from prcore.cluster.methods import mean_silhouette, partition
from prcore.cluster.similarity import as_points
from prcore.errors import InputError
from prcore.io.csv_out import with_columns
from prcore.io.tables import Table
from prcore.notation import count
from prcore.tabular.encoding import Encoder, Schema
from prcore.tabular.roles import as_frame, match_columns, propose
from prcore.text.lists import quoted
from prcore.validation import Array, check_choice


@dataclass(frozen=True, eq=False)
class Clustering:
    labels: Array  # each row's or column's cluster, from 1, the largest first
    frame: pd.DataFrame  # the rows, or the columns' names, with their clusters and any memberships
    silhouette: float | None
    notes: tuple[str, ...]


def cluster_table(
    table: Table | pd.DataFrame,
    n_clusters: int = 3,
    method: str = "kmeans",
    *,
    features: Sequence[Any] | None = None,
    log: bool = False,
    scale: bool = True,
    objects: str = "rows",
    metric: str = "euclidean",
    random_state: int = 0,
) -> Clustering:
    """Find groups in a table.

    method: "kmeans", "fuzzy", "mixture", or a linkage: "ward", "average", "complete" or "single".
    features: the columns to use. By default, all but a label, codes, dates, free text and constants.
    log: take logarithms first. scale: give every numeric column a standard deviation of 1.
    objects: "rows" or "columns". metric: "euclidean", "correlation" or "cosine".
    """
    frame = as_frame(table)
    data = prepare(frame, features, log, scale, objects, metric)
    found = partition(data.points, method, n_clusters, metric, random_state)
    named = frame if objects == "rows" else pd.DataFrame({"column": data.columns})
    return Clustering(
        found.labels + 1,
        with_clusters(named, found.labels, found.memberships),
        mean_silhouette(data.points, found.labels, random_state),
        data.notes + found.notes,
    )


def with_clusters(frame: pd.DataFrame, labels: Array, memberships: Array | None) -> pd.DataFrame:
    shares = {} if memberships is None else {f"membership {j}": u.round(4) for j, u in enumerate(memberships.T, 1)}
    return with_columns(frame, {"cluster": labels + 1, **shares})


@dataclass(frozen=True, eq=False)
class Prepared:
    points: Array  # a row for each object, be it a row or a column of the table
    columns: tuple[str, ...] = field(repr=False)  # the numeric features, then the levels of the categories
    numeric: tuple[Any, ...] = field(repr=False)  # the numeric features, as the table names them
    notes: tuple[str, ...]


def prepare(
    frame: pd.DataFrame, features: Sequence[Any] | None, log: bool, scale: bool, objects: str, metric: str
) -> Prepared:
    """Take logarithms, fill the gaps, scale, and turn the objects into points."""
    check_choice("objects", objects, ("rows", "columns"))
    notes: list[str] = []
    if features is None:
        features, notes = default_features(frame)
    frame = frame[match_columns(frame, [features] if isinstance(features, str) else features)]
    if frame.empty:
        raise InputError("No column is left to cluster by: choose at least one.")
    schema = Schema.of(frame)
    coded, numeric = schema.matrix(frame), tuple(schema.names[j] for j in schema.numeric)
    if gaps := int(np.isnan(coded).sum(axis=0)[schema.numeric].sum()):
        notes.append(f"Filled {count(gaps, 'gap')}, each with the mean of its column.")
    if schema.levels:
        notes.append(f"Each category of {quoted([schema.names[j] for j in schema.levels])} is a column of 0 and 1.")
    if log:
        notes += _take_logarithms(coded, schema)
    encoder = Encoder(scale).fit_coded(schema, coded)
    X = encoder.transform_coded(coded)
    X = X if objects == "rows" else np.ascontiguousarray(X.T)
    if len(X) < 2:
        raise InputError(f"There is only one of the {objects} to cluster: add or choose more.")
    if metric != "euclidean" and X.shape[1] < (least := 3 if metric == "correlation" else 2):
        raise InputError(f"The {metric} means nothing with fewer than {least} values each: use distance.")
    return Prepared(as_points(X, metric), tuple(encoder.names_), numeric, tuple(notes))


def default_features(frame: pd.DataFrame) -> tuple[tuple[Any, ...], list[str]]:
    """The columns to cluster by, and a note on each of the others."""
    roles = propose(frame)
    reasons = dict(roles.left_out)
    if roles.label is not None and roles.features:
        reasons[roles.label] = "it looks like a label"
    features = tuple(name for name in frame if name not in reasons)
    by_reason = {why: [name for name in reasons if reasons[name] == why] for why in dict.fromkeys(reasons.values())}
    return features, [f"Left out {quoted(names)}: {reason}." for reason, names in by_reason.items()]


def _take_logarithms(coded: Array, schema: Schema) -> list[str]:
    """In place, for the numeric columns that allow it."""
    shifted, refused = [], []
    for j in schema.numeric:
        column = coded[:, j]
        positive = column[column > 0]
        if (column < 0).any():
            refused.append(schema.names[j])
        elif len(positive):
            if (column == 0).any():
                shifted.append(schema.names[j])
                column += positive.min() / 2
            np.log10(column, out=column)
    notes = {
        "Took no logarithm of {}, for the negative values there.": refused,
        "Added half the least positive value to {} before the logarithm, for the zeros there.": shifted,
    }
    return [note.format(quoted(names)) for note, names in notes.items() if names]
