"""Principal components: find the axes, then describe samples by their scores."""

import numpy as np

from prcore import charts
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.exercises.judging import EXACT, any_sign, each
from prcore.features.pca import principal_axes, project
from prcore.figures.plane import plane
from prcore.studies.plane import window_around
from prcore.studies.two_features import Columns
from prcore.text.messages import msg
from prcore.validation import Array

FLOWERS = Columns("iris", "sepal_length", "petal_length")


def centred_samples(rng: np.random.Generator, n: int = 30, d: int = 5) -> Array:
    X = rng.normal(size=(n, d)) @ rng.normal(size=(d, d))
    return X - X.mean(axis=0)


def axes_on_flowers() -> Scene:
    sample = FLOWERS.load()
    mean = sample.X.mean(axis=0)

    def draw(answer: tuple[Array, Array], title: str) -> Chart:
        eigenvalues, axes = answer
        x, y = (mean + 2 * np.sqrt(np.abs(eigenvalues))[:, None] * axes).T
        return plane(
            sample,
            charts.points(sample.X[:, 0], sample.X[:, 1], sample.y, size=25),
            *charts.arrows(mean[0], mean[1], x, y),
            charts.labels(x, y, ["u₁", "u₂"], fontSize=15, fontWeight=700),
            alt=msg("The flowers, with an arrow two standard deviations long on each principal axis."),
            title=title,
        )

    return Scene((sample.X - mean, 2), draw, sample.origin)


def smallest_axes(A: Array, k: int) -> tuple[Array, Array]:
    eigenvalues, axes = principal_axes(A, A.shape[1])
    return eigenvalues[::-1][:k], axes[::-1][:k]


def axes_dividing_by_n(A: Array, k: int) -> tuple[Array, Array]:
    return principal_axes(A * np.sqrt(1 - 1 / len(A)), k)


AXES = Exercise(
    id="axes",
    title=msg("The principal axes"),
    step=principal_axes,
    task=msg(
        r"The rows of $A$ are $n$ samples from which the mean has been subtracted. Form their covariance matrix "
        r"$\Sigma = A^\top A / (n - 1)$. Return its $k$ largest eigenvalues $\lambda$, largest first, and their unit "
        r"eigenvectors $u$. An eigenvector may point either way."
    ),
    hints=(
        msg("`A.T @ A` multiplies the two matrices, and `len(A)` is $n$."),
        msg("`values, vectors = np.linalg.eigh(S)` gives the eigenvalues of a symmetric matrix, **smallest** first."),
        msg("The eigenvectors are the **columns** of `vectors`. So `vectors.T[::-1]` has them as rows, largest first."),
    ),
    by_hand=(np.array([[3.0, 0.0], [-3.0, 0.0], [0.0, 1.5], [0.0, -1.5]]), 1),
    larger=lambda rng: (centred_samples(rng), 3),
    edges={
        msg("Every axis is wanted"): (centred_samples(np.random.default_rng(0), d=4), 4),
        msg("Fewer samples than features"): (centred_samples(np.random.default_rng(0), n=4, d=6), 2),
    },
    mistakes=(
        Mistake("n", msg("Divide by $n - 1$, not by $n$."), axes_dividing_by_n),
        Mistake(
            "smallest",
            msg("These are the smallest eigenvalues. `np.linalg.eigh` puts them first, so reverse its order."),
            smallest_axes,
        ),
    ),
    make_scene=axes_on_flowers,
    rule=each(EXACT, any_sign(axis=1)),
)


def samples_mean_and_axes(rng: np.random.Generator, n: int = 30) -> Arguments:
    A = centred_samples(rng)
    mean = rng.normal(size=A.shape[1])
    return (A + mean)[:n], mean, principal_axes(A, 2)[1]


def scores_of_flowers() -> Scene:
    sample = FLOWERS.load()
    mean = sample.X.mean(axis=0)
    _, axes = principal_axes(sample.X - mean, 2)
    right = project(sample.X, mean, axes)

    def draw(scores: Array, title: str) -> Chart:
        return charts.plot(
            charts.rules(x=0),
            charts.rules(y=0),
            charts.points(scores[:, 0], scores[:, 1], sample.y, size=25),
            x=msg("Score y₁ (cm)"),
            y=msg("Score y₂ (cm)"),
            classes=sample.classes,
            window=window_around(np.vstack([right, scores])),
            equal=True,
            alt=msg("The flowers' scores. The right ones are centred on zero, and spread most along the first axis."),
            title=title,
        )

    return Scene((sample.X, mean, axes), draw, sample.origin)


SCORES = Exercise(
    id="scores",
    title=msg("The scores"),
    step=project,
    task=msg(
        r"A sample's score on the axis $u_j$ is $y_j = u_j^\top (x - \mu)$: how far it lies from the mean in that "
        r"direction. Return every sample's score on every axis."
    ),
    hints=(
        msg("`X - mean` subtracts the mean from every row."),
        msg("A matrix of shape `(n, d)` times one of shape `(d, k)` gives `(n, k)`. `axes.T` has that second shape."),
    ),
    by_hand=(np.array([[4.0, 6.0], [1.0, 2.0], [2.0, 2.0]]), np.array([1.0, 2.0]), np.array([[0.6, 0.8]])),
    larger=samples_mean_and_axes,
    edges={msg("One new sample"): samples_mean_and_axes(np.random.default_rng(0), n=1)},
    mistakes=(
        Mistake("uncentred", msg("Subtract the mean before you project."), lambda X, mean, axes: X @ axes.T),
        Mistake(
            "own_mean",
            msg("Subtract the `mean` that you are given. New samples do not have the mean of the training samples."),
            lambda X, mean, axes: project(X, X.mean(axis=0), axes),
        ),
    ),
    make_scene=scores_of_flowers,
)

EXERCISES = (AXES, SCORES)
