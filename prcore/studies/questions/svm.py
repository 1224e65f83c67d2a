"""Practice on margins, multipliers and kernels."""

import math

import numpy as np

from prcore.classify.kernels import Kernel
from prcore.classify.svm import SVM
from prcore.notation import number, term, tex
from prcore.practice.question import Draw, Question
from prcore.studies.svm import SET_A


def _point(draw: Draw, low: int = -3, high: int = 3) -> tuple[int, int]:
    return draw.integer(low, high), draw.integer(low, high)


def multiplier_of_two_samples(draw: Draw) -> Question | None:
    negative, positive = _point(draw), _point(draw)
    if (apart := math.dist(negative, positive)) < 2:
        return None
    model = SVM("linear", math.inf).fit([negative, positive], [-1, 1])
    alpha = float(model.dual_coef_[1])
    return Question(
        f"A hard-margin linear machine is trained on two samples: ${tex(negative)}$ with $y = -1$ and "
        rf"${tex(positive)}$ with $y = +1$. Both get the same multiplier $\alpha$. What is it?",
        alpha,
        rf"Both lie on the margin, so its width $2 / \lVert w \rVert$ is their distance, $D = {tex(apart)}$. Also "
        rf"$w = \alpha\,(x_+ - x_-)$, so $\lVert w \rVert = \alpha D$. Hence $\alpha = 2 / D^2 = {tex(alpha)}$.",
        mistakes=[
            (2 / apart, "That is ‖w‖. Now use w = Σ αyx."),
            (alpha / 2, "From one sample to the other, g(x) climbs by 2, not by 1."),
        ],
    )


def cost_of_entering_the_margin(draw: Draw) -> Question | None:
    w, b, x, y = (
        _point(draw),
        draw.integer(-4, 4),
        (draw.number(-2, 2, 0.5), draw.number(-2, 2, 0.5)),
        draw.pick((-1, 1)),
    )
    C, g = draw.pick((2, 5, 10, 20)), float(np.dot(w, x) + b)
    if 0 in w or not -4 < y * g < 1 or g == 0:
        return None
    return Question(
        f"A machine has $w = {tex(w)}$, $b = {b}$ and $C = {C}$. How much does the sample ${tex(x)}$, with "
        rf"$y = {y:+d}$, add to the objective $\frac12 \lVert w \rVert^2 + C \sum \xi_i$?",
        C * (1 - y * g),
        rf"$g(x) = {tex(g)}$, short of its own edge of the margin by $\xi = 1 - y\,g(x) = {tex(1 - y * g)}$."
        rf" That costs ${C} \times {tex(1 - y * g)} = {tex(C * (1 - y * g))}$.",
        mistakes=[
            (1 - y * g, "That is the slack ξ. Each unit of it costs C."),
            (C * max(0.0, -y * g), "Slack is measured from the margin, where y g(x) = 1, not from the boundary."),
        ],
    )


def kernel_decision(draw: Draw) -> Question | None:
    vectors, x = np.array([_point(draw, -2, 2), _point(draw, -2, 2)], float), np.array([_point(draw, -2, 2)], float)
    alpha, b = draw.number(0.1, 0.9, 0.1), draw.number(-2, 2, 0.5)
    (near, far), products = Kernel("poly", degree=2, coef0=1)(x, vectors)[0], (vectors @ x[0])
    g = alpha * (near - far) + b
    if abs(g) < 0.2 or near == far:
        return None
    return Question(
        rf"A machine with the kernel $(x \cdot z + 1)^2$ has the bias {number(b)} and two support vectors, each with "
        rf"$\alpha = {alpha}$: ${tex(vectors[0])}$ with $y = +1$ and ${tex(vectors[1])}$ with $y = -1$. "
        f"What is $g(x)$ at $x = {tex(x[0])}$?",
        g,
        rf"The kernel values are {number(near)} and {number(far)}, so $g(x) = {alpha} \times {tex(near)} - "
        rf"{alpha} \times {tex(far)} + {term(b)} = {tex(g)}$.",
        mistakes=[
            (alpha * (near + far) + b, "Each term carries its support vector's sign y."),
            (alpha * (products[0] - products[1]) + b, "You used x·z itself. Add 1 to it, and square."),
            (g - b, "You left out the bias."),
        ],
    )


def adding_a_sample(draw: Draw) -> Question | None:
    sample, x, y = SET_A.load(), (draw.number(0.5, 4, 0.25), draw.number(1.5, 3.5, 0.25)), draw.pick((-1, 1))
    model = SVM("linear", math.inf, tol=1e-9).fit(sample.X, sample.y)
    reach = y * float(model.decision_function([x])[0])
    choices = ("The machine stays as it is", "The margin narrows")
    if reach < 0.1 or abs(reach - 1) < 0.1 or (reach > 1) != draw.pick((True, False, False)):
        return None
    return Question(
        f"With a hard margin, set A gives $w = {tex(model.coef_)}$ and $b = {tex(model.intercept_)}$. The sample "
        f"${tex(x)}$, with $y = {y:+d}$, is added and the machine is trained again. What happens?",
        choices[reach < 1],
        rf"$y\,g(x) = {tex(reach)}$. Being on the right side is not enough: a sample changes nothing only if this is "
        "1 or more, so that it lies outside the margin.",
        choices=choices,
    )


QUESTIONS = (multiplier_of_two_samples, cost_of_entering_the_margin, kernel_decision, adding_a_sample)
