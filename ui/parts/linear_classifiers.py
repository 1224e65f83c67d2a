"""The working of each tab on linear classifiers."""

from prcore.classify.separability import Separability
from prcore.notation import plain, term, tex
from prcore.studies.corrections import Run, Step
from prcore.studies.linear_classifiers import Descent, Problem, Squares, Update, Verdict
from prcore.text.messages import msg
from ui.experiment import Experiment
from ui.parts.corrections import new_weights
from ui.parts.formulas import dot_product, named
from ui.parts.samples import feature_columns


def _samples(lab: Experiment, problem: Problem, row: int) -> None:
    sign = "+" if problem.signs[row] > 0 else "-"
    lab.working(
        msg(
            "Append a 1 to each sample $x$. If it is in the second class ({second}), also multiply it by −1. With the "
            r"weights and bias $a = (w_1, w_2, b)$, a sample is then right when $a \cdot y > 0$. For sample {number}:",
            second=plain(problem.sample.present[1]),
            number=row + 1,
        ),
        r"y = \pm(x_1,\ x_2,\ 1)",
        f"y = {sign}{tex([*problem.sample.X[row], 1])} = {tex(problem.Y[row])}",
    )


def correction(lab: Experiment, problem: Problem, step: Step, batch: bool) -> None:
    _samples(lab, problem, int(step.rows[0]) if len(step.rows) else 0)
    result = new_weights(step) if len(step.rows) else f"a = {tex(step.after)}"
    if batch:
        lab.working(
            msg(r"The batch rule adds all the wrong samples at once, multiplied by the learning rate $\eta$."),
            r"a \leftarrow a + \eta \sum_{a \cdot y \le 0} y",
            result,
        )
        return
    lab.working(
        msg(
            "The single-sample rule visits the samples in turn. It adds each wrong one, multiplied by the learning "
            r"rate $\eta$."
        ),
        msg(r"a \leftarrow a + \eta\,y \quad \text{if } a \cdot y \le 0"),
        *(dot_product(step.before, step.y, step.margins_before[row]) for row in step.rows),
        result,
    )


def sample_table(lab: Experiment, problem: Problem, verdict: Verdict) -> None:
    sample = problem.sample
    y1, y2, y3 = problem.Y.T
    first: dict[str, object] = {msg("Sample"): range(1, problem.n + 1)}
    last = {msg("Class"): sample.y, "y₁": y1, "y₂": y2, "y₃": y3, "a·y": verdict.margins}
    features = feature_columns(sample.axes, sample.X, beside=[*first, *last])
    lab.table(first | features | last, msg("The augmented, sign-normalised samples y"), marked=verdict.wrong)


def criterion(lab: Experiment, problem: Problem, verdict: Verdict) -> None:
    row = int(verdict.margins.argmin())
    _samples(lab, problem, row)
    lab.working(
        msg(
            "The perceptron criterion $J$ adds up how wrong the wrong samples are. The perceptron moves down its slope."
        ),
        r"J(a) = -\sum_{a \cdot y \le 0} a \cdot y",
        named(
            msg("Sample {number}", number=row + 1), dot_product(verdict.weights, problem.Y[row], verdict.margins[row])
        ),
        f"J(a) = {tex(verdict.criterion)}",
    )


def pocket(lab: Experiment, problem: Problem, run: Run, proof: Separability) -> None:
    _samples(lab, problem, 0)
    lab.working(
        msg(
            "After each correction, count the errors $E$ of the weights $a$, and keep the best so far “in the pocket”."
        ),
        msg(r"a_\text{pocket} \leftarrow a \quad \text{if } E(a) < E(a_\text{pocket})"),
        msg(r"E(a_\text{{last}}) = E{weights} = {errors}", weights=tex(run.last_weights), errors=run.last_errors),
        msg(r"E(a_\text{{pocket}}) = E{weights} = {errors}", weights=tex(run.weights), errors=run.errors),
    )
    if proof.separable:
        return
    terms = [rf"{tex(share, 3)}\,{tex(y, 3)}" for share, y in zip(proof.shares, problem.Y[proof.rows], strict=True)]
    lab.working(
        msg(
            r"A linear program finds positive shares $\alpha_i$ with which some of the samples $y_i$ add up to 0. If "
            r"every $a \cdot y_i$ were above 0, their weighted sum could not be 0. So no weights get them all right."
        ),
        r"\sum_i \alpha_i\,y_i = 0",
        f"{' + '.join(terms)} = 0",
    )


def least_squares(lab: Experiment, problem: Problem, result: Squares) -> None:
    _samples(lab, problem, 0)
    lab.working(
        msg(
            r"Stack the samples $y$ as the rows of $Y$, and ask for each $a \cdot y$ to equal its margin in $t$. The "
            r"pseudo-inverse $Y^+$ gives the weights with the least squared error $\|Ya - t\|^2$. "
            "Margins of $n / n_i$, for a class with $n_i$ of the $n$ samples, give Fisher's direction."
        ),
        r"a = Y^+ t = (Y^\top Y)^+\,Y^\top t",
        f"a = {tex(result.gram)}^+ {tex(result.moments[:, None])} = {tex(result.fit.weights[:, None])}",
    )


def widrow_hoff(lab: Experiment, problem: Problem, descent: Descent, update: Update) -> None:
    row = update.sample - 1
    eta = tex(descent.eta)
    _samples(lab, problem, row)
    lab.working(
        msg(
            r"Update $m$ takes the next sample $y$, right or wrong, and moves $a \cdot y$ towards the margin 1. The "
            r"learning rate $\eta / m$ keeps shrinking. No matrix is inverted."
        ),
        r"a \leftarrow a + \frac{\eta}{m}\,(1 - a \cdot y)\,y",
        rf"a \leftarrow {tex(update.now.weights, 3)} + \frac{{{eta}}}{{{update.number}}} \times "
        rf"{term(update.error, 3)} \times {tex(problem.Y[row], 3)} = {tex(update.after, 3)}",
    )
    lab.working(
        msg(
            r"**Why it can diverge.** An update multiplies its sample's error by $1 - \eta\,\|y\|^2 / m$. That can "
            "make the error larger until $m$ passes the value below, which is huge if the features have large values."
        ),
        r"m = \eta \max \|y\|^2 / 2",
        rf"m = {eta} \times {tex(descent.longest)} / 2 = {tex(descent.overshoots, 3)}",
    )
    lab.working(
        msg(
            r"**Why it can be slow.** Let $\lambda$ be the smallest positive eigenvalue of $Y^\top Y / n$, where the "
            "rows of $Y$ are the $n$ samples. The slowest part of the gap shrinks by the power of $m$ below. "
            r"Features that lie far from 0, or are closely correlated, make $\lambda$ tiny."
        ),
        msg(r"\text{gap} \propto m^{-\eta\lambda}"),
        rf"\eta\lambda = {eta} \times {tex(descent.least_eigenvalue, 3)} = {tex(descent.rate, 3)}",
    )
