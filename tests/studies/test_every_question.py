"""What holds for every practice question, over many students."""

import re

import numpy as np
import pytest
from latex2mathml.converter import convert

from prcore.practice.checking import check, written
from prcore.practice.variants import makers, pages_with_questions, variant

QUESTIONS = [(page, id) for page in pages_with_questions() for id in makers(page)]
STUDENTS = [f"2027{number:03}" for number in range(30)]


def near_misses(answer):
    if isinstance(answer, tuple):
        return [(*answer[:i], miss, *answer[i + 1 :]) for i, value in enumerate(answer) for miss in near_misses(value)]
    return [answer - 1, answer + 1] if isinstance(answer, int) else [0.93 * answer - 1e-6, 1.07 * answer + 1e-6]


def two_figures(answer):
    if isinstance(answer, tuple):
        return "; ".join(map(two_figures, answer))
    return f"{float(f'{answer:.2g}'):g}" if isinstance(answer, float) else str(answer)


@pytest.mark.parametrize(("page", "id"), QUESTIONS)
def test_has_one_clear_answer(page, id):
    questions = [variant(page, id, student) for student in STUDENTS]
    for question in questions:
        answer = question.answer
        assert check(question, written(answer, 3)).right
        rounded = check(question, two_figures(answer))
        assert rounded.right or rounded.doubtful
        if question.choices:
            assert [check(question, choice).right for choice in question.choices].count(True) == 1
        else:
            assert np.isfinite(answer).all() and question.mistakes
            assert not any(check(question, written(miss, 6)).right for miss in near_misses(answer))
        for mistake, _ in question.mistakes:
            verdict = check(question, written(mistake))
            assert not verdict.right and verdict.hint in [hint for _, hint in question.mistakes]
        assert not re.search(r"\b(nan|inf|np\.\w+)\b", question.prompt + question.solution)
    for latex in re.findall(r"(?<!\\)\$(.+?)(?<!\\)\$", questions[0].prompt + questions[0].solution):
        assert "\\" not in convert(latex), latex
    assert len({question.prompt for question in questions}) >= 5, "students should get different figures"
    assert len({question.answer for question in questions}) >= 2
    assert variant(page, id, STUDENTS[0]) == questions[0]
