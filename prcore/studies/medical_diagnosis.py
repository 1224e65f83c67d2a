"""A fictional lab test: Bayes decisions for minimum error and for minimum risk."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify import two_normals
from prcore.classify.bayes_rule import conditional_risks, log_of, posteriors
from prcore.classify.two_normals import Normal, Region, decision_region, maximum_likelihood
from prcore.studies.plane import Window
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
        return posteriors(self.log_densities(x) + log_of(self.priors))

    def values(self) -> Array:
        """Test values to draw curves over, close together wherever either density has weight."""
        spans = np.array([np.linspace(m - 4 * s, m + 4 * s, 70) for m, s in (self.healthy, self.infected)])
        pad = 0.15 * np.ptp(spans)
        return np.union1d(spans, np.linspace(spans.min(), spans.max() + pad, 240))


@dataclass(frozen=True)
class Costs:
    """Dollars for each outcome."""

    false_alarm: float = 20_000
    miss: float = 1_000_000
    cleared: float = 0  # a healthy person called healthy
    treated: float = 0  # an infected person called infected

    @property
    def table(self) -> Array:
        """λᵢⱼ, the cost of deciding j when the truth is i."""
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
    error: float
    cost: float  # expected, per person

    @property
    def hits(self) -> float:
        return 1 - self.misses


def bayes_region(people: Population, costs: Costs = EQUAL_COSTS) -> Region:
    """Say "infected" where that risks less. With equal costs this is the rule of minimum error."""
    return decision_region(people.healthy, people.infected, *(people.priors * costs.regrets).tolist())


def judge(region: Region, people: Population, costs: Costs = EQUAL_COSTS) -> Rule:
    alarms, hits = people.healthy.mass(region), people.infected.mass(region)
    outcomes = people.priors[:, None] * [[1 - alarms, alarms], [1 - hits, hits]]  # P(truth i, decision j)
    error, cost = outcomes[0, 1] + outcomes[1, 0], (outcomes * costs.table).sum()
    return Rule(region, two_normals.cut_points(region), alarms, 1 - hits, float(error), float(cost))


@dataclass(frozen=True)
class Rules(Result):
    minimum_error: Rule
    minimum_risk: Rule
    quadratic: tuple[float, float, float]  # a, b, c of the log likelihood ratio
    saving: float  # per person, by minimum risk
    x: Array = field(repr=False)
    weighted: Array = field(repr=False)  # p(x|ω)P(ω); this and the next two have shape (len(x), 2)
    posterior: Array = field(repr=False)
    risk: Array = field(repr=False)

    @property
    def close_up(self) -> Window:
        """The corner of the ROC plane that holds both rules."""
        rules = (self.minimum_error, self.minimum_risk)
        side = min(1.0, max(1e-3, *(2 * rate for rule in rules for rate in (rule.false_alarms, rule.misses))))
        return (-0.03 * side, 1.03 * side), (1 - 1.03 * side, 1 + 0.03 * side)

    def frame(self) -> pd.DataFrame:
        curves = {"Density × prior": self.weighted, "Posterior": self.posterior, "Risk of saying": self.risk}
        columns = {f"{kind} {name}": c[:, i] for kind, c in curves.items() for i, name in enumerate(CLASSES)}
        return pd.DataFrame({"Test value": self.x, **columns})


def compare_rules(people: Population, costs: Costs) -> Rules:
    least_error = judge(bayes_region(people), people, costs)
    least_risk = judge(bayes_region(people, costs), people, costs)
    x = people.values()
    posterior = people.posteriors(x)
    return Rules(
        least_error,
        least_risk,
        quadratic=two_normals.log_ratio(people.healthy, people.infected),
        saving=max(0.0, least_error.cost - least_risk.cost),
        x=x,
        weighted=np.exp(people.log_densities(x)) * people.priors,
        posterior=posterior,
        risk=conditional_risks(posterior, costs.table),
    )


@dataclass(frozen=True)
class Roc(Result):
    area: float
    false_alarms: Array = field(repr=False)
    hits: Array = field(repr=False)

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"False alarm rate": self.false_alarms, "Hit rate": self.hits})


def roc_curve(people: Population) -> Roc:
    """Every rule of the form "infected where the likelihood ratio exceeds θ"."""
    a, b, c = two_normals.log_ratio(people.healthy, people.infected)
    x = people.values()
    regions = [two_normals.positive_part(a, b, c - log_theta) for log_theta in np.polyval([a, b, c], x).tolist()]
    rates = [(people.healthy.mass(region), people.infected.mass(region)) for region in regions]
    false_alarms, hits = np.array(sorted([(0.0, 0.0), *rates, (1.0, 1.0)])).T
    return Roc(float(np.trapezoid(hits, false_alarms)), false_alarms, hits)


@dataclass(frozen=True)
class Diagnoses(Result):
    x: Array
    log_densities: Array  # (n, 2), as are the risks
    healthy: Array  # P(healthy | x)
    infected: Array  # P(infected | x)
    risks: Array
    by_error: Array
    by_risk: Array
    disputed: Array  # where the rules disagree

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "Test value": self.x,
                "P(infected | x)": self.infected,
                "Risk of “healthy” ($)": self.risks[:, 0],
                "Risk of “infected” ($)": self.risks[:, 1],
                "Minimum error says": self.by_error,
                "Minimum risk says": self.by_risk,
            }
        )


def diagnose(people: Population, costs: Costs, value: float | None = None, seed: int = 0) -> Diagnoses:
    """Diagnose one test value or, without one, 20 drawn uniformly from −0.9 to 1.3."""
    x = np.sort(np.random.default_rng(seed).uniform(-0.9, 1.3, 20)) if value is None else np.array([value])
    posterior = people.posteriors(x)
    by_error = np.where(two_normals.inside(bayes_region(people), x), "Infected", "Healthy")
    by_risk = np.where(two_normals.inside(bayes_region(people, costs), x), "Infected", "Healthy")
    risks, (healthy, infected) = conditional_risks(posterior, costs.table), posterior.T
    return Diagnoses(x, people.log_densities(x), healthy, infected, risks, by_error, by_risk, by_error != by_risk)


@dataclass(frozen=True)
class Estimate(Result):
    fitted: Population
    rule: Rule  # built on the estimates, and judged on the true densities
    best: Rule
    sums: Array  # Σx for each class
    squares: Array  # Σ(x − μ̂)²
    samples: Array = field(repr=False)  # (n, 2)
    x: Array = field(repr=False)
    true_densities: Array = field(repr=False)
    fitted_densities: Array = field(repr=False)
    cuts_by_size: Array = field(repr=False)  # rows of (sample size, cut point)

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.samples, columns=list(CLASSES))


def estimate(people: Population, n: int, seed: int) -> Estimate:
    """Fit both densities to n people of each class. A larger sample extends a smaller one."""
    means, sds = zip(people.healthy, people.infected, strict=True)
    samples = np.random.default_rng(seed).normal(means, sds, size=(max(n, *SAMPLE_SIZES), 2))

    def fit(size: int) -> Population:
        healthy, infected = samples[:size].T
        return Population(maximum_likelihood(healthy), maximum_likelihood(infected), people.prevalence)

    cuts = [(size, cut) for size in SAMPLE_SIZES for cut in two_normals.cut_points(bayes_region(fit(size)))]
    fitted = fit(n)
    x = np.union1d(people.values(), fitted.values())
    return Estimate(
        fitted,
        rule=judge(bayes_region(fitted), people),
        best=judge(bayes_region(people), people),
        sums=samples[:n].sum(axis=0),
        squares=n * samples[:n].var(axis=0),
        samples=samples[:n],
        x=x,
        true_densities=np.exp(people.log_densities(x)),
        fitted_densities=np.exp(fitted.log_densities(x)),
        cuts_by_size=np.reshape(cuts, (-1, 2)),
    )
