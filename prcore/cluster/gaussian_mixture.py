"""A mixture of normal densities, fitted by expectation-maximisation (EM)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Clusterer, Seed
from prcore.cluster.checks import check_cluster_count, check_spread, distinct_points
from prcore.cluster.kmeans import MAX_HISTORY, KMeans
from prcore.cluster.seeding import starting_centres
from prcore.density.gaussian import whitening
from prcore.errors import InputError
from prcore.primitives.components import log_normals, weighted_scatters, weighted_squares
from prcore.primitives.distances import row_blocks
from prcore.primitives.labels import argmin_of_rows
from prcore.primitives.log_sums import NEGLIGIBLE, log_sum_exp
from prcore.primitives.moments import centre
from prcore.progress import track
from prcore.validation import Array, check_choice, check_count, check_positive

COVARIANCES = ("full", "diagonal", "spherical")


class Mixture(NamedTuple):
    weights: Array  # πⱼ (k,)
    means: Array  # μⱼ (k, d)
    covariances: Array  # Σⱼ (k, d, d), or just their diagonals (k, d)


class Round(NamedTuple):
    mixture: Mixture
    responsibilities: Array  # (n, k)
    log_likelihood: float
    settled: bool


def e_step(X: Array, weights: Array, means: Array, covariances: Array) -> tuple[Array, Array]:
    """Share each point in X (n, d) among components with weights (k,), means (k, d) and covariances (k, d, d).

    Returns the responsibilities r (n, k), and each point's ln p(x) (n,).
    """
    log_joint = np.log(weights) + log_normals(X, means, covariances)  # ln πⱼ N(xᵢ; μⱼ, Σⱼ)
    log_p = log_sum_exp(log_joint)  # p(xᵢ) = Σⱼ πⱼ N(xᵢ; μⱼ, Σⱼ)
    log_r = log_joint - log_p[:, None]  # rᵢⱼ = πⱼ N(xᵢ; μⱼ, Σⱼ) / p(xᵢ)
    return np.exp(np.maximum(log_r, NEGLIGIBLE)), log_p  # the lower limit is only for speed


def m_step(X: Array, r: Array, shape: str, floor: Array) -> Mixture:
    """Refit each component, counting point i as rᵢⱼ points. `floor` (d,) is added to each variance."""
    sizes = r.sum(axis=0) + 1e-300  # nⱼ = Σᵢ rᵢⱼ, never quite 0
    weights = sizes / len(X)  # πⱼ = nⱼ / n
    means = r.T @ X / sizes[:, None]  # μⱼ = Σᵢ rᵢⱼ xᵢ / nⱼ
    if shape == "full":  # Σⱼ = Σᵢ rᵢⱼ (xᵢ − μⱼ)(xᵢ − μⱼ)ᵀ / nⱼ
        covariances = weighted_scatters(X, r, means) / sizes[:, None, None] + np.diag(floor)
    else:  # only its diagonal
        covariances = weighted_squares(X, r, means) / sizes[:, None] + floor
    if shape == "spherical":
        covariances[:] = covariances.mean(axis=1, keepdims=True)
    return Mixture(weights, means, covariances)


def em(X: Array, mixture: Mixture, shape: str, floor: Array, max_iter: int, tol: float) -> Iterator[Round]:
    """Take the two steps in turn, and yield how things stand at the start and after each round."""
    r, log_p = e_step(X, *mixture)
    yield Round(mixture, r, log_p.sum(), settled=False)  # ln L = Σᵢ ln p(xᵢ)
    for _ in track(range(max_iter)):
        before = log_p.mean()
        mixture = m_step(X, r, shape, floor)
        r, log_p = e_step(X, *mixture)
        settled = abs(log_p.mean() - before) <= tol
        yield Round(mixture, r, log_p.sum(), settled)
        if settled:
            break


def information_criterion(log_likelihood: float, parameters: int, n: int) -> float:
    """BIC = −2 ln L + p ln n, for p parameters and n points. Less is better."""
    return float(-2 * log_likelihood + parameters * np.log(n))


def collapsed(covariances: Array, floor: Array) -> Array:
    """True (k,) for each component that in some direction has little width but what the floor gives it."""
    if covariances.ndim == 2:
        return 1 / covariances @ floor > 0.5
    W = whitening(covariances)
    precisions = np.vecdot(W, W)  # the diagonal of Σ⁻¹ = WWᵀ
    return precisions @ floor > 0.5  # tr(Σ⁻¹ diag(floor)) gains 1 for each such direction


@dataclass(eq=False)
class GaussianMixture(Clusterer):
    """Seek the p(x) = Σⱼ πⱼ N(x; μⱼ, Σⱼ) under which the data are most likely.

    covariance: "full" (any ellipse), "diagonal" (ellipses along the axes) or "spherical" (circles).
    n_init: the number of starts; the likeliest is kept.
    init: "k-means", "random" (k of the points as means), or the means (k, d), for a single start.
    tol: stop when ln p(x) gains less than this, on average over the points.
    floor: the share of each feature's variance that is added to every Σⱼ. Without it a component could
        shrink on to one point, and the likelihood would grow without bound.
    record: keep `history_`, the Mixture and its ln L at the start and after each iteration.

    Fitted: `weights_`, `means_`, `covariances_` (as in Mixture), `floor_` (d,), `labels_` (n,), `log_likelihood_`
    (the sum over the points), `n_iter_`, `converged_`, and `regularised_` (k,), true for a component that has
    collapsed, so that only the floor gives it width.
    """

    n_components: int = 3
    covariance: str = "full"
    n_init: int = 1
    init: str | ArrayLike = "k-means"
    max_iter: int = 100
    tol: float = 1e-3
    floor: float = 1e-6
    record: bool = False
    random_state: Seed = None

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        check_choice("covariance", self.covariance, COVARIANCES)
        check_count("n_init", self.n_init)
        check_count("max_iter", self.max_iter)
        check_positive("tol", self.tol, or_zero=True)
        check_positive("floor", self.floor)
        X = self._fit_input(X)
        check_cluster_count("n_components", self.n_components, X)
        check_spread(X)
        mean, X = centre(X)  # which changes no distance, and keeps digits
        self.floor_ = self.floor * self._variances(X)
        rng = np.random.default_rng(self.random_state)
        starts = self.n_init if isinstance(self.init, str) else 1
        runs = (self._run(X, mean, rng) for _ in track(range(starts)))
        try:
            last, self.n_iter_, history = max(runs, key=lambda run: run[0].log_likelihood)
        except np.linalg.LinAlgError:
            raise InputError("A component has collapsed on to too few points: raise floor.") from None
        self.weights_, means, self.covariances_ = last.mixture
        self.means_ = means + mean
        self.labels_ = last.responsibilities.argmax(axis=1)
        self.log_likelihood_ = float(last.log_likelihood)
        self.converged_ = bool(last.settled)
        self.regularised_ = collapsed(self.covariances_, self.floor_)
        if self.record:
            self.history_ = history
        return self

    def _variances(self, X: Array) -> Array:
        """Each feature's variance or, for circles, their mean; 1 where that is 0."""
        variances = X.var(axis=0)
        if self.covariance == "spherical":
            variances[:] = variances.mean()
        return np.where(variances > 0, variances, 1.0)

    def _run(self, X: Array, origin: Array, rng: np.random.Generator) -> tuple[Round, int, list[tuple[Mixture, float]]]:
        """EM from one start: its last round, its number of iterations, and any history."""
        history = []
        rounds = em(X, self._start(X, origin, rng), self.covariance, self.floor_, self.max_iter, self.tol)
        for iteration, now in enumerate(rounds):
            if self.record and iteration < MAX_HISTORY:
                mixture = now.mixture._replace(means=now.mixture.means + origin)
                history.append((mixture, float(now.log_likelihood)))
        return now, iteration, history

    def _start(self, X: Array, origin: Array, rng: np.random.Generator) -> Mixture:
        k = self.n_components
        if isinstance(self.init, str):
            check_choice("init", self.init, ("k-means", "random"))
            if self.init == "k-means":
                labels = KMeans(k, n_init=1, random_state=rng).fit(X).labels_
                return m_step(X, np.eye(k)[labels], self.covariance, self.floor_)
        means = starting_centres(X, origin, k, self.init, rng)
        if isinstance(self.init, str) and distinct_points(means, k) < k:  # EM never separates equal components
            means = rng.choice(np.unique(X, axis=0), k, replace=False)
        broad = m_step(X, np.full((len(X), k), 1 / k), self.covariance, self.floor_)
        return Mixture(broad.weights, means, broad.covariances / k)

    def _e_step(self, X: ArrayLike) -> tuple[Array, Array]:
        X = self._new_input(X)
        r = np.empty((len(X), len(self.weights_)))
        log_p = np.empty(len(X))
        for rows in row_blocks(*r.shape):
            r[rows], log_p[rows] = e_step(X[rows], self.weights_, self.means_, self.covariances_)
        return r, log_p

    def predict(self, X: ArrayLike) -> Array:
        log_joint = log_normals(self._new_input(X), self.means_, self.covariances_) + np.log(self.weights_)
        return argmin_of_rows(-log_joint)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The responsibilities (n, k)."""
        return self._e_step(X)[0]

    def score_samples(self, X: ArrayLike) -> Array:
        """ln p(x) for each row."""
        return self._e_step(X)[1]

    def score(self, X: ArrayLike, y: Any = None) -> float:
        return float(self.score_samples(X).mean())

    def n_parameters(self) -> int:
        """Free parameters: k − 1 weights, k means and k covariances."""
        self._require_fit()
        k, d = self.means_.shape
        in_a_covariance = {"full": d * (d + 1) // 2, "diagonal": d, "spherical": 1}[self.covariance]
        return k - 1 + k * d + k * in_a_covariance

    def bic(self, X: ArrayLike) -> float:
        """The Bayesian information criterion. Less is better, but it means nothing if any is `regularised_`."""
        log_p = self.score_samples(X)
        return information_criterion(log_p.sum(), self.n_parameters(), len(log_p))
