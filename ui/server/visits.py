"""Who is here, and clearing up after those who have left.

It reaches Streamlit's sessions and stores through interfaces that are not public.
"""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit import config, runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequestType
from streamlit.runtime.state.session_state import STREAMLIT_INTERNAL_KEY_PREFIX
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

LATE_REPORTS = 10  # seconds for which a browser may still report a move of a widget that has left the page


@dataclass
class _Visit:
    session: AppSession
    seen: float  # when it was last known to be connected
    gone: dict[str, float] = field(default_factory=dict)  # when each of its widgets was found to have left the page


_visits: dict[str, _Visit] = {}


def current() -> str:
    """The id of the visit that this thread serves."""
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""


def note() -> None:
    """Watch the present visit from now on."""
    if config.get_option("global.appTest"):
        return
    if session := runtime.get_instance().get_app_session(current()):
        visit = _visits.setdefault(session.id, _Visit(session, 0.0))
        visit.seen = time.monotonic()


def forget_old_widgets() -> None:
    """After a run. Streamlit would keep each widget that a visit has ever drawn, and each step of Play draws one."""
    visit = _visits.get(current())
    if visit is None:
        return
    state = visit.session.session_state
    known = state._new_widget_state.widget_metadata
    present = state._new_widget_state.states.keys() | state._old_state.keys()
    gone = [id for id in known if _owner(id) not in present]
    now = time.monotonic()
    visit.gone = {id: visit.gone.get(id, now) for id in gone}
    keys = state._key_id_mapper
    for id, since in visit.gone.items():
        if now - since > LATE_REPORTS:
            known.pop(id, None)
            key = keys._id_key_mapping.pop(id, "")
            if keys.get_id_from_key(key) == id:
                keys._key_id_mapping.pop(key, None)


def _owner(id: str) -> str:
    """A component's events come through a second widget, which holds no value between them."""
    return id.removeprefix(f"{STREAMLIT_INTERNAL_KEY_PREFIX}_").removesuffix("__events")


def absence(id: str) -> float:
    """The seconds since a visit lost its connection, or 0 while it has one."""
    visit = _visits.get(id)
    if visit is None:
        return 0.0
    if runtime.get_instance().is_active_session(id):
        visit.seen = time.monotonic()
        return 0.0
    return time.monotonic() - visit.seen


def end_abandoned() -> None:
    """Streamlit drops a visit only when another ends, so a quiet server would keep its uploads for good."""
    for id in list(_visits):
        if absence(id) > st.get_option("server.disconnectedSessionTTL"):
            end(id)


def end(id: str) -> None:
    """Drop everything of a visit, unless its browser has just come back."""
    server: Any = runtime.get_instance()

    def close() -> None:
        if id in _visits and not server.is_active_session(id):
            session = _visits.pop(id).session
            server.close_session(id)
            session.shutdown()  # in case its time was up, and Streamlit could no longer find it
            session.session_state.clear()

    server.stopped.get_loop().call_soon_threadsafe(close)  # the thread on which browsers reconnect


def give_way_to_click() -> None:
    """Start the page again if its reader has clicked. Within a fragment, Streamlit would first let this run end."""
    context: Any = get_script_run_ctx(suppress_warning=True)
    if context and context.script_requests._state is ScriptRequestType.RERUN:
        st.rerun(scope="fragment" if context.fragment_ids_this_run else "app")


def cap_arrivals() -> None:
    """Make Streamlit's limit on one file hold for all that a visit sends at once.

    It holds any number of files until the last has come. When they now pass the limit, those so far are dropped.
    """
    store: Any = runtime.get_instance().uploaded_file_mgr
    add_file = store.add_file

    def add_within_limit(session_id: str, file: UploadedFileRec) -> None:
        waiting = [*store.file_storage.get(session_id, {}).values(), file]
        if sum(len(each.data) for each in waiting) > st.get_option("server.maxUploadSize") * 2**20:
            store.remove_session_files(session_id)
        add_file(session_id, file)

    store.add_file = add_within_limit


def release_uploads(file_ids: Iterable[str]) -> None:
    """Delete the present visit's files from Streamlit's own store."""
    context: Any = get_script_run_ctx()
    for file_id in file_ids:
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def withdraw_downloads() -> None:
    """Let go of the download buttons of earlier runs, each of which keeps that run's files and results alive."""
    store = runtime.get_instance().media_file_mgr
    store.clear_session_refs()
    store.remove_orphaned_files()


def take_over_downloads() -> Callable[[], None]:
    """Returns the chore that deletes downloads, each at the second call after it was made.

    Streamlit would do that chore after every run of anybody's page. So in a busy class a download would be gone
    before a slow line could fetch it, and on a quiet server it would stay for good.
    """
    store: Any = runtime.get_instance().media_file_mgr
    delete_downloads = store.remove_orphaned_files

    def release_buttons() -> None:
        with store._lock:
            store._remove_orphaned_deferred_callables()

    store.remove_orphaned_files = release_buttons
    return delete_downloads
