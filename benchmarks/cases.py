"""Each method beside its scikit-learn counterpart as a user would call it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn import (
    cluster,
    cross_decomposition,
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
from benchmarks.tables import Data


def accuracy(_: Any, output: np.ndarray, data: Data) -> float:
    return float(np.mean(output == data.new_y))


def r_squared(_: Any, output: np.ndarray, data: Data) -> float:
    return metrics.r2_score(data.new_y, output)


def agreement(model: Any, _: Any, data: Data) -> float:
    return metrics.adjusted_rand_score(data.y, model.labels_)


@dataclass(frozen=True)
class Case:
    ours: Callable[[Data], Any]
    theirs: Callable[[Data], Any]
    use: str | None = "predict"  # the method that is timed after fit
    score: Callable[[Any, Any, Data], float] = accuracy
    measure: str = "accuracy"
    most_rows: int | None = None  # where scikit-learn would take many seconds
    prepare: Callable[[Data], Data] = lambda data: data
    in_mean: bool = True  # false for a method's second row, and for what is not one fit and one prediction


class Procedure:
    """Times a whole procedure, such as cross-validation, in the place of `fit`."""

    def __init__(self, run: Callable[[np.ndarray, np.ndarray], float]) -> None:
        self.run = run

    def fit(self, X: np.ndarray, y: np.ndarray) -> "Procedure":
        self.value = self.run(X, y)
        return self


def procedure(ours: Callable[..., float], theirs: Callable[..., float], **options: Any) -> Case:
    return Case(
        lambda _: Procedure(ours),
        lambda _: Procedure(theirs),
        use=None,
        score=lambda done, *_: done.value,
        in_mean=False,
        **options,
    )


def scored(model: Any, folds: Any) -> Callable[..., float]:
    scaled = pipeline.make_pipeline(preprocessing.StandardScaler(), model)
    return lambda X, y: model_selection.cross_val_score(scaled, X, y, cv=folds).mean()


def quadratic(data: Data) -> Any:
    if data.is_singular:
        return discriminant.QuadraticDiscriminantAnalysis(solver="eigen", shrinkage=0.01, tol=1e-12)
    return discriminant.QuadraticDiscriminantAnalysis()


class TheirPLSDA:
    """scikit-learn has PLS only as a regression, so this fits it to the classes' indicators."""

    def __init__(self, components: int) -> None:
        self.pls = cross_decomposition.PLSRegression(components, scale=False)

    def fit(self, X: np.ndarray, y: np.ndarray) -> "TheirPLSDA":
        self.classes, codes = np.unique(y, return_inverse=True)
        self.pls.fit(X, np.eye(len(self.classes))[codes])
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes[self.pls.predict(X).argmax(axis=1)]


def least_mean_squares(data: Data) -> Any:
    """With squared error, SGDClassifier's default step diverges."""
    step = 0.5 / data.X.shape[1]
    return linear_model.SGDClassifier("squared_error", learning_rate="invscaling", eta0=step, random_state=0)


def by_pairs(model: Any, data: Data) -> Any:
    return multiclass.OneVsOneClassifier(model) if data.classes > 2 else model


REGRESSION: dict[str, Any] = {"score": r_squared, "measure": "R²", "prepare": Data.for_regression}
K_MEANS: dict[str, Any] = {"score": lambda model, *_: model.inertia_, "measure": "SSE"}
NETWORK = {"max_epochs": 20, "tol": 0, "random_state": 0}
THEIR_NETWORK = {"hidden_layer_sizes": (32,), "max_iter": 20, "tol": 0, "learning_rate_init": 0.02, "random_state": 0}
FOLDS = model_selection.StratifiedKFold(5, shuffle=True, random_state=0)

