"""From a table with words and gaps to the matrix that the methods need, in two steps.

A `Schema` writes the table as numbers without learning anything from them, so that is done once.
An `Encoder` fills gaps, scales and expands categories, which it learns afresh in every fold.
"""

import re
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from prcore.base import Transformer
from prcore.errors import InputError
from prcore.features.scaler import Scaler
from prcore.io import limits
from prcore.io.column_types import fold
from prcore.io.numerals import LARGEST, NUMBER_GAPS
from prcore.notation import count
from prcore.tabular.roles import as_frame, is_numeric, match_columns
from prcore.text.lists import quoted
from prcore.validation import Array

MOST_LEVELS = 30  # of a category that get a column; the rarer ones get none
UNSEEN = -1
_BLOCK_CELLS = 500_000  # copied at a time
_PADDED = re.compile(r"(-?)0*([0-9]+?)(?:[.,]0+|([.,][0-9]*?)0*)?")


def as_word(value: Any) -> str:
    """A category's name, the same whether a file gave it as 4, 4.0 or "4"."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def positions_in(known: Any, column: pd.Series) -> Array:
    """Each cell's place among the known words, in any spelling: NaN for a gap, and UNSEEN for a new word."""
    codes, values = pd.factorize(column)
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

    @classmethod
    def of(cls, frame: pd.DataFrame) -> Self:
        worded = [j for j, dtype in enumerate(frame.dtypes) if not is_numeric(dtype)]
        levels = {j: tuple(sorted({*map(as_word, frame.iloc[:, j].dropna().unique().tolist())})) for j in worded}
        return cls(tuple(frame.columns.tolist()), levels)

    @property
    def numeric(self) -> list[int]:
        return [j for j in range(len(self.names)) if j not in self.levels]

    def matrix(self, frame: pd.DataFrame) -> Array:
        """(n, d), with NaN for a gap and a word's position among its levels. Columns match by name."""
        frame = frame[match_columns(frame, self.names)]
        plain = [j for j, dtype in enumerate(frame.dtypes) if j not in self.levels and is_numeric(dtype)]
        coded = np.empty(frame.shape)
        for start in range(0, len(frame), step := max(1, _BLOCK_CELLS // max(1, len(plain)))):
            coded[start : start + step, plain] = frame.iloc[start : start + step, plain].to_numpy(
                float, na_value=np.nan
            )
        for j in sorted({*range(len(self.names))} - {*plain}):
            column = frame.iloc[:, j]
            coded[:, j] = positions_in(self.levels[j], column) if j in self.levels else _numbers(column)
        coded[~((coded <= LARGEST) & (coded >= -LARGEST))] = np.nan
        return coded

    def doubts(self, coded: Array, ranges: Array) -> list[str]:
        """Signs that new rows are spelled or measured otherwise than those whose `ranges_of` is given."""
        notes = []
        if new := [self.names[j] for j in self.levels if (coded[:, j] == UNSEEN).any()]:
            notes.append(f"Categories that were not in training, in {quoted(new)}, count for nothing.")
        low, high = ranges
        beyond = (coded < 2 * low - high) | (coded > 2 * high - low) | ((coded > 0) & (coded < low / 10))
        beyond[:, list(self.levels)] = False
        if far := [self.names[j] for j in np.flatnonzero(beyond.any(axis=0))]:
            rows = count(beyond.any(axis=1).sum(), "row")
            notes.append(f"{rows} with values far outside those of training, in {quoted(far)}. Check the units.")
        return notes


def ranges_of(coded: Array) -> Array:
    """(2, d): the least and the greatest value of each column."""
    return np.array([np.fmin.reduce(coded), np.fmax.reduce(coded)])


def _numbers(column: pd.Series) -> Array:
    values = pd.to_numeric(column.astype(object), errors="coerce")
    if (words := column[values.isna() & column.notna() & ~column.isin(NUMBER_GAPS)]).size:
        raise InputError(
            f"“{column.name}” held numbers in training, but here it holds “{words.iloc[0]}”. Correct it, or read the "
            "file with read_table(..., like=the training table)."
        )
    return values.to_numpy(float, na_value=np.nan)


@dataclass(eq=False)
class Encoder(Transformer):
    """Numbers first, with a gap filled by the column's mean; then a 0-or-1 column for each level of a category.

    A gap in a category is a level like any other. `scale` standardises the numbers.
    Fitted: for each column of the result, `names_` and `sources_`, the position of the column that it came from.
    """

    scale: bool = True

    def fit(self, X: Any, y: Any = None) -> Self:
        frame = as_frame(X)
        schema = Schema.of(frame)
        return self.fit_coded(schema, schema.matrix(frame))

    def transform(self, X: Any) -> Array:
        self._require_fit()
        return self.transform_coded(self.schema_.matrix(as_frame(X)))

    def fit_coded(self, schema: Schema, coded: Array) -> Self:
        self.schema_, self.n_features_in_, self.numeric_ = schema, len(schema.names), np.array(schema.numeric, int)
        numbers = coded.take(self.numeric_, axis=1)
        known = ~np.isnan(numbers)
        first = numbers[known.argmax(axis=0), range(numbers.shape[1])]  # a constant column must stay constant
        offset = np.sum(numbers - first, axis=0, where=known) / np.maximum(1, known.sum(axis=0))
        self.means_ = np.nan_to_num(first + offset)
        np.copyto(numbers, self.means_, where=~known)
        self.scaler_ = Scaler().fit(numbers) if self.scale and numbers.size else None
        self.kept_ = {}
        for j in schema.levels:
            levels, repeats = np.unique(self._level(coded, j), return_counts=True)
            self.kept_[j] = np.sort(levels[np.argsort(-repeats, kind="stable")[:MOST_LEVELS]])
        self.sources_ = [*schema.numeric, *(j for j, kept in self.kept_.items() for _ in kept)]
        self.width_ = len(self.sources_)
        return self

    def transform_coded(self, coded: Array) -> Array:
        if len(coded) * self.width_ > 3 * limits.TABLE_CELLS:
            raise InputError("With a column for each category, the table is too large. Leave out some categories.")
        numbers = coded.take(self.numeric_, axis=1)
        np.copyto(numbers, self.means_, where=np.isnan(numbers))
        parts = [self.scaler_.transform(numbers) if self.scaler_ else numbers]
        parts += [self._level(coded, j)[:, None] == kept for j, kept in self.kept_.items()]
        return np.hstack(parts) if parts[1:] else parts[0]

    def _level(self, coded: Array, j: int) -> Array:
        return np.nan_to_num(coded[:, j], nan=len(self.schema_.levels[j])).astype(int)

    @property
    def names_(self) -> list[str]:
        names, levels = self.schema_.names, self.schema_.levels
        words = {j: (*levels[j], "(gap)") for j in levels}
        return [str(names[j]) for j in self.numeric_] + [
            f"{names[j]} = {words[j][level]}" for j, kept in self.kept_.items() for level in kept
        ]
