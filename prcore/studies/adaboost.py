"""AdaBoost round by round, over many rounds, and with two kinds of weak learner."""

import time
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from prcore.classify.adaboost import AdaBoost
from prcore.neural.backprop import BackpropClassifier
from prcore.progress import track
from prcore.studies import plane
from prcore.studies.holdout import Holdout, hold_out
from prcore.studies.result import Result
from prcore.studies.two_features import Sample, TwoFeatures, load_classes
from prcore.validation import Array

ROUNDS = 30  # that can be stepped through; each takes one bit of a 32-bit number
SIZES = (5, 10, 20, 30)


@dataclass(frozen=True)
class Networks:
    """Small back-propagation networks as the weak learners."""

    hidden: int = 2
    epochs: int = 20
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Boosted(Result):
    """A run on two classes, with h(x) = −1 for the first and +1 for the second."""

    sample: Sample = field(repr=False)
    model: AdaBoost
    errors: Array
    says: Array
    answers: Array = field(repr=False)  # (rounds, n): each learner's h(x) for each sample
    ballots: plane.Grid = field(repr=False)  # bit t of a cell is set where learner t says +1

    @property
    def signs(self) -> Array:
        return np.where(self.sample.y == self.model.classes_[1], 1, -1)


@dataclass(frozen=True, eq=False)
class Round(Result):
    weights: Array  # before the round
    next_weights: Array
    missed: Array  # by this round's learner
    scores: Array  # g(x) = Σ α h(x), over the rounds so far
    vote_missed: Array
    weak: plane.Grid = field(repr=False)
    strong: plane.Grid = field(repr=False)


@dataclass(frozen=True, eq=False)
class Curves(Result):
    """Each array has an entry per round."""

    split: Holdout
    training_errors: Array
    test_errors: Array
    weak_errors: Array
    bound: Array
    flipped: int  # training labels
    flipped_weight: Array  # their share of the weight after the round


@dataclass(frozen=True, eq=False)
class Comparison(Result):
    split: Holdout
    table: pd.DataFrame
    seconds: Array = field(repr=False)


def booster(rounds: int, networks: Networks | None) -> AdaBoost:
    if networks is None:
        return AdaBoost(rounds)
    weak = BackpropClassifier(hidden=(networks.hidden,), max_epochs=networks.epochs)
    return AdaBoost(rounds, estimator=weak, random_state=networks.seed)


def boost(data: TwoFeatures, networks: Networks | None = None) -> Boosted:
    sample = load_classes(data)
    model = booster(ROUNDS, networks).fit(sample.X, sample.y)

    def ballots(points: Array) -> Array:
        bits = np.zeros(len(points), np.uint32)
        for t, learner in enumerate(track(model.learners_)):
            bits |= learner.predict(points).astype(np.uint32) << t
        return bits

    answers = 2 * np.array([learner.predict(sample.X) for learner in model.learners_], np.int8) - 1
    grid = plane.evaluate(ballots, sample.window, sample.equal, cells=10_000 if networks else 20_000)
    return Boosted(sample, model, model.errors_, model.says_, answers, grid)


def after_round(run: Boosted, t: int) -> Round:
    """Round t, counting from 1."""
    says, model = run.says[:t], run.model
    scores = says @ run.answers[:t]
    ballots, cells = np.unique(run.ballots.values, return_inverse=True)  # far fewer than there are cells
    h = np.where(ballots[:, None] >> np.arange(t) & 1, 1, -1)
    colours = np.array([run.sample.classes.index(name) for name in model.classes_], np.uint8)
    weak, strong = (replace(run.ballots, values=colours[1 * (g > 0)][cells]) for g in (h[:, -1], h @ says))
    missed, vote_missed = run.answers[t - 1] != run.signs, (scores > 0) != (run.signs > 0)
    return Round(model.history_[t - 1], model.history_[t], missed, scores, vote_missed, weak, strong)


def error_curves(source: str, rounds: int = 100, noise: float = 0.0, seed: int = 0) -> Curves:
    """Boost stumps on two classes, with the share `noise` of the training labels flipped."""
    true = hold_out(source, seed)
    split = true.mislabelled(noise, seed)
    model, flipped = AdaBoost(rounds).fit(split.X, split.y), split.y != true.y
    training, test = (
        np.array([np.mean(model.classes_[votes.argmax(axis=1)] != y) for votes in model.staged_votes(X)])
        for X, y in ((split.X, split.y), (split.X_test, split.y_test))
    )
    bound = np.cumprod(2 * np.sqrt(model.errors_ * (1 - model.errors_)))
    return Curves(split, training, test, model.errors_, bound, int(flipped.sum()), model.history_[1:] @ flipped)


def compare_sizes(source: str, networks: Networks, seed: int = 0) -> Comparison:
    """Boost 5, 10, 20 and 30 weak learners of each kind, and test the vote and its members."""
    split, rows, seconds = hold_out(source, seed), [], []
    for name, kind in track([("Stumps", None), ("Networks", networks)]):
        booster(1, kind).fit(split.X, split.y)  # so that compiling is not timed
        for size in track(SIZES):
            began = time.thread_time()
            model = booster(size, kind).fit(split.X, split.y)
            seconds.append(time.thread_time() - began)
            alone = [model.classes_[learner.predict(split.X_test)] != split.y_test for learner in model.learners_]
            rows.append((name, size, len(alone), split.errors(model)[1], np.mean(alone), model.errors_.mean()))
    columns = ["Learner", "Asked for", "Used", "Strong error", "Mean weak error", "Mean weighted error"]
    return Comparison(split, pd.DataFrame(rows, columns=columns), np.array(seconds))
