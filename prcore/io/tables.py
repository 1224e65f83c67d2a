"""Reading a table as people save it: text, a workbook or a .mat file."""

import contextlib
from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.column_types import ColumnReader
from prcore.io.decimal_mark import find_decimal
from prcore.io.doubts import REASONS, Doubt, Why
from prcore.io.formats import read_grid
from prcore.io.grid import Grid, release_memory
from prcore.io.layout import Known
from prcore.io.names import matching, name_key
from prcore.io.notes import Notes
from prcore.io.parts import Part, as_classes, as_spectra, no_rows, part_of, rows_of
from prcore.io.source import NamedBytes, Source, load
from prcore.io.table import Table, Written
from prcore.io.top_rows import LOOKED_AT
from prcore.io.word_columns import WordReader
from prcore.progress import track
from prcore.text.lists import some
from prcore.text.messages import msg, plural
from prcore.validation import Array, check_choice

MOST_DOUBTS = 1000  # that a table lists
_WIDE = 1000  # columns, beyond which their categories would fill a small server if held as text
# Defaults of the options that hold for a second file too. Its encoding and layout may differ.
_CARRIED_OVER: dict[str, Any] = {"gaps": (), "gap_codes": True, "merge_spellings": True}


def read_table(
    source: Source | Sequence[Source],
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    sheets_are_classes: bool = False,
    samples_in: str | None = None,
    header_row: int | None = None,
    keep_rows: Collection[int] = (),
    skip_rows: Collection[int] = (),
    types: Mapping[str, str] | None = None,
    gaps: Sequence[str] | None = None,
    gap_codes: bool | None = None,
    merge_spellings: bool | None = None,
    like: Table | None = None,
) -> Table:
    """Read a table, deciding whatever is left as None and saying so in `.notes`.

    source: a file, or a list with a file for each class or for each spectrum.
    separator: one character; " " stands for any run of spaces and tabs.
    decimal: "." or ",".
    sheets_are_classes: whether to join all the sheets, with each one's name as its rows' class.
    samples_in: "rows" or "columns".
    header_row: counted from 1, as a spreadsheet does; 0 for a table without a header.
    keep_rows, skip_rows: rows, counted likewise, that are samples or are not, whatever `.doubts` would say.
    types: "number" or "text" for any columns, by name in any letter case.
    gaps: more marks of a missing value, such as "-1".
    gap_codes: whether -999 is a gap where it lies far from the other values. By default it is.
    merge_spellings: whether "Setosa" counts as "setosa". By default it does.
    like: an earlier table with the same columns, which settles what a few new rows cannot.
    """
    given = {
        "encoding": encoding,
        "separator": separator,
        "decimal": decimal,
        "sheet": sheet,
        "sheets_are_classes": sheets_are_classes or None,
        "samples_in": samples_in,
        "header_row": header_row,
        "keep_rows": [int(row) for row in keep_rows] or None,
        "skip_rows": [int(row) for row in skip_rows] or None,
        "types": types,
        "gaps": [gaps] if isinstance(gaps, str) else gaps,
        "gap_codes": gap_codes,
        "merge_spellings": merge_spellings,
    }
    reading = {name: value for name, value in given.items() if value is not None}
    _check(reading)
    files = _load(source)
    name = files[0].name if len(files) == 1 else some([file.name for file in files[:3]], len(files))

    part = _read_cells(name, files, reading, like)
    why, used = _overrule(name, part, keep_rows, skip_rows)
    limits.check_table_shape(name, int(used.sum()), len(part.grid.columns))
    grid = part.grid
    doubts = _list_doubts(grid, why, used)
    written = Written.of(grid.columns, why, used)
    frame, decimal, notes = _read_columns(grid, used, reading, like)
    release_memory()
    return Table(
        name=name,
        frame=frame,
        notes=(*grid.notes, *_doubt_notes(grid.rows, why, used), *notes),
        rows=grid.rows[used],
        doubts=doubts,
        found=grid.found | {"decimal": decimal},
        sheets=grid.sheets,
        roles={name: grid.roles[declared] for name, declared in matching(frame, grid.roles).items()},
        source=files[0].name if len(files) == 1 else [file.name for file in files],
        reading=reading,
        written=written,
        digest=files[0].digest if grid.sheets else "",
    )


