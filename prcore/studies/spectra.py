"""Which oil is in this mayonnaise? Near-infrared spectra, principal components and Mahalanobis distance."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from prcore.datasets import load_dataset
from prcore.density.gaussian import mahalanobis_squared, whitening
from prcore.evaluate.metrics import confusion_matrix
from prcore.evaluate.splits import stratified_folds
from prcore.features.pca import PCA
from prcore.features.spectral import savitzky_golay, savitzky_golay_weights, snv
from prcore.primitives.moments import class_means
from prcore.progress import track
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array, check_choice

OILS = tuple(msg("Oil {code}", code=code) for code in range(1, 7))
METHODS = ("raw", "centre", "snv", "first", "second")
DERIVATIVES = {"first": 1, "second": 2}
DISTANCES = ("pooled", "eigenvalues", "euclidean")
MOST_COMPONENTS = 25
SPACING = 4  # nm between readings


class Mayonnaise(NamedTuple):
    wavelengths: Array
    X: Array  # (162, 351)
    codes: Array  # each spectrum's oil, as a position in OILS
    training: Array  # the authors' split
    samples: Array  # each spectrum's sample, from 1: three in a row share one


@cache
def mayonnaise() -> Mayonnaise:
    table = load_dataset("mayonnaise")
    codes = table.pop("oil_type").to_numpy() - 1
    training = table.pop("train").to_numpy()
    X = np.ascontiguousarray(table, float)
    return Mayonnaise(table.columns.to_numpy(float), X, codes, training, np.arange(len(X)) // 3 + 1)


@dataclass(frozen=True)
class Preparation:
    method: str = "raw"
    window: int = 15  # points, for a derivative

    def spectra(self) -> Array:
        """All the spectra (n, d), after this preprocessing."""
        check_choice("method", self.method, METHODS)
        data = mayonnaise()
        if self.method in DERIVATIVES:
            return savitzky_golay(data.X, self.window, 2, DERIVATIVES[self.method], SPACING)
        if self.method == "centre":  # PCA centres again, so this mean never reaches a classifier
            return data.X - data.X[data.training].mean(axis=0)
        return snv(data.X) if self.method == "snv" else data.X

    def frame(self) -> pd.DataFrame:
        data = mayonnaise()
        about = pd.DataFrame({"Oil": np.array(OILS)[data.codes], "Sample": data.samples, "Training": data.training})
        return about.join(pd.DataFrame(self.spectra(), columns=[f"{nm:.0f}" for nm in data.wavelengths]))


def oil_variance(X: Array, codes: Array) -> tuple[Array, Array]:
    """For each column: the sum of squares between the oils' means, and the whole sum of squares."""
    centred = X - X.mean(axis=0)
    between = np.bincount(codes) @ class_means(centred, codes, len(OILS)) ** 2
    return between, np.sum(centred**2, axis=0)


@dataclass(frozen=True, eq=False)
class Prepared(Result):
    raw_share: float  # of the variance, that lies between oils
    share: float
    best_wavelength: float  # where that share is greatest
    best_share: float
    preparation: Preparation = field(repr=False)
    rows: Array = field(repr=False)  # of the spectra to draw
    spectra: Array


def prepare(preparation: Preparation, per_oil: int = 2) -> Prepared:
    data = mayonnaise()
    X = preparation.spectra()
    rows = np.concatenate([np.flatnonzero(data.codes == oil)[::3][:per_oil] for oil in range(len(OILS))])
    raw_between, raw_total = oil_variance(data.X, data.codes)
    between, total = oil_variance(X, data.codes)
    best = np.argmax(between / total)
    return Prepared(
        raw_share=raw_between.sum() / raw_total.sum(),
        share=between.sum() / total.sum(),
        best_wavelength=data.wavelengths[best],
        best_share=between[best] / total[best],
        preparation=preparation,
        rows=rows,
        spectra=X[rows],
    )


@dataclass(frozen=True, eq=False)
class Example:
    """How the first spectrum is prepared at one wavelength."""

    wavelength: float
    value: float
    prepared: float
    window: Array  # the values around it
    weights: Array  # of those, for a derivative
    own_mean: float
    own_deviation: float
    training_mean: float


def example_of(result: Prepared) -> Example:
    """At the best wavelength, or at the nearest that has a whole window around it."""
    data = mayonnaise()
    preparation = result.preparation
    x = data.X[0]
    half = preparation.window // 2
    j = int(np.searchsorted(data.wavelengths, result.best_wavelength).clip(half, len(x) - 1 - half))
    derivative = DERIVATIVES.get(preparation.method, 0)
    return Example(
        wavelength=data.wavelengths[j],
        value=x[j],
        prepared=result.spectra[0, j],
        window=x[j - half : j + half + 1],
        weights=savitzky_golay_weights(preparation.window, 2, derivative, SPACING)[half],
        own_mean=x.mean(),
        own_deviation=x.std(ddof=1),
        training_mean=data.X[data.training, j].mean(),
    )


@dataclass(frozen=True, eq=False)
class Components(Result):
    eigenvalues: Array
    variance_shares: Array
    oil_shares: Array  # of each component's variance, that lies between oils
    best_component: int  # from 1: where that share is greatest
    scores: Array  # (162, k), on axes learned from the training spectra
    loadings: Array  # (k, 351)
    first_centred: Array = field(repr=False)  # x − μ for the first spectrum


