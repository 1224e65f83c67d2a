"""Finding the table among a file's rows: below titles, under a header and its units, above totals."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import pyarrow.compute as pc

from prcore.errors import InputError
from prcore.io import numerals, totals
from prcore.io.grid import MARGIN, Grid
from prcore.notation import count
from prcore.text.lists import some
from prcore.validation import Array

_LOOKED_AT = 60  # columns, which are enough to tell a header from a sample
_UNIT = re.compile(
    r"[(\[].*[)\]]|[:=-]+|units?|.*[%°‰].{0,2}|\w{1,4}/\w{1,4}|[kcmµμn]?(?:m[23²³]?|g|l|s|mol|v|pa|hz)|pp[mbt]", re.I
)


@dataclass(frozen=True)
class Layout:
    header_row: int  # in the file; 0 for none
    names: list[str]  # one for each column of the grid; "" where it has none
    body: Array  # the positions of the rows of data in the grid
    notes: list[str]


class _Top:
    """The first rows of a grid, and what the lower ones among them say that a row of data is like."""

    def __init__(self, grid: Grid) -> None:
        cells = Grid(grid.columns[:_LOOKED_AT], grid.rows).cells(range(min(len(grid.rows), 2 * MARGIN + 20)))
        lower = slice(len(cells) // 2, None)
        self.cells = cells = cells[:, (cells[lower] != "").any(axis=0) | ((cells != "").sum(axis=0) > 1)]
        parsed = {text: numerals.parse(text) for text in set(cells.flat)}
        self.values = np.array([[found.value if (found := parsed[text]) else np.nan for text in row] for row in cells])
        self.filled, self.number = cells != "", ~np.isnan(self.values)
        self.word = ~self.number & ~np.isin(cells, list(numerals.NUMBER_GAPS))
        self.numeric = self.number[lower].sum(axis=0) > self.word[lower].sum(axis=0)
        self.full = self.filled.sum(axis=1) > np.median(self.filled[lower].sum(axis=1)) / 2

    def recurring(self, i: int) -> Array:
        """For each column of words, whether row i's word comes again in a different row."""
        others = self.cells[(self.cells != self.cells[i]).any(axis=1)]
        return ((others == self.cells[i]).any(axis=0) & self.filled[i])[~self.numeric]

    def is_data(self, i: int) -> bool:
        numbers, words = self.number[i, self.numeric].sum(), self.word[i, self.numeric].sum()
        recurring = self.recurring(i)
        if not self.numeric.any():
            return bool(recurring.mean() >= 0.5 or (i > 0 and (self.full[i - 1] or recurring.any())))
        if words <= max(1, numbers) and recurring.any():  # a known category, so any words are slips
            return True
        return bool(numbers > words) and not self._is_axis(i)

    def _is_axis(self, i: int) -> bool:
        """Whether a row of numbers names the columns, as wavelengths, years or 0, 1, 2 do."""
        row, below = self.values[i, self.numeric], self.values[i + 1 :, self.numeric]
        known = np.isfinite(row) & np.isfinite(below).any(axis=0)
        if known.sum() < 2 or (i > 0 and self.full[i - 1]):
            return False
        row, below = row[known].clip(-1e150, 1e150), below[:, known].clip(-1e150, 1e150)
        steps = np.diff(row)
        if not ((steps > 0).all() or (steps < 0).all()):
            return False
        low, high = np.nanmin(below, axis=0), np.nanmax(below, axis=0)
        apart = len(below) >= 5 and ((row > 2 * high - low) | (row < 2 * low - high)).all()
        even = len(row) >= 3 and np.allclose(steps, steps[0]) and not np.allclose(np.diff(below[0]), steps[0])
        return bool(apart or (even and (len(row) >= 6 or (row[0] == 0 and steps[0] == 1))))

    def is_units(self, i: int) -> bool:
        """Whether a row under a header says more about the columns, and is no sample."""
        texts = self.cells[i, self.numeric & self.filled[i]] if self.numeric.any() else self.cells[i]
        return sum(bool(_UNIT.fullmatch(text)) for text in texts) > len(texts) / 2

    def find_header(self) -> tuple[int | None, int]:
        """The position of the header, if there is one, and of the first row that could be data."""
        n = len(self.cells)
        samples = (
            i for i in range(min(n, MARGIN)) if all(self.full[j] and self.is_data(j) for j in range(n)[i : i + 2])
        )
        start = next(samples, min(n, MARGIN))
        above = [i for i in range(start) if self.full[i] and not self.is_data(i)]
        if not above:
            return None, next((i for i in range(start) if self.is_data(i) and self.filled[i].sum() > 1), start % n)
        if start == min(n, MARGIN):  # nothing looks like data
            return above[0], above[0] + 1

        def merit(i: int) -> tuple[bool, int, bool, int]:
            """Not units; then the most different names; then no numbers among them; then the lowest."""
            return i == above[0] or not self.is_units(i), len({*self.cells[i]} - {""}), not self.number[i].any(), i

        header = max(above, key=merit)
        return header, header + 1


