"""Growing a binary tree: each node takes the question that leaves its two sides least impure.

One search serves three impurities. Let cᵢ be a side's count of class i, and n its size. Then

    n × Gini     = n − Σ cᵢ² / n
    n × entropy  = n log₂ n − Σ cᵢ log₂ cᵢ
    n × variance = Σ y² − c² / n,   where the one "count" c is Σ y.

The first terms of Gini and variance add up to the same over both sides of any cut, and drop out.
"""

import numpy as np

from prcore.classify.tree.sorting import SortedColumns, partition, sort_by_rank, starting_order
from prcore.classify.tree.structure import GrownTree
from prcore.primitives.compiled import compiled_when_ready
from prcore.validation import Array, check_count

TIE = 1e-11  # of a node's size: cuts that differ by less are equally good, and the first one stays


def check_limits(max_depth: int | None, min_samples_leaf: int | None) -> None:
    for name, limit in (("max_depth", max_depth), ("min_samples_leaf", min_samples_leaf)):
        if limit is not None:
            check_count(name, limit)


def grow(
    columns: SortedColumns,
    target: Array,
    criterion: str,
    max_depth: int | None = None,
    min_leaf: int = 1,
    weight: Array | None = None,
    tried: int | None = None,
    seed: int = 1,
) -> GrownTree:
    """A tree for class codes ("gini", "entropy") or for numbers ("variance").

    weight: (n,) floats, whole ones for entropy. tried: how many features a node draws; by default all.
    """
    d, n = columns.values.shape
    weight, tried = np.ones(n) if weight is None else weight, int(tried or d)
    order = starting_order(columns, weight, tried)
    max_depth, min_leaf, numeric = int(min(max_depth or n, n)), int(min(min_leaf, n)), criterion == "variance"
    slot = np.zeros(n, np.uint32) if numeric else target.astype(np.uint32)
    counts = np.arange(weight.sum() + 1 if criterion == "entropy" else 0, dtype=float)
    c_log_c = counts * np.log2(counts.clip(min=1))

    room = 2 * min(order.shape[1], 2 ** min(max_depth, 32))
    links, numbers = np.zeros((5, room), np.uint32), np.zeros((4, room))
    scratch = np.empty((2, slot.max() + 1)), weight.copy(), np.empty(n, bool), np.empty((3, n + 257), np.uint32)
    table = columns.values, columns.rank, order, np.arange(d)
    samples = slot, target.astype(float), weight, c_log_c
    size = _grow(*table, *samples, numeric, max_depth, min_leaf, tried, int(seed), links, numbers, *scratch)
    feature, left, depth, start, end = (column[:size].copy() for column in links)
    threshold, value, total, impurity = (column[:size].copy() for column in numbers)
    value = value if numeric else value.astype(np.intp)
    return GrownTree(feature, threshold, left, value, depth, start, end, total, impurity, order[0].copy())


@compiled_when_ready
def best_cut(
    rows: Array,
    rank: Array,
    slot: Array,
    amount: Array,
    weight: Array,
    c_log_c: Array,
    counts: Array,
    n: float,
    whole: float,
    min_leaf: int,
    best: float,
    tie: float,
) -> tuple[float, int]:
    """Slide a cut along rows sorted by one feature, moving one sample at a time from right to left.

    counts[0] holds the node's cᵢ, and `whole` their Σ cᵢ² or Σ cᵢ log₂ cᵢ. Returns the best score and how
    many rows lie left of that cut, or 0 rows if no cut beats `best`.
    """
    for i in range(counts.shape[1]):
        counts[1, i] = 0.0
    n_left, sum_left, sum_right, cut = 0.0, 0.0, whole, 0
    for i in range(len(rows) - min_leaf):
        row = rows[i]
        moved, left = amount[row], counts[1, slot[row]]
        right = counts[0, slot[row]] - left
        counts[1, slot[row]] = left + moved
        n_left += weight[row]
        if len(c_log_c):  # Σ cᵢ log₂ cᵢ − n log₂ n, over both sides
            sum_left += c_log_c[int(left + moved)] - c_log_c[int(left)]
            sum_right += c_log_c[int(right - moved)] - c_log_c[int(right)]
            score = sum_left - c_log_c[int(n_left)] + sum_right - c_log_c[int(n - n_left)]
        else:  # Σ cᵢ² / n, over both sides
            sum_left += moved * (moved + 2 * left)
            sum_right += moved * (moved - 2 * right)
            score = sum_left / n_left + sum_right / max(n - n_left, 1e-9 * n)  # boosted weights can round to 0
        if score > best + tie and rank[row] != rank[rows[i + 1]] and i + 1 >= min_leaf:
            best, cut = score, i + 1
    return best, cut


