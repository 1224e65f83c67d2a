"""No estimator shares memory with its caller."""

import numpy as np
import pytest

import prcore
from prcore.base import Regressor
from tests.library.test_contract import NAMES

ARRAY_SETTINGS = {
    "GaussianBayes": lambda: {"priors": np.array([1.0, 2, 3]), "costs": 1 - np.eye(3)},
    "ParzenClassifier": lambda: {"priors": np.array([1.0, 2, 3]), "costs": 1 - np.eye(3)},
    "KMeans": lambda: {"init": np.eye(3, 4)},
    "GaussianMixture": lambda: {"init": np.eye(3, 4)},
}


@pytest.mark.parametrize("name", NAMES)
def test_editing_the_training_arrays_changes_no_answer(name):
    rng = np.random.default_rng(0)
    y = np.arange(60) % 3
    X, new = rng.normal(size=(60, 4)) + y[:, None], rng.normal(1, size=(40, 4))
    settings = ARRAY_SETTINGS.get(name, dict)()
    model = getattr(prcore, name)(**settings)
    y = y.astype(float) if isinstance(model, Regressor) else y
    given = X.copy(), y.copy()
    model.fit(*given)
    assert (given[0] == X).all() and (given[1] == y).all()

    def answers():
        methods = ("predict", "predict_proba", "decision_function", "score_samples", "transform")
        fitted = [value for key, value in vars(model).items() if key.endswith("_") and isinstance(value, np.ndarray)]
        return [getattr(model, method)(new) for method in methods if hasattr(model, method)] + fitted

    before = [np.array(answer) for answer in answers()]
    for array in (*given, *settings.values()):
        array[:] = array[::-1] * 7 + 1
    for expected, found in zip(before, answers(), strict=True):
        np.testing.assert_array_equal(found, expected)
