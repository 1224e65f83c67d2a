"""The working of each tab on medical diagnosis."""

import math

from prcore.figures.medical_diagnosis import CLASSES
from prcore.notation import term, tex
from prcore.studies.medical_diagnosis import Costs, Diagnoses, Estimate, Population, Roc, Rule, Rules
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment
from ui.parts.formulas import named

NOTATION = msg(
    r"Call the classes $\omega_1$ (healthy) and $\omega_2$ (infected). The prior $P(\omega)$ is a class's share of "
    r"all people. The density $p(x \mid \omega)$ says how its test values $x$ are spread."
)
COSTS = msg(r"Write $L_{ij}$ for the cost of deciding class $j$ when the truth is class $i$.")
RISK = r"R(\alpha_j \mid x) = L_{1j}\,P(\omega_1 \mid x) + L_{2j}\,P(\omega_2 \mid x)"


def minimum_error(lab: Experiment, people: Population, result: Rules) -> None:
    p1, p2 = people.priors
    a, b, c = result.quadratic
    lab.working(
        sentences(
            NOTATION,
            msg(
                "To make the fewest mistakes, choose the class whose density times its prior is larger. A class's "
                r"share of the two products is its *posterior* probability. $N(x;\ \mu, \sigma^2)$ is the normal "
                r"density with mean $\mu$ and standard deviation (s.d.) $\sigma$. So say “infected” where:"
            ),
        ),
        r"p(x \mid \omega_2)\,P(\omega_2) > p(x \mid \omega_1)\,P(\omega_1)",
        rf"N(x;\ {tex(people.infected.mean)},\ {tex(people.infected.sd)}^2) \times {tex(p2)} > "
        rf"N(x;\ {tex(people.healthy.mean)},\ {tex(people.healthy.sd)}^2) \times {tex(p1)}",
    )
    lab.working(
        msg("Taking logarithms leaves a quadratic in $x$. The cut points are where the two sides are equal."),
        r"\frac{(x-\mu_1)^2}{2\sigma_1^2} - \frac{(x-\mu_2)^2}{2\sigma_2^2} + \ln\frac{\sigma_1}{\sigma_2}"
        r" > \ln\frac{P(\omega_1)}{P(\omega_2)}",
        rf"{tex(a)}\,x^2 + {term(b)}\,x + {term(c)} > \ln\frac{{{tex(p1)}}}{{{tex(p2)}}}",
    )
    _error(lab, people, result.minimum_error)


def one_cut(lab: Experiment, people: Population, rule: Rule) -> None:
    cut = tex(rule.cuts[0])
    lab.working(
        sentences(
            NOTATION,
            msg("Each kind of mistake is the area under one density, on the wrong side of the cut point $t$."),
        ),
        msg(
            r"P(\text{false alarm} \mid \omega_1) = \int_t^\infty p(x \mid \omega_1)\,dx, \qquad "
            r"P(\text{miss} \mid \omega_2) = \int_{-\infty}^t p(x \mid \omega_2)\,dx"
        ),
        rf"\int_{{{cut}}}^\infty p(x \mid \omega_1)\,dx = {tex(rule.false_alarms)}, \qquad "
        rf"\int_{{-\infty}}^{{{cut}}} p(x \mid \omega_2)\,dx = {tex(rule.misses)}",
    )
    _error(lab, people, rule)


def _error(lab: Experiment, people: Population, rule: Rule) -> None:
    p1, p2 = people.priors
    lab.working(
        msg("The error $P(e)$ adds up both kinds of mistake, each multiplied by its class's prior."),
        msg(r"P(e) = P(\omega_1)\,P(\text{false alarm} \mid \omega_1) + P(\omega_2)\,P(\text{miss} \mid \omega_2)"),
        rf"P(e) = {tex(p1)} \times {tex(rule.false_alarms)} + {tex(p2)} \times {tex(rule.misses)} = {tex(rule.error)}",
    )


def minimum_risk(lab: Experiment, people: Population, costs: Costs) -> None:
    p1, p2 = people.priors
    alarm, miss = costs.regrets
    lab.working(
        sentences(
            NOTATION,
            COSTS,
            msg(
                r"Call that decision $\alpha_j$. Its conditional risk $R$ is its average cost at $x$, where each "
                r"class has the posterior probability $P(\omega \mid x)$."
            ),
        ),
        RISK,
        f"L = {tex(costs.table)}",
    )
    lab.working(
        msg(
            "Saying “infected” has the lower risk where the following holds. It is the minimum-error rule, with each "
            "prior multiplied by the extra cost of a mistake on that class."
        ),
        r"(L_{21} - L_{22})\,P(\omega_2)\,p(x \mid \omega_2) > (L_{12} - L_{11})\,P(\omega_1)\,p(x \mid \omega_1)",
        rf"{tex(miss)} \times {tex(p2)} \times p(x \mid \omega_2) > "
        rf"{tex(alarm)} \times {tex(p1)} \times p(x \mid \omega_1)",
    )


