import numpy as np
import pytest

from prcore import ParzenDensity
from prcore.datasets import labelled
from prcore.density.parzen import WINDOWS, neighbour_density
from prcore.studies.parzen import estimates as parzen
from prcore.studies.parzen.classifiers import NO_WINDOW, load_training, neighbour_regions, parzen_regions
from prcore.studies.parzen.gaps import grid
from prcore.studies.parzen.known_densities import DENSITIES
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
    data = load_training(Preset("moons", 60))
    windows, neighbours = parzen_regions(data, h=0.02), neighbour_regions(data, 1)
    assert np.mean(windows.regions.values == neighbours.regions.values) > 0.995


def test_regions_keep_each_class_in_its_own_position():
    codes = parzen_regions(load_training(Columns("wine", "alcohol", "proline", None)), "box", 1.0).regions.values
    assert set(codes.ravel()) == {0, 1, 2, NO_WINDOW}
    two_points = neighbour_regions(load_training(Points(((0, 0, "A"), (1, 1, "C")))), k=2)
    assert set(two_points.regions.values.ravel()) == {0, 2} and two_points.held_out_accuracy is None


def test_narrow_boxes_miss_the_truth_by_nearly_both_volumes():
    assert parzen.by_windows(parzen.draw("two_hills", 100), "box", 0.02).gap == pytest.approx(2 / 64, rel=0.01)


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize(
    ("density", "h", "cells"),
    [("blocks", 0.02, 40_000), ("spike", 0.3, 40_000), ("normal", 6, 4000), ("ring", 0.1, 480), ("two_hills", 1, 240)],
)
def test_the_parzen_error_is_that_of_a_far_finer_grid(window, density, h, cells):
    drawn = parzen.draw(density, 16)
    points = grid(cells, drawn.X.shape[1])
    gaps = ParzenDensity(h, window).fit(drawn.X).density(points) - DENSITIES[density].density(points)
    assert parzen.by_windows(drawn, window, h).gap == pytest.approx(np.abs(gaps).mean(), rel=0.02)


@pytest.mark.parametrize(("density", "cells"), [("two_humps", 100_000), ("ring", 400)])
@pytest.mark.parametrize("k", [2, 10])
def test_the_neighbour_error_is_that_of_a_far_finer_grid(density, cells, k):
    drawn = parzen.draw(density, 30)
    points = grid(cells, drawn.X.shape[1])
    gaps = neighbour_density(points, drawn.X, k)[0] - DENSITIES[density].density(points)
    assert parzen.by_neighbours(drawn, k).gap == pytest.approx(np.abs(gaps).mean(), rel=0.02)


def test_the_worked_example_lies_in_the_middle_of_its_chart():
    features = labelled("breast_cancer").features
    for across, up in zip(features[::2], features[1::2], strict=True):
        training = load_training(Columns("breast_cancer", across, up))
        for value, (low, high) in zip(training.example, training.sample.window, strict=True):
            assert 0.4 < (value - low) / (high - low) < 0.6
