"""Choosing a table (an example, a file or pasted cells), seeing how it was read, and overruling that."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from prcore.datasets import CATALOGUE
from prcore.display.blocks import MAX_ROWS
from prcore.errors import InputError
from prcore.io import limits
from prcore.io.delimited import SEPARATORS
from prcore.io.grid import MARGIN
from prcore.io.source import NamedBytes
from prcore.io.tables import Table
from prcore.io.text import ENCODINGS
from prcore.notation import plain
from prcore.studies import own_table as study
from prcore.tabular.roles import Roles, is_numeric
from ui import uploads
from ui.experiment import Experiment
from ui.frame import credit

SLOT, PASTED = "table", "pasted.txt"
AUTOMATIC = "auto"
PREVIEW_ROWS = 8
MOST_LISTED = 30  # features; more would fill the panel with tags


@dataclass
class _Reading:
    """What the reader overruled, and what the controls offer even while the file cannot be read that way."""

    options: dict[str, Any] = field(default_factory=dict)
    found: dict[str, Any] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()


def choose_table(lab: Experiment, examples: Sequence[str], reading_open: bool = False) -> Table:
    """The visitor's table or else a bundled one. Call it first, since an upload makes later controls private."""
    state = f"reading.{lab.link.page}"
    if uploads.vet(lab, SLOT, lambda files: _read(lab, files[0], {})):
        st.session_state.pop(state, None)
        lab.link.private.clear()
    files = upload_table(lab, SLOT, "Your table: CSV, text, Excel, ods or .mat")
    if files:
        return _overruled(lab, files[0], st.session_state.setdefault(state, _Reading()), reading_open)
    if uploads.allowed():
        with lab.more("Or paste cells"):
            uploads.paste(lab, SLOT, "Cells from a spreadsheet, with their headings", PASTED)
    name = lab.choice("example", "Or try an example", {name: CATALOGUE[name].title for name in examples})
    return lab.run_slow("Reading the table", study.example_table, name=name)


