import numpy as np
from scipy.spatial.distance import pdist

from tests.pages.visit import Visit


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
