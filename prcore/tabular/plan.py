"""Which rows are held out together, so that no model is tested on what it has in effect seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.evaluate.estimate import is_uneven
from prcore.evaluate.splits import stratified_folds
from prcore.io.table import Table
from prcore.io.tables import matching
from prcore.tabular.encoding import MOST_LEVELS, UNSEEN, Encoder, as_word, positions_in, ranges_of
from prcore.tabular.examples import Examples, examples_of, giveaways, sample_rows
from prcore.tabular.preprocessing import Preprocessing
from prcore.tabular.replicates import row_hashes, same_rows
from prcore.tabular.roles import as_frame, match_columns
from prcore.text.lists import quoted
from prcore.text.messages import msg, plural
from prcore.validation import Array, check_choice, check_count

LEAVE_ONE_OUT = "leave-one-out"
USUAL_FOLDS = 5
MOST_LEFT_OUT = 1000  # rows or groups; each costs a training run
MOST_SCORES = 3_000_000  # tested rows times classes
SMALLEST_CLASS = 2
ONLY_TRAINS = -1  # the fold of a row that is never tested
_ENCODER_ROWS = 50_000


@dataclass(frozen=True, eq=False)
class Plan:
    examples: Examples  # with the rows of a test table after the others
    fold: Array  # (n,)
    tested: Array  # the rows that are scored: all that are held out, unless they are very many
    units: Array  # (n,), a number shared by rows that are not independent
    balanced: bool  # whether every class counts alike, in scoring and in deciding
    scale: bool
    log: bool
    random_state: Any
    notes: tuple[str, ...] = ()
    overlaps: tuple[str, ...] = ()  # what a test table shares with the training table
    giveaways: tuple[Any, ...] = ()
    training: "Plan | None" = None  # with a test table: cross-validation within the training table

    @property
    def folds(self) -> int:
        return int(self.fold.max()) + 1

    @property
    def truth(self) -> Array:
        """The class of each tested row."""
        return self.examples.codes[self.tested]

    @property
    def groups(self) -> Array:
        """The unit of each tested row."""
        return self.units[self.tested]

    def encoder(self, rows: Array) -> Encoder:
        """Logarithms, gaps, scaling and categories, as learned from these rows alone."""
        examples = self.examples
        sample = sample_rows(examples.codes[rows], _ENCODER_ROWS, np.random.default_rng(self.random_state))
        return Encoder(self.scale, self.log).fit_coded(examples.schema, examples.X, rows[sample])

    def __str__(self) -> str:
        examples = self.examples
        sizes = f"features: {len(examples.schema.names)}\nclasses: {len(examples.classes)}\ntested: {len(self.tested)}"
        return "\n".join([f"label: {examples.label}", sizes, *self.notes, *self.overlaps])


def make_plan(
    table: Table | pd.DataFrame,
    label: Any = None,
    features: Sequence[Any] | None = None,
    folds: int | str = USUAL_FOLDS,
    group: Any = None,
    test: pd.DataFrame | None = None,
    random_state: int = 0,
    *,
    balanced: bool | None = None,
    scale: bool = True,
    log: bool = True,
    preprocessing: Preprocessing | None = None,
) -> Plan:
    """The plan of a comparison. `compare` describes the settings."""
    frame = as_frame(table)
    examples = examples_of(table, label, features, SMALLEST_CLASS, group, preprocessing)
    plan = plan_of(examples, frame, folds if test is None else USUAL_FOLDS, balanced, scale, log, random_state)
    if test is None and not plan.folds:
        raise InputError(
            msg("All the rows are copies, or in one group, so none can be held out. Choose another group.")
        )
    notes = list(examples.notes)
    if telling := tuple(giveaways(examples)):
        notes.append(
            plural(
                "{columns} gives the label away alone. That may be real. If it is a copy of the label, or would not "
                "be known in time, leave it out.",
                "{columns} each give the label away alone. That may be real. Leave out any that is a copy of the "
                "label, or would not be known in time.",
                len(telling),
                columns=quoted(telling),
            )
        )
    if test is not None:
        plan = _with_test(plan, frame, test)
    encoder = plan.encoder(np.arange(len(examples.X)))
    return replace(plan, notes=(*notes, *plan.notes, *method_notes(plan.balanced, encoder)), giveaways=telling)


def plan_of(
    examples: Examples,
    frame: pd.DataFrame,
    folds: int | str,
    balanced: bool | None,
    scale: bool,
    log: bool,
    random_state: Any,
) -> Plan:
    """Cross-validation. If all the rows are one unit, none is tested."""
    check_choice("balanced", balanced, (None, True, False))
    notes: list[str] = []
    units = _copies(examples.as_measured(frame), notes)
    if examples.group is not None:
        members, names = pd.factorize(frame[examples.group].iloc[examples.rows])
        units = _joined(units, members)
        notes.append(
            plural(
                "Rows with the same “{column}” are kept together, in {n:,} group.",
                "Rows with the same “{column}” are kept together, in {n:,} groups.",
                len(names),
                column=examples.group,
            )
        )
    fold = folds_of(examples.codes, units, folds, random_state, notes)
    stranded = [name for i, name in enumerate(examples.classes) if not np.ptp(fold[examples.codes == i])]
    if stranded:
        notes.append(
            msg(
                "All the rows of {classes} are held out together, so no model can get them right.",
                classes=quoted(stranded),
            )
        )
    tested = _tested(fold, examples, random_state, notes)
    balanced = is_uneven(examples.codes, units) if balanced is None else balanced
    return Plan(examples, fold, tested, units, balanced, scale, log, random_state, tuple(notes))


def method_notes(balanced: bool, encoder: Encoder) -> list[str]:
    """What is done by default, where it is done."""
    notes: list[str] = []
    if balanced:
        notes.append(
            msg(
                "Every class counts alike, however few its rows. Classifiers are judged by balanced accuracy, the mean "
                "of the classes' recalls, and their decisions are adjusted for it."
            )
        )
    if logged := encoder.logged_:
        notes.append(msg("Logarithms are used for {columns}, whose values are skewed.", columns=quoted(logged)))
    if encoder.most_levels_ < MOST_LEVELS and encoder.schema_.levels:
        notes.append(
            plural(
                "With so many categories, only the commonest level of each is told from the others.",
                "With so many categories, only the {n} commonest levels of each are told from the others.",
                encoder.most_levels_,
            )
        )
    return notes


def _copies(X: Array, notes: list[str]) -> Array:
    units = same_rows(X)
    distinct = units.max() + 1
    # With a few coarse features, rows match by chance, and so will new rows: holding them out would be unfair.
    if 5 * distinct <= len(X) and sum(np.log(len(np.unique(column))) for column in X.T) <= np.log(4 * distinct):
        notes.append(
            plural(
                "The features take only {n:,} combination, so equal rows are not seen as copies.",
                "The features take only {n:,} combinations, so equal rows are not seen as copies.",
                distinct,
            )
        )
        return np.arange(len(X))
    if distinct < len(X):
        notes.append(
            plural(
                "{n:,} row has the same features as another, and is kept in the same fold.",
                "{n:,} rows have the same features as another, and are kept in the same fold.",
                len(X) - distinct,
            )
        )
    return units


def _joined(units: Array, members: Array) -> Array:
    """Units, merged wherever their rows are members of one group. A member of −1 is in no group."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    known = members >= 0
    first_group = units.max() + 1
    size = first_group + members.max() + 1
    links = coo_array((np.ones(known.sum()), (units[known], first_group + members[known])), shape=(size, size))
    return connected_components(links, directed=False)[1][units]


