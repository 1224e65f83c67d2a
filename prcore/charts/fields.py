"""Values all over the plane, drawn as one small picture: far lighter than a mark for each cell."""

from dataclasses import replace

import numpy as np
from PIL import Image

from prcore.charts import style
from prcore.charts.layers import Layer, layer
from prcore.display.blocks import data_url
from prcore.studies.plane import Grid
from prcore.validation import Array


def regions(grid: Grid) -> Layer:
    """Decision regions, from each cell's position in the chart's `classes`."""
    return _picture(grid, grid.values, [(*style.rgb(code), 52) for code in range(int(grid.values.max()) + 1)])


def shading(grid: Grid, top: float | None = None, colours: tuple[int, int] = (1, 0)) -> Layer:
    """Values as bands of colour that deepen up to ±`top`. `colours` are palette positions for (−, +)."""
    top = top or float(np.abs(grid.values).max()) or 1.0
    levels = np.ceil(np.abs(grid.values / top).clip(0, 1) * 8 - 0.5 * (grid.values.min() >= 0))
    palette = [(*style.rgb(position), 16 * level) for position in colours for level in range(9)]
    return _picture(grid, levels + 9 * (grid.values > 0), palette)


def _picture(grid: Grid, codes: Array, palette: list[tuple[int, ...]]) -> Layer:
    image = Image.fromarray(codes[::-1].astype(np.uint8))
    image.putpalette([channel for colour in palette for channel in colour], "RGBA")
    (left, right), (bottom, top) = grid.extent
    picture = layer("image", {"aspect": False}, x=left, y=bottom, x2=right, y2=top, url=data_url(image))
    return replace(picture, window=grid.window)
