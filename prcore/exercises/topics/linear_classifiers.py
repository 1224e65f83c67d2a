"""Linear classifiers: a pass of the perceptron, and least squares by the pseudo-inverse."""

import numpy as np

from prcore.classify.error_correction import perceptron_pass
from prcore.classify.least_squares import pseudo_inverse_weights
from prcore.classify.linear import normalised
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Exercise, Mistake, Scene
from prcore.figures.linear_classifiers import judged
from prcore.studies.linear_classifiers import BY_HAND, judge, prepare
from prcore.studies.two_features import Columns
from prcore.text.messages import msg
from prcore.validation import Array


def samples(rng: np.random.Generator, n: int = 25, d: int = 3) -> Array:
    """Augmented, sign-normalised samples of two classes that overlap."""
    signs = rng.choice([-1.0, 1.0], n)
    return normalised(rng.normal(size=(n, d)) + signs[:, None] / 2, signs)


def boundary_after_a_pass() -> Scene:
    problem = prepare(BY_HAND)

    def draw(answer: tuple[Array, Array], title: str) -> Chart:
        weights, _ = answer
        return judged(problem, judge(problem, weights), name=msg("After one pass"), title=title)

    return Scene((problem.Y, np.zeros(3), 0.5), draw, problem.sample.origin)


def pass_that_spares_the_boundary(Y: Array, a: Array, eta: float) -> tuple[Array, Array]:
    rates = np.zeros(len(Y))
    for i, y in enumerate(Y):
        rates[i] = eta if a @ y < 0 else 0.0
        a = a + rates[i] * y
    return a, rates


def pass_with_the_first_weights(Y: Array, a: Array, eta: float) -> tuple[Array, Array]:
    rates = eta * (Y @ a <= 0)
    return a + rates @ Y, rates


def pass_without_the_rate(Y: Array, a: Array, eta: float) -> tuple[Array, Array]:
    a, corrected = perceptron_pass(Y, a, 1.0)
    return a, eta * corrected


PERCEPTRON = Exercise(
    id="perceptron",
    title=msg("A pass of the perceptron"),
    step=perceptron_pass,
    task=msg(
        r"Each row of $Y$ is a sample $y = \pm(x, 1)$, which the weights get right if $a \cdot y > 0$. Visit the rows "
        r"in order. Where $a \cdot y \le 0$, correct the weights at once: $a \leftarrow a + \eta\,y$. Return the last "
        r"weights, and an array that holds $\eta$ for each sample that you corrected and 0 for the others."
    ),
    hints=(
        msg("Start with `rates = np.zeros(len(Y))`, and loop with `for i, y in enumerate(Y)`. `a @ y` is the product."),
        msg("`a = a + ...` makes a new array, but `a += ...` would change the caller's. End with `return a, rates`."),
    ),
    by_hand=(np.array([[1.0, 2.0, 1.0], [2.0, 1.0, 1.0], [-2.0, 1.0, -1.0]]), np.array([0.0, -1.0, 0.0]), 1.0),
    larger=lambda rng: (samples(rng), rng.normal(size=4), 0.5),
    edges={
        msg("The weights start at 0"): (np.array([[1.0, 2.0, 1.0], [-2.0, 1.0, -1.0]]), np.zeros(3), 1.0),
        msg("Every sample is already right"): (np.array([[1.0, 1.0], [2.0, -1.0]]), np.array([1.0, 0.0]), 1.0),
    },
    mistakes=(
        Mistake(
            "boundary",
            msg(r"A sample with $a \cdot y = 0$ is a mistake too. Otherwise, weights of 0 would never move."),
            pass_that_spares_the_boundary,
        ),
        Mistake(
            "batch",
            msg("Test each sample with the **latest** weights. Testing them all with the first is the batch rule."),
            pass_with_the_first_weights,
        ),
        Mistake("no_rate", msg("Multiply the sample by the learning rate `eta`."), pass_without_the_rate),
    ),
    make_scene=boundary_after_a_pass,
)


def least_squares_line() -> Scene:
    problem = prepare(Columns("iris", "petal_length", "petal_width", ("versicolor", "virginica")))

    def draw(weights: Array, title: str) -> Chart:
        return judged(problem, judge(problem, weights), name=msg("Least squares"), title=title)

    return Scene((problem.Y, np.ones(problem.n)), draw, problem.sample.origin)


LEAST_SQUARES = Exercise(
    id="pseudo_inverse",
    title=msg("Least squares"),
    step=pseudo_inverse_weights,
    task=msg(
        r"Each row of $Y$ is a sample $y = \pm(x, 1)$, and $t$ holds the margin that we want $a \cdot y$ to equal. "
        r"Return the weights $a = Y^+ t$ with the least squared error $\|Ya - t\|^2$. The pseudo-inverse is "
        r"$Y^+ = (Y^\top Y)^{-1} Y^\top$ if that inverse exists. If it does not, return the shortest such $a$."
    ),
    hints=(
        msg(r"Setting the slope of the error to 0 gives the equations $Y^\top Y a = Y^\top t$."),
        msg("`np.linalg.pinv` is like `np.linalg.inv`, but it also works for a matrix that has no inverse."),
    ),
    by_hand=(np.array([[3.0, 1.0], [1.0, 1.0], [1.0, -1.0], [3.0, -1.0]]), np.array([2.0, 1.0, 1.0, 1.0])),
    larger=lambda rng: (samples(rng), rng.uniform(0.5, 2, 25)),
    edges={
        msg("One feature is a copy of another"): (
            np.array([[2.0, 2.0, 1.0], [1.0, 1.0, 1.0], [1.0, 1.0, -1.0], [3.0, 3.0, -1.0]]),
            np.ones(4),
        ),
        msg("Fewer samples than features"): (samples(np.random.default_rng(0), n=3, d=5), np.ones(3)),
    },
    mistakes=(
        Mistake(
            "no_inverse",
            msg(r"That is only $Y^\top t$. Multiply it by the inverse of $Y^\top Y$."),
            lambda Y, t: Y.T @ t,
        ),
        Mistake(
            "ones",
            msg("Use the margins `t` that you are given. They are not always 1."),
            lambda Y, t: pseudo_inverse_weights(Y, np.ones_like(t)),
        ),
    ),
    make_scene=least_squares_line,
)

EXERCISES = (PERCEPTRON, LEAST_SQUARES)
