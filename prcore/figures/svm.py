"""Charts of support vector machines."""

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.classify.svm import SVM
from prcore.display.blocks import Chart
from prcore.figures.optional import only_if
from prcore.figures.plane import curves, markers, plane
from prcore.figures.straight_lines import boundaries, boundary, dots, ringed
from prcore.studies.contours import Landscape
from prcore.studies.one_line import Line, Widest
from prcore.studies.svm import Climb, Step, Trained
from prcore.studies.two_features import Sample
from prcore.studies.voting import Tournament, Vote
from prcore.studies.why_scale import GAMMAS, ScalingTrial
from prcore.text.messages import msg

HEIGHT = 380
SCALING_NAMES = (msg("As measured"), msg("Scaled to [0, 1]"))


def landscape_layers(picture: Landscape, sample: Sample, model: SVM) -> list[Layer]:
    negative, positive = (sample.classes.index(name) for name in model.classes_)
    return [
        charts.shading(picture.zones, top=4, colours=(negative, positive)),
        curves(picture.margins, series=msg("Margin, g = ±1"), width=1.4),
        curves(picture.boundary, width=2.4, name=msg("Boundary, g = 0")),
    ]


def one_line(widest: Widest, line: Line) -> Chart:
    sample = widest.sample
    edge_weights = np.array([[*line.w, line.b + side * line.distance] for side in (-1, 1)])
    edges = boundaries(sample, edge_weights, dashed=True, width=1.4, name=msg("Edge of the margin"))
    if line.errors:
        rings = ringed(sample, line.distances <= 0, msg("Not on its own side"))
    else:
        rings = ringed(sample, np.isclose(line.distances, line.distance, atol=0), msg("Nearest sample"))
    return plane(
        sample,
        boundary(sample, np.append(line.w, line.b), width=2.4, name=msg("Your line")),
        *only_if(line.width > 0, edges),
        dots(sample, opacity=1),
        rings,
        alt=msg("The samples, your line, and any empty strip on both sides of it."),
        height=HEIGHT,
    )


def machine(result: Trained) -> Chart:
    sample = result.sample
    x, y = sample.X.T
    few = len(x) <= 100
    unused = ~result.is_used
    unused_x, unused_y = result.whole.X[unused].T
    return plane(
        sample,
        *landscape_layers(result.picture, sample, result.model),
        markers(sample, 70 if few else 35, opacity=1),
        charts.points(unused_x, unused_y, result.whole.y[unused], size=45, opacity=0.4, hollow=True),
        charts.rings(x[result.rows], y[result.rows], msg("Support vector"), size=260 if few else 120),
        alt=msg(
            "The samples, any boundary and margin, and rings around {n} support vectors.", n=result.support_vectors
        ),
        height=HEIGHT,
    )


def smo_step(run: Climb, step: Step) -> tuple[Chart, Chart]:
    sample = run.sample
    pair_x, pair_y = sample.X[step.pair - 1].T
    sizes = 30 + 200 * step.alpha / (step.alpha.max() or 1)
    samples = plane(
        sample,
        *only_if(step.number > 0, *landscape_layers(step.picture, sample, run.model)),
        markers(sample, sizes, opacity=1),
        charts.rings(pair_x, pair_y, msg("This step's pair"), size=520),
        charts.labels(pair_x, pair_y, step.pair, dy=-20),
        alt=msg("The boundary after step {step}. A sample's size shows its multiplier.", step=step.number),
        height=HEIGHT,
    )
    objective = charts.plot(
        charts.rules(y=run.final_objective, name=msg("Where SMO ends")),
        charts.line(range(len(run.objectives)), run.objectives, width=1.5),
        charts.rings(step.number, run.objectives[step.number]),
        x=Axis(msg("Step"), format="d"),
        y=msg("Dual objective W"),
        alt=msg("The dual objective, which rises at every step."),
        height=HEIGHT,
    )
    return samples, objective


def votes(held: Tournament, result: Vote) -> Chart:
    sample = held.sample
    return plane(
        sample,
        charts.regions(held.regions),
        curves(held.boundaries, width=1.2, opacity=0.7, name=msg("Boundary of a pair")),
        markers(sample, 45),
        charts.points(*result.point, size=260, opacity=1, shape="cross", name=msg("New point")),
        alt=msg("The region that each class wins. The new point goes to class {name}.", name=result.winner),
        height=HEIGHT,
    )


def scaling(result: ScalingTrial, gamma: float) -> tuple[Chart, Chart]:
    accuracy = charts.plot(
        charts.rules(x=gamma),
        charts.lines(GAMMAS, dict(zip(SCALING_NAMES, result.correct / result.tested, strict=True)), dots=True),
        x=Axis(msg("γ (log scale)"), log=True, format="~g", ticks=GAMMAS[::2]),
        y=Axis(msg("Test accuracy"), (0, 1.03), format="%"),
        alt=msg("Test accuracy against gamma, with and without scaling."),
        height=HEIGHT,
    )
    widest = np.argsort(-result.shares[0])[:6]
    unscaled, scaled = SCALING_NAMES
    shares = charts.bars(
        [result.titles[i] for i in widest] * 2,
        result.shares[:, widest].ravel(),
        Axis(msg("Share of the squared distance"), format="%"),
        msg("How much each feature counts in the distance between samples, with and without scaling."),
        series=[unscaled] * len(widest) + [scaled] * len(widest),
        title=msg("The {n} widest of {d} features", n=len(widest), d=len(result.titles)),
    )
    return accuracy, shares
