import numpy as np
import pytest

from prcore.studies.neural_networks import classifying, regression
from prcore.studies.neural_networks.classifying import XOR
from prcore.studies.two_classes import line_ends
from prcore.studies.two_features import Columns, Points, Preset


@pytest.mark.parametrize("seed", range(5))
def test_2_5_1_learns_xor(seed):
    trained = classifying.train(XOR, (5,), 0.5, 50_000, seed)
    assert trained.sizes == (2, 5, 1) and trained.reached_goal
    np.testing.assert_allclose(classifying.look_at(trained, -1).outputs[:, 0], [0, 1, 1, 0], atol=0.05)


def test_one_hidden_unit_cannot():
    trained = classifying.train(XOR, (1,), 0.5, 50_000)
    assert trained.n_epochs == 50_000 and classifying.look_at(trained, -1).correct <= 3


def test_a_hidden_units_line_is_where_it_gives_one_half():
    trained = classifying.train(Columns("wine", "alcohol", "proline"), (3,), 0.5, 30)
    for unit, weights in enumerate(classifying.look_at(trained, -1).first_layer):
        ends = line_ends(weights, trained.sample.window)
        hidden = trained.model.network_.forward(trained.model.scaled(ends))[1]
        np.testing.assert_allclose(hidden[:, unit], 0.5)


def test_two_classes_at_one_place_end_at_the_cap():
    trained = classifying.train(Points(((1, 1, "A"), (1, 1, "C"))), (2,), 0.5, 100)
    assert not trained.reached_goal and classifying.look_at(trained, -1).correct == 1


@pytest.mark.parametrize(("data", "hidden"), [(XOR, (5,)), (Preset("blobs"), (5, 5))])
def test_the_pass_adds_up(data, hidden):
    result = classifying.one_pass(classifying.train(data, hidden, 0.5, 10), 3, 2)
    assert result.slope == pytest.approx(result.measured_slope, rel=1e-5) == -result.deltas[0][0]
    assert result.error_after < result.error_before
    for layer, change in enumerate(result.changes):
        np.testing.assert_allclose(1 / (1 + np.exp(-result.nets[layer])), result.activations[layer + 1])
        inputs = np.append(result.activations[layer], 1)
        np.testing.assert_allclose(change, 0.5 * np.outer(result.deltas[layer], inputs), atol=1e-14)


def test_the_known_function_is_learned_nearly_down_to_its_noise():
    result = regression.regress("wave", (8,), 1000)
    assert result.test_error[-1] < 2 * regression.NOISE < result.linear_error / 2


def test_long_training_overfits_diabetes():
    result = regression.regress("diabetes", (8,), 300)
    best = result.epochs.tolist().index(result.best_epoch)
    assert result.test_error[-1] > 1.05 * result.test_error[best]
    assert result.training_error[-1] < result.training_error[best]


def test_shapes_are_compared_on_the_same_rows_as_a_single_fit():
    result = regression.compare_shapes("diabetes", 10, seed=2)
    assert [result.of(hidden).n_weights for hidden in ((5,), (5, 5))] == [61, 91]
    single = regression.regress("diabetes", (5, 5), 10, seed=2)
    assert result.of((5, 5)).errors[0] == pytest.approx(single.test_error[-1])
    assert all(shape.standard_error > 0 for shape in result.shapes)
