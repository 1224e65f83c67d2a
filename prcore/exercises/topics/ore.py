"""Hierarchical clustering: how similar two samples are, and joining the nearest clusters."""

from dataclasses import replace

import numpy as np

from prcore.cluster.dendrogram import cut, outline
from prcore.cluster.hierarchical import join_nearest
from prcore.cluster.similarity import similarity_matrix
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.exercises.judging import Rule, any_of
from prcore.figures.ore import core_dendrogram, similarity_heatmap
from prcore.primitives.distances import euclidean_distances
from prcore.studies.ore.cores import ROCKS, Cores, drill_cores
from prcore.text.messages import msg
from prcore.validation import Array

ORIGIN = msg("Simulated: the standardised logarithms of six elements in twelve drill cores, compared by correlation.")


def twelve_cores() -> Cores:
    return drill_cores("rows", "correlation", log=True, scale=True, seed=1)


def similarities_of_cores() -> Scene:
    cores = twelve_cores()
    return Scene((cores.values, "correlation"), lambda s, title: similarity_heatmap(cores, s, title), ORIGIN)


def with_column_means(X: Array, metric: str) -> Array:
    return similarity_matrix(X - X.mean(axis=0), "cosine")


SIMILARITY = Exercise(
    id="similarity",
    title=msg("The similarity matrix"),
    step=similarity_matrix,
    task=msg(
        r"""If `metric` is `"cosine"`, two rows $x$ and $v$ have the similarity """
        r"$s = \frac{x \cdot v}{\lVert x \rVert\,\lVert v \rVert}$. "
        """If it is `"correlation"`, first subtract from each row its own mean, and then use the same formula. """
        "Return $s$ for every pair of rows."
    ),
    hints=(
        msg("`X.mean(axis=1, keepdims=True)` is a column that holds each row's own mean."),
        msg("Divide each row by its length, `np.linalg.norm(X, axis=1, keepdims=True)`."),
        msg("For rows `U` of length 1, `U @ U.T` holds the cosine of every pair."),
    ),
    by_hand=(np.array([[3.0, 4.0], [5.0, 0.0], [0.0, 2.0]]), "cosine"),
    larger=lambda rng: (rng.normal(1, size=(6, 5)), "correlation"),
    edges={
        msg("The cosine, with negative values"): (np.random.default_rng(0).normal(size=(5, 3)), "cosine"),
        msg("Rows that differ only in size"): (np.array([[1.0, 2.0, 4.0], [10.0, 20.0, 40.0]]), "correlation"),
    },
    mistakes=(
        Mistake("products", msg("These are the dot products. Divide each by the two lengths."), lambda X, _: X @ X.T),
        Mistake(
            "cosine",
            msg("These are the cosines. For the correlation, first subtract from each row its own mean."),
            lambda X, _: similarity_matrix(X, "cosine"),
        ),
        Mistake("axis", msg("Subtract the mean of each row, with `axis=1`, not of each column."), with_column_means),
    ),
    make_scene=similarities_of_cores,
)


def distances_and_linkage(rng: np.random.Generator, linkage: str = "single", n: int = 9) -> Arguments:
    X = rng.normal(size=(n, 2))
    return euclidean_distances(X, X), linkage


def on_a_line(*places: float) -> Array:
    return np.abs(np.subtract.outer(places, places))


def drawable_joins(joins: Array) -> Array:
    """A wrong answer may name a cluster that is not there to join. The first one that is takes its place."""
    n = len(joins) + 1
    left = list(range(n))
    joins = joins.copy()
    for i, join in enumerate(joins):
        for side in range(2):
            if join[side] not in left:
                join[side] = left[0]
            left.remove(join[side])
        left.append(n + i)
    return joins


def dendrogram_of_cores() -> Scene:
    cores = twelve_cores()
    n = len(cores.names)
    k = len(ROCKS)

    def draw(answer: Array, title: str) -> Chart:
        joins = drawable_joins(answer)
        alt = msg("The dendrogram of the drill cores, with a colour for each of the last four clusters.")
        return core_dendrogram(replace(cores, top=outline(joins, n)), cut(joins, k), n - k, None, title, alt)

    return Scene((1 - cores.similarity, "single"), draw, ORIGIN)


def any_tie_break(distances: Array, linkage: str) -> Rule:
    """Where two pairs are equally near, either may join first."""
    numbers = np.arange(len(distances))
    nudge = 1e-12 * np.add.outer(numbers, numbers)
    return any_of(join_nearest(distances + nudge, linkage), join_nearest(distances - nudge, linkage))


def with_other_linkage(distances: Array, linkage: str) -> Array:
    return join_nearest(distances, "complete" if linkage == "single" else "single")


def with_parts_exchanged(distances: Array, linkage: str) -> Array:
    return join_nearest(distances, linkage)[:, [1, 0, 2, 3]]


JOINING = Exercise(
    id="joining",
    title=msg("Joining the nearest clusters"),
    step=join_nearest,
    task=msg(
        "Each point starts as its own cluster. Join the two nearest clusters, record the join, and repeat until one "
        """is left. If `linkage` is `"single"`, the distance between two clusters is that of their nearest two """
        """members. If it is `"complete"`, it is that of their farthest two. In a tie, either pair may join first."""
    ),
    hints=(
        msg("Keep a dictionary from each cluster's number to the list of its points: `{0: [0], 1: [1], ...}`."),
        msg("For two lists of points `A` and `B`, `distances[np.ix_(A, B)]` holds all the distances between them."),
        msg("After join `i`, delete its two clusters from the dictionary, and add their points under `n + i`."),
    ),
    by_hand=(on_a_line(0.0, 1.0, 3.0, 7.0), "single"),
    larger=distances_and_linkage,
    edges={
        msg("Complete linkage"): distances_and_linkage(np.random.default_rng(0), "complete"),
        msg("Only two points"): distances_and_linkage(np.random.default_rng(0), n=2),
        msg("Two pairs are equally near"): (on_a_line(0.0, 1.0, 2.0), "complete"),
    },
    mistakes=(
        Mistake(
            "other_linkage",
            msg("That is the other linkage. Single linkage takes the minimum, and complete linkage the maximum."),
            with_other_linkage,
        ),
        Mistake("order", msg("In each row, put the cluster with the lower number first."), with_parts_exchanged),
    ),
    make_scene=dendrogram_of_cores,
    rule=any_tie_break,
)

EXERCISES = (SIMILARITY, JOINING)
