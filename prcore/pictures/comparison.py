"""Trying each kind of feature with each method, on pictures that were held out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Seed
from prcore.errors import InputError
from prcore.evaluate.calibration import Calibration
from prcore.evaluate.cross_validation import CrossValidation
from prcore.evaluate.estimate import Estimate, estimate, estimate_of_best
from prcore.pictures.descriptions import Descriptions, Pictures, descriptions_of
from prcore.pictures.features import CLASSICAL, FEATURES
from prcore.pictures.holding_out import Candidate, Described, hold_out, reach_of
from prcore.pictures.methods import METHODS, MOST_SVM_CLASSES
from prcore.pictures.plan import NO_FOLD, Plan, plan_for, shuffled_codes
from prcore.progress import track
from prcore.text.messages import msg
from prcore.validation import Array, check_count

Pair = tuple[str, str]  # (features, method)


@dataclass(frozen=True, eq=False)
class Trials:
    """What each (features, method) decided about the pictures that it had not seen."""

    plan: Plan = field(repr=False)
    decided: dict[Pair, Array] = field(default_factory=dict, repr=False)  # class codes (n,) of those held out
    calibrations: dict[Pair, Calibration] = field(default_factory=dict, repr=False)  # only for uneven classes
    reach: dict[str, float] = field(default_factory=dict)  # by features, beyond which a picture is unfamiliar
    nested: list["Trials"] = field(default_factory=list, repr=False)  # the same, with each fold as a test folder

    def add(self, candidate: Candidate) -> None:
        """Try one more pair."""
        pair = (candidate.described.features, candidate.method)
        for trials in track([self, *self.nested]):
            trials.decided[pair], calibration = hold_out(candidate, trials.plan)
            if calibration:
                trials.calibrations[pair] = calibration

    @property
    def choosing_rows(self) -> Array:
        """The pictures that choose the winner: those of cross-validation, or the test folder if there are none."""
        rows = np.flatnonzero(self.plan.fold != NO_FOLD)
        return rows if len(rows) else self.rows

    @property
    def rows(self) -> Array:
        """The pictures that give the final score: a test folder's, or else those of cross-validation."""
        plan = self.plan
        return np.flatnonzero(plan.test if plan.test.any() else plan.fold != NO_FOLD)

    @property
    def tested_apart(self) -> bool:
        """Whether the final score comes from a test folder that had no part in choosing the winner."""
        return bool(self.plan.test.any() and self.plan.folds)

    @property
    def results(self) -> dict[Pair, CrossValidation]:
        """The decisions by which the pairs are ranked."""
        return {pair: self.decisions(pair, self.choosing_rows) for pair in self.decided}

    def decisions(self, pair: Pair, rows: Array) -> CrossValidation:
        plan = self.plan
        truth = plan.classes[plan.codes[rows]]
        return CrossValidation(truth, plan.classes[self.decided[pair][rows]], plan.fold[rows].clip(min=0))

    def score(self, pair: Pair, rows: Array) -> Estimate:
        """One pair's accuracy on some pictures, or its balanced accuracy if the classes are uneven."""
        plan = self.plan
        return estimate(self._right(pair, rows), plan.codes[rows], plan.groups[rows], plan.balanced)

    def pairs(self, features: str = "auto", method: str = "auto") -> list[Pair]:
        """The pairs to choose from. A name other than "auto" fixes that half; "classical" leaves out the network."""
        kinds: Collection[str] = [features]
        if features == "auto":
            kinds = FEATURES
        elif features == "classical":
            kinds = CLASSICAL
        return [(kind, name) for kind, name in self.decided if kind in kinds and method in ("auto", name)]

    def best(self, features: str = "auto", method: str = "auto") -> Pair:
        """The pair with the highest score, or the first of several."""
        return max(self.pairs(features, method), key=lambda pair: self.score(pair, self.choosing_rows).score)

    def estimate(self, features: str = "auto", method: str = "auto") -> Estimate:
        """The score that the best pair would get on new pictures. Its own score is partly the luck of winning."""
        plan = self.plan
        rows = self.rows
        own = self.score(self.best(features, method), rows)
        if self.tested_apart or len(self.pairs(features, method)) == 1:
            return own
        if not self.nested:  # there are many pictures, or a test folder had to choose the winner as well
            right = np.array([self._right(pair, rows) for pair in self.pairs(features, method)])
            return estimate_of_best(right, plan.codes[rows], plan.groups[rows], plan.balanced)[1]
        right = np.zeros(len(plan.codes), dtype=bool)
        for inner in self.nested:  # each fold is classified by the pair that the other folds chose
            right[inner.rows] = inner._right(inner.best(features, method), inner.rows)
        nested = estimate(right[rows], plan.codes[rows], plan.groups[rows], plan.balanced)
        return nested if nested.score < own.score else own

    @property
    def baseline(self) -> float:
        """The score of always naming the commonest class."""
        sizes = np.bincount(self.plan.codes[self.rows])
        if self.plan.balanced:
            return 1 / int(np.count_nonzero(sizes))
        return float(sizes.max() / sizes.sum())

    def _right(self, pair: Pair, rows: Array) -> Array:
        return self.decided[pair][rows] == self.plan.codes[rows]


