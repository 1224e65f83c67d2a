import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prcore.classify.separability import separability
from prcore.datasets import labelled


def assert_proved(X, signs):
    """Check the proof that comes with the verdict, and return the verdict."""
    X, signs = np.asarray(X, float), np.asarray(signs, float)
    found = separability(X, signs)
    if found.separable:
        assert (signs * (X @ found.w + found.b) > 0).all()
        return True
    assert len(found.rows) <= X.shape[1] + 2 and (found.shares > 0).all()
    for sign in (1, -1):
        own = signs[found.rows] == sign
        assert found.shares[own].sum() == pytest.approx(1)
        assert found.shares[own] @ X[found.rows[own]] == pytest.approx(found.point, abs=1e-6)
    return False


@pytest.mark.parametrize(("patients", "separable"), [(["hyper"], True), (["hypo"], True), (["hyper", "hypo"], False)])
def test_thyroid_patients_against_normals(patients, separable):
    data = labelled("thyroid")
    rows = np.isin(data.y, [*patients, "normal"])
    assert assert_proved(data.X[rows], np.where(data.y[rows] == "normal", -1, 1)) == separable


def test_the_diagonals_of_xor_cross_in_the_middle():
    found = separability(np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]]), np.array([1.0, 1, -1, -1]))
    assert not found.separable and found.point == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize(("lift", "separable"), [(0, False), (1e-6, True)])
@pytest.mark.parametrize("origin", [0, 1e6])
def test_touching_is_not_separable_but_a_hair_apart_is(lift, separable, origin):
    assert assert_proved(origin + np.array([[-1, 0], [1, 0], [0, -1], [0, lift]]), [1, 1, 1, -1]) == separable


def test_one_point_in_both_classes():
    assert not assert_proved([[2, 3], [2, 3]], [1, -1])


def test_one_stray_among_thousands_is_found():
    X = np.random.default_rng(0).normal(size=(5000, 4))
    signs = np.sign(X @ [1, 2, 3, 4])
    assert assert_proved(X, signs)
    X[-1], signs[-1] = 0.5, -1
    assert not assert_proved(X, signs)


@given(st.integers(0, 10_000), st.integers(2, 30), st.integers(1, 6))
def test_every_verdict_is_proved_on_tied_data(seed, n, d):
    assert_proved(np.random.default_rng(seed).integers(-2, 3, (n, d)), (-1) ** np.arange(n))
