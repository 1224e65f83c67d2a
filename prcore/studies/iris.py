"""Classes, such as the three species of iris, told apart by normal densities and the maximum a posteriori rule."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from prcore.classify.gaussian_bayes import GaussianBayes, discriminants, fit_normals
from prcore.density import gaussian
from prcore.errors import InputError
from prcore.evaluate.metrics import confusion_matrix
from prcore.io.csv_out import with_columns
from prcore.primitives.log_sums import log_of
from prcore.primitives.moments import spread
from prcore.progress import track
from prcore.studies.measurements import Measurements
from prcore.studies.plane import Grid, Window, regions, window_around
from prcore.studies.result import Result
from prcore.studies.subsets import check_classes
from prcore.studies.two_features import share_a_scale
from prcore.text.messages import msg
from prcore.validation import Array

SPECIES = ("setosa", "versicolor", "virginica")
FEATURES = ("sepal_length", "sepal_width", "petal_length", "petal_width")
MOST_DRAWN = 50  # samples of a class in one Monte Carlo run
TRAINING_SHARES = (0.1, 0.2, 0.3, 0.5, 0.7)  # of those
FIRST_PRIORS = (0.5, 0.4, 0.2)
FAR = 6.0  # a Mahalanobis distance that under one sample in a million of a normal class with 4 features would reach


@dataclass(frozen=True)
class Trained(Result):
    classes: tuple[str, ...]
    features: tuple[str, ...]
    priors: Array
    means: Array
    covariances: Array
    regularised: Array
    training_sizes: Array
    confusion: Array  # of the tested samples
    samples_tested: int
    mistakes: int
    mistaken_rows: Array
    error: float  # the share of the tested samples that are misclassified
    class_errors: Array
    expected_error: float  # where the classes occur in the shares of the priors
    data: Measurements = field(repr=False)
    model: GaussianBayes = field(repr=False)
    X: Array = field(repr=False)  # this and the rest have a row for each sample of the chosen classes
    y: Array = field(repr=False)
    rows: Array = field(repr=False)
    trains: Array = field(repr=False)
    tested: Array = field(repr=False)
    posteriors: Array = field(repr=False)

    @property
    def titles(self) -> list[str]:
        return [self.data.title(feature) for feature in self.features]

    @property
    def decided(self) -> Array:
        return np.array(self.classes)[self.posteriors.argmax(axis=1)]

    @property
    def wrong(self) -> Array:
        return self.tested & (self.decided != self.y)

    def frame(self) -> pd.DataFrame:
        columns = {"Row": self.rows, "Class": self.y, "Used to train": self.trains, "Decision": self.decided}
        for name, posterior in zip(self.classes, self.posteriors.T, strict=True):
            columns[f"P({name} | x)"] = posterior
        return with_columns(pd.DataFrame(self.X, columns=self.titles), columns)


def training_rows(data: Measurements, n: int, seed: int) -> Array:
    """Whether each row trains: n random ones of each class, or all if no class has more.

    A smaller class keeps one sample back, so that every class is tested. A larger n extends a smaller one.
    """
    names, sizes = np.unique(data.y, return_counts=True)
    trains = np.ones(len(data.y), dtype=bool)
    if n >= sizes.max():
        return trains
    rng = np.random.default_rng(seed)
    for name, size in zip(names, sizes, strict=True):
        trains[data.y == name] = rng.permutation(size) < min(n, size - 1)
    return trains


def train(
    data: Measurements,
    classes: tuple[str, ...],
    features: tuple[str, ...],
    covariance: str = "full",
    n: int = 25,
    priors: tuple[float, ...] | None = None,
    seed: int = 0,
) -> Trained:
    """Train on n random samples of each class and test on the rest or, if none are left, on the same ones."""
    if priors is not None and not any(priors):
        raise InputError(msg("Every prior is 0, so no class is possible. Raise at least one."))
    chosen = np.isin(data.y, classes)
    X = data.columns(features)[chosen]
    y = data.y[chosen]
    check_classes(y, least=2)
    trains = training_rows(data, n, seed)[chosen]
    tested = trains if trains.all() else ~trains
    weights = dict(zip(classes, priors, strict=True)) if priors else dict.fromkeys(classes, 1.0)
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
        training_sizes=np.unique(y[trains], return_counts=True)[1],
        confusion=confusion,
        samples_tested=int(tested.sum()),
        mistakes=int(wrong.sum()),
        mistaken_rows=data.rows[chosen][wrong],
        error=float(wrong.sum() / tested.sum()),
        class_errors=class_errors,
        expected_error=float(model.priors_ @ class_errors),
        data=data,
        model=model,
        X=X,
        y=y,
        rows=data.rows[chosen],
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
    equal: bool = field(repr=False)  # whether to draw the axes at equal scale
    ellipses: Array = field(repr=False)  # (c, 65, 2)
    regions: Grid | None = field(repr=False)


def plane(trained: Trained, across: str, up: str, sample: tuple[float, ...] | None = None) -> Plane:
    """Each class's ellipse at Mahalanobis distance 2, and the decisions round the data and the given sample."""
    pair = [trained.features.index(across), trained.features.index(up)]
    ellipses = []
    for mean, covariance in zip(trained.means, trained.covariances, strict=True):
        ellipses.append(gaussian.ellipse(mean[pair], covariance[np.ix_(pair, pair)]))
    points = trained.X if sample is None else np.vstack([trained.X, sample])
    window = window_around(points[:, pair])
    equal = share_a_scale(trained.X[:, pair], (trained.data.title(across), trained.data.title(up)))
    grid = None
    if len(trained.features) == 2:
        wide = window_around(points[:, pair], 0.45) if equal else window  # enough to fill even a low, wide chart
        grid = replace(regions(trained.model.predict, trained.data.classes, wide, equal, 50_000), window=window)
    return Plane((across, up), (pair[0], pair[1]), window, equal, np.array(ellipses), grid)


