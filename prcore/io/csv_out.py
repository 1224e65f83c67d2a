"""CSV that opens properly in a spreadsheet."""

import codecs
import io
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from prcore.progress import track

# A cell that a spreadsheet would run: it starts with one of = + - @ and is not just a number or a dash.
_FORMULA = r"^\s*[=+\-@]"
_HARMLESS = r"^(?:\s*[+\-][\d.,\s]*(?:[eE][+\-]?\d+)?%?|-+)$"
_BLOCK_ROWS, _BLOCK_COLUMNS, _BLOCK_BYTES = 5000, 50, 1 << 20  # the most that is worked on at a time
_BAND_BYTES = 16 << 20  # of the blocks side by side that make up whole rows


def to_csv(frame: pd.DataFrame, decimal: str = ".") -> bytes:
    """UTF-8 with the mark that Excel needs, and with any formula turned into text by an apostrophe.

    Where the decimal mark is a comma, Excel expects semicolons between the cells.
    """
    separator = ";" if decimal == "," else ","
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    if not frame.shape[1]:
        return file.getvalue()
    names = pa.array([str(name) for name in frame.columns], pa.string())
    _write_lines(file, [_joined(names, len(names), separator)], separator)
    columns = [_as_arrow(frame.iloc[:, j]) for j in track(range(frame.shape[1]))]
    groups = [columns[start : start + _BLOCK_COLUMNS] for start in range(0, len(columns), _BLOCK_COLUMNS)]
    sizes = [sum(cells.nbytes for cells in group) for group in groups]
    blocks = 1 + max(max(sizes) // _BLOCK_BYTES, sum(sizes) // _BAND_BYTES)
    step = min(1 + len(frame) // blocks, _BLOCK_ROWS)
    for start in range(0, len(frame), step):
        pieces = []
        for group in track(groups):
            texts = [_as_text(cells[start : start + step], decimal) for cells in group]
            pieces.append(_joined(pa.concat_arrays(texts), len(group), separator))
        _write_lines(file, pieces, separator)
    return file.getvalue()


def _as_arrow(column: pd.Series) -> pa.ChunkedArray:
    """A column's cells, with null for a gap."""
    if column.dtype.kind not in "iufU":
        column = column.astype("string")
    cells = pa.array(column, from_pandas=True)
    return cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])


def _as_text(cells: pa.ChunkedArray, decimal: str) -> pa.Array:
    text = cells.combine_chunks().cast(pa.string())
    if pa.types.is_floating(cells.type) and decimal != ".":
        return pc.replace_substring(text, ".", decimal)
    return text


def _joined(cells: pa.Array, width: int, separator: str) -> pa.Array:
    """Each row's piece of a line, from cells that come column after column. pandas takes several times as long."""
    cells = cells.fill_null("")
    formula = pc.and_not(pc.match_substring_regex(cells, _FORMULA), pc.match_substring_regex(cells, _HARMLESS))
    if formula.true_count:
        cells = pc.if_else(formula, pc.binary_join_element_wise("'", cells, ""), cells)
    # A spreadsheet may split at any of these, whatever the separator.
    awkward = pc.match_substring_regex(cells, f'[{separator};"\t\r\n]')
    if awkward.true_count:
        quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
        cells = pc.if_else(awkward, quoted, cells)
    by_row = cells.take(np.arange(len(cells)).reshape(width, -1).T.ravel())
    return pc.binary_join(pa.ListArray.from_arrays(np.arange(0, len(cells) + 1, width), by_row), separator)


def _write_lines(file: io.BytesIO, pieces: list[pa.Array], separator: str) -> None:
    step = max(1, len(pieces[0]) // len(pieces))
    for start in range(0, len(pieces[0]), step):
        lines = pc.binary_join_element_wise(*(piece[start : start + step] for piece in pieces), separator)
        for line in lines.cast(pa.binary()).to_pylist():
            file.write(line or b'""')  # a lone empty cell would be a blank line
            file.write(b"\r\n")


def with_columns(frame: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """The frame with more columns after its own. None of its own is replaced: a name in use gets a number."""
    added: dict[str, Any] = {}
    for stem, values in columns.items():
        name = stem
        copy = 1
        while name in frame or name in added:
            copy += 1
            name = f"{stem} ({copy})"
        added[name] = values
    return pd.concat([frame, pd.DataFrame(added, index=frame.index)], axis=1)
