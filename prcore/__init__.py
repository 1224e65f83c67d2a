"""Pattern-recognition algorithms, written to be read, with scikit-learn's conventions."""

from importlib import import_module
from typing import Any

__version__ = "1.2.0"

# Each name is imported on first use, so that a page pays only for the methods it runs.
_MODULE_OF = {
    "GaussianBayes": "classify.gaussian_bayes",
    "FisherDiscriminant": "classify.fisher",
    "Perceptron": "classify.perceptron",
    "LinearLearningMachine": "classify.learning_machine",
    "LeastSquaresClassifier": "classify.least_squares",
    "WidrowHoff": "classify.widrow_hoff",
    "KNN": "classify.knn",
    "NearestCentroid": "classify.nearest_centroid",
    "ParzenClassifier": "classify.parzen",
    "PLSDA": "classify.pls",
    "SVM": "classify.svm",
    "DecisionTree": "classify.decision_tree",
    "RandomForest": "classify.random_forest",
    "AdaBoost": "classify.adaboost",
    "RegressionTree": "classify.regression_tree",
    "BackpropClassifier": "neural.backprop",
    "BackpropRegressor": "neural.backprop",
    "Hopfield": "neural.hopfield",
    "PCA": "features.pca",
    "Scaler": "features.scaler",
    "ParzenDensity": "density.parzen",
    "KMeans": "cluster.kmeans",
    "FuzzyCMeans": "cluster.fuzzy_cmeans",
    "GaussianMixture": "cluster.gaussian_mixture",
    "Hierarchical": "cluster.hierarchical",
    "silhouette": "cluster.silhouette",
    "cross_validate": "evaluate.cross_validation",
    "leave_one_out": "evaluate.cross_validation",
    "read_table": "io.tables",
    "read_image": "io.image",
    "read_images": "io.image_set",
    "TableClassifier": "tabular.classifier",
    "Preprocessing": "tabular.preprocessing",
    "compare": "tabular.comparison",
    "cluster_table": "tabular.clustering",
    "ImageClassifier": "pictures.classifier",
    "open_job": "saved_jobs.opening",
    "load_dataset": "datasets",
    "InputError": "errors",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'prcore' has no attribute {name!r}")
    return getattr(import_module(f"prcore.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
