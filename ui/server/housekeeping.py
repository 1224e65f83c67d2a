"""Keeping a long-running server's memory in hand."""

import ctypes
import gc
import logging
import sys
import threading
import time
from collections.abc import Callable

import pyarrow

from ui.server import visits

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h
DOWNLOAD_SECONDS = 10  # a download can be fetched for between this and twice as long
_LOOK = 3  # seconds between looks at the heap, and at the visits


def start() -> None:
    # Every run has a new thread. With a heap for each thread, memory that one has freed is lost to the rest.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if sys.platform == "linux" and hasattr(glibc := ctypes.CDLL(None), "malloc_trim"):
        glibc.mallopt(_M_ARENA_MAX, 1)
        glibc.mallopt(_M_MMAP_THRESHOLD, 3 << 20)  # larger arrays go back to the system when freed
        glibc.mallopt(_M_TRIM_THRESHOLD, 4 << 20)  # each heap that is already there may keep this much unused
        _every(_LOOK, lambda: glibc.malloc_trim(0))
    visits.cap_arrivals()
    _every(_LOOK, visits.end_abandoned)
    _every(DOWNLOAD_SECONDS, visits.take_over_downloads())
    _every(300, collect_garbage)


def collect_garbage() -> None:
    """It stops every page for a tenth of a second."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()  # until next time, Python's own collections skip what is alive now, and so hold up no page


def _every(seconds: float, chore: Callable[[], object]) -> None:
    def repeat() -> None:
        while True:
            time.sleep(seconds)
            try:
                chore()
            except Exception:
                logging.getLogger(__name__).exception("A chore failed, and will be tried again.")

    threading.Thread(target=repeat, daemon=True).start()
