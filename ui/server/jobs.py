"""Slow work: done once however many ask for it, in turn, and dropped when nobody waits."""

import math
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from typing import Any

from streamlit.delta_generator import DeltaGenerator

from prcore import progress
from prcore.text.messages import msg, render
from prcore.text.reader import for_this_reader
from ui.server import budget, cache, floor, visits
from ui.server.turns import Turn

LARGE = 8 * cache.MB  # of a visitor's files and results, from which a job on them may need much memory
WAITING = msg("Waiting in the queue: the server is on another job…")


class _Page(threading.local):
    """Each run of a page has a thread of its own."""

    used = 0.0  # seconds that its jobs have had


_page = _Page()
_jobs: dict[tuple[cache.Cache, str], "_Job"] = {}
_lock = threading.Lock()


class _Job:
    def __init__(self, store: cache.Cache, key: str, work: Callable[[], Any]) -> None:
        self.share = 0.0
        self.turn = Turn(large=store is not cache.shared and budget.in_play(store) > LARGE, used=_page.used)
        self.future: Future[Any] = Future()
        threading.Thread(target=self._do, args=(store, key, work), daemon=True).start()

    def _do(self, store: cache.Cache, key: str, work: Callable[[], Any]) -> None:
        if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
            os.nice(5)
        progress.listener.set(self._report)
        try:
            try:
                self.turn.renew()
                result = store.get_or_make(key, work)
            finally:
                self.turn.end()
                with _lock:
                    del _jobs[store, key]
        except BaseException as error:  # for those who wait to raise
            self.future.set_exception(error)
        else:
            self.future.set_result(result)

    def _report(self, share: float) -> None:
        self.share = share
        self.turn.renew()


def run(store: cache.Cache, key: str, work: Callable[[], Any], doing: str, place: DeltaGenerator) -> Any:
    """Wait for the work, with a progress bar in `place`, and cache its result."""
    pause = 0.02  # a job as quick as this needs no progress bar
    while True:
        with _lock:
            if (store, key) not in _jobs:
                _jobs[store, key] = _Job(store, key, work)
            job = _jobs[store, key]
        job.turn.asked = time.monotonic()
        while not wait([job.future], timeout=pause).done:
            pause = 0.2
            floor.give_up()
            job.turn.asked = time.monotonic()
            words = msg("{doing}…", doing=doing) if job.turn.started else WAITING
            place.progress(min(job.share, 1.0), render(words))
            visits.give_way_to_click()
        if not isinstance(job.future.exception(), CancelledError):
            _page.used = max(_page.used, job.turn.used)
            place.empty()
            return job.future.result()


def queued(make: Callable[[], bytes]) -> Callable[[], bytes]:
    """Make a download in turn with other work. Streamlit calls it on a thread of its own, with no page waiting."""

    def make_in_turn() -> bytes:
        turn = Turn(large=False)
        turn.asked = math.inf  # it is wanted until it is done
        earlier = progress.listener.set(lambda _: turn.renew())
        try:
            turn.renew()
            return make()
        finally:
            turn.end()
            progress.listener.reset(earlier)

    return for_this_reader(make_in_turn)
