"""Reading a column of text as numbers or as words, with a note of every liberty taken."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from prcore.io import numerals
from prcore.io.names import names_a_label
from prcore.io.notes import Notes
from prcore.io.numerals import LARGEST, NUMBER_GAPS, TEXT_GAPS, UNDETECTED_AMONG_NUMBERS, Numeral
from prcore.io.word_columns import WordReader, without_gaps
from prcore.text.lists import some
from prcore.text.messages import msg, plural
from prcore.validation import Array

GAP_CODES = (-999.0, -999.9, -999.25, -9999.0, -9999.9, -99999.0, -999999.0)
_SAMPLE = 200  # cells that show whether a column is worth reading as numbers
_MOST_LEVELS = 20  # different numbers in a column that may be categories
_CODE = r"^(?:0[0-9]+|[0-9]{17,})$"  # reading 007 or a barcode as a number would change it
_SECTION = re.compile(r"[0-9]+\.[1-9][0-9]?")


@dataclass
class ColumnReader:
    rows: Array  # each cell's row in the file
    decimals: str  # the decimal marks to try, the likelier first
    words: WordReader
    notes: Notes
    gaps: tuple[str, ...] = ()  # more marks of a missing value
    gap_codes: bool = True
    stored: bool = False  # whether numbers came from a binary file, and so have a point whatever the text has

    def __post_init__(self) -> None:
        self._number_gaps = pa.array(sorted({*NUMBER_GAPS, *self.gaps}))
        self._text_gaps = pa.array(sorted({*TEXT_GAPS, *self.gaps}))
        self._gap_values = [found.value for gap in self.gaps if (found := numerals.parse(gap, self.decimals))]

    def read(self, name: str, cells: pa.Array, kind: str | None, before: pd.Series | None) -> Any:
        """Numbers or words, with NaN for a gap.

        kind: "number", "text", or None to decide. before: the same column in a table that was read earlier.
        """
        earlier = np.empty(0)
        if before is not None and before.dtype.kind in "if":
            earlier = before.to_numpy(float)
        if before is not None and kind is None:
            kind = "number" if earlier.size else "text"
        if kind is None and _are_plainly_words(cells):
            kind = "text"
        values = None if kind == "text" else self._numbers(name, cells, kind == "number", earlier)
        if values is None:
            return self.words.read(name, cells)
        if self._gap_values:
            values = np.where(np.isin(values, self._gap_values), np.nan, values)
        if self.gap_codes and (values <= max(GAP_CODES)).any():
            values = self._without_gap_codes(name, values, earlier)
        if (values == values.round()).all() and abs(values).max() < 2**53:
            return values.astype(np.int64)
        return values

    def _numbers(self, name: str, cells: pa.Array, insist: bool, earlier: Array) -> Array | None:
        present = without_gaps(cells, self._number_gaps)
        if present.null_count == len(cells) and not insist:  # such as a column of the one word "None"
            return np.full(len(cells), np.nan) if pc.all(pc.is_in(cells, self._text_gaps)).as_py() else None
        values = self._plain(present)
        if values is None:
            undetected = pc.match_substring_regex(cells, UNDETECTED_AMONG_NUMBERS, ignore_case=True)
            if undetected.true_count:
                return self._with_undetected(name, cells, undetected, insist, earlier)
            values = self._written(name, present, insist)
        if values is None:
            return None
        if not insist and (_are_codes(present, values) or self._are_sections(name, present, values)):
            return None
        unread = ~(abs(values) <= LARGEST)
        if unread.sum() > present.null_count:
            wrong = np.flatnonzero(unread & present.is_valid().to_numpy(zero_copy_only=False))
            places = [msg("“{text}” in row {row}", text=cells[i].as_py()[:30], row=self.rows[i]) for i in wrong[:3]]
            note = plural(
                "{column}: {places} is not a usable number, so it is a gap.",
                "{column}: {places} are not usable numbers, so they are gaps.",
                len(wrong),
                column=name,
                places=some(places, len(wrong)),
            )
            self.notes.add("slips", note)
        return np.where(unread, np.nan, values)

    def _are_sections(self, name: str, cells: pa.Array, values: Array) -> bool:
        """Whether a few labels such as 1.1, 1.2 and 1.10 fill the column. As numbers, two of them would be one."""
        if len(np.unique(values[:_SAMPLE])) > min(_MOST_LEVELS, len(values) / 4):
            return False
        counted = cells.drop_null().value_counts()
        if len(counted) > _MOST_LEVELS:
            return False
        repeats = dict(zip(counted.field("values").to_pylist(), counted.field("counts").to_pylist(), strict=True))
        if not all(map(_SECTION.fullmatch, repeats)):
            return False
        for short, n in repeats.items():
            long = f"{short}0"
            if min(n, repeats.get(long, 0)) > max(1, n / 10, repeats.get(long, 0) / 10):
                note = msg(
                    "{column} is read as categories, since it has both “{short}” and “{long}”.",
                    column=name,
                    short=short,
                    long=long,
                )
                self.notes.add("sections", note)
                return True
        return False

    def _without_gap_codes(self, name: str, values: Array, earlier: Array) -> Array:
        """-999 and its kin are gaps, unless the column's other values are of their size."""
        others = np.concatenate([values[~np.isin(values, GAP_CODES)], earlier])
        others = others[~np.isnan(others)]
        for code in GAP_CODES:
            coded = values == code
            if not coded.any():
                continue
            among_its_like = (others <= code / 10).any()
            once_among_large = coded.sum() == 1 and others.size and np.median(abs(others)) >= -code / 2
            if among_its_like:
                continue
            if once_among_large:
                note = msg(
                    "{column}: {code:g} is kept as a number. If it stands for a gap, add it to the marks of a gap.",
                    column=name,
                    code=code,
                )
            else:
                values = np.where(coded, np.nan, values)
                note = plural(
                    "{column}: {code:g} lies far from the other values, so it is read as a gap in {n:,} row.",
                    "{column}: {code:g} lies far from the other values, so it is read as a gap in {n:,} rows.",
                    coded.sum(),
                    column=name,
                    code=code,
                )
            self.notes.add("gap codes", note)
        return values

    def _with_undetected(
        self, name: str, cells: pa.Array, undetected: pa.Array, insist: bool, earlier: Array
    ) -> Array | None:
        """A cell such as "<LOD" gives no limit, but the limit is at most the least value that was measured."""
        values = self._numbers(name, pc.if_else(undetected, "", cells), insist, earlier)
        if values is None:
            return None
        half_the_least = values[values > 0].min(initial=np.inf) / 2
        least_earlier = earlier[earlier > 0].min(initial=np.inf)
        value = min(half_the_least, least_earlier)
        if value == np.inf:
            return values if insist else None
        facts = {"column": name, "value": float(value)}
        if value == half_the_least:
            note = plural(
                "{column}: {n:,} value below an unstated detection limit is set to {value:g}, half the least measured.",
                "{column}: {n:,} values below an unstated detection limit are set to {value:g}, half the least "
                "measured.",
                undetected.true_count,
                **facts,
            )
        else:
            note = plural(
                "{column}: {n:,} value below an unstated detection limit is set to {value:g}, the first table's least.",
                "{column}: {n:,} values below an unstated detection limit are set to {value:g}, the first table's "
                "least.",
                undetected.true_count,
                **facts,
            )
        self.notes.add("limits", note)
        return np.where(undetected.to_numpy(zero_copy_only=False), value, values)

    def _plain(self, cells: pa.Array) -> Array | None:
        """The usual case, at full speed: nothing but digits and the table's decimal mark."""
        if self.decimals[0] == "," and not self.stored:
            if pc.any(pc.match_substring(cells, ".")).as_py():
                return None
            cells = pc.replace_substring(cells, ",", ".")
        try:
            cells[:_SAMPLE].cast(pa.float64())  # failing is slow, so a column of words does it on few
            return cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
        except pa.ArrowInvalid:
            return None

    def _written(self, name: str, cells: pa.Array, insist: bool) -> Array | None:
        """Numbers with thousands marks, limits, units or slips among them. None if the column is words."""
        filled = np.flatnonzero(cells.is_valid().to_numpy(zero_copy_only=False))
        sample = cells.take(filled[:: max(1, len(filled) // _SAMPLE)]).to_pylist()
        numbers = sum(n for cell, n in Counter(sample).items() if numerals.parse(cell, self.decimals))
        if not insist and numbers <= len(sample) / 2:
            return None
        decimals = self._decimals_of(sample)
        encoded = cells.dictionary_encode()
        texts = encoded.dictionary
        codes = encoded.indices.fill_null(len(texts)).to_numpy()
        repeats = np.bincount(codes, minlength=len(texts) + 1)[:-1]
        values, dressed = numerals.parse_all(texts, decimals, self.stored)

        _read_flags(values, dressed)
        unit = _usual_unit(dressed, repeats)
        if unit and not insist and names_a_label(name) and _are_few_and_whole(values, repeats):
            return None  # classes such as "1 组" and "2 组" keep their names
        other_units = [i for i, numeral in dressed.items() if numeral.unit not in ("", unit)]
        values[other_units] = np.nan  # 5 g among milligrams is not 5
        has_limits = any(numeral.limit for numeral in dressed.values())
        if not insist and not _mostly_numbers(values, repeats, has_limits):
            return None
        if unit:
            self.notes.add(
                "units", msg("{column}: the unit “{unit}” was taken off the numbers.", column=name, unit=unit)
            )
        self._note_dressing(name, dressed, repeats)
        marked = next((cell for cell in sample if numerals.other(decimals[0]) in cell), "")
        example = numerals.parse(marked, decimals)
        if example and not self.stored:
            note = msg("{column}: “{text}” is read as {value:.15g}.", column=name, text=marked, value=example.value)
            self.notes.add("thousands", note)
        return np.append(values, np.nan)[codes]

    def _note_dressing(self, name: str, dressed: dict[int, Numeral], repeats: Array) -> None:
        if remarked := [i for i, numeral in dressed.items() if numeral.remark]:
            note = plural(
                "{column}: “{remark}” was taken off {n:,} number.",
                "{column}: “{remark}” and the like were taken off {n:,} numbers.",
                repeats[remarked].sum(),
                column=name,
                remark=dressed[remarked[0]].remark.strip(),
            )
            self.notes.add("remarks", note)
        if below := sum(repeats[i] for i, numeral in dressed.items() if numeral.limit == "<"):
            note = plural(
                "{column}: {n:,} value below a detection limit is set to half the limit.",
                "{column}: {n:,} values below a detection limit are set to half the limit.",
                below,
                column=name,
            )
            self.notes.add("limits", note)
        if above := sum(repeats[i] for i, numeral in dressed.items() if numeral.limit == ">"):
            note = plural(
                "{column}: {n:,} value above a limit is set to the limit.",
                "{column}: {n:,} values above a limit are set to the limit.",
                above,
                column=name,
            )
            self.notes.add("limits", note)

    def _decimals_of(self, sample: list[str]) -> str:
        """A column whose own cells settle the decimal mark need not follow the rest of the table."""
        votes = numerals.decimal_votes(sample)
        first = self.decimals[0]
        return self.decimals[::-1] if votes[numerals.other(first)] > votes[first] else self.decimals


def _are_plainly_words(cells: pa.Array) -> bool:
    """A few cells from all over the column settle the usual case, and the first settles it for numbers."""
    if not numerals.is_word(cells[0].as_py()):
        return False
    return all(map(numerals.is_word, set(cells[:: max(1, len(cells) // 30)].to_pylist())))


def _are_codes(cells: pa.Array, values: Array) -> bool:
    first = values[:_SAMPLE]
    first = first[np.isfinite(first)]
    if (first != first.round()).any() or not pc.all(pc.ascii_is_decimal(cells)).as_py():
        return False
    return bool(pc.any(pc.match_substring_regex(cells.unique(), _CODE)).as_py())


def _are_few_and_whole(values: Array, repeats: Array) -> bool:
    return len(values) <= min(_MOST_LEVELS, repeats.sum() / 2) and bool((values == values.round()).all())


def _read_flags(values: Array, dressed: dict[int, Numeral]) -> None:
    """Laboratories put J after an estimate, and U after the limit of what they did not detect.

    They are flags, and not units, where some of the column's numbers stand bare.
    """
    if np.isfinite(values).sum() <= len(dressed):
        return
    for i, numeral in dressed.items():
        if numeral.unit == "J":
            dressed[i] = Numeral(numeral.value, numeral.limit, remark="J")
        elif numeral.unit == "U" and not numeral.limit:
            dressed[i] = Numeral(numeral.value / 2, "<")
            values[i] /= 2


def _usual_unit(dressed: dict[int, Numeral], repeats: Array) -> str:
    """The unit that most of a column's cells have, or ""."""
    units: Counter[str] = Counter()
    for i, numeral in dressed.items():
        units[numeral.unit] += repeats[i]
    return next((unit for unit, n in units.items() if n > repeats.sum() / 2), "")


def _mostly_numbers(values: Array, repeats: Array, has_limits: bool) -> bool:
    """Whether the words among the numbers are slips, and not categories like the last of 2, 3, 4, "more"."""
    words = np.isnan(values)
    numbers = values[~words]
    slips = repeats[words].sum()
    if slips >= repeats.sum() / 2:
        return False
    few_levels = len(numbers) <= _MOST_LEVELS and not has_limits and (numbers == numbers.round()).all()
    if few_levels and repeats[words].max(initial=0) >= 3:
        return False
    return bool(slips <= max(1, repeats.sum() / 10) or len(numbers) > 3 * words.sum())
