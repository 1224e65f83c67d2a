"""Journeys through the three pages on linear methods."""

import pytest

from tests.pages.visit import Visit, tabs_of


def test_thyroid_steps_to_the_end():
    visit = Visit("thyroid")
    assert "sample 2 wrong and reflects its weights: the score goes from −0.591 to 0.591" in visit.finding
    assert "learning machine gets every sample right after 4 corrections in 2 passes" in visit.set(step=5).finding
    assert "0.4212 | 1.7945 | 1.0777" in visit.text


def test_thyroid_diagnosis_follows_the_typed_values_and_is_marked_as_teaching():
    visit = Visit("thyroid", tab="diagnose")
    assert "**hyper**" in visit.finding and "For teaching only" in visit.text
    assert "**normal**" in visit.set(t4=9.0).finding
    assert "so extreme a value of TSH" in visit.set(tsh=150.0).finding


def test_the_perceptron_says_why_it_stopped():
    visit = Visit("linear_classifiers", tab="pocket")
    run = visit.lab.calls[1][1]
    assert "no line gets all of samples" in visit.finding and run.errors < run.last_errors
    assert (
        "more passes would get there"
        in Visit("linear_classifiers", tab="pocket", data="separable", points=30, passes=1).finding
    )


def test_widrow_hoff_on_iris_blows_up_and_then_crawls():
    visit = Visit("linear_classifiers", tab="widrow", data="iris", scaled=0)
    assert "blow up" in visit.finding and "crawls" in visit.set(first_rho=0.01).finding


def test_the_button_turns_the_axis_to_the_peak():
    visit = Visit("fisher", tab="turn")
    next(button for button in visit.app.button if "best angle" in button.label).click()
    assert "100% of its peak" in visit.run().finding


@pytest.mark.parametrize(("page", "tab"), [(p, t) for p in ("fisher", "linear_classifiers") for t in tabs_of(p)])
def test_awkward_clicked_points(page, tab):
    for drawn in ("A1_1B1_1", "A1_1A3_3B2_2B4_4"):  # in one place, and on one line
        Visit(page, tab=tab, data="drawn", drawn=drawn).assert_sound()
