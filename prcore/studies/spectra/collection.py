"""The spectra that the case study works on: the mayonnaise, or those in a reader's table."""

import re
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pandas as pd

from prcore.datasets import load_dataset
from prcore.errors import InputError
from prcore.evaluate.splits import stratified_folds
from prcore.features.spectral import bridge_gaps
from prcore.io.table import Table
from prcore.studies.measurements import LARGEST, class_of_each_row
from prcore.studies.result import Result
from prcore.tabular.examples import sample_rows
from prcore.tabular.plan import make_plan
from prcore.tabular.preprocessing import bridging_notes, within_band
from prcore.tabular.roles import Roles
from prcore.tabular.wavelengths import Readings, readings_in
from prcore.text.lists import quoted
from prcore.text.messages import msg, plural
from prcore.validation import Array, group_codes

OILS = tuple(msg("Oil {code}", code=code) for code in range(1, 7))
FEWEST_READINGS = 5
MOST_CLASSES = 30
MOST_SPECTRA = 1000
MOST_CELLS = 1_500_000
TEST_SHARE = 4  # one sample in so many is tested, unless a column says which
_SPLIT_HEADING = re.compile(r"train(ing)?|训练集?", re.IGNORECASE)
_TEST_HEADING = re.compile(r"test(ing)?|测试集?", re.IGNORECASE)
_NO = ("0", "false", "no", "否")

Split = tuple[str, str]  # a column, and its value in the rows to test


@dataclass(frozen=True, eq=False)
class Spectra(Result):
    classes: tuple[str, ...]
    size: tuple[int, int]  # n spectra of d readings
    readings: Readings = field(repr=False)
    X: Array = field(repr=False)  # (n, d), by rising wavelength
    codes: Array = field(repr=False)  # each spectrum's class, as a position in `classes`
    training: Array = field(repr=False)  # false for a test spectrum
    samples: Array = field(repr=False)  # each spectrum's sample, from 1: replicates share one
    is_mayonnaise: bool = field(default=False, repr=False)
    notes: tuple[str, ...] = ()

    @property
    def wavelengths(self) -> Array:
        return self.readings.wavelengths

    @property
    def untested(self) -> list[str]:
        """The classes that have no test spectrum."""
        tested = set(self.codes[~self.training].tolist())
        return [name for code, name in enumerate(self.classes) if code not in tested]

    def folds(self, folds: int, seed: int) -> Array:
        """Each spectrum's fold (n,), with replicates together. There are fewer folds if the samples are too few."""
        return stratified_folds(self.codes, min(folds, int(self.samples.max())), self.samples, seed)


@cache
def mayonnaise() -> Spectra:
    """162 spectra of 351 readings, with the authors' split. Three spectra in a row are of one sample."""
    table = load_dataset("mayonnaise")
    codes = table.pop("oil_type").to_numpy() - 1
    training = table.pop("train").to_numpy()
    X = np.ascontiguousarray(table, float)
    names = tuple(f"{heading} nm" for heading in table.columns)
    readings = Readings(names, table.columns.to_numpy(float), "nm", falling=False, plain=True)
    samples = np.arange(len(X)) // 3 + 1
    return Spectra(OILS, (len(X), len(names)), readings, X, codes, training, samples, is_mayonnaise=True)


@dataclass(frozen=True, eq=False)
class Columns(Result):
    """What a table offers to the case study."""

    readings: Readings = field(repr=False)
    splits: tuple[Split, ...]
    likely_split: Split | None


def find_columns(table: Table, roles: Roles) -> Columns:
    """The readings, and the columns of two values that could mark a test set."""
    names = [name for name in table.frame.columns.tolist() if name != roles.label]
    readings = readings_in(table.frame, names)
    if readings is None or len(readings.names) < FEWEST_READINGS:
        raise InputError(
            msg(
                "This page needs spectra: a row for each, with at least {least} columns of numbers that are headed by "
                "wavelengths, such as “1100” or “1100 nm”. For any other table, use “Classify a table”.",
                least=FEWEST_READINGS,
            )
        )
    splits = []
    measured = set(readings.names)
    for name in names:
        if name not in measured and table.frame[name].nunique() == 2:
            values = sorted(set(class_of_each_row(table.frame[name]).tolist()) - {""})
            splits += [(name, value) for value in values]
    return Columns(readings, tuple(splits), next(filter(_marks_a_test, splits), None))


