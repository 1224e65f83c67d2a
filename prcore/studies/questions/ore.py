"""Practice on similarity, the one-pass method and the maximum spanning tree."""

import numpy as np

from prcore.cluster.one_pass import one_pass
from prcore.cluster.similarity import similarity_matrix
from prcore.cluster.spanning_tree import cut_below, maximum_spanning_tree
from prcore.notation import count, tex
from prcore.practice.question import Draw, Question
from prcore.text.lists import listed
from prcore.validation import Array

_NAMES = "ABCDE"
_ACTIONS = {"start": "Start a group", "add": "Add to a group", "merge": "Merge two groups", "skip": "Skip the pair"}


def _similarities(draw: Draw) -> tuple[Array, str]:
    """A matrix for five samples with no two pairs alike, and the same in words."""
    pairs, s = np.triu_indices(len(_NAMES), 1), np.eye(len(_NAMES))
    s[pairs] = s[pairs[::-1]] = np.array(draw.sample(range(10, 98, 2), len(pairs[0]))) / 100
    values = ", ".join(f"{_NAMES[a]}{_NAMES[b]} {s[a, b]:.2f}" for a, b in zip(*pairs, strict=True))
    return s, f"Five samples, A to E, have these similarities: {values}."


def correlation_of_two_cores(draw: Draw) -> Question | None:
    X = np.array([draw.sample(range(1, 10), 4) for _ in range(2)], float)
    r, (x, y) = similarity_matrix(X, "correlation")[0, 1], X - X.mean(axis=1, keepdims=True)
    if abs(r) < 0.15:
        return None
    return Question(
        f"Two cores hold ${tex(X[0])}$ and ${tex(X[1])}$ of four elements. What is their correlation?",
        r,
        rf"Less their own means they are ${tex(x)}$ and ${tex(y)}$. The cosine of those is "
        rf"$\dfrac{{{tex(x @ y)}}}{{\sqrt{{{tex(x @ x)} \times {tex(y @ y)}}}}} = {tex(r)}$.",
        mistakes=[
            (similarity_matrix(X, "cosine")[0, 1], "That is the cosine. Take each core's own mean from it first."),
            (x @ y / 3, "That is the covariance. Divide by both standard deviations."),
        ],
    )


def next_action(draw: Draw) -> Question | None:
    (s, given), action = _similarities(draw), draw.pick(list(_ACTIONS))
    looks = one_pass(s)
    if not (steps := [i for i, look in enumerate(looks) if look.action == action and i > 0]):
        return None
    step = draw.pick(steps)
    story = "; ".join(f"{_NAMES[a]}{_NAMES[b]}: {what}" for a, b, _, what, _ in looks[: step + 1])
    return Question(
        f"{given} What does the one-pass method do with the pair {_NAMES[looks[step].a]}{_NAMES[looks[step].b]}?",
        _ACTIONS[action],
        f"Take the pairs from the most similar down. {story}.",
        choices=list(_ACTIONS.values()),
    )


def groups_at_a_threshold(draw: Draw) -> Question | None:
    (s, given), threshold = _similarities(draw), draw.number(0.41, 0.85, 0.02)
    links, strengths = maximum_spanning_tree(s)
    k, strong = int(cut_below(links, strengths, threshold).max()) + 1, int((np.triu(s, 1) >= threshold).sum())
    tree = listed(f"{_NAMES[min(link)]}{_NAMES[max(link)]} {s[*link]:.2f}" for link in links)
    slips = [
        (k - 1, "That is the number of links cut. The tree was one group before any cut."),
        (len(s) - strong, "A pair that would close a loop joins nothing: count only the tree's links."),
    ]
    return Question(
        f"{given} Their maximum spanning tree is cut at λ = {threshold}. How many groups are left, counting a lone "
        "sample as a group?",
        k,
        f"The tree's links are {tree}. Cutting {count(k - 1, 'link')} below λ leaves {count(k, 'group')}.",
        mistakes=[(slip, hint) for slip, hint in slips if slip != k],
    )


def threshold_for_one_group(draw: Draw) -> Question:
    s, given = _similarities(draw)
    weakest, pairs = maximum_spanning_tree(s)[1].min(), np.sort(s[np.triu_indices(len(s), 1)])
    return Question(
        f"{given} What is the largest threshold λ at which all five are still one group?",
        weakest,
        "They hold together until the weakest link of the maximum spanning tree is cut. That is also the last join "
        f"of the one-pass method: {weakest:.2f}.",
        mistakes=[
            (pairs[0], "Not every pair need reach λ: a chain of strong links is enough."),
            (pairs[-4], "The four strongest pairs hold a loop, so they do not link all five."),
        ],
    )


QUESTIONS = (correlation_of_two_cores, next_action, groups_at_a_threshold, threshold_for_one_group)
