"""The permutation test: could the whole comparison have done as well with labels that mean nothing?"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from prcore.evaluate.estimate import in_mixed_group
from prcore.progress import track
from prcore.tabular.comparison import try_models
from prcore.tabular.examples import sample_rows
from prcore.tabular.plan import USUAL_FOLDS, Plan, folds_of
from prcore.validation import Array

MOST_ROWS = 1000
MOST_CELLS = 500_000


@dataclass(frozen=True, eq=False)
class Permutations:
    rows: int
    real: float  # the best model's score with the real labels
    as_good: int  # how many shuffles did as well
    p_value: float
    shuffled: Array = field(repr=False)  # the best model's score in each


def permutation_test(plan: Plan, models: Mapping[str, Any], shuffles: int = 19) -> Permutations:
    """Repeat the comparison, in five folds, with shuffled labels. A large table is tested on a sample."""
    rng = np.random.default_rng(plan.random_state)
    plan = _sample(plan.training or plan, rng)
    codes = plan.examples.codes
    labellings = [codes, *(shuffled_labels(codes, plan.units, rng) for _ in range(shuffles))]
    real, *shuffled = (_best_score(plan, labels, models) for labels in track(labellings))
    as_good = sum(score >= real for score in shuffled)
    return Permutations(len(codes), real, as_good, (1 + as_good) / (1 + shuffles), np.array(shuffled))


def shuffled_labels(codes: Array, units: Array, rng: np.random.Generator) -> Array:
    """Units of one class exchange their labels as wholes. A unit of several classes shuffles its own."""
    _, first, units = np.unique(units, return_index=True, return_inverse=True)
    mixed = in_mixed_group(codes, units)[first]
    of_unit = codes[first]
    of_unit[~mixed] = rng.permutation(of_unit[~mixed])
    within = np.empty_like(codes)
    within[np.argsort(units, kind="stable")] = codes[np.lexsort((rng.random(len(codes)), units))]
    return np.where(mixed[units], within, of_unit[units])


def _sample(plan: Plan, rng: np.random.Generator) -> Plan:
    examples = plan.examples
    most = min(MOST_ROWS, max(100, MOST_CELLS // examples.X.shape[1]))
    rows = sample_rows(examples.codes, most, rng, even=plan.balanced)
    sample = replace(examples, X=examples.X[rows], codes=examples.codes[rows], rows=examples.rows[rows])
    return replace(plan, examples=sample, units=plan.units[rows], tested=np.arange(len(rows)))


def _best_score(plan: Plan, codes: Array, models: Mapping[str, Any]) -> float:
    fold = folds_of(codes, plan.units, USUAL_FOLDS, plan.random_state, [])
    relabelled = replace(plan, examples=replace(plan.examples, codes=codes), fold=fold)
    scores = [trial.measure(plan.balanced).score for trial in try_models(relabelled, models)]
    return float(np.nan_to_num(scores).max())
