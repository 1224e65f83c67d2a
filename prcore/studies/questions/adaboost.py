"""Practice on AdaBoost."""

import math

import numpy as np

from prcore.classify.adaboost import reweigh, say_of
from prcore.notation import tex
from prcore.practice.question import Draw, Question
from prcore.text.lists import listed


def say_of_a_learner(draw: Draw) -> Question:
    missed, n = [draw.number(0.02, 0.13, 0.01) for _ in range(3)], draw.integer(10, 20)
    error = sum(missed)
    return Question(
        f"There are two classes and {n} samples, whose weights sum to 1. A weak learner gets three wrong, of weights "
        rf"{listed(missed)}. What is its say $\alpha$, as this page defines it?",
        say_of(error),
        rf"The error is the weight of the mistakes, ${tex(error)}$, so $\alpha = \frac{{1}}{{2}} \ln "
        rf"\frac{{{tex(1 - error)}}}{{{tex(error)}}} = {tex(say_of(error))}$.",
        mistakes=[
            (say_of(3 / n), "Add up the mistakes' weights. Do not count them."),
            (2 * say_of(error), "The half in front of the logarithm is missing."),
            (say_of(error) / math.log(10), "Use the natural logarithm."),
        ],
    )


def next_weight(draw: Draw) -> Question:
    n, misses, wrong = draw.integer(10, 24), draw.integer(2, 4), draw.pick([True, False])
    alpha, sign = say_of(misses / n), 1 if wrong else -1
    weights = reweigh(np.full(n, 1 / n), np.arange(n) < misses, alpha)
    answer, other = (weights[0], weights[-1])[::sign]
    return Question(
        f"There are two classes and {n} samples of equal weight, summing to 1. The first stump gets {misses} wrong. "
        f"In the second round, what is the weight of a sample that it got {'wrong' if wrong else 'right'}?",
        answer,
        rf"With $\alpha = {tex(alpha)}$, mistakes are multiplied by $e^\alpha$ and the rest by $e^{{-\alpha}}$. After "
        "dividing by the sum, each group always holds half of the weight. So this sample has "
        rf"$0.5 / {misses if wrong else n - misses} = {tex(answer)}$.",
        mistakes=[
            (math.exp(sign * alpha) / n, "Now divide by Z, so that the weights sum to 1 again."),
            (other, "That is the other group's weight. Mistakes grow heavier."),
        ],
    )


def weighted_vote(draw: Draw) -> Question | None:
    errors = [draw.number(0.05, 0.15, 0.05), draw.number(0.25, 0.45, 0.05), draw.number(0.2, 0.45, 0.05)]
    sign = draw.pick([1, -1])
    answers, says = sign * np.array([1, -1, -1]), np.array([say_of(error) for error in errors])
    g = float(says @ answers)
    if abs(g) < 0.1:
        return None
    return Question(
        f"Three weak learners had weighted errors of {listed(errors)}. For a new sample they answer "
        rf"${tex(answers)}$. What is $g(x) = \sum_t \alpha_t h_t(x)$?",
        g,
        rf"The says are $\frac{{1}}{{2}} \ln \frac{{1 - \varepsilon}}{{\varepsilon}} = {tex(says)}$, so $g(x) = "
        f"{tex(g)}$. The first learner {'outvotes' if g * sign > 0 else 'is outvoted by'} the other two.",
        mistakes=[
            (float(answers.sum()), "That is a plain vote. Multiply each answer by its say."),
            (float(np.subtract(1, errors) @ answers), "A say is not the accuracy: it is half the log of the odds."),
            (2 * g, "Each say has a half in front of its logarithm."),
        ],
    )


def rounds_needed(draw: Draw) -> Question | None:
    error, n = draw.number(0.15, 0.35, 0.05), draw.pick([20, 50, 100, 200, 500, 1000])
    factor = 2 * math.sqrt(error * (1 - error))
    exact = math.log(1 / n) / math.log(factor)
    if not 0.1 < exact % 1 < 0.9:
        return None
    return Question(
        f"Every weak learner has a weighted error of {error}, on {n} samples of two classes. After how many rounds "
        "does the bound on the training error first promise that no sample is wrong?",
        math.ceil(exact),
        rf"One mistake would be an error of $1/{n}$, so the bound must fall below that. Each round multiplies it by "
        rf"$2\sqrt{{{error} \times {tex(1 - error)}}} = {tex(factor)}$, and $\ln(1/{n}) / \ln {tex(factor)} = "
        f"{tex(exact)}$. Round up.",
        mistakes=[(math.floor(exact), "After that many the bound still allows one mistake. Round up.")],
    )


QUESTIONS = (say_of_a_learner, next_weight, weighted_vote, rounds_needed)
