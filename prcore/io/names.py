"""Column names: when two of them mean the same, and which of them announce the classes."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any

_INVISIBLE = re.compile(r"[\x00-\x08\u200b\ufeff]")
_LABEL = re.compile(
    r"y|y ?(?:train|test)|(?:.* )?(?:class(?:es)?|labels?|target|species|diagnosis|outcome|classe|klasse)"
    r"|类别|分类|标签"
)


def fold(word: str) -> str:
    """What is left of a word without its letter case, odd spaces and a final full stop."""
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", word).casefold())
    return " ".join(plain.split()).removesuffix(".") or word


def name_key(name: object) -> str:
    """What two files' names for one column have in common: "Petal width:" is "PETAL_WIDTH"."""
    return fold(str(name).replace("_", " ")).removesuffix(":")


def matching(names: Iterable[Any], known: Collection[Any]) -> dict[Any, Any]:
    """For each name that has one, the known name that it stands for: as written, or else by `name_key`."""
    if len(known) == 0:
        return {}
    by_key = {name_key(name): name for name in known}
    found = {}
    for name in names:
        if name in known:
            found[name] = name
        elif name_key(name) in by_key:
            found[name] = by_key[name_key(name)]
    return found


def names_a_label(name: object) -> bool:
    return bool(_LABEL.fullmatch(name_key(name)))
