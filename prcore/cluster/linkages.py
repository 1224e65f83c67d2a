"""Finding the joins of a hierarchy in about n² steps, where searching all pairs for each would take n³.

Each function returns a point from either side of every join (n − 1, 2), and the joins' levels, in any order.

Two of them follow a chain from a cluster to its nearest, to that one's nearest, and so on until two are
each other's nearest. Those two would join sooner or later whatever happened elsewhere, so they join now.
"""

import numpy as np

from prcore.primitives.compiled import compiled_any_order
from prcore.validation import Array

SINGLE, COMPLETE, AVERAGE, WARD = range(4)


@compiled_any_order
def lance_williams(linkage: int, ca: float, cb: float, ab: float, a: float, b: float, c: float) -> float:
    """The distance from cluster C to A ∪ B, from the three distances and the three sizes before the join."""
    if linkage == SINGLE:
        return min(ca, cb)
    if linkage == COMPLETE:
        return max(ca, cb)
    if linkage == AVERAGE:
        return (a * ca + b * cb) / (a + b)
    return abs((a + c) * ca + (b + c) * cb - c * ab) / (a + b + c)  # Ward's, on squared distances


@compiled_any_order
def by_table(table: Array, linkage: int) -> tuple[Array, Array]:
    """Any linkage, from a table of distances (n, n), which it overwrites.

    Writing down a column is slow, so a row catches up with the joins only when the chain comes to it.
    """
    n = len(table)
    pairs, levels, sizes_then = np.empty((n - 1, 2), np.intp), np.empty(n - 1), np.empty((n - 1, 2))
    sizes, seen, chain, length = np.ones(n), np.zeros(n, np.intp), np.zeros(n + 1, np.intp), 1
    for join in range(n - 1):
        while True:
            a, b = chain[length - 1], chain[max(length - 2, 0)]
            for c in (b, a):
                row = table[c]
                for past in range(seen[c], join):
                    i, j = pairs[past, 0], pairs[past, 1]
                    n_i, n_j = sizes_then[past, 0], sizes_then[past, 1]
                    row[i], row[j] = lance_williams(linkage, row[i], row[j], levels[past], n_i, n_j, sizes[c]), np.inf
                seen[c], row[c] = join, np.inf
            nearest = _least(table[a], n)
            if length > 1 and table[a, nearest] >= min(table[a, b], table[b, a]) * (1 - 1e-14):
                break
            chain[length], length = nearest, length + 1
        a, b, level = min(a, b), max(a, b), table[a, b]
        pairs[join, 0], pairs[join, 1], levels[join] = a, b, level
        n_a, n_b = sizes_then[join, 0], sizes_then[join, 1] = sizes[a], sizes[b]
        for c in range(n):
            table[a, c] = lance_williams(linkage, table[a, c], table[b, c], level, n_a, n_b, sizes[c])
        table[a, b], sizes[a], seen[a] = np.inf, n_a + n_b, join + 1
        length = _shorten(chain, a, b)
    return pairs, levels


@compiled_any_order
def ward(means: Array) -> tuple[Array, Array]:
    """Ward's linkage from the points as columns (d, n), which become the clusters' means."""
    n = means.shape[1]
    pairs, levels, cost = np.empty((n - 1, 2), np.intp), np.empty(n - 1), np.empty(n)
    sizes, member, chain, length = np.ones(n), np.arange(n), np.zeros(n + 1, np.intp), 1
    for left in range(n, 1, -1):  # the clusters that are left fill the first columns
        while True:
            a, b = chain[length - 1], chain[max(length - 2, 0)]
            _squared_distances(means, a, left, cost)
            n_a = sizes[a]
            for c in range(left):
                cost[c] *= 2 * n_a * sizes[c] / (n_a + sizes[c])  # 2 ΔSSE = 2 nₐ n꜀ / (nₐ + n꜀) ‖μₐ − μ꜀‖²
            cost[a] = np.inf
            nearest = _least(cost, left)
            if cost[nearest] >= cost[b] * (1 - 1e-14):
                break
            chain[length], length = nearest, length + 1
        a, b, level, last = min(a, b), max(a, b), cost[b], left - 1
        pairs[n - left, 0], pairs[n - left, 1], levels[n - left] = member[a], member[b], level
        for feature in range(len(means)):
            means[feature, a] += (means[feature, b] - means[feature, a]) * sizes[b] / (sizes[a] + sizes[b])
            means[feature, b] = means[feature, last]
        sizes[a] += sizes[b]
        sizes[b], member[b] = sizes[last], member[last]
        length = _shorten(chain, a, b)
        for link in range(length):
            if chain[link] == last:
                chain[link] = b
    return pairs, levels


@compiled_any_order
def single(points: Array) -> tuple[Array, Array]:
    """Single linkage from the points as columns (d, n), which it reorders: the links of the shortest spanning tree."""
    n = points.shape[1]
    pairs, levels, distances = np.empty((n - 1, 2), np.intp), np.empty(n - 1), np.empty(n)
    name, partner, gap = np.arange(n), np.zeros(n, np.intp), np.full(n, np.inf)
    for new in range(n - 1, 0, -1):  # the points before `new` are still outside the tree
        _squared_distances(points, new, new, distances)
        for c in range(new):
            if distances[c] < gap[c]:
                gap[c], partner[c] = distances[c], name[new]
        a, b = _least(gap, new), new - 1
        pairs[b, 0], pairs[b, 1], levels[b] = partner[a], name[a], gap[a]
        name[a], name[b], partner[a], gap[a] = name[b], name[a], partner[b], gap[b]
        for feature in range(len(points)):
            points[feature, a], points[feature, b] = points[feature, b], points[feature, a]
    return pairs, levels


@compiled_any_order
def _shorten(chain: Array, a: int, b: int) -> int:
    """The chain's length without the two that joined. It starts at cluster 0, which is always there."""
    length = 0
    while chain[length] != a and chain[length] != b:
        length += 1
    return max(length, 1)


@compiled_any_order
def _squared_distances(columns: Array, a: int, count: int, out: Array) -> None:
    """From column `a` to the first `count` columns. Four features go together, to write `out` less often."""
    d = len(columns)
    for c in range(count):
        out[c] = 0.0
    for f in range(0, d - 3, 4):
        p, q, r, s = columns[f], columns[f + 1], columns[f + 2], columns[f + 3]
        pa, qa, ra, sa = p[a], q[a], r[a], s[a]
        for c in range(count):
            out[c] += (p[c] - pa) ** 2 + (q[c] - qa) ** 2 + (r[c] - ra) ** 2 + (s[c] - sa) ** 2
    for f in range(d - d % 4, d):
        p, pa = columns[f], columns[f, a]
        for c in range(count):
            out[c] += (p[c] - pa) ** 2


@compiled_any_order
def _least(values: Array, count: int) -> int:
    """Where the first `count` values are least. None is negative, so their bits sort as they do, and faster."""
    bits = values.view(np.int64)
    least = bits[0]
    for c in range(count):
        least = min(least, bits[c])
    c = 0
    while bits[c] != least:
        c += 1
    return c
