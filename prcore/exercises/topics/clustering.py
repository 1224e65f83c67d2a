"""The two steps of k-means, and the E step that makes the first of them soft."""

import numpy as np

from prcore.charts.membership import blended_points
from prcore.cluster.gaussian_mixture import Mixture, e_step
from prcore.cluster.kmeans import assign, move
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.exercises.judging import any_least
from prcore.figures.clustering import centre_marks, hard_points, outlines, plane, trails
from prcore.figures.groups import CLUSTERS
from prcore.primitives.distances import manhattan_distances, squared_distances
from prcore.studies.clustering.kmeans import run_kmeans
from prcore.studies.clustering.points import CENTRES, Clouds, load_points
from prcore.studies.clustering.soft import ellipses
from prcore.text.messages import msg
from prcore.validation import Array


def points_and_centres(rng: np.random.Generator, d: int = 3, k: int = 4) -> Arguments:
    X = rng.normal(size=(40, d))
    return X, X[:k] + 0.01


def first_assignment() -> Scene:
    data = load_points(Clouds())
    start = run_kmeans(data, 3, "random", seed=7).centres[0]

    def draw(labels: Array, title: str) -> Chart:
        alt = msg("The three starting centres, and the points in the colour of their cluster.")
        return plane(data, hard_points(data.points, labels), centre_marks(start), alt=alt, title=title)

    return Scene((data.points, start), draw, data.origin)


ASSIGN = Exercise(
    id="assign",
    title=msg("k-means: assign"),
    step=assign,
    task=msg(
        r"Give each point $x$ the number $j$ of its nearest centre: "
        r"$j = \mathrm{arg}\min_j \lVert x - \mu_j \rVert^2$. In a tie, either centre is right."
    ),
    hints=(
        msg("Make a table of squared distances, with a row for each point and a column for each centre."),
        msg("`((X - centres[j]) ** 2).sum(axis=1)` is column $j$ of that table."),
        msg("`table.argmin(axis=1)` gives the position of the smallest value in each row."),
    ),
    by_hand=(np.array([[0.0, 1.0], [4.0, 4.0], [3.0, 0.0]]), np.array([[0.0, 0.0], [4.0, 3.0]])),
    larger=points_and_centres,
    edges={
        msg("One centre"): points_and_centres(np.random.default_rng(0), k=1),
        msg("One feature"): points_and_centres(np.random.default_rng(0), d=1),
        msg("A point halfway between two centres"): (np.array([[1.0, 1.0]]), np.array([[0.0, 1.0], [2.0, 1.0]])),
    },
    mistakes=(
        Mistake(
            "axis",
            msg("This is the nearest point to each centre. Take `argmin` along the other axis."),
            lambda X, centres: assign(centres, X),
        ),
        Mistake(
            "distances",
            msg("These are the smallest distances. Return their positions: use `argmin`, not `min`."),
            lambda X, centres: squared_distances(X, centres).min(axis=1),
        ),
        Mistake(
            "manhattan",
            msg("Square the differences before you add them. Their absolute values give the Manhattan distance."),
            lambda X, centres: manhattan_distances(X, centres).argmin(axis=1),
        ),
    ),
    make_scene=first_assignment,
    rule=lambda X, centres: any_least(squared_distances(X, centres)),
)


def points_and_labels(rng: np.random.Generator, d: int = 3, k: int = 4) -> Arguments:
    X, centres = points_and_centres(rng, d, k)
    return X, assign(X, centres), k


def first_move() -> Scene:
    data = load_points(Clouds())
    start = run_kmeans(data, 3, "random", seed=7).centres[0]
    labels = assign(data.points, start)

    def draw(centres: Array, title: str) -> Chart:
        alt = msg("The points by cluster, with a line from where each centre started to where it moves.")
        return plane(data, hard_points(data.points, labels), *trails(np.array([start, centres])), alt=alt, title=title)

    return Scene((data.points, labels, 3), draw, data.origin)


