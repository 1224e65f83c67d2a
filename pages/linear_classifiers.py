"""Linear classifiers: the perceptron, least squares and the Widrow-Hoff rule."""

import numpy as np

from prcore.charts import Axis, Layer
from prcore.classify import error_correction, least_squares, separability, widrow_hoff
from prcore.classify.linear import normalised
from prcore.classify.perceptron import Perceptron
from prcore.display.blocks import Chart
from prcore.figures.plane import plane
from prcore.notation import count, number, term, tex
from prcore.studies import linear_classifiers as study
from prcore.studies.corrections import Run, Step
from prcore.studies.linear_classifiers import Problem, Scene, Verdict
from prcore.studies.plane import window_around
from prcore.studies.two_classes import line_ends
from prcore.text.lists import listed
from ui import charts
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import two_feature_data
from ui.views.corrections import dot_product, ending, error_curve, new_weights
from ui.views.straight_lines import boundary, dots, ringed

OWN_SETS = {"ten": ("Ten points", study.BY_HAND), "far": ("Separable, with a far group", study.FAR_GROUP)}
MARGINS = {"ones": "All 1", "balanced": "n / nᵢ", "own": "Your own"}
OUTCOMES = {
    "arrives": "The rule arrives close to least squares",
    "recovers": "The first steps overshoot wildly, but the rule recovers",
    "crawls": "The steps shrink before the weights have arrived, so the rule crawls",
    "blows up": "The first steps overshoot so far that the weights blow up",
}


def ask_problem(lab: Experiment, default: str, id: str = "standardise", standardise: bool = False) -> Problem:
    data = two_feature_data(lab, default, two_classes=True, n=30 if default == "separable" else 60, extra=OWN_SETS)
    return lab.run(study.prepare, data=data, standardise=lab.toggle(id, "Standardise the features", standardise))


def ask_run(lab: Experiment, problem: Problem) -> tuple[Run, bool]:
    rule = lab.choice("rule", "Correct for", {"single": "One sample", "batch": "A batch"})
    with lab.more():
        rho = lab.scale("rho", "Step size ρ", (0.01, 0.1, 0.5, 1, 2), 1)
        passes = lab.scale("passes", "Cap on passes", (1, 2, 5, 10, 20, 50, 100), 50)
        with lab.side_by_side():
            names = {"start1": "First w₁", "start2": "First w₂", "start_b": "First b"}
            start = tuple(lab.number(id, label, -100.0, 100.0, 0.0, 1.0) for id, label in names.items())
    run = lab.run(study.train_perceptron, problem=problem, rule=rule, rho=rho, passes=passes, start=start)
    return run, rule == "batch"


def judged(problem: Problem, verdict: Verdict, *lines: Layer, name: str = "Boundary") -> Chart:
    sample = problem.sample
    return plane(
        sample,
        charts.regions(verdict.regions),
        boundary(sample, verdict.weights, name=name),
        *lines,
        dots(sample),
        ringed(sample, verdict.wrong, "Wrong"),
        alt=f"The samples and a straight boundary, with {verdict.errors} on the wrong side ringed.",
    )


def margin_chart(problem: Problem, verdict: Verdict, *layers: Layer, reach: float = 0) -> Chart:
    numbers, margins = np.arange(1, len(problem.Y) + 1), verdict.margins
    _, heights = window_around(np.array([[0, 0], [0, reach], [0, margins.min()], [0, margins.max()]]))
    return charts.plot(
        charts.rules(y=0, dashed=False),
        charts.segments(numbers, 0, numbers, margins, problem.sample.y, opacity=0.5),
        charts.points(numbers, margins, problem.sample.y, size=55 if len(numbers) <= 40 else 20),
        *layers,
        x=Axis("Sample", (0, len(numbers) + 1), format="d"),
        y=Axis("a·y (right if above 0)", heights),
        classes=problem.sample.classes,
        alt="The product a·y for each sample, which is above zero for those on the right side.",
    )


def explain_samples(lab: Experiment, problem: Problem, row: int) -> None:
    first, second = problem.sample.present
    lab.working(
        f"Append a 1 to each sample $x$, and turn every sign if it is in the second class ({second}, not {first}). "
        rf"With the weights and bias $a = (w_1, w_2, b)$, any sample is then right when $a \cdot y > 0$. "
        f"For sample {row + 1}:",
        r"y = \pm(x_1,\ x_2,\ 1)",
        rf"y = {'+' if problem.signs[row] > 0 else '-'}{tex([*problem.sample.X[row], 1])} = {tex(problem.Y[row])}",
    )


