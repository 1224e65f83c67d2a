"""Choosing a table (an example, files or pasted cells) and its features, and showing how it was read."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from prcore.datasets import CATALOGUE
from prcore.display.blocks import MAX_ROWS
from prcore.errors import InputError
from prcore.io import limits
from prcore.io.table import Table
from prcore.notation import plain
from prcore.studies import own_table as study
from prcore.tabular.roles import Roles, is_numeric
from prcore.text.messages import joined, msg, render, sentences
from ui import uploads
from ui.experiment import Experiment
from ui.frame import credit
from ui.tables.public_tables import READING, public_tables, read_public
from ui.tables.reading_controls import Reading, ask_reading

SLOT = uploads.TABLE
ASIDE = "use_example"  # the setting that puts the visitor's table aside
PREVIEW_ROWS = 8
MOST_LISTED = 30  # features; more would fill the panel with tags

_PASTED = "pasted.txt"
_CELLS = msg("Cells from a spreadsheet, with their headings")

Read = Callable[[dict[str, Any]], Table]  # from keywords of `read_table`


def choose_table(lab: Experiment, examples: Sequence[str], reading_open: bool = False) -> Table:
    """The visitor's table, or else one that is bundled, in the course's folder or in the link."""
    lab.table_menu = "example"
    if not _prefers_example(lab):
        files = offer_upload(lab)
        if files:
            return read_visitors(lab, files, reading_open)
        _offer_paste(lab, SLOT, msg("Or paste cells"), _PASTED)
    tables = public_tables(lab)
    titles = {name: CATALOGUE[name].title for name in examples}
    titles |= {id: table.title for id, table in tables.items()}
    with lab.openly():
        name = lab.choice("example", msg("Or try an example"), titles)
    if name in tables:
        return read_public(lab, tables[name].file())
    return lab.run_slow(READING, study.example_table, name=name)


def _prefers_example(lab: Experiment) -> bool:
    """Other pages use the visitor's table too, so it can be put aside here without being removed."""
    subject = uploads.waiting(lab, SLOT)
    if not subject:
        return False
    with lab.about(subject), lab.openly():
        prefers = lab.toggle(ASIDE, msg("Use an example instead"))
    del lab.settings[ASIDE]  # the report names the data in use
    return prefers


def restore(lab: Experiment, slot: str, files: uploads.Files, reading: dict[str, Any]) -> bool:
    """Put files in a slot, to be read with these keywords. False if the server has no room for them."""
    name = uploads.slot_of(lab, slot)
    if not uploads.keep(name, files):
        return False
    if files:
        uploads.shelf().slot(name).accept()
        _readings(lab, slot)[uploads.subject(files)] = Reading(dict(reading))
    lab.link.reset([ASIDE])
    return True


def offer_upload(lab: Experiment) -> uploads.Files:
    return _upload(lab, SLOT, msg("Your table, or a file for each class or spectrum"))


def offer_paste(lab: Experiment) -> None:
    uploads.paste(lab, SLOT, _CELLS, _PASTED)


def read_visitors(lab: Experiment, files: uploads.Files, reading_open: bool = False) -> Table:
    """The visitor's table, with the controls for how it is read."""

    def read(options: dict[str, Any]) -> Table:
        return lab.run_slow(READING, study.own_table, files=files, reading=options)

    return _read_as_asked(lab, SLOT, files, read, msg("How the file is read"), reading_open)


def second_table(
    lab: Experiment, slot: str, label: str, like: Table, check: Callable[[Table], object] | None = None
) -> Table | None:
    """A table with the columns of `like`, or None while the slot has no usable file.

    `check` raises InputError for a table that does not suit. The file before it then stays.
    """
    files = _upload(lab, slot, label)
    if not files:
        _offer_paste(lab, slot, msg("Or paste these rows"), f"{slot}_rows.txt")
        return None

    def read(options: dict[str, Any]) -> Table:
        return lab.run_slow(READING, study.second_table, files=files, reading=options, like=like)

    try:
        return _read_as_asked(lab, slot, files, read, msg("How this file is read"), False, check)
    except InputError as problem:
        complaint = msg("{file} cannot be used. {problem}", file=files[0].name, problem=str(problem))
        lab.panel.warning(render(plain(complaint)), icon=":material/warning:")
        return None


