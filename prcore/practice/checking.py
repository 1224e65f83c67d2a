"""Reading a typed answer, and judging it."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from prcore.errors import InputError
from prcore.notation import number
from prcore.practice.question import Answer, Question

TOLERANCE = 0.005  # of the answer: room for rounding along the way
MAX_LENGTH = 120

_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?"


@dataclass(frozen=True)
class Verdict:
    right: bool
    hint: str = ""


class _Reading(NamedTuple):
    value: float
    rounding: float  # half a unit in the last place typed; 0 if too few figures were typed to call it rounding
    percentage: bool = False


def check(question: Question, typed: str) -> Verdict:
    """Judge an attempt. Text that is no answer at all raises InputError, and is no attempt."""
    if _matches(question.answer, typed):
        return Verdict(True)
    hints = (hint for mistake, hint in question.mistakes if _matches(mistake, typed))
    return Verdict(False, next(hints, None) or _general_hint(question.answer, typed))


def written(answer: Answer, digits: int = 4) -> str:
    """An answer as a student might type it."""
    if isinstance(answer, tuple):
        return "; ".join(number(value, digits) for value in answer)
    return str(answer) if isinstance(answer, str | int) else number(answer, digits)


def _matches(answer: Answer, typed: str) -> bool:
    if isinstance(answer, str):
        return typed == answer
    values = answer if isinstance(answer, tuple) else (answer,)
    return all(
        any(_close(reading, value) for reading in _readings(part))
        for value, part in zip(values, _split(typed, len(values)), strict=True)
    )


def _close(reading: _Reading, answer: float) -> bool:
    allowed = 0 if isinstance(answer, int) else max(TOLERANCE * abs(answer), reading.rounding)
    return abs(reading.value - answer) <= allowed + 1e-9


def _general_hint(answer: Answer, typed: str) -> str:
    if not isinstance(answer, float):
        return ""
    for reading in _readings(*_split(typed, 1)):
        if _close(reading, -answer):
            return "Check the sign."
        if not reading.percentage and _close(reading, 100 * answer):
            return "If that is a percentage, add the % sign."
        if math.isclose(reading.value, answer, rel_tol=0.05):
            return "That is close. Keep more figures as you work, and give three in the answer."
    return ""


def _split(typed: str, count: int) -> list[str]:
    """The text of each number."""
    text = unicodedata.normalize("NFKC", typed[:MAX_LENGTH]).lower()  # full-width digits and signs
    text = text.translate(str.maketrans("−–⁄。、", "--/.;", "$()[]")).rpartition("=")[2].strip()
    text = re.sub(r"\s*/\s*", "/", re.sub(r"\s+%", "%", re.sub(r"-\s+", "-", text)))
    if count == 1:
        return [re.sub(r"(?<=\d)\s(?=\d{3}\b)", "", text)]  # 1 640
    for separator in (r"\s*;\s*", r",?\s+", r"\s*,\s*"):
        if len(parts := re.split(separator, text)) == count:
            return parts
    raise InputError(f"Type {count} numbers with semicolons between them, such as 1.5; -2.")


def _readings(text: str) -> list[_Reading]:
    """What the text can mean. "1,250" is ambiguous, and is given the benefit of the doubt."""
    body, percentage = text.removesuffix("%"), text.endswith("%")
    spellings = [body.replace(",", ".")]
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", body):
        spellings.append(body.replace(",", ""))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(\.\d{3})+,\d+", body):
        spellings.append(body.replace(".", "").replace(",", "."))
    unit, readings = 0.01 if percentage else 1.0, []
    for spelling in spellings:
        if re.fullmatch(_DECIMAL, spelling):
            _, figures, last_place = Decimal(spelling).as_tuple()
            rounding = 0.5 * 10.0 ** int(last_place) if len(figures) >= 2 else 0.0
            readings.append(_Reading(float(spelling) * unit, rounding * unit, percentage))
        elif (fraction := re.fullmatch(f"({_DECIMAL})/({_DECIMAL})", spelling)) and float(fraction[2]):
            readings.append(_Reading(float(fraction[1]) / float(fraction[2]) * unit, 0.0, percentage))
    if not readings:
        raise InputError("Type a number, such as 0.25, 0,25, 25% or 1/4.")
    return readings
