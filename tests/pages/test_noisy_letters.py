from unittest.mock import patch

import pytest

from prcore import charts
from tests.pages.visit import Visit, lesson_step


def test_clean_letters_are_all_read():
    assert "26 of these 26 letters correctly, and 100.0%" in Visit("noisy_letters").set(noise=0.0).finding


def test_a_blank_pad_gets_a_hint():
    assert "The pad is blank" in Visit("noisy_letters", tab="draw", pad="0" * 35).text


def test_too_many_letters_give_hebb_a_spurious_state():
    visit = Visit("noisy_letters", tab="recall", stored="A,B,C,D,E,F,G,H", letter="C")
    assert "the stored letter C" in visit.finding
    assert "spurious state" in visit.set(rule="hebb").finding and "not stable states" in visit.finding


def test_leaving_the_diagonal_reaches_a_stored_pattern():
    visit = Visit("noisy_letters", tab="neurons")
    assert "(0, 0), a spurious state" in visit.finding
    assert "(1, −1), a stored pattern" in visit.set(a2=0.75).finding


def test_a_letter_that_was_never_stored_is_said_to_be_so():
    assert "A is not stored. From A" in Visit("noisy_letters", tab="recall", letter="A").finding


def test_storing_another_letter_leaves_the_letter_shown():
    visit = Visit("noisy_letters", tab="recall")
    assert "From J," in visit.set(stored=["A", "J", "Y"]).finding
    assert "J is not stored" in visit.set(stored=["A", "Y"]).finding


def test_a_link_without_a_letter_shows_the_first_that_it_stores():
    visit = Visit("noisy_letters", tab="recall", stored="T,E")
    assert "From E," in visit.finding and "From E," in visit.set(stored=["B", "E", "T"]).finding


def test_a_recall_of_one_step_counts_its_steps_in_whole_numbers():
    with patch.object(charts, "plot", wraps=charts.plot) as plot:
        assert Visit("noisy_letters", tab="recall", rule="hebb").lab.calls[0][1].steps == 1
    axis = plot.call_args.kwargs["x"]
    assert axis.format == "d" and list(axis.ticks) == [0, 1]


def test_lesson_every_letter_is_read_long_before_the_goal():
    visit = lesson_step("noisy_letters", "learn")
    assert "After 0 epochs" in visit.finding and visit.result.correct == 1
    now = visit.set(stage=28).result
    assert now.correct == 26 and now.epoch < 90 and now.squared_error > 20 and visit.lab.calls[0][1].n_epochs > 1000


def test_lesson_flips_do_more_harm():
    visit = lesson_step("noisy_letters", "noise")
    assert visit.lab.calls[1][1].accuracy[0.3] == pytest.approx(0.97, abs=0.005)
    assert visit.set(kind="flips").lab.calls[1][1].accuracy[0.3] < 0.4


def wrong_pixels(visit):
    result = visit.lab.calls[0][1]
    return (result.states[0] != result.memory.patterns_[0]).sum()


def test_lesson_the_pixels_vote():
    visit = lesson_step("noisy_letters", "hebb")
    assert wrong_pixels(visit) == 12 and "1 step. It ends at the stored letter T" in visit.set(step=1).finding
    visit = lesson_step("noisy_letters", "energy")
    assert wrong_pixels(visit) == 16 and "the stored letter T" in visit.finding
    assert "the negative of T" in visit.set(noise=0.45).finding and wrong_pixels(visit) == 18


def test_lesson_like_letters_disturb_each_other():
    visit = lesson_step("noisy_letters", "crosstalk")
    assert "0 steps. It ends at the stored letter E" in visit.finding
    assert "spurious state, which differs from E in 1 pixel" in visit.set(stored=["E", "F", "L"]).finding
    patterns = visit.lab.calls[0][1].memory.patterns_
    assert (patterns @ patterns[0]).tolist() == [35, 25, 21]
    assert "the stored letter E" in visit.set(stored=["E", "F", "X"]).finding


def test_lesson_another_design_recalls_the_c():
    visit = lesson_step("noisy_letters", "design")
    assert "spurious" in visit.finding and "the stored letter C" in visit.set(rule="li-michel-porod").finding


def test_two_neurons_can_be_stepped_from_the_start():
    assert "At step 0, your path is at (0.8, 0.8)" in Visit("noisy_letters", tab="neurons", path_step=0).finding
