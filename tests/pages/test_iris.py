import pytest

from tests.pages.visit import Visit


def test_the_preset_shows_the_three_known_mistakes():
    visit = Visit("iris", tab="mistakes")
    visit.app.get_by_key("iris.mistakes.All the flowers and features").click()
    assert "3 of the 150 flowers that it was trained on" in visit.run().finding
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
    x = visit.lab.calls[1][1].x
    assert x[0] < length < x[-1]


def test_a_flower_like_no_species_is_pointed_out():
    assert "far from every species" in Visit("iris", tab="flower", petal_length=1, petal_width=9).finding
    assert "far from every species" not in Visit("iris", tab="flower").finding
