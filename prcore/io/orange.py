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
_FLAG = re.compile(r"c|class|m|meta|i|ignore|w|weight|\S+=\S*")


def without_orange_rows(grid: Grid) -> Grid:
    """The grid with what its second and third rows declare, if they are Orange's. Otherwise it is unchanged."""
    if len(grid.rows) < 3 or grid.rows[1] != grid.rows[0] + 1:
        return grid
    if not any(kind in _TYPES for kind in grid.left(MARGIN).cells([1])[0]):
        return grid
    names, types, flags = grid.cells(range(3)).tolist()
    height = 3
    if grid.rows[2] != grid.rows[1] + 1:  # no column has a role, so the third row is blank
        flags = [""] * len(names)
        height = 2
    if not _are_types(types, flags) or not all(_FLAG.fullmatch(flag) for cell in flags for flag in cell.split()):
        return grid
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
        notes=(*grid.notes, msg("The first three rows are Orange's header: names, types and roles.")),
        types={name: _TYPES.get(kind, "text") for name, kind in zip(names, types, strict=True) if kind},
        roles=roles,
    )


def _are_types(types: list[str], flags: list[str]) -> bool:
    """A discrete column may list its values in place of a type, as in "low high"."""
    known = sum(kind in _TYPES for kind in types)
    lists = sum(" " in kind for kind in types)
    if known + lists + types.count("") < len(types) or len(types) < 2:
        return False
    has_class = "class" in " ".join(flags).split()
    return has_class or (known > len(types) / 2 and "" in flags)
