"""k-means: give each point to its nearest centre, move each centre to its points' mean, and repeat."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Clusterer, Seed
from prcore.cluster.checks import check_cluster_count, check_spread
from prcore.cluster.seeding import starting_centres
from prcore.primitives.distances import in_blocks, squared_distances
from prcore.primitives.labels import argmin_of_rows, sums_by_label
from prcore.primitives.moments import centre
from prcore.progress import track
from prcore.validation import Array, check_count, check_positive

MAX_HISTORY = 300


@in_blocks  # only to save memory
def assign(X: Array, centres: Array) -> Array:
    """Each point in X (n, d) joins the nearest of the centres (k, d). Returns labels (n,) from 0 to k − 1."""
    squared = squared_distances(X, centres)  # ‖x − μⱼ‖², with a row for each point (n, k)
    return argmin_of_rows(squared)  # as squared.argmin(axis=1)


def move(X: Array, labels: Array, k: int) -> Array:
    """Each centre moves to the mean of its points in X (n, d), given labels (n,). Returns the centres (k, d)."""
    sizes = np.bincount(labels, minlength=k)  # nⱼ
    sums = sums_by_label(X, labels, k)  # row j is X[labels == j].sum(axis=0)
    centres = sums / np.maximum(sizes, 1)[:, None]  # μⱼ = (1/nⱼ) Σ x
    if not sizes.all():
        restart_empty(X, labels, centres)
    return centres


def k_means(X: Array, centres: Array, max_iter: int = 300, tol: float = 0.0) -> tuple[Array, list[Array], bool]:
    """Assign and move in turn. Returns the labels, the centres at each round, and whether it settled."""
    k = len(centres)
    path = [centres]
    labels = assign(X, centres)
    for _ in range(max_iter):
        centres = move(X, labels, k)
        shift = ((centres - path[-1]) ** 2).sum()  # how far the centres moved
        path.append(centres)

        before = labels
        labels = assign(X, centres)
        settled = (labels == before).all() or shift <= tol
        if settled and np.bincount(labels, minlength=k).all():  # and no cluster is empty
            return labels, path, True
    return labels, path, False


def sum_of_squared_errors(X: Array, labels: Array, centres: Array) -> float:
    """SSE = Σ ‖x − μ‖², where μ is the centre of the point's cluster."""
    errors = centres.take(labels, axis=0)
    errors -= X
    return float(np.vdot(errors, errors))


def restart_empty(X: Array, labels: Array, centres: Array) -> None:
    """A cluster with no points has no mean: put its centre on the point that is farthest from its own."""
    errors = ((X - centres[labels]) ** 2).sum(axis=1)
    for j in np.setdiff1d(np.arange(len(centres)), labels):
        centres[j] = X[errors.argmax()]
        errors = np.minimum(errors, ((X - centres[j]) ** 2).sum(axis=1))


@dataclass(eq=False)
class KMeans(Clusterer):
    """Seek the k centres μⱼ with the least SSE = Σᵢ minⱼ ‖xᵢ − μⱼ‖².

    n_init: the number of starts; the best is kept.
    init: "k-means++", "random" (k of the points), or the centres (k, d), for a single start.
    tol: stop when the centres' squared moves add up to this share of a feature's mean variance.
    record: keep `history_`, the centres (moves + 1, k, d) at the start and after each move.

    Fitted: `cluster_centers_` (k, d), `labels_` (n,), `inertia_` (the SSE), `n_iter_`, `converged_`.
    """

    n_clusters: int = 3
    n_init: int = 10
    init: str | ArrayLike = "k-means++"
    max_iter: int = 300
    tol: float = 1e-4
    record: bool = False
    random_state: Seed = None

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        check_count("n_init", self.n_init)
        check_count("max_iter", self.max_iter)
        check_positive("tol", self.tol, or_zero=True)
        X = self._fit_input(X)
        check_cluster_count("n_clusters", self.n_clusters, X)
        check_spread(X)
        mean, X = centre(X)  # which changes no distance, and keeps digits
        tol = self.tol * float(np.vdot(X, X)) / X.size
        rng = np.random.default_rng(self.random_state)
        starts = self.n_init if isinstance(self.init, str) else 1
        least = np.inf
        for _ in track(range(starts)):
            start = starting_centres(X, mean, self.n_clusters, self.init, rng)
            labels, path, converged = k_means(X, start, self.max_iter, tol)
            sse = sum_of_squared_errors(X, labels, path[-1])
            if sse < least:
                least = sse
                best = labels, path, converged
        self.labels_, path, self.converged_ = best
        self.inertia_ = least
        self.cluster_centers_ = path[-1] + mean
        self.n_iter_ = len(path) - 1
        if self.record:
            self.history_ = np.array(path[: MAX_HISTORY + 1]) + mean
        return self

    def predict(self, X: ArrayLike) -> Array:
        return assign(self._new_input(X), self.cluster_centers_)

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """Minus the SSE, so that more is better."""
        X = self._new_input(X)
        return -sum_of_squared_errors(X, assign(X, self.cluster_centers_), self.cluster_centers_)
