"""Bayes' rule: the posterior probabilities, and then the decision of least risk."""

import numpy as np

from prcore import charts
from prcore.charts import Axis
from prcore.classify.bayes_rule import bayes_rule, conditional_risks, minimum_risk
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.exercises.judging import any_least
from prcore.figures.medical_diagnosis import CLASSES, TEST_VALUE, class_names, curves
from prcore.studies.medical_diagnosis import Costs, Population
from prcore.text.messages import msg
from prcore.validation import Array

PEOPLE = Population()
ORIGIN = msg("The fictional lab test, with one person in ten infected.")


def posterior_curves() -> Scene:
    x = np.linspace(-0.5, 1.8, 200)

    def draw(posterior: Array, title: str) -> Chart:
        return charts.plot(
            curves(x, posterior),
            x=TEST_VALUE,
            y=msg("Posterior probability"),
            classes=CLASSES,
            alt=msg("Each class's posterior probability against the test value. The right ones add up to 1."),
            title=title,
        )

    return Scene((PEOPLE.log_densities(x), PEOPLE.priors), draw, ORIGIN)


def joint(log_densities: Array, priors: Array) -> Array:
    return np.exp(log_densities) * priors


def normalised_down_columns(log_densities: Array, priors: Array) -> Array:
    products = joint(log_densities, priors)
    return products / products.sum(axis=0)


def without_a_shift(log_densities: Array, priors: Array) -> Array:
    products = joint(log_densities, priors)
    return products / products.sum(axis=1, keepdims=True)


POSTERIOR = Exercise(
    id="posterior",
    title=msg("The posterior"),
    step=bayes_rule,
    task=msg(
        r"Each row of `log_densities` holds $\ln p(x \mid \omega_i)$ for one sample, with a column for each class. "
        r"Return the posteriors $P(\omega_i \mid x) = p(x \mid \omega_i)\,P(\omega_i) \,/ \sum_j p(x \mid \omega_j)\,"
        r"P(\omega_j)$. A prior may be 0. In one test, every density is so small that `np.exp` gives 0, and "
        "the posteriors must still be right."
    ),
    hints=(
        msg("`np.exp` undoes the logarithm. Multiplying an `(n, c)` array by `priors` multiplies every row."),
        msg("`A.sum(axis=1, keepdims=True)` has each row's sum, in a shape that `A` can be divided by."),
        msg(
            "Subtracting a row's largest logarithm from the whole row changes no posterior, and keeps `np.exp` above 0."
        ),
    ),
    by_hand=(np.log([[0.2, 0.6], [0.4, 0.4], [0.1, 0.9]]), np.array([0.75, 0.25])),
    larger=lambda rng: (rng.normal(-2, 2, (20, 4)), rng.dirichlet(np.ones(4))),
    edges={
        msg("A class with a prior of 0"): (np.log([[0.1, 0.5, 0.2]]), np.array([0.5, 0.0, 0.5])),
        msg("Densities too small for a float"): (np.array([[-2000.0, -2001.0], [-1.0, -3.0]]), np.array([0.9, 0.1])),
    },
    mistakes=(
        Mistake(
            "no_prior",
            msg("Multiply each density by its class's prior."),
            lambda log_densities, priors: bayes_rule(log_densities, np.ones_like(priors)),
        ),
        Mistake("no_evidence", msg("Divide each row by its sum, so that its posteriors add up to 1."), joint),
        Mistake(
            "axis", msg("Add up over the classes, which is `axis=1`, not over the samples."), normalised_down_columns
        ),
        Mistake(
            "underflow",
            msg("`np.exp` gives 0 for every class here. First subtract each row's largest logarithm from that row."),
            without_a_shift,
        ),
    ),
    make_scene=posterior_curves,
)


def patients() -> Scene:
    x = np.linspace(0.4, 1.8, 71)
    posterior = PEOPLE.posteriors(x)

    def draw(decisions: Array, title: str) -> Chart:
        return charts.plot(
            charts.line(x, posterior[:, 1], width=1.2),
            charts.points(x, posterior[:, 1], class_names(decisions)),
            x=TEST_VALUE,
            y=Axis(msg("P(infected | x)"), (-0.06, 1.06)),
            classes=CLASSES,
            alt=msg("Patients on the posterior curve, each marked with the decision."),
            title=title,
        )

    costs = msg(r"The fictional lab test, where a false alarm costs \$20,000 and a missed infection \$1,000,000.")
    return Scene((posterior, Costs().table), draw, costs)


def posteriors_and_costs(rng: np.random.Generator) -> Arguments:
    return rng.dirichlet(np.ones(3), 30), rng.integers(1, 20, (3, 3)) * (1.0 - np.eye(3))


RISK = Exercise(
    id="risk",
    title=msg("The decision of least risk"),
    step=minimum_risk,
    task=msg(
        r"Deciding class $j$ has the conditional risk $R(\alpha_j \mid x) = \sum_i P(\omega_i \mid x)\,L_{ij}$, where "
        r"$L_{ij}$ is its cost when the truth is class $i$. For each sample, return the $j$ with the least risk. If "
        "two are equal, either will do."
    ),
    hints=(
        msg("The sum over $i$ is a matrix product, which gives an `(n, c)` array of risks."),
        msg("`A.argmin(axis=1)` gives the position of the smallest number in each row."),
    ),
    by_hand=(np.array([[0.95, 0.05], [0.8, 0.2], [0.3, 0.7]]), np.array([[0.0, 1.0], [10.0, 0.0]])),
    larger=posteriors_and_costs,
    edges={
        msg("Two risks are equal"): (np.array([[0.75, 0.25]]), np.array([[0.0, 1.0], [3.0, 0.0]])),
        msg("A right decision has a cost too"): (
            np.array([[0.1, 0.9], [0.5, 0.5]]),
            np.array([[0.0, 4.0], [9.0, 7.0]]),
        ),
    },
    mistakes=(
        Mistake(
            "most_probable",
            msg("That is the most probable class. Use the costs to find the least risky one."),
            lambda posterior, costs: posterior.argmax(axis=1),
        ),
        Mistake(
            "transposed",
            msg("A row of `costs` is a true class, and a column is a decision. You have them the other way round."),
            lambda posterior, costs: minimum_risk(posterior, costs.T),
        ),
        Mistake(
            "largest",
            msg("That is the largest risk. Choose the smallest."),
            lambda posterior, costs: conditional_risks(posterior, costs).argmax(axis=1),
        ),
    ),
    make_scene=patients,
    rule=lambda posterior, costs: any_least(conditional_risks(posterior, costs)),
)

EXERCISES = (POSTERIOR, RISK)
