"""Practice on Parzen windows and nearest-neighbour estimates."""

import numpy as np

from prcore.classify.parzen import ParzenClassifier
from prcore.density.parzen import ParzenDensity, neighbour_density
from prcore.notation import number, tex
from prcore.practice.question import Draw, Question
from prcore.text.lists import listed
from prcore.validation import Array


def _samples(draw: Draw, n: int) -> Array:
    return np.array(sorted(draw.sample(range(10, 60), n)))[:, None] / 10


def gaussian_windows(draw: Draw) -> Question | None:
    samples, x, h = _samples(draw, 3), draw.number(2, 5, 0.5), draw.pick((0.5, 0.8, 1.5, 2.0))
    answer = ParzenDensity(h).fit(samples).density([[x]])[0]
    if answer < 0.05:
        return None
    u = (x - samples[:, 0]) / h
    return Question(
        f"Three samples lie at {listed(samples[:, 0])}. With Gaussian windows of width h = {number(h)}, what is the "
        f"Parzen estimate of the density at x = {number(x)}?",
        answer,
        rf"The scaled gaps $u = (x - x_i)/h$ are ${tex(u, 3)}$. The values of $e^{{-u^2/2}}/\sqrt{{2\pi}}$ add up to "
        rf"${tex(answer * 3 * h)}$. Dividing by $n h = 3 \times {tex(h)}$ gives ${tex(answer)}$.",
        mistakes=[
            (answer * h, "Divide by h as well, or a wide window would enclose more than 1."),
            (answer * 3, "Average the windows: divide by the number of samples."),
            (answer * np.sqrt(2 * np.pi), r"A Gaussian window has the factor $1/\sqrt{2\pi}$."),
        ],
    )


def neighbour_estimate(draw: Draw) -> Question:
    samples, x, k = _samples(draw, 8), draw.number(2, 5, 0.5), draw.integer(2, 5)
    (answer,), (radius,) = neighbour_density(np.array([[x]]), samples, k)
    return Question(
        f"Eight samples lie at {listed(samples[:, 0])}. With k = {k}, what is the nearest-neighbour estimate of the "
        f"density at x = {number(x)}?",
        answer,
        f"To hold {k} samples, the interval must reach {number(radius)} to each side, so $V = {tex(2 * radius)}$ and "
        rf"$p = k / (n V) = {k} / (8 \times {tex(2 * radius)}) = {tex(answer)}$.",
        mistakes=[
            (2 * answer, "The interval reaches to both sides of x: its length is twice the radius."),
            (k / 8, "That is the share of samples inside. Divide by the interval's length."),
        ],
    )


def box_posterior(draw: Draw) -> Question | None:
    a, b, x, h = _samples(draw, 4), _samples(draw, 7), draw.number(2.05, 4.95, 0.1), draw.pick((1, 2, 3))
    X, y = np.vstack([a, b]), ["A"] * 4 + ["B"] * 7
    inside_a, inside_b = (int((np.abs(rows - x) <= h / 2).sum()) for rows in (a, b))
    if not inside_a or not inside_b:
        return None
    answer, by_shares = (
        ParzenClassifier(h, "box", priors).fit(X, y).predict_proba([[x]])[0, 0] for priors in ([1, 1], None)
    )
    return Question(
        f"Class A has samples at {listed(a[:, 0])}. Class B has samples at {listed(b[:, 0])}. The priors are equal. "
        f"With a box window of width h = {h}, which reaches h/2 to each side, what is P(A | x) at x = {x}?",
        answer,
        f"The box holds {inside_a} of A's 4 samples and {inside_b} of B's 7. The width and the equal priors cancel, "
        rf"which leaves $\dfrac{{{inside_a}/4}}{{{inside_a}/4 + {inside_b}/7}} = {tex(answer)}$.",
        mistakes=[
            (
                by_shares,
                "Counting alone gives the larger class the larger prior. Divide each count by its class's size.",
            ),
            (1 - answer, "That is P(B | x)."),
        ],
    )


QUESTIONS = (gaussian_windows, neighbour_estimate, box_posterior)
