"""The tables and the working of the page on AdaBoost."""

from typing import Any

from prcore.classify import adaboost
from prcore.figures import adaboost as figures
from prcore.notation import tex
from prcore.studies.adaboost import Boosted, Comparison, Curves, Round
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.parts.formulas import named
from ui.parts.own_table import safe

MOST_LISTED = 20  # samples


def explain_start(lab: Experiment, run: Boosted) -> None:
    lab.working(
        msg("The weights $w_i$ of the $n$ samples start equal."),
        r"w_i = \frac{1}{n}",
        rf"w_i = \frac{{1}}{{{run.samples}}}",
    )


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


def explain_bound(lab: Experiment, result: Curves) -> None:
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


def explain_typical_stump(lab: Experiment, result: Comparison) -> None:
    error = tex(max(result.stumps[-1].mean_weighted_error, adaboost.LEAST_ERROR))
    lab.working(
        msg(
            r"A learner's vote weight $\alpha$ comes from its weighted error $\varepsilon$ in training. With $c$ "
            "classes, guessing has the error $1 - 1/c$ and gets the vote weight 0. Here is a stump of average error."
        ),
        r"\alpha = \tfrac{1}{2} \ln \frac{1 - \varepsilon}{\varepsilon} + \tfrac{1}{2} \ln (c - 1)",
        rf"\alpha = \tfrac{{1}}{{2}} \ln \frac{{1 - {error}}}{{{error}}} + \tfrac{{1}}{{2}} \ln ({result.c} - 1)"
        f" = {tex(result.typical_alpha)}",
    )
