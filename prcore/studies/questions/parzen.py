"""Practice on Parzen windows and nearest-neighbour estimates."""

import numpy as np

from prcore.classify.parzen import ParzenClassifier
from prcore.density.parzen import ParzenDensity, neighbour_density
from prcore.notation import number, tex
from prcore.practice.question import Draw, Question, titled
from prcore.text.lists import listed
from prcore.text.messages import msg
from prcore.validation import Array


def _samples(draw: Draw, n: int) -> Array:
    """Shape (n, 1), in order."""
    tenths = sorted(draw.sample(range(10, 60), n))
    return np.array(tenths)[:, None] / 10


@titled(msg("An estimate with Gaussian windows"))
def gaussian_windows(draw: Draw) -> Question | None:
    samples = _samples(draw, 3)
    x = draw.number(2, 5, 0.5)
    h = draw.pick((0.5, 0.8, 1.5, 2.0))
    answer = ParzenDensity(h).fit(samples).density([[x]])[0]
    if answer < 0.05:
        return None
    return Question(
        msg(
            "Three samples lie at {samples}. With Gaussian windows of width $h = {h}$, what is the Parzen estimate of "
            "the density at $x = {x}$?",
            samples=listed(samples[:, 0]),
            h=tex(h),
            x=tex(x),
        ),
        answer,
        msg(
            r"The scaled distances $u = (x - x_i)/h$ are ${u}$. The values of $e^{{-u^2/2}}/\sqrt{{2\pi}}$ sum to "
            r"${total}$. Dividing by $n h = 3 \times {h}$ gives ${answer}$.",
            u=tex((x - samples[:, 0]) / h, 3),
            total=tex(answer * 3 * h),
            h=tex(h),
            answer=tex(answer),
        ),
        mistakes=[
            (answer * h, msg("Divide by $h$ as well, so that the area under each window is 1.")),
            (answer * 3, msg("Take the mean of the windows: divide by the number of samples.")),
            (answer * np.sqrt(2 * np.pi), msg(r"A Gaussian window has the factor $1/\sqrt{2\pi}$.")),
        ],
    )


@titled(msg("A nearest-neighbour estimate"))
def neighbour_estimate(draw: Draw) -> Question:
    samples = _samples(draw, 8)
    x = draw.number(2, 5, 0.5)
    k = draw.integer(2, 5)
    (answer,), (radius,) = neighbour_density(np.array([[x]]), samples, k)
    return Question(
        msg(
            "Eight samples lie at {samples}. With $k = {k}$, what is the nearest-neighbour estimate of the density at "
            "$x = {x}$?",
            samples=listed(samples[:, 0]),
            k=k,
            x=tex(x),
        ),
        answer,
        msg(
            "To contain {k} samples, the interval must extend {radius} on each side of $x$. So $V = {length}$, and "
            r"$p = k / (n V) = {k} / (8 \times {length}) = {answer}$.",
            k=k,
            radius=number(radius),
            length=tex(2 * radius),
            answer=tex(answer),
        ),
        mistakes=[
            (2 * answer, msg("The interval extends on both sides of $x$, so its length is twice the radius.")),
            (k / 8, msg("That is the share of the samples in the interval. Divide it by the interval's length.")),
        ],
    )


@titled(msg("A posterior from box windows"))
def box_posterior(draw: Draw) -> Question | None:
    a = _samples(draw, 4)
    b = _samples(draw, 7)
    x = draw.number(2.05, 4.95, 0.1)
    h = draw.pick((1, 2, 3))
    inside_a = int((np.abs(a - x) <= h / 2).sum())
    inside_b = int((np.abs(b - x) <= h / 2).sum())
    if inside_a == 0 or inside_b == 0:
        return None
    model = ParzenClassifier(h, "box", priors=[1, 1]).fit(np.vstack([a, b]), ["A"] * 4 + ["B"] * 7)
    answer = model.predict_proba([[x]])[0, 0]
    return Question(
        msg(
            "Class A has samples at {class_a}. Class B has samples at {class_b}. The priors are equal. A box window of "
            "width $h = {h}$ extends $h/2$ on each side. What is P(A | x) at $x = {x}$?",
            class_a=listed(a[:, 0]),
            class_b=listed(b[:, 0]),
            h=h,
            x=x,
        ),
        answer,
        msg(
            "The box contains {inside_a} of the 4 samples of A, and {inside_b} of the 7 samples of B. The width and "
            "the equal priors cancel, which leaves ${working}$.",
            inside_a=inside_a,
            inside_b=inside_b,
            working=rf"\dfrac{{{inside_a}/4}}{{{inside_a}/4 + {inside_b}/7}} = {tex(answer)}",
        ),
        mistakes=[
            (
                inside_a / (inside_a + inside_b),
                msg("Counts alone give the larger class a larger prior. Divide each count by the size of its class."),
            ),
            (1 - answer, msg("That is P(B | x).")),
        ],
    )


QUESTIONS = (gaussian_windows, neighbour_estimate, box_posterior)