def folds_of(codes: Array, units: Array, folds: int | str, random_state: Any, notes: list[str]) -> Array:
    """Each row's fold (n,), with the rows of a unit together and each class in its usual share."""
    _, first, units = np.unique(units, return_index=True, return_inverse=True)
    if len(first) < 2:
        return np.full(len(codes), ONLY_TRAINS, np.int16)
    if folds == LEAVE_ONE_OUT:
        if len(first) > MOST_LEFT_OUT:
            raise InputError(
                msg(
                    "Leave-one-out would train each model {times:,} times, and the limit is {most:,}. "
                    "Use cross-validation, which gives much the same answer on so many rows.",
                    times=len(first),
                    most=MOST_LEFT_OUT,
                )
            )
        return np.argsort(np.argsort(first))[units].astype(np.int16)
    check_count(f"folds, unless it is {LEAVE_ONE_OUT!r},", folds, least=2)
    used = min(int(folds), len(first), MOST_LEFT_OUT)
    if used < int(folds):
        notes.append(msg("Used {folds:,} folds, which is as many as can be filled or trained.", folds=used))
    if len(first) == len(units):
        fold = stratified_folds(codes, used, None, random_state)
    elif len(first) > 2000:  # so many groups balance out by themselves
        fold = stratified_folds(codes[first], used, None, random_state)[units]
    else:
        fold = stratified_folds(codes, used, units, random_state)
    return fold.astype(np.int16)


