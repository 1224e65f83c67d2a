"""AdaBoost: weak learners in turn, each made to attend to the samples that the last got wrong."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier, Seed
from prcore.classify.bayes_rule import cost_table
from prcore.classify.tree.grower import Grower, check_limits
from prcore.classify.tree.structure import Tree, shares
from prcore.classify.tree.voting import Committee
from prcore.errors import InputError
from prcore.progress import track
from prcore.validation import Array, check_count, class_priors

LEAST_ERROR = 1e-10  # stands in for 0, whose vote weight would be infinite
HISTORY_CELLS = 1 << 20
RESAMPLINGS = 5  # that a weak learner gets in a round, to do better than chance

Learning = Callable[[Array], Any]  # from the samples' weights to a fitted weak learner, which predicts class codes


class Round(NamedTuple):
    learner: Any
    error: float
    alpha: float
    weights: Array  # of the samples, after the round


def weighted_error(weights: Array, wrong: Array) -> float:
    """ε = Σ wᵢ over the samples that the learner got wrong. Both arrays are (n,)."""
    return float(weights @ wrong)


def vote_weight(error: float, c: int = 2) -> float:
    """α = ½ ln((1 − ε) / ε) + ½ ln(c − 1) for c classes, or 0 for a learner that is no better than guessing."""
    if error >= 1 - 1 / c - 1e-9:
        return 0.0
    error = max(error, LEAST_ERROR)
    return 0.5 * math.log((1 - error) / error * (c - 1))


def reweigh(weights: Array, wrong: Array, alpha: float) -> Array:
    """The samples' next weights (n,). `wrong` (n,) is true where the learner, of vote weight α, made a mistake."""
    weights = weights * np.where(wrong, math.exp(alpha), math.exp(-alpha))  # wᵢ ← wᵢ e^(±α) / Z
    return weights / weights.sum()  # Z brings the sum back to 1


def adaboost(X: Array, y: Array, c: int, learn: Learning, rounds: int) -> Iterator[Round]:
    """Train weak learners in turn, each on weights that stress the mistakes of the one before."""
    weights = np.full(len(X), 1 / len(X))
    for _ in track(range(rounds)):
        learner = learn(weights)
        wrong = learner.predict(X) != y
        error = weighted_error(weights, wrong)
        alpha = vote_weight(error, c)
        weights = reweigh(weights, wrong, alpha)
        yield Round(learner, error, alpha, weights)
        if alpha == 0 or not wrong.any():  # the learner is useless, or perfect
            return


def weak_trees(X: Array, y: Array, max_depth: int) -> Learning:
    """A tree takes the weights into its class counts. With max_depth 1 it is a stump."""
    return Grower(X, y, "gini", max_depth).grow


def by_resampling(template: Classifier, X: Array, y: Array, classes: Array, rng: np.random.Generator) -> Learning:
    """Any other classifier learns from n samples that are drawn with their weights as probabilities."""

    def learn(weights: Array) -> Classifier | Tree:
        for _ in range(RESAMPLINGS):  # draw again if the learner is no better than guessing
            rows = rng.choice(len(X), len(X), p=weights)
            learner = _fit_to_rows(template, X, y, classes, rows, rng)
            error = weighted_error(weights, learner.predict(X) != y)
            if vote_weight(error, len(classes)) > 0:
                break
        return learner

    return learn


def _fit_to_rows(
    template: Classifier, X: Array, y: Array, classes: Array, rows: Array, rng: np.random.Generator
) -> Classifier | Tree:
    if np.ptp(y[rows]) == 0:  # one class was drawn, and a single leaf names it
        return Grower(X[rows], y[rows], "gini").grow().bare(len(classes))
    settings = _for_resample(template, classes, y, rows)
    if hasattr(template, "random_state"):
        settings["random_state"] = int(rng.integers(2**31))
    return template.fresh(**settings).fit(X[rows], y[rows])


def _for_resample(template: Classifier, classes: Array, codes: Array, rows: Array) -> dict[str, Any]:
    """The settings that speak of classes or rows, for a learner that sees only these rows, and codes for labels."""
    given = template.get_params(deep=False)
    drawn = np.unique(codes[rows])
    settings: dict[str, Any] = {}
    if given.get("priors") is not None:
        settings["priors"] = class_priors(given["priors"], classes, codes)[drawn]
    costs = cost_table(given.get("costs"), classes)
    if costs is not None:
        settings["costs"] = costs[np.ix_(drawn, drawn)]
    if given.get("positive_class") in classes.tolist():
        settings["positive_class"] = classes.tolist().index(given["positive_class"])
    if np.shape(given.get("margins", "ones")) == codes.shape:
        settings["margins"] = np.asarray(given["margins"])[rows]
    return settings


@dataclass(eq=False)
class AdaBoost(Committee):
    """A weighted vote of up to `n_estimators` weak learners. With more than two classes this is SAMME.

    max_depth: of the trees that are the usual weak learners. At 1 they are stumps.
    estimator: another prcore classifier to boost instead. It learns from samples drawn by their weights.

    Fitted, with an entry per round: `learners_`, their weighted `errors_` ε and their vote weights α in
    `says_`; `history_`, the samples' weights before each round and after the last, while they fit in 8 MB.
    `converged_` is true if it stopped because a learner was perfect, or none could beat chance.
    `feature_importances_` (d,) exists for trees.
    """

    n_estimators: int = 50
    max_depth: int = 1
    estimator: Classifier | None = None
    random_state: Seed = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_count("n_estimators", self.n_estimators)
        check_limits(self.max_depth)
        if not isinstance(self.estimator, Classifier | None):
            raise InputError(f"estimator must be a prcore classifier, or None for trees, not {self.estimator!r}.")
        X, codes = self._fit_labelled(X, y)
        n, d = X.shape
        if self.estimator is None:
            learn = weak_trees(X, codes, self.max_depth)
        else:
            learn = by_resampling(self.estimator, X, codes, self.classes_, np.random.default_rng(self.random_state))
        learners: list[Any] = []
        errors = []
        alphas = []
        self.history_ = [np.full(n, 1 / n)]
        for learner, error, alpha, weights in adaboost(X, codes, len(self.classes_), learn, self.n_estimators):
            self.converged_ = alpha == 0 or error == 0
            if alpha > 0 or not learners:  # a useless learner is kept only if there is no other
                learners.append(learner)
                errors.append(error)
                alphas.append(alpha)
                if n * (len(learners) + 1) <= HISTORY_CELLS:
                    self.history_.append(weights)
        self.learners_ = learners
        self.errors_ = np.array(errors)
        self.says_ = np.array(alphas)
        if self.estimator is None:
            importances = shares(np.array([tree.importances(d) for tree in learners]))
            self.feature_importances_ = shares(self.says_ @ importances)
            self.learners_ = [tree.bare(len(self.classes_)) for tree in learners]
        return self

    def _members(self) -> tuple[list[Any], Array]:
        return self.learners_, self.says_
