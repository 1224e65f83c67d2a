"""The figures of AdaBoost."""

import numpy as np

from prcore import charts
from prcore.charts import Axis
from prcore.display.blocks import Chart
from prcore.figures.plane import markers, plane
from prcore.studies.adaboost import SIZES, Boosted, Comparison, Curves, Round
from prcore.text.messages import msg, msg_as, plural
from prcore.validation import Array

STUMPS = msg("Stumps")
NETWORKS = msg("Networks")
KINDS = [STUMPS] * len(SIZES) + [NETWORKS] * len(SIZES)  # of a comparison's trials
LEARNERS = Axis(msg("Weak learners"), (3, 32), ticks=SIZES)


def equal_weights(run: Boosted) -> Chart:
    return plane(
        run.sample,
        markers(run.sample, _marker_area(run)),
        title=msg("Before the first round"),
        alt=msg("The samples, all of the same weight."),
    )


def learner_and_vote(run: Boosted, now: Round) -> tuple[Chart, Chart]:
    """One round's weak learner with the weights that it saw, and the vote so far."""
    x, y = run.sample.X.T
    weak = weighted_samples(run, now, now.weights, msg("Weak learner {t}, with weights as sizes", t=now.round))
    strong = plane(
        run.sample,
        charts.regions(now.strong),
        markers(run.sample, 0.6 * _marker_area(run)),
        charts.rings(x[now.vote_missed], y[now.vote_missed], msg("Misclassified"), 2.5 * _marker_area(run)),
        title=plural("The vote of {n} learner", "The vote of {n} learners", now.round),
        alt=msg("The regions of the weighted vote after round {t}, with its mistakes circled.", t=now.round),
    )
    return weak, strong


def weighted_samples(run: Boosted, now: Round, weights: Array, title: str) -> Chart:
    """The samples as large as their weights, over the regions of one round's learner."""
    sizes = (_marker_area(run) * run.samples * weights).clip(3, 900)
    tips = [msg("Sample {i}: weight {weight:.3g}", i=i, weight=w) for i, w in enumerate(weights.tolist(), 1)]
    return plane(
        run.sample,
        charts.regions(now.weak),
        markers(run.sample, sizes, opacity=0.75, tips=tips),
        title=title,
        alt=msg("The regions of weak learner {t}. The area of each sample's marker shows its weight.", t=now.round),
    )


def errors_by_round(curves: Curves) -> Chart:
    t = np.arange(1, curves.rounds + 1)
    return charts.plot(
        charts.points(t, curves.weak_errors, size=12, opacity=0.45, name=msg("Stump's weighted error")),
        charts.line(t, curves.bound, dashed=True, width=1.5, name=msg("Bound on training error")),
        charts.lines(
            t,
            {
                msg_as("share of samples", "Training error"): curves.training_errors,
                msg_as("share of samples", "Test error"): curves.test_errors,
            },
        ),
        x=Axis(msg("Round (log scale)"), (1, max(2, curves.rounds)), log=True, format="d"),
        y=Axis(msg("Error"), (0, 1), format="~%"),
        alt=msg("The vote's training and test errors by round, with each stump's error and the bound."),
        height=340,
    )


def errors_by_size(comparison: Comparison) -> Chart:
    trials = comparison.trials
    sizes = [trial.asked_for for trial in trials]
    return charts.plot(
        charts.line(sizes, [trial.vote_error for trial in trials], KINDS, dots=True, name=msg("The vote")),
        charts.line(sizes, [trial.mean_weak_error for trial in trials], KINDS, dashed=True, name=msg("One learner")),
        x=LEARNERS,
        y=Axis(msg_as("share of samples", "Test error"), format="~%", zero=True),
        alt=msg("The test error of the vote, and the mean test error of its members, against their number."),
        height=330,
    )


def times_by_size(comparison: Comparison) -> Chart:
    sizes = [trial.asked_for for trial in comparison.trials]
    return charts.plot(
        charts.line(sizes, [trial.milliseconds for trial in comparison.trials], KINDS, dots=True),
        x=LEARNERS,
        y=Axis(msg("Training time (ms)"), zero=True),
        alt=msg("The time taken to train, against the number of weak learners."),
        height=240,
    )


def _marker_area(run: Boosted) -> int:
    """In pixels, for a sample of average weight."""
    return 170 if run.samples <= 20 else 60
