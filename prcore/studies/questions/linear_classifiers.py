"""Practice on the perceptron, least squares and the Widrow-Hoff rule."""

import numpy as np

from prcore.classify.least_squares import LeastSquaresClassifier
from prcore.classify.linear import normalised
from prcore.classify.perceptron import Perceptron
from prcore.classify.widrow_hoff import update
from prcore.notation import term, tex
from prcore.practice.question import Draw, Question
from prcore.studies.corrections import step_of, train
from prcore.text.lists import listed
from prcore.validation import Array

SIGNS = np.array([1.0, -1.0, 1.0, -1.0])


def _whole_numbers(draw: Draw, *shape: int) -> Array:
    return np.reshape([draw.integer(-3, 3) for _ in range(np.prod(shape))], shape).astype(float)


def _setting(a: Array, X: Array) -> str:
    samples = listed(f"${tex(x)}$ in {'A' if sign > 0 else 'B'}" for x, sign in zip(X, SIGNS, strict=True))
    return (
        rf"A perceptron has $a = (w_1, w_2, b) = {tex(a)}$ and $\rho = 1$, and says A where $w \cdot x + b > 0$. "
        f"The samples, in order, are {samples}."
    )


def next_correction(draw: Draw) -> Question | None:
    a, X = _whole_numbers(draw, 3), _whole_numbers(draw, 4, 2)
    step = step_of(train(Perceptron(start=a, max_passes=1), X, SIGNS), 1)
    if not len(step.rows) or step.rows[0] == 0 or not step.margins_before.all():
        return None
    row = step.rows[0]
    return Question(
        f"{_setting(a, X)} What is $a$ after the first single-sample correction? Give three numbers.",
        tuple(step.after),
        rf"With $y = \pm(x_1, x_2, 1)$, the products $a \cdot y$ are ${tex(step.margins_before)}$. Sample {row + 1} is "
        rf"the first that is wrong, so $a + y = {tex(a)} + {tex(step.y)} = {tex(step.after)}$.",
        mistakes=[
            (tuple(a - step.y), "Check the sign: add a sample of A, and subtract a sample of B."),
            ((*step.after[:2], a[2]), "The bias is corrected too: it is the weight of the appended 1."),
            (tuple(a + np.append(X[0], 1)), "The first sample is already right, so it changes nothing."),
        ],
    )


def batch_correction(draw: Draw) -> Question | None:
    a, X = _whole_numbers(draw, 3), _whole_numbers(draw, 4, 2)
    step, Y = step_of(train(Perceptron("batch", start=a, max_passes=1), X, SIGNS), 1), normalised(X, SIGNS)
    if len(step.rows) not in (2, 3) or not step.margins_before.all():
        return None
    return Question(
        f"{_setting(a, X)} What is $a$ after one correction by the batch rule? Give three numbers.",
        tuple(step.after),
        rf"With $y = \pm(x_1, x_2, 1)$, the products $a \cdot y$ are ${tex(step.margins_before)}$, so samples "
        rf"{listed(step.rows + 1)} are wrong. Their $y$ sum to ${tex(step.y)}$, and $a$ becomes ${tex(step.after)}$.",
        mistakes=[
            (tuple(a + Y.sum(axis=0)), "Add only the samples that are wrong."),
            (tuple(a + Y[step.rows[0]]), "That is the single-sample rule. The batch rule adds all the wrong samples."),
        ],
    )


def least_squares_boundary(draw: Draw) -> Question:
    x = np.array([-draw.integer(2, 4), -1, 1, draw.integer(7, 15)], dtype=float)
    signs = np.array([-1.0, -1.0, 1.0, 1.0])
    w, b = LeastSquaresClassifier().fit(x[:, None], signs).weights_
    return Question(
        f"On one feature, class A has the samples ${tex(x[0])}$ and $-1$, and class B has $1$ and ${tex(x[3])}$. "
        "Least squares fits $g(x) = wx + b$ to the targets $-1$ for A and $+1$ for B. At what $x$ is its boundary?",
        -b / w,
        r"A least-squares line passes through the mean of $x$ and the mean target, which here is 0. So the boundary "
        rf"is the mean, ${tex(x.sum())} / 4 = {tex(-b / w)}$: the far sample drags it away from the gap at 0.",
        mistakes=[
            (0.0, "That is the middle of the gap, but least squares is pulled by every sample, however far."),
            (b, "That is the bias b. The boundary is where wx + b = 0."),
        ],
    )


def step_towards_the_margin(draw: Draw) -> Question | None:
    a, x, k = _whole_numbers(draw, 3) / 2, _whole_numbers(draw, 2), draw.pick([4, 5, 10, 20])
    y, after = np.append(x, 1), a.copy()
    if a @ y <= 1:
        return None
    update(y[None], np.ones(1), after, 1.0, 0.0, k - 1, k)
    return Question(
        rf"Widrow-Hoff has $a = {tex(a)}$, a step size of $1/k$ and margins of 1. Update $k = {k}$ meets the "
        rf"sign-normalised sample $y = {tex(y)}$. What is $a$ afterwards? Give three numbers.",
        tuple(after.round(12)),
        rf"Here $a \cdot y = {tex(a @ y)}$: right, but beyond its margin, so it is pulled back. "
        rf"$a + \frac{{1}}{{{k}}} \times {term(1 - a @ y)} \times y = {tex(after.round(12))}$.",
        mistakes=[
            (tuple(a), "A perceptron would leave a right sample alone. Widrow-Hoff wants a·y to equal 1."),
            (tuple(a + (1 - a @ y) * y), "Divide the step by k."),
            (tuple((2 * a - after).round(12)), "The error is 1 − a·y, not a·y − 1."),
        ],
    )


QUESTIONS = (next_correction, batch_correction, least_squares_boundary, step_towards_the_margin)