MOVE = Exercise(
    id="move",
    title=msg("k-means: move"),
    step=move,
    task=msg(
        r"Move each centre to the mean of its $n_j$ points: $\mu_j = \frac{1}{n_j}\sum_{x \in j} x$. Here every "
        "cluster has at least one point. k-means repeats your two steps until no point changes cluster."
    ),
    hints=(
        msg("`X[labels == j]` keeps the rows of cluster $j$."),
        msg("Start from `np.zeros((k, X.shape[1]))`, and fill in one row for each cluster with `.mean(axis=0)`."),
    ),
    by_hand=(np.array([[0.0, 1.0], [4.0, 4.0], [3.0, 0.0], [0.0, 5.0]]), np.array([0, 1, 0, 0]), 2),
    larger=points_and_labels,
    edges={
        msg("One cluster"): points_and_labels(np.random.default_rng(0), k=1),
        msg("One feature"): points_and_labels(np.random.default_rng(0), d=1),
    },
    mistakes=(
        Mistake(
            "all_points",
            msg("Divide by $n_j$, the size of that cluster, and not by the number of all the points."),
            lambda X, labels, k: move(X, labels, k) * np.bincount(labels)[:, None] / len(X),
        ),
        Mistake(
            "no_axis",
            msg("Every feature got the same value. Use `axis=0`, so that each feature gets its own mean."),
            lambda X, labels, k: np.repeat(move(X, labels, k).mean(axis=1, keepdims=True), X.shape[1], axis=1),
        ),
    ),
    make_scene=first_move,
)


def points_and_mixture(rng: np.random.Generator, d: int = 2, k: int = 3) -> Arguments:
    roots = rng.normal(size=(k, d, d))
    return rng.normal(size=(15, d)), rng.dirichlet(np.full(k, 3)), rng.normal(size=(k, d)), roots @ roots.mT + np.eye(d)


def shares_of_three_clouds() -> Scene:
    data = load_points(Clouds(spread=0.7))
    variances = np.array([0.15, 0.4, 1.2])  # a first guess, so uneven that leaving out any factor shows
    mixture = Mixture(np.array([0.1, 0.1, 0.8]), np.array(CENTRES), variances[:, None, None] * np.eye(2))

    def draw(answer: tuple[Array, Array], title: str) -> Chart:
        r, _ = answer
        shares = r.clip(0, 1)
        shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1)  # so that a wrong answer still gives colours
        return plane(
            data,
            blended_points(data.points, shares, CLUSTERS),
            outlines(ellipses(mixture.means, mixture.covariances)),
            alt=msg("Points coloured by their responsibilities, with an ellipse for each component."),
            title=title,
        )

    return Scene((data.points, *mixture), draw, data.origin)


def not_normalised(X: Array, weights: Array, means: Array, covariances: Array) -> tuple[Array, Array]:
    r, log_p = e_step(X, weights, means, covariances)
    return r * np.exp(log_p)[:, None], log_p


def without_determinants(X: Array, weights: Array, means: Array, covariances: Array) -> tuple[Array, Array]:
    return e_step(X, weights * np.sqrt(np.linalg.det(covariances)), means, covariances)


E_STEP = Exercise(
    id="e_step",
    title=msg("EM: the E step"),
    step=e_step,
    task=msg(
        r"A mixture adds up $k$ normal densities, its components, each with a weight $\pi_j$. Its density is "
        r"$p(x) = \sum_j \pi_j N(x; \mu_j, \Sigma_j)$, and component $j$ takes the responsibility "
        r"$r_j = \pi_j N(x; \mu_j, \Sigma_j) / p(x)$. The normal density is "
        r"$N = e^{-\frac12 (x - \mu)^\top \Sigma^{-1} (x - \mu)} / \sqrt{(2\pi)^d\,|\Sigma|}$, "
        r"where the plain $\pi$ is `np.pi`. Return $r$ and $\ln p(x)$."
    ),
    hints=(
        msg(r"First fill a table of shape `(n, k)` with $\pi_j N(x_i; \mu_j, \Sigma_j)$, one component at a time."),
        msg("With `A = X - means[j]`, `(A @ np.linalg.inv(S) * A).sum(axis=1)` is the quadratic form for every row."),
        msg("Each row of the table adds up to $p(x)$. Divide by `table.sum(axis=1, keepdims=True)`."),
    ),
    by_hand=(np.array([[1.0], [0.0]]), np.array([0.25, 0.75]), np.array([[0.0], [2.0]]), np.ones((2, 1, 1))),
    larger=points_and_mixture,
    edges={
        msg("One component"): points_and_mixture(np.random.default_rng(0), k=1),
        msg("Four features"): points_and_mixture(np.random.default_rng(0), d=4),
    },
    mistakes=(
        Mistake(
            "no_weights",
            msg(r"Multiply each density by its weight $\pi_j$, as Bayes' rule multiplies by a prior."),
            lambda X, weights, means, covariances: e_step(X, np.ones(len(weights)), means, covariances),
        ),
        Mistake("no_sum", msg("Divide by $p(x)$, so that each point's responsibilities add up to 1."), not_normalised),
        Mistake(
            "no_determinant",
            msg(r"Divide by $\sqrt{|\Sigma_j|}$ too. A wide component has a lower peak than a narrow one."),
            without_determinants,
        ),
    ),
    make_scene=shares_of_three_clouds,
)

EXERCISES = (ASSIGN, MOVE, E_STEP)
