"""The scripts, styles and pictures in ui/web."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

WEB = Path(__file__).parent / "web"


@cache
def web_file(*names: str) -> str:
    """The text of these files, joined."""
    return "".join((WEB / name).read_text(encoding="utf-8") for name in names)


def component(*names: str) -> Any:
    """A Streamlit component made of these style sheets and scripts. The last script exports it."""
    css, js = (web_file(*(name for name in names if name.endswith(kind))) for kind in (".css", ".js"))
    return st.components.v2.component(names[-1].removesuffix(".js"), js=js, css=css)
