"""Bring the catalogues in locale/ up to date with the app's English, or start one for a new language."""

import argparse
import ast
import csv
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel import localedata
from babel.messages import Catalog
from babel.messages.pofile import write_po

from prcore.datasets import CATALOGUE, bundled_names_in
from prcore.exercises.exercise import exercises_of
from prcore.lessons.file import texts_of
from prcore.paths import APP, DATASETS, LESSONS
from prcore.text import catalogues
from prcore.text.messages import DATA

PACKAGE = Path(__file__).parents[1]
GLOSSARY = APP / "ui" / "glossary.csv"
EXERCISES = PACKAGE / "exercises" / "topics"
_WORD = re.compile("[A-Za-z][a-z]{2}")  # unlike a symbol such as Cd or T4


class Source(NamedTuple):
    """Something to translate."""

    text: str | tuple[str, str]  # a pair is a singular and a plural
    sense: str | None = None  # gettext's context


def files_with_text() -> list[Path]:
    code = [path for folder in (APP / "pages", APP / "ui", PACKAGE) for path in sorted(folder.rglob("*.py"))]
    return [*dict.fromkeys(code), *sorted(LESSONS.glob("*.toml")), GLOSSARY, *sorted(DATASETS.glob("*.csv"))]


def sources_in(path: Path) -> Iterator[Source]:
    if path == GLOSSARY:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield from (Source(entry["meaning"]) for entry in csv.DictReader(file))
    elif path.suffix == ".toml":
        yield from map(Source, texts_of(path))
    elif path.suffix == ".csv":
        for name, about in CATALOGUE.items():
            if about.file == path.name:
                yield from (Source(text, DATA) for text in bundled_names_in(name) if _WORD.search(text))
    else:
        yield from _messages_in(path)
    if path.parent == EXERCISES and path.stem != "__init__":
        yield from (Source(inspect.getdoc(exercise.step) or "") for exercise in exercises_of(path.stem).values())


def _messages_in(path: Path) -> Iterator[Source]:
    """Each call of `msg`, `msg_as` or `plural` on literal text, in the order written."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match getattr(call.func, "id", None), call.args:
            case "msg", [ast.Constant(str(text))]:
                yield Source(text)
            case "msg_as", [ast.Constant(str(sense)), ast.Constant(str(text))]:
                yield Source(text, sense)
            case "plural", [ast.Constant(str(one)), ast.Constant(str(many)), _]:
                yield Source((one, many))


def template() -> Catalog:
    """All that there is to translate. Each entry names its files without line numbers, which would always change."""
    entries = Catalog(project="Pattern Casebook", charset="utf-8")
    for path in files_with_text():
        place = path.relative_to(APP if path.is_relative_to(APP) else PACKAGE.parent).as_posix()
        for source in sources_in(path):
            entries.add(source.text, locations=[(place, 0)], context=source.sense)
    for entry in entries:
        entry.flags.clear()  # Babel takes "95% of" for one of Python's % formats
    return entries


def update(code: str, wanted: Catalog) -> Catalog:
    """A reworded message keeps its old translation, marked as fuzzy until someone has checked it."""
    path = catalogues.file_of(code)
    entries = catalogues.read(path) if path.exists() else Catalog(code, project=wanted.project, fuzzy=False)
    entries.update(wanted, update_creation_date=False)
    write(entries, path)
    return entries


def write(entries: Catalog, path: Path) -> None:
    for entry in entries:
        entry.flags &= {"fuzzy"}
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, entries, width=0, ignore_obsolete=True, include_lineno=False)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("casebook translations", description=__doc__)
    parser.add_argument("languages", nargs="*", help="codes such as zh or fr (default: all that have a catalogue)")
    codes = parser.parse_args(arguments).languages or catalogues.translated_languages()
    for code in codes:
        if not localedata.exists(code):
            parser.error(f"{code!r} is not the code of a language. Use one such as fr, or zh_TW with an underscore.")
    wanted = template()
    for code in codes:
        entries = [entry for entry in update(code, wanted) if entry.id]
        waiting = sum(entry.fuzzy or not all(catalogues.translations_of(entry)) for entry in entries)
        print(f"{catalogues.file_of(code)}: {waiting} of {len(entries)} entries to translate")


if __name__ == "__main__":
    main()
