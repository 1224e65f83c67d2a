"""Which pictures train and which are tested, so that no score comes from a picture that the model has seen."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Seed
from prcore.errors import InputError
from prcore.evaluate.estimate import is_uneven
from prcore.evaluate.splits import stratified_folds
from prcore.io import limits
from prcore.io.image_set import is_for_testing
from prcore.pictures.copies import copy_groups
from prcore.pictures.descriptions import Descriptions, Pictures
from prcore.pictures.features import check_images
from prcore.text.messages import msg
from prcore.validation import Array, as_column, encode_labels

FOLDS = 5
NO_FOLD = -1
MOST_NESTED = 500  # pictures: with more, the luck of winning is small, and a bootstrap measures it far more quickly


class Split(NamedTuple):
    """Two masks (n,)."""

    train: Array
    held_out: Array


@dataclass(frozen=True, eq=False)
class Plan:
    classes: Array  # (c,)
    codes: Array  # (n,) each picture's position among the classes
    groups: Array  # (n,) near copies share a number
    test: Array  # (n,) true for the pictures of a test folder
    fold: Array  # (n,) NO_FOLD for those, and for a training picture that cannot be held out
    balanced: bool  # whether the classes are so uneven that they are judged by balanced accuracy

    @property
    def folds(self) -> list[Split]:
        """The splits of cross-validation, which leaves a test folder alone. There may be none."""
        numbers = np.unique(self.fold[self.fold != NO_FOLD])
        return [Split(~self.test & (self.fold != number), self.fold == number) for number in numbers]

    @property
    def splits(self) -> list[Split]:
        """The folds, and last the test folder if there is one."""
        if self.test.any():
            return [*self.folds, Split(~self.test, self.test)]
        return self.folds

    def inner_plans(self) -> list["Plan"]:
        """For nested cross-validation: each fold in turn is a test folder. With a real one, there is no need."""
        if self.test.any() or len(self.codes) > MOST_NESTED:
            return []
        return [replace(self, test=held_out, fold=np.where(held_out, NO_FOLD, self.fold)) for _, held_out in self.folds]

    @property
    def in_both(self) -> Array:
        """True (n,) for a test picture that is a training picture too, or a near copy of one."""
        return self.test & np.isin(self.groups, self.groups[~self.test])


def plan_for(pictures: Pictures, labels: ArrayLike, test: ArrayLike | None = None, random_state: Seed = 0) -> Plan:
    """`test` is true for the pictures that only test. By default they are those of a test folder."""
    if not isinstance(pictures, Descriptions):
        check_images(pictures)
    n = len(pictures)
    classes, codes = encode_labels(as_column(labels, n, "labels"), n)
    is_test = _test_pictures(pictures, test)
    _check_classes(classes, codes[~is_test])
    groups = pictures.groups if isinstance(pictures, Descriptions) else copy_groups(pictures)
    fold = np.full(n, NO_FOLD)
    fold[~is_test] = picture_folds(codes[~is_test], groups[~is_test], random_state)
    balanced = any(part.any() and is_uneven(codes[part], groups[part]) for part in (fold != NO_FOLD, is_test))
    return Plan(classes, codes, groups, is_test, fold, balanced)


def picture_folds(codes: Array, groups: Array, random_state: Seed = 0) -> Array:
    """Each picture's fold (n,). Near copies share one. A class's only picture cannot be held out, and gets none."""
    classes_of_groups, _ = np.unique([codes, groups], axis=1)
    different = np.bincount(classes_of_groups)  # pictures in each class, with copies counted once
    fold = np.full(len(codes), NO_FOLD)
    if np.count_nonzero(different >= 2) < 2:
        return fold
    tested = different[codes] >= 2
    folds = min(FOLDS, len(np.unique(groups[tested])))
    fold[tested] = stratified_folds(codes[tested], folds, groups[tested], random_state)
    return fold


def shuffled_codes(plan: Plan, rng: np.random.Generator) -> Array:
    """The labels (n,) dealt out again within each fold and within the test folder. Near copies get the same one."""
    codes = plan.codes.copy()
    for split in plan.splits:
        rows = np.flatnonzero(split.held_out)
        _, first, member = np.unique(plan.groups[rows], return_index=True, return_inverse=True)
        codes[rows] = rng.permutation(plan.codes[rows[first]])[member]
    return codes


def _test_pictures(pictures: Pictures, test: ArrayLike | None) -> Array:
    if test is not None:
        return as_column(test, len(pictures), "test").astype(bool)
    if isinstance(pictures, Descriptions):
        return pictures.test
    marked = np.array([is_for_testing(image) for image in pictures])
    if marked.all():  # the caller chose to train on these
        return ~marked
    return marked


def _check_classes(classes: Array, training_codes: Array) -> None:
    trained = classes[np.unique(training_codes)]
    if len(trained) == 0:
        raise InputError("Every picture is marked as a test picture: leave some to train on.")
    if len(trained) == 1:
        raise InputError(
            msg(
                "Every training picture is in the class {name}. Add another, with a folder for each class.",
                name=str(trained[0]),
            )
        )
    if len(classes) > limits.CLASSES:
        raise InputError(
            msg(
                "There are {n:,} classes, and the limit is {limit}. Keep fewer folders.",
                n=len(classes),
                limit=limits.CLASSES,
            )
        )
