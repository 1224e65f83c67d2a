"""Slow work: done once however many ask for it, a job at a time, and dropped when nobody waits."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any

from streamlit.delta_generator import DeltaGenerator

from prcore import progress
from ui import cache

PATIENCE = 3.0  # seconds without anyone asking, after which a job stops

# Uploads have a queue of their own, so that one large table never holds up the course's experiments.
_course, _uploads = ThreadPoolExecutor(1, "course"), ThreadPoolExecutor(1, "uploads")
_jobs: dict[tuple[cache.Cache, str], "_Job"] = {}
_lock = threading.Lock()


class _Job:
    def __init__(self, queue: ThreadPoolExecutor, store: cache.Cache, key: str, work: Callable[[], Any]) -> None:
        self.share, self.asked = 0.0, time.monotonic()
        self.future: Future[Any] = queue.submit(self._do, store, key, work)

    def _do(self, store: cache.Cache, key: str, work: Callable[[], Any]) -> Any:
        progress.listener.set(self._report)
        try:
            self._report(0.0)
            if (result := store.get(key)) is None:
                store.put(key, result := work())
            return result
        finally:
            with _lock:
                del _jobs[store, key]

    def _report(self, share: float) -> None:
        self.share = share
        if time.monotonic() - self.asked > PATIENCE:
            raise CancelledError


def run(store: cache.Cache, key: str, work: Callable[[], Any], doing: str, place: DeltaGenerator) -> Any:
    """Wait for the work, with a progress bar in `place`, and cache its result."""
    queue = _course if store is cache.shared else _uploads
    pause = 0.02  # a job as quick as this needs no progress bar
    while True:
        with _lock:
            job = _jobs.get((store, key)) or _jobs.setdefault((store, key), _Job(queue, store, key, work))
        job.asked = time.monotonic()
        while not wait([job.future], timeout=pause).done:
            pause = 0.2
            job.asked = time.monotonic()
            text = f"{doing}…" if job.future.running() else "Waiting in the queue: the server is on another job…"
            place.progress(min(job.share, 1.0), text)
        if not isinstance(job.future.exception(), CancelledError):
            place.empty()
            return job.future.result()
