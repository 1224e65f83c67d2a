"""Thyroid: the linear learning machine, beside the fixed-increment perceptron."""

import pandas as pd

from prcore.classify.error_correction import keep_best, learn, learning_machine_pass, perceptron_pass
from prcore.classify.linear import normalised
from prcore.classify.separability import widest_gap
from prcore.figures import thyroid as figures
from prcore.figures.thyroid import MEASURES, METHODS, TEST_TITLES
from prcore.notation import number, percent
from prcore.studies import thyroid as study
from prcore.studies.corrections import Run, Step
from prcore.studies.thyroid import TESTS, Assessment, Cohort, Training
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import thyroid as working
from ui.parts.corrections import LEARNING_MACHINE, PERCEPTRON, ending, jump_note

PATIENTS = {"hyper": msg("Hyper"), "hypo": msg("Hypo"), "both": msg("Both")}
KINDS = msg("Hyper: an overactive gland. Hypo: an underactive one.")
KEY = sentences(KINDS, *(msg("**{test}**: {title}.", test=test, title=title) for test, title in TEST_TITLES.items()))
EXAMPLES = {"RT3U": 96.0, "T4": 16.5, "T3": 3.4, "TSH": 1.1, "DTSH": 0.2}
METHOD = (normalised, learning_machine_pass)
POCKET = (keep_best, learn)


def ask_patients(lab: Experiment, id: str = "patients", default: str = "hyper") -> str:
    return lab.choice(id, msg("Patients"), PATIENTS, default, help=KINDS)


def ask_at_random(lab: Experiment) -> bool:
    return lab.toggle("random", msg("Pick the people at random"))


def people_columns(people: pd.DataFrame) -> dict[str, object]:
    return {msg("Row"): people["Row"], msg("Diagnosis"): people["Diagnosis"], **people[list(TESTS)]}


def narrate(method: str, run: Run, step: Step) -> str:
    if step.number == run.end:
        return ending(method, run)
    sample = step.samples[0]
    if method == LEARNING_MACHINE:
        action = msg("The learning machine finds sample {number} wrong and reflects its weights.", number=sample)
    elif step.y[-1] > 0:
        action = msg("The perceptron finds sample {number} wrong and adds it to its weights.", number=sample)
    else:
        action = msg("The perceptron finds sample {number} wrong and subtracts it from its weights.", number=sample)
    scores = {"before": number(step.scores_before[0], 3), "after": number(step.scores_after[0], 3)}
    if step.margins[step.rows[0]] > 0:
        return sentences(action, msg("The score goes from {before} to {after}.", **scores))
    return sentences(action, msg("The score goes from {before} to {after}, which is still wrong.", **scores))


def step_tables(lab: Experiment, training: Training, machine: Step, perceptron: Step) -> None:
    weights: dict[str, object] = {msg("Weights now"): METHODS}
    for name, *pair in zip([*TESTS, msg("Bias")], machine.after, perceptron.after, strict=True):
        weights[name] = pair
    lab.table(weights, formats={"*": ".4f"})
    numbers = range(1, len(training.rows) + len(training.test_rows) + 1)
    uses = [msg("Train")] * len(training.rows) + [msg("Test")] * len(training.test_rows)
    lab.table(
        {msg("Sample"): numbers, **people_columns(training.frame()), msg("Use"): uses},
        msg("Ten patients and ten normal people"),
        marked=[sample in machine.samples or sample in perceptron.samples for sample in numbers],
    )


