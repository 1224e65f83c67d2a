"""Names of columns and of samples: when two mean the same, and what they say of the classes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any

_INVISIBLE = re.compile(r"[\x00-\x08\u200b\ufeff]")
_LABEL = re.compile(
    r"y|y ?(?:train|test)|(?:.* )?(?:class(?:es)?|labels?|target|species|diagnosis|outcome|classe|klasse)"
    r"|类别|分类|标签"
)
_BEFORE_A_NUMBER = re.compile(r"(.*?)[ ._-]*\(?\d+\)?")  # cat.12, great_dane_3, oak (2)
_FIRST_WORD = re.compile(r"(.+?)[ ._-].*")  # subject01.happy
# What cameras, phones and screenshots call their files, and dates and serial numbers.
_NOT_A_CLASS = re.compile(r"(?:_?img|_?dsc[fn]?|pxl|dji|image|photo|screen ?shot)(?![a-z])|.*\d{6}", re.IGNORECASE)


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


def classes_from_names(names: Sequence[str]) -> list[str | None] | None:
    """The classes of samples named like `cat.0` and `dog.0`, or None if the names give no classes.

    They must give two or more classes of two or more samples, which hold most of the samples that have a word.
    """
    for pattern in (_BEFORE_A_NUMBER, _FIRST_WORD):
        words = [_class_word(pattern, name) for name in names]
        sizes = Counter(word for word in words if word)
        classes = {word for word, size in sizes.items() if size >= 2}
        labelled = sum(sizes[word] for word in classes)
        if len(classes) >= 2 and labelled >= 0.8 * sizes.total():
            return [word if word in classes else None for word in words]
    return None


def _class_word(pattern: re.Pattern[str], name: str) -> str | None:
    found = pattern.fullmatch(name)
    if not found or _NOT_A_CLASS.match(found[1]):
        return None
    return found[1]
