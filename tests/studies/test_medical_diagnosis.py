import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from prcore.classify.two_normals import Normal, inside
from prcore.studies import medical_diagnosis as study
from prcore.studies.medical_diagnosis import Costs, Population

normals = st.builds(Normal, st.integers(-20, 40).map(lambda n: n / 20), st.integers(1, 20).map(lambda n: n / 20))
populations = st.builds(Population, normals, normals, st.sampled_from([0, 0.01, 0.3, 0.5, 1]))
prices = st.sampled_from([0, 1_000, 20_000, 1_000_000])


@pytest.mark.parametrize(
    ("rule", "alarm", "cuts", "rates", "cost"),
    [
        ("minimum_error", 20_000, (0.784550, 1.465450), (0.004459, 0.015602, 0.005573), 1640.47),
        ("minimum_risk", 20_000, (0.673418, 1.576582), (0.012393, 0.000546, 0.011208), 277.64),
        ("minimum_risk", 200_000, (0.734976, 1.515024), (0.007144, 0.004022, 0.006832), 530.78),
    ],
)
def test_reference_rules(rule, alarm, cuts, rates, cost):
    found = getattr(study.compare_rules(Population(), Costs(false_alarm=alarm)), rule)
    assert found.cuts == pytest.approx(cuts, abs=1e-6)
    assert (found.false_alarms, found.misses, found.error) == pytest.approx(rates, abs=1e-6)
    assert study.judge(found.region, Population(), Costs()).cost == pytest.approx(cost, abs=0.005)


@pytest.mark.parametrize(("x", "posterior"), [(0.7, 0.053333), (0.75, 0.25), (0.8, 0.612289)])
def test_reference_posteriors(x, posterior):
    assert study.diagnose(Population(), Costs(), x).infected[0] == pytest.approx(posterior, abs=1e-6)


@given(populations, st.builds(Costs, prices, prices, prices, prices))
def test_exact_region_is_where_the_risk_is_lower(people, costs):
    result = study.compare_rules(people, costs)
    gain = result.risk[:, 0] - result.risk[:, 1]
    clear = np.abs(gain) > 1e-6
    assert (inside(result.minimum_risk.region, result.x) == (gain > 0))[clear].all()
    assert result.minimum_risk.cost <= result.minimum_error.cost + 1e-6
    assert result.minimum_error.error <= result.minimum_risk.error + 1e-12


def test_area_under_the_curve_for_equal_spreads():
    area = study.roc_curve(Population(Normal(0, 0.5), Normal(1, 0.5))).area
    assert area == pytest.approx(stats.norm.cdf(2 / np.sqrt(2)), abs=5e-5)
    assert study.roc_curve(Population(Normal(0, 1), Normal(0, 1))).area == 0.5


def test_estimates_are_maximum_likelihood_and_settle():
    small, large = (study.estimate(Population(), n, seed=0) for n in (5, 2000))
    assert small.fitted.healthy == pytest.approx(stats.norm.fit(small.samples[:, 0]))
    assert large.rule.cuts[0] == pytest.approx(large.best.cuts[0], abs=0.01)
    assert min(small.rule.error, large.rule.error) >= large.best.error


@given(populations, st.builds(Costs, prices, prices, prices, prices), st.sampled_from([2, 10, 2000]))
def test_every_cut_point_is_on_its_chart(people, costs, n):
    result = study.compare_rules(people, costs)
    assert all(result.x[0] < cut < result.x[-1] for cut in result.minimum_error.cuts + result.minimum_risk.cuts)
    learned = study.estimate(people, n, seed=0)
    low, high = learned.cut_range
    assert all(low < cut < high for cut in learned.rule.cuts + learned.best.cuts)


@given(populations, st.builds(Costs, prices, prices, prices, prices))
def test_a_patient_is_diagnosed_as_the_cut_points_say_however_far_out(people, costs):
    x = np.linspace(-5, 5, 40)
    assert (study.says_infected(x, people, costs) == inside(study.bayes_region(people, costs), x)).all()
