"""Medical diagnosis: Bayes decisions for minimum error and for minimum risk."""

import math
from typing import Any

from prcore.charts import Axis, Layer
from prcore.classify import bayes_rule, two_normals
from prcore.classify.two_normals import EVERYWHERE, Normal
from prcore.notation import count, number, percent, term, tex
from prcore.studies import medical_diagnosis as study
from prcore.studies.medical_diagnosis import CLASSES, Rule, Rules
from prcore.validation import Array
from ui import charts
from ui.experiment import Experiment
from ui.frame import topic
from ui.views.lab_test import ask_costs, ask_population, note_odd_costs

RULES = ("Minimum error", "Minimum risk")
NOTATION = (
    r"Call the classes $\omega_1$ (healthy) and $\omega_2$ (infected). The prior $P(\omega)$ is a class's share of "
    r"all people, and the density $p(x \mid \omega)$ says how its test values $x$ are spread. "
)
COSTS = r"Write $\lambda_{ij}$ for the cost of deciding class $j$ when the truth is class $i$. "
RISK = r"R(\alpha_j \mid x) = \lambda_{1j}\,P(\omega_1 \mid x) + \lambda_{2j}\,P(\omega_2 \mid x)"


def ratio(top: float, bottom: float) -> str:
    """LaTeX for what a fraction comes to, if it has a value."""
    return f" = {tex(top / bottom)}" if bottom else ""


def density(logarithm: float) -> str:
    """LaTeX for a density, even one too small for a float."""
    return tex(math.exp(logarithm)) if logarithm > -700 else f"e^{{{tex(logarithm, 6)}}}"


def dollars(amount: float) -> str:
    return rf"\${amount:,.2f}"


def where(rule: Rule) -> str:
    """The region in which a rule says "infected", in words."""
    cuts = [number(cut) for cut in rule.cuts]
    if not cuts:
        return "for every value" if rule.region == EVERYWHERE else "for no value"
    if len(cuts) == 1:
        return f"{'above' if rule.region[0][0] in rule.cuts else 'below'} {cuts[0]}"
    return f"between {cuts[0]} and {cuts[1]}" if len(rule.region) == 1 else f"below {cuts[0]} or above {cuts[1]}"


def curves(x: Array, values: Array, names: tuple[str, ...] = CLASSES, **style: Any) -> Layer:
    return charts.lines(x, dict(zip(names, values.T, strict=True)), **style)


def value_axis(result: Rules) -> Axis:
    return Axis("Test value x", (result.x[0], result.x[-1]))


def region_band(result: Rules, rule: Rule) -> Layer:
    return charts.bands(rule.region, (result.x[0], result.x[-1]), name="Says infected")


def rules_table(lab: Experiment, result: Rules) -> None:
    rules = (result.minimum_error, result.minimum_risk)
    columns = {
        "Rule": RULES,
        "Says “infected”": [where(rule) for rule in rules],
        "False alarms": [rule.false_alarms for rule in rules],
        "Misses": [rule.misses for rule in rules],
        "Error": [rule.error for rule in rules],
        "Expected cost ($)": [rule.cost for rule in rules],
    }
    lab.table(columns, "The two rules", {"Expected cost ($)": ",.2f", "*": ".3%"})


