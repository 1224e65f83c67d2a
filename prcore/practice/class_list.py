"""Finding the student numbers in a teacher's class list. A key made from the wrong column would be wrong throughout."""

import re
from dataclasses import dataclass

from prcore.errors import InputError
from prcore.io.source import Source
from prcore.io.tables import name_key, read_table
from prcore.practice.variants import student_key
from prcore.text.lists import quoted
from prcore.text.messages import msg, plural

HEADING_ROWS = 10  # titles may come first
_OWNER = r"(student|stud|matric\w*|candidate|reg|registration|roll|enrol\w*|admission)"
STUDENT_NUMBER = rf"{_OWNER}('s)?[\W_]*(numbers?|num|no|nr|ids?|#)\W*|sid|.{{0,4}}[学學][号號].{{0,4}}"
ANY_NUMBER = r"ids?([\W_]*(numbers?|no))?\W*|numbers?|no\W*|#|students?|[序编編][号號]"
NAME = r"((student|full)[\W_]*)?names?|.{0,4}姓名"


@dataclass(frozen=True)
class Column:
    position: int  # from 1
    heading: str  # "" if it has none
    students: list[str]  # as written, leading zeros and all

    def is_headed(self, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, self.heading, re.IGNORECASE))

    @property
    def counts_rows(self) -> bool:
        return self.students == [str(row) for row in range(1, len(self.students) + 1)]

    @property
    def could_be_numbers(self) -> bool:
        """Each cell has a digit, and no two are alike."""
        if self.counts_rows or len(set(self.students)) < len(self.students):
            return False
        return all(re.search(r"\d", cell) for cell in self.students)


@dataclass(frozen=True)
class ClassList:
    column: Column
    students: list[str]  # each once

    def __str__(self) -> str:
        if self.column.heading:
            source = msg("column {n}, “{heading}”", n=self.column.position, heading=self.column.heading)
        else:
            source = msg("column {n}", n=self.column.position)
        return plural(
            "Read {n} student from {column}: {students}.",
            "Read {n:,} students from {column}: {students}.",
            len(self.students),
            column=source,
            students=quoted(self.students, most=3),
        )


def read_class_list(source: Source, column: str | None = None) -> ClassList:
    """Students one to a line, or in a column of a table. `column` is its heading, or its position from 1."""
    table = read_table(source, header_row=0)
    if table.found.get("separator") == " ":  # the spaces inside names
        table = read_table(source, header_row=0, separator="\t")
    columns = _columns([cells.tolist() for _, cells in table.raw.items()], column)
    chosen = _named_column(table.name, columns, column) if column else _plain_choice(table.name, columns)
    if not chosen.students:
        raise InputError(
            msg(
                "{file} has nothing under “{heading}”. Add a row for each student.",
                file=table.name,
                heading=chosen.heading,
            )
        )
    by_key: dict[str, str] = {}
    for student in chosen.students:
        by_key.setdefault(student_key(student), student)
    return ClassList(chosen, list(by_key.values()))


def _columns(grid: list[list[str]], wanted: str | None) -> list[Column]:
    row = _heading_row(grid, wanted)
    columns = []
    for position, cells in enumerate(grid, 1):
        heading = "" if row is None else cells[row]
        body = cells if row is None else cells[row + 1 :]
        columns.append(Column(position, heading, [cell for cell in body if cell]))
    return columns


def _heading_row(grid: list[list[str]], wanted: str | None) -> int | None:
    rows = list(zip(*grid, strict=True))[:HEADING_ROWS]
    patterns = [STUDENT_NUMBER, f"{ANY_NUMBER}|{NAME}"]
    if wanted and not wanted.isdecimal():
        patterns.insert(0, re.escape(wanted.strip()))
    for pattern in patterns:
        for row, cells in enumerate(rows):
            if any(re.fullmatch(pattern, cell, re.IGNORECASE) for cell in cells):
                return row
    # A heading that is not known here still shows as words above a column of numbers.
    for column in grid:
        has_digit = [bool(re.search(r"\d", cell)) for cell in column]
        if len(column) > 1 and not has_digit[0] and all(has_digit[1:]):
            return 0
    return None


def _named_column(file: str, columns: list[Column], wanted: str) -> Column:
    for column in columns:
        if wanted == str(column.position) or name_key(wanted) == name_key(column.heading):
            return column
    raise InputError(
        msg("{file} has no column “{wanted}”. It has {columns}.", file=file, wanted=wanted, columns=_names(columns))
    )


def _plain_choice(file: str, columns: list[Column]) -> Column:
    """The only column, or the only one headed as student numbers, or else the only one that could hold them."""
    if len(columns) == 1:
        return columns[0]
    headed = [column for column in columns if column.is_headed(STUDENT_NUMBER)]
    if len(headed) == 1:
        return headed[0]
    possible = [column for column in columns if column.could_be_numbers]
    if not headed and len(possible) == 1 and possible[0].is_headed(ANY_NUMBER):
        return possible[0]
    raise InputError(
        msg(
            "{file} has several columns, and it is not clear which holds the student numbers. Choose one of {columns} "
            "with --column, or give it the heading “Student number”.",
            file=file,
            columns=_names(columns),
        )
    )


def _names(columns: list[Column]) -> str:
    return quoted((column.heading or column.position for column in columns), most=20)
