"""The working of each tab on the thyroid patients."""

from prcore.figures.thyroid import MEASURES, METHODS
from prcore.notation import term, tex
from prcore.studies.corrections import Step
from prcore.studies.thyroid import CLASSES, Assessment, Diagnosis, Machines, Overlap, Training
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment
from ui.parts.corrections import new_weights
from ui.parts.formulas import dot_product, named


def corrections(lab: Experiment, training: Training, machine: Step, perceptron: Step) -> None:
    row = int(machine.rows[0]) if len(machine.rows) else 0
    lab.working(
        msg(
            r"Each test $x_j$ is standardised by its mean $\mu_j$ and standard deviation $s_j$ in the 16 training "
            "samples. To get $y$, append a 1, and multiply by −1 for a normal person. The weights and bias "
            r"$a = (w, b)$ give the score $g(x) = w \cdot z + b$, and a sample is right when $a \cdot y > 0$. "
            "For sample {number}:",
            number=row + 1,
        ),
        r"z_j = \frac{x_j - \mu_j}{s_j}, \qquad y = \pm(z_1, \ldots, z_5,\ 1)",
        f"x = {tex(training.X[row])}",
        rf"\mu = {tex(training.means)}",
        f"s = {tex(training.deviations)}",
        f"y = {tex(training.runs[0].Y[row])}",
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
        lab.working(sentences(rule, msg("It makes no correction at this step.")), formula, f"a = {tex(step.after)}")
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
        msg(r"\text{rate} = \frac{\text{people classified correctly}}{\text{people classified}}"),
        *(
            named(MEASURES[measure.name], rf"\frac{{{measure.right[0]}}}{{{measure.people}}} = {tex(measure.rates[0])}")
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
            weights=tex(run.weights, 3),
        )
        lines.append(named(method, errors))
    lab.working(
        msg(
            "A pass visits everyone once, and corrects the weights $a$ at each mistake. The latest weights are often "
            "not the best. So after each correction the errors $E$ are counted, and the best weights so far are kept "
            "“in the pocket”. Those are the result if the limit on passes is reached."
        ),
        msg(r"a_\text{pocket} \leftarrow a \quad \text{if } E(a) < E(a_\text{pocket})"),
        *lines,
    )


def overlap(lab: Experiment, result: Overlap) -> None:
    if result.separable:
        lab.working(
            msg(
                "A linear program looks for weights $w$ and a bias $b$ that put every sample on its own side. It "
                "finds these, for the tests in their own units."
            ),
            msg(r"w \cdot x + b > 0 \text{ for patients}, \qquad w \cdot x + b < 0 \text{ for normal people}"),
            rf"w = {tex(result.w)}, \qquad b = {tex(result.b)}",
        )
        return
    lab.working(
        msg(
            r"A weighted average of people $x_i$ has shares $\alpha_i \ge 0$ that sum to 1. If a linear score $g$ is "
            "positive for every patient, it is positive for any such average of them. In the same way it is negative "
            "for any average of normal people. A linear program finds two averages that are equal, so no such $g$ "
            "exists."
        ),
        r"g\Big(\sum_i \alpha_i x_i\Big) = \sum_i \alpha_i\,g(x_i)",
        named(msg("Patients"), rf"\sum_i \alpha_i x_i = {tex(result.patients.average, 5)}"),
        named(msg("Normal people"), rf"\sum_i \alpha_i x_i = {tex(result.normals.average, 5)}"),
    )


def diagnosis(lab: Experiment, machines: Machines, result: Diagnosis) -> None:
    lines = []
    for name, training, z, score in zip(
        CLASSES[:2], machines.trainings, result.standardised, result.scores, strict=True
    ):
        lines.append(named(name, f"z = {tex(z, 3)}"))
        lines.append(dot_product(training.runs[0].weights, [*z, 1], score, "g"))
    lab.working(
        msg(
            "One hyperplane cannot separate both kinds of patient from normal people, so there is a learning machine "
            "for each. It standardises the tests to $z$ by its own training samples. Its weights $w$ and bias $b$ "
            "then give a score $g$, and it says “patient” if $g > 0$."
        ),
        r"g(x) = w_1 z_1 + \cdots + w_5 z_5 + b",
        *lines,
    )
