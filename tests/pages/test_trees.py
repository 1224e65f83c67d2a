import numpy as np
import pytest

from tests.pages.visit import Visit, lesson_step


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


def test_lesson_impurity_and_gain():
    visit = lesson_step("trees", "impurity")
    assert "no split yet. The 10 samples have an impurity of 0.5" in visit.finding
    assert "No | 3 + 5 | 0.4688" in visit.set(tried=2).text
    visit = lesson_step("trees", "gain")
    assert "0.494 on the other. Its gain is 0.0556" in visit.finding
    assert "best threshold so far is 4.5, with a gain of 0.333" in visit.set(tried=9).finding
    gains = visit.set(feature=2).lab.calls[0][1].gains
    assert gains.max() < 0.333 and gains[-1] == pytest.approx(0.056, abs=5e-4)


def test_lesson_the_second_split_is_in_one_box():
    visit = lesson_step("trees", "again")
    assert "misclassifies 1 of" in visit.finding and "Its true class is A" in visit.finding
    assert "misclassifies 0 of its 10 samples. Sample 7 has x₁ > 4.5 and x₂ > 5.5" in visit.set(splits=2).finding


def test_lesson_a_whole_tree_errs_only_where_samples_coincide():
    visit = lesson_step("trees", "overfit")
    assert "misclassifies 15 of its 120" in visit.finding
    assert "With 26 leaves, the tree misclassifies 1 of" in visit.set(depth="None").finding
    frame = visit.lab.data()
    assert frame.groupby(["x₁", "x₂"])["Class"].nunique().max() == 2


def test_lesson_pruning_takes_small_leaves_first():
    visit = lesson_step("trees", "prune")
    assert "test error is 22.0%. The lowest test error is 11.3%" in visit.finding
    *_, pruned, whole = visit.lab.calls[0][1].trees
    lost = set(map(frozenset, map(whole.rows_at, np.flatnonzero(whole.is_leaf))))
    lost -= set(map(frozenset, map(pruned.rows_at, np.flatnonzero(pruned.is_leaf))))
    assert min(map(len, lost)) == 1 and pruned.threshold[0] == whole.threshold[0]


def test_lesson_a_large_forest_beats_one_tree():
    visit = lesson_step("trees", "forest")
    assert "test error of 26.4%. One tree has 15.7%" in visit.finding
    assert "test error of 2.3%" in visit.set(trees=100).finding


def test_step_throughs_start_with_one_leaf():
    assert "With 1 leaf, the tree misclassifies 60 of its 120" in Visit("trees", splits=0).finding
    fit = Visit("trees", tab="regression", levels=0).result
    assert fit.leaves == 1 and fit.training_error == pytest.approx(fit.y[fit.training].std())
