"""Practice on principal components and the K-L transform."""

import numpy as np

from prcore.features.eigenaxes import leading_eigenpairs
from prcore.features.pca import components_for_share
from prcore.notation import percent, tex
from prcore.practice.question import Draw, Question, titled
from prcore.text.messages import msg, sentences
from prcore.validation import Array

_TURNS = {
    "feature_2": msg("It turns towards feature 2"),
    "same": msg("It stays where it is"),
    "feature_1": msg("It turns towards feature 1"),
}


def _covariance(draw: Draw) -> Array:
    """A 2 by 2 matrix whose diagonal is large enough to make it a covariance."""
    between = draw.integer(1, 4) * draw.pick((-1, 1))
    return np.array([[draw.integer(5, 12), between], [between, draw.integer(4, 7)]], dtype=float)


def _eigenvalues(matrix: Array) -> Array:
    return leading_eigenpairs(matrix, 2)[0]


@titled(msg("Variance along the first axis"))
def share_of_the_first_axis(draw: Draw) -> Question:
    S = _covariance(draw)
    first, second = _eigenvalues(S)
    total = np.trace(S)
    return Question(
        msg(
            r"Two features have the covariance matrix $\Sigma = {covariance}$. What share of the total variance "
            "lies along the first principal axis?",
            covariance=tex(S),
        ),
        first / total,
        msg(
            "The trace and the determinant give the equation ${equation}$. Its solutions, the eigenvalues, are "
            "${first}$ and ${second}$. So the share is ${working}$.",
            equation=rf"\lambda^2 - {tex(total)}\lambda + {tex(first * second)} = 0",
            first=tex(first),
            second=tex(second),
            working=f"{tex(first)} / {tex(total)} = {tex(first / total)}",
        ),
        mistakes=[
            (
                S.diagonal().max() / total,
                msg("That is the share for one feature. The principal axis is rotated, so find the eigenvalues."),
            ),
            (second / total, msg("That is for the second axis. The first axis has the larger eigenvalue.")),
            (first, msg("That is the eigenvalue. Divide it by the total variance.")),
        ],
    )


@titled(msg("How many components to keep"))
def components_needed(draw: Draw) -> Question | None:
    drawn = [draw.integer(1, top) for top in (60, 40, 25, 15, 10, 6, 3)]
    eigenvalues = np.array(sorted(drawn, reverse=True))
    wanted = draw.number(0.7, 0.95, 0.05)
    total = eigenvalues.sum()
    shares = eigenvalues / total
    if np.abs(shares.cumsum() - wanted).min() < 0.005:
        return None
    k = components_for_share(shares, wanted)
    return Question(
        msg(
            "A covariance matrix has the eigenvalues ${eigenvalues}$. What is the smallest number of components that "
            "keeps {wanted} of the variance?",
            eigenvalues=tex(draw.sample(eigenvalues.tolist(), 7)),
            wanted=percent(wanted, 0),
        ),
        k,
        msg(
            "Starting from the largest eigenvalue, the cumulative sums are ${sums}$. The first to reach ${target}$ is "
            "number {k}.",
            sums=tex(eigenvalues.cumsum()),
            target=rf"{wanted} \times {total} = {tex(wanted * total)}",
            k=k,
        ),
        mistakes=[(k - 1, msg("That many components keep slightly too little of the variance."))],
    )


@titled(msg("The error of a K-L transform"))
def autocorrelation_error(draw: Draw) -> Question:
    S = _covariance(draw)
    mean = np.array(draw.integers(1, 4, 2))
    R = S + np.outer(mean, mean)
    first, second = _eigenvalues(R)
    return Question(
        msg(
            r"A population has the mean $\mu = {mean}$ and the covariance $\Sigma = {covariance}$. A K-L transform "
            "based on its autocorrelation matrix keeps one feature. What is the mean squared error of the "
            "rebuilt samples?",
            mean=tex(mean),
            covariance=tex(S),
        ),
        second,
        msg(
            r"The autocorrelation matrix is $\Sigma + \mu\mu^\top = {matrix}$, with the eigenvalues ${first}$ and "
            "${second}$. The error is the eigenvalue that is dropped, ${second}$.",
            matrix=tex(R),
            first=tex(first),
            second=tex(second),
        ),
        mistakes=[
            (_eigenvalues(S)[1], msg(r"That is for the covariance. The autocorrelation matrix adds $\mu\mu^\top$.")),
            (first, msg("That eigenvalue is kept. The error is the one that is dropped.")),
        ],
    )


def _first_axis(S: Array, matrix: str) -> Array:
    if matrix == "correlation":
        deviations = np.sqrt(S.diagonal())
        S = S / np.outer(deviations, deviations)
    _, axes = leading_eigenpairs(S, 1)
    return axes[0]


@titled(msg("A change of units"), _TURNS)
def change_of_units(draw: Draw) -> Question:
    S = _covariance(draw)
    factor = draw.pick((10, 100, 1000))
    matrix = draw.pick(("covariance", "correlation"))
    feature = draw.integer(1, 2)
    scale = np.ones(2)
    scale[feature - 1] = factor
    before = _first_axis(S, matrix)
    after = _first_axis(S * np.outer(scale, scale), matrix)
    if np.allclose(np.abs(before), np.abs(after)):
        answer = "same"
    elif abs(after[0]) > abs(before[0]):
        answer = "feature_1"
    else:
        answer = "feature_2"
    given = msg(
        r"Two features have the covariance matrix $\Sigma = {covariance}$. A change of units multiplies feature "
        "{feature} by {factor:,}.",
        covariance=tex(S),
        feature=feature,
        factor=factor,
    )
    if matrix == "covariance":
        asked = msg("What happens to the first axis of a PCA based on the covariance matrix?")
    else:
        asked = msg("What happens to the first axis of a PCA based on the correlation matrix?")
    return Question(
        sentences(given, asked),
        answer,
        msg(
            "The variance of that feature is multiplied by ${factor}^2$, but no correlation changes. The first axis is "
            "${before}$ before and ${after}$ after.",
            factor=factor,
            before=tex(before, 3),
            after=tex(after, 3),
        ),
    )


QUESTIONS = (share_of_the_first_axis, components_needed, autocorrelation_error, change_of_units)