def _upload(lab: Experiment, slot: str, label: str) -> uploads.Files:
    return uploads.upload(lab, slot, label, kind="several", max_upload_size=limits.TABLE_BYTES // limits.MB)


def _offer_paste(lab: Experiment, slot: str, title: str, name: str) -> None:
    if uploads.allowed():
        with lab.more(title):
            uploads.paste(lab, slot, _CELLS, name)


def _read_as_asked(
    lab: Experiment,
    slot: str,
    files: uploads.Files,
    read: Read,
    title: str,
    expanded: bool,
    check: Callable[[Table], object] | None = None,
) -> Table:
    """The controls offer the table's sheets, rows and columns, so it is first read as it was last time."""
    subject = uploads.subject(files)
    reading = _reading_of(lab, slot, subject)
    problem = None
    try:
        with uploads.trying(lab, slot):
            table = read(reading.options)
            reading.learn_from(table)
            if check:
                check(table)
    except InputError as refusal:
        problem = refusal
    prefix = "" if slot == SLOT else f"{slot}_"
    with lab.about(subject), lab.carrying(reading.settings):
        options = ask_reading(lab, reading, prefix, title, expanded or problem is not None)
    if options != reading.options:
        reading.options = options
        st.rerun()  # so that the controls offer the new sheet's columns
    if problem:
        raise problem
    return table


def _reading_of(lab: Experiment, slot: str, subject: str) -> Reading:
    """How these files were last read. Only the latest few files of a slot are remembered."""
    readings = _readings(lab, slot)
    readings[subject] = readings.pop(subject, Reading())
    for old in list(readings)[:-3]:
        del readings[old]
    return readings[subject]


def _readings(lab: Experiment, slot: str) -> dict[str, Reading]:
    return st.session_state.setdefault(f"reading.{uploads.slot_of(lab, slot)}", {})


def roles_of(lab: Experiment, table: Table, label: str | None = None) -> Roles:
    """The roles proposed for the columns, under this label or else the likeliest."""
    roles = _earlier(lab, study.column_roles) or lab.run_slow(READING, study.column_roles, table=table)
    if label is None or label == roles.label:
        return roles
    chosen = _earlier(lab, study.roles_with_label)
    return chosen or lab.run(study.roles_with_label, table=table, roles=roles, label=label)


def roles_without_classes(lab: Experiment, table: Table) -> Roles:
    """The roles where no classes are needed: a column is set aside as the label only if it plainly is one."""
    roles = roles_of(lab, table)
    return _earlier(lab, study.roles_for_clustering) or lab.run(study.roles_for_clustering, table=table, roles=roles)


def _earlier(lab: Experiment, function: Callable[..., Any]) -> Any:
    """The result of a study that this run has already called, so that the script calls it once."""
    return next((result for call, result in lab.calls if call.study is function), None)


def choose_features(
    lab: Experiment, table: Table, without: Sequence[str] = (), least: int = 1, roles: Roles | None = None
) -> tuple[str, ...]:
    """Any columns but those `without`. By default, all that the roles have no reason against."""
    left_out = (roles or roles_of(lab, table)).left_out
    names = table.frame.columns.tolist()
    barred = set(without)
    columns = [name for name in names if name not in barred]
    usual = [name for name in columns if name not in left_out]
    with lab.about_columns(names):
        if len(names) <= MOST_LISTED:
            return lab.several("features", msg("Features"), columns, usual, least)
        unusual = [name for name in columns if name in left_out]
        dropped = lab.several("drop", msg("Features to leave out"), usual, (), least=0)
        added = lab.several("add", msg("Columns to put back"), unusual, (), least=0) if unusual else ()
    chosen = (set(usual) - set(dropped)) | set(added)
    return tuple(name for name in columns if name in chosen)


def example_of(lab: Experiment) -> str | None:
    """The name of the bundled table in use, if it is one."""
    return next((call.settings["name"] for call, _ in lab.calls if call.study is study.example_table), None)


def origin(lab: Experiment, table: Table) -> None:
    """The table's size, with the credit of an example or with where an upload is kept."""
    example = example_of(lab)
    size = msg("{file}: {size}.", file=plain(table.name), size=table.size)
    if example:
        lab.caption(sentences(size, credit(example)))
    else:
        lab.caption(sentences(size, uploads.WHERE_DATA_GO if lab.private else None))


def show_notes(lab: Experiment, heading: str, notes: Sequence[str]) -> None:
    if notes:
        items = joined("\n- ", map(plain, notes[:MAX_ROWS]))
        lab.text(msg("**{heading}**\n\n- {items}", heading=heading, items=items))


def show_preview(lab: Experiment, table: Table) -> None:
    lab.table(table.frame.iloc[:PREVIEW_ROWS], msg("The first rows, as read"), {"*": ".10g"})


def show_doubts(lab: Experiment, table: Table) -> None:
    """The rows that may not be samples, each with the reason and with what became of it."""
    doubts = table.doubts
    if not doubts:
        return
    columns = {
        msg("Row"): [doubt.row for doubt in doubts],
        msg("It starts"): [doubt.start for doubt in doubts],
        msg("Doubt"): [doubt.reason for doubt in doubts],
        msg("Decision"): [msg("Used as a sample") if doubt.used else msg("Set aside") for doubt in doubts],
    }
    title = msg("Rows of {file} that may not be samples", file=table.name)
    lab.table(columns, title, marked=[not doubt.used for doubt in doubts])
    lab.caption(msg("To overrule a decision, open the controls for how the file is read."))


def show_columns(lab: Experiment, table: Table, uses: dict[str, str], roles: Roles | None = None) -> None:
    """Each column's type and gaps, and its use or the reason why it has none."""
    left_out = (roles or roles_of(lab, table)).left_out
    frame = table.frame
    names = frame.columns.tolist()

    def use_of(name: str) -> str:
        if name in uses:
            return uses[name]
        if name in left_out:
            return msg("Left out. {reason}", reason=left_out[name])
        return msg("Left out by your choice.")

    numbers = msg("Numbers")
    categories = msg("Categories")
    columns = {
        msg("Column"): names,
        msg("Type"): [numbers if is_numeric(dtype) else categories for dtype in frame.dtypes],
        msg("Gaps"): frame.iloc[:, :MAX_ROWS].isna().sum().tolist(),
        msg("Use"): [use_of(name) for name in names[:MAX_ROWS]],
    }
    lab.table(columns, msg("The columns"))


def show_reading(lab: Experiment, table: Table) -> None:
    """Whatever was decided in reading the table."""
    show_doubts(lab, table)
    show_notes(lab, msg("How the table was read"), table.notes)


def show_table(lab: Experiment, table: Table) -> None:
    show_preview(lab, table)
    show_reading(lab, table)
    origin(lab, table)
