"""Programs that a student might write, and what each exercise must say of them."""

import json
from dataclasses import dataclass, field
from importlib import import_module

from prcore.exercises.exercise import exercises_of
from prcore.exercises.feedback import read_attempt
from prcore.exercises.values import encode
from tests.pages.visit import PAGES

EXERCISES = [(page, id) for page in PAGES for id in exercises_of(page)]


@dataclass
class Solution:
    """A right program, written without the library. An edit is a piece of it, and what replaces that piece."""

    source: str
    mistakes: dict  # an edit that makes each of the exercise's mistakes, by its id
    also_right: list = field(default_factory=list)  # edits after which it is still right, such as another tie-break

    def program(self, edit=("", "")):
        assert edit[0] in self.source, edit
        return "import numpy as np\n" + self.source.replace(*edit)


def solution_of(page, id):
    return import_module(f"tests.exercises.solutions.{page}").SOLUTIONS[id]


def attempt_at(exercise, source, run):
    """`run(source, name, calls)` gives the outcomes, as a browser would."""
    outcomes = run(source, exercise.name, [encode(case.arguments) for case in exercise.cases.values()])
    return read_attempt(exercise, json.dumps({"source": source, "outcomes": outcomes}))


def assert_judged_rightly(page, id, run):
    exercise = exercises_of(page)[id]
    solution = solution_of(page, id)

    def first_fault(source):
        failure = attempt_at(exercise, source, run).first_failure
        return failure and (failure.fault, failure.description, failure.advice)

    for edit in [("", ""), *solution.also_right]:
        assert first_fault(solution.program(edit)) is None, edit
    assert first_fault(exercise.skeleton)[0] == "nothing"
    assert set(solution.mistakes) == {mistake.id for mistake in exercise.mistakes}
    for mistake, edit in solution.mistakes.items():
        assert (first_fault(solution.program(edit)) or ["accepted"])[0] == mistake
