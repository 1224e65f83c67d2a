"""The translations in locale/, read straight from their .po files so that a correction needs no compiling."""

import io
import logging
import threading
from collections.abc import Iterator
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from prcore.paths import APP
from prcore.text.checking import mistake_in
from prcore.text.reader import ENGLISH
from prcore.text.spacing import firm_emphasis

FOLDER = APP / "locale"
SOURCE_LANGUAGE = "en"

_log = logging.getLogger(__name__)
_loading = threading.Lock()  # when a class arrives together, one visit reads the file for all


def file_of(code: str) -> Path:
    return FOLDER / code / "LC_MESSAGES" / "messages.po"


def translated_languages() -> list[str]:
    """The codes that have a catalogue, such as "zh"."""
    return sorted(path.parents[1].name for path in FOLDER.glob("*/LC_MESSAGES/messages.po"))


def catalogue_of(code: str) -> NullTranslations:
    """A language's catalogue, read again whenever its file is saved. What it lacks is shown in English."""
    try:
        saved = file_of(code).stat().st_mtime_ns
    except OSError:
        return ENGLISH
    with _loading:
        return _load(file_of(code), saved)


def read(path: Path) -> Catalog:
    text = path.read_text(encoding="utf-8-sig")
    return read_po(io.StringIO(text), locale=path.parents[1].name, charset="utf-8")


def translations_of(entry: Message) -> list[str]:
    """One, or one for each plural form."""
    return [entry.string or ""] if isinstance(entry.string, str | None) else list(entry.string)


def mistakes_in(entry: Message) -> Iterator[str]:
    """A plural form may follow either of the English ones."""
    sources = [entry.id] if isinstance(entry.id, str) else entry.id
    for translation in filter(None, translations_of(entry)):
        mistakes = [mistake_in(translation, source) for source in sources]
        if all(mistakes):
            yield str(mistakes[-1])


@lru_cache(maxsize=8)
def _load(path: Path, saved: int) -> NullTranslations:
    try:
        entries = read(path)
        for entry in entries:
            if entry.id:
                _prepare(entry, path)
        compiled = io.BytesIO()
        write_mo(compiled, entries)
        compiled.seek(0)
        return GNUTranslations(compiled)
    except Exception as error:  # Babel and gettext raise many kinds, and a teacher's slip must not stop the class
        _log.warning("%s cannot be read, so the app is shown in English: %s", path, error)
        return ENGLISH


def _prepare(entry: Message, path: Path) -> None:
    """Make an entry ready to show, or mark it as fuzzy, which leaves it out."""
    translations = translations_of(entry)
    if not all(translations):
        entry.flags.add("fuzzy")
    elif mistake := next(mistakes_in(entry), None):
        _log.warning("%s, line %s, is shown in English, because %s", path, entry.lineno, mistake)
        entry.flags.add("fuzzy")
    elif entry.pluralizable:
        entry.string = tuple(map(firm_emphasis, translations))
    else:
        entry.string = firm_emphasis(translations[0])
