import pytest

from tests.pages.visit import Visit


def test_stepping_from_the_start():
    visit = Visit("adaboost", step=0)
    assert "each of the 120 samples has the weight 0.00833" in visit.finding
    assert visit.set(step=1).finding.startswith("Round 1: the stump splits x")
    assert "misclassifies 0 of the 120" in visit.set(step=30).finding


@pytest.mark.parametrize(
    ("drawn", "words", "is_hint"),
    [
        ("A0_0B2_0", "this learner is perfect", False),
        ("A0_0B0_1A1_1B1_0", "No weak learner does better than chance", True),
        ("A0_0A0_0B0_0", "no further learner beat chance", False),
        ("A0_0", "Choose another class", True),
    ],
)
def test_says_why_boosting_stopped(drawn, words, is_hint):
    assert words in Visit("adaboost", data="drawn", drawn=drawn).text
    Visit("adaboost", tab="networks", data="drawn", drawn=drawn).assert_sound(words if is_hint else "")


def test_a_stump_with_one_answer_is_not_said_to_split():
    visit = Visit("adaboost", step=3)
    assert visit.result.weak.values.min() == visit.result.weak.values.max()
    assert "gives B everywhere" in visit.finding and "shifts the whole vote" in visit.text
