"""Rows that may not be samples. None is dropped: each gets a reason, and a guess that the user can overrule."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow.compute as pc

from prcore.io import numerals
from prcore.io.grid import Grid, holds_text
from prcore.io.top_rows import LOOKED_AT, TopRows
from prcore.text.messages import msg
from prcore.validation import Array


class Why(IntEnum):
    """Up to NO_DOUBT, a row is used as a sample. After it, the row is set aside."""

    SHORT = -3
    ONLY_A_NAME = -2
    NAMED_LIKE_A_SUMMARY = -1
    NO_DOUBT = 0
    ABOVE = 1
    DESCRIBES = 2
    HEADER_AGAIN = 3
    SUMMARY = 4
    REMARK = 5
    LONG = 6
    CHOSEN = 7


REASONS = {
    Why.SHORT: msg("It has too few cells, so its last columns are gaps."),
    Why.ONLY_A_NAME: msg("It has a name and no measurement."),
    Why.NAMED_LIKE_A_SUMMARY: msg("It is named like a total or a statistic, but looks like a sample."),
    Why.ABOVE: msg("It is above the table, as a title is."),
    Why.DESCRIBES: msg("It describes the columns, as units do."),
    Why.HEADER_AGAIN: msg("It repeats the header."),
    Why.SUMMARY: msg("It holds totals, means or other statistics."),
    Why.REMARK: msg("It is a remark below the table."),
    Why.LONG: msg("It has too many cells to match to the columns."),
    Why.CHOSEN: msg("You left it out."),
}


@dataclass(frozen=True)
class Doubt:
    row: int  # its number in the file
    start: str  # its first cells
    why: Why
    used: bool  # whether it is among the samples

    @property
    def reason(self) -> str:
        return REASONS[self.why]


_TOTAL = (
    r"(?:grand |sub-?)?totals?|sum|mean|average|avg|(?:zwischen)?summe|gesamt|mittelwert|moyenne|somme|sous-total"
    r"|promedio|totale|合计|总计|小计|平均值?|均值|итого"
)
_STATISTIC = (
    r"(?:% ?)?(?:r?sd|s\.d|std|st(?:d|andard)?\.? ?(?:dev|deviation|error)|sem?|cv|variance|range"
    r"|min(?:imum)?|max(?:imum)?|median|count|n)|标准差|最[大小]值"
)
_SUMMARY = rf"^(?:({_TOTAL})|{_STATISTIC})\.? ?(?:\(.*\)|%|:|：)?$"
_MOST_SUMMARIES = 200  # a word that names more rows than this is a category
_LAST_ROWS = 10  # in which a remark can stand
_CHECKED = 5  # columns whose arithmetic is checked


def mark_repeated_headers(why: Array, grid: Grid, header: int) -> None:
    """Headers come again where files were joined."""
    same = np.full(len(grid.rows), len(grid.columns) > 1)
    for column in grid.columns[:LOOKED_AT]:
        same &= pc.equal(column, column[header]).to_numpy(zero_copy_only=False)
        if same.sum() < 2:
            return
    why[same & (why == Why.NO_DOUBT)] = Why.HEADER_AGAIN


def mark_summaries(why: Array, grid: Grid, top: TopRows, categories: Collection[str]) -> None:
    """A name such as "Mean" is not enough, since it may be a category: something else must bear it out.

    categories: words that an earlier table's samples hold.
    """
    if not top.numeric.any():
        return
    named = {word: rows for word, rows in _named_rows(why, grid, top) if word not in categories}
    samples = why == Why.NO_DOUBT
    for rows in named.values():
        samples[rows] = False
    evidence = _Evidence(grid, top, samples)
    totals = [rows for word, rows in named.items() if _is_total(word)]
    statistics = [rows for word, rows in named.items() if not _is_total(word)]
    for rows in totals:
        is_common = len(rows) > 1 and len(rows) > samples.sum() / 3  # as a category is
        if not is_common and all(evidence.of_a_summary(i) for i in rows):
            why[rows] = Why.SUMMARY
        elif len(rows) == 1:
            why[rows] = Why.NAMED_LIKE_A_SUMMARY
    for rows in statistics:  # Max or SD can be a sample's name, unless it stands with a total or apart from the rest
        if all(_in_a_summary_block(i, why, samples, grid) for i in rows):
            why[rows] = Why.SUMMARY
    last = np.flatnonzero(samples & (why == Why.NO_DOUBT))[-1:]
    if last.size and evidence.adds_up(last[0]):
        why[last] = Why.SUMMARY


def mark_lone_words(why: Array, grid: Grid, top: TopRows) -> None:
    """A row with one word is a sample with only its name, unless it ends the table and is unlike the names."""
    if len(top.columns) < 2:
        return
    cells_in_row = np.zeros(len(why), int)
    for column in grid.columns:
        cells_in_row += holds_text(column)
        if cells_in_row.min() > 1:
            return
    lone = (cells_in_row == 1) & (why == Why.NO_DOUBT)
    samples = (cells_in_row > 1) & (why <= Why.NO_DOUBT)
    if not samples.any():
        return
    if top.numeric.any():
        for j in top.columns[~top.numeric]:
            why[lone & holds_text(grid.columns[j])] = Why.ONLY_A_NAME
    last_sample = np.flatnonzero(samples)[-1]
    ended = False
    for i in range(max(last_sample + 1, len(why) - _LAST_ROWS), len(why)):
        ended = ended or why[i - 1] in (Why.SUMMARY, Why.REMARK) or _follows_a_blank(i, grid)
        if lone[i] and _is_remark(i, grid, top, samples, ended):
            why[i] = Why.REMARK


def _is_remark(i: int, grid: Grid, top: TopRows, samples: Array, ended: bool) -> bool:
    row = grid.cells([i])[0]
    j = int(np.flatnonzero(row != "")[0])
    text = row[j]
    if not numerals.is_word(text):
        return False
    if ended or j not in top.columns[~top.numeric]:
        return True
    longest_name = pc.utf8_length(grid.columns[j]).to_numpy()[samples].max()
    return bool(len(text) > longest_name + 3 and re.search(r"[ :：，。]", text))


def _named_rows(why: Array, grid: Grid, top: TopRows) -> Iterator[tuple[str, list[int]]]:
    """Each name of a summary, with the rows in which it is the first word."""
    for j in sorted({*top.columns[:2], *top.columns[~top.numeric]}):
        column = grid.columns[j]
        matches = pc.match_substring_regex(column, _SUMMARY, ignore_case=True).to_numpy(zero_copy_only=False)
        rows = np.flatnonzero(matches & (why == Why.NO_DOUBT))
        if not 0 < len(rows) <= _MOST_SUMMARIES:
            continue
        by_word: dict[str, list[int]] = {}
        for i, cells in zip(rows.tolist(), grid.left(j + 1).cells(rows), strict=True):
            if not any(map(numerals.is_word, cells[:-1])):
                by_word.setdefault(cells[-1], []).append(i)
        yield from by_word.items()


def _is_total(word: str) -> bool:
    found = re.match(_SUMMARY, word, re.IGNORECASE)
    return bool(found and found[1])


def _follows_a_blank(i: int, grid: Grid) -> bool:
    """Unless blank rows are usual in the file."""
    return i > 0 and grid.rows[i] - grid.rows[i - 1] > np.median(np.diff(grid.rows[:100]))


def _in_a_summary_block(i: int, why: Array, samples: Array, grid: Grid) -> bool:
    """Whether the run of named rows that holds row i has a summary in it, or starts after a blank row."""
    start = i
    while start > 0 and not samples[start - 1]:
        start -= 1
    end = i + 1
    while end < len(why) and not samples[end]:
        end += 1
    return bool((why[start:end] == Why.SUMMARY).any()) or _follows_a_blank(start, grid)


class _Evidence:
    """What the samples say of another row."""

    def __init__(self, grid: Grid, top: TopRows, samples: Array) -> None:
        self.grid = grid
        self.top = top
        self.samples = samples
        self._values: dict[int, Array] = {}

    def of_a_summary(self, i: int) -> bool:
        if not self.samples.any():
            return False
        return _follows_a_blank(i, self.grid) or self._lacks_a_word(i) or self._sums_up(i)

    def adds_up(self, i: int) -> bool:
        """Whether a row that has no such name holds the sums of its columns."""
        row = self.grid.left(LOOKED_AT).cells([i])[0]
        words = sum(map(numerals.is_word, row))
        columns = self._number_columns(row)
        fewest = 2 if words or all(row) else 1  # one column of a sample can add up by chance
        if words > 1 or len(columns) < fewest:
            return False
        for j in columns:
            first = numerals.values_of(self.grid.columns[j].take([*np.flatnonzero(self.samples[:i])[:50], i]))
            if (abs(first[:-1]) >= abs(first[-1])).any():  # the usual case, settled without reading the column
                return False
            values = self._column(j)
            above = np.nan_to_num(values[:i][self.samples[:i]])
            if np.count_nonzero(above) < 4 or not abs(above.sum() - values[i]) < 1e-3 * abs(values[i]):
                return False
        return True

    def _lacks_a_word(self, i: int) -> bool:
        """Such as the class, which nearly every sample has."""
        for j in self.top.columns[~self.top.numeric]:
            column = self.grid.columns[j]
            if not column[i].as_py() and holds_text(column)[self.samples].mean() > 0.9:
                return True
        return False

    def _sums_up(self, i: int) -> bool:
        """Whether most of a row's numbers are means or totals, of all the samples or of those just above it."""
        row = self.grid.left(LOOKED_AT).cells([i])[0]
        columns = self._number_columns(row)
        above = np.flatnonzero(self.samples[:i])
        breaks = np.flatnonzero(np.diff(above) > 1)
        block = above[breaks[-1] + 1 :] if breaks.size else above
        for rows in (block, np.flatnonzero(self.samples)):
            fitting = sum(_is_mean_or_total(row[j], self._column(j)[i], self._column(j)[rows]) for j in columns)
            if fitting > len(columns) / 2:
                return True
        return False

    def _number_columns(self, row: Array) -> list[int]:
        return [j for j in self.top.columns[self.top.numeric] if numerals.is_number(row[j])][:_CHECKED]

    def _column(self, j: int) -> Array:
        if j not in self._values:
            self._values[j] = numerals.values_of(self.grid.columns[j])
        return self._values[j]


def _is_mean_or_total(text: str, value: float, others: Array) -> bool:
    others = others[~np.isnan(others)]
    if len(others) < 2:
        return False
    fraction = re.search(r"[.,]([0-9]+)", text)
    rounding = 0.5 * 10.0 ** -min(len(fraction[1]), 9) if fraction else 0.5
    is_mean = abs(value - others.mean()) <= rounding
    is_total = abs(value - others.sum()) <= rounding + 0.05 * abs(others).sum()
    return bool(is_mean or is_total)
