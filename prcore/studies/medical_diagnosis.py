"""A fictional lab test: Bayes decisions for minimum error and for minimum risk."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify import two_normals
from prcore.classify.bayes_rule import bayes_rule, conditional_risks, minimum_risk
from prcore.classify.two_normals import Normal, Region, decision_region, maximum_likelihood
from prcore.studies.result import Result
from prcore.validation import Array

CLASSES = ("Healthy", "Infected")
SAMPLE_SIZES = (2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 2000)


@dataclass(frozen=True)
class Population:
    healthy: Normal = Normal(0.0, 0.3)
    infected: Normal = Normal(1.0, 0.1)
    prevalence: float = 0.1

    @property
    def priors(self) -> Array:
        return np.array([1 - self.prevalence, self.prevalence])

    def log_densities(self, x: Array) -> Array:
        return np.column_stack([self.healthy.log_density(x), self.infected.log_density(x)])

    def posteriors(self, x: Array) -> Array:
        """P(ω|x) (n, 2) for the test values x (n,)."""
        return bayes_rule(self.log_densities(x), self.priors)

    def values(self, marks: Sequence[float] = ()) -> Array:
        """Test values to draw curves over, close together wherever either density has weight.

        They reach past each of the `marks`, so that a chart shows those too.
        """
        spans = [np.linspace(mean - 4 * sd, mean + 4 * sd, 70) for mean, sd in (self.healthy, self.infected)]
        low = np.min(spans)
        high = np.max(spans) + 0.15 * np.ptp(spans)
        pad = 0.04 * np.ptp([low, high, *marks])
        for mark in marks:
            low = min(low, mark - pad)
            high = max(high, mark + pad)
        return np.unique(np.concatenate([*spans, np.linspace(low, high, 240), marks]))


@dataclass(frozen=True)
class Costs:
    """Dollars for each outcome."""

    false_alarm: float = 20_000
    miss: float = 1_000_000
    cleared: float = 0  # a healthy person called healthy
    treated: float = 0  # an infected person called infected

    @property
    def table(self) -> Array:
        """Lᵢⱼ, the cost of deciding j when the truth is i."""
        return np.array([[self.cleared, self.false_alarm], [self.miss, self.treated]], dtype=float)

    @property
    def regrets(self) -> Array:
        """What a wrong decision costs beyond the right one, for a healthy and for an infected person."""
        return np.array([self.false_alarm - self.cleared, self.miss - self.treated], dtype=float)


EQUAL_COSTS = Costs(false_alarm=1, miss=1)


@dataclass(frozen=True)
class Rule:
    region: Region  # where it says "infected"
    cuts: tuple[float, ...]
    false_alarms: float  # the share of healthy people inside the region
    misses: float  # the share of infected people outside it
    hits: float
    error: float
    cost: float  # expected, per person


def bayes_region(people: Population, costs: Costs = EQUAL_COSTS) -> Region:
    """Say "infected" where that risks less. With equal costs this is the rule of minimum error."""
    healthy_weight, infected_weight = (people.priors * costs.regrets).tolist()
    return decision_region(people.healthy, people.infected, healthy_weight, infected_weight)


def judge(region: Region, people: Population, costs: Costs = EQUAL_COSTS) -> Rule:
    """How the rule that says "infected" inside the region does on these people."""
    alarms = people.healthy.mass(region)
    hits = people.infected.mass(region)
    outcomes = people.priors[:, None] * [[1 - alarms, alarms], [1 - hits, hits]]  # P(truth i, decision j)
    error = outcomes[0, 1] + outcomes[1, 0]
    cost = (outcomes * costs.table).sum()
    return Rule(region, two_normals.cut_points(region), alarms, 1 - hits, hits, float(error), float(cost))


@dataclass(frozen=True)
class OneCut(Result):
    rule: Rule
    x: Array = field(repr=False)
    density: Array = field(repr=False)  # p(x|ω), (len(x), 2)
    weighted: Array = field(repr=False)  # p(x|ω)P(ω)

    def frame(self) -> pd.DataFrame:
        table = pd.DataFrame({"Test value": self.x})
        table[[f"Density {name}" for name in CLASSES]] = self.density
        table[[f"Density × prior {name}" for name in CLASSES]] = self.weighted
        return table


def cut_at(people: Population, cut: float) -> OneCut:
    """The simplest rule: say "infected" for every test value above the cut point."""
    above = ((cut, np.inf),)
    x = people.values([cut])
    density = np.exp(people.log_densities(x))
    return OneCut(judge(above, people), x, density, density * people.priors)


@dataclass(frozen=True)
class Rules(Result):
    minimum_error: Rule
    minimum_risk: Rule
    quadratic: tuple[float, float, float]  # a, b, c of the log likelihood ratio
    saving: float  # per person, by minimum risk
    x: Array = field(repr=False)
    density: Array = field(repr=False)  # p(x|ω); this and the next three have shape (len(x), 2)
    weighted: Array = field(repr=False)  # p(x|ω)P(ω)
    posterior: Array = field(repr=False)
    risk: Array = field(repr=False)

    def frame(self) -> pd.DataFrame:
        table = pd.DataFrame({"Test value": self.x})
        curves = {
            "Density": self.density,
            "Density × prior": self.weighted,
            "Posterior": self.posterior,
            "Risk of saying": self.risk,
        }
        for kind, values in curves.items():
            table[[f"{kind} {name}" for name in CLASSES]] = values
        return table


def compare_rules(people: Population, costs: Costs) -> Rules:
    least_error = judge(bayes_region(people), people, costs)
    least_risk = judge(bayes_region(people, costs), people, costs)
    x = people.values(least_error.cuts + least_risk.cuts)
    density = np.exp(people.log_densities(x))
    posterior = people.posteriors(x)
    return Rules(
        least_error,
        least_risk,
        quadratic=two_normals.log_ratio(people.healthy, people.infected),
        saving=max(0.0, least_error.cost - least_risk.cost),
        x=x,
        density=density,
        weighted=density * people.priors,
        posterior=posterior,
        risk=conditional_risks(posterior, costs.table),
    )


@dataclass(frozen=True)
class Roc(Result):
    area: float
    error_threshold: float | None  # θ of each rule, or None where its denominator is 0
    risk_threshold: float | None
    false_alarms: Array = field(repr=False)
    hits: Array = field(repr=False)

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"False alarm rate": self.false_alarms, "Hit rate": self.hits})


def ratio_threshold(people: Population, costs: Costs = EQUAL_COSTS) -> float | None:
    """The θ with which Bayes' rule compares the likelihood ratio."""
    healthy_weight, infected_weight = (people.priors * costs.regrets).tolist()
    return healthy_weight / infected_weight if infected_weight else None


