"""Fisher's discriminant: two classes in a plane, then several classes beside principal components."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify.fisher import THRESHOLDS, FisherDiscriminant, criterion
from prcore.classify.nearest_centroid import NearestCentroid
from prcore.density import gaussian
from prcore.errors import InputError
from prcore.features.pca import PCA
from prcore.features.scaler import Scaler
from prcore.io.csv_out import with_columns
from prcore.primitives.moments import scatter, spread
from prcore.studies.measurements import Measurements
from prcore.studies.plane import Grid, Window, round_steps, rounded
from prcore.studies.result import Result
from prcore.studies.two_classes import load_two, sides, standardised, widened
from prcore.studies.two_features import Preset, Sample, TwoFeatures
from prcore.text.messages import msg
from prcore.validation import Array


@dataclass(frozen=True)
class Clouds(Preset):
    """Two long, slanted clouds, so that the line between the means is a poor direction. `first` of the n are A."""

    first: int = 15

    def load(self) -> Sample:
        codes = (np.arange(self.n) >= self.first).astype(int)
        noise = np.random.default_rng(self.seed).normal(size=(self.n, 2)) @ [[1.2, 1.0], [-0.32, 0.38]]
        X = np.array([[2.0, 3.0], [4.6, 2.8]])[codes] + noise
        origin = msg(
            "Simulated: {first} + {second} points from seed {seed}.",
            first=self.first,
            second=self.n - self.first,
            seed=self.seed,
        )
        return self.sample_of(X, codes, origin)


FEW = Clouds("clouds", 33, first=15)
MANY = Clouds("clouds", 300, first=200)


@dataclass(frozen=True)
class Fit(Result):
    n: int
    sizes: tuple[int, int]
    means: Array  # (2, 2)
    scatters: Array  # (2, 2, 2), one for each class
    within: Array  # S_w, after any regularising
    between: Array  # S_b
    regularised: bool
    difference: Array  # μ₁ − μ₂
    direction: Array  # w
    best_angle: float  # of w, in degrees
    means_angle: float  # of the line through the means
    sample: Sample = field(repr=False)
    signs: Array = field(repr=False)

    @property
    def freedom(self) -> int:
        return max(1, self.n - 2)

    @property
    def best(self) -> float:
        return float(self.criterion(self.direction))

    def criterion(self, W: Array) -> Array:
        """J(w) = wᵀS_b w / wᵀS_w w, for one direction or a row for each."""
        return criterion(W, self.within, self.means[0], self.means[1])

    def frame(self) -> pd.DataFrame:
        return self.sample.frame()


def angle_of(w: Array) -> float:
    """In degrees from the first axis, 0 to 180."""
    return float(np.degrees(np.arctan2(w[1], w[0])) % 180)


def unit(degrees: float | Array) -> Array:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1).round(15)


def fit(data: TwoFeatures, keep_units: bool = False) -> Fit:
    """Angles need axes that share a unit, so others are standardised. That changes no decision."""
    sample, signs = load_two(data)
    if not (sample.equal or keep_units):
        sample = standardised(sample)
    model = FisherDiscriminant().fit(sample.X, -signs)  # the first class in sorted order is ω₁
    difference = model.means_[0] - model.means_[1]
    if (np.abs(difference) < 1e-9 * spread(sample.X)).all():
        raise InputError(
            msg("The two classes have the same mean, so no direction separates them. Move or add a point.")
        )
    groups = [sample.X[signs > 0], sample.X[signs < 0]]
    freedom = max(1, len(signs) - 2)
    scatters = np.array([scatter(rows) for rows in groups])
    pooled, _ = gaussian.regularise(scatters.sum(axis=0) / freedom, spread(sample.X))
    return Fit(
        len(signs),
        (len(groups[0]), len(groups[1])),
        model.means_,
        scatters,
        within=freedom * pooled,
        between=np.outer(difference, difference),
        regularised=model.regularised_,
        difference=difference,
        direction=model.direction_,
        best_angle=angle_of(model.direction_),
        means_angle=angle_of(difference),
        sample=sample,
        signs=signs,
    )


@dataclass(frozen=True)
class Projection(Result):
    w: Array
    means: Array  # μ̃₁ and μ̃₂
    within: float  # s̃₁² + s̃₂²
    criterion: float
    values: Array = field(repr=False)  # w·x of each sample
    feet: Array = field(repr=False)  # (n, 2), where each lands on the axis, which passes through their mean
    edges: Array = field(repr=False)
    counts: Array = field(repr=False)  # (2, bins)


def bin_edges(values: Array, bins: int, size: float) -> Array:
    """Values that differ only by rounding error, in sums of terms of this size, go in one bin."""
    if np.ptp(values) > 1e-11 * size:
        return np.linspace(values.min(), values.max(), bins + 1)
    return values[0] + (size or 1.0) * (np.arange(bins + 1) - bins // 2 - 0.5) / bins


def feet_of(X: Array, w: Array, through: Array) -> Array:
    """Where each point lands when it is projected on the axis along w that passes `through` a point."""
    return through + np.outer((X - through) @ w / (w @ w), w)


def project(fitted: Fit, w: Array) -> Projection:
    """Each sample's projection on the direction w, and how well that separates the classes."""
    X = fitted.sample.X
    values = X @ w  # y = w·x
    bins = int(np.clip(2.5 * len(X) ** 0.5, 6, 30))
    edges = bin_edges(values, bins, np.abs(X * w).max())
    counts = [np.histogram(values[fitted.signs == sign], edges)[0] for sign in (1, -1)]
    feet = feet_of(X, w, through=X.mean(axis=0))
    within = float(w @ fitted.within @ w)
    return Projection(w, fitted.means @ w, within, float(fitted.criterion(w)), values, feet, edges, np.array(counts))


