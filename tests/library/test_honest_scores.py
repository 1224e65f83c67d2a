"""Estimates, calibration and the unfamiliar threshold, on simulations where the truth is known."""

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score

from prcore import KNN, SVM, cross_validate, load_dataset
from prcore.classify.bayes_rule import posteriors
from prcore.evaluate.calibration import (
    balanced_decisions,
    calibrate,
    class_scores,
    in_agreement,
    reliability,
    spread_sample,
)
from prcore.evaluate.estimate import estimate, estimate_of_best, is_uneven
from prcore.evaluate.metrics import accuracy_interval
from prcore.evaluate.unfamiliar import known_classes, unfamiliar_threshold


@pytest.mark.parametrize(
    ("first", "second", "is_clear"),
    [((56, 70), (48, 80), True), ((6, 7), (2, 7), True), ((5, 56), (0, 29), False)],
)
def test_a_lead_is_clear_as_in_newcombes_examples(first, second, is_clear):
    """Statistics in Medicine 17, 873 (1998): the intervals begin at 0.0524, 0.0582 and −0.0381."""
    leader, other = (estimate(np.arange(n) < right, np.zeros(n, int)) for right, n in (first, second))
    assert leader.clearly_beats(other) == is_clear
    assert not other.clearly_beats(leader)


def test_one_classifier_keeps_its_score_and_wilsons_interval():
    rng = np.random.default_rng(0)
    truth, decided = rng.choice(3, (2, 200), p=[0.7, 0.2, 0.1])
    right = truth == decided
    plain = estimate(right, truth)
    assert (plain.low, plain.high) == pytest.approx(accuracy_interval(right.sum(), 200))
    assert estimate_of_best(right[None], truth) == (0, plain)
    assert estimate(right, truth, balanced=True).score == pytest.approx(balanced_accuracy_score(truth, decided))
    assert is_uneven(truth) and not is_uneven(np.array([0, 0, 0, 1]))


@pytest.mark.parametrize("balanced", [False, True])
def test_the_best_of_thirteen_coins_is_no_better_than_a_coin(balanced):
    rng, truth = np.random.default_rng(0), np.arange(30) % 3 // 2
    tosses = rng.random((150, 13, 30)) < 0.5
    assert tosses.mean(axis=2).max(axis=1).mean() > 0.63
    scores = [estimate_of_best(right, truth, None, balanced)[1].score for right in tosses]
    assert 0.44 < np.mean(scores) < 0.5  # the allowance is sized for real folds, whose decisions are not independent


def test_a_clear_winner_loses_nothing():
    right = np.random.default_rng(0).random((13, 5000)) < np.r_[np.full(12, 0.6), 0.9][:, None]
    best, found = estimate_of_best(right, np.arange(5000) % 2)
    assert best == 12 and found.score == pytest.approx(right[12].mean())


@pytest.mark.parametrize("spread", [0.05, 1, 20], ids=["as wholes", "partly", "hardly"])
def test_intervals_over_groups_cover_the_truth(spread):
    rng, covered = np.random.default_rng(0), []
    for _ in range(400):
        groups = np.repeat(np.arange(20), rng.integers(2, 40, 20))
        right = rng.random(len(groups)) < rng.beta(4 * spread, spread, 20)[groups]
        found = estimate(right, groups % 2, groups)
        covered.append(found.low <= 0.8 <= found.high)
    assert np.mean(covered) > 0.93


def test_groups_that_are_right_or_wrong_as_wholes_count_once():
    groups = np.repeat(np.arange(40), 5)
    assert estimate(groups < 30, groups % 2, groups).independent == 40


def test_cross_validation_counts_groups_in_its_interval():
    X = np.random.default_rng(0).normal(size=(40, 3)).repeat(5, axis=0)
    groups = np.repeat(np.arange(40), 5)
    result = cross_validate(KNN(1), X, groups % 2, groups=groups)
    assert result.interval == pytest.approx(accuracy_interval(result.correct / 5, 40))


@pytest.mark.parametrize("sharpness", [0.2, 1, 30])
@pytest.mark.parametrize("shares", [(0.5, 0.5), (0.95, 0.05), (0.6, 0.3, 0.1)])
def test_calibration_recovers_the_true_posteriors(shares, sharpness):
    rng, c = np.random.default_rng(0), len(shares)
    truth = rng.choice(c, 20_000, p=shares)
    log_likelihoods = 1.2 * (1.2 * np.eye(c)[truth] + rng.normal(size=(len(truth), c)))
    calibration = calibrate(sharpness * log_likelihoods, truth)
    stated = calibration.probabilities(sharpness * log_likelihoods)
    assert abs(stated - posteriors(log_likelihoods + np.log(shares))).mean() < 0.04
    decided = balanced_decisions(stated, calibration.shares)
    ideal = balanced_accuracy_score(truth, log_likelihoods.argmax(axis=1))
    assert balanced_accuracy_score(truth, decided) > ideal - 0.01


def test_calibration_claims_nothing_from_useless_scores_and_no_certainty_from_perfect_ones():
    truth = np.arange(40) % 4 // 3
    for scores in (np.zeros((40, 2)), -np.eye(2)[truth]):
        np.testing.assert_allclose(calibrate(scores, truth).probabilities(scores)[:, 1], 0.25, atol=0.01)
    perfect = 1e6 * np.eye(2)[truth]
    assert 0.95 < calibrate(perfect, truth).probabilities(perfect).max() < 0.999
    assert calibrate(np.zeros((0, 2)), truth[:0]).probabilities(perfect) == pytest.approx(0.5, abs=0.01)


def test_a_sample_keeps_a_rare_class_whole():
    truth = (np.arange(10_000) % 500 == 7).astype(int)
    rows, weights = spread_sample(truth, 200)
    assert np.bincount(truth[rows]).tolist() == [100, 20]
    assert np.bincount(truth[rows], weights) == pytest.approx([9980, 20])


def test_probabilities_agree_with_the_decision():
    stated = np.array([[0.6, 0.3, 0.1], [0.6, 0.3, 0.1], [0.45, 0.45, 0.1]])
    levelled = in_agreement(stated, np.array([0, 1, 2]))
    np.testing.assert_allclose(levelled, [[0.6, 0.3, 0.1], [0.45, 0.45, 0.1], [1 / 3] * 3])
    assert levelled.argmax(axis=1).tolist() == [0, 1, 2]


def test_reliability_bins():
    stated, happened, counts = reliability(np.array([0.02, 0.08, 1.0]), np.array([False, True, True]))
    assert (stated.tolist(), happened.tolist(), counts.tolist()) == ([0.05, 1], [0.5, 1], [2, 1])


def test_the_scores_of_a_pairwise_method_favour_its_decision():
    iris = load_dataset("iris")
    X = iris.drop(columns="species").to_numpy()
    model = SVM().fit(X, iris.species)
    assert (model.classes_[class_scores(model, X).argmax(axis=1)] == model.predict(X)).all()


def test_false_alarms_average_one_in_twenty():
    rng = np.random.default_rng(0)
    alarms = [np.exp(-unfamiliar_threshold(rng.exponential(size=59))) for _ in range(1000)]
    assert np.mean(alarms) == pytest.approx(0.05, abs=0.005)
    assert unfamiliar_threshold(np.array([])) == np.inf


def test_a_step_across_a_class_is_further_than_one_along_it():
    rng = np.random.default_rng(0)
    known = known_classes(rng.normal(size=(500, 2)) * [10, 0.1], np.zeros(500, int))
    along, across = known.distances(np.array([[10.0, 0], [0, 10.0]]))
    assert across > 4 * along
