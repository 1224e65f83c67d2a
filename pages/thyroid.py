"""Thyroid: the linear learning machine, beside the fixed-increment perceptron."""

import numpy as np

from prcore.charts import Axis
from prcore.classify import error_correction, separability
from prcore.classify.learning_machine import LinearLearningMachine
from prcore.classify.perceptron import Perceptron
from prcore.display.blocks import Chart
from prcore.evaluate.cross_validation import leave_one_out
from prcore.notation import count, number, percent, term, tex
from prcore.studies import thyroid as study
from prcore.studies.corrections import Run, Step
from prcore.studies.thyroid import CLASSES, METHODS, TESTS, Assessment, Cohort, Training
from prcore.text.lists import listed
from ui import charts
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.views.corrections import dot_product, ending, error_curve, new_weights

PATIENTS = {"hyper": "Hyper", "hypo": "Hypo", "both": "Both"}
KINDS = "Hyper: an overactive gland. Hypo: an underactive one."
KEY = " ".join([KINDS, *(f"**{name}**: {words}." for name, words in TESTS.items())])
PALETTE = (*CLASSES, "", *METHODS)
EXAMPLES = {"RT3U": 96.0, "T4": 16.5, "T3": 3.4, "TSH": 1.1, "DTSH": 0.2}


def ask_patients(lab: Experiment, id: str = "patients", default: str = "hyper") -> str:
    return lab.choice(id, "Patients", PATIENTS, default, help=KINDS)


def ask_seed(lab: Experiment) -> int | None:
    return lab.seed() if lab.toggle("random", "Pick the people at random") else None


def score_chart(training: Training, method: str, run: Run, step: Step) -> Chart:
    signs, person = run.Y[:, -1], np.arange(1, len(run.Y) + 1)
    before, now = signs * step.margins_before, signs * step.margins
    reach = 1.1 * np.abs(run.history.weights @ run.Y.T).max()
    return charts.plot(
        charts.rectangles(0, 0, len(person) + 1, reach, opacity=0.07),
        charts.labels(
            len(person) + 0.7, [0.9 * reach, -0.9 * reach], ["Says patient", "Says normal"], align="right", dy=0
        ),
        charts.rules(y=0, dashed=False),
        charts.segments(person, 0, person, now, training.diagnoses, width=2.5, opacity=0.6),
        charts.points(person, now, training.diagnoses, size=80, opacity=1),
        charts.points(person[step.rows], before[step.rows], size=90, shape="cross", name="Before this step"),
        charts.rings(person[step.margins <= 0], now[step.margins <= 0], "Wrong", size=300),
        x=Axis("Training sample", (0, len(person) + 1), format="d"),
        y=Axis("Score g(x)", (-reach, reach)),
        classes=CLASSES,
        title=f"{method}: {step.errors} wrong",
        alt=f"{method}: the score of each training sample at step {step.number}, with {step.errors} wrong.",
    )


def narrate(method: str, run: Run, step: Step) -> str:
    if step.number == run.end:
        return f"The {method.lower()} {ending(run)}."
    row = step.rows[0]
    fixed_step = "adds it to its weights" if run.Y[row, -1] > 0 else "subtracts it from its weights"
    action = "reflects its weights" if method == METHODS[0] else fixed_step
    was, now = (number(run.Y[row, -1] * margins[row], 3) for margins in (step.margins_before, step.margins))
    move = f"the score goes from {was} to {now}" + ("" if step.margins[row] > 0 else ", which is still wrong")
    return f"The {method.lower()} finds sample {row + 1} wrong and {action}: {move}."


