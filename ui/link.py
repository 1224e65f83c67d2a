"""A page's settings, as the text that its URL carries.

Streamlit's own binding would put labels in the URL, and knows nothing of hidden controls.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import streamlit as st

from ui import language
from ui.widgets import Widgets

MAX_SETTINGS = 100
MAX_LENGTH = 4000  # of one setting; the most points that a canvas takes need less


@dataclass
class Link:
    page: str
    public: dict[str, str] = field(default_factory=dict)  # what the reader has set, by id
    private: dict[str, str] = field(default_factory=dict)  # likewise, but kept out of the URL
    widgets: Widgets = field(default_factory=Widgets)
    published: dict[str, str] = field(default_factory=dict)  # what the URL was last told
    aim: str | None = None  # what the heading says in place of the page's question, while other data are in use
    _defaults: dict[str, str] = field(default_factory=dict)  # as last seen, of the settings held steady
    _subjects: dict[str, str] = field(default_factory=dict)  # what a setting is about, by id
    _aside: dict[tuple[str, str], list[str | None]] = field(default_factory=dict)  # by id and subject

    @property
    def hidden(self) -> list[str]:
        """The ids of the controls that a teacher's link hides."""
        return [name for name in self.public.get("hide", "").split(",") if name]

    @property
    def projected(self) -> bool:
        return self.public.get("projector") == "1"

    def set(self, id: str, text: str, private: bool = False) -> None:
        if private:
            self.private[id] = text
        else:
            self.public[id] = text
            self.private.pop(id, None)

    def move(self, texts: Mapping[str, str], private: bool) -> None:
        """A button sets some controls. It was pressed after any move that the browser reports with it."""
        self.widgets.take_moves()
        for id, text in texts.items():
            self.set(id, text, private)

    def reset(self, ids: Iterable[str]) -> None:
        self.widgets.take_moves()
        for id in ids:
            self.private.pop(id, None)
            self._defaults.pop(id, None)
            if id not in self.hidden:
                self.public.pop(id, None)

    def hold_steady(self, id: str, default: object) -> None:
        """For a default that follows another control: once it would move, its earlier value enters the link.

        Entering it any sooner would add to the browser's history at each visit, and so trap the Back button.
        """
        earlier = self._defaults.setdefault(id, str(default))
        if earlier != str(default):
            self.public.setdefault(id, earlier)

    def turn_to(self, id: str, subject: str) -> None:
        """If a setting was about another subject, put it aside and bring back any that was about this one."""
        earlier = self._subjects.get(id, subject)
        self._subjects[id] = subject
        if earlier == subject:
            return
        stores = (self.public, self.private)
        self._aside[id, earlier] = [store.pop(id, None) for store in stores]
        for store, text in zip(stores, self._aside.pop((id, subject), ()), strict=False):
            if text is not None:
                store[id] = text

    def follow(self, settings: dict[str, str]) -> None:
        """Take the settings of a URL. Those that it changes are about whatever else it holds."""
        self.widgets.take_moves()
        for id, text in settings.items():
            if text != self.public.get(id):
                self._subjects.pop(id, None)
                self.private.pop(id, None)
        self.public = settings
        self._defaults.clear()

    def start_over(self, public: dict[str, str], private: dict[str, str]) -> None:
        """Replace every setting, and forget those that were put aside."""
        self.follow(public)
        self.private = private
        self._subjects.clear()
        self._aside.clear()

    def publish(self) -> None:
        self.published = dict(self.public)
        if _in_url() != self.public:
            st.query_params.from_dict(self.public | language.in_link())


def _in_url() -> dict[str, str]:
    """The language belongs to the visit, and not to a page."""
    return {id: text for id, text in st.query_params.to_dict().items() if id != language.KEY}


def open_link(page: str) -> Link:
    """The page's settings: those in the URL or, on coming back to it by the menu, those left there."""
    links: dict[str, Link] = st.session_state.setdefault("links", {})
    link = links.setdefault(page, Link(page))
    given = list(_in_url().items())[:MAX_SETTINGS]
    settings = {id: text for id, text in given if len(text) <= MAX_LENGTH}
    is_same_page = st.session_state.get("page") == page
    may_be_stale = language.has_just_switched() and is_same_page  # the browser may not yet have heard of the last move
    if (settings or is_same_page) and settings != link.published and not may_be_stale:
        link.follow(settings)
    left = links.get(st.session_state.get("page", page))
    if left and left is not link:
        left.widgets.put_away()
    st.session_state["page"] = page
    return link
