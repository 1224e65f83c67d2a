"""Reading what a browser says that a program did, and explaining it. None of it is trusted."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from prcore.errors import InputError
from prcore.exercises.exercise import Exercise
from prcore.exercises.judging import Case, fault_in, parts_of
from prcore.exercises.running import MOST_PRINTED
from prcore.exercises.values import Unusable, decode
from prcore.notation import plain
from prcore.text.messages import joined, msg

LONGEST_PROGRAM = 20_000  # characters
LONGEST_REPLY = 2_000_000
FAULTS: dict[str, str] = {
    "nothing": msg("Your function returned nothing. End it with `return` and the result."),
    "not numbers": msg("Your function must return a number or an array of numbers."),
    "parts": msg("Your function must return several things, in the docstring's order, such as `return a, b`."),
    "transposed": msg("Your result has its rows and columns exchanged. Check the shapes in the docstring."),
    "shape": msg(
        "Your result has the wrong shape. Check each `axis`: on a table with a row for each sample, `axis=0` works "
        "down each column, and `axis=1` along each row."
    ),
    "not finite": msg("Your result holds nan or inf. Look for a division by zero, or the logarithm of zero."),
    "changed": msg(
        "Your function changed an array that it was given, and so damaged its caller's data. `x += ...` and "
        "`x[i] = ...` change the array itself: start from `x.copy()`, or write `x = x + ...`."
    ),
    "wrong": msg("The shape is right, but the numbers are not. Use `print` to compare each step with the formula."),
}


@dataclass(frozen=True)
class Verdict:
    """How a program did on one case."""

    description: str
    case: Case
    fault: str  # an id, or "" if it passed
    advice: str  # Markdown
    value: Any = None
    printed: str = ""


@dataclass(frozen=True)
class Attempt:
    source: str
    verdicts: list[Verdict]  # up to the first error

    @property
    def passed(self) -> int:
        return sum(not verdict.fault for verdict in self.verdicts)

    @property
    def first_failure(self) -> Verdict | None:
        return next((verdict for verdict in self.verdicts if verdict.fault), None)


def advice_of(exercise: Exercise) -> dict[str, str]:
    """What to say of each fault, by its id."""
    return FAULTS | {mistake.id: mistake.hint for mistake in exercise.mistakes}


def read_attempt(exercise: Exercise, reply: Any) -> Attempt:
    """`reply` is JSON with the `source` that ran, and the `outcomes` that in_browser.py gave."""
    try:
        if len(reply) > LONGEST_REPLY:
            raise ValueError
        sent = json.loads(reply)
        loading, *calls = sent["outcomes"]
        if loading["error"]:
            calls = [loading]
        else:
            calls[0]["printed"] = loading["printed"] + calls[0]["printed"]
        judged = zip(exercise.cases.items(), calls, strict=False)
        verdicts = [_verdict(exercise, description, case, outcome) for (description, case), outcome in judged]
        if len(verdicts) < len(exercise.cases) and verdicts[-1].fault != "error":
            raise ValueError
        return Attempt(_text(sent["source"], LONGEST_PROGRAM), verdicts)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        raise InputError(msg("The result of your program could not be read. Press Run again.")) from None


def _text(value: Any, longest: int) -> str:
    return str.encode(value[:longest], errors="replace").decode()  # JSON can hold half of a character


def _verdict(exercise: Exercise, description: str, case: Case, outcome: dict[str, Any]) -> Verdict:
    printed = _text(outcome["printed"], MOST_PRINTED)
    if outcome["error"]:
        advice = _explain_error(_text(outcome["error"], 500), int(outcome["line"]))
        return Verdict(description, case, "error", advice, printed=printed)
    value = decode(outcome["value"])
    fault = fault_in(case, value, bool(outcome["changed"]))
    return Verdict(description, case, fault, advice_of(exercise).get(fault, ""), value, printed)


def _explain_error(error: str, line: int) -> str:
    if error.endswith("OutOfTime") and line:
        return msg(
            "Your program ran for too long, and was stopped at line {line}. Look for a loop that never ends, or "
            "replace a loop over samples with an operation on whole arrays.",
            line=line,
        )
    if error.endswith("OutOfTime"):
        return msg("Your program ran for too long, or used too much memory, and was stopped.")
    if line:
        return msg("Line {line} caused an error. {error}", line=line, error=plain(error))
    return msg("Your program caused an error. Keep the function's name and parameters. {error}", error=plain(error))


def drawable(value: Any, expected: Any) -> Any:
    """A wrong answer made safe to draw: finite, and of the expected shapes and types. None if it cannot be."""
    got = None if value is None else parts_of(value, expected)
    several = isinstance(expected, tuple | list)
    wanted = [np.asarray(part) for part in (expected if several else [expected])]
    if got is None or any(part.shape != model.shape for part, model in zip(got, wanted, strict=True)):
        return None
    parts = [_like(part, model) for part, model in zip(got, wanted, strict=True)]
    return tuple(parts) if several else parts[0]


def _like(part: np.ndarray, model: np.ndarray) -> Any:
    if model.dtype.kind == "f":
        limit = 1e6 * (1 + np.abs(model[np.isfinite(model)]).max(initial=0))
        return np.nan_to_num(part).clip(-limit, limit)[()]
    return np.nan_to_num(part).clip(min(0, model.min()), model.max()).round().astype(model.dtype)[()]


def written(value: Any) -> str:
    """A value as Python would print it, shortened if it is large."""
    if isinstance(value, Unusable):
        return msg("an array of shape {shape}", shape=value.shape) if value.shape else msg("not numbers")
    if isinstance(value, tuple | list):
        return joined(",\n", [written(part) for part in value[:6]])
    if value is None or isinstance(value, str):
        return ascii(value)[:200]
    array = np.asarray(value)
    if array.ndim > 3:
        return written(Unusable(array.shape))
    text = np.array2string(array, precision=4, suppress_small=True, threshold=40, edgeitems=2, separator=", ")
    return msg("{numbers}\nshape {shape}", numbers=text, shape=array.shape) if array.size > 40 else text
