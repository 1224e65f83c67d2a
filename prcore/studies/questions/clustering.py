"""Practice on k-means, soft membership, silhouettes and linkages."""

import numpy as np

from prcore.classify.bayes_rule import posteriors
from prcore.classify.two_normals import Normal
from prcore.cluster.fuzzy_cmeans import fuzzy_memberships
from prcore.cluster.hierarchical import Hierarchical
from prcore.cluster.kmeans import KMeans
from prcore.cluster.silhouette import silhouettes
from prcore.notation import number, tex
from prcore.practice.question import Draw, Question, titled
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences
from prcore.validation import Array

_LINKAGES = {"single": msg("single linkage"), "complete": msg("complete linkage"), "average": msg("average linkage")}
_MEANINGS = {
    "single": msg("In single linkage, the distance between two clusters is that of their nearest pair."),
    "complete": msg("In complete linkage, the distance between two clusters is that of their farthest pair."),
    "average": msg("In average linkage, the distance between two clusters is the mean over all their pairs."),
}


def _on_a_line(draw: Draw, n: int) -> Array:
    return np.array(sorted(draw.sample(range(1, 25), n)))


@titled(msg("One step of k-means"))
def next_centres(draw: Draw) -> Question | None:
    x = _on_a_line(draw, 6)
    X = x[:, None].astype(float)
    start = X[[0, 2]]
    border = start.mean()
    if border in x:
        return None
    history = KMeans(2, init=start, tol=0, record=True).fit(X).history_
    centres = history[1, :, 0]
    return Question(
        msg(
            "k-means is run on the values {values}, with the centres starting at {start}. Where are the two centres "
            "after the values are assigned once and the centres move once? Give the lower one first.",
            values=listed(x),
            start=listed(x[[0, 2]]),
        ),
        tuple(centres),
        msg(
            "The boundary lies halfway between the centres, at {border}. So the clusters are ${low}$ and ${high}$, "
            "and their means are ${centres}$.",
            border=number(border),
            low=tex(x[x < border]),
            high=tex(x[x > border]),
            centres=tex(centres),
        ),
        mistakes=[
            (tuple(history[-1, :, 0]), msg("Those are the final centres. Stop after the first move.")),
            (
                (x[:3].mean(), x[3:].mean()),
                msg("Clusters need not be equal in size. Each value joins its nearest centre."),
            ),
        ],
    )


@titled(msg("A responsibility in EM"))
def responsibility(draw: Draw) -> Question:
    weight = draw.pick([0.2, 0.3, 0.4, 0.6, 0.7, 0.8])
    x = draw.number(0.6, 2, 0.2)
    components = Normal(0, 1), Normal(draw.integer(3, 5), 2)
    log_densities = np.concatenate([each.log_density(np.array([x])) for each in components])
    r = posteriors(log_densities[None] + np.log([weight, 1 - weight]))[0, 0]
    p, q = np.exp(log_densities)
    first_term = rf"{weight} \times {tex(p)}"
    return Question(
        msg(
            "A mixture has the density ${mixture}$. In the E step, what is the responsibility of the first component "
            "for $x = {x}$?",
            mixture=rf"{weight}\,N(0, 1^2) + {tex(1 - weight)}\,N({components[1].mean}, 2^2)",
            x=tex(x),
        ),
        r,
        msg(
            "The two densities at $x$ are ${p}$ and ${q}$. Multiply each by its weight, and divide by the sum: "
            "${working}$.",
            p=tex(p),
            q=tex(q),
            working=rf"\dfrac{{{first_term}}}{{{first_term} + {tex(1 - weight)} \times {tex(q)}}} = {tex(r)}",
        ),
        mistakes=[
            (p / (p + q), msg("You left out the weights of the components.")),
            (
                weight * p / (weight * p + 2 * (1 - weight) * q),
                msg("A normal density has the factor 1/σ, and the two components have different σ."),
            ),
            (1 - r, msg("That is the responsibility of the second component.")),
        ],
    )


