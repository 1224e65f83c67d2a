"""The scripts, styles and pictures in ui/web."""

from functools import cache
from pathlib import Path


@cache
def web_file(name: str) -> str:
    return (Path(__file__).parent / "web" / name).read_text(encoding="utf-8")
