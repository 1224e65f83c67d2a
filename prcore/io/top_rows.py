"""The first rows of a grid, and what the lower ones among them say that a sample is like."""

import re

import numpy as np

from prcore.io import numerals
from prcore.io.grid import MARGIN, Grid
from prcore.validation import Array

LOOKED_AT = 60  # columns, which are enough to tell a header from a sample
UNIT = re.compile(
    r"[(\[].*[)\]]|[:=-]+|units?|.*[%°‰].{0,2}|\w{1,4}/\w{1,4}|[kcmµμn]?(?:m[23²³]?|g|l|s|mol|v|pa|hz)|pp[mbt]", re.I
)
# How a laboratory's report starts the rows between its header and its samples.
_ABOUT_THE_METHOD = re.compile(
    r"(?:(?:lower|upper|method) )?(?:detection |reporting )?limits?(?: of \w+)?|lo[dqr]|m?dl|(?:analysis )?method"
    r"|检出限",
    re.IGNORECASE,
)


class TopRows:
    """Arrays of (rows, columns): `cells`, their `values`, and whether each is `filled`, a `number` or a `word`.

    `numeric` is true for a column of numbers, and `full` for a row with over half the usual number of cells.
    `columns` holds each column's position in the grid: those that only a title uses are not among them.
    """

    def __init__(self, grid: Grid) -> None:
        cells = grid.left(LOOKED_AT).cells(range(min(len(grid.rows), 2 * MARGIN + 20)))
        filled = cells != ""
        self.lower = slice(len(cells) // 2, None)
        self.columns = np.flatnonzero(filled[self.lower].any(axis=0) | (filled.sum(axis=0) > 1))
        self.cells = cells[:, self.columns]
        self.filled = filled[:, self.columns]

        texts = set(self.cells.flat)
        values = {text: numeral.value for text in texts if (numeral := numerals.parse(text))}
        words = {text for text in texts - values.keys() if numerals.is_word(text)}
        self.values = np.array([[values.get(text, np.nan) for text in row] for row in self.cells])
        self.word = np.array([[text in words for text in row] for row in self.cells])
        self.number = ~self.word & ~np.isin(self.cells, list(numerals.NUMBER_GAPS))  # "<LOD" is one too
        self.numeric = self.number[self.lower].sum(axis=0) > self.word[self.lower].sum(axis=0)
        self.full = self.filled.sum(axis=1) > np.median(self.filled[self.lower].sum(axis=1)) / 2

    def find_header(self) -> tuple[int | None, int]:
        """The position of the header, if there is one, and of the first row that could be a sample."""
        searched = min(len(self.cells), MARGIN)
        start = next((i for i in range(searched) if self._begins_the_samples(i)), searched)
        above = [i for i in range(start) if self.full[i] and not self.is_sample(i)]
        if not above:
            sparse = (i for i in range(start) if self.is_sample(i) and self.filled[i].sum() > 1)
            return None, next(sparse, start % len(self.cells))
        if start == searched:  # nothing looks like a sample
            return above[0], above[0] + 1

        def merit(i: int) -> tuple[bool, int, bool, int]:
            """Not units or methods; then the most different names; then no numbers among them; then the lowest."""
            names = set(self.cells[i]) - {""}
            describes = self.is_units(i) or self.is_about_the_method(i)
            return i == above[0] or not describes, len(names), not self.number[i].any(), i

        header = max(above, key=merit)
        return header, header + 1

    def is_sample(self, i: int) -> bool:
        recurring = self._recurrences(i) > 0
        if not self.numeric.any():
            return bool(recurring.mean() >= 0.5 or (i > 0 and (self.full[i - 1] or recurring.any())))
        numbers = self.number[i, self.numeric].sum()
        words = self.word[i, self.numeric].sum()
        if words <= max(1, numbers) and recurring.any():  # a known category, so any words are slips
            return True
        if i > 0 and self.full[i - 1] and (self._recurrences(i) > 2).any():  # a common one, even if all are "lost"
            return not self.is_units(i)
        return bool(numbers > words) and not self._is_axis(i)

    def is_units(self, i: int) -> bool:
        texts = self.cells[i, self.numeric & self.filled[i]] if self.numeric.any() else self.cells[i]
        return sum(bool(UNIT.fullmatch(text)) for text in texts) > len(texts) / 2

    def is_about_the_method(self, i: int) -> bool:
        """A word that starts several rows is a category."""
        start = self.cells[i, 0]
        return bool(_ABOUT_THE_METHOD.fullmatch(start) and (self.cells[:, 0] == start).sum() == 1)

    def has_words_for_numbers(self, i: int) -> bool:
        return bool(self.word[i, self.numeric].any() and not self.number[i, self.numeric].any())

    def _begins_the_samples(self, i: int) -> bool:
        pair = range(i, min(i + 2, len(self.cells)))
        return all(self.full[j] and self.is_sample(j) for j in pair)

    def _recurrences(self, i: int) -> Array:
        """For each column of words, how often row i's word comes again in a different row."""
        others = self.cells[(self.cells != self.cells[i]).any(axis=1)]
        return ((others == self.cells[i]).sum(axis=0) * self.filled[i])[~self.numeric]

    def _is_axis(self, i: int) -> bool:
        """Whether a row of numbers names the columns, as wavelengths, years or 0, 1, 2 do."""
        row = self.values[i, self.numeric]
        below = self.values[i + 1 :, self.numeric]
        known = np.isfinite(row) & np.isfinite(below).any(axis=0)
        if known.sum() < 2 or (i > 0 and self.full[i - 1]):
            return False
        row = row[known].clip(-numerals.LARGEST, numerals.LARGEST)
        below = below[:, known].clip(-numerals.LARGEST, numerals.LARGEST)
        steps = np.diff(row)
        if not ((steps > 0).all() or (steps < 0).all()):
            return False
        low = np.nanmin(below, axis=0)
        high = np.nanmax(below, axis=0)
        if len(below) >= 5 and ((row > 2 * high - low) | (row < 2 * low - high)).all():
            return True
        even = len(row) >= 3 and np.allclose(steps, steps[0]) and not np.allclose(np.diff(below[0]), steps[0])
        counts_from_zero = row[0] == 0 and steps[0] == 1
        return bool(even and (len(row) >= 6 or counts_from_zero))