def compare_images(
    pictures: Pictures,
    labels: ArrayLike,
    kinds: Sequence[str] = CLASSICAL,
    method: str = "auto",
    random_state: Seed = 0,
    test: ArrayLike | None = None,
) -> Trials:
    """Five-fold cross-validation of each kind of feature with each method, and then a test folder if there is one."""
    plan = plan_for(pictures, labels, test, random_state)
    return try_pairs(descriptions_of(pictures, kinds, plan.groups, plan.test), plan, method)


def try_pairs(descriptions: Descriptions, plan: Plan, method: str = "auto") -> Trials:
    if not plan.splits:
        raise InputError(
            msg(
                "Testing needs two classes with at least two different pictures each. Near copies count as one. "
                "Add more pictures."
            )
        )
    methods: Sequence[str] = [method]
    if method == "auto":
        methods = METHODS if len(plan.classes) <= MOST_SVM_CLASSES else ["nearest"]
    is_a_contest = len(descriptions.features) * len(methods) > 1
    inner_plans = plan.inner_plans() if is_a_contest else []
    trials = Trials(plan, nested=[Trials(inner) for inner in inner_plans])
    for kind, X in track(descriptions.features.items()):
        described = Described(X, kind)
        trials.reach[kind] = reach_of(described, plan)
        for name in track(methods):
            trials.add(Candidate(described, name, plan))
    return trials


@dataclass(frozen=True, eq=False)
class Permutations:
    observed: float  # the winner's score
    shuffled: Array  # (shuffles,) the winner's score with each shuffle of the labels
    as_good: int  # how many of those are at least as high
    p_value: float


def permutation_test(images: Pictures, trials: Trials, shuffles: int = 99, random_state: Seed = 0) -> Permutations:
    """Repeat the whole comparison with shuffled labels, to see how often luck alone does as well."""
    check_count("shuffles", shuffles)
    rng = np.random.default_rng(random_state)
    descriptions = descriptions_of(images, trials.reach, trials.plan.groups, trials.plan.test)
    described = {kind: Described(X, kind) for kind, X in descriptions.features.items()}
    shuffled = np.empty(shuffles)
    for i in track(range(shuffles)):
        again = Trials(replace(trials.plan, codes=shuffled_codes(trials.plan, rng)))
        for kind, method in track(trials.pairs()):
            again.add(Candidate(described[kind], method, again.plan))
        shuffled[i] = _winning_score(again)
    observed = _winning_score(trials)
    as_good = int(np.count_nonzero(shuffled >= observed))
    return Permutations(observed, shuffled, as_good, (as_good + 1) / (shuffles + 1))


def _winning_score(trials: Trials) -> float:
    return trials.score(trials.best(), trials.rows).score
