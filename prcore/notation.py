"""Writing numbers and users' words into sentences and formulas."""

import math
import re

import numpy as np
from numpy.typing import ArrayLike

from prcore.text.messages import changed


def number(value: float, digits: int = 4) -> str:
    """A number for reading: about `digits` significant figures, and a true minus sign."""
    if math.isinf(value):
        text = "∞" if value > 0 else "-∞"
    elif 10**digits <= abs(value) + 0.5 < 1e12:
        text = f"{value:,.0f}"
    else:
        text = re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.{digits}g}")
    return text.replace("-", "−")


def percent(share: float, decimals: int = 1) -> str:
    return f"{100 * share:.{decimals}f}%".replace("-", "−")


def tex(value: ArrayLike, digits: int = 4) -> str:
    """LaTeX for a number, a vector (as a row in brackets) or a matrix."""
    array = np.asarray(value, dtype=float)
    if array.ndim == 2:
        rows = (" & ".join(tex(cell, digits) for cell in row) for row in array)
        return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
    if array.ndim == 1:
        return "(" + r",\ ".join(tex(cell, digits) for cell in array) + ")"
    text = number(float(array), digits).replace("−", "-").replace(",", "{,}").replace("∞", r"\infty ")
    return re.sub(r"e(-?\d+)", r"\\times 10^{\1}", text)


def term(value: float, digits: int = 4) -> str:
    """LaTeX for a number that follows an operator: in brackets if it has a sign or a power of ten."""
    text = tex(value, digits)
    return f"({text})" if value < 0 or "^" in text else text


def plain(text: object) -> str:
    """Users' words, escaped so that Markdown shows them as they are."""
    return changed(_escape_markdown, text)


def _escape_markdown(text: str) -> str:
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))
    # Streamlit finds links, icons and emoji after it has undone the escapes: a word joiner breaks them.
    return re.sub(r"(\\[:@]|(?<=www))(?=\S)", "\\1\u2060", escaped, flags=re.IGNORECASE)
