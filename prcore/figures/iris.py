"""Charts of the irises, and of the normal densities fitted to them."""

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.datasets import feature_title
from prcore.display.blocks import Chart
from prcore.studies.iris import FIRST_PRIORS, SPECIES, TRAINING_SIZES, MonteCarlo, Plane, Profile, Trained
from prcore.text.lists import listed
from prcore.text.messages import msg
from prcore.validation import Array

Flower = tuple[float, ...]


def flowers(trained: Trained, view: Plane | Profile, flower: Flower | None = None, height: int = 400) -> Chart:
    """The flowers and the model. It marks the given flower, or else the mistakes."""
    alt = msg("The flowers, with the normal density fitted to each of {species}.", species=listed(trained.species))
    if isinstance(view, Profile):
        return _along_a_line(trained, view, flower, height, alt)
    return _in_a_plane(trained, view, flower, height, alt)


def _along_a_line(trained: Trained, view: Profile, flower: Flower | None, height: int, alt: str) -> Chart:
    span = (view.x[0], view.x[-1])
    peak = view.weighted.max() or 1.0
    rows = -0.035 * peak * (1 + np.searchsorted(trained.species, trained.y))  # one for each species, under the curves
    marked = None if flower is None else (flower[0], 0.0)
    return charts.plot(
        charts.bands(view.stretches, span, view.decisions),
        charts.lines(view.x, dict(zip(trained.species, view.weighted.T, strict=True))),
        *_markers(trained, trained.X[:, 0], rows, marked, height),
        x=feature_title("iris", trained.features[0]),
        y=msg("Density × prior"),
        classes=SPECIES,
        window=(span, (-0.125 * peak, 1.05 * peak)),
        height=height,
        alt=alt,
    )


def _in_a_plane(trained: Trained, view: Plane, flower: Flower | None, height: int, alt: str) -> Chart:
    across, up = view.columns
    rim = view.ellipses.reshape(-1, 2)
    regions = [charts.regions(view.regions)] if view.regions else []
    marked = None if flower is None else (flower[across], flower[up])
    return charts.plot(
        *regions,
        charts.line(rim[:, 0], rim[:, 1], np.repeat(trained.species, view.ellipses.shape[1])),
        *_markers(trained, trained.X[:, across], trained.X[:, up], marked, height),
        x=feature_title("iris", view.features[0]),
        y=feature_title("iris", view.features[1]),
        classes=SPECIES,
        window=view.window,
        equal=True,
        height=height,
        alt=alt,
    )


def _markers(trained: Trained, x: Array, y: Array, marked: tuple[float, float] | None, height: int) -> list[Layer]:
    def group(chosen: Array, size: float, hollow: bool) -> Layer:
        species = trained.y[chosen]
        rows = zip(trained.rows[chosen].tolist(), species.tolist(), strict=True)
        tips = [msg("Row {row}: {name}", row=row, name=name) for row, name in rows]
        return charts.points(x[chosen], y[chosen], species, size, tips=tips, hollow=hollow)

    if marked is None:
        stress = charts.rings(x[trained.wrong], y[trained.wrong], msg("Misclassified"))
    else:
        stress = charts.points(*marked, size=260, opacity=1, shape="cross", name=msg("Your flower"))
    return [group(trained.trains, height / 8, hollow=False), group(~trained.trains, height / 11, hollow=True), stress]


def mistakes(trained: Trained, view: Plane | Profile) -> tuple[Chart, Chart]:
    return flowers(trained, view, height=290), charts.confusion(trained.confusion, trained.species)


def learning_curves(result: MonteCarlo) -> tuple[Chart, ...]:
    """A chart for each prior of the first species."""
    sizes = np.repeat(TRAINING_SIZES, len(result.species))
    names = result.species * len(TRAINING_SIZES)
    top = max(0.01, 1.05 * (result.errors + result.standard_errors).max())
    first = result.species[0]
    return tuple(
        charts.plot(
            charts.line(sizes, errors.ravel(), names),
            charts.points(sizes, errors.ravel(), names, size=30, opacity=1),
            charts.error_bars(sizes, errors.ravel(), standard_errors.ravel(), names),
            x=Axis(msg("Training flowers of each species"), (3, 37), ticks=TRAINING_SIZES),
            y=Axis(msg("Mean test error"), (0, top), format="~%"),
            classes=SPECIES,
            title=msg("P({species}) = {prior}", species=first, prior=prior),
            alt=msg(
                "Each species' test error against the training size, when {species} has prior {prior}.",
                species=first,
                prior=prior,
            ),
        )
        for prior, errors, standard_errors in zip(FIRST_PRIORS, result.errors, result.standard_errors, strict=True)
    )
