"""Points that belong in part to several clusters: EM step by step, and soft methods beside k-means."""

from dataclasses import dataclass, field

import numpy as np

from prcore.cluster.fuzzy_cmeans import FuzzyCMeans
from prcore.cluster.gaussian_mixture import GaussianMixture, Mixture, collapsed, e_step, information_criterion
from prcore.cluster.kmeans import KMeans
from prcore.cluster.matching import renumbering
from prcore.cluster.methods import LEAST_POINTS
from prcore.density import gaussian
from prcore.studies.clustering.points import Scatter
from prcore.studies.result import Result
from prcore.validation import Array

SURE = 0.8  # a point with no membership this high is in doubt


@dataclass(frozen=True)
class EmRun(Result):
    likelihoods: Array  # ln L at the start and after each iteration
    parameters: int
    converged: bool
    mixtures: tuple[Mixture, ...] = field(repr=False)
    floor: Array = field(repr=False)  # that is added to each variance


def run_em(data: Scatter, k: int, covariance: str, start: str, seed: int) -> EmRun:
    model = GaussianMixture(k, covariance, init=start, max_iter=50, tol=1e-4, record=True, random_state=seed)
    mixtures, likelihoods = zip(*model.fit(data.points).history_, strict=True)
    return EmRun(np.array(likelihoods), model.n_parameters(), model.converged_, mixtures, model.floor_)


def matrices(covariances: Array) -> Array:
    """Covariances (k, 2, 2), whether they were kept whole or as diagonals."""
    if covariances.ndim == 3:
        return covariances
    return covariances[:, None] * np.eye(2)


def ellipses(means: Array, covariances: Array) -> Array:
    return np.array([gaussian.ellipse(*pair) for pair in zip(means, matrices(covariances), strict=True)])


def least_sure(memberships: Array) -> Array:
    """The eight points whose greatest membership is least."""
    return np.argsort(memberships.max(axis=1), kind="stable")[:8]


@dataclass(frozen=True)
class EmStep(Result):
    step: int
    weights: Array
    means: Array
    covariances: Array
    sizes: Array  # each component's total responsibility
    log_likelihood: float
    bic: float
    collapsed: int  # components that only the floor gives width
    small: int  # components with too few points for a covariance
    doubtful: Array  # the points most in doubt, counted from 1
    joint: Array  # πⱼ N(x; μⱼ, Σⱼ) at the first of them
    responsibilities: Array = field(repr=False)  # (n, k)
    ellipses: Array = field(repr=False)


def em_step(data: Scatter, run: EmRun, step: int) -> EmStep:
    mixture = run.mixtures[step]
    r, log_p = e_step(data.points, *mixture)
    doubtful = least_sure(r)
    members = np.bincount(r.argmax(axis=1), minlength=r.shape[1])
    return EmStep(
        step,
        mixture.weights,
        mixture.means,
        matrices(mixture.covariances),
        sizes=r.sum(axis=0),
        log_likelihood=run.likelihoods[step],
        bic=information_criterion(run.likelihoods[step], run.parameters, data.n),
        collapsed=int(collapsed(mixture.covariances, run.floor).sum()),
        small=int((members < LEAST_POINTS).sum()),
        doubtful=doubtful + 1,
        joint=r[doubtful[0]].round(12) * np.exp(log_p[doubtful[0]]),
        responsibilities=r,
        ellipses=ellipses(mixture.means, mixture.covariances),
    )


@dataclass(frozen=True)
class HardAndSoft(Result):
    method: str  # the soft one
    hard_matches: int | None  # points that are put with their hidden class
    soft_matches: int | None
    sure: float
    unsure: int  # points with no membership as high as that
    hard_centres: Array
    soft_centres: Array
    doubtful: Array  # the points most in doubt, counted from 1
    distances: Array  # from the first of them to each soft centre
    radii: Array | None  # the same, as Mahalanobis distances, for a mixture
    labels: Array = field(repr=False)
    memberships: Array = field(repr=False)
    ellipses: Array | None = field(repr=False)


def hard_and_soft(data: Scatter, k: int, fuzziness: float | None, seed: int) -> HardAndSoft:
    """k-means beside fuzzy c-means or, with no fuzziness, beside a Gaussian mixture."""
    X = data.points
    hard = KMeans(k, n_init=3, random_state=seed).fit(X)
    soft: FuzzyCMeans | GaussianMixture
    if fuzziness:
        soft = FuzzyCMeans(k, fuzziness, n_init=1, max_iter=150, tol=1e-4, random_state=seed).fit(X)
    else:
        soft = GaussianMixture(k, max_iter=50, tol=1e-4, random_state=seed).fit(X)
    order = np.argsort(renumbering(soft.labels_, hard.labels_, k))  # so that the colours match
    memberships = soft.predict_proba(X)[:, order]
    doubtful = least_sure(memberships)
    example = X[doubtful[:1]]
    outlines = None
    radii = None
    if isinstance(soft, FuzzyCMeans):
        centres = soft.cluster_centers_[order]
    else:
        centres = soft.means_[order]
        covariances = soft.covariances_[order]
        outlines = ellipses(centres, covariances)
        radii = np.sqrt(gaussian.mahalanobis_squared(example, centres, gaussian.whitening(covariances)))[:, 0]
    return HardAndSoft(
        method="fuzzy" if fuzziness else "mixture",
        hard_matches=data.matched(hard.labels_),
        soft_matches=data.matched(soft.labels_),
        sure=SURE,
        unsure=int((memberships.max(axis=1) < SURE).sum()),
        hard_centres=hard.cluster_centers_,
        soft_centres=centres,
        doubtful=doubtful + 1,
        distances=np.linalg.norm(example - centres, axis=1),
        radii=radii,
        labels=hard.labels_,
        memberships=memberships,
        ellipses=outlines,
    )
