import numpy as np
import pytest

from prcore import PCA, NearestCentroid, cross_validate
from prcore.studies.spectra.collection import mayonnaise
from prcore.studies.spectra.components import DISTANCES, accuracy_by_components, find_components, name_spectra
from prcore.studies.spectra.preparing import Preparation, prepare


@pytest.fixture(scope="module")
def accuracies():
    return accuracy_by_components(mayonnaise(), Preparation())


@pytest.mark.parametrize(
    ("distance", "correct"),
    [("euclidean", [3, 4, 4, 4]), ("eigenvalues", [11, 24, 24, 41]), ("pooled", [12, 32, 41, 42])],
)
def test_correct_of_the_42_test_spectra(accuracies, distance, correct):
    components, sizes = find_components(mayonnaise(), Preparation()), np.array([2, 5, 10, 15])
    assert [name_spectra(mayonnaise(), components, k, distance).correct for k in sizes] == correct
    assert accuracies.curves[DISTANCES.index(distance)].given[sizes - 1].tolist() == correct


def test_a_triplicate_is_never_divided(accuracies):
    for column in (accuracies.fold, mayonnaise().training, mayonnaise().codes):
        assert (column.reshape(54, 3) == column[::3, None]).all()


def test_validation_learns_the_components_inside_each_fold(accuracies):
    data = mayonnaise()
    plain = cross_validate(NearestCentroid("mahalanobis"), data.X, data.codes, transformer=PCA(8), groups=data.samples)
    assert accuracies.curves[0].validated[7] == plain.correct


def test_centring_changes_no_distance():
    raw, centred = (
        name_spectra(mayonnaise(), find_components(mayonnaise(), Preparation(method))) for method in ("raw", "centre")
    )
    assert np.allclose(raw.distances, centred.distances)
    assert prepare(mayonnaise(), Preparation("centre")).share == pytest.approx(
        prepare(mayonnaise(), Preparation()).share
    )


def test_the_pooled_distance_is_the_nearest_centroids():
    data, components = mayonnaise(), find_components(mayonnaise(), Preparation("second"))
    rule = NearestCentroid("mahalanobis").fit(components.scores[data.training], data.codes[data.training])
    assert np.allclose(
        name_spectra(mayonnaise(), components, 25).distances, rule.distances(components.scores[~data.training])
    )


def test_a_script_counts_folds_from_1(accuracies):
    assert set(accuracies.fold) == {1, 2, 3, 4, 5}
