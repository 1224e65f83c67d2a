"""Numbers as people write them: with either decimal mark, thousands marks, units and detection limits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prcore.validation import Array

LARGEST = 1e150  # the square of a larger number overflows

_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!")
# "NA", "None" and "-" are gaps among numbers, but among words they may be names: North America, no treatment.
TEXT_GAPS = frozenset({"", "?", "n/a", "N/A", "NaN", "nan", "<NA>", *_ERRORS})
_WORDS = ("na", "n.a.", "nan", "null", "none", "missing", "nd", "n.d.", "-", "--", "–", "—", ".", "*", "/")
NUMBER_GAPS = TEXT_GAPS | {spelling for word in _WORDS for spelling in (word, word.upper(), word.title())}
_LIMIT = r"(?:lo[dqr]|ll[dq]|lloq|[ms]?[dqr]l|l[dq]|d\.l\.|nwg|bg)"  # of detection or of quantitation
UNDETECTED = rf"^(?:< ?{_LIMIT}|b\.?[dq]\.?l\.?|blo?[dq]|b\.d\.|n\.n\.|below (?:{_LIMIT}|detection(?: limit)?))$"
# Among numbers these say the same. Elsewhere they may be a heading or a class.
UNDETECTED_AMONG_NUMBERS = UNDETECTED + r"|^(?:not detected|tr\.?|traces?|未检出|痕量)$"
NOTHING = pa.scalar(None, pa.string())


def pattern(decimal: str) -> str:
    """A regular expression for a bare number with this decimal mark."""
    point, group = (r"\.", "[,' ]") if decimal == "." else (",", "[.' ]")
    whole = f"(?:[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[0-9]+)"
    return f"[+-]?(?:{whole}(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][+-]?[0-9]+)?"


def other(decimal: str) -> str:
    return "," if decimal == "." else "."


_BARE = {decimal: re.compile(pattern(decimal)) for decimal in ".,"}
_PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_DRESSED = re.compile(
    r"(?P<limit>[<>≤≥]?)[=~≈]? ?(?P<sign>-?)(?P<currency>[$€£¥]?) ?"
    r"(?P<digits>[+-]?[0-9.,](?:[0-9.,' ]*[0-9.])?(?:[eE][+-]?[0-9]+)?)"
    r"(?P<remark> ?(?:±|\+/-) ?[0-9.,]+| ?\([0-9.,]+\)|\*{1,3})?"
    r"(?P<unit> ?[%‰$€£¥]| ?°[CF]?| [^\W\d]{1,4}(?:/\w{1,3})?| ?(?:[kmcμn]?[gm]|pp[mb]|m[lL]))?"
)
_ACCOUNTING = re.compile(r"^\(([$€£¥]?[0-9.,' ]+)\)$|^([0-9.,' ]+)-$")  # (220) and 220- are −220
_NAMED_LIMIT = re.compile(rf"< ?{_LIMIT} ?\((.+)\)", re.IGNORECASE)  # <LOQ (0.05) is <0.05
_POWER = re.compile(r"(?<=[0-9]) ?[×x·*] ?10(?:\^|(?=[-−–⁻⁺⁰¹²³⁴-⁹]))([-−–+⁻⁺]?[0-9⁰¹²³⁴-⁹]{1,3})")  # 4.6×10⁻³
_RAISED = re.compile(r"[0-9.,] ?[⁰¹²³⁴-⁹]")  # a power or a footnote: normalising would make 103 of 10³
_LOOKALIKES = str.maketrans("−–’。", "--'.")
_ONES = str.maketrans("23456789", "11111111")


class Numeral(NamedTuple):
    value: float
    limit: str = ""  # "<" or ">" where the cell gave a detection limit
    unit: str = ""
    remark: str = ""  # an uncertainty, or the stars of a footnote


def parse(text: str, decimals: str = ".,") -> Numeral | None:
    """The number in a cell, by the first of the decimal marks that makes sense of it.

    Below a detection limit it is half the limit, and above one it is the limit.
    """
    if len(text) > 400:
        return None
    if decimals[0] == "." and _PLAIN.fullmatch(text):  # the usual case
        return Numeral(float(text))
    if "10" in text:
        text = _POWER.sub(lambda power: "e" + unicodedata.normalize("NFKC", power[1]), text)
    if not text.isascii():
        if _RAISED.search(text):
            return None
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    if text.endswith((")", "-")):
        text = _ACCOUNTING.sub(r"-\1\2", text)
        text = _NAMED_LIMIT.sub(r"<\1", text)
    parts = _DRESSED.fullmatch(text)
    if parts is None:
        return None
    digits = parts["sign"] + parts["digits"]
    decimal = next((mark for mark in decimals if _BARE[mark].fullmatch(digits)), None)
    remark = parts["remark"] or ""
    if decimal is None or (remark.endswith(")") and decimal not in digits):  # 5.41(3) is a number, and 5(3) a name
        return None
    value = float(re.sub(f"[{other(decimal)}' ]", "", digits).replace(",", "."))
    limit = {"≤": "<", "≥": ">"}.get(parts["limit"], parts["limit"])
    if limit == "<" and value > 0:
        value /= 2
    unit = parts["currency"] + (parts["unit"] or "").strip()
    return Numeral(value, limit, unit, remark)


def parse_all(texts: pa.Array, decimals: str, stored: bool = False) -> tuple[Array, dict[int, Numeral]]:
    """The value of each text or NaN, and what was found in those that are more than a bare number.

    stored: whether numbers came from a binary file, and so have a point whatever the text beside them has.
    """
    decimal = decimals[0]
    bare = pc.match_substring_regex(texts, f"^{pattern(decimal)}$")
    if stored and decimal == ",":
        bare = pc.and_not(bare, pc.match_substring(texts, "."))
    digits = pc.replace_substring_regex(pc.if_else(bare, texts, NOTHING), f"[{other(decimal)}' ]", "")
    values = pc.replace_substring(digits, ",", ".").cast(pa.float64()).to_numpy(zero_copy_only=False).copy()
    rest = np.flatnonzero(np.isnan(values))
    dressed = {}
    for i, text in zip(rest.tolist(), texts.take(rest).to_pylist(), strict=True):
        if numeral := parse(text, "." if stored and "," not in text else decimals):
            values[i] = numeral.value
            dressed[i] = numeral
    return values, dressed


def values_of(cells: pa.Array) -> Array:
    """A column's numbers or NaN, by the decimal mark that its last cells suggest."""
    votes = decimal_votes(cells[-50:].to_pylist())
    values, _ = parse_all(cells, ",." if votes[","] > votes["."] else ".,")
    return values.clip(-LARGEST, LARGEST)


def is_number(text: str) -> bool:
    return parse(text) is not None


def is_word(text: str) -> bool:
    """Whether a cell is neither a measurement nor a mark that stands for one."""
    return text not in NUMBER_GAPS and not is_number(text) and not re.match(UNDETECTED, text, re.IGNORECASE)


def is_bare(text: str) -> bool:
    """Whether a cell is a number and nothing more."""
    return " " not in text and any(shape.fullmatch(text) for shape in _BARE.values())


def decimal_votes(cells: Iterable[str]) -> Counter[str]:
    """How many cells make sense only with a point or only with a comma. Under ".?" and ",?", those like 1.234."""
    votes: Counter[str] = Counter()
    shapes = Counter(cell.translate(_ONES) for cell in cells)  # 3.14 votes as 1.11 does, so few need parsing
    for cell, repeats in shapes.items():
        if "." in cell or "," in cell:
            fitting = "".join(decimal for decimal in ".," if parse(cell, decimal))
            if len(fitting) == 2:
                fitting = ",?" if "," in cell else ".?"
            votes[fitting] += repeats
    return votes
