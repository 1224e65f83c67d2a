"""Jobs take turns to compute, since each further thread that wants the GIL slows every page."""

import threading
import time
from collections.abc import Callable

SLICE = 0.02  # seconds

_changed = threading.Condition()
_used: dict["Turn", float] = {}  # the processor time so far of each job that has started
_holder: "Turn | None" = None


class Turn:
    """The job that has computed least goes first, so a brief one never waits for a long one to end."""

    def __init__(self, check_wanted: Callable[[], None]) -> None:
        self._check_wanted, self._start, self._until = check_wanted, time.thread_time(), 0.0

    def renew(self) -> None:
        """Once this turn's slice is over, wait for the next."""
        global _holder
        if time.monotonic() < self._until:
            return
        with _changed:
            self.end()
            _used[self] = time.thread_time() - self._start
            while not _changed.wait_for(lambda: not _holder and self is min(_used, key=_used.__getitem__), 1):
                self._check_wanted()
            _holder, self._until = self, time.monotonic() + SLICE

    def end(self) -> None:
        global _holder
        with _changed:
            _used.pop(self, None)
            _holder = None if _holder is self else _holder
            _changed.notify_all()
