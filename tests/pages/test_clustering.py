import pytest

from tests.pages.visit import Visit, tabs_of


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"step": 0}, "no point assigned yet"),
        ({"step": 7}, "k-means has finished"),
        ({"start": "corner", "k": 6, "step": 1}, "got none"),
        ({"start": "corner", "k": 6, "step": 2}, "restarted"),
        ({"data": "drawn", "drawn": "A0_0A0_0A1_1"}, "2 distinct points cannot make 3 clusters"),
        ({"tab": "mixture", "data": "drawn", "drawn": "A0_0A1_1A3_0A-2_2A-3_-3A4_4"}, "collapsed"),
        ({"tab": "linkages", "data": "rings", "linkage": "single"}, "hidden classes"),
    ],
)
def test_each_turn_of_events_is_named(link, words):
    assert words in Visit("clustering", **link).text


@pytest.mark.parametrize("tab", tabs_of("clustering"))
@pytest.mark.parametrize(("drawn", "k"), [("A0_0", 1), ("A0_0A1_0", 2), ("A0_0A0_0A0_1A0_2", 3)])
def test_the_fewest_points(tab, drawn, k):
    Visit("clustering", tab=tab, data="drawn", drawn=drawn, k=k).assert_sound()


def test_single_linkage_alone_finds_the_thin_rings():
    visit = Visit("clustering", tab="linkages", data="thin_rings", k=2, linkage="single")
    assert "100 and 100 points, and matches the hidden classes for 100%" in visit.finding
    assert "100%" not in visit.set(linkage="ward").finding


def test_a_spread_moved_for_one_set_of_clouds_leaves_the_others_as_named():
    visit = Visit("clustering", clouds_spread=0.2)
    assert "with spread 0.2," in visit.text and "with spread 1," in visit.set(data="wide").text
