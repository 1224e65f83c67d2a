"""Judging a typed answer."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from prcore.notation import number
from prcore.practice.question import Answer, Question
from prcore.practice.typed_numbers import Reading, read_numbers
from prcore.text.messages import msg, sentences

TOLERANCE = 0.005  # of the answer: room for rounding along the way
_NOISE = 1e-9  # of floating point


@dataclass(frozen=True)
class Verdict:
    right: bool
    hint: str = ""
    doubtful: bool = False  # both a usual mistake and the answer rounded to two figures, so not held against anyone


def check(question: Question, typed: str) -> Verdict:
    """Judge an attempt. Text that is no answer at all raises InputError, and is no attempt."""
    if matches(question.answer, typed):
        return Verdict(True)
    rounded = matches(question.answer, typed, _close_or_rounded)
    for mistake, hint in question.mistakes:
        if matches(mistake, typed):
            return Verdict(False, hint, doubtful=rounded)
    if rounded:
        return Verdict(True)
    return Verdict(False, _general_hint(question.answer, typed))


def written(answer: Answer, digits: int = 4) -> str:
    """An answer as a student might type it."""
    if isinstance(answer, tuple):
        return "; ".join(number(value, digits) for value in answer)
    if isinstance(answer, float):
        return number(answer, digits)
    return str(answer)


def worked_solution(question: Question) -> str:
    answer = question.choices[str(question.answer)] if question.choices else written(question.answer)
    return sentences(msg("**Answer: {answer}.**", answer=answer), question.solution)


def _close(reading: Reading, answer: float) -> bool:
    """Within the tolerance, or right as far as the figures that were typed."""
    allowed = 0 if isinstance(answer, int) else max(TOLERANCE * abs(answer), reading.rounding)
    return abs(reading.value - answer) <= allowed + _NOISE


def _close_or_rounded(reading: Reading, answer: float) -> bool:
    """Also 660 for 664.2 and 0.3 for 0.304, where the text does not show that it has two significant figures."""
    if _close(reading, answer):
        return True
    if isinstance(answer, int) or answer == 0:
        return False
    second_place = 10.0 ** (math.floor(math.log10(abs(answer))) - 1)
    units = reading.value / second_place
    return abs(units - round(units)) <= _NOISE and abs(units - answer / second_place) <= 0.5 + _NOISE


def matches(answer: Answer, typed: str, agrees: Callable[[Reading, float], bool] = _close) -> bool:
    """Whether the text is this choice, or each of its numbers can be read so that it agrees."""
    if isinstance(answer, str):
        return typed == answer
    values = answer if isinstance(answer, tuple) else (answer,)
    for value, readings in zip(values, read_numbers(typed, len(values)), strict=True):
        if not any(agrees(reading, value) for reading in readings):
            return False
    return True


def _general_hint(answer: Answer, typed: str) -> str:
    if not isinstance(answer, float):
        return ""
    for reading in read_numbers(typed, 1)[0]:
        if _close_or_rounded(reading, -answer):
            return msg("Check the sign.")
        if not reading.percentage and _close_or_rounded(reading, 100 * answer):
            return msg("If that is a percentage, add the % sign.")
        if math.isclose(reading.value, answer, rel_tol=0.05):
            return msg("That is close. Keep more digits as you work, and give three significant figures.")
    return ""
