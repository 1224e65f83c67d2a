"""The warm-up compiles every kernel, for just the types that it is later called with."""

import pkgutil
from contextlib import contextmanager
from importlib import import_module
from unittest.mock import patch

import numba
import numpy as np
import pytest

import prcore as pr
from prcore.primitives.compiled import _Kernel
from prcore.warm_up import warm_up


@contextmanager
def watching():
    """Collects each kernel that Python calls, with the types of its arguments."""
    calls, call = set(), _Kernel.__call__

    def noted(kernel, *args):
        calls.add((kernel, tuple(map(numba.typeof, args))))
        return call(kernel, *args)

    with patch.object(_Kernel, "__call__", noted):
        yield calls


@pytest.fixture(scope="module")
def warmed():
    with watching() as calls:
        warm_up()
    return calls


def test_no_kernel_is_missed(warmed):
    modules = [import_module(found.name) for found in pkgutil.walk_packages(pr.__path__, "prcore.")]
    kernels = {value for module in modules for value in vars(module).values() if isinstance(value, _Kernel)}
    reached = [kernel for kernel, _ in warmed]
    for kernel in reached:  # a kernel is compiled along with any that calls it
        function = kernel.__wrapped__
        reached += (kernels - set(reached)) & {k for k in kernels if k.__name__ in function.__code__.co_names}
    assert not {kernel.__name__ for kernel in kernels - set(reached)}


def test_each_kernel_is_compiled_once(warmed):
    assert len({kernel for kernel, _ in warmed}) == len(warmed)


def read_only(X):
    X = X.copy()
    X.flags.writeable = False
    return X


@pytest.mark.parametrize(
    "arrange",
    [read_only, np.asfortranarray, np.int32, lambda X: X[:, :1], lambda X: read_only(np.tile(X, 20))],
    ids=["read-only", "by columns", "whole numbers", "one feature", "many features"],
)
def test_no_input_needs_another_compilation(warmed, arrange):
    y = np.arange(1050) % 3
    X = arrange(10 * np.random.default_rng(0).normal(size=(len(y), 2)) + 50 * y[:, None])
    models = [
        pr.KNN(),
        pr.KNN(metric="manhattan"),
        pr.Perceptron(max_passes=2, record=True),
        pr.LinearLearningMachine(max_passes=2),
        pr.WidrowHoff(max_passes=2, step=1),
        pr.SVM(C=2),
        pr.DecisionTree(),
        pr.RegressionTree(),
        pr.RandomForest(2),
        pr.AdaBoost(2),
        pr.BackpropClassifier(max_epochs=1, standardise=False, weight_decay=0),
        pr.BackpropRegressor(max_epochs=1),
        pr.KMeans(n_init=1),
        pr.FuzzyCMeans(),
        pr.GaussianMixture(covariance="spherical", max_iter=2),
        pr.Hierarchical(),
        pr.Hierarchical(linkage="single"),
    ]
    with watching() as calls:
        pr.silhouette(X, y)
        for model in models:
            model.fit(X, y)
            for method in {"predict", "predict_proba"} & set(dir(model)):
                getattr(model, method)(X)
                getattr(model, method)(X[:1])
    assert not {(kernel.__name__, types) for kernel, types in calls - warmed}
