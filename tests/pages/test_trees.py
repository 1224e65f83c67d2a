import pytest

from tests.pages.visit import Visit


def test_an_unsafe_car_is_refused_at_once():
    visit = Visit("trees", tab="id3")
    assert "tests “Safety”, as no feature gains more: 0.2622 bits" in visit.finding and "Seats | 0.2197" in visit.text
    assert "unacceptable after 1 test." in visit.set(safety="low").finding
    assert "It is a leaf" in visit.set(answered=1).finding


def test_rules_name_real_features():
    assert "Petal length (cm) ≤ 2.45 | setosa | 50 | 50" in Visit("trees", data="iris").text


def test_a_followed_sample_gives_its_reasons():
    finding = Visit("trees", data="drawn", drawn="A0_0B2_0", sample=2).finding
    assert "Sample 2 has x₁ > 1, so it is classified as B." in finding


def test_id3_names_each_feature_once_above_its_branches():
    texts = [
        layer["text"].tolist() for layer in Visit("trees", tab="id3").lab.blocks[0].data.values() if "text" in layer
    ]
    assert texts[-1] == ["Safety", "Seats", "Price", "Upkeep", "Luggage"] and max(map(len, texts[0])) <= 9


@pytest.mark.parametrize(("method", "setting"), [("ccp_alpha", "0.004"), ("max_depth", "9")])
def test_a_pruning_setting_stands_when_the_data_change(method, setting):
    visit = Visit("trees", tab="prune", pruning=method, **{method: setting})
    for data in ("moons", "separable", "overlapping"):
        assert visit.set(data=data).lab.settings[method][1].startswith(f"{setting} (")


def test_a_link_may_give_the_price_of_a_leaf_by_its_position():
    visit = Visit("trees", tab="prune", ccp_alpha=3)
    sizes, price = visit.lab.calls[0][1], visit.result.alpha
    assert (price, visit.result.leaves) == (sizes.settings[3], sizes.leaves[3])
    assert visit.set(data="moons").result.alpha == price


def test_no_slider_is_suggested_where_there_is_none():
    visit = Visit("trees", tab="prune", data="drawn", drawn="A1_1A1_1B1_1B1_1")
    assert not visit.app.select_slider and not any("slider" in caption.value for caption in visit.app.caption)


def test_one_point_in_each_class_cannot_be_pruned():
    Visit("trees", tab="prune", data="drawn", drawn="A0_0B2_0").assert_sound("only one point")
