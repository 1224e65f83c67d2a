"""Which rows are held out together, so that no model is tested on what it has in effect seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.evaluate.splits import stratified_folds
from prcore.notation import count
from prcore.tabular.encoding import UNSEEN, positions_in, ranges_of
from prcore.tabular.examples import Examples, examples_of, giveaways
from prcore.tabular.roles import match_columns
from prcore.text.lists import quoted
from prcore.validation import Array, check_count

LEAVE_ONE_OUT = "leave-one-out"
MOST_LEFT_OUT = 1000  # rows or groups; each costs a training run
SMALLEST_CLASS = 2
ONLY_TRAINS = -1  # the fold of a row that is never tested


@dataclass(frozen=True, eq=False)
class Plan:
    examples: Examples  # with the rows of a test table after the others
    fold: Array  # (n,)
    notes: tuple[str, ...]
    giveaways: tuple[Any, ...]
    random_state: int

    @property
    def folds(self) -> int:
        return int(self.fold.max()) + 1

    @property
    def tested(self) -> Array:
        return np.flatnonzero(self.fold != ONLY_TRAINS)

    @property
    def truth(self) -> Array:
        """The class of each tested row."""
        return self.examples.codes[self.tested]

    def __str__(self) -> str:
        examples = self.examples
        sizes = f"{count(len(examples.schema.names), 'feature')}, {count(len(examples.classes), 'class', 'classes')}"
        return "\n".join([f"{examples.label}: {sizes}, {count(len(self.tested), 'row')} tested", *self.notes])


def make_plan(
    frame: pd.DataFrame,
    label: Any = None,
    features: Sequence[Any] | None = None,
    folds: int | str = 5,
    group: Any = None,
    test: pd.DataFrame | None = None,
    random_state: int = 0,
) -> Plan:
    group = None if group is None else match_columns(frame, [group])[0]
    examples = examples_of(frame, label, features, SMALLEST_CLASS, aside=group)
    if group == examples.label:
        raise InputError("The label cannot also be the group: a class would never be trained on. Choose another.")
    notes, telling = list(examples.notes), tuple(giveaways(examples))
    if telling:
        notes.append(
            f"{quoted(telling)} {'gives' if len(telling) == 1 else 'each give'} the label away alone. That may be "
            "real. If it is a copy of the label, or would not be known in time, leave it out."
        )
    if test is not None:
        examples, fold = _with_test(examples, test, notes)
    else:
        units = _units(examples, None if group is None else frame[group].iloc[examples.rows], notes)
        fold = _folds(examples.codes, units, folds, random_state, notes)
        if stranded := [name for i, name in enumerate(examples.classes) if not np.ptp(fold[examples.codes == i])]:
            notes.append(f"All the rows of {quoted(stranded)} are held out together, so no model can get them right.")
    return Plan(examples, fold.astype(np.int16), tuple(notes), telling, random_state)


def _same_features(X: Array) -> Array:
    """A number for each row, shared by the rows whose features are all equal."""
    rows = np.ascontiguousarray(X + 0.0)  # −0 and 0 differ as bytes
    return np.unique(rows.view(f"V{rows.strides[0]}").ravel(), return_inverse=True)[1]


def _units(examples: Examples, group: pd.Series | None, notes: list[str]) -> Array:
    """A number for each row, shared by the rows that must stay together: copies, and members of a group."""
    X = examples.X
    units = _same_features(X)
    distinct = units.max() + 1
    # With a few coarse features, rows match by chance, and so will new rows: holding them out would be unfair.
    if 5 * distinct <= len(X) and sum(np.log(len(np.unique(column))) for column in X.T) <= np.log(4 * distinct):
        notes.append(f"The features take only {count(distinct, 'combination')}, so equal rows are not seen as copies.")
        units = np.arange(len(X))
    elif distinct < len(X):
        notes.append(f"{count(len(X) - distinct, 'row')} with the same features as another kept in the same fold.")
    if group is None:
        return units
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    members, names = pd.factorize(group)
    notes.append(f"The {count(len(names), 'group')} of “{group.name}” each stay within one fold.")
    known, first_group = members >= 0, units.max() + 1
    size = first_group + len(names)
    links = coo_array((np.ones(known.sum()), (units[known], first_group + members[known])), shape=(size, size))
    return connected_components(links, directed=False)[1][units]


def _folds(codes: Array, units: Array, folds: int | str, random_state: int, notes: list[str]) -> Array:
    _, first, units = np.unique(units, return_index=True, return_inverse=True)
    if len(first) < 2:
        raise InputError("All the rows are copies, or in one group, so none can be held out. Choose another group.")
    if folds == LEAVE_ONE_OUT:
        if len(first) > MOST_LEFT_OUT:
            raise InputError(
                f"Leave-one-out would train each model {len(first):,} times, and the limit is {MOST_LEFT_OUT:,}. "
                "Use cross-validation, which gives much the same answer on so many rows."
            )
        return units
    check_count(f"folds, unless it is {LEAVE_ONE_OUT!r},", folds, least=2)
    used = min(int(folds), len(first), MOST_LEFT_OUT)
    if used < int(folds):
        notes.append(f"Used {used:,} folds, which is as many as can be filled or trained.")
    if len(first) == len(units):
        return stratified_folds(codes, used, None, random_state)
    if len(first) > 2000:  # so many groups balance out by themselves
        return stratified_folds(codes[first], used, None, random_state)[units]
    return stratified_folds(codes, used, units, random_state)


def _with_test(examples: Examples, test: pd.DataFrame, notes: list[str]) -> tuple[Examples, Array]:
    labels = test[match_columns(test, [examples.label])[0]]
    codes = positions_in(examples.classes.tolist(), labels)
    rows = np.flatnonzero(codes >= 0)
    if not len(rows):
        raise InputError(
            f"No row of the test table has one of the classes {quoted(examples.classes)}. Check its labels."
        )
    if (new := codes == UNSEEN).any():
        notes.append(
            f"{count(new.sum(), 'test row')} not counted, for a class not trained on: {quoted(labels[new].unique())}."
        )
    if unlabelled := np.isnan(codes).sum():
        notes.append(f"{count(unlabelled, 'test row')} not counted, for want of a label.")
    n, X = len(examples.X), np.vstack([examples.X, examples.schema.matrix(test)[rows]])
    notes += [f"In the test table: {doubt}" for doubt in examples.schema.doubts(X[n:], ranges_of(examples.X))]
    same = _same_features(X)
    if seen := np.isin(same[n:], same[:n]).sum():
        notes.append(f"{count(seen, 'test row')} also in the training table, which flatters the result.")
    both = replace(examples, X=X, codes=np.r_[examples.codes, codes[rows].astype(int)], rows=np.r_[examples.rows, rows])
    return both, np.r_[np.full(n, ONLY_TRAINS), np.zeros(len(rows), int)]
