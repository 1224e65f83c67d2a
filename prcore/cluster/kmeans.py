"""k-means: give each point to its nearest centre, move each centre to its points' mean, and repeat."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Clusterer, Seed
from prcore.cluster.assignment import Assignment
from prcore.cluster.checks import check_cluster_count
from prcore.cluster.seeding import Cloud, starting_centres
from prcore.primitives.distances import nearest_centre
from prcore.progress import track
from prcore.validation import Array, check_count, check_positive

MAX_HISTORY = 300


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
        cloud, rng = Cloud(X), np.random.default_rng(self.random_state)
        starts = track(range(self.n_init if isinstance(self.init, str) else 1))
        runs = (self._lloyd(cloud, starting_centres(cloud, self.n_clusters, self.init, rng)) for _ in starts)
        best = min(runs, key=lambda run: run.sse)
        self.cluster_centers_, self.labels_, self.inertia_ = best.centres + cloud.mean, best.labels, best.sse
        self.n_iter_, self.converged_ = best.moves, best.converged
        if self.record:
            self.history_ = np.array(best.history) + cloud.mean
        return self

    def _lloyd(self, cloud: Cloud, centres: Array) -> "_Run":
        groups, history, moves, converged = Assignment(cloud, centres), [centres], 0, False
        while not converged and moves < self.max_iter:
            moved = groups.sums / np.maximum(groups.sizes, 1)[:, None]  # move: μⱼ = (1/nⱼ) Σ x over cluster j
            if not groups.sizes.all():
                restart_empty(cloud.X, groups.labels, moved)
            steps = np.vecdot(moved - centres, moved - centres)
            centres, moves = moved, moves + 1
            changed = groups.reassign(centres, np.sqrt(steps))  # assign: x joins argminⱼ ‖x − μⱼ‖
            converged = bool((not changed or steps.sum() <= self.tol * cloud.variance) and groups.sizes.all())
            if self.record and moves <= MAX_HISTORY:
                history.append(centres)
        return _Run(centres, groups.labels, groups.sse(centres), moves, converged, history)

    def predict(self, X: ArrayLike) -> Array:
        return nearest_centre(self._new_input(X), self.cluster_centers_)

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """Minus the SSE, so that more is better."""
        X = self._new_input(X)
        return -float(((X - self.cluster_centers_[nearest_centre(X, self.cluster_centers_)]) ** 2).sum())


class _Run(NamedTuple):
    centres: Array
    labels: Array
    sse: float
    moves: int
    converged: bool
    history: list[Array]


def restart_empty(X: Array, labels: Array, centres: Array) -> None:
    """A cluster with no points has no mean: put its centre on the point that is worst served."""
    misfit = ((X - centres[labels]) ** 2).sum(axis=1)
    for j in np.setdiff1d(np.arange(len(centres)), labels):
        centres[j] = X[misfit.argmax()]
        misfit = np.minimum(misfit, ((X - centres[j]) ** 2).sum(axis=1))
