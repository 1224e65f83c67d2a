"""Pages are made one at a time, in the order in which they were asked for.

Python runs only one thread at a time anyway. Ten pages that share it all end late, but in turn only the last does.
"""

import threading
import time
from dataclasses import dataclass, field

LONGEST_TURN = 0.05  # seconds, after which the next page starts even though this one has not ended


@dataclass
class _Speaker:
    thread: int = 0
    until: float = 0.0
    has_ended: threading.Event = field(default_factory=threading.Event)


_speaker = _Speaker()
_next_in_line = threading.Lock()


def take() -> None:
    """Wait until the pages that were asked for earlier have had their turns."""
    global _speaker
    with _next_in_line:
        _speaker.has_ended.wait(_speaker.until - time.monotonic())
        _speaker = _Speaker(threading.get_ident(), time.monotonic() + LONGEST_TURN)


def give_up() -> None:
    """Let the next page start, if this thread's turn is not already over."""
    speaker = _speaker
    if speaker.thread == threading.get_ident():
        speaker.has_ended.set()
