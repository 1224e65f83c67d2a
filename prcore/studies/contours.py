"""Curves along which a function on the plane has a given value."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from prcore.studies.plane import Grid
from prcore.validation import Array

Strokes = tuple[Array, Array, Array, Array]


def contour(grid: Grid, level: float = 0.0) -> Strokes:
    """Short strokes, as their ends x, y, x2 and y2, that together trace the level curve.

    The curve crosses a cell's side where the two ends lie either side of the level. Going round a
    cell there are 0, 2 or 4 such crossings, and they are joined in pairs.
    """
    values = grid.values - level
    above = values > 0
    first = above[:-1, :-1]
    row, column = np.nonzero((first != above[1:, :-1]) | (first != above[:-1, 1:]) | (first != above[1:, 1:]))
    round_a_cell = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
    corners: Array = np.column_stack([column, row])[:, None] + round_a_cell
    heights = values[corners[..., 1], corners[..., 0]]
    crossed = (heights[:, :-1] > 0) != (heights[:, 1:] > 0)
    start, end = corners[:, :-1][crossed], corners[:, 1:][crossed]
    at_start, at_end = heights[:, :-1][crossed], heights[:, 1:][crossed]
    share = at_start / (at_start - at_end)  # of the way along the side
    places = start + share[:, None] * (end - start)
    low, high = np.transpose(grid.extent)
    cell = (high - low) / values.shape[::-1]
    return tuple((low + (places + 0.5) * cell).reshape(-1, 4).T)


def joined(*curves: Strokes) -> Strokes:
    return tuple(np.hstack(curves))


def finer(grid: Grid, times: int = 4) -> Grid:
    """The same function on a finer grid, by straight-line interpolation."""
    rows, columns = grid.values.shape
    picture = Image.fromarray(grid.values.astype(np.float32))
    return replace(grid, values=np.asarray(picture.resize((times * columns, times * rows), Image.Resampling.BILINEAR)))


@dataclass(frozen=True, eq=False)
class Landscape:
    """What to draw of a support vector machine's g(x)."""

    zones: Grid  # ±1 inside the margin and ±2 beyond it, with the sign of g
    boundary: Strokes  # g = 0
    margins: Strokes  # g = ±1


def landscape(g: Grid) -> Landscape:
    fine = finer(g).values
    side = np.where(fine > 0, np.int8(1), np.int8(-1))
    zones = np.where(np.abs(fine) > 1, 2 * side, side)
    return Landscape(replace(g, values=zones), contour(g), joined(contour(g, -1), contour(g, 1)))
