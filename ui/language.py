"""Each visitor's language: the link's or the switch's, or else the course's, or else the browser's."""

from contextlib import suppress
from gettext import NullTranslations

import streamlit as st
from babel import Locale, UnknownLocaleError
from streamlit.delta_generator import DeltaGenerator

from prcore.text.catalogues import SOURCE_LANGUAGE, catalogue_of, translated_languages
from prcore.text.messages import msg, render
from prcore.text.reader import ENGLISH, language
from ui.assets import component
from ui.server import visits

KEY = "lang"  # in a link
_SWITCH = "language_switch"


def offered() -> list[str]:
    return list(dict.fromkeys([SOURCE_LANGUAGE, *translated_languages()]))


def nearest(tag: str | None) -> str | None:
    """The language on offer for a tag such as zh-CN, if there is one."""
    codes = {code.lower(): code for code in offered()}
    wanted = (tag or "").lower().replace("-", "_")
    return codes.get(wanted) or codes.get(wanted.partition("_")[0])


def choose(default: str | None) -> None:
    """Settle the language of this run, and of the visit's fragments, dialogs and callbacks until the next."""
    if asked := nearest(st.query_params.get(KEY)):
        st.session_state["language_asked"] = asked
    code = st.session_state.get("language_asked") or nearest(default) or nearest(st.context.locale) or SOURCE_LANGUAGE
    st.session_state["language"] = code
    language.set(catalogue_of(code))


def in_link() -> dict[str, str]:
    """What a link needs, to open in this language. English that nobody asked for is left to the next browser."""
    code = st.session_state.get("language", SOURCE_LANGUAGE)
    if code == SOURCE_LANGUAGE and "language_asked" not in st.session_state:
        return {}
    return {KEY: code}


def has_just_switched() -> bool:
    """Whether the switch asked for this run."""
    return bool(st.session_state.pop("language_switched", False))


def lasting(key: str) -> str:
    """The key for an expander, which Streamlit would reset when its words change."""
    st.session_state.setdefault("lasting", set()).add(key)
    return key


def page_area() -> DeltaGenerator:
    """Each language has its own, so that the scripts in the browser start again with the new words."""
    return st.container(key=f"page_in_{st.session_state['language']}")


def switch(page: str) -> None:
    """The switch. It also gives the page its `lang`, and keeps the language in the address without adding history."""

    def take_pick() -> None:
        if picked := nearest(str(st.session_state[_SWITCH].picked)):
            st.query_params[KEY] = picked
        st.session_state["language_switched"] = True
        for key in st.session_state.get("lasting", set()) & st.session_state.keys():
            st.session_state[key] = st.session_state[key]  # a value that is set goes to whichever widget has the key

    data = {
        "page": page,  # so that the script runs again on each page
        "label": render(msg("Language")),
        "languages": [(code, _own_name(code)) for code in offered()],
        "current": st.session_state["language"],
        "tag": language.tag,
        "link": in_link(),
    }
    component("language.css", "language.js")(key=_SWITCH, data=data, on_picked_change=take_pick, width="content")


def _own_name(code: str) -> str:
    """Such as 中文 for zh."""
    with suppress(ValueError, UnknownLocaleError):
        return Locale.parse(code).display_name or code
    return code


def _of_this_visit() -> NullTranslations:
    return catalogue_of(st.session_state.get("language", SOURCE_LANGUAGE)) if visits.current() else ENGLISH


language.of_new_thread = _of_this_visit
