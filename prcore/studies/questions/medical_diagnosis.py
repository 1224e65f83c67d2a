"""Practice on Bayes decisions."""

from dataclasses import replace

import numpy as np

from prcore.classify.two_normals import Normal, cut_points
from prcore.notation import number, percent, tex
from prcore.practice.question import Draw, Question
from prcore.studies.medical_diagnosis import Costs, Population, bayes_region, diagnose, judge


def posterior(draw: Draw) -> Question:
    people = Population(prevalence=draw.number(0.02, 0.3, 0.02))
    x = draw.number(0.7, 0.85, 0.01)
    result = diagnose(people, Costs(), x)
    (healthy, infected), (p1, p2) = np.exp(result.log_densities[0]), people.priors
    return Question(
        f"{percent(p2, 0)} of people are infected. At the test value {x}, the density is {number(healthy)} "
        f"for healthy people and {number(infected)} for infected people. What is P(infected | x)?",
        result.infected[0],
        rf"Weigh each density by its prior, then divide by the sum: $\dfrac{{{tex(infected)} \times {tex(p2)}}}"
        rf"{{{tex(infected)} \times {tex(p2)} + {tex(healthy)} \times {tex(p1)}}} = {tex(result.infected[0])}$.",
        mistakes=[
            (infected / (infected + healthy), "You left the priors out: weigh each density by its prior."),
            (infected * p2, "That is only the numerator. Divide by the sum over both classes."),
            (result.healthy[0], "That is P(healthy | x)."),
        ],
    )


def cut_point(draw: Draw) -> Question:
    mean, sd, prevalence = draw.number(1, 3, 0.5), draw.number(0.4, 0.9, 0.1), draw.number(0.05, 0.3, 0.05)
    people = Population(Normal(0, sd), Normal(mean, sd), prevalence)
    (cut,) = cut_points(bayes_region(people))
    return Question(
        f"Healthy people's values are $N(0, {sd}^2)$ and infected people's are $N({tex(mean)}, {sd}^2)$. "
        f"{percent(prevalence, 0)} are infected. Above what value does minimum error say “infected”?",
        cut,
        r"With equal spreads the $x^2$ terms cancel, and the cut is "
        r"$\frac{\mu_1 + \mu_2}{2} + \frac{\sigma^2}{\mu_2 - \mu_1}\ln\frac{P(\omega_1)}{P(\omega_2)} = "
        rf"{tex(mean / 2)} + \frac{{{sd}^2}}{{{tex(mean)}}}\ln\frac{{{tex(1 - prevalence)}}}{{{prevalence}}}"
        rf" = {tex(cut)}$.",
        mistakes=[
            (mean / 2, "The midpoint is right only for equal priors."),
            (mean - cut, "The priors are the wrong way round: the cut moves towards the rarer class."),
        ],
    )


def expected_cost(draw: Draw) -> Question:
    people = Population(prevalence=draw.number(0.05, 0.3, 0.05))
    costs = Costs(false_alarm=draw.integer(1, 9) * 10_000, miss=draw.integer(2, 9) * 100_000)
    rule, (p1, p2) = judge(bayes_region(people), people, costs), people.priors
    return Question(
        f"A rule raises a false alarm for {number(100 * rule.false_alarms)}% of healthy people, at "
        rf"\${costs.false_alarm:,} each, and misses {number(100 * rule.misses)}% of infected people, at "
        rf"\${costs.miss:,} each. {percent(p2, 0)} are infected. What is the expected cost per person, "
        "in dollars?",
        rule.cost,
        rf"Each mistake counts with its prior, its rate and its cost: ${tex(p1)} \times {tex(rule.false_alarms)} "
        rf"\times {tex(costs.false_alarm)} + {tex(p2)} \times {tex(rule.misses)} \times {tex(costs.miss)} "
        rf"= {tex(rule.cost)}$.",
        mistakes=[
            (
                np.dot([rule.false_alarms, rule.misses], costs.regrets),
                "Each rate is a share of one class only: weigh it by that class's prior.",
            )
        ],
    )


def doubled_cost(draw: Draw) -> Question:
    costs = Costs(false_alarm=draw.integer(1, 9) * 10_000)
    what, after = draw.pick(
        [
            ("a false alarm", replace(costs, false_alarm=2 * costs.false_alarm)),
            ("a miss", replace(costs, miss=2 * costs.miss)),
            ("each kind of mistake", Costs(2 * costs.false_alarm, 2 * costs.miss)),
        ]
    )
    before, later = (cut_points(bayes_region(Population(), c)) for c in (costs, after))
    choices = ("It narrows", "It stays the same", "It widens")
    return Question(
        rf"On this page's test, a false alarm costs \${costs.false_alarm:,} and a miss \${costs.miss:,}. "
        f"The cost of {what} doubles. What happens to the interval where minimum risk says “infected”?",
        choices[1 + int(np.sign(round(before[0] - later[0], 9)))],
        "Only the ratio of the two costs enters the threshold, and a mistake that grows dearer is made less often. "
        f"The interval goes from ${tex(before)}$ to ${tex(later)}$.",
        choices=choices,
    )


QUESTIONS = (posterior, cut_point, expected_cost, doubled_cost)
