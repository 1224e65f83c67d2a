"""An experiment's settings: each has a stable id, lives in the link, and can be hidden by a lesson link.

Tabs of one page that use the same id share the setting. Text in a link that a control could not have
produced gives the default.

What stays out of the link follows from where the data came from. While an experiment uses a visitor's own data,
all its settings do, whether their controls come before the data or after.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import Generic, TypeVar

from prcore.studies.script import Call
from ui.link import Link

Value = TypeVar("Value")


@dataclass(frozen=True)
class Kind(Generic[Value]):
    """The values that a control allows, and how they are written."""

    parse: Callable[[str], Value]  # raises ValueError or KeyError for text that is not allowed
    write: Callable[[Value], str] = str  # for the link
    describe: Callable[[Value], str] = str  # for the report
    shape: object = None  # its range or its options
    measurement: bool = False  # whether the reader may type any number at all


class Origin(IntEnum):
    """Where data came from. An experiment that uses data of several origins has the highest."""

    BUNDLED = 0
    PUBLIC = 1  # a table in the course's folder or in the link
    VISITOR = 2  # uploaded, pasted or typed in a grid


class Secrecy(Enum):
    AS_THE_DATA = 0
    NEVER = 1
    ALWAYS = 2


@dataclass
class Provenance:
    """An experiment's origin. A widget holds this, so that it can ask once the whole experiment has run."""

    origin: Origin = Origin.BUNDLED

    def withholds(self, secrecy: Secrecy) -> bool:
        """Whether a setting stays out of the link."""
        if secrecy is Secrecy.AS_THE_DATA:
            return self.origin is Origin.VISITOR
        return secrecy is Secrecy.ALWAYS


@dataclass
class Carried:
    """Private settings that follow the reader from page to page."""

    page: str | None = None  # where they were last read
    texts: dict[str, str] = field(default_factory=dict)


class Settings:
    def __init__(self, link: Link, id: str) -> None:
        self.link = link
        self.id = id
        self.settings: dict[str, tuple[str, str]] = {}  # id: (label, value in words), for the report
        self.kept: set[str] = set()  # the ids that hold the reader's data, which Reset leaves alone
        self.withheld: dict[str, str] = {}  # id: text, of settings in use that only the data keeps out of the link
        self.table_menu = ""  # the id of the menu that offers tables
        self._provenance = Provenance()
        self._secrecy = Secrecy.AS_THE_DATA  # of the controls being made
        self._secrecies: dict[str, Secrecy] = {}
        self._measurements: set[str] = set()  # ids
        self._subject = ""
        self._carried: Carried | None = None

    def uses(self, origin: Origin) -> None:
        """Record that the experiment uses data of this origin."""
        self._provenance.origin = max(self._provenance.origin, origin)

    @property
    def bundled(self) -> bool:
        """If not, the data's names are a user's words, which are neither translated nor read as Markdown."""
        return self._provenance.origin is Origin.BUNDLED

    @property
    def private(self) -> bool:
        return self._provenance.origin is Origin.VISITOR

    def is_private(self, call: Call) -> bool:
        """Whether a study's result is for this visitor alone.

        A call may hold the visitor's files, or else plain values that the page took from them or from typed words.
        """
        return call.holds_private_file or self.private or Secrecy.ALWAYS in self._secrecies.values()

    @property
    def shareable(self) -> dict[str, str]:
        """The labels of the controls that a link may hide, by id."""
        open_ids = [id for id, secrecy in self._secrecies.items() if not self._provenance.withholds(secrecy)]
        return {id: label for id, (label, _) in self.settings.items() if id in open_ids}

    def key(self, id: str) -> str:
        return f"{self.link.page}.{self.id}.{id}"

    def hides(self, id: str) -> bool:
        return id in self.link.hidden and not self.asks_about_own_data

    @property
    def asks_about_own_data(self) -> bool:
        """Whether the controls being made are about the visitor's data, which no teacher can set for them."""
        return self.private and bool(self._subject)

    def read(
        self, id: str, default: Value, parse: Callable[[str], Value], write: Callable[[Value], str] = str
    ) -> Value:
        """A setting's value. One that was made before an upload stands during it, and the other way round."""
        if self._subject:
            self.link.turn_to(id, self._subject)
        if self._carried:
            self._carry(id, self._carried)
        with suppress(ValueError, KeyError):
            value = parse(self.link.private[id])
            if self._secrecy is not Secrecy.ALWAYS:
                self.withheld[id] = write(value)
            return value
        with suppress(ValueError, KeyError):
            return parse(self.link.public[id])
        return default

    def settle(self) -> None:
        """Once the experiment has run: if it used no visitor's data, its settings can enter the link.

        Each is then a value that anyone could choose, unless it may be a measurement of one of the visitor's samples.
        """
        if self.private:
            return
        for id in self.withheld.keys() - self._measurements:
            self.link.set(id, self.withheld.pop(id))

    def note(self, id: str, label: str, value: str) -> None:
        """Record a setting for the report, and as one that a lesson link may hide."""
        self.settings[id] = (label, value)
        self._secrecies[id] = self._secrecy

    def mover(self) -> Callable[[Mapping[str, str]], None]:
        """For a button's callback: a function that sets controls, each to its text."""
        link = self.link
        withholds = self._withholding()
        return lambda texts: link.move(texts, withholds())

    def tie(
        self, id: str, label: str, default: Value, kind: Kind[Value], draw: Callable[[str, Value], object]
    ) -> Value:
        """Tie a widget to a setting. `draw` must give the widget both the key and the value that it is handed."""
        value = self.read(id, default, kind.parse, kind.write)
        self.note(id, label, kind.describe(value))
        if kind.measurement:
            self._measurements.add(id)
        link = self.link
        withholds = self._withholding()
        write = kind.write

        def on_move(moved: Value) -> None:
            link.set(id, write(moved), withholds())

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

    def openly(self) -> AbstractContextManager[None]:
        """The controls made inside offer nothing of a visitor's own, so they are always in the link."""
        return self._with_secrecy(Secrecy.NEVER)

    def privately(self) -> AbstractContextManager[None]:
        """The controls made inside take a visitor's own words or measurements, so they are never in the link."""
        return self._with_secrecy(Secrecy.ALWAYS)

    @contextmanager
    def carrying(self, carried: Carried) -> Iterator[None]:
        """The controls made inside are private, and take the values that they last had on any page."""
        self._carried = carried
        try:
            with self.privately():
                yield
        finally:
            self._carried = None
        carried.page = self.link.page

    @contextmanager
    def _with_secrecy(self, secrecy: Secrecy) -> Iterator[None]:
        outer = self._secrecy
        self._secrecy = secrecy
        try:
            yield
        finally:
            self._secrecy = outer

    def _withholding(self) -> Callable[[], bool]:
        """It does not hold the experiment, which would keep its results in memory."""
        provenance = self._provenance
        secrecy = self._secrecy
        return lambda: provenance.withholds(secrecy)

    def _carry(self, id: str, carried: Carried) -> None:
        source = self.link.private
        target = carried.texts
        if carried.page not in (None, self.link.page):
            source, target = target, source
        target.pop(id, None)
        if id in source:
            target[id] = source[id]
