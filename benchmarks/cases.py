"""The data, and each method beside its scikit-learn counterpart at matching settings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn import (
    cluster,
    decomposition,
    ensemble,
    linear_model,
    metrics,
    mixture,
    model_selection,
    multiclass,
    naive_bayes,
    neighbors,
    neural_network,
    pipeline,
    preprocessing,
    svm,
    tree,
)
from sklearn import discriminant_analysis as discriminant

import prcore as pr
from prcore.datasets import labelled


@dataclass(frozen=True)
class Data:
    X: np.ndarray
    y: np.ndarray
    new_X: np.ndarray
    new_y: np.ndarray

    @property
    def k(self) -> int:
        return len(np.unique(self.y))

    def first(self, n: int) -> "Data":
        return Data(self.X[:n], self.y[:n], self.new_X[:n], self.new_y[:n])

    def two_classes(self) -> "Data":
        return replace(self, y=self.y % 2, new_y=self.new_y % 2)

    def numeric(self) -> "Data":
        """The same samples with a smooth target, for regressors."""
        y, new_y = (np.sin(X[:, 2]) + 0.5 * X[:, 3] * np.tanh(X[:, 1]) for X in (self.X, self.new_X))
        return replace(self, y=y, new_y=new_y)


def clouds(n: int, d: int, k: int) -> Data:
    """Overlapping normal clouds, with as many new rows to predict."""
    rng = np.random.default_rng(0)
    y = rng.permutation(2 * n) % k
    X = rng.normal(size=(2 * n, d)) + rng.normal(size=(k, d))[y] * (2.5 / d**0.5 if d < 100 else 0.2)
    return Data(X[:n], y[:n], X[n:], y[n:])


def digits() -> Data:
    data = labelled("digits")
    X = data.X / 16
    return Data(X[::2].copy(), data.y[::2], X[1::2].copy(), data.y[1::2])


DATA: dict[str, Callable[[], Data]] = {
    "150×4": lambda: clouds(150, 4, 3),
    "2,000×20": lambda: clouds(2_000, 20, 3),
    "20,000×20": lambda: clouds(20_000, 20, 3),
    "Wide, 100×2,000": lambda: clouds(100, 2_000, 3),
    "30 classes, 3,000×20": lambda: clouds(3_000, 20, 30),
    "Digits, tied values": digits,
}


def accuracy(_: Any, output: np.ndarray, data: Data) -> float:
    return float(np.mean(output == data.new_y))


def r_squared(_: Any, output: np.ndarray, data: Data) -> float:
    return metrics.r2_score(data.new_y, output)


def mean_output(_: Any, output: np.ndarray, __: Data) -> float:
    return float(np.mean(output))


@dataclass(frozen=True)
class Case:
    ours: Callable[[Data], Any]
    theirs: Callable[[Data], Any]
    use: str | None = "predict"  # the method that is timed after fit
    score: Callable[[Any, Any, Data], float] = accuracy
    measure: str = "accuracy"
    most_rows: int | None = None  # where scikit-learn would take minutes
    prepare: Callable[[Data], Data] = lambda data: data
    not_wide: bool = False  # it would estimate a 2,000 by 2,000 covariance from 33 rows


class Procedure:
    """Times a whole procedure, such as cross-validation, in the place of `fit`."""

    def __init__(self, run: Callable[[np.ndarray, np.ndarray], float]) -> None:
        self.run = run

    def fit(self, X: np.ndarray, y: np.ndarray) -> "Procedure":
        self.value = self.run(X, y)
        return self


def procedure(ours: Callable[..., float], theirs: Callable[..., float], **options: Any) -> Case:
    return Case(lambda _: Procedure(ours), lambda _: Procedure(theirs), None, lambda p, *_: p.value, **options)


def scored(model: Any, folds: Any) -> Callable[..., float]:
    scaled = pipeline.make_pipeline(preprocessing.StandardScaler(), model)
    return lambda X, y: model_selection.cross_val_score(scaled, X, y, cv=folds).mean()


def width(data: Data) -> float:
    return 0.2 * data.X.var(axis=0).sum() ** 0.5


def ridge(data: Data) -> float:
    """About what prcore adds to a singular covariance: a hundredth of a feature's variance."""
    variances = data.X.var(axis=0)
    return 0.01 * variances.mean() * (variances.min() == 0)


def least_squares(_: Data) -> Any:
    return linear_model.RidgeClassifier(alpha=1e-8)


REGRESSION: dict[str, Any] = {"score": r_squared, "measure": "R²", "prepare": Data.numeric}
NETWORK = {"max_epochs": 20, "tol": 0, "weight_decay": 0, "random_state": 0}
THEIR_NETWORK = {"activation": "logistic", "max_iter": 20, "tol": 0, "learning_rate_init": 0.02, "random_state": 0}
FOLDS = model_selection.StratifiedKFold(5, shuffle=True, random_state=0)

