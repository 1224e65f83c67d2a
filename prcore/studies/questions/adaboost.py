"""Practice on AdaBoost."""

import math

import numpy as np

from prcore.classify.adaboost import reweigh, vote_weight
from prcore.notation import tex
from prcore.practice.question import Draw, Question, titled
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences


@titled(msg("The vote weight of a weak learner"))
def say_of_a_learner(draw: Draw) -> Question:
    missed = [draw.number(0.02, 0.13, 0.01) for _ in range(3)]
    n = draw.integer(10, 20)
    error = sum(missed)
    alpha = vote_weight(error)
    return Question(
        msg(
            "There are two classes and {n} samples, whose weights sum to 1. A weak learner misclassifies three "
            r"samples, with the weights {missed}. What is its vote weight $\alpha$, as this page defines it?",
            n=n,
            missed=listed(missed),
        ),
        alpha,
        msg(
            "The error is the total weight of the misclassified samples, ${error}$, so ${working}$.",
            error=tex(error),
            working=rf"\alpha = \frac12 \ln \frac{{{tex(1 - error)}}}{{{tex(error)}}} = {tex(alpha)}",
        ),
        mistakes=[
            (vote_weight(3 / n), msg("Add up the weights of the misclassified samples. Do not count the samples.")),
            (2 * alpha, msg("The factor 1/2 in front of the logarithm is missing.")),
            (alpha / math.log(10), msg("Use the natural logarithm.")),
        ],
    )


@titled(msg("A sample's weight in the next round"))
def next_weight(draw: Draw) -> Question:
    n = draw.integer(10, 24)
    misses = draw.integer(2, 4)
    was_missed = draw.pick([True, False])
    alpha = vote_weight(misses / n)
    weights = reweigh(np.full(n, 1 / n), np.arange(n) < misses, alpha)
    if was_missed:
        asked = msg("In the second round, what is the weight of a sample that it misclassified?")
        answer, other = weights[0], weights[-1]
        group = misses
        unnormalised = math.exp(alpha) / n
    else:
        asked = msg("In the second round, what is the weight of a sample that it classified correctly?")
        answer, other = weights[-1], weights[0]
        group = n - misses
        unnormalised = math.exp(-alpha) / n
    given = msg(
        "There are two classes and {n} samples of equal weight. The weights sum to 1. The first stump misclassifies "
        "{misses} of the samples.",
        n=n,
        misses=misses,
    )
    return Question(
        sentences(given, asked),
        answer,
        msg(
            r"With $\alpha = {alpha}$, the weights of the misclassified samples are multiplied by $e^\alpha$, and the "
            r"others by $e^{{-\alpha}}$. After dividing by the sum, each of these two groups always has half of the "
            "total weight. So this sample has the weight $0.5 / {group} = {answer}$.",
            alpha=tex(alpha),
            group=group,
            answer=tex(answer),
        ),
        mistakes=[
            (unnormalised, msg("Now divide by Z, so that the weights sum to 1 again.")),
            (other, msg("That is the weight in the other group. Misclassified samples gain weight.")),
        ],
    )


@titled(msg("The weighted vote"))
def weighted_vote(draw: Draw) -> Question | None:
    errors = [draw.number(0.05, 0.15, 0.05), draw.number(0.25, 0.45, 0.05), draw.number(0.2, 0.45, 0.05)]
    sign = draw.pick([1, -1])
    votes = sign * np.array([1, -1, -1])
    alphas = np.array([vote_weight(error) for error in errors])
    g = float(alphas @ votes)
    if abs(g) < 0.1:
        return None
    working = msg(
        r"The vote weights are $\frac12 \ln \frac{{1 - \varepsilon}}{{\varepsilon}} = {alphas}$, so $g(x) = {g}$.",
        alphas=tex(alphas),
        g=tex(g),
    )
    if g * sign > 0:
        winner = msg("The first learner counts for more than the other two together.")
    else:
        winner = msg("The other two learners together count for more than the first.")
    return Question(
        msg(
            "Three weak learners had weighted errors of {errors}. For a new sample their outputs are ${votes}$. "
            r"What is $g(x) = \sum_t \alpha_t h_t(x)$?",
            errors=listed(errors),
            votes=tex(votes),
        ),
        g,
        sentences(working, winner),
        mistakes=[
            (float(votes.sum()), msg("That is an unweighted vote. Multiply each output by its vote weight.")),
            (
                float(np.subtract(1, errors) @ votes),
                msg("A vote weight is not the accuracy. It is half the logarithm of the odds."),
            ),
            (2 * g, msg("Each vote weight has the factor 1/2 in front of its logarithm.")),
        ],
    )


@titled(msg("Rounds until no training error"))
def rounds_needed(draw: Draw) -> Question | None:
    error = draw.number(0.15, 0.35, 0.05)
    n = draw.pick([20, 50, 100, 200, 500, 1000])
    factor = 2 * math.sqrt(error * (1 - error))
    exact = math.log(1 / n) / math.log(factor)
    if not 0.1 < exact % 1 < 0.9:
        return None
    return Question(
        msg(
            "There are {n} samples of two classes, and every weak learner has a weighted error of {error}. After how "
            "many rounds does the bound on the training error first guarantee that no sample is misclassified?",
            n=n,
            error=error,
        ),
        math.ceil(exact),
        msg(
            "One misclassified sample would be an error of $1/{n}$, so the bound must fall below that. Each round "
            "multiplies the bound by ${factor}$, and ${rounds}$. Round this up.",
            n=n,
            factor=rf"2\sqrt{{{error} \times {tex(1 - error)}}} = {tex(factor)}",
            rounds=rf"\ln(1/{n}) / \ln {tex(factor)} = {tex(exact)}",
        ),
        mistakes=[(math.floor(exact), msg("After that many rounds the bound still allows one mistake. Round up."))],
    )


QUESTIONS = (say_of_a_learner, next_weight, weighted_vote, rounds_needed)
