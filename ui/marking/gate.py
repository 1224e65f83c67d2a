"""Asking for the class secret. What is typed is compared and then dropped."""

import hashlib
import hmac
import threading
import time

import streamlit as st

from prcore.text.messages import msg, render

PAUSE = 1.0  # seconds for each guess
_LONGEST = 1000  # characters
_one_at_a_time = threading.Lock()  # for the whole server, so that many visits guess no faster than one
_BOX = "marking.typed"
_ADMITTED = "marking.admitted"
_REFUSED = "marking.refused"


def is_secret(typed: str, secret: str) -> bool:
    """It takes as long for a right guess as for any wrong one."""
    with _one_at_a_time:
        time.sleep(PAUSE)
    return hmac.compare_digest(_digest(typed.strip()), _digest(secret))


def admits(secret: str) -> bool:
    """Whether this visit has given the secret. If it has not, the page asks for it."""
    if hmac.compare_digest(st.session_state.get(_ADMITTED, b""), _digest(secret)):
        return True
    with st.form("marking.gate", clear_on_submit=True, border=False, width=420):
        st.text_input(render(msg("Class secret")), type="password", key=_BOX, max_chars=_LONGEST, autocomplete="off")
        st.form_submit_button(render(msg("Open marking")), type="primary", on_click=_try, args=(secret,))
    if st.session_state.pop(_REFUSED, False):
        st.warning(render(msg("That is not the class secret.")), icon=":material/lock:")
    return False


def lock() -> None:
    st.session_state.pop(_ADMITTED, None)


def _try(secret: str) -> None:
    typed = st.session_state.get(_BOX) or ""
    st.session_state[_BOX] = ""
    if is_secret(typed, secret):
        st.session_state[_ADMITTED] = _digest(secret)  # so that a change of secret ends the visit's marking
    else:
        st.session_state[_REFUSED] = True


def _digest(text: str) -> bytes:
    """Texts of any length give digests of one length."""
    return hashlib.sha256(text.encode(errors="replace")).digest()
