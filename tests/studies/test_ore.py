import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score

from prcore.cluster.one_pass import one_pass
from prcore.cluster.similarity import METRICS, similarity_matrix
from prcore.studies import groups
from prcore.studies.ore import cores as drilled
from prcore.studies.ore import survey
from prcore.studies.ore.cores import ELEMENTS

HUMUS = survey.load_survey("humus")
SITES = groups.prepare_objects(HUMUS, ELEMENTS, True, True, "rows", "euclidean")
JOINING_ORDER = [0.9500, 0.8429, 0.6835, 0.6242, 0.1438]


def test_elements_join_in_the_reference_order():
    s = similarity_matrix(np.log10(HUMUS.frame[list(ELEMENTS)].to_numpy()).T, "correlation")
    joins = [look for look in one_pass(s) if look.action != "skip"]
    assert [look.similarity for look in joins] == pytest.approx(JOINING_ORDER, abs=5e-5)
    assert [ELEMENTS[look.b] for look in joins][:2] == ["Cu", "Co"]
    assert [ELEMENTS[i] for i in joins[2].group] == ["Ni", "Cu", "Co", "As"]
    elements = groups.prepare_objects(HUMUS, ELEMENTS, True, True, "columns", "correlation")
    assert 1 - groups.find_clusters(elements, "single", 2).top.levels == pytest.approx(JOINING_ORDER, abs=5e-5)


def test_ward_finds_the_two_polluted_patches():
    clusters = groups.find_clusters(SITES, "ward", 3)
    assert clusters.sizes.tolist() == [382, 168, 67]
    assert survey.map_sites(HUMUS, clusters).medians[2] == 164
    profiles = groups.profile_clusters(HUMUS, SITES, clusters)
    assert profiles.medians["Ni"][3] == 164 and profiles.greatest.cluster == 3
    assert np.median(pdist(HUMUS.places[clusters.labels == 2])) < 0.6 * np.median(pdist(HUMUS.places))


def test_single_linkage_chains_the_sites():
    assert groups.find_clusters(SITES, "single", 3).sizes[0] > 600


@pytest.mark.parametrize("metric", METRICS)
def test_cutting_the_tree_is_stopping_the_one_pass(metric):
    cores = drilled.drill_cores("rows", metric, True, True, seed=1)
    assert all(drilled.cut_spanning_tree(cores, threshold).same for threshold in np.linspace(-1, 1, 41))
    assert adjusted_rand_score(drilled.cut_spanning_tree(cores, 0.8).groups, cores.assays["Rock"]) == 1


@pytest.mark.parametrize("metric", METRICS)
def test_the_working_gives_each_pairs_similarity(metric):
    cores = drilled.drill_cores("rows", metric, True, True, seed=2)
    for step in range(1, len(cores.looks) + 1):
        pair = drilled.after_pairs(cores, step)
        ratio = pair.numerator / np.prod(pair.denominators)
        assert pair.similarity == pytest.approx(1 - ratio if metric == "euclidean" else ratio)


@pytest.mark.parametrize("metric", METRICS)
def test_a_link_is_cut_just_when_its_label_is_below_the_threshold(metric):
    cores = drilled.drill_cores("rows", metric, True, True, seed=1)
    for threshold in range(-100, 101):
        cut = drilled.cut_spanning_tree(cores, threshold / 100)
        labels = [round(100 * float(f"{label:.2f}")) for label in drilled.rounded_down(cut.strengths)]
        assert [label >= threshold for label in labels] == cut.kept.tolist()
