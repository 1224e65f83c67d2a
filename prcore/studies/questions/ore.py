"""Practice on similarity, the one-pass method and the maximum spanning tree."""

import numpy as np

from prcore.cluster.one_pass import one_pass
from prcore.cluster.similarity import similarity_matrix
from prcore.cluster.spanning_tree import cut_below, maximum_spanning_tree
from prcore.notation import tex
from prcore.practice.question import Draw, Question, titled
from prcore.text.lists import listed
from prcore.text.messages import msg, plural, sentences
from prcore.validation import Array

_NAMES = "ABCDE"
_PAIRS = np.triu_indices(len(_NAMES), 1)
_ACTIONS = {
    "start": msg("Start a group"),
    "add": msg("Add to a group"),
    "merge": msg("Merge two groups"),
    "skip": msg("Skip the pair"),
}


def _similarities(draw: Draw) -> Array:
    """A matrix for five samples, in which no two pairs have the same similarity."""
    upper = np.zeros((len(_NAMES), len(_NAMES)))
    upper[_PAIRS] = np.array(draw.sample(range(10, 98, 2), len(_PAIRS[0]))) / 100
    return upper + upper.T + np.eye(len(_NAMES))


def _pair(a: int, b: int) -> str:
    return _NAMES[min(a, b)] + _NAMES[max(a, b)]


def _given(s: Array) -> str:
    values = [f"{_pair(a, b)} {s[a, b]:.2f}" for a, b in np.transpose(_PAIRS)]
    return msg("Five samples, A to E, have these similarities: {similarities}.", similarities=listed(values))


@titled(msg("The correlation of two cores"))
def correlation_of_two_cores(draw: Draw) -> Question | None:
    X = np.array([draw.sample(range(1, 10), 4) for _ in range(2)], float)
    r = similarity_matrix(X, "correlation")[0, 1]
    if abs(r) < 0.15:
        return None
    x, y = X - X.mean(axis=1, keepdims=True)
    return Question(
        msg(
            "Two drill cores contain the amounts ${first}$ and ${second}$ of four elements. What is their correlation?",
            first=tex(X[0]),
            second=tex(X[1]),
        ),
        r,
        msg(
            "Subtract from each core its own mean, to get ${x}$ and ${y}$. The cosine of the angle between these is "
            "${working}$.",
            x=tex(x),
            y=tex(y),
            working=rf"\dfrac{{{tex(x @ y)}}}{{\sqrt{{{tex(x @ x)} \times {tex(y @ y)}}}}} = {tex(r)}",
        ),
        mistakes=[
            (
                similarity_matrix(X, "cosine")[0, 1],
                msg("That is the cosine similarity. First subtract from each core its own mean."),
            ),
            (x @ y / 3, msg("That is the covariance. Divide it by both standard deviations.")),
        ],
    )


@titled(msg("A step of the one-pass method"), _ACTIONS)
def next_action(draw: Draw) -> Question | None:
    s = _similarities(draw)
    action = draw.pick(list(_ACTIONS))
    looks = one_pass(s)
    steps = [i for i in range(1, len(looks)) if looks[i].action == action]
    if not steps:
        return None
    so_far = looks[: draw.pick(steps) + 1]
    story = [msg("{pair}: {action}.", pair=_pair(look.a, look.b), action=_ACTIONS[look.action]) for look in so_far]
    asked = msg("What does the one-pass method do with the pair {pair}?", pair=_pair(so_far[-1].a, so_far[-1].b))
    return Question(
        sentences(_given(s), asked),
        action,
        sentences(msg("Take the pairs in order, starting with the most similar."), *story),
    )


@titled(msg("Groups at a threshold"))
def groups_at_a_threshold(draw: Draw) -> Question | None:
    s = _similarities(draw)
    threshold = draw.number(0.41, 0.85, 0.02)
    links, strengths = maximum_spanning_tree(s)
    k = int(cut_below(links, strengths, threshold).max()) + 1
    strong_pairs = int((s[_PAIRS] >= threshold).sum())
    slips = [
        (k - 1, msg("That is the number of links that are cut. The tree was already one group before any cut.")),
        (len(s) - strong_pairs, msg("A pair that would close a loop joins nothing. Count only the links of the tree.")),
    ]
    asked = msg(
        "In their maximum spanning tree, every link weaker than the threshold {threshold} is cut. How many groups are "
        "left? A single sample counts as a group.",
        threshold=threshold,
    )
    tree = listed(f"{_pair(a, b)} {s[a, b]:.2f}" for a, b in links)
    return Question(
        sentences(_given(s), asked),
        k,
        sentences(
            msg("The links of the tree are {links}.", links=tree),
            plural("{n} link is below the threshold.", "{n} links are below the threshold.", k - 1),
            plural("That leaves {n} group.", "That leaves {n} groups.", k),
        ),
        mistakes=[(slip, hint) for slip, hint in slips if slip != k],
    )


@titled(msg("The largest threshold for one group"))
def threshold_for_one_group(draw: Draw) -> Question:
    s = _similarities(draw)
    _, strengths = maximum_spanning_tree(s)
    weakest = strengths.min()
    in_order = np.sort(s[_PAIRS])
    return Question(
        sentences(_given(s), msg("What is the largest threshold at which all five samples are still one group?")),
        weakest,
        msg(
            "They stay together until the weakest link of the maximum spanning tree is cut. That link is also the last "
            "join of the one-pass method, and its similarity is {weakest:.2f}.",
            weakest=weakest,
        ),
        mistakes=[
            (in_order[0], msg("Not every pair has to reach the threshold. A chain of strong links is enough.")),
            (in_order[-4], msg("The four strongest pairs contain a loop, so they do not connect all five samples.")),
        ],
    )


QUESTIONS = (correlation_of_two_cores, next_action, groups_at_a_threshold, threshold_for_one_group)
