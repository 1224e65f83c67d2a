"""Which features a model relies on, and the table seen in two dimensions."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from prcore.features.pca import PCA
from prcore.studies.result import Result
from prcore.tabular.comparison import fitted_folds
from prcore.tabular.encoding import Encoder
from prcore.tabular.examples import sample_rows
from prcore.tabular.plan import Plan
from prcore.validation import Array

MOST_SHUFFLED = 70  # features; among more, others stand in for any one, and shuffling it shows nothing
SHUFFLED_ROWS, DRAWN_ROWS = 1500, 1000


@dataclass(frozen=True, eq=False)
class Importance(Result):
    shuffled: bool  # or else it is the share of each feature's variance that lies between the classes
    ranking: pd.DataFrame  # feature and importance, the greatest first


@dataclass(frozen=True, eq=False)
class FlatView(Result):
    axes: tuple[str, str]
    tested: Array = field(repr=False)  # which of the tested rows are drawn
    points: Array = field(repr=False)  # (rows, 2)


def importance(plan: Plan, model: Any, scale: bool) -> Importance:
    """The accuracy lost on held-out rows when one feature's values are shuffled among them."""
    examples, rng = plan.examples, np.random.default_rng(plan.random_state)
    d = len(examples.schema.names)
    lost, tried = np.zeros(d), 0
    if d <= MOST_SHUFFLED:
        fold = np.where(plan.fold < 0, plan.fold, plan.fold % 5)
        enough = 1 if len(plan.tested) > 5 * SHUFFLED_ROWS else 5
        for classifier, held_out in islice(fitted_folds(plan, model, scale, fold), enough):
            rows = np.resize(rng.permutation(held_out), SHUFFLED_ROWS // enough)  # a few rows are used many times
            X, truth = examples.X[rows], examples.classes[examples.codes[rows]]
            right = np.sum(classifier.predict_coded(X) == truth)
            for j in range(d):
                shuffled = X.copy()
                shuffled[:, j] = rng.permutation(X[:, j])
                lost[j] += right - np.sum(classifier.predict_coded(shuffled) == truth)
            tried += len(rows)
    values = lost / tried if tried else share_between_classes(plan)
    ranking = pd.DataFrame({"feature": examples.schema.names, "importance": values})
    return Importance(bool(tried), ranking.sort_values("importance", ascending=False, kind="stable", ignore_index=True))


def share_between_classes(plan: Plan) -> Array:
    """η² = Σᵢ nᵢ (mᵢ − m)² / Σ (x − m)² for each feature. A category gets that of its best level."""
    examples = plan.examples
    rows = sample_rows(examples.codes, SHUFFLED_ROWS, np.random.default_rng(plan.random_state))
    encoder = Encoder().fit_coded(examples.schema, examples.X[rows])
    Z, codes = encoder.transform_coded(examples.X[rows]), examples.codes[rows]
    Z -= Z.mean(axis=0)
    between = sum(np.sum(codes == i) * Z[codes == i].mean(axis=0) ** 2 for i in np.unique(codes))
    shares = np.zeros(len(examples.schema.names))
    np.maximum.at(shares, encoder.sources_, between / np.maximum((Z**2).sum(axis=0), 1e-12))
    return shares


def flat_view(plan: Plan, scale: bool, pair: tuple[str, ...]) -> FlatView:
    """A sample of the tested rows on a pair of numeric features or, with none, on two principal components."""
    examples = plan.examples
    tested = sample_rows(plan.truth, DRAWN_ROWS, np.random.default_rng(plan.random_state))
    X = examples.X[plan.tested[tested]]
    if pair:
        points = X[:, [examples.schema.names.index(name) for name in pair]]
        known = ~np.isnan(points).any(axis=1)
        return FlatView((pair[0], pair[1]), tested[known], points[known])
    Z = Encoder(scale).fit_coded(examples.schema, X).transform_coded(X)
    Z = np.pad(Z, ((0, max(0, 2 - len(Z))), (0, max(0, 2 - Z.shape[1]))))
    pca = PCA(2).fit(Z)
    first, second = (
        f"Component {i + 1} ({share:.0%} of the variance)" for i, share in enumerate(pca.explained_variance_ratio_)
    )
    return FlatView((first, second), tested, pca.transform(Z)[: len(X)])
