"""What a comparison comes to, in words: the score to expect, how replicates were treated, and the test for luck."""

import hashlib
from typing import Any

from streamlit.delta_generator import DeltaGenerator

from prcore.figures import classify_table as figures
from prcore.notation import number, percent, plain, tex
from prcore.studies.classify_table import testing
from prcore.studies.classify_table.testing import Comparison
from prcore.tabular.comparison import BASELINE
from prcore.tabular.methods import METHODS, title_of
from prcore.text.messages import msg, msg_as, plural, render, sentences
from ui.experiment import Experiment
from ui.tables.table_task import NO_GROUP, Task, group_option

FEW_SHUFFLES = 19
MANY_SHUFFLES = 99


def verdict(task: Task, result: Comparison) -> str:
    return sentences(_headline(result), _weakest_class(task, result), _replicates(task))


def _headline(result: Comparison) -> str:
    found = result.verdict
    numbers = {
        "name": title_of(found.best),
        "score": percent(found.expected.score),
        "low": percent(found.expected.low, 0),
        "high": percent(found.expected.high, 0),
        "baseline": percent(found.baseline),
    }
    if found.could_be_luck and found.balanced:
        return msg(
            "**No classifier is clearly better than chance, which is a balanced accuracy of {baseline}.** "
            "The best, {name}, is estimated at {score} after allowing for the choice, and that could be luck.",
            **numbers,
        )
    if found.could_be_luck:
        return msg(
            "**No classifier is clearly better than the {baseline} of always naming the commonest class.** "
            "The best, {name}, is estimated at {score} after allowing for the choice, and that could be luck.",
            **numbers,
        )
    if found.balanced:
        return msg(
            "**{name}** is best when every class counts alike. Allowing for the choice, expect a balanced accuracy "
            "of **{score}** ({low} to {high}), against {baseline} for always naming the commonest class.",
            **numbers,
        )
    return msg(
        "**{name}** is best. Allowing for the choice, expect it to get **{score}** of new samples right "
        "({low} to {high}), against {baseline} for always naming the commonest class.",
        **numbers,
    )


def _weakest_class(task: Task, result: Comparison) -> str | None:
    """Said where the classes are uneven, or where one is mostly missed."""
    recall = result.recall[result.weakest]
    if result.verdict.could_be_luck or (not result.verdict.balanced and recall >= 0.5):
        return None
    name = plain(task.classes[result.weakest])
    return msg("It finds {share} of “{name}”, its weakest class.", share=percent(recall, 0), name=name)


def _replicates(task: Task) -> str | None:
    group = task.plan.examples.group
    if task.test:
        return None
    if group is not None:
        return msg("Rows with the same “{column}” were held out together.", column=plain(group))
    if task.replicates is not None:
        return msg(
            "Rows with the same “{column}” were tested one by one, so the score is too high if they are replicates.",
            column=plain(task.replicates),
        )
    return None


def offer_undo(lab: Experiment, task: Task, place: DeltaGenerator) -> None:
    """One click between keeping the replicates that were found together and not doing so."""
    if task.replicates is None or task.test or lab.hides("group"):
        return
    if task.plan.examples.group is None:
        label = msg("Keep replicates together")
        option = group_option(task.replicates)
    else:
        label = msg("Undo: test the rows one by one")
        option = NO_GROUP
    place.button(render(label), key=lab.key("undo_group"), on_click=lab.mover(), args=({"group": option},))


def score_columns(result: Comparison) -> dict[str, list[Any]]:
    balanced = result.verdict.balanced
    trials = result.trials
    scores = [trial.measure(balanced) for trial in trials]
    return {
        msg("Classifier"): [title_of(trial.name) for trial in trials],
        figures.measure_name(balanced): [found.score for found in scores],
        msg_as("of an interval", "From"): [found.low for found in scores],
        msg_as("of an interval", "To"): [found.high for found in scores],
        figures.measure_name(not balanced): [trial.measure(not balanced).score for trial in trials],
        msg("Seconds"): [trial.seconds for trial in trials],
        msg("Note"): [trial.note for trial in trials],
    }


