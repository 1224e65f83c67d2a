"""The figures of principal components and of the Karhunen-Loève transform."""

from collections.abc import Sequence

import numpy as np

from prcore import charts
from prcore.charts import Axis
from prcore.charts.biplot import biplot
from prcore.display.blocks import Chart, Pictures, gallery
from prcore.features.karhunen_loeve import MATRICES
from prcore.notation import number, percent
from prcore.studies.pca.components import TURNS, Axes, Components, Enough, Pair
from prcore.studies.pca.digits import SIDE, Readings, Score, Transform, Truncation
from prcore.studies.photo import signed_levels
from prcore.studies.plane import window_around
from prcore.studies.two_classes import standardised
from prcore.text.messages import msg, plural
from prcore.validation import Array

MATRIX_NAMES: dict[str, str] = {
    "covariance": msg("Covariance"),
    "autocorrelation": msg("Autocorrelation"),
    "within": msg("Within-class scatter"),
}
MOST_DRAWN = 400  # samples
MOST_LISTED = 30  # features, in a chart of loadings
PICTURE = 56  # pixels on the screen, so that ten digits fit in a row on a laptop
FULL_INK = 16  # the darkest pixel of a digit


def projection(result: Axes) -> Chart:
    """The points, their principal axes, and their projections on the reader's line."""
    sample = result.sample
    x, y = result.X.T
    shadow_x, shadow_y = result.shadows.T
    ends = np.argsort(result.shadows @ result.direction)[[0, -1]]
    tips = result.tips[result.eigenvalues > 0]
    tip_x, tip_y = tips.T
    across, up = standardised(sample).axes if result.standardised else sample.axes
    return charts.plot(
        charts.segments(x, y, shadow_x, shadow_y, width=1, opacity=0.25),
        charts.line(shadow_x[ends], shadow_y[ends], width=1, opacity=0.6),
        charts.points(x, y, sample.y, size=30),
        charts.points(shadow_x, shadow_y, size=7, opacity=0.5, name=msg("Projected")),
        *charts.arrows(result.mean[0], result.mean[1], tip_x, tip_y),
        charts.labels(tip_x, tip_y, ["u₁", "u₂"][: len(tips)], fontSize=15, fontWeight=700),
        x=across,
        y=up,
        classes=sample.classes,
        window=window_around(np.vstack([result.X, result.shadows, tips])),
        equal=True,
        alt=msg("The points, their two principal axes as arrows, and their projections on a line through the mean."),
        height=380,
    )


def variance_by_angle(result: Axes) -> Chart:
    return charts.plot(
        charts.line(TURNS, result.variances),
        charts.rings(result.turn, result.kept),
        x=Axis(msg("Angle to the first axis (°)"), (-93, 93), ticks=range(-90, 91, 30)),
        y=Axis(msg("Variance kept"), (-0.08 * result.eigenvalues[0], 1.12 * result.eigenvalues[0])),
        alt=msg("The variance along a line is greatest on the first axis, and least on the second."),
        height=200,
    )


def scores_and_loadings(analysis: Components, pair: Pair) -> Chart:
    companies = analysis.data.bundled == "pharmaceuticals"  # which have names, and no classes
    return biplot(
        analysis.scores,
        analysis.loadings,
        analysis.features,
        analysis.shares,
        msg("The samples on two components, with an arrow for each of the features with the largest loadings."),
        series=None if companies else analysis.data.y,
        classes=() if companies else analysis.data.classes,
        pair=(pair.across - 1, pair.up - 1),
        most_arrows=9,
        tips=analysis.data.y,
        named=companies,
        height=400,
    )


def scree(analysis: Components, enough: Enough) -> Chart:
    j = np.arange(1, analysis.d + 1)
    kept = msg("Kept")
    dropped = msg("Dropped")
    fates = [kept if component <= enough.k else dropped for component in j]
    return charts.plot(
        charts.rectangles(j - 0.4, 0, j + 0.4, analysis.shares, fates, 0.85),
        charts.line(j, analysis.shares.cumsum(), name=msg("Cumulative share")),
        charts.rules(y=enough.wanted, name=msg("Wanted")),
        charts.rings(enough.k, enough.share),
        x=Axis(msg("Component"), (0.4, analysis.d + 0.6), format="d"),
        y=Axis(msg("Share of the variance"), (0, 1.04), format="%"),
        classes=(kept, dropped),
        alt=msg(
            "Scree plot: each component's share of the variance. The total reaches {wanted} at component {k}.",
            wanted=percent(enough.wanted, 0),
            k=enough.k,
        ),
    )


def loadings(analysis: Components) -> Chart:
    return _loadings(analysis.loadings, analysis.features)


def _loadings(axes: Array, features: Sequence[str]) -> Chart:
    """The first few axes. Of many features, those with the largest loadings are shown."""
    columns = ["u₁", "u₂", "u₃", "u₄", "u₅", "u₆"][: len(axes)]
    values = axes[: len(columns)].T
    largest = np.argsort(-np.abs(values).max(axis=1), kind="stable")
    shown = np.sort(largest[:MOST_LISTED])
    title = msg("Loadings")
    if len(shown) < len(features):
        title = msg("The largest loadings: {n} of the {d} features", n=len(shown), d=len(features))
    return charts.heatmap(
        values[shown],
        [features[j] for j in shown],
        columns,
        msg("The loading of each feature in the first components."),
        column_title=msg("Component"),
        title=title,
        height=110 + 22 * len(shown),
    )


