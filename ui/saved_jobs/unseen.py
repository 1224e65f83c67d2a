"""Asking for a page's settings without drawing anything, to learn the value that each has or would have."""

from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar

from prcore.display.blocks import Block
from ui.experiment import Experiment

Value = TypeVar("Value")


class Nowhere:
    """Stands in for a place on the page. Whatever is drawn in it is dropped."""

    def __getattr__(self, name: str) -> Self:
        return self

    def __call__(self, *arguments: Any, **keywords: Any) -> Self:
        return self


class Unseen(Experiment):
    """It runs studies as the open tab does, from the same cache."""

    is_drawn = False

    def __init__(self, shown: Experiment, tab: str = "") -> None:
        super().__init__(shown.link, tab or shown.id, shown.title)
        self.texts: dict[str, str] = {}  # every setting that was asked for, as a link gives it

    def lay_out(self) -> tuple[Any, Any, Any]:
        return Nowhere(), Nowhere(), Nowhere()

    def hides(self, id: str) -> bool:
        return True

    def show(self, *row: Block) -> None:
        """Nothing is shown."""

    def read(
        self, id: str, default: Value, parse: Callable[[str], Value], write: Callable[[Value], str] = str
    ) -> Value:
        value = super().read(id, default, parse, write)
        self.texts[id] = write(value)
        return value

    def add_if_set(self, ids: Iterable[str]) -> None:
        """For controls that change no model. They are named, since the link may also speak of earlier uploads."""
        texts = self.link.public | self.link.private
        for id in ids:
            if id in texts:
                self.texts.setdefault(id, texts[id])
