"""A slider changes only a chart's data. For any change of its spec, the browser would build it afresh."""

import pytest

from prcore.display.blocks import Chart
from tests.pages.visit import Visit

MOVES = [
    ("linear_classifiers", "perceptron", "step", 0),
    ("linear_classifiers", "widrow", "first_rho", 0.1),
    ("svm", "line", "shift", 1.0),
    ("svm", "steps", "step", 0),
    ("parzen", "line", "n", 50),
    ("trees", "question", "step", 5),
    ("clustering", "kmeans", "step", 0),
    ("clustering", "mixture", "k", 5),
    ("clustering", "kmeans", "k", 8),
]


def specs(visit):
    return [block.spec for block in visit.lab.blocks if isinstance(block, Chart)]


@pytest.mark.parametrize(("page", "tab", "control", "value"), MOVES)
def test_marks_come_and_go_in_the_same_chart(page, tab, control, value):
    visit = Visit(page, tab=tab)
    before = specs(visit)
    visit.set(**{control: value}).assert_sound()
    assert specs(visit) == before
