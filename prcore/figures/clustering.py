"""Clusters of points in the plane."""

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.charts.dendrogram import dendrogram, level_between
from prcore.charts.membership import blended_points
from prcore.cluster.hierarchical import LINKAGES
from prcore.cluster.methods import METHODS
from prcore.display.blocks import Chart
from prcore.figures.groups import CLUSTERS, leaf_names, series_of
from prcore.figures.optional import only_if
from prcore.notation import number
from prcore.studies.clustering.kmeans import HalfStep, KMeansRun, Starts, Tries
from prcore.studies.clustering.linkages import Linkages, PartWay
from prcore.studies.clustering.points import Scatter
from prcore.studies.clustering.soft import EmRun, EmStep, HardAndSoft
from prcore.studies.plane import window_around
from prcore.text.messages import msg, msg_as
from prcore.validation import Array

HEIGHT = 390


def k_means_step(data: Scatter, run: KMeansRun, now: HalfStep) -> tuple[Chart, Chart]:
    X = data.points
    clusters = plane(
        data,
        *only_if(now.step == 0, loose_points(X, len(X))),
        *only_if(now.step > 0, charts.regions(now.territory), hard_points(X, now.labels)),
        charts.rings(X[now.changed, 0], X[now.changed, 1], msg("Changed cluster"), size=130),
        *trails(run.centres[: now.step // 2 + 1]),
        alt=msg("The points and the centres after half-step {step}.", step=now.step),
    )
    steps = np.arange(1, len(run.sse) + 1)
    return clusters, _progress(steps, run.sse, now.step, msg("Half-step"), msg("Sum of squared errors (SSE)"))


def worst_starts(data: Scatter, result: Starts) -> tuple[Chart, Chart]:
    def worst(tries: Tries, name: str) -> Chart:
        return plane(
            data,
            hard_points(data.points, tries.labels),
            *trails(tries.path),
            title=msg("{start}, worst of {n}: SSE {sse}", start=name, n=result.tries, sse=number(tries.sse.max())),
            alt=msg("{start}: where the centres started and ended in the worst run.", start=name),
        )

    return worst(result.random, msg("Random points")), worst(result.plus_plus, msg("k-means++"))


def em_iteration(data: Scatter, run: EmRun, now: EmStep) -> tuple[Chart, Chart]:
    clusters = plane(
        data,
        blended_points(data.points, now.responsibilities, CLUSTERS),
        outlines(now.ellipses),
        centre_marks(now.means),
        alt=msg("Points coloured by their responsibilities. Each ellipse is two standard deviations from its mean."),
    )
    steps = np.arange(len(run.likelihoods))
    return clusters, _progress(steps, run.likelihoods, now.step, msg("Iteration"), msg("Log-likelihood ln L"))


def hard_beside_soft(data: Scatter, result: HardAndSoft) -> tuple[Chart, Chart]:
    hard = plane(
        data,
        hard_points(data.points, result.labels),
        centre_marks(result.hard_centres),
        title=METHODS["kmeans"],
        alt=msg("Each point belongs wholly to the cluster of its nearest centre."),
    )
    layers = [blended_points(data.points, result.memberships, CLUSTERS)]
    if result.ellipses is not None:
        layers.append(outlines(result.ellipses))
    soft = plane(
        data,
        *layers,
        centre_marks(result.soft_centres),
        title=METHODS[result.method],
        alt=msg("Each point has a blend of the colours of the clusters that share it."),
    )
    return hard, soft


def hierarchy(data: Scatter, result: Linkages, now: PartWay) -> tuple[Chart, Chart]:
    """Until the last stage, a stroke ties each point to the mean of its cluster."""
    found = result.each[LINKAGES.index(now.linkage)]
    top = found.top
    k = len(found.sizes)
    names: list[str] = [msg("Point {number}", number=i + 1) for i in top.members.tolist()]
    X = data.points
    is_over = now.left == k
    alone = now.alone & (not is_over)
    tied = ~now.alone & (not is_over)
    clusters = plane(
        data,
        charts.segments(X[tied, 0], X[tied, 1], now.means[tied, 0], now.means[tied, 1], width=1, opacity=0.6),
        loose_points(X[alone], len(X)),
        hard_points(X[~alone], found.labels[~alone]),
        alt=msg("The points, in {k} clusters.", k=now.left),
    )
    leaves = len(top.sizes)
    tree = dendrogram(
        top,
        leaf_names(top.sizes, names, "point"),
        series_of(found.labels),
        joined=max(0, leaves - now.left),
        axis=msg("Distance at which they join"),
        alt=msg("The dendrogram, cut to leave {k} clusters.", k=now.left),
        classes=CLUSTERS,
        cut=level_between(top, now.left) if now.left <= leaves else now.distance,
        height=HEIGHT,
        legend=False,
    )
    return clusters, tree


def plane(data: Scatter, *layers: Layer, alt: str, title: str = "") -> Chart:
    across, up = data.axes
    return charts.plot(
        *layers,
        x=across,
        y=up,
        alt=alt,
        classes=CLUSTERS,
        title=title,
        window=data.window,
        equal=True,
        height=HEIGHT,
    )


def hard_points(X: Array, labels: Array) -> Layer:
    return charts.points(X[:, 0], X[:, 1], series_of(labels), size=40, opacity=0.75)


def loose_points(X: Array, n: int) -> Layer:
    """Some of n points, which are in no cluster yet."""
    return charts.points(X[:, 0], X[:, 1], size=70 if n <= 20 else 30, opacity=0.4)


def centre_marks(means: Array) -> Layer:
    return charts.points(means[:, 0], means[:, 1], size=170, opacity=1, shape="cross", name=msg("Centre"))


def trails(path: Array) -> list[Layer]:
    """Where the centres (moves + 1, k, 2) began, the way that they came, and where they are."""
    before = path[:-1].reshape(-1, 2)
    after = path[1:].reshape(-1, 2)
    return [
        charts.segments(before[:, 0], before[:, 1], after[:, 0], after[:, 1], width=2),
        charts.points(
            path[0, :, 0], path[0, :, 1], size=50, opacity=1, shape="circle", name=msg_as("of a path", "Start")
        ),
        centre_marks(path[-1]),
    ]


def outlines(ellipses: Array) -> Layer:
    k, corners, _ = ellipses.shape
    series = series_of(np.repeat(np.arange(k), corners))
    return charts.line(ellipses[..., 0].ravel(), ellipses[..., 1].ravel(), series)


def _progress(steps: Array, values: Array, step: int, across: str, up: str) -> Chart:
    is_now = steps == step
    so_far = steps <= step
    dots = charts.points(steps[so_far], values[so_far], size=30, opacity=1)
    return charts.plot(
        charts.line(steps[so_far], values[so_far]),
        *only_if(len(steps) < 30, dots),
        charts.rings(steps[is_now], values[is_now]),
        x=Axis(across, format="d"),
        y=up,
        window=window_around(np.column_stack([steps, values])),
        alt=msg("{measure} at each step. A ring marks the present step.", measure=up),
        height=HEIGHT,
    )
