"""Editing a table's cells as in a spreadsheet. What comes of it is read as any file is."""

import math
import zlib

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from prcore.io.source import NamedBytes
from prcore.text.messages import msg, render
from ui import uploads
from ui.experiment import Experiment

FILE = "edited.csv"
MOST_CELLS = 100_000

_HOW = msg(
    "The first row names the columns. Double-click a cell to change it, or click below the last row to add one. "
    "To delete a row, select it at its left edge and press Delete."
)


def offer(lab: Experiment, place: DeltaGenerator, rows: pd.DataFrame, height: int) -> None:
    """A grid that starts from these rows, and a button that makes its cells the visitor's table."""
    if rows.size > MOST_CELLS:
        too_large = msg("The grid takes up to {n:,} cells. Edit a larger table in a spreadsheet.", n=MOST_CELLS)
        place.caption(render(too_large))
        return
    cells = cells_of(rows)
    contents = zlib.crc32(repr(cells.to_numpy().tolist()).encode())
    cells[str(cells.shape[1] + 1)] = ""  # room for one more column
    form = place.form(lab.key("grid"), border=False)
    edited = form.data_editor(
        cells, key=lab.key(f"grid.{contents}"), num_rows="dynamic", hide_index=True, height=height, row_height=28
    )
    if form.form_submit_button(render(msg("Use these rows")), type="primary", key=lab.key("grid.use")):
        _keep_cells(edited)
        st.rerun()
    form.caption(render(_HOW))


def thinned(rows: pd.DataFrame) -> pd.DataFrame:
    """As many evenly spaced rows as the grid takes."""
    most = MOST_CELLS // rows.shape[1]
    return rows.iloc[np.linspace(0, len(rows) - 1, most).astype(int)]


def keep(rows: pd.DataFrame) -> None:
    """Make these rows the visitor's table."""
    _keep_cells(cells_of(rows))


def cells_of(rows: pd.DataFrame) -> pd.DataFrame:
    """The table as text, with the columns' names as its first row."""
    lines = [[render(name) for name in rows.columns]]
    for row in rows.to_numpy(object).tolist():
        lines.append([_written(value) for value in row])
    numbers = [str(number) for number in range(1, rows.shape[1] + 1)]
    return pd.DataFrame(lines, columns=numbers, dtype=object)


def text_of(cells: pd.DataFrame) -> str:
    """The cells as CSV, without any row or column that is empty."""
    filled = cells.fillna("") != ""
    return cells.loc[filled.any(axis=1), filled.any(axis=0)].to_csv(header=False, index=False, lineterminator="\n")


def _written(value: object) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.15g}"
    return "" if pd.isna(value) else str(value)


def _keep_cells(cells: pd.DataFrame) -> None:
    uploads.keep(uploads.TABLE, [NamedBytes(FILE, text_of(cells).encode("utf-8", "replace"), typed=True)])
