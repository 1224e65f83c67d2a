"""CSV that opens properly in a spreadsheet."""

import codecs
import io
from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

# A cell that a spreadsheet would run: it starts with one of = + - @ and is not just a number or a dash.
_FORMULA = r"^\s*[=+\-@]"
_HARMLESS = r"^(?:\s*[+\-][\d.,\s]*(?:[eE][+\-]?\d+)?%?|-+)$"
_BLOCK_CELLS = 100_000


def to_csv(frame: pd.DataFrame, decimal: str = ".") -> bytes:
    """UTF-8 with the mark that Excel needs, and with any formula turned into text by an apostrophe.

    Where the decimal mark is a comma, Excel expects semicolons between the cells.
    """
    file, separator, width = io.BytesIO(), ";" if decimal == "," else ",", frame.shape[1]
    file.write(codecs.BOM_UTF8)
    if width:
        file.write(_lines(pa.array([str(name) for name in frame.columns], pa.string()), width, separator))
        columns, step = [_as_arrow(column) for _, column in frame.items()], max(1, _BLOCK_CELLS // width)
        for start in range(0, len(frame), step):
            block = [chunk for cells in columns for chunk in _as_text(cells[start : start + step], decimal).chunks]
            file.write(_lines(pa.concat_arrays(block), width, separator))
    return file.getvalue()


def _as_arrow(column: pd.Series) -> pa.ChunkedArray:
    """A column's cells, with null for a gap."""
    if column.dtype.kind not in "iufU":
        column = column.astype("string")
    cells = pa.array(column, from_pandas=True)
    return cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])


def _as_text(cells: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    text = cells.cast(pa.string())
    return pc.replace_substring(text, ".", decimal) if pa.types.is_floating(cells.type) and decimal != "." else text


def _lines(cells: pa.Array, width: int, separator: str) -> bytes:
    """Rows of CSV, from cells that come column after column. pandas takes several times as long."""
    cells = cells.fill_null("")
    formula = pc.and_not(pc.match_substring_regex(cells, _FORMULA), pc.match_substring_regex(cells, _HARMLESS))
    if formula.true_count:
        cells = pc.if_else(formula, pc.binary_join_element_wise("'", cells, ""), cells)
    # A spreadsheet may split at any of these, whatever the separator, and a lone empty cell would be a blank line.
    awkward = pc.match_substring_regex(cells, f'[{separator};"\t\r\n]' + "|^$" * (width == 1))
    if awkward.true_count:
        quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
        cells = pc.if_else(awkward, quoted, cells)
    by_row = cells.take(np.arange(len(cells)).reshape(width, -1).T.ravel())
    lines = pc.binary_join(pa.ListArray.from_arrays(np.arange(0, len(cells) + 1, width), by_row), separator)
    return "".join(f"{line}\r\n" for line in lines.to_pylist()).encode()


def with_columns(frame: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """The frame with more columns after its own. None of its own is replaced: a name in use gets a number."""
    added: dict[str, Any] = {}
    for stem, values in columns.items():
        names = (stem if copy == 1 else f"{stem} ({copy})" for copy in count(1))
        added[next(name for name in names if name not in frame and name not in added)] = values
    return pd.concat([frame, pd.DataFrame(added, index=frame.index)], axis=1)
