"""Estimating a density: by windows on the samples, and by the distance to the k-th nearest."""

import numpy as np

from prcore.density.parzen import log_parzen_density, neighbour_density
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.figures.parzen import NEIGHBOURS, PARZEN, curve
from prcore.studies.parzen.estimates import draw
from prcore.text.messages import msg
from prcore.validation import Array

ORIGIN = msg("Simulated: 30 samples from a density with two humps.")


def points_and_samples(rng: np.random.Generator, d: int = 1, n: int = 25) -> Arguments:
    return rng.uniform(-1, 1, size=(8, d)), rng.normal(0, 0.7, size=(n, d))


def windows_on_two_humps() -> Scene:
    drawn = draw()

    def show(log_p: Array, title: str) -> Chart:
        return curve(drawn, drawn.points, np.exp(log_p.clip(max=10)), PARZEN, title)

    return Scene((drawn.points, drawn.X, 0.4, "gaussian"), show, ORIGIN)


def without_the_constant(X: Array, samples: Array, h: float, window: str) -> Array:
    return log_parzen_density(X, samples, h, window) + X.shape[1] / 2 * np.log(2 * np.pi)


WINDOWS = Exercise(
    id="windows",
    title=msg("The Parzen estimate"),
    step=log_parzen_density,
    task=msg(
        r"Return $\ln p(x)$, where $p(x) = \frac{1}{n\,h^d}\sum_i \varphi(u_i)$ and $u_i = (x - x_i) / h$. "
        r"""If `window` is `"gaussian"`, then $\varphi(u) = e^{-\|u\|^2/2} / (2\pi)^{d/2}$. """
        r"""If it is `"box"`, then $\varphi(u)$ is 1 when every $|u_j| \le \frac12$ and 0 otherwise. """
        "Here you can work out $p(x)$ first, and take its logarithm at the end."
    ),
    hints=(
        msg("Take one point `x` at a time. `u = (x - samples) / h` has a row for each sample."),
        msg(r"`(u**2).sum(axis=1)` gives each $\|u\|^2$, and `(np.abs(u) <= 0.5).all(axis=1)` tests each box."),
        msg("`n, d = samples.shape`. Remember to divide by both $n$ and $h^d$."),
    ),
    by_hand=(np.array([[1.2], [4.5]]), np.array([[1.0], [1.5], [2.0], [5.0]]), 2.0, "box"),
    larger=lambda rng: (*points_and_samples(rng), 0.5, "gaussian"),
    edges={
        msg("Gaussian windows in two dimensions"): (*points_and_samples(np.random.default_rng(0), 2), 0.6, "gaussian"),
        msg("Boxes in two dimensions"): (*points_and_samples(np.random.default_rng(0), 2), 1.8, "box"),
        msg("One sample"): (*points_and_samples(np.random.default_rng(0), n=1), 0.8, "gaussian"),
    },
    mistakes=(
        Mistake(
            "no_logarithm",
            msg(r"This is $p(x)$. Return its logarithm, with `np.log`."),
            lambda X, samples, h, window: np.exp(log_parzen_density(X, samples, h, window)),
        ),
        Mistake(
            "no_n",
            msg("Take the mean of the windows, not their sum: divide by $n$."),
            lambda X, samples, h, window: log_parzen_density(X, samples, h, window) + np.log(len(samples)),
        ),
        Mistake(
            "no_h",
            msg("Divide by $h^d$ too, or a wide window would enclose more than 1."),
            lambda X, samples, h, window: log_parzen_density(X, samples, h, window) + X.shape[1] * np.log(h),
        ),
        Mistake(
            "h_once",
            msg("A window is $h$ wide along each of the $d$ features, so divide by $h^d$, not by $h$."),
            lambda X, samples, h, window: log_parzen_density(X, samples, h, window) + (X.shape[1] - 1) * np.log(h),
        ),
        Mistake("no_volume", msg(r"Divide the Gaussian window by its volume, $(2\pi)^{d/2}$."), without_the_constant),
    ),
    make_scene=windows_on_two_humps,
)


def neighbours_on_two_humps() -> Scene:
    drawn = draw()

    def show(answer: tuple[Array, Array], title: str) -> Chart:
        p, _ = answer
        return curve(drawn, drawn.points, p, NEIGHBOURS, title)

    return Scene((drawn.points, drawn.X, 6), show, ORIGIN)


def to_one_side(X: Array, samples: Array, k: int) -> tuple[Array, Array]:
    p, radius = neighbour_density(X, samples, k)
    return 2 * p, radius


def one_too_far(X: Array, samples: Array, k: int) -> tuple[Array, Array]:
    p, radius = neighbour_density(X, samples, k + 1)
    return p * k / (k + 1), radius


BY_NEIGHBOURS = Exercise(
    id="neighbours",
    title=msg("The neighbour estimate"),
    step=neighbour_density,
    task=msg(
        "Let $r$ be the Euclidean distance from $x$ to its $k$-th nearest sample. The estimate is "
        r"$p(x) = \frac{k}{n\,V}$, where $V = 2r$ on a line ($d = 1$), and $V = \pi r^2$ in a plane ($d = 2$). "
        "Return $p$ and $r$."
    ),
    hints=(
        msg("For one point `x`, `np.linalg.norm(samples - x, axis=1)` gives its distance to every sample."),
        msg("Sort the distances with `np.sort`. Positions count from 0, so the $k$-th is at `k - 1`."),
    ),
    by_hand=(np.array([[0.0], [4.0]]), np.array([[1.0], [2.0], [5.0], [9.0]]), 2),
    larger=lambda rng: (*points_and_samples(rng), 5),
    edges={
        msg("Two dimensions"): (*points_and_samples(np.random.default_rng(0), d=2), 4),
        msg("Two samples are equally far"): (np.zeros((1, 1)), np.array([[-2.0], [1.0], [2.0], [6.0]]), 2),
    },
    mistakes=(
        Mistake("one_side", msg("The interval reaches to both sides of $x$, so its length is $2r$."), to_one_side),
        Mistake("next", msg("That is the next sample. Positions count from 0, so take `k - 1`."), one_too_far),
    ),
    make_scene=neighbours_on_two_humps,
)

EXERCISES = (WINDOWS, BY_NEIGHBOURS)
