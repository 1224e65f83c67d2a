from tests.pages.visit import Visit


def test_an_unsafe_car_is_refused_at_once():
    visit = Visit("trees", tab="id3")
    assert "safety (0.2622 bits), before seats (0.2197 bits)" in visit.finding
    assert "unacceptable after 1 question." in visit.set(safety="low").finding
    assert "It is a leaf" in visit.set(answered=1).finding


def test_rules_name_real_features():
    assert "Petal length (cm) is at most 2.45 | setosa | 50 | 50" in Visit("trees", data="iris").text


def test_a_followed_sample_gives_its_reasons():
    finding = Visit("trees", data="drawn", drawn="A0_0B2_0", sample=2).finding
    assert "Sample 2 meets x₁ > 1, so it is called B." in finding


def test_id3_names_each_feature_once_above_its_branches():
    texts = [
        layer["text"].tolist() for layer in Visit("trees", tab="id3").lab.blocks[0].data.values() if "text" in layer
    ]
    assert texts[-1] == ["Safety?", "Seats?", "Price?", "Upkeep?", "Boot?"] and max(map(len, texts[0])) <= 9
