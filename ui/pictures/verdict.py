"""Putting a comparison of pictures into words: its headline, its tables, and the test of luck."""

import hashlib

from prcore.figures.classify_images import FEATURE_NAMES, METHOD_NAMES
from prcore.notation import percent, plain, tex
from prcore.pictures.comparison import Pair
from prcore.studies import classify_images as study
from prcore.studies.classify_images import Album, Comparison, Features
from prcore.text.lists import quoted
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.parts.formulas import first_terms

FEW = 30  # independent pictures, below which a score is only rough
MANY = 500  # pictures, above which there are fewer shuffles


def pair_name(pair: Pair) -> str:
    features, method = pair
    return msg("{features} + {method}", features=FEATURE_NAMES[features], method=METHOD_NAMES[method])


def headline(result: Comparison) -> str:
    estimate = result.estimate
    figures = {
        "score": percent(estimate.score),
        "low": percent(estimate.low, 0),
        "high": percent(estimate.high, 0),
    }
    if result.balanced:
        expect = msg(
            "On new pictures, expect a balanced accuracy of **{score}** (95% interval {low} to {high}). "
            "The classes are uneven, so each class counts equally in choosing, scoring and predicting.",
            **figures,
        )
    else:
        expect = msg("On new pictures, expect an accuracy of **{score}** (95% interval {low} to {high}).", **figures)
    return sentences(expect, _winner(result), _copies(result), _doubt(result))


def show_contrast(lab: Experiment, result: Comparison) -> None:
    """What the classical and the learned features achieve, side by side. If all could be luck, so could either."""
    if result.pretrained and not result.could_be_luck:
        lab.figures(
            {
                msg("Expected with classical features"): percent(result.classical.score),
                msg("Expected with pretrained features"): percent(result.pretrained.score),
            }
        )


def contrast_in_words(result: Comparison) -> str | None:
    classical = result.classical
    pretrained = result.pretrained
    if pretrained is None or result.could_be_luck:
        return None
    if pretrained.clearly_beats(classical):
        return msg(
            "**The learned features do clearly better here.** The classical ones compare pictures place by place, or "
            "by colour alone. The network has learned to respond to textures and parts wherever they are."
        )
    if classical.clearly_beats(pretrained):
        return msg(
            "**The classical features do clearly better here.** The network learned from everyday photographs, and "
            "it ignores much of the exact layout, which seems to be what separates these classes."
        )
    return msg(
        "**Neither the classical nor the learned features are clearly better here.** Learned features gain most on "
        "ordinary photographs, where the position, size and background of the subject vary."
    )


def _winner(result: Comparison) -> str:
    figures = {"pair": pair_name(result.winner), "correct": result.correct, "tested": result.tested}
    if result.trials.tested_apart:
        return msg(
            "Cross-validation on the training pictures chose {pair}, "
            "which got {correct:,} of {tested:,} right in the test folder.",
            **figures,
        )
    return msg(
        "The best is {pair}, with {correct:,} of {tested:,} right. "
        "The estimate allows for the luck of being the best of {tries} tries.",
        tries=result.tries,
        **figures,
    )


def _copies(result: Comparison) -> str:
    parts: list[str] = []
    if result.copies:
        parts.append(
            plural(
                "{n:,} picture is a near copy of another, so the two were held out together.",
                "{n:,} pictures are near copies of others, so each was held out together with its copies.",
                result.copies,
            )
        )
    if result.in_both:
        parts.append(
            plural(
                "**{n:,} test picture is also a training picture**, which makes the score too high.",
                "**{n:,} test pictures are also training pictures**, which makes the score too high.",
                len(result.in_both),
            )
        )
    if result.score_of_the_rest is not None:
        parts.append(msg("The other test pictures give {score}.", score=percent(result.score_of_the_rest)))
    return sentences(*parts)


def _doubt(result: Comparison) -> str | None:
    if result.could_be_luck:
        return msg(
            "This score could be luck: always naming the commonest class gives {score}.",
            score=percent(result.baseline, 0),
        )
    if result.estimate.independent < FEW:
        return msg("With so few pictures, this is only a rough guide.")
    return None