def step_through(lab: Experiment) -> None:
    patients = ask_patients(lab)
    seed = lab.seed() if ask_at_random(lab) else None
    training = lab.run(study.train_both, cohort=Cohort(patients, 8, seed))
    last = max(run.end for run in training.runs)
    at = lab.stepper(msg("Step"), last, 1)
    steps = lab.run(study.step_both, training=training, number=at)
    machine, perceptron = steps.steps
    lab.draw(figures.scores, training=training, steps=steps)
    if at == 0:
        happened = msg(
            "Both methods start with every weight at 1, which gets {errors} of the {n} wrong.",
            errors=machine.errors,
            n=training.n,
        )
    else:
        happened = sentences(
            narrate(LEARNING_MACHINE, training.runs[0], machine),
            narrate(PERCEPTRON, training.runs[1], perceptron),
        )
    if at == last:
        to_try = msg("choose other patients. Which method needs fewer corrections?")
    elif all(run.converged for run in training.runs):
        to_try = msg("press Next until nothing is wrong. Can correcting one sample make another wrong?")
    else:
        to_try = msg("drag the step to the end. Here the limit on passes comes before a pass with no mistake.")
    lab.finding(happened, to_try)
    step_tables(lab, training, machine, perceptron)
    lab.caption(sentences(KEY, jump_note(*training.runs)))
    working.corrections(lab, training, machine, perceptron)
    lab.code(METHOD, perceptron_pass, POCKET, data=training.frame)


def rates_table(lab: Experiment, result: Assessment) -> None:
    columns = {msg("Measure"): [MEASURES[measure.name] for measure in result.measures]}
    for i, method in enumerate(METHODS):
        columns[method] = [
            msg("{right} of {n} ({share})", right=measure.right[i], n=measure.people, share=percent(measure.rates[i]))
            for measure in result.measures
        ]
    lab.table(columns)


def how_good(lab: Experiment) -> None:
    with lab.behind_button(msg("Train and test")):
        patients = ask_patients(lab)
        size = lab.slider("size", msg("People of each group to train on"), 2, 28, 8)
        at_random = ask_at_random(lab)
        seed = lab.seed()
    training = lab.run(study.train_both, cohort=Cohort(patients, size, seed if at_random else None))
    result = lab.run_slow(msg("Leaving each person out"), study.assess, training=training)
    lab.draw(figures.rates, result=result)
    rates_table(lab, result)
    lab.finding(
        msg(
            "The learning machine recognises {recognised} of its {trained} training samples and predicts {predicted} "
            "of the 4 test samples. On all {unseen} people that it has not seen, it is right for {share}.",
            recognised=result["training"].right[0],
            trained=result["training"].people,
            predicted=result["test"].right[0],
            unseen=result["unseen"].people,
            share=percent(result["unseen"].rates[0]),
        ),
        to_try=msg("pick the people at random, with several seeds. How far can four test samples be trusted?"),
    )
    others = msg(
        "Predictive ability is measured on the next two people of each group, and “everyone else” on all who were not "
        "trained on. Leave-one-out trains {n} times on the training and test samples together, and each time "
        "classifies the one person left out.",
        n=result["left_out"].people,
    )
    working.rates(lab, result, others)
    lab.code(METHOD, perceptron_pass, study.assess, data=training.frame)


def everyone(lab: Experiment) -> None:
    with lab.behind_button(msg("Train")):
        patients = ask_patients(lab, "group", "both")
        passes = lab.scale("passes", msg("Limit on passes"), (3, 10, 30, 100, 200), 100)
    training = lab.run(study.train_both, cohort=Cohort(patients, None), passes=passes)
    result = lab.run_slow(msg("Leaving each person out"), study.assess, training=training)
    lab.draw(figures.error_curves, training=training)
    if patients == "both":
        to_try = msg("train on one kind of patient. With both kinds no limit is enough, and the next tab shows why.")
    else:
        to_try = msg("train on both kinds of patient. Is any limit on passes enough?")
    lab.finding(
        sentences(
            msg("Both methods train on {n} people.", n=result["training"].people),
            ending(LEARNING_MACHINE, training.runs[0]),
            ending(PERCEPTRON, training.runs[1]),
        ),
        to_try,
    )
    rates_table(lab, result)
    working.pocket(lab, training)
    working.rates(
        lab, result, msg("Leave-one-out trains without each person in turn, and then classifies that person.")
    )
    lab.code(METHOD, perceptron_pass, POCKET, data=training.frame)


