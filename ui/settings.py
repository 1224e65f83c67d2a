"""An experiment's settings: each has a stable id, lives in the link, and can be hidden by a lesson link.

Tabs of one page that use the same id share the setting. Text in a link that a control could not have
produced gives the default.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from ui.link import Link

Value = TypeVar("Value")


@dataclass(frozen=True)
class Kind(Generic[Value]):
    """The values that a control allows, and how they are written."""

    parse: Callable[[str], Value]  # raises ValueError or KeyError for text that is not allowed
    write: Callable[[Value], str] = str  # for the link
    describe: Callable[[Value], str] = str  # for the report
    shape: object = None  # its range or its options


class Settings:
    def __init__(self, link: Link, id: str) -> None:
        self.link = link
        self.id = id
        self.private = False  # set once an upload is in use: later settings may name its contents
        self._own_names = False
        self.settings: dict[str, tuple[str, str]] = {}  # id: (label, value in words), for the report
        self.shareable: dict[str, str] = {}  # id: label
        self.kept: set[str] = set()  # the ids that hold the reader's data, which Reset leaves alone
        self._subject = ""

    @property
    def own_names(self) -> bool:
        """Whether the data's names are a user's words, which are neither translated nor read as Markdown."""
        return self._own_names or self.private

    @own_names.setter
    def own_names(self, value: bool) -> None:
        self._own_names = value

    def key(self, id: str) -> str:
        return f"{self.link.page}.{self.id}.{id}"

    def hides(self, id: str) -> bool:
        return not self.private and id in self.link.hidden

    def read(
        self, id: str, default: Value, parse: Callable[[str], Value], write: Callable[[Value], str] = str
    ) -> Value:
        """A setting's value. One that was made before an upload stands during it, and the other way round."""
        if self._subject:
            self.link.turn_to(id, self._subject)
        with suppress(ValueError, KeyError):
            value = parse(self.link.private[id])
            if not self.private:
                self.link.set(id, write(value))  # it is a value that anyone could choose, so it tells nothing
            return value
        with suppress(ValueError, KeyError):
            return parse(self.link.public[id])
        return default

    def note(self, id: str, label: str, value: str) -> None:
        """Record a setting for the report, and as one that a lesson link may hide."""
        self.settings[id] = (label, value)
        if not self.private:
            self.shareable[id] = label

    def tie(
        self, id: str, label: str, default: Value, kind: Kind[Value], draw: Callable[[str, Value], object]
    ) -> Value:
        """Tie a widget to a setting. `draw` must give the widget both the key and the value that it is handed."""
        value = self.read(id, default, kind.parse, kind.write)
        self.note(id, label, kind.describe(value))
        link = self.link
        private = self.private
        write = kind.write

        def on_move(moved: Value) -> None:
            link.set(id, write(moved), private)

        if not self.hides(id):
            widget = link.widgets.showing(self.key(id), (kind.shape, self._subject), value, on_move)
            draw(widget.key, value)
        return value

    @contextmanager
    def about(self, subject: str) -> Iterator[None]:
        """The controls made inside belong to a subject, such as a file: they go and come back with it."""
        outer = self._subject
        self._subject = f"{outer}/{subject}"
        try:
            yield
        finally:
            self._subject = outer

    def about_columns(self, names: Iterable[str]) -> AbstractContextManager[None]:
        """As `about`, for a table. A corrected table with the same columns keeps the settings."""
        return self.about(str(hash(frozenset(names))))

    @contextmanager
    def openly(self) -> Iterator[None]:
        """The controls made inside offer nothing of a visitor's own, so they are always in the link."""
        private = self.private
        self.private = False
        try:
            yield
        finally:
            self.private = private
