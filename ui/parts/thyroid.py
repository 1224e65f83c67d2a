"""The working of each tab on the learning machine."""

from prcore.figures.thyroid import MEASURES, METHODS
from prcore.notation import plain, term, tex
from prcore.studies.corrections import Step
from prcore.studies.thyroid import Assessment, Diagnosis, Machines, Overlap, Training
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment
from ui.parts.corrections import new_weights
from ui.parts.formulas import dot_product, in_text, named
from ui.parts.samples import vector


def corrections(lab: Experiment, training: Training, machine: Step, perceptron: Step) -> None:
    row = int(machine.rows[0]) if len(machine.rows) else 0
    lab.working(
        msg(
            r"Each feature $x_j$ is standardised by its mean $\mu_j$ and standard deviation $s_j$ in the {n} training "
            "samples. To get $y$, append a 1, and multiply by −1 for the class “{name}”. The weights and bias "
            r"$a = (w, b)$ give the score $g(x) = w \cdot z + b$, and a sample is right when $a \cdot y > 0$. "
            "For sample {number}:",
            n=training.n,
            name=plain(training.groups.negative),
            number=row + 1,
        ),
        r"z_j = \frac{x_j - \mu_j}{s_j}, \qquad y = \pm(z_1, \ldots, z_d,\ 1)",
        f"x = {vector(training.X[row])}",
        rf"\mu = {vector(training.means)}",
        f"s = {vector(training.deviations)}",
        f"y = {vector(training.runs[0].Y[row])}",
    )
    _correction(
        lab,
        machine,
        msg(r"The learning machine reflects the weights, so that $a \cdot y$ keeps its size and changes its sign."),
        r"a \leftarrow a + \eta\,y, \qquad \eta = -\frac{2\,a \cdot y}{y \cdot y}",
        reflects=True,
    )
    _correction(
        lab,
        perceptron,
        msg(r"The perceptron always uses the same learning rate $\eta$."),
        r"a \leftarrow a + \eta\,y, \qquad \eta = 1",
        reflects=False,
    )


def _correction(lab: Experiment, step: Step, rule: str, formula: str, reflects: bool) -> None:
    if not len(step.rows):
        lab.working(sentences(rule, msg("It makes no correction at this step.")), formula, f"a = {vector(step.after)}")
        return
    margin = step.margins_before[step.rows[0]]
    lines = [dot_product(step.before, step.y, margin)]
    if reflects:
        lines.append(rf"\eta = -\frac{{2 \times {term(margin)}}}{{{tex(step.y @ step.y)}}} = {tex(step.eta)}")
    where = msg("In pass {in_pass}, for sample {number}:", in_pass=step.in_pass, number=step.samples[0])
    lab.working(sentences(rule, where), formula, *lines, new_weights(step))


def rates(lab: Experiment, result: Assessment, others: str) -> None:
    lab.working(
        sentences(
            msg("The recognition rate is measured on the training samples, so it is too optimistic."),
            others,
            msg("For the learning machine:"),
        ),
        msg(r"\text{rate} = \frac{\text{samples classified correctly}}{\text{samples classified}}"),
        *(
            named(
                MEASURES[measure.name], rf"\frac{{{measure.right[0]}}}{{{measure.samples}}} = {tex(measure.rates[0])}"
            )
            for measure in result.measures
        ),
    )


def pocket(lab: Experiment, training: Training) -> None:
    lines = []
    for method, run in zip(METHODS, training.runs, strict=True):
        errors = msg(
            r"E(a_\text{{last}}) = {last}, \quad E(a_\text{{pocket}}) = {best}, \quad a_\text{{pocket}} = {weights}",
            last=run.last_errors,
            best=run.errors,
            weights=vector(run.weights, 3),
        )
        lines.append(named(method, errors))
    lab.working(
        msg(
            "A pass visits every sample once, and corrects the weights $a$ at each mistake. The latest weights are "
            "often not the best. So after each correction the errors $E$ are counted, and the best weights so far are "
            "kept “in the pocket”. Those are the result if the limit on passes is reached."
        ),
        msg(r"a_\text{pocket} \leftarrow a \quad \text{if } E(a) < E(a_\text{pocket})"),
        *lines,
    )


def overlap(lab: Experiment, result: Overlap) -> None:
    negative = result.groups.negative
    if result.separable:
        lab.working(
            msg(
                "A linear program looks for weights $w$ and a bias $b$ that put every sample on its own side. It "
                "finds these, for the features in their own units."
            ),
            msg(
                r"w \cdot x + b < 0 \text{{ for {name}}}, \qquad w \cdot x + b > 0 \text{{ for the others}}",
                name=in_text(negative),
            ),
            rf"w = {vector(result.w)}, \qquad b = {tex(result.b)}",
        )
        return
    lab.working(
        msg(
            r"A weighted average of samples $x_i$ has shares $\alpha_i \ge 0$ that sum to 1. If a linear score $g$ is "
            "positive for every sample of one group, it is positive for any such average of them. In the same way it "
            "is negative for any average of the other group. A linear program finds two averages that are equal, so "
            "no such $g$ exists."
        ),
        r"g\Big(\sum_i \alpha_i x_i\Big) = \sum_i \alpha_i\,g(x_i)",
        named(listed(result.groups.positive), rf"\sum_i \alpha_i x_i = {vector(result.positives.average, 5)}"),
        named(negative, rf"\sum_i \alpha_i x_i = {vector(result.negatives.average, 5)}"),
    )


def diagnosis(lab: Experiment, machines: Machines, result: Diagnosis) -> None:
    lines = []
    for i, training in enumerate(machines.trainings):
        z = result.standardised[i]
        lines.append(named(machines.classes[i], f"z = {vector(z, 3)}"))
        lines.append(dot_product(training.runs[0].weights, [*z, 1], result.scores[i], "g"))
    lab.working(
        msg(
            "Each class other than “{name}” has a learning machine of its own. It standardises the $d$ features to "
            "$z$ by its own training samples. Its weights $w$ and bias $b$ then give a score $g$, and it chooses its "
            "own class if $g > 0$.",
            name=plain(machines.negative),
        ),
        r"g(x) = w_1 z_1 + \cdots + w_d z_d + b",
        *lines,
    )
