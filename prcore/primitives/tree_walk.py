"""The leaf of a binary tree that each sample reaches."""

import numpy as np

from prcore.primitives.compiled import compiled
from prcore.validation import Array


def leaves_reached(X: Array, feature: Array, threshold: Array, left: Array) -> Array:
    """From node 0, go to `left` if x[feature] ≤ threshold and else to `left` + 1, until a node leads to itself.

    The three arrays have an entry for each node. Returns a node (n,) for each row of X.
    """
    X = X.view()
    X.flags.writeable = False  # some callers' arrays are read-only, and one kind means one compilation
    leaves = np.empty(len(X), np.uint32)
    _walk(X, feature, threshold, left, leaves)
    return leaves


@compiled
def _walk(X: Array, feature: Array, threshold: Array, left: Array, leaves: Array) -> None:
    """Four samples go side by side, so that the processor never waits for one of them."""

    def child(row: np.uint64, node: np.uint64) -> np.uint64:
        return np.uint64(left[node]) + np.uint64(X[row, feature[node]] > threshold[node])

    last = len(X) - 1
    for first in range(0, len(X), 4):
        i, j = np.uint64(first), np.uint64(min(first + 1, last))
        k, m = np.uint64(min(first + 2, last)), np.uint64(min(first + 3, last))
        a = b = c = d = np.uint64(0)
        while True:
            before = a + b + c + d
            a, b, c, d = child(i, a), child(j, b), child(k, c), child(m, d)
            if a + b + c + d == before:  # a node's number rises with every step but a leaf's
                break
        leaves[i], leaves[j], leaves[k], leaves[m] = a, b, c, d
