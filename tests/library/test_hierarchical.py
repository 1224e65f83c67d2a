import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

from prcore import Hierarchical, InputError
from prcore.cluster.dendrogram import outline
from prcore.cluster.hierarchical import LINKAGES, join_nearest
from prcore.cluster.one_pass import one_pass
from prcore.cluster.similarity import METRICS, similarity_matrix
from prcore.cluster.spanning_tree import cut_below, maximum_spanning_tree


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("shape", [(300, 6), (80, 50), (40, 1), (20, 3), (2, 3)])
def test_tree_is_scipys_even_far_from_the_origin(linkage, shape):
    X = np.random.default_rng(0).normal(size=shape) + 1e6
    model, theirs = Hierarchical(2, linkage).fit(X), hierarchy.linkage(X - 1e6, linkage)
    assert model.tree_ == pytest.approx(theirs)
    assert adjusted_rand_score(model.labels_, hierarchy.fcluster(theirs, 2, "maxclust")) == 1


@pytest.mark.parametrize("linkage", LINKAGES[:3])
@pytest.mark.parametrize("metric", METRICS[1:])
def test_angles_are_scipys(linkage, metric):
    X = np.random.default_rng(1).normal(1, size=(60, 7))
    assert Hierarchical(3, linkage, metric).fit(X).tree_ == pytest.approx(hierarchy.linkage(X, linkage, metric))


@settings(deadline=None, max_examples=150)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=40),
    st.sampled_from(LINKAGES),
    st.sampled_from([1, 20]),
)
def test_ties_give_a_valid_tree_that_keeps_equal_points_together(points, linkage, copies):
    model = Hierarchical(len(set(points)), linkage).fit(np.tile(points, copies) / 3)
    assert hierarchy.is_valid_linkage(model.tree_) and model.tree_[-1, 3] == len(points)
    assert adjusted_rand_score(model.labels_, [4 * a + b for a, b in points]) == 1


def test_a_table_too_large_is_refused():
    with pytest.raises(InputError, match="at most 25,000 points"):
        Hierarchical(2, "average").fit(np.arange(30_000.0)[:, None])


@pytest.mark.parametrize("leaves", [5, 100])
def test_outline_orders_leaves_as_scipy_does(leaves):
    tree = hierarchy.linkage(np.random.default_rng(2).normal(size=(40, 2)), "average")
    drawn, order = outline(tree, leaves), hierarchy.leaves_list(tree)
    assert len(drawn.sizes) == min(leaves, 40)
    assert all(m in part for m, part in zip(drawn.members, np.split(order, drawn.sizes.cumsum()[:-1]), strict=True))


@pytest.mark.parametrize("metric", METRICS)
def test_one_pass_spanning_tree_and_single_linkage_agree(metric):
    X = np.random.default_rng(3).normal(size=(15, 5))
    s = similarity_matrix(X, metric)
    joins = [look for look in one_pass(s) if look.action != "skip"]
    links, strengths = maximum_spanning_tree(s)
    assert {(look.a, look.b) for look in joins} == {tuple(sorted(link)) for link in links.tolist()}
    assert (2 - strengths).sum() == pytest.approx(minimum_spanning_tree(np.triu(2 - s, 1)).sum())
    for k in range(1, 15):
        groups = cut_below(links, strengths, np.sort(strengths)[k - 1])
        assert adjusted_rand_score(groups, Hierarchical(k, "single", metric).fit_predict(X)) == 1


def test_one_pass_names_its_four_actions():
    s = similarity_matrix(np.array([[0], [1], [2.5], [10], [12]]), "euclidean")
    assert [look.action for look in one_pass(s)] == ["start", "add", "start", "skip", "merge"]


@pytest.mark.parametrize("linkage", LINKAGES)
def test_the_plain_loop_makes_scipys_joins(linkage):
    X = np.random.default_rng(4).normal(size=(120, 2))
    distances = cdist(X, X)
    assert join_nearest(distances, linkage) == pytest.approx(hierarchy.linkage(X, linkage))
    assert (distances == cdist(X, X)).all()
