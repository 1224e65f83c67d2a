"""The figures of Classify a table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from prcore import charts
from prcore.charts import Axis
from prcore.charts.intervals import intervals
from prcore.display.blocks import Chart
from prcore.figures import spectral
from prcore.notation import percent
from prcore.studies.classify_table.features import FlatView, Importance
from prcore.studies.classify_table.one_model import Details
from prcore.studies.classify_table.pls_view import PlsView
from prcore.studies.classify_table.predicting import Predictions
from prcore.studies.classify_table.testing import Comparison, Shuffled
from prcore.studies.spectra.by_class import Kind
from prcore.tabular.comparison import BASELINE, Trial, ranked
from prcore.tabular.methods import title_of
from prcore.tabular.plan import Plan
from prcore.tabular.wavelengths import Readings
from prcore.text.messages import msg
from prcore.validation import Array

MOST_BARS = 12
MOST_CURVES = 10
MOST_IN_MATRIX = 40


def measure_name(balanced: bool) -> str:
    return msg("Balanced accuracy") if balanced else msg("Accuracy")


def ranking(result: Comparison) -> Chart:
    return scores_of(result.trials, result.verdict.balanced)


def scores_of(trials: Sequence[Trial], balanced: bool) -> Chart:
    """Each trial's score and interval, the best first. One of the trials is the baseline."""
    tried = ranked([trial for trial in trials if trial.predicted is not None], balanced)
    names = [title_of(trial.name) for trial in tried]
    scores = [trial.measure(balanced) for trial in tried]
    title = msg("{measure} on held-out rows, 95% interval", measure=measure_name(balanced))
    return intervals(
        names,
        [found.score for found in scores],
        [found.low for found in scores],
        [found.high for found in scores],
        scores[names.index(BASELINE)].score,
        title,
        msg("The score of each classifier on held-out rows. {name} comes first.", name=names[0]),
    )


def shuffles(result: Shuffled, balanced: bool) -> Chart:
    counts, edges = np.histogram(result.scores, np.linspace(0, 1, 51))
    return charts.plot(
        charts.rectangles(edges[:-1], np.zeros(len(counts)), edges[1:], counts, name=msg("Shuffled labels")),
        charts.rules(x=result.real, name=msg("Real labels")),
        x=Axis(measure_name(balanced), (0, 1.02), format="%"),
        y=Axis(msg("Shuffles"), format="d"),
        alt=msg("The best classifier's score for each shuffling of the labels, beside its score for the real ones."),
        height=220,
    )


def mistakes(result: Details) -> tuple[Chart, Chart]:
    return _confusion(result), _roc_curves(result)


def _confusion(result: Details) -> Chart:
    names = result.classes["class"].tolist()
    shown = np.sort(result.weakest[:MOST_IN_MATRIX])
    if len(shown) < len(names):
        title = msg("Confusion matrix of the {classes} weakest classes", classes=len(shown))
    else:
        title = msg("Confusion matrix")
    return charts.confusion(result.confusion[np.ix_(shown, shown)], [names[i] for i in shown], title)


def _roc_curves(result: Details) -> Chart:
    names = result.classes["class"].tolist()
    shown = [i for i in result.curves if i in result.weakest[:MOST_CURVES]]
    if len(names) > MOST_CURVES:
        title = msg("ROC curves of the {classes} weakest classes", classes=MOST_CURVES)
    else:
        title = msg("ROC curves")
    return charts.plot(
        charts.line([0, 1], [0, 1], dashed=True, width=1, name=msg("Chance")),
        *(charts.line(result.curves[i][0], result.curves[i][1], names[i]) for i in shown),
        x=Axis(msg("Share of the other rows taken for the class"), (-0.02, 1), format="%"),
        y=Axis(msg("Share of the class found"), (0, 1.02), format="%"),
        alt=msg("The ROC curve of each class against all the others, from held-out rows."),
        classes=names,
        title=title,
    )


