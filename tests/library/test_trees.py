import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn import ensemble, tree

from prcore import AdaBoost, DecisionTree, InputError, RandomForest, RegressionTree
from prcore.classify.id3 import ID3
from prcore.classify.tree import growing
from prcore.classify.tree.grower import Grower
from prcore.classify.tree.impurity import IMPURITIES, entropy, gain, gini, threshold_gains
from prcore.classify.tree.pruning import pruning_path
from prcore.classify.tree.voting import vote
from prcore.datasets import labelled

WINE, CANCER, DIABETES, CAR = map(labelled, ("wine", "breast_cancer", "diabetes", "car"))


def clouds(n=600, d=5, k=3):
    rng = np.random.default_rng(0)
    y = np.arange(n) % k
    return (rng.normal(size=(k, d))[y] + rng.normal(size=(n, d))).astype(np.float32).astype(float), y


@pytest.mark.parametrize("criterion", IMPURITIES)
def test_tree_agrees_with_scikit_learn(criterion):
    X, y = clouds()
    settings = {"criterion": criterion, "max_depth": 3, "min_samples_leaf": 15}  # deeper nodes have ties
    ours, theirs = DecisionTree(**settings).fit(X, y), tree.DecisionTreeClassifier(**settings).fit(X, y)
    assert np.allclose(ours.predict_proba(X + 0.1), theirs.predict_proba(X + 0.1))
    assert np.allclose(ours.feature_importances_, theirs.feature_importances_)
    assert np.allclose(np.sort(ours.tree_.impurity), np.sort(theirs.tree_.impurity))


@pytest.mark.parametrize("settings", [{"max_depth": 3}, {"min_samples_leaf": 10}, {"ccp_alpha": 60.0}])
def test_regression_tree_agrees_with_scikit_learn(settings):
    X, y = DIABETES.X, DIABETES.y
    theirs = tree.DecisionTreeRegressor(**settings, random_state=0).fit(X, y)
    assert np.allclose(RegressionTree(**settings).fit(X, y).predict(X), theirs.predict(X))


def test_pruning_path_agrees_with_scikit_learn():
    X, y = clouds()
    path = pruning_path(DecisionTree(min_samples_leaf=15).fit(X, y).tree_)
    alphas = tree.DecisionTreeClassifier(min_samples_leaf=15).cost_complexity_pruning_path(X, y).ccp_alphas
    assert np.allclose([alpha for alpha, _ in path], alphas)
    for alpha, pruned in path[1:]:
        theirs = tree.DecisionTreeClassifier(min_samples_leaf=15, ccp_alpha=alpha + 1e-9).fit(X, y)
        assert pruned.n_leaves == theirs.get_n_leaves()
        assert (pruned.predict(X) == theirs.predict(X)).all()


@given(
    arrays(np.int8, (30, 3), elements=st.integers(0, 4), fill=st.nothing()),
    st.permutations([0, 1, 2] * 10),
    st.sampled_from(list(IMPURITIES)),
)
def test_every_node_takes_its_greatest_gain(X, y, criterion):
    y = np.array(y)
    grown = DecisionTree(criterion).fit(X, y).tree_

    def gain_of(rows, j, threshold):
        left = X[rows, j] <= threshold
        return gain([np.bincount(y[rows][side], minlength=3) for side in (left, ~left)], IMPURITIES[criterion])

    for node in grown.splits:
        rows = grown.rows_at(node)
        best = max(gain_of(rows, j, threshold) for j in range(3) for threshold in range(4))
        assert gain_of(rows, grown.feature[node], grown.threshold[node]) == pytest.approx(best)
    for leaf in np.flatnonzero(grown.is_leaf):
        rows = grown.rows_at(leaf)
        assert len(set(y[rows])) == 1 or (X[rows] == X[rows[0]]).all()
        assert (grown.apply(X[rows].astype(float)) == leaf).all()
        assert len(grown.path(leaf)) == grown.depth[leaf] + 1


@pytest.mark.parametrize("criterion", IMPURITIES)
def test_row_order_class_names_and_units_change_nothing(criterion):
    X, y = CANCER.X, CANCER.y
    order = np.random.default_rng(0).permutation(len(y))
    first = DecisionTree(criterion).fit(X, y).tree_
    second = DecisionTree(criterion).fit(1000 * X[order] + 1e9, y[order] == y[0]).tree_
    assert (first.feature == second.feature).all() and (first.weight == second.weight).all()


def test_regression_far_from_the_origin():
    near, far = (RegressionTree(max_depth=5).fit(DIABETES.X, DIABETES.y + shift) for shift in (0, 1e12))
    assert np.allclose(near.predict(DIABETES.X), far.predict(DIABETES.X) - 1e12, atol=1e-3)


@pytest.mark.parametrize("values", [(1.0, np.nextafter(1.0, 2)), (-1.7e308, 1.7e308), (1.6e308, 1.7e308), (0, 5e-324)])
def test_any_two_different_values_are_told_apart(values):
    X = np.array(values)[:, None]
    assert DecisionTree().fit(X, ["a", "b"]).predict(X).tolist() == ["a", "b"]


def test_xor_is_split_although_the_first_question_gains_nothing():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert DecisionTree().fit(X, y).score(X, y) == ID3().fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("model", [DecisionTree(), RandomForest(5), RegressionTree()])
def test_constant_features_give_a_lone_leaf(model):
    model.fit(np.ones((9, 3)), [0] + [1] * 8)
    assert model.predict([[5, 5, 5]])[0] > 0.8 and not model.feature_importances_.any()


