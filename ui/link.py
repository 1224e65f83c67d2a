"""A page's settings, as the text that its URL carries.

Streamlit's own binding would put labels in the URL, and knows nothing of hidden controls.
"""

from dataclasses import dataclass, field

import streamlit as st

MAX_SETTINGS = 100
MAX_LENGTH = 4000  # of one setting; the most points that a canvas takes need less


@dataclass
class Link:
    page: str
    public: dict[str, str] = field(default_factory=dict)  # only what differs from the defaults
    private: dict[str, str] = field(default_factory=dict)  # settings about an upload: never in the URL
    shown: dict[str, object] = field(default_factory=dict)  # each widget's value when last drawn

    @property
    def hidden(self) -> list[str]:
        """The ids of the controls that a teacher's link hides."""
        return [name for name in self.public.get("hide", "").split(",") if name]

    def publish(self) -> None:
        if st.query_params.to_dict() != self.public:
            st.query_params.from_dict(self.public)


def open_link(page: str) -> Link:
    """The page's settings: those in the URL or, on coming back to it by the menu, those left there."""
    links: dict[str, Link] = st.session_state.setdefault("links", {})
    link = links.setdefault(page, Link(page))
    if st.query_params or st.session_state.get("page") == page:
        given = list(st.query_params.to_dict().items())[:MAX_SETTINGS]
        link.public = {name: text for name, text in given if len(text) <= MAX_LENGTH}
    st.session_state["page"] = page
    return link
