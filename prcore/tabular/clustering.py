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
from prcore.io.table import Table
from prcore.tabular.agreement import Agreement, agreement_with
from prcore.tabular.encoding import Encoder, Schema
from prcore.tabular.logarithms import skewed
from prcore.tabular.preprocessing import Preprocessing
from prcore.tabular.roles import as_frame, left_out_notes, match_columns, propose, without_label
from prcore.text.lists import quoted
from prcore.text.messages import msg, plural
from prcore.validation import Array, check_choice

_BLOCK_CELLS = 400_000  # copied at a time


@dataclass(frozen=True, eq=False)
class Clustering:
    labels: Array  # each row's or column's cluster, from 1, the largest first
    frame: pd.DataFrame  # the rows, or the columns' names, with their clusters and any memberships
    silhouette: float | None
    notes: tuple[str, ...]
    objects: str = field(default="rows", repr=False)

    def against(self, column: Any) -> Agreement:
        """The clusters beside a column's values: their cross-table, and the adjusted Rand index."""
        if self.objects != "rows":
            raise InputError("Only clusters of rows can be set against a column.")
        (name,) = match_columns(self.frame, [column])
        return agreement_with(self.frame[name], self.labels - 1)


def cluster_table(
    table: Table | pd.DataFrame,
    n_clusters: int = 3,
    method: str = "kmeans",
    *,
    features: Sequence[Any] | None = None,
    log: bool | None = None,
    scale: bool = True,
    objects: str = "rows",
    metric: str = "euclidean",
    random_state: int = 0,
    preprocessing: Preprocessing | None = None,
) -> Clustering:
    """Find groups in a table.

    method: "kmeans", "fuzzy", "mixture", or a linkage: "ward", "average", "complete" or "single".
    features: the columns to use. By default, all but a label, codes, dates, free text and constants.
    log: whether to take logarithms first. By default, only of skewed columns.
    scale: give every numeric column a standard deviation of 1.
    objects: "rows" or "columns". metric: "euclidean", "correlation" or "cosine".
    preprocessing: for spectra or a composition. The columns that it changes get no logarithms.
    """
    frame = as_frame(table)
    data = prepare(table, features, log, scale, objects, metric, preprocessing)
    found = partition(data.points, method, n_clusters, metric, random_state)
    named = frame if objects == "rows" else pd.DataFrame({"column": data.columns})
    return Clustering(
        found.labels + 1,
        with_clusters(named, found.labels, found.memberships),
        mean_silhouette(data.points, found.labels, random_state),
        data.notes + found.notes,
        objects,
    )


def with_clusters(frame: pd.DataFrame, labels: Array, memberships: Array | None) -> pd.DataFrame:
    return with_columns(frame, cluster_columns(labels, memberships))


def cluster_columns(labels: Array, memberships: Array | None) -> dict[str, Array]:
    """Each object's cluster, from 1, and its membership of each where the method gives one."""
    columns = {"cluster": labels + 1}
    if memberships is not None:
        for j, shares in enumerate(memberships.T, 1):
            columns[f"membership {j}"] = shares.round(4)
    return columns


@dataclass(frozen=True, eq=False)
class Prepared:
    points: Array  # a row for each object, be it a row or a column of the table
    columns: tuple[str, ...] = field(repr=False)  # the numeric features, then the levels of the categories
    numeric: tuple[Any, ...] = field(repr=False)  # the numeric features, as the table names them
    notes: tuple[str, ...]