def step_through(lab: Experiment) -> None:
    patients, seed = ask_patients(lab), ask_seed(lab)
    training = lab.run(study.train_both, cohort=Cohort(patients, 8, seed))
    at = lab.stepper("Step", max(run.end for run in training.runs), 1)
    steps = lab.run(study.step_both, training=training, number=at).steps
    both = list(zip(METHODS, training.runs, steps, strict=True))
    lab.chart(*(score_chart(training, *each) for each in both))
    lab.finding(
        " ".join(narrate(*each) for each in both)
        if at
        else f"Both methods start with every weight at 1, which gets {steps[0].errors} of the 16 samples wrong.",
        to_try="press Next until nothing is wrong. Can putting one sample right spoil another?"
        if all(run.converged for run in training.runs)
        else "drag the step to the end. Here the cap on passes comes before a pass with no mistake.",
    )
    weights = np.array([step.after for step in steps]).T
    lab.table({"Weights now": METHODS, **dict(zip([*TESTS, "Bias"], weights, strict=True))}, formats={"*": ".4f"})
    frame = training.frame()
    lab.table(
        {"Sample": range(1, len(frame) + 1), **frame},
        "Ten patients and ten normal people",
        marked=np.isin(np.arange(len(frame)), [row for step in steps for row in step.rows]),
    )
    lab.caption(KEY)
    row = int(steps[0].rows[0]) if len(steps[0].rows) else 0
    lab.working(
        r"Each test $x_j$ is standardised by its mean $\mu_j$ and standard deviation $s_j$ in the 16 training samples. "
        "Append a 1, and turn every sign for a normal person, to get $y$. The weights and bias $a = (w, b)$ give the "
        rf"score $g(x) = w \cdot z + b$, and a sample is right when $a \cdot y > 0$. For sample {row + 1}:",
        r"z_j = \frac{x_j - \mu_j}{s_j}, \qquad y = \pm(z_1, \ldots, z_5,\ 1)",
        f"x = {tex(frame[list(TESTS)].iloc[row])}",
        rf"\mu = {tex(training.means)}",
        f"s = {tex(training.deviations)}",
        rf"y = {tex(training.runs[0].Y[row])}",
    )
    rules = (
        (
            r"The learning machine reflects the weights, so that $a \cdot y$ keeps its size and changes its sign.",
            r"a \leftarrow a + \rho\,y, \qquad \rho = -\frac{2\,a \cdot y}{y \cdot y}",
        ),
        (r"The perceptron always takes the same step size $\rho$.", r"a \leftarrow a + \rho\,y, \qquad \rho = 1"),
    )
    for (method, _, step), (words, formula) in zip(both, rules, strict=True):
        if not len(step.rows):
            lab.working(f"{words} It has nothing to correct at this step.", formula, f"a = {tex(step.after)}")
            continue
        margin = step.margins_before[step.rows[0]]
        size = rf"\rho = -\frac{{2 \times {term(margin)}}}{{{tex(step.y @ step.y)}}} = {tex(step.rho)}"
        lab.working(
            f"{words} In pass {step.in_pass}, for sample {step.rows[0] + 1}:",
            formula,
            dot_product(step.before, step.y, margin),
            *([size] if method == METHODS[0] else []),
            new_weights(step),
        )
    lab.code(error_correction, LinearLearningMachine, Perceptron, data=training.frame)


def scores_table(lab: Experiment, result: Assessment) -> None:
    def column(i: int) -> list[str]:
        return [
            f"{result.right[name][i]} of {n} ({percent(result.right[name][i] / n)})"
            for name, n in result.totals.items()
        ]

    lab.table({"Measure": list(result.totals), METHODS[0]: column(0), METHODS[1]: column(1)})


def explain_rates(lab: Experiment, result: Assessment, words: str) -> None:
    lab.working(
        "The recognition rate is judged on the training samples, so it flatters. " + words,
        r"\text{rate} = \frac{\text{people judged rightly}}{\text{people judged}}",
        *(
            rf"\text{{{name}, learning machine}} = \frac{{{right}}}{{{n}}} = {tex(right / n)}"
            for (name, n), (right, _) in zip(result.totals.items(), result.right.values(), strict=True)
        ),
    )


def how_good(lab: Experiment) -> None:
    with lab.behind_button("Train and test"):
        patients, size = ask_patients(lab), lab.slider("size", "People of each group to train on", 2, 28, 8)
        at_random, seed = lab.toggle("random", "Pick the people at random"), lab.seed()
    training = lab.run(study.train_both, cohort=Cohort(patients, size, seed if at_random else None))
    result = lab.run_slow("Leaving each person out", study.assess, training=training)
    right, totals = {name: counts[0] for name, counts in result.right.items()}, result.totals
    lab.chart(
        charts.bars(
            np.repeat([f"{name} ({n} people)" for name, n in totals.items()], 2),
            [each / n for name, n in totals.items() for each in result.right[name]],
            Axis("Judged rightly", (0, 1), format="%"),
            "The share of people that each method judges rightly, by four measures.",
            series=METHODS * len(totals),
            classes=PALETTE,
        )
    )
    scores_table(lab, result)
    lab.finding(
        f"The learning machine recognises {right['Recognition rate']} of its {2 * size} training samples and predicts "
        f"{right['Predictive ability']} of the 4 test samples. On all {totals['Everyone else']} people that it has "
        f"not seen, it is right for {percent(right['Everyone else'] / totals['Everyone else'])}.",
        to_try="pick the people at random, with several seeds. How far can four test samples be trusted?",
    )
    explain_rates(
        lab,
        result,
        "Predictive ability is judged on the next two people of each group, and “everyone else” on all who were not "
        f"trained on. Leave-one-out trains {totals['Leave-one-out']} times on the training and test samples together, "
        "and each time judges the one person left out.",
    )
    lab.code(error_correction, leave_one_out, data=training.frame)


