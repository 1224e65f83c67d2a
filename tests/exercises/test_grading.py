"""Grading a program on the cases that marking makes."""

import json

import pytest

from prcore.exercises import grading
from prcore.exercises.exercise import exercises_of
from prcore.exercises.values import encode
from prcore.lessons.marks import FRESH_CASES, marking_cases
from tests.exercises.solution import EXERCISES, solution_of
from tests.exercises.test_every_exercise import run_here

E_STEP = exercises_of("clustering")["e_step"]


def encoded_cases(exercise, secret):
    return [encode(case) for case in marking_cases(exercise, "week5", secret).values()]


def grade(cases, outcomes):
    return json.loads(grading.run(json.dumps({"cases": cases, "fresh": FRESH_CASES, "outcomes": outcomes})))["grade"]


@pytest.mark.parametrize(("page", "id"), EXERCISES)
@pytest.mark.parametrize("secrets", [range(1), pytest.param(range(1, 30), marks=pytest.mark.sweep)], ids=len)
def test_whatever_the_secret_right_programs_pass_and_no_mistake_does(page, id, secrets):
    exercise = exercises_of(page)[id]
    solution = solution_of(page, id)
    for secret in secrets:
        cases = encoded_cases(exercise, str(secret))
        calls = [case[0] for case in cases]
        for edit in [("", ""), *solution.also_right]:
            assert grade(cases, run_here(solution.program(edit), exercise.name, calls)) == "passed", (secret, edit)
        for edit in solution.mistakes.values():
            assert grade(cases, run_here(solution.program(edit), exercise.name, calls)) != "passed", (secret, edit)


def test_fresh_cases_follow_from_the_secret_and_are_none_that_students_see():
    seen = [encode(case) for case in E_STEP.cases.values()]
    first = encoded_cases(E_STEP, "one")
    assert first == encoded_cases(E_STEP, "one")
    assert not any(case in seen + encoded_cases(E_STEP, "two") for case in first[:FRESH_CASES])


@pytest.mark.parametrize("forged", [{}, {"value": {"data": "!", "kind": "f"}}, {"value": {"shape": 3}}, {"error": 7}])
def test_outcomes_that_cannot_be_read_earn_nothing(forged):
    outcomes = [{"error": ""}, *[{"error": "", "changed": False} | forged] * 20]
    assert grade(encoded_cases(E_STEP, "one"), outcomes) == "error"
    assert grade(encoded_cases(E_STEP, "one"), outcomes[:1]) == "error"
