from pathlib import Path

import pandas as pd
import pytest

from prcore import InputError
from prcore.commands.answers import write_answers
from prcore.io.source import NamedBytes
from prcore.practice.checking import check
from prcore.practice.class_list import read_class_list
from prcore.practice.variants import makers, pages_with_questions, variant

CLASS_LISTS = Path(__file__).parents[1] / "inputs" / "class_lists"


def students_in(text, column=None):
    data = text if isinstance(text, bytes) else text.encode()
    return read_class_list(NamedBytes("class.csv", data), column).students


@pytest.mark.parametrize(
    ("file", "column"),
    [("chinese.csv", "2, “学生学号”"), ("reg_no.csv", "3, “Reg. number”"), ("row_id_first.csv", "2, “Student number”")],
)
def test_takes_the_student_numbers_and_says_from_where(file, column):
    found = read_class_list(CLASS_LISTS / file)
    assert found.students == ["20230001", "20230002"]
    assert str(found) == f"Read 2 students from column {column}: “20230001” and “20230002”."


@pytest.mark.parametrize(
    "data",
    [
        "007\n2027002\n",
        "007\n2027002\n007\n",
        "Matrikel\n007\n2027002\n",
        b"\xef\xbb\xbfStudent number\r\n007\r\n\r\n 2027002 \r\n",
        "Class 3;;\nNo.;Name;Student ID\n1;A B;007\n2;C D;2027002\n",
        "No.,Name,ID\n1,A B,007\n2,C D,2027002\n",
        "Name,Roll No.,Phone\nA B,007,5550101\nC D,2027002,5550102\n",
        "姓名\t学号\n甲\t007\n乙\t2027002\n".encode("utf-16"),
    ],
)
def test_reads_class_lists_as_teachers_save_them(data):
    assert students_in(data) == ["007", "2027002"]


@pytest.mark.parametrize("students", [["A B", "C D"], ["2027001"]])
def test_no_student_is_taken_for_a_heading(students):
    assert students_in("\n".join(students)) == students


@pytest.mark.parametrize(
    ("data", "column"),
    [
        ("1,2027001\n2,2027002\n", "2"),
        ("No.,Name,Matrikel\n1,A,2027001\n2,B,2027002\n", "matrikel"),
        ("ID,Name,Code\n14,A,2027001\n19,B,2027002\n", "Code"),
        ("Nom,Code\nA,2027001\nB,2027002\n", "2"),
        ("Candidate number,Student ID\n5001,2027001\n5002,2027002\n", "Student ID"),
    ],
)
def test_stops_when_unsure_and_takes_the_column_that_it_is_told(data, column):
    with pytest.raises(InputError, match="not clear which"):
        students_in(data)
    assert students_in(data, column) == ["2027001", "2027002"]


def test_never_falls_back_on_row_numbers_or_names():
    data = "No.,Name\n1,A B\n2,C D\n"
    with pytest.raises(InputError, match=r"“No\.” and “Name” with --column"):
        students_in(data)
    assert students_in(data, "Name") == ["A B", "C D"]
    with pytest.raises(InputError, match="no column “Class”"):
        students_in(data, "Class")


def test_every_answer_in_the_key_passes_the_check(tmp_path, capsys):
    (tmp_path / "class.txt").write_text("007\n2027002\n")
    write_answers([str(tmp_path / "class.txt"), "-o", str(tmp_path / "key.csv")])
    assert "2 students from column 1" in capsys.readouterr().err
    key = pd.read_csv(tmp_path / "key.csv", dtype=str, keep_default_na=False)
    assert len(key) == 2 * sum(len(makers(page)) for page in pages_with_questions())
    for student, page, position, answer, _ in key.itertuples(index=False):
        question = variant(page, list(makers(page))[int(position) - 1], student)
        ids = {words: id for id, words in question.choices.items()}
        typed = ids[answer] if ids else answer.removeprefix("'")  # the apostrophe stops "-1; 2" being a formula
        assert check(question, typed).right


def test_a_missing_file_gets_a_message(tmp_path, capsys):
    with pytest.raises(SystemExit):
        write_answers([str(tmp_path / "absent.txt")])
    assert "absent.txt" in capsys.readouterr().err


def test_a_list_without_students_gets_a_message():
    with pytest.raises(InputError, match="nothing under “Student ID”"):
        students_in("Name,Student ID\n")
