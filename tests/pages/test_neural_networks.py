from tests.pages.visit import Visit


def test_xor_needs_more_than_one_hidden_unit():
    visit = Visit("neural_networks", tab="xor")
    assert "2-5-1 network classifies 4 of 4" in visit.finding and "reached the goal" in visit.finding
    assert "After 50,000 epochs" in visit.set(hidden="1").finding and "maximum number of epochs" in visit.finding


def test_stepping_back_shows_an_earlier_network():
    visit = Visit("neural_networks")
    learned = visit.result.correct
    assert "After 0 epochs" in visit.set(stage=0).finding and visit.result.correct < learned


def test_the_pass_follows_three_classes_through_two_layers():
    visit = Visit("neural_networks", tab="pass", network="data", data="iris", hidden="5-5", sample=150)
    assert "for the target (0, 0, 1)" in visit.finding and "y3 | h10" in visit.text


def test_an_empty_canvas_gets_a_hint():
    assert "no points yet" in Visit("neural_networks", data="drawn").text


def test_the_script_names_the_sample_as_the_page_does():
    visit = Visit("neural_networks", tab="pass", sample=4)
    assert "sample=4," in visit.lab.script and visit.result.activations[0].tolist() == [1, 1]
