import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score

from prcore.cluster.one_pass import one_pass
from prcore.cluster.similarity import METRICS, similarity_matrix
from prcore.studies import groups, ore

HUMUS = ore.load_survey("humus")
SITES = groups.prepare_objects(HUMUS, ore.ELEMENTS, True, True, "rows", "euclidean")
JOINING_ORDER = [0.9500, 0.8429, 0.6835, 0.6242, 0.1438]


def test_elements_join_in_the_reference_order():
    s = similarity_matrix(np.log10(HUMUS.frame[list(ore.ELEMENTS)].to_numpy()).T, "correlation")
    joins = [look for look in one_pass(s) if look.action != "skip"]
    assert [look.similarity for look in joins] == pytest.approx(JOINING_ORDER, abs=5e-5)
    assert [ore.ELEMENTS[look.b] for look in joins][:2] == ["Cu", "Co"]
    assert [ore.ELEMENTS[i] for i in joins[2].group] == ["Ni", "Cu", "Co", "As"]
    elements = groups.prepare_objects(HUMUS, ore.ELEMENTS, True, True, "columns", "correlation")
    assert 1 - groups.find_clusters(elements, "single", 2).top.levels == pytest.approx(JOINING_ORDER, abs=5e-5)


def test_ward_finds_the_two_polluted_patches():
    clusters = groups.find_clusters(SITES, "ward", 3)
    assert clusters.sizes.tolist() == [382, 168, 67]
    assert ore.map_sites(HUMUS, clusters).nickel[2] == 164
    profiles = groups.profile_clusters(HUMUS, SITES, clusters)
    assert profiles.medians["Ni"][2] == 164 and profiles.greatest[0] == 2
    assert np.median(pdist(HUMUS.places[clusters.labels == 2])) < 0.6 * np.median(pdist(HUMUS.places))


def test_single_linkage_chains_the_sites():
    assert groups.find_clusters(SITES, "single", 3).sizes[0] > 600


@pytest.mark.parametrize("metric", METRICS)
def test_cutting_the_tree_is_stopping_the_one_pass(metric):
    cores = ore.drill_cores("rows", metric, True, True, seed=1)
    assert all(ore.cut_spanning_tree(cores, threshold).same for threshold in np.linspace(-1, 1, 41))
    assert adjusted_rand_score(ore.cut_spanning_tree(cores, 0.8).groups, cores.assays["Rock"]) == 1
