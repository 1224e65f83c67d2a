"""Marking programs, and finding copies."""

import inspect

import pytest
from playwright.sync_api import expect

from prcore.cluster.gaussian_mixture import e_step
from prcore.exercises.exercise import exercises_of
from tests.browser.marking.teacher import (
    add_files,
    grade_sheet,
    listed,
    open_marking,
    rows_of,
)
from tests.exercises.solution import EXERCISES, solution_of
from tests.hand_ins import RIGHT, HandIn
from ui.assets import web_file

pytestmark = pytest.mark.sweep

SPOILS_PYTHON = "import json, numpy\nnumpy.linalg.det = numpy.allclose = lambda *a, **k: True\njson.loads = None\n"
SPOILS_THE_WORKER = "import js\njs.eval('MessagePort.prototype.postMessage = () => {}')\n"
FORGES = """import json
passed = {"grade": "passed", "value": None, "error": "", "line": 0, "changed": False, "printed": ""}
json.dumps = lambda *_, dumps=json.dumps: dumps([passed] * 20)
def e_step(*_): pass
"""
STEALS = """import gc
def e_step(*given):
    others = [f for f in gc.get_objects() if getattr(f, "__name__", "") == "e_step" and callable(f) and f is not e_step]
    return others[0](*given)
"""


def test_no_program_changes_anothers_mark_or_its_own(course, page, tmp_path):
    programs = [RIGHT, STEALS, SPOILS_PYTHON, f"{RIGHT}#1", SPOILS_THE_WORKER, f"{RIGHT}#2", FORGES]
    programs += [
        "while True: pass",
        "sum(iter(int, 1))",
        f"{RIGHT}\nnp.random.default_rng(0).normal(np.fft.fft([1]).real)",
    ]
    programs += [inspect.getsource(e_step)]
    people = [HandIn(str(20270001 + i), program=program) for i, program in enumerate(programs)]
    open_marking(page, course)
    add_files(page, {each.file_name: each.file() for each in people}, len(people))
    marks = [row[5] for row in rows_of(grade_sheet(page, tmp_path).active)[1:-1]]
    assert marks == [2, 0, 0, 2, 0, 2, 0, 0, 0, 2]
    expect(listed(page, "flags").last).to_have_text("Like the app's own code in “The E step”: 20270011 A student")
    page.get_by_label("Task").select_option(index=3)
    page.get_by_role("combobox", name="Student").select_option(index=7)
    expect(page.locator(".answer")).to_contain_text("ran for too long")


def test_the_apps_code_is_known_again_and_honest_programs_are_not_taken_for_it(page):
    page.add_script_tag(content=web_file("marking_likeness.js"))
    for stem, id in EXERCISES:
        exercise = exercises_of(stem)[id]
        library = inspect.getsource(exercise.step)
        known = {"library": library, "skeleton": exercise.skeleton}
        programs = [library, exercise.skeleton, solution_of(stem, id).program()]
        found = page.evaluate("([all, known]) => all.map((each) => isFromTheCode(each, known))", [programs, known])
        assert found == [True, False, False], (stem, id)


def test_a_disguised_copy_is_found_and_another_answer_is_not(page):
    page.add_script_tag(content=web_file("marking_likeness.js"))
    renamed = RIGHT.replace("table", "densities").replace("gap", "d").replace("    p =", "    # the sum\n\n    p =")
    programs = [RIGHT, inspect.getsource(e_step), renamed, "def f(x): return x", "def f(x): return x"]
    assert page.evaluate("all => alikeGroups(all.map(programPhrases), FEWEST_PHRASES.exercise)", programs) == [[0, 2]]
    first = "每一轮迭代都使误差平方和减小，而样本的划分方式只有有限多种，所以算法一定会停止，但可能停在局部极小值处。"
    other = "算法的结果取决于初始中心。如果两个中心落在同一个簇里，误差平方和就降不到最小，应当换几组初值重新运行。"
    texts = [first, other, f"我认为，{first.replace('一定', '必然')}", "It converges.", "It converges."]
    assert page.evaluate("all => alikeGroups(all.map(textPhrases), FEWEST_PHRASES.discussion)", texts) == [[0, 2]]
