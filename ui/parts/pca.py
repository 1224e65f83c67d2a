"""The working of the page on principal components."""

import math

from prcore.notation import term, tex
from prcore.studies.pca.components import Axes, Components, Enough, Pair
from prcore.studies.pca.digits import Readings, Score, Transform, Truncation
from prcore.text.messages import msg, sentences
from prcore.validation import Array
from ui.experiment import Experiment
from ui.parts.formulas import first_terms

# For each matrix: z, the divisor, and z in words.
DEVIATIONS = {
    "covariance": (r"x - \mu", "n - 1", msg(r"Here $z$ is a sample $x$ minus the mean $\mu$ of all $n$ samples.")),
    "autocorrelation": ("x", "n", msg("Here $z$ is one of the $n$ samples $x$ as it is, with no mean removed.")),
    "within": (
        r"x - \mu_i",
        "n - c",
        msg(r"Here $z$ is one of the $n$ samples $x$ minus the mean $\mu_i$ of its class, and there are $c$ classes."),
    ),
}


def explain_axes(lab: Experiment, result: Axes) -> None:
    first, second = map(tex, result.eigenvalues)
    u1, u2 = (tex(axis, 3) for axis in result.axes)
    lab.working(
        msg(
            r"The covariance matrix $\Sigma$ says how the $n$ samples $x$ spread about their mean $\mu$. The principal "
            r"axes are its eigenvectors $u$, and each eigenvalue $\lambda$ is the variance along its axis. The arrows "
            "are two standard deviations long."
        ),
        r"\Sigma = \frac{1}{n - 1}\sum (x - \mu)(x - \mu)^\top, \qquad \Sigma u = \lambda u",
        rf"\Sigma = {tex(result.covariance)}",
        rf"\lambda_1 = {first},\ u_1 = {u1}, \qquad \lambda_2 = {second},\ u_2 = {u2}",
    )
    angle = rf"{result.turn}^\circ"
    lab.working(
        msg(
            r"A line has the unit direction $w$, at an angle $\theta$ to the first axis. The variance along it is a "
            "weighted mean of the two eigenvalues."
        ),
        r"w^\top \Sigma w = \lambda_1 \cos^2\theta + \lambda_2 \sin^2\theta",
        rf"{first} \cos^2({angle}) + {second} \sin^2({angle}) = {tex(result.kept)}",
    )


def explain_score(lab: Experiment, analysis: Components, pair: Pair) -> None:
    j = pair.across - 1
    terms = [
        rf"{term(analysis.loadings[j, i], 3)} \times {term(analysis.Z[0, i], 3)}" for i in analysis.heaviest(j)[:3]
    ]
    lab.working(
        msg(
            "Centre each of the $d$ features to get $z_i$. For the correlation matrix, also divide it by its standard "
            "deviation. A score $y_j$ is the sum of these, each times its loading $u_{ji}$, which is an entry of the "
            "eigenvector $u_j$. Here is the first row, starting from the largest loadings."
        ),
        r"y_j = \sum_{i=1}^{d} u_{ji} z_i",
        f"y_{pair.across} = {first_terms(terms, len(analysis.features))} = {tex(analysis.scores[0, j])}",
    )


def explain_share(lab: Experiment, analysis: Components, enough: Enough) -> None:
    kept = _sum_of(analysis.eigenvalues[: enough.k])
    lab.working(
        msg(
            r"Each eigenvalue $\lambda_j$ is the variance along one component, and all $d$ add up to the total "
            "variance. For a correlation matrix, that total is $d$. Here is the share of the first $k$."
        ),
        r"\frac{\lambda_1 + \dots + \lambda_k}{\lambda_1 + \dots + \lambda_d}",
        rf"\frac{{{kept}}}{{{tex(analysis.eigenvalues.sum())}}} = {tex(enough.share)}",
    )


def explain_transform(lab: Experiment, transform: Transform, truncation: Truncation) -> None:
    z, divisor, meaning = DEVIATIONS[transform.matrix]
    lab.working(
        sentences(
            msg("The Karhunen-Loève (K-L) transform rotates the axes to the eigenvectors $u$ of a matrix $M$."),
            meaning,
            msg(r"The new features $y_j = u_j^\top z$ have a diagonal matrix, which holds the eigenvalues $\lambda$."),
        ),
        rf"z = {z}, \qquad M = \frac{{1}}{{{divisor}}} \sum z z^\top, \qquad M u_j = \lambda_j u_j",
    )
    dropped = _sum_of(transform.eigenvalues[truncation.k :])
    lab.working(
        msg(r"Keeping $k$ features gives $\hat z = y_1 u_1 + \dots + y_k u_k$. The error is known in advance."),
        rf"\frac{{1}}{{{divisor}}} \sum \lVert z - \hat z \rVert^2 = \sum_{{j > k}} \lambda_j",
        rf"\frac{{{tex(truncation.squares)}}}{{{transform.divisor}}} = {dropped} = {tex(truncation.dropped)}",
    )


def explain_reading(lab: Experiment, readings: Readings, score: Score) -> None:
    lab.working(
        msg(
            "Each feature is a sample's projection on one eigenvector of the chosen matrix. A test sample takes the "
            "label of the training sample that is nearest to it in the first $k$ features."
        ),
        msg(r"\text{accuracy} = \frac{\text{correct labels}}{\text{test samples}}"),
        rf"\frac{{{score.correct}}}{{{readings.tested}}} = {tex(score.accuracy)}",
    )
    spread = readings.within[0]
    separation = readings.separations[0] if spread or not readings.between[0] else math.inf
    lab.working(
        msg(
            r"Covariance and autocorrelation rank their eigenvectors $u$ by the eigenvalue $\lambda$. For the "
            r"within-class scatter, $\lambda$ is only the variance inside the classes. So its eigenvectors are ranked "
            r"by $J$, which compares the between-class scatter $S_b$ with $\lambda$. The labels choose among these "
            "axes, but cannot rotate them as Fisher's discriminant does, so this can do worse than the covariance."
        ),
        r"J(u) = \frac{u^\top S_b u}{\lambda}",
        rf"J(u_1) = \frac{{{tex(readings.between[0])}}}{{{tex(spread)}}} = {tex(separation)}",
    )


def _sum_of(values: Array) -> str:
    if len(values) > 4:
        return " + ".join([*map(tex, values[:3]), r"\dots", tex(values[-1])])
    return " + ".join(map(tex, values)) or "0"
