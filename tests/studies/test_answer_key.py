import pandas as pd
import pytest

from prcore import InputError
from prcore.commands.launcher import write_answers
from prcore.io.source import NamedBytes
from prcore.practice.answer_key import read_students
from prcore.practice.checking import check
from prcore.practice.variants import makers, pages_with_questions, variant


@pytest.mark.parametrize(
    "data",
    [
        b"007\n2027002\n",
        b"\xef\xbb\xbfStudent number\r\n007\r\n\r\n 2027002 \r\n",
        b"Class 3;;\nNo.;Name;Student ID\n1;A B;007\n2;C D;2027002\n",
        "姓名\t学号\n甲\t007\n乙\t2027002\n".encode("utf-16"),
    ],
)
def test_reads_class_lists_as_teachers_save_them(data):
    assert read_students(NamedBytes("class.csv", data)) == ["007", "2027002"]


@pytest.mark.parametrize("students", [["A B", "C D"], ["2027001"]])
def test_no_student_is_taken_for_a_heading(students):
    assert read_students(NamedBytes("class.txt", "\n".join(students).encode())) == students


def test_asks_which_column_when_it_cannot_tell():
    with pytest.raises(InputError, match="several columns"):
        read_students(NamedBytes("class.csv", b"1,2027001\n2,2027002\n"))


def test_every_answer_in_the_key_passes_the_check(tmp_path):
    (tmp_path / "class.txt").write_text("007\n2027002\n")
    write_answers([str(tmp_path / "class.txt"), "-o", str(tmp_path / "key.csv")])
    key = pd.read_csv(tmp_path / "key.csv", dtype=str, keep_default_na=False)
    assert len(key) == 2 * sum(len(makers(page)) for page in pages_with_questions())
    for student, page, position, answer, _ in key.itertuples(index=False):
        question = variant(page, list(makers(page))[int(position) - 1], student)
        assert check(question, answer.removeprefix("'")).right  # the apostrophe stops "-1; 2" being a formula


def test_a_missing_file_gets_a_message(tmp_path, capsys):
    with pytest.raises(SystemExit):
        write_answers([str(tmp_path / "absent.txt")])
    assert "absent.txt" in capsys.readouterr().err


def test_a_list_without_students_gets_a_message():
    with pytest.raises(InputError, match="nothing under “Student ID”"):
        read_students(NamedBytes("class.csv", b"Name,Student ID\n"))
