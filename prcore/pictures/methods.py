"""The two classifiers that are tried on the features of pictures."""

from dataclasses import dataclass

import numpy as np

from prcore.classify.knn import KNN
from prcore.classify.svm import SVM
from prcore.evaluate.calibration import Calibration, balanced_decisions, class_scores
from prcore.primitives.distances import euclidean_distances, in_blocks
from prcore.validation import Array

METHODS = ("nearest", "svm")
MOST_SVM_CLASSES = 30  # beyond this, a machine for every pair is too slow to try unasked


@dataclass(frozen=True, eq=False)
class Learned:
    """A classifier that was fitted to class codes from 0 to c − 1, though it may not have seen them all."""

    model: KNN | SVM
    X: Array
    codes: Array
    c: int

    def decide(self, X: Array, calibration: Calibration | None = None) -> Array:
        """The class codes (m,). With a calibration, they are chosen for balanced accuracy."""
        if calibration is None:
            return self.model.predict(X)
        return balanced_decisions(calibration.probabilities(self.scores(X)), calibration.shares)

    def scores(self, X: Array) -> Array:
        """How strongly each class is favoured (m, c). One that was never seen gets the row's least score."""
        seen = class_scores(self.model, X) if isinstance(self.model, SVM) else -self._distances_to_classes(X)
        scores = np.repeat(seen.min(axis=1, keepdims=True), self.c, axis=1)
        scores[:, self.model.classes_] = seen
        return scores

    def _distances_to_classes(self, X: Array) -> Array:
        """From each row to the nearest training picture of each class that was seen."""
        return np.column_stack([nearest_distances(X, self.X[self.codes == code]) for code in self.model.classes_])


def learn(method: str, X: Array, codes: Array, c: int) -> Learned:
    model = KNN(1) if method == "nearest" else SVM(C=10)
    return Learned(model.fit(X, codes), X, codes, c)


@in_blocks
def nearest_distances(X: Array, known: Array) -> Array:
    """From each row (m, d) to the nearest of the known rows (n, d)."""
    return euclidean_distances(X, known).min(axis=1)
