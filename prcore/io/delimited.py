"""CSV, TSV and text in columns."""

import codecs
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
from prcore.io.source import NamedBytes
from prcore.io.text import ENCODINGS, detect_encoding

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces"}  # the first wins a tie
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 120, 400_000


def read_delimited(file: NamedBytes, encoding: str | None, separator: str | None) -> Grid:
    encoding = encoding or detect_encoding(file.data)
    if encoding is None:
        raise InputError(f"{file.name} is not text, a workbook or a .mat file. Save the table as CSV or xlsx.")
    try:
        encoding = codecs.lookup(encoding).name
        separator = separator or _find_separator(_open(file, encoding).read(_SAMPLE_CHARACTERS))
        reader = _reader(_bounded(file.name, _open(file, encoding), separator), separator, strict=True)
        columns, rows, lengths = gather(file.name, reader)
    except (UnicodeError, LookupError):
        raise InputError(f"{file.name} is not in the encoding {encoding}. Choose another encoding.") from None
    except csv.Error:
        raise InputError(
            f"{file.name} has a stray or unclosed quotation mark at or before line {reader.line_num:,}, or a cell "
            "too long to be one. Correct it, or choose another separator."
        ) from None
    text = "plain text" if file.data.isascii() else f"{ENCODINGS.get(encoding, encoding)} text"
    note = f"Read as {text}. Separator: {SEPARATORS.get(separator, separator)}."
    return Grid(columns, rows, lengths, found={"encoding": encoding, "separator": separator}, notes=(note,))


def _open(file: NamedBytes, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(file.data), "utf-8-sig" if encoding == "utf-8" else encoding, newline="")


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    if separator == " ":  # NumPy and MATLAB put a comment sign before the header
        lines = (line.replace("\t", " ").strip().removeprefix("# ").removeprefix("% ") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _bounded(name: str, lines: Iterable[str], separator: str) -> Iterator[str]:
    """The lines, unless one holds so many cells that splitting it would fill the memory."""
    for line in lines:
        if len(line) > limits.TABLE_CELLS // 5 and line.count(separator) > 20 * limits.TABLE_COLUMNS:
            limits.check_table_shape(name, 1, line.count(separator))
        yield line


def _find_separator(start: str) -> str:
    """The separator that cuts most lines into the same number of cells, and most cells into numbers."""
    if declared := re.match(r'"?sep=([^\r\n])"?\s', start):  # Excel's own hint
        return declared[1]
    lines = list(islice(filter(str.strip, io.StringIO(start, newline="")), _SAMPLE_LINES))

    def fit(separator: str) -> float:
        try:
            rows = list(_reader(lines, separator))
        except csv.Error:
            return 0.0
        width, agreeing = max(Counter(map(len, rows)).items(), key=lambda item: item[::-1], default=(0, 0))
        if width < 2 or (separator == " " and agreeing <= len(rows) / 2):
            return 0.0
        cells = [cell.strip() for row in rows[-20:] for cell in row[:50] if cell.strip()]
        if separator == " " and any(cell.endswith((",", ";")) or cell == "|" for cell in cells):
            return 0.01  # the spaces only follow another separator
        numeric = sum(map(is_bare, cells)) / max(1, len(cells))
        sure = sum(is_bare(cell) for cell in cells if "," not in cell)  # "1,5" may be the start of "1,5 mg,A"
        if separator == " " and sure < len(cells) / 10 and sum(map(_is_several, cells)) > len(rows[-20:]) / 2:
            return 0.01  # the spaces are inside the cells, as in names
        return agreeing / len(rows) + 0.5 * numeric * (separator != " " or "\t" not in start)

    best = max(SEPARATORS, key=fit)
    return best if fit(best) else ","


def _is_several(cell: str) -> bool:
    return " " not in cell and ("," in cell or ";" in cell) and not is_number(cell)
