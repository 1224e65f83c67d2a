"""A photograph in grey, small enough to experiment on."""

from dataclasses import dataclass, field

import numpy as np

from prcore.datasets import CATALOGUE
from prcore.io.image import read_image
from prcore.io.source import Source
from prcore.paths import DATASETS
from prcore.studies.result import Result
from prcore.validation import Array

BUNDLED = ("camera", "chelsea")
LONGEST = 512  # pixels


@dataclass(frozen=True, eq=False)
class Photo(Result):
    height: int
    width: int
    pixels: Array = field(repr=False)  # (height, width), 0 to 255


def read_photo(source: Source) -> Photo:
    pixels = np.array(read_image(source, LONGEST).convert("L"))
    return Photo(pixels.shape[0], pixels.shape[1], pixels)


def bundled_photo(name: str) -> Photo:
    return read_photo(DATASETS / CATALOGUE[name].file)


def grey_levels(values: Array) -> Array:
    """Computed pixels as a picture of the same shape, rounded and cut to 0 to 255."""
    return np.rint(values).clip(0, 255).astype(np.uint8)


def signed_levels(values: Array) -> Array:
    """A pattern of either sign as a picture: 0 is mid-grey, and the largest value black or white."""
    return grey_levels(127.5 * (1 + values / (np.abs(values).max() or 1.0)))
