"""The menu."""

from copy import copy
from functools import cache

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from prcore.errors import InputError
from prcore.notation import plain
from prcore.paths import APP
from prcore.text.messages import render
from ui import language
from ui.assets import web_file
from ui.course import course
from ui.topics import HOME, Topic


def navigate() -> StreamlitPage:
    """Draw the menu, and return the page that the visitor asked for."""
    # Without an icon of our own, the browser would fetch each page's from Google.
    st.set_page_config(page_icon=web_file("icon.svg"), layout="wide", initial_sidebar_state=240)
    try:
        settings = course()
    except InputError as mistake:  # stop, or a misspelt `uploads = false` would leave uploads on
        language.choose(None)
        st.navigation([_page(HOME)], position="hidden")
        st.error(render(plain(mistake)), icon=":material/error:")
        st.stop()
    language.choose(settings.language)
    home = _page(HOME)
    # Streamlit serves the default page at / alone, so /home needs a page of its own to lead there.
    alias = st.Page(lambda: st.switch_page(home), url_path=HOME.stem, title=render(HOME.title), visibility="hidden")
    menu = {"": [home, alias]}
    for section, topics in settings.sections.items():
        menu[render(section)] = [_page(topic) for topic in topics]
    st.session_state["navigated"] = True
    page = st.navigation(menu, expanded=True)
    st.html(f"<style>{web_file('language_page.css')}</style>")
    language.switch(page.url_path)
    return page


def ensure_navigation() -> None:
    """On a new server, Streamlit runs a deep-linked page without the main script: put the menu up."""
    if not st.session_state.get("navigated"):
        navigate()
        st.rerun()


def _page(topic: Topic) -> StreamlitPage:
    return copy(_described_page(topic, render(topic.label)))  # Streamlit marks the one that may run


@cache
def _described_page(topic: Topic, title: str) -> StreamlitPage:
    """Made once, since Streamlit looks for the page's file and checks its icon."""
    path = APP / "pages" / f"{topic.stem}.py"
    url_path = "start" if topic is HOME else topic.stem
    return st.Page(path, title=title, icon=f":material/{topic.icon}:", url_path=url_path, default=topic is HOME)
