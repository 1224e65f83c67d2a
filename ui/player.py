"""Play and Pause for a step-through. The server draws each step, so the link and the working follow it."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from prcore.text.messages import msg, rendered
from ui.assets import component

_WORDS = {"play": msg("Play"), "pause": msg("Pause"), "start": msg("To the start")}


def player(place: DeltaGenerator, key: str, step: int, last: int, go_to: Callable[[int], None]) -> None:
    """Draw it after the step's result. The browser then asks for steps no faster than the server can show them."""

    def on_go() -> None:
        wanted = st.session_state.get(key, {}).get("go")  # the reader may have left the tab meanwhile
        if isinstance(wanted, dict) and isinstance(wanted.get("step"), int):
            go_to(wanted["step"])

    data = {"step": step, "last": last, "words": rendered(_WORDS)}
    with place:
        component("forms.css", "player.css", "work_elements.js", "player.js")(key=key, data=data, on_go_change=on_go)
