"""Reading numbers in the many ways that students type them."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from prcore.errors import InputError
from prcore.text.messages import msg, plural

MAX_LENGTH = 120

_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?"
_SIGNS = str.maketrans("−–⁄。、", "--/.;", "$()[]")


class Reading(NamedTuple):
    value: float
    rounding: float  # half a unit in the last place typed; 0 if too few figures were typed to call it rounding
    percentage: bool


def read_numbers(typed: str, count: int) -> list[list[Reading]]:
    """For each of `count` numbers, everything that its text can mean."""
    return [_readings(text) for text in _split(_tidied(typed), count)]


def _tidied(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed[:MAX_LENGTH])  # full-width digits and signs
    text = text.lower().translate(_SIGNS)
    text = text.rpartition("=")[2].strip()  # p = 0.25
    text = re.sub(r"-\s+", "-", text)
    text = re.sub(r"\s+%", "%", text)
    return re.sub(r"\s*/\s*", "/", text)


def _split(text: str, count: int) -> list[str]:
    if count == 1:
        return [re.sub(r"(?<=\d)\s(?=\d{3}\b)", "", text)]  # 1 640
    for separator in (r"\s*;\s*", r",?\s+", r"\s*,\s*"):
        parts = re.split(separator, text)
        if len(parts) == count:
            return parts
    raise InputError(
        plural("Type {n} number.", "Type {n} numbers with semicolons between them, such as 1.5; -2.", count)
    )


def _readings(text: str) -> list[Reading]:
    percentage = text.endswith("%")
    unit = 0.01 if percentage else 1.0
    readings = []
    for spelling in _spellings(text.removesuffix("%")):
        fraction = re.fullmatch(f"({_DECIMAL})/({_DECIMAL})", spelling)
        if re.fullmatch(_DECIMAL, spelling):
            _, figures, last_place = Decimal(spelling).as_tuple()
            rounding = 0.5 * 10.0 ** int(last_place) if len(figures) >= 2 else 0.0
            readings.append(Reading(float(spelling) * unit, rounding * unit, percentage))
        elif fraction and float(fraction[2]) != 0:
            readings.append(Reading(float(fraction[1]) / float(fraction[2]) * unit, 0.0, percentage))
    if not readings:
        raise InputError(msg("Type a number, such as 0.25, 0,25, 25% or 1/4."))
    return readings


def _spellings(text: str) -> list[str]:
    """The text with a decimal point and no marks for thousands. "1,250" is ambiguous, and gives both."""
    spellings = [text.replace(",", ".")]
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):  # 1,640.47
        spellings.append(text.replace(",", ""))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(\.\d{3})+,\d+", text):  # 1.640,47
        spellings.append(text.replace(".", "").replace(",", "."))
    return spellings
