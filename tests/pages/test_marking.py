"""The marking page's gate, and what the server says of a hand-in. tests/browser/marking/ has the rest."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from prcore.lessons.marks import verdict_on
from prcore.practice.question import Question
from tests.course import LESSON, SECRET, write_course
from tests.hand_ins import ASSIGNMENT, lesson, question_for
from tests.pages.visit import Visit
from ui.coursework import hand_in
from ui.marking import gate


@pytest.fixture
def course(tmp_path, monkeypatch):
    write_course(tmp_path, week5=ASSIGNMENT, lines=LESSON, broken="title = 1")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CASEBOOK_SECRET", SECRET)
    monkeypatch.setattr(gate, "PAUSE", 0)


def everything_in(visit):
    return "\n".join(str(getattr(element, "proto", "")) for element in visit.app.main)


def give(visit, secret):
    visit.app.text_input[0].set_value(secret)
    visit.app.form_submit_button[0].click()
    return visit.run()


def test_without_the_secret_the_page_tells_nothing(course):
    visit = Visit("marking", assignment="week5")
    for guess in ("", SECRET[:-1], SECRET.upper(), "密钥"):
        shown = everything_in(give(visit, guess))
        assert "That is not the class secret" in shown
        assert not any(word in shown for word in ("Week 5", "broken", "storageKey", SECRET))
    shown = everything_in(give(visit, f" {SECRET} "))
    assert "Week 5" in shown and "broken" in shown
    assert SECRET not in shown + str(visit.app.session_state) + str(visit.app.query_params)


def test_locking_or_a_new_secret_closes_the_page(course, monkeypatch):
    visit = give(Visit("marking"), SECRET)
    visit.app.button[0].click()
    assert "Week 5" not in everything_in(visit.run())
    assert "Week 5" in everything_in(give(visit, SECRET))
    monkeypatch.setenv("CASEBOOK_SECRET", "another long secret")
    assert "Week 5" not in everything_in(visit.run())


def test_with_no_secret_set_nobody_gets_in(course, monkeypatch):
    monkeypatch.delenv("CASEBOOK_SECRET")
    visit = Visit("marking")
    assert not visit.app.text_input and "must first set" in visit.app.warning[0].value


def test_guesses_from_all_visits_wait_in_one_line(monkeypatch):
    pauses = []
    monkeypatch.setattr(gate.time, "sleep", lambda seconds: pauses.append((seconds, gate._one_at_a_time.locked())))
    with ThreadPoolExecutor(3) as visits:
        assert list(visits.map(gate.is_secret, ["a", SECRET, "b"], [SECRET] * 3)) == [False, True, False]
    assert pauses == [(1.0, True)] * 3


def test_a_hand_in_is_described_without_its_answers():
    question = question_for("20270001")
    described = hand_in.described(lesson(), "20270001", SECRET)
    assert described["tasks"][1]["prompt"] == hand_in.html(question.prompt)
    for withheld in (f"{question.answer:.3f}"[:4], "gives the method away", "solution", '"answer"', SECRET):
        assert withheld not in json.dumps(described)


@pytest.mark.parametrize(("name", "said"), [("nothing", "no lesson called"), ("lines", "nothing to hand in")])
def test_a_hand_in_needs_an_assignment(course, name, said):
    assert said in Visit("report", assignment=name).app.warning[0].value


def test_a_rounded_answer_gets_the_benefit_of_the_doubt_and_words_do_not():
    question = Question("", 0.304, "", [(0.3, "A slip.")])
    assert [verdict_on(question, typed).right for typed in ("0.304", "0.3", "0.4", "dunno", "")] == [1, 1, 0, 0, 0]
