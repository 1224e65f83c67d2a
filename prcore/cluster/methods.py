"""Any of the methods by name, on data of any size, and the figures that help to choose k."""

from dataclasses import dataclass, field

import numpy as np

from prcore.classify.knn import KNN
from prcore.cluster.checks import distinct_points
from prcore.cluster.fuzzy_cmeans import FuzzyCMeans
from prcore.cluster.gaussian_mixture import GaussianMixture
from prcore.cluster.hierarchical import LINKAGES, Hierarchical
from prcore.cluster.kmeans import KMeans
from prcore.cluster.silhouette import own_and_next, silhouette, widths
from prcore.cluster.tree import cut
from prcore.errors import InputError
from prcore.notation import count
from prcore.primitives.moments import class_means
from prcore.progress import track
from prcore.validation import Array, check_choice

METHODS = {
    "ward": "Ward's linkage",
    "average": "Average linkage",
    "complete": "Complete linkage",
    "single": "Single linkage",
    "kmeans": "k-means",
    "fuzzy": "Fuzzy c-means",
    "mixture": "Gaussian mixture",
}
SAMPLE = 2_000  # points for work that looks at every pair: a hierarchy, a silhouette
LARGE_SAMPLE = 10_000  # points for the methods that iterate
SAMPLE_CELLS = 1_000_000
MOST_FULL = 30  # features, beyond which a mixture's covariances are diagonal


@dataclass(frozen=True, eq=False)
class Partition:
    labels: Array  # (n,) from 0, the largest cluster first
    fitted: Array = field(repr=False)  # the rows that the method learned from
    memberships: Array | None = field(default=None, repr=False)  # (n, k), from the soft methods
    tree: Array | None = field(default=None, repr=False)  # over the fitted rows
    bic: float | None = None
    notes: tuple[str, ...] = ()


def sample_of(n: int, most: int, seed: int, features: int = 1) -> Array:
    """All n positions, or `most` of them at random: fewer still, for points with very many features."""
    most = min(most, max(400, SAMPLE_CELLS // features))
    return np.arange(n) if n <= most else np.sort(np.random.default_rng(seed).choice(n, most, replace=False))


def partition(points: Array, method: str, k: int, metric: str = "euclidean", seed: int = 0) -> Partition:
    """Give every point a cluster. The points come from `as_points` under the same metric."""
    check_choice("method", method, METHODS)
    n, d = points.shape
    rows = sample_of(n, SAMPLE if method in LINKAGES else LARGE_SAMPLE, seed, d)
    X, notes, memberships, tree, bic = points[rows], [], None, None, None
    if method in LINKAGES:
        hierarchy = Hierarchical(k, method, metric).fit(X)
        labels, tree = hierarchy.labels_, hierarchy.tree_
        if len(rows) < n:
            labels = KNN(1).fit(X, labels).predict(points) if k > 1 else np.zeros(n, np.intp)
            labels[rows] = hierarchy.labels_
            notes.append(f"The tree holds a sample of {len(rows):,}. The rest join their nearest neighbour in it.")
    elif method == "kmeans":
        means = KMeans(k, random_state=seed).fit(X)
        if len(rows) < n:  # the sample only chooses the start
            means, rows = KMeans(k, init=means.cluster_centers_).fit(points), np.arange(n)
        labels = means.labels_
    else:
        full = d <= MOST_FULL and n >= 10 * d
        mixture = GaussianMixture(k, "full" if full else "diagonal", n_init=2, random_state=seed)
        model = (mixture if method == "mixture" else FuzzyCMeans(k, tol=1e-4, random_state=seed)).fit(X)
        memberships = model.predict_proba(points)
        labels = memberships.argmax(axis=1)
        if len(rows) < n:
            notes.append(f"{METHODS[method]} learned from a sample of {len(rows):,}, then placed all {n:,}.")
        if not model.converged_:
            notes.append(f"{METHODS[method]} had not settled after {model.n_iter_} iterations.")
        if method == "mixture":
            bic = mixture.bic(X)
            notes += ["With so many features for so few points, covariances are diagonal."] * (not full)
            if flat := int(mixture.regularised_.sum()):
                notes.append(f"{count(flat, 'component')} collapsed: in some direction the points do not vary.")
        elif k > 1 and memberships.max(axis=1).mean() < 1.05 / k:
            notes.append("Every membership is nearly equal, as is usual with many features: try k-means.")
    sizes = np.bincount(labels, minlength=k)
    if not sizes.all():
        notes.append(f"No point belongs mostly to {count(int((sizes == 0).sum()), 'cluster')} of the {k}.")
    order = np.argsort(-sizes, kind="stable")
    memberships = None if memberships is None else memberships[:, order]
    return Partition(np.argsort(order)[labels], rows, memberships, tree, bic, tuple(notes))


def within_clusters(points: Array, labels: Array) -> float:
    """SSE = Σ ‖x − μ‖², where μ is the mean of the point's cluster."""
    deviations = class_means(points, labels, labels.max() + 1)[labels]
    deviations -= points
    return float(np.vdot(deviations, deviations))


def mean_silhouette(points: Array, labels: Array, seed: int = 0) -> float | None:
    """The silhouette, of a sample where there are many points; None where there is but one cluster."""
    rows = sample_of(len(points), SAMPLE, seed, points.shape[1])
    return silhouette(points[rows], labels[rows]) if np.ptp(labels[rows]) else None


@dataclass(frozen=True, eq=False)
class Counts:
    """How well each number of clusters fits."""

    k: Array
    sse: Array
    silhouettes: Array  # 0 for one cluster
    bic: Array | None  # for a mixture
    n: int  # the points used
    examples: Array = field(repr=False)  # for each k, the a and b in the first point's silhouette

    @property
    def elbow(self) -> int:
        """The k at which the SSE lies farthest below the straight line between its ends."""
        return int(self.k[(np.linspace(self.sse[0], self.sse[-1], len(self.k)) - self.sse)[1:].argmax() + 1])

    @property
    def best_silhouette(self) -> int:
        return int(self.k[self.silhouettes[1:].argmax() + 1])

    @property
    def best_bic(self) -> int | None:
        return None if self.bic is None else int(self.k[self.bic.argmin()])


def compare_counts(points: Array, method: str, most: int = 10, metric: str = "euclidean", seed: int = 0) -> Counts:
    """Cluster with each k from 1 to `most`, on a sample where there are many points."""
    points = points[sample_of(len(points), SAMPLE, seed, points.shape[1])]
    ks = range(1, min(distinct_points(points, most), len(points) - 1) + 1)
    if len(ks) < 2:
        raise InputError("Choosing k takes at least three points, not all equal: add some more.")
    tree = partition(points, method, 1, metric).tree if method in LINKAGES else None
    sse, silhouettes, examples, bic = [], [], [], []
    for k in track(ks):
        if tree is None:
            found = partition(points, method, k, metric, seed)
            bic.append(found.bic)
        labels = found.labels if tree is None else cut(tree, k)
        sse.append(within_clusters(points, labels))
        a, b = own_and_next(points, labels) if np.ptp(labels) else np.zeros((2, 1))
        silhouettes.append(widths(a, b).mean())
        examples.append((a[0], b[0]))
    criterion = np.array(bic) if method == "mixture" else None
    return Counts(np.array(ks), np.array(sse), np.array(silhouettes), criterion, len(points), np.array(examples))
