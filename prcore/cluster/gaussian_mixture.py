"""A mixture of normal densities, fitted by expectation-maximisation (EM)."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Clusterer, Seed
from prcore.cluster.checks import check_cluster_count, distinct_points
from prcore.cluster.components import Columns, Shapes
from prcore.cluster.kmeans import MAX_HISTORY, KMeans
from prcore.cluster.seeding import Cloud, starting_centres
from prcore.primitives.arrays import largest
from prcore.progress import track
from prcore.validation import Array, check_choice, check_count, check_positive

COVARIANCES = ("full", "diagonal", "spherical")


class Mixture(NamedTuple):
    weights: Array  # πⱼ (k,)
    means: Array  # μⱼ (k, d)
    covariances: Array  # Σⱼ (k, d, d), or just their diagonals (k, d)


class _Run(NamedTuple):
    history: list[Mixture]
    likelihoods: list[float]
    labels: Array
    shapes: Shapes
    converged: bool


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

    Fitted: `weights_`, `means_`, `covariances_` (as in Mixture), `labels_` (n,), `log_likelihood_` (the
    sum over the points), `n_iter_`, `converged_`, and `regularised_` (k,), true for a component that has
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
        data, rng = Columns(X), np.random.default_rng(self.random_state)
        floor = self.floor * data.variances(shared=self.covariance == "spherical")
        starts = track(range(self.n_init if isinstance(self.init, str) else 1))
        runs = (self._em(data, self._start(X, data, floor, rng), floor) for _ in starts)
        best = max(runs, key=lambda run: run.likelihoods[-1])
        self.weights_, self.means_, self.covariances_ = best.history[-1]
        self.labels_, self.shapes_, self.converged_ = best.labels, best.shapes, best.converged
        self.log_likelihood_, self.n_iter_ = best.likelihoods[-1], len(best.likelihoods) - 1
        self.regularised_ = best.shapes.share_of_width(floor) > 0.5
        if self.record:
            self.history_ = list(zip(best.history, best.likelihoods, strict=False))[:MAX_HISTORY]
        return self

    def _start(self, X: Array, data: Columns, floor: Array, rng: np.random.Generator) -> Mixture:
        k = self.n_components
        if isinstance(self.init, str):
            check_choice("init", self.init, ("k-means", "random"))
            if self.init == "k-means":
                labels = KMeans(k, n_init=1, random_state=rng).fit(X).labels_
                return maximisation(data, (labels == np.arange(k)[:, None]).astype(float), self.covariance, floor)
        broad = maximisation(data, np.full((k, len(X)), 1 / k), self.covariance, floor)
        cloud = Cloud(X)
        means = starting_centres(cloud, k, self.init, rng) + cloud.mean
        if isinstance(self.init, str) and distinct_points(means, k) < k:  # EM never parts equal components
            means = rng.choice(np.unique(X, axis=0), k, replace=False)
        return Mixture(broad.weights, means, broad.covariances / k)

    def _em(self, data: Columns, mixture: Mixture, floor: Array) -> _Run:
        history, likelihoods = [mixture], []
        for done in track(range(self.max_iter + 1)):
            shapes = Shapes(mixture.covariances)
            responsibilities, log_density = expectation(log_joint(data, mixture, shapes))
            likelihoods.append(float(log_density.sum()))  # ln L = Σᵢ ln p(xᵢ)
            converged = done > 0 and abs(likelihoods[-1] - likelihoods[-2]) <= self.tol * len(log_density)
            if converged or done == self.max_iter:
                break
            mixture = maximisation(data, responsibilities, self.covariance, floor)
            history = [*history[: MAX_HISTORY if self.record else 0], mixture]
        return _Run(history, likelihoods, largest(responsibilities.T), shapes, converged)

    def _log_joint(self, X: ArrayLike) -> Array:
        data = Columns(self._new_input(X), self.weights_ @ self.means_)
        return log_joint(data, Mixture(self.weights_, self.means_, self.covariances_), self.shapes_)

    def predict(self, X: ArrayLike) -> Array:
        return largest(self._log_joint(X).T)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The responsibilities (n, k)."""
        return expectation(self._log_joint(X))[0].T

    def score_samples(self, X: ArrayLike) -> Array:
        """ln p(x) for each row."""
        return expectation(self._log_joint(X))[1]

    def score(self, X: ArrayLike, y: Any = None) -> float:
        return float(self.score_samples(X).mean())

    def n_parameters(self) -> int:
        """Free parameters: k − 1 weights, k means and k covariances."""
        self._require_fit()
        k, d = self.means_.shape
        return k - 1 + k * d + k * {"full": d * (d + 1) // 2, "diagonal": d, "spherical": 1}[self.covariance]

    def bic(self, X: ArrayLike) -> float:
        """BIC = −2 ln L + p ln n, for p parameters. Less is better."""
        log_density = self.score_samples(X)
        return float(-2 * log_density.sum() + self.n_parameters() * np.log(len(log_density)))


def log_joint(data: Columns, mixture: Mixture, shapes: Shapes) -> Array:
    """ln πⱼ N(xᵢ; μⱼ, Σⱼ) = ln πⱼ − ½ ln |Σⱼ| − (d/2) ln 2π − ½ (xᵢ − μⱼ)ᵀ Σⱼ⁻¹ (xᵢ − μⱼ), with shape (k, n)."""
    d = mixture.means.shape[1]
    constant = np.log(mixture.weights) - 0.5 * (shapes.log_determinants + d * np.log(2 * np.pi))
    joint = data.mahalanobis_squared(mixture.means, shapes)
    joint *= -0.5
    joint += constant[:, None]
    return joint


def expectation(log_joint: Array) -> tuple[Array, Array]:
    """The E step: responsibilities rᵢⱼ = πⱼ N(xᵢ; μⱼ, Σⱼ) / p(xᵢ) with shape (k, n), and ln p(xᵢ)."""
    top = log_joint.max(axis=0)
    joint = np.exp(np.maximum(log_joint - top, -100))  # the shift cancels; the limit stops underflow
    total = joint.sum(axis=0)
    joint /= total
    return joint, top + np.log(total)


def maximisation(data: Columns, r: Array, covariance: str, floor: Array) -> Mixture:
    """The M step: each component's share, mean and covariance, with every point counted rᵢⱼ times."""
    sizes = r.sum(axis=1) + np.finfo(float).tiny  # nⱼ = Σᵢ rᵢⱼ
    shares = r / sizes[:, None]
    means = data.means(shares)  # μⱼ = Σᵢ rᵢⱼ xᵢ / nⱼ
    if covariance == "full":  # Σⱼ = Σᵢ rᵢⱼ (xᵢ − μⱼ)(xᵢ − μⱼ)ᵀ / nⱼ
        covariances = data.covariances(shares, means) + np.diag(floor)
    else:
        covariances = data.diagonals(shares, means) + floor
    if covariance == "spherical":
        covariances[:] = covariances.mean(axis=1, keepdims=True)
    return Mixture(sizes / sizes.sum(), means, covariances)  # πⱼ = nⱼ / n