def _fraction(top: str, bottom: str, value: float | None) -> str:
    """LaTeX for a fraction and, if it has a value, what it comes to."""
    fraction = rf"\frac{{{top}}}{{{bottom}}}"
    return fraction if value is None else f"{fraction} = {tex(value)}"


def _thresholds(for_error: str, for_risk: str) -> str:
    return msg(r"\theta_\text{{error}} = {error}, \qquad \theta_\text{{risk}} = {risk}", error=for_error, risk=for_risk)


def roc(lab: Experiment, people: Population, costs: Costs, curve: Roc) -> None:
    p1, p2 = people.priors
    alarm, miss = costs.regrets
    lab.working(
        sentences(
            NOTATION,
            msg(
                r"Say “infected” where the likelihood ratio is above a threshold $\theta$. The receiver operating "
                r"characteristic (ROC) curve has a point for each $\theta$. It plots the share of infected people who "
                "are found (hits) against the share of healthy people who are called infected (false alarms)."
            ),
        ),
        r"\frac{p(x \mid \omega_2)}{p(x \mid \omega_1)} > \theta",
    )
    turned = msg("For minimum risk its denominator is negative here, which turns the $>$ into $<$.")
    lab.working(
        sentences(
            COSTS,
            msg("The priors and the costs only choose the threshold."),
            turned if miss < 0 < p2 else None,
        ),
        _thresholds(
            r"\frac{P(\omega_1)}{P(\omega_2)}",
            r"\frac{(L_{12} - L_{11})\,P(\omega_1)}{(L_{21} - L_{22})\,P(\omega_2)}",
        ),
        _thresholds(
            _fraction(tex(p1), tex(p2), curve.error_threshold),
            _fraction(rf"{tex(alarm)} \times {tex(p1)}", rf"{tex(miss)} \times {tex(p2)}", curve.risk_threshold),
        ),
    )


def _density(logarithm: float) -> str:
    """LaTeX for a density, even one too small for a float."""
    if logarithm > -700:
        return tex(math.exp(logarithm))
    return f"e^{{{tex(logarithm, 6)}}}"


def diagnosis(lab: Experiment, people: Population, costs: Costs, result: Diagnoses, patient: int) -> None:
    p1, p2 = people.priors
    healthy, infected = map(_density, result.log_densities[patient])
    posterior = tex(result.infected[patient])
    lab.working(
        sentences(
            NOTATION,
            msg(
                "Bayes' rule turns them into the posterior probability of infection, here at $x = {x}$.",
                x=tex(result.x[patient]),
            ),
        ),
        r"P(\omega_2 \mid x) = \frac{p(x \mid \omega_2)\,P(\omega_2)}"
        r"{p(x \mid \omega_1)\,P(\omega_1) + p(x \mid \omega_2)\,P(\omega_2)}",
        rf"P(\omega_2 \mid x) = \frac{{{infected} \times {tex(p2)}}}"
        rf"{{{healthy} \times {tex(p1)} + {infected} \times {tex(p2)}}} = {posterior}",
    )
    risks = []
    for name, (if_healthy, if_infected), risk in zip(CLASSES, costs.table.T, result.risks[patient], strict=True):
        total = rf"{tex(if_healthy)} \times {tex(result.healthy[patient])} + {tex(if_infected)} \times {posterior}"
        risks.append(msg(r"R(\text{{{name}}} \mid x) = {total} = {risk}", name=name, total=total, risk=tex(risk)))
    lab.working(
        sentences(
            msg("Minimum error says “infected” if that is above one half."),
            COSTS,
            msg(r"Minimum risk takes the decision $\alpha_j$ whose average cost $R$ is smaller."),
        ),
        RISK,
        *risks,
    )


def estimates(lab: Experiment, result: Estimate) -> None:
    fits = (result.fitted.healthy, result.fitted.infected)
    lines = []
    for name, fit, total, squares in zip(CLASSES, fits, result.sums, result.squares, strict=True):
        mean = rf"\hat\mu = \frac{{{tex(total)}}}{{{result.n}}} = {tex(fit.mean)}"
        sd = rf"\hat\sigma = \sqrt{{\frac{{{tex(squares)}}}{{{result.n}}}}} = {tex(fit.sd)}"
        lines.append(named(name, rf"{mean}, \qquad {sd}"))
    lab.working(
        msg(
            r"Maximum likelihood picks the mean $\hat\mu$ and standard deviation $\hat\sigma$ under which a class's "
            "$n$ test values $x_i$ are most probable. It divides by $n$, not by $n - 1$. The rule is then minimum "
            "error, with these estimates and the true prevalence."
        ),
        r"\hat\mu = \frac{1}{n}\sum_{i=1}^{n} x_i, \qquad "
        r"\hat\sigma = \sqrt{\frac{1}{n}\sum_{i=1}^{n}(x_i - \hat\mu)^2}",
        *lines,
    )
