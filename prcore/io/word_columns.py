"""Reading a column of text as words: its gaps, and the spellings that mean the same."""

import unicodedata
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from prcore.io.names import fold
from prcore.io.notes import Notes
from prcore.io.numerals import NUMBER_GAPS, TEXT_GAPS
from prcore.text.lists import quoted, some
from prcore.text.messages import msg, plural
from prcore.validation import Array

_MOST_SPELLINGS = 5000  # with more different values, a column holds no categories to merge
_LONGEST_CATEGORY = 200  # bytes, on average; longer cells are free text
_MOST_LEVELS = 20  # of a column that is held compactly


class WordReader:
    def __init__(self, notes: Notes, gaps: tuple[str, ...], merge: bool, compact: bool) -> None:
        """gaps: more marks of a missing value. compact: whether a few recurring words become a Categorical."""
        self.notes = notes
        self.merge = merge
        self.compact = compact
        self._gaps = pa.array(sorted({*TEXT_GAPS, *gaps}))
        self._dtypes: dict[tuple[str, ...], Any] = {}  # columns with the same words share one

    def read(self, name: str, cells: pa.Array) -> Any:
        words = self._tidy(name, cells)
        if not self.compact or len(distinct := words.unique().drop_null()) > _MOST_LEVELS:
            return pd.array(words, "str")
        levels = tuple(sorted(distinct.to_pylist()))
        if levels not in self._dtypes:
            self._dtypes[levels] = pd.CategoricalDtype(list(levels))
        codes = pc.index_in(words, pa.array(levels, pa.string())).fill_null(-1).to_numpy()
        return pd.Categorical.from_codes(codes, dtype=self._dtypes[levels], validate=False)

    def _tidy(self, name: str, cells: pa.Array) -> pa.Array:
        words = without_gaps(cells, self._gaps)
        if words.nbytes > _LONGEST_CATEGORY * len(words):
            return words
        encoded = words.dictionary_encode()
        if len(encoded.dictionary) > _MOST_SPELLINGS:
            return words
        spellings = encoded.dictionary.to_pylist()
        if like_gaps := [word for word in spellings if word in NUMBER_GAPS and word.isalpha()]:
            note = plural(
                "{column}: {words} is kept as written, and not taken for a gap.",
                "{column}: {words} are kept as written, and not taken for gaps.",
                len(like_gaps),
                column=name,
                words=quoted(like_gaps),
            )
            self.notes.add("like gaps", note)
        repeats = np.bincount(encoded.indices.drop_null().to_numpy(), minlength=len(spellings))
        if _heads_blocks(words, repeats):
            note = msg(
                "{column} has a value only at the top of each block of rows. If that holds for the rows below it, "
                "fill it down or merge the cells in your spreadsheet.",
                column=name,
            )
            self.notes.add("blocks", note)
        usual = _usual_spellings(dict(zip(spellings, repeats.tolist(), strict=True))) if self.merge else {}
        if usual:
            changes = [msg("“{word}” as “{usual}”", word=word, usual=usual[word]) for word in list(usual)[:3]]
            self.notes.add(
                "spellings", msg("{column}: read {changes}.", column=name, changes=some(changes, len(usual)))
            )
        tidy = [unicodedata.normalize("NFC", usual.get(word, word)).replace("\u00a0", " ") for word in spellings]
        return words if tidy == spellings else pa.array(tidy, pa.string()).take(encoded.indices)


def without_gaps(cells: pa.Array, gaps: pa.Array) -> pa.Array:
    """The cells with null for each gap. The text itself is not copied."""
    is_gap = pc.is_in(cells, gaps).to_numpy(zero_copy_only=False)
    if not is_gap.any():
        return cells
    valid = np.packbits(np.concatenate([np.zeros(cells.offset, bool), ~is_gap]), bitorder="little")
    buffers = [pa.py_buffer(valid), *cells.buffers()[1:]]
    return pa.Array.from_buffers(cells.type, len(cells), buffers, offset=cells.offset)


def _heads_blocks(words: pa.Array, repeats: Array) -> bool:
    """Whether the first row has a word, and each word comes once, with a gap below it."""
    if len(repeats) < 2 or repeats.max() > 1 or words.null_count < len(repeats):
        return False
    filled = np.flatnonzero(words.is_valid().to_numpy(zero_copy_only=False))
    return bool(filled[0] == 0 and (np.diff(filled, append=len(words)) > 1).all())


def _usual_spellings(repeats: dict[str, int]) -> dict[str, str]:
    """Each rarer spelling of a word, with its commonest one."""
    commonest: dict[str, str] = {}
    usual = {}
    for word in sorted(repeats, key=lambda word: -repeats[word]):
        leader = commonest.setdefault(fold(word), word)
        # In a short symbol the case can be the meaning, as in the genotypes AA, Aa and aa.
        distinct = len(word) <= 2 and word.isascii() and repeats[word] > repeats[leader] / 5
        if word != leader and not distinct and repeats[leader] > 1:
            usual[word] = leader
    return usual
