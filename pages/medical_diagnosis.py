"""Medical diagnosis: Bayes decisions for minimum error and for minimum risk."""

from prcore.classify import bayes_rule, two_normals
from prcore.classify.two_normals import EVERYWHERE, Normal
from prcore.figures import medical_diagnosis as figures
from prcore.figures.medical_diagnosis import RULES, class_names, describe
from prcore.notation import number, percent
from prcore.studies import medical_diagnosis as study
from prcore.studies.medical_diagnosis import Costs, Diagnoses, Population, Rule, Rules
from prcore.text.messages import msg, msg_as, plural, sentences
from ui.experiment import Experiment
from ui.frame import topic
from ui.parts import medical_diagnosis as working

PRICES = {
    price: f"${price:,}"
    for price in (0, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000, 200_000, 500_000, 1_000_000, 2_000_000)
}
CUT_POINTS = (two_normals.log_ratio, two_normals.positive_part, two_normals.decision_region)
POSTERIORS = (bayes_rule.posteriors, bayes_rule.bayes_rule)
RISKS = (*POSTERIORS, bayes_rule.conditional_risks)


def ask_density(lab: Experiment, id: str, mean_label: str, sd_label: str, default: Normal) -> Normal:
    mean = lab.slider(f"{id}_mean", mean_label, -1.0, 2.0, default.mean, 0.05)
    sd = lab.slider(f"{id}_sd", sd_label, 0.05, 1.0, default.sd, 0.05)
    return Normal(mean, sd)


def ask_population(lab: Experiment, folded: bool = True) -> Population:
    prevalence = lab.slider("prevalence", msg("Prevalence: the share infected"), 0.0, 1.0, 0.1, 0.01)
    with lab.more(msg("The two densities"), expanded=not folded), lab.side_by_side():
        healthy = ask_density(lab, "healthy", msg("Healthy mean"), msg("Healthy s.d."), Population.healthy)
        infected = ask_density(lab, "infected", msg("Infected mean"), msg("Infected s.d."), Population.infected)
    return Population(healthy, infected, prevalence)


def ask_costs(lab: Experiment) -> Costs:
    false_alarm = lab.scale("alarm", msg("Cost of a false alarm"), PRICES, Costs.false_alarm)
    miss = lab.scale("miss", msg("Cost of a missed infection"), PRICES, Costs.miss)
    with lab.more(msg("Costs of right decisions")):
        cleared = lab.scale("cleared", msg("Healthy, and told so"), PRICES, Costs.cleared)
        treated = lab.scale("treated", msg("Infected, and treated"), PRICES, Costs.treated)
    return Costs(false_alarm, miss, cleared, treated)


def note_odd_costs(lab: Experiment, costs: Costs) -> None:
    if costs.regrets.min() < 0:
        lab.warning(
            msg("A right decision now costs more than the wrong one, so minimum risk makes that mistake on purpose.")
        )


def region_cell(rule: Rule) -> str:
    if not rule.cuts:
        return msg("Every x") if rule.region == EVERYWHERE else msg("No x")
    low = number(rule.cuts[0])
    high = number(rule.cuts[-1])
    if len(rule.region) == 2:
        return msg("x < {low} or x > {high}", low=low, high=high)
    if len(rule.cuts) == 2:
        return f"{low} < x < {high}"
    return f"x > {low}" if rule.region[0][0] in rule.cuts else f"x < {low}"


def rules_table(lab: Experiment, result: Rules) -> None:
    rules = (result.minimum_error, result.minimum_risk)
    cost = msg("Expected cost ($)")
    columns = {
        msg("Rule"): RULES,
        msg("Says “infected”"): [region_cell(rule) for rule in rules],
        msg("False alarms"): [rule.false_alarms for rule in rules],
        msg("Misses"): [rule.misses for rule in rules],
        msg("Error"): [rule.error for rule in rules],
        cost: [rule.cost for rule in rules],
    }
    lab.table(columns, msg("The two rules"), {cost: ",.2f", "*": ".3%"})


def ask_weighted(lab: Experiment) -> bool:
    """Whether to draw each density times its prior."""
    shown = {"weighted": figures.WEIGHTED, "densities": msg("Densities alone")}
    return lab.choice("curves", msg("Show"), shown) == "weighted"


