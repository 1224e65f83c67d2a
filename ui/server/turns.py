"""The one queue. Jobs take turns to compute, since each further thread that wants the GIL slows every page.

The job that has had least time goes first, so a brief one never waits for a long one to end. Among jobs that
have had about as much, the oldest goes first. A page's jobs count as one, and a job that nobody is waiting
for goes last, so asking for more gains no visitor a larger share.
"""

import math
import threading
import time
from concurrent.futures import CancelledError

SLICE = 0.02  # seconds between a job's looks at the queue
BRIEF = 0.03  # seconds after which a job drops a rank, as it does again each time that its total triples
ATTENTION = 0.6  # seconds without anyone asking for a job, after which it goes last
PATIENCE = 3.0  # and after which it stops
OVERDUE = 0.04  # seconds without a report from a job, after which one that ranks before it stops waiting
SILENCE = 1.0  # and after which any other does
CROWD = 6  # waiting jobs, from which two compute at once: compiled loops can use a second core
_LOOK = 0.1  # seconds between the looks of a job that is waiting

_lock = threading.Lock()
_turns: list["Turn"] = []  # the oldest first


class Turn:
    """A job's place in the queue. Of the jobs that are `large` in memory, only one is under way at a time."""

    def __init__(self, large: bool, used: float = 0.0) -> None:
        self.large = large
        self.started = False
        self.asked = time.monotonic()  # when someone last waited for it
        self.used = used  # seconds before the present slice, with those of the same page's earlier jobs
        self._since: float | None = None  # when the present slice began, while it computes
        self._called = threading.Event()
        with _lock:
            _turns.append(self)

    def renew(self) -> None:
        """Once this turn's slice is over, wait for the next. Raises CancelledError if nobody wants the job."""
        if self._since is not None and self._silence() < SLICE:
            return
        with _lock:
            self.used += self._silence()
            self._since = None
            _call_next()
        while True:
            if time.monotonic() - self.asked > PATIENCE:
                raise CancelledError
            if self._called.wait(_LOOK):
                self._called.clear()
                return
            with _lock:
                _call_next()

    def end(self) -> None:
        with _lock:
            self.used += self._silence()
            _turns.remove(self)
            _call_next()

    def _silence(self) -> float:
        return 0.0 if self._since is None else time.monotonic() - self._since

    def _rank(self) -> tuple[bool, int]:
        unwanted = time.monotonic() - self.asked > ATTENTION
        used = self.used + self._silence()
        level = 0 if used < BRIEF else 1 + int(math.log(used / BRIEF, 3))
        return unwanted, level


def _call_next() -> None:
    """Let the first of the waiting jobs compute. Another that is slow to give way does not hold it back."""
    waiting = [turn for turn in _turns if turn._since is None]
    if any(turn.large and turn.started for turn in _turns):
        waiting = [turn for turn in waiting if turn.started or not turn.large]
    if not waiting:
        return
    first = min(waiting, key=Turn._rank)
    places = 2 if len(waiting) >= CROWD else 1
    for computing in _turns:
        if computing._since is not None:
            grace = OVERDUE if first._rank() < computing._rank() else SILENCE
            if computing._silence() < grace:
                places -= 1
    if places < 1:
        return
    first.started = True
    first._since = time.monotonic()
    first._called.set()
