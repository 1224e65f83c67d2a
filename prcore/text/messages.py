"""Messages that keep their template and arguments, so that each is put into words only when it is shown.

A message is also its own English text. Python callers print and compare it as any string, and a cache or an
error that holds one serves readers of every language. Joining one with + or an f-string gives a mere string,
which cannot be translated: make it an argument of another message, or use `sentences`.
"""

from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import partial
from gettext import NullTranslations
from typing import Any, Self

Writer = Callable[[NullTranslations], str]

ENGLISH = NullTranslations()
language: ContextVar[NullTranslations] = ContextVar("language", default=ENGLISH)  # of whoever is reading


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


def plural(one: str, many: str, n: int, /, **arguments: Any) -> Message:
    """A sentence whose words depend on a count, which its templates call {n}."""
    return Message(partial(_write_plural, one, many, {"n": int(n), **arguments}))


def joined(separator: str, parts: Iterable[object]) -> Message:
    return Message(partial(_write_joined, separator, tuple(parts)))


def sentences(*parts: str | None) -> Message:
    """Whole sentences, one after another. Any that is None or empty is left out."""
    return joined(msg(" "), filter(None, parts))


def changed(change: Callable[[str], str], text: object) -> Message:
    """Text that goes through `change`, such as an escape, after it has been put into words."""
    return Message(partial(_write_changed, change, str(text)))


def render(text: object) -> str:
    """The words to show to the present reader."""
    return _in(language.get(), str(text))


def rendered(named: Mapping[str, Any]) -> dict[str, Any]:
    """The same mapping, with each message in it put into words."""
    catalogue = language.get()
    return {name: _in(catalogue, value) for name, value in named.items()}


def _in(catalogue: NullTranslations, value: Any) -> Any:
    return value.write(catalogue) if isinstance(value, Message) else value


def _fill(catalogue: NullTranslations, template: str, arguments: Mapping[str, Any]) -> str:
    return template.format(**{name: _in(catalogue, value) for name, value in arguments.items()})


def _write_template(template: str, arguments: Mapping[str, Any], catalogue: NullTranslations) -> str:
    words = catalogue.gettext(template)
    return _fill(catalogue, words, arguments) if arguments else words


def _write_plural(one: str, many: str, arguments: Mapping[str, Any], catalogue: NullTranslations) -> str:
    return _fill(catalogue, catalogue.ngettext(one, many, arguments["n"]), arguments)


def _write_joined(separator: str, parts: tuple[object, ...], catalogue: NullTranslations) -> str:
    return _in(catalogue, separator).join(_in(catalogue, str(part)) for part in parts)


def _write_changed(change: Callable[[str], str], text: str, catalogue: NullTranslations) -> str:
    return change(_in(catalogue, text))
