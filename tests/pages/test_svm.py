import math

import pytest

from tests.pages.visit import Visit


def test_a_hard_margin_on_overlapping_classes_gets_a_message():
    visit = Visit("svm", data="overlapping")
    assert "on the wrong side" in visit.finding
    assert "no hard margin" in visit.set(C=math.inf).text


@pytest.mark.parametrize(
    ("tab", "button", "shown"),
    [
        ("margin", "Set A", r"g(x) = -2\,x_1 + 4\,x_2 + (-5)"),
        ("margin", "Set B", "= 484.16"),
        ("kernels", "Set C", "Bias b: 18.75"),
    ],
)
def test_worked_examples(tab, button, shown):
    visit = Visit("svm", tab=tab)
    next(each for each in visit.app.button if each.label.startswith(button)).click()
    assert shown in visit.run().text


@pytest.mark.parametrize("tab", ["margin", "kernels", "steps", "votes"])
@pytest.mark.parametrize("drawn", ["A0_0B0_0", "A1_1B2_2C3_3", "B0_0C1_0"])
def test_a_few_awkward_points(tab, drawn):
    Visit("svm", tab=tab, data="drawn", drawn=drawn).assert_sound()
