"""Keeping the samples of a tree's nodes in the order of each feature, which is where a tree's time goes.

A node is a range start:end of positions. Splitting it moves the samples of its left child to the front.
"""

from typing import NamedTuple

import numpy as np

from prcore.primitives.compiled import compiled_no_new_arrays, compiled_within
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


def order_room(columns: SortedColumns, tried: int) -> Array:
    """Room for the rows in the order of every feature (d, n + 1), or of the first alone (1, n + 1).

    Keeping every feature in order costs a little for each at every split. That pays, unless a node
    tries so few of them that it is cheaper to sort those again.
    """
    d, n = columns.order.shape
    return np.empty((1 if d > 3 * tried else d, n + 1), np.uint32)


def start_order(columns: SortedColumns, weights: Array, order: Array) -> int:
    """Begin each line of `order` with the rows of weight above 0, in its feature's order. Returns their number."""
    present = np.count_nonzero(weights)
    if present == len(weights):
        order[:, :-1] = columns.order[: len(order)]
    else:
        _keep(columns.order, weights, order)
    return int(present)


def spare_room(n: int) -> Array:
    """Working space for `partition` and `in_order_of`, on a table of n rows."""
    return np.empty((2, n), np.uint32)


def no_marks(n: int) -> Array:
    """Working space for `in_order_of`, which leaves no mark in the first row."""
    return np.zeros((2, (n >> SHIFT) + 1), np.int64)


@compiled_within
def in_order_of(j: int, order: Array, start: int, end: int, table: SortedColumns, marks: Array, spare: Array) -> int:
    """The line of `order` that has a node's rows by rising value of feature j. The next call may reorder them."""
    if len(order) == len(table.order):
        return j
    rows = order[0, start:end]
    unsorted = spare[0, : len(rows)]
    ranks = spare[1, : len(rows)]
    rank = table.rank[j]
    for i in range(len(rows)):
        unsorted[i] = rows[i]
        ranks[i] = rank[rows[i]]
    if len(rows) * len(rows) < 2 * marks.shape[1]:
        _place_by_comparing(unsorted, ranks, rows)
    else:
        _place_by_marks(unsorted, ranks, rows, marks)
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


@compiled_no_new_arrays
def _rank(order: Array, rank: Array) -> None:
    for j in range(len(order)):
        for place, row in enumerate(order[j]):
            rank[j, row] = place


@compiled_no_new_arrays
def _keep(rows: Array, weights: Array, kept: Array) -> None:
    for j in range(len(kept)):
        count = 0
        for row in rows[j]:
            kept[j, count] = row
            count += weights[row] != 0


@compiled_within
def _place_by_comparing(rows: Array, ranks: Array, placed: Array) -> None:
    """A row's place is the number of lower ranks. Counting them takes no branch, which a sort's comparisons would."""
    for i in range(len(rows)):
        lower = np.uint64(0)
        for k in range(len(rows)):
            lower += np.uint64(ranks[k] < ranks[i])
        placed[lower] = rows[i]


@compiled_within
def _place_by_marks(rows: Array, ranks: Array, placed: Array, marks: Array) -> None:
    """The same for many rows: set a bit for each rank, and count the bits below it."""
    words = marks[0]
    earlier = marks[1]  # the bits in all the words before
    for rank in ranks:
        words[np.uint64(rank >> SHIFT)] |= 1 << (np.int64(rank) & LAST_BIT)
    total = 0
    for word in range(len(words)):
        earlier[word] = total
        total += _bits_set(words[word])
    for i in range(len(rows)):
        own = np.uint64(ranks[i] >> SHIFT)
        below = words[own] & ((1 << (np.int64(ranks[i]) & LAST_BIT)) - 1)
        placed[np.uint64(earlier[own] + _bits_set(below))] = rows[i]
    for word in range(len(words)):
        words[word] = 0


@compiled_within
def _bits_set(bits: int) -> int:
    """bits.bit_count(), for up to 32 bits: sums of two bits, then of four, of eight, and of all."""
    bits -= (bits >> 1) & 0x55555555
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F
    return (bits * 0x01010101 >> 24) & 0xFF
