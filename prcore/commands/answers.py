"""`casebook answers`: write each student's practice answers, for the teacher."""

import argparse
import sys
from pathlib import Path

from prcore.errors import InputError
from prcore.io.csv_out import to_csv
from prcore.practice.answer_key import answer_key
from prcore.practice.class_list import read_class_list
from prcore.text.messages import msg


def write_answers(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("casebook answers", description="Write each student's practice answers as CSV.")
    parser.add_argument("file", type=Path, help="student numbers: one to a line, or a class list in CSV or Excel")
    parser.add_argument("-o", "--output", type=Path, help="where to write the key (default: standard output)")
    parser.add_argument("-c", "--column", help="the column of student numbers: its heading, or its position from 1")
    given = parser.parse_args(arguments)

    try:
        if given.output and given.output.resolve() == given.file.resolve():
            raise InputError(msg("The key would overwrite the class list. Give -o another name."))
        class_list = read_class_list(given.file, given.column)
        print(class_list, file=sys.stderr)  # standard output may be the key
        key = to_csv(answer_key(class_list.students))
        if given.output:
            given.output.write_bytes(key)
        else:
            sys.stdout.buffer.write(key)
    except (InputError, OSError) as problem:
        parser.exit(1, f"{problem}\n")
