"""Journeys through the three pages on linear methods."""

from tests.pages.visit import Visit


def test_thyroid_steps_to_the_end():
    visit = Visit("thyroid")
    assert "sample 2 wrong and reflects its weights: the score goes from −0.591 to 0.591" in visit.finding
    assert "learning machine gets every sample right after 4 corrections in 2 passes" in visit.set(step=5).finding
    assert "0.4212 | 1.7945 | 1.0777" in visit.text


def test_thyroid_diagnosis_follows_the_typed_values_and_is_marked_as_teaching():
    visit = Visit("thyroid", tab="diagnose")
    assert "**hyper**" in visit.finding and "For teaching only" in visit.text
    assert "**normal**" in visit.set(t4=9.0).finding
    assert "so extreme a value of TSH" in visit.set(tsh=150.0).finding


def test_the_perceptron_says_why_it_stopped():
    visit = Visit("linear_classifiers", tab="pocket")
    run = visit.lab.calls[1][1]
    assert "no line gets all of samples" in visit.finding and run.errors < run.last_errors
    assert (
        "more passes would get there"
        in Visit("linear_classifiers", tab="pocket", data="separable", points=30, passes=1).finding
    )


def test_widrow_hoff_on_iris_blows_up_and_then_crawls():
    visit = Visit("linear_classifiers", tab="widrow", data="iris", scaled=0)
    assert "blow up" in visit.finding and "crawls" in visit.set(first_rho=0.01).finding


def test_the_button_turns_the_axis_to_the_peak():
    visit = Visit("fisher", tab="turn")
    next(button for button in visit.app.button if "best angle" in button.label).click()
    assert "100% of its peak" in visit.run().finding


def test_the_perceptron_promises_the_purple_only_where_it_gets_there():
    def advice(**link):
        return next(c.value for c in Visit("linear_classifiers", **link).app.caption if "Try:" in c.value)

    assert "land in the purple" in advice() and "never settle" in advice(data="overlapping")


def test_a_mistake_that_costs_nothing_is_explained():
    finding = Visit("linear_classifiers", tab="samples", data="drawn", drawn="A1_1B-1_0").finding
    assert "1 of 2 samples wrong, and the perceptron criterion is 0. A sample on the line" in finding