CASES = {
    "Gaussian Bayes, full": Case(
        lambda _: pr.GaussianBayes(),
        lambda d: discriminant.QuadraticDiscriminantAnalysis(reg_param=ridge(d)),
        not_wide=True,
    ),
    "Gaussian Bayes, pooled": Case(
        lambda _: pr.GaussianBayes("pooled"), lambda _: discriminant.LinearDiscriminantAnalysis()
    ),
    "Gaussian Bayes, diagonal": Case(
        lambda _: pr.GaussianBayes("diagonal"),
        lambda d: naive_bayes.GaussianNB(var_smoothing=ridge(d) / d.X.var(axis=0).max()),
    ),
    "Fisher": Case(lambda _: pr.FisherDiscriminant(), lambda _: discriminant.LinearDiscriminantAnalysis()),
    # For more classes, scikit-learn's linear methods set one against the rest, and prcore's one against one.
    "Perceptron, two classes, 20 passes": Case(
        lambda _: pr.Perceptron(max_passes=20),
        lambda _: linear_model.Perceptron(max_iter=20, tol=None),
        prepare=Data.two_classes,
    ),
    "Widrow-Hoff, two classes, 20 passes": Case(
        lambda _: pr.WidrowHoff(max_passes=20, tol=0),
        lambda d: linear_model.SGDClassifier(
            "squared_error",
            penalty=None,
            max_iter=20,
            tol=None,
            learning_rate="invscaling",
            eta0=0.5 / d.X.shape[1],
            random_state=0,
        ),
        prepare=Data.two_classes,
    ),
    "Least squares, two classes": Case(lambda _: pr.LeastSquaresClassifier(), least_squares, prepare=Data.two_classes),
    "Least squares, one against one": Case(
        lambda _: pr.LeastSquaresClassifier(), lambda d: multiclass.OneVsOneClassifier(least_squares(d))
    ),
    "KNN, k = 5": Case(lambda _: pr.KNN(5), lambda _: neighbors.KNeighborsClassifier(5)),
    "KNN, Manhattan": Case(
        lambda _: pr.KNN(5, "manhattan"),
        lambda _: neighbors.KNeighborsClassifier(5, metric="manhattan"),
        most_rows=10_000,
    ),
    "Nearest centroid": Case(lambda _: pr.NearestCentroid(), lambda _: neighbors.NearestCentroid()),
    "SVM, C = 1": Case(lambda _: pr.SVM(), lambda _: svm.SVC(break_ties=True)),
    "SVM, C = 100": Case(lambda _: pr.SVM(C=100), lambda _: svm.SVC(C=100, break_ties=True)),
    "Decision tree": Case(lambda _: pr.DecisionTree(), lambda _: tree.DecisionTreeClassifier(random_state=0)),
    "Random forest, 30 trees": Case(
        lambda _: pr.RandomForest(30), lambda _: ensemble.RandomForestClassifier(30, random_state=0)
    ),
    "AdaBoost, 50 stumps": Case(lambda _: pr.AdaBoost(50), lambda _: ensemble.AdaBoostClassifier(random_state=0)),
    "Back-propagation, 20 epochs": Case(
        lambda _: pr.BackpropClassifier((32,), learning_rate=0.01, **NETWORK),
        lambda _: neural_network.MLPClassifier((32,), **THEIR_NETWORK),
    ),
    "Regression network, 20 epochs": Case(
        lambda _: pr.BackpropRegressor((32,), **NETWORK),
        lambda _: neural_network.MLPRegressor(hidden_layer_sizes=(32,), **THEIR_NETWORK),
        **REGRESSION,
    ),
    "Regression tree": Case(
        lambda _: pr.RegressionTree(), lambda _: tree.DecisionTreeRegressor(random_state=0), **REGRESSION
    ),
    "Scaler": Case(
        lambda _: pr.Scaler(), lambda _: preprocessing.StandardScaler(), "transform", lambda _, Z, __: Z.std(), "spread"
    ),
    "PCA, 3 components": Case(
        lambda _: pr.PCA(3),
        lambda _: decomposition.PCA(3, random_state=0),
        "transform",
        lambda model, *_: model.explained_variance_ratio_.sum(),
        "share of variance",
    ),
    "Parzen density": Case(
        lambda d: pr.ParzenDensity(width(d)),
        lambda d: neighbors.KernelDensity(bandwidth=width(d)),
        "score_samples",
        mean_output,
        "mean log density",
        most_rows=5_000,
    ),
    "k-means, 10 starts": Case(
        lambda d: pr.KMeans(max(8, d.k), n_init=10, random_state=0),
        lambda d: cluster.KMeans(max(8, d.k), n_init=10, random_state=0),
        score=lambda model, *_: model.inertia_,
        measure="SSE",
    ),
    "Gaussian mixture, 20 steps": Case(
        lambda d: pr.GaussianMixture(d.k, max_iter=20, tol=0, random_state=0),
        lambda d: mixture.GaussianMixture(d.k, max_iter=20, tol=0, random_state=0),
        score=lambda model, _, data: model.score(data.X),
        measure="mean log density",
        not_wide=True,
    ),
    "Ward's linkage": Case(
        lambda d: pr.Hierarchical(d.k),
        lambda d: cluster.AgglomerativeClustering(d.k),
        None,
        lambda model, _, data: metrics.adjusted_rand_score(data.y, model.labels_),
        "Rand index",
        most_rows=10_000,
    ),
    "Silhouette": procedure(pr.silhouette, metrics.silhouette_score, measure="silhouette"),
    "Five-fold, scaled KNN": procedure(
        lambda X, y: pr.cross_validate(pr.KNN(5), X, y, transformer=pr.Scaler()).accuracy,
        scored(neighbors.KNeighborsClassifier(5), FOLDS),
    ),
    "Leave-one-out, scaled KNN": procedure(
        lambda X, y: pr.leave_one_out(pr.KNN(5), X, y, transformer=pr.Scaler()).accuracy,
        scored(neighbors.KNeighborsClassifier(5), model_selection.LeaveOneOut()),
        most_rows=500,
    ),
}