def weight_space(scene: Scene) -> Chart:
    step, path, window = scene.step, scene.path, scene.weight_space.window
    limit = line_ends(step.y * [1, 1, step.after[2]], window) if len(step.rows) == 1 else np.empty((0, 2))
    moved = (step.before[:2] != step.after[:2]).any()
    return charts.plot(
        charts.shading(scene.weight_space, 1, (9, 6)),
        charts.line(limit[:, 0], limit[:, 1], dashed=True, width=1.2, name="a·y = 0"),
        charts.line(path[:, 0], path[:, 1], width=1, opacity=0.5, name="Path"),
        *(charts.arrows(step.before[0], step.before[1], step.after[0], step.after[1]) if moved else []),
        charts.points(step.after[0], step.after[1], size=25 if moved else 90, opacity=1),
        x="w₁",
        y="w₂",
        equal=True,
        title=f"Weight space, at b = {number(step.after[2], 3)}",
        alt="The path of the weights. Thicker grey means more errors, and purple none.",
    )


def narrate(run: Run, step: Step, batch: bool) -> str:
    if step.number == 0:
        return (
            f"The first weights get {step.errors} of {len(run.Y)} samples wrong. A sample with a·y = 0 counts as wrong."
        )
    if step.number == run.end:
        return f"The perceptron {ending(run)}."
    if batch:
        cause = f"{count(len(step.rows), 'sample is', 'samples are')} on the wrong side: add the sum"
    else:
        place = "the boundary" if step.margins_before[step.rows[0]] == 0 else "the wrong side"
        cause = f"sample {step.rows[0] + 1} is on {place}: add it"
    return (
        f"Correction {step.number} of {run.corrections:,}, in pass {step.in_pass}: {cause} to the weights. "
        f"That leaves {step.errors} wrong."
    )


def perceptron(lab: Experiment) -> None:
    problem = ask_problem(lab, "separable")
    run, batch = ask_run(lab, problem)
    scene = lab.run(study.show_step, problem=problem, run=run, number=lab.stepper("Step", run.end, 4))
    sample, step = problem.sample, scene.step
    lab.chart(
        plane(
            sample,
            charts.regions(scene.regions),
            *([boundary(sample, step.before, dashed=True, width=1.2, name="Before")] if len(step.rows) else []),
            boundary(sample, step.after, name="Now"),
            dots(sample),
            ringed(sample, step.rows, "Added"),
            title="Data space",
            alt=f"The samples and the boundary at step {step.number}, with {step.errors} on the wrong side.",
        ),
        weight_space(scene),
    )
    lab.finding(
        narrate(run, step, batch),
        "press Next until the weights land in the purple, where nothing is wrong."
        if run.converged
        else "step on. These weights never settle: “When no line fits” says why.",
    )
    lab.caption(
        f"{sample.origin} Weight space has three axes, so its shading is a slice at the present bias: thicker grey "
        "means more errors, and purple none."
        + (f" After correction {run.end - 1}, the steps jump to the end." if run.corrections >= run.end else "")
    )
    explain_samples(lab, problem, int(step.rows[0]) if len(step.rows) else 0)
    if batch:
        words = r"The batch rule adds all the wrong samples at once, times the step size $\rho$."
        formula = r"a \leftarrow a + \rho \sum_{a \cdot y \le 0} y"
    else:
        words = (
            r"The single-sample rule visits the samples in turn, and adds each wrong one times the step size $\rho$."
        )
        formula = r"a \leftarrow a + \rho\,y \quad \text{if } a \cdot y \le 0"
    test = [] if batch else [dot_product(step.before, step.y, step.margins_before[row]) for row in step.rows]
    lab.working(words, formula, *test, new_weights(step) if len(step.rows) else f"a = {tex(step.after)}")
    lab.code(error_correction, Perceptron, normalised, data=problem.frame)


def by_hand(lab: Experiment) -> None:
    problem = ask_problem(lab, "ten")
    defaults = {"w1": ("Weight w₁", 1.0), "w2": ("Weight w₂", 1.0), "b": ("Bias b", -2.0)}
    weights = tuple(lab.slider(id, label, -10.0, 10.0, start, 0.1) for id, (label, start) in defaults.items())
    verdict = lab.run(study.judge, problem=problem, weights=weights)
    lab.chart(judged(problem, verdict), margin_chart(problem, verdict))
    lab.finding(
        f"These weights get {verdict.errors} of {len(problem.Y)} samples wrong, and the perceptron criterion is "
        f"{number(verdict.criterion)}."
        + " A sample on the line counts as wrong, but adds nothing to the criterion."
        * (0 in verdict.margins),
        "lift every a·y above 0. Then double all three numbers: does the line move?",
    )
    lab.caption(problem.sample.origin)
    lab.table(
        {
            "Sample": range(1, len(problem.Y) + 1),
            **problem.frame(),
            **dict(zip(("y₁", "y₂", "y₃"), problem.Y.T, strict=True)),
            "a·y": verdict.margins,
        },
        "The augmented, sign-normalised samples y",
        marked=verdict.wrong,
    )
    row = int(verdict.margins.argmin())
    explain_samples(lab, problem, row)
    lab.working(
        "The perceptron criterion $J$ adds up how wrong the wrong samples are. The perceptron moves down its slope.",
        r"J(a) = -\sum_{a \cdot y \le 0} a \cdot y",
        rf"\text{{Sample {row + 1}: }}" + dot_product(verdict.weights, problem.Y[row], verdict.margins[row]),
        rf"J(a) = {tex(verdict.criterion)} \quad \text{{from {count(verdict.errors, 'sample')}}}",
    )
    lab.code(normalised, data=problem.frame)


