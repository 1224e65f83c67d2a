import numpy as np
import pytest

from prcore.cluster.choosing_k import compare_counts, elbow_of
from prcore.studies.clustering import kmeans, soft
from prcore.studies.clustering.points import CENTRES, Clouds, load_points
from prcore.studies.groups import count_clusters

CLOUDS = load_points(Clouds())


@pytest.mark.parametrize("spread", [0.5, 1])
def test_clouds_are_as_described(spread):
    data = load_points(Clouds(spread=spread))
    assert np.bincount(data.truth).tolist() == [100] * 3
    assert (data.points - np.array(CENTRES)[data.truth]).std() == pytest.approx(spread, rel=0.1)


@pytest.mark.parametrize("start", ["random", "k-means++", "corner"])
def test_no_half_step_raises_the_sse(start):
    run = kmeans.run_kmeans(CLOUDS, 6, start, seed=2)
    assert (np.diff(run.sse) < 1e-9).all()
    assigned, moved, last = (kmeans.half_step(CLOUDS, run, step) for step in (1, 2, len(run.sse)))
    for j in np.flatnonzero(assigned.sizes):
        assert moved.centres[j] == pytest.approx(CLOUDS.points[assigned.labels == j].mean(axis=0))
    assert moved.centres[assigned.largest - 1] == pytest.approx(assigned.mean)
    assert not moved.changed.any() and not last.changed.any() and last.sizes.all()


def test_plus_plus_avoids_the_starts_that_stick():
    starts = kmeans.compare_starts(load_points(Clouds(spread=0.3)), 3, seed=0)
    assert starts.random.stuck > starts.plus_plus.stuck == 0


@pytest.mark.parametrize("covariance", ["full", "diagonal", "spherical"])
def test_em_climbs_to_the_three_centres(covariance):
    run = soft.run_em(CLOUDS, 3, covariance, "random", seed=7)
    end = soft.em_step(CLOUDS, run, len(run.likelihoods) - 1)
    assert (np.diff(run.likelihoods) > 0).all() and end.responsibilities.sum(axis=1) == pytest.approx(1)
    assert np.abs(end.means[:, None] - CENTRES).max(axis=2).min(axis=0).max() < 0.2


def test_every_guide_to_k_says_three():
    counts = count_clusters(CLOUDS, "mixture", most=8).counts
    assert counts.elbow == counts.best_silhouette == counts.best_bic == 3


def test_it_is_shape_and_not_softness_that_finds_stretched_clouds():
    data = load_points(Clouds("stretched"))
    mixture, fuzzy = (soft.hard_and_soft(data, 3, fuzziness, seed=0) for fuzziness in (None, 2))
    assert mixture.soft_matches > 0.95 * 300 and max(fuzzy.soft_matches, fuzzy.hard_matches) < 0.8 * 300


@pytest.mark.parametrize("seed", range(8))
def test_the_bic_is_not_won_by_collapse(seed):
    rng = np.random.default_rng(seed)
    one_cloud = compare_counts(rng.normal(size=(10, 2)).round(2), "mixture", most=8)
    assert np.isnan(one_cloud.bic[3:]).all() and one_cloud.best_bic in (None, 1, 2)
    three_clouds = 3 * np.tile(CENTRES, (4, 1)) + rng.normal(0, 0.3, (12, 2))
    assert compare_counts(three_clouds, "mixture", most=8).best_bic == 3


def test_a_curve_of_two_points_has_no_elbow():
    assert elbow_of(np.array([9.0, 1])) is None and elbow_of(np.array([9.0, 7, 1, 0.5, 0])) == 3