def reliability(result: Details) -> Chart:
    stated, happened, counts = result.reliability
    if result.event is None:
        across = msg("Probability given to the likeliest class")
    else:
        across = msg("Probability given to “{name}”", name=result.classes["class"].iloc[result.event])
    sizes = 30 + 370 * np.sqrt(counts / counts.max())
    return charts.plot(
        charts.line([0, 1], [0, 1], dashed=True, width=1, name=msg("Perfect calibration")),
        charts.points(stated, happened, size=sizes, name=msg("Held-out rows")),
        charts.labels(stated, happened, [f"{n:,}" for n in counts], dy=-17),
        x=Axis(across, (-0.03, 1.03), format="%"),
        y=Axis(msg("Share that were of that class"), (-0.05, 1.12), format="%", ticks=(0, 0.2, 0.4, 0.6, 0.8, 1)),
        alt=msg("How often a class was right, against the probability that it was given."),
        title=msg("Reliability of the probabilities"),
    )


def what_matters(plan: Plan, result: Importance, view: FlatView, kind: Kind) -> tuple[Chart, Chart]:
    if not result.shuffled:
        measure = msg("Share of its variance between classes")
    elif plan.balanced:
        measure = msg("Balanced accuracy lost when shuffled")
    else:
        measure = msg("Accuracy lost when shuffled")
    plane = _plane(view, plan.examples.classes.astype(str).tolist())
    axis = Axis(measure, format=".0%")
    ranking = result.ranking
    if kind.readings:
        return _along_the_spectrum(kind.readings, ranking.feature.tolist(), ranking.importance.to_numpy(), axis), plane
    top = ranking.head(MOST_BARS)
    alt = msg("The importance of each feature, the greatest first.")
    return charts.bars(top.feature.tolist(), top.importance, axis, alt), plane


def _along_the_spectrum(whole: Readings, features: list[str], importance: Array, axis: Axis) -> Chart:
    readings = whole.among(features)
    return charts.plot(
        spectral.spectrum_lines(readings.wavelengths, importance[None, readings.places_in(features)], width=1.5),
        x=spectral.wavelength_axis(readings),
        y=replace(axis, zero=True),
        alt=msg("The importance of each wavelength."),
        height=400,
    )


def scores_and_vip(view: PlsView, kind: Kind) -> tuple[Chart, Chart]:
    scores = spectral.pls_scores(view.projection)
    if kind.readings:
        readings = kind.readings.among(view.features)
        return scores, spectral.vip_curve(readings, view.vip[readings.places_in(view.features)])
    top = np.argsort(-view.vip, kind="stable")[:MOST_BARS]
    names = [view.features[j] for j in top]
    alt = msg("The importance of each feature, the greatest first.")
    return scores, charts.bars(names, view.vip[top], msg("VIP"), alt, title=msg("Variable importance in projection"))


def _plane(view: FlatView, classes: list[str]) -> Chart:
    x, y = view.points.T
    components = [
        msg("Component {number} ({share} of the variance)", number=number, share=percent(share, 0))
        for number, share in enumerate(view.variance_shares, 1)
    ]
    across, up = view.pair or components
    tips = [msg("Row {row}", row=row) for row in view.rows]
    return charts.plot(
        charts.points(x, y, np.array(classes)[view.truth], size=35, tips=tips),
        charts.rings(x[view.wrong], y[view.wrong], name=msg("Mistake"), size=130),
        x=across,
        y=up,
        alt=msg("The tested rows in two dimensions, by class, with the mistakes ringed."),
        classes=classes,
        equal=not view.pair,
        height=400,
    )


def classes_given(result: Predictions) -> Chart:
    names = list(result.counts)[:MOST_IN_MATRIX]
    axis = Axis(msg("Rows given the class"), format=",d")
    alt = msg("How many of the rows were given each class.")
    return charts.bars(names, [result.counts[name] for name in names], axis, alt)
