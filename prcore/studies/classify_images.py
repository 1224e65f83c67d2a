"""Your own pictures: read them, compare the features, train, and classify new ones."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from prcore.datasets import labelled
from prcore.errors import InputError
from prcore.evaluate.estimate import Estimate, could_be_luck
from prcore.io.image_set import ImageSet, Sources, read_images
from prcore.pictures import network
from prcore.pictures.classifier import ImageClassifier
from prcore.pictures.comparison import Pair, Trials, compare_images, permutation_test
from prcore.pictures.descriptions import Descriptions, descriptions_of
from prcore.pictures.features import CLASSICAL, EIGEN_SIDE, FEATURES
from prcore.pictures.plan import plan_for
from prcore.studies.faces import PEOPLE, PERSON, face_pictures
from prcore.studies.photo import grey_levels
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array

LONGEST = network.SIDE  # pixels a side that are kept of each upload


@dataclass(frozen=True, eq=False)
class Album(Result):
    labelled: int  # pictures that have a class
    classes: int
    counts: dict[str, int]  # pictures in each class
    notes: tuple[str, ...]
    pictures: ImageSet = field(repr=False)
    example: str = field(default="", repr=False)  # the name of the bundled set, if it is one
    titles: dict[str, str] = field(default_factory=dict, repr=False)  # what to show for a bundled set's labels
    saved: Descriptions | None = field(default=None, repr=False)  # of pictures that are no longer there

    def title(self, label: object) -> str:
        return self.titles.get(str(label), str(label))

    def titled(self, labels: Iterable[object]) -> list[str]:
        return [self.title(label) for label in labels]

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"File": self.pictures.names, "Class": self.pictures.labels})

    def known(self) -> ImageSet:
        if not self.counts:
            raise InputError(msg("No picture has a class. Put each class in a folder of its own."))
        return self.pictures.where(labelled=True)

    def labels(self) -> Array:
        return np.array(self.known().labels, dtype=object)

    def rows_of(self, label: str | None) -> list[int]:
        return [row for row, own in enumerate(self.pictures.labels) if own == label]

    def mixed_rows(self) -> list[int]:
        """One picture of each class, then another of each, and so on."""
        by_class = [self.rows_of(label) for label in (*self.counts, None)]
        return [row for row in chain(*zip_longest(*by_class)) if row is not None]


def numbered(table: pd.DataFrame) -> pd.DataFrame:
    """The table with its rows counted from 1, as a script prints them."""
    return table.set_axis(range(1, len(table) + 1))


def album_of(pictures: ImageSet) -> Album:
    counts = Counter(label for label in pictures.labels if label is not None)
    return Album(counts.total(), len(counts), dict(counts), tuple(pictures.notes), pictures)


def example(name: str = "faces") -> Album:
    """Bundled "faces" or "digits". Each class's last picture has no label, so that there is something to classify."""
    if name == "faces":
        groups: dict[Any, Array] = {who: face_pictures()[who == PERSON] for who in range(1, PEOPLE + 1)}
        titles: dict[Any, str] = {who: msg("Person {number:02}", number=who) for who in groups}
    else:
        digits = labelled("digits")
        ink = np.rint(255 - digits.X * 255 / 16).astype(np.uint8).reshape(-1, 8, 8)
        groups = {digit: ink[digits.y == digit][:31] for digit in digits.classes}
        titles = {digit: msg("Digit {number}", number=digit) for digit in groups}
    labels = {key: title[:] for key, title in titles.items()}  # a slice of a message is its English text
    pictures = ImageSet([], [], [])
    for key, group in groups.items():
        for number, pixels in enumerate(group, 1):
            pictures.images.append(Image.fromarray(pixels))
            pictures.labels.append(labels[key] if number < len(group) else None)
            pictures.names.append(f"{key}/{number}.png")
    return replace(album_of(pictures), example=name, titles={labels[key]: titles[key] for key in groups})


def read(source: Sources | Mapping[str, Sources], encoding: str | None = None) -> Album:
    return album_of(read_images(source, LONGEST, encoding, packed=True))


