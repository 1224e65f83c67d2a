"""Practice on principal components and the K-L transform."""

import numpy as np

from prcore.features.eigenaxes import leading_eigenpairs
from prcore.features.pca import components_for_share
from prcore.notation import percent, tex
from prcore.practice.question import Draw, Question
from prcore.validation import Array


def _covariance(draw: Draw) -> Array:
    """A 2 by 2 matrix whose diagonal is large enough to make it a covariance."""
    between = draw.integer(1, 4) * draw.pick((-1, 1))
    return np.array([[draw.integer(5, 12), between], [between, draw.integer(4, 7)]], dtype=float)


def share_of_the_first_axis(draw: Draw) -> Question:
    S = _covariance(draw)
    (first, second), _ = leading_eigenpairs(S, 2)
    total = np.trace(S)
    return Question(
        rf"Two features have the covariance matrix $\Sigma = {tex(S)}$. What share of the variance lies along the "
        "first principal axis?",
        first / total,
        rf"The eigenvalues solve $\lambda^2 - {tex(total)}\lambda + {tex(first * second)} = 0$, from the trace and the "
        rf"determinant. They are {tex(first)} and {tex(second)}, so the share is ${tex(first)} / {tex(total)} = "
        f"{tex(first / total)}$.",
        mistakes=[
            (S.diagonal().max() / total, "That is the share of one feature. The axis is tilted: find the eigenvalues."),
            (second / total, "That is the second axis. The first has the larger eigenvalue."),
            (first, "That is the eigenvalue. Divide it by the total variance."),
        ],
    )


def components_needed(draw: Draw) -> Question | None:
    eigenvalues = np.sort([draw.integer(1, top) for top in (60, 40, 25, 15, 10, 6, 3)])[::-1]
    wanted, shares = draw.number(0.7, 0.95, 0.05), eigenvalues / eigenvalues.sum()
    if np.abs(shares.cumsum() - wanted).min() < 0.005:
        return None
    k = components_for_share(shares, wanted)
    return Question(
        f"A covariance matrix has the eigenvalues ${tex(draw.sample(eigenvalues.tolist(), 7))}$. What is the smallest "
        f"number of components that keeps {percent(wanted, 0)} of the variance?",
        k,
        f"From the largest down, the running totals are ${tex(eigenvalues.cumsum())}$. The first to reach "
        rf"${wanted} \times {eigenvalues.sum()} = {tex(wanted * eigenvalues.sum())}$ is number {k}.",
        mistakes=[(k - 1, "That many fall just short of the target.")],
    )


def autocorrelation_error(draw: Draw) -> Question:
    S, mean = _covariance(draw), np.array([draw.integer(1, 4), draw.integer(1, 4)])
    R = S + np.outer(mean, mean)
    (first, second), _ = leading_eigenpairs(R, 2)
    return Question(
        rf"A population has the mean $\mu = {tex(mean)}$ and the covariance $\Sigma = {tex(S)}$. A K-L transform from "
        "its autocorrelation matrix keeps one feature. What is the mean squared error of the rebuilt samples?",
        second,
        rf"The autocorrelation matrix is $\Sigma + \mu\mu^\top = {tex(R)}$, with the eigenvalues {tex(first)} and "
        f"{tex(second)}. The error is the one that is dropped, {tex(second)}.",
        mistakes=[
            (leading_eigenpairs(S, 2)[0][1], r"That is for the covariance. The autocorrelation adds $\mu\mu^\top$."),
            (first, "That eigenvalue is kept. The error is the one that is dropped."),
        ],
    )


def change_of_units(draw: Draw) -> Question:
    S, factor, matrix = _covariance(draw), draw.pick((10, 100, 1000)), draw.pick(("covariance", "correlation"))
    scaled = draw.integer(0, 1)
    scale = np.where(np.arange(2) == scaled, factor, 1)
    matrices = [S, S * np.outer(scale, scale)]
    if matrix == "correlation":
        matrices = [M / np.sqrt(np.outer(M.diagonal(), M.diagonal())) for M in matrices]
    before, after = (leading_eigenpairs(M, 1)[1][0] for M in matrices)
    choices = ("It turns towards feature 2", "It stays where it is", "It turns towards feature 1")
    return Question(
        rf"Two features have the covariance $\Sigma = {tex(S)}$. A change of unit multiplies feature {scaled + 1} by "
        f"{factor:,}. What happens to the first axis of a PCA on the {matrix} matrix?",
        choices[1 + int(np.sign(round(abs(after[0]) - abs(before[0]), 9)))],
        f"The feature's variance is multiplied by ${factor}^2$, but no correlation changes. The first axis of the "
        f"{matrix} matrix is ${tex(before, 3)}$ before and ${tex(after, 3)}$ after.",
        choices=choices,
    )


QUESTIONS = (share_of_the_first_axis, components_needed, autocorrelation_error, change_of_units)
