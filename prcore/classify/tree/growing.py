"""Growing a binary tree: each node takes the split that removes the most impurity.

`grow_nodes` is the method, and `best_split` its heart. Both are compiled, since a tree has thousands of small
nodes. `Grower` prepares their arrays.
"""

from typing import Any, NamedTuple

import numpy as np

from prcore.classify.tree.impurity import entropy, gini, impurity_drop
from prcore.primitives.compiled import compiled_no_new_arrays, compiled_within
from prcore.primitives.cut_scan import NO_CUT, TIE, Cut, entropy_cut, gini_cut, variance_cut
from prcore.primitives.sorted_rows import SortedColumns, in_order_of, partition
from prcore.validation import Array

CRITERIA = ("gini", "entropy", "variance")
GINI, ENTROPY, VARIANCE = range(len(CRITERIA))
NO_FEATURE = -1

Node = Any  # one record of an array of NODE, whose fields are those of a `GrownTree`
WHOLE_FIELDS = [(name, np.int64) for name in ("feature", "left", "depth", "start", "end")]
REAL_FIELDS = [(name, float) for name in ("threshold", "value", "weight", "impurity")]
NODE = np.dtype((np.record, WHOLE_FIELDS + REAL_FIELDS))


class Samples(NamedTuple):
    columns: Array  # (d, n): a row for each feature
    codes: Array  # (n,) each sample's class, from 0
    targets: Array  # (n,) for a regression tree
    weights: Array  # (n,) how much each sample counts
    counts: Array  # (c,) of each class at the present node
    order: Array  # the samples at a node are order[0, node.start : node.end]
    table: SortedColumns  # this and the rest serve only the primitives
    marks: Array
    spare: Array
    spare_counts: Array
    n_log_n: Array


class Rules(NamedTuple):
    criterion: int
    max_depth: int
    min_leaf: int  # samples
    tried: int  # features at each node
    features: Array  # (d,) in the order last drawn
    state: Array  # (1,) of the random generator


@compiled_no_new_arrays
def grow_nodes(samples: Samples, rules: Rules, nodes: Array) -> int:
    """Split one node after another, level by level, from the root nodes[0]. Returns how many nodes there are."""
    made = 1
    i = 0
    while i < made:
        node = nodes[i]
        measure(samples, node, rules.criterion)  # its impurity, and what it would predict as a leaf
        if node.impurity > 0 and node.depth < rules.max_depth:  # or else it is a leaf
            j, threshold = best_split(samples, node, rules)
            if j != NO_FEATURE:
                node.feature = j
                node.threshold = threshold
                node.left = made  # its children join the end of the queue
                share_out(samples, node, rules, nodes[made], nodes[made + 1])  # xⱼ ≤ t goes left
                made += 2
        i += 1
    return made


@compiled_within
def best_split(samples: Samples, node: Node, rules: Rules) -> tuple[int, float]:
    """The feature j and the threshold t for which the split xⱼ ≤ t has the greatest gain.

    `samples` is the training set, `node` says which of its rows are here, and `rules` holds the tree's settings.
    """
    best = (NO_FEATURE, np.inf)
    to_beat = -np.inf
    tie = TIE * node.impurity if rules.criterion == VARIANCE else TIE  # a difference that is only rounding
    for turn in range(len(samples.columns)):
        if turn >= rules.tried and best[0] != NO_FEATURE:  # a forest's tree tries only a few features
            break
        j = draw_feature(rules, turn)  # for a single tree, simply the next feature
        line = in_order_of(j, samples.order, node.start, node.end, samples.table, samples.marks, samples.spare)
        rows = samples.order[line, node.start : node.end]  # that line of `order` has the node's rows, sorted by xⱼ
        cut = best_cut(samples, node, rules, rows, j, to_beat)  # tries every gap between two values of xⱼ
        if cut.place > 0:  # so many of the rows go left
            gain = impurity_drop(node.impurity, cut.sizes, cut.impurities)  # i − Σᵥ (nᵥ / n) iᵥ
            if gain > to_beat:
                below = samples.columns[j, rows[cut.place - 1]]
                above = samples.columns[j, rows[cut.place]]
                best = (j, midpoint(below, above))
                to_beat = gain + tie  # of equally good splits, the first stays
    return best


