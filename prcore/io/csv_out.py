"""CSV that opens properly in a spreadsheet."""

import pandas as pd

# A cell that a spreadsheet would run: it starts with one of = + - @ and is not just a number or a dash.
_FORMULA = r"\s*[=+\-@].*"
_HARMLESS = r"\s*[+\-][\d.,\s]*(?:[eE][+\-]?\d+)?%?|-+"


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs, and with any formula turned into text by an apostrophe."""
    safe = pd.DataFrame({i: _as_text(column) for i, (_, column) in enumerate(frame.items())})
    header = _as_text(pd.Series(frame.columns.map(str), dtype=object)).tolist()
    return safe.to_csv(index=False, header=header, lineterminator="\r\n").encode("utf-8-sig")


def _as_text(column: pd.Series) -> pd.Series:
    if column.dtype.kind != "O":
        return column
    text = column.astype("string")
    risky = text.str.fullmatch(f"(?s){_FORMULA}", na=False) & ~text.str.fullmatch(f"(?:{_HARMLESS})", na=False)
    return text.mask(risky, "'" + text)
