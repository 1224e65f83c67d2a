"""Clusters of rows, set against the values in one of the table's columns."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd

from prcore.cluster.rand_index import Pairs, count_pairs
from prcore.errors import InputError
from prcore.tabular.encoding import as_word
from prcore.tabular.roles import is_numeric
from prcore.text.messages import msg, plural
from prcore.validation import Array

MOST_NUMBERS = 20  # different numbers that count as categories; more are cut into ranges
RANGES = 4
GAP = -1


@dataclass(frozen=True, eq=False)
class Agreement:
    adjusted_rand: float  # over the rows that have a value
    pairs: Pairs  # the first grouping is the clusters
    notes: tuple[str, ...]
    groups: tuple[str, ...] = field(repr=False)  # the column's values, the commonest first, or numbers in order
    codes: Array = field(repr=False)  # (n,) each row's place in `groups`, or GAP
    labels: Array = field(repr=False)  # (n,) each row's cluster, from 0

    @property
    def counts(self) -> pd.DataFrame:
        """The rows of each group (down) in each cluster (across)."""
        counts = cross_table(self.codes, self.labels, len(self.groups))
        return pd.DataFrame(counts, pd.Index(self.groups), range(1, counts.shape[1] + 1))


def cross_table(codes: Array, labels: Array, groups: int) -> Array:
    """Counts (groups, k) of the rows that have a value."""
    k = int(labels.max()) + 1
    known = codes != GAP
    return np.bincount(codes[known] * k + labels[known], minlength=groups * k).reshape(groups, k)


def agreement_with(column: pd.Series, labels: Array) -> Agreement:
    """`labels` (n,) are the rows' clusters, from 0."""
    notes: list[str] = []
    different = column.nunique()
    if different < 2:
        problem = msg("“{column}” has fewer than two different values. Choose another column.", column=column.name)
        raise InputError(problem)
    if not is_numeric(column.dtype):
        codes, groups = _by_word(column)
    elif different <= MOST_NUMBERS:
        codes, numbers = pd.factorize(column, sort=True)
        groups = [as_word(number) for number in numbers.tolist()]
    else:
        codes, groups = _by_range(column.to_numpy(float, na_value=np.nan))
        notes.append(
            msg(
                "The numbers in “{column}” are cut at their quartiles into {n} ranges. If they are codes, read the "
                "column as categories.",
                column=column.name,
                n=len(groups),
            )
        )
    known = codes != GAP
    if not known.all():
        notes.append(
            plural(
                "{n:,} row has no value in “{column}”, and does not count in the index.",
                "{n:,} rows have no value in “{column}”, and do not count in the index.",
                np.sum(~known),
                column=column.name,
            )
        )
    pairs = count_pairs(labels[known], codes[known])
    return Agreement(pairs.adjusted_rand, pairs, tuple(notes), tuple(groups), codes, labels)


def _by_word(column: pd.Series) -> tuple[Array, list[str]]:
    codes, words = pd.factorize(column)
    sizes = np.bincount(codes[codes != GAP])
    commonest = np.argsort(-sizes, kind="stable")
    places = np.argsort(commonest)
    return np.where(codes == GAP, GAP, places[codes]), [as_word(word) for word in words[commonest].tolist()]


def _by_range(values: Array) -> tuple[Array, list[str]]:
    """Equal numbers stay together, so ties can leave fewer ranges, but never only one."""
    known = ~np.isnan(values)
    ordered = np.sort(values[known])
    tops = np.quantile(ordered, np.arange(1, RANGES) / RANGES, method="lower")
    below_greatest = ordered[ordered < ordered[-1]][-1]
    tops = np.unique(np.minimum(tops, below_greatest))
    starts = np.searchsorted(ordered, tops, side="right").tolist()
    names = [_range_name(ordered[start], ordered[end - 1]) for start, end in pairwise([0, *starts, len(ordered)])]
    return np.where(known, np.searchsorted(tops, values), GAP), names


def _range_name(low: float, high: float) -> str:
    if low == high:
        return f"{low:.10g}"
    return msg("{low} to {high}", low=f"{low:.10g}", high=f"{high:.10g}")
