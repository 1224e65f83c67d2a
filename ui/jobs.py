"""Slow work: done once however many ask for it, in turn, and dropped when nobody waits."""

import os
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any

from streamlit.delta_generator import DeltaGenerator

from prcore import progress
from ui import cache
from ui.turns import Turn

PATIENCE = 3.0  # seconds without anyone asking, after which a job stops


def _give_way_to_pages() -> None:
    if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
        os.nice(5)


# Each kind of work on bundled data has a queue, and their first jobs take turns. Uploads share one queue.
_queues: dict[str, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1, initializer=_give_way_to_pages))
_jobs: dict[tuple[cache.Cache, str], "_Job"] = {}
_lock = threading.Lock()


class _Job:
    def __init__(self, store: cache.Cache, key: str, work: Callable[[], Any], kind: str) -> None:
        self.share, self.asked = 0.0, time.monotonic()
        queue = _queues[kind if store is cache.shared else "uploads"]
        self.future: Future[Any] = queue.submit(self._do, store, key, work)

    def _do(self, store: cache.Cache, key: str, work: Callable[[], Any]) -> Any:
        turn = Turn(self._check_wanted)

        def report(share: float) -> None:
            self.share = share
            self._check_wanted()
            if store is cache.shared:  # an upload's job can go seconds without a report, so it runs alongside
                turn.renew()

        progress.listener.set(report)
        try:
            report(0.0)
            return store.get_or_make(key, work)
        finally:
            turn.end()
            with _lock:
                del _jobs[store, key]

    def _check_wanted(self) -> None:
        if time.monotonic() - self.asked > PATIENCE:
            raise CancelledError


def run(store: cache.Cache, key: str, work: Callable[[], Any], doing: str, place: DeltaGenerator) -> Any:
    """Wait for the work, with a progress bar in `place`, and cache its result."""
    pause = 0.02  # a job as quick as this needs no progress bar
    while True:
        with _lock:
            job = _jobs.get((store, key)) or _jobs.setdefault((store, key), _Job(store, key, work, doing))
        job.asked = time.monotonic()
        while not wait([job.future], timeout=pause).done:
            pause, job.asked = 0.2, time.monotonic()
            text = f"{doing}…" if job.future.running() else "Waiting in the queue: the server is on another job…"
            place.progress(min(job.share, 1.0), text)
        if not isinstance(job.future.exception(), CancelledError):
            place.empty()
            return job.future.result()
