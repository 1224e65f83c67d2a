"""One split of the samples, at each threshold on one feature in turn."""

from dataclasses import dataclass, field

import numpy as np

from prcore.classify.tree.impurity import threshold_gains
from prcore.errors import InputError
from prcore.studies.result import Result
from prcore.studies.trees.binary import Working, symbols_of, work_out
from prcore.studies.trees.outline import threshold_in_words
from prcore.studies.two_features import MADE_UP, Points, Sample, TwoFeatures, load_classes
from prcore.text.messages import msg
from prcore.validation import Array

TEN_POINTS = Points(
    (
        (1, 2, "A"),
        (2, 5, "A"),
        (3, 1, "A"),
        (4, 4, "A"),
        (5, 2, "B"),
        (6, 4, "B"),
        (7, 6, "A"),
        (8, 1, "B"),
        (9, 5, "B"),
        (10, 3, "B"),
    ),
    origin=MADE_UP,
)


@dataclass(frozen=True, eq=False)
class Scan(Result):
    feature: int  # 0 for x₁ and 1 for x₂
    criterion: str
    thresholds: Array
    gains: Array
    sample: Sample = field(repr=False)
    symbols: tuple[str, str] = field(repr=False)

    @property
    def symbol(self) -> str:
        return self.symbols[self.feature]

    def written(self, threshold: float) -> str:
        return threshold_in_words(threshold, self.sample.X[:, self.feature])


def scan_feature(data: TwoFeatures, feature: int, criterion: str = "gini") -> Scan:
    sample = load_classes(data)
    _, codes = np.unique(sample.y, return_inverse=True)
    thresholds, gains = threshold_gains(sample.X[:, feature], codes, criterion)
    if len(thresholds) == 0:
        raise InputError(msg("Every sample has the same value of this feature, so choose the other one."))
    return Scan(feature, criterion, thresholds, gains, sample, symbols_of(data))


@dataclass(frozen=True, eq=False)
class Split(Result):
    tried: int  # thresholds, from the lowest
    samples: int
    threshold: float | None  # the latest; None before the first
    best: int  # the position of the best of those tried
    classes: tuple[str, ...]  # in the order of the counts
    working: Working


def split_at(scan: Scan, tried: int) -> Split:
    """The split at a threshold, counting from 1. At 0 there is none."""
    sample = scan.sample
    is_of_class = sample.y[:, None] == np.array(sample.present)
    counts = is_of_class.sum(axis=0)
    if tried == 0:
        unsplit = work_out(counts, np.empty((0, len(counts))), scan.criterion)
        return Split(0, len(sample.y), None, 0, sample.present, unsplit)
    threshold = float(scan.thresholds[tried - 1])
    yes = is_of_class[sample.X[:, scan.feature] <= threshold].sum(axis=0)
    working = work_out(counts, np.array([yes, counts - yes]), scan.criterion)
    return Split(tried, len(sample.y), threshold, int(scan.gains[:tried].argmax()), sample.present, working)
