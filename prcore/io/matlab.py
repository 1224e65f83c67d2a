"""MATLAB's .mat files: the variables that have a row for each sample, side by side."""

import io
import math
import struct
import warnings
import zlib
from collections import defaultdict
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.grid import Grid
from prcore.io.source import NamedBytes
from prcore.text.lists import quoted
from prcore.validation import Array

Shapes = dict[str, tuple[int, ...]]
_UNREADABLE = ("struct", "object", "function", "opaque", "unknown")
_HEADER, _COMPRESSED = 128, 15  # the bytes before the first variable, and the type code of a compressed one


def read_matlab(file: NamedBytes, sheet: str | None) -> Grid:
    """Variables of one length make a "sheet", such as "Xtrain, ytrain". By default the largest is read."""
    from scipy.io import matlab

    try:
        with warnings.catch_warnings(action="ignore"):
            listing = matlab.whosmat(io.BytesIO(file.data))
            shapes = {name: shape for name, shape, kind in listing if kind not in _UNREADABLE and len(shape) <= 2}
            sets = _sets_of(file.name, shapes)
            if sheet is not None and sheet not in sets:
                raise InputError(f"{file.name} has no set of variables “{sheet}”. Choose from {quoted(sets, 20)}.")
            sheet = sheet or next(iter(sets))
            n, chosen = sets[sheet]
            limits.check_table_shape(file.name, n, sum(math.prod(shapes[name]) // n for name in chosen))
            _check_unpacked(file, chosen)
            variables = matlab.loadmat(io.BytesIO(file.data), variable_names=chosen)
    except InputError:
        raise
    except NotImplementedError:
        raise InputError(f"{file.name} is in MATLAB's 7.3 format. Save it with save(name, '-v7').") from None
    except (matlab.MatReadError, ValueError, TypeError, OSError, IndexError, zlib.error, struct.error):
        raise InputError(f"{file.name} is damaged, or is not a .mat file. Save it again, or as CSV.") from None
    names, columns, notes = [], [], [f"Read {quoted(chosen)}, side by side." if chosen[1:] else f"Read “{sheet}”."]
    for name in chosen:
        values = variables[name].toarray() if hasattr(variables[name], "toarray") else variables[name]
        if len(values) != n:
            notes += [f"“{name}” has a sample in each column, so it was transposed."] * (len(values) > 1)
            values = values.T
        matrix = values.reshape(n, -1)
        names += [name] if matrix.shape[1] == 1 else [f"{name}{j + 1}" for j in range(matrix.shape[1])]
        columns += [_as_text(name, column) for column in matrix.T]
    if unused := [name for name, _, _ in listing if name not in chosen]:
        notes.append(f"Not read, for want of a row for each sample: {quoted(unused)}.")
    return Grid(columns, np.arange(1, n + 1), None, names, {"sheet": sheet}, tuple(sets), tuple(notes))


def _check_unpacked(file: NamedBytes, chosen: list[str]) -> None:
    """A cell array's shape says nothing of what its cells hold, but a compressed variable begins with its size."""
    from scipy.io import matlab

    if matlab.matfile_version(io.BytesIO(file.data))[0] != 1:
        return
    tag, size = struct.Struct("<II" if file.data[126:128] == b"IM" else ">II"), 0
    for name, alone in matlab.varmats_from_mat(io.BytesIO(file.data)):
        start = alone.getbuffer()[_HEADER : _HEADER + 4096]
        if name in chosen and tag.unpack_from(start)[0] == _COMPRESSED:
            size += tag.unpack(zlib.decompressobj().decompress(start[tag.size :], tag.size))[1]
    limits.check_bytes(f"Unpacked, {file.name}", size, 2 * limits.TABLE_BYTES, "Save a plain matrix, or a sample.")


def _sets_of(name: str, shapes: Shapes) -> dict[str, tuple[int, list[str]]]:
    """Each set of variables with its number of samples, the largest first and a matrix before its labels."""
    vectors = {max(shape) for shape in shapes.values() if math.prod(shape) == max(shape) > 1}
    by_length = defaultdict(list)
    for variable, shape in sorted(shapes.items(), key=lambda item: -math.prod(item[1])):
        if math.prod(shape) > 1:
            across = shape[0] == 1 or (shape[0] not in vectors and shape[-1] in vectors and shape[-1] > shape[0])
            by_length[shape[-1] if across else shape[0]].append(variable)
    if not by_length:
        raise InputError(f"{name} holds no matrix. Save the samples as a plain matrix, not in a struct or a table.")
    return {", ".join(variables): (n, variables) for n, variables in by_length.items()}


def _as_text(name: str, column: Array) -> pa.Array:
    if column.dtype.kind == "O":
        return pa.array([_cell_text(name, cell) for cell in column], pa.string())
    if column.dtype.kind not in "biufU":
        raise InputError(f"“{name}” holds complex numbers or records. Save real numbers or text.")
    return pc.utf8_trim_whitespace(pa.array(column.astype(column.dtype.newbyteorder("="))).cast(pa.string()))


def _cell_text(name: str, cell: Any) -> str:
    if np.size(cell) > 1:
        raise InputError(f"The cell array “{name}” holds arrays. Put one word or number in each cell.")
    return str(np.ravel(cell)[0]).strip() if np.size(cell) else ""
