"""Taking a teacher's lesson and assignment."""

import json

import pytest

from prcore.errors import InputError
from prcore.lessons.library import lesson_named
from prcore.lessons.own_figures import question_of
from prcore.paths import APP
from prcore.practice.checking import written
from tests.course import LESSON, SECRET, assignment, write_course
from tests.pages.visit import Visit

PAGE = "linear_classifiers"


@pytest.fixture(autouse=True)
def in_a_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CASEBOOK_SECRET", SECRET)
    write_course(tmp_path, lines=LESSON, week3=assignment(2999), week1=assignment(2020))


@pytest.fixture
def browser_holds(monkeypatch):
    def hold(student, records=()):
        view = {"student": student, "records": dict(records), "held": list(records), "outcomes": {}}
        monkeypatch.setattr("ui.coursework.browser_storage._seen", lambda: json.dumps(view))

    return hold


def everything_sent(visit):
    return "\n".join(str(getattr(element, "proto", "")) for element in visit.app.main)


def test_the_finding_the_controls_and_the_reason_wait_for_a_prediction():
    visit = Visit(PAGE, lesson="lines")
    assert "Step 1 of 5" in visit.app.markdown[0].value
    for later in ("The first weights", "Press Play", "added to the weights"):
        assert later not in everything_sent(visit)
    assert not visit.app.slider
    visit.predict(1)
    assert [slider.label for slider in visit.app.slider] == ["Step"] and "20 of 20" in visit.app.info[0].value
    assert visit.app.info[1].value == "Your prediction was not right. The answer is: It moves the line"


def test_each_step_starts_from_its_own_settings_and_a_link_cannot_change_a_hidden_one():
    visit = Visit(PAGE, lesson="lines", points=50).set(step=2)
    assert visit.lab.settings["points"][1] == "20"
    next(button for button in visit.app.button if button.label == "Go on to step 2").click()
    assert visit.run().lab.link.public == {"lesson": "lines", "at": "stopping"}


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ('tab = "perceptron"', 'tab = "perception"', "tab"),
        ("points = 20", "pionts = 20", "settings"),
        ("points = 20", "points = 20000", "settings"),
        ('["step"]', '["steps"]', "controls"),
    ],
)
def test_a_tab_or_control_that_the_page_lacks_is_named(old, new, key, tmp_path):
    write_course(tmp_path, wrong=LESSON.replace(old, new, 1))
    said = Visit(PAGE, lesson="wrong").app.error[0].value.replace("\\", "")
    assert f"step 1 of wrong.toml, at the key “{key}”" in said


@pytest.mark.parametrize("secret", ["", "short"])
def test_an_assignment_stays_shut_without_a_good_secret(secret, monkeypatch, browser_holds):
    monkeypatch.setenv("CASEBOOK_SECRET", secret)
    browser_holds("1")
    visit = Visit(PAGE, lesson="week3")
    assert "not open yet" in visit.app.error[0].value and visit.lab is None


def test_each_student_has_their_own_data_on_a_marked_step(browser_holds):
    assert Visit(PAGE, lesson="week3", at="stopping").lab is None
    scripts = set()
    for student in ("1", "2"):
        browser_holds(student)
        visit = Visit(PAGE, lesson="week3", at="stopping", data_seed=0)
        scripts.add(visit.lab.script)
        assert SECRET not in everything_sent(visit) + visit.lab.script
        assert Visit(PAGE, lesson="week3").lab.settings["data_seed"][1] == "0"  # its words describe that data
    assert len(scripts | {Visit(PAGE).lab.script}) == 3


def answered(name, typed, browser_holds):
    lesson = lesson_named(name)
    question = question_of(lesson, lesson.steps[2], "7", SECRET)
    browser_holds("7", {f"task:{name}:by_hand:7": typed or written(question.answer)})
    return Visit(PAGE, lesson=name, at="by_hand")


def test_a_right_and_a_wrong_answer_look_the_same_until_the_due_date(browser_holds):
    def shown(visit):
        kinds = ("markdown", "caption", "success", "warning", "info")
        return [element.value for kind in kinds for element in visit.app.get(kind)]

    right = answered("week3", None, browser_holds)
    assert shown(right) == shown(answered("week3", "99; 99; 99", browser_holds))
    assert not right.app.expander and "gives the method away" not in everything_sent(right)
    assert answered("week3", "no idea", browser_holds).app.warning


def test_verdict_and_solution_come_after_the_due_date(browser_holds):
    right = answered("week1", None, browser_holds)
    assert right.app.success[0].value == "Right." and "gives the method away" in everything_sent(right)
    assert "not right" in answered("week1", "99; 99; 99", browser_holds).app.warning[0].value


def test_the_home_page_ticks_what_is_done_under_this_number_and_names_a_broken_file(browser_holds, tmp_path):
    write_course(tmp_path, broken="title = 3")
    browser_holds("7", {"task:week3:stopping": "", "task:week3:by_hand:8": "", "task:week3:own_question:7": ""})
    home = Visit("home").app
    done = [link.value for link in home.page_link if link.value.endswith("(done)")]
    assert done == ["Write the discussion: The end (done)", "Answer the question: Choose (done)"]
    assert "broken" in home.error[0].value


def test_the_example_in_the_docs_opens_at_every_step(browser_holds, tmp_path):
    doc = (APP / "docs" / "lessons.md").read_text(encoding="utf-8")
    write_course(tmp_path, example=doc.split("```toml")[1].split("```")[0])
    browser_holds("7")
    for step in lesson_named("example").steps[:-1]:
        visit = Visit(PAGE, lesson="example", at=step.id)
        assert visit.app.title[0].value == step.title and not visit.app.error


def test_a_corrected_number_recalls_the_earlier_answer(browser_holds):
    browser_holds("7", {"task:week3:own_question:77": "2"})
    visit = Visit(PAGE, lesson="week3", at="own_question")
    assert "Under the number 77, you answered: It cannot." in visit.app.info[0].value
    assert visit.app.radio[0].value is None


def test_a_lesson_with_skipped_steps_is_not_called_finished(browser_holds):
    lesson = lesson_named("lines")
    browser_holds("", {lesson.step_record(step): {} for step in lesson.steps[2:]})
    said = everything_sent(Visit(PAGE, lesson="lines", at=lesson.steps[-1].id))
    assert "Steps not yet done: 1 and 2." in said and "You have finished" not in said


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("page = “fisher”", "English punctuation"),
        ('controls = ["a"，"b"]', "English punctuation"),
        ('page ＝ "fisher"', "English punctuation"),
        ('班级 = "二班"', "between quotes"),
    ],
)
def test_what_a_chinese_keyboard_types_is_named_as_the_cause(line, advice, tmp_path):
    write_course(tmp_path, typed=f'title = "第五周"\n{line}\n')
    with pytest.raises(InputError, match=f"typed.toml .* “{line.split()[0]}”.*{advice}"):
        lesson_named("typed")
