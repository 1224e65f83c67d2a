"""Practice on margins, multipliers and kernels."""

import math

import numpy as np

from prcore.classify.kernels import Kernel
from prcore.classify.svm import SVM
from prcore.notation import term, tex
from prcore.practice.question import Draw, Question, titled
from prcore.studies.svm import SET_A
from prcore.text.messages import msg


@titled(msg("The multiplier for two samples"))
def multiplier_of_two_samples(draw: Draw) -> Question | None:
    negative = draw.integers(-3, 3, 2)
    positive = draw.integers(-3, 3, 2)
    distance = math.dist(negative, positive)
    if distance < 2:
        return None
    model = SVM("linear", math.inf).fit([negative, positive], [-1, 1])
    alpha = float(model.dual_coef_[1])
    return Question(
        msg(
            "A hard-margin linear SVM is trained on two samples: ${negative}$ with $y = -1$, and ${positive}$ with "
            r"$y = +1$. Both get the same Lagrange multiplier $\alpha$. What is it?",
            negative=tex(negative),
            positive=tex(positive),
        ),
        alpha,
        msg(
            r"Both samples lie on the edges of the margin, so its width $2 / \lVert w \rVert$ is the distance between "
            r"them, $D = {distance}$. Also $w = \alpha\,(x_+ - x_-)$, so $\lVert w \rVert = \alpha D$. Therefore "
            r"$\alpha = 2 / D^2 = {alpha}$.",
            distance=tex(distance),
            alpha=tex(alpha),
        ),
        mistakes=[
            (2 / distance, msg(r"That is $\lVert w \rVert$. Now use $w = \sum \alpha y x$.")),
            (alpha / 2, msg("From one sample to the other, $g(x)$ increases by 2, not by 1.")),
        ],
    )


@titled(msg("The cost of violating the margin"))
def cost_of_entering_the_margin(draw: Draw) -> Question | None:
    w = draw.integers(-3, 3, 2)
    b = draw.integer(-4, 4)
    x = [draw.number(-2, 2, 0.5), draw.number(-2, 2, 0.5)]
    y = draw.pick((-1, 1))
    C = draw.pick((2, 5, 10, 20))
    g = float(np.dot(w, x) + b)
    if 0 in w or not -4 < y * g < 1 or g == 0:
        return None
    slack = 1 - y * g
    return Question(
        msg(
            "An SVM has $w = {w}$, $b = {b}$ and $C = {C}$. How much does the sample ${x}$, with $y = {y:+d}$, add to "
            r"the objective $\frac12 \lVert w \rVert^2 + C \sum \xi_i$?",
            w=tex(w),
            b=b,
            C=C,
            x=tex(x),
            y=y,
        ),
        C * slack,
        msg(
            r"Here $g(x) = {g}$, so the slack is $\xi = 1 - y\,g(x) = {slack}$. That costs ${working}$.",
            g=tex(g),
            slack=tex(slack),
            working=rf"{C} \times {tex(slack)} = {tex(C * slack)}",
        ),
        mistakes=[
            (slack, msg("That is the slack ξ. Each unit of slack costs $C$.")),
            (
                C * max(0.0, -y * g),
                msg(r"Slack is measured from the edge of the margin, where $y\,g(x) = 1$, not from the boundary."),
            ),
        ],
    )


@titled(msg("A decision with a kernel"))
def kernel_decision(draw: Draw) -> Question | None:
    vectors = np.array([draw.integers(-2, 2, 2), draw.integers(-2, 2, 2)], float)
    x = np.array(draw.integers(-2, 2, 2), float)
    alpha = draw.number(0.1, 0.9, 0.1)
    b = draw.number(-2, 2, 0.5)
    k1, k2 = Kernel("poly", degree=2, coef0=1)(x[None], vectors)[0]
    g = alpha * (k1 - k2) + b
    if abs(g) < 0.2 or k1 == k2:
        return None
    product1, product2 = vectors @ x
    return Question(
        msg(
            r"An SVM with the kernel $(x \cdot z + 1)^2$ has the bias $b = {b}$ and two support vectors, each with "
            r"$\alpha = {alpha}$. They are ${positive}$ with $y = +1$, and ${negative}$ with $y = -1$. What is $g(x)$ "
            "at $x = {x}$?",
            b=tex(b),
            alpha=alpha,
            positive=tex(vectors[0]),
            negative=tex(vectors[1]),
            x=tex(x),
        ),
        g,
        msg(
            "The kernel values are ${k1}$ and ${k2}$, so ${working}$.",
            k1=tex(k1),
            k2=tex(k2),
            working=rf"g(x) = {alpha} \times {tex(k1)} - {alpha} \times {tex(k2)} + {term(b)} = {tex(g)}",
        ),
        mistakes=[
            (alpha * (k1 + k2) + b, msg("Multiply each term by the label $y$ of its support vector.")),
            (alpha * (product1 - product2) + b, msg(r"You used $x \cdot z$ itself. Add 1 to it, and square it.")),
            (g - b, msg("You left out the bias.")),
        ],
    )


@titled(msg("Adding a sample"), {"same": msg("The SVM stays as it is"), "narrows": msg("The margin narrows")})
def adding_a_sample(draw: Draw) -> Question | None:
    x = (draw.number(0.5, 4, 0.25), draw.number(1.5, 3.5, 0.25))
    y = draw.pick((-1, 1))
    sample = SET_A.load()
    model = SVM("linear", math.inf, tol=1e-9).fit(sample.X, sample.y)
    margin = y * float(model.decision_function([x])[0])
    if margin < 0.1 or abs(margin - 1) < 0.1:
        return None
    answer = "same" if margin > 1 else "narrows"
    if answer != draw.pick(("same", "narrows", "narrows")):  # most points would otherwise give "same"
        return None
    return Question(
        msg(
            "With a hard margin, set A gives $w = {w}$ and $b = {b}$. The sample ${x}$, with $y = {y:+d}$, is added, "
            "and the SVM is trained again. What happens?",
            w=tex(model.coef_),
            b=tex(model.intercept_),
            x=tex(x),
            y=y,
        ),
        answer,
        msg(
            r"Here $y\,g(x) = {margin}$. It is not enough to be on the correct side of the boundary. A sample changes "
            "nothing only if this value is 1 or more, so that it lies outside the margin.",
            margin=tex(margin),
        ),
    )


QUESTIONS = (multiplier_of_two_samples, cost_of_entering_the_margin, kernel_decision, adding_a_sample)
