"""Turning what callers pass into the arrays and settings that the algorithms assume.

An error that a reader's data can cause is a message. Those that only a program can cause are plain English.
"""

from collections.abc import Collection, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from prcore.errors import InputError
from prcore.text.lists import quoted
from prcore.text.messages import msg

Array = NDArray[Any]


def as_numbers(values: ArrayLike, name: str) -> Array:
    """A float array of finite numbers, in C order. It may be the caller's own: never write to it."""
    if hasattr(values, "toarray"):
        raise InputError(f"{name} is sparse, which is not supported: pass {name}.toarray().")
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise ValueError("Complex data not supported")
        if array.dtype.kind in "mM":
            raise ValueError("it holds dates")
        array = np.asarray(array, dtype=float, order="C")
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{name} must be a table of real numbers ({error}). TableClassifier handles text and gaps."
        ) from None
    if not np.isfinite(np.vdot(array, array)) and not np.isfinite(array).all():  # the first test is the quicker
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0, 0] + 1
        raise InputError(
            msg("{name} has a gap (NaN) or an infinity in row {row}: fill or drop it.", name=name, row=row)
        )
    return array


def as_matrix(X: ArrayLike, name: str = "X") -> Array:
    """Samples as a finite float array of shape (n, d), with n and d at least 1."""
    matrix = as_numbers(X, name)
    if matrix.ndim != 2:
        raise InputError(
            f"{name} must have a row per sample and a column per feature, but its shape is {matrix.shape}. "
            "Reshape your data: reshape(-1, 1) for one feature, reshape(1, -1) for one sample."
        )
    if matrix.size == 0:
        lacking = "sample(s)" if len(matrix) == 0 else "feature(s)"
        raise InputError(f"{name} has 0 {lacking} (shape={matrix.shape}) while a minimum of 1 is required.")
    return matrix


def as_column(y: ArrayLike | None, n: int, name: str = "y") -> Array:
    """One value per sample, of any type, with shape (n,)."""
    if y is None:
        raise InputError(f"This method requires {name} to be passed, but the target {name} is None.")
    column = np.asarray(y)
    if column.dtype.kind == "U" and isinstance(y, list | tuple) and not all(isinstance(v, str) for v in y):
        column = np.asarray(y, dtype=object)  # NumPy would turn the numbers and gaps among them into text
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.shape != (n,):
        raise InputError(f"{name} must hold one value for each of the {n} rows, but has shape {column.shape}.")
    return column


def encode_labels(y: ArrayLike | None, n: int) -> tuple[Array, Array]:
    """The sorted classes (c,), and each sample's position among them (n,)."""
    labels = as_column(y, n)
    if labels.dtype.kind == "i" and n and labels.min() >= 0 and labels.max() < n:  # counting is quicker than hashing
        sizes = np.bincount(labels)
        present = sizes.nonzero()[0]
        codes = labels.astype(np.intp) if len(present) == len(sizes) else present.searchsorted(labels)
        return present.astype(labels.dtype), codes
    codes, classes = pd.factorize(labels)
    if codes.min() < 0:
        row = codes.argmin() + 1
        raise InputError(msg("The label of row {row} is missing (NaN): label or drop that row.", row=row))
    if classes.dtype.kind == "f":
        as_numbers(labels, "y")
        if len(classes) > max(2, n / 2) and (classes % 1).any():
            raise InputError(msg("The labels look continuous, not like classes: group them, or use a regressor."))
    try:
        order = np.argsort(classes)
    except TypeError:  # labels of mixed types
        order = np.argsort(classes.astype(str))
    return classes[order].astype(labels.dtype, copy=False), np.argsort(order)[codes]


def group_codes(groups: ArrayLike, n: int) -> Array:
    """Each row's group (n,), numbered from 0 in order of first appearance."""
    number: dict[object, int] = {}
    return np.array([number.setdefault(group, len(number)) for group in as_column(groups, n, "groups").tolist()])


def class_priors(priors: ArrayLike | Mapping[Any, float] | None, classes: Array, codes: Array) -> Array:
    """P(ωᵢ) with shape (c,): the given weights scaled to sum to 1, or else each class's share of the rows."""
    if priors is None:
        return np.bincount(codes, minlength=len(classes)) / len(codes)
    if isinstance(priors, Mapping | pd.Series):
        priors = [priors[label] for label in classes if label in priors]
    weights = as_numbers(priors, "priors")
    if weights.shape != classes.shape or weights.min() < 0 or weights.sum() == 0:
        raise InputError(
            msg(
                "The priors need a number for each of {classes}. None may be negative, and not all may be 0.",
                classes=quoted(classes),
            )
        )
    return weights / weights.sum()


def check_choice(name: str, value: Any, choices: Collection[Any]) -> None:
    if value not in tuple(choices):
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_count(name: str, value: Any, least: int = 1) -> None:
    if not isinstance(value, Integral) or value < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def check_positive(name: str, value: Any, *, or_zero: bool = False, or_infinite: bool = False) -> None:
    number = float(value) if isinstance(value, Real) else np.nan
    if 0 < number < np.inf or (or_zero and number == 0) or (or_infinite and number == np.inf):
        return
    if or_zero:
        raise InputError(f"{name} must be a number above 0, or 0, not {value!r}.")
    raise InputError(f"{name} must be a number above 0, not {value!r}.")
