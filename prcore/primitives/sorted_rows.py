"""Keeping the samples of a tree's nodes in the order of each feature, which is where a tree's time goes.

A node is a range start:end of positions. Splitting it moves the samples of its left child to the front.
"""

from typing import NamedTuple

import numpy as np

from prcore.primitives.compiled import compiled_when_ready, compiled_within
from prcore.validation import Array

SHIFT = 5  # a word of marks holds 2⁵ bits
LAST_BIT = 2**SHIFT - 1


class SortedColumns(NamedTuple):
    """A table sorted once, for any number of trees. Each array is (d, n)."""

    values: Array
    order: Array  # the rows, from the feature's least value to its greatest
    rank: Array  # each row's place in that order


def sort_columns(X: Array) -> SortedColumns:
    values = X.T.copy()
    order = values.argsort(axis=1).astype(np.uint32)
    rank = np.empty_like(order)
    _rank(order, rank)
    return SortedColumns(values, order, rank)


def starting_order(columns: SortedColumns, weights: Array, tried: int) -> Array:
    """The m rows of weight above 0: (d, m) in the order of every feature, or (1, m) in the order of the first.

    Keeping every feature in order costs a little for each at every split. That pays, unless a node
    tries so few of them that it is cheaper to sort those again.
    """
    order = columns.order
    if len(order) > 4 * tried:
        order = order[:1]
    present = weights > 0
    m = np.count_nonzero(present)
    if m == len(present):
        return order.copy()
    kept = np.empty(len(order) * m + 1, np.uint32)
    _keep(order.ravel(), present, kept)
    return kept[:-1].reshape(len(order), -1)


def spare_room(n: int) -> Array:
    """Working space for `partition`, on a table of n rows."""
    return np.empty((2, n), np.uint32)


def no_marks(n: int) -> Array:
    """Working space for `in_order_of`, which leaves it as it finds it."""
    return np.zeros((2, (n >> SHIFT) + 1), np.int64)


@compiled_within
def in_order_of(j: int, order: Array, start: int, end: int, table: SortedColumns, marks: Array) -> int:
    """The line of `order` that has a node's rows by rising value of feature j. The next call may reorder them."""
    if len(order) == len(table.order):
        return j
    _sort_by_marks(order[0, start:end], table.rank[j], table.order[j], marks)
    return 0


@compiled_within
def partition(order: Array, start: int, end: int, column: Array, threshold: float, spare: Array) -> int:
    """Move a node's rows with column[row] ≤ threshold to its front, keeping each side in order.

    Returns the position where the other rows begin.
    """
    goes_left = spare[0]
    waiting = spare[1]
    middle = start
    for row in order[0, start:end]:
        goes_left[row] = column[row] <= threshold
        middle += int(goes_left[row])
    for j in range(len(order)):
        rows = order[j, start:end]
        lefts = np.uint64(0)  # Numba indexes faster with a number that cannot be negative
        rights = np.uint64(0)
        for row in rows:
            rows[lefts] = row  # writing to both sides is quicker than a branch that cannot be guessed
            waiting[rights] = row
            lefts += np.uint64(goes_left[row])
            rights += np.uint64(1) - np.uint64(goes_left[row])
        for i in range(rights):
            rows[lefts + i] = waiting[i]
    return middle


@compiled_when_ready
def _rank(order: Array, rank: Array) -> None:
    for j in range(len(order)):
        for place, row in enumerate(order[j]):
            rank[j, row] = place


@compiled_when_ready
def _keep(rows: Array, present: Array, kept: Array) -> None:
    count = 0
    for row in rows:
        kept[count] = row
        count += present[row]


@compiled_within
def _sort_by_marks(rows: Array, rank: Array, by_rank: Array, marks: Array) -> None:
    """Set a bit for each row's rank, and read the bits off in order, which clears them.

    `marks[1]` has a bit for each word of `marks[0]`, so that the empty words of a small node are passed over.
    """
    words = marks[0]
    groups = marks[1]
    for row in rows:
        place = np.int64(rank[row])
        word = place >> SHIFT
        words[np.uint64(word)] |= 1 << (place & LAST_BIT)
        groups[np.uint64(word >> SHIFT)] |= 1 << (word & LAST_BIT)
    filled = np.uint64(0)
    for group in range((len(rank) >> 2 * SHIFT) + 1):
        in_use = groups[group]
        groups[group] = 0
        while in_use:
            used = (group << SHIFT) + _lowest_bit(in_use)
            in_use &= in_use - 1
            bits = words[np.uint64(used)]
            words[np.uint64(used)] = 0
            while bits:
                rows[filled] = by_rank[np.uint64((used << SHIFT) + _lowest_bit(bits))]
                filled += np.uint64(1)
                bits &= bits - 1


@compiled_within
def _lowest_bit(bits: int) -> int:
    """The position of the lowest bit that is set, read from the exponent of that bit as a float."""
    return (int(np.float64(bits & -bits).view(np.int64)) >> 52) - 1023