def read_new(source: Sources, encoding: str | None = None) -> Album:
    """Pictures to classify, whose folders and names are not taken for classes."""
    pictures = read_images({"new": source}, LONGEST, encoding, packed=True)
    return album_of(replace(pictures, labels=[None] * len(pictures.labels)))


def restored(descriptions: Descriptions, labels: Sequence[str], names: Sequence[str]) -> Album:
    """An album from features alone. Its pictures are the few grey pixels from which eigen-images are learned."""
    pixels = grey_levels(255 * descriptions.features["eigen"]).reshape(-1, EIGEN_SIDE, EIGEN_SIDE)
    note = msg("A saved job keeps the features and not the pictures, so they are shown small and grey.")
    pictures = ImageSet([Image.fromarray(square) for square in pixels], list(labels), list(names), [note])
    return replace(album_of(pictures), saved=descriptions)


@dataclass(frozen=True, eq=False)
class Features(Result):
    sizes: dict[str, int]  # how many numbers describe a picture, for each kind of feature
    descriptions: Descriptions = field(repr=False)


def describe_album(album: Album, pretrained: bool = True) -> Features:
    """Turn each labelled picture into numbers. The pretrained network's weights are downloaded at its first use."""
    pictures = album.saved or album.known().images
    plan = plan_for(pictures, album.labels())
    descriptions = descriptions_of(pictures, FEATURES if pretrained else CLASSICAL, plan.groups, plan.test)
    return Features({kind: X.shape[1] for kind, X in descriptions.features.items()}, descriptions)


@dataclass(frozen=True, eq=False)
class Comparison(Result):
    winner: Pair
    correct: int
    tested: int
    balanced: bool  # whether the scores are balanced accuracy
    estimate: Estimate  # for new pictures
    classical: Estimate  # the same, had only the classical features been tried
    pretrained: Estimate | None  # and only the pretrained ones
    baseline: float  # the score of always naming the commonest class
    could_be_luck: bool
    tries: int
    table: pd.DataFrame
    recalls: pd.DataFrame
    copies: int  # pictures that are near copies of an earlier one, a test folder aside
    in_both: tuple[str, ...]  # test pictures that are training pictures too
    score_of_the_rest: float | None  # of the other test pictures, if there are both kinds
    untested: tuple[str, ...]  # classes
    untrained: tuple[str, ...]
    trials: Trials = field(repr=False)


def compare(album: Album, features: Features, seed: int = 0) -> Comparison:
    """Cross-validate every kind of feature with every method."""
    known = album.known()
    trials = compare_images(features.descriptions, album.labels(), tuple(features.sizes), random_state=seed)
    plan = trials.plan
    winner = trials.best()
    rows = trials.rows
    decisions = trials.decisions(winner, rows)
    estimate = trials.estimate()
    rest = np.flatnonzero(plan.test & ~plan.in_both)
    training_groups = plan.groups[~plan.test]
    return Comparison(
        winner=winner,
        correct=decisions.correct,
        tested=len(rows),
        balanced=plan.balanced,
        estimate=estimate,
        classical=trials.estimate("classical"),
        pretrained=trials.estimate("pretrained") if "pretrained" in features.sizes else None,
        baseline=trials.baseline,
        could_be_luck=could_be_luck(
            estimate.score, trials.baseline, plan.codes[rows], plan.groups[rows], plan.balanced
        ),
        tries=len(trials.pairs()),
        table=scores_of_pairs(trials),
        recalls=recalls_of(decisions.truth, decisions.predicted, list(album.counts)),
        copies=len(training_groups) - len(np.unique(training_groups)),
        in_both=tuple(known.names[row] for row in np.flatnonzero(plan.in_both)),
        score_of_the_rest=trials.score(winner, rest).score if plan.in_both.any() and len(rest) else None,
        untested=tuple(np.delete(plan.classes, plan.codes[rows])),
        untrained=tuple(np.delete(plan.classes, plan.codes[~plan.test])),
        trials=trials,
    )


