import pytest

from prcore.studies import strata
from prcore.studies.strata import METALS, STRATA, soils

NINE_OF_EACH = soils(STRATA[:2], METALS, 9)


def test_the_first_nine_of_each_stratum():
    result = strata.centroids(NINE_OF_EACH)
    argovian = [0.0062, -0.1719, -0.0207, 0.0220, -0.1743, 0.0094, -0.0269]
    assert result.centroids[0] == pytest.approx(argovian, abs=5e-5)
    assert result.centroids[1] == pytest.approx(-result.centroids[0]) and result.recognised == 14


def test_leave_one_out_on_two_whole_strata():
    result = strata.left_out(soils(STRATA[:2], METALS))
    assert len(result.data.y) == 200 and result.centroid_correct == 163
    assert result.neighbours_correct[[0, 2, 4]].tolist() == [183, 185, 183]


def test_no_scaling_changes_the_mahalanobis_distance():
    raw, scaled = (strata.centroids(NINE_OF_EACH, scaling, "mahalanobis") for scaling in ("none", "range"))
    assert raw.distances == pytest.approx(scaled.distances)


def test_a_known_sample_is_its_own_nearest_neighbour():
    known = soils(STRATA, METALS)
    result = strata.classify(known, tuple(known.X[200]), k=1)
    assert result.voters.tolist() == [200] and result.distances[0] == 0 and result.decision == known.y[200]


def test_every_tied_neighbour_is_listed_as_a_voter():
    result = strata.classify(soils(STRATA, ("Co",)), (9.68,), k=1)
    assert len(result.voters) == result.votes.sum() == 8
    assert result.distances == pytest.approx(result.distances[0])
