"""The classifiers that a table is tried on, and how large a table each can take."""

from dataclasses import dataclass, field
from typing import Any

import prcore
from prcore.io import limits

MOST_PAIRWISE_CLASSES = 30
MOST_SLOW_FITS = 100
USUAL_FOLDS, MOST_MACHINES = 10, 20_000


@dataclass(frozen=True)
class Method:
    title: str
    kind: str  # its name in prcore
    settings: dict[str, Any] = field(default_factory=dict)
    most_rows: int = 200_000  # with more, it trains on a sample
    narrow: bool = False  # a wide table is first reduced to its principal components
    pairwise: bool = False  # it trains a machine for every pair of classes
    slow: bool = False  # too slow to train once for every row

    def model(self, **changes: Any) -> Any:
        return getattr(prcore, self.kind)(**self.settings | changes)

    def rows_at(self, width: int) -> int:
        """The most rows to train on. They are fewer for a table of many columns."""
        return min(self.most_rows, max(500, min(100 * self.most_rows, limits.TABLE_CELLS) // width))

    def sits_out(self, classes: int, fits: int) -> str:
        """Why it is not in the default comparison, or "" if it is."""
        if self.pairwise and classes > MOST_PAIRWISE_CLASSES:
            return f"Sat out: it trains a machine for each pair, and there are over {MOST_PAIRWISE_CLASSES} classes."
        return f"Sat out: training it {fits:,} times would be slow." if self.slow and fits > MOST_SLOW_FITS else ""

    def refuses(self, classes: int, fits: int) -> str:
        """Why it is not tried even when asked for, or "" if it is."""
        machines = fits * classes * (classes - 1) // 2
        if self.pairwise and fits > USUAL_FOLDS and machines > MOST_MACHINES:
            return f"Not tried: it would train {machines:,} two-class machines. Use {USUAL_FOLDS} folds or fewer."
        return ""


# The quickest come first, so that a comparison has something to show at once.
METHODS = {
    "centroid": Method("Nearest centroid", "NearestCentroid"),
    "fisher": Method("Fisher discriminant", "FisherDiscriminant", narrow=True),
    "naive_bayes": Method("Naive Bayes", "GaussianBayes", {"covariance": "diagonal"}, narrow=True),
    "bayes": Method("Gaussian Bayes", "GaussianBayes", narrow=True),
    "least_squares": Method("Least squares", "LeastSquaresClassifier", {}, 50_000, narrow=True, pairwise=True),
    "perceptron": Method("Perceptron", "Perceptron", {"max_passes": 50}, 10_000, pairwise=True),
    "tree": Method("Decision tree", "DecisionTree", {}, 40_000),
    "knn": Method("Nearest neighbours", "KNN", {}, 10_000),
    "parzen": Method("Parzen windows", "ParzenClassifier", {}, 3_000),
    "svm": Method("Support vector machine", "SVM", {}, 4_000, pairwise=True),
    "adaboost": Method("AdaBoost", "AdaBoost", {"max_depth": 2}, 10_000, slow=True),
    "forest": Method("Random forest", "RandomForest", {}, 8_000, slow=True),
    "network": Method(
        "Neural network", "BackpropClassifier", {"max_epochs": 60, "random_state": 0}, 8_000, narrow=True, slow=True
    ),
}


def method_of(model: Any) -> Method:
    """What is known of a model's kind. One that is not listed is trusted with a table of any size."""
    kind = type(model).__name__
    ours = type(model).__module__.startswith("prcore.")
    return next(
        (m for m in METHODS.values() if ours and m.kind == kind), Method(kind, kind, most_rows=limits.TABLE_ROWS)
    )
