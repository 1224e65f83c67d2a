"""Principal components of the spectra, and naming a spectrum's class by the nearest centre among their scores."""

from dataclasses import dataclass, field

import numpy as np

from prcore.density.gaussian import mahalanobis_squared, whitening
from prcore.errors import InputError
from prcore.evaluate.metrics import confusion_matrix
from prcore.features.pca import PCA
from prcore.primitives.moments import class_means
from prcore.progress import track
from prcore.studies.result import Result
from prcore.studies.spectra.collection import Spectra
from prcore.studies.spectra.preparing import Preparation, class_variance
from prcore.text.messages import msg
from prcore.validation import Array, check_choice

DISTANCES = ("pooled", "eigenvalues", "euclidean")
MOST_COMPONENTS = 25
_FLAT = 1e-9  # of a component's variance: with less than this left within the classes, Σ has no inverse


@dataclass(frozen=True, eq=False)
class Components(Result):
    eigenvalues: Array
    variance_shares: Array
    class_shares: Array  # of each component's variance, that lies between classes
    best_component: int  # from 1: where that share is greatest
    scores: Array  # (n, k), on axes learned from the training spectra
    loadings: Array  # (k, d)
    first_centred: Array = field(repr=False)  # x − μ for the first spectrum


def fitted_pca(X: Array) -> PCA:
    """With as many components as vary, up to MOST_COMPONENTS."""
    pca = PCA(min(MOST_COMPONENTS, *X.shape)).fit(X)
    if not pca.rank_:
        raise InputError(msg("After this preprocessing the training spectra are all alike. Choose another."))
    if pca.rank_ < pca.n_components_:
        return PCA(pca.rank_).fit(X)
    return pca


def find_components(data: Spectra, preparation: Preparation) -> Components:
    X = preparation.spectra(data)
    pca = fitted_pca(X[data.training])
    scores = pca.transform(X)
    between, total = class_variance(scores[data.training], data.codes[data.training])
    return Components(
        eigenvalues=pca.explained_variance_,
        variance_shares=pca.explained_variance_ratio_,
        class_shares=between / total,
        best_component=int(np.argmax(between / total)) + 1,
        scores=scores,
        loadings=pca.components_,
        first_centred=X[0] - pca.mean_,
    )


def usable_components(scores: Array, codes: Array) -> int:
    """How many leading components the pooled distance can use: the classes must spread in each one's direction."""
    within = scores - class_means(scores, codes, codes.max() + 1)[codes]
    _, triangle = np.linalg.qr(within)
    new_spread = triangle.diagonal() ** 2  # what the earlier components do not account for
    flat = new_spread <= _FLAT * np.sum(scores**2, axis=0)
    if flat[0]:
        raise InputError(msg("The training spectra do not vary within the classes. Add more samples of each class."))
    return int(flat.argmax()) if flat.any() else len(flat)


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
    """The test spectra, and their distances to the centre of each class."""

    tested: int
    correct: int
    confusion: Array
    distances: Array  # (tested, c)
    classes: tuple[str, ...] = field(repr=False)
    truth: Array = field(repr=False)  # positions in `classes`
    nearest: Array = field(repr=False)
    offsets: Array = field(repr=False)  # (tested, k): the scores less those of the nearest centre


def name_spectra(data: Spectra, components: Components, k: int = 10, distance: str = "pooled") -> Named:
    known = components.scores[data.training, :k]
    new = components.scores[~data.training, :k]
    centres, covariance = centres_and_covariance(known, data.codes[data.training], distance)
    distances = centre_distances(new, centres, covariance)
    nearest = distances.argmin(axis=1)
    truth = data.codes[~data.training]
    return Named(
        tested=len(truth),
        correct=int(np.sum(truth == nearest)),
        confusion=confusion_matrix(truth, nearest, range(len(data.classes))),
        distances=distances,
        classes=data.classes,
        truth=truth,
        nearest=nearest,
        offsets=new - centres[nearest],
    )


@dataclass(frozen=True, eq=False)
class Verdict(Result):
    spectrum: int  # among the test spectra, from 1
    nearest: str
    truth: str
    distances: Array  # to each class's centre
    distance: float  # the least of them,
    squared: float  # and its square
    offsets: Array


def one_spectrum(named: Named, spectrum: int) -> Verdict:
    i = spectrum - 1
    least = named.distances[i].min()
    nearest = named.classes[named.nearest[i]]
    truth = named.classes[named.truth[i]]
    return Verdict(spectrum, nearest, truth, named.distances[i], least, least**2, named.offsets[i])


@dataclass(frozen=True, eq=False)
class Curve(Result):
    """For one distance, the spectra that are classified correctly with 1, 2, ... components."""

    distance: str
    given: Array  # of the test spectra
    validated: Array  # of all the spectra, each while its fold was held out
    best_k: int  # in cross-validation
    best_accuracy: float


@dataclass(frozen=True, eq=False)
class Accuracies(Result):
    curves: tuple[Curve, ...]  # for each of DISTANCES
    spectra: int
    test_spectra: int
    fold: Array  # from 1


def count_correct(X: Array, codes: Array, training: Array) -> Array:
    """How many spectra outside `training` get their own class, by distance and number of components."""
    pca = fitted_pca(X[training])  # it never sees the spectra that are tested
    known = pca.transform(X[training])
    new = pca.transform(X[~training])
    classes, known_codes = np.unique(codes[training], return_inverse=True)
    most = usable_components(known, known_codes)
    correct = np.zeros((len(DISTANCES), most), int)
    for row, distance in enumerate(DISTANCES):
        centres, covariance = centres_and_covariance(known, known_codes, distance)
        for k in range(1, most + 1):
            nearest = centre_distances(new[:, :k], centres[:, :k], covariance[:k, :k]).argmin(axis=1)
            correct[row, k - 1] = np.sum(classes[nearest] == codes[~training])
    return correct


def accuracy_by_components(data: Spectra, preparation: Preparation, folds: int = 5, seed: int = 0) -> Accuracies:
    X = preparation.spectra(data)
    fold = data.folds(folds, seed)
    by_fold = [count_correct(X, data.codes, fold != held_out) for held_out in track(np.unique(fold))]
    by_test_set = count_correct(X, data.codes, data.training)
    most = min(counts.shape[1] for counts in [by_test_set, *by_fold])  # components that every fold can use
    in_all_folds = np.sum([counts[:, :most] for counts in by_fold], axis=0)
    curves = []
    for distance, given, validated in zip(DISTANCES, by_test_set[:, :most], in_all_folds, strict=True):
        curves.append(Curve(distance, given, validated, int(validated.argmax()) + 1, validated.max() / len(X)))
    return Accuracies(tuple(curves), len(X), int(np.sum(~data.training)), fold + 1)
