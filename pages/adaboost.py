"""AdaBoost: many weak learners make a strong one."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from prcore.classify import adaboost
from prcore.classify.tree.voting import vote
from prcore.errors import InputError
from prcore.figures import adaboost as figures
from prcore.io.csv_out import with_columns
from prcore.notation import number, percent, tex
from prcore.studies import adaboost as study
from prcore.studies.adaboost import Boosted, Comparison, Networks, Round
from prcore.studies.holdout import example_rows, source_titles
from prcore.studies.trees.outline import threshold_in_words
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import Needs, two_feature_data
from ui.parts.formulas import named
from ui.parts.own_table import ask_example, measurements_if_any, safe

TWO_CLASS_SOURCES = source_titles("rings", "moons", "overlapping", "xor", "breast_cancer")
SOURCES = TWO_CLASS_SOURCES | source_titles("blobs", "wine")
MOST_LISTED = 20  # samples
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
    weight_table(lab, run, now)
    explain_vote_weight(lab, now)
    explain_new_weights(lab, run, now)
    explain_vote(lab, run, now)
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
    lab.working(
        msg("The weights $w_i$ of the $n$ samples start equal."),
        r"w_i = \frac{1}{n}",
        rf"w_i = \frac{{1}}{{{run.samples}}}",
    )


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


def weight_table(lab: Experiment, run: Boosted, now: Round) -> None:
    if run.samples > MOST_LISTED:
        return
    columns = {
        msg("Sample"): range(1, run.samples + 1),
        msg("Class"): run.sample.y,
        msg("Weight in this round"): now.weights,
        msg("Next weight"): now.next_weights,
        msg("Vote g(x)"): now.scores,
    }
    lab.table(
        columns, msg("Every sample, with this learner's mistakes marked"), {msg("Sample"): "d", "*": ".4f"}, now.missed
    )


def explain_vote_weight(lab: Experiment, now: Round) -> None:
    error = tex(max(now.error, adaboost.LEAST_ERROR))
    mistakes = plural("Here the learner makes {n} mistake.", "Here the learner makes {n} mistakes.", now.missed.sum())
    if not now.missed.any():
        mistakes = msg("A perfect learner's vote weight would be infinite, so a tiny error is used in place of 0.")
    meaning = msg(
        "Each sample $x_i$ has a class $y_i$ and a weight $w_i$. The weights start equal, and always sum to 1. The "
        r"weighted error $\varepsilon$ of the learner $h$ is the sum of the weights of its mistakes. The smaller the "
        r"error, the larger its vote weight $\alpha$."
    )
    lab.working(
        sentences(meaning, mistakes),
        r"\varepsilon = \sum_{h(x_i) \ne y_i} w_i, \qquad "
        r"\alpha = \tfrac{1}{2} \ln \frac{1 - \varepsilon}{\varepsilon}",
        rf"\alpha = \tfrac{{1}}{{2}} \ln \frac{{1 - {error}}}{{{error}}} = {tex(now.alpha)}",
    )


def explain_new_weights(lab: Experiment, run: Boosted, now: Round) -> None:
    examples = []
    for wrong in (True, False):
        i = now.heaviest(wrong)
        if i is None:
            continue
        scaled = rf"{tex(now.weights[i])}\, e^{{{tex(now.alpha if wrong else -now.alpha)}}}"
        update = rf"w_{{{i + 1}}} \leftarrow \frac{{{scaled}}}{{{tex(now.normaliser)}}} = {tex(now.next_weights[i])}"
        examples.append(named(msg("Misclassified") if wrong else msg("Correct"), update))
    lab.working(
        msg(
            "A sample's class $y_i$ and the learner's answer $h(x_i)$ are written as −1 for {minus} and +1 for {plus}. "
            "The weights of the mistakes grow, and the others shrink. Dividing by $Z$ brings their sum back to 1.",
            minus=safe(lab, run.model.classes_[0]),
            plus=safe(lab, run.model.classes_[1]),
        ),
        r"w_i \leftarrow \frac{w_i\, e^{-\alpha\, y_i\, h(x_i)}}{Z}",
        *examples,
    )


def explain_vote(lab: Experiment, run: Boosted, now: Round) -> None:
    terms = [f"{term:+.3f}" for term in now.terms]
    if len(terms) > 6:
        terms = [*terms[:4], r"+ \dots", terms[-1]]
    lab.working(
        msg(
            "The strong classifier adds up the answers, each times its vote weight, and chooses {plus} if the sum is "
            "above 0. Here is sample 1, whose class is {truth}.",
            plus=safe(lab, run.model.classes_[1]),
            truth=safe(lab, run.sample.y[0]),
        ),
        r"g(x) = \sum_{t} \alpha_t\, h_t(x)",
        f"g(x) = {' '.join(terms)} = {now.scores[0]:.3f}",
    )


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
    factors = [rf"2\sqrt{{{tex(error, 3)}\,(1 - {tex(error, 3)})}}" for error in result.weak_errors[:2]]
    if result.rounds > 2:
        factors.append(r"\dots")
    product = r" \times ".join(factors)
    lab.working(
        msg(
            r"The weighted error $\varepsilon_t$ is the weight of the samples that stump $t$ misclassifies. If it is "
            "under one half, the stump multiplies a bound on the training error by less than 1. The bound says "
            "nothing about the test error."
        ),
        msg(r"\text{training error} \le \prod_{t} 2\sqrt{\varepsilon_t\,(1 - \varepsilon_t)}"),
        rf"{tex(result.training_error)} \le {product} = {tex(result.bound[-1])}",
    )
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
    trial_table(lab, result)
    error = tex(max(stumps.mean_weighted_error, adaboost.LEAST_ERROR))
    lab.working(
        msg(
            r"A learner's vote weight $\alpha$ comes from its weighted error $\varepsilon$ in training. With $c$ "
            "classes, guessing has the error $1 - 1/c$ and gets the vote weight 0. Here is a stump of average error."
        ),
        r"\alpha = \tfrac{1}{2} \ln \frac{1 - \varepsilon}{\varepsilon} + \tfrac{1}{2} \ln (c - 1)",
        rf"\alpha = \tfrac{{1}}{{2}} \ln \frac{{1 - {error}}}{{{error}}} + \tfrac{{1}}{{2}} \ln ({result.c} - 1)"
        f" = {tex(result.typical_alpha)}",
    )
    show_code(lab, adaboost.weak_trees, adaboost.by_resampling, data=result.split.frame)


def trial_table(lab: Experiment, result: Comparison) -> None:
    trials = result.trials
    counts: dict[str, Any] = {
        msg("Learner"): figures.KINDS,
        msg("Asked for"): [trial.asked_for for trial in trials],
        msg("Used"): [trial.used for trial in trials],
    }
    errors: dict[str, Any] = {
        msg("Vote's test error"): [trial.vote_error for trial in trials],
        msg("Learners' mean test error"): [trial.mean_weak_error for trial in trials],
        msg("Mean weighted error"): [trial.mean_weighted_error for trial in trials],
    }
    time = msg("Time (ms)")
    lab.table(
        {**counts, **errors, time: [trial.milliseconds for trial in trials]},
        msg("Boosting uses fewer learners if one is perfect, or if none beats chance"),
        {**dict.fromkeys(errors, ".1%"), time: ".1f"},
    )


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
