"""Charts of the fictional lab test."""

from typing import Any

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.classify.two_normals import EVERYWHERE
from prcore.display.blocks import Chart
from prcore.notation import number
from prcore.studies.medical_diagnosis import Diagnoses, Estimate, OneCut, Roc, Rule, Rules
from prcore.studies.plane import Window
from prcore.text.messages import msg, sentences
from prcore.validation import Array

CLASSES = (msg("Healthy"), msg("Infected"))
RULES = (msg("Minimum error"), msg("Minimum risk"))
TEST_VALUE = msg("Test value x")
DENSITY = msg("Class-conditional density")
WEIGHTED = msg("Density × prior")


def describe(rule: Rule, name: str) -> str:
    """A sentence on where the rule of this name says "infected"."""
    if rule.region == EVERYWHERE:
        return msg("{rule} says “infected” for every value.", rule=name)
    if not rule.region:
        return msg("{rule} says “infected” for no value.", rule=name)
    low = number(rule.cuts[0])
    high = number(rule.cuts[-1])
    if len(rule.region) == 2:
        return msg("{rule} says “infected” below {low} or above {high}.", rule=name, low=low, high=high)
    if len(rule.cuts) == 2:
        return msg("{rule} says “infected” between {low} and {high}.", rule=name, low=low, high=high)
    if rule.region[0][0] in rule.cuts:
        return msg("{rule} says “infected” above {cut}.", rule=name, cut=low)
    return msg("{rule} says “infected” below {cut}.", rule=name, cut=low)


def class_names(is_infected: Array) -> list[str]:
    return [CLASSES[infected] for infected in is_infected.tolist()]


def curves(x: Array, values: Array, names: tuple[str, ...] = CLASSES, **style: Any) -> Layer:
    return charts.lines(x, dict(zip(names, values.T, strict=True)), **style)


def _band(result: Rules, rule: Rule) -> Layer:
    return charts.bands(rule.region, (result.x[0], result.x[-1]), name=msg("Says “infected”"))


def densities(result: Rules) -> Chart:
    return charts.plot(
        curves(result.x, result.density),
        x=Axis(TEST_VALUE, (result.x[0], result.x[-1])),
        y=DENSITY,
        classes=CLASSES,
        alt=msg("The density of the test values in each class. The area under each curve is 1."),
    )


def one_cut(result: OneCut, weighted: bool) -> Chart:
    """The two curves, with the area of each kind of mistake shaded."""
    x = result.x
    heights = result.weighted if weighted else result.density
    (cut,) = result.rule.cuts
    above = x >= cut
    below = x <= cut
    mistakes = (msg("False alarms"), msg("Misses"))
    return charts.plot(
        charts.line(x[above], heights[above, 0], CLASSES[0], filled=True, opacity=1.5),
        charts.line(x[below], heights[below, 1], CLASSES[1], filled=True, opacity=1.5),
        curves(x, heights),
        charts.rules(x=cut, name=msg("Cut point")),
        charts.labels(cut, 1.06 * heights.max(), mistakes[0], CLASSES[0], align="left", dx=8, dy=0),
        charts.labels(cut, 1.06 * heights.max(), mistakes[1], CLASSES[1], align="right", dx=-8, dy=0),
        x=Axis(TEST_VALUE, (x[0], x[-1])),
        y=Axis(WEIGHTED if weighted else DENSITY, (0, 1.12 * heights.max())),
        classes=CLASSES,
        alt=msg("A curve for each class. The shaded areas are the false alarms and the misses."),
        height=310,
    )


def densities_and_posteriors(result: Rules) -> tuple[Chart, Chart]:
    def chart(values: Array, title: str, alt: str) -> Chart:
        return charts.plot(
            _band(result, result.minimum_error),
            curves(result.x, values),
            x=Axis(TEST_VALUE, (result.x[0], result.x[-1])),
            y=title,
            classes=CLASSES,
            alt=sentences(alt, describe(result.minimum_error, RULES[0])),
        )

    return (
        chart(result.weighted, WEIGHTED, msg("Each class's density times its prior.")),
        chart(result.posterior, msg("Posterior probability"), msg("Each class's posterior probability.")),
    )


