"""What holds for every exercise. tests/browser/test_exercises.py runs the same programs in Pyodide."""

import json
import os
import runpy

import numpy as np
import pytest

from prcore.display.blocks import Chart, in_words
from prcore.exercises.exercise import exercises_of
from prcore.exercises.feedback import drawable, written
from prcore.exercises.running import attempt, call
from prcore.exercises.self_check import self_check
from prcore.exercises.values import encode
from prcore.text.messages import Message
from tests.exercises.solution import EXERCISES, assert_judged_rightly, solution_of
from tests.pages.test_every_tab import vega_lite
from ui.coursework.typeset import mathml

every_exercise = pytest.mark.parametrize(("page", "id"), EXERCISES)


def run_here(source, name, calls):
    names = {}
    outcomes = [attempt(lambda: exec(compile(source, "mine.py", "exec"), names), "mine.py")]
    for arguments in calls:
        if not outcomes[-1]["error"]:
            outcomes.append(call(names[name], arguments, "mine.py"))
    return outcomes


@every_exercise
def test_right_programs_pass_and_each_mistake_gets_its_hint(page, id):
    assert_judged_rightly(page, id, run_here)


@every_exercise
def test_it_has_all_its_parts(page, id):
    exercise = exercises_of(page)[id]
    hints = [*exercise.hints, *(mistake.hint for mistake in exercise.mistakes)]
    assert len(exercise.hints) >= 2 and exercise.mistakes and exercise.edges and exercise.step.__doc__
    assert all(isinstance(text, Message) for text in (exercise.title, exercise.task, *hints, *exercise.cases))
    assert all("\\" not in mathml(formula) for text in (exercise.task, *hints) for formula in text.split("$")[1::2])
    assert solution_of(page, id).source.strip().count("\n") < 25
    example, *_ = exercise.cases.values()
    assert "shape" not in written([*example.arguments, example.expected]), "Too large to work by hand."
    assert len(json.dumps([encode(case) for case in exercise.cases.values()])) < 400_000


@every_exercise
def test_any_answer_of_the_right_shape_is_drawn_and_a_wrong_one_looks_wrong(page, id):
    exercise = exercises_of(page)[id]
    *_, case = exercise.cases.values()
    rng = np.random.default_rng(0)

    def spoiled(change):
        if isinstance(case.expected, tuple | list):
            return [change(np.asarray(part, float)) for part in case.expected]
        return change(np.asarray(case.expected, float))

    def drawn(answer):
        figure = exercise.scene.draw(drawable(answer, case.expected), "Title")
        if not isinstance(figure, Chart):
            return in_words(figure)
        vega_lite().validate(json.loads(json.dumps(figure.spec)))
        return {name: {key: repr(v.tolist()) for key, v in columns.items()} for name, columns in figure.data.items()}

    right = drawn(case.expected)
    for change in (np.zeros_like, np.negative, lambda x: x + np.nan, lambda x: x + np.inf, lambda x: x + 1e300):
        drawn(spoiled(change))
    assert drawn(spoiled(lambda x: rng.permutation(x.ravel()).reshape(x.shape) / 2 + 0.3 * rng.random())) != right


@every_exercise
def test_the_download_checks_itself(page, id, tmp_path, capsys):
    exercise = exercises_of(page)[id]
    solution = solution_of(page, id)
    mistake = exercise.mistakes[0]
    for edit, status, said in ((("", ""), 0, "Passed"), (solution.mistakes[mistake.id], 1, mistake.hint)):
        file = tmp_path / "exercise.py"
        file.write_text(solution.program(edit) + self_check(exercise), encoding="utf-8")
        with pytest.raises(SystemExit) as ending:
            runpy.run_path(os.fspath(file), run_name="__main__")
        assert ending.value.code == status and said in capsys.readouterr().out
    assert "import prcore" not in self_check(exercise) and "from prcore" not in self_check(exercise)
