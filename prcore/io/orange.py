"""Orange's three header rows: each column's name, its type and its role."""

import re
from dataclasses import replace

from prcore.io.grid import MARGIN, Grid
from prcore.text.messages import msg

_TYPES = {
    "c": "number",
    "continuous": "number",
    "d": "text",
    "discrete": "text",
    "s": "text",
    "string": "text",
    "text": "text",
    "t": "text",
    "time": "text",
}
_ROLES = {"c": "label", "class": "label", "m": "meta", "meta": "meta", "i": "meta", "ignore": "meta"}
_SEARCHED = 10  # rows
_FLAG = re.compile(r"c|class|m|meta|i|ignore|w|weight|\S+=\S*")


def without_orange_rows(grid: Grid) -> Grid:
    """The grid with what Orange's header declares, if it has one. Otherwise it is unchanged."""
    top = grid.left(MARGIN).cells(range(min(len(grid.rows) - 1, _SEARCHED)))
    at = next((i for i in range(1, len(top)) if _are_types(top[i].tolist())), None)
    if at is None:
        return grid
    names, types, flags = grid.cells([at - 1, at, at + 1]).tolist()
    height = at + 2
    if not all(_FLAG.fullmatch(flag) for cell in flags for flag in cell.split()):
        if grid.rows[at + 1] == grid.rows[at] + 1:
            return grid
        flags = [""] * len(names)  # no column has a role, so that row is blank
        height = at + 1
    mostly_types = sum(kind in _TYPES for kind in types) > len(types) / 2
    if not ("class" in " ".join(flags).split() or (mostly_types and "" in flags)):
        return grid
    note = msg("Row {row} starts Orange's header, of names, types and roles.", row=int(grid.rows[at - 1]))
    roles = {}
    for name, cell in zip(names, flags, strict=True):
        for flag in _ROLES.keys() & cell.split():
            roles[name] = _ROLES[flag]
    return replace(
        grid,
        columns=[column[height:] for column in grid.columns],
        rows=grid.rows[height:],
        lengths=None if grid.lengths is None else grid.lengths[height:],
        names=names,
        notes=(*grid.notes, note),
        types={name: _TYPES.get(kind, "text") for name, kind in zip(names, types, strict=True) if kind},
        roles=roles,
    )


def _are_types(cells: list[str]) -> bool:
    """A discrete column may list its values in place of a type, as in "low high"."""
    known = sum(cell in _TYPES for cell in cells)
    return known > 0 and all(cell in _TYPES or " " in cell or not cell for cell in cells)
