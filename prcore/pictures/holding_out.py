"""Deciding about each picture with a model that has not seen it."""

import numpy as np

from prcore.evaluate.calibration import Calibration, balanced_decisions, calibrate, held_out_probabilities
from prcore.evaluate.unfamiliar import unfamiliar_threshold
from prcore.pictures.features import projection
from prcore.pictures.methods import learn, nearest_distances
from prcore.pictures.plan import NO_FOLD, Plan
from prcore.progress import track
from prcore.validation import Array

UNDECIDED = -1


class Described:
    """All the pictures, by one kind of feature."""

    def __init__(self, X: Array, features: str) -> None:
        self.features = features
        self._X = X.astype(float)
        self._views: dict[bytes, Array] = {}

    def learned_from(self, train: Array) -> Array:
        """The features (n, d) of every picture. Eigen-images are learned from the pictures in the mask `train`."""
        key = train.tobytes()
        if key not in self._views:
            pca = projection(self._X[train], self.features)
            self._views[key] = pca.transform(self._X) if pca else self._X
        return self._views[key]


class Candidate:
    """One kind of feature with one method. Nested cross-validation asks for each training set twice."""

    def __init__(self, described: Described, method: str, plan: Plan) -> None:
        self.described = described
        self.method = method
        self.plan = plan
        self._answers: dict[bytes, tuple[Array, Array]] = {}

    def answers(self, train: Array) -> tuple[Array, Array]:
        """Learn from some pictures. For the others, give class codes (n,) and, if classes are uneven, scores (n, c)."""
        key = train.tobytes()
        if key not in self._answers:
            self._answers[key] = self._work_out(train)
        return self._answers[key]

    def _work_out(self, train: Array) -> tuple[Array, Array]:
        codes = self.plan.codes[train]
        c = len(self.plan.classes)
        decided = np.full(len(train), codes[0])
        scores = np.zeros((len(train), c if self.plan.balanced else 0), np.float32)
        if (codes == codes[0]).all():  # as in some folds of a tiny set: there is nothing to learn
            return decided, scores
        X = self.described.learned_from(train)
        model = learn(self.method, X[train], codes, c)
        decided[~train] = model.decide(X[~train])
        if self.plan.balanced:
            scores[~train] = model.scores(X[~train])
        return decided, scores


def hold_out(candidate: Candidate, plan: Plan) -> tuple[Array, Calibration | None]:
    """Each picture's class code (n,), decided by a model that learned from the other pictures of its split."""
    decided = np.full(len(plan.codes), UNDECIDED)
    scores = np.zeros((len(plan.codes), len(plan.classes) if plan.balanced else 0))
    for train, held_out in track(plan.splits):
        codes, class_scores = candidate.answers(train)
        decided[held_out] = codes[held_out]
        scores[held_out] = class_scores[held_out]
    if plan.balanced and plan.folds:
        return _for_balance(scores, plan)
    return decided, None


def _for_balance(scores: Array, plan: Plan) -> tuple[Array, Calibration]:
    """Turn held-out scores (n, c) into probabilities, and decide as if every class were equally common."""
    folded = plan.fold != NO_FOLD
    truth = plan.codes[folded]
    groups = plan.groups[folded]
    calibration = calibrate(scores[folded], truth, groups)
    probabilities = calibration.probabilities(scores)  # for the test pictures, which the calibration has not seen
    probabilities[folded] = held_out_probabilities(scores[folded], truth, plan.fold[folded], groups)
    decided = balanced_decisions(probabilities, calibration.shares)
    return np.where(folded | plan.test, decided, UNDECIDED), calibration


def reach_of(described: Described, plan: Plan) -> float:
    """The distance to the nearest training picture that 5% of held-out pictures exceed."""
    distances = np.empty(0)
    for train, held_out in plan.folds:
        X = described.learned_from(train)
        distances = np.append(distances, nearest_distances(X[held_out], X[train]))
    return unfamiliar_threshold(distances)
