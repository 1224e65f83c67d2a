"""Matrices as a lab manual prints them: MATLAB's `X = [1 2; 3 4]` and Python's `[[1, 2], [3, 4]]`."""

import re
from collections.abc import Iterator

from prcore.errors import InputError
from prcore.io.delimited import bounded
from prcore.io.grid import Grid, gather
from prcore.io.numerals import is_word
from prcore.text.lists import quoted
from prcore.text.messages import msg

_FULL_WIDTH = str.maketrans("，；［］【】＝％", ",;[][]=%")
_COMMENT = re.compile(r"(?:[%#]|```)[^\r\n]*")
_CONTINUATION = re.compile(r"\.\.\.[^\r\n]*\s*")
_OPENING = re.compile(r"(?:^|[;\r\n])[ \t]*(?:(\w{1,63})[ \t]*=[ \t]*)?(?:(?:np\.|numpy\.)?(?:array|matrix)\()?\[")
_NESTED = re.compile(r"\s*\[")
_NESTED_END = re.compile(r"\][\s,]*+\]")
_MATLAB_ROW = re.compile(r"[^;\r\n]+")
_PYTHON_ROW = re.compile(r"[^\[\]]+")
_MOST_MATRICES = 1000


def is_literal(start: str) -> bool:
    """Whether the text opens a matrix of numbers in its first lines."""
    code = _code(start[:4000]).lstrip()
    opening = _OPENING.search(code)
    if opening is None:
        return False
    inside, closed, after = code[opening.end() :].partition("]")
    cells = _cells(inside.replace("[", " ").replace(";", " "))[:20]
    if len(cells) < 2 or sum(map(is_word, cells)) > len(cells) / 2:
        return False
    if opening[1]:
        return True
    is_one_cell = bool(closed) and not re.search(r"[;\r\n\[]", inside)  # as is the interval in "[0, 5],low"
    return opening.start() == 0 and not (is_one_cell and after.strip(" ;'\r\n"))


def read_literal(name: str, text: str, sheet: str | None) -> Grid:
    """Each matrix is a "sheet" under its variable's name. By default the longest is read."""
    code = _code(text)
    matrices = _matrices(name, code)
    if sheet is None:
        sheet = max(matrices, key=lambda variable: matrices[variable][1] - matrices[variable][0])
    if sheet not in matrices:
        raise InputError(
            msg("{file} has no matrix “{sheet}”. Choose from {all}.", file=name, sheet=sheet, all=quoted(matrices, 20))
        )
    columns, rows, lengths = gather(name, _records(name, code, *matrices[sheet]))
    note = msg("The text is a matrix as MATLAB or Python writes it. Each of its rows counts as a row of the file.")
    notes = [note]
    if len(matrices) > 1:
        notes.append(msg("The matrix “{sheet}” was read, of {all}.", sheet=sheet, all=quoted(matrices)))
    found = {"sheet": sheet, "header_row": 0}
    return Grid(columns, rows, lengths, found=found, sheets=tuple(matrices), notes=tuple(notes))


def _code(text: str) -> str:
    if not text.isascii():
        text = text.translate(_FULL_WIDTH)
    return _CONTINUATION.sub(" ", _COMMENT.sub("", text))


def _matrices(name: str, code: str) -> dict[str, tuple[int, int]]:
    """Where the inside of each matrix starts and ends."""
    found: dict[str, tuple[int, int]] = {}
    end = 0
    while len(found) < _MOST_MATRICES and (opening := _OPENING.search(code, end)):
        start = opening.end()
        ending = _NESTED_END if _NESTED.match(code, start) else re.compile(r"\]")
        closing = ending.search(code, start)
        if closing is None:
            raise InputError(msg("A matrix in {file} has no closing bracket. Copy the whole of it.", file=name))
        end = closing.end()
        variable = opening[1] or "matrix"
        if variable in found:
            variable = f"{variable} ({len(found) + 1})"
        found[variable] = (start, closing.start())
    if not found:
        raise InputError(msg("{file} holds no matrix. Copy the whole of it, with its brackets.", file=name))
    return found


def _records(name: str, code: str, start: int, end: int) -> Iterator[list[str]]:
    row = _PYTHON_ROW if _NESTED.match(code, start) else _MATLAB_ROW
    lines = (found[0].replace(",", " ").replace(";", " ") for found in row.finditer(code, start, end))
    return filter(None, map(_cells, bounded(name, lines, " ")))


def _cells(row: str) -> list[str]:
    return [cell.strip("'\"") for cell in row.replace(",", " ").split()]