def upload_table(lab: Experiment, id: str, label: str) -> uploads.Files:
    return uploads.upload(lab, id, label, max_upload_size=limits.TABLE_BYTES // limits.MB)


def _read(lab: Experiment, file: NamedBytes, options: dict[str, Any]) -> Table:
    return lab.run_slow("Reading the table", study.own_table, file=file, reading=options)


def _overruled(lab: Experiment, file: NamedBytes, reading: _Reading, expanded: bool) -> Table:
    """The controls offer the table's sheets and columns, so it is first read as it was last time."""
    problem = None
    try:
        table = _read(lab, file, reading.options)
        reading.sheets, reading.columns = table.sheets, tuple(table.frame.columns.tolist())
        reading.found = table.found
    except InputError as refusal:
        problem = refusal
    with lab.more("How the file is read", expanded or problem is not None):
        options = _ask_reading(lab, reading)
    if options != reading.options:
        reading.options = options
        st.rerun()  # so that the controls offer the new sheet's columns
    if problem:
        raise problem
    return table


def _ask_reading(lab: Experiment, reading: _Reading) -> dict[str, Any]:
    options: dict[str, Any] = {}

    def decide(name: str, label: str, choices: dict[Any, str]) -> None:
        found = None if name in reading.options else choices.get(reading.found.get(name))
        value = lab.choice(name, label, {AUTOMATIC: f"{found} (found)" if found else "Automatic"} | choices)
        options.update({} if value == AUTOMATIC else {name: value})

    if reading.sheets:
        sheets = {f"sheet {name}": name for name in reading.sheets}  # a sheet may be named "auto"
        sheet = lab.choice("sheet", "Sheet", {AUTOMATIC: "The one with the table"} | sheets)
        options.update({} if sheet == AUTOMATIC else {"sheet": sheets[sheet]})
    else:
        decide("encoding", "Encoding", ENCODINGS)
        decide("separator", "Separator", {mark: name.capitalize() for mark, name in SEPARATORS.items()})
    decide("decimal", "Decimal mark", {".": "Point", ",": "Comma"})
    decide("header_row", "Header", {0: "No header"} | {row: f"Row {row}" for row in range(1, 2 * MARGIN + 1)})
    types = {
        name: kind
        for kind, label in (("text", "Read as categories"), ("number", "Read as numbers"))
        for name in lab.several(f"as_{kind}", label, reading.columns, (), least=0)
    }

    def draw(key: str) -> None:
        lab.panel.text_input("More marks of a gap", key=key, placeholder="-999; unknown", max_chars=200)

    gaps = tuple(filter(None, map(str.strip, lab.bind("gaps", "More marks of a gap", "", str, draw).split(";"))))
    merge = lab.toggle("merge", "Merge spellings", True, help="Count “Setosa” and “setosa.” as “setosa”.")
    changed = {"types": types, "gaps": gaps}
    return options | {name: v for name, v in changed.items() if v} | ({} if merge else {"merge_spellings": False})


def roles_of(lab: Experiment, table: Table) -> Roles:
    earlier = (result for call, result in lab.calls if call.study is study.column_roles)
    return next(earlier, None) or lab.run(study.column_roles, table=table)


def choose_features(lab: Experiment, table: Table, without: Sequence[str] = (), least: int = 1) -> tuple[str, ...]:
    """Any columns but those `without`. By default, all that there is no reason against."""
    left_out, barred = roles_of(lab, table).left_out, set(without)
    columns = [name for name in table.frame.columns.tolist() if name not in barred]
    usual = [name for name in columns if name not in left_out]
    if len(columns) <= MOST_LISTED:
        return lab.several("features", "Features", columns, usual, least)
    dropped = set(lab.several("drop", "Features to leave out", usual, (), least=0))
    added = set(lab.several("add", "Columns to put back", [name for name in columns if name in left_out], (), least=0))
    return tuple(name for name in columns if name in added or (name not in left_out and name not in dropped))


def example_of(lab: Experiment) -> str | None:
    """The name of the bundled table in use, if it is one."""
    return next((call.settings["name"] for call, _ in lab.calls if call.study is study.example_table), None)


def reading_of(lab: Experiment) -> dict[str, Any]:
    """What the visitor overruled, as arguments of `read_table`."""
    return next((call.settings["reading"] for call, _ in lab.calls[::-1] if call.study is study.own_table), {})


def origin(lab: Experiment, table: Table) -> None:
    """The table's size, with the credit of an example or with where an upload is kept."""
    source = credit(example) if (example := example_of(lab)) else uploads.WHERE_DATA_GO
    lab.caption(f"{plain(table.name)} has {table.size}. {source}")


def show_notes(lab: Experiment, heading: str, notes: Sequence[str]) -> None:
    if notes:
        lab.text(f"**{heading}**\n\n" + "\n".join(f"- {plain(note)}" for note in notes[:MAX_ROWS]))


def show_preview(lab: Experiment, table: Table) -> None:
    first = table.frame.iloc[:PREVIEW_ROWS]
    lab.table(first, "The first rows, as read", {"*": ".10g"})


def show_columns(lab: Experiment, table: Table, uses: dict[str, str]) -> None:
    """Each column's type and gaps, and its use or the reason why it has none."""
    left_out, frame = roles_of(lab, table).left_out, table.frame
    names = frame.columns.tolist()
    columns = {
        "Column": names,
        "Type": ["Numbers" if is_numeric(dtype) else "Categories" for dtype in frame.dtypes],
        "Gaps": frame.iloc[:, :MAX_ROWS].isna().sum().tolist(),
        "Use": [uses.get(name) or f"Left out: {left_out.get(name, 'by your choice')}" for name in names],
    }
    lab.table(columns, "The columns")


def show_table(lab: Experiment, table: Table) -> None:
    """The preview, and whatever was decided in reading it."""
    show_preview(lab, table)
    show_notes(lab, "How the table was read", table.notes)
    origin(lab, table)
