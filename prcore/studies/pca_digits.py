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

SIDE, FULL_INK = 8, 16
FEATURES = SIDE * SIDE
TRAIN, TEST = slice(0, None, 2), slice(1, None, 2)
COMPARED = 16  # features whose matrix is shown


@dataclass(frozen=True, eq=False)
class Transform(Result):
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
    before, after = (unit_diagonal(F.T @ F) for F in (Z[:, middle], Z @ model.components_[:COMPARED].T))
    return Transform(model.eigenvalues_, model.divisor_, model.components_, Z, before, after.round(9), middle + 1)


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
    digits, U = labelled("digits"), transform.axes[:k]
    missing = transform.Z - transform.Z @ U.T @ U  # z − ẑ
    squares = round(float((missing**2).sum()), 6)
    examples = np.unique(digits.y[TRAIN], return_index=True)[1]
    X = digits.X[TRAIN][examples]
    originals, rebuilt = (1 - rows.reshape(-1, SIDE, SIDE) / FULL_INK for rows in (X, X - missing[examples]))
    dropped = float(transform.eigenvalues[k:].sum())
    return Truncation(k, squares, squares / transform.divisor, dropped, originals, rebuilt)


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
    digits, correct, planes = labelled("digits"), [], []
    X, y = digits.X, digits.y
    models = {matrix: KarhunenLoeve(matrix=matrix).fit(X[TRAIN], y[TRAIN]) for matrix in MATRICES}
    for matrix in track(MATRICES):
        features = models[matrix].transform(X)
        nearest, _ = nearest_by_feature_count(features[TRAIN], features[TEST])
        correct.append((y[TRAIN][nearest] == y[TEST]).sum(axis=1))
        planes.append(features[TEST, :2])
    within = models["within"]
    return Readings(
        len(y[TEST]), np.array(correct), within.separations_, within.eigenvalues_, np.array(planes), y[TEST]
    )