# Both libraries keep their defaults, unless a name says otherwise. So on more than two classes scikit-learn's linear
# methods set each class against the rest, while prcore's set each against each, and each stops by its own rule.
CASES = {
    "Gaussian Bayes, full": Case(lambda _: pr.GaussianBayes(), quadratic),
    "Gaussian Bayes, pooled": Case(
        lambda _: pr.GaussianBayes("pooled"),
        lambda _: discriminant.LinearDiscriminantAnalysis(),
    ),
    "Gaussian Bayes, diagonal": Case(lambda _: pr.GaussianBayes("diagonal"), lambda _: naive_bayes.GaussianNB()),
    "Fisher": Case(lambda _: pr.FisherDiscriminant(), lambda _: discriminant.LinearDiscriminantAnalysis()),
    "Perceptron": Case(lambda _: pr.Perceptron(), lambda _: linear_model.Perceptron()),
    "Widrow-Hoff": Case(lambda _: pr.WidrowHoff(), least_mean_squares),
    "Least squares": Case(lambda _: pr.LeastSquaresClassifier(), lambda _: linear_model.RidgeClassifier()),
    "PLS-DA, up to 10 components": Case(
        lambda _: pr.PLSDA(10),
        lambda data: TheirPLSDA(min(10, data.X.shape[1])),
    ),
    "KNN": Case(lambda _: pr.KNN(), lambda _: neighbors.KNeighborsClassifier()),
    "Nearest centroid": Case(lambda _: pr.NearestCentroid(), lambda _: neighbors.NearestCentroid()),
    "SVM": Case(lambda _: pr.SVM(), lambda _: svm.SVC()),
    "Decision tree": Case(lambda _: pr.DecisionTree(), lambda _: tree.DecisionTreeClassifier(random_state=0)),
    "Random forest": Case(lambda _: pr.RandomForest(), lambda _: ensemble.RandomForestClassifier(random_state=0)),
    "AdaBoost": Case(lambda _: pr.AdaBoost(), lambda _: ensemble.AdaBoostClassifier(random_state=0)),
    "Back-propagation, 32 units, 20 epochs": Case(
        lambda _: pr.BackpropClassifier(**NETWORK),
        lambda _: neural_network.MLPClassifier(**THEIR_NETWORK),
    ),
    "Regression network, 32 units, 20 epochs": Case(
        lambda _: pr.BackpropRegressor((32,), **NETWORK),
        lambda _: neural_network.MLPRegressor(**THEIR_NETWORK),
        **REGRESSION,
    ),
    "Regression tree": Case(
        lambda _: pr.RegressionTree(),
        lambda _: tree.DecisionTreeRegressor(random_state=0),
        **REGRESSION,
    ),
    "Scaler": Case(
        lambda _: pr.Scaler(),
        lambda _: preprocessing.StandardScaler(),
        use="transform",
        score=lambda _, Z, __: Z.std(),
        measure="spread",
    ),
    "PCA, 2 components": Case(
        lambda _: pr.PCA(2),
        lambda _: decomposition.PCA(2, random_state=0),
        use="transform",
        score=lambda model, *_: model.explained_variance_ratio_.sum(),
        measure="share of variance",
    ),
    "Parzen density, h = 1": Case(
        lambda _: pr.ParzenDensity(1.0),
        lambda _: neighbors.KernelDensity(),
        use="score_samples",
        score=lambda _, output, __: np.median(output),
        measure="median log density",
        most_rows=4_000,
    ),
    "k-means, 8 clusters, 1 start": Case(
        lambda _: pr.KMeans(8, n_init=1, random_state=0),
        lambda _: cluster.KMeans(random_state=0),
        **K_MEANS,
    ),
    "Gaussian mixture": Case(
        lambda data: pr.GaussianMixture(data.classes, random_state=0),
        lambda data: mixture.GaussianMixture(data.classes, random_state=0),
        score=lambda model, _, data: model.score(data.X),
        measure="mean log density",
    ),
    "Ward's linkage": Case(
        lambda data: pr.Hierarchical(data.classes),
        lambda data: cluster.AgglomerativeClustering(data.classes),
        use=None,
        score=agreement,
        measure="adjusted Rand index",
        most_rows=4_000,
    ),
    "Perceptron, 20 passes": Case(
        lambda _: pr.Perceptron(max_passes=20),
        lambda _: linear_model.Perceptron(max_iter=20, tol=None),
        in_mean=False,
    ),
    "Widrow-Hoff, 20 passes": Case(
        lambda _: pr.WidrowHoff(max_passes=20, tol=0),
        lambda data: least_mean_squares(data).set_params(max_iter=20, tol=None),
        in_mean=False,
    ),
    "Least squares, both by pairs": Case(
        lambda _: pr.LeastSquaresClassifier(),
        lambda data: by_pairs(linear_model.RidgeClassifier(), data),
        in_mean=False,
    ),
    "KNN, Manhattan": Case(
        lambda _: pr.KNN(metric="manhattan"),
        lambda _: neighbors.KNeighborsClassifier(metric="manhattan"),
        in_mean=False,
    ),
    "SVM, C = 100": Case(lambda _: pr.SVM(C=100), lambda _: svm.SVC(C=100), most_rows=4_000, in_mean=False),
    "k-means, 8 clusters, 10 starts": Case(
        lambda _: pr.KMeans(8, random_state=0),
        lambda _: cluster.KMeans(n_init=10, random_state=0),
        in_mean=False,
        **K_MEANS,
    ),
    "Silhouette": procedure(pr.silhouette, metrics.silhouette_score, measure="silhouette", most_rows=4_000),
    "Five-fold, scaled KNN": procedure(
        lambda X, y: pr.cross_validate(pr.KNN(), X, y, transformer=pr.Scaler()).accuracy,
        scored(neighbors.KNeighborsClassifier(), FOLDS),
    ),
    "Leave-one-out, scaled KNN": procedure(
        lambda X, y: pr.leave_one_out(pr.KNN(), X, y, transformer=pr.Scaler()).accuracy,
        scored(neighbors.KNeighborsClassifier(), model_selection.LeaveOneOut()),
        most_rows=200,
    ),
}
