"""Numbers as people write them: with either decimal mark, thousands marks, units and detection limits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

LARGEST = 1e150  # the square of a larger number overflows

_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!")
# "NA", "None" and "-" are gaps among numbers, but among words they may be names: North America, no treatment.
TEXT_GAPS = frozenset({"", "?", "n/a", "N/A", "NaN", "nan", "<NA>", *_ERRORS})
_WORDS = ("na", "n.a.", "nan", "null", "none", "missing", "nd", "n.d.", "-", "--", "–", "—", ".", "*", "/")
NUMBER_GAPS = TEXT_GAPS | {spelling for word in _WORDS for spelling in (word, word.upper(), word.title())}


def pattern(decimal: str) -> str:
    """A regular expression for a bare number with this decimal mark."""
    point, group = (r"\.", "[,' ]") if decimal == "." else (",", "[.' ]")
    whole = f"(?:[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[0-9]+)"
    return f"[+-]?(?:{whole}(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][+-]?[0-9]+)?"


def other(decimal: str) -> str:
    return "," if decimal == "." else "."


_BARE = {decimal: re.compile(pattern(decimal)) for decimal in ".,"}
_DRESSED = re.compile(
    r"(?P<limit>[<>≤≥]?)=? ?(?P<sign>-?)(?P<currency>[$€£¥]?) ?"
    r"(?P<digits>[+-]?[0-9.,](?:[0-9.,' ]*[0-9.])?(?:[eE][+-]?[0-9]+)?)"
    r"(?P<remark> ?(?:±|\+/-) ?[0-9.,]+|\*{1,3})?"
    r"(?P<unit> ?[%‰$€£¥]| ?°[CF]?| [^\W\d]{1,4}(?:/\w{1,3})?| ?(?:[kmcμn]?[gm]|pp[mb]|m[lL]))?"
)
_ACCOUNTING = re.compile(r"^\(([$€£¥]?[0-9.,' ]+)\)$|^([0-9.,' ]+)-$")  # (220) and 220- are −220
_RAISED = re.compile(r"[0-9.,] ?[⁰¹²³⁴-⁹]")  # a power or a footnote: normalising would make 103 of 10³
_LOOKALIKES = str.maketrans("−–’", "--'")


class Numeral(NamedTuple):
    value: float
    limit: str = ""  # "<" or ">" where the cell gave a detection limit
    unit: str = ""
    remark: str = ""  # an uncertainty, or the stars of a footnote


def parse(text: str, decimals: str = ".,") -> Numeral | None:
    """The number in a cell, by the first of the decimal marks that makes sense of it.

    Below a detection limit it is half the limit, and above one it is the limit.
    """
    if len(text) > 400 or (not text.isascii() and _RAISED.search(text)):
        return None
    text = text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    if not (parts := _DRESSED.fullmatch(_ACCOUNTING.sub(r"-\1\2", text) if text.endswith((")", "-")) else text)):
        return None
    for decimal in decimals:
        if _BARE[decimal].fullmatch(digits := parts["sign"] + parts["digits"]):
            value = float(re.sub(f"[{other(decimal)}' ]", "", digits).replace(",", "."))
            limit = {"≤": "<", "≥": ">"}.get(parts["limit"], parts["limit"])
            unit = parts["currency"] + (parts["unit"] or "").strip()
            return Numeral(value / 2 if limit == "<" and value > 0 else value, limit, unit, parts["remark"] or "")
    return None


def is_number(text: str) -> bool:
    return parse(text) is not None


def is_bare(text: str) -> bool:
    """Whether a cell is a number and nothing more."""
    return " " not in text and any(shape.fullmatch(text) for shape in _BARE.values())


def decimal_votes(cells: Iterable[str]) -> Counter[str]:
    """How many cells make sense only with a point or only with a comma. Under ".?" and ",?", those like 1.234."""
    votes: Counter[str] = Counter()
    for cell, repeats in Counter(cells).items():
        if "." in cell or "," in cell:
            fitting = "".join(decimal for decimal in ".," if parse(cell, decimal))
            votes[fitting if len(fitting) < 2 else ",?" if "," in cell else ".?"] += repeats
    return votes
