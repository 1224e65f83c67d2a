import pickle
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neural_network import MLPClassifier

from prcore import BackpropClassifier, BackpropRegressor, InputError
from prcore.datasets import labelled
from prcore.neural import levenberg_marquardt, online
from prcore.neural.batch import batch
from prcore.neural.network import OUTPUTS, Network
from prcore.primitives import damped_steps

SOLVERS = ("online", "batch", "lm")
PLAIN = {"tol": 0, "weight_decay": 0, "standardise": False, "random_state": 0}
XOR = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])

networks = given(
    hidden=st.lists(st.integers(1, 5), max_size=3),
    output=st.sampled_from(OUTPUTS),
    decay=st.sampled_from([0.0, 0.3]),
    seed=st.integers(0, 999),
)


def small_problem(hidden, output, decay, seed):
    rng = np.random.default_rng(seed)
    network = Network.random((4, *hidden, 3), output, rng)
    network.decay = decay
    return network, rng.normal(size=(6, 4)), np.eye(3)[rng.integers(0, 3, 6)]


def numerical_slopes(function, network):
    nudges = 1e-6 * np.eye(len(network.weights))
    return np.array([(function(network.moved(h)) - function(network.moved(-h))) / 2e-6 for h in nudges])


@networks
def test_gradient_matches_finite_differences(hidden, output, decay, seed):
    network, X, T = small_problem(hidden, output, decay, seed)
    measured = numerical_slopes(lambda n: n.error(n.forward(X)[-1], T), network)
    np.testing.assert_allclose(network.gradient(network.forward(X), T), measured, atol=1e-7)


@networks
def test_an_online_step_follows_the_numerical_gradient(hidden, output, decay, seed):
    network, X, T = small_problem(hidden, output, decay, seed)
    X, T = X[:1].copy(), T[:1].copy()
    expected = network.weights - 0.1 * numerical_slopes(lambda n: n.error(n.forward(X)[-1], T), network)
    misfit = network.error(network.forward(X)[-1], T) - network.penalty
    order = np.zeros(1, dtype=int)
    error = online.back_propagate(online.lay_out(network), X, T, order, 0.1, decay)
    np.testing.assert_allclose(network.weights, expected, atol=1e-8)
    assert error == pytest.approx(misfit)


@networks
def test_both_forms_of_the_marquardt_step_match_a_numerical_jacobian(hidden, output, decay, seed):
    network, X, T = small_problem(hidden, output, decay, seed)
    J = numerical_slopes(lambda n: n.forward(X)[-1].ravel(), network).T
    if output == "softmax":
        J /= np.sqrt(network.forward(X)[-1]).reshape(-1, 1)
    gradient = network.gradient(network.forward(X), T)
    expected = np.linalg.solve(J.T @ J + (0.5 + decay) * np.eye(len(gradient)), -gradient)

    def linearise(rows):
        return levenberg_marquardt.linearise(network, X[rows], T[rows])

    by_weights = damped_steps.steps_by_weights(linearise, *T.shape, network.layers, decay)
    by_residuals = damped_steps.steps_by_residuals(linearise(slice(None)), network.layers, decay, tolerance=1e-10)
    for step in (by_weights, by_residuals):
        np.testing.assert_allclose(step(0.5), expected, atol=1e-6)


@networks
def test_batch_methods_never_raise_the_error(hidden, output, decay, seed):
    for method in (lambda *problem: batch(*problem, 5.0), levenberg_marquardt.levenberg_marquardt):
        network, X, T = small_problem(hidden, output, decay, seed)
        errors = [error for _, error in islice(method(network, X, T), 15)]
        assert errors == sorted(errors, reverse=True)
        assert errors[-1] == pytest.approx(network.error(network.forward(X)[-1], T))


@pytest.mark.parametrize("solver", ["batch", "lm"])
def test_batch_methods_with_weight_decay_stop_only_at_the_bottom(solver):
    iris = labelled("iris")
    model = BackpropClassifier(4, solver, tol=0, max_epochs=3000, random_state=0).fit(iris.X, iris.y)
    T = model.targets(np.unique(iris.y, return_inverse=True)[1])
    gradient = model.network_.gradient(model.network_.forward(model.scaled(iris.X)), T)
    assert np.abs(gradient).max() < 0.01


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_defaults_learn_xor(solver):
    assert BackpropClassifier(solver=solver, random_state=0).fit(*XOR).score(*XOR) == 1


def test_online_training_matches_scikit_learn_weight_for_weight():
    iris = labelled("iris")
    X, T = iris.X[::5].copy(), np.repeat(np.eye(3), 10, axis=0)
    settings = {"solver": "sgd", "batch_size": 1, "momentum": 0, "alpha": 0, "shuffle": False, "random_state": 0}
    theirs = MLPClassifier((5, 4), "logistic", learning_rate_init=0.1, **settings)

    def weights():
        layers = zip(theirs.coefs_, theirs.intercepts_, strict=True)
        return np.concatenate([np.column_stack([W.T, b]) for W, b in layers], axis=None)

    theirs.partial_fit(X, T.argmax(axis=1), classes=[0, 1, 2])
    ours = Network((4, 5, 4, 3), "softmax", weights())
    theirs.partial_fit(X, T.argmax(axis=1))
    online.back_propagate(online.lay_out(ours), X, T, np.arange(30), 0.1, 0.0)
    np.testing.assert_allclose(ours.weights, weights(), atol=1e-12)
    np.testing.assert_allclose(ours.forward(X)[-1], theirs.predict_proba(X), atol=1e-12)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("output", OUTPUTS)
