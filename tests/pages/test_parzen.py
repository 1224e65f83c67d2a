import pytest

from prcore.studies.parzen.estimates import choose_width, draw
from tests.pages.visit import Visit, lesson_step


def test_one_sample_is_enough_for_both_estimates():
    assert Visit("parzen", n=1, k=50).finding.startswith("From 1 simulated sample,")


def test_empty_windows_are_explained():
    assert "No window reaches" in Visit("parzen", tab="classifiers", window="box").text
    assert "no other sample's window" in Visit("parzen", tab="width", window="box").text


def test_drawn_points_need_two_classes_and_no_more():
    assert "Choose another class" in Visit("parzen", tab="classifiers", data="drawn", drawn="A1_1").text
    assert "too few points" in Visit("parzen", tab="classifiers", data="drawn", drawn="A1_1B2_2").finding


def test_narrow_boxes_report_their_true_error():
    visit = Visit("parzen", tab="plane", window="box", h=0.02)
    assert "true density by 0.031," in visit.finding and "the picture misses some" in visit.text


def test_one_neighbour_has_no_finite_error():
    assert "its average error is infinite" in Visit("parzen", k=1).finding


def test_the_slider_offers_no_more_neighbours_than_there_are_points():
    visit = Visit("parzen", tab="classifiers", data="drawn", drawn="A1_1B2_2A0_3")
    assert visit.control("k").value == 3 and "k = 3" in visit.text


def test_lesson_on_the_height_of_a_window():
    visit = lesson_step("parzen", "one_window")
    peaks = [visit.set(h=h).lab.calls[1][1].values.max() for h in (1.0, 2.0)]
    assert peaks == pytest.approx([0.4, 0.2], abs=2e-3)
    visit = lesson_step("parzen", "add_windows")
    one = visit.lab.calls[1][1].bumps.max()
    assert visit.set(n=5).lab.calls[1][1].bumps.max(axis=1) == pytest.approx([one / 5] * 5, rel=1e-3)


def test_lesson_on_the_width():
    visit = lesson_step("parzen", "width")
    assert "by 0.035" in visit.finding and "by 0.091" in visit.set(h=0.05).finding
    assert "by 0.082" in visit.set(h=2.0).finding
    assert choose_width(draw(n=1000)).nearest_truth == 0.15
    visit = lesson_step("parzen", "choose_width")
    assert "h = 0.6 " in visit.finding and "h = 0.25 " in visit.set(n=200).finding and "the same" in visit.finding


def test_lesson_on_neighbours():
    visit = lesson_step("parzen", "neighbours")
    assert "by 0.041" in visit.finding and "by 0.14" in visit.set(k=2).finding
    visit = lesson_step("parzen", "classify")
    for k, scores in ((15, (0.86, 0.86)), (1, (0.99, 0.77))):
        result = visit.set(k=k).result
        assert (result.training_accuracy, result.held_out_accuracy) == pytest.approx(scores)
