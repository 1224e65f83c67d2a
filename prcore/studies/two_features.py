"""The data that the two-feature labs share: a simulated preset, two columns of a table, or given points."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.datasets import CATALOGUE, feature_title, labelled
from prcore.errors import InputError
from prcore.io.csv_out import with_columns
from prcore.studies.measurements import Measurements
from prcore.studies.plane import Window, window_around
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array, check_choice

SHAPES: dict[str, str] = {
    "separable": msg("Separable"),
    "overlapping": msg("Overlapping"),
    "xor": msg("XOR"),
    "moons": msg("Moons"),
    "rings": msg("Rings"),
    "blobs": msg("Three blobs"),
}
TABLES = ("iris", "wine", "penguins", "thyroid", "breast_cancer")
CLASS_NAMES = ("A", "B", "C")
MOST_STRETCH = 5  # of one column's range to the other's, at equal scale
MADE_UP = msg("A made-up set, small enough to check by hand.")
CANVAS: Window = ((-5.0, 5.0), (-5.0, 5.0))


@dataclass(frozen=True, eq=False)
class Sample:
    X: Array  # (n, 2)
    y: Array  # (n,) class names
    classes: tuple[str, ...]  # every class of the source, present or not: the order fixes the colours
    axes: tuple[str, str]
    origin: str  # a sentence on where the points come from
    window: Window
    equal: bool = True  # whether the axes share a unit, and so are drawn at equal scale
    positive: str | None = None  # the class that the reader wants to have the sign +1

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(name for name in self.classes if name in self.y)

    def frame(self) -> pd.DataFrame:
        return with_columns(pd.DataFrame(self.X, columns=list(self.axes)), {"Class": self.y})


@dataclass(frozen=True)
class Preset:
    shape: str = "overlapping"
    n: int = 60
    seed: int = 0

    def load(self) -> Sample:
        check_choice("shape", self.shape, SHAPES)
        codes = np.arange(self.n) % (3 if self.shape == "blobs" else 2)
        return self.sample_of(_simulate(self.shape, codes, np.random.default_rng(self.seed)), codes)

    def sample_of(self, X: Array, codes: Array, origin: str | None = None) -> Sample:
        """Simulated points, rounded so that a reader can copy them. `codes` are positions in CLASS_NAMES."""
        X = X.round(2)
        origin = origin or msg("Simulated: {n} points from seed {seed}.", n=self.n, seed=self.seed)
        return Sample(X, np.array(CLASS_NAMES)[codes], CLASS_NAMES, ("x₁", "x₂"), origin, window_around(X))


@dataclass(frozen=True)
class Columns:
    dataset: str
    x: str
    y: str
    keep: tuple[str, ...] | None = None  # classes; all by default

    def load(self) -> Sample:
        data = labelled(self.dataset)
        about = CATALOGUE[self.dataset]
        rows = np.isin(data.y, self.keep or data.classes)
        X = data.X[rows][:, [data.features.index(self.x), data.features.index(self.y)]]
        axes = feature_title(self.dataset, self.x), feature_title(self.dataset, self.y)
        return Sample(X, data.y[rows], data.classes, axes, about.origin, window_around(X), equal=bool(about.unit))


@dataclass(frozen=True)
class Points:
    points: tuple[tuple[float, float, str], ...]  # (x₁, x₂, one of CLASS_NAMES)
    origin: str = msg("Your own points.")
    window: Window | None = None  # by default, round the points

    def load(self) -> Sample:
        if not self.points:
            raise InputError(msg("There are no points yet. Click on the canvas to add some."))
        X = np.array([point[:2] for point in self.points], float)
        y = np.array([point[2] for point in self.points])
        return Sample(X, y, CLASS_NAMES, ("x₁", "x₂"), self.origin, self.window or window_around(X))


@dataclass(frozen=True, eq=False)
class TableColumns(Result):
    """Two columns of a table that is not bundled."""

    axes: tuple[str, str]
    sample: Sample = field(repr=False)

    def load(self) -> Sample:
        return self.sample


TwoFeatures = Preset | Columns | Points | TableColumns


def two_columns(data: Measurements) -> TableColumns:
    """The first two features, as points in a plane."""
    X = data.X[:, :2]
    axes = (data.titles[0], data.titles[1])
    equal = share_a_scale(X, axes)
    sample = Sample(X, data.y, data.classes, axes, data.origin, window_around(X), equal, positive=data.classes[0])
    return TableColumns(axes, sample)


def share_a_scale(X: Array, axes: tuple[str, str]) -> bool:
    """Whether two columns can be drawn at equal scale: their ranges are alike, and so are any units in brackets."""
    across, up = (re.findall(r"[(\[（]([^()\[\]（）]*)[)\]）]\s*$", title) for title in axes)
    ranges = np.ptp(X, axis=0)
    return across == up and bool(ranges.max() <= MOST_STRETCH * ranges.min())


def load_classes(data: TwoFeatures) -> Sample:
    """The sample, for a method that needs at least two classes."""
    sample = data.load()
    if len(sample.present) < 2:
        raise InputError(
            msg("Every point is in class {name}. Choose another class and add some more.", name=sample.y[0])
        )
    return sample


def _simulate(shape: str, codes: Array, rng: np.random.Generator) -> Array:
    n = len(codes)
    sign = 2.0 * codes[:, None] - 1
    noise = rng.normal(size=(n, 2))
    turn = rng.uniform(0, np.pi, n)
    if shape == "separable":  # either side of a slanted line, and never within 0.4 of it
        across = sign[:, 0] * (0.4 + np.abs(0.9 + 0.7 * noise[:, 0]))
        along = 1.1 * noise[:, 1]
        return np.outer(across, [0.8, 0.6]) + np.outer(along, [-0.6, 0.8]) + [1.0, 0.5]
    if shape == "overlapping":
        return sign * [1.1, 0.5] + noise
    if shape == "xor":
        side = np.where(np.arange(n) // 2 % 2, 1.0, -1.0)
        return 1.5 * np.column_stack([side, -side * sign[:, 0]]) + 0.55 * noise
    if shape == "moons":
        return -sign * np.column_stack([2 * np.cos(turn) - 1, 2 * np.sin(turn) - 0.5]) + 0.28 * noise
    if shape == "rings":
        return (1.75 + 0.85 * sign) * np.column_stack([np.cos(2 * turn), np.sin(2 * turn)]) + 0.27 * noise
    return np.array([[-2.0, -1.0], [2.0, -1.0], [0.0, 1.6]])[codes] + 0.8 * noise
