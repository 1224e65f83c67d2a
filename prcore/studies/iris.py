"""Three species of iris, told apart by normal densities and the maximum a posteriori rule."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from prcore.classify.bayes_rule import log_of
from prcore.classify.gaussian_bayes import GaussianBayes, estimate
from prcore.datasets import feature_title, labelled
from prcore.density import gaussian
from prcore.errors import InputError
from prcore.evaluate.metrics import confusion_matrix
from prcore.progress import track
from prcore.studies.plane import Grid, Window, regions, window_around
from prcore.studies.result import Result
from prcore.validation import Array

SPECIES = ("setosa", "versicolor", "virginica")
FEATURES = ("sepal_length", "sepal_width", "petal_length", "petal_width")
PER_SPECIES = 50
TRAINING_SIZES = (5, 10, 15, 25, 35)
FIRST_PRIORS = (0.5, 0.4, 0.2)


def flowers(species: tuple[str, ...], features: tuple[str, ...]) -> tuple[Array, Array, Array]:
    """Measurements (n, d), species (n,) and row numbers (n,), counted from 1. The species come in sorted order."""
    data = labelled("iris")
    rows = np.flatnonzero(np.isin(data.y, species))
    return data.X[rows][:, [FEATURES.index(name) for name in features]], data.y[rows], rows + 1


@dataclass(frozen=True)
class Trained(Result):
    species: tuple[str, ...]
    features: tuple[str, ...]
    priors: Array
    means: Array
    covariances: Array
    regularised: Array
    confusion: Array  # of the tested flowers
    mistaken_rows: Array
    model: GaussianBayes = field(repr=False)
    X: Array = field(repr=False)  # this and the rest have a row for each flower of the chosen species
    y: Array = field(repr=False)
    rows: Array = field(repr=False)
    trains: Array = field(repr=False)
    tested: Array = field(repr=False)
    posteriors: Array = field(repr=False)

    @property
    def decided(self) -> Array:
        return np.array(self.species)[self.posteriors.argmax(axis=1)]

    @property
    def wrong(self) -> Array:
        return self.tested & (self.decided != self.y)

    @property
    def class_errors(self) -> Array:
        return 1 - np.diagonal(self.confusion) / self.confusion.sum(axis=1)

    def frame(self) -> pd.DataFrame:
        measured = {feature_title("iris", name): column for name, column in zip(self.features, self.X.T, strict=True)}
        chances = {f"P({name} | x)": column for name, column in zip(self.species, self.posteriors.T, strict=True)}
        outcome = {"Species": self.y, "Used to train": self.trains, "Decision": self.decided}
        return pd.DataFrame({"Row": self.rows, **measured, **outcome, **chances})


def train(
    species: tuple[str, ...] = SPECIES,
    features: tuple[str, ...] = FEATURES,
    covariance: str = "full",
    n: int = 25,
    priors: tuple[float, ...] | None = None,
    seed: int = 0,
) -> Trained:
    """Train on n random flowers of each species and test on the rest or, if none are left, on the same ones."""
    if priors is not None and not any(priors):
        raise InputError("Every prior is 0, so no species is possible. Raise at least one.")
    X, y, rows = flowers(species, features)
    turn = np.random.default_rng(seed).permuted(np.tile(np.arange(PER_SPECIES), (3, 1)), axis=1).ravel()
    trains = turn[rows - 1] < n
    tested = trains if trains.all() else ~trains
    weights = dict(zip(species, priors, strict=True)) if priors else None
    model = GaussianBayes(covariance, weights).fit(X[trains], y[trains])
    decided = model.predict(X)
    return Trained(
        tuple(model.classes_.tolist()),
        features,
        model.priors_,
        model.means_,
        model.covariances_,
        model.regularised_,
        confusion_matrix(y[tested], decided[tested], model.classes_),
        rows[tested & (decided != y)],
        model,
        X,
        y,
        rows,
        trains,
        tested,
        model.predict_proba(X),
    )


@dataclass(frozen=True)
class Plane(Result):
    """Two of the features. The regions can be drawn only if the model uses no others."""

    columns: tuple[int, int]
    window: Window = field(repr=False)
    ellipses: Array = field(repr=False)  # (k, 65, 2)
    regions: Grid | None = field(repr=False)


def plane(trained: Trained, across: str, up: str, flower: tuple[float, ...] | None = None) -> Plane:
    """Each species' ellipse at Mahalanobis distance 2, and the decisions round the data and the given flower."""
    pair = [trained.features.index(across), trained.features.index(up)]
    normals = zip(trained.means, trained.covariances, strict=True)
    ellipses = np.array([gaussian.ellipse(mean[pair], spread[np.ix_(pair, pair)]) for mean, spread in normals])
    points = np.vstack([trained.X, flower or trained.X[0]])[:, pair]
    window, grid = window_around(points), None
    if len(trained.features) == 2:  # the wide margin fills even a low, wide chart
        grid = replace(
            regions(trained.model.predict, SPECIES, window_around(points, 0.45), cells=50_000), window=window
        )
    return Plane((pair[0], pair[1]), window, ellipses, grid)


