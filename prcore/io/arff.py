"""Weka's ARFF: a line that declares each column, and then the rows."""

import re
from collections.abc import Iterable, Iterator

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.delimited import bounded
from prcore.io.grid import Grid, gather
from prcore.text.messages import msg

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_VALUE = re.compile(rf"{_QUOTED}|[^,\s]+")
_NUMERIC = ("numeric", "real", "integer")


def is_arff(start: str) -> bool:
    lines = (line.strip() for line in start.splitlines())
    first = next((line for line in lines if line and not line.startswith("%")), "")
    return first.lower().startswith("@relation")


def read_arff(name: str, text: Iterable[str]) -> Grid:
    lines = (line.strip() for line in bounded(name, text, ","))
    names = []
    types = {}
    declarations = 0  # lines, so that the rows keep their numbers in the file
    for line in lines:
        declarations += 1
        if line.lower().startswith("@data"):
            break
        if attribute := _ATTRIBUTE.match(line):
            names.append(_unquoted(attribute[1]))
            types[names[-1]] = "number" if attribute[2].lower().startswith(_NUMERIC) else "text"
            limits.check_table_shape(name, 1, len(names))
    columns, rows, _ = gather(name, _records(name, lines, len(names), declarations))
    note = msg("The file is in Weka's ARFF format, which declares each column's type.")
    return Grid(columns, rows + declarations, names=names[: len(columns)], notes=(note,), types=types)


def _records(name: str, lines: Iterable[str], width: int, above: int) -> Iterator[list[str]]:
    for number, line in enumerate(lines, above + 1):
        if line.startswith("{"):
            raise InputError(
                msg("{file} is a sparse ARFF file, which is not read. In Weka, save it as CSV.", file=name)
            )
        values = [] if line.startswith("%") else [_unquoted(value) for value in _VALUE.findall(line)]
        if values and len(values) != width:
            raise InputError(
                msg(
                    "Line {line:,} of {file} does not have a value for each of the {width:,} ARFF attributes. "
                    "Correct it, and write ? for a missing value.",
                    line=number,
                    file=name,
                    width=width,
                )
            )
        yield values


def _unquoted(value: str) -> str:
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        return re.sub(r"\\(.)", r"\1", value[1:-1])
    return value
