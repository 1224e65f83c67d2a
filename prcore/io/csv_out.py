"""CSV that opens properly in a spreadsheet."""

import io
from collections.abc import Mapping
from itertools import count
from typing import Any

import pandas as pd

# A cell that a spreadsheet would run: it starts with one of = + - @ and is not just a number or a dash.
_FORMULA = r"\s*[=+\-@].*"
_HARMLESS = r"\s*[+\-][\d.,\s]*(?:[eE][+\-]?\d+)?%?|-+"


def to_csv(frame: pd.DataFrame, decimal: str = ".") -> bytes:
    """UTF-8 with the mark that Excel needs, and with any formula turned into text by an apostrophe.

    Where the decimal mark is a comma, Excel expects semicolons between the cells.
    """
    safe = pd.DataFrame({i: _as_text(column) for i, (_, column) in enumerate(frame.items())}, copy=False)
    header = _as_text(pd.Series(frame.columns.map(str), dtype=object)).tolist()
    file, separator = io.BytesIO(), ";" if decimal == "," else ","
    safe.to_csv(
        file, index=False, header=header, sep=separator, decimal=decimal, lineterminator="\r\n", encoding="utf-8-sig"
    )
    return file.getvalue()


def with_columns(frame: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """The frame with more columns after its own. None of its own is replaced: a name in use gets a number."""
    added: dict[str, Any] = {}
    for stem, values in columns.items():
        names = (stem if copy == 1 else f"{stem} ({copy})" for copy in count(1))
        added[next(name for name in names if name not in frame and name not in added)] = values
    return pd.concat([frame, pd.DataFrame(added, index=frame.index)], axis=1)


def _as_text(column: pd.Series) -> pd.Series:
    if column.dtype.kind not in "OU":
        return column
    text = column.astype("string[pyarrow]")
    risky = text.str.fullmatch(f"(?s){_FORMULA}", na=False) & ~text.str.fullmatch(f"(?:{_HARMLESS})", na=False)
    return text.mask(risky, "'" + text) if risky.any() else text
