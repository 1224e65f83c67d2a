"""From a table with words and gaps to the matrix that the methods need, in two steps.

A `Schema` writes the table as numbers and treats its spectra, without learning anything, so that is done once.
An `Encoder` takes log-ratios or logarithms, fills gaps, scales and expands categories, which it learns in every fold.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from prcore.base import Transformer
from prcore.errors import InputError
from prcore.features.scaler import Scaler
from prcore.io import limits
from prcore.io.names import fold
from prcore.io.numerals import LARGEST, NUMBER_GAPS
from prcore.progress import track
from prcore.tabular.logarithms import floors, logarithms, skewed
from prcore.tabular.preprocessing import Composition, Preprocessing, Treatment
from prcore.tabular.roles import as_frame, is_numeric, match_columns
from prcore.text.lists import quoted
from prcore.text.messages import joined, msg, plural
from prcore.validation import Array

MOST_LEVELS = 30  # of a category that get a column; the rarer ones get none
UNSEEN = -1
_BLOCK_CELLS = 400_000  # copied at a time
_MOST_BLOCK_ROWS = 5000
_FEWEST_ROWS = 500  # so many must fit in the working cells, or fewer levels get a column
_PADDED = re.compile(r"(-?)0*([0-9]+?)(?:[.,]0+|([.,][0-9]*?)0*)?")


def as_word(value: Any) -> str:
    """A category's name, the same whether a file gave it as 4, 4.0 or "4"."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def positions_in(known: Any, column: pd.Series) -> Array:
    """Each cell's place among the known words, in any spelling: NaN for a gap, and UNSEEN for a new word."""
    codes, values = pd.factorize(column.array)
    exact = {as_word(word): i for i, word in enumerate(known)}
    words = [as_word(value) for value in values.tolist()]
    loose: dict[str, int] = {}
    for word, i in exact.items() if set(words) - exact.keys() else ():
        key = _loosely(word)
        loose[key] = UNSEEN if key in loose else i  # "aA" could be either of "AA" and "Aa"
    places = [exact[word] if word in exact else loose.get(_loosely(word), UNSEEN) for word in words]
    return np.array([*places, np.nan])[codes]


def _loosely(word: str) -> str:
    """A word without its letter case, or a code without the zeros that a spreadsheet drops: 01 and 1.0 are 1."""
    padded = _PADDED.fullmatch(word) if len(word) < 40 else None
    return "".join(padded.groups("")).replace(",", ".") if padded else fold(word)


@dataclass(frozen=True)
class Schema:
    names: tuple[Any, ...]
    levels: dict[int, tuple[str, ...]]  # for each column of words, by its position
    treatment: Treatment

    @classmethod
    def of(
        cls, frame: pd.DataFrame, names: Sequence[Any] | None = None, preprocessing: Preprocessing | None = None
    ) -> Self:
        """Of the named columns, or of all, but for any wavelengths outside the preprocessing's band."""
        treatment = Treatment.of(frame, frame.columns.tolist() if names is None else names, preprocessing)
        kept = treatment.names
        dtypes = dict(frame.dtypes.items())
        worded = [j for j, name in enumerate(kept) if not is_numeric(dtypes[name])]
        return cls(kept, {j: _levels(frame[kept[j]]) for j in track(worded)}, treatment)

    @property
    def numeric(self) -> list[int]:
        return [j for j in range(len(self.names)) if j not in self.levels]

    @property
    def untreated(self) -> list[int]:
        """The numeric columns that the preprocessing leaves alone. Only they may get logarithms."""
        treated = {*self.treatment.spectrum, *self.treatment.parts}
        return [j for j in self.numeric if j not in treated]

    def matrix(self, frame: pd.DataFrame) -> Array:
        """As `measured`, with the spectra treated."""
        coded = self.measured(frame)
        if self.treatment.spectrum:
            for block in _blocks(*coded.shape):
                self.treatment.treat_spectra(coded[block])
        return coded

    def measured(self, frame: pd.DataFrame) -> Array:
        """(n, d), with NaN for a gap and a word's position among its levels. Columns match by name."""
        places = frame.columns.get_indexer_for(pd.Index(match_columns(frame, self.names), tupleize_cols=False))
        dtypes = frame.dtypes.tolist()
        plain = [j for j in self.numeric if is_numeric(dtypes[places[j]])]
        coded = np.empty((len(frame), len(places)))
        for block in _blocks(len(plain), len(frame)):
            columns = plain[block]
            coded[:, columns] = _bounded(frame.iloc[:, places[columns]].to_numpy(float, na_value=np.nan))
        for j in track(sorted(set(range(len(places))) - set(plain))):
            column = frame.iloc[:, places[j]]
            coded[:, j] = positions_in(self.levels[j], column) if j in self.levels else _bounded(_numbers(column))
        return coded

    def doubts(self, coded: Array, ranges: Array) -> list[str]:
        """Signs that new rows are spelled or measured otherwise than those whose `ranges_of` is given."""
        notes: list[str] = []
        unseen = (coded == UNSEEN).any(axis=0)
        if new := [self.names[j] for j in self.levels if unseen[j]]:
            notes.append(msg("Categories that were not in training, in {columns}, are ignored.", columns=quoted(new)))
        low, high = ranges
        tiny = (coded > 0) & (coded < low / 10)
        tiny[:, list(self.treatment.spectrum)] = False  # a treated spectrum passes through 0
        beyond = (coded < 2 * low - high) | (coded > 2 * high - low) | tiny
        beyond[:, list(self.levels)] = False
        if far := [self.names[j] for j in np.flatnonzero(beyond.any(axis=0))]:
            notes.append(
                plural(
                    "{n:,} row has values far outside those of training, in {columns}. Check the units.",
                    "{n:,} rows have values far outside those of training, in {columns}. Check the units.",
                    beyond.any(axis=1).sum(),
                    columns=quoted(far),
                )
            )
        return notes