@dataclass(frozen=True)
class Profile(Result):
    """A model of one feature, along that feature."""

    stretches: Array  # (m, 2): where each decision starts and ends, to the nearest point of x
    decisions: Array  # (m,)
    x: Array = field(repr=False)
    weighted: Array = field(repr=False)  # p(x|ω)P(ω), (len(x), k)


def profile(trained: Trained) -> Profile:
    x = np.linspace(max(0, trained.X.min() - 0.5), trained.X.max() + 0.5, 400)
    decided = trained.model.predict(x[:, None])
    starts = np.flatnonzero(np.append(True, decided[1:] != decided[:-1]))
    stretches = np.column_stack([x[starts], np.append(x[starts[1:]], x[-1])])
    return Profile(stretches, decided[starts], x, np.exp(trained.model.discriminants(x[:, None])))


@dataclass(frozen=True)
class Terms(Result):
    """The parts of each species' discriminant (k,) for one flower."""

    squared_distances: Array
    log_determinants: Array
    constant: float  # (d/2) ln 2π
    log_priors: Array
    discriminants: Array
    posteriors: Array
    decision: str


def explain(trained: Trained, flower: tuple[float, ...]) -> Terms:
    model, x = trained.model, [flower]
    return Terms(
        model.squared_distances(x)[0],
        np.linalg.slogdet(trained.covariances).logabsdet,
        float(len(flower) / 2 * np.log(2 * np.pi)),
        log_of(trained.priors),
        model.discriminants(x)[0],
        model.predict_proba(x)[0],
        str(model.predict(x)[0]),
    )


@dataclass(frozen=True)
class MonteCarlo(Result):
    species: tuple[str, ...]
    runs: int
    priors: Array  # (FIRST_PRIORS, k)
    errors: Array  # (FIRST_PRIORS, TRAINING_SIZES, k): each species' test error, averaged over the runs
    standard_errors: Array
    singular: Array  # (TRAINING_SIZES,): the share of runs in which some covariance was singular

    def frame(self) -> pd.DataFrame:
        levels = {"First prior": FIRST_PRIORS, "Training rows a species": TRAINING_SIZES, "Species": self.species}
        cells = pd.MultiIndex.from_product([list(values) for values in levels.values()], names=list(levels))
        measured = {"Mean error": self.errors.ravel(), "Standard error": self.standard_errors.ravel()}
        return pd.DataFrame(measured, index=cells).reset_index()


def monte_carlo(
    species: tuple[str, ...] = SPECIES[1:],
    features: tuple[str, ...] = FEATURES,
    covariance: str = "full",
    runs: int = 200,
    seed: int = 0,
) -> MonteCarlo:
    """Split at random, train and test, many times over. All the runs of one size go through as one batch.

    The first species gets each of FIRST_PRIORS in turn, and the others share what is left.
    """
    X, y, _ = flowers(species, features)
    k, rng = len(species), np.random.default_rng(seed)
    priors = np.array([[first, *[(1 - first) / (k - 1)] * (k - 1)] for first in FIRST_PRIORS])
    errors, singular = np.empty((len(priors), len(TRAINING_SIZES), k, runs)), np.empty(len(TRAINING_SIZES))
    for size, n in enumerate(track(TRAINING_SIZES)):
        order = rng.random((k, runs, PER_SPECIES)).argsort(axis=-1) + PER_SPECIES * np.arange(k)[:, None, None]
        shuffled = X.take(order, axis=0)  # (k, runs, 50, d)
        means, covariances, was_singular = estimate(list(shuffled[:, :, :n]), covariance)
        singular[size], whitening = was_singular.any(axis=0).mean(), gaussian.whitening(covariances)
        for truth in range(k):
            log_densities = gaussian.log_density(shuffled[truth, :, n:], means, whitening)  # (k, runs, 50 − n)
            g = log_densities + np.log(priors)[..., None, None]  # gᵢ(x) = ln p(x|ωᵢ) + ln P(ωᵢ), for each prior
            errors[:, size, truth] = (g.max(axis=1) > g[:, truth]).mean(axis=-1)
    standard_errors = errors.std(axis=-1, ddof=1) / np.sqrt(runs)
    return MonteCarlo(tuple(np.unique(y).tolist()), runs, priors, errors.mean(axis=-1), standard_errors, singular)
