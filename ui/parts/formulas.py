"""Pieces of formulas that several pages write."""

from collections.abc import Sequence

from prcore.notation import term, tex
from prcore.text.messages import changed, msg
from prcore.validation import Array

_SIGNS = {sign: "\\" + sign for sign in "#$%&_{}"} | {"\\": r"\backslash", "^": r"{\wedge}", "~": r"{\sim}"}


def named(name: str, formula: str) -> str:
    """A formula after the name of what it is about."""
    return msg(r"\text{{{name}: }} {formula}", name=in_text(name), formula=formula)


def in_text(name: object) -> str:
    r"""Users' words, escaped for use inside LaTeX's \text{}."""
    return changed(_escape_latex, name)


def _escape_latex(text: str) -> str:
    """The page and the report agree on escapes only outside the text, so it is closed round each special sign."""
    one_line = " ".join(text.split())
    return "".join(rf"}}{_SIGNS[sign]}\text{{" if sign in _SIGNS else sign for sign in one_line)


def first_terms(terms: Sequence[str], total: int) -> str:
    """LaTeX for a sum of `total` terms, of which these are the first."""
    return " + ".join([*terms, r"\cdots"] if total > len(terms) else terms)


def dot_product(a: Array, y: Array | Sequence[float], total: float, name: str = r"a \cdot y") -> str:
    """LaTeX for a·y, three terms to a line."""
    terms = [rf"{term(weight, 3)} \times {term(value, 3)}" for weight, value in zip(a, y, strict=True)]
    lines = [" + ".join(terms[start : start + 3]) for start in range(0, len(terms), 3)]
    rows = r" \\ & {} + ".join(lines)
    return rf"\begin{{array}}{{rl}} {name} = & {rows} = {tex(total)} \end{{array}}"


def long_inner_product(u: Array, x: Array) -> str:
    """LaTeX for uᵀx, with only its first and last terms written out."""
    return rf"{tex(u[0])} \times {term(x[0])} + \dots + {term(u[-1])} \times {term(x[-1])}"