def _check(reading: dict[str, Any]) -> None:
    check_choice("decimal", reading.get("decimal"), (None, ".", ","))
    check_choice("samples_in", reading.get("samples_in"), (None, "rows", "columns"))
    separator = reading.get("separator", ",")
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"separator must be one character, such as ';', not {separator!r}.")
    for kind in reading.get("types", {}).values():
        check_choice("A column's type", kind, ("number", "text"))


def _load(source: Source | Sequence[Source]) -> list[NamedBytes]:
    sources: Any = source if isinstance(source, list | tuple) else [source]
    if not 0 < len(sources) <= limits.CLASSES:
        raise InputError(msg("Give one table, or a file for each of at most {most} classes.", most=limits.CLASSES))
    remedy = msg("Save a sample of the rows, or fewer columns.")
    files = []
    for each in sources:
        files.append(load(each, limits.TABLE_BYTES, remedy))
        limits.check_bytes(msg("The set of files"), sum(len(file.data) for file in files), limits.TABLE_BYTES, remedy)
    return files


def _read_cells(name: str, files: list[NamedBytes], reading: dict[str, Any], like: Table | None) -> Part:
    """The cells of one sheet or file, or of several that are each a class."""
    known = _known_from(like)

    def grid_of(file: NamedBytes, sheet: str | None) -> Grid:
        return read_grid(file, reading.get("encoding"), reading.get("separator"), sheet)

    def part(file: NamedBytes, grid: Grid) -> Part:
        return part_of(file.name, grid, reading.get("header_row"), reading.get("samples_in"), known)

    parts: dict[str, Part] = {}

    def add(label: str, one_class: Part) -> None:
        if not (one_class.why <= Why.NO_DOUBT).any():
            raise no_rows(label)
        parts[label] = one_class

    def check_size() -> None:
        limits.check_table_cells(name, sum(len(each.why) * len(each.grid.columns) for each in parts.values()))

    def spectra(candidates: dict[str, Part]) -> Part | None:
        return None if reading.get("samples_in") == "rows" else as_spectra(name, candidates, known)

    if len(files) > 1:
        for file in files:
            label = PurePath(file.name).stem
            if label in parts:
                raise InputError(msg("Two files are named “{name}”. Give each class one file.", name=label))
            add(label, part(file, grid_of(file, reading.get("sheet"))))
            check_size()
        return spectra(parts) or as_classes(name, parts, strict=True)

    (file,) = files
    grid = grid_of(file, reading.get("sheet"))
    if reading.get("sheets_are_classes"):
        if not 1 < len(grid.sheets) <= limits.CLASSES:
            raise InputError(
                msg("For its sheets to be classes, {file} needs from 2 to {most}.", file=name, most=limits.CLASSES)
            )
        unread = []
        for sheet in grid.sheets:
            try:
                add(sheet, part(file, grid if sheet == grid.found["sheet"] else grid_of(file, sheet)))
            except InputError as problem:
                unread.append(msg("The sheet “{sheet}” was left out. {problem}", sheet=sheet, problem=str(problem)))
            check_size()
        return as_classes(name, parts, strict=False, notes=unread)

    if like and "sheet" not in reading and grid.sheets and like.digest == file.digest:
        others = [sheet for sheet in grid.sheets if sheet != like.found["sheet"]]
        for sheet in sorted(others, key=lambda sheet: "test" not in sheet.lower())[:5]:
            with contextlib.suppress(InputError):  # such as an empty sheet
                other = part(file, grid_of(file, sheet))
                if len(other.grid.columns) >= like.frame.shape[1] - 1:
                    return other
    whole = part(file, grid)
    return spectra({PurePath(file.name).stem: whole}) or whole


def _known_from(like: Table | None) -> Known:
    if like is None:
        return Known()
    words = like.frame.iloc[:5000, :LOOKED_AT].select_dtypes(exclude="number")
    return Known({name_key(name) for name in like.frame}, set(words.to_numpy().flat))


