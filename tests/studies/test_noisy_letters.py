import string

import numpy as np
import pytest

from prcore.neural.hopfield import RULES
from prcore.studies.noisy_letters import contest, reading, recall
from prcore.studies.noisy_letters.alphabet import Noise, names, pixels_of


@pytest.fixture(scope="module")
def reader():
    return reading.train_reader()


def test_the_alphabet_has_26_different_letters():
    assert "".join(names()) == string.ascii_uppercase
    assert np.unique(pixels_of(names()), axis=0).shape == (26, 35)


def test_noise_has_the_stated_size():
    clean = np.tile(pixels_of(names()), (20, 1))
    assert (Noise(0.3).damage(clean) - clean).std() == pytest.approx(0.3, abs=0.01)
    flipped = Noise(0.2, "flips").damage(clean)
    assert set(flipped.ravel()) == {0, 1} and (flipped != clean).mean() == pytest.approx(0.2, abs=0.01)


def test_both_methods_reach_the_goal_and_read_light_noise(reader):
    by_descent = reading.train_reader("batch")
    assert reader.model.network_.sizes == (35, 40, 26) and 100 * reader.n_epochs < by_descent.n_epochs
    for trained in (reader, by_descent):
        squared = ((trained.model.outputs(trained.X) - np.tile(np.eye(26), (2, 1))) ** 2).sum()
        assert trained.reached_goal and trained.squared_error == pytest.approx(squared) and squared <= 0.1
        curve = reading.accuracy_against_noise(trained)
        assert curve.accuracy[0] == 1 and curve.accuracy[0.1] >= 0.99 and curve.accuracy[0.5] < 0.9


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("letter", "JY")
def test_j_and_y_are_recalled_with_falling_energy(rule, letter):
    result = recall.recall(("J", "Y"), rule, letter, Noise(0.2))
    assert result.ending.nearest == letter and not result.ending.spurious and result.ending.at_rest
    assert (np.diff(result.energies) < 0).all()


@pytest.mark.parametrize("rule", RULES)
def test_the_sum_in_the_working_gives_the_neurons_next_state(rule):
    result = recall.recall(tuple("ABCDEF"), rule, "B", Noise(0.3, "flips"))
    for step in range(1, len(result.states)):
        seen = recall.look_at(result, step)
        i, total = seen.neuron - 1, seen.total
        assert i == 5 * (seen.row - 1) + seen.column - 1
        expected = np.sign(total) if rule == "hebb" else np.clip(total + result.memory.bias_[i], -1, 1)
        assert result.states[step, i] == pytest.approx(expected)


def test_a_negative_is_named_as_spurious():
    ending = recall.recall(("J", "Y"), "hebb", "J", Noise(1, "flips")).ending
    assert ending.spurious and ending.negative_of == "J"


def test_only_the_start_on_the_diagonal_is_spurious():
    result = recall.two_neurons(((1, -1), (-1, 1)), (0.8, 0.8))
    assert result.spurious.tolist() == [False] * 15 + [True] and not result.ends[-1].any()


def test_hebb_holds_fewer_letters_than_random_patterns(reader):
    result = contest.compare_networks(reader, 5, Noise(0.1))
    graded, hebb, backprop = result.by_count.T
    assert graded.min() > 0.99 and backprop.min() > 0.99
    assert hebb[1] == 1 and hebb[4] < 0.5 < result.random_by_count[4]
    np.testing.assert_allclose(result.correct / result.trials, result.by_count[4])
    np.testing.assert_allclose(result.by_noise[2], result.by_count[4])