def scores_of_pairs(trials: Trials) -> pd.DataFrame:
    """The scores by which the pairs are ranked, and any from a test folder."""
    rows = []
    for (features, method), result in trials.results.items():
        score = trials.score((features, method), trials.choosing_rows)
        row = {
            "Features": features,
            "Method": method,
            "Correct": result.correct,
            "Accuracy": result.accuracy,
            "Balanced accuracy": result.balanced_accuracy,
            "95% from": score.low,
            "95% to": score.high,
        }
        if trials.tested_apart:
            row["Test folder"] = trials.score((features, method), trials.rows).score
        rows.append(row)
    return numbered(pd.DataFrame(rows))


def recalls_of(truth: Array, predicted: Array, classes: list[str]) -> pd.DataFrame:
    tested = Counter(truth)
    found = Counter(truth[truth == predicted])
    rows = [(label, tested[label], found[label], found[label] / tested[label]) for label in classes if tested[label]]
    return numbered(pd.DataFrame(rows, columns=["Class", "Tested", "Found", "Recall"]))


@dataclass(frozen=True, eq=False)
class Luck(Result):
    shuffles: int
    as_good: int  # shuffles whose winner scored at least as high
    p_value: float
    observed: float
    mean_shuffled: float


def try_luck(features: Features, comparison: Comparison, shuffles: int = 99, seed: int = 0) -> Luck:
    """A permutation test of the whole comparison, the choice of a winner included."""
    test = permutation_test(features.descriptions, comparison.trials, shuffles, seed)
    return Luck(shuffles, test.as_good, test.p_value, test.observed, float(test.shuffled.mean()))


@dataclass(frozen=True, eq=False)
class Mistakes(Result):
    pair: Pair
    wrong: int
    tested: int
    mistakes: pd.DataFrame
    every: pd.DataFrame = field(repr=False)  # the index of both counts the labelled pictures from 1
    classes: list[str] = field(repr=False)
    confusion: Array = field(repr=False)


def find_mistakes(album: Album, comparison: Comparison, features: str = "auto", method: str = "auto") -> Mistakes:
    trials = comparison.trials
    pair = trials.best(features, method)
    decisions = trials.decisions(pair, trials.rows)
    names = album.known().names
    every = pd.DataFrame(
        {"File": [names[row] for row in trials.rows], "Class": decisions.truth, "Taken for": decisions.predicted},
        index=trials.rows + 1,
    )
    mistakes = every[decisions.truth != decisions.predicted]
    classes = sorted({*decisions.truth, *decisions.predicted})
    return Mistakes(pair, len(mistakes), len(every), mistakes, every, classes, decisions.confusion)


@dataclass(frozen=True, eq=False)
class Trained(Result):
    model: ImageClassifier
    reach: float | None  # the distance beyond which a picture is unfamiliar, if it could be measured


def train(album: Album, described: Features, features: str, method: str, seed: int = 0) -> Trained:
    model = ImageClassifier(features, method, seed).fit(described.descriptions, album.labels())
    return Trained(model, model.reach_ if np.isfinite(model.reach_) else None)


@dataclass(frozen=True, eq=False)
class Decisions(Result):
    classified: int
    unfamiliar: int
    table: pd.DataFrame
    order: list[int] = field(repr=False)  # the rows of the table, with the unfamiliar ones first
    images: Sequence[Image.Image] = field(repr=False)
    distances: Array = field(repr=False)  # (new pictures, 3)
    nearest: Array = field(repr=False)  # positions among the labelled pictures, likewise


def classify(album: Album, trained: Trained, new: Album | None = None) -> Decisions:
    """Classify new pictures, or else those in the album that have no label."""
    known = album.known()
    unknown = (new or album).pictures.where(labelled=False)
    predicted, distances, nearest, unfamiliar = trained.model.examine(unknown.images)
    table = pd.DataFrame(
        {
            "File": unknown.names,
            "Prediction": predicted,
            "Nearest training picture": [known.names[row] for row in nearest[:, 0]],
            "Its class": [known.labels[row] for row in nearest[:, 0]],
            "Distance": distances[:, 0],
            "Unfamiliar": unfamiliar,
        }
    )
    order = np.argsort(~unfamiliar, kind="stable").tolist()
    return Decisions(len(table), int(unfamiliar.sum()), numbered(table), order, unknown.images, distances, nearest)
