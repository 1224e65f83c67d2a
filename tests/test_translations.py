"""The catalogues, and how a message is put into another language."""

import pickle
import re
import threading

import pytest
from markdown_it import MarkdownIt

from prcore.commands import translations
from prcore.errors import InputError
from prcore.notation import plain
from prcore.text import catalogues
from prcore.text.checking import mistake_in
from prcore.text.lists import quoted
from prcore.text.messages import looked_up, msg, plural, render, sentences, verbatim
from prcore.text.reader import bundled_names, for_this_reader, reading
from prcore.text.spacing import fill, firm_emphasis, spaced
from ui.server.cache import Cache

every_language = pytest.mark.parametrize("code", catalogues.translated_languages())
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


def entries_of(code):
    return [entry for entry in catalogues.read(catalogues.file_of(code)) if entry.id]


@pytest.fixture
def chinese():
    with reading(catalogues.catalogue_of("zh")):
        yield


@pytest.fixture
def french(tmp_path, monkeypatch):
    """The path for a teacher's own catalogue."""
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    path = catalogues.file_of("fr")
    path.parent.mkdir(parents=True)
    return path


@every_language
def test_no_entry_is_missing_or_outdated(code):
    """After a change to the English, run `casebook translations`, and translate what it adds."""
    wanted = {(entry.context, entry.id) for entry in translations.template() if entry.id}
    entries = entries_of(code)
    done = {(e.context, e.id) for e in entries if all(catalogues.translations_of(e)) and not e.fuzzy}
    assert sorted(wanted - done, key=str) == [], "These need translating."
    assert [entry.id for entry in entries if (entry.context, entry.id) not in wanted] == [], "These are outdated."


@every_language
def test_placeholders_and_formulas_are_those_of_the_source(code):
    assert [(entry.id, mistake) for entry in entries_of(code) for mistake in catalogues.mistakes_in(entry)] == []


def test_chinese_is_bold_wherever_its_source_is(chinese):
    markdown = MarkdownIt()
    for entry in entries_of("zh"):
        if isinstance(entry.id, str) and "**" in entry.id and "`" not in entry.id:
            filled = re.sub(r"\{\w+(:[^{}]*)?\}", "95%", render(looked_up(entry.id)))
            shown = markdown.render(filled)
            assert "<strong>" in shown and "**" not in shown, filled


@pytest.mark.parametrize(
    ("source", "translation", "mistake"),
    [
        ("{a} of {n:,}", "{n:,} 个中的 {a} 个", None),
        ("{a} of {n:,}", "{a} 个", "placeholders"),
        ("{a} of {n:,}", "{n} 个中的 {a} 个", "placeholders"),
        ("{a} wins", "{a.real} 胜", "placeholders"),
        ("{a} wins", "{a 胜", "brace"),
        ("It wins", "{a} 胜", "placeholders"),
        ("So $x + 1$ and $y$", "$y$ 与 $x+1$", None),
        ("So $x + 1$", "$x - 1$", "formulas"),
        ("So $x$ and $y$", "$x$", "formulas"),
        (r"It costs \$5 or \$6", "5 或 6 美元", None),
        (r"\text{rate} = \frac{a}{b}", r"\text{比率} = \frac{a}{b}", None),
        (r"\text{rate} = \frac{a}{b}", r"\text{比率} = \frac{b}{a}", "formulas"),
        (r"\text{{of {name}}} = {value}", r"\text{{{name} 的}} = {value}", None),
        (r"\text{{of {name}}} = {value}", r"\text{{它的}} = {value}", "placeholders"),
    ],
)
def test_a_mistake_in_a_translation_is_named(source, translation, mistake):
    found = mistake_in(translation, source)
    assert mistake in found if mistake else found is None


def test_a_message_is_english_until_it_is_shown(chinese):
    rows = plural("{n:,} row", "{n:,} rows", 2000)
    stored = pickle.loads(pickle.dumps(InputError(sentences(msg("Right."), None, quoted(["a*", "{b}"]), rows))))
    assert str(stored) == "Right. “a*” and “{b}” 2,000 rows"
    assert render(stored) == "回答正确。“a*”和“{b}” 2,000 行"
    assert render(plain(stored)).startswith("回答正确。“a\\*”")


def test_plain_names_are_translated_only_beside_bundled_data(chinese):
    message = msg("Class {name}", name="setosa")
    assert render(message) == "setosa 类"
    with bundled_names():
        assert render(message) == "山鸢尾类" and render(verbatim("setosa")) == "setosa"
        assert message == "Class setosa"


