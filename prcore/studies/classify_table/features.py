"""Which features a model relies on, and the table seen in two dimensions."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from prcore.evaluate.calibration import PARTS
from prcore.evaluate.estimate import sample_weights
from prcore.features.pca import PCA
from prcore.io.tables import Table
from prcore.progress import track
from prcore.studies.classify_table.one_model import HeldOut
from prcore.studies.result import Result
from prcore.tabular.encoding import Encoder
from prcore.tabular.examples import sample_rows
from prcore.tabular.plan import ONLY_TRAINS, Plan
from prcore.tabular.training import Trainer
from prcore.validation import Array

MOST_SHUFFLED = 70  # features; among more, others stand in for any one, and shuffling it shows nothing
SHUFFLED_ROWS = 1500
DRAWN_ROWS = 1000
_MOST_CELLS = 5_000_000


@dataclass(frozen=True, eq=False)
class Importance(Result):
    shuffled: bool  # or else it is the share of each feature's variance that lies between the classes
    ranking: pd.DataFrame  # feature and importance, the greatest first
    best_numeric: tuple[str, ...] = field(repr=False)  # two at most


@dataclass(frozen=True, eq=False)
class FlatView(Result):
    pair: tuple[str, ...]  # the two features, or none for principal components
    variance_shares: tuple[float, ...]  # of those components
    points: Array = field(repr=False)  # (rows, 2)
    truth: Array = field(repr=False)
    wrong: Array = field(repr=False)
    rows: Array = field(repr=False)  # their numbers in the file


def importance(plan: Plan, model: Any, held_out: HeldOut) -> Importance:
    """Rank the features by what the model loses without each or, if they are many, each on its own."""
    schema = plan.examples.schema
    shuffled = len(schema.names) <= MOST_SHUFFLED
    values = lost_by_shuffling(plan, model, held_out) if shuffled else share_between_classes(plan)
    order = np.argsort(-values, kind="stable")
    ranking = pd.DataFrame({"feature": [schema.names[j] for j in order], "importance": values[order]})
    numeric = [schema.names[j] for j in order if j not in schema.levels]
    return Importance(shuffled, ranking, tuple(numeric[:2]))


def lost_by_shuffling(plan: Plan, model: Any, held_out: HeldOut) -> Array:
    """The score (d,) lost on held-out rows when one feature's values are shuffled among them."""
    examples = plan.examples
    rule = held_out.rule
    rng = np.random.default_rng(plan.random_state)
    part = np.where(plan.fold == ONLY_TRAINS, ONLY_TRAINS, plan.fold % PARTS)
    parts = np.unique(part[plan.tested])[: 1 if len(plan.tested) > PARTS * SHUFFLED_ROWS else PARTS]
    weights = sample_weights(plan.truth, plan.balanced)
    lost = np.zeros(examples.X.shape[1])
    for number in track(parts):
        trainer = Trainer(plan, np.flatnonzero(part != number))
        fitted = trainer.train(model)
        here = part[plan.tested] == number
        rows = rng.choice(plan.tested[here], SHUFFLED_ROWS // len(parts), p=weights[here] / weights[here].sum())
        X = examples.X[rows]
        scores = []
        for j in track([None, *range(len(lost))]):
            shuffled = X.copy()
            if j is not None:
                shuffled[:, j] = rng.permutation(X[:, j])
            decisions = rule.decide(fitted, trainer.encoder.transform_coded(shuffled))
            scores.append(np.mean(decisions == examples.codes[rows]))
        lost += scores[0] - np.array(scores[1:])
    return lost / len(parts)


def share_between_classes(plan: Plan) -> Array:
    """η² = Σᵢ nᵢ (μᵢ − μ)² / Σ (x − μ)² for each feature. A category gets that of its best level."""
    examples = plan.examples
    rows = sample_rows(examples.codes, SHUFFLED_ROWS, np.random.default_rng(plan.random_state))
    encoder = Encoder(log=plan.log).fit_coded(examples.schema, examples.X, rows)
    sums = np.zeros(encoder.width_)
    squares = np.zeros(encoder.width_)
    of_classes = np.zeros(encoder.width_)  # Σᵢ nᵢ μᵢ²
    for i in track(np.unique(examples.codes[rows])):
        members = rows[examples.codes[rows] == i]
        total = np.zeros(encoder.width_)
        for Z in encoder.in_blocks(examples.X, members):
            total += Z.sum(axis=0)
            squares += np.einsum("ij,ij->j", Z, Z)
        sums += total
        of_classes += total**2 / len(members)
    of_all = sums**2 / len(rows)  # n μ²
    shares = np.zeros(len(examples.schema.names))
    np.maximum.at(shares, encoder.sources_, (of_classes - of_all) / np.maximum(squares - of_all, 1e-9))
    return shares


def flat_view(plan: Plan, held_out: HeldOut, table: Table, pair: tuple[str, ...]) -> FlatView:
    """A sample of the tested rows on a pair of numeric features or, with none, on two principal components."""
    examples = plan.examples
    rng = np.random.default_rng(plan.random_state)
    drawn = sample_rows(plan.truth, DRAWN_ROWS, rng, even=plan.balanced)
    shares: tuple[float, ...] = ()
    if pair:
        columns = np.array([examples.schema.names.index(name) for name in pair])
        points = examples.X[np.ix_(plan.tested[drawn], columns)]
        known = ~np.isnan(points).any(axis=1)
        drawn = drawn[known]
        points = points[known]
    else:
        points, shares = two_components(plan, plan.tested[drawn])
    truth = plan.truth[drawn]
    rows = table.rows[examples.rows[plan.tested[drawn]]]
    return FlatView(pair, shares, points, truth, held_out.decisions[drawn] != truth, rows)


def two_components(plan: Plan, rows: Array) -> tuple[Array, tuple[float, ...]]:
    """The rows' scores (n, 2), and each component's share of the variance."""
    encoder = plan.encoder(rows)
    Z = encoder.transform_coded(plan.examples.X, rows[:: 1 + len(rows) * encoder.width_ // _MOST_CELLS])
    if min(Z.shape) < 2:
        return np.pad(encoder.transform_coded(plan.examples.X, rows)[:, :1], ((0, 0), (0, 1))), (1.0, 0.0)
    pca = PCA(2).fit(Z)
    points = np.vstack([pca.transform(block) for block in encoder.in_blocks(plan.examples.X, rows)])
    return points, tuple(pca.explained_variance_ratio_.tolist())
