"""The linear learning machine: prepare the samples, and then reflect the weights at each mistake."""

import numpy as np

from prcore import charts
from prcore.classify.error_correction import learning_machine_pass
from prcore.classify.linear import normalised
from prcore.datasets import CATALOGUE
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.exercises.topics.linear_classifiers import samples
from prcore.figures.thyroid import score_chart
from prcore.studies.measurements import bundled_measurements
from prcore.studies.thyroid import Groups, train_both
from prcore.text.messages import msg
from prcore.validation import Array

ORIGIN = CATALOGUE["thyroid"].origin


def samples_on_one_side() -> Scene:
    training = train_both(bundled_measurements("thyroid"), Groups())

    def draw(Y: Array, title: str) -> Chart:
        return charts.plot(
            charts.rules(x=0),
            charts.rules(y=0),
            charts.points(Y[:, 1], Y[:, -1], training.y, size=80),
            x=msg("y₂, from total thyroxine"),
            y=msg("y₆, from the appended 1"),
            classes=training.data.classes,
            window=((-2.5, 2.5), (-1.5, 1.5)),
            alt=msg("Two entries of each sample y. In the right ones, both groups lie to the right of zero."),
            title=title,
        )

    return Scene((training.standardised(training.X), training.signs(training.rows)), draw, ORIGIN)


def samples_and_signs(rng: np.random.Generator, n: int = 12, d: int = 5) -> Arguments:
    return rng.normal(size=(n, d)), rng.permutation(np.resize([-1.0, 1.0], n))


SAMPLES = Exercise(
    id="samples",
    title=msg("The samples y"),
    step=normalised,
    task=msg(
        r"Append a 1 to the end of each sample $x$, for the bias. Then multiply the whole row by the sample's sign, "
        r"+1 for a patient and −1 for a normal person, to get $y = \pm(x, 1)$. One test, $a \cdot y > 0$, then serves "
        "both classes."
    ),
    hints=(
        msg("`np.column_stack([X, np.ones(len(X))])` appends a column of ones."),
        msg("`signs[:, None]` has the shape `(n, 1)`, so multiplying by it multiplies each row by its own sign."),
    ),
    by_hand=(np.array([[2.0, 3.0], [1.0, -4.0]]), np.array([1.0, -1.0])),
    larger=samples_and_signs,
    edges={
        msg("As many samples as weights"): samples_and_signs(np.random.default_rng(0), n=3, d=2),
        msg("One feature"): samples_and_signs(np.random.default_rng(0), n=4, d=1),
    },
    mistakes=(
        Mistake(
            "unsigned_one",
            msg("The appended 1 changes its sign too."),
            lambda X, signs: normalised(X * signs[:, None], np.ones(len(X))),
        ),
        Mistake(
            "one_first",
            msg("Put the 1 at the **end** of the row, since the bias is the last weight."),
            lambda X, signs: np.roll(normalised(X, signs), 1, axis=1),
        ),
    ),
    make_scene=samples_on_one_side,
)


def scores_after_a_pass() -> Scene:
    training = train_both(bundled_measurements("thyroid"), Groups())
    Y = training.runs[0].Y

    def draw(answer: tuple[Array, Array], title: str) -> Chart:
        weights, _ = answer
        margins = Y @ weights
        return score_chart(training, margins, reach=1.1 * max(1, np.abs(margins).max()), title=title)

    return Scene((Y, np.ones(Y.shape[1])), draw, ORIGIN)


def pass_with(Y: Array, a: Array, factor: float = 2.0, on_boundary: float = 1.0) -> tuple[Array, Array]:
    """A pass with another factor in the learning rate, or another rate for a sample on the boundary."""
    rates = np.zeros(len(Y))
    for i, y in enumerate(Y):
        if a @ y <= 0:
            rates[i] = -factor * (a @ y) / (y @ y) if a @ y else on_boundary
            a = a + rates[i] * y
    return a, rates


LEARNING_MACHINE = Exercise(
    id="learning_machine",
    title=msg("A pass of the learning machine"),
    step=learning_machine_pass,
    task=msg(
        r"Visit the rows $y$ of $Y$ in order. Where $a \cdot y < 0$, reflect the weights: $a \leftarrow a + \eta\,y$, "
        r"with $\eta = -2\,a \cdot y \,/\, y \cdot y$. Where $a \cdot y = 0$ that would move nothing, so use "
        r"$\eta = 1$. Return the last weights, and an array of each sample's $\eta$, with 0 where it was right."
    ),
    hints=(
        msg("Start with `rates = np.zeros(len(Y))`, and loop with `for i, y in enumerate(Y)`. `a @ y` is the product."),
        msg("Check a correction with `print(a @ y)` before and after it: only the sign should change."),
        msg("`a = a + ...` makes a new array, but `a += ...` would change the caller's. End with `return a, rates`."),
    ),
    by_hand=(np.array([[2.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]), np.array([2.0, 1.0])),
    larger=lambda rng: (samples(rng), np.ones(4)),
    edges={
        msg("A sample lies on the boundary"): (np.array([[-1.0, 1.0], [3.0, 1.0]]), np.ones(2)),
        msg("Every sample is already right"): (np.array([[1.0, 1.0], [2.0, -1.0]]), np.ones(2)),
    },
    mistakes=(
        Mistake(
            "halfway",
            msg("That only brings the sample on to the boundary. The factor 2 takes it as far again."),
            lambda Y, a: pass_with(Y, a, factor=1),
        ),
        Mistake(
            "wrong_way",
            msg(r"The weights move the wrong way. Since $a \cdot y$ is negative, $\eta$ must be positive."),
            lambda Y, a: pass_with(Y, a, factor=-2),
        ),
        Mistake(
            "boundary",
            msg(r"A sample with $a \cdot y = 0$ is a mistake too. Correct it with $\eta = 1$."),
            lambda Y, a: pass_with(Y, a, on_boundary=0),
        ),
    ),
    make_scene=scores_after_a_pass,
)

EXERCISES = (SAMPLES, LEARNING_MACHINE)
