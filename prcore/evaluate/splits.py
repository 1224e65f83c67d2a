"""Dividing samples between training and testing, with each class in its usual share."""

import inspect
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Seed
from prcore.errors import InputError
from prcore.text.messages import msg
from prcore.validation import Array, check_count, encode_labels, group_codes


def stratified_folds(y: ArrayLike, folds: int = 5, groups: ArrayLike | None = None, random_state: Seed = 0) -> Array:
    """Each row's fold (n,), from 0 to folds − 1. Rows of one group, such as repeat measurements, share a fold."""
    check_count("folds", folds, least=2)
    codes = _codes(y)
    members = np.arange(len(codes)) if groups is None else group_codes(groups, len(codes))
    if folds > members.max() + 1:
        if groups is None:
            problem = msg(
                "{n} rows cannot fill {folds} folds: use fewer folds or more rows.", n=len(codes), folds=folds
            )
        else:
            problem = msg(
                "{n} groups cannot fill {folds} folds: use fewer folds or more groups.",
                n=members.max() + 1,
                folds=folds,
            )
        raise InputError(problem)
    rng = np.random.default_rng(random_state)
    if groups is not None:
        return _folds_of_groups(codes, members, folds, rng)[members]
    fold = np.empty(len(codes), dtype=int)
    fold[_shuffled_by_class(codes, rng)] = members % folds  # dealt round like cards
    return fold


def stratified_split(y: ArrayLike, test_share: float = 0.3, random_state: Seed = 0) -> tuple[Array, Array]:
    """The training rows and the test rows, each in rising order. Every class keeps a row to train on."""
    if not 0 < test_share < 1:
        raise InputError(f"test_share must lie between 0 and 1, not {test_share!r}.")
    codes = _codes(y)
    sizes = np.bincount(codes)
    if sizes.max() < 2:
        raise InputError(msg("Every class has a single row, which leaves none to test on: add rows."))
    held_out = np.minimum(np.maximum(np.rint(test_share * sizes), 1), sizes - 1)
    order = _shuffled_by_class(codes, np.random.default_rng(random_state))
    place_in_class = np.arange(len(codes)) - np.repeat(sizes.cumsum() - sizes, sizes)
    is_test = place_in_class < np.repeat(held_out, sizes)
    return np.sort(order[~is_test]), np.sort(order[is_test])


def fit_with_groups(model: Any, X: Any, y: Array, groups: Array | None) -> Any:
    """Fit a model. One that holds out rows of its own, as PLS-DA does, is told which rows are replicates."""
    if groups is not None and "groups" in inspect.signature(model.fit).parameters:
        return model.fit(X, y, groups=groups)
    return model.fit(X, y)


def _codes(y: ArrayLike) -> Array:
    if np.size(y) == 0:
        raise InputError("There are no labels to split: pass one for each row.")
    return encode_labels(y, np.size(y))[1]


def _shuffled_by_class(codes: Array, rng: np.random.Generator) -> Array:
    """All the rows, class after class, in random order within each."""
    shuffled = rng.permutation(len(codes))
    return shuffled[np.argsort(codes[shuffled], kind="stable")]


def _folds_of_groups(codes: Array, members: Array, folds: int, rng: np.random.Generator) -> Array:
    """Give each group, largest first, to the fold with least of its classes, or else with fewest rows."""
    counts = np.zeros((members.max() + 1, codes.max() + 1))
    np.add.at(counts, (members, codes), 1)
    shares = counts / counts.sum(axis=0)
    filled = np.zeros((folds, counts.shape[1]))
    fold = np.empty(len(counts), dtype=int)
    for group in np.lexsort((rng.random(len(counts)), -counts.sum(axis=1))):
        fold[group] = np.lexsort((filled.sum(axis=1), filled @ shares[group]))[0]
        filled[fold[group]] += counts[group]
    return fold
