import pytest

from tests.pages.visit import Visit


def test_stepping_from_the_start():
    visit = Visit("adaboost", step=0)
    assert "each of the 120 samples weighs 0.00833" in visit.finding
    assert visit.set(step=1).finding.startswith("Round 1: the learner cuts x")
    assert "0 of 120 samples wrong" in visit.set(step=30).finding


@pytest.mark.parametrize(
    ("drawn", "words"),
    [
        ("A0_0B2_0", "this one is perfect"),
        ("A0_0B0_1A1_1B1_0", "No weak learner does better than chance"),
        ("A0_0A0_0B0_0", "no further learner beat chance"),
        ("A0_0", "Choose another class"),
    ],
)
def test_says_why_boosting_stopped(drawn, words):
    assert words in Visit("adaboost", data="drawn", drawn=drawn).text
    Visit("adaboost", tab="networks", data="drawn", drawn=drawn).assert_sound()


def test_a_stump_with_one_answer_is_not_said_to_cut():
    visit = Visit("adaboost", step=3)
    assert visit.result.weak.values.min() == visit.result.weak.values.max()
    assert "says B everywhere" in visit.finding and "tilts the whole vote" in visit.text