def roc_curve(people: Population, costs: Costs = EQUAL_COSTS) -> Roc:
    """Every rule of the form "infected where the likelihood ratio exceeds θ"."""
    a, b, c = two_normals.log_ratio(people.healthy, people.infected)
    rates = [(0.0, 0.0), (1.0, 1.0)]
    for log_theta in np.polyval([a, b, c], people.values()).tolist():
        region = two_normals.positive_part(a, b, c - log_theta)
        rates.append((people.healthy.mass(region), people.infected.mass(region)))
    false_alarms, hits = np.array(sorted(rates)).T
    area = float(np.trapezoid(hits, false_alarms))
    return Roc(area, ratio_threshold(people), ratio_threshold(people, costs), false_alarms, hits)


@dataclass(frozen=True)
class Diagnoses(Result):
    x: Array
    log_densities: Array  # (n, 2), as are the risks
    healthy: Array  # P(healthy | x)
    infected: Array  # P(infected | x)
    risks: Array
    infected_by_error: Array  # whether minimum error says "infected"
    infected_by_risk: Array
    disagreements: int
    disputed: Array = field(repr=False)  # where the rules disagree
    curve_x: Array = field(repr=False)
    curve: Array = field(repr=False)  # P(infected | x) along curve_x

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "Test value": self.x,
                "P(infected | x)": self.infected,
                "Risk of “healthy” ($)": self.risks[:, 0],
                "Risk of “infected” ($)": self.risks[:, 1],
                "Minimum error says": np.take(CLASSES, self.infected_by_error),
                "Minimum risk says": np.take(CLASSES, self.infected_by_risk),
            }
        )


