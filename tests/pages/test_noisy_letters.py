from unittest.mock import patch

from prcore import charts
from tests.pages.visit import Visit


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
