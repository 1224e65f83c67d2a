import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prcore import Hopfield, InputError
from prcore.neural.hopfield import RULES, SPURIOUS


def random_patterns(p, N, seed):
    return np.random.default_rng(seed).choice([-1.0, 1.0], (p, N))


def test_two_neuron_design_and_its_spurious_point():
    memory = Hopfield().fit([[1, -1], [-1, 1]])
    np.testing.assert_allclose(memory.weights_, [[0.6925, -0.4694], [-0.4694, 0.6925]], atol=5e-5)
    np.testing.assert_allclose(memory.bias_, 0, atol=1e-12)
    ends = memory.settle([[0.7, 0.7], [0.7, 0.69], [-0.3, 0.2]])
    np.testing.assert_allclose(ends, [[0, 0], [1, -1], [-1, 1]], atol=1e-5)
    assert memory.identify(ends).tolist() == [SPURIOUS, 0, 1]


@given(st.sampled_from(RULES), st.integers(1, 12), st.integers(2, 20), st.integers(0, 999))
def test_energy_never_rises(rule, p, N, seed):
    memory = Hopfield(rule).fit(random_patterns(p, N, seed))
    paths = memory.trajectories(np.random.default_rng(seed).normal(size=(10, N)))
    assert (np.diff(memory.energy(paths), axis=0) < 1e-10).all()


@given(st.integers(1, 30), st.integers(2, 20), st.integers(0, 999))
def test_li_michel_porod_holds_every_pattern_in_any_order(p, N, seed):
    patterns = random_patterns(p, N, seed)
    memory, reverse = Hopfield().fit(patterns), Hopfield().fit(patterns[::-1])
    assert memory.stable_.all()
    np.testing.assert_allclose(memory.weights_, reverse.weights_, atol=1e-9)
    np.testing.assert_allclose(memory.bias_, reverse.bias_, atol=1e-9)


def test_hebb_rule_fails_near_the_published_capacity():
    def overlap(load, N=400):
        patterns = random_patterns(round(load * N), N, 0)
        return (Hopfield("hebb").fit(patterns).transform(patterns[:20]) * patterns[:20]).mean()

    assert overlap(0.11) > 0.97
    assert overlap(0.22) < 0.7


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("low", "high"), [(0, 1), (-1, 1), (0, 255)])
def test_recall_keeps_the_coding_of_the_patterns(rule, low, high):
    patterns = np.where(random_patterns(3, 60, 1) > 0, high, low)
    damaged = patterns.copy()
    damaged[:, :6] = low + high - damaged[:, :6]
    np.testing.assert_allclose(Hopfield(rule).fit(patterns).transform(damaged), patterns)


def test_the_cap_stops_a_recall():
    assert len(Hopfield(max_steps=3).fit([[1, -1], [-1, 1]]).trajectories([[0.01, 0]])) == 4


def test_an_unknown_rule_is_refused():
    with pytest.raises(InputError, match="rule must be one of"):
        Hopfield("storkey").fit([[1, -1]])
