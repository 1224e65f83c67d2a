"""The labelled rows of a table, ready to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.io.table import Table
from prcore.tabular.encoding import Schema
from prcore.tabular.preprocessing import Preprocessing
from prcore.tabular.replicates import naming_column
from prcore.tabular.roles import as_frame, is_numeric, left_out_notes, match_columns, problem_with_label, propose
from prcore.text.lists import quoted
from prcore.text.messages import msg, plural
from prcore.validation import Array, encode_labels


@dataclass(frozen=True, eq=False)
class Examples:
    label: Any
    group: Any  # the column that names replicates, or None
    schema: Schema
    X: Array  # (n, d), as `Schema.matrix` writes it
    codes: Array  # (n,), each row's position in `classes`
    classes: Array
    rows: Array  # (n,), each row's position in the table
    notes: tuple[str, ...]

    def as_measured(self, frame: pd.DataFrame) -> Array:
        """The rows in which to look for copies: once treated, two copies of a spectrum may differ by rounding."""
        if self.schema.treatment.spectrum:
            return self.schema.measured(frame)[self.rows]
        return self.X


def examples_of(
    table: Table | pd.DataFrame,
    label: Any,
    features: Sequence[Any] | None,
    smallest_class: int = 1,
    group: Any = False,
    preprocessing: Preprocessing | None = None,
) -> Examples:
    """Whichever of `label`, `features` and `group` is None is proposed. A group of False is no column."""
    frame = as_frame(table)
    left_out = {}
    if label is None or features is None:
        roles = propose(table, label)
        label = roles.label
        if features is None:
            features = roles.features
            left_out = roles.left_out
    label = _label_column(frame, label)
    features = match_columns(frame, [features] if isinstance(features, str) else list(features))
    features = [name for name in dict.fromkeys(features) if name != label]
    group = _group_column(frame, label, features, group)
    features = [name for name in features if name != group]
    if not features:
        raise InputError(
            msg("There is no column left to predict “{label}” from. Choose at least one feature.", label=label)
        )
    notes = left_out_notes({name: why for name, why in left_out.items() if name not in (label, group)})

    labels = _usable_labels(frame[label].reset_index(drop=True), smallest_class, notes)
    values = labels.to_numpy()
    if is_numeric(values.dtype) and (values == values.round()).all() and abs(values).max() < 2**53:
        values = values.astype(int)
    classes, codes = encode_labels(values, len(values))
    rows = labels.index.to_numpy()
    schema = Schema.of(frame, features, preprocessing)
    X = schema.matrix(frame)
    if len(rows) < len(X):
        X = X[rows]
    notes += schema.treatment.notes(X)
    return Examples(label, group, schema, X, codes, classes, rows, tuple(notes))


def _label_column(frame: pd.DataFrame, label: Any) -> Any:
    if label is None:
        raise InputError(msg("No column looks like a label: name the one that holds the classes."))
    (label,) = match_columns(frame, [label])
    if problem := problem_with_label(label, frame[label]):
        raise InputError(problem)
    return label


def _group_column(frame: pd.DataFrame, label: Any, features: list[Any], group: Any) -> Any:
    if group is False:
        return None
    if group is None:
        return naming_column(frame, label, features)
    (group,) = match_columns(frame, [group])
    if group == label:
        raise InputError(msg("The label cannot also be the group: a class would never be trained on. Choose another."))
    return group


def _usable_labels(column: pd.Series, smallest_class: int, notes: list[str]) -> pd.Series:
    labels = column.dropna()
    if unlabelled := len(column) - len(labels):
        notes.append(
            plural(
                "{n:,} row without a label is left out of training, and kept to be predicted.",
                "{n:,} rows without a label are left out of training, and kept to be predicted.",
                unlabelled,
            )
        )
    sizes = labels.value_counts()
    rare = sizes.index[(sizes > 0) & (sizes < smallest_class)]
    if not len(rare):
        return labels
    labels = labels[~labels.isin(rare)]
    if labels.nunique() < 2:
        raise InputError(
            msg(
                "Without {classes}, with too few rows both to learn from and to test on, there are fewer than two "
                "classes. Add rows, or choose another label.",
                classes=quoted(rare),
            )
        )
    notes.append(
        plural(
            "{classes} has too few rows both to learn from and to test on, and is left out. A class needs {least}.",
            "{classes} have too few rows both to learn from and to test on, and are left out. A class needs {least}.",
            len(rare),
            classes=quoted(rare),
            least=smallest_class,
        )
    )
    return labels


def giveaways(examples: Examples) -> list[Any]:
    """The features that settle the class of every row on their own, as a copy of the label would."""
    X = examples.X
    codes = examples.codes
    c = len(examples.classes)
    if len(X) < 3 * c:
        return []
    low, high = np.empty((2, c, X.shape[1]))
    for i in range(c):
        members = (codes == i)[:, None]
        low[i] = np.fmin.reduce(X, where=members, initial=np.nan)
        high[i] = np.fmax.reduce(X, where=members, initial=np.nan)
    order = np.argsort(low, axis=0)
    apart: Any = (np.take_along_axis(high, order, 0)[:-1] < np.take_along_axis(low, order, 0)[1:]).all(axis=0)
    for j, words in examples.schema.levels.items():
        level = np.where(np.isnan(X[:, j]), len(words), X[:, j]).astype(int)
        class_of_level = np.full(len(words) + 1, -1)
        class_of_level[level] = codes
        apart[j] = (class_of_level[level] == codes).all() and np.sum(class_of_level >= 0) <= len(X) / 2
    return [examples.schema.names[j] for j in np.flatnonzero(apart)]


def sample_rows(codes: Array, most: int, rng: np.random.Generator, even: bool = False) -> Array:
    """About `most` of the rows, in order, with no class left out.

    Each class has its usual share or, if `even`, as near an equal one as its rows allow.
    """
    if len(codes) <= most:
        return np.arange(len(codes))
    sizes = np.bincount(codes)
    if even:
        rising = np.sort(sizes)
        smaller = rising.cumsum() - rising
        shares = np.minimum(sizes, ((most - smaller) // np.arange(len(sizes), 0, -1)).max())
    else:
        shares = np.diff(sizes.cumsum() * most // len(codes), prepend=0)
    shares = np.maximum(shares, np.minimum(sizes, 2))
    drawn = [rng.choice(np.flatnonzero(codes == i), share, replace=False) for i, share in enumerate(shares)]
    return np.sort(np.concatenate(drawn))
