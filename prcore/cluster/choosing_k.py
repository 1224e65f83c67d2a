"""Three guides to the number of clusters: the elbow, the silhouette and the BIC."""

from dataclasses import dataclass, field

import numpy as np

from prcore.cluster.checks import distinct_points
from prcore.cluster.dendrogram import cut
from prcore.cluster.hierarchical import LINKAGES
from prcore.cluster.methods import SAMPLE, partition, rows_of, sample_of, within_clusters
from prcore.cluster.silhouette import own_and_next, silhouette_widths
from prcore.errors import InputError
from prcore.progress import track
from prcore.text.messages import msg
from prcore.validation import Array


def elbow_of(sse: Array) -> int | None:
    """The k whose SSE lies farthest below the straight line between the ends. `sse` is for k = 1, 2, ..."""
    if len(sse) < 3:
        return None
    below = np.linspace(sse[0], sse[-1], len(sse)) - sse
    return int(below[1:-1].argmax()) + 2


@dataclass(frozen=True, eq=False)
class Counts:
    """How well each number of clusters fits."""

    n: int  # the points used
    k: Array
    sse: Array
    silhouettes: Array  # 0 for one cluster
    bic: Array | None  # for a mixture. It is NaN where a component has collapsed or has too few points
    elbow: int | None  # None where there are too few k for the curve to bend
    best_silhouette: int
    best_bic: int | None  # None unless there are two to compare
    examples: Array = field(repr=False)  # for each k, the a, b and s of the first point's silhouette


def compare_counts(points: Array, method: str, most: int = 10, metric: str = "euclidean", seed: int = 0) -> Counts:
    """Cluster with each k from 1 to `most`, on a sample where there are many points."""
    points = rows_of(points, sample_of(len(points), SAMPLE, seed, points.shape[1]))
    most = min(distinct_points(points, most), len(points) - 1)
    if most < 2:
        raise InputError(msg("Choosing k needs at least three points that are not all equal. Add some more."))
    tree = partition(points, method, 1, metric).tree if method in LINKAGES else None
    sse = np.zeros(most)
    silhouettes = np.zeros(most)
    examples = np.zeros((most, 3))
    bic = np.full(most, np.nan)
    for i in track(range(most)):
        if tree is None:
            found = partition(points, method, i + 1, metric, seed)
            labels = found.labels
            bic[i] = np.nan if found.bic is None else found.bic
        else:
            labels = cut(tree, i + 1)
        sse[i] = within_clusters(points, labels)
        if labels.max() > 0:
            a, b = own_and_next(points, labels)
            widths = silhouette_widths(a, b)
            silhouettes[i] = widths.mean()
            examples[i] = a[0], b[0], widths[0]
    return Counts(
        n=len(points),
        k=np.arange(1, most + 1),
        sse=sse,
        silhouettes=silhouettes,
        bic=bic if method == "mixture" else None,
        elbow=elbow_of(sse),
        best_silhouette=int(silhouettes[1:].argmax()) + 2,
        best_bic=int(np.nanargmin(bic)) + 1 if np.isfinite(bic).sum() > 1 else None,
        examples=examples,
    )
