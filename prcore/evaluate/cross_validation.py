"""Estimating accuracy on new samples, by testing each row on a model that never saw it."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Seed
from prcore.classify.by_distance import METRICS
from prcore.classify.knn import KNN
from prcore.classify.nearest_centroid import NearestCentroid
from prcore.classify.pls import PLSDA
from prcore.errors import InputError
from prcore.evaluate import left_out, metrics
from prcore.evaluate.estimate import estimate
from prcore.evaluate.splits import fit_with_groups, stratified_folds
from prcore.features.distance import check_neighbours
from prcore.features.scaler import SCALINGS, Scaler
from prcore.progress import track
from prcore.text.messages import msg
from prcore.validation import Array, as_column, as_matrix, check_choice, encode_labels, group_codes


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """For each row (n,): its label, what was predicted while it was held out, and its fold."""

    truth: Array
    predicted: Array
    fold: Array
    groups: Array | None = None  # a number shared by replicates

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
        """A 95% interval for the accuracy, which counts groups. It is a little narrow: folds share training rows."""
        found = estimate(self.predicted == self.truth, np.zeros(len(self.truth), int), self.groups)
        return found.low, found.high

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
    fold = stratified_folds(truth, folds, groups, random_state)
    members = None if groups is None else group_codes(groups, len(truth))
    return _hold_out(model, _steps(transformer), table, truth, fold, members)


def leave_one_out(
    model: Any, X: ArrayLike, y: ArrayLike, *, transformer: Any = None, groups: ArrayLike | None = None
) -> CrossValidation:
    """Cross-validation in which each row, or each group, is a fold of its own.

    KNN and NearestCentroid, alone or after a Scaler, get the same result without n separate fits.
    """
    table, truth = _paired(X, y)
    steps = _steps(transformer)
    fold = np.arange(len(truth)) if groups is None else group_codes(groups, len(truth))
    if not fold.any():
        raise InputError(msg("Leaving one out leaves nothing to train on: give at least two rows or groups."))
    if groups is not None:
        return _hold_out(model, steps, table, truth, fold, groups=fold)
    at_most_scaled = [type(step) for step in steps] in ([], [Scaler])
    if type(model) in (KNN, NearestCentroid) and at_most_scaled:
        return _left_out_by_distance([model], steps, table, truth)[0]
    return _hold_out(model, steps, table, truth, fold)


def leave_one_out_by_k(
    X: ArrayLike, y: ArrayLike, ks: Sequence[int], metric: str = "euclidean", scaling: str = "none"
) -> list[CrossValidation]:
    """Leave-one-out of KNN for each number of neighbours in `ks`, at little more than the cost of one."""
    if not len(ks):
        return []
    models = [KNN(k, metric) for k in ks]
    return _left_out_by_distance(models, [Scaler(scaling)], *_paired(X, y))


def _left_out_by_distance(models: list[Any], steps: list[Any], table: Any, truth: Array) -> list[CrossValidation]:
    """The models are one NearestCentroid, or KNNs that differ only in k."""
    X = as_matrix(table)
    classes, codes = encode_labels(truth, len(truth))
    fold = np.arange(len(X))
    metric = models[0].metric
    scaling = steps[0].method if steps else "none"
    if len(classes) < 2 or np.bincount(codes).min() < 2:  # some fold would lack a class
        return [_hold_out(model, steps, X, truth, fold) for model in models]
    check_choice("metric", metric, METRICS)
    check_choice("method", scaling, SCALINGS)
    ks = [model.n_neighbors for model in models if isinstance(model, KNN)]
    for k in ks:
        check_neighbours(k, len(X) - 1)
    ruler = left_out.ruler_for(X, codes, metric, scaling)
    decided = left_out.by_neighbours(ruler, codes, ks) if ks else left_out.by_centroid(ruler, codes)[None]
    predicted = classes[decided]
    for row in track(np.flatnonzero(ruler.unsure)):
        predicted[:, row] = [_predict_held_out(model, steps, X, truth, fold == row)[0] for model in models]
    return [CrossValidation(truth, labels, fold) for labels in predicted]


def _predict_held_out(
    model: Any, steps: Sequence[Any], table: Any, truth: Array, held_out: Array, groups: Array | None = None
) -> Array:
    """Train copies of the steps and the model on the other rows, and predict those marked as held out."""
    train = table[~held_out]
    labels = truth[~held_out]
    members = None if groups is None else groups[~held_out]
    test = table[held_out]
    for step in deepcopy(steps):
        if members is not None and isinstance(step, PLSDA):
            train = step.fit(train, labels, members).transform(train)
        else:
            train = step.fit_transform(train, labels)
        test = step.transform(test)
    return np.asarray(fit_with_groups(deepcopy(model), train, labels, members).predict(test))


def _hold_out(
    model: Any, steps: Sequence[Any], table: Any, truth: Array, fold: Array, groups: Array | None = None
) -> CrossValidation:
    predicted = np.empty_like(truth)
    for number in track(range(fold.max() + 1)):
        predicted[fold == number] = _predict_held_out(model, steps, table, truth, fold == number, groups)
    return CrossValidation(truth, predicted, fold, groups)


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
