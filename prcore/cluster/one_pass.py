"""The one-pass method: go once through the pairs, from the most similar to the least."""

from itertools import combinations
from typing import NamedTuple

from prcore.validation import Array


class Look(NamedTuple):
    """What was done with one pair."""

    a: int
    b: int
    similarity: float
    action: str  # "start" a group, "add" to one, "merge" two, or "skip"
    group: tuple[int, ...]  # that holds both afterwards


def action_for(first: set[int], second: set[int]) -> str:
    """What to do with a pair, given the groups that its two objects are in."""
    if first == second:
        return "skip"
    if len(first) == 1 and len(second) == 1:
        return "start"
    if len(first) == 1 or len(second) == 1:
        return "add"
    return "merge"


def one_pass(similarity: Array) -> list[Look]:
    """Look at the pairs of n objects in turn, until all are in one group. `similarity` is (n, n)."""
    n = len(similarity)
    pairs = sorted(combinations(range(n), 2), key=lambda pair: -similarity[pair])
    group_of = [{i} for i in range(n)]  # every object starts alone
    looks = []
    for a, b in pairs:
        action = action_for(group_of[a], group_of[b])
        group = group_of[a] | group_of[b]
        for member in group:
            group_of[member] = group
        looks.append(Look(a, b, float(similarity[a, b]), action, tuple(sorted(group))))
        if len(group) == n:
            break
    return looks
