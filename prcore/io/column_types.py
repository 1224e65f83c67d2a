"""Reading a column of text as numbers or as words, with a note of every liberty taken."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from prcore.io import numerals
from prcore.io.numerals import LARGEST, NUMBER_GAPS, TEXT_GAPS, Numeral
from prcore.notation import count
from prcore.text.lists import listed, some
from prcore.validation import Array

_SAMPLE = 200  # cells that show whether a column is worth reading as numbers
_MOST_SPELLINGS = 5000  # with more different values, a column holds no categories to merge
_CODE = r"^(?:0[0-9]+|[0-9]{17,})$"  # reading 007 or a barcode as a number would change it
_UNDETECTED = r"^(?:< ?(?:lod|loq|lld|m?dl|d\.l\.)|b\.?d\.?l\.?|b\.d\.|below (?:lod|detection(?: limit)?))$"
_NOTHING = pa.scalar(None, pa.string())


def fold(word: str) -> str:
    """What is left of a word without its letter case, odd spaces and a final full stop."""
    plain = unicodedata.normalize("NFKC", word).casefold()
    return " ".join(re.sub(r"[\x00-\x08\u200b\ufeff]", "", plain).split()).removesuffix(".") or word


@dataclass
class ColumnReader:
    rows: Array  # each cell's row in the file
    decimals: str  # the decimal marks to try, the likelier first
    gaps: tuple[str, ...] = ()  # more marks of a missing value
    merge: bool = True
    stored: bool = False  # whether numbers came from a binary file, and so have a point whatever the text has
    notes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by kind
    earlier: dict[str, pd.Series] = field(default_factory=dict)  # the same columns in a table that was read before

    def __post_init__(self) -> None:
        self._number_gaps = pa.array(sorted({*NUMBER_GAPS, *self.gaps}))
        self._text_gaps = pa.array(sorted({*TEXT_GAPS, *self.gaps}))
        self._gap_values = [found.value for gap in self.gaps if (found := numerals.parse(gap, self.decimals))]

    def read(self, name: str, cells: pa.Array, kind: str | None) -> Array | pa.Array:
        """Numbers with NaN for a gap, or words with null. `kind` is "number", "text", or None to decide."""
        if kind is None and name in self.earlier:
            kind = "number" if self.earlier[name].dtype.kind in "if" else "text"
        values = None if kind == "text" else self._numbers(name, cells, insist=kind == "number")
        if values is None:
            return self._words(name, cells)
        if self._gap_values:
            values = np.where(np.isin(values, self._gap_values), np.nan, values)
        return values.astype(np.int64) if (values == values.round()).all() and abs(values).max() < 2**53 else values

    def _numbers(self, name: str, cells: pa.Array, insist: bool) -> Array | None:
        present = pc.if_else(pc.is_in(cells, self._number_gaps), _NOTHING, cells)
        if present.null_count == len(cells) and not insist:  # such as a column of the one word "None"
            return np.full(len(cells), np.nan) if pc.all(pc.is_in(cells, self._text_gaps)).as_py() else None
        values = self._plain(present)
        if values is None and pc.any(low := pc.match_substring_regex(cells, _UNDETECTED, ignore_case=True)).as_py():
            return self._with_undetected(name, cells, low, insist)
        if values is None:
            values = self._written(name, present, insist)
        if values is None or (not insist and _are_codes(present, values)):
            return None
        unread = ~(abs(values) <= LARGEST)
        if unread.sum() > present.null_count:
            wrong = np.flatnonzero(unread & present.is_valid().to_numpy(zero_copy_only=False))
            places = [f"“{cells[i].as_py()[:30]}” in row {self.rows[i]}" for i in wrong[:3]]
            verdict = (
                "is not a usable number, so it is a gap" if len(wrong) == 1 else "are not numbers, so they are gaps"
            )
            self.notes["cells that are not numbers"].append(f"{name}: {some(places, len(wrong))} {verdict}.")
        return np.where(unread, np.nan, values)

    def _with_undetected(self, name: str, cells: pa.Array, low: pa.Array, insist: bool) -> Array | None:
        """A cell such as "<LOD" gives no limit, but the limit is at most the least value that was measured."""
        values = self._numbers(name, pc.if_else(low, "", cells), insist)
        if values is None:
            return None
        least = [(values[values > 0].min(initial=np.inf) / 2, "half the least that was measured")]
        if (before := self.earlier.get(name)) is not None and before.dtype.kind in "if":
            least.append((before[before > 0].to_numpy(float).min(initial=np.inf), "the least in the first table"))
        below, (value, reason) = low.to_numpy(zero_copy_only=False), min(least)
        if value == np.inf:
            return values if insist else None
        self.notes["detection limits"].append(
            f"{name}: {count(int(below.sum()), 'value')} below an unstated detection limit set to {value:g}, {reason}."
        )
        return np.where(below, value, values)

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
        filled = cells.drop_null()
        sample = filled[:: max(1, len(filled) // _SAMPLE)].to_pylist()
        if not insist and sum(numerals.parse(cell, self.decimals) is not None for cell in sample) <= len(sample) / 2:
            return None
        decimals = self._decimals_of(sample)
        encoded = cells.dictionary_encode()
        texts, codes = encoded.dictionary, encoded.indices.fill_null(len(encoded.dictionary)).to_numpy()
        repeats = np.bincount(codes, minlength=len(texts) + 1)[:-1]
        values, odd = self._parse(texts, decimals)
        units: Counter[str] = Counter()
        for i, numeral in odd.items():
            units[numeral.unit] += repeats[i] * bool(numeral.unit)
        unit = max(units, key=units.__getitem__, default="")
        if units[unit] <= len(filled) / 2:
            unit = ""
        odd_unit = [i for i, numeral in odd.items() if numeral.unit not in ("", unit)]
        values[odd_unit] = np.nan  # 5 g among milligrams is not 5
        if not insist and not _mostly_numbers(values, repeats, [i for i in odd if odd[i].limit]):
            return None
        if unit:
            self.notes["units"].append(f"{name}: the unit “{unit}” was taken off the numbers.")
        if remarked := [i for i, numeral in odd.items() if numeral.remark]:
            self.notes["uncertainties or stars"].append(
                f"{name}: “{odd[remarked[0]].remark.strip()}” and the like were taken off "
                f"{count(int(repeats[remarked].sum()), 'number')}."
            )
        below, above = (int(sum(repeats[i] for i in odd if odd[i].limit == sign)) for sign in "<>")
        parts = [f"{count(below, 'value')} below a detection limit set to half the limit"] * bool(below)
        parts += [f"{count(above, 'value')} above a limit set to the limit"] * bool(above)
        if parts:
            self.notes["detection limits"].append(f"{name}: {listed(parts)}.")
        marked = next((cell for cell in sample if numerals.other(decimals[0]) in cell), "")
        if (example := numerals.parse(marked, decimals)) and not self.stored:
            self.notes["thousands marks"].append(f"{name}: “{marked}” is read as {example.value:.15g}.")
        return np.append(values, np.nan)[codes]

    def _decimals_of(self, sample: list[str]) -> str:
        """A column whose own cells settle the decimal mark need not follow the rest of the table."""
        votes, first = numerals.decimal_votes(sample), self.decimals[0]
        return self.decimals[::-1] if votes[numerals.other(first)] > votes[first] else self.decimals

    def _parse(self, texts: pa.Array, decimals: str) -> tuple[Array, dict[int, Numeral]]:
        """The value of each text, and what was found in those that are more than a bare number."""
        decimal = decimals[0]
        bare = pc.match_substring_regex(texts, f"^{numerals.pattern(decimal)}$")
        if self.stored and decimal == ",":
            bare = pc.and_not(bare, pc.match_substring(texts, "."))
        digits = pc.replace_substring_regex(pc.if_else(bare, texts, _NOTHING), f"[{numerals.other(decimal)}' ]", "")
        values = pc.replace_substring(digits, ",", ".").cast(pa.float64()).to_numpy(zero_copy_only=False).copy()
        rest, odd = np.flatnonzero(np.isnan(values)), {}
        for i, text in zip(rest.tolist(), texts.take(rest).to_pylist(), strict=True):
            if numeral := numerals.parse(text, "." if self.stored and "," not in text else decimals):
                values[i], odd[i] = numeral.value, numeral
        return values, odd

    def _words(self, name: str, cells: pa.Array) -> pa.Array:
        words = pc.if_else(pc.is_in(cells, self._text_gaps), _NOTHING, cells)
        encoded = words.dictionary_encode()
        if len(encoded.dictionary) > _MOST_SPELLINGS:
            return words
        spellings = encoded.dictionary.to_pylist()
        if doubtful := [f"“{word}”" for word in spellings if word in NUMBER_GAPS and word.isalpha()]:
            self.notes["words like NA"].append(f"{name}: {listed(doubtful)} kept as written, not taken for a gap.")
        repeats = np.bincount(encoded.indices.drop_null().to_numpy(), minlength=len(spellings))
        usual = _usual_spellings(dict(zip(spellings, repeats.tolist(), strict=True))) if self.merge else {}
        if changes := [f"“{word}” as “{usual[word]}”" for word in usual if usual[word] != word]:
            self.notes["spellings"].append(f"{name}: read {some(changes[:3], len(changes))}.")
        tidy = [unicodedata.normalize("NFC", usual.get(word, word)).replace("\u00a0", " ") for word in spellings]
        return pa.array(tidy, pa.string()).take(encoded.indices)


def _are_codes(cells: pa.Array, values: Array) -> bool:
    whole = not (values[:_SAMPLE] != values[:_SAMPLE].round())[np.isfinite(values[:_SAMPLE])].any()
    if not whole or not pc.all(pc.ascii_is_decimal(cells)).as_py():
        return False
    return bool(pc.any(pc.match_substring_regex(cells.unique(), _CODE)).as_py())


def _mostly_numbers(values: Array, repeats: Array, limits: list[int]) -> bool:
    """Whether the words among the numbers are slips, and not categories like the last of 2, 3, 4, "more"."""
    words = np.isnan(values)
    numbers, slips = values[~words], repeats[words].sum()
    if slips >= repeats.sum() / 2:
        return False
    few_levels = len(numbers) <= 20 and not limits and (numbers == numbers.round()).all()
    if few_levels and repeats[words].max(initial=0) >= 3:
        return False
    return bool(slips <= max(1, repeats.sum() / 10) or len(numbers) > 3 * words.sum())


def _usual_spellings(repeats: dict[str, int]) -> dict[str, str]:
    """Each spelling with the commonest one of the same word."""
    commonest: dict[str, str] = {}
    usual = {}
    for word in sorted(repeats, key=lambda word: -repeats[word]):
        leader = commonest.setdefault(fold(word), word)
        # In a short symbol the case can be the meaning, as in the genotypes AA, Aa and aa.
        distinct = len(word) <= 2 and word.isascii() and repeats[word] > repeats[leader] / 5
        usual[word] = word if distinct or repeats[leader] == 1 else leader
    return usual
