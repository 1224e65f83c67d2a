"""Spaces and emphasis in Chinese, which depend on what fills a template.

Chinese has a space beside a number or a Latin word, and none between its own characters. A translation puts
spaces round each placeholder, and those that end up between two Chinese characters are dropped.
"""

import re
import string
from collections.abc import Iterable, Mapping
from typing import Any

JOINER = "\u2060"  # it takes no room, and Markdown counts it as neither a space nor punctuation

_STOPS = "\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f"  # full-width punctuation, which has its own room
_CHINESE = f"{_STOPS}\u3400-\u9fff“”"
_UNSEEN = f"*{JOINER}"
_CODE = r"\\.|`[^`]*`|\$\$.*?\$\$|\$[^$]*\$"  # an escape, code or a formula: a star in one is no emphasis
_EMPHASIS = r"(\*\*?)(?=[^\s*])((?:\\.|\$[^$]*\$|[^*\n$\\])+?)(?<=\S)\1"
_CODE_OR_EMPHASIS = re.compile(f"{_CODE}|{_EMPHASIS}", re.DOTALL)
_HAS_CHINESE = re.compile(f"[{_STOPS}\u3400-\u9fff]")
_NO_SPACE_BETWEEN = re.compile(f"[{_STOPS}]\\S|\\S[{_STOPS}]|[{_CHINESE}]{{2}}")
_FORMATTER = string.Formatter()


def has_chinese(text: str) -> bool:
    return bool(_HAS_CHINESE.search(text))


def fill(template: str, values: Mapping[str, Any]) -> str:
    """As `str.format`. Only the template's own spaces are ever dropped."""
    text = ""
    for words, name, shape, conversion in _FORMATTER.parse(template):
        value = "" if name is None else format(_FORMATTER.convert_field(values[name], conversion), shape or "")
        if words.lstrip(_UNSEEN).startswith(" "):
            marks, _, rest = words.partition(" ")
            if not _needs_space(text, rest):
                words = marks + rest
        if words.rstrip(_UNSEEN).endswith(" "):
            rest, _, marks = words.rpartition(" ")
            if not _needs_space(text + rest, value):
                words = rest + marks
        text += words + value
    return text


def spaced(parts: Iterable[str]) -> str:
    """The parts one after another, with a space wherever the language has one."""
    text = ""
    for part in parts:
        if text and _needs_space(text, part):
            text += " "
        text += part
    return text


def _needs_space(before: str, after: str) -> bool:
    neighbours = before.rstrip(_UNSEEN)[-1:] + after.lstrip(_UNSEEN)[:1]
    return not _NO_SPACE_BETWEEN.fullmatch(neighbours)


def firm_emphasis(markdown: str) -> str:
    """Make **注意：**这里 bold. Markdown ignores stars that have punctuation inside them and a letter outside."""

    def firm(match: re.Match[str]) -> str:
        stars, words = match.groups()
        if not stars:
            return match[0]
        if not words[0].isalnum():
            words = JOINER + words
        if not words[-1].isalnum():
            words += JOINER
        return stars + words + stars

    if "*" not in markdown or not has_chinese(markdown):
        return markdown
    return _CODE_OR_EMPHASIS.sub(firm, markdown)


def width_of(text: str) -> int:
    """About how many Latin letters would take the same room. A Chinese character takes two."""
    return len(text) + len(_HAS_CHINESE.findall(text))
