"""Messages that keep their template and arguments, so that each is put into words only when it is shown.

A message is also its own English text. Python callers print and compare it as any string, and a cache or an
error that holds one serves readers of every language. Joining one with + or an f-string gives a mere string,
which cannot be translated: make it an argument of another message, or use `sentences`.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from gettext import NullTranslations
from typing import Any, Self

from prcore.text import spacing
from prcore.text.reader import ENGLISH, language, shows_bundled_data

Writer = Callable[[NullTranslations], str]

DATA = "data"  # the gettext context of the bundled data's class and feature names


class Message(str):
    write: Writer

    def __new__(cls, write: Writer) -> Self:
        message = super().__new__(cls, write(ENGLISH))
        message.write = write
        return message

    def __str__(self) -> str:
        return self  # so that str(error) is still the error's message

    def __reduce__(self) -> tuple[type, tuple[Writer]]:
        return Message, (self.write,)


def msg(template: str, /, **arguments: Any) -> Message:
    """A whole sentence or label. With arguments, the template is read as by `str.format`."""
    return Message(partial(_write_template, template, arguments))


def msg_as(sense: str, label: str, /) -> Message:
    """A label whose English has another sense elsewhere, such as msg_as("of a program", "Test")."""
    return Message(partial(_write_in_sense, sense, label))


def plural(one: str, many: str, n: int, /, **arguments: Any) -> Message:
    """A sentence whose words depend on a count, which its templates call {n}."""
    return Message(partial(_write_plural, one, many, {"n": int(n), **arguments}))


def looked_up(text: str) -> Message:
    """Text from a file, such as a lesson or a docstring. It is translated if the catalogue has it whole."""
    return Message(partial(_write_template, text, {}))


def bundled_name(name: str) -> Message:
    """A class or a feature of the bundled data."""
    return msg_as(DATA, name)


def verbatim(text: object) -> Message:
    """Code or a user's words, left as they are even beside bundled data that has a name like them."""
    return Message(partial(_write_verbatim, f"{text}"))


def joined(separator: str, parts: Iterable[object]) -> Message:
    return Message(partial(_write_joined, separator, tuple(parts)))


def sentences(*parts: str | None) -> Message:
    """Whole sentences, one after another. Any that is None or empty is left out."""
    return Message(partial(_write_sentences, tuple(filter(None, parts))))


def changed(change: Callable[[str], str], text: object) -> Message:
    """Text that goes through `change`, such as an escape, after it has been put into words."""
    return Message(partial(_write_changed, change, str(text)))


def render(text: object) -> str:
    """The words to show to the present reader."""
    return _in(language.get(), str(text))


def rendered(named: Mapping[str, Any]) -> dict[str, Any]:
    """The same mapping, with each message in it put into words."""
    catalogue = language.get()
    return {name: value.write(catalogue) if isinstance(value, Message) else value for name, value in named.items()}


def _in(catalogue: NullTranslations, value: Any) -> Any:
    if isinstance(value, Message):
        return value.write(catalogue)
    # Class and feature names live in arrays and tables, which keep only plain text.
    if catalogue is not ENGLISH and isinstance(value, str) and shows_bundled_data():
        return catalogue.pgettext(DATA, value)
    return value


def _fill(catalogue: NullTranslations, template: str, arguments: Mapping[str, Any]) -> str:
    values = {name: _in(catalogue, value) for name, value in arguments.items()}
    if catalogue is ENGLISH or not spacing.has_chinese(template):
        return template.format(**values)
    return spacing.fill(template, values)


def _write_template(template: str, arguments: Mapping[str, Any], catalogue: NullTranslations) -> str:
    words = catalogue.gettext(template) if template else ""  # gettext keeps a catalogue's header under ""
    return _fill(catalogue, words, arguments) if arguments else words


def _write_in_sense(sense: str, label: str, catalogue: NullTranslations) -> str:
    return catalogue.pgettext(sense, label)


def _write_plural(one: str, many: str, arguments: Mapping[str, Any], catalogue: NullTranslations) -> str:
    return _fill(catalogue, catalogue.ngettext(one, many, arguments["n"]), arguments)


def _write_verbatim(text: str, catalogue: NullTranslations) -> str:
    return text


def _write_joined(separator: str, parts: tuple[object, ...], catalogue: NullTranslations) -> str:
    return _in(catalogue, separator).join(_in(catalogue, str(part)) for part in parts)


def _write_sentences(parts: tuple[str, ...], catalogue: NullTranslations) -> str:
    words = [_in(catalogue, str(part)) for part in parts]
    return " ".join(words) if catalogue is ENGLISH else spacing.spaced(words)


def _write_changed(change: Callable[[str], str], text: str, catalogue: NullTranslations) -> str:
    return change(_in(catalogue, text))
