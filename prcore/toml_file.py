"""Reading a teacher's TOML file. Each mistake gets a message that names the file and the key."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from prcore.errors import InputError
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences

_BACKSLASH = msg("Put text that has a backslash, such as a formula, between single quotes: '…' or '''…'''.")
_WIDE_MARKS = msg("Outside a text, use only English punctuation: straight quotes, and narrow commas and brackets.")
_WIDE_KEY = msg('Put a key that is not in English letters between quotes, as in "…" = "…".')
_SPOILED_FORMULA = re.compile(r"[\b\f\r]|\$[^$\s]*\t[a-z]")  # in double quotes, \frac and \theta begin with escapes


@dataclass(frozen=True)
class Expected:
    types: tuple[type, ...]
    advice: str  # what to write instead, as a sentence
    required: bool = False


TEXT = Expected((str,), msg("Write text in quotes."))
TRUE_OR_FALSE = Expected((bool,), msg("Write true or false, without quotes."))


@dataclass(frozen=True)
class Section:
    """The keys of a file, or of one part of it."""

    place: str  # the file's name, and the part's
    values: Mapping[str, Any]

    def mistake(self, key: str, advice: str) -> InputError:
        where = msg("There is a mistake in {place}, at the key “{key}”.", place=self.place, key=key)
        return InputError(sentences(where, advice))

    def check(self, expected: Mapping[str, Expected]) -> None:
        for key, value in self.values.items():
            if key not in expected:
                raise self.mistake(key, msg("There is no such key. The keys are {keys}.", keys=listed(expected)))
            if type(value) not in expected[key].types:
                raise self.mistake(key, expected[key].advice)
            if isinstance(value, str) and _SPOILED_FORMULA.search(value):
                raise self.mistake(key, _BACKSLASH)
        for key, wanted in expected.items():
            if wanted.required and not self.values.get(key):
                raise self.mistake(key, sentences(msg("It is missing."), wanted.advice))


def not_one_of(name: object, choices: Iterable[str]) -> str:
    return msg("There is no “{name}”. Choose from {choices}.", name=name, choices=listed(choices))


def read_toml(file: str, data: bytes) -> Section:
    try:
        text = data.decode("utf-8-sig")
        return Section(file, tomllib.loads(text))
    except UnicodeDecodeError:
        raise InputError(msg("{file} is not in UTF-8. Save it again with that encoding.", file=file)) from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(sentences(_syntax_error(file, text, str(error)), _likely_cause(text, str(error)))) from None


def _likely_cause(text: str, error: str) -> str | None:
    """The mistakes that a formula, a word processor or a Chinese keyboard leads to."""
    if "\\" in error:
        return _BACKSLASH
    place = re.search(r"line (\d+), column (\d+)", error)
    if not place:
        return None
    rest_of_line = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :]
    if rest_of_line[:1].isascii():
        return None
    return _WIDE_KEY if re.match(r"\w+\s*=", rest_of_line) else _WIDE_MARKS


def _syntax_error(file: str, text: str, error: str) -> str:
    """Name the last key at or before the line of the error."""
    lines = text.splitlines()
    if line := re.search(r"line (\d+)", error):
        lines = lines[: int(line[1])]
    keys = re.findall(r"(?m)^\s*(\w+)\s*[=:＝：]", "\n".join(lines))
    if keys:
        return msg("{file} cannot be read at the key “{key}”: {error}.", file=file, key=keys[-1], error=error)
    return msg("{file} cannot be read: {error}.", file=file, error=error)
