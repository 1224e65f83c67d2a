"""AdaBoost round by round, over many rounds, and with two kinds of weak learner."""

import time
from dataclasses import dataclass, field, replace

import numpy as np

from prcore.classify.adaboost import AdaBoost, vote_weight
from prcore.classify.tree.structure import Tree
from prcore.neural.backprop import BackpropClassifier
from prcore.progress import track
from prcore.studies import plane
from prcore.studies.holdout import Holdout, errors_by_stage, hold_out
from prcore.studies.measurements import Measurements
from prcore.studies.result import Result
from prcore.studies.two_features import MADE_UP, Points, Sample, TwoFeatures, load_classes
from prcore.validation import Array

ROUNDS = 30  # that can be stepped through; each takes one bit of a 32-bit number
SIZES = (5, 10, 20, 30)
TEN_POINTS = Points(
    (
        (1, 7, "B"),
        (2, 1, "B"),
        (3, 4, "A"),
        (4, 5, "A"),
        (5, 10, "B"),
        (6, 6, "B"),
        (7, 2, "A"),
        (8, 8, "B"),
        (9, 3, "A"),
        (10, 9, "A"),
    ),
    origin=MADE_UP,
)


@dataclass(frozen=True)
class Networks:
    """Small back-propagation networks as the weak learners."""

    hidden: int = 2
    epochs: int = 20
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Boosted(Result):
    """A run on two classes, with h(x) = −1 for the first and +1 for the second."""

    model: AdaBoost
    samples: int
    first_weight: float  # of every sample
    errors: Array  # each learner's ε
    alphas: Array
    sample: Sample = field(repr=False)
    answers: Array = field(repr=False)  # (rounds, n): each learner's h(x) for each sample
    ballots: plane.Grid = field(repr=False)  # bit t of a cell is set where learner t says +1


@dataclass(frozen=True, eq=False)
class Round(Result):
    round: int  # from 1
    same_answer: str | None  # the learner's, if it gives one class everywhere
    feature: str | None  # that it splits on, if it is a stump with two answers
    threshold: float | None
    error: float
    alpha: float
    normaliser: float  # Z
    vote_mistakes: int
    weights: Array  # before the round
    next_weights: Array
    scores: Array  # g(x) = Σ α h(x), over the rounds so far
    terms: Array = field(repr=False)  # each α h(x) for the first sample
    missed: Array = field(repr=False)  # by this round's learner
    vote_missed: Array = field(repr=False)
    weak: plane.Grid = field(repr=False)
    strong: plane.Grid = field(repr=False)

    def heaviest(self, wrong: bool) -> int | None:
        """The row of the heaviest sample that the learner got wrong, or right."""
        rows = np.flatnonzero(self.missed == wrong)
        return int(rows[self.weights[rows].argmax()]) if len(rows) else None


@dataclass(frozen=True, eq=False)
class Curves(Result):
    split: Holdout
    rounds: int
    mean_weak_error: float
    training_error: float  # after the last round
    test_error: float
    best_round: int  # from 1
    least_test_error: float
    flipped: int  # training labels
    flipped_weight: float  # their share of the weight at the end
    training_errors: Array  # this and the rest have an entry per round
    test_errors: Array
    weak_errors: Array
    bound: Array


@dataclass(frozen=True, eq=False)
class Trial(Result):
    """One run of boosting, on the test samples."""

    asked_for: int
    used: int
    vote_error: float
    mean_weak_error: float
    mean_weighted_error: float  # in training
    milliseconds: float = field(repr=False)


@dataclass(frozen=True, eq=False)
class Comparison(Result):
    split: Holdout
    stumps: tuple[Trial, ...]  # for each of SIZES
    networks: tuple[Trial, ...]
    c: int
    typical_alpha: float  # of a stump with the mean weighted error

    @property
    def trials(self) -> tuple[Trial, ...]:
        return self.stumps + self.networks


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

    codes = np.array([learner.predict(sample.X) for learner in model.learners_], np.int8)
    return Boosted(
        model=model,
        samples=len(sample.y),
        first_weight=float(model.history_[0][0]),
        errors=model.errors_,
        alphas=model.says_,
        sample=sample,
        answers=2 * codes - 1,
        ballots=plane.evaluate(ballots, sample.window, sample.equal, cells=10_000 if networks else 20_000),
    )


