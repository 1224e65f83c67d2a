"""Which oil is in this mayonnaise? Near-infrared spectra, principal components and Mahalanobis distance."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from prcore.classify.nearest_centroid import NearestCentroid
from prcore.datasets import load_dataset
from prcore.evaluate.metrics import confusion_matrix
from prcore.evaluate.splits import stratified_folds
from prcore.features.pca import PCA
from prcore.features.spectral import savitzky_golay, snv
from prcore.primitives.moments import class_means
from prcore.progress import track
from prcore.studies.result import Result
from prcore.validation import Array, check_choice

OILS = tuple(f"Oil {code}" for code in range(1, 7))
METHODS = {
    "raw": "None",
    "centre": "Centring",
    "snv": "SNV",
    "first": "First derivative",
    "second": "Second derivative",
}
DERIVATIVES = {"first": 1, "second": 2}
DISTANCES = {"pooled": "Mahalanobis, pooled", "eigenvalues": "Mahalanobis, eigenvalues", "euclidean": "Euclidean"}
MOST_COMPONENTS = 25
SPACING = 4  # nm between readings


class Mayonnaise(NamedTuple):
    wavelengths: Array
    X: Array  # (162, 351)
    y: Array
    training: Array  # the authors' split
    samples: Array  # each spectrum's sample, from 1: three in a row share one


@cache
def mayonnaise() -> Mayonnaise:
    table = load_dataset("mayonnaise")
    y, training = np.array(OILS)[table.pop("oil_type") - 1], table.pop("train").to_numpy()
    X = np.ascontiguousarray(table, float)
    return Mayonnaise(table.columns.to_numpy(float), X, y, training, np.arange(len(y)) // 3 + 1)


@dataclass(frozen=True)
class Preparation:
    method: str = "raw"
    window: int = 15  # points, for a derivative

    def spectra(self) -> Array:
        check_choice("method", self.method, METHODS)
        data = mayonnaise()
        if self.method in DERIVATIVES:
            return savitzky_golay(data.X, self.window, 2, DERIVATIVES[self.method], SPACING)
        if self.method == "centre":  # PCA centres again, so this mean never reaches a classifier
            return data.X - data.X[data.training].mean(axis=0)
        return snv(data.X) if self.method == "snv" else data.X

    def frame(self) -> pd.DataFrame:
        data = mayonnaise()
        about = pd.DataFrame({"Oil": data.y, "Sample": data.samples, "Training": data.training})
        return about.join(pd.DataFrame(self.spectra(), columns=[f"{nm:.0f}" for nm in data.wavelengths]))


@dataclass(frozen=True, eq=False)
class Prepared(Result):
    rows: Array  # of the spectra to draw
    spectra: Array
    raw_share: float  # of the variance, that lies between oils
    share: float
    telling: int  # the position of the wavelength where that share is greatest
    telling_share: float


@dataclass(frozen=True, eq=False)
class Components(Result):
    scores: Array  # (162, k), on axes learned from the training spectra
    loadings: Array  # (k, 351)
    eigenvalues: Array
    variance_shares: Array
    oil_shares: Array  # of each component's variance, that lies between oils


@dataclass(frozen=True, eq=False)
class Named(Result):
    """The test spectra, and their distances to the centre of each oil."""

    truth: Array
    decided: Array
    correct: int
    confusion: Array
    distances: Array  # (42, 6)
    offsets: Array = field(repr=False)  # (42, k): the scores less those of the nearest centre


@dataclass(frozen=True, eq=False)
class Accuracies(Result):
    """For each distance, the spectra named rightly with 1, 2, ... components."""

    given: dict[str, Array]  # of the 42 test spectra
    validated: dict[str, Array]  # of all 162, each while its fold was held out
    fold: Array


def oil_variance(X: Array, y: Array) -> tuple[Array, Array]:
    """For each column: the sum of squares between the oils' means, and the whole sum of squares."""
    codes = np.searchsorted(OILS, y)
    centred = X - X.mean(axis=0)
    return np.bincount(codes) @ class_means(centred, codes, len(OILS)) ** 2, np.sum(centred**2, axis=0)


def centre_distances(scores: Array, eigenvalues: Array, training: Array, distance: str) -> Array:
    """From each spectrum outside `training` to each oil's centre, by the first 1, 2, ... k scores: (n, oils, k)."""
    check_choice("distance", distance, DISTANCES)
    if distance == "eigenvalues":
        scores = scores / np.sqrt(eigenvalues)  # D² = Σⱼ (yⱼ − μⱼ)² / λⱼ
    rule = NearestCentroid("mahalanobis" if distance == "pooled" else "euclidean")
    rule.fit(scores[training], np.searchsorted(OILS, mayonnaise().y[training]))
    # Whitening is triangular: the first j coordinates depend on the first j scores alone. So one sum serves every j.
    offsets = rule.placed(scores[~training])[:, None] - rule.placed(rule.centroids_)
    return np.sqrt(np.cumsum(offsets**2, axis=2))


def count_right(X: Array, training: Array) -> Array:
    """Spectra outside `training` that are named rightly (distances, components). PCA never sees them."""
    pca = PCA(MOST_COMPONENTS).fit(X[training])
    scores, truth = pca.transform(X), np.searchsorted(OILS, mayonnaise().y[~training])
    nearest = [centre_distances(scores, pca.explained_variance_, training, kind).argmin(axis=1) for kind in DISTANCES]
    return (np.array(nearest) == truth[:, None]).sum(axis=1)


def prepare(preparation: Preparation, per_oil: int = 2) -> Prepared:
    data, X = mayonnaise(), preparation.spectra()
    rows = np.concatenate([np.flatnonzero(data.y == oil)[::3][:per_oil] for oil in OILS])
    (raw_between, raw_total), (between, total) = oil_variance(data.X, data.y), oil_variance(X, data.y)
    best = int(np.argmax(between / total))
    shares = raw_between.sum() / raw_total.sum(), between.sum() / total.sum()
    return Prepared(rows, X[rows], *shares, telling=best, telling_share=between[best] / total[best])


def find_components(preparation: Preparation) -> Components:
    data, X = mayonnaise(), preparation.spectra()
    pca = PCA(MOST_COMPONENTS).fit(X[data.training])
    scores = pca.transform(X)
    between, total = oil_variance(scores[data.training], data.y[data.training])
    return Components(scores, pca.components_, pca.explained_variance_, pca.explained_variance_ratio_, between / total)


def name_oils(components: Components, k: int = 10, distance: str = "pooled") -> Named:
    data, scores = mayonnaise(), components.scores[:, :k]
    distances = centre_distances(scores, components.eigenvalues[:k], data.training, distance)[..., -1]
    nearest = distances.argmin(axis=1)
    truth, decided = data.y[~data.training], np.array(OILS)[nearest]
    centres = class_means(scores[data.training], np.searchsorted(OILS, data.y[data.training]), len(OILS))
    offsets, correct = scores[~data.training] - centres[nearest], int(np.sum(truth == decided))
    return Named(truth, decided, correct, confusion_matrix(truth, decided, OILS), distances, offsets)


def accuracy_by_components(preparation: Preparation, folds: int = 5, seed: int = 0) -> Accuracies:
    data, X = mayonnaise(), preparation.spectra()
    fold = stratified_folds(data.y, folds, groups=data.samples, random_state=seed)
    validated = np.sum([count_right(X, fold != held_out) for held_out in track(range(folds))], axis=0)
    given = count_right(X, data.training)
    return Accuracies(dict(zip(DISTANCES, given, strict=True)), dict(zip(DISTANCES, validated, strict=True)), fold)