def prepare(
    table: Table | pd.DataFrame,
    features: Sequence[Any] | None,
    log: bool | None,
    scale: bool,
    objects: str,
    metric: str,
    preprocessing: Preprocessing | None = None,
) -> Prepared:
    """Preprocess, take logarithms, fill the gaps, scale, and turn the objects into points."""
    check_choice("objects", objects, ("rows", "columns"))
    frame = as_frame(table)
    notes: list[str] = []
    if features is None:
        roles = without_label(table, propose(table))
        features = roles.features
        notes += left_out_notes(roles.left_out)
    names = match_columns(frame, [features] if isinstance(features, str) else features)
    if not names:
        raise InputError(msg("No column is left to cluster by: choose at least one."))

    schema = Schema.of(frame, list(dict.fromkeys(names)), preprocessing)
    coded = schema.matrix(frame)
    notes += schema.treatment.notes(coded)
    notes += _encoding_notes(coded, schema)
    if log is None:
        notes += _take_logarithms_where_skewed(coded, schema)
    elif log:
        notes += _take_logarithms(coded, schema, schema.untreated)
    encoder = Encoder(scale).fit_coded(schema, coded)
    X = encoder.transform_coded(coded)
    del coded

    if objects == "columns":
        X = np.ascontiguousarray(X.T)
    check_size(X, objects, metric)
    numeric = tuple(schema.names[j] for j in schema.numeric)
    return Prepared(as_points(X, metric), tuple(encoder.names_), numeric, tuple(notes))


def check_size(X: Array, objects: str, metric: str) -> None:
    if len(X) < 2 and objects == "rows":
        raise InputError(msg("There is only one row to cluster: add more."))
    if len(X) < 2:
        raise InputError(msg("There is only one column to cluster: choose more."))
    if metric == "correlation" and X.shape[1] < 3:
        raise InputError(msg("The correlation means nothing with fewer than 3 values each: use distance."))
    if metric == "cosine" and X.shape[1] < 2:
        raise InputError(msg("The cosine means nothing with fewer than 2 values each: use distance."))


def _encoding_notes(coded: Array, schema: Schema) -> list[str]:
    notes: list[str] = []
    missing = np.isnan(coded)
    if gaps := missing.sum(axis=0)[schema.numeric].sum():
        notes.append(
            plural(
                "Filled {n:,} gap with the mean of its column.",
                "Filled {n:,} gaps, each with the mean of its column.",
                gaps,
            )
        )
    if blank := missing.all(axis=1).sum():
        notes.append(
            plural(
                "{n:,} row has no measurement, so its cluster means nothing.",
                "{n:,} rows have no measurement, so their clusters mean nothing.",
                blank,
            )
        )
    if schema.levels:
        worded = quoted([schema.names[j] for j in schema.levels])
        notes.append(msg("Each category of {columns} is a column of 0 and 1.", columns=worded))
    return notes


def _take_logarithms_where_skewed(coded: Array, schema: Schema) -> list[str]:
    chosen = []
    for block in np.array_split(np.array(schema.untreated, int), 1 + coded.size // _BLOCK_CELLS):
        chosen += block[skewed(coded[:, block])].tolist()
    if not chosen:
        return []
    note = plural(
        "Took the logarithm of {columns}, in which a few large values would hide the others.",
        "Took logarithms of {columns}, in which a few large values would hide the others.",
        len(chosen),
        columns=quoted([schema.names[j] for j in chosen]),
    )
    return [note, *_take_logarithms(coded, schema, chosen)]


def _take_logarithms(coded: Array, schema: Schema, columns: list[int]) -> list[str]:
    """In place, for those of the columns that allow it."""
    with_negatives = []
    with_zeros = []
    for j in columns:
        column = coded[:, j]
        positive = column[column > 0]
        if (column < 0).any():
            with_negatives.append(schema.names[j])
        elif len(positive):
            if (column == 0).any():
                with_zeros.append(schema.names[j])
                column += positive.min() / 2
            np.log10(column, out=column)
    notes: list[str] = []
    if with_negatives:
        notes.append(msg("Took no logarithm of {columns}, because of negative values.", columns=quoted(with_negatives)))
    if with_zeros:
        notes.append(
            msg(
                "Added half the least positive value to {columns} before the logarithm, because of zeros.",
                columns=quoted(with_zeros),
            )
        )
    return notes
