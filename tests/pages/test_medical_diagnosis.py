import pytest

from tests.pages.visit import Visit


def test_default_patients_include_a_disputed_one():
    assert Visit("medical_diagnosis", tab="diagnose").result.disputed.any()


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({}, "between 0.7845 and 1.465, so the rule has 2 cut points"),
        ({"infected_sd": 0.3, "prevalence": 0.5}, "above 0.5, so the rule has 1 cut point."),
        ({"prevalence": 0}, "for no value"),
        ({"prevalence": 1}, "for every value"),
    ],
)
def test_finding_names_the_region(link, words):
    assert words in Visit("medical_diagnosis", **link).finding


def test_a_dearer_false_alarm_narrows_the_region():
    assert "between 0.735 and 1.515" in Visit("medical_diagnosis", tab="risk").set(alarm=200_000).finding
