"""Finding the groups in a table, whether the survey's or the reader's own."""

from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
import pandas as pd

from prcore.cluster.methods import (
    SAMPLE,
    Counts,
    compare_counts,
    mean_silhouette,
    partition,
    sample_of,
    within_clusters,
)
from prcore.cluster.similarity import similarity_matrix
from prcore.cluster.tree import Outline, outline
from prcore.features.pca import PCA
from prcore.primitives.moments import class_means, spread
from prcore.studies.result import Result
from prcore.tabular.clustering import prepare
from prcore.validation import Array

DRAWN = 1_500  # points in a chart
LEAVES = 24  # of a dendrogram
PROFILED = 12  # features in a profile


class HasFrame(Protocol):
    @property
    def frame(self) -> pd.DataFrame: ...


class HasPoints(Protocol):
    @property
    def points(self) -> Array: ...
    @property
    def metric(self) -> str: ...


@dataclass(frozen=True)
class Objects(Result):
    """The rows or the columns as points, and their first two principal components."""

    objects: str
    metric: str
    notes: tuple[str, ...]
    shares: Array  # of the variance
    total: float  # the SSE of one cluster
    points: Array = field(repr=False)
    columns: tuple[str, ...] = field(repr=False)
    numeric: tuple[Any, ...] = field(repr=False)
    scores: Array = field(repr=False)
    components: Array = field(repr=False)


def prepare_objects(
    table: HasFrame, features: tuple[Any, ...], log: bool, scale: bool, objects: str, metric: str
) -> Objects:
    data = prepare(table.frame, features, log, scale, objects, metric)
    X = data.points
    pca = PCA(min(2, X.shape[1])).fit(X[sample_of(len(X), SAMPLE, 0, X.shape[1])])
    return Objects(
        objects,
        metric,
        data.notes,
        shares=pca.explained_variance_ratio_,
        total=within_clusters(X, np.zeros(len(X), np.intp)),
        points=X,
        columns=data.columns,
        numeric=data.numeric,
        scores=pca.transform(X),
        components=pca.components_,
    )


@dataclass(frozen=True)
class Clusters(Result):
    method: str
    sizes: Array  # of those that have members, the largest first
    sse: float
    silhouette: float | None
    notes: tuple[str, ...]
    labels: Array  # from 0
    memberships: Array | None = field(repr=False)
    fitted: Array = field(repr=False)  # the objects that the tree is over
    top: Outline | None = field(repr=False)
    drawn: Array = field(repr=False)  # a sample for charts, with some of every cluster


def find_clusters(data: Objects, method: str, k: int, seed: int = 0) -> Clusters:
    found = partition(data.points, method, k, data.metric, seed)
    labels, sizes = found.labels, np.bincount(found.labels)
    firsts = np.concatenate([np.flatnonzero(labels == j)[:5] for j in range(len(sizes))])
    return Clusters(
        method,
        sizes,
        sse=within_clusters(data.points, labels),
        silhouette=mean_silhouette(data.points, labels, seed),
        notes=found.notes,
        labels=labels,
        memberships=found.memberships,
        fitted=found.fitted,
        top=None if found.tree is None else outline(found.tree, LEAVES),
        drawn=np.union1d(sample_of(len(labels), DRAWN, seed), firsts),
    )


@dataclass(frozen=True)
class Profiles(Result):
    """What sets the clusters of rows apart: the features whose means differ most."""

    features: tuple[str, ...]
    deviations: Array  # (k, features) of each cluster's mean from the overall mean, in standard deviations
    medians: pd.DataFrame  # (k, the numeric ones among them), in the table's own units
    parts: tuple[float, float, float]  # of the greatest deviation: the cluster's mean, the overall mean, the s.d.

    @property
    def greatest(self) -> tuple[int, int]:
        """The cluster and the feature with the greatest deviation."""
        return divmod(int(np.abs(self.deviations).argmax()), len(self.features))


def profile_clusters(table: HasFrame, data: Objects, clusters: Clusters) -> Profiles:
    X, sizes = data.points, clusters.sizes
    means, sd = class_means(X, clusters.labels, len(sizes)), spread(X)
    overall = sizes @ means / len(X)
    deviations = (means - overall) / sd
    kept = np.sort(np.argsort(-(sizes @ deviations**2), kind="stable")[:PROFILED])
    numeric = [data.numeric[j] for j in kept if j < len(data.numeric)]
    medians = table.frame[numeric].groupby(clusters.labels).median()
    j, i = divmod(int(np.abs(deviations[:, kept]).argmax()), len(kept))
    parts = float(means[j, kept[i]]), float(overall[kept[i]]), float(sd[kept[i]])
    return Profiles(tuple(data.columns[j] for j in kept), deviations[:, kept], medians, parts)


@dataclass(frozen=True)
class Likeness(Result):
    """The correlations among clustered columns: all of them, or the first few of each cluster."""

    names: tuple[str, ...]
    labels: Array
    correlations: Array


def correlate_columns(data: Objects, clusters: Clusters) -> Likeness:
    k = len(clusters.sizes)
    each = LEAVES if len(clusters.labels) <= LEAVES else max(1, LEAVES // k)
    shown = np.concatenate([np.flatnonzero(clusters.labels == j)[:each] for j in range(k)])
    correlations = similarity_matrix(data.points[shown], "correlation")
    return Likeness(tuple(data.columns[i] for i in shown), clusters.labels[shown], correlations)


@dataclass(frozen=True)
class KChoice(Result):
    counts: Counts
    sampled: bool

    def frame(self) -> pd.DataFrame:
        counts = self.counts
        columns = {"k": counts.k, "SSE": counts.sse, "Silhouette": np.r_[np.nan, counts.silhouettes[1:]]}
        return pd.DataFrame(columns | ({} if counts.bic is None else {"BIC": counts.bic}))


def count_clusters(data: HasPoints, method: str, seed: int = 0, most: int = 10) -> KChoice:
    counts = compare_counts(data.points, method, most, data.metric, seed)
    return KChoice(counts, sampled=counts.n < len(data.points))
