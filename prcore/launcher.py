"""The `casebook` command."""

import sys

from prcore.paths import APP


def main() -> None:
    from streamlit.web import cli

    cli.main(["run", str(APP / "streamlit_app.py"), *sys.argv[1:]], prog_name="casebook")
