"""Figures of any spectra, which the case study and the pages for a reader's table share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.display.blocks import Chart
from prcore.notation import percent
from prcore.studies.spectra.by_class import ByClass, Curves
from prcore.studies.spectra.pls import Projection
from prcore.tabular.preprocessing import Preprocessing
from prcore.tabular.wavelengths import Readings
from prcore.text.messages import msg
from prcore.validation import Array

MOST_POINTS = 600  # of one line
MOST_IN_ALL = 14_000  # points of the lines of one layer
READING = msg("Measured value")
HEIGHTS = {
    "raw": READING,
    "centre": msg("Value minus the mean"),
    "snv": msg("Standard deviations"),
    "first": msg("First derivative"),
    "second": msg("Second derivative"),
}
_AXES = {"nm": msg("Wavelength (nm)"), "µm": msg("Wavelength (µm)"), "cm⁻¹": msg("Wavenumber (cm⁻¹)")}


def wavelength_axis(readings: Readings) -> Axis:
    """It runs the way that the table does."""
    title = _AXES.get(readings.unit, msg("Wavelength or wavenumber"))
    if not readings.plain and not readings.unit:
        title = msg("Number in the heading")
    low, high = readings.ends
    return Axis(title, (high, low) if readings.falling else (low, high), format="~f")


def spectrum_lines(
    wavelengths: Array, X: Array, names: Sequence[str] | None = None, width: float = 1.2, **style: Any
) -> Layer:
    """A line for each row of X, in the colour of its name."""
    most = min(MOST_POINTS, MOST_IN_ALL // max(1, len(X)))
    places = outline(X, most)
    path = np.arange(len(X)).repeat(places.shape[1])
    series = None if names is None else np.array(names, str)[path]
    heights = np.take_along_axis(X, places, axis=1)
    return charts.line(wavelengths[places].ravel(), heights.ravel(), series, paths=path, width=width, **style)


def outline(X: Array, most: int) -> Array:
    """The places of up to `most` points of each row: the lowest and highest of each run, so that no peak is lost."""
    n, d = X.shape
    if d <= most:
        return np.tile(np.arange(d), (n, 1))
    ends = []
    for run in np.array_split(np.arange(d), most // 2):
        ends += [run[X[:, run].argmin(axis=1)], run[X[:, run].argmax(axis=1)]]
    return np.sort(np.column_stack(ends), axis=1)


def by_class(result: ByClass) -> tuple[Chart, Chart]:
    """Each class's mean and a few faint spectra: as measured, and as the methods get them."""
    whole = result.measured.readings
    kept = result.treated.readings
    shaded = [] if kept.ends == whole.ends else [kept.ends]
    measured = charts.plot(
        charts.bands(shaded, whole.ends, name=msg("Range in use")),
        *_means_and_single(result, result.measured),
        x=wavelength_axis(whole),
        y=READING,
        classes=result.classes,
        title=msg("As measured"),
        alt=msg("The mean spectrum of each class, and a few single spectra, as they were measured."),
    )
    if not result.preprocessing.changes_spectra:
        return measured, differences(result)
    treated = charts.plot(
        *_means_and_single(result, result.treated),
        x=wavelength_axis(kept),
        y=HEIGHTS[_last_step(result.preprocessing)],
        classes=result.classes,
        title=msg("After preprocessing"),
        legend=False,  # it shares its neighbour's
        alt=msg("The same spectra over the range in use, after preprocessing."),
    )
    return measured, treated


def differences(result: ByClass) -> Chart:
    """Spectra often differ too little to see, until their mean is taken away."""
    return charts.plot(
        *_means_and_single(result, result.differences),
        x=wavelength_axis(result.differences.readings),
        y=HEIGHTS["centre"],
        classes=result.classes,
        title=msg("Differences from the mean spectrum"),
        legend=False,
        alt=msg("The same spectra over the range in use, less their mean."),
    )


def _means_and_single(result: ByClass, curves: Curves) -> tuple[Layer, Layer]:
    wavelengths = curves.readings.wavelengths
    of_single = [result.classes[code] for code in result.single_codes]
    of_means = [result.classes[code] for code in result.drawn]
    return (
        spectrum_lines(wavelengths, curves.single, of_single, width=0.7, opacity=0.3),
        spectrum_lines(wavelengths, curves.means, of_means, width=1.8),
    )


def _last_step(preprocessing: Preprocessing) -> str:
    if preprocessing.derivative:
        return "first" if preprocessing.derivative == 1 else "second"
    return "snv"


def pls_scores(projection: Projection, across: int = 1, up: int = 2) -> Chart:
    """Two components, counted from 1. A model of one component is drawn as a strip for each class."""

    def title(j: int) -> str:
        share = percent(projection.model.explained_ratio_[j - 1])
        return msg("PLS component {j} ({share} of the class variance)", j=j, share=share)

    names = [projection.classes[code] for code in projection.codes]
    if projection.components > 1:
        heights = projection.scores[:, up - 1]
        vertical = Axis(title(up))
    else:
        heights = projection.codes + np.random.default_rng(0).uniform(-0.25, 0.25, len(names))
        vertical = Axis(None)
    return charts.plot(
        charts.points(projection.scores[:, across - 1], heights, names, size=40),
        x=title(across),
        y=vertical,
        classes=projection.classes,
        title=msg("PLS-DA scores of the training rows"),
        alt=msg("The training rows on the components of PLS-DA, coloured by class."),
    )


def vip_curve(readings: Readings, vip: Array) -> Chart:
    return charts.plot(
        spectrum_lines(readings.wavelengths, vip[None], width=1.5),
        charts.rules(y=1, width=1, name=msg("Average importance")),
        x=wavelength_axis(readings),
        y=Axis(msg("VIP"), zero=True),
        title=msg("Variable importance in projection"),
        alt=msg("The importance of each wavelength to PLS-DA. Above 1, it is more important than the average."),
    )


def pls_errors(projection: Projection) -> Chart:
    """The curve by which the number of components was chosen."""
    errors = projection.model.errors_
    return charts.plot(
        charts.line(np.arange(1, len(errors) + 1), errors, dots=True),
        charts.rules(x=projection.components, width=1, name=msg("Chosen")),
        x=Axis(msg("PLS components"), (0.5, len(errors) + 0.5), format="d"),
        y=Axis(msg("Mean squared error"), zero=True),
        title=msg("Cross-validation within the training rows"),
        alt=msg("The error on held-out training rows against the number of components. The least is chosen."),
        height=260,
    )
