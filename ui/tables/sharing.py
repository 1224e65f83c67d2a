"""Letting a table leave the page: in a link, if the visitor asks for that, or as the file that a script reads."""

from urllib.parse import quote_plus

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from prcore.io.table import Table
from prcore.notation import plain
from prcore.studies.own_table import own_table, second_table
from prcore.studies.script import holds_itself
from prcore.text.messages import msg, render
from ui.experiment import Experiment
from ui.link import MAX_LENGTH
from ui.tables import grid
from ui.tables.public_tables import CELLS, LINKED


def offer_in_link(lab: Experiment) -> dict[str, str]:
    """Ask whether a link is to hold the visitor's table. Returns the settings to add to it."""
    table = _visitors_table(lab)
    if table is None:
        return {}
    cells = ""
    if table.frame.size <= MAX_LENGTH:
        cells = grid.text_of(grid.cells_of(table.frame))
    if not 0 < len(quote_plus(cells, safe=",")) <= MAX_LENGTH:
        st.caption(render(msg("Your table is too large for a link. A teacher can put it in the course's folder.")))
        return {}
    if not st.checkbox(render(msg("Put my table in the link, where anyone who has the link can read it"))):
        return {}
    return lab.withheld | {lab.table_menu: LINKED, CELLS: cells}


def offer_files(lab: Experiment, place: DeltaGenerator) -> None:
    """A download of each table that the script reads and that the reader has no file of."""
    for call, _ in lab.calls:
        if call.study not in (own_table, second_table):
            continue
        for file in call.settings["files"]:
            if (file.typed or file.public) and not holds_itself(file):
                label = render(msg("{file}, which the script reads", file=plain(file.name)))
                place.download_button(label, file.data, file.name, on_click="ignore", icon=":material/download:")


def _visitors_table(lab: Experiment) -> Table | None:
    for call, result in lab.calls:
        if call.study is own_table and call.holds_private_file:
            return result
    return None
