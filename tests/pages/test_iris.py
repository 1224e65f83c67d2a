import math

import pytest

from tests.pages.visit import Visit, lesson_step


def test_the_preset_shows_the_three_known_mistakes():
    visit = Visit("iris", tab="mistakes")
    visit.app.get_by_key("iris.mistakes.All the flowers and features").click()
    assert "3 of the 150 samples that it was trained on" in visit.run().finding
    assert all(f"\n{row} | " in visit.text for row in (71, 84, 134))


def test_a_typed_flower_changes_the_decision_unless_its_prior_is_zero():
    assert "classified as setosa" in Visit("iris", tab="flower").set(petal_length=1.4, petal_width=0.2).finding
    visit = Visit("iris", tab="flower", petal_length=1.4, petal_width=0.2, prior_setosa=0)
    visit.assert_sound()
    assert "classified as setosa" not in visit.finding and "nearest to setosa" in visit.finding


def test_too_few_flowers_are_said_to_be_singular():
    assert "was singular" in Visit("iris", n=2).text


def test_monte_carlo_can_be_run_again_after_a_bad_choice():
    visit = Visit("iris", tab="monte_carlo", compared="setosa")
    assert "at least 2" in visit.text
    assert "error on setosa" in visit.set(compared=["setosa", "virginica"]).finding


def test_the_working_carries_the_discriminants_through_to_the_posterior():
    visit = Visit("iris", tab="flower")
    assert "56.0%" in visit.finding and "{e^{-1.866}}{e^{-186.8} + e^{-2.105} + e^{-1.866}} = 0.56" in visit.text


@pytest.mark.parametrize("length", [0, 10])
def test_a_typed_flower_is_on_the_chart_of_one_feature(length):
    visit = Visit("iris", tab="flower", features="sepal_length", sepal_length=length)
    x = visit.lab.calls[-2][1].x
    assert x[0] < length < x[-1]


def test_a_flower_like_no_species_is_pointed_out():
    assert "far from every class" in Visit("iris", tab="flower", petal_length=1, petal_width=9).finding
    assert "far from every class" not in Visit("iris", tab="flower").finding


def test_lesson_on_one_feature():
    visit = lesson_step("iris", "one_feature")
    assert "13 of the 50" in visit.finding and "2 of the 50" in visit.set(features=["petal_width"]).finding
    visit = lesson_step("iris", "priors")
    assert visit.lab.calls[1][1].confusion.tolist() == [[22, 3], [2, 23]]
    assert visit.set(prior_virginica=0.1).lab.calls[1][1].confusion.tolist() == [[24, 1], [4, 21]]


def test_lesson_on_the_mahalanobis_distance():
    visit = lesson_step("iris", "mahalanobis")
    for width, squared, decision in ((1.5, 1.5, "versicolor"), (1.1, 17.4, "virginica")):
        terms = visit.set(petal_width=width).result
        assert math.hypot(*terms.deviations[0]) == pytest.approx(0.5, abs=0.05)
        assert round(terms.squared_distances[0], 1) == squared and terms.decision == decision


def test_lesson_on_pooling():
    assert "boundaries are straight" in lesson_step("iris", "pooled").set(covariance="pooled").finding
    visit = lesson_step("iris", "few_samples")
    assert "31 of the 135" in visit.finding and "9 of the 135" in visit.set(covariance="pooled").finding
    assert "3 of the 75" in visit.set(n=25).finding and "4 of the 75" in visit.set(covariance="full").finding


def test_lesson_on_the_number_of_runs():
    visit = lesson_step("iris", "monte_carlo")
    few = visit.result
    many = visit.set(runs=200).result
    assert (many.standard_errors / few.standard_errors).mean() == pytest.approx(0.5, abs=0.05)
    assert many.errors.mean() == pytest.approx(few.errors.mean(), rel=0.1)
