import pytest

from tests.pages.visit import Visit, lesson_step

SQUARE = "A1_1A-1_-1B1_-1B-1_1"  # both classes have the same mean


def test_the_perceptron_says_why_it_stopped():
    visit = Visit("linear_classifiers", tab="pocket")
    run = visit.lab.calls[1][1]
    assert "no line gets all of samples" in visit.finding and run.errors < run.last_errors
    separable = Visit("linear_classifiers", tab="pocket", data="separable", points=30, passes=1)
    assert "enough passes would get there" in separable.finding


def test_widrow_hoff_on_iris_diverges_and_then_is_slow():
    visit = Visit("linear_classifiers", tab="widrow", data="iris", scaled=0)
    assert "diverge" in visit.finding and "very slow" in visit.set(first_rho=0.01).finding


@pytest.mark.parametrize(
    ("link", "advice"),
    [
        ({}, "press Next until the weights reach the purple"),
        ({"data": "overlapping"}, "have not settled"),
        ({"passes": 1}, "have not settled"),  # these classes are separable, so "never" would be false
        ({"start1": -0.8, "start2": -0.6, "start_b": 1.1}, "Correct for"),  # right from the start: Next does nothing
    ],
)
def test_the_perceptron_promises_the_purple_only_where_it_lies_ahead(link, advice):
    assert advice in Visit("linear_classifiers", **link).advice


def test_a_mistake_that_costs_nothing_is_explained():
    finding = Visit("linear_classifiers", tab="samples", data="drawn", drawn="A1_1B-1_0").finding
    assert "1 of 2 samples wrong, and the perceptron criterion is 0. A sample with a·y = 0" in finding


def test_a_line_that_cannot_be_seen_is_explained():
    assert "no line to draw" in Visit("linear_classifiers", tab="samples", w1=0, w2=0).text
    assert "outside the chart" in Visit("linear_classifiers", tab="samples", w1=0.1, w2=0, b=10).text
    assert "outside the chart" not in Visit("linear_classifiers", tab="samples").text


@pytest.mark.parametrize("drawn", [SQUARE, "A0.1_0.7A0.5_0.3B0.1_0.3B0.5_0.7"])
def test_least_squares_draws_no_line_from_rounding_error(drawn):
    visit = Visit("linear_classifiers", tab="squares", data="drawn", drawn=drawn)
    assert not visit.result.fit.weights.any() and "no line to draw" in visit.text


def test_the_code_is_that_of_the_rule_that_ran():
    assert Visit("linear_classifiers").lab.listings[0].title == "perceptron_pass"
    assert Visit("linear_classifiers", rule="batch").lab.listings[0].title == "batch_step"


def test_the_script_counts_samples_as_the_page_does():
    visit = Visit("linear_classifiers", step=1)
    assert "Sample 1 is on the boundary" in visit.finding and "samples: [1]" in str(visit.result)
    visit = Visit("linear_classifiers", tab="widrow", snapshot=0)
    assert "For sample 1:" in visit.text and "sample: 1\n" in str(visit.result)
    visit = Visit("linear_classifiers", tab="pocket", data="drawn", drawn=SQUARE)
    assert "samples 1, 2, 3 and 4" in visit.finding and "samples: [1 2 3 4]" in str(visit.result)


def test_lesson_on_a_line_set_by_hand():
    visit = lesson_step("linear_classifiers", "line")
    assert "get 3 of 10" in visit.finding and "get 0 of 10" in visit.set(b=-1.0).finding
    visit = lesson_step("linear_classifiers", "criterion")
    assert (visit.result.errors, visit.result.criterion) == (2, 2)
    visit.set(w1=2.0, w2=2.0, b=-4.0)
    assert (visit.result.errors, visit.result.criterion) == (2, 4)


def test_lesson_on_the_perceptron():
    visit = lesson_step("linear_classifiers", "perceptron")
    assert not visit.result.step.after.any()
    assert visit.set(step=1).result.step.after.tolist() == [1, 2, 1] and "1 of 3" in visit.finding
    visit = lesson_step("linear_classifiers", "pocket")
    assert "get 4 wrong" in visit.finding
    assert "After 941 corrections, its best weights get 4 wrong" in visit.set(passes=100).finding


def test_lesson_on_least_squares():
    visit = lesson_step("linear_classifiers", "least_squares")
    assert "0 of 10" in visit.finding and "3 of 16" in visit.set(data="far").finding
    visit = lesson_step("linear_classifiers", "widrow_hoff")
    assert not visit.result.now.weights.any() and "6,000 updates the gap is 0.0074" in visit.finding
    assert "the gap is 0.8." in visit.set(first_rho=0.001).finding
