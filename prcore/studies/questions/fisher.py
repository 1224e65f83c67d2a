"""Practice on Fisher's discriminant."""

import numpy as np

from prcore.classify.fisher import FisherDiscriminant
from prcore.notation import number, term, tex
from prcore.practice.question import Draw, Question, titled
from prcore.studies.fisher import Fit, fit, project
from prcore.studies.two_features import Points
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences


def _small_problem(draw: Draw) -> Fit | None:
    """Three points of each class, with whole-number means and scatter."""
    points = []
    for name, low in (("A", 4), ("B", 0)):
        mean = np.array([draw.integer(low, low + 3), draw.integer(0, 4)])
        u, v = np.reshape(draw.integers(-2, 2, 4), (2, 2))
        for offset in (u, v, -u - v):
            x1, x2 = (mean + offset).tolist()
            points.append((x1, x2, name))
    fitted = fit(Points(tuple(points)))
    if fitted.regularised or np.abs(fitted.direction).min() < 0.02:
        return None
    return fitted


def _given(fitted: Fit) -> str:
    return msg(
        r"Two classes have the means $\mu_1 = {mean1}$ and $\mu_2 = {mean2}$, and the within-class scatter matrix "
        "$S_w = {scatter}$.",
        mean1=tex(fitted.means[0].round(9)),
        mean2=tex(fitted.means[1].round(9)),
        scatter=tex(fitted.within.round(9)),
    )


@titled(msg("Fisher's direction"))
def best_direction(draw: Draw) -> Question | None:
    fitted = _small_problem(draw)
    if fitted is None:
        return None
    S = fitted.within.round(9)
    difference = (fitted.means[0] - fitted.means[1]).round(9)
    asked = msg(
        "What is Fisher's direction $w$? Do not rescale it, and let the first class have the larger projections. Give "
        "two numbers."
    )
    return Question(
        sentences(_given(fitted), asked),
        tuple(fitted.direction),
        msg(
            r"The determinant of $S_w$ is ${determinant}$, and $\mu_1 - \mu_2 = {difference}$. "
            r"So $w = S_w^{{-1}}(\mu_1 - \mu_2) = {w}$.",
            determinant=tex(np.linalg.det(S)),
            difference=tex(difference),
            w=tex(fitted.direction),
        ),
        mistakes=[
            (
                tuple(difference),
                msg("The line through the means ignores the spread of the classes. Multiply by the inverse of $S_w$."),
            ),
            (tuple(S @ difference), msg("Multiply by the inverse of the scatter matrix, not by the matrix itself.")),
            (tuple(difference / np.diag(S)), msg("The entries off the diagonal matter too. Invert the whole matrix.")),
            (tuple(-fitted.direction), msg(r"That points from the first class to the second. Use $\mu_1 - \mu_2$.")),
        ],
    )


@titled(msg("The criterion of a direction"))
def criterion_of_a_direction(draw: Draw) -> Question | None:
    fitted = _small_problem(draw)
    w = np.array([draw.integer(1, 2), draw.pick([-1, 1])])
    if fitted is None:
        return None
    along = project(fitted, w)
    if along.criterion < 0.05:
        return None
    gap = along.means[0] - along.means[1]
    return Question(
        sentences(_given(fitted), msg("What is Fisher's criterion $J$ for the direction $w = {w}$?", w=tex(w))),
        along.criterion,
        msg(
            r"The projected means differ by $w \cdot (\mu_1 - \mu_2) = {gap}$, and $w^\top S_w w = {within}$. "
            "So ${working}$. The best direction has $J = {best}$.",
            gap=tex(gap),
            within=tex(along.within),
            working=f"J = {term(gap)}^2 / {tex(along.within)} = {tex(along.criterion)}",
            best=tex(fitted.best),
        ),
        mistakes=[
            (abs(gap) / along.within, msg("Square the difference of the projected means.")),
            (
                gap**2 / (w**2 @ np.diag(fitted.within)),
                msg(r"$w^\top S_w w$ also has two terms from the entries off the diagonal."),
            ),
        ],
    )


@titled(msg("The threshold with unequal priors"))
def threshold_with_priors(draw: Draw) -> Question:
    mean1 = draw.integer(4, 7)
    mean2 = draw.integer(0, 2)
    spread = draw.integer(2, 4)
    prior = draw.pick([0.1, 0.2, 0.8, 0.9])
    first = [mean1 - spread, mean1, mean1 + spread]
    second = [mean2 - 1, mean2, mean2 + 1]
    X = np.array(first + second)[:, None]
    y = [1, 1, 1, 2, 2, 2]
    midpoint = FisherDiscriminant("midpoint").fit(X, y).threshold_
    model = FisherDiscriminant("prior", [prior, 1 - prior]).fit(X, y)
    shift = midpoint - model.threshold_
    return Question(
        msg(
            r"There is one feature. Class $\omega_1$ has the samples {first}, and $\omega_2$ has {second}. Fisher's "
            r"direction is $w = {w}$, and $\omega_1$ is chosen where $wx > y_0$. What is the threshold $y_0$, "
            r"corrected for the priors, if $P(\omega_1) = {prior}$?",
            first=listed(first),
            second=listed(map(number, second)),
            w=tex(model.direction_[0]),
            prior=prior,
        ),
        model.threshold_,
        msg(
            "The midpoint of the projected means is ${midpoint}$. Subtract ${shift}$ to get ${threshold}$.",
            midpoint=tex(midpoint),
            shift=rf"\ln({prior} / {tex(1 - prior)}) / (6 - 2) = {tex(shift)}",
            threshold=tex(model.threshold_),
        ),
        mistakes=[
            (midpoint, msg("The midpoint is right only for equal priors.")),
            (midpoint + shift, msg("That shrinks the region of the more probable class. Subtract the correction.")),
            (midpoint - 4 * shift, msg("Divide the logarithm by $n_1 + n_2 - 2$.")),
        ],
    )


@titled(msg("The number of discriminant axes"))
def number_of_axes(draw: Draw) -> Question:
    c = draw.integer(3, 9)
    d = draw.integer(2, 12)
    n = 4 * c
    X = np.reshape([draw.number(0, 1, 0.001) for _ in range(n * d)], (n, d))
    axes = len(FisherDiscriminant().fit(X, np.arange(n) % c).components_)
    slips = {
        c - 1: msg("There cannot be more independent axes than features."),
        d: msg("PCA could give that many. How many dimensions can the class means span?"),
        c: msg("Two means span a line, and three span a plane. That is one dimension fewer than the number of means."),
    }
    return Question(
        msg(
            "A large table has {c} classes and {d} features. At most how many of Fisher's axes have a criterion "
            "above 0?",
            c=c,
            d=d,
        ),
        axes,
        msg(
            "$S_b$ is built from {c} means, which span at most {span} dimensions. The feature space has {d} "
            "dimensions. The answer is the smaller of these two numbers, {axes}.",
            c=c,
            span=c - 1,
            d=d,
            axes=axes,
        ),
        mistakes=[(slip, hint) for slip, hint in slips.items() if slip != axes],
    )


QUESTIONS = (best_direction, criterion_of_a_direction, threshold_with_priors, number_of_axes)
