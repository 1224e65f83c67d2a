"""Whether the clusters in a table follow one of its columns."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.cluster.rand_index import Pairs
from prcore.io.table import Table
from prcore.studies.groups import Clusters
from prcore.studies.result import Result
from prcore.tabular.agreement import GAP, Agreement, agreement_with, cross_table
from prcore.text.messages import msg, plural
from prcore.validation import Array

MOST_COLOURED = 10  # groups
MOST_TABLED = 40
NO_VALUE = msg("(no value)")


@dataclass(frozen=True, eq=False)
class Against(Result):
    column: str
    adjusted_rand: float
    pairs: Pairs
    notes: tuple[str, ...]
    groups: tuple[str, ...]  # the rows of `counts`
    counts: Array  # (groups, k)
    colours: tuple[str, ...] = field(repr=False)  # the groups that a chart tells apart
    drawn: Array = field(repr=False)  # the place among those of each row that is drawn

    def frame(self) -> pd.DataFrame:
        clusters = {f"cluster {j}": counts for j, counts in enumerate(self.counts.T, 1)}
        return pd.DataFrame({"value": self.groups} | clusters)


def with_the_rare_together(agreement: Agreement, most: int) -> tuple[Array, tuple[str, ...]]:
    """Each row's place among at most so many groups, and their names. Rows with no value are a group too."""
    codes = agreement.codes
    names = list(agreement.groups)
    gaps = codes == GAP
    room = most - int(gaps.any())
    if len(names) > room:
        rare = len(names) - room + 1
        names[room - 1 :] = [plural("({n:,} other value)", "({n:,} other values)", rare)]
        codes = np.minimum(codes, room - 1)
    if gaps.any():
        codes = np.where(gaps, len(names), codes)
        names.append(NO_VALUE)
    return codes, tuple(names)


def against_column(table: Table, clusters: Clusters, column: str) -> Against:
    """Count each value's rows in each cluster. The index counts every value on its own, however rare."""
    agreement = agreement_with(table.frame[column], clusters.labels)
    codes, groups = with_the_rare_together(agreement, MOST_TABLED)
    counts = cross_table(codes, clusters.labels, len(groups))
    codes, colours = with_the_rare_together(agreement, MOST_COLOURED)
    return Against(
        column,
        agreement.adjusted_rand,
        agreement.pairs,
        agreement.notes,
        groups,
        counts,
        colours,
        drawn=codes[clusters.drawn],
    )
