"""The score that new samples would get, from decisions on held-out ones.

Throughout, `truth` (n,) holds class codes from 0, `right` says which decisions were right, and `groups` (n,)
gives one number to the samples that are not independent, such as repeat measurements of one specimen.
"""

from dataclasses import dataclass

import numpy as np

from prcore.base import Seed
from prcore.evaluate.metrics import accuracy_interval
from prcore.validation import Array

UNEVEN = 3  # classes are uneven if the largest has more than this many times the samples of the smallest
RESAMPLES = 500
# The bootstrap takes decisions as independent, but folds share training rows. On shuffled labels, the luck of
# winning is this many times what it finds.
_DEPENDENCE = 1.25
_SOLID = 5  # independent samples of a class, which is one for each fold
_CAUTION = 3  # imagined groups that are right or wrong as wholes, so that a few real ones cannot show otherwise
_MOST_GROUPS = 1000  # more are resampled in bundles, which gives the same spread


@dataclass(frozen=True)
class Estimate:
    """An accuracy or a balanced accuracy, with its 95% interval."""

    score: float
    low: float
    high: float
    independent: float  # the number of independent samples that the test is worth

    def clearly_beats(self, other: "Estimate") -> bool:
        """Whether the 95% interval of the difference, by Newcombe's method, lies above 0."""
        doubt = np.hypot(self.score - self.low, other.high - other.score)
        return bool(self.score - other.score > doubt)


def is_uneven(truth: Array, groups: Array | None = None) -> bool:
    """Whether plain accuracy would reward a classifier for ignoring a class.

    A stray class of a few independent samples does not settle it, if two others can: its recall is mostly chance.
    """
    sizes = np.bincount(truth)
    independent = sizes if groups is None else np.bincount(np.unique(groups * len(sizes) + truth) % len(sizes))
    solid = independent >= _SOLID
    sizes = sizes[solid] if solid.sum() >= 2 else sizes[sizes > 0]
    return bool(sizes.max() > UNEVEN * sizes.min())


def sample_weights(truth: Array, balanced: bool) -> Array:
    """Each sample's part (n,) in the score: 1/n for accuracy, and 1/(c nᵢ) for balanced accuracy."""
    weights = 1 / np.bincount(truth)[truth] if balanced else np.ones(len(truth))
    return weights / weights.sum()


def estimate(right: Array, truth: Array, groups: Array | None = None, balanced: bool = False) -> Estimate:
    """The score of one classifier, whose decisions were `right` (n,)."""
    weights = sample_weights(truth, balanced)
    return _with_interval(float(weights @ right), independent_samples(right, weights, groups))


def estimate_of_best(
    right: Array, truth: Array, groups: Array | None = None, balanced: bool = False, random_state: Seed = 0
) -> tuple[int, Estimate]:
    """Which of m classifiers is best, from `right` (m, n), and its score without the luck of having won."""
    weights = sample_weights(truth, balanced)
    scores = np.array([weights @ row for row in right]).round(12)
    best = int(scores.argmax())
    hits, sizes = _by_group(right, truth if balanced else np.zeros_like(truth), groups, random_state)
    luck = luck_of_winning(hits, sizes, best, np.random.default_rng(random_state))
    n = independent_samples(right[best], weights, groups)
    n = 1 / (1 / n + luck**2)  # the luck is itself known only to within half its size
    return best, _with_interval(scores[best] - luck, n)


def could_be_luck(
    score: float, chance: float, truth: Array, groups: Array | None = None, balanced: bool = False
) -> bool:
    """Whether a score is within three standard errors of chance. A group of one class counts as one sample.

    Two would be too few: cross-validated scores vary more than a binomial's, since the folds share training rows.
    """
    parts = sample_weights(truth, balanced)
    if groups is not None:
        mixed = in_mixed_group(truth, groups)
        parts = np.append(parts[mixed], np.bincount(groups[~mixed], parts[~mixed]))
    n = max(1.0, float(1 / (parts @ parts)))
    return accuracy_interval(score * n, n, z=3)[0] <= chance


def in_mixed_group(truth: Array, groups: Array) -> Array:
    """Which samples (n,) are in a group that has more than one class."""
    some_class = np.zeros(groups.max() + 1, int)
    some_class[groups] = truth
    return (np.bincount(groups, truth != some_class[groups]) > 0)[groups]


def luck_of_winning(hits: Array, sizes: Array, best: int, rng: np.random.Generator) -> float:
    """Bootstrap bias correction (Tsamardinos, Greasidou and Borboudakis, 2018).

    Draw the g groups with replacement, choose a winner on those drawn, and score it on those left out.
    `hits` (m, g, c) counts each classifier's right decisions among the `sizes` (g, c) of each group and class.
    """
    g = len(sizes)
    drawn = rng.multinomial(g, np.full(g, 1 / g), RESAMPLES)
    winners = _scores(drawn, hits, sizes).argmax(axis=0)
    left_out = _scores(drawn == 0, hits, sizes)
    shortfall = left_out[best] - left_out[winners, np.arange(RESAMPLES)]
    return _DEPENDENCE * max(0.0, float(shortfall.mean()))


def _scores(counts: Array, hits: Array, sizes: Array) -> Array:
    """Each classifier's mean recall (m, resamples), when each group is taken `counts` (resamples, g) times."""
    counts = counts.astype(float)
    samples = counts @ sizes
    recall = (counts @ hits) / np.maximum(samples, 1)
    return recall.sum(axis=2) / np.maximum(np.count_nonzero(samples, axis=1), 1)


def _by_group(right: Array, classes: Array, groups: Array | None, random_state: Seed) -> tuple[Array, Array]:
    """The right decisions (m, g, c) and the samples (g, c) of each group and class."""
    members = np.arange(len(classes)) if groups is None else np.unique(groups, return_inverse=True)[1]
    bundles = np.random.default_rng(random_state).permutation(members.max() + 1) % _MOST_GROUPS
    g = bundles.max() + 1
    c = classes.max() + 1
    cells = bundles[members] * c + classes
    hits = np.array([np.bincount(cells, row, g * c) for row in right])
    return hits.reshape(-1, g, c), np.bincount(cells, minlength=g * c).reshape(g, c).astype(float)


def independent_samples(right: Array, weights: Array, groups: Array | None) -> float:
    """What a test is worth: n = 1 / Σ w² over the samples, or as little as that over the groups.

    It is the latter if each group is right or wrong as a whole, and more as far as the groups are seen not to be.
    """
    samples = float(1 / (weights @ weights))
    if groups is None:
        return samples
    parts = np.bincount(groups, weights)
    wholes = 1 / (parts @ parts)
    score = weights @ right
    errors = np.bincount(groups, weights * (right - score))
    seen = wholes * (errors @ errors) / (score * (1 - score)) if 1e-9 < score < 1 - 1e-9 else 1.0
    together = (wholes * seen + _CAUTION) / (wholes - 1 + _CAUTION)  # 1 if groups are right or wrong as wholes
    return min(samples, float(wholes / min(1.0, together)))


def _with_interval(score: float, independent: float) -> Estimate:
    n = max(1.0, round(float(independent), 6))
    score = float(np.clip(round(score, 12), 0, 1))
    return Estimate(score, *accuracy_interval(score * n, n), n)
