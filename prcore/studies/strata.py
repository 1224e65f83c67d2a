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
        return pd.DataFrame(
            {"Row": self.rows, **places, **dict(zip(self.metals, self.X.T, strict=True)), "Stratum": self.y}
        )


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
    centre: Array  # (d,) what scaling takes from each metal
    scale: Array  # (d,) and then divides it by
    scaled: Array  # (n, d)
    centroids: Array  # (2, d)
    distances: Array  # (n, 2)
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
        tuple(model.classes_.tolist()),
        scaler.centre_,
        scaler.scale_,
        scaled,
        model.centroids_,
        model.distances(scaled),
        int((decided == data.y).sum()),
        leave_one_out(model, data.X, data.y, transformer=scaler).correct,
        model.regularised_,
        decided,
        data,
    )


@dataclass(frozen=True)
class LeftOut(Result):
    by_centroid: CrossValidation = field(repr=False)
    by_neighbours: tuple[CrossValidation, ...] = field(repr=False)  # for k = 1, 2, ...
    soils: Soils = field(repr=False)
    centroid_correct: int
    neighbours_correct: Array

    @property
    def best_k(self) -> int:
        return int(self.neighbours_correct.argmax()) + 1

    @property
    def commonest_share(self) -> float:
        """The accuracy of always naming the commonest stratum."""
        return float(np.unique(self.soils.y, return_counts=True)[1].max() / len(self.soils.y))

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
    return LeftOut(by_centroid, tuple(by_k), data, by_centroid.correct, np.array([test.correct for test in by_k]))


@dataclass(frozen=True)
class Vote(Result):
    strata: tuple[str, ...]
    scaled: Array  # (d,) the new sample
    distances: Array  # to each voter, nearest first
    votes: Array  # for each stratum
    decision: str
    by_centroid: str
    voters: Array = field(repr=False)  # positions in `soils`
    scaled_nearest: Array = field(repr=False)
    soils: Soils = field(repr=False)

    @property
    def is_split(self) -> bool:
        return bool((self.votes == self.votes.max()).sum() > 1)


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
    known, new = scaler.transform(data.X), scaler.transform([sample])
    model = KNN(k, metric).fit(known, data.y)
    (votes,), (winner,) = model.votes(new)
    (distances,), (voters,) = model.kneighbors(new, int(votes.sum()))  # more than k if some tie with the k-th
    by_centroid = str(NearestCentroid(metric).fit(known, data.y).predict(new)[0])
    names = tuple(model.classes_.tolist())
    return Vote(names, new[0], distances, votes, names[winner], by_centroid, voters, known[voters[0]], data)
