"""The numbers that a lab takes from a table, whether the table is bundled or the reader's own."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.datasets import CATALOGUE, feature_title, labelled
from prcore.errors import InputError
from prcore.io.csv_out import with_columns
from prcore.io.table import Table
from prcore.notation import plain
from prcore.studies.result import Result
from prcore.tabular.roles import is_numeric
from prcore.text.lists import quoted
from prcore.text.messages import msg, plural, sentences
from prcore.validation import Array

UNLABELLED = msg("Samples")  # the one class of a table that has no label
LARGEST = 1e30  # the labs raise values to the eighth power at most, which must not overflow
_POSITIVE = ("1", "positive", "pos", "yes", "true", "是", "阳性")
FEWEST_DRAWN = 5  # rows of a rare class, when only some of a table's rows are used


@dataclass(frozen=True, eq=False)
class Measurements(Result):
    X: Array = field(repr=False)  # (n, d), with no gaps
    y: Array = field(repr=False)  # (n,) class names, or the numbers to predict
    rows: Array = field(repr=False)  # (n,) each sample's row number in its table
    features: tuple[str, ...] = field(repr=False)  # the columns' names
    titles: tuple[str, ...] = field(repr=False)  # as an axis names them
    label: str | None  # the column that y comes from
    classes: tuple[str, ...]  # those that are present; none if y holds numbers
    origin: str = field(repr=False)  # in Markdown: where the rows come from, and which were left out
    bundled: str | None = None  # the name of the dataset, if it is a bundled one

    def columns(self, features: Sequence[str]) -> Array:
        """The values (n, k) of some of the features."""
        return self.X[:, [self.features.index(name) for name in features]]

    def title(self, feature: str) -> str:
        return self.titles[self.features.index(feature)]

    def frame(self) -> pd.DataFrame:
        frame = pd.DataFrame(self.X, columns=list(self.titles))
        if self.label is None:
            return frame
        return with_columns(frame, {self.label: self.y})


def bundled_measurements(name: str) -> Measurements:
    """Every feature of a bundled table's complete rows."""
    data = labelled(name)
    about = CATALOGUE[name]
    titles = tuple(feature_title(name, feature) for feature in data.features)
    rows = np.arange(1, len(data.y) + 1)
    return Measurements(data.X, data.y, rows, data.features, titles, about.label, data.classes, about.origin, name)


def table_measurements(
    table: Table,
    features: tuple[str, ...],
    label: str | None = None,
    classes: tuple[str, ...] | None = None,
    most: int | None = None,
) -> Measurements:
    """Some columns of a table, for the rows that have no gap in them, and `most` rows at most.

    With `classes`, the label names each row's class, and only these classes are used. Without, it is a number.
    """
    X = table.frame[list(features)].to_numpy(float, na_value=np.nan)
    wanted = np.ones(len(X), bool)
    complete = np.isfinite(X).all(axis=1)
    if label is None:
        y = np.full(len(X), str(UNLABELLED))
        classes = (UNLABELLED,)
    elif classes is None:
        y = table.frame[label].to_numpy(float, na_value=np.nan)
        complete &= np.isfinite(y)
    else:
        y = class_of_each_row(table.frame[label])
        wanted = np.isin(y, [*classes, ""])
        complete &= y != ""

    usable = np.flatnonzero(wanted & complete)
    check_usable(X[usable], features)
    used = usable[spread_over(y[usable] if classes else np.zeros(len(usable)), most)]
    present = tuple(name for name in classes or () if name in y[used])
    origin = sentences(rows_used(table, wanted, complete, used), columns_used(table, features, label))
    return Measurements(X[used], y[used], table.rows[used], features, features, label, present, origin)


def class_of_each_row(column: pd.Series) -> Array:
    """The labels as text, with "" for a gap."""
    codes, values = pd.factorize(column)
    names = [_class_name(value) for value in values.tolist()]
    return np.array([*names, ""])[codes]


def class_sizes(table: Table, label: str) -> dict[str, int]:
    """Each class's number of rows, in order. Of two classes such as 1 and −1, the positive one is first."""
    counts = table.frame[label].value_counts()
    sizes = {_class_name(value): int(counts[value]) for value in sorted(counts.index) if counts[value]}
    if len(sizes) == 2 and list(sizes)[1].casefold() in _POSITIVE:
        return dict(reversed(sizes.items()))
    return sizes


def _class_name(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def numeric_columns(table: Table) -> list[str]:
    return [str(name) for name, dtype in table.frame.dtypes.items() if is_numeric(dtype)]


def check_usable(X: Array, features: Sequence[str]) -> None:
    if len(X) < 2:
        raise InputError(
            msg(
                "Fewer than two rows have a value in every column in use ({names}). Fill the gaps, add rows or "
                "choose other columns.",
                names=quoted(features),
            )
        )
    for name, values in zip(features, X.T, strict=True):
        size = np.abs(values).max()
        if size > LARGEST or 0 < size < 1 / LARGEST:
            raise InputError(
                msg("The values of “{name}” are too large or too small to work with. Change their unit.", name=name)
            )


def spread_over(y: Array, most: int | None) -> Array:
    """The positions of `most` rows at most, drawn from each class in proportion. The draw is always the same."""
    if most is None or len(y) <= most:
        return np.arange(len(y))
    names, sizes = np.unique(y, return_counts=True)
    assured = np.minimum(sizes, min(FEWEST_DRAWN, most // len(names)))
    spare = sizes - assured
    running_total = spare.cumsum() * (most - assured.sum()) // spare.sum()
    shares = assured + np.diff(running_total, prepend=0)
    rng = np.random.default_rng(0)
    drawn = []
    for name, share in zip(names, shares, strict=True):
        drawn.append(rng.choice(np.flatnonzero(y == name), share, replace=False))
    return np.sort(np.concatenate(drawn))


def columns_used(table: Table, features: Sequence[str], label: str | None) -> str | None:
    """A sentence, if some columns of numbers are not among the features."""
    offered = [name for name in numeric_columns(table) if name != label]
    if len(features) == len(offered):
        return None
    return msg("The experiment uses {used:,} of the {n:,} columns of numbers.", used=len(features), n=len(offered))


def rows_used(table: Table, wanted: Array, complete: Array, used: Array) -> str:
    """`wanted` is true for the rows of the chosen classes, and `complete` for those with no gap."""
    others = int(np.sum(~wanted))
    gaps = int(np.sum(wanted & ~complete))
    return origin_of(table, others, gaps, len(used))


def origin_of(table: Table, others: int, gaps: int, used: int) -> str:
    """Account for every row of the table."""
    total = len(table.frame)
    set_aside = sum(not doubt.used for doubt in table.doubts)
    parts: list[str] = [plural("{file}: {n:,} row.", "{file}: {n:,} rows.", total, file=plain(table.name))]
    if set_aside:
        parts.append(
            plural(
                "{n:,} more row was set aside, because it does not look like a sample.",
                "{n:,} more rows were set aside, because they do not look like samples.",
                set_aside,
            )
        )
    if others:
        parts.append(
            plural("{n:,} row of another class is left out.", "{n:,} rows of other classes are left out.", others)
        )
    if gaps:
        parts.append(plural("{n:,} row with a gap is left out.", "{n:,} rows with gaps are left out.", gaps))
    if used < total - others - gaps:
        parts.append(msg("The table is too large for this experiment, so it uses {n:,} rows, drawn at random.", n=used))
    return sentences(*parts)
