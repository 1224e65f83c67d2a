"""The app in Chinese."""

import re

import pytest

from prcore.exercises.exercise import exercises_of
from prcore.lessons.file import read_lesson
from prcore.paths import LESSONS
from prcore.practice.variants import makers, pages_with_questions, variant
from prcore.text import catalogues
from prcore.text.messages import render
from prcore.text.reader import bundled_names, reading
from tests.pages.english import english_in, texts_of
from tests.pages.visit import PAGES, TABS, Visit, tabs_of
from tests.pages.your_table import with_table
from ui import course
from ui.glossary import look_up

STEPS = [(path.stem, step.id) for path in sorted(LESSONS.glob("*.toml")) for step in read_lesson(path).steps]
EXERCISES = [(page, id) for page in PAGES for id in exercises_of(page)]


@pytest.mark.parametrize(("page", "tab"), TABS)
def test_a_tab_has_no_english(page, tab):
    visit = Visit(page, tab=tab, lang="zh")
    assert english_in(texts_of(visit)) == {}
    menus = [[tab.label for tab in visit.app.tabs], *(getattr(element, "options", []) for element in visit.app.main)]
    assert [menu for menu in menus if len(set(menu)) < len(menu)] == [], "Two choices have the same translation."


@pytest.mark.parametrize("page", [page for page in PAGES if not tabs_of(page) and page != "glossary"])
def test_a_page_without_tabs_has_no_english(page):
    assert english_in(texts_of(Visit(page, lang="zh"))) == {}


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "id"), STEPS)
def test_a_step_of_a_lesson_has_no_english(name, id):
    visit = Visit(name, lesson=name, at=id, lang="zh")
    texts = list(texts_of(visit))
    if visit.lab and not visit.lab.shows_finding:
        texts += texts_of(visit.predict())
    assert english_in(texts) == {}


@pytest.mark.sweep
@pytest.mark.parametrize(("page", "id"), EXERCISES)
def test_an_exercise_has_no_english_but_its_code(page, id):
    texts = list(texts_of(Visit(page, tab="write", exercise=id, lang="zh")))
    exercise = exercises_of(page)[id]
    with reading(catalogues.catalogue_of("zh")):
        texts += map(render, [*exercise.hints, *exercise.cases, *(mistake.hint for mistake in exercise.mistakes)])
        docstring, comment = re.search(r'(?s)"""(.*)""".*#(.*)', exercise.skeleton).groups()
    assert english_in(texts) == {}
    assert re.search("[一-鿿]", docstring) and re.search("[一-鿿]", comment)


def numbers_in(text):
    return set(re.findall(r"\d+\.\d+|\d{2,}", text))


@pytest.mark.parametrize("page", sorted(pages_with_questions()))
def test_a_students_questions_have_the_same_figures_and_no_english(page):
    for id in makers(page):
        for student in ("", "2024001", "2024002"):
            question = variant(page, id, student)
            texts = [question.prompt, question.solution, *question.choices.values()]
            with reading(catalogues.catalogue_of("zh")), bundled_names():
                chinese = list(map(render, texts))
            assert english_in(chinese) == {}
            assert numbers_in(chinese[0]) == numbers_in(question.prompt)


def test_english_is_found_where_it_is():
    assert {"Features", "setosa", "misclassifies", "Share"} <= set(english_in(texts_of(Visit("iris"))))


def test_a_shared_result_is_in_each_visitors_own_language():
    first = Visit("trees", lang="zh")
    second = Visit("trees")
    assert first.result is second.result
    assert english_in([first.finding]) == {} and not re.search("[一-鿿]", second.text)
    assert first.run().text == Visit("trees", lang="zh").text


def test_a_page_opens_though_a_teacher_gave_two_tabs_one_name(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    path = catalogues.file_of("fr")
    path.parent.mkdir(parents=True)
    path.write_text('msgid "Mistakes"\nmsgstr "Decision regions"\n')
    visit = Visit("iris", tab="write", lang="fr")
    assert [tab.label for tab in visit.app.tabs].count("Decision regions") == 2


def test_bundled_names_are_translated_for_display_only():
    visit = Visit("fisher", data="iris", lang="zh")
    assert "变色鸢尾" in visit.text and "versicolor" not in visit.text
    assert "versicolor" in visit.lab.data().to_csv() and "鸢尾" not in visit.lab.data().to_csv()


def test_a_users_own_names_are_never_translated():
    rows = [f"{i}\t{i * i % 7}\t{'setosa' if i < 5 else 'normal'}" for i in range(10)]
    visit = with_table("fisher", "\n".join(["alcohol\thue\tspecies", *rows]), lang="zh")
    shown = "\n".join(texts_of(visit))
    assert all(name in shown for name in ("setosa", "normal", "alcohol", "hue", "species"))
    assert not re.search("山鸢尾|正常|酒精度|色调", shown)


@pytest.mark.parametrize(
    ("in_course", "in_browser", "in_link", "title"),
    [
        (None, None, None, "Glossary"),
        (None, "zh-CN", None, "术语表"),
        (None, "fr-FR", None, "Glossary"),
        ("zh", "en-GB", None, "术语表"),
        ("en", "zh-CN", None, "Glossary"),
        ("zh", "zh-CN", "en", "Glossary"),
        (None, "en-GB", "ZH-cn", "术语表"),
        ("zh", "en-GB", "klingon", "术语表"),
    ],
)
def test_the_link_comes_before_the_course_and_that_before_the_browser(
    in_course, in_browser, in_link, title, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("streamlit.runtime.context.ContextProxy.locale", in_browser)
    if in_course:
        (tmp_path / course.FILE).write_text(f'language = "{in_course}"')
    link = {"lang": in_link} if in_link else {}
    assert Visit("glossary", **link).app.title[0].value == title


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("支撑向量", "支持向量"),
        ("感知机", "感知器"),
        ("类内散度", "类内离散度矩阵"),
        ("主分量", "主成分分析"),
        ("C均值", "k 均值"),
    ],
)
def test_the_glossary_finds_a_term_by_its_variants(typed, found):
    assert found in [entry["chinese"] for entry in look_up(typed)]


def test_the_glossary_gives_the_chinese_name_first_and_defines_it_in_chinese():
    visit = Visit("glossary", lang="zh")
    visit.app.text_input[0].set_value("留出一个样本")
    (line,) = (text.value for text in visit.run().app.markdown if text.value.startswith("- "))
    assert re.fullmatch(r"- \*\*留一法\*\* · :gray\[Leave\\-one\\-out\] · 每次留出[^A-Za-z]*", line)
