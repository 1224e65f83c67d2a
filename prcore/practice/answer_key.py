"""Every student's answers, for the teacher."""

import re

import pandas as pd

from prcore.errors import InputError
from prcore.io.source import Source
from prcore.io.tables import read_table
from prcore.practice.checking import written
from prcore.practice.variants import makers, pages_with_questions, variant

# Headings of the column to use, the better first.
_HEADINGS = (
    r"(student|matric\w*|candidate)[\W_]*(numbers?|no|ids?)\W*|ids?|学号|學號",
    r"numbers?|no\W*|students?",
    r"((student|full)[\W_]*)?names?|姓名",
)


def read_students(source: Source) -> list[str]:
    """Student numbers as they are written, leading zeros and all: one to a line, or a column of a class list."""
    table = read_table(source, header_row=0)
    if table.found.get("separator") == " ":  # the spaces inside names
        table = read_table(source, header_row=0, separator="\t")
    columns = [column.tolist() for _, column in table.raw.items()]
    for heading in _HEADINGS:
        for cells in columns:
            for row, cell in enumerate(cells[:10]):
                if re.fullmatch(heading, cell, re.IGNORECASE):
                    if not (students := [cell for cell in cells[row + 1 :] if cell]):
                        raise InputError(f"{table.name} has nothing under “{cell}”. Add a row for each student.")
                    return students
    if len(columns) > 1:
        raise InputError(f"{table.name} has several columns. Put the heading “Student number” above the one to use.")
    return columns[0]


def answer_key(students: list[str]) -> pd.DataFrame:
    rows = []
    for student in dict.fromkeys(students):
        for page in pages_with_questions():
            for position, id in enumerate(makers(page), 1):
                question = variant(page, id, student)
                answer = question.answer if question.choices else written(question.answer).replace("−", "-")
                rows.append((student, page, position, answer, question.prompt))
    return pd.DataFrame(rows, columns=["student", "page", "question", "answer", "prompt"])
