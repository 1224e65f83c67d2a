from tests.pages.visit import Visit, lesson_step


def test_the_rule_of_thumb_is_stated_only_where_it_is_broken():
    visit = Visit("strata")
    assert visit.finding.startswith("14 of the 18") and "18 samples for 7 features, or 2.6 for each" in visit.text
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


def test_lesson_on_the_boundary_between_centroids():
    result = lesson_step("strata", "centroid").set(metals=["Co", "Ni"]).result
    first, second = result.centroids
    side = (result.scaled - (first + second) / 2) @ (first - second)
    assert result.regions and ((side > 0) == (result.decided == "Argovian")).all()


def test_lesson_on_scaling_and_distance():
    assert Visit("strata", metals="Co", each=40).finding.startswith("66 of the 80")
    visit = lesson_step("strata", "scaling")
    assert visit.finding.startswith("48 of") and visit.set(scaling="standard").finding.startswith("64 of")
    visit = lesson_step("strata", "mahalanobis")
    assert visit.finding.startswith("65 of") and visit.set(metric="mahalanobis").finding.startswith("73 of")


def test_lesson_on_the_vote():
    visit = lesson_step("strata", "vote")
    assert "classified as Kimmeridgian" in visit.finding
    result = visit.set(k=5).result
    assert [name[0] for name in result.data.y[result.voters]] == list("KAAAK") and result.decision == "Argovian"


def test_lesson_on_choosing_k():
    visit = lesson_step("strata", "choose_k")
    assert visit.result.confusion.diagonal()[[1, 3]].tolist() == [97, 33] and "k = 4, with 235" in visit.finding
    assert visit.set(k=25).result.confusion.diagonal()[[1, 3]].tolist() == [99, 4]
    visit = lesson_step("strata", "compare")
    assert "125 of the 359" in visit.finding and "189 of the 359" in visit.set(rule="centroid").finding
