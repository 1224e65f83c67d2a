"""The controls under "How the file is read", which overrule the reader's decisions about one file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from prcore.display.blocks import MAX_ROWS
from prcore.io.delimited import SEPARATORS
from prcore.io.doubts import Why
from prcore.io.grid import MARGIN
from prcore.io.table import Table
from prcore.io.text import ENCODINGS
from prcore.text.messages import msg
from ui.experiment import Experiment
from ui.settings import Carried

AUTOMATIC = "auto"
_DECIMALS = {".": msg("Point"), ",": msg("Comma")}
_SAMPLES_IN = {"rows": msg("In rows"), "columns": msg("In columns (turn the table)")}
_HEADERS = {0: msg("No header")} | {row: msg("Row {row}", row=row) for row in range(1, 2 * MARGIN + 1)}


@dataclass
class Reading:
    """What was overruled, and what the controls offer even while the file cannot be read that way."""

    options: dict[str, Any] = field(default_factory=dict)  # keywords of `read_table`
    settings: Carried = field(default_factory=Carried)  # of the controls, since every page shares the table
    found: dict[str, Any] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    set_aside: dict[int, str] = field(default_factory=dict)  # each row's number, with how it starts

    def learn_from(self, table: Table) -> None:
        self.found = table.found
        self.sheets = table.sheets if isinstance(table.source, str) else ()
        self.columns = tuple(table.frame.columns.tolist())
        doubts = [doubt for doubt in table.doubts if doubt.why > Why.NO_DOUBT and doubt.why != Why.CHOSEN]
        self.set_aside = {doubt.row: doubt.start for doubt in doubts[:MAX_ROWS]}


def ask_reading(lab: Experiment, reading: Reading, prefix: str, title: str, expanded: bool) -> dict[str, Any]:
    """Keywords for `read_table`. The controls' ids start with `prefix`."""
    options: dict[str, Any] = {}
    if len(reading.sheets) > 1 and lab.toggle(f"{prefix}sheet_classes", msg("Each sheet is a class")):
        options["sheets_are_classes"] = True
    if reading.found.get("samples_in") == "unsure":
        lab.preset(msg("Turn the table: its samples are in columns"), **{f"{prefix}samples_in": "columns"})
    with lab.more(title, expanded):
        if len(reading.sheets) > 1 and not options:
            options |= _ask_sheet(lab, reading, prefix)
        # Another sheet, or the same one turned, has other rows and columns.
        with lab.about(repr(options)):
            options |= _decide(lab, reading, prefix, "samples_in", msg("The samples are"), _SAMPLES_IN)
        with lab.about(repr(options)):
            options |= _decide(lab, reading, prefix, "header_row", msg("Header"), _HEADERS)
            options |= _ask_rows(lab, reading, prefix)
        if not reading.sheets:
            options |= _decide(lab, reading, prefix, "encoding", msg("Encoding"), ENCODINGS)
            options |= _decide(lab, reading, prefix, "separator", msg("Separator"), SEPARATORS)
        options |= _decide(lab, reading, prefix, "decimal", msg("Decimal mark"), _DECIMALS)
        if not prefix:  # a second table's columns are read as the first's are
            options |= _ask_columns(lab, reading)
    return options


def _decide(
    lab: Experiment, reading: Reading, prefix: str, name: str, label: str, choices: Mapping[Any, str]
) -> dict[str, Any]:
    found = None if name in reading.options else choices.get(reading.found.get(name))
    automatic = msg("{choice} (found)", choice=found) if found else msg("Automatic")
    value = lab.choice(prefix + name, label, {AUTOMATIC: automatic, **choices})
    return {} if value == AUTOMATIC else {name: value}


def _ask_sheet(lab: Experiment, reading: Reading, prefix: str) -> dict[str, Any]:
    ids = {f"sheet {name}": name for name in reading.sheets}  # a sheet may be named "auto"
    found = None if reading.options.keys() & {"sheet", "sheets_are_classes"} else reading.found.get("sheet")
    automatic = msg("{choice} (found)", choice=found) if found else msg("Automatic")
    chosen = lab.choice(f"{prefix}sheet", msg("Sheet"), {AUTOMATIC: automatic} | ids)
    return {} if chosen == AUTOMATIC else {"sheet": ids[chosen]}


def _ask_rows(lab: Experiment, reading: Reading, prefix: str) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if reading.set_aside:
        rows = {row: msg("Row {row}: {start}", row=row, start=start) for row, start in reading.set_aside.items()}
        if kept := lab.several(f"{prefix}keep_rows", msg("Use these rows as samples"), rows, (), least=0):
            options["keep_rows"] = list(kept)
    typed = lab.typed(f"{prefix}skip_rows", msg("Rows to leave out"), placeholder=msg("Row numbers, such as 7, 20-25"))
    skipped: list[int] = []
    for first, last in re.findall(r"(\d{1,7})(?:\s*[-–]\s*(\d{1,7}))?", typed):
        skipped += range(int(first), int(last or first) + 1)[: 10_000 - len(skipped)]
    if skipped:
        options["skip_rows"] = skipped
    return options


def _ask_columns(lab: Experiment, reading: Reading) -> dict[str, Any]:
    options: dict[str, Any] = {}
    as_text = lab.several("as_text", msg("Read as categories"), reading.columns, (), least=0)
    as_numbers = lab.several("as_number", msg("Read as numbers"), reading.columns, (), least=0)
    if as_text or as_numbers:
        options["types"] = dict.fromkeys(as_text, "text") | dict.fromkeys(as_numbers, "number")
    typed = lab.typed("gaps", msg("More marks of a gap"), placeholder=msg("-1; unknown"))
    if gaps := [mark.strip() for mark in re.split("[;；]", typed) if mark.strip()]:
        options["gaps"] = gaps
    hint = msg("Read −999 and −9999 as gaps, where they lie far from a column's other values.")
    if not lab.toggle("gap_codes", msg("−999 is a gap"), True, help=hint):
        options["gap_codes"] = False
    if not lab.toggle("merge", msg("Merge spellings"), True, help=msg("Count “Setosa” and “setosa.” as “setosa”.")):
        options["merge_spellings"] = False
    return options
