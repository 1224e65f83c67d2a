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


def test_the_sigmoid_is_given_no_margin_width():
    assert "Margin width" not in Visit("svm", tab="kernels", kernel="sigmoid", C=1000).text


def test_a_long_list_of_support_vectors_is_cut_and_the_download_has_them_all():
    visit = Visit("svm", data="rings", C=1)
    n = len(visit.result.support)
    assert f"12 of {n}" in visit.text and (visit.lab.data()["α"] > 0).sum() == n