@compiled_within
def measure(samples: Samples, node: Node, criterion: int) -> None:
    """Find a node's size and impurity, and the value that it predicts if it is a leaf."""
    rows = samples.order[0, node.start : node.end]
    if criterion == VARIANCE:
        node.weight = len(rows)
        node.value, node.impurity = mean_and_variance(samples.targets, rows)
        return
    counts = samples.counts
    counts[:] = 0.0
    for row in rows:
        counts[samples.codes[row]] += samples.weights[row]
    node.weight = counts.sum()
    node.value = commonest(counts)
    node.impurity = gini(counts) if criterion == GINI else entropy(counts)


@compiled_within
def commonest(counts: Array) -> int:
    """The first class with the largest count."""
    best = 0
    for i in range(len(counts)):
        if counts[i] > counts[best]:
            best = i
    return best


@compiled_within
def mean_and_variance(y: Array, rows: Array) -> tuple[float, float]:
    """The mean ȳ of the targets in these rows, and their impurity i = Σ (y − ȳ)² / n."""
    origin = y[rows[0]]  # measuring from one of the targets reduces rounding error
    total = 0.0
    for row in rows:
        total += y[row] - origin
    mean = total / len(rows)
    squares = 0.0
    for row in rows:
        deviation = y[row] - origin - mean
        squares += deviation * deviation
    return origin + mean, squares / len(rows)


@compiled_within
def best_cut(samples: Samples, node: Node, rules: Rules, rows: Array, j: int, to_beat: float) -> Cut:
    """The best place to cut a node's rows, which are sorted by feature j. It need find none with a lesser gain."""
    x = samples.columns[j]
    if x[rows[0]] == x[rows[-1]]:
        return NO_CUT
    most = node.impurity - to_beat  # that a useful cut could leave
    if rules.criterion == VARIANCE:
        return variance_cut(rows, x, samples.targets, node.value, rules.min_leaf, most)
    y = samples.codes
    left = samples.spare_counts
    if rules.criterion == GINI:
        return gini_cut(rows, x, y, samples.weights, samples.counts, left, rules.min_leaf, most)
    return entropy_cut(rows, x, y, samples.weights, samples.counts, left, rules.min_leaf, samples.n_log_n)


@compiled_within
def midpoint(below: float, above: float) -> float:
    """A threshold t with below ≤ t < above, even for the largest or the closest of numbers."""
    middle = below / 2 + above / 2
    return middle if middle < above else below


@compiled_within
def draw_feature(rules: Rules, turn: int) -> int:
    """The next feature for a node to try: each in turn, or in a forest a random one that it has not tried."""
    features = rules.features
    d = len(features)
    if rules.tried < d:
        rules.state[0] = rules.state[0] * 48271 % 2147483647  # Lehmer's generator
        other = turn + rules.state[0] % (d - turn)
        features[turn], features[other] = features[other], features[turn]
    return features[turn]


@compiled_within
def share_out(samples: Samples, node: Node, rules: Rules, left: Node, right: Node) -> None:
    """Give the node's samples with xⱼ ≤ t to its left child, and the others to its right child."""
    order = samples.order
    if node.depth + 1 == rules.max_depth:  # the children will be leaves, so one feature's order is enough
        order = order[:1]
    middle = partition(order, node.start, node.end, samples.columns[node.feature], node.threshold, samples.spare)
    left.start = node.start
    left.end = middle
    left.depth = node.depth + 1
    right.start = middle
    right.end = node.end
    right.depth = node.depth + 1
