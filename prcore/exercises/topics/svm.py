"""Support vector machines: a kernel, and the decision function that adds kernels up."""

import numpy as np

from prcore import charts
from prcore.classify.kernels import exponential_kernel, gaussian_kernel
from prcore.classify.svm import SVM, decision_function
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.exercises.grids import Cells
from prcore.figures.plane import plane
from prcore.figures.straight_lines import dots, ringed
from prcore.figures.svm import landscape_layers
from prcore.studies.contours import finer, landscape
from prcore.studies.svm import train
from prcore.studies.two_features import Preset
from prcore.text.messages import msg
from prcore.validation import Array

MOONS = Preset("moons")


def reach_of_two_samples() -> Scene:
    sample = MOONS.load()
    cells = Cells(sample.window)
    chosen = np.array([sample.X[:, 0].argmin(), sample.X[:, 0].argmax()])  # one of each class

    def draw(K: Array, title: str) -> Chart:
        return plane(
            sample,
            charts.shading(finer(cells.grid(K[:, 0] - K[:, 1])), top=1),
            dots(sample, 0.6),
            ringed(sample, chosen, "z"),
            alt=msg("The samples, with deeper shading where the kernel with one of two ringed samples is larger."),
            title=title,
        )

    return Scene((cells.points, sample.X[chosen], 1.5), draw, sample.origin)


KERNEL = Exercise(
    id="kernel",
    title=msg("The Gaussian kernel"),
    step=gaussian_kernel,
    task=msg(
        r"Return $K(x, z) = \exp(-\gamma\,\lVert x - z \rVert^2)$ for every row $x$ of $X$ and every row $z$ of $Z$. "
        "It is 1 where the two samples are equal, and falls towards 0 as they move apart."
    ),
    hints=(
        msg("For one pair, the squared distance is `((x - z) ** 2).sum()`. Two loops are fine."),
        msg("Without loops: `X[:, None, :] - Z[None, :, :]` has the shape `(n, m, d)`, and holds every difference."),
    ),
    by_hand=(np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 2.0]]), np.array([[0.0, 0.0], [1.0, 1.0]]), 0.5),
    larger=lambda rng: (rng.normal(size=(12, 4)), rng.normal(size=(7, 4)), float(rng.choice([0.1, 0.2, 0.3]))),
    edges={
        msg("One feature"): (np.array([[0.0], [2.0]]), np.array([[1.0], [2.0]]), 1.0),
        msg("Samples very far apart"): (np.array([[0.0, 0.0]]), np.array([[0.0, 0.0], [900.0, 0.0]]), 1.0),
    },
    mistakes=(
        Mistake("not_squared", msg("Use the **squared** distance, with no square root."), exponential_kernel),
        Mistake(
            "no_minus",
            msg("The exponent needs its minus sign, so that the kernel falls with distance."),
            lambda X, Z, gamma: gaussian_kernel(X, Z, -gamma),
        ),
        Mistake(
            "width",
            msg(r"Multiply by $\gamma$. It is not a width to divide by: a larger $\gamma$ makes the kernel narrower."),
            lambda X, Z, gamma: gaussian_kernel(X, Z, 1 / gamma),
        ),
    ),
    make_scene=reach_of_two_samples,
)


def boundary_between_moons() -> Scene:
    result = train(MOONS, SVM("rbf", 10, 0.3))
    sample = result.sample
    cells = Cells(sample.window, 1400)
    K = result.model.kernel_(cells.points, result.model.support_vectors_)

    def draw(g: Array, title: str) -> Chart:
        return plane(
            sample,
            *landscape_layers(landscape(cells.grid(g)), sample, result.model),
            dots(sample),
            ringed(sample, result.rows, msg("Support vector")),
            alt=msg("The boundary and the margin. The right margin passes through the support vectors."),
            title=title,
        )

    return Scene((K, result.alpha, result.y[result.rows], result.b), draw, sample.origin)


def support_vectors(rng: np.random.Generator, n: int = 15, m: int = 6) -> Arguments:
    return rng.random((n, m)), rng.uniform(0.1, 5, m), np.resize([1.0, -1.0], m), float(rng.normal())


DECISION = Exercise(
    id="decision",
    title=msg("The decision function"),
    step=decision_function,
    task=msg(
        r"Each row of $K$ holds one sample's kernels $K(x_i, x)$ with all the support vectors $x_i$. Return "
        r"$g(x) = \sum_i \alpha_i y_i K(x_i, x) + b$ for every sample. Its sign is the class, and the edges of the "
        "margin are where it is −1 and +1."
    ),
    hints=(
        msg(r"`alpha * y` gives every $\alpha_i y_i$."),
        msg("A matrix of shape `(n, m)` times a vector of shape `(m,)`, with `@`, adds up along each row."),
    ),
    by_hand=(np.array([[1.0, 0.25], [0.5, 0.5], [0.0, 1.0]]), np.array([2.0, 2.0]), np.array([1.0, -1.0]), 0.5),
    larger=support_vectors,
    edges={
        msg("As many samples as support vectors"): support_vectors(np.random.default_rng(0), n=3, m=3),
        msg("One sample"): support_vectors(np.random.default_rng(0), n=1, m=3),
    },
    mistakes=(
        Mistake(
            "no_signs",
            msg("Multiply each term by its support vector's sign $y_i$."),
            lambda K, alpha, y, b: decision_function(K, alpha, np.abs(y), b),
        ),
        Mistake("no_bias", msg("Add the bias $b$."), lambda K, alpha, y, b: decision_function(K, alpha, y, 0)),
        Mistake(
            "sign_only",
            msg("Return $g(x)$ itself, not its sign."),
            lambda K, alpha, y, b: np.sign(decision_function(K, alpha, y, b)),
        ),
    ),
    make_scene=boundary_between_moons,
)

EXERCISES = (KERNEL, DECISION)
