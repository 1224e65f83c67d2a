import pytest

from prcore import InputError
from prcore.practice.checking import check
from prcore.practice.question import Draw, Question
from prcore.practice.variants import variant


def verdict(answer, typed):
    return check(Question("", answer, "", [(0.5, "Half.")] if isinstance(answer, float) else []), typed)


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        *(
            (0.25, text)
            for text in ("0.25", "0,25", "25%", "25 %", "1/4", " 1 / 4 ", ".25", "２５％", "0。25", "p = 2.5e-1")
        ),
        *((1640.47, text) for text in ("1640", "1,640.47", "$1,640", "1 640,5", "1.640,47", "1.6e3")),
        (0.053333, "0.053"),
        *((664.2, text) for text in ("660", "664", "6.6e2")),
        (1640.47, "1,600"),
        (-996.0, "-1000"),
        (0.304, "0.3"),
        (0.304, "30%"),
        ((664.2, 0.304), "660; 0.3"),
        (-1.2345, "−1.2"),
        (0.0, "0"),
        (7, "7.0"),
        *(((1.5, -2.0), text) for text in ("1.5; -2", "(1.5, -2)", "1,5 -2", "[3/2,-2]", "1,5; −2", "1.5，-2")),
    ],
)
def test_accepts_the_ways_people_write_numbers(answer, typed):
    assert verdict(answer, typed).right


@pytest.mark.parametrize(
    ("answer", "typed", "hint"),
    [
        (0.25, "0.3", ""),
        (0.25, "0", ""),
        (0.25, "0.26", "close"),
        (0.25, "25", "% sign"),
        (0.25, "-0.25", "sign"),
        (0.25, "1/2", "Half."),
        (0.053333, "0.05", ""),
        (400, "401", ""),
        (664, "660", ""),
        (664.2, "670", "close"),
        (664.2, "700", ""),
        (664.2, "659", "close"),
        ((1.5, -2.0), "-2; 1.5", ""),
    ],
)
def test_refuses_near_misses_with_a_hint(answer, typed, hint):
    assert not verdict(answer, typed).right and hint in verdict(answer, typed).hint


@pytest.mark.parametrize("typed", ["", "a quarter", "1/0", "nan", "inf", "1e999", "9**9**9", "1 2"])
def test_text_that_is_no_number_is_no_attempt(typed):
    with pytest.raises(InputError, match="Type a number"):
        verdict(0.25, typed)


def test_a_rounded_answer_that_is_also_a_usual_mistake_is_in_doubt():
    assert verdict(0.504, "0.5").doubtful and not verdict(0.504, "0.5").right
    assert verdict(0.504, "0.504").right and not verdict(0.25, "0.5").doubtful


def test_a_vector_needs_all_its_numbers():
    with pytest.raises(InputError, match="3 numbers"):
        verdict((1.0, 2.0, 3.0), "1; 2")


def test_a_student_has_one_variant_however_they_type_their_name():
    assert (
        len({variant("medical_diagnosis", "posterior", name).prompt for name in ("AB 123", " ab123", "ＡＢ１２３")})
        == 1
    )


def test_the_dice_are_the_same_on_every_server():
    draw = Draw("2027001")
    assert [draw.integer(0, 999) for _ in range(3)] == [477, 696, 859]
