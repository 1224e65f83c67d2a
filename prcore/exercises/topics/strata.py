"""Classifying by distance: the centroids, the nearest of them, and the vote of the k nearest samples."""

from dataclasses import replace

import numpy as np

from prcore.classify.knn import k_nearest_neighbours, vote
from prcore.classify.nearest_centroid import class_centroids, nearest_centroid
from prcore.datasets import CATALOGUE
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.exercises.judging import EXACT, Rule, any_least, any_of, each
from prcore.features.distance import distance
from prcore.features.scaler import Scaler
from prcore.figures.strata import centroid_bars, decision_map
from prcore.studies.measurements import Measurements
from prcore.studies.strata import METALS, STRATA, soils, survey_places
from prcore.text.messages import msg, sentences
from prcore.validation import Array

ORIGIN = CATALOGUE["jura"].origin
MAP = msg("The map shows the stratum that is decided at each site, with the mistakes in bold.")


def two_strata() -> tuple[Measurements, Array, Array]:
    """The samples, their standardised metals and their labels."""
    data = soils(STRATA[:2], METALS)
    _, labels = np.unique(data.y, return_inverse=True)
    return data, Scaler().fit_transform(data.X), labels


def uneven_classes(rng: np.random.Generator, n: int = 30, d: int = 4) -> Arguments:
    labels = rng.permutation(np.arange(n) % 6 // 3 + np.arange(n) % 6 // 5)  # in the ratio 3 : 2 : 1
    return rng.normal(size=(n, d)) + labels[:, None], labels, 3


def centroids_of_strata() -> Scene:
    data, Z, labels = two_strata()
    return Scene((Z, labels, 2), lambda centroids, title: centroid_bars(data, centroids, True, title), ORIGIN)


CENTROIDS = Exercise(
    id="centroids",
    title=msg("The centroids"),
    step=class_centroids,
    task=msg(
        r"The centroid of the class $\omega_i$ is the mean of its $n_i$ samples: "
        r"$\mu_i = \frac{1}{n_i}\sum_{x \in \omega_i} x$. Return the $c$ centroids, one in each row."
    ),
    hints=(
        msg("`labels == i` is true for the samples of class $i$, and `X[labels == i]` keeps only their rows."),
        msg("`.mean(axis=0)` takes the mean down each column. Do this for each `i` in `range(c)`."),
    ),
    by_hand=(np.array([[1.0, 2.0], [8.0, 0.0], [3.0, 6.0]]), np.array([0, 1, 0]), 2),
    larger=uneven_classes,
    edges={
        msg("One feature"): uneven_classes(np.random.default_rng(0), d=1),
        msg("A class with one sample"): uneven_classes(np.random.default_rng(0), n=6),
    },
    mistakes=(
        Mistake(
            "sum",
            msg("These are the sums. Divide each by the number of samples in its class."),
            lambda X, labels, c: class_centroids(X, labels, c) * np.bincount(labels)[:, None],
        ),
        Mistake(
            "all_samples",
            msg("Divide by $n_i$, the size of that class, and not by the number of all the samples."),
            lambda X, labels, c: class_centroids(X, labels, c) * np.bincount(labels)[:, None] / len(X),
        ),
        Mistake(
            "no_axis",
            msg("This is one number for each class. Use `axis=0`, so that each feature gets its own mean."),
            lambda X, labels, c: class_centroids(X, labels, c).mean(axis=1),
        ),
    ),
    make_scene=centroids_of_strata,
)


def samples_and_centroids(rng: np.random.Generator, power: int = 2, m: int = 40) -> Arguments:
    return rng.normal(size=(m, 4)), rng.normal(size=(3, 4)), power


def sites_by_centroid() -> Scene:
    data, Z, labels = two_strata()

    def draw(decided: Array, title: str) -> Chart:
        return decision_map(data, survey_places(data), np.array(STRATA)[decided], title)

    return Scene((Z, class_centroids(Z, labels, 2), 2), draw, sentences(MAP, ORIGIN))


NEAREST = Exercise(
    id="nearest_centroid",
    title=msg("The nearest centroid"),
    step=nearest_centroid,
    task=msg(
        r"Give each sample $x$ the class $i$ whose centroid $\mu_i$ is nearest. If `power` is 2, use the Euclidean "
        r"distance $\sqrt{\sum_j (x_j - \mu_{ij})^2}$. If it is 1, use the Manhattan distance "
        r"$\sum_j |x_j - \mu_{ij}|$. In a tie, either class is right."
    ),
    hints=(
        msg("For one sample `x`, `x - centroids` has a row of differences for each class."),
        msg("`(np.abs(differences) ** power).sum(axis=1)` serves both distances. A square root changes no order."),
        msg("`np.argmin` gives the position of the smallest value."),
    ),
    by_hand=(np.array([[1.0, 1.0], [4.0, 1.0], [2.0, 4.0]]), np.array([[0.0, 0.0], [4.0, 3.0]]), 2),
    larger=samples_and_centroids,
    edges={
        msg("Manhattan distance"): samples_and_centroids(np.random.default_rng(0), power=1),
        msg("One new sample"): samples_and_centroids(np.random.default_rng(0), m=1),
        msg("A sample halfway between two centroids"): (np.array([[1.0]]), np.array([[0.0], [2.0], [5.0]]), 2),
    },
    mistakes=(
        Mistake(
            "farthest",
            msg("These are the farthest centroids. Use `argmin`, not `argmax`."),
            lambda X, centroids, power: distance(X[:, None], centroids, power).argmax(axis=1),
        ),
        Mistake(
            "axis",
            msg("This is the nearest sample to each centroid. Take `argmin` along the other axis."),
            lambda X, centroids, power: distance(X[:, None], centroids, power).argmin(axis=0),
        ),
        Mistake(
            "euclidean",
            msg("When `power` is 1, add up the absolute differences, not their squares."),
            lambda X, centroids, power: nearest_centroid(X, centroids, 2),
        ),
    ),
    make_scene=sites_by_centroid,
    rule=lambda X, centroids, power: any_least(distance(X[:, None], centroids, power)),
)


def new_and_training_samples(rng: np.random.Generator, k: int = 5, power: int = 2) -> Arguments:
    samples, labels, c = uneven_classes(rng)
    return rng.normal(0.7, size=(12, 4)), samples, labels, k, c, power


def sites_by_neighbours() -> Scene:
    data, Z, labels = two_strata()
    tested = replace(data, X=data.X[1::2], y=data.y[1::2], rows=data.rows[1::2])

    def draw(answer: tuple[Array, Array], title: str) -> Chart:
        _, winners = answer
        return decision_map(tested, survey_places(tested), np.array(STRATA)[winners], title)

    about = sentences(msg("Every second site is classified by a vote of the others, with k = 5."), MAP, ORIGIN)
    return Scene((Z[1::2], Z[::2], labels[::2], 5, 2, 2), draw, about)


def any_tie_break(X: Array, samples: Array, labels: Array, k: int, c: int, power: int) -> Rule:
    """Samples that tie for the last place may all vote, or only one of them. A split vote may go either way."""
    votes, _ = k_nearest_neighbours(X, samples, labels, k, c, power)
    if (votes.sum(axis=1) == k).all():
        return each(EXACT, any_least(-votes))
    nudge = 1e-6 * np.arange(len(samples))[:, None]  # in the one case with such a tie, this settles it either way
    return any_of(*(k_nearest_neighbours(X, samples * (1 + sign * nudge), labels, k, c, power) for sign in (1, -1)))


def vote_of_the_farthest(X: Array, samples: Array, labels: Array, k: int, c: int, power: int) -> tuple[Array, Array]:
    distances = distance(X[:, None], samples, power)
    return vote(distances.max() + 1 - distances, labels, k, c)


LINE = np.array([[1.0], [2.0], [-3.0], [3.0], [7.0]])
NEIGHBOURS = Exercise(
    id="neighbours",
    title=msg("The k nearest neighbours"),
    step=k_nearest_neighbours,
    task=msg(
        "For each new sample $x$, find the $k$ nearest training samples. Count how many of them, $k_i$, belong to "
        r"each class $\omega_i$. The class with the most votes wins. The distance is Euclidean if `power` is 2, and "
        "Manhattan if it is 1. You may break a tie in any way."
    ),
    hints=(
        msg("Take one new sample at a time. Its distances to all the training samples form one array."),
        msg("`np.argsort(distances)[:k]` gives the positions of the $k$ smallest distances."),
        msg("`np.bincount(some_labels, minlength=c)` counts each class, including those with no votes."),
    ),
    by_hand=(
        np.array([[2.5], [6.0]]),
        np.array([[0.0], [1.0], [3.0], [7.0], [8.0]]),
        np.array([0, 0, 1, 1, 1]),
        3,
        2,
        2,
    ),
    larger=new_and_training_samples,
    edges={
        msg("Manhattan distance"): new_and_training_samples(np.random.default_rng(0), power=1),
        msg("One neighbour"): new_and_training_samples(np.random.default_rng(0), k=1),
        msg("Two classes get equal votes"): (np.zeros((1, 1)), LINE, np.array([1, 0, 0, 1, 2]), 2, 3, 2),
        msg("Two samples tie for the last place"): (np.zeros((1, 1)), LINE, np.array([1, 1, 0, 1, 2]), 3, 3, 2),
    },
    mistakes=(
        Mistake(
            "farthest",
            msg("These are the votes of the farthest samples. `np.argsort` puts the smallest distance first."),
            vote_of_the_farthest,
        ),
        Mistake(
            "one_more",
            msg("There is one voter too many. `[:k]` takes $k$ items."),
            lambda X, samples, labels, k, c, power: k_nearest_neighbours(X, samples, labels, k + 1, c, power),
        ),
        Mistake(
            "euclidean",
            msg("When `power` is 1, add up the absolute differences, not their squares."),
            lambda X, samples, labels, k, c, power: k_nearest_neighbours(X, samples, labels, k, c, 2),
        ),
    ),
    make_scene=sites_by_neighbours,
    rule=any_tie_break,
)

EXERCISES = (CENTROIDS, NEAREST, NEIGHBOURS)
