"""Clustering in the plane: k-means and EM step by step, hard beside soft membership, and the four linkages."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.cluster.components import Columns, Shapes
from prcore.cluster.fuzzy_cmeans import FuzzyCMeans
from prcore.cluster.gaussian_mixture import GaussianMixture, Mixture, expectation, log_joint
from prcore.cluster.hierarchical import LINKAGES, Hierarchical
from prcore.cluster.kmeans import KMeans
from prcore.cluster.matching import agreement, renumbering
from prcore.cluster.methods import mean_silhouette
from prcore.cluster.tree import Outline, outline
from prcore.density import gaussian
from prcore.primitives.distances import nearest_centre
from prcore.studies.plane import Grid, Window, evaluate, window_around
from prcore.studies.result import Result
from prcore.studies.two_classes import standardised
from prcore.studies.two_features import CLASS_NAMES, Preset, Sample, TwoFeatures
from prcore.validation import Array

CENTRES = ((1.0, 1.0), (-1.0, -1.0), (1.0, -1.0))
TRIES = 12  # starts of each kind


@dataclass(frozen=True)
class Clouds(Preset):
    """Three normal clouds about CENTRES, "round" or "stretched" along a diagonal."""

    shape: str = "round"
    n: int = 300
    spread: float = 0.5

    def load(self) -> Sample:
        codes, noise = np.arange(self.n) % 3, np.random.default_rng(self.seed).normal(size=(self.n, 2))
        if self.shape == "stretched":
            noise = noise @ [[2.0, -2.0], [0.45, 0.45]]
        X = (np.array(CENTRES)[codes] + self.spread * noise).round(2)
        origin = (
            f"Simulated: three {self.shape} clouds of {self.n // 3} points about (1, 1), (−1, −1) and (1, −1), "
            f"with spread {self.spread:g}, from seed {self.seed}."
        )
        return Sample(X, np.array(CLASS_NAMES)[codes], CLASS_NAMES, ("x₁", "x₂"), origin, window_around(X))


@dataclass(frozen=True)
class ThinRings(Preset):
    """One ring inside another, with points so evenly spaced that a chain of near neighbours runs right round each."""

    shape: str = "thin rings"
    n: int = 200

    def load(self) -> Sample:
        codes, turn = np.arange(self.n) % 2, np.linspace(0, 2 * np.pi, self.n, endpoint=False)
        circles = (1 + 1.5 * codes[:, None]) * np.column_stack([np.cos(turn), np.sin(turn)])
        X = (circles + np.random.default_rng(self.seed).normal(0, 0.12, (self.n, 2))).round(2)
        origin = f"Simulated: {self.n} points from seed {self.seed}."
        return Sample(X, np.array(CLASS_NAMES)[codes], CLASS_NAMES, ("x₁", "x₂"), origin, window_around(X))


@dataclass(frozen=True)
class Scatter(Result):
    origin: str
    points: Array
    truth: Array = field(repr=False)  # each point's class, which no method is told
    axes: tuple[str, str] = field(repr=False)
    window: Window = field(repr=False)
    metric: str = "euclidean"

    def frame(self, **columns: Array) -> pd.DataFrame:
        return pd.DataFrame({self.axes[0]: self.points[:, 0], self.axes[1]: self.points[:, 1], **columns})


def load_points(source: TwoFeatures) -> Scatter:
    """The points, standardised if their two features have different units."""
    sample = source.load()
    sample = sample if sample.equal else standardised(sample)
    return Scatter(sample.origin, sample.X, np.unique(sample.y, return_inverse=True)[1], sample.axes, sample.window)


@dataclass(frozen=True)
class KMeansRun(Result):
    """Half-step 0 is the start, the odd ones assign and the even ones move."""

    sse: Array  # after each half-step from the first
    centres: Array  # (moves + 1, k, 2)
    labels: Array = field(repr=False)  # (moves + 1, n) by each set of centres


def run_kmeans(data: Scatter, k: int, start: str, seed: int) -> KMeansRun:
    """Start from "random" points, by "k-means++", or with the centres huddled in a "corner"."""
    X = data.points
    corner = X.min(axis=0) + 0.15 * np.ptp(X, axis=0) * np.random.default_rng(seed).random((k, 2))
    model = KMeans(k, 1, corner if start == "corner" else start, tol=0, record=True, random_state=seed).fit(X)
    centres = model.history_
    labels = np.array([nearest_centre(X, each) for each in centres], np.uint8)
    halves = range(1, 2 * len(centres))
    sse = [((X - centres[half // 2, labels[(half - 1) // 2]]) ** 2).sum() for half in halves]
    return KMeansRun(np.round(sse, 12), centres, labels)


@dataclass(frozen=True)
class HalfStep(Result):
    centres: Array
    sizes: Array
    sums: Array  # (k, 2) of each cluster's points
    example: int  # a point that has just changed cluster or, if none has, the first
    squared_distances: Array  # from the example to each centre
    labels: Array = field(repr=False)
    changed: Array = field(repr=False)  # true for each point that this half-step moved to another cluster
    territory: Grid = field(repr=False)  # the nearest centre, all over the plane


def half_step(data: Scatter, run: KMeansRun, step: int) -> HalfStep:
    X, centres, labels = data.points, run.centres[step // 2], run.labels[max(step - 1, 0) // 2]
    changed = labels != run.labels[max(step - 2, 0) // 2]
    members, example = labels == np.arange(len(centres))[:, None], int(changed.argmax())
    territory = evaluate(lambda points: nearest_centre(points, centres).astype(np.uint8), data.window, cells=50_000)
    squared = ((X[example] - centres) ** 2).sum(axis=1)
    return HalfStep(centres, members.sum(axis=1), members @ X, example, squared, labels, changed, territory)


@dataclass(frozen=True)
class Tries(Result):
    """Many starts of one kind, and the run among them that ended worst."""

    sse: Array
    stuck: int  # runs that ended more than 1% above the least SSE of either kind
    moves: float  # on average
    path: Array = field(repr=False)  # (moves + 1, k, 2)
    labels: Array = field(repr=False)


@dataclass(frozen=True)
class Starts(Result):
    least: float
    random: Tries
    plus_plus: Tries
    farthest: float  # the greatest D² from the first centre of the k-means++ run shown
    total: float  # Σ D²


def compare_starts(data: Scatter, k: int, seed: int) -> Starts:
    rng = np.random.default_rng(seed)
    kinds = [
        [KMeans(k, 1, init, record=True, random_state=rng).fit(data.points) for _ in range(TRIES)]
        for init in ("random", "k-means++")
    ]
    sse = np.round([[model.inertia_ for model in models] for models in kinds], 12)
    tries = []
    for models, ends in zip(kinds, sse, strict=True):
        worst, stuck = models[ends.argmax()], int((ends > 1.01 * sse.min() + 1e-9).sum())
        tries.append(Tries(ends, stuck, float(np.mean([m.n_iter_ for m in models])), worst.history_, worst.labels_))
    squared = ((data.points - tries[1].path[0, 0]) ** 2).sum(axis=1)
    return Starts(float(sse.min()), tries[0], tries[1], float(squared.max()), float(squared.sum()))


@dataclass(frozen=True)
class EmRun(Result):
    likelihoods: Array  # ln L at the start and after each iteration
    parameters: int
    converged: bool
    collapsed: Array  # true for each component that has, by the end
    mixtures: tuple[Mixture, ...] = field(repr=False)


def run_em(data: Scatter, k: int, covariance: str, start: str, seed: int) -> EmRun:
    model = GaussianMixture(k, covariance, init=start, max_iter=50, tol=1e-4, record=True, random_state=seed)
    mixtures, likelihoods = zip(*model.fit(data.points).history_, strict=True)
    return EmRun(np.array(likelihoods), model.n_parameters(), model.converged_, model.regularised_, mixtures)


def matrices(covariances: Array) -> Array:
    """Covariances (k, 2, 2), whether they were kept whole or as diagonals."""
    return covariances if covariances.ndim == 3 else covariances[:, None] * np.eye(2)


def ellipses(means: Array, covariances: Array) -> Array:
    return np.array([gaussian.ellipse(*pair) for pair in zip(means, matrices(covariances), strict=True)])


def least_sure(memberships: Array) -> Array:
    """The eight points whose greatest membership is least."""
    return np.argsort(memberships.max(axis=1), kind="stable")[:8]


@dataclass(frozen=True)
class EmStep(Result):
    weights: Array
    means: Array
    covariances: Array
    bic: float
    doubtful: Array
    joint: Array  # πⱼ N(x; μⱼ, Σⱼ) at the most doubtful point
    responsibilities: Array = field(repr=False)  # (n, k)
    ellipses: Array = field(repr=False)


def em_step(data: Scatter, run: EmRun, step: int) -> EmStep:
    mixture = weights, means, covariances = run.mixtures[step]
    joint = log_joint(Columns(data.points), mixture, Shapes(covariances))
    r = expectation(joint)[0].T
    bic, doubtful = float(-2 * run.likelihoods[step] + run.parameters * np.log(len(r))), least_sure(r)
    terms = np.exp(joint[:, doubtful[0]])
    return EmStep(weights, means, matrices(covariances), bic, doubtful, terms, r, ellipses(means, covariances))


@dataclass(frozen=True)
class HardAndSoft(Result):
    hard_agreement: float  # with the hidden classes
    soft_agreement: float
    unsure: int  # points with no membership of 0.8 or more
    hard_centres: Array
    soft_centres: Array
    doubtful: Array
    distances: Array  # from the most doubtful point to each soft centre
    radii: Array | None  # the same, as Mahalanobis distances, for a mixture
    labels: Array = field(repr=False)
    memberships: Array = field(repr=False)
    ellipses: Array | None = field(repr=False)


def hard_and_soft(data: Scatter, k: int, fuzziness: float | None, seed: int) -> HardAndSoft:
    """k-means beside fuzzy c-means or, with no fuzziness, beside a Gaussian mixture."""
    X = data.points
    hard, outlines, radii = KMeans(k, 3, random_state=seed).fit(X), None, None
    mixture = GaussianMixture(k, max_iter=50, tol=1e-4, random_state=seed)
    soft = (FuzzyCMeans(k, fuzziness, 1, 150, 1e-4, seed) if fuzziness else mixture).fit(X)
    order = np.argsort(renumbering(soft.labels_, hard.labels_, k))  # so that the colours match
    memberships = soft.predict_proba(X)[:, order]
    doubtful = least_sure(memberships)
    if isinstance(soft, FuzzyCMeans):
        centres = soft.cluster_centers_[order]
    else:
        centres, outlines = soft.means_[order], ellipses(soft.means_, soft.covariances_)[order]
        radii = np.sqrt(gaussian.mahalanobis_squared(X[doubtful[:1]], centres, soft.shapes_.whitening[order]))[:, 0]
    return HardAndSoft(
        hard_agreement=agreement(hard.labels_, data.truth),
        soft_agreement=agreement(soft.labels_, data.truth),
        unsure=int((memberships.max(axis=1) < 0.8).sum()),
        hard_centres=hard.cluster_centers_,
        soft_centres=centres,
        doubtful=doubtful,
        distances=np.linalg.norm(X[doubtful[0]] - centres, axis=1),
        radii=radii,
        labels=hard.labels_,
        memberships=memberships,
        ellipses=outlines,
    )


@dataclass(frozen=True)
class Linked(Result):
    sizes: Array  # largest first
    silhouette: float | None
    agreement: float  # with the hidden classes
    labels: Array = field(repr=False)
    top: Outline = field(repr=False)


@dataclass(frozen=True)
class Linkages(Result):
    each: tuple[Linked, ...]  # in the order of LINKAGES


def compare_linkages(data: Scatter, k: int) -> Linkages:
    each = []
    for linkage in LINKAGES:
        model = Hierarchical(k, linkage).fit(data.points)
        labels = np.argsort(np.argsort(renumbering(model.labels_, data.truth, k)))[model.labels_]
        sizes, score = np.sort(np.bincount(labels))[::-1], mean_silhouette(data.points, labels)
        each.append(Linked(sizes, score, agreement(labels, data.truth), labels, outline(model.tree_, 20)))
    return Linkages(tuple(each))
