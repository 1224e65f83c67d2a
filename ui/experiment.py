"""The one object through which a page asks for its controls, runs its study and shows the result."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, ParamSpec, TypeVar

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from prcore.display import blocks
from prcore.display.blocks import Block, Chart, Figure, Figures, Formula, Text
from prcore.display.listing import Listing, listing_of
from prcore.errors import InputError
from prcore.notation import plain
from prcore.studies.script import Call, write_script
from prcore.text.messages import msg, render
from prcore.text.reader import bundled_names
from ui import projector, screen
from ui.controls import Controls
from ui.link import Link
from ui.server import cache, jobs

Settings = ParamSpec("Settings")
Outcome = TypeVar("Outcome")


class Experiment(Controls):
    """Controls go in a narrow panel. Blocks go beside it up to the `finding`, and full width after it."""

    widths = (1.0, 2.75)  # of the panel, and of the main view
    is_drawn = True

    def __init__(self, link: Link, id: str, title: str) -> None:
        column, self.place, self._below = self.lay_out()
        super().__init__(link, id, column.container(gap="xsmall"))
        self.panel_foot = column  # below every other control, for what is seldom needed
        self.shows_finding = True  # what is not shown still goes into a report
        self.shows_working = not link.projected  # and whatever else follows the finding
        self.title = title
        self.aim: str | None = None  # for the report, where the page's own question does not suit the data
        self.blocks: list[Block] = []
        self.seen: list[Block] = []  # those on the screen: a lesson's step may hold some back
        self.calls: list[tuple[Call, Any]] = []  # each with its result
        self.drawn: list[Call] = []  # the figures
        self.sources: list[Any] = []
        self.program: str | None = None  # a student's own, which a report shows in place of the script
        self.hint = ""  # why the experiment stopped before its finding, if it did
        self.data: Callable[[], pd.DataFrame] | None = None

    def lay_out(self) -> tuple[DeltaGenerator, DeltaGenerator, DeltaGenerator]:
        """The panel, the main view, and the place below both."""
        panel, main = st.container(key="experiment").columns(self.widths, gap="medium")
        return panel.container(gap="xsmall"), main, st.container()

    def conduct(self, experiment: Callable[["Experiment"], None]) -> None:
        """Run a tab's function, to its end or to its hint."""
        with self.naming():
            try:
                experiment(self)
            except InputError as problem:
                self.stop(problem)
        self.settle()
        for finish in self.last_of_all:
            finish()

    def naming(self) -> AbstractContextManager[None]:
        """Inside this, the names in bundled data are translated, and those in the reader's own are not."""
        return bundled_names(lambda: self.bundled)

    def run(self, study: Callable[Settings, Outcome], *_: Settings.args, **settings: Settings.kwargs) -> Outcome:
        """Call a quick study function, cached. Settings go by keyword: plain values, or earlier results."""
        return self._call(study, settings, doing=None)

    def run_slow(
        self, doing: str, study: Callable[Settings, Outcome], *_: Settings.args, **settings: Settings.kwargs
    ) -> Outcome:
        """As `run`, in the queue and with a progress bar that says what it is `doing`."""
        return self._call(study, settings, doing)

    def _call(self, study: Callable[..., Any], settings: dict[str, Any], doing: str | None) -> Any:
        call = self._as_call(study, settings)
        store = cache.private() if settings and self.is_private(call) else cache.shared
        key = repr(call)

        def work() -> Any:
            try:
                return study(**settings)
            except InputError as refusal:  # cached too, so that a large, bad file is not read again at every click
                return InputError(str(refusal))

        status = self.place.empty() if doing else None  # always there, so that what follows keeps its place
        if (result := cache.lasting.get(key, store.get(key))) is None:
            result = jobs.run(store, key, work, doing, status) if doing and status else store.get_or_make(key, work)
        if isinstance(result, InputError):
            raise InputError(str(result))
        if not settings:
            cache.lasting[key] = result
        self.calls.append((call, result))
        return result

    def _as_call(self, function: Callable[..., Any], settings: dict[str, Any]) -> Call:
        made_by = {id(result): call for call, result in self.calls}
        return Call(function, {name: made_by.get(id(value), value) for name, value in settings.items()})

    def draw(self, figure: Callable[Settings, Figure], *_: Settings.args, **settings: Settings.kwargs) -> None:
        """Show a figure from `prcore.figures`, which the script then draws too. Settings are as for `run`."""
        self.drawn.append(self._as_call(figure, settings))
        made = figure(*_, **settings)
        self.show(*made if isinstance(made, tuple) else [made])

    def show(self, *row: Block) -> None:
        """Draw blocks, such as charts, side by side."""
        worded = [blocks.in_words(block) for block in row]
        self.blocks += worded
        seen = [block for block in worded if self._is_seen(block)]
        self.seen += seen
        places = self.place.columns(len(seen)) if len(seen) > 1 else [self.place]
        for block, place in zip(seen, places, strict=False):
            screen.draw(projector.enlarged(block) if self.link.projected else block, place)

    def _is_seen(self, block: Block) -> bool:
        style = block.style if isinstance(block, Text) else ""
        if style == "finding":
            return self.shows_finding
        if self.place is self._below:
            return self.shows_finding and (self.shows_working or style == "warning")
        return True

    def chart(self, *charts: Chart) -> None:
        self.show(*charts)

    def text(self, markdown: str) -> None:
        """Words from an upload must go through `notation.plain` first, here and wherever Markdown is read."""
        self.show(Text(markdown))

    def heading(self, markdown: str) -> None:
        self.show(Text(markdown, "heading"))

    def caption(self, markdown: str) -> None:
        self.show(Text(markdown, "note"))

    def warning(self, markdown: str) -> None:
        self.show(Text(markdown, "warning"))

    def figures(self, values: Mapping[str, str]) -> None:
        """A row of headline numbers. Both labels and values are read as Markdown."""
        self.show(Figures(tuple(values.items())))

    def table(
        self,
        data: pd.DataFrame | Mapping[str, Any],
        title: str = "",
        formats: Mapping[str, str] | None = None,
        marked: Any = (),
    ) -> None:
        """Columns of plain text or numbers; an index is not shown.

        `formats` gives a column, or "*" for the rest, a format such as ".1%". `marked` is true for rows to stress.
        """
        self.show(blocks.table(data, title, formats or {}, marked))

    def finding(self, happened: str, to_try: str, with_table: str = "") -> None:
        """One sentence computed from the result, and one line on what to try. It ends the main view.

        Where that line names other data, `with_table` is what to try on the reader's own.
        """
        self.show(Text(happened, "finding"))
        self.suggest(with_table if with_table and not self.bundled else to_try)
        self.place = self._below

    def suggest(self, to_try: str) -> None:
        if not any(map(self.hides, self.settings)):  # or it might name a control that the reader does not have
            self.panel.caption(":material/lightbulb: " + render(msg("**Try:** {suggestion}", suggestion=to_try)))

    def stop(self, problem: InputError) -> None:
        """Say why there is no result."""
        self.hint = str(problem)
        self.place.warning(render(plain(problem)), icon=":material/info:")

    def working(self, explanation: str, formula: str, *with_numbers: str) -> None:
        """A step of the working: what it is, its formula, then the formula with the reader's numbers in it."""
        heading = Text(render(msg("The working")), "heading")
        if not any(isinstance(block, Text) and block == heading for block in self.blocks):
            self.show(heading)
        self.text(explanation)
        for latex in (formula, *with_numbers):
            self.show(Formula(latex))

    def code(self, *sources: Any, data: Callable[[], pd.DataFrame]) -> None:
        """Name the listings of "The code", the method itself first, and what "Data as CSV" downloads.

        Each is a module, class or function, or a tuple of them to show as one listing.
        """
        self.sources, self.data = list(sources), data

    def introduction(self, of_page: Sequence[Text]) -> list[Text]:
        """The page's question and its note on the data, as far as they are true of this experiment."""
        question, *notes = of_page
        if self.aim:
            question = Text(self.aim)
        return [question, *notes] if self.bundled else [question]

    @property
    def script(self) -> str:
        if self.program is not None:
            return self.program
        calls = [call for call, _ in self.calls]
        return write_script(f"{render(self.title)}.", calls, self.drawn, f"{self.link.page}_{self.id}")

    @property
    def listings(self) -> list[Listing]:
        return [listing_of(code) for code in self.sources]


Tabs = Mapping[str, tuple[str, Callable[[Experiment], None]]]  # a stable id: (title, experiment)
