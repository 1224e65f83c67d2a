"""What models say of rows that they were not trained on, and the decisions that follow from it."""

import time
from collections.abc import Iterable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any

import numpy as np

from prcore.evaluate.calibration import (
    Calibration,
    balanced_decisions,
    calibrate,
    held_out_calibrations,
    in_agreement,
)
from prcore.progress import track
from prcore.tabular.methods import has_own_rule
from prcore.tabular.plan import Plan
from prcore.tabular.training import Fitted, Trainer
from prcore.text.messages import msg, sentences
from prcore.validation import Array, class_priors

_KEPT_CELLS = 2_000_000  # of a fold's encoded rows; more are encoded afresh for each model


@dataclass(eq=False)
class Answers:
    """One model's answers for the tested rows. It is asked only for what will be used."""

    model: Any
    decisions: Array | None  # (n,), its own
    scores: Array | None  # (n, c)
    note: str = ""
    failed: bool = False
    seconds: float = 0.0


def rebalanced(plan: Plan, model: Any) -> bool:
    """Whether the model's decisions are replaced by those that count every class alike."""
    return plan.balanced and not has_own_rule(model)


def hold_out(plan: Plan, models: Sequence[Any], scores: bool = False, max_rows: int | None = None) -> list[Answers]:
    """For each fold, learn the encoding and every model from the other rows, and ask about the fold's own."""
    answers = [_blank(plan, model, scores) for model in models]
    for number in track(range(plan.folds)):
        places = np.flatnonzero(plan.fold[plan.tested] == number)
        trainer = Trainer(plan, np.flatnonzero(plan.fold != number))
        held_out = _Encoded(trainer, plan.tested[places])
        for answer in track([answer for answer in answers if not answer.failed and len(places)]):
            _ask(answer, trainer, held_out, places, max_rows)
    return answers


def _blank(plan: Plan, model: Any, scores: bool) -> Answers:
    n = len(plan.tested)
    c = len(plan.examples.classes)
    if rebalanced(plan, model):
        return Answers(model, None, np.zeros((n, c), np.float32))
    return Answers(model, np.zeros(n, np.int16), np.zeros((n, c), np.float32) if scores else None)


class _Encoded:
    """A fold's rows in blocks, which can be gone through again for each model."""

    def __init__(self, trainer: Trainer, rows: Array) -> None:
        self.encoder = trainer.encoder
        self.examples = trainer.plan.examples
        self.rows = rows
        self.kept: list[Array] = []
        if len(rows) * self.encoder.width_ <= _KEPT_CELLS:
            self.kept = list(self.blocks())

    def blocks(self) -> Iterable[Array]:
        if self.kept:
            return track(self.kept)
        return self.encoder.in_blocks(self.examples.X, self.rows, len(self.examples.classes))


def _ask(answer: Answers, trainer: Trainer, held_out: _Encoded, places: Array, max_rows: int | None) -> None:
    started = time.thread_time()
    try:
        fitted = trainer.train(answer.model, max_rows)
        for Z in held_out.blocks():
            here = places[: len(Z)]
            places = places[len(Z) :]
            if answer.decisions is not None:
                answer.decisions[here] = fitted.decide(Z)
            if answer.scores is not None:
                answer.scores[here] = fitted.scores(Z)
        answer.note = sentences(*fitted.notes)
    except CancelledError:
        raise
    except Exception as problem:  # any model may be passed in, and its failure must not stop the others
        answer.failed = True
        answer.note = msg("Could not be fitted: {problem}", problem=str(problem))
    answer.seconds += time.thread_time() - started


def rarer_class(plan: Plan) -> int:
    """Of two classes, the one that a threshold is for: the one with fewer training rows, or else the second."""
    sizes = np.bincount((plan.training or plan).examples.codes)
    return int(sizes[1] <= sizes[0])


def threshold_shares(plan: Plan, threshold: float) -> Array:
    """What `balanced_decisions` needs in order to choose the rarer class above this probability."""
    return np.where(np.arange(2) == rarer_class(plan), threshold, 1 - threshold)


@dataclass(frozen=True, eq=False)
class Rule:
    """From one model's scores to probabilities and decisions."""

    calibration: Calibration
    weights: Array | None  # from the table's shares of the classes to the model's own priors
    shares: Array | None  # for `balanced_decisions`, or None to keep the model's own decisions
    costly: bool  # those minimise a cost, and so need not be the likeliest class

    def apply(self, scores: Array, own: Array | None) -> tuple[Array, Array]:
        """The probabilities (n, c) and the decisions (n,)."""
        probabilities = self.calibration.probabilities(scores)
        if self.weights is not None:
            probabilities = probabilities * self.weights + 1e-300
            probabilities /= probabilities.sum(axis=1, keepdims=True)
        if self.shares is not None:
            return probabilities, balanced_decisions(probabilities, self.shares)
        assert own is not None
        return probabilities if self.costly else in_agreement(probabilities, own), own

    def answer(self, fitted: Fitted, Z: Array) -> tuple[Array, Array]:
        """The probabilities and decisions for encoded rows."""
        own = fitted.decide(Z) if self.shares is None else None
        return self.apply(fitted.scores(Z), own)

    def decide(self, fitted: Fitted, Z: Array) -> Array:
        return fitted.decide(Z) if self.shares is None else self.answer(fitted, Z)[1]


def rule_for(plan: Plan, model: Any, calibration: Calibration, threshold: float | None = None) -> Rule:
    examples = (plan.training or plan).examples
    weights = shares = None
    if (priors := getattr(model, "priors", None)) is not None:
        weights = class_priors(priors, examples.classes, examples.codes) / calibration.shares
    if threshold is not None:
        shares = threshold_shares(plan, threshold)
    elif rebalanced(plan, model):
        shares = calibration.shares
    return Rule(calibration, weights, shares, getattr(model, "costs", None) is not None)


def calibration_from(plan: Plan, answers: Answers) -> Calibration:
    """Learned from all of a model's held-out scores. If it could not be tested, every class is as likely."""
    assert answers.scores is not None
    usable = slice(0 if answers.failed else None)
    return calibrate(answers.scores[usable], plan.truth[usable], plan.groups[usable])


def calibrations(plan: Plan, answers: Answers) -> Iterable[tuple[Any, Calibration]]:
    """Some of the tested rows at a time, each lot with a calibration that was learned without them."""
    assert answers.scores is not None
    if plan.training is None:
        return held_out_calibrations(answers.scores, plan.truth, plan.fold[plan.tested], plan.groups)
    (within,) = hold_out(plan.training, [answers.model], scores=True)
    return [(slice(None), calibration_from(plan.training, within))]
