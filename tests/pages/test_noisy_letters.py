from tests.pages.visit import Visit


def test_clean_letters_are_all_read():
    assert "26 of these 26 letters rightly, and 100.0%" in Visit("noisy_letters").set(noise=0.0).finding


def test_a_blank_pad_gets_a_hint():
    assert "The pad is blank" in Visit("noisy_letters", tab="draw", pad="0" * 35).text


def test_too_many_letters_give_hebb_a_spurious_state():
    visit = Visit("noisy_letters", tab="recall", stored="A,B,C,D,E,F,G,H", letter="C")
    assert "the stored letter C" in visit.finding
    assert "spurious state" in visit.set(rule="hebb").finding and "fail to hold" in visit.finding


def test_leaving_the_diagonal_reaches_a_stored_pattern():
    visit = Visit("noisy_letters", tab="neurons")
    assert "(0, 0), a spurious state" in visit.finding
    assert "(1, −1), a stored pattern" in visit.set(a2=0.75).finding


def test_a_letter_that_was_never_stored_is_said_to_be_so():
    assert "From A, which is not stored" in Visit("noisy_letters", tab="recall", letter="A").finding