def show_rates(lab: Experiment, rule: Rule) -> None:
    lab.figures(
        {
            msg("False alarms, of the healthy"): percent(rule.false_alarms, 2),
            msg("Misses, of the infected"): percent(rule.misses, 2),
            msg("Error, over everyone"): percent(rule.error, 2),
        }
    )


def one_cut(lab: Experiment) -> None:
    cut = lab.slider("cut", msg("Cut point"), -1.0, 2.0, 0.5, 0.01)
    weighted = ask_weighted(lab)
    people = ask_population(lab)
    result = lab.run(study.cut_at, people=people, cut=cut)
    lab.draw(figures.one_cut, result=result, weighted=weighted)
    show_rates(lab, result.rule)
    lab.finding(
        sentences(
            describe(result.rule, msg("The rule")),
            msg("It is wrong for {error} of people.", error=percent(result.rule.error, 2)),
        ),
        to_try=msg("move the cut point until the error is least. What do the curves of density × prior do there?"),
    )
    working.one_cut(lab, people, result.rule)
    lab.code((Normal, study.judge), study.cut_at, data=result.frame)


def minimum_error(lab: Experiment) -> None:
    weighted = ask_weighted(lab)
    people = ask_population(lab, folded=False)
    result = lab.run(study.compare_rules, people=people, costs=study.EQUAL_COSTS)
    rule = result.minimum_error
    lab.draw(figures.densities_and_posteriors if weighted else figures.densities, result=result)
    show_rates(lab, rule)
    if len(rule.cuts) == 2:
        to_try = msg("make the two standard deviations equal, and watch one cut point disappear.")
    elif len(rule.cuts) == 1:
        to_try = msg("make the two standard deviations differ. Where does a second cut point appear?")
    else:
        to_try = msg("set the prevalence to 0.5 and move the means apart, so that each class wins somewhere.")
    lab.finding(
        sentences(
            describe(rule, RULES[0]),
            plural("So the rule has {n} cut point.", "So the rule has {n} cut points.", len(rule.cuts)),
        ),
        to_try,
    )
    if len(rule.cuts) == 2 and people.infected.sd > people.healthy.sd:
        lab.caption(
            msg("Why two? The infected values are spread more widely, so that class wins far out on both sides.")
        )
    elif len(rule.cuts) == 2:
        lab.caption(
            msg("Why two? The healthy values are spread more widely, so that class wins far out on both sides.")
        )
    working.minimum_error(lab, people, result)
    lab.code(CUT_POINTS, (Normal, study.judge), POSTERIORS, data=result.frame)


def minimum_risk(lab: Experiment) -> None:
    costs = ask_costs(lab)
    people = ask_population(lab)
    result = lab.run(study.compare_rules, people=people, costs=costs)
    lab.draw(figures.risks, result=result)
    lab.finding(
        sentences(
            describe(result.minimum_risk, RULES[1]),
            msg(
                r"It is wrong for {error} of people, compared with {least} for minimum error. It saves "
                r"\${saving:,.2f} per person.",
                error=percent(result.minimum_risk.error, 2),
                least=percent(result.minimum_error.error, 2),
                saving=result.saving,
            ),
        ),
        to_try=msg(r"set the cost of a false alarm to \$200,000, and then to the cost of a missed infection."),
    )
    note_odd_costs(lab, costs)
    lab.caption(msg(r"A risk under \$100 lies below the chart."))
    rules_table(lab, result)
    working.minimum_risk(lab, people, costs)
    lab.code((*RISKS, study.bayes_region, two_normals.decision_region), study.judge, data=result.frame)


def roc(lab: Experiment) -> None:
    costs = ask_costs(lab)
    people = ask_population(lab)
    result = lab.run(study.compare_rules, people=people, costs=costs)
    curve = lab.run(study.roc_curve, people=people, costs=costs)
    lab.draw(figures.roc, curve=curve, result=result)
    rates = [
        msg(
            "{rule} finds {hits} of infections, with {alarms} false alarms.",
            rule=name,
            hits=percent(rule.hits, 2),
            alarms=percent(rule.false_alarms, 2),
        )
        for name, rule in zip(RULES, (result.minimum_error, result.minimum_risk), strict=True)
    ]
    lab.finding(
        sentences(msg("The area under the curve is {area:.4f}.", area=curve.area), *rates),
        to_try=msg("change a cost, which moves minimum risk along the curve. Only the densities move the curve."),
    )
    note_odd_costs(lab, costs)
    rules_table(lab, result)
    working.roc(lab, people, costs, curve)
    lab.code((two_normals.log_ratio, two_normals.positive_part, study.roc_curve), Normal, data=curve.frame)


