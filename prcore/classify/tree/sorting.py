"""Keeping a node's samples in the order of each feature, which is where a tree's time goes."""

from dataclasses import dataclass

import numpy as np

from prcore.primitives.compiled import compiled_when_ready
from prcore.validation import Array


@dataclass(frozen=True, eq=False)
class SortedColumns:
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


def starting_order(columns: SortedColumns, weight: Array, tried: int) -> Array:
    """The rows of weight above 0: (d, m) in the order of every feature, or (1, m) in the order of the first.

    Keeping every feature in order costs a little for each at every split. That pays, unless a node
    tries so few of them that it is cheaper to sort those afresh.
    """
    order = columns.order if len(columns.order) <= 10 * tried else columns.order[:1]
    present = weight > 0
    if present.all():
        return order.copy()
    kept = np.empty(len(order) * np.count_nonzero(present) + 1, np.uint32)
    _keep(order.ravel(), present, kept)
    return kept[:-1].reshape(len(order), -1)


@compiled_when_ready
def _rank(values: Array, order: Array, rank: Array) -> None:
    for j in range(len(values)):
        place, previous = 0, values[j, order[j, 0]]
        for row in order[j]:
            place += values[j, row] != previous
            rank[j, row], previous = place, values[j, row]


@compiled_when_ready
def _keep(rows: Array, present: Array, kept: Array) -> None:
    count = 0
    for row in rows:
        kept[count] = row
        count += present[row]


@compiled_when_ready
def partition(rows: Array, goes_left: Array, spare: Array) -> None:
    """Move the rows that go left to the front, keeping the order within each side."""
    lefts = rights = np.uint64(0)
    for row in rows:
        rows[lefts] = spare[rights] = row  # writing both is quicker than a branch that cannot be guessed
        lefts += np.uint64(goes_left[row])
        rights += np.uint64(not goes_left[row])
    for i in range(rights):
        rows[lefts + i] = spare[i]


@compiled_when_ready
def sort_by_rank(rows: Array, rank: Array, ordered: Array, spare: Array, tally: Array) -> None:
    """Write the rows into `ordered`, by rising rank: a few by insertion, and more by one byte at a time."""
    n, highest = len(rows), 0
    if n <= 20:
        for i in range(n):
            place, key = i, rank[rows[i]]
            while place > 0 and spare[place - 1] > key:
                ordered[place], spare[place] = ordered[place - 1], spare[place - 1]
                place -= 1
            ordered[place], spare[place] = rows[i], key
        return
    for i in range(n):
        ordered[i], highest = rows[i], highest | rank[rows[i]]
    shift = 0
    while highest >> shift:
        for byte in range(257):
            tally[byte] = 0
        for i in range(n):
            spare[i] = ordered[i]
            tally[(rank[spare[i]] >> shift & 255) + 1] += 1
        for byte in range(min(255, highest >> shift)):
            tally[byte + 1] += tally[byte]
        for i in range(n):
            byte = rank[spare[i]] >> shift & 255
            ordered[tally[byte]] = spare[i]
            tally[byte] += 1
        shift += 8
