import numpy as np
import pytest

from prcore import AdaBoost
from prcore.studies import plane
from prcore.studies.adaboost import Networks, after_round, boost, compare_sizes, error_curves
from prcore.studies.holdout import hold_out
from prcore.studies.two_features import Columns, Preset


@pytest.mark.parametrize("t", [1, 7, 30])
@pytest.mark.parametrize(
    "data", [Preset("rings"), Columns("iris", "sepal_length", "sepal_width", ("versicolor", "virginica"))]
)
def test_a_round_shows_what_that_many_stumps_decide(data, t):
    run = boost(data)
    now, sample = after_round(run, t), run.sample
    model = AdaBoost(t).fit(sample.X, sample.y)
    assert (now.strong.values == plane.regions(model.predict, sample.classes, sample.window).values).all()
    assert (now.vote_missed == (model.predict(sample.X) != sample.y)).all()
    assert now.weights @ now.missed == pytest.approx(run.errors[t - 1])


def test_flipped_labels_draw_the_weight_and_raise_the_test_error():
    clean, noisy = (error_curves("moons", 200, noise) for noise in (0, 0.2))
    assert noisy.flipped == 60 and noisy.flipped_weight > 0.35
    assert noisy.test_errors[-1] > clean.test_errors[-1] + 0.03
    assert (noisy.training_errors <= noisy.bound).all()


def test_the_vote_beats_its_members():
    result = compare_sizes("rings", Networks())
    trials = result.stumps + result.networks
    assert [trial.asked_for for trial in trials] == [5, 10, 20, 30] * 2
    assert all(trial.vote_error < trial.mean_weak_error for trial in trials)


def test_mislabelling_changes_only_training_labels():
    true = hold_out("wine", 0)
    noisy = true.mislabelled(0.5, 0)
    assert np.sum(noisy.y != true.y) == round(len(true.y) / 2) and (noisy.y_test == true.y_test).all()