def find_components(preparation: Preparation) -> Components:
    data = mayonnaise()
    X = preparation.spectra()
    pca = PCA(MOST_COMPONENTS).fit(X[data.training])
    scores = pca.transform(X)
    between, total = oil_variance(scores[data.training], data.codes[data.training])
    return Components(
        eigenvalues=pca.explained_variance_,
        variance_shares=pca.explained_variance_ratio_,
        oil_shares=between / total,
        best_component=int(np.argmax(between / total)) + 1,
        scores=scores,
        loadings=pca.components_,
        first_centred=X[0] - pca.mean_,
    )


def centres_and_covariance(scores: Array, codes: Array, distance: str) -> tuple[Array, Array]:
    """Each oil's centre μ (c, k), and the matrix Σ (k, k) that the distance uses.

    `scores` (n, k) has a row for each training spectrum. `codes` (n,) gives its oil, from 0 to c − 1.
    """
    check_choice("distance", distance, DISTANCES)
    n, k = scores.shape
    c = int(codes.max()) + 1
    centres = class_means(scores, codes, c)
    if distance == "euclidean":
        return centres, np.eye(k)
    if distance == "eigenvalues":
        return centres, np.diag(scores.var(axis=0, ddof=1))  # the variance of score j is λⱼ
    within = scores - centres[codes]
    return centres, within.T @ within / (n - c)  # Σ = S_w / (n − c)


def centre_distances(scores: Array, centres: Array, covariance: Array) -> Array:
    """The Mahalanobis distance D (n, c) from each spectrum's scores (n, k) to each centre (c, k), by Σ (k, k)."""
    W = whitening(covariance)
    squared = [mahalanobis_squared(scores, centre, W) for centre in centres]
    return np.sqrt(np.column_stack(squared))


@dataclass(frozen=True, eq=False)
class Named(Result):
    """The test spectra, and their distances to the centre of each oil."""

    tested: int
    correct: int
    confusion: Array
    distances: Array  # (42, 6)
    truth: Array = field(repr=False)  # positions in OILS
    nearest: Array = field(repr=False)
    offsets: Array = field(repr=False)  # (42, k): the scores less those of the nearest centre


def name_oils(components: Components, k: int = 10, distance: str = "pooled") -> Named:
    data = mayonnaise()
    known = components.scores[data.training, :k]
    new = components.scores[~data.training, :k]
    centres, covariance = centres_and_covariance(known, data.codes[data.training], distance)
    distances = centre_distances(new, centres, covariance)
    nearest = distances.argmin(axis=1)
    truth = data.codes[~data.training]
    return Named(
        tested=len(truth),
        correct=int(np.sum(truth == nearest)),
        confusion=confusion_matrix(truth, nearest, range(len(OILS))),
        distances=distances,
        truth=truth,
        nearest=nearest,
        offsets=new - centres[nearest],
    )


@dataclass(frozen=True, eq=False)
class Verdict(Result):
    spectrum: int  # among the test spectra, from 1
    nearest: str
    truth: str
    distances: Array  # to each oil's centre
    distance: float  # the least of them,
    squared: float  # and its square
    offsets: Array


def one_spectrum(named: Named, spectrum: int) -> Verdict:
    i = spectrum - 1
    least = named.distances[i].min()
    nearest = OILS[named.nearest[i]]
    return Verdict(spectrum, nearest, OILS[named.truth[i]], named.distances[i], least, least**2, named.offsets[i])


@dataclass(frozen=True, eq=False)
class Curve(Result):
    """For one distance, the spectra that are classified correctly with 1, 2, ... components."""

    distance: str
    given: Array  # of the 42 test spectra
    validated: Array  # of all 162, each while its fold was held out
    best_k: int  # in cross-validation
    best_accuracy: float


@dataclass(frozen=True, eq=False)
class Accuracies(Result):
    curves: tuple[Curve, ...]  # for each of DISTANCES
    spectra: int
    test_spectra: int
    fold: Array  # from 1


def count_correct(X: Array, codes: Array, training: Array) -> Array:
    """How many spectra outside `training` get their own oil, by distance and number of components."""
    pca = PCA(MOST_COMPONENTS).fit(X[training])  # it never sees the spectra that are tested
    known = pca.transform(X[training])
    new = pca.transform(X[~training])
    correct = np.zeros((len(DISTANCES), MOST_COMPONENTS), int)
    for row, distance in enumerate(DISTANCES):
        centres, covariance = centres_and_covariance(known, codes[training], distance)
        for k in range(1, MOST_COMPONENTS + 1):
            nearest = centre_distances(new[:, :k], centres[:, :k], covariance[:k, :k]).argmin(axis=1)
            correct[row, k - 1] = np.sum(nearest == codes[~training])
    return correct


def accuracy_by_components(preparation: Preparation, folds: int = 5, seed: int = 0) -> Accuracies:
    data = mayonnaise()
    X = preparation.spectra()
    fold = stratified_folds(data.codes, folds, groups=data.samples, random_state=seed)
    by_fold = [count_correct(X, data.codes, fold != held_out) for held_out in track(range(folds))]
    by_test_set = count_correct(X, data.codes, data.training)
    curves = []
    for distance, given, validated in zip(DISTANCES, by_test_set, np.sum(by_fold, axis=0), strict=True):
        curves.append(Curve(distance, given, validated, int(validated.argmax()) + 1, validated.max() / len(X)))
    return Accuracies(tuple(curves), len(X), int(np.sum(~data.training)), fold + 1)