def offer_luck(lab: Experiment, features: Features, result: Comparison, seed: int) -> None:
    """A button for the permutation test, and its outcome. Call it straight after the comparison was run."""
    comparison, _ = lab.calls[-1]
    with lab.about(hashlib.sha256(repr(comparison).encode()).hexdigest()):
        wanted = lab.read("shuffle", "0", {"0": "0", "1": "1"}.__getitem__) == "1"
    label = msg("Test against shuffled labels")
    if not wanted:
        lab.preset(label, shuffle=1)
        return
    lab.note("shuffle", label, msg("Yes"))
    shuffles = 99 if len(features.descriptions) <= MANY else 39
    doing = msg("Shuffling the labels")
    luck = lab.run_slow(doing, study.try_luck, features=features, comparison=result, shuffles=shuffles, seed=seed)
    lab.text(
        msg(
            "**Permutation test.** The whole comparison was repeated {shuffles} times with shuffled labels. "
            "Its winner then scored {mean} on average, and reached the real winner's {observed} in {as_good} of "
            "them, so p = {p:.3f}.",
            shuffles=luck.shuffles,
            mean=percent(luck.mean_shuffled),
            observed=percent(luck.observed),
            as_good=luck.as_good,
            p=luck.p_value,
        )
    )


def show_tables(lab: Experiment, album: Album, result: Comparison) -> None:
    table = result.table
    correct = msg("Correct")
    columns = {
        msg("Features"): [FEATURE_NAMES[features] for features in table["Features"]],
        msg("Method"): [METHOD_NAMES[method] for method in table["Method"]],
        correct: table["Correct"],
        msg("Accuracy"): table["Accuracy"],
    }
    if result.balanced:
        columns[msg("Balanced accuracy")] = table["Balanced accuracy"]
    columns[msg("95% from")] = table["95% from"]
    columns[msg("95% to")] = table["95% to"]
    if result.trials.tested_apart:
        columns[msg("Test folder")] = table["Test folder"]
    folds = len(result.trials.plan.folds)
    title = msg("{folds}-fold cross-validation", folds=folds) if folds else msg("The test folder")
    lab.table(columns, title, {correct: ",d", "*": ".1%"}, [pair == result.winner for pair in result.trials.pairs()])

    recalls = result.recalls
    recall = msg("Recall")
    lab.table(
        {
            msg("Class"): album.titled(recalls["Class"]),
            msg("Tested"): recalls["Tested"],
            msg("Found"): recalls["Found"],
            recall: recalls["Recall"],
        },
        msg("How much of each class the winner found"),
        {recall: ".1%"},
    )


def show_warnings(lab: Experiment, result: Comparison) -> None:
    if result.in_both:
        names = plain(quoted(result.in_both))
        lab.warning(msg("These test pictures, or near copies of them, are also for training: {names}.", names=names))
    if result.untrained:
        names = plain(quoted(result.untrained))
        lab.warning(msg("These classes have no training picture, so they cannot be found: {names}.", names=names))
    if not result.untested:
        return
    names = plain(quoted(result.untested))
    if result.trials.plan.test.any():
        lab.warning(msg("These classes are learned, but the test folder has none of them: {names}.", names=names))
    else:
        lab.warning(
            msg(
                "These classes are learned but not tested, as each has only one different picture: {names}.",
                names=names,
            )
        )


def show_working(lab: Experiment, result: Comparison) -> None:
    trials = result.trials
    if trials.plan.test.any():
        explanation = msg("A model learns from all the training pictures, and then classifies the test folder.")
    elif not trials.nested:
        explanation = msg(
            "The pictures are divided into folds, with near copies kept together. Each fold is classified by a model "
            "that learned from the other folds, eigen-images included. The best of several scores is partly luck. "
            "So the pictures are resampled many times, to measure how much a winner gains by luck, and the estimate "
            "is the best score less that gain."
        )
    else:
        explanation = msg(
            "The pictures are divided into folds, with near copies kept together. Each fold is classified by a model "
            "that learned from the other folds, eigen-images included. The best of several scores is partly luck. "
            "So the estimate comes from nested cross-validation: for each fold, the other folds choose a winner of "
            "their own, and only that winner classifies the fold. It is never put above the best score."
        )
    score = trials.score(result.winner, trials.rows).score
    if result.balanced:
        found = [rf"\tfrac{{{row.Found}}}{{{row.Tested}}}" for row in result.recalls.itertuples()]
        terms = first_terms(found[:6], len(found))
        formula = msg(r"\text{balanced accuracy} = \frac{1}{c} \sum_{i=1}^{c} \text{recall}(\omega_i)")
        lines = [rf"\frac{{1}}{{{len(found)}}} \left( {terms} \right) = {tex(score)}"]
    else:
        formula = msg(
            r"\text{accuracy} = \frac{\text{held-out pictures classified correctly}}{\text{held-out pictures}}"
        )
        lines = [rf"\frac{{{result.correct}}}{{{result.tested}}} = {tex(score)}"]
    if not trials.tested_apart:
        lines.append(msg(r"\text{{estimate for new pictures}} = {score}", score=tex(result.estimate.score)))
    lab.working(explanation, formula, *lines)
