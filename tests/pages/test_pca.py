import numpy as np
from scipy.spatial.distance import pdist

from tests.pages.visit import Visit, lesson_step


def test_turning_the_line_loses_variance():
    visit = Visit("pca")
    assert "No other line keeps more" in visit.finding
    assert "3.7% of the total. The first axis keeps 3.662" in visit.set(turn=90).finding


def test_two_clicked_points_are_enough_and_one_gets_a_hint():
    visit = Visit("pca", data="drawn", drawn="A1_1A1_3", standardise=1)
    visit.assert_sound()
    assert "100.0% of the total" in visit.finding
    assert "no spread" in Visit("pca", data="drawn", drawn="A1_1").text


def test_covariance_lets_market_value_take_over():
    assert "“Market Cap”" in Visit("pca", tab="biplot", matrix="covariance").finding


def test_no_ticker_is_written_over_another_name():
    chart = Visit("pca", tab="biplot").lab.blocks[0]
    tickers = next(layer for layer in chart.data.values() if "ABT" in layer.get("text", ()))
    places = np.column_stack([tickers["x"], tickers["y"]])
    assert len(places) >= 18 and pdist(places).min() > 0.3


def test_one_axis_of_the_biplot_stands_when_the_other_moves():
    visit = Visit("pca", tab="biplot").set(across_component=3)
    assert (visit.result.across, visit.result.up) == (3, 2)
    assert Visit("pca", tab="biplot", across_component=3).result.up == 1


def test_small_components_are_not_said_to_hold_nothing():
    visit = Visit("pca", tab="biplot", table="wine", matrix="covariance", across_component=3, up_component=4)
    assert "explain 0.0145% of the variance" in visit.finding


def test_lesson_on_the_axes():
    visit = lesson_step("pca", "projection")
    lost = [((visit.set(turn=turn).result.X - visit.result.shadows) ** 2).sum() for turn in (60, 5, -5, 0)]
    assert min(lost) == lost[-1] and "96.3%" in visit.finding
    visit = lesson_step("pca", "eigenvectors")
    assert "3.662" in visit.finding and "variance of 0.1401" in visit.set(turn=90).finding


def test_lesson_on_the_wines():
    visit = lesson_step("pca", "units").set(matrix="covariance")
    assert "“Proline”, 1." in visit.finding and round(visit.lab.calls[1][1].shares[0], 3) == 0.998
    visit = lesson_step("pca", "how_many")
    assert "takes 5 of the 13" in visit.finding and "takes 10 of the 13" in visit.set(wanted=95).finding
    assert visit.result.above_average == 3


def test_lesson_on_the_digits():
    visit = lesson_step("pca", "rebuild")
    eigenvalues = visit.lab.calls[1][1].eigenvalues
    error = visit.result.error
    assert round(error) == 1014 and np.isclose(error - visit.set(k=2).result.error, eigenvalues[1])
    assert round(eigenvalues[10:].sum() / eigenvalues.sum(), 2) == 0.26
    finding = lesson_step("pca", "recognise").set(k=10).finding
    assert "97.2%" in finding and "98.7%" in finding