def minimum_error(lab: Experiment) -> None:
    people = ask_population(lab, folded=False)
    result = lab.run(study.compare_rules, people=people, costs=study.EQUAL_COSTS)
    rule, (p1, p2), (a, b, c) = result.minimum_error, people.priors, result.quadratic
    lab.chart(
        *(
            charts.plot(
                region_band(result, rule),
                curves(result.x, values),
                x=value_axis(result),
                y=title,
                classes=CLASSES,
                alt=f"{title} of each class against the test value. The rule says infected {where(rule)}.",
            )
            for title, values in (("Density × prior", result.weighted), ("Posterior probability", result.posterior))
        )
    )
    lab.figures(
        {
            "Of the healthy, alarmed": percent(rule.false_alarms, 2),
            "Of the infected, missed": percent(rule.misses, 2),
            "Error, over everyone": percent(rule.error, 2),
        }
    )
    lab.finding(
        f"Infection is the more probable explanation {where(rule)}, so the rule has "
        f"{count(len(rule.cuts), 'cut point')}.",
        to_try="make the two standard deviations equal, and watch one cut point vanish.",
    )
    if len(rule.cuts) == 2:
        wider = CLASSES[people.infected.sd > people.healthy.sd].lower()
        lab.caption(f"Why two? The {wider} values are spread more widely, so far out on either side that class wins.")
    lab.working(
        NOTATION + "The fewest mistakes come from saying “infected” wherever the density times the prior is larger. "
        r"A class's share of the two products is its *posterior* probability. $N(x;\ \mu, \sigma^2)$ is the normal "
        r"density with mean $\mu$ and standard deviation (s.d.) $\sigma$.",
        r"p(x \mid \omega_2)\,P(\omega_2) > p(x \mid \omega_1)\,P(\omega_1)",
        rf"N(x;\ {tex(people.infected.mean)},\ {tex(people.infected.sd)}^2) \times {tex(p2)} > "
        rf"N(x;\ {tex(people.healthy.mean)},\ {tex(people.healthy.sd)}^2) \times {tex(p1)}",
    )
    lab.working(
        "Taking logarithms leaves a quadratic in $x$. The cut points are where the two sides are equal.",
        r"\frac{(x-\mu_1)^2}{2\sigma_1^2} - \frac{(x-\mu_2)^2}{2\sigma_2^2} + \ln\frac{\sigma_1}{\sigma_2}"
        r" > \ln\frac{P(\omega_1)}{P(\omega_2)}",
        rf"{tex(a)}\,x^2 + {term(b)}\,x + {term(c)} > \ln\frac{{{tex(p1)}}}{{{tex(p2)}}}",
    )
    lab.working(
        "The error $P(e)$ weighs each kind of mistake by its class's prior.",
        r"P(e) = P(\omega_1)\,P(\text{alarm} \mid \omega_1) + P(\omega_2)\,P(\text{miss} \mid \omega_2)",
        rf"P(e) = {tex(p1)} \times {tex(rule.false_alarms)} + {tex(p2)} \times {tex(rule.misses)} = {tex(rule.error)}",
    )
    lab.code(two_normals, study.judge, data=result.frame)


def minimum_risk(lab: Experiment) -> None:
    costs, people = ask_costs(lab), ask_population(lab)
    result = lab.run(study.compare_rules, people=people, costs=costs)
    rule, other, (p1, p2) = result.minimum_risk, result.minimum_error, people.priors
    decisions = ("Saying “healthy”", "Saying “infected”")
    lab.chart(
        charts.plot(
            region_band(result, rule),
            curves(result.x, result.risk.clip(min=10), decisions),
            charts.rules(x=other.cuts, name="Minimum-error cut"),
            x=value_axis(result),
            y=Axis("Conditional risk (log scale)", (100, 3e6), log=True, format="$~s", ticks=(1e2, 1e3, 1e4, 1e5, 1e6)),
            alt=f"The risk of each decision against the test value. Infected risks less {where(rule)}.",
            height=310,
        )
    )
    lab.finding(
        f"Minimum risk says “infected” {where(rule)}. It errs on {percent(rule.error, 2)} of people against "
        f"{percent(other.error, 2)} for minimum error, and saves {dollars(result.saving)} a person.",
        to_try=r"raise a false alarm to \$200,000, then make it cost as much as a miss.",
    )
    note_odd_costs(lab, costs)
    lab.caption(r"A risk under \$100 lies below the chart.")
    rules_table(lab, result)
    lab.working(
        NOTATION + COSTS + r"The conditional risk $R$ of that decision, $\alpha_j$, is its average cost at $x$, where "
        r"each class has the posterior probability $P(\omega \mid x)$.",
        RISK,
        rf"\lambda = {tex(costs.table)}",
    )
    lab.working(
        "Saying “infected” risks less where this holds. It is the minimum-error rule, with each prior "
        "multiplied by what a mistake on that class adds to the bill.",
        r"(\lambda_{21} - \lambda_{22})\,P(\omega_2)\,p(x \mid \omega_2) > "
        r"(\lambda_{12} - \lambda_{11})\,P(\omega_1)\,p(x \mid \omega_1)",
        rf"{tex(costs.regrets[1])} \times {tex(p2)} \times p(x \mid \omega_2) > "
        rf"{tex(costs.regrets[0])} \times {tex(p1)} \times p(x \mid \omega_1)",
    )
    lab.code(two_normals.decision_region, bayes_rule.conditional_risks, study.judge, data=result.frame)


