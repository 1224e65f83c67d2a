from tests.pages.visit import Visit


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