def test_every_solver_learns_xor(solver, output):
    model = BackpropClassifier(5, solver, output=output, goal=1e-3, max_epochs=50_000, record=True, **PLAIN).fit(*XOR)
    assert model.converged_ and model.history_[-1].error <= 1e-3
    np.testing.assert_allclose(model.predict_proba(XOR[0])[:, 1], XOR[1], atol=0.05)


@pytest.mark.parametrize(("name", "least"), [("iris", 0.94), ("wine", 0.95), ("breast_cancer", 0.94), ("digits", 0.94)])
def test_defaults_classify_raw_tables(name, least):
    data = labelled(name)
    model = BackpropClassifier(random_state=0).fit(data.X[::2], data.y[::2])
    assert model.converged_ and model.score(data.X[1::2], data.y[1::2]) >= least


def test_default_regressor_does_not_fit_the_noise_in_diabetes():
    data = labelled("diabetes")
    train, test = (data.X[::2], data.y[::2]), (data.X[1::2], data.y[1::2])
    assert BackpropRegressor(random_state=0).fit(*train).score(*test) > 0.35
    assert BackpropRegressor(weight_decay=0, random_state=0).fit(*train).score(*test) < 0.2


@pytest.mark.parametrize("solver", SOLVERS)
def test_regression_does_not_depend_on_units_or_origin(solver):
    X = np.random.default_rng(0).uniform(-2, 2, (80, 2))
    Y = np.column_stack([X[:, 0] ** 2, np.sin(X[:, 1])])
    model = BackpropRegressor(8, solver, random_state=0)
    plain = model.fit(X, Y).predict(X)
    assert model.score(X, Y) > 0.9
    moved = model.fit(1e3 * X + 1e9, 1e-4 * Y + 7).predict(1e3 * X + 1e9)
    np.testing.assert_allclose((moved - 7) / 1e-4, plain, atol=1e-3)


def test_constant_columns_and_targets_are_harmless():
    X = np.column_stack([np.arange(20.0), np.full(20, 1.7e18)])
    assert BackpropRegressor(random_state=0).fit(X, X[:, 0]).score(X, X[:, 0]) > 0.99
    np.testing.assert_allclose(BackpropRegressor(random_state=0).fit(X, np.full(20, 1e-6)).predict(X), 1e-6)


def test_history_is_short_and_recording_changes_nothing():
    model = BackpropClassifier(1, output="logistic", max_epochs=50_000, record=True, **PLAIN).fit(*XOR)
    assert not model.converged_ and model.n_epochs_ == model.history_[-1].epoch == 50_000
    assert model.history_[0].epoch == 0 and len(model.history_) < 100
    assert np.array_equal(model.fresh(record=False).fit(*XOR).network_.weights, model.network_.weights)
    earlier = pickle.loads(pickle.dumps(model)).at(model.history_[20])
    assert np.array_equal(earlier.outputs(XOR[0]), model.fresh(max_epochs=earlier.n_epochs_).fit(*XOR).outputs(XOR[0]))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"hidden": (5, 0)}, "hidden must be a whole number"),
        ({"hidden": [(5,), 2]}, "hidden must be a whole number"),
        ({"solver": "adam"}, "solver must be one of"),
        ({"learning_rate": 0}, "learning_rate must be"),
        ({"learning_rate": 50, "output": "linear"}, "smaller learning rate"),
        ({"solver": "lm"}, "fewer hidden units"),
    ],
)
def test_unusable_settings_name_the_remedy(settings, words):
    digits = labelled("digits")
    with pytest.raises(InputError, match=words):
        BackpropClassifier(**{"hidden": 50} | settings).fit(digits.X, digits.y)


def test_training_in_the_span_of_a_wide_table_is_the_same_descent():
    y = np.arange(30) % 3
    X = np.random.default_rng(0).normal(size=(30, 400)) + y[:, None]
    model = BackpropClassifier((5,), max_epochs=1, record=True, random_state=0).fit(X, y)
    rng, plain = np.random.default_rng(0), model.history_[0].network
    Network.random(plain.sizes, "softmax", rng)  # the draws that came before the order of the samples
    next(online.online(plain, model.scaled(X), model.targets(y), 0.1, 1, 0, rng))
    assert np.allclose(model.network_.weights, plain.weights)


def test_conjugate_gradients_reach_the_bottom_with_weight_decay():
    iris = labelled("iris")
    X, y = iris.X[::10], iris.y[::10]  # few samples for the weights
    model = BackpropClassifier(8, "lm", weight_decay=0.1, tol=0, max_epochs=400, output="logistic", random_state=0)
    model.fit(X, y)
    T = model.targets(np.unique(y, return_inverse=True)[1])
    gradient = model.network_.gradient(model.network_.forward(model.scaled(X)), T)
    assert model.converged_ and np.abs(gradient).max() < 1e-6


@pytest.mark.parametrize("standardise", [True, False])
def test_a_lone_linear_unit_does_not_overshoot_on_long_samples(standardise):
    rng = np.random.default_rng(0)
    X = np.column_stack([3 * rng.normal(size=(400, 2)), np.eye(400)[:, :10]])  # ten features that are rarely set
    y = X[:, 0] - X[:, 1] + rng.normal(size=400)
    model = BackpropRegressor((), standardise=standardise, random_state=0).fit(X, y)
    A = np.column_stack([X, np.ones(400)])
    assert model.score(X, y) == pytest.approx(1 - np.linalg.lstsq(A, y)[1][0] / (400 * y.var()), abs=0.01)
