"""The menu."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from prcore.errors import InputError
from prcore.notation import plain
from prcore.paths import APP
from ui.assets import web_file
from ui.course import course
from ui.topics import HOME, Topic


def navigate() -> StreamlitPage:
    """Draw the menu, and return the page that the visitor asked for."""
    # Without an icon of our own, the browser would fetch each page's from Google.
    st.set_page_config(page_icon=web_file("icon.svg"), layout="wide", initial_sidebar_state=240)
    try:
        sections = course().sections
    except InputError as mistake:  # stop, or a misspelt `uploads = false` would leave uploads on
        st.navigation([_page(HOME)], position="hidden")
        st.error(plain(mistake), icon=":material/error:")
        st.stop()
    menu = {"": [_page(HOME)]} | {
        section: [_page(topic) for topic in topics if (APP / "pages" / f"{topic.stem}.py").exists()]
        for section, topics in sections.items()
    }
    st.session_state["navigated"] = True
    return st.navigation(menu, expanded=True)


def ensure_navigation() -> None:
    """On a new server, Streamlit runs a deep-linked page without the main script: put the menu up."""
    if not st.session_state.get("navigated"):
        navigate()
        st.rerun()


def _page(topic: Topic) -> StreamlitPage:
    path = APP / "pages" / f"{topic.stem}.py"
    return st.Page(path, title=topic.title, icon=f":material/{topic.icon}:", default=topic is HOME)
