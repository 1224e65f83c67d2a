"""Whether a function's answer is right and, if it is not, what is wrong with it."""

from typing import Any, NamedTuple

import numpy as np

from prcore.exercises.values import Unusable

TOLERANCE = 1e-6  # as a share of the largest expected number


class Rule(NamedTuple):
    """Which answers count as right, besides the expected one."""

    kind: str
    detail: Any = None


EXACT = Rule("exact")
ANY_LENGTH = Rule("any length")  # of a vector that points the same way
ANY_NUMBERING = Rule("any numbering")  # of the same clusters


def any_sign(axis: int) -> Rule:
    """Each vector that lies along this axis may point either way, as an eigenvector may."""
    return Rule("any sign", axis)


def any_least(scores: np.ndarray) -> Rule:
    """Each answer is a position on the last axis of `scores`, and any that ties for the least will do."""
    return Rule("any least", scores)


def any_of(*answers: Any) -> Rule:
    """Any of these whole answers will do."""
    return Rule("any of", answers)


def each(*rules: Rule) -> Rule:
    """A rule for each part of an answer that is a tuple."""
    return Rule("each", rules)


class Case(NamedTuple):
    arguments: Any
    expected: Any  # an array or a number, or a tuple of them
    rule: Rule
    mistakes: Any  # pairs: a usual mistake's id, and the answer that it gives


def parts_of(value: Any, expected: Any) -> list[np.ndarray] | None:
    """A value as float arrays, one for each part of the expected answer, or None if it is not made that way."""
    several = isinstance(expected, tuple | list)
    if several and not (isinstance(value, tuple | list | np.ndarray) and np.iterable(value)):
        return None
    try:
        parts = [np.asarray(part, dtype=float) for part in (value if several else [value])]
    except (TypeError, ValueError):
        return None
    return parts if len(parts) == (len(expected) if several else 1) else None


def accepts(rule: Rule, value: Any, expected: Any) -> bool:
    kind, detail = rule
    if kind == "any of":
        return any(accepts(EXACT, value, answer) for answer in (expected, *detail))
    got = parts_of(value, expected)
    wanted = parts_of(expected, expected)
    if got is None or wanted is None:
        return False
    rules = detail if kind == "each" else [rule] * len(wanted)
    with np.errstate(all="ignore"):
        return all(map(_accepts_array, rules, got, wanted))


def _accepts_array(rule: Rule, got: np.ndarray, wanted: np.ndarray) -> bool:
    kind, detail = rule
    if wanted.ndim == 0 and got.size == 1:
        got = got.reshape(())
    if got.shape != wanted.shape:
        return False
    if kind == "any least":
        if not np.isin(got, np.arange(detail.shape[-1])).all():
            return False
        chosen = np.take_along_axis(detail, got.astype(int)[..., None], axis=-1)[..., 0]
        return _close(chosen, detail.min(axis=-1), TOLERANCE**2)
    if kind == "any numbering":
        pairs = np.unique(np.column_stack([got.ravel(), wanted.ravel()]), axis=0)
        return len(pairs) == len(np.unique(got)) == len(np.unique(wanted))
    if kind == "any sign":
        got = got * np.sign(np.sum(got * wanted, axis=detail, keepdims=True))
    if kind == "any length" and got.any():
        got = got * np.linalg.norm(wanted) / np.linalg.norm(got)
    return _close(got, wanted, TOLERANCE)


def _close(got: np.ndarray, wanted: np.ndarray, tolerance: float) -> bool:
    size = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
    return bool(np.allclose(got, wanted, rtol=0, atol=tolerance * size + 1e-12, equal_nan=True))


def fault_in(case: Case, value: Any, changed: bool) -> str:
    """The id of what is wrong with a returned value, or "" if it is right."""
    if value is None:
        return "nothing"
    if accepts(case.rule, value, case.expected):
        return "changed" if changed else ""
    rule = EXACT if case.rule[0] in ("any least", "any of") else case.rule
    for id, answer in case.mistakes:
        if accepts(rule, value, answer) or accepts(EXACT, value, answer):
            return id
    if isinstance(value, Unusable) and value.shape:
        return "shape"
    got = parts_of(value, case.expected)
    if got is None:
        return "parts" if isinstance(case.expected, tuple | list) else "not numbers"
    for part, wanted in zip(got, parts_of(case.expected, case.expected) or (), strict=True):
        if part.shape != wanted.shape:
            return "transposed" if part.shape == wanted.shape[::-1] else "shape"
        if not np.isfinite(part[np.isfinite(wanted)]).all():
            return "not finite"
    return "changed" if changed else "wrong"
