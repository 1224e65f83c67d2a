"""Finding the groups in a table, whether the survey's or the reader's own."""

from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
import pandas as pd

from prcore.cluster.choosing_k import Counts, compare_counts
from prcore.cluster.dendrogram import Outline, outline
from prcore.cluster.methods import SAMPLE, mean_silhouette, partition, sample_of, within_clusters
from prcore.cluster.similarity import similarity_matrix
from prcore.features.pca import PCA
from prcore.primitives.moments import class_means, spread
from prcore.studies.result import Result
from prcore.tabular.clustering import prepare
from prcore.tabular.preprocessing import Preprocessing
from prcore.tabular.wavelengths import spectrum_in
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
    columns: tuple[str, ...]
    points: Array = field(repr=False)
    numeric: tuple[Any, ...] = field(repr=False)
    scores: Array = field(repr=False)
    components: Array = field(repr=False)
    is_spectrum: bool = field(default=False, repr=False)


def prepare_objects(
    table: HasFrame,
    features: tuple[Any, ...],
    log: bool | None,
    scale: bool,
    objects: str,
    metric: str,
    preprocessing: Preprocessing | None = None,
) -> Objects:
    data = prepare(table.frame, features, log, scale, objects, metric, preprocessing)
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
        is_spectrum=spectrum_in(table.frame, features) is not None,
    )


@dataclass(frozen=True)
class Clusters(Result):
    method: str
    sizes: Array  # of those that have members, the largest first
    sse: float
    explained: float  # the share of the variation that lies between the clusters
    silhouette: float | None
    notes: tuple[str, ...]
    numbers: Array  # each object's cluster, counted from 1
    labels: Array = field(repr=False)  # the same, from 0
    memberships: Array | None = field(repr=False)
    fitted: Array = field(repr=False)  # the objects that the tree is over
    top: Outline | None = field(repr=False)
    drawn: Array = field(repr=False)  # a sample for charts, with some of every cluster


def find_clusters(data: Objects, method: str, k: int, seed: int = 0) -> Clusters:
    found = partition(data.points, method, k, data.metric, seed)
    labels = found.labels
    sizes = np.bincount(labels)
    sse = within_clusters(data.points, labels)
    firsts = np.concatenate([np.flatnonzero(labels == j)[:5] for j in range(len(sizes))])
    return Clusters(
        method,
        sizes,
        sse=sse,
        explained=1 - sse / data.total if data.total else 0.0,
        silhouette=mean_silhouette(data.points, labels, seed),
        notes=found.notes,
        numbers=(labels + 1).astype(np.min_scalar_type(k)),
        labels=labels,
        memberships=found.memberships,
        fitted=found.fitted,
        top=None if found.tree is None else outline(found.tree, LEAVES),
        drawn=np.union1d(sample_of(len(labels), DRAWN, seed), firsts),
    )


@dataclass(frozen=True)
class Standout:
    """The cluster and the feature with the greatest deviation."""

    cluster: int  # counted from 1
    size: int
    feature: str
    mean: float  # within the cluster
    overall: float
    spread: float  # the feature's standard deviation
    deviation: float


@dataclass(frozen=True)
class Profiles(Result):
    """What sets the clusters of rows apart: the features whose means differ most."""

    features: tuple[str, ...]
    deviations: Array  # (k, features) of each cluster's mean from the overall mean, in standard deviations
    medians: pd.DataFrame  # (k, the numeric ones among them), in the table's own units
    greatest: Standout


def profile_clusters(table: HasFrame, data: Objects, clusters: Clusters) -> Profiles:
    sizes = clusters.sizes
    means = class_means(data.points, clusters.labels, len(sizes))
    spreads = spread(data.points)
    overall = sizes @ means / sizes.sum()
    overall[np.abs(overall) < 1e-9 * spreads] = 0  # what is left of a standardised mean is only rounding
    deviations = (means - overall) / spreads
    kept = np.sort(np.argsort(-(sizes @ deviations**2), kind="stable")[:PROFILED])
    numeric = [data.numeric[i] for i in kept if i < len(data.numeric)]
    medians = table.frame[numeric].groupby(clusters.numbers).median()
    j, place = divmod(int(np.abs(deviations[:, kept]).argmax()), len(kept))
    i = kept[place]
    greatest = Standout(j + 1, int(sizes[j]), data.columns[i], means[j, i], overall[i], spreads[i], deviations[j, i])
    return Profiles(tuple(data.columns[i] for i in kept), deviations[:, kept], medians, greatest)


@dataclass(frozen=True)
class Likeness(Result):
    """The correlations among clustered columns: all of them, or the first few of each cluster."""

    names: tuple[str, ...]
    numbers: Array  # the cluster of each, counted from 1
    correlations: Array
    is_complete: bool


def correlate_columns(data: Objects, clusters: Clusters) -> Likeness:
    k = len(clusters.sizes)
    each = LEAVES if len(clusters.labels) <= LEAVES else max(1, LEAVES // k)
    shown = np.concatenate([np.flatnonzero(clusters.labels == j)[:each] for j in range(k)])
    return Likeness(
        names=tuple(data.columns[i] for i in shown),
        numbers=clusters.numbers[shown],
        correlations=similarity_matrix(data.points[shown], "correlation"),
        is_complete=len(shown) == len(data.points),
    )


@dataclass(frozen=True)
class KChoice(Result):
    counts: Counts
    sampled: bool

    def frame(self) -> pd.DataFrame:
        counts = self.counts
        columns = {"k": counts.k, "SSE": counts.sse, "Silhouette": np.r_[np.nan, counts.silhouettes[1:]]}
        if counts.bic is not None:
            columns["BIC"] = counts.bic
        return pd.DataFrame(columns)


def count_clusters(data: HasPoints, method: str, seed: int = 0, most: int = 10) -> KChoice:
    counts = compare_counts(data.points, method, most, data.metric, seed)
    return KChoice(counts, sampled=counts.n < len(data.points))
