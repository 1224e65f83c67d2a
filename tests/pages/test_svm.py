import io
import math

import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

from prcore.classify.kernels import FUNCTIONS
from prcore.studies import one_line
from prcore.studies import svm as study
from prcore.studies.two_classes import StandardColumns
from tests.pages.visit import Visit, lesson_step
from tests.pages.your_table import MANUAL, with_table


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
    assert f"15 of {n}" in visit.text and (visit.lab.data()["α"] > 0).sum() == n


@pytest.mark.parametrize("C", [0.01, 0.1, 1, 10, 100, 1000])
@pytest.mark.parametrize("tab", ["margin", "kernels"])
def test_set_c_has_no_linear_boundary_and_so_no_margin(tab, C):
    visit = Visit("svm", tab=tab, data="set_c", kernel="linear", C=C)
    visit.assert_sound()
    assert "w is 0 and there is no margin. Every sample gets g(x) = 1 and goes to class Positive" in visit.finding
    assert "Margin width" not in visit.text and " wide." not in visit.finding
    assert not visit.result.w.any() and not visit.result.picture.margins


@pytest.mark.parametrize("tab", ["margin", "votes"])
def test_rounding_error_draws_no_boundary(tab):
    visit = Visit("svm", tab=tab, data="drawn", drawn="A0.1_0.7A0.5_0.3B0.1_0.3B0.5_0.7")
    result = visit.lab.calls[0][1]
    curves = result.boundaries if tab == "votes" else result.picture.boundary
    assert not curves and result.errors == 2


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


def test_the_points_of_a_lab_manual_give_the_margin_the_multipliers_and_the_working():
    visit = with_table("svm")
    result = visit.result
    assert result.width == pytest.approx(3 / math.sqrt(2), rel=1e-4)
    X = result.sample.X
    reference = SVC(kernel="linear", C=10, tol=1e-8).fit(X, result.y)
    assert result.objective == pytest.approx(
        np.abs(reference.dual_coef_).sum() - np.sum(reference.coef_**2) / 2, rel=1e-5
    )
    assert (result.alpha * result.y[result.rows]) @ X[result.rows] == pytest.approx([-2 / 3, -2 / 3], rel=1e-4)
    assert r"g(x) = -0.6667\,x_1 + (-0.6667)\,x_2 + 4.333" in visit.text and "x₁: Length (mm)" in visit.text
    assert r"g(x) = 0.6667\,x_1 + 0.6667\,x_2 + (-4.333)" in visit.set(table_first="nut").text


def test_the_class_called_one_has_the_sign_plus_one():
    visit = with_table("svm", "x1,x2,y\n3,3,1\n4,3,1\n1,1,-1\n")
    assert r"g(x) = 0.5\,x_1 + 0.5\,x_2 + (-2)" in visit.text
    assert visit.result.alpha == pytest.approx([0.25, 0.25]) and visit.result.support.tolist() == [1, 3]


def test_standardised_columns_are_reported_in_the_tables_units_too():
    table = pd.read_csv(io.StringIO(MANUAL), sep="\t")
    table["Length (mm)"] *= 1000
    visit = with_table("svm", table)
    assert visit.lab.settings["table_standardise"][1] == "On"
    data = next(result for _, result in visit.lab.calls if isinstance(result, StandardColumns))
    w, b = data.weights_as_measured(visit.result.w, visit.result.b)
    assert table.iloc[:, :2].to_numpy() @ w + b == pytest.approx(visit.result.g, abs=1e-6)
    assert with_table("svm", table, tab="votes").set(x1=6000.0, x2=5.0).result.winner == "nut"


def test_a_feature_called_y_keeps_its_column():
    assert "Sample | x₁: x | x₂: y | y | α" in with_table("svm", "x,y,class\n3,3,a\n4,3,a\n1,1,b\n").text


def test_no_line_that_the_reader_places_beats_the_widest():
    widest = one_line.widest_line(study.SET_A)
    widths = [one_line.place_line(widest, angle, 0).width for angle in range(181)]
    assert 0.95 * widest.width < max(widths) <= widest.width
    assert one_line.place_line(widest, widest.angle, 0).width == pytest.approx(widest.width, rel=1e-4)
    assert "No line was found" in Visit("svm", tab="line", data="xor").finding


def test_lesson_moving_the_line_either_way_narrows_its_margin():
    visit = lesson_step("svm", "margin_of_a_line")
    halfway = visit.result.width
    assert 0 < visit.set(shift=0.2).result.width < halfway and 0 < visit.set(shift=-0.2).result.width < halfway


def test_lesson_the_width_peaks_at_135_degrees():
    widest = lesson_step("svm", "widest_margin").lab.calls[0][1]
    widths = np.array([one_line.place_line(widest, angle, 0).width for angle in range(90, 181)])
    assert widths[[0, 45, 90]] == pytest.approx([1, 2.83, 0.5], abs=0.005)
    assert (np.diff(widths[:46]) > 0).all() and (np.diff(widths[45:]) < 0).all()


def test_lesson_only_the_support_vectors_hold_the_margin():
    visit = lesson_step("svm", "support_vectors")
    for used in ("all", "support"):
        result = visit.set(train_on=used).result
        assert [*result.w, result.b] == pytest.approx([0.5, 0.5, -3]) and result.support.tolist() == [1, 7]
    assert "3.91 wide" in visit.set(train_on="others").finding


def test_lesson_a_lower_cost_widens_the_margin():
    visit = lesson_step("svm", "soft_margin")
    assert "1.15 wide. Of the 60 samples, 13 are" in visit.finding
    assert "4.3 wide. Of the 60 samples, 48 are" in visit.set(C=0.01).finding


def test_lesson_two_multipliers_are_left():
    visit = lesson_step("svm", "multipliers")
    assert sorted(visit.result.pair) == [6, 7] and not visit.result.alpha.any()
    assert visit.set(step=1).result.alpha[5] > 0
    assert "step 3 of 3" in visit.set(step=3).finding
    assert visit.result.alpha == pytest.approx([0.25, 0, 0, 0, 0, 0] * 2)


def test_lesson_degree_two_separates_the_rings():
    visit = lesson_step("svm", "kernels")
    assert visit.result.errors == 24 and visit.set(degree=2).result.errors == 0