def no_line(lab: Experiment) -> None:
    problem = ask_problem(lab, "overlapping")
    run, _ = ask_run(lab, problem)
    outcome = lab.run(study.explain, problem=problem, run=run)
    sample, proof = problem.sample, outcome.proof
    last = boundary(sample, run.last_weights, dashed=True, width=1.2, name="Last")
    named = charts.labels(sample.X[proof.rows, 0], sample.X[proof.rows, 1], proof.rows + 1, dy=-14, fontWeight="bold")
    lab.chart(judged(problem, outcome.kept, last, named, name="Kept"), error_curve(run))
    if proof.separable:
        reason = "These classes can be separated" + ("." if run.converged else ", so more passes would get there.")
    else:
        reason = (
            f"More passes cannot make it stop: no line gets all of samples {listed(np.sort(proof.rows) + 1)} right."
        )
    lab.finding(f"The perceptron {ending(run)}. {reason}", "change the cap on passes. Which line keeps moving?")
    lab.caption(sample.origin)
    explain_samples(lab, problem, 0)
    lab.working(
        "After each correction, count the errors $E$ of the weights $a$, and keep the best so far “in the pocket”.",
        r"a_\text{pocket} \leftarrow a \quad \text{if } E(a) < E(a_\text{pocket})",
        rf"E(a_\text{{last}}) = E{tex(run.last_weights)} = {run.last_errors}",
        rf"E(a_\text{{pocket}}) = E{tex(run.weights)} = {run.errors}",
    )
    if not proof.separable:
        lab.working(
            r"A linear program finds positive shares $\alpha_i$ with which some of the sign-normalised samples $y_i$ "
            r"cancel. If every $a \cdot y_i$ were above 0, their weighted sum could not be 0.",
            r"\sum_i \alpha_i\,y_i = 0",
            " + ".join(rf"{tex(s, 3)}\,{tex(y, 3)}" for s, y in zip(proof.shares, problem.Y[proof.rows], strict=True))
            + " = 0",
        )
    lab.code(error_correction, Perceptron, separability, data=problem.frame)


def squares(lab: Experiment) -> None:
    problem = ask_problem(lab, "far")
    sample, kind = problem.sample, lab.choice("margins", "Margin vector t", MARGINS)
    label = f"Margin for {sample.present[1]}, with 1 for {sample.present[0]}"
    ratio = lab.slider("ratio", label, 0.1, 5.0, 1.5, 0.1) if kind == "own" else 1
    result = lab.run(study.least_squares, problem=problem, kind=kind, ratio=ratio)
    fit, proof = result.fit, result.proof
    lines, remark = [], ""
    if fit.errors and proof.separable:
        lines = [boundary(sample, np.append(proof.w, proof.b), dashed=True, width=1.2, name="No errors")]
        remark = " Yet the dashed line gets none wrong: least squares also pays for samples far on the right side."
    targets = charts.points(np.arange(len(problem.Y)) + 1, result.targets, size=22, shape="diamond", name="Target t")
    lab.chart(
        judged(problem, fit, *lines, name="Least squares"),
        margin_chart(problem, fit, targets, reach=result.targets.max()),
    )
    lab.finding(
        f"Least squares gets {fit.errors} of {len(problem.Y)} samples wrong, with a squared error of "
        f"{number(result.squared_error)}.{remark}",
        "choose your own margins. Can you make least squares separate the classes?",
    )
    lab.caption(sample.origin)
    explain_samples(lab, problem, 0)
    lab.working(
        r"Stack the samples $y$ as the rows of $Y$, and ask each for $a \cdot y$ equal to its margin in $t$. The "
        r"pseudo-inverse $Y^+$ gives the weights with the least squared error $\|Ya - t\|^2$. "
        "Margins of $n / n_i$, for a class with $n_i$ of the $n$ samples, give Fisher's direction.",
        r"a = Y^+ t = (Y^\top Y)^+\,Y^\top t",
        rf"a = {tex(result.gram)}^+ {tex(result.moments[:, None])} = {tex(fit.weights[:, None])}",
    )
    lab.code(least_squares, data=problem.frame)