@compiled_when_ready
def _count_classes(
    rows: Array, slot: Array, weight: Array, c_log_c: Array, counts: Array
) -> tuple[float, float, float, float]:
    """Fill in each cᵢ. Returns n, Σ cᵢ² or Σ cᵢ log₂ cᵢ, the commonest class and the impurity."""
    for i in range(len(counts)):
        counts[i] = 0.0
    for row in rows:
        counts[slot[row]] += weight[row]
    n, whole, commonest = 0.0, 0.0, 0
    for i in range(len(counts)):
        n += counts[i]
        whole += c_log_c[int(counts[i])] if len(c_log_c) else counts[i] * counts[i]
        if counts[i] > counts[commonest]:
            commonest = i
    return n, whole, float(commonest), (c_log_c[int(n)] - whole) / n if len(c_log_c) else 1 - whole / (n * n)


@compiled_when_ready
def _centre_targets(rows: Array, y: Array, weight: Array, amount: Array) -> tuple[float, float, float, float]:
    """Measure y from the node's mean, so that no digits cancel. Returns n, c² = 0, the mean and the variance."""
    n, total, squares, first = 0.0, 0.0, 0.0, y[rows[0]]
    for row in rows:
        n += weight[row]
        total += weight[row] * (y[row] - first)
    for row in rows:
        deviation = y[row] - first - total / n
        amount[row] = weight[row] * deviation
        squares += amount[row] * deviation
    return n, 0.0, first + total / n, squares / n


@compiled_when_ready
def _grow(
    values: Array,
    rank: Array,
    order: Array,
    features: Array,
    slot: Array,
    y: Array,
    weight: Array,
    c_log_c: Array,
    numeric: bool,
    max_depth: int,
    min_leaf: int,
    tried: int,
    seed: int,
    links: Array,
    numbers: Array,
    counts: Array,
    amount: Array,
    goes_left: Array,
    scratch: Array,
) -> int:
    """Fill in the nodes level by level, and return how many there are."""
    feature, left, depth, start, end = links[0], links[1], links[2], links[3], links[4]
    threshold, value, total, impurity = numbers[0], numbers[1], numbers[2], numbers[3]
    d, size, end[0] = len(values), 1, order.shape[1]
    for node in range(len(left)):
        if node == size:
            break
        low, high = int(start[node]), int(end[node])
        rows = order[0, low:high]
        if numeric:
            counts[0, 0] = 0.0
            n, whole, value[node], impurity[node] = _centre_targets(rows, y, weight, amount)
        else:
            n, whole, value[node], impurity[node] = _count_classes(rows, slot, weight, c_log_c, counts[0])
        total[node], left[node], threshold[node] = n, node, np.inf
        if impurity[node] <= 0 or depth[node] == max_depth or high - low < 2 * min_leaf:
            continue

        best, tie, n_left, last = -np.inf, TIE * n * (impurity[node] if numeric else 1.0), 0, rows[0]
        for turn in range(d):
            if turn >= tried and n_left:
                break
            if tried < d:  # draw a feature that this node has not tried, by Lehmer's generator
                seed = seed * 48271 % 2147483647
                other = turn + seed % (d - turn)
                features[turn], features[other] = features[other], features[turn]
            j = features[turn]
            if len(order) == d:
                ordered = order[j, low:high]
            else:
                ordered = scratch[0, : high - low]
                sort_by_rank(rows, rank[j], ordered, scratch[1], scratch[2])
            if rank[j, ordered[0]] == rank[j, ordered[-1]]:
                continue
            best, cut = best_cut(ordered, rank[j], slot, amount, weight, c_log_c, counts, n, whole, min_leaf, best, tie)
            if cut:
                feature[node], n_left, last = j, cut, ordered[cut - 1]
                below, above = values[j, last], values[j, ordered[cut]]
                midpoint = below / 2 + above / 2
                threshold[node] = midpoint if midpoint < above else below
        if not n_left:
            continue

        for row in rows:
            goes_left[row] = rank[feature[node], row] <= rank[feature[node], last]
        for j in range(1 if depth[node] + 1 == max_depth else len(order)):
            partition(order[j, low:high], goes_left, scratch[1])
        left[node] = size
        depth[size] = depth[size + 1] = depth[node] + 1
        start[size], end[size], start[size + 1], end[size + 1] = low, low + n_left, low + n_left, high
        size += 2
    return size
