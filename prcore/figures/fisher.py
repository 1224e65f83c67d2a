"""Charts of Fisher's discriminant."""

from typing import Any

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.display.blocks import Chart
from prcore.figures.plane import plane
from prcore.figures.straight_lines import boundary, dots
from prcore.studies.fisher import Cuts, Decisions, Fit, Projection, Turn, View, Views
from prcore.studies.two_features import Sample
from prcore.text.messages import msg
from prcore.validation import Array

NAMES = {"midpoint": msg("Midpoint"), "weighted": msg("Size-weighted"), "prior": msg("Prior-corrected")}
_PALETTE = (NAMES["midpoint"], "", NAMES["weighted"])  # the gap skips a blue too like the first class's
_LOOKS: dict[str, dict[str, Any]] = {
    "midpoint": {"series": NAMES["midpoint"], "dashed": False},
    "weighted": {"series": NAMES["weighted"], "dashed": False},
    "prior": {"name": NAMES["prior"], "dashed": True},
}


def _axis(sample: Sample, along: Projection) -> Layer:
    across = np.array([-along.w[1], along.w[0]])
    return boundary(sample, np.append(across, -across @ along.feet[0]), width=1.5, name=msg("Axis w"))


def projections(fitted: Fit, along: Projection) -> list[Layer]:
    """The axis through the samples' mean, and each sample's drop on to it."""
    sample = fitted.sample
    x, y = sample.X.T
    foot_x, foot_y = along.feet.T
    return [
        _axis(sample, along),
        charts.segments(x, y, foot_x, foot_y, sample.y, width=1, opacity=0.45 if len(x) <= 100 else 0.15),
        dots(sample),
        charts.points(foot_x, foot_y, sample.y, size=16, opacity=1),
    ]


def _histograms(fitted: Fit, along: Projection, *layers: Layer, height: int = 360, floor: float = 0) -> Chart:
    """A `floor` below 0 leaves room for marks on the axis."""
    bars = [
        charts.rectangles(along.edges[:-1], 0, along.edges[1:], counts, name)
        for name, counts in zip(fitted.sample.present, along.counts, strict=True)
    ]
    return charts.plot(
        *bars,
        *layers,
        x=msg("Projection y = w·x"),
        y=Axis(msg("Samples"), (floor, 1.05 * along.counts.max()) if floor else None, format="d"),
        classes=(*fitted.sample.classes, *_PALETTE),
        height=height,
        alt=msg("A histogram of each class's projections on the axis."),
    )


def best_direction(fitted: Fit, result: Cuts) -> tuple[Chart, Chart]:
    samples = plane(
        fitted.sample,
        charts.regions(result.regions),
        *projections(fitted, result.along),
        boundary(fitted.sample, result.chosen.weights, dashed=True, name=msg("Boundary")),
        alt=msg("Both classes, each sample's projection on Fisher's axis, and the boundary across that axis."),
    )
    threshold = charts.rules(x=result.chosen.threshold, name=msg("Threshold"))
    return samples, _histograms(fitted, result.along, threshold)


def turned(fitted: Fit, result: Turn, with_criterion: bool = True) -> tuple[Chart, Chart]:
    samples = plane(
        fitted.sample,
        *projections(fitted, result.along),
        alt=msg("Each sample projected on an axis at {angle} degrees.", angle=result.angle),
    )
    if not with_criterion:
        halfway = charts.rules(x=result.threshold, name=msg("Halfway between the means"))
        return samples, _histograms(fitted, result.along, halfway)
    yours = charts.points(result.angle, result.along.criterion, size=150, opacity=1, name=msg("Your angle"))
    return samples, criterion_by_angle(fitted, result.angles, result.criteria, yours)


def criterion_by_angle(fitted: Fit, angles: Array, criteria: Array, *layers: Layer, title: str = "") -> Chart:
    return charts.plot(
        charts.line(angles, criteria),
        charts.rules(x=fitted.best_angle, name=msg("Fisher's angle")),
        *layers,
        x=Axis(msg("Angle of the axis (degrees)"), (0, 180), ticks=range(0, 181, 30)),
        y=Axis(msg("Criterion J"), zero=True),
        alt=msg(
            "Fisher's criterion against the angle. Fisher's angle is {angle:.0f} degrees.", angle=fitted.best_angle
        ),
        title=title,
    )


def turned_histograms(fitted: Fit, result: Turn) -> Chart:
    return _histograms(fitted, result.along, height=220)


def thresholds(fitted: Fit, result: Cuts) -> tuple[Chart, Chart]:
    samples = plane(
        fitted.sample,
        dots(fitted.sample, 0.6),
        *(boundary(fitted.sample, cut.weights, **_LOOKS[cut.kind]) for cut in result.cuts),
        also=_PALETTE,
        alt=msg("Three parallel boundaries, one for each threshold."),
    )
    rules = [charts.rules(cut.threshold, width=2.2, **_LOOKS[cut.kind]) for cut in result.cuts]
    return samples, _histograms(fitted, result.along, *rules)


def new_points(fitted: Fit, cuts: Cuts, result: Decisions) -> tuple[Chart, Chart]:
    x, y = result.X.T
    foot_x, foot_y = result.feet.T
    samples = plane(
        result.sample,
        charts.regions(result.regions),
        dots(result.sample, 0.4),
        _axis(result.sample, cuts.along),
        boundary(result.sample, cuts.chosen.weights, dashed=True, name=msg("Boundary")),
        charts.segments(x, y, foot_x, foot_y, result.decided),
        charts.points(foot_x, foot_y, result.decided, size=45, opacity=1),
        charts.points(x, y, result.decided, size=130, opacity=1),
        charts.rings(x, y, msg("New"), size=450),
        alt=msg("The new points, each marked with the class decided for it and projected on Fisher's axis."),
    )
    on_the_axis = _histograms(
        fitted,
        cuts.along,
        charts.rules(x=cuts.chosen.threshold, name=msg("Threshold")),
        charts.points(result.values, 0, result.decided, size=130, opacity=1),
        charts.rings(result.values, 0, msg("New"), size=450),
        floor=-0.08 * cuts.along.counts.max(),
    )
    return samples, on_the_axis


def beside_pca(result: Views) -> tuple[Chart, Chart]:
    is_plane = len(result.fisher.axes) == 2

    def chart(view: View, title: str, across: str, up: str) -> Chart:
        x = view.scores[:, 0]
        y = view.scores[:, 1] if is_plane else np.arange(1, result.n + 1)
        return charts.plot(
            charts.points(x, y, result.y, size=35),
            charts.rings(x[view.wrong], y[view.wrong], msg("Nearer another mean"), size=120),
            x=across,
            y=up if is_plane else Axis(msg("Sample"), format="d"),
            classes=result.classes,
            equal=is_plane,
            title=title,
            alt=msg("The projected samples, with rings around the {n} nearer another class's mean.", n=view.errors),
        )

    return (
        chart(result.fisher, msg("Fisher: uses the labels"), msg("Discriminant 1"), msg("Discriminant 2")),
        chart(result.pca, msg("PCA: ignores the labels"), msg("Principal component 1"), msg("Principal component 2")),
    )