def risks(result: Rules) -> Chart:
    decisions = (msg("Risk of “healthy”"), msg("Risk of “infected”"))
    return charts.plot(
        _band(result, result.minimum_risk),
        curves(result.x, result.risk.clip(min=10), decisions),
        charts.rules(x=result.minimum_error.cuts, name=msg("Minimum-error cut point")),
        x=Axis(TEST_VALUE, (result.x[0], result.x[-1])),
        y=Axis(
            msg("Conditional risk (log scale)"), (100, 3e6), log=True, format="$~s", ticks=(1e2, 1e3, 1e4, 1e5, 1e6)
        ),
        alt=sentences(
            msg("The risk of each decision against the test value."), describe(result.minimum_risk, RULES[1])
        ),
        height=310,
    )


def roc(curve: Roc, result: Rules) -> tuple[Chart, Chart]:
    rules = (result.minimum_error, result.minimum_risk)
    false_alarms = [rule.false_alarms for rule in rules]
    hits = [rule.hits for rule in rules]

    def corner(side: float, title: str) -> Chart:
        window: Window = (-0.03 * side, 1.03 * side), (1 - 1.03 * side, 1 + 0.03 * side)
        return charts.plot(
            charts.line(curve.false_alarms, curve.hits, name=msg("ROC curve")),
            charts.points(false_alarms, hits, RULES, size=160, opacity=1),
            x=Axis(msg("False alarm rate"), format="~%"),
            y=Axis(msg("Hit rate"), format="~%"),
            window=window,
            classes=(*CLASSES, *RULES),
            title=title,
            alt=msg("The hit rate against the false alarm rate, with a marker for each of the two rules."),
            height=380,
        )

    furthest = max(*false_alarms, 1 - min(hits))  # of the two rules, from the top left corner
    return corner(1, msg("The whole curve")), corner(min(1, max(1e-3, 2 * furthest)), msg("Close up"))


def patients(result: Diagnoses) -> Chart:
    disputed = result.disputed
    return charts.plot(
        charts.line(result.curve_x, result.curve, width=1.2),
        charts.points(result.x, result.infected, class_names(result.infected_by_risk), size=90),
        charts.rings(result.x[disputed], result.infected[disputed], msg("The rules disagree"), size=380),
        x=Axis(TEST_VALUE, (result.curve_x[0], result.curve_x[-1])),
        y=Axis(msg("P(infected | x)"), (-0.06, 1.06)),
        classes=CLASSES,
        title=msg("What minimum risk says"),
        alt=msg("Each patient on the posterior curve, with a ring where the two rules disagree."),
    )


def estimates(result: Estimate) -> tuple[Chart, Chart]:
    shown = result.samples[:100]
    fits = charts.plot(
        curves(result.true_x, result.true_densities, dashed=True, name=msg("True")),
        curves(result.fitted_x, result.fitted_densities, name=msg("Estimated")),
        charts.points(shown.ravel(), 0, CLASSES * len(shown), size=30, opacity=0.6),
        x=TEST_VALUE,
        y=msg("Density"),
        classes=CLASSES,
        alt=msg("The true densities, and those estimated from {n} people of each class.", n=result.n),
    )
    sizes, cuts = result.cuts_by_size.T
    low, high = result.cut_range
    inset = 0.015 * (high - low)
    beyond = (cuts < low) | (cuts > high)
    at_edge = cuts[beyond].clip(low + inset, high - inset)
    cut_points = charts.plot(
        charts.rules(y=result.best.cuts, name=msg("True cut point")),
        charts.points(sizes[~beyond], cuts[~beyond], size=30, name=msg("Estimated")),
        charts.points(sizes[beyond], at_edge, size=45, shape="cross", name=msg("Beyond the chart")),
        charts.rings(result.n, result.rule.cuts),
        x=Axis(msg("People in each class"), (1.5, 2600), log=True, ticks=(2, 10, 100, 1000)),
        y=Axis(msg("Cut point"), (low, high)),
        alt=msg("The estimated cut points against the size of the sample, beside the true ones."),
    )
    return fits, cut_points
