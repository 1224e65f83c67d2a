import pytest

from tests.pages.visit import Visit


def test_the_button_turns_the_axis_to_the_peak():
    visit = Visit("fisher", tab="turn")
    next(button for button in visit.app.button if "best angle" in button.label).click()
    assert "100% of its peak" in visit.run().finding


@pytest.mark.parametrize(("x1", "x2"), [(40, 3), (-1e4, 1e4), (3, -9)])
def test_a_typed_point_is_on_the_chart_and_in_a_shaded_region(x1, x2):
    visit = Visit("fisher", tab="classify", x1=x1, x2=x2)
    visit.assert_sound()
    for (left, right), (bottom, top) in (visit.result.regions.window, visit.result.regions.extent):
        assert left < x1 < right and bottom < x2 < top
    assert "outside the range" in visit.finding


def test_a_boundary_beyond_the_samples_is_explained():
    assert "outside the chart" in Visit("fisher", tab="thresholds", data="xor", prior=0.99).text
    assert "outside the chart" not in Visit("fisher", tab="thresholds").text


def test_the_advice_asks_for_typing_only_where_there_is_a_box():
    assert "type a point" in Visit("fisher", tab="classify").advice
    assert "type" not in Visit("fisher", tab="classify", new="drawn").advice