def find_layout(name: str, grid: Grid, header_row: int | None) -> Layout:
    """`header_row` counts from 1 as a spreadsheet does. It is 0 for no header, and None to decide."""
    n, width = len(grid.rows), len(grid.columns)
    if grid.names is not None:
        return Layout(0, list(grid.names), np.arange(n), [])
    top = _Top(grid)
    header, first = top.find_header()
    if header_row == 0:
        header, first = None, first if header is None else header
    elif header_row is not None:
        if header_row not in grid.rows:
            raise InputError(f"Row {header_row} of {name} is blank or past the end. Choose another header row.")
        header = int(np.searchsorted(grid.rows, header_row))
        first = header + 1
    notes = ["There is no header, so the columns are numbered."]
    names, keep = [""] * width, np.arange(n) >= first
    skipped = first if header is None else header
    if header is not None:
        names, notes = grid.cells([header])[0].tolist(), [f"The header is row {grid.rows[header]}."]
        if header_row is None and header and grid.rows[header - 1] == grid.rows[header] - 1:
            upper = grid.cells([header - 1])[0].tolist()
            if sum(map(bool, upper)) > 1 and any(upper[2:]) and (joined := _join(upper, names)) != names:
                names, notes = joined, [f"The header is rows {grid.rows[header - 1]} and {grid.rows[header]}."]
                skipped -= 1
        for i in range(first, min(first + 2, len(top.cells))):
            describes = top.word[i, top.numeric].any() and not top.number[i, top.numeric].any()
            if top.is_data(i) or not (describes or top.is_units(i)):
                break
            keep[i] = False
            if header_row is None and not top.is_units(i):
                names = _join(names, grid.cells([i])[0].tolist(), prefer_upper=True)
            notes.append(f"Row {grid.rows[i]} describes the columns, as units do, and is not a sample.")
        _drop(grid, keep, _repeats_of(grid, header), "that the header is repeated in", notes)
    if skipped:
        notes.append(f"Skipped {count(skipped, 'row')} above the table.")
    _drop(grid, keep, totals.footer(grid, top.numeric.any()), "of totals or notes below the table", notes)
    _drop(grid, keep, totals.subtotals(grid), "of subtotals", notes)
    if grid.lengths is not None and keep.any():
        names = _check_lengths(name, grid, grid.lengths, header, names, keep, notes)
    return Layout(0 if header is None else int(grid.rows[header]), names, np.flatnonzero(keep), notes)


def _join(upper: list[str], lower: list[str], prefer_upper: bool = False) -> list[str]:
    """Names from a header of two rows, where a merged cell of the upper can span several columns.

    A name of the preferred row stands alone if no other column has it.
    """
    spanning = list(accumulate(upper, lambda left, own: own or left, initial=""))[1:]
    main = spanning if prefer_upper else lower
    repeats = Counter(main)
    return [
        name if name and repeats[name] == 1 else f"{span} {below}".strip() if below else above
        for name, span, above, below in zip(main, spanning, upper, lower, strict=True)
    ]


def _rows(grid: Grid, chosen: Array) -> str:
    numbers = grid.rows[chosen]
    return f"row{'s' * (len(numbers) > 1)} {some(numbers[:5], len(numbers))}"


def _drop(grid: Grid, keep: Array, unwanted: Array, why: str, notes: list[str]) -> None:
    if (dropped := keep & unwanted).any():
        notes.append(f"Left out {count(dropped.sum(), 'row')} {why}: {_rows(grid, dropped)}.")
        keep &= ~dropped


def _repeats_of(grid: Grid, header: int) -> Array:
    """The rows that repeat the header, as they do where files were joined."""
    same = np.full(len(grid.rows), len(grid.columns) > 1)
    for column in grid.columns[:_LOOKED_AT]:
        same &= pc.equal(column, column[header]).to_numpy(zero_copy_only=False)
    return same


def _check_lengths(
    name: str, grid: Grid, lengths: Array, header: int | None, names: list[str], keep: Array, notes: list[str]
) -> list[str]:
    """Deal with rows that have more or fewer cells than the rest. Returns the names, moved if need be."""
    usual = int(np.bincount(lengths[keep]).argmax())
    expected = usual if header is None else int(lengths[header])
    used = np.zeros(len(lengths), int)
    for j in range(expected, len(grid.columns)):
        used[pc.not_equal(grid.columns[j], "").to_numpy(zero_copy_only=False)] = j + 1
    long = keep & (used > expected)
    if (used[keep] == expected + 1).all() and len(grid.columns[0].filter(keep).unique()) == keep.sum() > 1:
        notes.append("The header is one name short, as R writes it, so the first column is taken for row names.")
        return ["", *names[:-1]]
    if long.sum() > max(1, keep.sum() / 20):
        raise InputError(
            f"In {name}, there are more than the {expected} cells of the {'others' if header is None else 'header'} in "
            f"{_rows(grid, long)}. Choose another separator or header row, or put quotes round cells that hold the "
            "separator."
        )
    _drop(grid, keep, long, "with too many cells to match to the columns", notes)
    named = max((j + 1 for j, text in enumerate(names) if text), default=min(usual, len(names)))
    if (short := keep & (lengths < named)).any():
        notes.append(f"Cells are missing from {_rows(grid, short)}, so the last columns have gaps there.")
    return names