@dataclass(frozen=True)
class Profile(Result):
    """A model of one feature, along that feature."""

    stretches: Array  # (m, 2): where each decision starts and ends, to the nearest point of x
    decisions: Array  # (m,)
    x: Array = field(repr=False)
    weighted: Array = field(repr=False)  # p(x|ω)P(ω), (len(x), c)


def profile(trained: Trained, sample: tuple[float, ...] | None = None) -> Profile:
    """The densities and decisions along the data and the given sample."""
    values = np.append(trained.X, sample or ())
    pad = 0.12 * np.ptp(values) or 1.0
    x = np.linspace(values.min() - pad, values.max() + pad, 400)
    decided = trained.model.predict(x[:, None])
    starts = np.flatnonzero(np.append(True, decided[1:] != decided[:-1]))
    stretches = np.column_stack([x[starts], np.append(x[starts[1:]], x[-1])])
    return Profile(stretches, decided[starts], x, np.exp(trained.model.discriminants(x[:, None])))


@dataclass(frozen=True)
class Terms(Result):
    """The parts of each class's discriminant (c,) for one sample."""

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


def explain(trained: Trained, sample: tuple[float, ...]) -> Terms:
    model = trained.model
    x = [sample]
    squared_distances = model.squared_distances(x)[0]
    return Terms(
        sample - trained.means,
        squared_distances,
        np.linalg.slogdet(trained.covariances).logabsdet,
        float(len(sample) / 2 * np.log(2 * np.pi)),
        log_of(trained.priors),
        model.discriminants(x)[0],
        model.predict_proba(x)[0],
        decision=str(model.predict(x)[0]),
        nearest=trained.classes[squared_distances.argmin()],
        least_distance=float(np.sqrt(squared_distances.min())),
    )


@dataclass(frozen=True)
class MonteCarlo(Result):
    classes: tuple[str, ...]
    runs: int
    training_sizes: tuple[int, ...]
    priors: Array  # (FIRST_PRIORS, c)
    errors: Array  # (FIRST_PRIORS, training sizes, c): each class's test error, averaged over the runs
    standard_errors: Array
    deviations: Array = field(repr=False)  # the standard deviations of the runs' errors
    singular: Array  # for each training size, the share of runs in which some covariance was singular
    data: Measurements = field(repr=False)

    def frame(self) -> pd.DataFrame:
        levels = {"First prior": FIRST_PRIORS, "Training rows a class": self.training_sizes, "Class": self.classes}
        cells = pd.MultiIndex.from_product([list(values) for values in levels.values()], names=list(levels))
        measured = {"Mean error": self.errors.ravel(), "Standard error": self.standard_errors.ravel()}
        return pd.DataFrame(measured, index=cells).reset_index()


def training_sizes(smallest: int) -> tuple[int, ...]:
    """The numbers of samples to train on, when the smallest class has so many."""
    drawn = min(smallest, MOST_DRAWN)
    return tuple(sorted({max(2, round(share * drawn)) for share in TRAINING_SHARES}))


def shuffles(X: Array, runs: int, rng: np.random.Generator) -> Array:
    """A class's samples (n, d) in a random order for each run: (runs, n, d), with n cut to MOST_DRAWN."""
    orders = rng.random((runs, len(X))).argsort(axis=1)
    return X[orders[:, :MOST_DRAWN]]


def monte_carlo(
    data: Measurements,
    classes: tuple[str, ...],
    features: tuple[str, ...],
    covariance: str = "full",
    runs: int = 200,
    seed: int = 0,
) -> MonteCarlo:
    """Split at random, train and test, many times over. All the runs of one size go through as one batch.

    The first class gets each of FIRST_PRIORS in turn, and the others share what is left.
    """
    check_classes(data.y[np.isin(data.y, classes)], least=3)
    groups = [data.columns(features)[data.y == name] for name in classes]
    sizes = training_sizes(min(map(len, groups)))
    c = len(classes)
    rng = np.random.default_rng(seed)
    priors = np.array([[first] + [(1 - first) / (c - 1)] * (c - 1) for first in FIRST_PRIORS])
    errors = np.empty((len(priors), len(sizes), c, runs))
    singular = np.empty(len(sizes))
    for size, n in enumerate(track(sizes)):
        shuffled = [shuffles(X, runs, rng) for X in groups]
        training = [X[:, :n] for X in shuffled]
        means, covariances = fit_normals(training, covariance, spread(np.concatenate(training, axis=1)))
        singular[size] = np.any([each.regularised for each in covariances], axis=0).mean()
        for truth, X in enumerate(shuffled):
            log_densities = discriminants(X[:, n:], means, covariances, np.ones(c))  # (runs, test samples, c)
            for row, prior in enumerate(priors):
                decided = (log_densities + np.log(prior)).argmax(axis=-1)
                errors[row, size, truth] = (decided != truth).mean(axis=-1)
    deviations = errors.std(axis=-1, ddof=1)
    standard_errors = deviations / np.sqrt(runs)
    return MonteCarlo(classes, runs, sizes, priors, errors.mean(axis=-1), standard_errors, deviations, singular, data)
