"""CSV, TSV and text in columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.grid import Grid, gather
from prcore.io.numerals import is_bare, is_number
from prcore.text.messages import msg

SEPARATORS = {  # the first wins a tie
    "\t": msg("tab"),
    ";": msg("semicolon"),
    "|": msg("bar"),
    ",": msg("comma"),
    "；": msg("full-width semicolon"),
    "，": msg("full-width comma"),
    " ": msg("spaces"),
}
_FULL_WIDTH = {"，": ",", "；": ";"}  # whoever types one of a pair often types the other too
_SPACES = str.maketrans("\t\u00a0\u3000", "   ")
_UNIT_AND_SEPARATOR = re.compile(r"[0-9] [^\s\d,;]{1,8}[,;]")
_SAMPLE_LINES = 120
_BARELY = 0.01  # the fit of a separator that is better than none, and worse than any other


def read_delimited(name: str, lines: Iterable[str], start: str, separator: str | None) -> Grid:
    """`start` is the beginning of the text, from which a separator is found if none is given."""
    separator = separator or _find_separator(start)
    reader = _reader(bounded(name, lines, separator), separator, strict=True)
    try:
        columns, rows, lengths = gather(name, reader)
    except csv.Error:
        raise InputError(
            msg(
                "{file} has a stray or unclosed quotation mark at or before line {line:,}, or a cell that is too "
                "long. Correct it, or choose another separator.",
                file=name,
                line=reader.line_num,
            )
        ) from None
    note = msg("Separator: {separator}.", separator=SEPARATORS.get(separator, separator))
    return Grid(columns, rows, lengths, found={"separator": separator}, notes=(note,))


def bounded(name: str, lines: Iterable[str], separator: str) -> Iterator[str]:
    """The lines, unless one holds so many cells that splitting it would fill the memory."""
    for line in lines:
        if len(line) > limits.TABLE_CELLS // 5 and line.count(separator) > 20 * limits.TABLE_COLUMNS:
            limits.check_table_shape(name, 1, line.count(separator))
        yield line


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    lines = ("\n" if line.startswith("```") else line for line in lines)  # the fence round a table copied from a chat
    if separator == " ":
        lines = map(_with_plain_spaces, lines)
    elif separator in _FULL_WIDTH:
        wide = separator
        separator = _FULL_WIDTH[wide]
        lines = (line.replace(wide, separator) for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _with_plain_spaces(line: str) -> str:
    line = line.translate(_SPACES).strip()
    return line.removeprefix("# ").removeprefix("% ") + "\n"  # NumPy and MATLAB put a comment sign before the header


def _find_separator(start: str) -> str:
    if declared := re.match(r'"?sep=([^\r\n])"?\s', start):  # Excel's own hint
        return declared[1]
    lines = list(islice(filter(str.strip, io.StringIO(start, newline="")), _SAMPLE_LINES))
    fits = {mark: _fit(lines, mark) for mark in SEPARATORS if mark in start or mark == " "}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] else ","


def _fit(lines: list[str], separator: str) -> float:
    """High where a separator cuts most lines into the same number of cells, and most cells into numbers."""
    try:
        rows = list(_reader(lines, separator))
    except csv.Error:
        return 0.0
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    if width < 2:
        return 0.0
    agreeing = widths[width] / len(rows)
    last_rows = rows[-20:]
    cells = [cell.strip() for row in last_rows for cell in row[:50] if cell.strip()]
    if separator == " ":
        if agreeing <= 0.5:
            return 0.0
        if _spaces_are_incidental(cells, len(last_rows)) or _spaces_precede_units(lines):
            return _BARELY
        if any("\t" in line for line in lines):
            return agreeing
    return agreeing + 0.5 * sum(map(is_bare, cells)) / max(1, len(cells))


def _spaces_are_incidental(cells: list[str], rows: int) -> bool:
    """Whether spaces only follow another separator, or stand inside the cells, as they do in names."""
    if any(cell.endswith((",", ";", *_FULL_WIDTH)) or cell == "|" for cell in cells):
        return True
    numbers = sum(is_bare(cell) for cell in cells if "," not in cell)  # "1,5" may be the start of "1,5 mg,A"
    return numbers < len(cells) / 10 and sum(map(_is_several, cells)) > rows / 2


def _spaces_precede_units(lines: list[str]) -> bool:
    """As in "5.1 cm,3.5,setosa": every line has another separator, and in most it follows a number and its unit."""
    if not all("," in line or ";" in line for line in lines):
        return False
    return sum(bool(_UNIT_AND_SEPARATOR.search(line)) for line in lines) >= len(lines) / 2


def _is_several(cell: str) -> bool:
    return " " not in cell and ("," in cell or ";" in cell) and not is_number(cell)
