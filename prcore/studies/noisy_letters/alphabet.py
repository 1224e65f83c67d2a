"""The letters as rows of 35 pixels, and the noise that damages them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from prcore.datasets import load_dataset
from prcore.validation import Array, check_choice

ROWS = 7
COLUMNS = 5
NOISES = ("gaussian", "flips")
LEVELS = tuple(step / 20 for step in range(11))


@cache
def _letters() -> dict[str, Array]:
    return load_dataset("letters")


def names() -> tuple[str, ...]:
    return tuple(_letters())


def pixels_of(letters: Sequence[str]) -> Array:
    """A row (35,) for each letter: 1 for ink and 0 for paper."""
    return np.array([_letters()[letter].ravel() for letter in letters])


@dataclass(frozen=True)
class Noise:
    level: float = 0.2  # the standard deviation, or each pixel's chance of flipping
    kind: str = "gaussian"
    seed: int = 0

    def damage(self, clean: Array) -> Array:
        return next(self.sweep(clean, [self.level]))

    def sweep(self, clean: Array, levels: Sequence[float]) -> Iterator[Array]:
        """The same random draws at each level, so that more noise adds to the damage of less."""
        check_choice("kind", self.kind, NOISES)
        rng = np.random.default_rng([self.seed, 1])  # a stream apart from that of the training noise
        if self.kind == "flips":
            chance = rng.random(clean.shape)
            return (np.abs(clean - (chance < level)) for level in levels)
        error = rng.normal(size=clean.shape)
        return (clean + level * error for level in levels)


def pixel_frame(pixels: Array, **columns: object) -> pd.DataFrame:
    """The given columns, then one for each pixel."""
    places = [f"r{row + 1}c{column + 1}" for row in range(ROWS) for column in range(COLUMNS)]
    return pd.DataFrame(columns | dict(zip(places, pixels.T, strict=True)))