def says_infected(x: Array, people: Population, costs: Costs = EQUAL_COSTS) -> Array:
    """Whether "infected" is the decision of least risk at each test value x (n,)."""
    posterior = people.posteriors(x)
    infected = minimum_risk(posterior, costs.table) == 1
    # Far out, a posterior is so small that rounding hides which risk is less. The exact cut points decide there.
    far_out = posterior.min(axis=1) < 1e-9
    infected[far_out] = two_normals.inside(bayes_region(people, costs), x[far_out])
    return infected


def diagnose(people: Population, costs: Costs, value: float | None = None, seed: int = 0) -> Diagnoses:
    """Diagnose one test value or, without one, 20 drawn uniformly from −0.9 to 1.3."""
    drawn = np.sort(np.random.default_rng(seed).uniform(-0.9, 1.3, 20))
    x = drawn if value is None else np.array([value])
    posterior = people.posteriors(x)
    by_error = says_infected(x, people)
    by_risk = says_infected(x, people, costs)
    disputed = by_error != by_risk
    curve_x = people.values(x.tolist())
    return Diagnoses(
        x,
        people.log_densities(x),
        healthy=posterior[:, 0],
        infected=posterior[:, 1],
        risks=conditional_risks(posterior, costs.table),
        infected_by_error=by_error,
        infected_by_risk=by_risk,
        disagreements=int(disputed.sum()),
        disputed=disputed,
        curve_x=curve_x,
        curve=people.posteriors(curve_x)[:, 1],
    )


@dataclass(frozen=True)
class Estimate(Result):
    n: int
    fitted: Population
    rule: Rule  # built on the estimates, and judged on the true densities
    best: Rule
    sums: Array  # Σx for each class
    squares: Array  # Σ(x − μ̂)²
    samples: Array = field(repr=False)  # (n, 2)
    true_x: Array = field(repr=False)
    true_densities: Array = field(repr=False)
    fitted_x: Array = field(repr=False)
    fitted_densities: Array = field(repr=False)
    cuts_by_size: Array = field(repr=False)  # rows of (sample size, cut point)
    cut_range: tuple[float, float] = field(repr=False)  # holds the true cut points, and those for this n

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.samples, columns=list(CLASSES))


def estimate(people: Population, n: int, seed: int) -> Estimate:
    """Fit both densities to n people of each class. A larger sample extends a smaller one."""
    means, sds = zip(people.healthy, people.infected, strict=True)
    samples = np.random.default_rng(seed).normal(means, sds, size=(max(n, *SAMPLE_SIZES), 2))

    def fit(size: int) -> Population:
        healthy, infected = samples[:size].T
        return Population(maximum_likelihood(healthy), maximum_likelihood(infected), people.prevalence)

    cuts = []
    for size in SAMPLE_SIZES:
        for cut in two_normals.cut_points(bayes_region(fit(size))):
            cuts.append((size, cut))
    fitted = fit(n)
    rule = judge(bayes_region(fitted), people)
    best = judge(bayes_region(people), people)
    true_x = people.values()
    fitted_x = fitted.values()
    around_cuts = people.values(rule.cuts + best.cuts)
    return Estimate(
        n,
        fitted,
        rule,
        best,
        sums=samples[:n].sum(axis=0),
        squares=n * samples[:n].var(axis=0),
        samples=samples[:n],
        true_x=true_x,
        true_densities=np.exp(people.log_densities(true_x)),
        fitted_x=fitted_x,
        fitted_densities=np.exp(fitted.log_densities(fitted_x)),
        cuts_by_size=np.reshape(cuts, (-1, 2)),
        cut_range=(around_cuts[0], around_cuts[-1]),
    )
