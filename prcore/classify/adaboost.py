"""AdaBoost: weak learners in turn, each made to attend to the samples that the last got wrong."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier, Seed
from prcore.classify.bayes_rule import cost_table
from prcore.classify.tree.growing import check_limits, grow
from prcore.classify.tree.sorting import sort_columns
from prcore.classify.tree.structure import Tree, shares
from prcore.classify.tree.voting import Committee
from prcore.errors import InputError
from prcore.progress import track
from prcore.validation import Array, check_count, class_priors

LEAST_ERROR = 1e-10  # stands in for 0, whose say would be infinite
HISTORY_CELLS = 1 << 20
RESAMPLINGS = 5  # that a weak learner gets in a round, to do better than chance


def say_of(error: float, k: int = 2) -> float:
    """α = ½ ln((1 − ε) / ε) + ½ ln(k − 1). The second term, 0 for two classes, makes guessing worth nothing."""
    error = max(error, LEAST_ERROR)
    return 0.5 * math.log((1 - error) / error * (k - 1))


def reweigh(weights: Array, wrong: Array, say: float) -> Array:
    """wᵢ ← wᵢ e^(+α) / Z for a sample that the learner got wrong, and wᵢ e^(−α) / Z for one it got right."""
    weights = weights * np.where(wrong, math.exp(say), math.exp(-say))
    return weights / weights.sum()


def _for_resample(template: Classifier, classes: Array, codes: Array, rows: Array) -> dict[str, Any]:
    """The settings that speak of classes or rows, for a learner that sees only these rows, and codes for labels."""
    given, drawn = template.get_params(deep=False), np.unique(codes[rows])
    settings: dict[str, Any] = {}
    if given.get("priors") is not None:
        settings["priors"] = class_priors(given["priors"], classes, codes)[drawn]
    if (costs := cost_table(given.get("costs"), classes)) is not None:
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

    Fitted, with an entry per round: `learners_`, their weighted `errors_` ε and their `says_` α; `history_`,
    the samples' weights before each round and after the last, for as long as they fit in 8 MB.
    `converged_` is true if it stopped because a learner was perfect, or none could beat chance.
    `feature_importances_` (d,) exists for trees.
    """

    n_estimators: int = 50
    max_depth: int = 1
    estimator: Classifier | None = None
    random_state: Seed = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_count("n_estimators", self.n_estimators)
        check_limits(self.max_depth, None)
        if not isinstance(self.estimator, Classifier | None):
            raise InputError(f"estimator must be a prcore classifier, or None for trees, not {self.estimator!r}.")
        X, codes = self._fit_labelled(X, y)
        (n, d), k = X.shape, len(self.classes_)
        learn, weights = self._weak_learning(X, codes), np.full(n, 1 / n)
        learners: list[Any] = []
        errors, says = [], []
        self.history_, self.converged_ = [weights], False
        for _ in track(range(self.n_estimators)):
            for _ in range(1 if self.estimator is None else RESAMPLINGS):
                learner = learn(weights)
                wrong = learner.predict(X) != codes
                error = float(weights @ wrong)  # ε = Σ wᵢ over the mistakes
                if useful := error < 1 - 1 / k - 1e-9:
                    break
            if useful or not learners:
                learners.append(learner)
                errors.append(error)
                says.append(say_of(error, k) if useful else 0.0)
                weights = reweigh(weights, wrong, says[-1])
                if n * (len(learners) + 1) <= HISTORY_CELLS:
                    self.history_.append(weights)
            if not (useful and wrong.any()):
                self.converged_ = True
                break
        self.learners_, self.errors_, self.says_ = learners, np.array(errors), np.array(says)
        if self.estimator is None:
            self.feature_importances_ = shares(self.says_ @ [shares(tree.importances(d)) for tree in learners])
            self.learners_ = [tree.bare() for tree in learners]
        return self

    def _weak_learning(self, X: Array, codes: Array) -> Callable[[Array], Any]:
        """A function from the samples' weights to a fitted weak learner, which predicts class codes."""
        template = self.estimator
        if template is None:
            columns = sort_columns(X)
            return lambda weights: grow(columns, codes, "gini", self.max_depth, weight=weights)
        rng = np.random.default_rng(self.random_state)

        def learn(weights: Array) -> Classifier | Tree:
            rows = rng.choice(len(X), len(X), p=weights)
            if np.ptp(codes[rows]) == 0:  # one class was drawn, and a lone leaf names it
                return grow(sort_columns(X[rows]), codes[rows], "gini").bare()
            seed = {"random_state": int(rng.integers(2**31))} if hasattr(template, "random_state") else {}
            settings = _for_resample(template, self.classes_, codes, rows)
            return template.fresh(**seed, **settings).fit(X[rows], codes[rows])

        return learn

    def _ballots(self, X: Array) -> Iterator[tuple[Array, float]]:
        return ((learner.predict(X), say) for learner, say in zip(self.learners_, self.says_, strict=True))
