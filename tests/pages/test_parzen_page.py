from tests.pages.visit import Visit


def test_one_sample_is_enough_for_both_estimates():
    assert Visit("parzen", n=1, k=50).finding.startswith("From 1 simulated sample,")


def test_empty_windows_are_explained():
    assert "No window reaches" in Visit("parzen", tab="classifiers", window="box").text
    assert "no other's window" in Visit("parzen", tab="width", window="box").text


def test_drawn_points_need_two_classes_and_no_more():
    assert "Choose another class" in Visit("parzen", tab="classifiers", data="drawn", drawn="A1_1").text
    assert "too few points" in Visit("parzen", tab="classifiers", data="drawn", drawn="A1_1B2_2").finding
