import numpy as np
import pytest

from prcore import AdaBoost, DecisionTree, RandomForest, RegressionTree
from prcore.classify.tree import growing
from prcore.datasets import labelled
from prcore.primitives import compiled


@pytest.mark.parametrize(
    "model", [DecisionTree(), DecisionTree("entropy"), RegressionTree(), RandomForest(3, max_features=1), AdaBoost(5)]
)
def test_trees_are_the_same_in_plain_python(model, monkeypatch):
    X, y = labelled("iris").X, np.arange(150) // 50
    new = np.random.default_rng(0).uniform(0, 8, (500, 4))
    expected = model.fit(X, y).predict(new)
    monkeypatch.setattr(compiled.not_ready, "is_set", lambda: True)
    monkeypatch.setattr(compiled, "_PATIENCE", np.inf)
    monkeypatch.setattr(growing.grow_nodes, "_dispatcher", None)
    assert (model.fit(X, y).predict(new) == expected).all()
