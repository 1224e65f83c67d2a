"""The figures of the mayonnaise spectra."""

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.display.blocks import Chart
from prcore.notation import number
from prcore.studies.spectra import MOST_COMPONENTS, OILS, Accuracies, Components, Named, Prepared, Verdict, mayonnaise
from prcore.text.messages import msg
from prcore.validation import Array

WHOLE_RANGE = (1100, 2500)  # nm
METHOD_NAMES: dict[str, str] = {
    "raw": msg("None"),
    "centre": msg("Centring"),
    "snv": msg("Standard normal variate"),
    "first": msg("First derivative"),
    "second": msg("Second derivative"),
}
HEIGHTS = {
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


def raw_and_prepared(result: Prepared, band: tuple[int, int]) -> tuple[Chart, Chart]:
    """Some spectra as they were measured, and one band of them after preprocessing."""
    data = mayonnaise()
    method = result.preparation.method
    codes = data.codes[result.rows]
    raw = charts.plot(
        charts.bands([] if band == WHOLE_RANGE else [band], band),
        _spectra(data.X[result.rows], codes, WHOLE_RANGE),
        charts.rules(x=result.best_wavelength, width=1),
        x=_wavelengths(WHOLE_RANGE),
        y=HEIGHTS["raw"],
        classes=OILS,
        title=msg("As measured"),
        alt=msg("{n} spectra as they were measured, coloured by oil.", n=len(codes)),
    )
    prepared = charts.plot(
        _spectra(result.spectra, codes, band),
        x=_wavelengths(band),
        y=HEIGHTS[method],
        classes=OILS,
        title=msg("Preprocessing: {method}", method=METHOD_NAMES[method]),
        legend=False,  # it shares its neighbour's
        alt=msg("The same spectra after preprocessing, from {low} to {high} nm.", low=band[0], high=band[1]),
    )
    return raw, prepared


def scores_and_loadings(components: Components, across: int, up: int) -> tuple[Chart, Chart]:
    """Two components, counted from 1."""
    data = mayonnaise()
    scores = components.scores[data.training]
    oils = [OILS[code] for code in data.codes[data.training]]
    tips = [msg("Sample {i}", i=i) for i in data.samples[data.training].tolist()]

    def title(j: int) -> str:
        share = number(100 * components.variance_shares[j - 1], 3)
        return msg("Component {j} ({share}% of the variance)", j=j, share=share)

    def loading(j: int) -> Layer:
        name = msg("Component {j}", j=j)
        return charts.line(data.wavelengths, components.loadings[j - 1], dashed=j != across, width=1.5, name=name)

    cloud = charts.plot(
        charts.points(scores[:, across - 1], scores[:, up - 1], oils, size=40, tips=tips),
        x=title(across),
        y=title(up),
        classes=OILS,
        title=msg("Scores of the training spectra"),
        alt=msg("The training spectra on components {a} and {b}, coloured by oil.", a=across, b=up),
    )
    loadings = charts.plot(
        *map(loading, sorted({across, up})),
        x=_wavelengths(WHOLE_RANGE),
        y=msg("Loading"),
        title=msg("Loadings"),
        alt=msg("The weight that components {a} and {b} give to each wavelength.", a=across, b=up),
    )
    return cloud, loadings


def confusion_and_distances(named: Named, verdict: Verdict) -> tuple[Chart, Chart]:
    distances = charts.bars(
        OILS,
        verdict.distances,
        msg("Distance to the oil's centre"),
        series=OILS,
        title=msg("Test spectrum {i}", i=verdict.spectrum),
        alt=msg(
            "The distance from test spectrum {i} to each oil's centre. {oil} is nearest.",
            i=verdict.spectrum,
            oil=verdict.nearest,
        ),
    )
    return charts.confusion(named.confusion, OILS, msg("All the test spectra")), distances


def accuracy_curves(result: Accuracies) -> tuple[Chart, Chart]:
    validated = {DISTANCE_NAMES[curve.distance]: curve.validated / result.spectra for curve in result.curves}
    given = {DISTANCE_NAMES[curve.distance]: curve.given / result.test_spectra for curve in result.curves}
    return (
        _accuracy(validated, msg("Cross-validation: {n} spectra", n=result.spectra)),
        _accuracy(given, msg("The authors' test set: {n} spectra", n=result.test_spectra)),
    )


def _accuracy(curves: dict[str, Array], title: str) -> Chart:
    return charts.plot(
        charts.lines(np.arange(1, MOST_COMPONENTS + 1), curves),
        x=Axis(msg("Components"), (1, MOST_COMPONENTS), format="d"),
        y=Axis(msg("Accuracy"), (0, 1.03), format="~%"),
        title=title,
        alt=msg("{title}. Accuracy against the number of components, for each distance.", title=title),
    )


def _wavelengths(band: tuple[int, int]) -> Axis:
    return Axis(msg("Wavelength (nm)"), band, format="d")


def _spectra(X: Array, codes: Array, band: tuple[int, int]) -> Layer:
    """A line for each row of X, within a band of wavelengths."""
    wavelengths = mayonnaise().wavelengths
    shown = (wavelengths >= band[0]) & (wavelengths <= band[1])
    x = np.tile(wavelengths[shown], len(X))
    spectrum = np.arange(len(X)).repeat(shown.sum())
    oils = np.array(OILS)[codes[spectrum]]
    return charts.line(x, X[:, shown].ravel(), oils, paths=spectrum, width=1.2, opacity=0.8)
