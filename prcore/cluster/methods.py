"""Any of the methods by name, on data of any size."""

from dataclasses import dataclass, field, replace

import numpy as np

from prcore.classify.knn import KNN
from prcore.cluster.fuzzy_cmeans import FuzzyCMeans
from prcore.cluster.gaussian_mixture import GaussianMixture
from prcore.cluster.hierarchical import LINKAGES, Hierarchical
from prcore.cluster.kmeans import KMeans, sum_of_squared_errors
from prcore.cluster.silhouette import silhouette
from prcore.primitives.moments import class_means
from prcore.text.messages import msg, plural
from prcore.validation import Array, check_choice

METHODS: dict[str, str] = {
    "ward": msg("Ward's linkage"),
    "average": msg("Average linkage"),
    "complete": msg("Complete linkage"),
    "single": msg("Single linkage"),
    "kmeans": msg("k-means"),
    "fuzzy": msg("Fuzzy c-means"),
    "mixture": msg("Gaussian mixture"),
}
SAMPLE = 2_000  # points for work that looks at every pair: a hierarchy, a silhouette
LARGE_SAMPLE = 10_000  # points for the methods that iterate
SAMPLE_CELLS = 1_000_000
MOST_FULL = 30  # features, beyond which a mixture's covariances are diagonal
LEAST_POINTS = 3  # of a component. With fewer, its covariance is an accident and its likelihood far too high


@dataclass(frozen=True, eq=False)
class Partition:
    labels: Array  # (n,) from 0, the largest cluster first
    fitted: Array = field(repr=False)  # the rows that the method learned from
    memberships: Array | None = field(default=None, repr=False)  # (n, k), from the soft methods
    tree: Array | None = field(default=None, repr=False)  # over the fitted rows
    bic: float | None = None  # of a mixture, unless a component has collapsed or has too few points
    notes: tuple[str, ...] = ()


def sample_of(n: int, most: int, seed: int, features: int = 1) -> Array:
    """All n positions, or `most` of them at random: fewer still, for points with very many features."""
    most = min(most, max(400, SAMPLE_CELLS // features))
    if n <= most:
        return np.arange(n)
    return np.sort(np.random.default_rng(seed).choice(n, most, replace=False))


def rows_of(points: Array, rows: Array) -> Array:
    """The points that `sample_of` chose. Where that is all of them, they are not copied."""
    return points if len(rows) == len(points) else points[rows]


def partition(points: Array, method: str, k: int, metric: str = "euclidean", seed: int = 0) -> Partition:
    """Give every point a cluster. The points come from `as_points` under the same metric."""
    check_choice("method", method, METHODS)
    n, d = points.shape
    rows = sample_of(n, SAMPLE if method in LINKAGES else LARGE_SAMPLE, seed, d)
    if method in LINKAGES:
        found = _by_linkage(points, rows, Hierarchical(k, method, metric))
    elif method == "kmeans":
        found = _by_k_means(points, rows, k, seed)
    elif method == "fuzzy":
        found = _by_fuzzy_c_means(points, rows, k, seed)
    else:
        found = _by_mixture(points, rows, k, seed)
    return _largest_first(found, k)


def _by_linkage(points: Array, rows: Array, model: Hierarchical) -> Partition:
    model.fit(rows_of(points, rows))
    if len(rows) == len(points):
        return Partition(model.labels_, rows, tree=model.tree_)
    labels = np.zeros(len(points), np.intp)
    if model.n_clusters > 1:
        labels = KNN(1).fit(rows_of(points, rows), model.labels_).predict(points)
    labels[rows] = model.labels_
    note = msg("The tree holds a sample of {n:,}. Each of the rest joins its nearest neighbour in it.", n=len(rows))
    return Partition(labels, rows, tree=model.tree_, notes=(note,))


def _by_k_means(points: Array, rows: Array, k: int, seed: int) -> Partition:
    model = KMeans(k, random_state=seed).fit(rows_of(points, rows))
    if len(rows) < len(points):  # the sample only chooses the start
        model = KMeans(k, init=model.cluster_centers_).fit(points)
    return Partition(model.labels_, np.arange(len(points)))


def _by_fuzzy_c_means(points: Array, rows: Array, k: int, seed: int) -> Partition:
    model = FuzzyCMeans(k, tol=1e-4, random_state=seed).fit(rows_of(points, rows))
    memberships = model.predict_proba(points)
    notes = _soft_notes(model, len(rows), len(points))
    if k > 1 and memberships.max(axis=1).mean() < 1.05 / k:
        notes.append(msg("The memberships are all nearly equal, which is usual with many features. Try k-means."))
    return Partition(memberships.argmax(axis=1), rows, memberships, notes=tuple(notes))


def _by_mixture(points: Array, rows: Array, k: int, seed: int) -> Partition:
    n, d = points.shape
    is_full = d <= MOST_FULL and n >= 10 * d
    model = GaussianMixture(k, "full" if is_full else "diagonal", n_init=2, random_state=seed).fit(
        rows_of(points, rows)
    )
    memberships = model.predict_proba(points)
    notes = _soft_notes(model, len(rows), n)
    if not is_full:
        notes.append(msg("There are many features for so few points, so the covariance matrices are diagonal."))
    collapsed = int(model.regularised_.sum())
    if collapsed:
        notes.append(
            plural(
                "{n} component collapsed: in some direction, its points do not vary.",
                "{n} components collapsed: in some direction, their points do not vary.",
                collapsed,
            )
        )
    is_sound = not collapsed and np.bincount(model.labels_, minlength=k).min() >= LEAST_POINTS
    bic = model.bic(rows_of(points, rows)) if is_sound else None
    return Partition(memberships.argmax(axis=1), rows, memberships, bic=bic, notes=tuple(notes))


def _soft_notes(model: FuzzyCMeans | GaussianMixture, fitted: int, n: int) -> list[str]:
    notes: list[str] = []
    if fitted < n:
        notes.append(msg("The method learned from a sample of {some:,}, and then placed all {n:,}.", some=fitted, n=n))
    if not model.converged_:
        notes.append(msg("The method had not converged after {n} iterations.", n=model.n_iter_))
    return notes


def _largest_first(found: Partition, k: int) -> Partition:
    sizes = np.bincount(found.labels, minlength=k)
    order = np.argsort(-sizes, kind="stable")
    found = replace(found, labels=np.argsort(order)[found.labels])
    if found.memberships is not None:
        found = replace(found, memberships=found.memberships[:, order])
    empty = int((sizes == 0).sum())
    if empty:
        note = msg("No point belongs mostly to {empty} of the {k} clusters.", empty=empty, k=k)
        found = replace(found, notes=(*found.notes, note))
    return found


def within_clusters(points: Array, labels: Array) -> float:
    """The sum of squared errors about each cluster's mean."""
    return sum_of_squared_errors(points, labels, class_means(points, labels, labels.max() + 1))


def mean_silhouette(points: Array, labels: Array, seed: int = 0) -> float | None:
    """The silhouette, of a sample where there are many points; None where there is only one cluster."""
    rows = sample_of(len(points), SAMPLE, seed, points.shape[1])
    if np.ptp(labels[rows]) == 0:
        return None
    return silhouette(rows_of(points, rows), labels[rows])
