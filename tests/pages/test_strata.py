from tests.pages.visit import Visit


def test_the_rule_of_thumb_is_stated_only_where_it_is_broken():
    visit = Visit("strata")
    assert visit.finding.startswith("14 of the 18") and "18 samples for 7 metals, or 2.6 for each" in visit.text
    assert "rule of thumb" not in visit.set(each=40).text


def test_two_whole_strata_give_the_known_counts():
    finding = Visit("strata", tab="k", strata="Argovian,Kimmeridgian").set(k=3).finding
    assert "185 of 200" in finding and "The centroids get 163" in finding


def test_low_cobalt_and_nickel_point_to_the_argovian():
    visit = Visit("strata", tab="sample")
    assert (
        "classified as Argovian" not in visit.finding and "classified as Argovian" in visit.set(Co=4.0, Ni=9.0).finding
    )


def test_the_working_names_the_centre_and_scale_in_use():
    visit = Visit("strata", scaling="range")
    assert "lowest value, and $s$ is its range" in visit.text and "scaling is off" in visit.set(scaling="none").text


def test_the_hint_names_a_metal_that_is_on_the_page():
    hints = [caption.value for caption in Visit("strata", tab="sample", metals="Cu,Zn").app.caption]
    assert any("change Cu until" in hint for hint in hints) and not any("(Co)" in hint for hint in hints)
