"""The perceptron: add each sample that is on the wrong side to the weights."""

from dataclasses import dataclass

import numpy as np

from prcore.classify.error_correction import MAX_HISTORY, Corrections, ErrorCorrection, margins
from prcore.classify.linear import normalised
from prcore.validation import Array, check_choice, check_positive


@dataclass(eq=False)
class Perceptron(ErrorCorrection):
    """The fixed-increment rule. It ends if the classes are linearly separable, and otherwise at its cap.

    rule: "single" corrects for one sample at a time; "batch" for all the wrong ones at once.
    step: the step size ρ. From zero weights it only scales the result.

    `OnlineMethod` has the other parameters, and `ErrorCorrection` the fitted attributes.
    """

    rule: str = "single"
    step: float = 1.0

    def _fit_signs(self, X: Array, signs: Array) -> None:
        check_choice("rule", self.rule, ("single", "batch"))
        check_positive("step", self.step)
        if self.rule == "single":
            self._correct(X, signs, self.step)  # a ← a + ρy, for each y in turn with a·y ≤ 0
        else:
            self._descend(normalised(X, signs))

    def _descend(self, Y: Array) -> None:
        """Gradient descent on J(a) = −Σ a·y, summed over the wrong samples."""
        a, cap = self._first_weights(), self._cap(len(Y))
        trail, self.n_errors_ = [a], len(Y) + 1
        for corrections in range(cap + 1):
            wrong = margins(Y, a) <= 0
            if (errors := int(np.count_nonzero(wrong))) < self.n_errors_:
                self.weights_, self.n_errors_ = a, errors
            if errors == 0 or corrections == cap:
                break
            a = a + self.step * (wrong @ Y)  # a ← a + ρ Σ y
            if self.record and corrections < MAX_HISTORY:
                trail.append(a)
        self.last_weights_, self.converged_ = a, errors == 0
        self.n_corrections_, self.n_passes_ = corrections, min(corrections + 1, cap)
        if self.record:
            self.history_ = Corrections(np.array(trail), np.arange(1, len(trail)), np.empty(0, dtype=int))