def _overrule(name: str, part: Part, keep_rows: Collection[int], skip_rows: Collection[int]) -> tuple[Array, Array]:
    """The doubt about each row, and whether it is a sample."""
    rows = part.grid.rows
    if absent := sorted({*keep_rows, *skip_rows} - set(rows.tolist() if len(keep_rows) + len(skip_rows) else ())):
        raise InputError(
            plural(
                "Row {rows} of {file} is blank, the header or past the end. Choose another row.",
                "Rows {rows} of {file} are blank, the header or past the end. Choose other rows.",
                len(absent),
                rows=some(absent[:5], len(absent)),
                file=name,
            )
        )
    why = part.why.copy()
    skipped = np.isin(rows, list(skip_rows))
    why[skipped & (why <= Why.NO_DOUBT)] = Why.CHOSEN
    used = ((why <= Why.NO_DOUBT) | np.isin(rows, list(keep_rows))) & ~skipped
    if not used.any():
        raise no_rows(name)
    return why, used


def _read_columns(
    grid: Grid, used: Array, reading: dict[str, Any], like: Table | None
) -> tuple[pd.DataFrame, str, list[str]]:
    """The samples as numbers and words, the decimal mark, and notes. It empties the grid, to spare memory."""
    names = grid.names or ()
    options = _CARRIED_OVER | (like.reading if like else {}) | reading
    decimals = reading.get("decimal")
    notes: list[str] = []
    if decimals is None:
        decimals, notes = find_decimal(grid, np.flatnonzero(used), like.found if like else {})
    gaps = tuple(options["gaps"])
    said = Notes()
    reader = ColumnReader(
        rows=grid.rows[used],
        decimals=decimals,
        words=WordReader(said, gaps, merge=options["merge_spellings"], compact=len(names) > _WIDE),
        notes=said,
        gaps=gaps,
        gap_codes=options["gap_codes"],
        stored="sheet" in grid.found,
    )
    earlier = matching(names, like.frame) if like else {}
    kinds: dict[str, str] = {}
    for types in (grid.types, reading.get("types", {})):
        kinds |= {name: types[written] for name, written in matching(names, types).items()}
    columns = {}
    for name in track(names):
        text = grid.columns.pop(0)
        before = like.frame[earlier[name]] if like and name in earlier else None
        columns[name] = reader.read(name, rows_of(text, used), kinds.get(name), before)
    gap_notes = _gap_notes({name: int(pd.isna(values).sum()) for name, values in columns.items()})
    return pd.DataFrame(columns), decimals[0], [*notes, *gap_notes, *said.listed()]


def _gap_notes(gaps: dict[str, int]) -> list[str]:
    columns = [name for name, n in gaps.items() if n]
    if not columns:
        return []
    places = some((msg("{n:,} in {column}", n=gaps[name], column=name) for name in columns[:8]), len(columns))
    return [
        plural("There is {n:,} gap: {places}.", "There are {n:,} gaps: {places}.", sum(gaps.values()), places=places)
    ]


def _doubt_notes(rows: Array, why: Array, used: Array) -> list[str]:
    notes: list[str] = []
    for kind, reason in REASONS.items():
        aside = rows[(why == kind) & ~used]
        kept = rows[(why == kind) & used]
        if len(aside):
            notes.append(
                plural(
                    "Row {rows} is set aside. {reason}",
                    "Rows {rows} are set aside, each for this reason: {reason}",
                    len(aside),
                    rows=some(aside[:5], len(aside)),
                    reason=reason,
                )
            )
        if len(kept):
            notes.append(
                plural(
                    "Row {rows} is used as a sample, despite a doubt. {reason}",
                    "Rows {rows} are used as samples, each despite this doubt: {reason}",
                    len(kept),
                    rows=some(kept[:5], len(kept)),
                    reason=reason,
                )
            )
    return notes


def _list_doubts(grid: Grid, why: Array, used: Array) -> tuple[Doubt, ...]:
    """If there are too many to list, the rows that would be set aside come before those that would be used."""
    candidates = np.concatenate([np.flatnonzero(why > Why.NO_DOUBT), np.flatnonzero(why < Why.NO_DOUBT)])
    positions = np.sort(candidates[:MOST_DOUBTS])
    listing = []
    for i, cells in zip(positions, grid.left(8).cells(positions), strict=True):
        start = ", ".join(cell[:40] for cell in cells if cell)[:80]
        listing.append(Doubt(int(grid.rows[i]), start, Why(why[i]), bool(used[i])))
    return tuple(listing)
