"""The `casebook` command: start the app with Streamlit's options, or write an answer key."""

import sys

from prcore.paths import APP


def main() -> None:
    if sys.argv[1:2] == ["answers"]:
        from prcore.commands.answers import write_answers

        return write_answers(sys.argv[2:])
    from streamlit.web import cli

    if sys.argv[1:] in (["--help"], ["-h"]):
        print("casebook [OPTIONS]      start the app\ncasebook answers FILE   write an answer key\n")
        sys.argv[1] = "--help"
    return cli.main(["run", str(APP / "streamlit_app.py"), *sys.argv[1:]], prog_name="streamlit")


if __name__ == "__main__":
    main()
