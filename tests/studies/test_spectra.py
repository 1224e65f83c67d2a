import numpy as np
import pytest

from prcore import PCA, NearestCentroid, cross_validate
from prcore.studies.spectra import Preparation, accuracy_by_components, find_components, mayonnaise, name_oils, prepare


@pytest.fixture(scope="module")
def accuracies():
    return accuracy_by_components(Preparation())


@pytest.mark.parametrize(
    ("distance", "correct"),
    [("euclidean", [3, 4, 4, 4]), ("eigenvalues", [11, 24, 24, 41]), ("pooled", [12, 32, 41, 42])],
)
def test_correct_of_the_42_test_spectra(accuracies, distance, correct):
    components, sizes = find_components(Preparation()), np.array([2, 5, 10, 15])
    assert [name_oils(components, k, distance).correct for k in sizes] == correct
    assert accuracies.given[distance][sizes - 1].tolist() == correct


def test_a_triplicate_is_never_parted(accuracies):
    for column in (accuracies.fold, mayonnaise().training, mayonnaise().y):
        assert (column.reshape(54, 3) == column[::3, None]).all()


def test_validation_learns_the_components_inside_each_fold(accuracies):
    data = mayonnaise()
    plain = cross_validate(NearestCentroid("mahalanobis"), data.X, data.y, transformer=PCA(8), groups=data.samples)
    assert accuracies.validated["pooled"][7] == plain.correct


def test_centring_changes_no_distance():
    raw, centred = (name_oils(find_components(Preparation(method))) for method in ("raw", "centre"))
    assert np.allclose(raw.distances, centred.distances)
    assert prepare(Preparation("centre")).share == pytest.approx(prepare(Preparation()).share)
