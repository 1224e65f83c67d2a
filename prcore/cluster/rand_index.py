"""How well two groupings of the same points agree, by the pairs of points that both keep together."""

from dataclasses import dataclass

import numpy as np

from prcore.validation import Array


def pairs_within(labels: Array) -> int:
    """The pairs of points that share a label: Σ n(n − 1)/2 over the groups' sizes n."""
    _, sizes = np.unique(labels, return_counts=True)
    return int((sizes * (sizes - 1) // 2).sum())


@dataclass(frozen=True)
class Pairs:
    """Counts of pairs of points."""

    every: int  # N
    in_first: int  # a: together in the first grouping
    in_second: int  # b: together in the second
    in_both: int  # t

    @property
    def by_chance(self) -> float:
        """The pairs that both would keep together if one grouping were shuffled: E = ab / N."""
        return self.in_first * self.in_second / self.every if self.every else 0.0

    @property
    def adjusted_rand(self) -> float:
        """(t − E) / ((a + b)/2 − E): 1 for the same grouping, and about 0 for unrelated ones."""
        if self.in_first == self.in_second == self.in_both:
            return 1.0
        most = (self.in_first + self.in_second) / 2
        return (self.in_both - self.by_chance) / (most - self.by_chance)


def count_pairs(first: Array, second: Array) -> Pairs:
    """Each grouping (n,) gives every point a number from 0."""
    n = len(first)
    cells = first.astype(np.int64) * (int(second.max()) + 1) + second  # a number for each cell of their cross-table
    return Pairs(n * (n - 1) // 2, pairs_within(first), pairs_within(second), pairs_within(cells))
