"""The classifiers that a table is tried on, and how large a table each can take."""

from dataclasses import dataclass, field
from typing import Any

import prcore
from prcore.io import limits
from prcore.text.messages import msg

MOST_CLASSES = 30  # for a method whose work grows quickly with their number
MOST_SLOW_FITS = 100
FEW_FOLDS = 10
MOST_MACHINES = 20_000


@dataclass(frozen=True)
class Method:
    title: str
    kind: str  # its name in prcore
    settings: dict[str, Any] = field(default_factory=dict)
    most_rows: int = 200_000  # with more, it trains on a sample
    narrow: bool = False  # a table with few rows for its columns is first reduced to its principal components
    pairwise: bool = False  # it trains a machine for every pair of classes
    few_classes: bool = False  # it needs about one component for each class
    slow: bool = False  # too slow to train once for every row

    def model(self, **changes: Any) -> Any:
        return getattr(prcore, self.kind)(**self.settings | changes)

    def rows_at(self, width: int) -> int:
        """The most rows to train on. They are fewer for a table of many columns."""
        return min(self.most_rows, max(500, min(100 * self.most_rows, limits.WORKING_CELLS) // width))

    def sits_out(self, classes: int, fits: int) -> str:
        """Why it is not in the default comparison, or "" if it is."""
        if self.pairwise and classes > MOST_CLASSES:
            return msg(
                "Not tried: it trains a machine for each pair of classes, and there are over {most} classes.",
                most=MOST_CLASSES,
            )
        if self.few_classes and classes > MOST_CLASSES:
            return msg(
                "Not tried: it needs about one component for each class, and there are over {most} classes.",
                most=MOST_CLASSES,
            )
        if self.slow and fits > MOST_SLOW_FITS:
            return msg("Not tried: training it {times:,} times would be slow.", times=fits)
        return ""

    def refuses(self, classes: int, fits: int) -> str:
        """Why it is not tried even when asked for, or "" if it is."""
        machines = fits * classes * (classes - 1) // 2
        if self.pairwise and fits > FEW_FOLDS and machines > MOST_MACHINES:
            return msg(
                "Not tried: it would train {machines:,} two-class machines. Use {folds} folds or fewer.",
                machines=machines,
                folds=FEW_FOLDS,
            )
        return ""


# The quickest come first, so that a comparison has something to show at once.
METHODS = {
    "centroid": Method(msg("Nearest centroid"), "NearestCentroid"),
    "fisher": Method(msg("Fisher discriminant"), "FisherDiscriminant", narrow=True),
    "naive_bayes": Method(msg("Naive Bayes"), "GaussianBayes", {"covariance": "diagonal"}),
    "bayes": Method(msg("Gaussian Bayes"), "GaussianBayes", narrow=True),
    "least_squares": Method(msg("Least squares"), "LeastSquaresClassifier", {}, 50_000, narrow=True, pairwise=True),
    "plsda": Method(msg("PLS-DA"), "PLSDA", {}, 10_000, few_classes=True, slow=True),
    "perceptron": Method(msg("Perceptron"), "Perceptron", {"max_passes": 50}, 10_000, pairwise=True),
    "tree": Method(msg("Decision tree"), "DecisionTree", {}, 40_000),
    "knn": Method(msg("Nearest neighbours"), "KNN", {}, 10_000),
    "parzen": Method(msg("Parzen windows"), "ParzenClassifier", {}, 3_000),
    "svm": Method(msg("Support vector machine"), "SVM", {}, 4_000, pairwise=True),
    "adaboost": Method(msg("AdaBoost"), "AdaBoost", {"max_depth": 2}, 10_000, slow=True),
    "forest": Method(msg("Random forest"), "RandomForest", {}, 8_000, slow=True),
    "network": Method(
        msg("Neural network"),
        "BackpropClassifier",
        {"max_epochs": 60, "random_state": 0},
        8_000,
        narrow=True,
        slow=True,
    ),
}


def method_of(model: Any) -> Method:
    """What is known of a model's kind. One that is not listed is trusted with a table of any size."""
    kind = type(model).__name__
    if is_ours(model):
        for method in METHODS.values():
            if method.kind == kind:
                return method
    return Method(kind, kind, most_rows=limits.WORKING_ROWS)


def is_ours(model: Any) -> bool:
    return type(model).__module__.startswith("prcore.")


def has_own_rule(model: Any) -> bool:
    """Whether it has been told how much each class, or each mistake, counts. Its decisions then stand."""
    return any(getattr(model, name, None) is not None for name in ("priors", "costs", "class_weight"))


def title_of(name: str) -> str:
    """A method's title from its id. Any other name stands for itself."""
    return METHODS[name].title if name in METHODS else name
