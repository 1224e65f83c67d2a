"""Finding the table among a file's rows: its header, its samples, and the rows that may be neither."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from prcore.errors import InputError
from prcore.io import doubts
from prcore.io.doubts import Why
from prcore.io.grid import MARGIN, Grid, holds_text
from prcore.io.names import name_key
from prcore.io.top_rows import TopRows
from prcore.text.lists import some
from prcore.text.messages import msg
from prcore.validation import Array


@dataclass
class Layout:
    header: list[int]  # the positions in the grid of the rows that give the names, the main one last
    names: list[str]  # one for each column of the grid; "" where it has none
    why: Array  # (rows,): the doubt about each row of the grid, as a `Why`
    notes: list[str]


@dataclass(frozen=True)
class Known:
    """What an earlier table with the same columns says about this one."""

    names: Collection[str] = ()  # by `name_key`
    categories: Collection[str] = ()


def find_layout(name: str, grid: Grid, top: TopRows, header_row: int | None, known: Known) -> Layout:
    """`header_row` counts from 1 as a spreadsheet does. It is 0 for no header, and None to decide."""
    why = np.zeros(len(grid.rows), np.int8)
    if grid.names is not None:
        return Layout([], list(grid.names), why, [])
    header, first = _find_header(name, grid, top, grid.found.get("header_row", header_row), known)
    why[:first] = Why.ABOVE
    if header is None:
        layout = Layout([], [""] * len(grid.columns), why, [msg("There is no header, so the columns are numbered.")])
    else:
        layout = _read_header(grid, top, header, why, alone=header_row is not None)
        doubts.mark_repeated_headers(why, grid, header)
    doubts.mark_summaries(why, grid, top, known.categories)
    doubts.mark_lone_words(why, grid, top)
    if grid.lengths is not None:
        _check_lengths(name, grid, grid.lengths, layout)
    return layout


def _find_header(name: str, grid: Grid, top: TopRows, header_row: int | None, known: Known) -> tuple[int | None, int]:
    """The position of the header, if there is one, and of the first row below it."""
    if header_row:
        if header_row not in grid.rows:
            raise InputError(
                msg(
                    "Row {row} of {file} is blank or past the end. Choose another header row.",
                    row=header_row,
                    file=name,
                )
            )
        chosen = int(np.searchsorted(grid.rows, header_row))
        return chosen, chosen + 1
    header, first = top.find_header()
    if known.names:
        matches = [len({name_key(cell) for cell in row} & {*known.names}) for row in top.cells[:MARGIN]]
        if max(matches) > len(top.columns) / 2:
            header = matches.index(max(matches))
            first = header + 1
    if header_row == 0 and header is not None:
        return None, header
    return header, first


def _read_header(grid: Grid, top: TopRows, header: int, why: Array, alone: bool) -> Layout:
    """The names, with help from the row above or below unless the header was chosen to stand `alone`."""
    names = grid.cells([header])[0].tolist()
    rows = [header]
    note = msg("The header is row {row}.", row=int(grid.rows[header]))
    if not alone and header > 0 and grid.rows[header - 1] == grid.rows[header] - 1:
        upper = grid.cells([header - 1])[0].tolist()
        is_title = sum(map(bool, upper)) < 2 or not any(upper[2:])
        if not is_title and (joined := _join(upper, names)) != names:
            names = joined
            rows = [header - 1, header]
            note = msg("The header is rows {upper} and {lower}.", upper=grid.rows[header - 1], lower=grid.rows[header])
    for i in range(header + 1, min(header + 3, len(top.cells))):
        if top.is_sample(i) or not (top.has_words_for_numbers(i) or top.is_units(i)):
            break
        why[i] = Why.DESCRIBES
        if not alone and not top.is_units(i):
            names = _join(names, grid.cells([i])[0].tolist(), prefer_upper=True)
    for i in range(header + 1, min(header + 6, len(top.cells))):
        if top.is_about_the_method(i):
            why[i] = Why.DESCRIBES
        elif why[i] != Why.DESCRIBES:
            break
    return Layout(rows, names, why, [note])


def _join(upper: list[str], lower: list[str], prefer_upper: bool = False) -> list[str]:
    """Names from a header of two rows, where a merged cell of the upper can span several columns.

    A name of the preferred row stands alone if no other column has it.
    """
    spanning: list[str] = []
    for own in upper:
        spanning.append(own or (spanning[-1] if spanning else ""))
    preferred = spanning if prefer_upper else lower
    repeats = Counter(preferred)
    names = []
    for name, span, above, below in zip(preferred, spanning, upper, lower, strict=True):
        if name and repeats[name] == 1:
            names.append(name)
        elif below:
            names.append(f"{span} {below}".strip())
        else:
            names.append(above)
    return names


def _check_lengths(name: str, grid: Grid, lengths: Array, layout: Layout) -> None:
    """Mark the rows that have more or fewer cells than the rest."""
    why = layout.why
    samples = why <= Why.NO_DOUBT
    if not samples.any():
        return
    usual = int(np.bincount(lengths[samples]).argmax())
    expected = int(lengths[layout.header[-1]]) if layout.header else usual
    used = np.zeros(len(lengths), int)
    for j in range(expected, len(grid.columns)):
        used[holds_text(grid.columns[j])] = j + 1
    if (used[samples] == expected + 1).all() and len(grid.columns[0].filter(samples).unique()) == samples.sum() > 1:
        layout.names = ["", *layout.names[:-1]]
        layout.notes.append(msg("The header is one name short, as R writes it, so the first column names the rows."))
        return
    long = samples & (used > expected)
    if long.sum() > max(1, samples.sum() / 20):
        raise InputError(
            msg(
                "In {file}, these rows have more than the {expected:,} cells that the columns need: {rows}. Choose "
                "another separator or header row, or put quotation marks round cells that hold the separator.",
                file=name,
                expected=expected,
                rows=some(grid.rows[long][:5], int(long.sum())),
            )
        )
    why[long] = Why.LONG
    named = max((j + 1 for j, text in enumerate(layout.names) if text), default=min(usual, len(layout.names)))
    why[(why == Why.NO_DOUBT) & (lengths < named)] = Why.SHORT
