import numpy as np
import pytest

from tests.pages.visit import Visit, lesson_step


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


def test_lesson_the_bias_slides_an_untrained_neurons_line():
    visit = lesson_step("neural_networks", "one_neuron")
    assert visit.finding.startswith("Before any training, the neuron classifies 2 of 4")
    assert "4 of 4" in visit.set(b=-1.5).finding
    assert visit.result.nets.tolist() == [-1.5, -0.5, -0.5, 0.5]


def test_lesson_the_weights_grow_after_the_last_mistake():
    visit = lesson_step("neural_networks", "downhill")
    assert visit.set(neuron_stage=5).result.correct == 3
    early = visit.set(neuron_stage=6).result
    late = visit.set(neuron_stage=26).result
    assert (early.epoch, early.correct, late.epoch, late.correct) == (7, 4, 1000, 4)
    assert (abs(late.weights) > abs(early.weights)).all() and late.error < early.error / 100


def test_lesson_one_neuron_answers_one_half_to_xor():
    visit = lesson_step("neural_networks", "xor_fails")
    assert visit.result.correct == 3
    end = visit.set(neuron_stage=26).result
    assert end.outputs == pytest.approx(0.5, abs=0.1) and end.error == pytest.approx(0.5, abs=0.01)


def test_lesson_two_hidden_units_make_a_strip():
    visit = lesson_step("neural_networks", "hidden_layer")
    assert visit.result.epoch == 0
    trained = visit.lab.calls[0][1]
    assert "4 of 4" in visit.set(xor_stage=len(trained.epochs) - 1).finding
    first, second = trained.model.network_.layers[0][:, :2]
    assert abs(first @ second) > 0.99 * np.linalg.norm(first) * np.linalg.norm(second)


def test_lesson_an_input_of_zero_changes_no_weight():
    visit = lesson_step("neural_networks", "backward")
    assert [(to, source) for to, source, _, change, _ in visit.result.joins() if change == 0] == [
        ("h1", "x1"),
        ("h2", "x1"),
    ]
    assert r"0.1246 \times (1 - 0.1246) \times \big[0.302 \times 0.0709\big] = 0.00233" in visit.text


def test_lesson_three_units_enclose_a_ring():
    visit = lesson_step("neural_networks", "more_units")
    assert visit.result.correct < 70
    assert [visit.set(hidden=units).result.correct for units in "23"] == [91, 100]


def test_a_neurons_correction_goes_down_the_measured_slope():
    visit = Visit("neural_networks", tab="neuron", data="moons", w1=-2.0)
    learning, now = (result for _, result in visit.lab.calls)
    x, t = learning.inputs[[now.worst - 1]], learning.targets[[now.worst - 1]]
    start = learning.networks[0]
    slopes = [
        (start.moved(nudge).error_on(x, t) - start.moved(-nudge).error_on(x, t)) / 2e-6 for nudge in 1e-6 * np.eye(3)
    ]
    assert now.changes == pytest.approx(-learning.rate * np.array(slopes), rel=1e-5)
