"""The `casebook` command: start the app, write an answer key, or update the translations."""

import os
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

from prcore.paths import APP

_USAGE = """\
casebook [OPTIONS]                 start the app
casebook answers FILE              write an answer key
casebook translations [LANGUAGE]   update the translations, or start one
"""


def main() -> None:
    if sys.argv[1:2] == ["answers"]:
        from prcore.commands.answers import write_answers

        return write_answers(sys.argv[2:])
    if sys.argv[1:2] == ["translations"]:
        from prcore.commands import translations

        return translations.main(sys.argv[2:])
    from streamlit.web import cli

    if sys.argv[1:] in (["--help"], ["-h"]):
        print(_USAGE)
        sys.argv[1] = "--help"
    if not _address_is_configured():
        # By name, since the browser keeps students' drafts under the address, and 127.0.0.1 would be another.
        os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    return cli.main(["run", str(APP / "streamlit_app.py"), *sys.argv[1:]], prog_name="streamlit")


def _address_is_configured() -> bool:
    """Whether one of Streamlit's own files of settings says where to listen."""
    for folder in (Path.home(), Path.cwd()):
        with suppress(OSError, ValueError):
            settings = tomllib.loads((folder / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
            if "address" in settings.get("server", {}):
                return True
    return False


if __name__ == "__main__":
    main()
