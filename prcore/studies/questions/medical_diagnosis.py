"""Practice on Bayes decisions."""

from dataclasses import replace

import numpy as np

from prcore.classify.two_normals import Normal, cut_points
from prcore.notation import number, percent, tex
from prcore.practice.question import Draw, Question, titled
from prcore.studies.medical_diagnosis import Costs, Population, bayes_region, diagnose, judge
from prcore.text.messages import msg, sentences


@titled(msg("The posterior probability"))
def posterior(draw: Draw) -> Question:
    people = Population(prevalence=draw.number(0.02, 0.3, 0.02))
    x = draw.number(0.7, 0.85, 0.01)
    result = diagnose(people, Costs(), x)
    answer = result.infected[0]
    healthy, infected = np.exp(result.log_densities[0])
    p1, p2 = people.priors
    numerator = rf"{tex(infected)} \times {tex(p2)}"
    return Question(
        msg(
            "{prevalence} of people are infected. At the test value {x}, the density is {healthy} for healthy people "
            "and {infected} for infected people. What is P(infected | x)?",
            prevalence=percent(p2, 0),
            x=x,
            healthy=number(healthy),
            infected=number(infected),
        ),
        answer,
        msg(
            "Multiply each density by its prior, then divide by the sum: ${working}$.",
            working=rf"\dfrac{{{numerator}}}{{{numerator} + {tex(healthy)} \times {tex(p1)}}} = {tex(answer)}",
        ),
        mistakes=[
            (infected / (infected + healthy), msg("You left out the priors. Multiply each density by its prior.")),
            (infected * p2, msg("That is only the numerator. Divide by the sum over both classes.")),
            (result.healthy[0], msg("That is P(healthy | x).")),
        ],
    )


@titled(msg("The minimum-error cut point"))
def cut_point(draw: Draw) -> Question:
    mean = draw.number(1, 3, 0.5)
    sd = draw.number(0.4, 0.9, 0.1)
    prevalence = draw.number(0.05, 0.3, 0.05)
    people = Population(Normal(0, sd), Normal(mean, sd), prevalence)
    (cut,) = cut_points(bayes_region(people))
    formula = r"\frac{\mu_1 + \mu_2}{2} + \frac{\sigma^2}{\mu_2 - \mu_1}\ln\frac{P(\omega_1)}{P(\omega_2)}"
    shift = rf"\frac{{{sd}^2}}{{{tex(mean)}}}\ln\frac{{{tex(1 - prevalence)}}}{{{prevalence}}}"
    return Question(
        msg(
            "Test values follow $N(0, {sd}^2)$ for healthy people and $N({mean}, {sd}^2)$ for infected people. "
            "{prevalence} of people are infected. Above what value does the minimum-error rule decide “infected”?",
            sd=sd,
            mean=tex(mean),
            prevalence=percent(prevalence, 0),
        ),
        cut,
        msg(
            "The variances are equal, so the $x^2$ terms cancel, and the cut point is ${working}$.",
            working=f"{formula} = {tex(mean / 2)} + {shift} = {tex(cut)}",
        ),
        mistakes=[
            (mean / 2, msg("The midpoint is right only for equal priors.")),
            (mean - cut, msg("You swapped the priors. The cut point moves towards the rarer class.")),
        ],
    )


@titled(msg("The expected cost"))
def expected_cost(draw: Draw) -> Question:
    people = Population(prevalence=draw.number(0.05, 0.3, 0.05))
    costs = Costs(false_alarm=draw.integer(1, 9) * 10_000, miss=draw.integer(2, 9) * 100_000)
    rule = judge(bayes_region(people), people, costs)
    p1, p2 = people.priors
    alarm_term = rf"{tex(p1)} \times {tex(rule.false_alarms)} \times {tex(costs.false_alarm)}"
    miss_term = rf"{tex(p2)} \times {tex(rule.misses)} \times {tex(costs.miss)}"
    return Question(
        msg(
            r"A rule gives a false alarm for {alarms}% of healthy people, at a cost of \${alarm_cost:,} each. It "
            r"misses {misses}% of infected people, at a cost of \${miss_cost:,} each. {prevalence} of people are "
            "infected. What is the expected cost per person, in dollars?",
            alarms=number(100 * rule.false_alarms),
            alarm_cost=costs.false_alarm,
            misses=number(100 * rule.misses),
            miss_cost=costs.miss,
            prevalence=percent(p2, 0),
        ),
        rule.cost,
        msg(
            "For each kind of mistake, multiply the prior, the rate and the cost: ${working}$.",
            working=f"{alarm_term} + {miss_term} = {tex(rule.cost)}",
        ),
        mistakes=[
            (
                rule.false_alarms * costs.false_alarm + rule.misses * costs.miss,
                msg("Each rate applies to one class only. Multiply it by the prior of that class."),
            ),
        ],
    )


@titled(
    msg("When a cost doubles"),
    {"narrows": msg("It narrows"), "same": msg("It stays the same"), "widens": msg("It widens")},
)
def doubled_cost(draw: Draw) -> Question:
    costs = Costs(false_alarm=draw.integer(1, 9) * 10_000)
    changes = [
        (msg("The cost of a false alarm doubles."), replace(costs, false_alarm=2 * costs.false_alarm)),
        (msg("The cost of a miss doubles."), replace(costs, miss=2 * costs.miss)),
        (msg("Both costs double."), Costs(2 * costs.false_alarm, 2 * costs.miss)),
    ]
    change, new_costs = draw.pick(changes)
    before = cut_points(bayes_region(Population(), costs))
    after = cut_points(bayes_region(Population(), new_costs))
    if np.allclose(before, after):
        answer = "same"
    elif after[0] < before[0]:
        answer = "widens"
    else:
        answer = "narrows"
    given = msg(
        r"For the test on this page, a false alarm costs \${alarm_cost:,} and a miss costs \${miss_cost:,}.",
        alarm_cost=costs.false_alarm,
        miss_cost=costs.miss,
    )
    return Question(
        sentences(given, change, msg("What happens to the interval where the minimum-risk rule decides “infected”?")),
        answer,
        msg(
            "The threshold depends only on the ratio of the two costs. When one kind of mistake becomes more "
            "expensive, the rule makes it less often. The interval is ${before}$ before and ${after}$ after.",
            before=tex(before),
            after=tex(after),
        ),
    )


QUESTIONS = (posterior, cut_point, expected_cost, doubled_cost)
