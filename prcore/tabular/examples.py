"""The labelled rows of a table, ready to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.notation import count
from prcore.tabular.encoding import Schema
from prcore.tabular.roles import is_numeric, match_columns, problem_with_label, propose
from prcore.text.lists import quoted
from prcore.validation import Array, encode_labels


@dataclass(frozen=True, eq=False)
class Examples:
    label: Any
    schema: Schema
    X: Array  # (n, d), as `Schema.matrix` writes it
    codes: Array  # (n,), each row's position in `classes`
    classes: Array
    rows: Array  # (n,), each row's position in the table
    notes: tuple[str, ...]


def examples_of(
    frame: pd.DataFrame, label: Any, features: Sequence[Any] | None, smallest_class: int = 1, aside: Any = None
) -> Examples:
    """`label` and `features` may be None, for those proposed. The column `aside` is never a feature."""
    roles = propose(frame) if label is None or features is None else None
    if label is None and roles and (label := roles.label) is None:
        raise InputError("No column looks like a label: name the one that holds the classes.")
    (label,) = match_columns(frame, [label])
    if problem := problem_with_label(label, frame[label]):
        raise InputError(problem)
    notes = []
    if features is None and roles:
        features = [name for name in frame if name not in roles.left_out]
        notes += [f"Left out “{name}”: {why}." for name, why in roles.left_out.items() if name not in (label, aside)]
    wanted = match_columns(frame, [features] if isinstance(features, str) else list(features))  # type: ignore[arg-type]
    if not (chosen := [name for name in dict.fromkeys(wanted) if name not in (label, aside)]):
        raise InputError(f"There is no column left to predict “{label}” from. Choose at least one feature.")

    labels = frame[label].reset_index(drop=True).dropna()
    if unlabelled := len(frame) - len(labels):
        notes.append(f"{count(unlabelled, 'row')} without a label left out of training, and kept to be predicted.")
    sizes = labels.value_counts()
    if len(rare := sizes.index[(sizes > 0) & (sizes < smallest_class)]):
        labels = labels[~labels.isin(rare)]
        why = f"{quoted(rare)} {'has' if len(rare) == 1 else 'have'} too few rows both to learn from and to test on"
        if labels.nunique() < 2:
            raise InputError(f"{why}, which leaves fewer than two classes. Add rows, or choose another label.")
        notes.append(f"{why}, and so took no part. A class needs at least {smallest_class}.")
    values = labels.to_numpy()
    if is_numeric(values.dtype) and (values == values.round()).all() and abs(values).max() < 2**53:
        values = values.astype(int)
    classes, codes = encode_labels(values, len(values))
    rows, schema = labels.index.to_numpy(), Schema.of(frame[chosen])
    X = schema.matrix(frame)
    return Examples(label, schema, X if len(rows) == len(X) else X[rows], codes, classes, rows, tuple(notes))


def giveaways(examples: Examples) -> list[Any]:
    """The features that settle the class of every row on their own, as a copy of the label would."""
    X, codes, k = examples.X, examples.codes, len(examples.classes)
    if len(X) < 3 * k:
        return []
    low, high = (np.array([end.reduce(X[codes == i]) for i in range(k)]) for end in (np.fmin, np.fmax))
    order = np.argsort(low, axis=0)
    apart: Any = (np.take_along_axis(high, order, 0)[:-1] < np.take_along_axis(low, order, 0)[1:]).all(axis=0)
    for j in examples.schema.levels:
        level = np.nan_to_num(X[:, j], nan=-2)
        levels = len(np.unique(level))
        apart[j] = levels <= len(X) / 2 and len(np.unique(level * k + codes)) == levels
    return [examples.schema.names[j] for j in np.flatnonzero(apart)]


def sample_rows(codes: Array, most: int, rng: np.random.Generator) -> Array:
    """About `most` of the rows, in order, with each class in its usual share and none left out."""
    if len(codes) <= most:
        return np.arange(len(codes))
    sizes = np.bincount(codes)
    shares = np.diff(sizes.cumsum() * most // len(codes), prepend=0).clip(np.minimum(sizes, 2))
    drawn = [rng.choice(np.flatnonzero(codes == i), share, replace=False) for i, share in enumerate(shares)]
    return np.sort(np.concatenate(drawn))
