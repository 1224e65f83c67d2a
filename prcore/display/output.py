"""What a downloaded script does with its results: it prints them, and saves its figures."""

import sys
import unicodedata
from pathlib import Path

from prcore.display.blocks import Figure
from prcore.display.saving import as_png


def print_result(result: object) -> None:
    """Print, with a stand-in for any character that the console lacks, such as x1 for x₁."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print("".join(_printable(character, encoding) for character in str(result)))


def _printable(character: str, encoding: str) -> str:
    if character.encode(encoding, "ignore"):
        return character
    plainer = unicodedata.normalize("NFKC", character).replace("−", "-")
    return plainer.encode(encoding, "replace").decode(encoding)


def save_figure(figure: Figure, name: str) -> None:
    """Save a figure as name.png or, if it has several parts, as name_1.png, name_2.png and so on."""
    parts = figure if isinstance(figure, tuple) else (figure,)
    for number, part in enumerate(parts, 1):
        path = Path(f"{name}_{number}.png" if len(parts) > 1 else f"{name}.png")
        path.write_bytes(as_png(part))
        print_result(f"Saved {path}")
