import numpy as np
import pytest

from prcore import DecisionTree, RegressionTree
from prcore.datasets import labelled
from prcore.studies.trees import binary, id3
from prcore.studies.trees.categories import CAR_FEATURES, EXAMPLE_CAR, load_cars
from prcore.studies.trees.forest import grow_forest
from prcore.studies.trees.outline import Wording, boxes, in_words
from prcore.studies.trees.pruning import choose_tree, prune_trees
from prcore.studies.trees.regression import fit_staircase
from prcore.studies.two_features import Columns, Preset


def test_gains_at_the_root_of_the_cars():
    root = id3.visit_node(id3.grow_by_id3(load_cars()), EXAMPLE_CAR)
    gains = {"safety": 0.2622, "persons": 0.2197, "buying": 0.0964, "maint": 0.0737, "lug_boot": 0.03, "doors": 0.0045}
    assert root.working.impurity == pytest.approx(1.2057, abs=5e-5)
    ids = dict(zip(labelled("car").features, CAR_FEATURES.values(), strict=True))
    assert root.gains == pytest.approx({ids[name]: gain for name, gain in gains.items()}, abs=5e-5)
    assert list(root.gains) == ["Safety", "Seats", "Price", "Upkeep", "Luggage", "Doors"]
    assert labelled("car").classes == ("acc", "good", "unacc", "vgood")


def test_each_node_on_a_cars_path_asks_what_its_gain_table_says():
    tree = id3.grow_by_id3(load_cars())
    for car in map(tuple, labelled("car").X[::97].tolist()):
        for step, node in enumerate(tree.model.path(car)):
            stop = id3.visit_node(tree, car, step)
            assert sum(rule.samples for rule in stop.rules) == node.counts.sum()
            assert list(stop.gains)[:1] == ([] if node.feature is None else [tree.data.features[node.feature]])


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("data", [Preset("blobs", 120), Columns("iris", "sepal_length", "sepal_width")])
def test_the_gain_table_picks_the_split_that_the_tree_made(data, criterion):
    grown = binary.grow_tree(data, criterion)
    for step, node in enumerate(grown.tree.splits):
        choice = binary.weigh_splits(grown, step)
        assert choice.chosen.threshold == pytest.approx(grown.tree.threshold[node])
        assert choice.chosen.gain == max(cuts.gain for cuts in choice.candidates)
        assert choice.so_far.n_leaves == step + 1


def test_each_sample_lies_in_the_box_of_its_leaf():
    grown = binary.grow_tree(Preset("overlapping", 200))
    X = grown.sample.X
    low, high = boxes(grown.tree)[grown.model.apply(X)].transpose(2, 0, 1)
    assert ((low < X) & (high >= X)).all()
    assert grown.samples - grown.mistakes == len(np.unique(X, axis=0))  # two points of different classes coincide


def test_a_rule_joins_the_conditions_on_one_feature():
    box = np.array([[1, 2.5], [-np.inf, np.inf], [-np.inf, -3]])
    assert in_words(box, Wording(("a", "b", "c"), 4)) == "1 < a ≤ 2.5 and c ≤ −3"


@pytest.mark.parametrize("method", ["ccp_alpha", "max_depth", "min_samples_leaf"])
def test_pruning_beats_the_whole_tree_and_matches_the_estimator(method):
    sizes = prune_trees(Preset("overlapping", 300), method)
    best, split = sizes.best, sizes.split
    assert sizes.training_errors[-1] < 0.01 and sizes.test_errors[best] < sizes.test_errors[-1] - 0.05
    refitted = DecisionTree(**{method: sizes.settings[best]}).fit(split.X, split.y)
    assert 1 - refitted.score(split.X, split.y) == pytest.approx(sizes.training_errors[best])
    assert split.test_error(refitted) == pytest.approx(sizes.test_errors[best])


@pytest.mark.parametrize(
    ("method", "settings"),
    [("ccp_alpha", [0, 1e-4, 0.004, 0.02, 0.9]), ("max_depth", [1, 3, 99]), ("min_samples_leaf", [50, 7, 1])],
)
def test_any_setting_gives_the_estimators_own_tree(method, settings):
    sizes = prune_trees(Preset("overlapping", 300), method)
    for setting in settings:
        refitted = DecisionTree(**{method: setting}).fit(sizes.split.X, sizes.split.y)
        assert choose_tree(sizes, setting).leaves == refitted.tree_.n_leaves


def test_the_staircase_is_the_trees_prediction():
    fit = fit_staircase("diabetes", depth=4)
    model = RegressionTree(4).fit(fit.x[fit.training, None], fit.y[fit.training])
    assert np.allclose(fit.heights, model.predict((fit.edges[:-1, None] + fit.edges[1:, None]) / 2))
    assert (np.diff(fit.training_errors) <= 0).all()


def test_a_forest_beats_one_tree_on_the_digits():
    forest = grow_forest("digits", trees=20)
    assert forest.test_errors[-1] < forest.tree_error / 2
    assert sum(forest.votes.values()) == 20 and forest.first_bag.sum() == len(forest.split.y)