@dataclass(frozen=True)
class Cut:
    kind: str  # one of THRESHOLDS
    threshold: float  # y₀
    errors: int
    weights: Array  # (w₁, w₂, −y₀)
    missed: tuple[int, int]  # samples of each class
    expected_error: float  # each class's share missed, weighted by the prior
    wrong: Array = field(repr=False)


@dataclass(frozen=True)
class Cuts(Result):
    prior: float
    along: Projection
    cuts: tuple[Cut, ...]  # one for each of THRESHOLDS
    chosen: Cut = field(repr=False)
    regions: Grid = field(repr=False)


def cut(fitted: Fit, threshold: str = "midpoint", prior: float | None = None) -> Cuts:
    """All three thresholds, with the regions of one. `prior` is P(ω₁), by default the class's share."""
    X = fitted.sample.X
    signs = fitted.signs
    if prior is None:
        prior = fitted.sizes[0] / len(X)
    cuts = {}
    for kind in THRESHOLDS:
        model = FisherDiscriminant(kind, priors=[prior, 1 - prior]).fit(X, -signs)
        wrong = (X @ model.direction_ > model.threshold_) != (signs > 0)
        missed = int(wrong[signs > 0].sum()), int(wrong[signs < 0].sum())
        expected = float(model.priors_ @ np.divide(missed, fitted.sizes))
        weights = np.append(model.direction_, -model.threshold_)
        cuts[kind] = Cut(kind, model.threshold_, sum(missed), weights, missed, expected, wrong)
    regions = sides(fitted.sample, cuts[threshold].weights)
    return Cuts(prior, project(fitted, fitted.direction), tuple(cuts.values()), cuts[threshold], regions)


@dataclass(frozen=True)
class Turn(Result):
    angle: float
    along: Projection
    share: float  # of the largest J
    gap: float  # between the projected means
    threshold: float  # halfway between them
    errors: int  # of a cut there
    angles: Array = field(repr=False)
    criteria: Array = field(repr=False)


def turn(fitted: Fit, angle: float) -> Turn:
    along = project(fitted, unit(angle))
    angles = np.union1d(np.arange(181.0), fitted.best_angle)
    first, second = along.means
    threshold = (first + second) / 2
    is_first = (along.values > threshold) == (first > second)  # on the same side as the first mean
    errors = int(np.sum(is_first != (fitted.signs > 0)))
    share = along.criterion / fitted.best
    return Turn(angle, along, share, abs(first - second), threshold, errors, angles, fitted.criterion(unit(angles)))