def why_not(lab: Experiment) -> None:
    patients = ask_patients(lab, "group", "both")
    across = lab.choice("across", msg("Horizontal axis"), TEST_TITLES, "T4")
    others = {test: title for test, title in TEST_TITLES.items() if test != across}
    up = lab.choice("up", msg("Vertical axis"), others, "RT3U")
    machines = lab.run(study.two_machines)
    result = lab.run(study.find_overlap, patients=patients)
    lab.draw(figures.overlap, result=result, across=across, up=up)
    if result.separable:
        happened = msg(
            "With all five tests, one hyperplane separates {kind} from normal, so training ends after enough passes.",
            kind=patients,
        )
        to_try = msg("choose both kinds of patient. Can one hyperplane still separate them from normal people?")
    else:
        happened = msg(
            "A weighted average of {patients} patients has the same five test values as a weighted average of "
            "{normals} normal people. No hyperplane can put that point on both of its sides.",
            patients=result.patients.size,
            normals=result.normals.size,
        )
        to_try = msg("plot total thyroxine. Where do the normal people lie, compared with the two kinds of patient?")
    remedy = msg(
        "Two machines, one for each kind of patient, learn to get {right} of the {n} right.",
        right=machines.right,
        n=machines.people,
    )
    lab.finding(sentences(happened, remedy), to_try)
    lab.caption(
        msg("A hyperplane is a flat boundary, such as a line for two tests. The chart shows only two of the five.")
    )
    if not result.separable:
        people = people_columns(study.people(result.rows[result.proof.rows]))
        lab.table({**people, msg("Share"): result.proof.shares}, msg("The people in the two averages"))
    working.overlap(lab, result)
    lab.code((normalised, widest_gap), data=result.frame)


def ask_value(lab: Experiment, test: str) -> float:
    least = -10.0 if test == "DTSH" else 0.0
    return lab.number(test.lower(), test, least, 200.0, EXAMPLES[test], 0.1, help=TEST_TITLES[test])


def diagnose(lab: Experiment) -> None:
    with lab.side_by_side():
        values = tuple(ask_value(lab, test) for test in TESTS)
    trained = lab.choice("trained", msg("Train on"), {"all": msg("Everyone"), "few": msg("8 of each group")})
    machines = lab.run(study.two_machines, size=8 if trained == "few" else None)
    result = lab.run(study.diagnose, machines=machines, values=values)
    lab.warning(msg("For teaching only. This is not a medical device: never use it to judge anyone's health."))
    lab.draw(figures.contributions, result=result)
    hyper, hypo = (number(score, 3) for score in result.scores)
    scores = msg("The scores are {hyper} for hyper and {hypo} for hypo.", hyper=hyper, hypo=hypo)
    if len(result.verdicts) == 2:
        verdict = msg("Both machines say “patient”, so the decision is **unclear**.")
    else:
        verdict = msg("So the decision is **{name}**.", name=result.verdicts[0] if result.verdicts else "normal")
    unusual = msg("No training sample has such an extreme value of {tests}.", tests=listed(result.unusual))
    lab.finding(
        sentences(scores, verdict, unusual if result.unusual else None),
        to_try=msg("set T4 to 3 and T3 to 1. Does training on fewer people change the decision?"),
    )
    lab.caption(KEY)
    working.diagnosis(lab, machines, result)
    lab.code(METHOD, study.diagnose, data=machines.frame)


topic(
    "thyroid",
    msg(
        "Can five blood tests tell a thyroid patient from a normal person? The linear learning machine multiplies "
        "each test by a weight and adds them up. It changes its weights only when it gets someone wrong."
    ),
    credit("thyroid"),
    {
        "steps": (msg("Step through"), step_through),
        "test": (msg("How good is it?"), how_good),
        "everyone": (msg("All 215 people"), everyone),
        "why": (msg("Why no line fits"), why_not),
        "diagnose": (msg("Diagnose"), diagnose),
    },
)
