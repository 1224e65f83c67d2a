"""The Karhunen-Loève transform as feature extraction, on handwritten digits of 8 by 8 pixels."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.datasets import labelled
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features.karhunen_loeve import MATRICES, KarhunenLoeve
from prcore.progress import track
from prcore.studies.result import Result
from prcore.validation import Array

SIDE = 8
FULL_INK = 16
FEATURES = SIDE * SIDE
TRAIN = slice(0, None, 2)
TEST = slice(1, None, 2)
COMPARED = 16  # features whose matrix is shown


@dataclass(frozen=True, eq=False)
class Transform(Result):
    matrix: str
    eigenvalues: Array  # (64,)
    divisor: int
    axes: Array = field(repr=False)  # (64, 64)
    Z: Array = field(repr=False)  # (n, 64) the training digits, less whatever mean the matrix removes
    before: Array = field(repr=False)  # (16, 16) the matrix among the middle pixels, scaled to a unit diagonal
    after: Array = field(repr=False)  # and among the first new features
    middle: Array = field(repr=False)  # (16,) which pixels those are

    def frame(self) -> pd.DataFrame:
        pixels = {f"Pixel {i}": column for i, column in enumerate(self.axes.T, 1)}
        return pd.DataFrame({"Eigenvalue": self.eigenvalues} | pixels)


def unit_diagonal(M: Array) -> Array:
    """Mᵢⱼ / √(MᵢᵢMⱼⱼ), which turns covariances into correlations."""
    return M / np.sqrt(np.outer(np.diag(M), np.diag(M)))


def learn_transform(matrix: str) -> Transform:
    digits = labelled("digits")
    X, y = digits.X[TRAIN], digits.y[TRAIN]
    model = KarhunenLoeve(matrix=matrix).fit(X, y)
    Z, _ = model.deviations(X, y)
    middle = np.arange(FEATURES).reshape(SIDE, SIDE)[2:6, 2:6].ravel()
    pixels = Z[:, middle]
    features = Z @ model.components_[:COMPARED].T
    return Transform(
        matrix=matrix,
        eigenvalues=model.eigenvalues_,
        divisor=model.divisor_,
        axes=model.components_,
        Z=Z,
        before=unit_diagonal(pixels.T @ pixels),
        after=unit_diagonal(features.T @ features).round(9),
        middle=middle + 1,
    )


@dataclass(frozen=True, eq=False)
class Truncation(Result):
    k: int
    squares: float  # Σ ‖z − ẑ‖², measured on the digits
    error: float
    dropped: float  # the sum of the eigenvalues left out
    originals: Array = field(repr=False)  # (10, 8, 8) one of each digit, from 0 (ink) to 1 (paper)
    rebuilt: Array = field(repr=False)


def truncate(transform: Transform, k: int) -> Truncation:
    """Keep k features, rebuild the digits from them, and measure what is lost."""
    digits = labelled("digits")
    U = transform.axes[:k]
    missing = transform.Z - transform.Z @ U.T @ U  # z − ẑ
    squares = round(float((missing**2).sum()), 6)
    examples = np.unique(digits.y[TRAIN], return_index=True)[1]
    X = digits.X[TRAIN][examples]
    return Truncation(
        k=k,
        squares=squares,
        error=squares / transform.divisor,
        dropped=float(transform.eigenvalues[k:].sum()),
        originals=as_pictures(X),
        rebuilt=as_pictures(X - missing[examples]),
    )


def as_pictures(rows: Array) -> Array:
    return 1 - rows.reshape(-1, SIDE, SIDE) / FULL_INK


@dataclass(frozen=True, eq=False)
class Readings(Result):
    tested: int
    correct: Array  # (3, 64) for each of MATRICES, by 1, 2, ... features
    separations: Array = field(repr=False)  # (64,) J of each within-class axis
    within: Array = field(repr=False)  # (64,) and its eigenvalue
    planes: Array = field(repr=False)  # (3, tested, 2) the first two features
    digits: Array = field(repr=False)  # (tested,)

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"Features": np.arange(1, FEATURES + 1)} | dict(zip(MATRICES, self.correct, strict=True)))


def read_digits() -> Readings:
    """Learn each transform from the odd rows, and read the even rows by their nearest neighbour."""
    digits = labelled("digits")
    X, y = digits.X, digits.y
    correct = []
    planes = []
    models = {matrix: KarhunenLoeve(matrix=matrix).fit(X[TRAIN], y[TRAIN]) for matrix in MATRICES}
    for matrix in track(MATRICES):
        features = models[matrix].transform(X)
        nearest, _ = nearest_by_feature_count(features[TRAIN], features[TEST])
        correct.append((y[TRAIN][nearest] == y[TEST]).sum(axis=1))
        planes.append(features[TEST, :2])
    within = models["within"]
    return Readings(
        tested=len(y[TEST]),
        correct=np.array(correct),
        separations=within.separations_,
        within=within.eigenvalues_,
        planes=np.array(planes),
        digits=y[TEST],
    )


@dataclass(frozen=True, eq=False)
class Score(Result):
    matrix: str
    k: int
    correct: int
    accuracy: float
    features: int  # that there are,
    accuracy_with_all: float  # and the accuracy with them
    between: float  # uᵀS_b u for the first within-class axis


def score_with(readings: Readings, matrix: str, k: int) -> Score:
    correct = readings.correct[MATRICES.index(matrix)]
    accuracy = correct / readings.tested
    between = readings.separations[0] * readings.within[0]
    return Score(matrix, k, int(correct[k - 1]), accuracy[k - 1], FEATURES, accuracy[-1], between)
