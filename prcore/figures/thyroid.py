"""Charts of the samples, and of the learning machines that judge them."""

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.display.blocks import Chart
from prcore.figures.corrections import error_curve
from prcore.studies.measurements import Measurements
from prcore.studies.thyroid import Assessment, Diagnosis, Groups, Machines, Overlap, Steps, Training
from prcore.text.messages import msg
from prcore.validation import Array

MOST_MACHINES = 3  # charts that fit side by side
METHODS = (msg("Learning machine"), msg("Perceptron"))
TEST_TITLES = {
    "RT3U": msg("T3-resin uptake (%)"),
    "T4": msg("Total thyroxine"),
    "T3": msg("Total triiodothyronine"),
    "TSH": msg("Basal TSH"),
    "DTSH": msg("Rise in TSH after TRH"),
}
MEASURES = {
    "training": msg("Recognition rate"),
    "test": msg("Predictive ability"),
    "unseen": msg("All the others"),
    "left_out": msg("Leave-one-out"),
}


def feature_titles(data: Measurements) -> dict[str, str]:
    """The blood tests are written out in full."""
    if data.bundled == "thyroid":
        return dict(TEST_TITLES)
    return dict(zip(data.features, data.titles, strict=True))


def _sides(groups: Groups) -> list[str]:
    """What a positive score says, and what a negative one says."""
    negative = msg("Says “{name}”", name=groups.negative)
    if len(groups.positive) == 1:
        return [msg("Says “{name}”", name=groups.positive[0]), negative]
    return [msg("Says “not {name}”", name=groups.negative), negative]


def score_chart(training: Training, margins: Array, *layers: Layer, reach: float, title: str) -> Chart:
    """Each training sample's score, from its a·y, on an axis from −`reach` to `reach`."""
    n = training.n
    numbers = np.arange(1, n + 1)
    scores = training.signs(training.rows) * margins
    wrong = margins <= 0
    return charts.plot(
        charts.rectangles(0, 0, n + 1, reach, opacity=0.07),
        charts.labels(n + 0.7, [0.9 * reach, -0.9 * reach], _sides(training.groups), align="right", dy=0),
        charts.rules(y=0, dashed=False),
        charts.segments(numbers, 0, numbers, scores, training.y, width=2.5, opacity=0.6),
        charts.points(numbers, scores, training.y, size=80, opacity=1),
        *layers,
        charts.rings(numbers[wrong], scores[wrong], msg("Wrong"), size=300),
        x=Axis(msg("Training sample"), (0, n + 1), format="d"),
        y=Axis(msg("Score g(x)"), (-reach, reach)),
        classes=training.data.classes,
        title=title,
        alt=msg("The score of each training sample, with rings around the {n} that are wrong.", n=wrong.sum()),
    )


def scores(training: Training, steps: Steps) -> tuple[Chart, ...]:
    """A chart for each method."""
    both = []
    for method, run, step in zip(METHODS, training.runs, steps.steps, strict=True):
        all_weights = np.vstack([run.history.weights, run.weights])
        reach = 1.1 * np.abs(all_weights @ run.Y.T).max() or 1.0  # so that the axis stands still from step to step
        before = charts.points(step.samples, step.scores_before, size=90, shape="cross", name=msg("Before this step"))
        title = msg("{method}: {n} wrong", method=method, n=step.errors)
        both.append(score_chart(training, step.margins, before, reach=reach, title=title))
    return tuple(both)


def rates(result: Assessment) -> Chart:
    names = []
    values: list[float] = []
    for measure in result.measures:
        name = msg("{measure} ({n} samples)", measure=MEASURES[measure.name], n=measure.samples)
        names += [name] * len(METHODS)
        values += measure.rates
    return charts.bars(
        names,
        values,
        Axis(msg("Classified correctly"), (0, 1), format="%"),
        msg("The share of the samples that each method classifies correctly, by each measure."),
        series=METHODS * len(result.measures),
        classes=(*range(4), *METHODS),  # past the colours of the first classes
    )


def error_curves(training: Training) -> tuple[Chart, ...]:
    return tuple(error_curve(run, method, 330) for method, run in zip(METHODS, training.runs, strict=True))


def overlap(result: Overlap, across: str, up: str | None) -> Chart:
    """With one feature there is no `up`, and the samples are spread out by their row numbers."""
    data = result.data
    titles = feature_titles(data)
    names = data.y[result.rows]
    x = data.columns([across])[result.rows, 0]
    y = data.rows[result.rows] if up is None else data.columns([up])[result.rows, 0]
    layers = [charts.points(x, y, names, size=40, opacity=0.85 if result.separable else 0.4)]
    if not result.separable:
        rows = result.proof.rows
        middle_x = np.average(x[rows], weights=result.proof.shares)
        middle_y = np.average(y[rows], weights=result.proof.shares)
        layers += [
            charts.segments(x[rows], y[rows], middle_x, middle_y, names[rows], width=2),
            charts.points(x[rows], y[rows], names[rows], size=110, opacity=1),
            charts.rings(x[rows], y[rows], msg("In the two averages"), size=330),
            charts.points(middle_x, middle_y, size=220, opacity=1, shape="cross", name=msg("Both averages")),
        ]
    return charts.plot(
        *layers,
        x=titles[across],
        y=msg("Row") if up is None else titles[up],
        classes=data.classes,
        alt=msg("The samples, with rings around any that prove that no hyperplane fits."),
    )


def contributions(machines: Machines, result: Diagnosis) -> tuple[Chart, ...]:
    """A chart for each machine or, of many, for those with the highest scores."""
    data = machines.data
    highest = np.argsort(-result.scores)[:MOST_MACHINES]
    drawn = []
    for i in sorted(highest):
        names = {"name": machines.classes[i], "other": machines.negative}
        values = [*result.terms[i], result.scores[i]]
        chart = charts.bars(
            [*data.titles, msg("Bias b"), msg("Score g(x)")],
            values,
            msg("Contribution to the score"),
            msg("What each feature adds to the score of the machine for {name} against {other}.", **names),
            series=[machines.classes[i] if value > 0 else machines.negative for value in values],
            classes=data.classes,
            title=msg("{name} against {other}", **names),
        )
        drawn.append(chart)
    return tuple(drawn)
