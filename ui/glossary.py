"""Looking up terms in glossary.csv, however they are spelled."""

import csv
import re
import unicodedata
from pathlib import Path

from prcore.text.messages import looked_up, render

_AMERICAN = {"our": "or", "ise": "ize", "isation": "ization", "ising": "izing", "centre": "center", "grey": "gray"}


def look_up(wanted: str) -> list[dict[str, str]]:
    """The entries that hold these words: in any field, such as `variants`, or in the translated meaning."""
    key = _loosely(wanted)
    if len(key) > 3:
        key = key.removesuffix("s")
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8-sig", newline="") as file:
        entries = list(csv.DictReader(file, restval=""))
    for entry in entries:
        entry["translated"] = render(looked_up(entry["meaning"]))
    return [entry for entry in entries if key in _loosely("|".join(entry.values()))]


def _loosely(text: str) -> str:
    """Text without letter case, spaces, hyphens or apostrophes, in American spelling."""
    text = unicodedata.normalize("NFKC", text).casefold()
    for british, american in _AMERICAN.items():
        text = text.replace(british, american)
    return re.sub(r"[\s'’_‐–—-]", "", text)