def everyone(lab: Experiment) -> None:
    with lab.behind_button("Train"):
        patients, passes = (
            ask_patients(lab, "group", "both"),
            lab.scale("passes", "Cap on passes", (3, 10, 30, 100, 200), 100),
        )
    training = lab.run(study.train_both, cohort=Cohort(patients, None), passes=passes)
    result = lab.run_slow("Leaving each person out", study.assess, training=training)
    pairs = list(zip(METHODS, training.runs, strict=True))
    lab.chart(*(error_curve(run, method, 330) for method, run in pairs))
    lab.finding(
        f"On {len(training.rows)} people, the learning machine {ending(training.runs[0])}. "
        f"The perceptron {ending(training.runs[1])}.",
        to_try="train on one kind of patient. With both kinds no cap is enough, and the next tab shows why.",
    )
    scores_table(lab, result)
    lab.working(
        "A pass visits everyone once, and corrects the weights $a$ at each mistake. The latest weights are often not "
        "the best. So after each correction the errors $E$ are counted, and the best weights so far are kept "
        "“in the pocket”. Those are the result if the cap is reached.",
        r"a_\text{pocket} \leftarrow a \quad \text{if } E(a) < E(a_\text{pocket})",
        *(
            rf"\text{{{method}: }} E(a_\text{{last}}) = {run.last_errors}, \quad E(a_\text{{pocket}}) = {run.errors}, "
            rf"\quad a_\text{{pocket}} = {tex(run.weights, 3)}"
            for method, run in pairs
        ),
    )
    explain_rates(lab, result, "Leave-one-out trains without each person in turn, and then judges that person.")
    lab.code(error_correction, leave_one_out, data=training.frame)


def why_not(lab: Experiment) -> None:
    patients = ask_patients(lab, "group", "both")
    across = lab.choice("across", "Across", TESTS, "T4")
    up = lab.choice("up", "Up", {name: words for name, words in TESTS.items() if name != across}, "RT3U")
    machines, result = lab.run(study.two_machines), lab.run(study.find_overlap, patients=patients)
    proof, shown = result.proof, [list(TESTS).index(name) for name in (across, up)]
    x, y = result.X[:, shown].T
    layers = [charts.points(x, y, result.diagnoses, size=40, opacity=0.85 if proof.separable else 0.4)]
    if not proof.separable:
        rows, (mid_x, mid_y) = proof.rows, proof.point[shown]
        layers += [
            charts.segments(x[rows], y[rows], mid_x, mid_y, result.diagnoses[rows], width=2),
            charts.points(x[rows], y[rows], result.diagnoses[rows], size=110, opacity=1),
            charts.rings(x[rows], y[rows], "In the two blends", size=330),
            charts.points(mid_x, mid_y, size=220, opacity=1, shape="cross", name="Where the blends meet"),
        ]
    alt = f"{TESTS[up]} against {TESTS[across]}, with any people who prove that no hyperplane fits ringed."
    lab.chart(charts.plot(*layers, x=TESTS[across], y=TESTS[up], classes=CLASSES, alt=alt))
    remedy = f"Two machines, one for each kind of patient, learn to get {machines.right} of the 215 right."
    flat = "A hyperplane is a flat boundary: a line for two tests, and the like for five. The chart shows only two."
    to_try = "look at total thyroxine. Where do the normal people lie, beside the two kinds of patient?"
    if proof.separable:
        lab.finding(
            f"With all five tests, one hyperplane parts {patients} from normal, so training must end. {remedy}", to_try
        )
        lab.caption(flat)
        lab.working(
            "A linear program seeks weights $w$ and a bias $b$ that put every sample on its own side. It finds these, "
            "for the tests in their own units.",
            r"w \cdot x + b > 0 \text{ for patients}, \qquad w \cdot x + b < 0 \text{ for normal people}",
            rf"w = {tex(proof.w)}, \qquad b = {tex(proof.b)}",
        )
    else:
        blends = [result.blend(sign) for sign in (1, -1)]
        lab.finding(
            f"A blend of {count(len(blends[0][0]), 'patient')} has the same five test values as a blend of "
            f"{len(blends[1][0])} normal people. No hyperplane can put that point on both of its sides. {remedy}",
            to_try,
        )
        lab.caption(flat)
        lab.table({**study.people(result.rows[proof.rows]), "Share": proof.shares}, "The people in the two blends")
        lab.working(
            r"A blend is an average of people $x_i$, with shares $\alpha_i \ge 0$ that sum to 1. A linear score $g$ "
            "that is positive for every patient is positive for any blend of them, and likewise negative for normal "
            "people. A linear program finds two blends that are equal, so no such $g$ exists.",
            r"g\Big(\sum_i \alpha_i x_i\Big) = \sum_i \alpha_i\,g(x_i)",
            *(
                rf"\text{{{name}: }} \sum_i \alpha_i x_i = {tex(shares @ X, 5)}"
                for name, (shares, X) in zip(("Patients", "Normal people"), blends, strict=True)
            ),
        )
    lab.code(separability, data=result.frame)


