"""The `casebook` command: start the app with Streamlit's options, or write an answer key."""

import argparse
import sys
from pathlib import Path

from prcore.errors import InputError
from prcore.paths import APP


def main() -> None:
    if sys.argv[1:2] == ["answers"]:
        return write_answers(sys.argv[2:])
    from streamlit.web import cli

    if sys.argv[1:] in (["--help"], ["-h"]):
        print("casebook [OPTIONS]      start the app\ncasebook answers FILE   write an answer key\n")
        sys.argv[1] = "--help"
    return cli.main(["run", str(APP / "streamlit_app.py"), *sys.argv[1:]], prog_name="streamlit")


def write_answers(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("casebook answers", description="Write each student's practice answers as CSV.")
    parser.add_argument("file", type=Path, help="student numbers: one to a line, or a class list in CSV or Excel")
    parser.add_argument("-o", "--output", type=Path, help="where to write the key (default: standard output)")
    given = parser.parse_args(arguments)

    from prcore.io.csv_out import to_csv
    from prcore.practice.answer_key import answer_key, read_students

    try:
        if given.output and given.output.resolve() == given.file.resolve():
            raise InputError("The key would overwrite the class list: give -o another name.")
        key = to_csv(answer_key(read_students(given.file)))
        (given.output.write_bytes if given.output else sys.stdout.buffer.write)(key)
    except (InputError, OSError) as problem:
        parser.exit(1, f"{problem}\n")


if __name__ == "__main__":
    main()