def roc(lab: Experiment) -> None:
    costs, people = ask_costs(lab), ask_population(lab)
    result = lab.run(study.compare_rules, people=people, costs=costs)
    curve = lab.run(study.roc_curve, people=people)
    rules = (result.minimum_error, result.minimum_risk)
    lab.chart(
        *(
            charts.plot(
                charts.line(curve.false_alarms, curve.hits, name="ROC curve"),
                charts.points([r.false_alarms for r in rules], [r.hits for r in rules], RULES, size=160, opacity=1),
                x=Axis("False alarm rate", format="~%"),
                y=Axis("Hit rate", format="~%"),
                window=window,
                classes=(*CLASSES, *RULES),
                title=title,
                alt=f"{title}: hit rate against false alarm rate, with both rules marked on the curve.",
                height=380,
            )
            for title, window in (("The whole curve", ((-0.03, 1.03), (-0.03, 1.03))), ("Close up", result.close_up))
        )
    )
    lab.finding(
        f"The area under the curve is {curve.area:.4f}. Minimum error catches {percent(rules[0].hits, 2)} of "
        f"infections with {percent(rules[0].false_alarms, 2)} false alarms; minimum risk catches "
        f"{percent(rules[1].hits, 2)} with {percent(rules[1].false_alarms, 2)}.",
        to_try="change a cost, which slides a rule along the curve. Only the densities move the curve itself.",
    )
    note_odd_costs(lab, costs)
    rules_table(lab, result)
    (p1, p2), (alarm, miss) = people.priors, costs.regrets
    lab.working(
        NOTATION + r"Say “infected” where the likelihood ratio exceeds a threshold $\theta$. The receiver operating "
        r"characteristic (ROC) curve has a point for each $\theta$: the share of the infected who are caught (hits), "
        "against the share of the healthy who are alarmed.",
        r"\frac{p(x \mid \omega_2)}{p(x \mid \omega_1)} > \theta",
    )
    lab.working(
        COSTS
        + "The priors and the costs only choose the threshold."
        + r" Its denominator is negative here, which turns the $>$ of minimum risk into $<$." * bool(miss * p2 < 0),
        r"\theta_\text{error} = \frac{P(\omega_1)}{P(\omega_2)}, \qquad \theta_\text{risk} = "
        r"\frac{(\lambda_{12} - \lambda_{11})\,P(\omega_1)}{(\lambda_{21} - \lambda_{22})\,P(\omega_2)}",
        rf"\theta_\text{{error}} = \frac{{{tex(p1)}}}{{{tex(p2)}}}{ratio(p1, p2)}, \qquad \theta_\text{{risk}} = "
        rf"\frac{{{tex(alarm)} \times {tex(p1)}}}{{{tex(miss)} \times {tex(p2)}}}{ratio(alarm * p1, miss * p2)}",
    )
    lab.code(two_normals.positive_part, Normal, data=curve.frame)


def diagnose(lab: Experiment) -> None:
    typed = lab.choice("patients", "Patients", {"drawn": "20 at random", "typed": "One value"}) == "typed"
    value, seed = (lab.number("value", "Test value", -5.0, 5.0, 0.75, 0.01), 0) if typed else (None, lab.seed(1))
    costs, people = ask_costs(lab), ask_population(lab)
    rules = lab.run(study.compare_rules, people=people, costs=costs)
    result = lab.run(study.diagnose, people=people, costs=costs, value=value, seed=seed)
    x, disputed = result.x, result.disputed
    lab.chart(
        charts.plot(
            charts.line(rules.x, rules.posterior[:, 1], width=1.2),
            charts.points(x, result.infected, result.by_risk, size=90),
            charts.rings(x[disputed], result.infected[disputed], "The rules disagree", size=380),
            x="Test value x",
            y=Axis("P(infected | x)", (-0.06, 1.06)),
            classes=CLASSES,
            title="What minimum risk says",
            alt="Each patient on the posterior curve, ringed where the two rules disagree.",
        )
    )
    i = int(disputed.argmax())
    lab.finding(
        ("" if typed else f"The rules disagree on {disputed.sum()} of {len(x)} patients. ")
        + f"At {number(x[i], 3)}, infection has probability {percent(result.infected[i])}: minimum error says "
        f"“{result.by_error[i].lower()}” and minimum risk says “{result.by_risk[i].lower()}”.",
        to_try=("" if typed else "choose “One value”, then ")
        + "type 0.65, 0.75 and 0.8. Where does each rule change its mind?",
    )
    note_odd_costs(lab, costs)
    title = "The patient" if typed else "20 test values drawn uniformly from −0.9 to 1.3, any disputed ones first"
    order = (~disputed).argsort(kind="stable")
    formats = {"Test value": ".3f", "P(infected | x)": ".4f", "*": ",.0f"}
    lab.table(result.frame().iloc[order], title, formats, disputed[order])
    (healthy, infected), (p1, p2), posterior = map(density, result.log_densities[i]), people.priors, result.infected[i]
    lab.working(
        NOTATION + f"Bayes' rule turns them into the posterior probability of infection, here at $x = {tex(x[i])}$.",
        r"P(\omega_2 \mid x) = \frac{p(x \mid \omega_2)\,P(\omega_2)}"
        r"{p(x \mid \omega_1)\,P(\omega_1) + p(x \mid \omega_2)\,P(\omega_2)}",
        rf"P(\omega_2 \mid x) = \frac{{{infected} \times {tex(p2)}}}"
        rf"{{{healthy} \times {tex(p1)} + {infected} \times {tex(p2)}}} = {tex(posterior)}",
    )
    lab.working(
        f"Minimum error says “infected” if that exceeds one half. {COSTS}"
        r"Minimum risk takes the decision $\alpha_j$ whose average cost $R$ is smaller.",
        RISK,
        *(
            rf"R(\text{{{name.lower()}}} \mid x) = {tex(costs.table[0, j])} \times {tex(result.healthy[i])} + "
            rf"{tex(costs.table[1, j])} \times {tex(posterior)} = {tex(result.risks[i, j])}"
            for j, name in enumerate(CLASSES)
        ),
    )
    lab.code(bayes_rule, data=result.frame)


