"""Rows that sum up a table, and are no samples."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prcore.io import numerals
from prcore.io.column_types import fold
from prcore.io.grid import Grid
from prcore.validation import Array

_LOOKED_AT = 60  # columns
_MOST_SUMMED = 5000  # rows
_TOTAL = re.compile(
    r"(?:grand )?totals?|sum|mean|average|avg|summe|gesamt|mittelwert|moyenne|somme|promedio|totale"
    r"|合计|总计|平均值?|итого"
)
_STATISTIC = re.compile(
    r"(?:% ?)?(?:r?sd|s\.d|std|st(?:d|andard)?\.? ?(?:dev|deviation|error)|sem?|cv|variance|range"
    r"|min(?:imum)?|max(?:imum)?|median|count|n)(?: ?\(?%\)?)?"
)
_SUBTOTAL = pa.array(["Subtotal", "subtotal", "SUBTOTAL", "Sub-total", "Zwischensumme", "Sous-total", "小计"])


def footer(grid: Grid, has_numbers: bool) -> Array:
    """The last rows, where they hold totals or a lone remark."""
    n = len(grid.rows)
    last = range(max(1, n - 8), n)
    start, unbroken = n, True
    for i, row in reversed(list(zip(last, grid.cells(last), strict=True))):
        filled = np.flatnonzero(row != "")
        words = [j for j in filled[:_LOOKED_AT] if not numerals.is_number(row[j])]
        once = {fold(row[j]).rstrip(":") for j in words if pc.equal(grid.columns[j], row[j]).true_count == 1}
        remark = len(filled) == len(words) == 1 and ((once and len(row) > 2) or row[filled[0]] == "```")
        if (remark and unbroken) or (has_numbers and any(map(_TOTAL.fullmatch, once))):
            start, unbroken = i, True
        elif remark or any(map(_STATISTIC.fullmatch, once)):
            unbroken = False  # unless a total stands above it, Max or SD could be a sample's name
        else:
            numbers = np.setdiff1d(filled[:_LOOKED_AT], words)[:3]
            least = 2 if words or len(filled) == len(row) else 1  # one column of a sample can add up by chance
            if len(words) <= 1 and len(numbers) >= least and _adds_up(grid, i, numbers):
                start = i
            break
    return np.arange(n) >= start


def _adds_up(grid: Grid, i: int, columns: Array) -> bool:
    """Whether row i holds the sums of these columns, each of several numbers."""

    def is_sum(j: int) -> bool:
        cells = grid.columns[j][: i + 1].to_pylist()
        votes = numerals.decimal_votes(cells[-20:])
        decimals = ",." if votes[","] > votes["."] else ".,"
        *above, own = (found.value for cell in cells if (found := numerals.parse(cell, decimals)))
        return sum(map(bool, above)) >= 4 and abs(own) > max(map(abs, above)) and abs(sum(above) / own - 1) < 1e-3

    return i <= _MOST_SUMMED and all(map(is_sum, columns))


def subtotals(grid: Grid) -> Array:
    """Rows that are called subtotals. They must each lack a cell of the row above, or the word may be a category."""
    called = np.zeros(len(grid.rows), bool)
    for column in grid.columns[:3]:
        called |= pc.is_in(column, _SUBTOTAL).to_numpy(zero_copy_only=False)
    rows, left = np.flatnonzero(called[1:])[:_LOOKED_AT], Grid(grid.columns[:_LOOKED_AT], grid.rows)
    return called & bool(len(rows) and ((left.cells(rows + 1) == "") & (left.cells(rows) != "")).any(axis=1).all())