@titled(msg("A fuzzy membership"))
def fuzzy_membership(draw: Draw) -> Question:
    distances = np.array(draw.sample(range(1, 8), 3), float)
    squared = distances**2
    u = fuzzy_memberships(squared[None], 2)[0, 0]
    unsquared = fuzzy_memberships(distances[None], 2)[0, 0]
    return Question(
        msg(
            "A point lies at distances {distances} from three centres. In fuzzy c-means with fuzziness $m = 2$, what "
            "is its membership of the first cluster?",
            distances=listed(distances.astype(int)),
        ),
        u,
        msg(
            "With $m = 2$, the memberships are proportional to 1 over the squared distance, which is ${inverses}$. "
            "The first of these, divided by their sum, is ${u}$.",
            inverses=tex(1 / squared, 3),
            u=tex(u),
        ),
        mistakes=[
            (unsquared, msg("The power is 2/(m − 1) = 2, so square the distances.")),
            (squared[0] / squared.sum(), msg("A nearer centre gets a larger membership, so use the reciprocals.")),
        ],
    )


@titled(msg("The silhouette of a point"))
def silhouette_of_a_point(draw: Draw) -> Question:
    x = _on_a_line(draw, 6)
    s = silhouettes(x[:, None], [0, 0, 0, 1, 1, 1])[2]
    a = x[2] - x[:2].mean()
    b = x[3:].mean() - x[2]
    a_with_itself = 2 * a / 3
    nearest = x[3] - x[2]
    return Question(
        msg(
            "One cluster holds the values {first}, and the other holds {second}. What is the silhouette of {value}?",
            first=listed(x[:3]),
            second=listed(x[3:]),
            value=x[2],
        ),
        s,
        msg(
            "Its mean distance to the other two values in its cluster is $a = {a}$. Its mean distance to the other "
            r"cluster is $b = {b}$. So $s = (b - a) / \max(a, b) = {s}$.",
            a=tex(a),
            b=tex(b),
            s=tex(s),
        ),
        mistakes=[
            (
                (b - a_with_itself) / max(a_with_itself, b),
                msg("Leave the value itself out of $a$: divide by 2, not by 3."),
            ),
            (
                (nearest - a) / max(nearest, a),
                msg("$b$ is the mean distance to the whole other cluster, not to its nearest value."),
            ),
        ],
    )


def _join_distances(x: Array, linkage: str) -> Array:
    return Hierarchical(1, linkage).fit(x[:, None]).tree_[:, 2]


def _depends_on_a_tie(x: Array, linkage: str) -> bool:
    """Whether moving one value very slightly, either way, changes the distances of the joins."""
    nudges = 1e-7 * np.vstack([np.eye(len(x)), -np.eye(len(x))])
    nudged = [_join_distances(x + nudge, linkage) for nudge in nudges]
    return bool(np.ptp(nudged, axis=0).max() > 1e-4)


@titled(msg("Joining clusters"))
def third_join(draw: Draw) -> Question | None:
    x = _on_a_line(draw, 5)
    linkage = draw.pick(["complete", "average"])
    if len(set(np.diff(x))) < 4 or _depends_on_a_tie(x, linkage):
        return None
    joins = {name: _join_distances(x, name).round(6) for name in _LINKAGES}
    mistakes = []
    for name, words in _LINKAGES.items():
        if name != linkage:
            hint = sentences(msg("That is the answer for {linkage}.", linkage=words), _MEANINGS[name])
            mistakes.append((joins[name][2], hint))
    return Question(
        msg(
            "The values {values} are clustered by {linkage}. At what distance is the third join made?",
            values=listed(x),
            linkage=_LINKAGES[linkage],
        ),
        joins[linkage][2],
        sentences(
            msg("Always join the two nearest clusters."),
            _MEANINGS[linkage],
            msg("The four joins are made at the distances ${joins}$.", joins=tex(joins[linkage])),
        ),
        mistakes,
    )


QUESTIONS = (next_centres, responsibility, fuzzy_membership, silhouette_of_a_point, third_join)
