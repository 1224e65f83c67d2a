"""k-means half a step at a time, and from many starts."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from prcore.cluster.kmeans import KMeans, assign, sum_of_squared_errors
from prcore.primitives.distances import squared_distances
from prcore.primitives.labels import sums_by_label
from prcore.studies.clustering.points import Scatter
from prcore.studies.plane import Grid, evaluate
from prcore.studies.result import Result
from prcore.validation import Array

TRIES = 12  # starts of each kind


@dataclass(frozen=True)
class KMeansRun(Result):
    """Half-step 0 is the start, the odd ones assign and the even ones move."""

    sse: Array  # after each half-step from the first
    centres: Array  # (moves + 1, k, 2)
    labels: Array = field(repr=False)  # (moves + 1, n) by each set of centres


def without_rounding_error(sse: ArrayLike, X: Array) -> Array:
    """So that equal sums are equal, and a sum of nothing is 0, whatever the points' unit."""
    size = X.var(axis=0).sum() or 1.0
    return np.round(np.asarray(sse), 11 - int(np.floor(np.log10(size))))


def run_kmeans(data: Scatter, k: int, start: str, seed: int) -> KMeansRun:
    """Start from "random" points, by "k-means++", or with all the centres in a "corner"."""
    X = data.points
    corner = X.min(axis=0) + 0.15 * np.ptp(X, axis=0) * np.random.default_rng(seed).random((k, 2))
    init = corner if start == "corner" else start
    path = KMeans(k, n_init=1, init=init, tol=0, record=True, random_state=seed).fit(X).history_
    labels = np.array([assign(X, centres) for centres in path], np.uint8)
    sse = []
    for step in range(1, 2 * len(path)):
        sse.append(sum_of_squared_errors(X, labels[(step - 1) // 2], path[step // 2]))
    return KMeansRun(without_rounding_error(sse, X), path, labels)


@dataclass(frozen=True)
class HalfStep(Result):
    """Points and clusters are counted from 1."""

    step: int
    centres: Array
    sizes: Array
    changes: int  # how many points this half-step moved to another cluster
    empty: tuple[int, ...]  # the clusters that have no points
    example: int  # a point that has just changed cluster or, if none has, the first
    squared_distances: Array  # from the example to each centre
    nearest: int  # the example's nearest centre
    largest: int  # the cluster with the most points
    total: Array  # (2,) the sum of its points
    mean: Array
    labels: Array = field(repr=False)
    changed: Array = field(repr=False)  # true for each point that changed cluster
    territory: Grid = field(repr=False)  # the nearest centre, all over the plane


def half_step(data: Scatter, run: KMeansRun, step: int) -> HalfStep:
    X = data.points
    centres = run.centres[step // 2]
    labels = run.labels[max(step - 1, 0) // 2]
    changed = labels != run.labels[max(step - 2, 0) // 2]
    sizes = np.bincount(labels, minlength=len(centres))
    example = int(changed.argmax())
    squared = squared_distances(X[[example]], centres)[0]
    largest = int(sizes.argmax())
    total = sums_by_label(X, labels, len(centres))[largest]
    return HalfStep(
        step,
        centres,
        sizes,
        changes=int(changed.sum()),
        empty=tuple((np.flatnonzero(sizes == 0) + 1).tolist()),
        example=example + 1,
        squared_distances=squared,
        nearest=int(squared.argmin()) + 1,
        largest=largest + 1,
        total=total,
        mean=total / sizes[largest],
        labels=labels,
        changed=changed,
        territory=evaluate(lambda points: assign(points, centres).astype(np.uint8), data.window, cells=50_000),
    )


@dataclass(frozen=True)
class Tries(Result):
    """Many starts of one kind, and the run among them that ended worst."""

    sse: Array
    mean_sse: float
    stuck: int  # runs that ended more than 1% above the least SSE of either kind
    moves: float  # on average
    path: Array = field(repr=False)  # (moves + 1, k, 2)
    labels: Array = field(repr=False)


@dataclass(frozen=True)
class Starts(Result):
    tries: int  # of each kind
    least: float
    random: Tries
    plus_plus: Tries
    farthest: float  # the greatest D² from the first centre of the k-means++ run shown
    total: float  # Σ D²


def summarise(models: list[KMeans], X: Array, least: float) -> Tries:
    sse = without_rounding_error([model.inertia_ for model in models], X)
    worst = models[sse.argmax()]
    stuck = int((sse > 1.01 * least).sum())
    moves = float(np.mean([model.n_iter_ for model in models]))
    return Tries(sse, float(sse.mean()), stuck, moves, worst.history_, worst.labels_)


def compare_starts(data: Scatter, k: int, seed: int) -> Starts:
    X = data.points
    rng = np.random.default_rng(seed)
    at_random = [KMeans(k, 1, "random", record=True, random_state=rng).fit(X) for _ in range(TRIES)]
    spread_out = [KMeans(k, 1, "k-means++", record=True, random_state=rng).fit(X) for _ in range(TRIES)]
    least = float(without_rounding_error(min(model.inertia_ for model in at_random + spread_out), X))
    plus_plus = summarise(spread_out, X, least)
    squared = squared_distances(plus_plus.path[0, :1], X)
    return Starts(TRIES, least, summarise(at_random, X, least), plus_plus, float(squared.max()), float(squared.sum()))