def test_another_thread_reads_english_unless_it_works_for_this_reader(chinese):
    said = []

    def say():
        said.append(render(msg("Yes")))

    for work in (say, for_this_reader(say)):
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()
    assert said == ["Yes", "是"]


def test_a_cache_never_holds_a_readers_words(chinese):
    assert Cache(10_000).get_or_make("key", lambda: render(msg("Yes"))) == "Yes"
    assert render(msg("Yes")) == "是"


@pytest.mark.parametrize(
    ("template", "value", "filled"),
    [
        ("判为 {x} 类。", "山鸢尾", "判为山鸢尾类。"),
        ("判为 {x} 类。", "A", "判为 A 类。"),
        ("判为 **{x}** 类。", "正常", "判为**正常**类。"),
        ("判为 {x} 类。", "甲 类 一", "判为甲 类 一类。"),
        ("共 {x:,} 个{{}}", 1000, "共 1,000 个{}"),
    ],
)
def test_a_space_is_dropped_between_chinese_characters(template, value, filled):
    assert fill(template, {"x": value}) == filled


def test_sentences_need_no_space_after_a_full_stop():
    assert spaced(["对。", "A 胜。", "Yes.", "No."]) == "对。A 胜。Yes. No."


def test_emphasis_leaves_code_and_formulas_alone():
    text = "用 `a ** 2 + b ** 2` 求 $w^* + b^*$。"
    assert firm_emphasis(text) == text


def test_an_unclosed_emphasis_before_many_formulas_is_left_as_it_is():
    text = "**注意：" + "取 $x$，" * 60
    assert firm_emphasis(text) == text


def test_a_correction_shows_as_soon_as_it_is_saved(french):
    for word, encoding in (("Oui", "utf-8"), ("Voilà", "utf-8-sig")):
        french.write_text(f'{HEADER}msgid "Yes"\nmsgstr "{word}"\n', encoding=encoding, newline="\r\n")
        with reading(catalogues.catalogue_of("fr")):
            assert (render(msg("Yes")), render(msg("No"))) == (word, "No")


@pytest.mark.parametrize(
    "entry",
    [
        'msgid "Class {name}"\nmsgstr "Classe {nom}"',
        'msgid "Class {name}"\nmsgstr "Classe {name"',
        'msgid "Class {name}"\nmsgstr "Classe {name:d}"',
        '#, fuzzy\nmsgid "Class {name}"\nmsgstr "Classe {name}"',
        'msgid "Class {name}"\nmsgstr ""',
        'msgid "Class {name}"\nmsgstr “Classe {nom}”',
        'msgid "Class {name}"',
    ],
)
def test_a_broken_entry_is_shown_in_english_and_spoils_no_other(french, entry):
    french.write_text(f'{HEADER}{entry}\n\nmsgid "Yes"\nmsgstr "Oui"\n', encoding="utf-8")
    with reading(catalogues.catalogue_of("fr")):
        assert (render(msg("Class {name}", name="A")), render(msg("Yes"))) == ("Class A", "Oui")


def test_a_file_in_another_encoding_gives_english_and_a_line_in_the_log(french, caplog):
    french.write_text(f'{HEADER}msgid "Yes"\nmsgstr "Voilà"\n', encoding="cp1252")
    with reading(catalogues.catalogue_of("fr")):
        assert render(msg("Yes")) == "Yes"
    assert str(french) in caplog.text


def test_the_command_starts_a_language_and_keeps_its_work(french, monkeypatch, capsys):
    monkeypatch.setattr(translations, "files_with_text", lambda: [translations.PACKAGE / "figures" / "groups.py"])
    translations.main(["fr"])
    entries = catalogues.read(french)
    entry = entries["{n:,} row"]
    entry.string = ("{n:,} ligne", *["{n:,} lignes"] * (len(entry.string) - 1))
    translations.write(entries, french)
    translations.main([])
    before, after = map(int, re.findall(r": (\d+) of", capsys.readouterr().out))
    assert after == before - 1
    with reading(catalogues.catalogue_of("fr")):
        assert [render(plural("{n:,} row", "{n:,} rows", n)) for n in (0, 2)] == ["0 ligne", "2 lignes"]


def test_the_command_refuses_a_code_that_is_no_language(french, capsys):
    with pytest.raises(SystemExit):
        translations.main(["french"])
    assert "'french' is not the code of a language" in capsys.readouterr().err
    assert catalogues.translated_languages() == []
