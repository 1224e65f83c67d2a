"""Tables with a sample in each column, as spectra and gene expression often come."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa

from prcore.io import limits, numerals
from prcore.io.grid import MARGIN, Grid
from prcore.io.spectra import FEWEST_READINGS, is_axis
from prcore.io.top_rows import UNIT, TopRows
from prcore.text.messages import msg
from prcore.validation import Array

_FEWEST_SAMPLES = 6
_CLASS_CELLS = 2000  # of a row, in which a second class must show
_AXIS = re.compile(r"wave|welle|longueur|raman|shift|ppm$|nm$|cm-1|1/cm|m/z|2.?(?:theta|θ)|波长|波数", re.IGNORECASE)


def find_orientation(grid: Grid, top: TopRows) -> str:
    """Where the samples are: "rows", "columns", or "unsure" if there is only one sign of columns.

    One sign is a row of classes. The other is that numbers are more alike along rows than down columns.
    """
    numeric_rows = top.number.sum(axis=1) > top.word.sum(axis=1)
    has_column_of_words = top.word[numeric_rows, 1:].sum(axis=0).max(initial=0) > numeric_rows.sum() / 2
    if grid.names is not None or len(top.columns) < _FEWEST_SAMPLES:
        return "rows"
    worded = np.flatnonzero(top.full & (top.word.sum(axis=1) > top.number.sum(axis=1)))
    ends = {*worded[:5].tolist(), len(grid.rows) - 1}
    class_rows = sum(_holds_classes(row[1:].tolist()) for row in grid.left(_CLASS_CELLS).cells(sorted(ends)))
    alike = _alike_along_rows(top.values[numeric_rows, 1:])
    if has_column_of_words:
        return "unsure" if class_rows and alike else "rows"
    if class_rows and alike and len(grid.rows) <= limits.TABLE_COLUMNS:
        return "columns"
    if class_rows or (alike and len(grid.columns) > 2 * len(grid.rows)):
        return "unsure"
    if _AXIS.match(top.cells[top.full.argmax(), 0]) and is_axis(top.values[numeric_rows, 0][:FEWEST_READINGS]):
        return "unsure"
    return "rows"


def turned(name: str, grid: Grid, top: TopRows) -> Grid:
    """Rows for columns and columns for rows, without any titles above the table."""
    first = int(top.full.argmax())
    n = len(grid.rows) - first
    width = len(grid.columns)
    limits.check_table_shape(name, width - MARGIN, n)
    notes = [msg("The samples are in columns, so the table was turned. Row numbers count the file's columns.")]
    if first:
        notes.append(msg("The turned table starts at row {row:,} of the file.", row=int(grid.rows[first])))
    columns = [column[first:] for column in grid.columns]
    numbers = np.arange(1, width + 1)
    used = [j for j, column in enumerate(columns) if column.unique().to_pylist() != [""]]
    if _come_in_pairs(columns):
        used = [j for j in used if j == 0 or j % 2]
        notes.append(msg("Every second column repeats the first, so only the columns between them are samples."))
        above = grid.cells([first - 1])[0] if first else [""] * width
        if all(above[j - 1] for j in used[1:]):  # a sample's name stands over its wavelengths
            for j in used[1:]:
                columns[j] = pa.concat_arrays([pa.array([above[j - 1]]), columns[j][1:]])
    flat = pa.concat_arrays([columns[j] for j in used])
    starts = n * np.arange(len(used))
    return replace(
        grid,
        columns=[flat.take(starts + i) for i in range(n)],
        rows=numbers[used],
        lengths=None,
        names=None,
        notes=(*grid.notes, *notes),
        types={},
        roles={},
    )


def _come_in_pairs(columns: list[pa.Array]) -> bool:
    """Whether each sample has a copy of the wavelengths before its readings."""
    start = columns[0][1 : 1 + FEWEST_READINGS]
    if len(columns) < 4 or not is_axis(numerals.values_of(start)):
        return False
    return all(column[1 : 1 + FEWEST_READINGS].equals(start) for column in columns[2::2])


def _holds_classes(cells: list[str]) -> bool:
    """Whether a row has a few words, other than units, that each come several times."""
    words = Counter({cell: n for cell, n in Counter(cells).items() if numerals.is_word(cell)})
    units = sum(n for word, n in words.items() if len(word) > 1 and UNIT.fullmatch(word))
    return len(words) > 1 and words.total() >= max(3 * len(words), len(cells) / 2, 2 * units + 1)


def _alike_along_rows(values: Array) -> bool:
    known = np.isfinite(values) & (abs(values) < numerals.LARGEST)
    if min(values.shape) < 2 or not known.any():
        return False
    numbers = np.ma.array(np.where(known, values, 0), mask=~known)
    along, down = (np.ma.median(abs(numbers - np.ma.median(numbers, axis, keepdims=True))) for axis in (1, 0))
    return bool(along < 0.8 * down)
