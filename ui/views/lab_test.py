"""The controls of the fictional lab test: who is tested, and what each outcome costs."""

from prcore.classify.two_normals import Normal
from prcore.studies.medical_diagnosis import CLASSES, Costs, Population
from ui.experiment import Experiment

PRICES = {
    price: f"${price:,}"
    for price in (0, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000, 200_000, 500_000, 1_000_000, 2_000_000)
}


def ask_population(lab: Experiment, folded: bool = True) -> Population:
    prevalence = lab.slider("prevalence", "Prevalence: the share infected", 0.0, 1.0, 0.1, 0.01)
    with lab.more("The two densities", expanded=not folded), lab.side_by_side():
        densities = [
            Normal(
                lab.slider(f"{name.lower()}_mean", f"{name} mean", -1.0, 2.0, default.mean, 0.05),
                lab.slider(f"{name.lower()}_sd", f"{name} s.d.", 0.05, 1.0, default.sd, 0.05),
            )
            for name, default in zip(CLASSES, (Population.healthy, Population.infected), strict=True)
        ]
    return Population(densities[0], densities[1], prevalence)


def ask_costs(lab: Experiment) -> Costs:
    false_alarm = lab.scale("alarm", "Cost of a false alarm", PRICES, Costs.false_alarm)
    miss = lab.scale("miss", "Cost of a missed infection", PRICES, Costs.miss)
    with lab.more("Costs of right decisions"):
        cleared = lab.scale("cleared", "Healthy, and told so", PRICES, Costs.cleared)
        treated = lab.scale("treated", "Infected, and treated", PRICES, Costs.treated)
    return Costs(false_alarm, miss, cleared, treated)


def note_odd_costs(lab: Experiment, costs: Costs) -> None:
    if costs.regrets.min() < 0:
        lab.warning(
            "A right decision now costs more than the wrong one, so minimum risk makes that mistake on purpose."
        )
