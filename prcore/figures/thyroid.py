"""Charts of the thyroid patients, and of the machines that judge them."""

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.display.blocks import Chart
from prcore.figures.corrections import error_curve
from prcore.studies.thyroid import CLASSES, TESTS, Assessment, Diagnosis, Overlap, Steps, Training, signs_of
from prcore.text.messages import msg
from prcore.validation import Array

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
    "unseen": msg("Everyone else"),
    "left_out": msg("Leave-one-out"),
}


def score_chart(training: Training, margins: Array, *layers: Layer, reach: float, title: str) -> Chart:
    """Each training sample's score, from its a·y, on an axis from −`reach` to `reach`."""
    n = training.n
    person = np.arange(1, n + 1)
    scores = signs_of(training.rows) * margins
    wrong = margins <= 0
    sides = [msg("Says patient"), msg("Says normal")]
    return charts.plot(
        charts.rectangles(0, 0, n + 1, reach, opacity=0.07),
        charts.labels(n + 0.7, [0.9 * reach, -0.9 * reach], sides, align="right", dy=0),
        charts.rules(y=0, dashed=False),
        charts.segments(person, 0, person, scores, training.diagnoses, width=2.5, opacity=0.6),
        charts.points(person, scores, training.diagnoses, size=80, opacity=1),
        *layers,
        charts.rings(person[wrong], scores[wrong], msg("Wrong"), size=300),
        x=Axis(msg("Training sample"), (0, n + 1), format="d"),
        y=Axis(msg("Score g(x)"), (-reach, reach)),
        classes=CLASSES,
        title=title,
        alt=msg("The score of each training sample, with rings around the {n} that are wrong.", n=wrong.sum()),
    )


def scores(training: Training, steps: Steps) -> tuple[Chart, ...]:
    """A chart for each method."""
    both = []
    for method, run, step in zip(METHODS, training.runs, steps.steps, strict=True):
        all_weights = np.vstack([run.history.weights, run.weights])
        reach = 1.1 * np.abs(all_weights @ run.Y.T).max()  # so that the axis stands still from step to step
        before = charts.points(step.samples, step.scores_before, size=90, shape="cross", name=msg("Before this step"))
        title = msg("{method}: {n} wrong", method=method, n=step.errors)
        both.append(score_chart(training, step.margins, before, reach=reach, title=title))
    return tuple(both)


def rates(result: Assessment) -> Chart:
    names = []
    values: list[float] = []
    for measure in result.measures:
        name = msg("{measure} ({n} people)", measure=MEASURES[measure.name], n=measure.people)
        names += [name] * len(METHODS)
        values += measure.rates
    return charts.bars(
        names,
        values,
        Axis(msg("Classified correctly"), (0, 1), format="%"),
        msg("The share of people that each method classifies correctly, by four measures."),
        series=METHODS * len(result.measures),
        classes=(*CLASSES, "", *METHODS),
    )


def error_curves(training: Training) -> tuple[Chart, ...]:
    return tuple(error_curve(run, method, 330) for method, run in zip(METHODS, training.runs, strict=True))


def overlap(result: Overlap, across: str, up: str) -> Chart:
    shown = [TESTS.index(across), TESTS.index(up)]
    x, y = result.X[:, shown].T
    layers = [charts.points(x, y, result.diagnoses, size=40, opacity=0.85 if result.separable else 0.4)]
    if not result.separable:
        rows = result.proof.rows
        middle_x, middle_y = result.proof.point[shown]
        layers += [
            charts.segments(x[rows], y[rows], middle_x, middle_y, result.diagnoses[rows], width=2),
            charts.points(x[rows], y[rows], result.diagnoses[rows], size=110, opacity=1),
            charts.rings(x[rows], y[rows], msg("In the two averages"), size=330),
            charts.points(middle_x, middle_y, size=220, opacity=1, shape="cross", name=msg("Both averages")),
        ]
    return charts.plot(
        *layers,
        x=TEST_TITLES[across],
        y=TEST_TITLES[up],
        classes=CLASSES,
        alt=msg("Two of the five tests, with rings around any people who prove that no hyperplane fits."),
    )


def contributions(result: Diagnosis) -> tuple[Chart, ...]:
    """A chart for each machine."""
    titles = (msg("Hyper against normal"), msg("Hypo against normal"))
    return tuple(
        charts.bars(
            [*TESTS, msg("Bias"), msg("Score g(x)")],
            [*terms, score],
            msg("Contribution to the score"),
            msg("What each test adds to the score of the machine for {name} against normal.", name=name),
            series=[name if value > 0 else "normal" for value in (*terms, score)],
            classes=CLASSES,
            title=title,
        )
        for name, title, terms, score in zip(CLASSES[:2], titles, result.terms, result.scores, strict=True)
    )