def estimate(lab: Experiment) -> None:
    n = lab.scale("n", "People tested in each class", study.SAMPLE_SIZES, 10)
    seed, people = lab.seed(), ask_population(lab)
    result = lab.run(study.estimate, people=people, n=n, seed=seed)
    sizes, cuts = result.cuts_by_size.T
    lab.chart(
        charts.plot(
            curves(result.x, result.true_densities, dashed=True, name="True"),
            curves(result.x, result.fitted_densities, name="Estimated"),
            charts.points(result.samples[:100].ravel(), 0, CLASSES * min(n, 100), size=30, opacity=0.6),
            x="Test value x",
            y="Density",
            classes=CLASSES,
            alt=f"The true densities, and those estimated from {n} people of each class.",
        ),
        charts.plot(
            charts.rules(y=result.best.cuts, name="True cut"),
            charts.points(sizes, cuts, size=30, name="Estimated cut"),
            charts.rings(n, result.rule.cuts),
            x=Axis("People in each class", (1.5, 2600), log=True, ticks=(2, 10, 100, 1000)),
            y=Axis("Cut point", (result.x[0], result.x[-1])),
            alt="The estimated cut points settle on the true ones as the sample grows.",
        ),
    )
    lab.finding(
        f"From {n} people in each class, the rule says “infected” {where(result.rule)}. On the true densities it "
        f"errs on {percent(result.rule.error, 2)} of people; the best possible is {percent(result.best.error, 2)}.",
        to_try="change the seed with 3 people in each class, then with 300.",
    )
    lab.working(
        r"Maximum likelihood picks the mean $\hat\mu$ and standard deviation $\hat\sigma$ under which a class's $n$ "
        "test values $x_k$ are most probable. It divides by $n$, not by $n - 1$. The rule is minimum error, with "
        "these estimates and the true prevalence.",
        r"\hat\mu = \frac{1}{n}\sum_{k=1}^{n} x_k, \qquad "
        r"\hat\sigma = \sqrt{\frac{1}{n}\sum_{k=1}^{n}(x_k - \hat\mu)^2}",
        *(
            rf"\text{{{name}: }} \hat\mu = \frac{{{tex(total)}}}{{{n}}} = {tex(fit.mean)}, \qquad "
            rf"\hat\sigma = \sqrt{{\frac{{{tex(squares)}}}{{{n}}}}} = {tex(fit.sd)}"
            for name, fit, total, squares in zip(
                CLASSES, (result.fitted.healthy, result.fitted.infected), result.sums, result.squares, strict=True
            )
        ),
    )
    lab.code(two_normals.maximum_likelihood, two_normals.decision_region, data=result.frame)


topic(
    "medical_diagnosis",
    "A lab test gives one number, and infected people tend to score higher. Where should the line be drawn? "
    "Bayes' rule finds the line with the fewest mistakes, and moves it when one mistake costs more than the other.",
    "The test is fictional and every value is simulated.",
    {
        "error": ("Minimum error", minimum_error),
        "risk": ("Minimum risk", minimum_risk),
        "roc": ("ROC curve", roc),
        "diagnose": ("Diagnose", diagnose),
        "estimate": ("Learn the densities", estimate),
    },
)
