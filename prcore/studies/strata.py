"""Naming the rock beneath from the metals in the soil, by class centroids and by nearest neighbours."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pandas as pd

from prcore.classify.knn import KNN
from prcore.classify.nearest_centroid import NearestCentroid
from prcore.datasets import labelled, load_dataset
from prcore.evaluate.cross_validation import CrossValidation, leave_one_out, leave_one_out_by_k
from prcore.features.scaler import Scaler
from prcore.studies.result import Result
from prcore.validation import Array

STRATA = ("Argovian", "Kimmeridgian", "Portlandian", "Quaternary", "Sequanian")
METALS = ("Cd", "Co", "Cr", "Cu", "Ni", "Pb", "Zn")
MOST_NEIGHBOURS = 25


@dataclass(frozen=True, eq=False)
class Soils:
    metals: tuple[str, ...]
    X: Array  # (n, d) in mg/kg
    y: Array  # (n,) strata
    rows: Array  # (n,) in the survey's table, counted from 1
    places: Array  # (n, 2) in km

    def frame(self) -> pd.DataFrame:
        places = {"East (km)": self.places[:, 0], "North (km)": self.places[:, 1]}
        metals = dict(zip(self.metals, self.X.T, strict=True))
        return pd.DataFrame({"Row": self.rows, **places, **metals, "Stratum": self.y})

    @property
    def smallest(self) -> tuple[str, int]:
        """The stratum with the fewest samples, and how many it has."""
        names, sizes = np.unique(self.y, return_counts=True)
        return str(names[sizes.argmin()]), int(sizes.min())


@cache
def _places() -> Array:
    return load_dataset("jura")[["x_km", "y_km"]].to_numpy()


def soils(strata: tuple[str, ...], metals: tuple[str, ...], each: int | None = None) -> Soils:
    """The samples of some strata, stratum by stratum: all of them, or the first few of each."""
    data = labelled("jura")
    rows = np.concatenate([np.flatnonzero(data.y == name)[:each] for name in strata])
    X = data.X[rows][:, [METALS.index(metal) for metal in metals]]
    return Soils(metals, X, data.y[rows], rows + 1, _places()[rows])


@dataclass(frozen=True)
class Centroids(Result):
    strata: tuple[str, ...]
    n: int
    centre: Array  # (d,) what scaling takes from each metal
    scale: Array  # (d,) and then divides it by
    scaled: Array  # (n, d)
    centroids: Array  # (2, d)
    distances: Array  # (n, 2)
    gaps: Array  # (d,) from the first centroid to the first sample
    recognised: int
    left_out: int  # how many are recognised when each is left out in turn
    regularised: bool
    decided: Array = field(repr=False)
    soils: Soils = field(repr=False)

    def frame(self) -> pd.DataFrame:
        scaled = {f"Scaled {metal}": column for metal, column in zip(self.soils.metals, self.scaled.T, strict=True)}
        distances = {f"To {name}": column for name, column in zip(self.strata, self.distances.T, strict=True)}
        return self.soils.frame().assign(**scaled, **distances, Decision=self.decided)


def centroids(
    strata: tuple[str, ...] = STRATA[:2],
    metals: tuple[str, ...] = METALS,
    each: int = 9,
    scaling: str = "unit_length",
    metric: str = "euclidean",
) -> Centroids:
    """Scale the first few samples of each stratum, and give each to the nearer centroid."""
    data = soils(strata, metals, each)
    scaler = Scaler(scaling).fit(data.X)
    scaled = scaler.transform(data.X)
    model = NearestCentroid(metric).fit(scaled, data.y)
    decided = model.predict(scaled)
    return Centroids(
        strata=tuple(model.classes_.tolist()),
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
        soils=data,
    )


@dataclass(frozen=True)
class LeftOut(Result):
    n: int
    centroid_correct: int
    neighbours_correct: Array  # for k = 1, 2, ...
    best_k: int
    commonest_share: float  # the accuracy of always naming the commonest stratum
    by_centroid: CrossValidation = field(repr=False)
    by_neighbours: tuple[CrossValidation, ...] = field(repr=False)
    soils: Soils = field(repr=False)

    def frame(self) -> pd.DataFrame:
        decisions = {f"k = {k}": test.predicted for k, test in enumerate(self.by_neighbours, 1)}
        return self.soils.frame().assign(Centroid=self.by_centroid.predicted, **decisions)


def left_out(
    strata: tuple[str, ...] = STRATA,
    metals: tuple[str, ...] = METALS,
    scaling: str = "standard",
    metric: str = "euclidean",
) -> LeftOut:
    """Classify each sample from all the others, which alone set the scaling."""
    data = soils(strata, metals)
    by_centroid = leave_one_out(NearestCentroid(metric), data.X, data.y, transformer=Scaler(scaling))
    by_k = leave_one_out_by_k(data.X, data.y, range(1, MOST_NEIGHBOURS + 1), metric, scaling)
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
        soils=data,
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
    strata: tuple[str, ...]
    sizes: Array
    confusion: Array
    decided: Array = field(repr=False)


def score_rule(tests: LeftOut, k: int | None) -> Score:
    """The result of the k nearest neighbours or, with no k, of the nearest centroid."""
    test = tests.by_centroid if k is None else tests.by_neighbours[k - 1]
    strata, sizes = np.unique(test.truth, return_counts=True)
    return Score(
        k,
        correct=test.correct,
        mistakes=tests.n - test.correct,
        accuracy=test.accuracy,
        interval=test.interval,
        balanced_accuracy=test.balanced_accuracy,
        strata=tuple(strata.tolist()),
        sizes=sizes,
        confusion=test.confusion,
        decided=test.predicted,
    )


@dataclass(frozen=True)
class Vote(Result):
    strata: tuple[str, ...]
    scaled: Array  # (d,) the new sample
    gaps: Array  # (d,) from its nearest neighbour to it
    rows: Array  # of the voters in the survey's table, counted from 1, nearest first
    distances: Array  # to each voter
    votes: Array  # for each stratum
    leaders: tuple[str, ...]  # the strata with the most votes
    decision: str
    posterior: float  # its share of the votes
    by_centroid: str
    voters: Array = field(repr=False)  # positions in `soils`
    soils: Soils = field(repr=False)


def classify(
    sample: tuple[float, ...],
    k: int = 5,
    strata: tuple[str, ...] = STRATA,
    metals: tuple[str, ...] = METALS,
    scaling: str = "standard",
    metric: str = "euclidean",
) -> Vote:
    """Let the k nearest samples of the survey vote on a new one."""
    data = soils(strata, metals)
    scaler = Scaler(scaling).fit(data.X)
    known = scaler.transform(data.X)
    new = scaler.transform([sample])
    model = KNN(k, metric).fit(known, data.y)
    (votes,), (winner,) = model.votes(new)
    (distances,), (voters,) = model.kneighbors(new, int(votes.sum()))  # more than k if some tie with the k-th
    return Vote(
        strata=tuple(model.classes_.tolist()),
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
        soils=data,
    )
