"""Practice on k-means, soft membership, silhouettes and linkages."""

import numpy as np

from prcore.classify.two_normals import Normal
from prcore.cluster.fuzzy_cmeans import memberships
from prcore.cluster.gaussian_mixture import expectation
from prcore.cluster.hierarchical import Hierarchical
from prcore.cluster.kmeans import KMeans
from prcore.cluster.silhouette import own_and_next, silhouettes
from prcore.notation import tex
from prcore.practice.question import Draw, Question
from prcore.primitives.distances import nearest_centre
from prcore.text.lists import listed
from prcore.validation import Array


def _on_a_line(draw: Draw, n: int) -> Array:
    return np.array(sorted(draw.sample(range(1, 25), n)))


def next_centres(draw: Draw) -> Question | None:
    x = _on_a_line(draw, 6)
    X, start = x[:, None].astype(float), x[[0, 2], None].astype(float)
    if start.mean() in x:
        return None
    history, labels = KMeans(2, init=start, tol=0, record=True).fit(X).history_, nearest_centre(X, start)
    return Question(
        f"k-means is run on the values {listed(x)}, with centres starting at {x[0]} and {x[2]}. Where are the two "
        "centres after one assign and one move? Give the lower first.",
        tuple(history[1, :, 0]),
        f"The border lies midway between the centres, at {start.mean():g}. That makes the clusters "
        f"${tex(x[labels == 0])}$ and ${tex(x[labels == 1])}$, whose means are ${tex(history[1, :, 0])}$.",
        mistakes=[
            (tuple(history[-1, :, 0]), "That is where they end. Stop after the first move."),
            ((x[:3].mean(), x[3:].mean()), "Clusters need not be equal in size: each value joins its nearest centre."),
        ],
    )


def responsibility(draw: Draw) -> Question:
    weight, x = draw.pick([0.2, 0.3, 0.4, 0.6, 0.7, 0.8]), draw.number(0.6, 2, 0.2)
    second = Normal(draw.integer(3, 5), 2)
    log_densities = np.array([each.log_density(np.array([x])) for each in (Normal(0, 1), second)])
    r = expectation(log_densities + np.log([[weight], [1 - weight]]))[0][0, 0]
    p, q = np.exp(log_densities[:, 0])
    return Question(
        rf"A mixture is ${weight}\,N(0, 1^2) + {tex(1 - weight)}\,N({second.mean}, 2^2)$. In the E step, what "
        f"responsibility does the first component take for $x = {tex(x)}$?",
        r,
        rf"The densities there are {tex(p)} and {tex(q)}. Weigh them and divide by the sum: $\dfrac{{{weight} \times "
        rf"{tex(p)}}}{{{weight} \times {tex(p)} + {tex(1 - weight)} \times {tex(q)}}} = {tex(r)}$.",
        mistakes=[
            (p / (p + q), "You left the weights out."),
            (weight * p / (weight * p + 2 * (1 - weight) * q), "A density has the factor 1/σ, and the σ differ."),
            (1 - r, "That is the second component's share."),
        ],
    )


def fuzzy_membership(draw: Draw) -> Question:
    d = np.array(draw.sample(range(1, 8), 3), float)
    u = memberships(d[:, None] ** 2, 2)[0, 0]
    return Question(
        f"A point lies at distances {listed(d.astype(int))} from three centres. With fuzziness $m = 2$, what "
        "membership does fuzzy c-means give it of the first?",
        u,
        rf"With $m = 2$ memberships go as $1/d^2 = {tex(1 / d**2, 3)}$. Divided by their sum, the first is {tex(u)}.",
        mistakes=[
            (memberships(d[:, None], 2)[0, 0], "The power is 2/(m − 1) = 2: square the distances."),
            (d[0] ** 2 / (d @ d), "A nearer centre gets more of the point, so use the reciprocals."),
        ],
    )


def silhouette_of_a_point(draw: Draw) -> Question:
    x, labels = _on_a_line(draw, 6), [0, 0, 0, 1, 1, 1]
    a, b = (each[2] for each in own_and_next(x[:, None], labels))
    s, with_itself, nearest = silhouettes(x[:, None], labels)[2], 2 * a / 3, x[3] - x[2]
    return Question(
        f"One cluster holds {listed(x[:3])}, and the other {listed(x[3:])}. What is the silhouette of {x[2]}?",
        s,
        rf"Its mean distance to the other two in its cluster is $a = {tex(a)}$, and to the other cluster "
        rf"$b = {tex(b)}$. So $s = (b - a) / \max(a, b) = {tex(s)}$.",
        mistakes=[
            ((b - with_itself) / max(with_itself, b), "Leave the value itself out of a: divide by 2, not by 3."),
            ((nearest - a) / max(nearest, a), "b is the mean distance to the whole other cluster, not to its nearest."),
        ],
    )


def third_join(draw: Draw) -> Question | None:
    x, linkage = _on_a_line(draw, 5), draw.pick(["complete", "average"])
    if len(set(np.diff(x))) < 4:
        return None
    # Nudged either way, the values must give the same levels: otherwise a tie decides the answer.
    nudges = [sign * 1e-7 * row for row in np.eye(5) for sign in (1, -1)]
    nudged = np.array([Hierarchical(1, linkage).fit((x + nudge)[:, None]).tree_[:, 2] for nudge in nudges])
    if np.ptp(nudged, axis=0).max() > 1e-4:
        return None
    levels = {name: Hierarchical(1, name).fit(x[:, None]).tree_[:, 2].round(6) for name in _MEANINGS}
    return Question(
        f"The values {listed(x)} are clustered by {linkage} linkage. At what distance is the third join made?",
        levels[linkage][2],
        f"Always join the two nearest clusters, going by {_MEANINGS[linkage]}. The four joins come at "
        f"${tex(levels[linkage])}$.",
        mistakes=[
            (levels[name][2], f"That is {name} linkage, which goes by {meaning}.")
            for name, meaning in _MEANINGS.items()
            if name != linkage
        ],
    )


_MEANINGS = {"single": "their nearest pair", "complete": "their farthest pair", "average": "the mean over their pairs"}

QUESTIONS = (next_centres, responsibility, fuzzy_membership, silhouette_of_a_point, third_join)
