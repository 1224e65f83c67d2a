import io

import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from prcore.display.blocks import Chart
from prcore.studies.fisher import Fit
from tests.pages.visit import Visit, lesson_step
from tests.pages.your_table import MANUAL, with_table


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


def test_a_table_gives_the_direction_in_its_own_units():
    fitted = next(result for _, result in with_table("fisher").lab.calls if isinstance(result, Fit))
    table = pd.read_csv(io.StringIO(MANUAL), sep="\t")
    reference = LinearDiscriminantAnalysis().fit(table.iloc[:, :2].to_numpy(), table["Kind"])
    assert fitted.direction[0] / fitted.direction[1] == pytest.approx(reference.coef_[0, 0] / reference.coef_[0, 1])
    assert fitted.means[0] == pytest.approx([13 / 7, 2])


@pytest.mark.parametrize("new", ["typed", "drawn"])
def test_new_points_are_drawn_on_the_axis(new):
    visit = Visit("fisher", tab="classify", new=new)
    fitted = visit.lab.calls[0][1]
    result = visit.result
    w = fitted.direction
    assert result.feet @ w == pytest.approx(result.values)
    assert (result.feet - fitted.sample.X.mean(axis=0)) @ [-w[1], w[0]] == pytest.approx(0, abs=1e-9)
    plane, histogram = (block for block in visit.lab.blocks if isinstance(block, Chart))
    for chart, places in ((plane, result.feet[:, 0]), (histogram, result.values)):
        assert any(np.array_equal(layer.get("x"), places) for layer in chart.data.values())


def test_several_classes_takes_a_table_of_two_and_keeps_its_old_links():
    assert "only one discriminant" in with_table("fisher", tab="several").finding
    assert "Of 150 samples" in Visit("fisher", tab="several", dataset="iris").finding
    assert "Of 178 samples" in Visit("fisher", tab="several", data="iris").finding


def test_lesson_the_level_axis_makes_fewer_mistakes():
    visit = lesson_step("fisher", "one_number")
    assert visit.result.errors == 14 and visit.set(angle=0).result.errors == 3


def test_lesson_closer_means_make_no_mistakes():
    visit = lesson_step("fisher", "means_are_not_enough")
    assert round(visit.lab.calls[0][1].means_angle) == 6
    assert "3.1 apart" in visit.finding and visit.result.errors
    assert "2.14 apart" in visit.set(angle=140).finding and not visit.result.errors


def test_lesson_the_criterion_peaks_and_vanishes_where_it_says():
    result = lesson_step("fisher", "criterion").result
    assert result.angles[result.criteria.argmax()] == pytest.approx(140, abs=0.6)
    assert result.angles[result.criteria.argmin()] == 96


def test_lesson_round_clouds_hardly_turn_the_axis():
    visit = lesson_step("fisher", "best_direction").set(data="overlapping")
    fitted = visit.lab.calls[0][1]
    assert abs(fitted.best_angle - fitted.means_angle) < 10
    assert visit.set(data="rings").result.chosen.errors > 25


def test_lesson_a_larger_prior_enlarges_the_region():
    visit = lesson_step("fisher", "threshold")
    before = visit.result.chosen
    after = visit.set(prior=0.95).result.chosen
    assert after.threshold < before.threshold and after.missed[1] > before.missed[1]
    assert after.weights[:2] == pytest.approx(before.weights[:2])


def test_lesson_the_nearer_mean_does_not_decide():
    visit = lesson_step("fisher", "new_sample")
    assert visit.result.decided[0] == "B"
    assert visit.set(x2=6.0).result.decided[0] == "A"
    assert visit.result.values[0] == pytest.approx(-0.017, abs=5e-4)
    assert np.linalg.norm(visit.lab.calls[0][1].means - [5, 6], axis=1) == pytest.approx([4.72, 2.95], abs=0.005)
