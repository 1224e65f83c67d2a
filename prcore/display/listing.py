"""The source that "The code" and the report show."""

import inspect
from dataclasses import dataclass
from functools import cache
from typing import Any


@dataclass(frozen=True)
class Listing:
    title: str
    file: str
    source: str


@cache
def source_of(code: Any) -> str:
    return inspect.getsource(code)


def listing_of(code: Any) -> Listing:
    """A module, class or function, or a tuple of them that reads as one listing and is named after the last."""
    parts = code if isinstance(code, tuple) else (code,)
    modules = dict.fromkeys(getattr(part, "__module__", part.__name__) for part in parts)
    return Listing(
        title=parts[-1].__name__.rpartition(".")[2],
        file=", ".join(module.replace(".", "/") + ".py" for module in modules),
        source="\n\n".join(map(source_of, parts)),
    )