@pytest.mark.parametrize("criterion", IMPURITIES)
@pytest.mark.parametrize("tried", [1, 30])
def test_weights_act_as_repeated_rows(criterion, tried):
    codes, times = np.unique(CANCER.y, return_inverse=True)[1], np.random.default_rng(0).poisson(1, len(CANCER.y))
    weighted = Grower(CANCER.X, codes, criterion, tried=tried).grow(times)
    repeated = Grower(CANCER.X.repeat(times, axis=0), codes.repeat(times), criterion, tried=tried).grow()
    assert (weighted.threshold == repeated.threshold).all()
    assert (weighted.predict(CANCER.X) == codes)[times > 0].all()


def test_a_grower_keeps_nothing_from_one_tree_for_the_next():
    codes, times = np.unique(CANCER.y, return_inverse=True)[1], np.random.default_rng(0).poisson(1, len(CANCER.y))
    used = Grower(CANCER.X, codes, "entropy", tried=3)
    used.grow(seed=5)
    first, second = used.grow(3 * times), Grower(CANCER.X, codes, "entropy", tried=3).grow(3 * times)
    assert all(np.array_equal(values, vars(second)[name]) for name, values in vars(first).items())


def test_forest_matches_scikit_learns_accuracy_and_importances():
    ours = RandomForest(200, oob_score=True).fit(WINE.X, WINE.y)
    theirs = ensemble.RandomForestClassifier(200, oob_score=True, random_state=0).fit(WINE.X, WINE.y)
    assert ours.oob_score_ == pytest.approx(theirs.oob_score_, abs=0.02)
    assert np.allclose(ours.feature_importances_, theirs.feature_importances_, atol=0.05)
    assert np.mean([ours.bag(t) == 0 for t in range(200)]) == pytest.approx(np.exp(-1), abs=0.01)


def test_out_of_bag_error_is_not_fooled_by_random_labels():
    X, y = clouds(400, k=2)
    y = np.random.default_rng(1).permutation(y)
    forest = RandomForest(50, oob_score=True).fit(X, y)
    assert forest.score(X, y) > 0.99 and forest.oob_score_ == pytest.approx(0.5, abs=0.08)


def test_a_forest_of_many_classes_stays_small_and_predicts_in_blocks():
    X, y = clouds(30_000, d=2, k=200)
    forest = RandomForest(2).fit(X, y)
    assert len(pickle.dumps(forest)) < 2 * 700_000
    assert (forest.predict(X)[::50] == forest.predict_proba(X[::50]).argmax(axis=1)).all()


def test_impurities_of_known_counts():
    assert [entropy(counts) for counts in np.array([[9, 5], [4, 0], [0, 0]])] == pytest.approx([0.940, 0, 0], abs=5e-4)
    assert gini(np.array([1, 1, 2])) == 0.625
    assert gain([[2, 3], [4, 0], [3, 2]]) == pytest.approx(0.247, abs=5e-4)


def test_id3_learns_the_cars_and_survives_a_new_value():
    model = ID3().fit(CAR.X, CAR.y)
    assert CAR.features[model.root_.feature] == "safety" and model.score(CAR.X, CAR.y) == 1
    assert model.predict([["?"] * 6])[0] == "unacc"
    assert ID3(max_depth=1).fit(CAR.X, CAR.y).root_.n_leaves == 3
    with pytest.raises(InputError, match="expecting 6 features"):
        model.predict([["low"]])


@pytest.mark.parametrize(
    "model",
    [
        DecisionTree("variance"),
        DecisionTree(max_depth=0),
        RegressionTree(ccp_alpha=-1),
        RandomForest(0),
        RandomForest(max_features=0.5),
        RandomForest(min_samples_leaf=0),
    ],
)
def test_bad_settings_are_named(model):
    with pytest.raises(InputError, match="must be"):
        model.fit(WINE.X, np.arange(len(WINE.X)) % 2)


def test_id3_matches_columns_by_name():
    X = pd.DataFrame({"windy": ["yes", "yes", "no", "no"], "wet": ["yes", "no", "yes", "no"]})
    y = ["sail", "sail", "row", "row"]
    assert ID3().fit(X, y).predict(X[["wet", "windy"]]).tolist() == y


def test_a_vote_adds_each_members_weight_to_its_answer():
    answers = np.array([[0, 2], [1, 2], [1, 0]])
    assert vote(answers, np.array([3.0, 1.0, 0.5]), 3).tolist() == [[3, 1.5, 0], [0.5, 0, 4]]


@pytest.mark.parametrize("criterion", IMPURITIES)
def test_the_tree_runs_the_impurity_that_its_page_shows(criterion, monkeypatch):
    monkeypatch.setattr(growing.grow_nodes, "_dispatcher", growing.grow_nodes.__wrapped__)  # plain Python
    monkeypatch.setattr(growing, criterion, lambda counts: 0.0)
    assert DecisionTree(criterion).fit([[0], [1]], ["a", "b"]).tree_.n_leaves == 1


def test_the_gain_of_each_threshold():
    thresholds, gains = threshold_gains(np.array([3.0, 1, 1, 6]), np.array([1, 0, 0, 1]), "gini")
    assert thresholds.tolist() == [2, 4.5] and gains == pytest.approx([1 / 2, 1 / 6])


@pytest.mark.parametrize(
    "model", [DecisionTree(), DecisionTree("entropy"), RegressionTree(), RandomForest(3, max_features=1), AdaBoost(5)]
)
def test_trees_are_the_same_in_plain_python(model, monkeypatch):
    X, y = labelled("iris").X, np.arange(150) // 50
    new = np.random.default_rng(0).uniform(0, 8, (500, 4))
    expected = model.fit(X, y).predict(new)
    monkeypatch.setattr(growing.grow_nodes, "_dispatcher", growing.grow_nodes.__wrapped__)
    assert (model.fit(X, y).predict(new) == expected).all()
