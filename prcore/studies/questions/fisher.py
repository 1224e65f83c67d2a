"""Practice on Fisher's discriminant."""

import numpy as np

from prcore.classify.fisher import FisherDiscriminant
from prcore.notation import number, term, tex
from prcore.practice.question import Draw, Question
from prcore.studies.fisher import Fit, fit, project
from prcore.studies.two_features import Points
from prcore.text.lists import listed


def _small_problem(draw: Draw) -> Fit | None:
    """Three points of each class, with whole-number means and scatter."""
    points: list[tuple[float, float, str]] = []
    for name, low in (("A", 4), ("B", 0)):
        mean = np.array([draw.integer(low, low + 3), draw.integer(0, 4)])
        u, v = np.reshape([draw.integer(-2, 2) for _ in range(4)], (2, 2))
        points += [(x1, x2, name) for x1, x2 in np.add(mean, [u, v, -u - v]).tolist()]
    fitted = fit(Points(tuple(points)))
    return None if fitted.regularised or np.abs(fitted.direction).min() < 0.02 else fitted


def _figures(fitted: Fit) -> str:
    (m1, m2), within = fitted.means.round(9), fitted.within.round(9)
    return f"Two classes have the means $m_1 = {tex(m1)}$ and $m_2 = {tex(m2)}$, and the scatter $S_w = {tex(within)}$."


def best_direction(draw: Draw) -> Question | None:
    if (fitted := _small_problem(draw)) is None:
        return None
    S, difference = fitted.within.round(9), (fitted.means[0] - fitted.means[1]).round(9)
    return Question(
        f"{_figures(fitted)} What is Fisher's direction $w$, not rescaled, with the first class projecting higher? "
        "Give two numbers.",
        tuple(fitted.direction),
        f"The determinant of $S_w$ is ${tex(np.linalg.det(S))}$, and $m_1 - m_2 = {tex(difference)}$. "
        f"So $w = S_w^{{-1}}(m_1 - m_2) = {tex(fitted.direction)}$.",
        mistakes=[
            (tuple(difference), "The line through the means ignores how the classes spread: multiply by the inverse."),
            (tuple(S @ difference), "Multiply by the inverse of the scatter matrix, not by the matrix itself."),
            (tuple(difference / np.diag(S)), "The entries off the diagonal matter too: invert the whole matrix."),
            (tuple(-fitted.direction), "That points from the first class to the second. Use m₁ − m₂."),
        ],
    )


def criterion_of_a_direction(draw: Draw) -> Question | None:
    fitted, w = _small_problem(draw), np.array([draw.integer(1, 2), draw.pick([-1, 1])])
    if fitted is None or (along := project(fitted, w)).criterion < 0.05:
        return None
    gap = along.means[0] - along.means[1]
    return Question(
        f"{_figures(fitted)} What is Fisher's criterion $J$ for the direction $w = {tex(w)}$?",
        along.criterion,
        rf"The projected means differ by $w \cdot (m_1 - m_2) = {tex(gap)}$, and $w^\top S_w w = {tex(along.within)}$. "
        f"So $J = {term(gap)}^2 / {tex(along.within)} = {tex(along.criterion)}$. The best is ${tex(fitted.best)}$.",
        mistakes=[
            (abs(gap) / along.within, "Square the difference of the projected means."),
            (gap**2 / (w**2 @ np.diag(fitted.within)), "wᵀSw also has two terms from the entries off the diagonal."),
        ],
    )


def threshold_with_priors(draw: Draw) -> Question:
    centre, other, reach = draw.integer(4, 7), draw.integer(0, 2), draw.integer(2, 4)
    first, second = [centre - reach, centre, centre + reach], [other - 1, other, other + 1]
    prior = draw.pick([0.1, 0.2, 0.8, 0.9])
    X, y = np.array(first + second)[:, None], [1, 1, 1, 2, 2, 2]
    middle, model = (FisherDiscriminant(kind, [prior, 1 - prior]).fit(X, y) for kind in ("midpoint", "prior"))
    shift = middle.threshold_ - model.threshold_
    return Question(
        rf"On one feature, $\omega_1$ has the samples {listed(first)}; $\omega_2$ has {listed(map(number, second))}. "
        rf"Fisher's direction is $w = {tex(model.direction_[0])}$, and $\omega_1$ is chosen where $wx > y_0$. "
        rf"What is the prior-corrected threshold $y_0$ if $P(\omega_1) = {prior}$?",
        model.threshold_,
        rf"The projected means have the midpoint ${tex(middle.threshold_)}$. Subtract "
        rf"$\ln({prior} / {tex(1 - prior)}) / (6 - 2) = {tex(shift)}$ to get ${tex(model.threshold_)}$.",
        mistakes=[
            (middle.threshold_, "The midpoint is right only for equal priors."),
            (middle.threshold_ + shift, "That takes room from the likelier class. Subtract the correction."),
            (middle.threshold_ - 4 * shift, "Divide the logarithm by n₁ + n₂ − 2."),
        ],
    )


def number_of_axes(draw: Draw) -> Question:
    k, d = draw.integer(3, 9), draw.integer(2, 12)
    X = np.reshape([draw.number(0, 1, 0.001) for _ in range(4 * k * d)], (4 * k, d))
    axes = len(FisherDiscriminant().fit(X, np.arange(4 * k) % k).components_)
    slips = {
        k - 1: "There cannot be more independent axes than features.",
        d: "PCA could give that many. How many dimensions can the class means span?",
        k: "Two means span a line and three a plane: one dimension fewer than their number.",
    }
    return Question(
        f"A large table has {k} classes and {d} features. At most how many of Fisher's axes have a criterion above 0?",
        axes,
        f"$S_b$ is built from {k} means, which span at most {k - 1} dimensions, in a space of {d}. So at most {axes}.",
        mistakes=[(slip, hint) for slip, hint in slips.items() if slip != axes],
    )


QUESTIONS = (best_direction, criterion_of_a_direction, threshold_with_priors, number_of_axes)
