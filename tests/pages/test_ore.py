from tests.pages.visit import Visit


def test_stepping_names_each_action():
    visit = Visit("ore", pair=1)
    assert "**start**" in visit.finding and "Simulated" in visit.text
    assert "That is all of them" in visit.set(pair=len(visit.result.looks)).finding


def test_the_map_says_what_the_survey_is():
    visit = Visit("ore", tab="map")
    assert "with 67 sites, is richest in nickel: a median of 164 mg/kg" in visit.finding
    assert "not of ore" in visit.text


def test_single_linkage_on_the_elements_lists_the_reference_joins():
    text = Visit("ore", tab="tree", objects="columns", method="single").text
    assert "Ni | Cu | 0.9500" in text and "S | 5 elements | 0.1438" in text


def test_more_clusters_than_elements_gets_a_hint_about_elements():
    assert "6 elements cannot make 8 clusters" in Visit("ore", tab="map", objects="columns", k=8).text
