import numpy as np
import pytest

from prcore.studies import parzen
from prcore.studies.known_densities import DENSITIES
from prcore.studies.two_features import Columns, Points, Preset


@pytest.mark.parametrize("density", DENSITIES)
def test_samples_follow_their_density(density):
    drawn = parzen.draw(density, 20_000)
    mass = drawn.truth * 8 ** drawn.X.shape[1] / len(drawn.truth)
    assert mass.sum() == pytest.approx(1, abs=0.01)
    for power in (1, 2):
        assert (drawn.X**power).mean(axis=0) == pytest.approx(mass @ drawn.points**power, abs=0.07)
    assert (drawn.X[:10] == parzen.draw(density, 10).X).all()


def test_both_estimates_improve_with_more_samples():
    few, many = parzen.draw(n=16), parzen.draw(n=1000)
    assert parzen.by_windows(many, h=0.15).gap < parzen.by_windows(few, h=0.4).gap / 2
    assert parzen.by_neighbours(many, 60).gap < parzen.by_neighbours(few, 4).gap / 2


def test_the_bumps_add_up_to_the_estimate():
    estimate = parzen.by_windows(parzen.draw(n=10), "epanechnikov", 0.8)
    assert estimate.bumps.sum(axis=0) == pytest.approx(estimate.values, abs=1e-12)


def test_leave_one_out_lands_near_the_ideal_width():
    result = parzen.choose_width(parzen.draw("normal", 200))
    assert 0.5 <= result.chosen / result.nearest_truth <= 2


def test_the_narrowest_gaussian_window_draws_the_nearest_neighbour_map():
    data = Preset("moons", 60)
    windows, neighbours = parzen.parzen_regions(data, h=0.02), parzen.neighbour_regions(data, 1)
    assert np.mean(windows.regions.values == neighbours.regions.values) > 0.995


def test_regions_keep_each_class_in_its_own_position():
    codes = parzen.parzen_regions(Columns("wine", "alcohol", "proline", None), "box", 1.0).regions.values
    assert set(codes.ravel()) == {0, 1, 2, parzen.NO_WINDOW}
    two_points = parzen.neighbour_regions(Points(((0, 0, "A"), (1, 1, "C"))), k=25)
    assert set(two_points.regions.values.ravel()) == {0, 2} and two_points.held_out_accuracy is None