def ranges_of(coded: Array) -> Array:
    """(2, d): the least and the greatest value of each column."""
    return np.array([np.fmin.reduce(coded), np.fmax.reduce(coded)])


def _levels(column: pd.Series) -> tuple[str, ...]:
    return tuple(sorted({as_word(value) for value in pd.factorize(column.array)[1].tolist()}))


def _bounded(numbers: Array) -> Array:
    return np.where(abs(numbers) <= LARGEST, numbers, np.nan)


def _numbers(column: pd.Series) -> Array:
    values = pd.to_numeric(column.astype(object), errors="coerce")
    words = column[values.isna() & column.notna() & ~column.isin(NUMBER_GAPS)]
    if words.size:
        raise InputError(
            msg(
                "“{column}” held numbers in training, but here it holds “{word}”. Correct it, or read the file with "
                "read_table(..., like=the training table).",
                column=column.name,
                word=words.iloc[0],
            )
        )
    return values.to_numpy(float, na_value=np.nan)


def _blocks(length: int, breadth: int) -> Iterator[slice]:
    """Slices of one side of a matrix, each small enough to copy freely."""
    step = max(1, _BLOCK_CELLS // max(1, breadth))
    starts = range(0, length, step)
    for start in track(starts) if len(starts) > 1 else starts:
        yield slice(start, min(start + step, length))


@dataclass(eq=False)
class Encoder(Transformer):
    """Numbers first, with a gap filled by the column's mean; then a 0-or-1 column for each level of a category.

    A gap in a category is a level like any other. `scale` standardises the numbers, and `log` first takes the
    logarithms of those that are skewed.
    Fitted: `logged_`, the names of those columns; and for each column of the result, `names_` and `sources_`,
    the position of the column that it came from.
    """

    scale: bool = True
    log: bool = False

    def fit(self, X: Any, y: Any = None) -> Self:
        frame = as_frame(X)
        schema = Schema.of(frame)
        return self.fit_coded(schema, schema.matrix(frame))

    def transform(self, X: Any) -> Array:
        self._require_fit()
        return self.transform_coded(self.schema_.matrix(as_frame(X)))

    def fit_coded(self, schema: Schema, coded: Array, rows: Array | None = None) -> Self:
        """Learn from these rows, or from all, of what `Schema.matrix` wrote."""
        rows = np.arange(len(coded)) if rows is None else rows
        self.schema_ = schema
        self.n_features_in_ = len(schema.names)
        self.numeric_ = np.array(schema.numeric, int)
        self._worded = np.array(list(schema.levels), int)
        self._parts = np.array(schema.treatment.parts, int)
        self._fit_numbers(coded, rows)
        self._fit_levels(coded, rows)
        self.width_ = len(self.sources_)
        return self

    def _fit_numbers(self, coded: Array, rows: Array) -> None:
        self._floors = np.full(len(self.numeric_), np.nan)  # only a column that gets logarithms has one
        self.means_ = np.zeros(len(self.numeric_))
        self.scales_ = np.ones(len(self.numeric_))
        untreated = np.isin(self.numeric_, self.schema_.untreated)
        if len(self._parts):
            coded = coded[rows]
            rows = np.arange(len(coded))
            self.composition_ = Composition.of(coded[:, self._parts])
            self._take_log_ratios(coded)
        for block in _blocks(len(self.numeric_), len(rows)):
            numbers = coded[np.ix_(rows, self.numeric_[block])]
            if self.log and (chosen := skewed(numbers) & untreated[block]).any():
                self._floors[block][chosen] = floors(numbers[:, chosen])
                _take_logarithms(numbers, self._floors[block])
            known = ~np.isnan(numbers)
            first = numbers[known.argmax(axis=0), range(numbers.shape[1])]  # a constant column must stay constant
            offset = np.sum(numbers - first, axis=0, where=known) / np.maximum(1, known.sum(axis=0))
            self.means_[block] = np.nan_to_num(first + offset)
            if self.scale:
                self.scales_[block] = Scaler().fit(np.where(known, numbers, self.means_[block])).scale_

    def _fit_levels(self, coded: Array, rows: Array) -> None:
        """Every level of every category has a slot, and so has its gap. The commonest slots get a column."""
        self._gaps = np.array([len(words) for words in self.schema_.levels.values()], int)
        self._starts = np.cumsum(self._gaps + 1) - (self._gaps + 1)
        owners = np.repeat(self._worded, self._gaps + 1)
        counts = np.zeros(len(owners) + 1, int)
        for block in _blocks(len(rows), len(self._worded)) if len(owners) else ():
            counts += np.bincount(self._slots(coded, rows[block]).ravel(), minlength=len(counts))
        counts = counts[:-1]
        rank = np.empty(len(owners), int)  # within its category, from the commonest
        rank[np.lexsort((-counts, owners))] = np.arange(len(owners)) - np.repeat(self._starts, self._gaps + 1)
        room = limits.WORKING_CELLS // min(len(coded), _FEWEST_ROWS) - len(self.numeric_)
        widths = np.bincount(rank[counts > 0], minlength=MOST_LEVELS)[:MOST_LEVELS].cumsum()
        self.most_levels_ = max(1, int(np.sum(widths <= room)))
        self._kept = np.flatnonzero((counts > 0) & (rank < self.most_levels_))
        self._columns = np.full(len(owners) + 1, -1)
        self._columns[self._kept] = len(self.numeric_) + np.arange(len(self._kept))
        self.sources_ = np.append(self.numeric_, owners[self._kept])

    def _slots(self, coded: Array, rows: Array) -> Array:
        """Each word's slot. One that was not in training gets the spare slot after the last."""
        levels = coded[np.ix_(rows, self._worded)]
        slots = self._starts + np.where(np.isnan(levels), self._gaps, levels).astype(int)
        slots[levels == UNSEEN] = self._starts[-1] + self._gaps[-1] + 1
        return slots

    def transform_coded(self, coded: Array, rows: Array | None = None) -> Array:
        rows = np.arange(len(coded)) if rows is None else rows
        if len(rows) * self.width_ > 3 * limits.WORKING_CELLS:
            raise InputError(msg("With a column for each category, the table is too large. Leave out some categories."))
        encoded = np.zeros((len(rows), self.width_))
        for block in _blocks(len(rows), self.n_features_in_):
            encoded[block, : len(self.numeric_)] = self._numbers(coded, rows[block])
            if len(self._worded):
                columns = self._columns[self._slots(coded, rows[block])]
                has_column = columns >= 0
                encoded[block][np.nonzero(has_column)[0], columns[has_column]] = 1
        return encoded

    def _numbers(self, coded: Array, rows: Array) -> Array:
        chosen = coded[rows]
        self._take_log_ratios(chosen)
        numbers = chosen.take(self.numeric_, axis=1)
        _take_logarithms(numbers, self._floors)
        np.copyto(numbers, self.means_, where=np.isnan(numbers))
        if self.scale:
            numbers -= self.means_
            numbers /= self.scales_
        return numbers

    def _take_log_ratios(self, coded: Array) -> None:
        """In place."""
        if len(self._parts):
            coded[:, self._parts] = self.composition_.log_ratios(coded[:, self._parts])

    def in_blocks(self, coded: Array, rows: Array | None = None, outputs: int = 1) -> Iterator[Array]:
        """The encoded rows, a few at a time, which bounds the memory and lets other work take its turn."""
        rows = np.arange(len(coded)) if rows is None else rows
        breadth = max(self.width_, outputs, _BLOCK_CELLS // _MOST_BLOCK_ROWS)
        for block in _blocks(len(rows), breadth):
            yield self.transform_coded(coded, rows[block])

    @property
    def logged_(self) -> list[Any]:
        return [self.schema_.names[j] for j in self.numeric_[~np.isnan(self._floors)]]

    @property
    def names_(self) -> list[str]:
        names = self.schema_.names
        slots = [(j, word) for j, words in self.schema_.levels.items() for word in (*words, msg("(gap)"))]
        levels = [slots[slot] for slot in self._kept]
        return [str(names[j]) for j in self.numeric_] + [joined(" = ", (names[j], word)) for j, word in levels]


def _take_logarithms(numbers: Array, floor: Array) -> None:
    """In place, of the columns that have a floor."""
    chosen = ~np.isnan(floor)
    if chosen.any():
        numbers[:, chosen] = logarithms(numbers[:, chosen], floor[chosen])
