import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model

from prcore import InputError, LinearLearningMachine, Perceptron, Scaler
from prcore.classify.error_correction import MAX_HISTORY
from prcore.classify.linear import normalised
from prcore.datasets import labelled
from prcore.primitives.products import dots
from prcore.studies.two_features import Preset

METHODS = [Perceptron(), Perceptron("batch"), LinearLearningMachine()]
every_method = pytest.mark.parametrize("method", METHODS, ids=["single", "batch", "machine"])


def test_single_sample_rule_matches_scikit_learn():
    sample = Preset("overlapping", 100).load()
    X = sample.X * np.pi  # so that no sample lands exactly on the boundary
    ours = Perceptron(step=0.5, max_passes=7).fit(X, sample.y)
    theirs = linear_model.Perceptron(eta0=0.5, max_iter=7, tol=None, shuffle=False).fit(X, sample.y)
    assert ours.last_weights_ == pytest.approx(np.append(theirs.coef_, theirs.intercept_))


def test_both_rules_by_hand():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["one", "one", "two", "two"]
    single = Perceptron(positive_class="one", record=True).fit(X, y)
    assert single.history_.rows.tolist() == [0, 2, 0, 2, 0] and single.weights_.tolist() == [-2, 0, 1]
    assert single.history_.passes.tolist() == [1, 1, 2, 2, 3] and single.n_passes_ == 4
    batch = Perceptron("batch", positive_class="one", record=True).fit(X, y)
    assert batch.history_.weights[:3].tolist() == [[0, 0, 0], [-2, 0, 0], [-2, 1, 2]]
    assert batch.predict(X).tolist() == single.predict(X).tolist() == y


@every_method
@given(seed=st.integers(0, 9999))
def test_separable_data_are_separated(method, seed):
    sample = Preset("separable", 40, seed).load()
    model = method.fresh().fit(sample.X, sample.y)
    assert model.converged_ and model.n_errors_ == 0 and model.score(sample.X, sample.y) == 1


@every_method
def test_the_pocket_holds_the_best_weights_met(method):
    sample = Preset("overlapping", 60).load()
    model = method.fresh(max_passes=15, record=True).fit(sample.X, sample.y)
    Y = normalised(sample.X, np.where(sample.y == "B", 1.0, -1.0))
    errors = (dots(model.history_.weights, Y) <= 0).sum(axis=1)
    assert not model.converged_ and model.n_passes_ == 15 and len(errors) == model.n_corrections_ + 1
    assert model.n_errors_ == errors.min()
    assert model.weights_ == pytest.approx(model.history_.weights[errors.argmin()])


@every_method
def test_the_history_is_bounded(method):
    sample = Preset("xor", 40).load()
    model = method.fresh(record=True).fit(sample.X, sample.y)
    assert model.n_corrections_ > MAX_HISTORY == len(model.history_.passes)


def test_a_reflection_keeps_the_length_and_turns_the_margin():
    sample = Preset("overlapping", 30).load()
    history = LinearLearningMachine(max_passes=3, record=True).fit(sample.X, sample.y).history_
    Y = normalised(sample.X, np.where(sample.y == "B", 1.0, -1.0))[history.rows]
    assert np.linalg.norm(history.weights, axis=1) == pytest.approx(3**0.5)
    assert (Y * history.weights[1:]).sum(axis=1) == pytest.approx(-(Y * history.weights[:-1]).sum(axis=1))


@pytest.mark.parametrize("start", [0, 1])
def test_the_machine_leaves_a_sample_that_is_on_the_boundary(start):
    X, y = [[-0.7, -0.3], [-3, -3]], [1, 0]  # from ones, the first sum is 0 but for rounding
    model = LinearLearningMachine(start=start).fit(X, y)
    assert model.converged_ and np.abs(model.decision_function(X)).min() > 0.01


@every_method
def test_a_long_table_sorted_by_class_is_learned(method):
    y = np.repeat([0, 1], 3000)
    X = np.random.default_rng(0).normal(size=(6000, 5)) + y[:, None] - 0.5
    assert method.fresh().fit(X, y).score(X, y) > 0.8  # Bayes' rule gets 0.87


@every_method
def test_three_classes_vote(method):
    wine = labelled("wine")
    Z = Scaler().fit_transform(wine.X)
    model = method.fresh().fit(Z, wine.y)
    assert model.converged_ and len(model.pairs_) == 3 and model.score(Z, wine.y) == 1


@pytest.mark.parametrize(
    "bad", [{"rule": "all"}, {"step": 0}, {"max_passes": 0}, {"start": [1, 2, 3]}, {"shuffle": "no"}]
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        Perceptron(**bad).fit([[0], [1]], [0, 1])
