"""Your own pictures: read them, compare the features, train, and classify new ones."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from PIL import Image

from prcore.datasets import labelled, load_dataset
from prcore.errors import InputError
from prcore.io.image_set import ImageSet, Sources, read_images
from prcore.pictures.classifier import FEATURES, METHODS, ImageClassifier, Trials, compare_images
from prcore.studies.result import Result
from prcore.validation import Array

LONGEST = 96  # pixels a side that are kept of each upload


@dataclass(frozen=True, eq=False)
class Album(Result):
    counts: dict[str, int]  # pictures in each class
    notes: tuple[str, ...]
    pictures: ImageSet = field(repr=False)

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"File": self.pictures.names, "Class": self.pictures.labels})

    def training(self) -> ImageSet:
        if not self.counts:
            raise InputError("No picture has a class. Put each class in a folder of its own.")
        return self.pictures.where(labelled=True)


def album_of(pictures: ImageSet) -> Album:
    return Album(
        dict(Counter(label for label in pictures.labels if label is not None)), tuple(pictures.notes), pictures
    )


def example(name: str = "faces") -> Album:
    """Bundled "faces" or "digits". Each class's last picture has no label, so that there is something to classify."""
    if name == "faces":
        faces = load_dataset("faces")
        groups = {f"Person {who:02}": faces["images"][faces["subject"] == who] for who in np.unique(faces["subject"])}
    else:
        digits = labelled("digits")
        ink = np.rint(255 - digits.X * 255 / 16).astype(np.uint8).reshape(-1, 8, 8)
        groups = {f"Digit {digit}": ink[digits.y == digit][:31] for digit in digits.classes}
    pictures = ImageSet([], [], [])
    for label, group in groups.items():
        pictures.images.extend(map(Image.fromarray, group))
        pictures.labels.extend([*[label] * (len(group) - 1), None])
        pictures.names.extend(f"{label}/{number}.png" for number in range(1, len(group) + 1))
    return album_of(pictures)


def read(source: Sources | Mapping[str, Sources], encoding: str | None = None) -> Album:
    return album_of(read_images(source, LONGEST, encoding))


@dataclass(frozen=True, eq=False)
class Comparison(Result):
    table: pd.DataFrame
    baseline: float  # the accuracy of always naming the commonest class
    trials: Trials = field(repr=False)


def compare(album: Album, seed: int = 0) -> Comparison:
    """Cross-validate every kind of feature with every method."""
    known = album.training()
    trials = compare_images(known.images, np.array(known.labels, dtype=object), random_state=seed)
    rows = [
        (
            FEATURES[features],
            METHODS[method],
            result.correct,
            result.accuracy,
            *result.interval,
            result.balanced_accuracy,
        )
        for (features, method), result in trials.results.items()
    ]
    columns = ["Features", "Method", "Correct", "Accuracy", "95% from", "95% to", "Balanced accuracy"]
    commonest = max(Counter(known.labels[row] for row in trials.rows).values())
    return Comparison(pd.DataFrame(rows, columns=columns), commonest / len(trials.rows), trials)


@dataclass(frozen=True, eq=False)
class Trained(Result):
    model: ImageClassifier
    reach: float  # the furthest that any training picture is from its nearest neighbour


def train(album: Album, features: str, method: str) -> Trained:
    known = album.training()
    model = ImageClassifier(features, method).fit(known.images, np.array(known.labels, dtype=object))
    distances, _ = model.neighbours_.kneighbors(model.neighbours_.samples_, 2)
    return Trained(model, float(distances.max()))


@dataclass(frozen=True, eq=False)
class Decisions(Result):
    table: pd.DataFrame
    distances: Array = field(repr=False)  # (new pictures, 3)
    nearest: Array = field(repr=False)  # positions among the training pictures, likewise


def classify(album: Album, trained: Trained, new: Album | None = None) -> Decisions:
    """Classify new pictures, or else those in the album that have no label."""
    known, unknown = album.training(), new.pictures if new else album.pictures.where(labelled=False)
    distances, nearest = trained.model.nearest(unknown.images)
    table = {
        "File": unknown.names,
        "Prediction": trained.model.predict(unknown.images),
        "Nearest training picture": [known.names[row] for row in nearest[:, 0]],
        "Its class": [known.labels[row] for row in nearest[:, 0]],
        "Distance": distances[:, 0],
        "Unfamiliar": distances[:, 0] > trained.reach,
    }
    return Decisions(pd.DataFrame(table), distances, nearest)
