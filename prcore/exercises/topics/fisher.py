"""Fisher's discriminant: the scatter within the classes, the criterion, and the best direction."""

import numpy as np

from prcore import charts
from prcore.classify.fisher import criterion, direction, within_scatter
from prcore.density.gaussian import ellipse
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.exercises.judging import ANY_LENGTH
from prcore.figures.fisher import criterion_by_angle, projections
from prcore.figures.plane import plane
from prcore.figures.straight_lines import dots
from prcore.primitives.moments import class_means, scatter
from prcore.studies.fisher import FEW, fit, project, unit
from prcore.text.messages import msg
from prcore.validation import Array


def classes(rng: np.random.Generator, n: int = 25, d: int = 4, c: int = 3) -> Arguments:
    codes = rng.permutation(n) % c
    X = rng.normal(size=(n, d)) @ rng.normal(size=(d, d)) + codes[:, None]
    return X, codes, class_means(X, codes, c)


def ellipses() -> Scene:
    fitted = fit(FEW)
    sample = fitted.sample

    def draw(S_w: Array, title: str) -> Chart:
        rims = [ellipse(mean, S_w / fitted.freedom) for mean in fitted.means]
        return plane(
            sample,
            dots(sample),
            *(charts.line(rim[:, 0], rim[:, 1], name) for rim, name in zip(rims, sample.present, strict=True)),
            alt=msg("Both classes, with an ellipse around each mean in the shape of the scatter within the classes."),
            title=title,
        )

    return Scene((sample.X, (fitted.signs < 0).astype(int), fitted.means), draw, sample.origin)


def sum_of_covariances(X: Array, codes: Array, means: Array) -> Array:
    groups = [X[codes == i] for i in range(len(means))]
    return np.sum([scatter(group) / (len(group) - 1) for group in groups], axis=0)


SCATTER = Exercise(
    id="scatter",
    title=msg("The scatter within the classes"),
    step=within_scatter,
    task=msg(
        r"Subtract from each sample $x$ the mean $\mu_i$ of its own class. Return the sum over all samples, "
        r"$S_w = \sum (x - \mu_i)(x - \mu_i)^\top$, which is a matrix with a row and a column for each feature."
    ),
    hints=(
        msg("`means[codes]` has a row for each sample: the mean of that sample's class."),
        msg("`np.outer(v, v)` is one term of the sum. If the rows of `A` are all the `v`, then `A.T @ A` is the sum."),
    ),
    by_hand=(
        np.array([[0.0, 0.0], [2.0, 2.0], [1.0, 1.0], [5.0, 1.0], [7.0, 1.0]]),
        np.array([0, 0, 0, 1, 1]),
        np.array([[1.0, 1.0], [6.0, 1.0]]),
    ),
    larger=classes,
    edges={
        msg("A class with one sample"): classes(np.random.default_rng(0), n=3, d=2, c=2),
        msg("One feature"): classes(np.random.default_rng(0), n=6, d=1),
    },
    mistakes=(
        Mistake(
            "overall_mean",
            msg("Subtract the mean of each sample's **own class**, not the mean of all samples."),
            lambda X, codes, means: scatter(X),
        ),
        Mistake(
            "covariances",
            msg("A scatter matrix is a plain sum. `np.cov` divides that sum by $n - 1$."),
            sum_of_covariances,
        ),
    ),
    make_scene=ellipses,
)


def scatter_and_means(rng: np.random.Generator, d: int = 4) -> Arguments:
    X, codes, means = classes(rng, d=d, c=2)
    return within_scatter(X, codes, means), means[0], means[1]


def criterion_curve() -> Scene:
    fitted = fit(FEW)
    angles = np.arange(0.0, 181.0, 2.0)

    def draw(criteria: Array, title: str) -> Chart:
        return criterion_by_angle(fitted, angles, criteria, title=title)

    return Scene((unit(angles), fitted.within, *fitted.means), draw, fitted.sample.origin)


CRITERION = Exercise(
    id="criterion",
    title=msg("Fisher's criterion"),
    step=criterion,
    task=msg(
        r"For each row $w$ of $W$, return $J(w) = (w \cdot (\mu_1 - \mu_2))^2 \,/\, w^\top S_w w$. "
        "It is large when the projected classes are far apart and narrow."
    ),
    hints=(
        msg("For one direction, the denominator is `w @ S_w @ w`."),
        msg("A loop over the rows of `W` is fine. Return one number for each."),
    ),
    by_hand=(np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]), np.diag([4.0, 1.0]), np.array([3.0, 2.0]), np.zeros(2)),
    larger=lambda rng: (rng.normal(size=(6, 4)), *scatter_and_means(rng)),
    edges={
        msg("The same direction, longer and reversed"): (
            np.array([[1.0, 2.0], [-10.0, -20.0]]),
            *scatter_and_means(np.random.default_rng(0), d=2),
        )
    },
    mistakes=(
        Mistake(
            "not_squared",
            msg("Square the difference of the projected means."),
            lambda W, S_w, first, second: criterion(W, S_w, first, second) / (W @ (first - second)),
        ),
        Mistake(
            "upside_down",
            msg("The difference of the means goes on top of the fraction, and the scatter below."),
            lambda W, S_w, first, second: 1 / criterion(W, S_w, first, second),
        ),
    ),
    make_scene=criterion_curve,
)


def projected_samples() -> Scene:
    fitted = fit(FEW)

    def draw(w: Array, title: str) -> Chart:
        layers = projections(fitted, project(fitted, w / np.abs(w).max())) if w.any() else [dots(fitted.sample)]
        return plane(
            fitted.sample,
            *layers,
            alt=msg("Each sample's projection on the direction. On the right one, the classes do not overlap."),
            title=title,
        )

    return Scene((fitted.within, *fitted.means), draw, fitted.sample.origin)


DIRECTION = Exercise(
    id="direction",
    title=msg("The best direction"),
    step=direction,
    task=msg(
        r"The criterion is largest along $w = S_w^{-1}(\mu_1 - \mu_2)$. Return that direction. Its length does not "
        "matter, but the first class must project higher than the second."
    ),
    hints=(
        msg(r"$w$ is the solution of the linear equations $S_w\,w = \mu_1 - \mu_2$."),
        msg("`np.linalg.solve(A, v)` solves `A @ w = v`, without working out an inverse."),
    ),
    by_hand=(np.diag([4.0, 1.0]), np.array([3.0, 2.0]), np.array([1.0, 1.0])),
    larger=scatter_and_means,
    edges={msg("One feature"): (np.array([[2.0]]), np.array([1.0]), np.array([5.0]))},
    mistakes=(
        Mistake(
            "means_only",
            msg("That is the line through the means. Turn it by the inverse of $S_w$."),
            lambda S_w, first, second: first - second,
        ),
        Mistake(
            "no_inverse",
            msg("Multiply by the **inverse** of $S_w$."),
            lambda S_w, first, second: S_w @ (first - second),
        ),
        Mistake(
            "reversed",
            msg("This points towards the second class. Subtract the second mean from the first."),
            lambda S_w, first, second: direction(S_w, second, first),
        ),
    ),
    make_scene=projected_samples,
    rule=ANY_LENGTH,
)

EXERCISES = (SCATTER, CRITERION, DIRECTION)