def _tested(fold: Array, examples: Examples, random_state: Any, notes: list[str]) -> Array:
    held_out = np.flatnonzero(fold != ONLY_TRAINS)
    most = MOST_SCORES // len(examples.classes)
    if len(held_out) <= most:
        return held_out
    tested = held_out[sample_rows(examples.codes[held_out], most, np.random.default_rng(random_state))]
    notes.append(msg("With so many rows and classes, a sample of {rows:,} rows is tested.", rows=len(tested)))
    return tested


def _with_test(training: Plan, frame: pd.DataFrame, test: pd.DataFrame) -> Plan:
    examples = training.examples
    notes: list[str] = []
    rows, codes = _test_rows(examples, test, notes)
    n = len(examples.X)
    X = np.vstack([examples.X, examples.schema.matrix(test)[rows]])
    doubts = examples.schema.doubts(X[n:], ranges_of(examples.X))
    doubts += examples.schema.treatment.gap_notes(test)
    notes += [msg("In the test table: {doubt}", doubt=doubt) for doubt in doubts]
    measured = replace(examples, X=X[n:], rows=rows).as_measured(test)
    units = _copies(measured, [])
    overlaps = [_rows_in_both(examples.as_measured(frame), measured)]
    if examples.group is not None and (found := matching([examples.group], test.columns.tolist())):
        names = test[found[examples.group]].iloc[rows]
        units = _joined(units, pd.factorize(names)[0])
        overlaps.append(_groups_in_both(frame[examples.group].iloc[examples.rows], names))
    both = replace(examples, X=X, codes=np.append(examples.codes, codes), rows=np.append(examples.rows, rows))
    fold = np.repeat(np.array([ONLY_TRAINS, 0], np.int16), [n, len(rows)])
    return replace(
        training,
        examples=both,
        fold=fold,
        tested=_tested(fold, both, training.random_state, notes),
        units=np.append(training.units, training.units.max() + 1 + units),
        notes=tuple(notes),
        overlaps=tuple(filter(None, overlaps)),
        training=replace(training, examples=replace(examples, X=X[:n])),
    )


def _rows_in_both(trained: Array, tested: Array) -> str | None:
    seen = np.isin(row_hashes(tested), row_hashes(trained)).sum()
    if not seen:
        return None
    return plural(
        "{n:,} test row is also in the training table, which makes the result look better than it is.",
        "{n:,} test rows are also in the training table, which makes the result look better than it is.",
        seen,
    )


def _groups_in_both(trained: pd.Series, tested: pd.Series) -> str | None:
    shared = positions_in(trained.dropna().unique().tolist(), tested) >= 0
    if not shared.any():
        return None
    return plural(
        "{n:,} test row has a “{column}” that is also in the training table ({names}), which makes the result look "
        "better than it is.",
        "{n:,} test rows have a “{column}” that is also in the training table ({names}), which makes the result look "
        "better than it is.",
        shared.sum(),
        column=trained.name,
        names=quoted(map(as_word, tested[shared].unique().tolist()), 3),
    )


def _test_rows(examples: Examples, test: pd.DataFrame, notes: list[str]) -> tuple[Array, Array]:
    """The rows of a test table that have a known class, and its code."""
    labels = test[match_columns(test, [examples.label])[0]]
    codes = positions_in(examples.classes.tolist(), labels)
    rows = np.flatnonzero(codes >= 0)
    if not len(rows):
        raise InputError(
            msg(
                "No row of the test table has one of the classes {classes}. Check its labels.",
                classes=quoted(examples.classes),
            )
        )
    if (new := codes == UNSEEN).any():
        notes.append(
            plural(
                "{n:,} test row is not counted, because its class was not in training: {classes}.",
                "{n:,} test rows are not counted, because their class was not in training: {classes}.",
                new.sum(),
                classes=quoted(labels[new].unique()),
            )
        )
    if unlabelled := np.isnan(codes).sum():
        notes.append(
            plural(
                "{n:,} test row is not counted, because it has no label.",
                "{n:,} test rows are not counted, because they have no label.",
                unlabelled,
            )
        )
    return rows, codes[rows].astype(int)
