"""A sheet's or a file's rows under their column names, still as text, and several of those joined into one."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from prcore.errors import InputError
from prcore.io import limits, numerals, spectra
from prcore.io.doubts import Why
from prcore.io.grid import Grid, holds_text
from prcore.io.layout import Known, find_layout
from prcore.io.names import matching, name_key, names_a_label
from prcore.io.orientation import find_orientation, turned
from prcore.io.top_rows import TopRows
from prcore.text.lists import quoted, some
from prcore.text.messages import msg, sentences
from prcore.validation import Array


@dataclass(frozen=True, eq=False)
class Part:
    grid: Grid  # every row but the header, with a distinct name for each column
    why: Array  # (rows,): the doubt about each, as a `Why`

    @property
    def cells(self) -> dict[str, pa.Array]:
        return dict(zip(self.grid.names or (), self.grid.columns, strict=True))


def part_of(name: str, grid: Grid, header_row: int | None, samples_in: str | None, known: Known) -> Part:
    if not len(grid.rows):
        raise no_rows(name)
    top = TopRows(grid)
    orientation = samples_in or find_orientation(grid, top)
    if orientation == "columns":
        grid = turned(name, grid, top)
        top = TopRows(grid)
    layout = find_layout(name, grid, top, header_row, known)
    notes = [*grid.notes, *layout.notes]
    if orientation == "unsure":
        notes.append(msg("The samples may be in columns. If so, turn the table."))
    found = grid.found | {"header_row": int(grid.rows[layout.header[-1]]) if layout.header else 0}
    body = np.ones(len(grid.rows), bool)
    body[layout.header] = False
    samples = layout.why <= Why.NO_DOUBT
    columns: dict[str, pa.Array] = {}
    copies: Counter[str] = Counter()
    for written, cells in zip(layout.names, grid.columns, strict=True):
        if written or holds_text(cells)[samples].any():  # with neither a name nor a value, it is not a column
            columns[_distinct(written, columns, copies)] = rows_of(cells, body)
    if not columns:
        raise no_rows(name)
    named = replace(
        grid,
        columns=list(columns.values()),
        rows=grid.rows[body],
        lengths=None,
        names=list(columns),
        found=found | {"samples_in": orientation},
        notes=tuple(notes),
    )
    if orientation == "columns":
        named = spectra.with_classes_from_names(named)
    return Part(named, layout.why[body])


def as_spectra(name: str, parts: Mapping[str, Part], known: Known) -> Part | None:
    """A row for each part, if each is a column of the same wavelengths beside a column of readings."""
    pairs = {}
    for label, part in parts.items():
        samples = part.why <= Why.NO_DOUBT
        if len(part.grid.columns) != 2 or not samples.any():
            return None
        wavelengths, readings = (rows_of(cells, samples) for cells in part.grid.columns)
        pairs[label] = (wavelengths, readings)
    headings = spectra.shared_wavelengths(pairs.values(), known.names)
    if headings is None:
        return None
    limits.check_table_shape(name, len(pairs), len(headings))
    grid = spectra.row_for_each(pairs, headings, next(iter(parts.values())).grid)
    return Part(grid, np.zeros(len(pairs), np.int8))


def no_rows(name: str) -> InputError:
    return InputError(msg("{file} has a header but no rows. Add a row for each sample.", file=name))


def rows_of(cells: pa.Array, wanted: Array) -> pa.Array:
    """The cells where `wanted` is true. An unbroken run of them is not copied."""
    first = int(wanted.argmax())
    n = int(wanted.sum())
    return cells[first : first + n] if wanted[first : first + n].all() else cells.filter(wanted)


def _distinct(written: str, taken: Collection[str], copies: Counter[str]) -> str:
    stem = unicodedata.normalize("NFC", " ".join(written.split())) or f"column {len(taken) + 1}"
    name = stem
    while name in taken:
        copies[stem] += 1
        name = f"{stem} ({copies[stem] + 1})"
    return name


def as_classes(name: str, parts: Mapping[str, Part], strict: bool, notes: Sequence[str] = ()) -> Part:
    """The parts one below another, with a last column that names the part from which each row came.

    A part whose columns differ from the usual ones is refused if `strict`, and otherwise left out with a note.
    """
    if len(parts) < 2:
        only = msg("Fewer than two sheets of {file} hold a table, so they cannot be classes.", file=name)
        raise InputError(sentences(only, *notes[:3]))
    headings = {label: frozenset(map(name_key, part.cells)) for label, part in parts.items()}
    shared = Counter(headings.values())
    usual = max(shared, key=lambda heading: (shared[heading], len(heading)))
    alike = {label: part for label, part in parts.items() if headings[label] == usual}
    others = [label for label in parts if label not in alike]
    if len(alike) < 2 or (strict and others):
        raise InputError(
            msg(
                "To be classes, all must have the same columns, but those of {others} differ from those of {alike}. "
                "Make them the same, or use one table.",
                others=quoted(others),
                alike=quoted(alike),
            )
        )
    first = next(iter(alike.values()))
    names = list(first.cells)
    limits.check_table_shape(name, sum(int((part.why <= Why.NO_DOUBT).sum()) for part in alike.values()), len(names))

    pieces: dict[str, list[pa.Array]] = {column: [] for column in names}
    labels = []
    rows = []
    spans = []
    offset = 0
    for label, part in alike.items():
        cells = part.cells
        for column, own in matching(names, cells).items():
            pieces[column].append(cells[own])
        labels.append(pa.repeat(label, len(part.why)))
        rows.append(part.grid.rows + offset)
        end = offset + int(part.grid.rows[-1])
        spans.append(msg("“{name}” ({first:,} to {last:,})", name=label, first=offset + 1, last=end))
        offset = end

    has_label = any(map(names_a_label, names))
    added = _distinct("source" if has_label else "class", names, Counter())
    notes = [
        msg(
            "These were joined, with their names in the column “{column}” and their rows numbered in turn: {spans}.",
            column=added,
            spans=some(spans[:8], len(spans)),
        ),
        *notes,
    ]
    if others:
        notes.append(msg("These have other columns, and were left out: {others}.", others=quoted(others)))
    if "sheet" not in first.grid.found:
        leftmost = rows_of(first.grid.columns[0], first.why <= Why.NO_DOUBT)
        if len(names) == 2 and spectra.is_axis(numerals.values_of(leftmost[:100])):
            notes.append(msg("If each file is one spectrum, give three or more, all with the same wavelengths."))
        notes += dict.fromkeys(note for part in alike.values() for note in part.grid.notes)
    joined = replace(
        first.grid,
        columns=[*map(pa.concat_arrays, pieces.values()), pa.concat_arrays(labels)],
        rows=np.concatenate(rows),
        names=[*names, added],
        notes=tuple(notes),
        types=first.grid.types | {added: "text"},
    )
    return Part(joined, np.concatenate([part.why for part in alike.values()]))
