"""Grey pictures put together, with a coloured frame round one part."""

import math

import numpy as np
from PIL import Image, ImageDraw

from prcore.charts import style
from prcore.features.dct import from_blocks
from prcore.studies.photo import signed_levels
from prcore.validation import Array


def framed(picture: Array, square: tuple[slice, slice], width: int = 1) -> Image.Image:
    """The picture with a frame just outside some rows and columns."""
    (rows, columns), image = square, Image.fromarray(picture).convert("RGB")
    box = (columns.start - width, rows.start - width, columns.stop + width - 1, rows.stop + width - 1)
    ImageDraw.Draw(image).rectangle(box, outline=style.colour(1), width=width)
    return image


def mosaic(patterns: Array, chosen: tuple[int, int]) -> Image.Image:
    """Square patterns (rows, columns, side, side) of either sign in a grid, with the chosen one framed."""
    rows, columns, side, _ = patterns.shape
    cell = side + 2
    tiles = np.pad(signed_levels(patterns), ((0, 0), (0, 0), (1, 1), (1, 1)), constant_values=255)
    down, across = (slice(cell * i + 1, cell * i + 1 + side) for i in chosen)
    return framed(from_blocks(tiles, (rows * cell, columns * cell)), (down, across))


def on_a_square(picture: Array) -> Array:
    """A tall picture with grey either side, so that a gallery, which fixes the width, keeps it short."""
    spare = max(0, picture.shape[0] - picture.shape[1])
    return np.pad(picture, ((0, 0), (spare // 2, spare - spare // 2)), constant_values=128)


def locator(picture: Array, square: tuple[slice, slice]) -> Image.Image:
    """A thumbnail, with a frame that shows where some rows and columns lie."""
    step, margin = math.ceil(max(picture.shape) / 128), max(0, picture.shape[0] - picture.shape[1]) // 2
    small = np.asarray(Image.fromarray(on_a_square(picture)).reduce(step))
    rows, columns = (
        slice((part.start + shift) // step - 1, (part.stop + shift) // step + 1)
        for part, shift in zip(square, (0, margin), strict=True)
    )
    return framed(small, (rows, columns), width=2)
