import pytest

from tests.pages.visit import Visit, lesson_step, tabs_of


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"step": 0}, "no point is assigned yet"),
        ({"step": 7}, "k-means has finished"),
        ({"start": "corner", "k": 6, "step": 1}, "are empty"),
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
    visit = Visit("clustering", tab=tab, data="drawn", drawn=drawn, k=k)
    if tab == "choose" and k < 3:
        assert "at least three points" in visit.lab.hint
    elif k == 1 and tab in ("starts", "soft", "linkages"):  # their k starts at 2
        assert "1 distinct point cannot make" in visit.lab.hint
    else:
        visit.assert_sound()


def test_single_linkage_alone_finds_the_thin_rings():
    visit = Visit("clustering", tab="linkages", data="thin_rings", k=2, linkage="single")
    assert "100 and 100 points. They match the hidden classes for 200 of the 200" in visit.finding
    assert "200 of the 200" not in visit.set(linkage="ward").finding


def test_a_spread_moved_for_one_set_of_clouds_leaves_the_others_as_named():
    visit = Visit("clustering", clouds_spread=0.2)
    assert "with spread 0.2," in visit.text and "with spread 1," in visit.set(data="wide").text


@pytest.mark.parametrize("tab", ["soft", "linkages"])
def test_points_of_one_class_are_not_scored(tab):
    points = "A0_0A0_1A1_0.5A4_4A4_3A3_3.5A-3_2"
    assert "class" not in Visit("clustering", tab=tab, data="drawn", drawn=points, k=2).text
    assert "hidden classes" in Visit("clustering", tab=tab, data="drawn", drawn=points + "B1_1", k=2).finding


def test_collapsed_mixtures_get_no_bic():
    visit = Visit("clustering", tab="choose", method="mixture", data="overlapping", points=10)
    assert "no BIC for k = 3, 4, 5, 6, 7 and 8" in visit.text and "BIC is lowest at k = 8" not in visit.finding


def test_a_collapse_is_named_at_the_step_that_has_it():
    link = {"tab": "mixture", "data": "drawn", "drawn": "A0_0A1_1A3_0A-2_2A-3_-3A4_4", "em_start": "k-means"}
    assert "collapsed" in Visit("clustering", **link, iteration=0).finding


def test_the_script_counts_points_from_one():
    visit = Visit("clustering", step=3)
    first_changed = visit.result.changed.argmax() + 1
    assert f"Here is point {first_changed}," in visit.text and f"example: {first_changed}\n" in str(visit.result)


def test_the_bic_abstains_when_every_mixture_collapses():
    on_a_line = "A0_0A1_0A3_0A4_0A-2_0A-3_0A2_0"
    visit = Visit("clustering", tab="choose", method="mixture", data="drawn", drawn=on_a_line)
    assert visit.finding.endswith("The BIC cannot choose here.") and "BIC is lowest" not in visit.finding


def test_lesson_assign_and_move():
    visit = lesson_step("clustering", "assign")
    assert visit.result.centres.tolist() == [[7, 6.5], [9, 6]]
    assert visit.set(step=1).result.sizes.tolist() == [6, 2]
    assert visit.result.squared_distances.tolist() == [66.25, 89]
    visit = lesson_step("clustering", "move").set(step=2)
    assert visit.result.centres[0].round(2).tolist() == [3.5, 3.08]
    assert visit.lab.calls[1][1].sse.round(1).tolist() == [203.5, 56.3, 37.4, 19.5, 19.5]


def test_lesson_two_centres_stay_in_the_top_cloud():
    visit = lesson_step("clustering", "bad_start")
    run = visit.lab.calls[1][1]
    assert (run.centres[[0, -1], :, 1] > 0).sum(axis=1).tolist() == [2, 2] and run.sse[-1].round(1) == 237.7
    assert visit.set(start="k-means++").lab.calls[1][1].sse[-1].round(1) == 51.5


def test_lesson_the_sse_falls_without_clusters_too():
    visit = lesson_step("clustering", "choose_k")
    assert visit.result.counts.elbow == 3 and visit.result.counts.silhouettes[2].round(2) == 0.57
    merged = visit.set(clouds_spread=1.5).result.counts
    assert (merged.sse[1:] < merged.sse[:-1]).all()
    assert merged.silhouettes[1:].min() > 0.3 and merged.silhouettes[1:].max() < 0.35


def test_lesson_the_ellipses_narrow_along_the_clouds():
    visit = lesson_step("clustering", "mixture")
    before = visit.result.covariances
    after = visit.set(iteration=len(visit.lab.calls[1][1].likelihoods) - 1).result.covariances
    assert (abs(before[:, 0, 1]) < 0.5 * before[:, 0, 0]).all()
    assert (after[:, 0, 1] < -0.8 * after[:, 0, 0]).all()


def test_lesson_only_single_linkage_finds_the_rings():
    visit = lesson_step("clustering", "linkage").set(linkage="single")
    assert "for 200 of the 200 points" in visit.finding
    assert [each.matches == 200 for each in visit.lab.calls[2][1].each] == [True, False, False, False]


def test_joining_starts_with_every_point_alone():
    visit = Visit("clustering", tab="linkages", data="few", k=2, joining=0)
    assert "each of the 8 points is a cluster of its own" in visit.finding
    assert "After 1 join, 7 clusters are left. The latest two were 2 apart." in visit.set(joining=1).finding
