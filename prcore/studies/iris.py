"""Three species of iris, told apart by normal densities and the maximum a posteriori rule."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from prcore.classify.gaussian_bayes import GaussianBayes, discriminants, fit_normals
from prcore.datasets import feature_title, labelled
from prcore.density import gaussian
from prcore.errors import InputError
from prcore.evaluate.metrics import confusion_matrix
from prcore.primitives.log_sums import log_of
from prcore.primitives.moments import spread
from prcore.progress import track
from prcore.studies.plane import Grid, Window, regions, window_around
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array

SPECIES = ("setosa", "versicolor", "virginica")
FEATURES = ("sepal_length", "sepal_width", "petal_length", "petal_width")
PER_SPECIES = 50
TRAINING_SIZES = (5, 10, 15, 25, 35)
FIRST_PRIORS = (0.5, 0.4, 0.2)
FAR = 6.0  # a Mahalanobis distance that under one flower in a million of a normal species would reach


def flowers(species: tuple[str, ...], features: tuple[str, ...]) -> tuple[Array, Array, Array]:
    """Measurements (n, d), species (n,) and row numbers (n,), counted from 1. The species come in sorted order."""
    data = labelled("iris")
    rows = np.flatnonzero(np.isin(data.y, species))
    columns = [FEATURES.index(name) for name in features]
    return data.X[rows][:, columns], data.y[rows], rows + 1


@dataclass(frozen=True)
class Trained(Result):
    species: tuple[str, ...]
    features: tuple[str, ...]
    priors: Array
    means: Array
    covariances: Array
    regularised: Array
    confusion: Array  # of the tested flowers
    flowers_tested: int
    mistakes: int
    mistaken_rows: Array
    error: float  # the share of the tested flowers that are misclassified
    class_errors: Array
    expected_error: float  # where the species occur in the shares of the priors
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
        raise InputError(msg("Every prior is 0, so no species is possible. Raise at least one."))
    X, y, rows = flowers(species, features)
    places = np.tile(np.arange(PER_SPECIES), (len(SPECIES), 1))
    turn = np.random.default_rng(seed).permuted(places, axis=1).ravel()  # each flower's, within its species
    trains = turn[rows - 1] < n
    tested = trains if trains.all() else ~trains
    weights = dict(zip(species, priors, strict=True)) if priors else None
    model = GaussianBayes(covariance, weights).fit(X[trains], y[trains])
    decided = model.predict(X)
    wrong = tested & (decided != y)
    confusion = confusion_matrix(y[tested], decided[tested], model.classes_)
    class_errors = 1 - np.diagonal(confusion) / confusion.sum(axis=1)
    return Trained(
        tuple(model.classes_.tolist()),
        features,
        model.priors_,
        model.means_,
        model.covariances_,
        model.regularised_,
        confusion,
        flowers_tested=int(tested.sum()),
        mistakes=int(wrong.sum()),
        mistaken_rows=rows[wrong],
        error=float(wrong.sum() / tested.sum()),
        class_errors=class_errors,
        expected_error=float(model.priors_ @ class_errors),
        model=model,
        X=X,
        y=y,
        rows=rows,
        trains=trains,
        tested=tested,
        posteriors=model.predict_proba(X),
    )


@dataclass(frozen=True)
class Plane(Result):
    """Two of the features. The regions can be drawn only if the model uses no others."""

    features: tuple[str, str]
    columns: tuple[int, int] = field(repr=False)
    window: Window = field(repr=False)
    ellipses: Array = field(repr=False)  # (c, 65, 2)
    regions: Grid | None = field(repr=False)


def plane(trained: Trained, across: str, up: str, flower: tuple[float, ...] | None = None) -> Plane:
    """Each species' ellipse at Mahalanobis distance 2, and the decisions round the data and the given flower."""
    pair = [trained.features.index(across), trained.features.index(up)]
    ellipses = []
    for mean, covariance in zip(trained.means, trained.covariances, strict=True):
        ellipses.append(gaussian.ellipse(mean[pair], covariance[np.ix_(pair, pair)]))
    points = trained.X if flower is None else np.vstack([trained.X, flower])
    window = window_around(points[:, pair])
    grid = None
    if len(trained.features) == 2:
        wide = window_around(points[:, pair], 0.45)  # enough to fill even a low, wide chart
        grid = replace(regions(trained.model.predict, SPECIES, wide, cells=50_000), window=window)
    return Plane((across, up), (pair[0], pair[1]), window, np.array(ellipses), grid)


