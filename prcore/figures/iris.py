"""Charts of the samples, and of the normal densities fitted to their classes."""

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.display.blocks import Chart
from prcore.studies.iris import FIRST_PRIORS, MonteCarlo, Plane, Profile, Trained
from prcore.text.lists import listed
from prcore.text.messages import msg
from prcore.validation import Array

Values = tuple[float, ...]


def samples(trained: Trained, view: Plane | Profile, sample: Values | None = None, height: int = 400) -> Chart:
    """The samples and the model. It marks the given sample, or else the mistakes."""
    alt = msg("The samples, with the normal density fitted to each of {classes}.", classes=listed(trained.classes))
    if isinstance(view, Profile):
        return _along_a_line(trained, view, sample, height, alt)
    return _in_a_plane(trained, view, sample, height, alt)


def _along_a_line(trained: Trained, view: Profile, sample: Values | None, height: int, alt: str) -> Chart:
    span = (view.x[0], view.x[-1])
    peak = view.weighted.max() or 1.0
    rows = -0.035 * peak * (1 + np.searchsorted(trained.classes, trained.y))  # one for each class, under the curves
    marked = None if sample is None else (sample[0], 0.0)
    return charts.plot(
        charts.bands(view.stretches, span, view.decisions),
        charts.lines(view.x, dict(zip(trained.classes, view.weighted.T, strict=True))),
        *_markers(trained, trained.X[:, 0], rows, marked, height),
        x=trained.titles[0],
        y=msg("Density × prior"),
        classes=trained.data.classes,
        window=(span, (rows.min() - 0.02 * peak, 1.05 * peak)),
        height=height,
        alt=alt,
    )


def _in_a_plane(trained: Trained, view: Plane, sample: Values | None, height: int, alt: str) -> Chart:
    across, up = view.columns
    rim = view.ellipses.reshape(-1, 2)
    regions = [charts.regions(view.regions)] if view.regions else []
    marked = None if sample is None else (sample[across], sample[up])
    return charts.plot(
        *regions,
        charts.line(rim[:, 0], rim[:, 1], np.repeat(trained.classes, view.ellipses.shape[1])),
        *_markers(trained, trained.X[:, across], trained.X[:, up], marked, height),
        x=trained.titles[across],
        y=trained.titles[up],
        classes=trained.data.classes,
        window=view.window,
        equal=view.equal,
        height=height,
        alt=alt,
    )


def _markers(trained: Trained, x: Array, y: Array, marked: tuple[float, float] | None, height: int) -> list[Layer]:
    def group(chosen: Array, size: float, hollow: bool) -> Layer:
        names = trained.y[chosen]
        rows = zip(trained.rows[chosen].tolist(), names.tolist(), strict=True)
        tips = [msg("Row {row}: {name}", row=row, name=name) for row, name in rows]
        return charts.points(x[chosen], y[chosen], names, size, tips=tips, hollow=hollow)

    if marked is None:
        stress = charts.rings(x[trained.wrong], y[trained.wrong], msg("Misclassified"))
    else:
        stress = charts.points(*marked, size=260, opacity=1, shape="cross", name=msg("Your sample"))
    return [group(trained.trains, height / 8, hollow=False), group(~trained.trains, height / 11, hollow=True), stress]


def mistakes(trained: Trained, view: Plane | Profile) -> tuple[Chart, Chart]:
    return samples(trained, view, height=290), charts.confusion(trained.confusion, trained.classes)


def learning_curves(result: MonteCarlo) -> tuple[Chart, ...]:
    """A chart for each prior of the first class."""
    sizes = np.repeat(result.training_sizes, len(result.classes))
    names = result.classes * len(result.training_sizes)
    top = max(0.01, 1.05 * (result.errors + result.standard_errors).max())
    span = (0.6 * result.training_sizes[0], 1.06 * result.training_sizes[-1])
    first = result.classes[0]
    return tuple(
        charts.plot(
            charts.line(sizes, errors.ravel(), names),
            charts.points(sizes, errors.ravel(), names, size=30, opacity=1),
            charts.error_bars(sizes, errors.ravel(), standard_errors.ravel(), names),
            x=Axis(msg("Training samples of each class"), span, ticks=result.training_sizes),
            y=Axis(msg("Mean test error"), (0, top), format="~%"),
            classes=result.data.classes,
            title=msg("P({name}) = {prior}", name=first, prior=prior),
            alt=msg(
                "Each class's test error against the training size, when {name} has prior {prior}.",
                name=first,
                prior=prior,
            ),
        )
        for prior, errors, standard_errors in zip(FIRST_PRIORS, result.errors, result.standard_errors, strict=True)
    )
