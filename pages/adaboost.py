"""AdaBoost: many weak learners make a strong one."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from prcore.classify import adaboost
from prcore.classify.tree.voting import vote
from prcore.errors import InputError
from prcore.figures import adaboost as figures
from prcore.io.csv_out import with_columns
from prcore.notation import number, percent
from prcore.studies import adaboost as study
from prcore.studies.adaboost import Boosted, Networks, Round
from prcore.studies.holdout import example_rows, source_titles
from prcore.studies.trees.outline import threshold_in_words
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import Needs, two_feature_data
from ui.parts import adaboost as parts
from ui.parts.own_table import ask_example, measurements_if_any, safe

TWO_CLASS_SOURCES = source_titles("rings", "moons", "overlapping", "xor", "breast_cancer")
SOURCES = TWO_CLASS_SOURCES | source_titles("blobs", "wine")
FEW = {"few": (msg("Ten points"), study.TEN_POINTS)}


def ask_networks(lab: Experiment) -> Networks:
    hidden = lab.slider("hidden", msg("Hidden units in each network"), 1, 5, Networks.hidden)
    epochs = lab.scale("epochs", msg("Epochs for each network"), (5, 10, 20, 50), Networks.epochs)
    return Networks(hidden, epochs, lab.seed())


def show_code(lab: Experiment, *learners: Any, data: Callable[[], pd.DataFrame]) -> None:
    steps = (adaboost.weighted_error, adaboost.vote_weight, adaboost.reweigh, adaboost.adaboost)
    lab.code(steps, vote, *learners, data=data)


def show_round(lab: Experiment, run: Boosted, learners: Any, to_try: str) -> None:
    if run.alphas[0] == 0:
        raise InputError(
            msg("No weak learner does better than chance here, so boosting cannot start. Change the data.")
        )
    t = lab.stepper(msg("Round"), len(run.alphas), 10)
    if t == 0:
        show_start(lab, run, to_try)
        show_code(lab, learners, data=run.sample.frame)
        return
    now = lab.run(study.after_round, run=run, t=t)
    lab.draw(figures.learner_and_vote, run=run, now=now)
    note = None
    if now.same_answer is not None:
        note = msg("A learner that gives one class everywhere still helps: it shifts the whole vote.")
    lab.caption(sentences(run.sample.origin, note))
    lab.finding(describe_round(lab, run, now), to_try)
    parts.weight_table(lab, run, now)
    parts.explain_vote_weight(lab, now)
    parts.explain_new_weights(lab, run, now)
    parts.explain_vote(lab, run, now)
    show_code(lab, learners, data=lambda: with_columns(run.sample.frame(), {"Weight": now.weights, "Vote": now.scores}))


def show_start(lab: Experiment, run: Boosted, to_try: str) -> None:
    lab.draw(figures.equal_weights, run=run)
    lab.caption(run.sample.origin)
    lab.finding(
        msg(
            "No learner has been trained yet, and each of the {n} samples has the weight {weight}.",
            n=run.samples,
            weight=number(run.first_weight, 3),
        ),
        to_try,
    )
    parts.explain_start(lab, run)


def describe_round(lab: Experiment, run: Boosted, now: Round) -> str:
    t = now.round
    learner = msg("Round {t} trains a network.", t=t)
    if now.same_answer is not None:
        learner = msg("Round {t}: the learner gives {name} everywhere.", t=t, name=safe(lab, now.same_answer))
    elif now.feature is not None and now.threshold is not None:
        threshold = threshold_in_words(now.threshold, run.sample.X[:, run.sample.axes.index(now.feature)])
        learner = msg(
            "Round {t}: the stump splits {feature} at {value}.", t=t, feature=safe(lab, now.feature), value=threshold
        )
    outcome = msg(
        "Its weighted error is {error}, so its vote weight is {alpha}. "
        "The vote now misclassifies {wrong} of the {n} samples.",
        error=percent(now.error),
        alpha=number(now.alpha, 3),
        wrong=now.vote_mistakes,
        n=run.samples,
    )
    if t < len(run.alphas) or not run.model.converged_:
        return sentences(learner, outcome)
    if now.missed.any():
        return sentences(learner, outcome, msg("Boosting stops, because no further learner beat chance."))
    return sentences(learner, outcome, msg("Boosting stops, because this learner is perfect."))


def stumps(lab: Experiment) -> None:
    run = lab.run(study.boost, data=two_feature_data(lab, "rings", two_classes=True, n=120, extra=FEW))
    show_round(lab, run, adaboost.weak_trees, msg("start at round 0 and press Next. Which samples gain weight?"))


def networks(lab: Experiment) -> None:
    data = two_feature_data(lab, "rings", two_classes=True, n=120, extra=FEW)
    with lab.more(msg("The networks")), lab.behind_button(msg("Train")):
        weak = ask_networks(lab)
    run = lab.run_slow(msg("Boosting networks"), study.boost, data=data, networks=weak)
    to_try = msg("choose the XOR data, where stumps fail. Each network learns from samples drawn by their weights.")
    if not lab.bundled:
        to_try = msg("step through the rounds. Each network learns from samples drawn by their weights.")
    show_round(lab, run, adaboost.by_resampling, to_try)


def curves(lab: Experiment) -> None:
    own = measurements_if_any(lab, Needs(most_classes=2), example_rows)
    with lab.behind_button(msg("Boost")):
        source = own or ask_example(lab, "source", TWO_CLASS_SOURCES, example_rows)
        rounds = lab.scale("rounds", msg("Rounds of stumps"), (10, 30, 100, 300, 1000), 100)
        noise = lab.slider("noise", msg("Training labels flipped (%)"), 0, 30, 0, 5) / 100
        seed = lab.seed()
    result = lab.run_slow(msg("Boosting"), study.error_curves, source=source, rounds=rounds, noise=noise, seed=seed)
    lab.draw(figures.errors_by_round, curves=result)
    lab.caption(result.split.origin)
    weak = msg("The stumps' mean weighted error is {error}.", error=percent(result.mean_weak_error, 0))
    strong = msg(
        "After round {t}, their vote has a training error of {training} and a test error of {test}. "
        "The test error was lowest at round {best}, where it was {least}.",
        t=result.rounds,
        training=percent(result.training_error),
        test=percent(result.test_error),
        best=result.best_round,
        least=percent(result.least_test_error),
    )
    share = percent(result.flipped_weight, 0)
    flipped = msg("The {n} flipped labels end with {share} of the weight.", n=result.flipped, share=share)
    lab.finding(
        sentences(weak, strong, flipped if result.flipped else None),
        to_try=msg("flip 20% of the labels and boost for 1,000 rounds. Does the test error keep falling?"),
    )
    parts.explain_bound(lab, result)
    show_code(lab, adaboost.weak_trees, data=result.split.frame)


def compare(lab: Experiment) -> None:
    own = measurements_if_any(lab, Needs(), example_rows)
    with lab.behind_button(msg("Compare")):
        source = own or ask_example(lab, "source", SOURCES, example_rows)
        weak = ask_networks(lab)
    result = lab.run_slow(msg("Boosting"), study.compare_sizes, source=source, networks=weak, seed=weak.seed)
    lab.draw(figures.errors_by_size, comparison=result)
    lab.caption(result.split.origin)
    stumps = result.stumps[-1]
    networks = result.networks[-1]
    of_stumps = plural(
        "Boosting stops after {n} stump, whose test error is {vote}.",
        "One stump has a mean test error of {alone}, and the vote of {n} has {vote}.",
        stumps.used,
        alone=percent(stumps.mean_weak_error),
        vote=percent(stumps.vote_error),
    )
    of_networks = plural(
        "Boosting stops after {n} network, whose test error is {vote}.",
        "One network has a mean test error of {alone}, and the vote of {n} has {vote}.",
        networks.used,
        alone=percent(networks.mean_weak_error),
        vote=percent(networks.vote_error),
    )
    lab.finding(
        sentences(of_stumps, of_networks),
        to_try=msg("give each network 5 hidden units. How much do better learners gain from the vote?"),
    )
    lab.draw(figures.times_by_size, comparison=result)
    parts.trial_table(lab, result)
    parts.explain_typical_stump(lab, result)
    show_code(lab, adaboost.weak_trees, adaboost.by_resampling, data=result.split.frame)


topic(
    "adaboost",
    msg(
        "A weak learner, such as a stump (a tree with one split), is only a little better than guessing. Can many make "
        "a strong one? AdaBoost trains them in turn, gives more weight to the mistakes of each, and lets them vote."
    ),
    msg("Simulated points, bundled tables or your own clicks. Each tab names its source."),
    {
        "stumps": (msg("Round by round"), stumps),
        "networks": (msg("Boosting networks"), networks),
        "curves": (msg("Error curves"), curves),
        "compare": (msg("How many learners?"), compare),
    },
)
