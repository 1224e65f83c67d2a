"""Classifying pictures: describe each by a list of numbers, then use an ordinary classifier."""

import warnings
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Seed
from prcore.classify.knn import KNN
from prcore.errors import NotFittedError
from prcore.pictures.comparison import Trials, try_pairs
from prcore.pictures.descriptions import Descriptions, Pictures, descriptions_of
from prcore.pictures.features import CLASSICAL, FEATURES, Images, check_images, describe_all, projection
from prcore.pictures.methods import METHODS, learn
from prcore.pictures.plan import plan_for
from prcore.pictures.weights import Folder, NoWeightsError, load_network
from prcore.validation import Array, check_choice


class Findings(NamedTuple):
    """What `predict`, `nearest` and `unfamiliar` say about some pictures."""

    predicted: Array
    distances: Array
    nearest: Array
    unfamiliar: Array


@dataclass(eq=False)
class ImageClassifier:
    """Learn classes from Pillow images of any sizes.

    features: "eigen", "dct", "gradients" or "colours", which suit aligned, similar pictures; or "pretrained",
        which suits ordinary photographs and downloads 10 MB of weights at its first use.
    method: "nearest" or "svm".
    Whichever is "auto" is chosen by cross-validation.
    pretrained: whether "auto" tries the pretrained features. True downloads their weights if need be, and a
        folder's path takes them from there.

    Fitted: `features_` and `method_`; `estimate_`, the score to expect on new pictures, which is balanced
    accuracy if `balanced_`; `trials_`, with every decision behind it; `reach_`, the distance beyond which a
    picture is unfamiliar; and `in_both_`, the positions of test pictures that are training pictures too.
    With too few pictures to hold any out, `estimate_` and `trials_` are None.
    """

    features: str = "auto"
    method: str = "auto"
    random_state: Seed = 0
    pretrained: bool | Folder = False

    def fit(self, images: Pictures, labels: ArrayLike, test: ArrayLike | None = None) -> Self:
        """`test` is true for the pictures that only test. By default they are those of a test folder."""
        check_choice("features", self.features, ("auto", *FEATURES))
        check_choice("method", self.method, ("auto", *METHODS))
        plan = plan_for(images, labels, test, self.random_state)
        descriptions = descriptions_of(images, self._kinds_to_try(images), plan.groups, plan.test)
        can_do_without = not plan.splits and "auto" not in (self.features, self.method)
        self._choose(None if can_do_without else try_pairs(descriptions, plan, self.method))
        self.classes_ = plan.classes
        self.balanced_ = plan.balanced
        self.in_both_ = np.flatnonzero(plan.in_both)
        self._rows = np.flatnonzero(~plan.test)
        self.grey_ = descriptions.grey
        X = descriptions.features[self.features_][self._rows]
        self._learn(X.astype(float), plan.codes[self._rows])
        return self

    def _kinds_to_try(self, images: Pictures) -> tuple[str, ...]:
        if self.features != "auto":
            if self.features == "pretrained" and not isinstance(images, Descriptions):
                self._load_network()
            return (self.features,)
        if not self.pretrained:
            return CLASSICAL
        if isinstance(images, Descriptions):
            return tuple(images.features)
        try:
            self._load_network()
        except NoWeightsError as problem:
            warnings.warn(f"{problem} Only the classical features are tried.", stacklevel=3)
            return CLASSICAL
        return FEATURES

    def _load_network(self) -> None:
        load_network(None if isinstance(self.pretrained, bool) else self.pretrained)

    def _choose(self, trials: Trials | None) -> None:
        self.trials_ = trials
        self.features_, self.method_ = trials.best() if trials else (self.features, self.method)
        self.estimate_ = trials.estimate() if trials else None
        self.reach_ = trials.reach[self.features_] if trials else np.inf
        self._calibration = trials.calibrations.get((self.features_, self.method_)) if trials else None

    def _learn(self, X: Array, codes: Array) -> None:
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
        if self.features_ == "pretrained":
            self._load_network()
        X = describe_all(images, [self.features_], self.grey_)[self.features_].astype(float)
        return self.pca_.transform(X) if self.pca_ else X

    def predict(self, images: Images) -> Array:
        return self._decide(self.transform(images))

    def nearest(self, images: Images, k: int = 3) -> tuple[Array, Array]:
        """The distances (n, k) to the most similar training pictures, and their positions (n, k) in `fit`'s list."""
        return self._nearest(self.transform(images), k)

    def unfamiliar(self, images: Images) -> Array:
        """True (n,) for a picture that is further from every training picture than 95% of held-out ones were."""
        return self.examine(images).unfamiliar

    def examine(self, images: Images, k: int = 3) -> Findings:
        """All three answers, for the work of describing the pictures once."""
        X = self.transform(images)
        distances, nearest = self._nearest(X, k)
        unfamiliar = distances[:, 0] > self.reach_
        return Findings(self._decide(X), distances, nearest, unfamiliar)

    def _decide(self, X: Array) -> Array:
        return self.classes_[self._learned.decide(X, self._calibration)]

    def _nearest(self, X: Array, k: int) -> tuple[Array, Array]:
        distances, neighbours = self._neighbours.kneighbors(X, min(k, len(self._rows)))
        return distances, self._rows[neighbours]
