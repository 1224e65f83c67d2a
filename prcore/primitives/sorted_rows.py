"""Keeping the samples of a tree's nodes in the order of each feature, which is where a tree's time goes.

A node is a range start:end of positions. Splitting it moves the samples of its left child to the front.
"""

from typing import NamedTuple

import numpy as np

from prcore.primitives.compiled import compiled_when_ready, compiled_within
from prcore.validation import Array

FEW = 20  # rows, which are quickest to sort by insertion
BYTE = 256


class SortedColumns(NamedTuple):
    """A table sorted once, for any number of trees. Each array is (d, n)."""

    values: Array
    order: Array  # the rows, from the feature's least value to its greatest
    rank: Array  # each row's place among the feature's distinct values


def sort_columns(X: Array) -> SortedColumns:
    values = X.T.copy()
    order = values.argsort(axis=1).astype(np.uint32)
    rank = np.empty_like(order)
    _rank(values, order, rank)
    return SortedColumns(values, order, rank)


def starting_order(columns: SortedColumns, weights: Array, tried: int) -> Array:
    """The m rows of weight above 0: (d, m) in the order of every feature, or (1, m) in the order of the first.

    Keeping every feature in order costs a little for each at every split. That pays, unless a node
    tries so few of them that it is cheaper to sort those again.
    """
    order = columns.order
    if len(order) > 10 * tried:
        order = order[:1]
    present = weights > 0
    if present.all():
        return order.copy()
    kept = np.empty(len(order) * np.count_nonzero(present) + 1, np.uint32)
    _keep(order.ravel(), present, kept)
    return kept[:-1].reshape(len(order), -1)


def spare_room(n: int) -> Array:
    """Working space for `in_order_of` and `partition`, on a table of n rows."""
    return np.empty((3, n + BYTE + 1), np.uint32)


@compiled_within
def in_order_of(j: int, order: Array, start: int, end: int, rank: Array, spare: Array) -> Array:
    """A node's rows by rising value of feature j. The next call may overwrite them."""
    if len(order) == len(rank):
        return order[j, start:end]
    ordered = spare[0, : end - start]
    if end - start <= FEW:
        _insertion_sort(order[0, start:end], rank[j], ordered, spare[1])
    else:
        _radix_sort(order[0, start:end], rank[j], ordered, spare[1], spare[2])
    return ordered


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
def _rank(values: Array, order: Array, rank: Array) -> None:
    for j in range(len(values)):
        place = 0
        previous = values[j, order[j, 0]]
        for row in order[j]:
            place += values[j, row] != previous
            rank[j, row] = place
            previous = values[j, row]


@compiled_when_ready
def _keep(rows: Array, present: Array, kept: Array) -> None:
    count = 0
    for row in rows:
        kept[count] = row
        count += present[row]


@compiled_within
def _insertion_sort(rows: Array, rank: Array, ordered: Array, keys: Array) -> None:
    for i in range(len(rows)):
        key = rank[rows[i]]
        place = i
        while place > 0 and keys[place - 1] > key:
            ordered[place] = ordered[place - 1]
            keys[place] = keys[place - 1]
            place -= 1
        ordered[place] = rows[i]
        keys[place] = key


@compiled_within
def _radix_sort(rows: Array, rank: Array, ordered: Array, before: Array, tally: Array) -> None:
    """Sort by the lowest byte of the rank, then by the next, keeping the order of equal bytes."""
    highest = 0
    for i in range(len(rows)):
        ordered[i] = rows[i]
        highest |= int(rank[rows[i]])
    shift = 0
    while highest >> shift:
        for byte in range(BYTE + 1):
            tally[byte] = 0
        for i in range(len(rows)):
            before[i] = ordered[i]
            tally[(rank[before[i]] >> shift) % BYTE + 1] += 1
        for byte in range(min(BYTE - 1, highest >> shift)):
            tally[byte + 1] += tally[byte]  # now tally[byte] is where the first row with that byte goes
        for i in range(len(rows)):
            byte = (rank[before[i]] >> shift) % BYTE
            ordered[tally[byte]] = before[i]
            tally[byte] += 1
        shift += 8