def rebuilt_samples(transform: Transform, truncation: Truncation) -> Chart:
    """Each sample in its first two features, joined to where it is rebuilt."""
    x, y = transform.X[:MOST_DRAWN, :2].T
    new_x, new_y = truncation.rebuilt[:MOST_DRAWN, :2].T
    across, up = transform.data.titles[:2]
    return charts.plot(
        charts.segments(x, y, new_x, new_y, width=1, opacity=0.25),
        charts.points(x, y, transform.y[:MOST_DRAWN], size=35),
        charts.points(new_x, new_y, size=10, opacity=0.6, name=msg("Rebuilt")),
        x=across,
        y=up,
        classes=transform.data.classes,
        title=_rebuilt_title(transform, truncation),
        alt=msg("The first {n} samples, each joined to the point where it is rebuilt.", n=len(x)),
    )


def transform_loadings(transform: Transform) -> Chart:
    return _loadings(transform.axes, transform.data.titles)


def eigenvectors(transform: Transform) -> Pictures:
    images = signed_levels(transform.axes[:10]).reshape(-1, SIDE, SIDE)
    captions = [f"λ = {number(eigenvalue, 3)}" for eigenvalue in transform.eigenvalues[:10]]
    return gallery(msg("The first ten eigenvectors"), images, captions, PICTURE)


def original_digits(transform: Transform) -> Pictures:
    return gallery(msg("Digits of 64 pixels"), _one_of_each(transform.X, transform.y), width=PICTURE)


def rebuilt_digits(transform: Transform, truncation: Truncation) -> Pictures:
    return gallery(_rebuilt_title(transform, truncation), _one_of_each(truncation.rebuilt, transform.y), width=PICTURE)


def _one_of_each(X: Array, y: Array) -> Array:
    """The first picture of each digit, from 0 (ink) to 1 (paper)."""
    _, first = np.unique(y, return_index=True)
    return 1 - X[first].reshape(-1, SIDE, SIDE) / FULL_INK


def _rebuilt_title(transform: Transform, truncation: Truncation) -> str:
    if transform.matrix != "within":
        return plural("Rebuilt from {n} feature", "Rebuilt from {n} features", truncation.k)
    return plural(
        "Rebuilt from {n} feature and the mean of each sample's class",
        "Rebuilt from {n} features and the mean of each sample's class",
        truncation.k,
    )


def before_and_after(transform: Transform) -> tuple[Chart, Chart]:
    """The matrix among some of the old features, and among the first new ones."""
    if transform.data.bundled:
        pixels = (transform.compared + 1).tolist()
        before = _matrix(transform.before, pixels, msg("Pixel"), msg("Before: the middle pixels are correlated"))
    else:
        names = [transform.data.titles[j] for j in transform.compared]
        before = _matrix(transform.before, names, msg("Feature"), msg("Before: the table's own features"))
    features = range(1, len(transform.after) + 1)
    return before, _matrix(transform.after, features, msg("Feature"), msg("After: the features are uncorrelated"))


def accuracy_and_samples(readings: Readings, score: Score) -> tuple[Chart, Chart]:
    """The accuracy with each matrix, and some test samples at their first two features."""
    d = score.features
    names = [MATRIX_NAMES[matrix] for matrix in MATRICES]
    ticks = [2**power for power in range(d.bit_length())]
    accuracy = charts.plot(
        charts.lines(np.arange(1, d + 1), dict(zip(names, readings.correct / readings.tested, strict=True))),
        charts.rings(score.k, score.accuracy),
        x=Axis(msg("Features kept, k (log scale)"), (0.88, 1.15 * d), log=True, ticks=ticks, format="d"),
        y=Axis(msg("Accuracy"), (0, 1.03), format="%"),
        classes=names,
        alt=msg("Accuracy against the number of features, for each of the three matrices."),
        height=380,
    )
    x, y = readings.planes[MATRICES.index(score.matrix)].T
    if readings.data.bundled:
        digits = readings.y[:MOST_DRAWN]
        marks = charts.labels(x[:MOST_DRAWN], y[:MOST_DRAWN], digits, digits, dy=0, fontWeight=600)
    else:
        marks = charts.points(x, y, readings.y, size=35)
    samples = charts.plot(
        marks,
        x=msg("Feature y₁"),
        y=msg("Feature y₂"),
        classes=readings.data.classes,
        equal=True,
        legend=not readings.data.bundled,
        title=msg("{n} of the test samples", n=len(marks)),
        alt=msg("Test samples, each drawn at its first two new features."),
        height=380,
    )
    return accuracy, samples


def _matrix(values: Array, names: Sequence[int | str], axis: str, title: str) -> Chart:
    alt = msg("{title}. The matrix is scaled to have 1 on its diagonal.", title=title)
    return charts.heatmap(values, names, names, alt, axis, axis, format=".1f", title=title, height=320)
