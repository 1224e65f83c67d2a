from tests.pages.visit import Visit


def test_stepping_names_each_action():
    visit = Visit("ore", pair=1)
    assert "**start**" in visit.finding and "Simulated" in visit.text
    assert "That is all of them" in visit.set(pair=len(visit.lab.calls[0][1].looks)).finding


def test_the_map_says_what_the_survey_is():
    visit = Visit("ore", tab="map")
    assert "with 67 sites, is richest in nickel: a median of 164 mg/kg" in visit.finding
    assert "not of ore" in visit.text


def test_single_linkage_on_the_elements_lists_the_reference_joins():
    text = Visit("ore", tab="tree", objects="columns", method="single").text
    assert "Ni | Cu | 0.9500" in text and "S | 5 elements | 0.1438" in text


def test_more_clusters_than_elements_gets_a_hint_about_elements():
    assert "6 elements cannot make 8 clusters" in Visit("ore", tab="map", objects="columns", k=8).text


def test_no_link_is_labelled_with_the_threshold_that_cuts_it():
    visit = Visit("ore", tab="spanning", threshold=0.95)
    just_below = [strength for strength in visit.result.strengths if 0.945 <= strength < 0.95]
    graph = visit.lab.blocks[0]
    labels = [text for columns in graph.data.values() for text in columns.get("text", ()) if "." in text]
    assert just_below and len(labels) == 11
    assert sum(float(label.replace("−", "-")) < 0.95 for label in labels) == visit.result.links_cut


def test_lone_elements_are_not_said_to_overlap_or_to_be_largest():
    link = {"objects": "columns", "k": 6}
    assert Visit("ore", tab="tree", **link).finding.endswith("Each is alone in its cluster.")
    assert Visit("ore", tab="profiles", **link).finding.startswith("No cluster is larger")
