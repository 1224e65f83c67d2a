"""Two classes in a plane, and straight lines between them."""

from dataclasses import replace

import numpy as np

from prcore.errors import InputError
from prcore.features.scaler import Scaler
from prcore.studies.plane import Grid, Window, evaluate, window_around
from prcore.studies.two_features import Sample, TwoFeatures, load_classes
from prcore.validation import Array


def load_two(data: TwoFeatures, standardise: bool = False) -> tuple[Sample, Array]:
    """The sample and its signs: +1 for the first class present, ω₁, and −1 for the second."""
    sample = load_classes(data)
    if len(sample.present) > 2:
        raise InputError("This method parts two classes: leave the others out.")
    return standardised(sample) if standardise else sample, np.where(sample.y == sample.present[0], 1.0, -1.0)


def standardised(sample: Sample) -> Sample:
    Z = Scaler().fit_transform(sample.X)
    across, up = (f"{axis.partition(' (')[0]}, standardised" for axis in sample.axes)
    return replace(sample, X=Z, axes=(across, up), window=window_around(Z), equal=True)


def sides(sample: Sample, a: Array) -> Grid:
    """The decision regions of the weights a = (w₁, w₂, b), which choose ω₁ where w·x + b > 0."""
    first, second = (np.uint8(sample.classes.index(name)) for name in sample.present)
    return evaluate(lambda X: np.where(X @ a[:2] + a[2] > 0, first, second), sample.window, sample.equal)


def line_ends(a: Array, window: Window, level: float = 0.0) -> Array:
    """Two points (2, 2) of the line w·x + b = level, either side of the window; none if it is far away."""
    centre, size = np.mean(window, axis=1), np.ptp(window, axis=1)
    w, offset = a[:2] * size, a[:2] @ centre + a[2] - level  # in units of the window, from its centre
    length, reach = np.hypot(*w), 12
    if abs(offset) >= reach * length:
        return np.empty((0, 2))
    normal = w / length
    return centre + size * (-offset / length * normal + np.outer([-reach, reach], [-normal[1], normal[0]]))
