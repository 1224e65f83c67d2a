"""The figures of the case study on spectra."""

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.display.blocks import Chart
from prcore.figures import spectral
from prcore.figures.spectral import spectrum_lines, wavelength_axis
from prcore.notation import number
from prcore.studies.spectra.collection import Spectra
from prcore.studies.spectra.components import Accuracies, Components, Named, Verdict
from prcore.studies.spectra.pls import Trained
from prcore.studies.spectra.preparing import Prepared
from prcore.text.messages import msg, msg_as
from prcore.validation import Array

METHOD_NAMES: dict[str, str] = {
    "raw": msg("None"),
    "centre": msg("Centring"),
    "snv": msg("Standard normal variate"),
    "first": msg("First derivative"),
    "second": msg("Second derivative"),
}
ABSORBANCES = {
    "raw": msg("Absorbance"),
    "centre": msg("Absorbance minus the mean"),
    "snv": msg("Standard deviations"),
    "first": msg("Absorbance per nm"),
    "second": msg("Absorbance per nm²"),
}
DISTANCE_NAMES: dict[str, str] = {
    "pooled": msg("Mahalanobis, pooled"),
    "eigenvalues": msg("Mahalanobis, eigenvalues"),
    "euclidean": msg("Euclidean"),
}


def raw_and_prepared(data: Spectra, result: Prepared, band: tuple[float, float]) -> tuple[Chart, Chart]:
    """Some spectra as they were measured, and one band of them after preprocessing."""
    method = result.preparation.method
    heights = ABSORBANCES if data.is_mayonnaise else spectral.HEIGHTS
    names = [data.classes[code] for code in data.codes[result.rows]]
    whole = data.readings
    raw = charts.plot(
        charts.bands([] if band == whole.ends else [band], band),
        spectrum_lines(whole.wavelengths, data.X[result.rows], names, opacity=0.8),
        charts.rules(x=result.best_wavelength, width=1),
        x=wavelength_axis(whole),
        y=heights["raw"],
        classes=data.classes,
        title=msg("As measured"),
        alt=msg("{n} spectra as they were measured, coloured by class.", n=len(names)),
    )
    close = whole.within(band)
    shown = close.places_in(whole.names)
    prepared = charts.plot(
        spectrum_lines(close.wavelengths, result.spectra[:, shown], names, opacity=0.8),
        x=wavelength_axis(close),
        y=heights[method],
        classes=data.classes,
        title=msg("Preprocessing: {method}", method=METHOD_NAMES[method]),
        legend=False,  # it shares its neighbour's
        alt=msg("The same spectra after preprocessing, from {band}.", band=whole.span(band)),
    )
    return raw, prepared


def scores_and_loadings(data: Spectra, components: Components, across: int, up: int) -> tuple[Chart, Chart]:
    """Two components, counted from 1."""
    scores = components.scores[data.training]
    names = [data.classes[code] for code in data.codes[data.training]]
    tips = [msg("Sample {i}", i=i) for i in data.samples[data.training].tolist()]

    def title(j: int) -> str:
        share = number(100 * components.variance_shares[j - 1], 3)
        return msg("Component {j} ({share}% of the variance)", j=j, share=share)

    def loading(j: int, dashed: bool = False, shown: bool = True) -> Layer:
        rows = [j - 1] if shown else []  # an empty layer keeps the chart's shape
        name = msg("Component {j}", j=j)
        return spectrum_lines(data.wavelengths, components.loadings[rows], dashed=dashed, width=1.5, name=name)

    cloud = charts.plot(
        charts.points(scores[:, across - 1], scores[:, up - 1], names, size=40, tips=tips),
        x=title(across),
        y=title(up),
        classes=data.classes,
        title=msg("Scores of the training spectra"),
        alt=msg("The training spectra on components {a} and {b}, coloured by class.", a=across, b=up),
    )
    loadings = charts.plot(
        loading(across),
        loading(up, dashed=True, shown=up != across),
        x=wavelength_axis(data.readings),
        y=msg("Loading"),
        title=msg("Loadings"),
        alt=msg("The weight that components {a} and {b} give to each wavelength.", a=across, b=up),
    )
    return cloud, loadings


def confusion_and_distances(named: Named, verdict: Verdict) -> tuple[Chart, Chart]:
    distances = charts.bars(
        named.classes,
        verdict.distances,
        msg("Distance to the class's centre"),
        series=named.classes,
        title=msg("Test spectrum {i}", i=verdict.spectrum),
        alt=msg(
            "The distance from test spectrum {i} to each class's centre. {name} is nearest.",
            i=verdict.spectrum,
            name=verdict.nearest,
        ),
    )
    return charts.confusion(named.confusion, named.classes, msg("All the test spectra")), distances


def accuracy_curves(result: Accuracies) -> tuple[Chart, Chart]:
    validated = {DISTANCE_NAMES[curve.distance]: curve.validated / result.spectra for curve in result.curves}
    given = {DISTANCE_NAMES[curve.distance]: curve.given / result.test_spectra for curve in result.curves}
    most = len(result.curves[0].given)
    return (
        _accuracy(validated, most, msg("Cross-validation: {n} spectra", n=result.spectra)),
        _accuracy(given, most, msg("Test set: {n} spectra", n=result.test_spectra)),
    )


def _accuracy(curves: dict[str, Array], most: int, title: str) -> Chart:
    return charts.plot(
        charts.lines(np.arange(1, most + 1), curves, dots=most == 1),
        x=Axis(msg_as("principal", "Components"), (1, max(2, most)), format="d"),
        y=Axis(msg("Accuracy"), (0, 1.03), format="~%"),
        title=title,
        alt=msg("{title}. Accuracy against the number of components, for each distance.", title=title),
    )


def scores_and_vip(data: Spectra, trained: Trained, across: int, up: int) -> tuple[Chart, Chart]:
    projection = trained.projection
    return spectral.pls_scores(projection, across, up), spectral.vip_curve(data.readings, projection.model.vip_)


def errors_by_components(trained: Trained) -> Chart:
    return spectral.pls_errors(trained.projection)