def regions_after(run: Boosted, t: int) -> tuple[plane.Grid, plane.Grid]:
    """The decisions of learner t, and of the vote up to it, as positions in the sample's classes."""
    ballots, cells = np.unique(run.ballots.values, return_inverse=True)  # far fewer than there are cells
    h = np.where((ballots[:, None] >> np.arange(t)) & 1, 1, -1)
    minus, plus = (run.sample.classes.index(name) for name in run.model.classes_)

    def regions(g: Array) -> plane.Grid:
        return replace(run.ballots, values=np.where(g > 0, plus, minus).astype(np.uint8)[cells])

    return regions(h[:, -1]), regions(h @ run.alphas[:t])


def after_round(run: Boosted, t: int) -> Round:
    """Round t, counting from 1."""
    model = run.model
    learner = model.learners_[t - 1]
    error = float(run.errors[t - 1])
    alpha = float(run.alphas[t - 1])
    y = np.where(run.sample.y == model.classes_[1], 1, -1)
    scores = run.alphas[:t] @ run.answers[:t]
    vote_missed = (scores > 0) != (y > 0)
    weak, strong = regions_after(run, t)
    one_answer = np.ptp(weak.values) == 0
    splits = isinstance(learner, Tree) and not one_answer
    return Round(
        round=t,
        same_answer=run.sample.classes[weak.values[0, 0]] if one_answer else None,
        feature=run.sample.axes[learner.feature[0]] if splits else None,
        threshold=float(learner.threshold[0]) if splits else None,
        error=error,
        alpha=alpha,
        normaliser=error * np.exp(alpha) + (1 - error) * np.exp(-alpha),
        vote_mistakes=int(vote_missed.sum()),
        weights=model.history_[t - 1],
        next_weights=model.history_[t],
        scores=scores,
        terms=run.alphas[:t] * run.answers[:t, 0],
        missed=run.answers[t - 1] != y,
        vote_missed=vote_missed,
        weak=weak,
        strong=strong,
    )


def error_curves(source: str | Measurements, rounds: int = 100, noise: float = 0.0, seed: int = 0) -> Curves:
    """Boost stumps on two classes, with the share `noise` of the training labels flipped."""
    true = hold_out(source, seed)
    split = true.mislabelled(noise, seed)
    flipped = split.y != true.y
    model = AdaBoost(rounds).fit(split.X, split.y)
    training = errors_by_stage(model, split.X, split.y)
    test = errors_by_stage(model, split.X_test, split.y_test)
    return Curves(
        split=split,
        rounds=len(test),
        mean_weak_error=model.errors_.mean(),
        training_error=training[-1],
        test_error=test[-1],
        best_round=int(test.argmin()) + 1,
        least_test_error=test.min(),
        flipped=int(flipped.sum()),
        flipped_weight=model.history_[-1] @ flipped,
        training_errors=training,
        test_errors=test,
        weak_errors=model.errors_,
        bound=np.cumprod(2 * np.sqrt(model.errors_ * (1 - model.errors_))),
    )


def try_sizes(split: Holdout, networks: Networks | None) -> tuple[Trial, ...]:
    """Boost each of SIZES weak learners, and test the vote and its members."""
    booster(1, networks).fit(split.X, split.y)  # so that compiling is not timed
    trials = []
    for size in track(SIZES):
        began = time.thread_time()
        model = booster(size, networks).fit(split.X, split.y)
        milliseconds = 1000 * (time.thread_time() - began)
        wrong = [model.classes_[learner.predict(split.X_test)] != split.y_test for learner in model.learners_]
        weak_error = float(np.mean(wrong))
        trials.append(Trial(size, len(wrong), split.test_error(model), weak_error, model.errors_.mean(), milliseconds))
    return tuple(trials)


def compare_sizes(source: str | Measurements, networks: Networks, seed: int = 0) -> Comparison:
    """Boost 5, 10, 20 and 30 weak learners of each kind."""
    split = hold_out(source, seed)
    of_stumps, of_networks = (try_sizes(split, kind) for kind in track([None, networks]))
    c = len(set(split.y))
    return Comparison(split, of_stumps, of_networks, c, vote_weight(of_stumps[-1].mean_weighted_error, c))
