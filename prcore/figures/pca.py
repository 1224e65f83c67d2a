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
from prcore.studies.pca.digits import COMPARED, FEATURES, SIDE, Readings, Score, Transform, Truncation
from prcore.studies.photo import signed_levels
from prcore.studies.plane import window_around
from prcore.text.messages import changed, msg, plural
from prcore.validation import Array

MATRIX_NAMES: dict[str, str] = {
    "covariance": msg("Covariance"),
    "autocorrelation": msg("Autocorrelation"),
    "within": msg("Within-class scatter"),
}
DIGITS_DRAWN = 400


def projection(result: Axes) -> Chart:
    """The points, their principal axes, and their projections on the reader's line."""
    sample = result.sample
    x, y = result.X.T
    shadow_x, shadow_y = result.shadows.T
    ends = np.argsort(result.shadows @ result.direction)[[0, -1]]
    tips = result.tips[result.eigenvalues > 0]
    tip_x, tip_y = tips.T
    across, up = map(_standardised, sample.axes) if result.standardised else sample.axes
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
    companies = analysis.dataset == "pharmaceuticals"  # which have names, and no classes
    return biplot(
        analysis.scores,
        analysis.loadings,
        analysis.features,
        analysis.shares,
        msg("The samples on two components, with an arrow for each of the features with the largest loadings."),
        series=None if companies else analysis.labels,
        classes=() if companies else np.unique(analysis.labels).tolist(),
        pair=(pair.across - 1, pair.up - 1),
        most_arrows=9,
        tips=analysis.labels,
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
    columns = ["u₁", "u₂", "u₃", "u₄", "u₅", "u₆"]
    return charts.heatmap(
        analysis.loadings[: len(columns)].T,
        analysis.features,
        columns,
        msg("The loading of each feature in the first six components."),
        column_title=msg("Component"),
        title=msg("Loadings"),
        height=110 + 22 * analysis.d,
    )


def eigenvectors(transform: Transform) -> Pictures:
    images = signed_levels(transform.axes[:10]).reshape(-1, SIDE, SIDE)
    captions = [f"λ = {number(eigenvalue, 3)}" for eigenvalue in transform.eigenvalues[:10]]
    return gallery(msg("The first ten eigenvectors"), images, captions, 64)


def original_digits(truncation: Truncation) -> Pictures:
    return gallery(msg("Digits of 64 pixels"), truncation.originals, width=64)


def rebuilt_digits(transform: Transform, truncation: Truncation) -> Pictures:
    title = plural("Rebuilt from {n} feature", "Rebuilt from {n} features", truncation.k)
    if transform.matrix == "within":
        title = plural(
            "Rebuilt from {n} feature and the mean of each digit's class",
            "Rebuilt from {n} features and the mean of each digit's class",
            truncation.k,
        )
    return gallery(title, truncation.rebuilt, width=64)


def before_and_after(transform: Transform) -> tuple[Chart, Chart]:
    """The matrix among some pixels, and among the first new features."""
    pixels = transform.middle.tolist()
    features = range(1, COMPARED + 1)
    return (
        _matrix(transform.before, pixels, msg("Pixel"), msg("Before: the middle pixels are correlated")),
        _matrix(transform.after, features, msg("Feature"), msg("After: the features are uncorrelated")),
    )


def accuracy_and_digits(readings: Readings, score: Score) -> tuple[Chart, Chart]:
    """The accuracy with each matrix, and some test digits at their first two features."""
    names = [MATRIX_NAMES[matrix] for matrix in MATRICES]
    accuracy = charts.plot(
        charts.lines(np.arange(1, FEATURES + 1), dict(zip(names, readings.correct / readings.tested, strict=True))),
        charts.rings(score.k, score.accuracy),
        x=Axis(msg("Features kept, k (log scale)"), (0.88, 74), log=True, ticks=(1, 2, 4, 8, 16, 32, 64), format="d"),
        y=Axis(msg("Accuracy"), (0, 1.03), format="%"),
        classes=names,
        alt=msg("Accuracy against the number of features, for each of the three matrices."),
        height=380,
    )
    x, y = readings.planes[MATRICES.index(score.matrix), :DIGITS_DRAWN].T
    written = readings.digits[:DIGITS_DRAWN]
    digits = charts.plot(
        charts.labels(x, y, written, written, dy=0, fontWeight=600),
        x=msg("Feature y₁"),
        y=msg("Feature y₂"),
        classes=range(10),
        equal=True,
        legend=False,
        title=msg("{n} of the test digits", n=DIGITS_DRAWN),
        alt=msg("Test digits, each written at its first two features."),
        height=380,
    )
    return accuracy, digits


def _without_unit(title: str) -> str:
    return title.partition(" (")[0]


def _standardised(feature: str) -> str:
    return msg("{feature}, standardised", feature=changed(_without_unit, feature))


def _matrix(values: Array, names: Sequence[int], axis: str, title: str) -> Chart:
    alt = msg("{title}. The matrix is scaled to have 1 on its diagonal.", title=title)
    return charts.heatmap(values, names, names, alt, axis, axis, format=".1f", title=title, height=320)
