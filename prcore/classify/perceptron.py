"""The perceptron: add each sample that is on the wrong side to the weights."""

from dataclasses import dataclass

import numpy as np

from prcore.classify.error_correction import MAX_HISTORY, Corrections, ErrorCorrection, as_learned
from prcore.classify.linear import Course, Learned
from prcore.primitives.products import dots
from prcore.validation import Array, check_choice, check_positive


def perceptron_criterion(Y: Array, a: Array) -> float:
    """How wrong the weights a (d + 1,) are on the samples Y (n, d + 1)."""
    margins = dots(a, Y)
    return float(np.sum(-margins[margins < 0]))  # J(a) = −Σ a·y, over the wrong samples


def batch_step(a: Array, wrong: Array, eta: float) -> Array:
    """A step down the slope of J: add all the wrong samples (m, d + 1) to the weights a at once."""
    return a + eta * wrong.sum(axis=0)  # a ← a + η Σ y


def learn_in_batches(
    Y: Array, a: Array, eta: float, max_passes: int, log_size: int
) -> tuple[Array, Array, int, list[Array]]:
    """Take batch steps until no sample is wrong: the best weights, the last, the steps taken and a log."""
    wrong = dots(a, Y) <= 0
    pocket, fewest = a, wrong.sum()
    log = [a]
    corrections = 0
    while wrong.any() and corrections < max_passes:
        a = batch_step(a, Y[wrong], eta)
        corrections += 1
        if corrections <= log_size:
            log.append(a)
        wrong = dots(a, Y) <= 0
        if wrong.sum() < fewest:
            pocket, fewest = a, wrong.sum()
    return pocket, a, corrections, log


@dataclass(eq=False)
class Perceptron(ErrorCorrection):
    """The fixed-increment rule. It ends if the classes are linearly separable, and otherwise at its cap.

    rule: "single" corrects for one sample at a time; "batch" for all the wrong ones at once.
    step: the learning rate η. From zero weights it only scales the result.

    `OnlineMethod` has the other parameters, and `ErrorCorrection` the fitted attributes.
    """

    rule: str = "single"
    step: float = 1.0

    def _course(self, X: Array) -> Course:
        check_choice("rule", self.rule, ("single", "batch"))
        check_positive("step", self.step)
        course = super()._course(X)
        return course if self.rule == "single" else course._replace(order=np.arange)  # a sum needs no order

    def _learn(self, Y: Array, order: Array, course: Course) -> Learned:
        if self.rule == "single":
            return self._correct(Y, order, course, self.step)
        log_size = MAX_HISTORY if self.record else 0
        pocket, last, corrections, log = learn_in_batches(Y, course.start, self.step, course.cap, log_size)
        errors = int(np.sum(dots(pocket, Y) <= 0))
        learned = as_learned(pocket, errors, last, corrections, min(corrections + 1, course.cap))
        if self.record:
            learned["history_"] = Corrections(np.array(log), np.arange(1, len(log)), np.empty(0, dtype=int))
        return learned