def diagnose(lab: Experiment) -> None:
    with lab.side_by_side():
        values = tuple(
            lab.number(name.lower(), name, -10.0 if name == "DTSH" else 0.0, 200.0, EXAMPLES[name], 0.1, help=words)
            for name, words in TESTS.items()
        )
    size = {"all": None, "few": 8}[lab.choice("trained", "Train on", {"all": "Everyone", "few": "8 of each group"})]
    machines = lab.run(study.two_machines, size=size)
    result = lab.run(study.diagnose, machines=machines, values=values)
    kinds = CLASSES[:2]
    lab.warning("For teaching only. This is not a medical device: never use it to judge anyone's health.")
    lab.chart(
        *(
            charts.bars(
                [*TESTS, "Bias", "Score g(x)"],
                [*terms, score],
                "Contribution to the score",
                f"What each test adds to the score of the machine for {name} against normal.",
                series=[name if value > 0 else "normal" for value in (*terms, score)],
                classes=CLASSES,
                title=f"{name.title()} against normal",
            )
            for name, terms, score in zip(kinds, result.terms, result.scores, strict=True)
        )
    )
    verdict = {0: "normal", 1: "".join(result.verdicts), 2: "unclear, since both machines say “patient”"}
    lab.finding(
        f"The scores are {number(result.scores[0], 3)} for hyper and {number(result.scores[1], 3)} for hypo, so the "
        f"verdict is **{verdict[len(result.verdicts)]}**."
        + (f" No training sample has so extreme a value of {listed(result.unusual)}." if result.unusual else ""),
        to_try="lower T4 to 3 and T3 to 1. Does training on fewer people change the verdict?",
    )
    lab.caption(KEY)
    lab.working(
        "One hyperplane cannot part both kinds of patient from normal people, so there is a learning machine for "
        "each. It standardises the tests to $z$ by its own training samples. Its weights $w$ and bias $b$ then give a "
        "score $g$, and it says “patient” if $g > 0$.",
        r"g(x) = w_1 z_1 + \cdots + w_5 z_5 + b",
        *(rf"z_\text{{{name}}} = {tex(z, 3)}" for name, z in zip(kinds, result.standardised, strict=True)),
        *(
            dot_product(training.runs[0].weights, np.append(z, 1), score, rf"g_\text{{{name}}}")
            for name, training, z, score in zip(
                kinds, machines.trainings, result.standardised, result.scores, strict=True
            )
        ),
    )
    lab.code(error_correction, LinearLearningMachine, data=machines.frame)


topic(
    "thyroid",
    "Can five blood tests tell a thyroid patient from a normal person? The linear learning machine (LLM, and no "
    "language model) weighs the tests, adds them up, and changes its weights only when it gets someone wrong.",
    credit("thyroid"),
    {
        "steps": ("Step through", step_through),
        "test": ("How good is it?", how_good),
        "everyone": ("All 215 people", everyone),
        "why": ("Why no line fits", why_not),
        "diagnose": ("Diagnose", diagnose),
    },
)
