"""The data menu of a lab, which adds tables to the lab's own data: the course's, a link's and the visitor's."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from prcore.display.blocks import MAX_ROWS
from prcore.errors import InputError
from prcore.io.source import NamedBytes
from prcore.io.table import Table
from prcore.notation import plain
from prcore.text.messages import msg, render
from ui import uploads
from ui.experiment import Experiment
from ui.language import lasting
from ui.tables import grid, table_input
from ui.tables.public_tables import public_tables, read_public
from ui.tables.table_input import SLOT

MENU = "data"
YOURS = "yours"
WIDEST_GRID = 100  # columns, of one that is shown without being asked for
NO_TABLE = msg(
    "There is no table yet. Edit the rows above and press “Use these rows”, or paste or upload a table of your own."
)

Rows = Callable[[], pd.DataFrame]


def data_menu(
    lab: Experiment,
    options: Mapping[str, str],
    rows_of: Callable[[str], pd.DataFrame],
    default: str | None = None,
    id: str = MENU,
    label: str = msg("Data"),
) -> str | Table:
    """The id of one of the lab's own `options`, or else a table.

    `rows_of` gives an option's rows, from which the grid starts. It is called only then.
    """
    default = default or next(iter(options))
    tables = public_tables(lab)
    menu = dict(options) | {key: table.title for key, table in tables.items()}
    if uploads.allowed():
        menu[YOURS] = msg("Your table")
    lab.table_menu = id
    source = default
    elsewhere = lab.read(MENU, "", str) if id != MENU else ""  # a table chosen on another tab is the default here too
    if elsewhere in menu and elsewhere not in options:
        source = elsewhere
    if len(menu) > 1:
        with lab.openly():
            source = lab.choice(id, label, menu, source)
    if source in options:
        put_on_show(lab, partial(rows_of, source))
        return source
    lab.kept.add(id)  # or Reset would take the table out of view
    if source == YOURS:
        return _visitors_table(lab, partial(_rows_on_show, lab, partial(rows_of, default)))
    table = read_public(lab, tables[source].file())
    put_on_show(lab, table.frame.copy)
    return table


def put_on_show(lab: Experiment, rows: Rows) -> None:
    """Say which rows the grid is to start from, if the reader next chooses "Your table"."""
    st.session_state[lab.key("on_show")] = rows


def _rows_on_show(lab: Experiment, otherwise: Rows) -> pd.DataFrame:
    with suppress(KeyError, InputError):  # nothing was on show, or it was an empty canvas
        return st.session_state[lab.key("on_show")]()
    return otherwise()


def _visitors_table(lab: Experiment, on_show: Rows) -> Table:
    if not uploads.held(lab, SLOT):
        _offer_ways_in(lab)
        _offer_rows(lab, on_show())
        raise InputError(NO_TABLE)
    editing = lab.panel_foot.container()
    with lab.inside(lab.panel_foot):
        table = _replace_or_read(lab)
    section = _editing_section(lab, editing)
    if section.open:
        grid.offer(lab, section, table.frame, height=320)
        section.button(
            render(msg("Start again from the example's rows")),
            on_click=lambda: grid.keep(on_show()),
            type="tertiary",
            icon=":material/restart_alt:",
        )
    return table


def _offer_rows(lab: Experiment, rows: pd.DataFrame) -> None:
    """A grid of hundreds of columns is slow to make and seldom wanted, so it is folded away."""
    place = lab.place
    if rows.shape[1] > WIDEST_GRID:
        place = section = _editing_section(lab, place)
        if not section.open:
            return
    if rows.size > grid.MOST_CELLS:
        fewer = grid.thinned(rows)
        place.caption(render(msg("The grid has room for {n:,} of the {total:,} rows.", n=len(fewer), total=len(rows))))
        rows = fewer
    grid.offer(lab, place, rows, height=260)


def _editing_section(lab: Experiment, place: DeltaGenerator) -> ExpanderContainer:
    return place.expander(render(msg("Edit the table")), key=lasting(lab.key("editing")), on_change="rerun")


def _replace_or_read(lab: Experiment) -> Table:
    """These controls are folded away unless something is wrong with the file."""
    slot = uploads.shelf().slot(SLOT)
    is_open = bool(slot.complaint) or not slot.usable
    with lab.more(msg("Replace or check the table"), is_open):
        files = _offer_ways_in(lab)
        try:
            table = table_input.read_visitors(lab, files)
        except InputError:
            if not is_open and not slot.usable:
                st.rerun()
            raise
        for note in table.notes[:MAX_ROWS]:
            lab.panel.caption(render(plain(note)))
    return table


def _offer_ways_in(lab: Experiment) -> tuple[NamedBytes, ...]:
    table_input.offer_paste(lab)
    return table_input.offer_upload(lab)
