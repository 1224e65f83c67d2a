"""Thyroid: the linear learning machine, beside the fixed-increment perceptron."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from prcore.classify.error_correction import keep_best, learn, learning_machine_pass, perceptron_pass
from prcore.classify.linear import normalised
from prcore.classify.separability import widest_gap
from prcore.figures import thyroid as figures
from prcore.figures.thyroid import MEASURES, METHODS, TEST_TITLES
from prcore.notation import number, percent, plain
from prcore.studies import thyroid as study
from prcore.studies.corrections import Run, Step
from prcore.studies.measurements import Measurements
from prcore.studies.thyroid import Assessment, Diagnosis, Machines, Training
from prcore.text.lists import listed
from prcore.text.messages import msg, msg_as, sentences
from prcore.validation import Array
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.inputs import about_data
from ui.parts import thyroid as working
from ui.parts import thyroid_controls as controls
from ui.parts.corrections import LEARNING_MACHINE, PERCEPTRON, ending, jump_note
from ui.parts.samples import REPLICATES, feature_columns, note_origin
from ui.parts.thyroid_controls import FEW, KINDS

KEY = sentences(KINDS, *(msg("**{test}**: {title}.", test=test, title=title) for test, title in TEST_TITLES.items()))
LEAVING_OUT = msg("Leaving each sample out")
METHOD = (normalised, learning_machine_pass)
POCKET = (keep_best, learn)


def sample_columns(data: Measurements, rows: Array, more: Mapping[str, Any]) -> dict[str, Any]:
    """A table of some samples, with `more` columns before their features."""
    columns = {msg("Row"): data.rows[rows], msg("Class"): data.y[rows], **more}
    return columns | feature_columns(data.titles, data.X[rows], beside=columns)


def order_of(data: Measurements) -> str:
    return "grouped" if data.bundled else "mixed"


def note_table(lab: Experiment, data: Measurements) -> None:
    if not data.bundled:
        lab.caption(sentences(data.origin, msg("In training, the two groups are mixed evenly."), REPLICATES))


def about(data: Measurements) -> str:
    return KEY if data.bundled else data.origin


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
    both = np.array([machine.after, perceptron.after])
    method = msg("Weights now")
    bias = msg("Bias")
    weights = feature_columns(training.data.titles, both[:, :-1], beside=(method, bias))
    lab.table({method: METHODS, **weights, bias: both[:, -1]}, formats={"*": ".4f"})
    rows = np.append(training.rows, training.test_rows)
    numbers = range(1, len(rows) + 1)
    uses = [msg("Train")] * len(training.rows) + [msg("Test")] * len(training.test_rows)
    first: dict[str, Any] = {msg("Sample"): numbers}
    lab.table(
        first | sample_columns(training.data, rows, {**first, msg("Use"): uses}),
        msg("The samples: {n} of the table's {total} are used for training", n=training.n, total=len(training.data.y)),
        marked=[sample in machine.samples or sample in perceptron.samples for sample in numbers],
    )


def step_through(lab: Experiment) -> None:
    data = controls.ask_data(lab)
    groups = controls.ask_groups(lab, data)
    with lab.more():
        data = controls.ask_tests(lab, data)
        size = controls.ask_stepped_size(lab, data, groups)
        seed = lab.seed() if controls.ask_at_random(lab) else None
    order = "grouped" if data.bundled else "table"  # so that the steps follow a lab manual's
    training = lab.run(study.train_both, data=data, groups=groups, size=size, seed=seed, order=order)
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
        to_try = msg("choose other samples or features. Which method needs fewer corrections?")
    elif all(run.converged for run in training.runs):
        to_try = msg("press Next until nothing is wrong. Can correcting one sample make another wrong?")
    else:
        to_try = msg("drag the step to the end. Here the limit on passes comes before a pass with no mistake.")
    lab.finding(happened, to_try)
    step_tables(lab, training, machine, perceptron)
    lab.caption(sentences(about(data), jump_note(*training.runs)))
    working.corrections(lab, training, machine, perceptron)
    lab.code(METHOD, perceptron_pass, POCKET, data=training.frame)


def rates_table(lab: Experiment, result: Assessment) -> None:
    columns = {msg("Measure"): [MEASURES[measure.name] for measure in result.measures]}
    for i, method in enumerate(METHODS):
        columns[method] = [
            msg("{right} of {n} ({share})", right=measure.right[i], n=measure.samples, share=percent(measure.rates[i]))
            for measure in result.measures
        ]
    lab.table(columns)


def how_good(lab: Experiment) -> None:
    data = controls.ask_data(lab)
    with lab.behind_button(msg("Train and test")):
        groups = controls.ask_groups(lab, data)
        size = controls.ask_size(lab, data, groups)
        at_random = controls.ask_at_random(lab)
        seed = lab.seed()
    training = lab.run(
        study.train_both, data=data, groups=groups, size=size, seed=seed if at_random else None, order=order_of(data)
    )
    result = lab.run_slow(LEAVING_OUT, study.assess, training=training)
    lab.draw(figures.rates, result=result)
    rates_table(lab, result)
    lab.finding(
        msg(
            "The learning machine recognises {recognised} of its {trained} training samples and predicts {predicted} "
            "of the {tested} test samples. On all {unseen} samples that it has not seen, it is right for {share}.",
            recognised=result["training"].right[0],
            trained=result["training"].samples,
            predicted=result["test"].right[0],
            tested=result["test"].samples,
            unseen=result["unseen"].samples,
            share=percent(result["unseen"].rates[0]),
        ),
        to_try=msg("pick the samples at random, with several seeds. How far can so few test samples be trusted?"),
    )
    note_table(lab, data)
    others = msg(
        "Predictive ability is measured on the next two samples of each group, and “All the others” on all that were "
        "not trained on. Leave-one-out trains {n} times on the training and test samples together, and each time "
        "classifies the one sample left out.",
        n=result["left_out"].samples,
    )
    working.rates(lab, result, others)
    lab.code(METHOD, perceptron_pass, study.assess, data=training.frame)


def all_samples(lab: Experiment) -> None:
    data = controls.ask_data(lab)
    with lab.behind_button(msg("Train")):
        groups = controls.ask_groups(lab, data, "group", together=True)
        passes = lab.scale("passes", msg("Limit on passes"), (3, 10, 30, 100, 200), 100)
    training = lab.run(study.train_both, data=data, groups=groups, size=None, passes=passes, order=order_of(data))
    result = lab.run_slow(LEAVING_OUT, study.assess, training=training)
    lab.draw(figures.error_curves, training=training)
    if not data.bundled:
        to_try = msg("change the limit on passes. The next tab says whether any limit is enough.")
    elif len(groups.positive) > 1:
        to_try = msg("train on one kind of patient. With both kinds no limit is enough, and the next tab shows why.")
    else:
        to_try = msg("train on both kinds of patient. Is any limit on passes enough?")
    lab.finding(
        sentences(
            msg("Both methods train on {n} samples.", n=training.n),
            ending(LEARNING_MACHINE, training.runs[0]),
            ending(PERCEPTRON, training.runs[1]),
        ),
        to_try,
    )
    note_table(lab, data)
    rates_table(lab, result)
    working.pocket(lab, training)
    working.rates(
        lab, result, msg("Leave-one-out trains without each sample in turn, and then classifies that sample.")
    )
    lab.code(METHOD, perceptron_pass, POCKET, data=training.frame)


def ask_axes(lab: Experiment, data: Measurements) -> tuple[str, str | None]:
    titles = figures.feature_titles(data)
    if len(titles) == 1:
        return data.features[0], None
    with about_data(lab):
        across = lab.choice("across", msg("Horizontal axis"), titles, "T4" if data.bundled else None)
        del titles[across]
        return across, lab.choice("up", msg("Vertical axis"), titles)


def why_not(lab: Experiment) -> None:
    data = controls.ask_data(lab)
    groups = controls.ask_groups(lab, data, "group", together=True)
    across, up = ask_axes(lab, data)
    machines = lab.run(study.machine_for_each, data=data, negative=groups.negative, order=order_of(data))
    result = lab.run(study.find_overlap, data=data, groups=groups)
    lab.draw(figures.overlap, result=result, across=across, up=up)
    names = {"positive": listed(map(plain, groups.positive)), "negative": plain(groups.negative)}
    if result.separable:
        happened = msg(
            "With all the features, one hyperplane separates {positive} from {negative}, so training ends after "
            "enough passes.",
            **names,
        )
        to_try = msg("choose other classes. Can one hyperplane still separate them?")
    else:
        happened = msg(
            "A weighted average of {first} samples of {positive} has the same values as a weighted average of "
            "{second} samples of {negative}. No hyperplane can put that point on both of its sides.",
            first=result.positives.size,
            second=result.negatives.size,
            **names,
        )
        to_try = msg("plot other features. Where does {name} lie, compared with the rest?", name=names["negative"])
    remedy = msg(
        "With a separate machine for each class against {name}, {right} of the {n} samples are on the right side.",
        right=machines.right,
        n=machines.samples,
        name=names["negative"],
    )
    lab.finding(sentences(happened, remedy if len(machines.classes) > 1 else None), to_try)
    hidden = msg("The chart shows only two of the {d} features.", d=len(data.features))
    meaning = msg("A hyperplane is a flat boundary, such as a line for two features.")
    lab.caption(sentences(meaning, hidden if len(data.features) > 2 else None))
    note_origin(lab, data)
    if not result.separable:
        columns = sample_columns(
            data, result.rows[result.proof.rows], {msg_as("a proportion", "Share"): result.proof.shares}
        )
        lab.table(columns, msg("The samples in the two averages"))
    working.overlap(lab, result)
    lab.code((normalised, widest_gap), data=result.frame)


def diagnosis_in_words(machines: Machines, result: Diagnosis) -> str:
    scores = []
    for name, score in zip(machines.classes, result.scores, strict=True):
        scores.append(msg("{score} for {name}", score=number(score, 3), name=plain(name)))
    said = [msg("The score is {scores}.", scores=listed(scores))]
    if len(result.verdicts) > 1:
        said.append(msg("More than one score is positive, so the decision is **unclear**."))
    else:
        decision = result.verdicts[0] if result.verdicts else machines.negative
        said.append(msg("So the decision is **{name}**.", name=plain(decision)))
    if result.unusual:
        features = listed(map(plain, result.unusual))
        said.append(msg("No training sample has such an extreme value of {features}.", features=features))
    return sentences(*said)


def diagnose(lab: Experiment) -> None:
    data = controls.ask_data(lab)
    negative = controls.ask_negative(lab, data)
    values = controls.ask_sample(lab, data)
    sizes = {"all": msg("All the samples"), "few": msg("{n} of each group", n=FEW)}
    size = FEW if lab.choice("trained", msg("Train on"), sizes) == "few" else None
    machines = lab.run(study.machine_for_each, data=data, negative=negative, size=size, order=order_of(data))
    result = lab.run(study.diagnose, machines=machines, values=values)
    to_try = msg("change the value that contributes most, until the decision changes.")
    if data.bundled:
        lab.warning(msg("For teaching only. This is not a medical device: never use it to judge anyone's health."))
        to_try = msg("set T4 to 3 and T3 to 1. Does training on fewer people change the decision?")
    lab.draw(figures.contributions, machines=machines, result=result)
    lab.finding(diagnosis_in_words(machines, result), to_try)
    lab.caption(about(data))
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
        "everyone": (msg("All the samples"), all_samples),
        "why": (msg("Why no line fits"), why_not),
        "diagnose": (msg("A new sample"), diagnose),
    },
)
