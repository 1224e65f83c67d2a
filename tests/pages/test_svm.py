import math

import pytest

from prcore.classify.kernels import FUNCTIONS
from prcore.studies import svm as study
from tests.pages.visit import Visit


def test_a_hard_margin_on_overlapping_classes_gets_a_message():
    visit = Visit("svm", data="overlapping")
    assert "samples are misclassified" in visit.finding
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
    one_class_left = drawn == "B0_0C1_0" and tab != "votes"  # only voting takes class C
    Visit("svm", tab=tab, data="drawn", drawn=drawn).assert_sound(
        "Every point is in class B" if one_class_left else None
    )


def test_the_sigmoid_is_given_no_margin_width():
    assert "Margin width" not in Visit("svm", tab="kernels", kernel="sigmoid", C=1000).text


def test_a_long_list_of_support_vectors_is_cut_and_the_download_has_them_all():
    visit = Visit("svm", data="rings", C=1)
    n = len(visit.result.support)
    assert f"12 of {n}" in visit.text and (visit.lab.data()["α"] > 0).sum() == n


@pytest.mark.parametrize("C", [0.01, 0.1, 1, 10, 100, 1000])
@pytest.mark.parametrize("tab", ["margin", "kernels"])
def test_set_c_has_no_linear_boundary_and_so_no_margin(tab, C):
    visit = Visit("svm", tab=tab, data="set_c", kernel="linear", C=C)
    visit.assert_sound()
    assert "w is 0 and there is no margin. Every sample gets g(x) = 1 and goes to class Positive" in visit.finding
    assert "Margin width" not in visit.text and " wide." not in visit.finding
    assert not visit.result.w.any() and not visit.result.picture.margins[0].size


@pytest.mark.parametrize("tab", ["margin", "votes"])
def test_rounding_error_draws_no_boundary(tab):
    visit = Visit("svm", tab=tab, data="drawn", drawn="A0.1_0.7A0.5_0.3B0.1_0.3B0.5_0.7")
    result = visit.lab.calls[0][1]
    strokes = result.boundaries if tab == "votes" else result.picture.boundary
    assert not strokes[0].size and result.errors == 2


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "exponential", "sigmoid"])
def test_the_advice_and_the_code_suit_the_kernel(kernel):
    visit = Visit("svm", tab="kernels", kernel=kernel)
    controls = " ".join(label.lower() for label, _ in visit.lab.settings.values())
    named = [word for word in ("γ", "degree", "slope", "offset", "kernel") if word in visit.advice]
    assert named and all(word in controls for word in named)
    assert visit.lab.sources[0][0] is FUNCTIONS[kernel]


def test_the_new_point_stays_on_the_chart():
    held = Visit("svm", tab="votes").lab.calls[0][1]
    for (low, high), (least, most) in zip(held.regions.window, held.reach, strict=True):
        assert low < least < most < high


def test_the_script_counts_samples_as_the_page_does():
    visit = Visit("svm", tab="steps", data="drawn", drawn="A0_0B1_1")
    assert "sample 1 " in visit.finding and sorted(visit.result.pair) == [1, 2]
    assert "support: [1 2]" in str(Visit("svm", data="drawn", drawn="A0_0B1_1").result)


def test_an_unfinished_solver_states_no_margin_width(monkeypatch):
    monkeypatch.setattr(study, "_EFFORT", 1000)
    visit = Visit("svm", data="overlapping", data_seed=4321)
    assert "not yet the optimum" in visit.finding and "wide." not in visit.finding and "Margin width" not in visit.text
