import numpy as np

from prcore.studies.ore.cores import groups_after
from tests.pages.visit import Visit, lesson_step


def test_stepping_names_each_action():
    visit = Visit("ore", pair=1)
    assert "**start**" in visit.finding and "Simulated" in visit.text
    assert "That is all of them" in visit.set(pair=len(visit.lab.calls[0][1].looks)).finding


def test_the_map_says_what_the_survey_is():
    visit = Visit("ore", tab="map")
    assert "with 67 sites, is richest in nickel: a median of 164 mg/kg" in visit.finding
    assert "not of ore" in visit.text


def test_single_linkage_on_the_elements_lists_the_reference_joins():
    text = Visit("ore", tab="tree", objects="columns", method="single").text
    assert "Ni | Cu | 0.9500" in text and "S | 5 elements | 0.1438" in text


def test_more_clusters_than_elements_gets_a_hint_about_elements():
    assert "6 elements cannot make 8 clusters" in Visit("ore", tab="map", objects="columns", k=8).text


def test_no_link_is_labelled_with_the_threshold_that_cuts_it():
    visit = Visit("ore", tab="spanning", threshold=0.95)
    just_below = [strength for strength in visit.result.strengths if 0.945 <= strength < 0.95]
    graph = visit.lab.blocks[0]
    labels = [text for columns in graph.data.values() for text in columns.get("text", ()) if "." in text]
    assert just_below and len(labels) == 11
    assert sum(float(label.replace("−", "-")) < 0.95 for label in labels) == visit.result.links_cut


def test_lone_elements_are_not_said_to_overlap_or_to_be_largest():
    link = {"objects": "columns", "k": 6}
    assert Visit("ore", tab="tree", **link).finding.endswith("Each is alone in its cluster.")
    assert Visit("ore", tab="profiles", **link).finding.startswith("No cluster is larger")


def rocks_in_groups(cores, k):
    """The rocks of each group, when k are left."""
    groups = groups_after(cores.joins[: 12 - k], 12)
    return sorted(sorted(set(np.array(cores.rocks)[groups == j])) for j in set(groups))


def test_lesson_sulphur_makes_the_distance():
    cores = lesson_step("ore", "units").lab.calls[0][1]
    squares = (cores.values[2] - cores.values[11]) ** 2
    assert cores.values[[2, 11], 4:].tolist() == [[37_800, 13.4], [21_300, 24.4]]
    assert squares[4] > 0.99 * squares.sum() and cores.rocks[2] == cores.rocks[11]


def test_lesson_a_pair_within_a_group_is_skipped():
    visit = lesson_step("ore", "one_pass").set(pair=4)
    cores = visit.lab.calls[0][1]
    assert "Samples 6 and 7" in visit.finding and "**skip**" in visit.finding
    assert [(look.a + 1, look.b + 1) for look in cores.looks[:3]] == [(6, 9), (8, 10), (7, 9)]
    assert rocks_in_groups(cores, 4) == [[rock] for rock in sorted(set(cores.rocks))]


def test_lesson_distance_finds_the_ore_and_correlation_the_rock():
    visit = lesson_step("ore", "correlation")
    assert ["barren gabbro", "barren peridotite"] in rocks_in_groups(visit.lab.calls[0][1], 2)
    visit.set(alike="correlation")
    assert ["barren gabbro", "ore in gabbro"] in rocks_in_groups(visit.lab.calls[0][1], 2)


def test_lesson_the_spanning_tree():
    assert (
        "3 links weaker than λ = 0.8. The cut leaves 4 groups"
        in lesson_step("ore", "spanning_tree").set(link=12).finding
    )
    cut = lesson_step("ore", "elements").set(objects="columns").result
    assert set(cut.pairs[cut.strengths.argmax()]) == {"Cu", "S"} and cut.strengths.max().round(2) == 0.98
    assert "Cr" in cut.pairs[cut.strengths.argmin()]


def test_lesson_the_deep_soil_has_little_nickel():
    visit = lesson_step("ore", "survey")
    assert "Cluster 3, with 67 sites" in visit.finding and "68.9%" in visit.finding and "46.8%" in visit.finding
    assert "194 sites, is richest in nickel: a median of 31.9" in visit.set(layer="C horizon").finding
    assert visit.result.share_alike < 0.6 and visit.set(layer="moss").result.share_alike > 0.8
