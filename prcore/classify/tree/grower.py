"""Preparing a table once, for growing any number of trees on it."""

import numpy as np

from prcore.classify.tree.growing import CRITERIA, ENTROPY, NODE, VARIANCE, Rules, Samples, grow_nodes
from prcore.classify.tree.structure import GrownTree
from prcore.primitives.cut_scan import n_log_n_table
from prcore.primitives.sorted_rows import no_marks, order_room, sort_columns, spare_room, start_order
from prcore.validation import Array, check_count


class Grower:
    """Grows trees for class codes ("gini", "entropy") or for numbers ("variance").

    tried: how many features a node draws at random; by default it tries all.
    """

    def __init__(
        self,
        X: Array,
        y: Array,
        criterion: str,
        max_depth: int | None = None,
        min_leaf: int = 1,
        tried: int | None = None,
    ) -> None:
        n, d = X.shape
        self._features = np.arange(d, dtype=np.int64)
        self._rules = Rules(
            criterion=CRITERIA.index(criterion),
            max_depth=int(min(max_depth or n, n)),
            min_leaf=int(min(min_leaf, n)),
            tried=int(tried or d),
            features=self._features.copy(),
            state=np.empty(1, np.int64),
        )
        self._samples = _samples(X, y, self._rules)
        most_leaves = min(n, 2 ** min(self._rules.max_depth, 32))
        leaves = np.zeros(2 * most_leaves, NODE)  # every node is a leaf until it is split
        leaves["threshold"] = np.inf
        leaves["left"] = np.arange(len(leaves))
        self._leaves = leaves.view(np.uint8)  # NumPy copies bytes much sooner than records
        self._room = self._leaves.copy()
        self._nodes = self._room.view(NODE)
        self._fields = {name: self._nodes[name] for name in NODE.names or ()}

    def grow(self, weights: Array | float = 1.0, seed: int = 1) -> GrownTree:
        """A tree. The samples' weights (n,) are for class codes only, and must be whole for entropy."""
        samples = self._samples
        samples.weights[:] = weights
        if self._rules.criterion == ENTROPY and samples.weights.sum() >= len(samples.n_log_n):
            samples = self._samples = samples._replace(n_log_n=n_log_n_table(int(samples.weights.sum())))
        self._rules.features[:] = self._features
        self._rules.state[0] = seed
        present = self._fields["end"][0] = start_order(samples.table, samples.weights, samples.order)
        made = grow_nodes(samples, self._rules, self._nodes)
        tree = self._copy_out(made, samples.order[0, :present])
        used = made * NODE.itemsize
        self._room[:used] = self._leaves[:used]  # ready for the next tree
        return tree

    def _copy_out(self, made: int, rows: Array) -> GrownTree:
        fields = self._fields
        return GrownTree(
            feature=fields["feature"][:made].astype(np.uint32),
            threshold=fields["threshold"][:made].copy(),
            left=fields["left"][:made].astype(np.uint32),
            value=fields["value"][:made].astype(float if self._rules.criterion == VARIANCE else np.intp),
            depth=fields["depth"][:made].astype(np.uint32),
            start=fields["start"][:made].astype(np.uint32),
            end=fields["end"][:made].astype(np.uint32),
            weight=fields["weight"][:made].copy(),
            impurity=fields["impurity"][:made].copy(),
            rows=rows.copy(),
        )


def _samples(X: Array, y: Array, rules: Rules) -> Samples:
    n = len(y)
    columns = sort_columns(X)
    codes = np.zeros(n, np.uint32) if rules.criterion == VARIANCE else y.astype(np.uint32)
    c = int(codes.max()) + 1
    return Samples(
        columns=columns.values,
        codes=codes,
        targets=y.astype(float) if rules.criterion == VARIANCE else np.empty(0),
        weights=np.empty(n),
        counts=np.empty(c),
        order=order_room(columns, rules.tried),
        table=columns,
        marks=no_marks(n),
        spare=spare_room(n),
        spare_counts=np.empty(c),
        n_log_n=np.empty(0),
    )


def check_limits(max_depth: int | None, min_samples_leaf: int | None = None) -> None:
    if max_depth is not None:
        check_count("max_depth", max_depth)
    if min_samples_leaf is not None:
        check_count("min_samples_leaf", min_samples_leaf)