@dataclass(frozen=True)
class Profile(Result):
    """A model of one feature, along that feature."""

    stretches: Array  # (m, 2): where each decision starts and ends, to the nearest point of x
    decisions: Array  # (m,)
    x: Array = field(repr=False)
    weighted: Array = field(repr=False)  # p(x|ω)P(ω), (len(x), c)


def profile(trained: Trained, flower: tuple[float, ...] | None = None) -> Profile:
    """The densities and decisions along the data and the given flower."""
    low = max(0, trained.X.min() - 0.5)
    high = trained.X.max() + 0.5
    if flower is not None:
        low = min(low, flower[0] - 0.2)
        high = max(high, flower[0] + 0.2)
    x = np.linspace(low, high, 400)
    decided = trained.model.predict(x[:, None])
    starts = np.flatnonzero(np.append(True, decided[1:] != decided[:-1]))
    stretches = np.column_stack([x[starts], np.append(x[starts[1:]], x[-1])])
    return Profile(stretches, decided[starts], x, np.exp(trained.model.discriminants(x[:, None])))


@dataclass(frozen=True)
class Terms(Result):
    """The parts of each species' discriminant (c,) for one flower."""

    deviations: Array  # x − μ, (c, d)
    squared_distances: Array
    log_determinants: Array
    constant: float  # (d/2) ln 2π
    log_priors: Array
    discriminants: Array
    posteriors: Array
    decision: str
    nearest: str  # by Mahalanobis distance
    least_distance: float


def explain(trained: Trained, flower: tuple[float, ...]) -> Terms:
    model = trained.model
    x = [flower]
    squared_distances = model.squared_distances(x)[0]
    return Terms(
        flower - trained.means,
        squared_distances,
        np.linalg.slogdet(trained.covariances).logabsdet,
        float(len(flower) / 2 * np.log(2 * np.pi)),
        log_of(trained.priors),
        model.discriminants(x)[0],
        model.predict_proba(x)[0],
        decision=str(model.predict(x)[0]),
        nearest=trained.species[squared_distances.argmin()],
        least_distance=float(np.sqrt(squared_distances.min())),
    )


@dataclass(frozen=True)
class MonteCarlo(Result):
    species: tuple[str, ...]
    runs: int
    training_sizes: tuple[int, ...]
    priors: Array  # (FIRST_PRIORS, c)
    errors: Array  # (FIRST_PRIORS, TRAINING_SIZES, c): each species' test error, averaged over the runs
    standard_errors: Array
    deviations: Array = field(repr=False)  # the standard deviations of the runs' errors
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
    c = len(species)
    rng = np.random.default_rng(seed)
    priors = np.array([[first] + [(1 - first) / (c - 1)] * (c - 1) for first in FIRST_PRIORS])
    errors = np.empty((len(priors), len(TRAINING_SIZES), c, runs))
    singular = np.empty(len(TRAINING_SIZES))
    first_rows = PER_SPECIES * np.arange(c)[:, None, None]
    for size, n in enumerate(track(TRAINING_SIZES)):
        shuffled = X[first_rows + rng.random((c, runs, PER_SPECIES)).argsort(axis=-1)]  # (c, runs, 50, d)
        training = list(shuffled[:, :, :n])
        means, covariances = fit_normals(training, covariance, spread(np.concatenate(training, axis=1)))
        singular[size] = np.any([each.regularised for each in covariances], axis=0).mean()
        for truth in range(c):
            log_densities = discriminants(shuffled[truth, :, n:], means, covariances, np.ones(c))  # (runs, 50 − n, c)
            for row, prior in enumerate(priors):
                decided = (log_densities + np.log(prior)).argmax(axis=-1)
                errors[row, size, truth] = (decided != truth).mean(axis=-1)
    deviations = errors.std(axis=-1, ddof=1)
    return MonteCarlo(
        tuple(np.unique(y).tolist()),
        runs,
        TRAINING_SIZES,
        priors,
        errors=errors.mean(axis=-1),
        standard_errors=deviations / np.sqrt(runs),
        deviations=deviations,
        singular=singular,
    )
