"""Every word that a reader sees comes from a whole message, which a catalogue can translate."""

import ast
import pickle
import re
import string
from contextvars import ContextVar
from functools import cache
from gettext import NullTranslations

import pytest

from prcore.datasets import CATALOGUE, load_dataset
from prcore.display.blocks import Chart, Formula
from prcore.errors import InputError
from prcore.notation import plain
from prcore.text import messages
from prcore.text.lists import quoted
from prcore.text.messages import msg, plural, render, sentences
from tests.pages.visit import TABS, Visit, words_of
from tests.test_layout import SOURCES

WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
NOT_WORDS = re.compile(r":material/\w+:|\$[^$]*\$|`[^`]*`|\\[A-Za-z]+")
NOTATION = {"log", "exp", "max", "min", "sin", "cos", "sign", "sgn", "tanh", "diag"}
WIDGETS = ("slider", "select_slider", "selectbox", "multiselect", "button_group", "number_input", "toggle", "button")


class WideLetters(NullTranslations):
    """A language in which every letter is a full-width one, so that any English stands out."""

    def gettext(self, message):
        return re.sub(r"\{\w+(?::[^{}]*)?\}|(.)", lambda part: (part[1] or "").translate(WIDE) or part[0], message)

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


@pytest.fixture
def wide_letters(monkeypatch):
    monkeypatch.setattr(messages, "language", ContextVar("language", default=WideLetters()))  # noqa: B039


@cache
def words_of_the_data():
    texts = [f"{about.file} {about.credit}" for about in CATALOGUE.values()]
    for name, about in CATALOGUE.items():
        if about.file.endswith(".csv"):
            table = load_dataset(name)
            texts += [*table.columns, *table.select_dtypes(exclude="number").stack().dropna().unique()]
    return set(re.findall("[a-z]+", " ".join(map(str, texts)).lower()))


def texts_of(visit):
    for block in visit.lab.blocks:
        if isinstance(block, Formula):
            yield from re.findall(r"\\text\{([^{}]*)\}", block.latex)
        else:
            yield words_of(block)
        if isinstance(block, Chart):
            yield from (channel.get("title") or "" for channel in block.spec["layer"][0]["encoding"].values())
            for columns in block.data.values():
                yield from (str(text) for name in ("name", "text", "tip", "title") for text in columns.get(name, ()))
    for kind in WIDGETS:
        for widget in visit.app.main.get(kind):
            yield from (widget.label, widget.proto.help, *getattr(widget, "options", ()))
    yield from (element.value for element in (*visit.app.main.caption, *visit.app.main.markdown))
    yield from (element.label for element in (*visit.app.main.tabs, *visit.app.main.expander))


@pytest.mark.parametrize(("page", "tab"), TABS)
def test_a_tab_shows_only_messages(page, tab, wide_letters):
    left = {}
    for text in texts_of(Visit(page, tab=tab)):
        for word in re.findall("[A-Za-z][a-z]{2,}", NOT_WORDS.sub("", text)):
            if word.lower() not in words_of_the_data() | NOTATION:
                left.setdefault(word, text[:80].translate({wide: narrow for narrow, wide in WIDE.items()}))
    assert not left


def calls_of(path, names):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names:
            yield node


def test_every_template_is_a_literal_that_names_its_arguments():
    wrong = []
    for path in SOURCES:
        for call in calls_of(path, ("msg", "plural")):
            templates = call.args[: 2 if call.func.id == "plural" else 1]
            given = {keyword.arg for keyword in call.keywords}
            if not all(isinstance(template, ast.Constant) for template in templates):
                wrong.append((path.name, call.lineno, "not a literal"))
            elif None not in given and (given or call.func.id == "plural"):
                fields = {part[1] for each in templates for part in string.Formatter().parse(each.value)} - {None}
                if fields - {"n"} != given - {"n"} or ("n" in fields - given and call.func.id == "msg"):
                    wrong.append((path.name, call.lineno, fields ^ given))
    assert not wrong


def test_a_message_is_put_into_words_only_when_shown(wide_letters):
    rows = plural("{n} row of {names}.", "{n} rows of {names}.", 2, names=quoted(["a*", "{b}"]))
    stored = pickle.loads(pickle.dumps(InputError(sentences(rows, None, msg("Go {on}.")))))
    assert str(stored) == "2 rows of “a*” and “{b}”. Go {on}."
    assert render(stored) == "2 ｒｏｗｓ ｏｆ “a*” ａｎｄ “{b}”. Ｇｏ {on}."
    assert render(plain(stored)).startswith("2 ｒｏｗｓ ｏｆ “a\\*”")
