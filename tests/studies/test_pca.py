import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from prcore import InputError
from prcore.datasets import labelled
from prcore.features.karhunen_loeve import MATRICES
from prcore.studies.measurements import bundled_measurements
from prcore.studies.pca import components as study
from prcore.studies.pca import digits as pca_digits
from prcore.studies.two_features import Points, Preset


@pytest.mark.parametrize(
    ("name", "shares"), [("breast_cancer", [0.4427, 0.1897, 0.0939]), ("pharmaceuticals", [0.4231, 0.1892, 0.1271])]
)
def test_shares_of_the_standardised_variance(name, shares):
    result = study.analyse(bundled_measurements(name))
    assert result.shares[:3] == pytest.approx(shares, abs=5e-5)
    assert result.eigenvalues.sum() == pytest.approx(len(result.features))
    assert study.enough_components(result, 0.7).k == 3


def test_with_covariance_the_largest_unit_takes_over():
    result = study.analyse(bundled_measurements("breast_cancer"), "covariance")
    assert result.shares[0] > 0.98 and result.features[result.heaviest(0)[0]] == "Worst area"


@pytest.mark.parametrize("turn", [-90, 0, 25, 90])
def test_the_variance_kept_is_that_of_the_projected_points(turn):
    result = study.turn_a_line(Preset("moons"), turn=turn)
    assert result.kept == pytest.approx(result.shadows.var(axis=0, ddof=1).sum())
    assert [result.variances.max(), result.variances.min()] == pytest.approx(result.eigenvalues)


def test_points_on_a_line_have_one_axis_and_one_point_has_none():
    line = Points(((0, 0, "A"), (1, 2, "A"), (2, 4, "A")))
    assert study.turn_a_line(line).share == 1 and study.turn_a_line(line, turn=90).kept == 0
    with pytest.raises(InputError, match="no spread"):
        study.turn_a_line(Points(((1, 1, "A"), (1, 1, "B"))))


@pytest.mark.parametrize("matrix", MATRICES)
def test_digits_lose_just_the_dropped_eigenvalues(matrix):
    transform = pca_digits.learn_transform(bundled_measurements("digits"), matrix)
    np.testing.assert_allclose(transform.after, np.eye(16), atol=1e-8)
    for k in (1, 10, 50, 64):
        result = pca_digits.truncate(transform, k)
        assert result.error == pytest.approx(result.dropped, abs=1e-8)
    np.testing.assert_allclose(result.rebuilt, transform.X, atol=1e-9)


def test_digit_recognition_agrees_with_scikit_learn():
    result, digits = pca_digits.read_samples(bundled_measurements("digits")), labelled("digits")
    for k in (2, 10):
        model = make_pipeline(PCA(k), KNeighborsClassifier(1)).fit(digits.X[::2], digits.y[::2])
        assert result.correct[0, k - 1] == (model.predict(digits.X[1::2]) == digits.y[1::2]).sum()
    assert np.ptp(result.correct[:, -1]) == 0, "all 64 features only turn the axes"
