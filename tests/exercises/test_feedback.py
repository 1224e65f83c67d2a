"""What is said of programs that go wrong in general ways, and of replies that cannot be trusted."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prcore.errors import InputError
from prcore.exercises.exercise import exercises_of
from prcore.exercises.feedback import read_attempt, written
from prcore.exercises.judging import ANY_LENGTH, ANY_NUMBERING, EXACT, accepts, any_least, any_of, any_sign
from tests.exercises.solution import attempt_at
from tests.exercises.test_every_exercise import run_here

SCORES = exercises_of("pca")["scores"]


def tried(*lines):
    source = "import numpy as np\ndef project(X, mean, axes):\n    " + "\n    ".join(lines)
    return attempt_at(SCORES, source, run_here)


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        (["X -= mean", "return X @ axes.T"], "changed"),
        (["return axes @ (X - mean).T"], "transposed"),
        (["return (X - mean).sum(axis=0)"], "shape"),
        (["return np.zeros((900, 900))"], "shape"),
        (["return (X - mean) @ axes.T + np.nan"], "not finite"),
        (["return (X - mean) @ axes.T * 1.001"], "wrong"),
        (["return 'done'"], "not numbers"),
        (["return [[1], [1, 2]]"], "not numbers"),
        (["return project"], "not numbers"),
        (["a = []", "a.append(a)", "return a"], "not numbers"),
        (["exit()"], "error"),
        (["return project(X, mean, axes)"], "error"),
    ],
)
def test_general_faults_are_named(lines, fault):
    failure = tried(*lines).first_failure
    assert failure.fault == fault and failure.advice and written(failure.value)


def test_an_error_names_the_students_line_and_keeps_what_was_printed():
    failure = tried("print('shape', X.shape)", "np.linalg.inv(X)").first_failure
    assert failure.advice.startswith("Line 4 caused an error.") and "LinAlgError" in failure.advice
    assert failure.printed == "shape (3, 2)\n"
    assert tried("x = 1", "return (").first_failure.advice.startswith("Line 4")
    assert len(tried("print('x' * 10**6)").first_failure.printed) == 2000


@pytest.mark.parametrize(
    ("rule", "expected", "right", "wrong"),
    [
        (EXACT, 2.0, [2 + 1e-9], 2.001),
        (ANY_LENGTH, [1.0, 2.0], [3, 6], [-1, -2]),
        (ANY_NUMBERING, [0, 0, 1, 2], [2, 2, 0, 1], [1, 1, 0, 0]),
        (any_sign(1), [[1.0, 2.0], [3.0, 4.0]], [[-1, -2], [3, 4]], [[-1, 2], [-3, 4]]),
        (any_least(np.array([[1.0, 1.0, 2.0]])), [0], [1], [2]),
        (any_of(3), 1, 3, 2),
    ],
)
def test_a_rule_accepts_every_right_answer_and_no_other(rule, expected, right, wrong):
    expected = np.array(expected)
    assert accepts(rule, expected, expected) and accepts(rule, right, expected)
    assert not accepts(rule, wrong, expected) and not accepts(rule, np.zeros_like(expected) + np.nan, expected)


KEYS = st.sampled_from(["shape", "kind", "data"])
LEAVES = st.none() | st.integers() | st.floats() | st.sampled_from(["f", "i", "AAAAAAAA8D8=", "\ud800", ""])
JUNK = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=8)


@given(st.sampled_from(["value", "error", "line", "printed", "changed"]), JUNK, JUNK)
def test_no_reply_passes_or_crashes_without_the_right_answers(field, junk, value):
    outcome = {"value": value, "error": "", "line": 0, "printed": "", "changed": False} | {field: junk}
    try:
        attempt = read_attempt(SCORES, json.dumps({"source": "", "outcomes": [outcome] * 9}))
    except InputError:
        return
    assert attempt.passed == 0
    assert all((written(verdict.value) + verdict.advice + verdict.printed).encode() for verdict in attempt.verdicts)


@pytest.mark.parametrize("reply", [3, "[" * 100_000, " " * 3_000_000, '{"source": "", "outcomes": []}'], ids=range(4))
def test_a_damaged_or_huge_reply_is_refused(reply):
    with pytest.raises(InputError, match="could not be read"):
        read_attempt(SCORES, reply)
