import numpy as np
import pytest

from prcore.display.blocks import Chart, Table
from tests.pages.visit import Visit, lesson_step


def test_default_patients_include_a_disputed_one():
    assert Visit("medical_diagnosis", tab="diagnose").result.disputed.any()


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({}, "between 0.7845 and 1.465. So the rule has 2 cut points"),
        ({"infected_sd": 0.3, "prevalence": 0.5}, "above 0.5. So the rule has 1 cut point."),
        ({"prevalence": 0}, "for no value"),
        ({"prevalence": 1}, "for every value"),
    ],
)
def test_finding_names_the_region(link, words):
    assert words in Visit("medical_diagnosis", **link).finding


def test_a_dearer_false_alarm_narrows_the_region():
    assert "between 0.735 and 1.515" in Visit("medical_diagnosis", tab="risk").set(alarm=200_000).finding


def test_the_disputed_patient_heads_the_table():
    table = next(block for block in Visit("medical_diagnosis", tab="diagnose").lab.blocks if isinstance(block, Table))
    assert table.marked == (0,) and table.rows[0][-2:] == ("Healthy", "Infected")


def test_densities_too_small_for_a_float_are_not_shown_as_zero_over_zero():
    text = Visit("medical_diagnosis", tab="diagnose", patients="typed", value=5, healthy_sd=0.05, infected_sd=0.05).text
    assert r"\frac{e^{-3197.92} \times 0.1}{e^{-4997.92} \times 0.9 + " in text


def test_a_near_certain_infection_keeps_the_figures_of_its_risk():
    text = Visit("medical_diagnosis", tab="diagnose", patients="typed", value=1, healthy_sd=0.15).text
    assert r"20{,}000 \times 1.34\times 10^{-9} + 0 \times 1 = 2.68\times 10^{-5}" in text


def test_a_dear_right_decision_is_pointed_out_and_turns_the_threshold_round():
    visit = Visit("medical_diagnosis", tab="roc")
    assert "= 0.18" in visit.text and "on purpose" not in visit.text
    assert "on purpose" in visit.set(treated=2_000_000).text and "denominator is negative" in visit.text


@pytest.mark.parametrize(("link", "wider"), [({}, "healthy"), ({"infected_sd": 0.8}, "infected")])
def test_the_second_cut_point_is_explained(link, wider):
    assert f"The {wider} values are spread more widely" in Visit("medical_diagnosis", **link).text


@pytest.mark.parametrize("value", [-5, 5])
def test_a_typed_value_lies_on_the_curve(value):
    result = Visit("medical_diagnosis", tab="diagnose", patients="typed", value=value).result
    assert result.curve_x[0] < value < result.curve_x[-1]


@pytest.mark.parametrize(
    ("link", "advice"), [({}, "equal"), ({"infected_sd": 0.3}, "differ"), ({"prevalence": 0}, "prevalence")]
)
def test_the_advice_suits_the_number_of_cut_points(link, advice):
    assert advice in Visit("medical_diagnosis", **link).advice


def test_the_densities_alone_each_have_an_area_of_one():
    visit = Visit("medical_diagnosis", curves="densities")
    (chart,) = (block for block in visit.lab.blocks if isinstance(block, Chart))
    curves = chart.data["layer0"]
    for name in ("Healthy", "Infected"):
        own = curves["series"] == name
        assert np.trapezoid(curves["y"][own], curves["x"][own]) == pytest.approx(1, abs=2e-3)


def test_the_lesson_begins_with_one_cut_point_that_trades_the_mistakes():
    visit = lesson_step("medical_diagnosis", "one_cut")
    assert visit.result.rule.cuts == (0.5,) and "healthy: 4.78%" in visit.text and "infected: 4.78%" in visit.text
    assert "healthy: 0.38%" in visit.set(cut=0.8).text and "infected: 25.25%" in visit.text


def test_lesson_on_the_priors():
    visit = lesson_step("medical_diagnosis", "priors")
    errors = [visit.set(cut=cut).result.rule.error for cut in (0.69, 0.71, 0.7)]
    assert min(errors) == errors[-1] and "2.47%" in visit.finding
    visit = lesson_step("medical_diagnosis", "posterior")
    assert "75.2%" in visit.finding and "25.2%" in visit.set(prevalence=0.1).finding
    assert np.exp(visit.result.log_densities[0]) == pytest.approx([0.18, 0.55], abs=5e-3)


def test_lesson_on_spreads_and_costs():
    visit = lesson_step("medical_diagnosis", "two_cuts")
    assert "above 0.6978" in visit.finding and "between 0.7845 and 1.465" in visit.set(infected_sd=0.1).finding
    visit = lesson_step("medical_diagnosis", "risk")
    assert "above 0.6978" in visit.finding
    assert "above 0.3457. It is wrong for 11.36% of people, compared with 2.47%" in visit.set(miss=1_000_000).finding


def test_lesson_on_the_roc_curve():
    visit = lesson_step("medical_diagnosis", "roc")
    before = visit.finding
    assert "is 0.99" in before and visit.set(prevalence=0.5).finding != before
    assert visit.finding.split(". ")[0] == before.split(". ")[0]
    assert visit.set(infected_mean=0.5).result.area == pytest.approx(0.88, abs=5e-3)
