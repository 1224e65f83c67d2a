import numpy as np
import pytest

from prcore.studies import clustering as study
from prcore.studies.clustering import CENTRES, Clouds
from prcore.studies.groups import count_clusters

CLOUDS = study.load_points(Clouds())


@pytest.mark.parametrize("spread", [0.5, 1])
def test_clouds_are_as_described(spread):
    data = study.load_points(Clouds(spread=spread))
    assert np.bincount(data.truth).tolist() == [100] * 3
    assert (data.points - np.array(CENTRES)[data.truth]).std() == pytest.approx(spread, rel=0.1)


@pytest.mark.parametrize("start", ["random", "k-means++", "corner"])
def test_no_half_step_raises_the_sse(start):
    run = study.run_kmeans(CLOUDS, 6, start, seed=2)
    assert (np.diff(run.sse) < 1e-9).all()
    assigned, moved, last = (study.half_step(CLOUDS, run, step) for step in (1, 2, len(run.sse)))
    filled = assigned.sizes > 0
    assert moved.centres[filled] == pytest.approx(assigned.sums[filled] / assigned.sizes[filled, None])
    assert not moved.changed.any() and not last.changed.any() and last.sizes.all()


def test_plus_plus_avoids_the_starts_that_stick():
    starts = study.compare_starts(study.load_points(Clouds(spread=0.3)), 3, seed=0)
    assert starts.random.stuck > starts.plus_plus.stuck == 0


@pytest.mark.parametrize("covariance", ["full", "diagonal", "spherical"])
def test_em_climbs_to_the_three_centres(covariance):
    run = study.run_em(CLOUDS, 3, covariance, "random", seed=7)
    end = study.em_step(CLOUDS, run, len(run.likelihoods) - 1)
    assert (np.diff(run.likelihoods) > 0).all() and end.responsibilities.sum(axis=1) == pytest.approx(1)
    assert np.abs(end.means[:, None] - CENTRES).max(axis=2).min(axis=0).max() < 0.2


def test_every_guide_to_k_says_three():
    counts = count_clusters(CLOUDS, "mixture", most=8).counts
    assert counts.elbow == counts.best_silhouette == counts.best_bic == 3


def test_it_is_shape_and_not_softness_that_finds_stretched_clouds():
    data = study.load_points(Clouds("stretched"))
    mixture, fuzzy = (study.hard_and_soft(data, 3, fuzziness, seed=0) for fuzziness in (None, 2))
    assert mixture.soft_agreement > 0.95 and max(fuzzy.soft_agreement, fuzzy.hard_agreement) < 0.8
