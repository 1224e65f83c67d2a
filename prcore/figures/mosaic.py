"""Grey pictures put together, with a coloured frame round one part."""

import math

import numpy as np
from PIL import Image, ImageDraw

from prcore.charts import style
from prcore.features.dct import from_blocks
from prcore.studies.photo import signed_levels
from prcore.validation import Array

THUMBNAIL = 128  # pixels a side, at most


def framed(picture: Array, rows: slice, columns: slice, width: int = 1) -> Image.Image:
    """The picture with a frame just outside some rows and columns."""
    image = Image.fromarray(picture).convert("RGB")
    box = (columns.start - width, rows.start - width, columns.stop + width - 1, rows.stop + width - 1)
    ImageDraw.Draw(image).rectangle(box, outline=style.colour(1), width=width)
    return image


def mosaic(patterns: Array, row: int, column: int) -> Image.Image:
    """Square patterns (rows, columns, side, side) of either sign in a grid, with one of them framed."""
    rows, columns, side, _ = patterns.shape
    cell = side + 2  # with a white border
    tiles = np.pad(signed_levels(patterns), ((0, 0), (0, 0), (1, 1), (1, 1)), constant_values=255)
    top = cell * row + 1
    left = cell * column + 1
    return framed(from_blocks(tiles, (rows * cell, columns * cell)), slice(top, top + side), slice(left, left + side))


def on_a_square(picture: Array) -> Array:
    """A tall picture with grey on either side, so that a gallery, which fixes the width, keeps it short."""
    spare = max(0, picture.shape[0] - picture.shape[1])
    return np.pad(picture, ((0, 0), (spare // 2, spare - spare // 2)), constant_values=128)


def locator(picture: Array, rows: slice, columns: slice) -> Image.Image:
    """A thumbnail, with a frame that shows where some rows and columns lie."""
    padded = on_a_square(picture)
    margin = (padded.shape[1] - picture.shape[1]) // 2
    step = math.ceil(max(picture.shape) / THUMBNAIL)
    small = np.asarray(Image.fromarray(padded).reduce(step))
    small_rows = slice(rows.start // step - 1, rows.stop // step + 1)
    small_columns = slice((columns.start + margin) // step - 1, (columns.stop + margin) // step + 1)
    return framed(small, small_rows, small_columns, width=2)