def patients_table(lab: Experiment, result: Diagnoses, title: str) -> None:
    order = (~result.disputed).argsort(kind="stable")
    value = msg("Test value")
    posterior = msg("P(infected | x)")
    columns = {
        value: result.x[order],
        posterior: result.infected[order],
        msg("Risk of “healthy” ($)"): result.risks[order, 0],
        msg("Risk of “infected” ($)"): result.risks[order, 1],
        msg("Minimum error says"): class_names(result.infected_by_error[order]),
        msg("Minimum risk says"): class_names(result.infected_by_risk[order]),
    }
    lab.table(columns, title, {value: ".3f", posterior: ".4f", "*": ",.0f"}, result.disputed[order])


def diagnose(lab: Experiment) -> None:
    sources = {"drawn": msg("20 at random"), "typed": msg("One value")}
    typed = lab.choice("patients", msg_as("people tested", "Patients"), sources) == "typed"
    value = lab.number("value", msg("Test value"), -5.0, 5.0, 0.75, 0.01) if typed else None
    seed = 0 if typed else lab.seed(1)
    costs = ask_costs(lab)
    people = ask_population(lab)
    result = lab.run(study.diagnose, people=people, costs=costs, value=value, seed=seed)
    lab.draw(figures.patients, result=result)
    patient = int(result.disputed.argmax())
    verdict = msg(
        "At {x}, infection has probability {posterior}. Minimum error says “{by_error}”, and minimum risk says "
        "“{by_risk}”.",
        x=number(result.x[patient]),
        posterior=percent(result.infected[patient]),
        by_error=msg("infected") if result.infected_by_error[patient] else msg("healthy"),
        by_risk=msg("infected") if result.infected_by_risk[patient] else msg("healthy"),
    )
    if typed:
        lab.finding(verdict, to_try=msg("type 0.65, 0.75 and 0.8. Where does each rule change its decision?"))
        title = msg("The patient")
    else:
        disagreements = msg(
            "The rules disagree on {n} of {total} patients.", n=result.disagreements, total=len(result.x)
        )
        lab.finding(
            sentences(disagreements, verdict),
            to_try=msg("choose “One value”, then type 0.65, 0.75 and 0.8. Where does each rule change its decision?"),
        )
        title = msg("20 test values drawn uniformly from −0.9 to 1.3. Any on which the rules disagree come first.")
    note_odd_costs(lab, costs)
    patients_table(lab, result, title)
    working.diagnosis(lab, people, costs, result, patient)
    lab.code((*RISKS, bayes_rule.minimum_risk), study.says_infected, data=result.frame)


def estimate(lab: Experiment) -> None:
    n = lab.scale("n", msg("People tested in each class"), study.SAMPLE_SIZES, 10)
    seed = lab.seed()
    people = ask_population(lab)
    result = lab.run(study.estimate, people=people, n=n, seed=seed)
    lab.draw(figures.estimates, result=result)
    lab.finding(
        sentences(
            msg("The densities are estimated from {n:,} people in each class.", n=n),
            describe(result.rule, msg("The rule")),
            msg(
                "On the true densities it is wrong for {error} of people. The best possible is {best}.",
                error=percent(result.rule.error, 2),
                best=percent(result.best.error, 2),
            ),
        ),
        to_try=msg("change the seed with 3 people in each class, and then with 300."),
    )
    working.estimates(lab, result)
    lab.code(two_normals.maximum_likelihood, CUT_POINTS, data=result.frame)


topic(
    "medical_diagnosis",
    msg(
        "A lab test gives one number, and infected people tend to score higher. Where should the threshold be? "
        "Bayes' rule finds the one with the fewest mistakes, and moves it when one mistake costs more than the other."
    ),
    msg("The test is fictional and every value is simulated."),
    {
        "error": (msg("Minimum error"), minimum_error),
        "cut": (msg("Set the cut by hand"), one_cut),
        "risk": (msg("Minimum risk"), minimum_risk),
        "roc": (msg("ROC curve"), roc),
        "diagnose": (msg("Diagnose"), diagnose),
        "estimate": (msg("Learn the densities"), estimate),
    },
)
