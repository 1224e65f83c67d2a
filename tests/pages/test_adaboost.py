import pytest

from tests.pages.visit import Visit, lesson_step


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


def test_lesson_the_first_stumps_mistakes_get_half_of_the_weight():
    assert "No learner has been trained yet" in lesson_step("adaboost", "stump").finding
    visit = lesson_step("adaboost", "weights")
    now = visit.result
    assert "splits x₂ at 5.5" in visit.finding and visit.lab.data()[now.missed].iloc[:, :2].to_numpy().tolist() == [
        [2, 1],
        [10, 9],
    ]
    assert now.next_weights[now.missed] == pytest.approx(0.25) and now.next_weights[~now.missed] == pytest.approx(
        0.0625
    )


def test_lesson_mistakes_are_weighed_and_then_outvoted():
    visit = lesson_step("adaboost", "vote_weight").set(step=2)
    assert visit.result.missed.sum() == 3 and "vote weight is 0.733. The vote now misclassifies 3" in visit.finding
    visit = lesson_step("adaboost", "vote").set(step=3)
    run = visit.lab.calls[0][1]
    assert visit.result.missed.sum() == 3 and visit.result.vote_mistakes == 0
    assert run.alphas[:3] * run.answers[:3, 1] == pytest.approx([-0.693, 0.733, 1.018], abs=5e-4)


def test_lesson_poor_stumps_make_a_perfect_vote():
    visit = lesson_step("adaboost", "many_rounds")
    assert "error is 30.0%" in visit.finding and visit.lab.calls[0][1].errors.min() > 0.2
    assert "error is 34.1%" in visit.set(step=30).finding and visit.result.vote_mistakes == 0


def test_lesson_wrong_labels_are_learned():
    visit = lesson_step("adaboost", "noise")
    assert "a test error of 2.5%" in visit.finding
    finding = visit.set(noise=20).finding
    assert "training error of 0.0% and a test error of 16.5%" in finding
    assert "round 23, where it was 9.9%" in finding and "46% of the weight" in finding
