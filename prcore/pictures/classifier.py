"""Classifying pictures: describe each by a list of numbers, then use an ordinary classifier."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Seed
from prcore.classify.knn import KNN
from prcore.errors import NotFittedError
from prcore.pictures.comparison import Trials, try_pairs
from prcore.pictures.features import FEATURES, Images, all_grey, check_images, describe, in_grey, projection
from prcore.pictures.methods import METHODS, learn
from prcore.pictures.plan import plan_for
from prcore.validation import Array, check_choice


@dataclass(eq=False)
class ImageClassifier:
    """Learn classes from Pillow images of any sizes. It suits aligned, similar pictures.

    features: "eigen", "dct", "gradients" or "colours".
    method: "nearest" or "svm".
    Whichever is "auto" is chosen by cross-validation.

    Fitted: `features_` and `method_`; `estimate_`, the score to expect on new pictures, which is balanced
    accuracy if `balanced_`; `trials_`, with every decision behind it; `reach_`, the distance beyond which a
    picture is unfamiliar; and `in_both_`, the positions of test pictures that are training pictures too.
    With too few pictures to hold any out, `estimate_` and `trials_` are None.
    """

    features: str = "auto"
    method: str = "auto"
    random_state: Seed = 0

    def fit(self, images: Images, labels: ArrayLike, test: ArrayLike | None = None) -> Self:
        """`test` is true for the pictures that only test. By default they are those of a test folder."""
        check_choice("features", self.features, ("auto", *FEATURES))
        check_choice("method", self.method, ("auto", *METHODS))
        plan = plan_for(images, labels, test, self.random_state)
        can_do_without = not plan.splits and "auto" not in (self.features, self.method)
        self._choose(None if can_do_without else try_pairs(images, plan, self.features, self.method))
        self.classes_ = plan.classes
        self.balanced_ = plan.balanced
        self.in_both_ = np.flatnonzero(plan.in_both)
        self._rows = np.flatnonzero(~plan.test)
        self._learn([images[row] for row in self._rows.tolist()], plan.codes[self._rows])
        return self

    def _choose(self, trials: Trials | None) -> None:
        self.trials_ = trials
        self.features_, self.method_ = trials.best() if trials else (self.features, self.method)
        self.estimate_ = trials.estimate() if trials else None
        self.reach_ = trials.reach[self.features_] if trials else np.inf
        self._calibration = trials.calibrations.get((self.features_, self.method_)) if trials else None

    def _learn(self, images: Images, codes: Array) -> None:
        self.grey_ = all_grey(images)
        X = describe(images, self.features_)
        self.pca_ = projection(X, self.features_)
        if self.pca_:
            X = self.pca_.transform(X)
        self._learned = learn(self.method_, X, codes, len(self.classes_))
        model = self._learned.model
        self._neighbours = model if isinstance(model, KNN) else KNN(1).fit(X, codes)

    def transform(self, images: Images) -> Array:
        """The features (n, d) that the classifier sees."""
        if not hasattr(self, "_learned"):
            raise NotFittedError("This ImageClassifier is not fitted yet: call fit first.")
        check_images(images)
        X = describe(in_grey(images) if self.grey_ else images, self.features_)
        return self.pca_.transform(X) if self.pca_ else X

    def predict(self, images: Images) -> Array:
        X = self.transform(images)
        return self.classes_[self._learned.decide(X, self._calibration)]

    def nearest(self, images: Images, k: int = 3) -> tuple[Array, Array]:
        """The distances (n, k) to the most similar training pictures, and their positions (n, k) in `fit`'s list."""
        X = self.transform(images)
        distances, neighbours = self._neighbours.kneighbors(X, min(k, len(self._rows)))
        return distances, self._rows[neighbours]

    def unfamiliar(self, images: Images) -> Array:
        """True (n,) for a picture that is further from every training picture than 95% of held-out ones were."""
        distances, _ = self.nearest(images, k=1)
        return distances[:, 0] > self.reach_
