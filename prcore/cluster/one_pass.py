"""The one-pass method: go once through the pairs, from the most alike to the least."""

from typing import NamedTuple

import numpy as np

from prcore.validation import Array


class Look(NamedTuple):
    """What was done with one pair."""

    a: int
    b: int
    similarity: float
    action: str  # "start" a group, "add" to one, "merge" two, or "skip"
    group: tuple[int, ...]  # that holds both afterwards


def one_pass(similarity: Array) -> list[Look]:
    """Every pair looked at, until all the objects are in one group."""
    n, looks = len(similarity), []
    group_of: list[tuple[int, ...]] = [(i,) for i in range(n)]
    pairs = np.transpose(np.triu_indices(n, 1))
    for a, b in pairs[np.argsort(-similarity[*pairs.T], kind="stable")].tolist():
        if b in group_of[a]:
            action = "skip"
        else:
            already_grouped = (len(group_of[a]) > 1) + (len(group_of[b]) > 1)
            action, joined = ("start", "add", "merge")[already_grouped], tuple(sorted(group_of[a] + group_of[b]))
            for member in joined:
                group_of[member] = joined
        looks.append(Look(a, b, float(similarity[a, b]), action, group_of[a]))
        if len(group_of[a]) == n:
            break
    return looks
