"""MATLAB's .mat files: the variables that have a row for each sample, side by side."""

import base64
import math
from collections import defaultdict
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from prcore import progress
from prcore.errors import InputError
from prcore.io import limits
from prcore.io.grid import Grid
from prcore.io.isolated import Parser, ParserFailed, parse, too_much_text
from prcore.io.source import NamedBytes
from prcore.text.lists import quoted
from prcore.text.messages import msg

Shapes = dict[str, list[int]]
_UNREADABLE = ("struct", "object", "function", "opaque", "unknown")


def read_matlab(file: NamedBytes, sheet: str | None) -> Grid:
    """Variables of one length make a "sheet", such as "Xtrain, ytrain". By default the largest is read."""
    try:
        return parse("matlab", file, partial(_read, file.name, sheet))
    except ParserFailed as failure:
        raise InputError(_explain(file.name, failure.cause)) from None


def _read(name: str, sheet: str | None, parser: Parser) -> Grid:
    listing = list(parser.ask("variables"))
    shapes = {variable: shape for variable, shape, kind in listing if kind not in _UNREADABLE and len(shape) <= 2}
    sets = _sets_of(name, shapes)
    if sheet is None:
        sheet = next(iter(sets))
    elif sheet not in sets:
        raise InputError(
            msg(
                "{file} has no set of variables “{sheet}”. Choose from {all}.",
                file=name,
                sheet=sheet,
                all=quoted(sets, 20),
            )
        )
    n, chosen = sets[sheet]
    width = sum(math.prod(shapes[variable]) // n for variable in chosen)
    limits.check_table_shape(name, n, width)

    names: list[str] = []
    columns: list[pa.Array] = []
    for variable in chosen:
        first = len(columns)
        for column in parser.ask("columns", variable, n, limits.TABLE_BYTES):
            columns.append(_as_text(column))
            progress.report(len(columns) / width)
        added = len(columns) - first
        names += [variable] if added == 1 else [f"{variable}{j + 1}" for j in range(added)]
    unused = [variable for variable, _, _ in listing if variable not in chosen]
    transposed = [variable for variable in chosen if shapes[variable][0] not in (1, n)]
    notes = _notes(chosen, transposed, unused)
    return Grid(columns, np.arange(1, n + 1), names=names, found={"sheet": sheet}, sheets=tuple(sets), notes=notes)


def _sets_of(name: str, shapes: Shapes) -> dict[str, tuple[int, list[str]]]:
    """Each set of variables with its number of samples, the largest first and a matrix before its labels."""
    shapes = {variable: shape for variable, shape in shapes.items() if math.prod(shape) > 1 and min(shape) > 0}
    vectors = {max(shape) for shape in shapes.values() if math.prod(shape) == max(shape)}
    by_length = defaultdict(list)
    for variable in sorted(shapes, key=lambda variable: -math.prod(shapes[variable])):
        rows = shapes[variable][0]
        columns = shapes[variable][-1]
        labels_run_across = rows not in vectors and columns in vectors and columns > rows
        by_length[columns if rows == 1 or labels_run_across else rows].append(variable)
    if not by_length:
        raise InputError(
            msg("{file} holds no matrix. Save the samples as a plain matrix, not in a struct or a table.", file=name)
        )
    return {", ".join(variables): (n, variables) for n, variables in by_length.items()}


def _as_text(column: dict[str, Any]) -> pa.Array:
    if "texts" in column:
        return pa.array(column["texts"], pa.string())
    numbers = np.frombuffer(base64.b64decode(column["bytes"]), column["type"])
    return pa.array(numbers.astype(numbers.dtype.newbyteorder("="))).cast(pa.string())


def _notes(chosen: list[str], transposed: list[str], unused: list[str]) -> tuple[str, ...]:
    if len(chosen) > 1:
        notes = [msg("Read {variables}, side by side.", variables=quoted(chosen))]
    else:
        notes = [msg("Read “{variable}”.", variable=chosen[0])]
    for variable in transposed:
        notes.append(msg("“{variable}” has a sample in each column, so it was transposed.", variable=variable))
    if unused:
        notes.append(msg("These do not have a row for each sample, and were not read: {all}.", all=quoted(unused)))
    return tuple(notes)


def _explain(name: str, cause: str) -> str:
    if cause == "NotImplementedError":
        return msg("{file} is in MATLAB's 7.3 format. Save it with save(name, '-v7').", file=name)
    if cause == "NotReal":
        return msg("{file} holds complex numbers or records. Save real numbers or text.", file=name)
    if cause == "ArrayInCell":
        return msg("A cell array in {file} holds arrays. Put one word or number in each cell.", file=name)
    if cause == "TooMuchText":
        return too_much_text(name)
    return msg("{file} is damaged, or is not a .mat file. Save it again, or as CSV.", file=name)
