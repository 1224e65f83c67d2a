"""The assign step of k-means, made quick. It gives the same answer as measuring every distance.

Each point keeps a lead: how much farther its second-nearest centre is than its nearest. A centre that
moves by δ changes no distance by more than δ, so the lead shrinks by at most the move of the point's own
centre plus the longest move of another. Until the lead is used up, the point needs no look (Hamerly 2010).
"""

import numpy as np

from prcore.cluster.seeding import Cloud
from prcore.primitives.compiled import compiled_any_order
from prcore.primitives.distances import row_blocks
from prcore.validation import Array


class Assignment:
    """Each point's cluster (n,), with each cluster's size (k,) and the sum of its points (k, d)."""

    def __init__(self, cloud: Cloud, centres: Array) -> None:
        self.cloud, n = cloud, len(cloud.X)
        self.labels, self._leads = np.full(n, -1, np.intp), np.empty(n)
        self.sizes, self.sums = np.zeros(len(centres), np.intp), np.zeros(centres.shape)
        self._everyone = np.arange(n)
        self._look_at(self._everyone, centres)

    def reassign(self, centres: Array, moves: Array) -> int:
        """Follow centres that have moved by the distances `moves`. Returns how many points changed cluster."""
        doubtful = _in_doubt(self._leads, self.labels, moves)
        most = len(doubtful) > 0.7 * len(self._everyone)  # then picking them out costs more than it saves
        return self._look_at(self._everyone if most else doubtful, centres)

    def sse(self, centres: Array) -> float:
        """Σ ‖x − μ‖² = Σ ‖x‖² − Σⱼ (2 sumⱼ − nⱼ μⱼ)·μⱼ, unless the clusters are so tight that its digits cancel."""
        total = self.cloud.variance * self.cloud.X.size
        sse = total - float(np.vdot(2 * self.sums - self.sizes[:, None] * centres, centres))
        return sse if sse > 1e-4 * total else float(((self.cloud.X - centres[self.labels]) ** 2).sum())

    def _look_at(self, points: Array, centres: Array) -> int:
        X, lengths, changed = self.cloud.X, self.cloud.lengths, 0
        offsets, whole = np.vecdot(centres, centres), points is self._everyone
        for block in row_blocks(len(points), max(len(centres), min(X.shape[1], 32))):
            rows = points[block]
            x, length = (X[block], lengths[block]) if whole else (X.take(rows, 0, mode="clip"), lengths[rows])
            found = _two_nearest(centres @ x.T, offsets)
            changed += _transfer(X, length, rows, *found, self.labels, self._leads, self.sizes, self.sums)
        return changed


@compiled_any_order
def _two_nearest(products: Array, offsets: Array) -> tuple[Array, Array, Array]:
    """For each column, the row j with the least offsets[j] − 2 products[j], that value, and the next least."""
    k, n = products.shape
    nearest, first, second = np.empty(n, np.intp), np.empty(n), np.empty(n)
    for i in range(n):
        nearest[i], first[i], second[i] = 0, np.inf, np.inf
    for j in range(k):
        offset, row = offsets[j], products[j]
        for i in range(n):  # written with no branch, so that several points go at once
            value, least, next_least = offset - 2 * row[i], first[i], second[i]
            nearest[i] += (j - nearest[i]) & -np.intp(value < least)
            loser = value if value > least else least
            first[i] = value if value < least else least
            second[i] = loser if loser < next_least else next_least
    return nearest, first, second


@compiled_any_order
def _transfer(
    X: Array,
    lengths: Array,
    rows: Array,
    nearest: Array,
    first: Array,
    second: Array,
    labels: Array,
    leads: Array,
    sizes: Array,
    sums: Array,
) -> int:
    """Renew the rows' leads, and carry each row that changes cluster from one sum to the other."""
    for position in range(len(rows)):  # a loop of its own, so that several roots are taken at once
        length = lengths[position]
        second[position] = np.sqrt(abs(length + second[position])) - np.sqrt(abs(length + first[position]))
    changed = 0
    for position in range(len(rows)):
        i, new = np.uintp(rows[position]), nearest[position]  # an unsigned index needs no test for wrapping round
        old, leads[i] = labels[i], second[position]
        if old != new:
            labels[i] = new
            changed += 1
            sizes[new] += 1
            for feature in range(X.shape[1]):
                sums[new, feature] += X[i, feature]
            if old >= 0:
                sizes[old] -= 1
                for feature in range(X.shape[1]):
                    sums[old, feature] -= X[i, feature]
    return changed


@compiled_any_order
def _in_doubt(leads: Array, labels: Array, moves: Array) -> Array:
    """Shorten every lead by what the moves could have cost it, and list the points that have none left."""
    longest, second = 0.0, 0.0
    for move in moves:
        longest, second = max(longest, move), max(second, min(longest, move))
    costs, points, found = np.empty(len(moves)), np.empty(len(leads), np.intp), 0
    for j, own in enumerate(moves):
        costs[j] = own + (second if own == longest else longest)
    for i in range(len(leads)):
        lead = leads[i] - costs[np.uintp(labels[i])]
        leads[i], points[found] = lead, i
        found += lead <= 0
    return points[:found]
