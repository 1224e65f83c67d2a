"""The linear learning machine: reflect the weights at each mistake."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from prcore.classify.error_correction import ErrorCorrection
from prcore.classify.linear import Course, Learned
from prcore.validation import Array


@dataclass(eq=False, kw_only=True)
class LinearLearningMachine(ErrorCorrection):
    """Move the boundary until the sample is as far on the right side as it was on the wrong one.

    There is no learning rate to choose, and a reflection keeps the length of the weights, so they start at 1
    and not at 0. A sample exactly on the boundary is added to the weights, as the perceptron would do.

    `OnlineMethod` has the parameters, and `ErrorCorrection` the fitted attributes.
    """

    start: ArrayLike = 1.0

    def _learn(self, Y: Array, order: Array, course: Course) -> Learned:
        return self._correct(Y, order, course, reflects=True)
