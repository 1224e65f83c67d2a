"""Each run of a page waits for the floor, and its messages go to the browser together.

Streamlit hands each of a page's sixty or so elements to its event loop as it is made, and the loop lets go of the GIL
after each one that it sends. In a busy class those handovers hold up every page, and a browser draws a page several
times over as its parts come. Changing that takes interfaces of Streamlit that are not public.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from streamlit import runtime
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import RerunData, ScriptRunner, ScriptRunnerEvent
from streamlit.runtime.session_manager import SessionClientDisconnectedError

from ui.server import floor, visits

LONGEST_HOLD = 0.04  # seconds, after which a run that has not ended sends what it has
MOST_AT_ONCE = 150  # messages; Streamlit hangs up on a browser for which 500 are waiting

_UNDER_WAY = (ScriptRunnerEvent.SCRIPT_STARTED, ScriptRunnerEvent.ENQUEUE_FORWARD_MSG)
_COMPLETED = (ScriptRunnerEvent.SCRIPT_STOPPED_WITH_SUCCESS, ScriptRunnerEvent.FRAGMENT_STOPPED_WITH_SUCCESS)


class Burst:
    """What a visit's runs have done that the event loop has not yet been told of."""

    def __init__(self) -> None:
        self._held: deque[Callable[[], None]] = deque()
        self._is_due = False

    def add(self, session: AppSession, tell: Callable[[], None], is_last: bool) -> None:
        self._held.append(tell)
        if is_last:
            session._call_soon_on_event_loop(self.release)
        elif not self._is_due:
            self._is_due = True
            session._call_soon_on_event_loop(partial(self._release_later, session))

    def _release_later(self, session: AppSession) -> None:
        session._event_loop.call_later(LONGEST_HOLD, self.release)

    def release(self) -> None:
        self._is_due = False
        while self._held:
            tell = self._held.popleft()
            tell()


_bursts: WeakKeyDictionary[AppSession, Burst] = WeakKeyDictionary()
_STREAMLITS_OWN = AppSession._on_scriptrunner_event  # runs under way still report to it, and hold it only weakly
_CREATE_RUNNER = AppSession._create_scriptrunner


def regulate() -> None:
    """From now on, for every visit."""
    sessions: Any = AppSession
    sessions._on_scriptrunner_event = _hear
    sessions._create_scriptrunner = _start_anew
    sessions.flush_browser_queue = _send_together


def _burst_of(session: AppSession) -> Burst:
    return _bursts.get(session) or _bursts.setdefault(session, Burst())


def _start_anew(session: AppSession, request: RerunData) -> None:
    """Once a visit has a new runner, Streamlit ignores whatever the last one did."""
    _burst_of(session).release()
    _CREATE_RUNNER(session, request)


def _hear(session: AppSession, sender: ScriptRunner | None, event: ScriptRunnerEvent, **details: Any) -> None:
    """A run has started, made an element or ended."""
    if visits.current() != session.id:  # the event loop itself reports a fault, and it must never wait
        _STREAMLITS_OWN(session, sender, event, **details)
        return
    is_last = event not in _UNDER_WAY
    if event is ScriptRunnerEvent.SCRIPT_STARTED:
        floor.take()
    tell = partial(session._handle_scriptrunner_event_on_event_loop, sender, event, **details)
    _burst_of(session).add(session, tell, is_last)
    if event in _COMPLETED:
        visits.forget_old_widgets()
    if is_last:
        floor.give_up()


def _send_together(session: AppSession) -> list[ForwardMsg]:
    """Send the messages that wait for a browser. Returns those that are left for Streamlit to send one by one."""
    waiting = session._browser_queue.flush()
    server = runtime.get_instance()
    if waiting and (receiver := server._session_mgr.get_active_session_info(session.id)):
        with suppress(SessionClientDisconnectedError):  # Streamlit then finds that out for itself
            for message in waiting[:MOST_AT_ONCE]:
                server._send_message(receiver, message)
            return waiting[MOST_AT_ONCE:]
    return waiting
