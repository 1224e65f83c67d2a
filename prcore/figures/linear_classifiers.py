"""Charts of the perceptron, least squares and the Widrow-Hoff rule."""

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.display.blocks import Chart
from prcore.figures.corrections import error_curve
from prcore.figures.optional import only_if
from prcore.figures.plane import plane
from prcore.figures.straight_lines import boundary, dots, ringed
from prcore.notation import number
from prcore.studies.corrections import Run
from prcore.studies.linear_classifiers import Descent, Outcome, Problem, Scene, Squares, Update, Verdict
from prcore.studies.two_classes import line_ends
from prcore.text.messages import msg

LEAST_GAP = 1e-6  # that a log scale shows
GAP_TICKS = tuple(10.0**power for power in (*range(-6, 10), *range(10, 110, 10)))
UPDATE_TICKS = tuple(10**power for power in range(6))


def judged(problem: Problem, verdict: Verdict, *others: Layer, name: str, title: str = "") -> Chart:
    sample = problem.sample
    return plane(
        sample,
        charts.regions(verdict.regions),
        boundary(sample, verdict.weights, name=name),
        *others,
        dots(sample),
        ringed(sample, verdict.wrong, msg("Wrong")),
        alt=msg("The samples and a straight boundary, with rings around the {n} on the wrong side.", n=verdict.errors),
        title=title,
    )


def _margins(problem: Problem, verdict: Verdict, *others: Layer, reach: float = 0) -> Chart:
    numbers = np.arange(1, len(problem.Y) + 1)
    low = min(0, verdict.margins.min())
    high = max(reach, verdict.margins.max())
    pad = 0.08 * (high - low) or 1.0
    return charts.plot(
        charts.rules(y=0, dashed=False),
        charts.segments(numbers, 0, numbers, verdict.margins, problem.sample.y, opacity=0.5),
        charts.points(numbers, verdict.margins, problem.sample.y, size=55 if len(numbers) <= 40 else 20),
        *others,
        x=Axis(msg("Sample"), (0, len(numbers) + 1), format="d"),
        y=Axis(msg("a·y (right if above 0)"), (low - pad, high + pad)),
        classes=problem.sample.classes,
        alt=msg("The product a·y for each sample, which is above zero for those on the right side."),
    )


def _weight_space(scene: Scene) -> Chart:
    step = scene.step
    limit = np.empty((0, 2))  # the weights that would put this step's sample on the boundary
    if len(step.rows) == 1:
        limit = line_ends(step.y * [1, 1, step.after[2]], scene.weight_space.window)
    moved = (step.before[:2] != step.after[:2]).any()
    arrow = charts.arrows(step.before[0], step.before[1], step.after[0], step.after[1])
    return charts.plot(
        charts.shading(scene.weight_space, 1, (9, 6)),
        charts.line(limit[:, 0], limit[:, 1], dashed=True, width=1.2, name="a·y = 0"),
        charts.line(scene.path[:, 0], scene.path[:, 1], width=1, opacity=0.5, name=msg("Path")),
        *only_if(moved, *arrow),
        charts.points(step.after[0], step.after[1], size=25 if moved else 90, opacity=1),
        x="w₁",
        y="w₂",
        equal=True,
        title=msg("Weight space, at b = {bias}", bias=number(step.after[2], 3)),
        alt=msg("The path of the weights. Deeper grey means more errors, and purple means none."),
    )


def perceptron(problem: Problem, scene: Scene) -> tuple[Chart, Chart]:
    sample = problem.sample
    step = scene.step
    before = boundary(sample, step.before, dashed=True, width=1.2, name=msg("Before"))
    data_space = plane(
        sample,
        charts.regions(scene.regions),
        *only_if(len(step.rows) > 0, before),
        boundary(sample, step.after, name=msg("Now")),
        dots(sample),
        ringed(sample, step.rows, msg("Added")),
        title=msg("Data space"),
        alt=msg("The samples and the boundary at step {step}, with {n} wrong.", step=step.number, n=step.errors),
    )
    return data_space, _weight_space(scene)


def by_hand(problem: Problem, verdict: Verdict) -> tuple[Chart, Chart]:
    return judged(problem, verdict, name=msg("Boundary")), _margins(problem, verdict)


def pocket(problem: Problem, run: Run, outcome: Outcome) -> tuple[Chart, Chart]:
    last = boundary(problem.sample, run.last_weights, dashed=True, width=1.2, name=msg("Last"))
    x, y = problem.sample.X[outcome.proof.rows].T
    numbers = charts.labels(x, y, outcome.proof.samples, dy=-14, fontWeight="bold")
    return judged(problem, outcome.kept, last, numbers, name=msg("Kept")), error_curve(run)


def least_squares(problem: Problem, result: Squares) -> tuple[Chart, Chart]:
    separating = np.append(result.proof.w, result.proof.b)
    no_errors = boundary(problem.sample, separating, dashed=True, width=1.2, name=msg("No errors"))
    better = only_if(result.fit.errors > 0 and result.proof.separable, no_errors)
    numbers = np.arange(1, len(problem.Y) + 1)
    targets = charts.points(numbers, result.targets, size=22, shape="diamond", name=msg("Margin t"))
    return (
        judged(problem, result.fit, *better, name=msg("Least squares")),
        _margins(problem, result.fit, targets, reach=result.targets.max()),
    )


def widrow_hoff(problem: Problem, descent: Descent, update: Update) -> tuple[Chart, Chart]:
    gaps = descent.gaps.clip(LEAST_GAP)
    numbers = descent.history.updates + 1
    low = int(np.floor(np.log10(gaps.min())))
    high = int(np.floor(np.log10(gaps.max()))) + 1
    progress = charts.plot(
        charts.line(numbers, gaps, name=msg("Gap")),
        charts.rings(update.number, max(update.gap, LEAST_GAP), msg("Before update {m:,}", m=update.number)),
        x=Axis(msg("Update m"), log=True, ticks=UPDATE_TICKS),
        y=Axis(msg("Gap in g(x) from least squares"), (10.0**low, 10.0**high), log=True, format="~g", ticks=GAP_TICKS),
        alt=msg("The gap from least squares against the number of updates."),
    )
    target = boundary(problem.sample, descent.target, dashed=True, width=1.5, name=msg("Least squares"))
    return judged(problem, update.now, target, name=msg("Widrow-Hoff")), progress
