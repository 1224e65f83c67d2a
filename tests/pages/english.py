"""Finding the English that is left on a page in Chinese."""

import html
import json
import re
from functools import cache

from prcore.datasets import CATALOGUE, load_dataset
from prcore.display.blocks import Chart, Formula, Printout
from prcore.text import catalogues

WORD = re.compile("[A-Za-z][a-z]{2,}")
NOT_PROSE = re.compile(
    r"(?s)<style>.*?</style>|<pre.*?</pre>|</?[a-z][^<>]*>|```.*?```|`[^`]*`"  # markup and code
    r"|:material/\w+:|:\w+\[|\]\([^)]*\)|\\[A-Za-z]+"  # icons, colours, links and LaTeX
    r"|[\w./-]+\.(?:csv|py|toml|json|png|zip|html|xlsx)\b"  # the names of files
    r"|《[^》]*》"  # and of books
)
MATHS = re.compile(r"(?s)(?<!\\)\$\$.+?\$\$|(?<!\\)\$.+?\$")
NOTATION = {"log", "exp", "max", "min", "sin", "cos", "sign", "sgn", "tanh", "diag", "clip", "net", "means"}
LOWER_CASE_NAMES = {
    "scikit",
    "learn",
    "image",
    "gstat",
    "mvoutlier",
    "pls",
    "dmba",
    "van",
    "der",
    "secrets",
    "zip",
    "xlsx",
    "csv",
}
WORDS_IN_CHARTS = ("name", "text", "tip", "title", "x_title", "y_title")
SHOWN = {"body", "label", "help", "placeholder", "options", "content", "alt", "caption", "page_name", "section_header"}


@cache
def translations():
    entries = catalogues.read(catalogues.file_of("zh"))
    return [text for entry in entries if entry.id for text in catalogues.translations_of(entry)]


@cache
def glosses():
    """Where the translation gives a term's English, in brackets after it."""
    return {gloss for text in translations() for gloss in re.findall("（[A-Za-z][^（）]*）", text)}


def prose_of(text):
    """Without code, formulas (but for their words) or the English that follows a term."""
    text = re.sub("（[A-Za-z][^（）]*）", lambda gloss: "" if gloss[0] in glosses() else gloss[0], text)
    text = MATHS.sub(lambda formula: " ".join(words_in_formula(formula[0])), text)
    text = re.sub(r"\\(?=[^A-Za-z])|\u2060", "", text)  # Markdown's escapes
    return html.unescape(NOT_PROSE.sub(" ", text))


def words_in_formula(latex):
    return re.findall(r"\\text\{([^{}]*)\}", latex)


@cache
def names():
    """Of people, products and companies, such as Fisher and NumPy, which Chinese writes in Latin letters."""
    kept = [text for text in translations() if re.search("[一-鿿]", text) or len(text.split()) == 1]
    credits = [about.credit for about in CATALOGUE.values()]
    texts = [*map(prose_of, kept), *credits, *load_dataset("pharmaceuticals")["Name"]]
    return {word for word in WORD.findall(" ".join(texts)) if word[0].isupper()}


def english_in(texts):
    """Each English word, with the first text that has it."""
    found = {}
    for text in texts:
        for word in WORD.findall(prose_of(text)):
            if word not in names() | NOTATION | LOWER_CASE_NAMES:
                found.setdefault(word, text[:120])
    return found


def texts_of(visit):
    """All that the page says: in Streamlit's elements, in our components and in the charts."""
    for element in (*visit.app.main, *visit.app.sidebar):
        yield from _texts_of_element(getattr(element, "proto", None), element.type)
    for block in visit.lab.blocks if visit.lab else ():
        if isinstance(block, Formula):
            yield from words_in_formula(block.latex)
        elif isinstance(block, Printout):
            yield block.title
        elif isinstance(block, Chart):
            for columns in block.data.values():
                yield from (str(text) for name in WORDS_IN_CHARTS for text in columns.get(name, ()))


def _texts_of_element(proto, kind):
    if proto is None or kind in ("code", "latex"):
        return
    for field, value in proto.ListFields():
        values = list(value) if field.is_repeated else [value]
        if field.message_type:
            for inner in values:
                if hasattr(inner, "ListFields"):
                    yield from _texts_of_element(inner, kind)
        elif field.name in SHOWN:
            yield from map(str, values)
        elif field.name == "json":
            data = json.loads(value)
            words = data.get("words", {}) if isinstance(data, dict) else {}
            yield from (re.sub(r"\{\w+\}", "", text) for text in words.values() if isinstance(text, str))
