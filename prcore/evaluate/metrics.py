"""Scoring decisions against the truth."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from prcore.errors import InputError
from prcore.validation import Array, as_column, as_numbers, encode_labels


class Roc(NamedTuple):
    """The rates when scores at or above each threshold count as positive, from (0, 0) to (1, 1)."""

    false_positive_rate: Array
    true_positive_rate: Array
    thresholds: Array

    @property
    def area(self) -> float:
        """The chance that a random positive outscores a random negative, with ties counted half."""
        return float(np.trapezoid(self.true_positive_rate, self.false_positive_rate))


def confusion_matrix(truth: ArrayLike, predicted: ArrayLike, classes: ArrayLike | None = None) -> Array:
    """Counts (c, c), with a row per true class and a column per decision. Classes are sorted unless given."""
    n = np.size(truth)
    labels = np.concatenate([as_column(truth, n), as_column(predicted, n, "predicted")], dtype=object)
    known = pd.Index(encode_labels(labels, 2 * n)[0] if classes is None else np.asarray(classes, dtype=object))
    codes = known.get_indexer(pd.Index(labels))
    c = len(known)
    if (codes < 0).any():
        raise InputError(f"The label {labels[codes.argmin()]!r} is not among the classes {known.tolist()}: add it.")
    return np.bincount(codes[:n] * c + codes[n:], minlength=c * c).reshape(c, c)


def precision_recall(confusion: Array) -> tuple[Array, Array]:
    """For each class (c,), the share of its decisions that were right, and the share of its samples found.

    A class that was never decided has precision 0, and one with no samples has recall 0.
    """
    right = np.diagonal(confusion)
    return right / np.maximum(confusion.sum(axis=0), 1), right / np.maximum(confusion.sum(axis=1), 1)


def balanced_accuracy(truth: ArrayLike, predicted: ArrayLike) -> float:
    """The mean recall of the true classes, so that a rare class counts as much as a common one."""
    confusion = confusion_matrix(truth, predicted)
    _, recall = precision_recall(confusion)
    return float(recall[confusion.any(axis=1)].mean())


def roc_curve(is_positive: ArrayLike, scores: ArrayLike, weights: Array | None = None) -> Roc:
    """The ROC curve of scores (n,) that should be higher for the positive samples, each with a weight."""
    values = as_numbers(scores, "scores").ravel()
    order = np.argsort(-values)
    ranked = values[order]
    positive = as_column(is_positive, len(values), "is_positive")[order] == 1
    if positive.all() or not positive.any():
        raise InputError("A ROC curve needs both positive and negative samples: mark the positive ones True.")
    last_of_tie = np.append(ranked[1:] != ranked[:-1], True)
    counted = 1 if weights is None else weights[order]
    hits = np.append(0, np.cumsum(positive * counted)[last_of_tie])
    alarms = np.append(0, np.cumsum(~positive * counted)[last_of_tie])
    return Roc(alarms / alarms[-1], hits / hits[-1], np.append(np.inf, ranked[last_of_tie]))


def accuracy_interval(correct: float, n: float, z: float = 1.959964) -> tuple[float, float]:
    """Wilson's interval for the true accuracy, given `correct` of n. The default z gives 95% confidence."""
    if n < 1 or not 0 <= correct <= n:
        raise InputError(f"{correct} correct of {n} is not a score: n must be 1 or more, and correct from 0 to n.")
    centre = (correct + z**2 / 2) / (n + z**2)
    half_width = z * np.sqrt(correct * (n - correct) / n + z**2 / 4) / (n + z**2)
    return max(0.0, float(centre - half_width)), min(1.0, float(centre + half_width))
