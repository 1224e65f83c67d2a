"""Classifying by class centroids and by nearest neighbours, such as the rock beneath a soil from its metals."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from prcore.classify.knn import KNN
from prcore.classify.nearest_centroid import NearestCentroid
from prcore.datasets import load_dataset
from prcore.evaluate.cross_validation import CrossValidation, leave_one_out, leave_one_out_by_k
from prcore.features.scaler import Scaler
from prcore.io.csv_out import with_columns
from prcore.io.table import Table
from prcore.studies.measurements import Measurements, bundled_measurements
from prcore.studies.plane import Grid, regions, window_around
from prcore.studies.result import Result
from prcore.studies.subsets import check_classes, with_features
from prcore.studies.two_features import share_a_scale
from prcore.text.messages import msg
from prcore.validation import Array

STRATA = ("Argovian", "Kimmeridgian", "Portlandian", "Quaternary", "Sequanian")
METALS = ("Cd", "Co", "Cr", "Cu", "Ni", "Pb", "Zn")
MOST_NEIGHBOURS = 25


def select(
    data: Measurements, classes: tuple[str, ...], features: tuple[str, ...], each: int | None = None
) -> Measurements:
    """The samples of some classes, class by class: all of them, or the first few of each.

    The result still lists every class, since their order fixes the colours.
    """
    chosen = np.concatenate([np.flatnonzero(data.y == name)[:each] for name in classes])
    check_classes(data.y[chosen], least=2)
    narrow = with_features(data, features)
    return replace(narrow, X=narrow.X[chosen], y=data.y[chosen], rows=data.rows[chosen])


def soils(strata: tuple[str, ...], metals: tuple[str, ...], each: int | None = None) -> Measurements:
    return select(bundled_measurements("jura"), strata, metals, each)


def frame_of(data: Measurements, columns: dict[str, Array]) -> pd.DataFrame:
    return with_columns(data.frame(), {"Row": data.rows, **columns})


@dataclass(frozen=True, eq=False)
class Places(Result):
    """Where to draw each sample."""

    axes: tuple[str, str]
    equal: bool = field(repr=False)  # whether to draw the axes at equal scale
    points: Array = field(repr=False)  # (n, 2), with NaN for a gap


def survey_places(data: Measurements) -> Places:
    """The sites of the bundled soils."""
    sites = load_dataset("jura")[["x_km", "y_km"]].to_numpy()
    return Places((msg("East (km)"), msg("North (km)")), True, sites[data.rows - 1])


def table_places(table: Table, data: Measurements, across: str, up: str | None) -> Places:
    """Any two columns of numbers, features or not. With no `up`, the samples are spread out by their row numbers."""
    positions = pd.Index(table.rows).get_indexer(pd.Index(data.rows))
    columns = table.frame.iloc[positions]
    x = columns[across].to_numpy(float, na_value=np.nan)
    if up is None:
        return Places((across, msg("Row")), False, np.column_stack([x, data.rows]))
    points = np.column_stack([x, columns[up].to_numpy(float, na_value=np.nan)])
    return Places((across, up), share_a_scale(points, (across, up)), points)


@dataclass(frozen=True)
class Centroids(Result):
    classes: tuple[str, ...]
    n: int
    centre: Array  # (d,) what scaling takes from each feature
    scale: Array  # (d,) and then divides it by
    scaled: Array  # (n, d)
    centroids: Array  # (2, d)
    distances: Array  # (n, 2)
    gaps: Array  # (d,) from the first centroid to the first sample
    recognised: int
    left_out: int  # how many are recognised when each is left out in turn
    regularised: bool
    decided: Array = field(repr=False)
    regions: Grid | None = field(repr=False)  # of the scaled plane, if there are just two features
    data: Measurements = field(repr=False)

    def frame(self) -> pd.DataFrame:
        scaled = {f"Scaled {name}": column for name, column in zip(self.data.features, self.scaled.T, strict=True)}
        distances = {f"To {name}": column for name, column in zip(self.classes, self.distances.T, strict=True)}
        return frame_of(self.data, {**scaled, **distances, "Decision": self.decided})


def centroids(data: Measurements, scaling: str = "unit_length", metric: str = "euclidean") -> Centroids:
    """Scale the samples of two classes, and give each to the nearer centroid."""
    scaler = Scaler(scaling).fit(data.X)
    scaled = scaler.transform(data.X)
    model = NearestCentroid(metric).fit(scaled, data.y)
    decided = model.predict(scaled)
    in_a_plane = len(data.features) == 2
    return Centroids(
        classes=tuple(model.classes_.tolist()),
        n=len(data.y),
        centre=scaler.centre_,
        scale=scaler.scale_,
        scaled=scaled,
        centroids=model.centroids_,
        distances=model.distances(scaled),
        gaps=scaled[0] - model.centroids_[0],
        recognised=int((decided == data.y).sum()),
        left_out=leave_one_out(model, data.X, data.y, transformer=scaler).correct,
        regularised=model.regularised_,
        decided=decided,
        regions=regions(model.predict, data.classes, window_around(scaled), cells=90_000) if in_a_plane else None,
        data=data,
    )


@dataclass(frozen=True)
class LeftOut(Result):
    n: int
    centroid_correct: int
    neighbours_correct: Array  # for k = 1, 2, ...
    best_k: int
    commonest_share: float  # the accuracy of always naming the commonest class
    by_centroid: CrossValidation = field(repr=False)
    by_neighbours: tuple[CrossValidation, ...] = field(repr=False)
    data: Measurements = field(repr=False)

    def frame(self) -> pd.DataFrame:
        decisions = {f"k = {k}": test.predicted for k, test in enumerate(self.by_neighbours, 1)}
        return frame_of(self.data, {"Centroid": self.by_centroid.predicted, **decisions})


def most_neighbours(data: Measurements) -> int:
    return min(MOST_NEIGHBOURS, len(data.y) - 1)


def left_out(data: Measurements, scaling: str = "standard", metric: str = "euclidean") -> LeftOut:
    """Classify each sample from all the others, which alone set the scaling."""
    by_centroid = leave_one_out(NearestCentroid(metric), data.X, data.y, transformer=Scaler(scaling))
    by_k = leave_one_out_by_k(data.X, data.y, range(1, most_neighbours(data) + 1), metric, scaling)
    correct = np.array([test.correct for test in by_k])
    _, sizes = np.unique(data.y, return_counts=True)
    return LeftOut(
        n=len(data.y),
        centroid_correct=by_centroid.correct,
        neighbours_correct=correct,
        best_k=int(correct.argmax()) + 1,
        commonest_share=float(sizes.max() / sizes.sum()),
        by_centroid=by_centroid,
        by_neighbours=tuple(by_k),
        data=data,
    )


@dataclass(frozen=True)
class Score(Result):
    """How one rule did under leave-one-out."""

    k: int | None  # None for the nearest centroid
    correct: int
    mistakes: int
    accuracy: float
    interval: tuple[float, float]
    balanced_accuracy: float
    classes: tuple[str, ...]
    sizes: Array
    confusion: Array
    decided: Array = field(repr=False)


def score_rule(tests: LeftOut, k: int | None) -> Score:
    """The result of the k nearest neighbours or, with no k, of the nearest centroid."""
    test = tests.by_centroid if k is None else tests.by_neighbours[k - 1]
    classes, sizes = np.unique(test.truth, return_counts=True)
    return Score(
        k,
        correct=test.correct,
        mistakes=tests.n - test.correct,
        accuracy=test.accuracy,
        interval=test.interval,
        balanced_accuracy=test.balanced_accuracy,
        classes=tuple(classes.tolist()),
        sizes=sizes,
        confusion=test.confusion,
        decided=test.predicted,
    )


@dataclass(frozen=True)
class Vote(Result):
    classes: tuple[str, ...]
    sample: tuple[float, ...]
    scaled: Array  # (d,) the new sample
    gaps: Array  # (d,) from its nearest neighbour to it
    rows: Array  # of the voters in the table, counted from 1, nearest first
    distances: Array  # to each voter
    votes: Array  # for each class
    leaders: tuple[str, ...]  # the classes with the most votes
    decision: str
    posterior: float  # its share of the votes
    by_centroid: str
    voters: Array = field(repr=False)  # positions in `data`
    data: Measurements = field(repr=False)


def classify(
    data: Measurements, sample: tuple[float, ...], k: int = 5, scaling: str = "standard", metric: str = "euclidean"
) -> Vote:
    """Let the k nearest known samples vote on a new one."""
    scaler = Scaler(scaling).fit(data.X)
    known = scaler.transform(data.X)
    new = scaler.transform([sample])
    model = KNN(k, metric).fit(known, data.y)
    (votes,), (winner,) = model.votes(new)
    (distances,), (voters,) = model.kneighbors(new, int(votes.sum()))  # more than k if some tie with the k-th
    return Vote(
        classes=tuple(model.classes_.tolist()),
        sample=sample,
        scaled=new[0],
        gaps=new[0] - known[voters[0]],
        rows=data.rows[voters],
        distances=distances,
        votes=votes,
        leaders=tuple(model.classes_[votes == votes.max()].tolist()),
        decision=str(model.classes_[winner]),
        posterior=float(votes[winner] / votes.sum()),
        by_centroid=str(NearestCentroid(metric).fit(known, data.y).predict(new)[0]),
        voters=voters,
        data=data,
    )
