import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import savgol_filter

from prcore import InputError
from prcore.datasets import labelled
from prcore.features.spectral import savitzky_golay, snv

X = labelled("mayonnaise").X[:6]


@pytest.mark.parametrize(("window", "degree", "derivative"), [(5, 2, 0), (15, 2, 1), (41, 2, 2), (9, 4, 3), (1, 0, 0)])
def test_savitzky_golay_agrees_with_scipy(window, degree, derivative):
    expected = savgol_filter(X, window, degree, derivative, delta=4)
    assert np.allclose(savitzky_golay(X, window, degree, derivative, 4), expected, atol=1e-11)


@given(st.floats(0.1, 10), st.floats(-100, 100))
def test_preparations_remove_what_they_claim_to(stretch, lift):
    assert np.allclose(snv(stretch * X + lift), snv(X))
    tilted = X + lift + stretch * np.arange(X.shape[1])
    assert np.allclose(savitzky_golay(tilted, derivative=2), savitzky_golay(X, derivative=2))


def test_snv_of_a_known_and_a_flat_spectrum():
    assert snv([[1, 2, 3], [5, 5, 5]]).tolist() == [[-1, 0, 1], [0, 0, 0]]


@pytest.mark.parametrize("settings", [{"window": 6}, {"window": 353}, {"window": 1}, {"derivative": 3}, {"spacing": 0}])
def test_impossible_windows_are_refused(settings):
    with pytest.raises(InputError):
        savitzky_golay(X, **settings)