def show_scores(lab: Experiment, task: Task, result: Comparison) -> None:
    recall = {msg("Class"): task.classes, msg_as("a count", "Rows"): result.class_sizes, msg("Recall"): result.recall}
    title = msg("The share of each class found by {name}", name=title_of(result.verdict.best))
    lab.table(recall, title, {msg_as("a count", "Rows"): ",", "*": ".1%"})
    is_baseline = [trial.name == BASELINE for trial in result.trials]
    lab.table(score_columns(result), msg("The comparison"), {msg("Seconds"): ".2f", "*": ".1%"}, is_baseline)
    rivals = plural(
        "{n} other classifier is within its interval, and may be as good.",
        "{n} other classifiers are within its interval, and may be as good.",
        result.rivals,
    )
    lab.caption(
        sentences(
            msg("Logarithms, gaps, scaling and categories are learned inside each fold."),
            msg("The winner's own score has some luck in it, which the score to expect leaves out."),
            rivals if result.rivals else None,
        )
    )
    for id, method in METHODS.items():
        if id not in task.methods and (why := method.sits_out(len(task.classes), task.plan.folds)):
            lab.caption(msg("{name}. {note}", name=method.title, note=why))


def offer_permutations(lab: Experiment, task: Task) -> None:
    """It is slow, so it is run only when asked for, and asked for afresh for each comparison."""
    comparison = next(call for call, _ in reversed(lab.calls) if call.study is testing.judge)
    with lab.about(hashlib.sha256(repr(comparison).encode()).hexdigest()):
        shuffles = lab.read("shuffles", 0, {str(n): n for n in (FEW_SHUFFLES, MANY_SHUFFLES)}.__getitem__)
    lab.heading(msg("Could it be luck?"))
    lab.text(msg("A permutation test shuffles the labels, so that there is nothing to find, and compares again."))
    if shuffles < MANY_SHUFFLES:
        more = MANY_SHUFFLES if shuffles else FEW_SHUFFLES
        lab.place.button(
            render(msg("Shuffle the labels {times} times", times=more)),
            key=lab.key("shuffle"),
            icon=":material/shuffle:",
            on_click=lab.mover(),
            args=({"shuffles": str(more)},),
        )
    if not shuffles:
        return
    doing = msg("Shuffling the labels")
    result = lab.run_slow(doing, testing.shuffle_labels, plan=task.plan, methods=task.methods, shuffles=shuffles)
    lab.text(
        msg(
            "In five folds of {rows:,} rows, the best classifier scores {real} with the real labels, and {mean} on "
            "average with shuffled ones. Shuffles that did as well: {as_good} of {shuffles}, so **p = {p}**.",
            rows=result.rows,
            real=percent(result.real),
            mean=percent(result.mean),
            as_good=result.as_good,
            shuffles=shuffles,
            p=number(result.p_value, 2),
        )
    )
    if not result.as_good:
        lab.caption(msg("That is the smallest p that {shuffles} shuffles can give.", shuffles=shuffles))
    lab.draw(figures.shuffles, result=result, balanced=task.plan.balanced)


def show_working(lab: Experiment, result: Comparison) -> None:
    expected = result.verdict.expected
    own = result.best.measure(result.verdict.balanced).score
    lab.working(
        msg(
            "The winner's own score is $s$. Draw the held-out samples again and again, choose a winner on those "
            "drawn, and score it on the rest. Its mean shortfall there, with a quarter added because folds share "
            "their training rows, is the luck $L$ of winning. The score to expect is"
        ),
        r"a = s - L",
        rf"a = {tex(own, 3)} - {tex(result.luck, 2)} = {tex(expected.score, 3)}",
    )
    lab.working(
        msg(
            "The test is worth $n$ independent samples, which is fewer than its rows if they are replicates, if a "
            "rare class counts for more, or if $L$ is large. With $z = 1.96$, Wilson's 95% interval is"
        ),
        r"\frac{na + z^2/2 \pm z\sqrt{na(1-a) + z^2/4}}{n + z^2}",
        rf"n = {tex(round(expected.independent))} \quad\Rightarrow\quad {tex([expected.low, expected.high], 3)}",
    )
