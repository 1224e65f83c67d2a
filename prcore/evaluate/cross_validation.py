"""Estimating accuracy on new samples, by testing each row on a model that never saw it."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Seed
from prcore.errors import InputError
from prcore.evaluate import metrics
from prcore.evaluate.splits import group_codes, stratified_folds
from prcore.progress import track
from prcore.validation import Array, as_column


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """For each row (n,): its label, what was predicted while it was held out, and its fold."""

    truth: Array
    predicted: Array
    fold: Array

    @property
    def correct(self) -> int:
        return int(np.sum(self.predicted == self.truth))

    @property
    def accuracy(self) -> float:
        return self.correct / len(self.truth)

    @property
    def scores(self) -> Array:
        """The accuracy within each fold."""
        return np.bincount(self.fold, weights=self.predicted == self.truth) / np.bincount(self.fold)

    @property
    def balanced_accuracy(self) -> float:
        return metrics.balanced_accuracy(self.truth, self.predicted)

    @property
    def confusion(self) -> Array:
        """Counts of truth by decision, with the classes in sorted order."""
        return metrics.confusion_matrix(self.truth, self.predicted)

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for the accuracy. It is a little narrow, because the folds share training rows."""
        return metrics.accuracy_interval(self.correct, len(self.truth))

    def __repr__(self) -> str:
        return f"CrossValidation(accuracy={self.accuracy:.4f}, rows={len(self.truth)}, folds={len(self.scores)})"


def cross_validate(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    folds: int = 5,
    *,
    transformer: Any = None,
    groups: ArrayLike | None = None,
    random_state: Seed = 0,
) -> CrossValidation:
    """Test a classifier on each of several stratified folds, after training a copy of it on the others.

    transformer: one transformer or a list of them, such as [Scaler(), PCA(2)], learned afresh in each fold.
    groups: a value per row. Rows that share one are held out together.
    """
    table, truth = _paired(X, y)
    return _hold_out(model, _steps(transformer), table, truth, stratified_folds(truth, folds, groups, random_state))


def leave_one_out(
    model: Any, X: ArrayLike, y: ArrayLike, *, transformer: Any = None, groups: ArrayLike | None = None
) -> CrossValidation:
    """Cross-validation in which each row, or each group, is a fold of its own."""
    table, truth = _paired(X, y)
    steps = _steps(transformer)
    fold = np.arange(len(truth)) if groups is None else group_codes(groups, len(truth))
    if not fold.any():
        raise InputError("Leaving one out leaves nothing to train on: give at least two rows or groups.")
    return _hold_out(model, steps, table, truth, fold)


def held_out_prediction(model: Any, steps: Sequence[Any], table: Any, truth: Array, held_out: Array) -> Array:
    """Train copies of the steps and the model on the other rows, and predict those marked as held out."""
    train, test, labels = table[~held_out], table[held_out], truth[~held_out]
    for step in deepcopy(steps):
        train = step.fit_transform(train, labels)
        test = step.transform(test)
    return np.asarray(deepcopy(model).fit(train, labels).predict(test))


def _hold_out(model: Any, steps: Sequence[Any], table: Any, truth: Array, fold: Array) -> CrossValidation:
    predicted = np.empty_like(truth)
    for number in track(range(fold.max() + 1)):
        predicted[fold == number] = held_out_prediction(model, steps, table, truth, fold == number)
    return CrossValidation(truth, predicted, fold)


def _paired(X: ArrayLike, y: ArrayLike) -> tuple[Any, Array]:
    """The samples and a label for each. A DataFrame stays one, for models that read its names or text."""
    table: Any = X if hasattr(X, "iloc") else np.asarray(X)
    if table.ndim == 0:
        raise InputError("X must be an array or a DataFrame, with a row per sample.")
    return table, as_column(y, len(table))


def _steps(transformer: Any) -> list[Any]:
    if transformer is None:
        return []
    return list(transformer) if isinstance(transformer, list | tuple) else [transformer]