def widrow(lab: Experiment) -> None:
    problem = ask_problem(lab, "overlapping", "scaled", True)
    rho = lab.scale("first_rho", "ρ, for a step size of ρ/k", (0.001, 0.01, 0.1, 0.3, 1, 3, 10), 1)
    descent = lab.run(study.widrow_hoff, problem=problem, rho=rho)
    updates, gaps, sample = descent.history.updates, descent.gaps.clip(1e-6), problem.sample
    at = lab.stepper("Snapshot", len(updates) - 1, 4, "snapshot")
    update = lab.run(study.next_update, problem=problem, descent=descent, snapshot=at)
    low, high = int(np.floor(np.log10(gaps.min()))), int(np.floor(np.log10(gaps.max()))) + 1
    decades = 10.0 ** np.arange(low, high + 1, 1 + (high - low) // 7)
    target = boundary(sample, descent.target, dashed=True, width=1.5, name="Least squares")
    lab.chart(
        judged(problem, update.now, target, name="Widrow-Hoff"),
        charts.plot(
            charts.line(updates + 1, gaps, name="Gap"),
            charts.rings(update.k, gaps[at], f"Before update {update.k:,}"),
            x=Axis("Update k", log=True, ticks=[10**power for power in range(len(str(updates[-1] + 1)))]),
            y=Axis("Gap in g(x) from least squares", (10.0**low, 10.0**high), True, "~g", ticks=decades.tolist()),
            alt=f"The gap from least squares against the number of updates. {OUTCOMES[descent.outcome]}.",
        ),
    )
    lab.finding(
        f"{OUTCOMES[descent.outcome]}: after {updates[-1]:,} updates the gap is {number(descent.gaps[-1], 2)}. "
        f"The picture is from just before update {update.k:,}, with {update.now.errors} wrong.",
        "choose Iris and stop standardising. Then lower ρ: it no longer blows up, but does it arrive?",
    )
    lab.caption(
        f"{sample.origin} Each method scores a sample by g(x) = w·x + b. The gap is the root mean square, over the "
        "samples, of the difference between their scores."
    )
    explain_samples(lab, problem, update.row)
    a, y = update.now.weights, problem.Y[update.row]
    lab.working(
        r"Update $k$ takes the next sign-normalised sample $y$, right or wrong, and moves $a \cdot y$ towards the "
        r"margin 1, with a step size $\rho / k$ that keeps shrinking. No matrix is inverted.",
        r"a \leftarrow a + \frac{\rho}{k}\,(1 - a \cdot y)\,y",
        rf"a \leftarrow {tex(a, 3)} + \frac{{{tex(rho)}}}{{{update.k}}} \times {term(update.error, 3)} \times "
        rf"{tex(y, 3)} = {tex(update.after, 3)}",
    )
    lab.working(
        r"**Why it can blow up.** An update multiplies its sample's error by $1 - \rho\,\|y\|^2 / k$. That can make "
        "the error larger until $k$ passes this value, which is huge for features in large units.",
        r"k = \rho \max \|y\|^2 / 2",
        rf"k = {tex(rho)} \times {tex(2 * descent.overshoots / rho)} / 2 = {tex(descent.overshoots, 3)}",
    )
    lab.working(
        r"**Why it can crawl.** Let $\lambda$ be the least eigenvalue of $Y^\top Y / n$, where the rows of $Y$ are the "
        r"$n$ samples. The slowest part of the gap shrinks by this power of $k$. "
        r"Features that lie far from 0, or are closely correlated, make $\lambda$ tiny.",
        r"\text{gap} \propto k^{-\rho\lambda}",
        rf"\rho\lambda = {tex(rho)} \times {tex(descent.rate / rho, 3)} = {tex(descent.rate, 3)}",
    )
    lab.code(widrow_hoff, data=problem.frame)


topic(
    "linear_classifiers",
    "How can a machine find a line between two classes? The perceptron moves its line at each mistake. Least "
    "squares solves for a line in one go, and the Widrow-Hoff rule creeps up on that same line.",
    "Simulated points, two columns of a bundled dataset, or points that you click in.",
    {
        "perceptron": ("Perceptron", perceptron),
        "samples": ("Set the line by hand", by_hand),
        "pocket": ("When no line fits", no_line),
        "squares": ("Least squares", squares),
        "widrow": ("Widrow-Hoff", widrow),
    },
)
