"""Cluster numbers mean nothing in themselves, so two groupings are paired off before they are compared."""

import numpy as np

from prcore.validation import Array


def renumbering(labels: Array, reference: Array, k: int) -> Array:
    """A new number (k,) for each cluster, such that the most points get the number that they have in `reference`."""
    from scipy.optimize import linear_sum_assignment

    shared = np.zeros((k, max(k, reference.max() + 1)))
    np.add.at(shared, (labels, reference), 1)
    _, numbers = linear_sum_assignment(shared, maximize=True)
    return numbers


def matches(labels: Array, reference: Array) -> int:
    """The number of points on which two groupings agree, at best."""
    numbers = renumbering(labels, reference, labels.max() + 1)
    return int((numbers[labels] == reference).sum())
