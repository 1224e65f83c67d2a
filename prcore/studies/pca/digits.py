"""The Karhunen-Loève transform as feature extraction, on handwritten digits or on any table."""

import math
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features.karhunen_loeve import MATRICES, KarhunenLoeve
from prcore.io.csv_out import with_columns
from prcore.progress import track
from prcore.studies.measurements import Measurements
from prcore.studies.pca.components import check_spread
from prcore.studies.result import Result
from prcore.studies.subsets import check_classes, with_features
from prcore.validation import Array

SIDE = 8  # pixels of a digit
COMPARED = 16  # features whose matrix is shown
MOST_FEATURES = 600  # since the whole matrix is formed
ROUNDING = 1e-13  # a share of the whole sum of squares that counts as none


def thinned(data: Measurements) -> Measurements:
    """A table with too many features, such as a spectrum, keeps some that are evenly spaced."""
    stride = math.ceil(len(data.features) / MOST_FEATURES)
    return with_features(data, data.features[::stride])


def training_half(data: Measurements) -> Array:
    """Every second row. In the reader's table the classes may take turns, so its rows are counted class by class."""
    if data.bundled:
        return np.arange(len(data.y)) % 2 == 0
    trains = np.zeros(len(data.y), dtype=bool)
    for name in data.classes:
        trains[np.flatnonzero(data.y == name)[::2]] = True
    return trains


@dataclass(frozen=True, eq=False)
class Transform(Result):
    matrix: str
    eigenvalues: Array  # (d,)
    divisor: int
    data: Measurements = field(repr=False)
    X: Array = field(repr=False)  # (n, d) the samples that it was learned from
    y: Array = field(repr=False)
    axes: Array = field(repr=False)  # (d, d)
    Z: Array = field(repr=False)  # (n, d) the samples, less whatever mean the matrix removes
    before: Array = field(repr=False)  # the matrix among some features, scaled to a unit diagonal
    after: Array = field(repr=False)  # and among the first new features
    compared: Array = field(repr=False)  # which features those are, counted from 0

    def frame(self) -> pd.DataFrame:
        return with_columns(pd.DataFrame(self.axes, columns=list(self.data.titles)), {"Eigenvalue": self.eigenvalues})


def unit_diagonal(M: Array) -> Array:
    """Mᵢⱼ / √(MᵢᵢMⱼⱼ), which turns covariances into correlations. A feature that never varies gets zeros."""
    lengths = np.sqrt(np.diag(M))
    lengths[lengths == 0] = 1
    return M / np.outer(lengths, lengths)


def learn_transform(data: Measurements, matrix: str) -> Transform:
    """From the training half of the digits, or from all of the reader's table."""
    check_spread(data.X)
    rows = np.arange(len(data.y))
    compared = np.arange(len(data.features))[:COMPARED]
    if data.bundled:
        rows = rows[training_half(data)]
        compared = np.arange(SIDE * SIDE).reshape(SIDE, SIDE)[2:6, 2:6].ravel()  # the middle pixels
    X = data.X[rows]
    y = data.y[rows]
    model = KarhunenLoeve(matrix=matrix).fit(X, y)
    Z, _ = model.deviations(X, y)
    old = Z[:, compared]
    new = Z @ model.components_[:COMPARED].T
    new[:, model.eigenvalues_[:COMPARED] == 0] = 0  # all that they hold is rounding error
    return Transform(
        matrix=matrix,
        eigenvalues=model.eigenvalues_,
        divisor=model.divisor_,
        data=data,
        X=X,
        y=y,
        axes=model.components_,
        Z=Z,
        before=unit_diagonal(old.T @ old),
        after=unit_diagonal(new.T @ new).round(9),
        compared=compared,
    )


@dataclass(frozen=True, eq=False)
class Truncation(Result):
    k: int
    squares: float  # Σ ‖z − ẑ‖², measured on the samples
    error: float
    dropped: float  # the sum of the eigenvalues left out
    rebuilt: Array = field(repr=False)  # (n, d)


def truncate(transform: Transform, k: int) -> Truncation:
    """Keep k features, rebuild the samples from them, and measure what is lost."""
    Z = transform.Z
    U = transform.axes[:k]
    missing = Z - Z @ U.T @ U  # z − ẑ
    squares = float((missing**2).sum())
    dropped = float(transform.eigenvalues[k:].sum())
    if dropped == 0 and squares < ROUNDING * (Z**2).sum():
        squares = 0.0
    return Truncation(k, squares, squares / transform.divisor, dropped, transform.X - missing)


@dataclass(frozen=True, eq=False)
class Readings(Result):
    tested: int
    correct: Array  # (3, d) for each of MATRICES, by 1, 2, ... features
    separations: Array = field(repr=False)  # (d,) J of each within-class axis
    within: Array = field(repr=False)  # (d,) and its eigenvalue
    between: Array = field(repr=False)  # (d,) and uᵀS_b u
    planes: Array = field(repr=False)  # (3, tested, 2) the first two features
    y: Array = field(repr=False)  # (tested,)
    data: Measurements = field(repr=False)

    def frame(self) -> pd.DataFrame:
        counts = np.arange(1, self.correct.shape[1] + 1)
        return pd.DataFrame({"Features": counts} | dict(zip(MATRICES, self.correct, strict=True)))


def read_samples(data: Measurements) -> Readings:
    """Learn each transform from half of the rows, and classify the others by their nearest neighbour."""
    check_classes(data.y, least=2)
    trains = training_half(data)
    X = data.X[trains]
    y = data.y[trains]
    truth = data.y[~trains]
    correct = []
    planes = []
    models = {matrix: KarhunenLoeve(matrix=matrix).fit(X, y) for matrix in MATRICES}
    for matrix in track(MATRICES):
        features = models[matrix].transform(data.X)
        nearest, _ = nearest_by_feature_count(features[trains], features[~trains])
        correct.append((y[nearest] == truth).sum(axis=1))
        planes.append(features[~trains, :2])
    within = models["within"]
    offsets = X - within.deviations(X, y)[0] - within.origin_  # μᵢ − μ
    return Readings(
        tested=len(truth),
        correct=np.array(correct),
        separations=within.separations_,
        within=within.eigenvalues_,
        between=((offsets @ within.components_.T) ** 2).mean(axis=0),
        planes=np.array(planes),
        y=truth,
        data=data,
    )


@dataclass(frozen=True, eq=False)
class Score(Result):
    matrix: str
    k: int
    correct: int
    accuracy: float
    features: int  # that there are,
    accuracy_with_all: float  # and the accuracy with them


def score_with(readings: Readings, matrix: str, k: int) -> Score:
    correct = readings.correct[MATRICES.index(matrix)]
    accuracy = correct / readings.tested
    return Score(matrix, k, int(correct[k - 1]), accuracy[k - 1], len(correct), accuracy[-1])