@dataclass(frozen=True)
class Decisions(Result):
    X: Array
    values: Array  # w·x
    decided: Array
    outside: bool  # whether the first point lies beyond the range of the training samples
    feet: Array = field(repr=False)  # where each lands on the axis
    sample: Sample = field(repr=False)  # in a window that shows the new points too
    regions: Grid = field(repr=False)


def decide(X: Array, w: Array, threshold: float, classes: tuple[str, ...]) -> tuple[Array, Array]:
    """The projections (n,) of the points X (n, d) on the direction w, and which of the two classes each gets."""
    first, second = classes
    y = X @ w  # y = w·x
    return y, np.where(y > threshold, first, second)  # ω₁ if y > y₀, and otherwise ω₂


def classify(fitted: Fit, cuts: Cuts, point: tuple[float, float] | None = None, seed: int = 0) -> Decisions:
    """Decide the class of one point or, if none is given, of ten points drawn uniformly from the picture."""
    known = fitted.sample.X
    if point is None:
        low, high = np.transpose(fitted.sample.window)
        X = rounded(np.random.default_rng(seed).uniform(low, high, (10, 2)), round_steps(known) / 10)
    else:
        X = np.array([point])
    values, decided = decide(X, fitted.direction, cuts.chosen.threshold, fitted.sample.present)
    outside = bool(np.any((X[0] < known.min(axis=0)) | (X[0] > known.max(axis=0))))
    feet = feet_of(X, fitted.direction, through=known.mean(axis=0))
    sample = widened(fitted.sample, np.vstack([X, feet]))
    return Decisions(X, values, decided, outside, feet, sample, sides(sample, cuts.chosen.weights))


def example_point(fitted: Fit) -> tuple[float, float]:
    """A point near the boundary, to start from."""
    steps = round_steps(fitted.sample.X)
    across, up = rounded(fitted.means.mean(axis=0) + 3 * steps, steps).tolist()
    return across, up


def typing_limits(fitted: Fit) -> Window:
    """How far a typed point may lie: ±10,000, or further for a feature with large values."""
    across, up = np.maximum(1e4, 100 * np.abs(fitted.sample.X).max(axis=0)).tolist()
    return (-across, across), (-up, up)


@dataclass(frozen=True)
class View:
    axes: Array  # (2, d), or (1, d) for two classes
    errors: int  # of the nearest class mean, within this view
    scores: Array = field(repr=False)
    wrong: Array = field(repr=False)


@dataclass(frozen=True)
class Views(Result):
    n: int
    eigenvalues: Array  # Fisher's
    shares: Array
    variance_shares: Array  # PCA's
    fisher: View
    pca: View
    titles: tuple[str, ...]  # of the features
    classes: tuple[str, ...]
    regularised: bool
    X: Array = field(repr=False)
    y: Array = field(repr=False)

    def frame(self) -> pd.DataFrame:
        return with_columns(pd.DataFrame(self.X, columns=list(self.titles)), {"Class": self.y})


def compare_with_pca(data: Measurements, features: tuple[str, ...], standardise: bool = False) -> Views:
    """Each method's first two axes. Two classes have only one discriminant, so then each method gets one axis."""
    X = data.columns(features)
    if len(data.classes) < 2 or not np.ptp(X, axis=0).any():
        raise InputError(msg("The rows in use need two classes, and a feature that varies. Add more rows."))
    if standardise:
        X = Scaler().fit_transform(X)
    axes = min(2, len(data.classes) - 1)
    fisher = FisherDiscriminant(n_components=axes).fit(X, data.y)
    pca = PCA(axes).fit(X)

    def view(model: FisherDiscriminant | PCA) -> View:
        scores = model.transform(X)
        wrong = NearestCentroid().fit(scores, data.y).predict(scores) != data.y
        return View(model.components_, int(wrong.sum()), scores, wrong)

    return Views(
        len(X),
        fisher.eigenvalues_,
        shares=fisher.explained_variance_ratio_,
        variance_shares=pca.explained_variance_ratio_,
        fisher=view(fisher),
        pca=view(pca),
        titles=tuple(map(data.title, features)),
        classes=data.classes,
        regularised=fisher.regularised_,
        X=X,
        y=data.y,
    )
