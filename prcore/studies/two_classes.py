"""Two classes in a plane, and straight lines between them."""

from dataclasses import dataclass, field, replace

import numpy as np

from prcore.errors import InputError
from prcore.features.scaler import Scaler
from prcore.studies.plane import Grid, Window, evaluate, window_around
from prcore.studies.two_features import Sample, TableColumns, TwoFeatures, load_classes
from prcore.text.messages import changed, msg
from prcore.validation import Array


def load_two(data: TwoFeatures, standardise: bool = False) -> tuple[Sample, Array]:
    """The sample and its signs: +1 for the first class present, ω₁, and −1 for the second."""
    sample = load_classes(data)
    if len(sample.present) > 2:
        raise InputError(msg("This method separates two classes: leave the others out."))
    if standardise:
        sample = standardised(sample)
    return sample, np.where(sample.y == sample.present[0], 1.0, -1.0)


def standardised(sample: Sample) -> Sample:
    Z = Scaler().fit_transform(sample.X)
    across, up = (msg("{feature}, standardised", feature=changed(_without_unit, axis)) for axis in sample.axes)
    return replace(sample, X=Z, axes=(across, up), window=window_around(Z), equal=True)


@dataclass(frozen=True, eq=False)
class StandardColumns(TableColumns):
    """Two columns as z = (x − centre) / scale."""

    centre: Array
    scale: Array
    measured: Sample = field(repr=False)

    def to_standard(self, point: tuple[float, float]) -> tuple[float, float]:
        across, up = ((np.array(point) - self.centre) / self.scale).tolist()
        return across, up

    def weights_as_measured(self, w: Array, b: float) -> tuple[Array, float]:
        """The same function w·z + b, written in the measured features x."""
        return w / self.scale, float(b - (w / self.scale) @ self.centre)


def in_standard_units(data: TableColumns) -> StandardColumns:
    scaler = Scaler().fit(data.sample.X)
    sample = standardised(data.sample)
    return StandardColumns(sample.axes, sample, scaler.centre_, scaler.scale_, data.sample)


def _without_unit(title: str) -> str:
    return title.partition(" (")[0]


def widened(sample: Sample, points: Array) -> Sample:
    """The sample, in a window that also shows these points (m, 2)."""
    low, high = np.transpose(sample.window)
    if ((low <= points) & (points <= high)).all():
        return sample
    return replace(sample, window=window_around(np.vstack([sample.X, points])))


def sides(sample: Sample, a: Array) -> Grid:
    """The decision regions of the weights a = (w₁, w₂, b), which choose ω₁ where w·x + b > 0."""
    first, second = (np.uint8(sample.classes.index(name)) for name in sample.present)
    return evaluate(lambda X: np.where(X @ a[:2] + a[2] > 0, first, second), sample.window, sample.equal)


def line_ends(a: Array, window: Window) -> Array:
    """Two points (2, 2) of the line w·x + b = 0, either side of the window; none if it is far away."""
    reach = 12  # windows
    centre = np.mean(window, axis=1)
    size = np.ptp(window, axis=1)
    w = a[:2] * size  # in units of the window, from its centre
    b = a[:2] @ centre + a[2]
    length = np.hypot(*w)
    if abs(b) >= reach * length:
        return np.empty((0, 2))
    normal = w / length
    nearest = -b / length * normal
    along = np.array([-normal[1], normal[0]])
    return centre + size * (nearest + np.outer([-reach, reach], along))


def crosses(a: Array, window: Window) -> bool:
    """Whether the line w·x + b = 0 passes through the window."""
    at_centre = a[:2] @ np.mean(window, axis=1) + a[2]
    return bool(abs(at_centre) < np.abs(a[:2]) @ np.ptp(window, axis=1) / 2)
