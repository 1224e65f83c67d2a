"""What a translation must keep of its source: the placeholders and the formulas."""

import re
import string

_FORMULA = re.compile(r"(?s)(?<!\\)(\$\$.+?\$\$|\$.+?\$)")
_CODE = re.compile(r"(?s)```.*?```|`[^`]*`")
_COMMAND = re.compile(r"\\[A-Za-z]{2,}")
_PLACEHOLDER = r"\{\w+(?::[^{}]*)?\}"
_WORDS_IN_FORMULA = re.compile(rf"(\\text\{{\{{?)((?:[^{{}}]|{_PLACEHOLDER})*)")


def mistake_in(translation: str, source: str) -> str | None:
    """Why a translation cannot stand for its source, or None if it can."""
    ours = _without_words(translation)
    theirs = _without_words(source)
    wanted = _placeholders(theirs)
    if wanted is not None:
        found = _placeholders(ours)
        if found is None:
            return "a brace has no partner"
        if found != wanted:
            return f"the placeholders differ: {' '.join(sorted(found ^ wanted))}"
    our_formulas = _formulas(ours)
    their_formulas = _formulas(theirs)
    if our_formulas != their_formulas:
        return f"the formulas differ: {' '.join(sorted(our_formulas ^ their_formulas))}"
    return None


def _without_words(text: str) -> str:
    r"""The words in a formula's \text{...} are for translating, so only their placeholders are compared."""

    def placeholders_alone(match: re.Match[str]) -> str:
        return match[1] + "".join(sorted(re.findall(_PLACEHOLDER, match[2])))

    return _WORDS_IN_FORMULA.sub(placeholders_alone, text)


def _placeholders(text: str) -> set[str] | None:
    """None if the text is no template, as with some formulas."""
    found = set()
    try:
        for _, name, shape, conversion in string.Formatter().parse(text):
            if name is not None:
                found.add("{" + name + (f"!{conversion}" if conversion else "") + (f":{shape}" if shape else "") + "}")
    except ValueError:
        return None
    return found


def _formulas(text: str) -> set[str]:
    """Those between dollar signs or, in a message that is all LaTeX, the whole. Spaces do not count."""
    text = _CODE.sub("", text)
    formulas = _FORMULA.findall(text)
    if not formulas and _COMMAND.search(text):
        formulas = [text]
    return {"".join(formula.split()) for formula in formulas}
