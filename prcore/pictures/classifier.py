"""Classifying pictures: describe each by a list of numbers, then use an ordinary classifier."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from prcore.base import Classifier, Seed
from prcore.classify.knn import KNN
from prcore.classify.svm import SVM
from prcore.errors import InputError, NotFittedError
from prcore.evaluate.cross_validation import CrossValidation
from prcore.evaluate.splits import group_codes, stratified_folds
from prcore.features.dct import dct_features
from prcore.features.histograms import colour_histogram, gradient_histogram
from prcore.features.pca import PCA
from prcore.io import limits
from prcore.progress import track
from prcore.validation import Array, as_column, check_choice, encode_labels

FEATURES = {"eigen": "Eigen-images", "dct": "DCT", "gradients": "Gradient histograms", "colours": "Colour histograms"}
METHODS = {"nearest": "Nearest neighbour", "svm": "Support vector machine"}
SIDE = 64  # every picture is stretched to a square of this many pixels
COMPONENTS, COEFFICIENTS = 50, 66
MOST_SVM_CLASSES = 30  # beyond this, a machine for every pair is too slow to try unasked

Images = Sequence[Image.Image]


def square(image: Image.Image, mode: str, side: int = SIDE) -> Array:
    return np.asarray(image.resize((side, side), Image.Resampling.BILINEAR).convert(mode))


def describe(images: Images, features: str) -> Array:
    """A row of numbers for each picture. For eigen-images it is the pixels, which PCA then projects."""
    _check_images(images)
    match features:
        case "eigen":
            return np.array([square(image, "L", SIDE // 2).ravel() for image in images]) / 255
        case "dct":
            return dct_features(np.array([square(image, "L") for image in images]), COEFFICIENTS) / 255
        case "gradients":
            return np.array([gradient_histogram(square(image, "L")).ravel() for image in images])
    return np.array([colour_histogram(square(image, "RGB")) for image in images])


def _projection(features: str, X: Array) -> PCA | None:
    return PCA(min(COMPONENTS, len(X) - 1)).fit(X) if features == "eigen" else None


def _classifier(method: str) -> Classifier:
    return KNN(1) if method == "nearest" else SVM(C=10)


def _check_images(images: Images) -> None:
    if not isinstance(images, Sequence) or {isinstance(image, Image.Image) for image in images} != {True}:
        raise InputError("Pass a list of one or more Pillow images, such as read_images(folder).images.")


def _checked(images: Images, labels: ArrayLike) -> Array:
    _check_images(images)
    y = as_column(labels, len(images), "labels")
    classes, _ = encode_labels(y, len(y))
    if len(classes) < 2:
        raise InputError(f"Every picture is in the class {classes[0]}. Add another, with a folder for each class.")
    if len(classes) > limits.CLASSES:
        raise InputError(f"There are {len(classes):,} classes, and the limit is {limits.CLASSES}. Keep fewer folders.")
    return y


def picture_folds(images: Images, y: Array, folds: int = 5, random_state: Seed = 0) -> Array:
    """Each picture's fold. Copies share one. A class's only picture cannot be tested, and gets −1."""
    copies = group_codes([hash(square(image, "RGB").tobytes()) for image in images], len(y))
    _, codes = encode_labels(y, len(y))
    different = np.bincount(np.unique([codes, copies], axis=1)[0])
    if np.sum(different >= 2) < 2:
        raise InputError("Testing needs two classes with at least two different pictures each. Add more pictures.")
    fold, tested = np.full(len(y), -1), different[codes] >= 2
    fold[tested] = stratified_folds(y[tested], min(folds, len(set(copies[tested]))), copies[tested], random_state)
    return fold


@dataclass(frozen=True, eq=False)
class Trials:
    """The cross-validation of each (features, method), all on the same folds."""

    results: dict[tuple[str, str], CrossValidation]
    rows: Array  # the pictures that were tested

    def best(self, features: str = "auto", method: str = "auto") -> tuple[str, str]:
        """The most accurate pair, or the first of several. A name other than "auto" fixes that half."""
        allowed = [pair for pair in self.results if features in ("auto", pair[0]) and method in ("auto", pair[1])]
        return max(allowed, key=lambda pair: self.results[pair].correct)


def compare_images(
    images: Images, labels: ArrayLike, features: str = "auto", method: str = "auto", random_state: Seed = 0
) -> Trials:
    """Five-fold cross-validation of each kind of feature with each method. Eigen-images are learned in each fold."""
    y = _checked(images, labels)
    fold = picture_folds(images, y, random_state=random_state)
    affordable = list(METHODS) if len(set(y.tolist())) <= MOST_SVM_CLASSES else ["nearest"]
    methods, rows = affordable if method == "auto" else [method], np.flatnonzero(fold >= 0)
    results: dict[tuple[str, str], CrossValidation] = {}
    for kind in track(list(FEATURES) if features == "auto" else [features]):
        X, predicted = describe(images, kind), {name: np.empty_like(y) for name in methods}
        for number in track(np.unique(fold[rows])):
            known, new = X[fold != number], X[fold == number]
            if pca := _projection(kind, known):
                known, new = pca.transform(known), pca.transform(new)
            for name in methods:
                predicted[name][fold == number] = _classifier(name).fit(known, y[fold != number]).predict(new)
        results |= {(kind, name): CrossValidation(y[rows], predicted[name][rows], fold[rows]) for name in methods}
    return Trials(results, rows)


@dataclass(eq=False)
class ImageClassifier:
    """Learn classes from Pillow images of any sizes. It suits aligned, similar pictures.

    features: "eigen", "dct", "gradients" or "colours".
    method: "nearest" or "svm".
    Whichever is "auto" is chosen by cross-validation, which is kept in `trials_`. The choices are in
    `features_` and `method_`.
    """

    features: str = "auto"
    method: str = "auto"
    random_state: Seed = 0

    def fit(self, images: Images, labels: ArrayLike) -> Self:
        check_choice("features", self.features, ("auto", *FEATURES))
        check_choice("method", self.method, ("auto", *METHODS))
        y, self.features_, self.method_ = _checked(images, labels), self.features, self.method
        if "auto" in (self.features, self.method):
            self.trials_ = compare_images(images, y, self.features, self.method, self.random_state)
            self.features_, self.method_ = self.trials_.best()
        X = describe(images, self.features_)
        self.grey_ = all((square(image, "RGB", 16) == square(image, "L", 16)[..., None]).all() for image in images)
        self.pca_ = _projection(self.features_, X)
        X = self.pca_.transform(X) if self.pca_ else X
        self.neighbours_ = KNN(1).fit(X, y)
        self.model_: Any = self.neighbours_ if self.method_ == "nearest" else _classifier(self.method_).fit(X, y)
        self.classes_ = self.model_.classes_
        return self

    def transform(self, images: Images) -> Array:
        """The features (n, d) that the classifier sees."""
        if not hasattr(self, "model_"):
            raise NotFittedError("This ImageClassifier is not fitted yet: call fit first.")
        _check_images(images)
        # A model that has seen no colour judges a colour photo by its greys.
        X = describe([image.convert("L") for image in images] if self.grey_ else images, self.features_)
        return self.pca_.transform(X) if self.pca_ else X

    def predict(self, images: Images) -> Array:
        X = self.transform(images)
        return self.model_.predict(X)

    def nearest(self, images: Images, k: int = 3) -> tuple[Array, Array]:
        """The distances (n, k) to the most similar training pictures, and their positions (n, k)."""
        X = self.transform(images)
        return self.neighbours_.kneighbors(X, min(k, len(self.neighbours_.samples_)))