def _marks_a_test(split: Split) -> bool:
    column, value = split
    if _TEST_HEADING.fullmatch(value):
        return True
    if _SPLIT_HEADING.fullmatch(column):
        return value.lower() in _NO
    return bool(_TEST_HEADING.fullmatch(column)) and value.lower() not in _NO


def table_spectra(
    table: Table, columns: Columns, label: str, group: str | bool, band: tuple[float, float] | None, split: Split | None
) -> Spectra:
    """The labelled spectra of a table. Rows with the same `group`, and copies, are one sample."""
    plan = make_plan(table, label, columns.readings.names, group=group, balanced=False, log=False)
    examples = plan.examples
    readings = within_band(columns.readings.among(examples.schema.names), band, FEWEST_READINGS)
    check_classes(len(examples.classes), label)
    notes = [msg("{file}: {size}.", file=table.name, size=table.size), *plan.notes]
    X = examples.X[:, readings.places_in(examples.schema.names)]
    rows = usable_rows(X, examples.codes, plan.units, notes)
    X = X[rows]
    notes += bridging_notes(np.isnan(X).any(axis=1).sum())
    X = bridge_gaps(X, readings.wavelengths)
    check_values(X)
    present, codes = np.unique(examples.codes[rows], return_inverse=True)
    classes = tuple(class_of_each_row(pd.Series(examples.classes[present])).tolist())
    samples = group_codes(plan.units[rows], len(rows)) + 1
    if split is None:
        training = stratified_folds(codes, min(TEST_SHARE, samples.max()), samples) != 0
    else:
        training = class_of_each_row(table.frame[split[0]])[examples.rows[rows]] != split[1]
    check_split(classes, codes, training)
    if np.isin(samples[~training], samples[training]).any():
        notes.append(
            msg("Some test spectra have a replicate in training, which makes the test look better than it is.")
        )
    return Spectra(classes, (len(X), X.shape[1]), readings, X, codes, training, samples, notes=tuple(notes))


def check_classes(classes: int, label: str) -> None:
    if classes > MOST_CLASSES:
        raise InputError(
            msg(
                "“{label}” has {classes} classes, and this page takes {most} at most. Choose another column, or use "
                "“Classify a table”.",
                label=label,
                classes=classes,
                most=MOST_CLASSES,
            )
        )


def usable_rows(X: Array, codes: Array, units: Array, notes: list[str]) -> Array:
    """The rows that have a reading, of the classes that have two samples or more, and not too many."""
    rows = np.flatnonzero(~np.isnan(X).all(axis=1))
    if empty := len(X) - len(rows):
        notes.append(
            plural("{n:,} row with no reading is left out.", "{n:,} rows with no reading are left out.", empty)
        )
    most = min(MOST_SPECTRA, MOST_CELLS // X.shape[1])
    if len(rows) > most:
        rows = rows[sample_rows(codes[rows], most, np.random.default_rng(0))]
        notes.append(
            msg("The table is too large for this experiment, so it uses {n:,} rows, drawn at random.", n=len(rows))
        )
    samples = pd.Series(units[rows]).groupby(codes[rows]).nunique()
    testable = samples.index[samples >= 2]
    if len(testable) < 2:
        raise InputError(msg("Two classes need at least two samples each, one to train on and one to test. Add rows."))
    if lone := len(samples) - len(testable):
        notes.append(
            plural("{n} class of only one sample is left out.", "{n} classes of only one sample are left out.", lone)
        )
    return rows[np.isin(codes[rows], testable)]


def check_values(X: Array) -> None:
    if not 1 / LARGEST < np.ptp(X, axis=0).max() < LARGEST:
        raise InputError(msg("The spectra are all alike, or too large or too small to work with. Check the values."))


def check_split(classes: tuple[str, ...], codes: Array, training: Array) -> None:
    trained = set(codes[training].tolist())
    if untrained := [name for code, name in enumerate(classes) if code not in trained]:
        raise InputError(
            msg("No spectrum of {classes} is left to train on. Choose other test spectra.", classes=quoted(untrained))
        )
    if training.all():
        raise InputError(msg("No spectrum is left to test. Choose other test spectra."))
