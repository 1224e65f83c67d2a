"""Each primitive beneath the trees, against its definition."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prcore import DecisionTree
from prcore.classify.tree.impurity import entropy, gini
from prcore.primitives.cut_scan import entropy_cut, gini_cut, n_log_n_table, variance_cut
from prcore.primitives.sorted_rows import (
    in_order_of,
    no_marks,
    order_room,
    partition,
    sort_columns,
    spare_room,
    start_order,
)


@given(st.sampled_from(["gini", "entropy", "variance"]), st.integers(2, 25), st.integers(1, 4), st.integers(0, 999))
def test_a_scan_finds_the_first_cut_that_leaves_the_least_impurity(criterion, n, min_leaf, seed):
    rng = np.random.default_rng(seed)
    rank, y = rng.integers(0, 6, n), rng.integers(0, 3, n)
    weights = np.ones(n) if criterion == "variance" else rng.integers(1, 4, n).astype(float)
    rows, counts = rank.argsort(), np.bincount(y, weights, 3)

    def impurity(side):
        if criterion == "variance":
            return y[side].var()
        return {"gini": gini, "entropy": entropy}[criterion](np.bincount(y[side], weights[side]))

    def left_over(place):
        return round(sum(weights[side].sum() * impurity(side) for side in np.split(rows, [place])), 9)

    if criterion == "variance":
        cut = variance_cut(rows, rank, y, y.mean(), min_leaf)
    elif criterion == "gini":
        cut = gini_cut(rows, rank, y, weights, counts, np.empty(3), min_leaf)
    else:
        cut = entropy_cut(rows, rank, y, weights, counts, np.empty(3), min_leaf, n_log_n_table(int(weights.sum())))
    places = [i for i in range(min_leaf, n - min_leaf + 1) if rank[rows[i - 1]] != rank[rows[i]]]
    assert cut.place == min(places, key=left_over, default=0)
    if places and criterion == "gini":
        least = left_over(cut.place) / weights.sum()
        assert gini_cut(rows, rank, y, weights, counts, np.empty(3), min_leaf, least) == cut
        assert gini_cut(rows, rank, y, weights, counts, np.empty(3), min_leaf, least - 0.01).place == 0
    if places:
        sides = np.split(rows, [cut.place])
        assert cut.sizes == pytest.approx([weights[side].sum() for side in sides])
        assert cut.impurities == pytest.approx([impurity(side) for side in sides])


@pytest.mark.parametrize(("n", "size"), [(1, 5), (31, 32), (32, 33), (5, 1024), (1024, 1025), (300, 40_000)])
def test_a_nodes_rows_are_sorted_again_and_no_mark_is_left(n, size):
    rng = np.random.default_rng(n)
    X, marks = rng.integers(0, 200, (size, 2)).astype(float), no_marks(size)
    before = rng.permutation(size).astype(np.uint32)
    order = before[None].copy()
    line = in_order_of(1, order, 1, n + 1, sort_columns(X), marks, spare_room(size))
    rows = order[line, 1 : n + 1]
    assert sorted(rows) == sorted(before[1 : n + 1]) and (np.diff(X[rows, 1]) >= 0).all()
    assert order[0, 0] == before[0] and (order[0, n + 1 :] == before[n + 1 :]).all() and not marks[0].any()


@pytest.mark.parametrize("tried", [1, 12])
def test_a_partition_keeps_both_sides_in_the_order_of_every_feature(tried):
    rng = np.random.default_rng(0)
    X, weights, spare = rng.integers(0, 9, (80, 12)).astype(float), rng.poisson(1, 80), spare_room(80)
    columns = sort_columns(X)
    order = order_room(columns, tried)
    present = start_order(columns, weights.astype(float), order)
    middle = partition(order, 0, present, X[:, 3], 4.5, spare)
    for start, end, side in ((0, middle, X[:, 3] <= 4.5), (middle, present, X[:, 3] > 4.5)):
        for j in range(12):
            rows = order[in_order_of(j, order, start, end, columns, no_marks(80), spare), start:end]
            assert sorted(rows) == np.flatnonzero(side & (weights > 0)).tolist()
            assert (np.diff(X[rows, j]) >= 0).all()


@pytest.mark.parametrize("n", [1, 4, 7])
def test_the_walk_follows_each_sample_to_its_leaf(n):
    rng = np.random.default_rng(n)
    tree = DecisionTree().fit(rng.normal(size=(60, 3)), rng.integers(0, 2, 60)).tree_
    X = rng.normal(size=(n, 3))
    for x, leaf in zip(X, tree.apply(X), strict=True):
        node = 0
        while not tree.is_leaf[node]:
            node = tree.left[node] + (x[tree.feature[node]] > tree.threshold[node])
        assert node == leaf
