"""The margin of a line that the reader places between two classes."""

import math
from dataclasses import dataclass, field

import numpy as np

from prcore.classify.separability import separability
from prcore.classify.svm import SVM
from prcore.studies.result import Result
from prcore.studies.svm import fitted, load, signs_of
from prcore.studies.two_features import Sample, TwoFeatures
from prcore.validation import Array


@dataclass(frozen=True, eq=False)
class Widest(Result):
    """The line with the widest margin. Its width and angle are None if no line separates the classes."""

    width: float | None
    angle: float | None  # in degrees from the first axis
    classes: tuple[str, str]  # with the signs −1 and +1
    sample: Sample = field(repr=False)
    y: Array = field(repr=False)


def widest_line(data: TwoFeatures) -> Widest:
    sample = load(data)
    model = fitted(SVM("linear", C=1.0), sample)
    negative, positive = model.classes_.tolist()
    y = signs_of(model, sample)
    no_line = Widest(None, None, (negative, positive), sample, y)
    if not separability(sample.X, y).separable:
        return no_line
    model = fitted(SVM("linear", C=math.inf), sample)
    if not model.converged_:
        return no_line
    w1, w2 = model.coef_
    angle = math.degrees(math.atan2(w1, -w2)) % 180  # the line is at right angles to w
    return Widest(model.margin_, angle, (negative, positive), sample, y)


@dataclass(frozen=True, eq=False)
class Line(Result):
    w: Array  # of length 1, at right angles to the line
    b: float
    nearest: int  # the sample with the least y g(x), counted from 1
    distance: float  # its y g(x), which is negative on the wrong side
    width: float  # of the margin, which reaches equally far on both sides of the line
    errors: int  # samples on the wrong side, or on the line
    distances: Array = field(repr=False)


def place_line(widest: Widest, angle: float, shift: float) -> Line:
    """A line at this angle. It is halfway between the classes, then moved by `shift` times the samples' reach."""
    X = widest.sample.X
    y = widest.y
    theta = math.radians(angle)
    w = np.array([-math.sin(theta), math.cos(theta)]).round(15)  # at right angles to the line
    if (X[y > 0] @ w).mean() < (X[y < 0] @ w).mean():
        w = -w  # towards the class +1
    along = X @ w
    halfway = (along[y > 0].min() + along[y < 0].max()) / 2
    reach = np.linalg.norm(X - X.mean(axis=0), axis=1).max()
    b = -(halfway + shift * reach)
    distances = y * (along + b)  # y g(x) / ‖w‖, where ‖w‖ = 1
    distances[np.abs(distances) <= 1e-12 * np.abs(X).max()] = 0  # rounding error must not open a margin
    nearest = int(distances.argmin())
    distance = float(distances[nearest])
    errors = int(np.sum(distances <= 0))
    width = max(0.0, 2 * distance)
    return Line(w + 0.0, float(b), nearest + 1, distance, width, errors, distances)
