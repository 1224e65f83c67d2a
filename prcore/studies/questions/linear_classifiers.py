"""Practice on the perceptron, least squares and the Widrow-Hoff rule."""

import numpy as np

from prcore.classify.least_squares import LeastSquaresClassifier
from prcore.classify.linear import normalised
from prcore.classify.perceptron import Perceptron
from prcore.notation import term, tex
from prcore.practice.question import Draw, Question, titled
from prcore.studies.corrections import step_of, train
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences
from prcore.validation import Array

SIGNS = np.array([1.0, -1.0, 1.0, -1.0])  # +1 for class A


def _whole_numbers(draw: Draw, n: int) -> Array:
    return np.array(draw.integers(-3, 3, n), float)


def _given(a: Array, X: Array) -> str:
    return msg(
        r"A perceptron has $a = (w_1, w_2, b) = {a}$ and the learning rate $\eta = 1$. It chooses class A where "
        r"$w \cdot x + b > 0$. The samples, in order, are ${x1}$ in A, ${x2}$ in B, ${x3}$ in A and ${x4}$ in B.",
        a=tex(a),
        x1=tex(X[0]),
        x2=tex(X[1]),
        x3=tex(X[2]),
        x4=tex(X[3]),
    )


def _products(margins: Array) -> str:
    return msg(r"With $y = \pm(x_1, x_2, 1)$, the products $a \cdot y$ are ${products}$.", products=tex(margins))


@titled(msg("A single-sample correction"))
def next_correction(draw: Draw) -> Question | None:
    a = _whole_numbers(draw, 3)
    X = _whole_numbers(draw, 8).reshape(4, 2)
    step = step_of(train(Perceptron(start=a, max_passes=1), X, SIGNS), 1)
    if len(step.rows) == 0 or step.rows[0] == 0 or not step.margins_before.all():
        return None
    correction = msg(
        "Sample {sample} is the first that is misclassified, so ${working}$.",
        sample=step.rows[0] + 1,
        working=f"a + y = {tex(a)} + {tex(step.y)} = {tex(step.after)}",
    )
    return Question(
        sentences(_given(a, X), msg("What is $a$ after the first single-sample correction? Give three numbers.")),
        tuple(step.after),
        sentences(_products(step.margins_before), correction),
        mistakes=[
            (tuple(a - step.y), msg("Check the sign. Add a sample of class A, and subtract a sample of class B.")),
            ((*step.after[:2], a[2]), msg("The bias is corrected too. It is the weight of the appended 1.")),
            (
                tuple(a + np.append(X[0], 1)),
                msg("The first sample is already classified correctly, so it changes nothing."),
            ),
        ],
    )


@titled(msg("A batch correction"))
def batch_correction(draw: Draw) -> Question | None:
    a = _whole_numbers(draw, 3)
    X = _whole_numbers(draw, 8).reshape(4, 2)
    step = step_of(train(Perceptron("batch", start=a, max_passes=1), X, SIGNS), 1)
    if len(step.rows) not in (2, 3) or not step.margins_before.all():
        return None
    Y = normalised(X, SIGNS)
    correction = msg(
        "So samples {samples} are misclassified. The sum of their $y$ is ${total}$, and $a$ becomes ${after}$.",
        samples=listed(step.rows + 1),
        total=tex(step.y),
        after=tex(step.after),
    )
    return Question(
        sentences(_given(a, X), msg("What is $a$ after one correction by the batch rule? Give three numbers.")),
        tuple(step.after),
        sentences(_products(step.margins_before), correction),
        mistakes=[
            (tuple(a + Y.sum(axis=0)), msg("Add only the samples that are misclassified.")),
            (
                tuple(a + Y[step.rows[0]]),
                msg("That is the single-sample rule. The batch rule adds all the misclassified samples."),
            ),
        ],
    )


@titled(msg("The least-squares boundary"))
def least_squares_boundary(draw: Draw) -> Question:
    x = np.array([-draw.integer(2, 4), -1, 1, draw.integer(7, 15)], dtype=float)
    targets = np.array([-1.0, -1.0, 1.0, 1.0])
    w, b = LeastSquaresClassifier().fit(x[:, None], targets).weights_
    return Question(
        msg(
            "There is one feature. Class A has the samples ${class_a}$, and class B has ${class_b}$. Least squares "
            "fits $g(x) = wx + b$ to the targets $-1$ for A and $+1$ for B. At what $x$ is the decision boundary?",
            class_a=tex(x[:2]),
            class_b=tex(x[2:]),
        ),
        -b / w,
        msg(
            "A least-squares line passes through the mean of $x$ and the mean target, which here is 0. So the boundary "
            "is at the mean, ${working}$. The distant sample pulls it away from the gap between the classes.",
            working=f"{tex(x.sum())} / 4 = {tex(-b / w)}",
        ),
        mistakes=[
            (0.0, msg("That is the middle of the gap, but every sample affects least squares, even a distant one.")),
            (b, msg("That is the bias $b$. The boundary is where $wx + b = 0$.")),
        ],
    )


@titled(msg("A Widrow-Hoff update"))
def step_towards_the_margin(draw: Draw) -> Question | None:
    a = _whole_numbers(draw, 3) / 2
    y = np.append(_whole_numbers(draw, 2), 1)
    m = draw.pick([4, 5, 10, 20])
    error = 1 - a @ y
    if error >= 0:
        return None
    change = error / m * y
    after = (a + change).round(12)
    return Question(
        msg(
            "The Widrow-Hoff rule has $a = {a}$, target margins of 1, and the learning rate $1/m$ at update $m$. "
            "Update $m = {m}$ uses the sign-normalised sample $y = {y}$. What is $a$ afterwards? Give three numbers.",
            a=tex(a),
            m=m,
            y=tex(y),
        ),
        tuple(after),
        msg(
            r"Here $a \cdot y = {product}$. The sample is classified correctly, but this is more than its target "
            "margin, so the rule reduces it: ${working}$.",
            product=tex(a @ y),
            working=rf"a + \frac{{1}}{{{m}}} \times {term(error)} \times y = {tex(after)}",
        ),
        mistakes=[
            (tuple(a), msg(r"A perceptron would change nothing here, but Widrow-Hoff aims for $a \cdot y = 1$.")),
            (tuple(a + error * y), msg("Divide the step by $m$.")),
            (tuple((a - change).round(12)), msg(r"The error is $1 - a \cdot y$, not $a \cdot y - 1$.")),
        ],
    )


QUESTIONS = (next_correction, batch_correction, least_squares_boundary, step_towards_the_margin)
