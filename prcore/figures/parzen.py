"""Density estimates beside the truth, and the regions that they give as classifiers."""

from dataclasses import replace

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer, style
from prcore.display.blocks import Chart
from prcore.figures.plane import markers, plane
from prcore.notation import number
from prcore.studies.parzen.classifiers import NO_WINDOW, Classified, Training
from prcore.studies.parzen.estimates import ByNeighbours, ByWindows, Drawn, Widths
from prcore.studies.plane import Grid
from prcore.text.messages import msg
from prcore.validation import Array

TRUTH = msg("True density")
PARZEN = msg("Parzen estimate")
NEIGHBOURS = msg("Neighbour estimate")
GREY = len(style.COLOURS) - 1
HEIGHT = 380


def on_a_line(drawn: Drawn, windows: ByWindows | None, neighbours: ByNeighbours | None) -> tuple[Chart, ...]:
    """A chart for each estimate that is given."""
    curves = []
    if windows:
        title = msg("A window on each sample, h = {h}", h=number(windows.h))
        curves.append(curve(drawn, windows.points, windows.values, PARZEN, title, _bumps(drawn, windows)))
    if neighbours:
        title = msg("The nearest samples, k = {k}", k=neighbours.k)
        curves.append(curve(drawn, neighbours.points, neighbours.values, NEIGHBOURS, title))
    return tuple(curves)


def strongest_blue(drawn: Drawn) -> float:
    """The density at which the shading of a plane is deepest."""
    return float(0.6 * drawn.peak)


def in_a_plane(drawn: Drawn, windows: ByWindows, neighbours: ByNeighbours) -> tuple[Chart, ...]:
    window = (drawn.spans[0], drawn.spans[1])

    def surface(values: Array, title: str) -> Chart:
        side = round(len(values) ** 0.5)
        grid = Grid(values.reshape(side, side), window, window)
        return charts.plot(
            charts.shading(grid, strongest_blue(drawn)),
            charts.points(drawn.X[:, 0], drawn.X[:, 1], size=6, opacity=0.45),
            x=drawn.axes[0],
            y=drawn.axes[1],
            equal=True,
            title=title,
            height=300,
            alt=msg("{density} over the plane, bluer where it is higher, with the samples as dots.", density=title),
        )

    truth = [] if drawn.truth is None else [surface(drawn.truth, TRUTH)]
    return *truth, surface(windows.values, PARZEN), surface(neighbours.values, NEIGHBOURS)


def choice_of_width(drawn: Drawn, result: Widths, estimate: ByWindows) -> tuple[Chart, Chart]:
    best = result.likelihoods.max()
    ticks = drawn.widths[1], drawn.widths[4], drawn.widths[8], drawn.widths[13], drawn.widths[17]  # 0.03 to 3 units
    span = (0.8 * drawn.widths[0], 1.25 * drawn.widths[-1])
    ideal = [] if result.nearest_truth is None else [result.nearest_truth]
    likelihoods = charts.plot(
        charts.line(result.widths, result.likelihoods),
        charts.points(result.widths, result.likelihoods, size=25),
        charts.rings(result.chosen, best, msg("Chosen")),
        charts.rules(x=ideal, name=msg("Nearest to the truth")),
        x=Axis(msg("Window width h (log scale)"), span, log=True, ticks=ticks, format="~g"),
        y=Axis(msg("Mean log-likelihood, left out"), (best - 1.2, best + 0.1)),
        title=msg("How well each width predicts"),
        height=HEIGHT,
        alt=msg("The likelihood of the samples left out, against the width. It is highest at {h}.", h=result.chosen),
    )
    title = msg("The estimate at h = {h}", h=number(result.chosen))
    return likelihoods, curve(drawn, estimate.points, estimate.values, PARZEN, title)


def regions(training: Training, windows: Classified, neighbours: Classified, h: float, k: int) -> tuple[Chart, Chart]:
    sample = training.sample
    across, up = training.example

    def chart(grid: Grid, title: str) -> Chart:
        codes = np.where(grid.values == NO_WINDOW, GREY, grid.values)
        return plane(
            sample,
            charts.regions(replace(grid, values=codes)),
            markers(sample, 35),
            charts.points(across, up, size=110, opacity=1, shape="cross", name=msg("Worked example")),
            title=title,
            height=HEIGHT,
            alt=msg("{method}: the points, and the region that is given to each class.", method=title),
        )

    return (
        chart(windows.regions, msg("Parzen, h = {h}", h=number(h))),
        chart(neighbours.regions, msg("Nearest neighbours, k = {k}", k=k)),
    )


def _bumps(drawn: Drawn, windows: ByWindows) -> Layer:
    """Each sample's own window, if there are few."""
    x = windows.points[:, 0]
    bumps = np.empty((0, len(x))) if windows.bumps is None else windows.bumps
    is_near = np.abs(x - drawn.X[: len(bumps)]) < 4 * windows.h
    spacing = (0.25 if windows.window == "gaussian" else 0.1) * windows.h  # the other shapes have corners
    stride = 1 + int(spacing / (x[1] - x[0]))
    is_kept = np.arange(len(x)) % stride == 0
    sample, point = np.nonzero(is_near & is_kept)
    return charts.line(x[point], bumps[sample, point], PARZEN, width=1, opacity=0.4, paths=sample)


def curve(drawn: Drawn, points: Array, values: Array, name: str, title: str, *under: Layer) -> Chart:
    top = 1.7 * drawn.peak
    truth = []
    across = drawn.axes[0]
    alt = msg("{estimate} as a curve, with a tick for each sample.", estimate=name)
    if drawn.truth is not None:
        truth = [charts.line(drawn.points[:, 0], drawn.truth, dashed=True, width=1.5, name=TRUTH)]
        across = msg("x, with a tick for each sample")
        alt = msg("{estimate} as a curve, beside the true density.", estimate=name)
    return charts.plot(
        *under,
        *truth,
        charts.line(points[:, 0], values.clip(-top, 2 * top), name),
        charts.segments(drawn.X[:, 0], -0.05 * top, None, -0.01 * top, width=1, opacity=0.6),
        x=Axis(across, drawn.spans[0]),
        y=Axis(msg("Density"), (-0.06 * top, top)),
        classes=(PARZEN, NEIGHBOURS),
        title=title,
        height=HEIGHT,
        alt=alt,
    )
