"""The cache and the queue."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import pytest

from prcore.progress import track
from ui import cache, jobs


def test_the_cache_drops_the_least_recently_used():
    store = cache.Cache(2_600_000)
    for key in "abc":
        store.put(key, np.zeros(100_000))
    store.get("a")
    store.put("d", np.zeros((100_000, 2))[:, 0])
    assert [store.get(key) is not None for key in "abcd"] == [True, False, True, True]


@pytest.mark.parametrize("ask", [cache.Cache.get_or_make, lambda *job: jobs.run(*job, "Training", Mock())])
def test_thirty_requests_for_one_job_do_it_once(ask):
    store, done = cache.Cache(cache.MB), []

    def work():
        time.sleep(0.3)
        done.append(1)
        return "trained"

    with ThreadPoolExecutor(30) as students:
        results = list(students.map(lambda _: ask(store, "key", work), range(30)))
    assert results == ["trained"] * 30 and done == [1]


def test_a_job_waits_its_turn_and_says_so():
    store, place, release, started = cache.Cache(cache.MB), Mock(), threading.Event(), threading.Event()
    place.progress.side_effect = lambda *_: release.set()
    with ThreadPoolExecutor(1) as other:
        other.submit(jobs.run, store, "first", lambda: started.set() or release.wait(20), "Training", Mock())
        started.wait(20)
        assert jobs.run(store, "second", lambda: 2, "Training", place) == 2
    assert "queue" in place.progress.call_args_list[0].args[1]


def test_a_job_that_nobody_waits_for_stops(monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE", 0.3)
    store, steps, gone = cache.Cache(cache.MB), [], Mock(**{"progress.side_effect": KeyboardInterrupt})
    with pytest.raises(KeyboardInterrupt):
        jobs.run(store, "long", lambda: [steps.append(time.sleep(0.01)) for _ in track(range(3000))], "Training", gone)
    assert jobs.run(store, "next", lambda: 1, "Training", Mock()) == 1
    assert len(steps) < 3000 and store.get("long") is None


def test_jobs_compute_one_at_a_time_and_a_brief_one_overtakes_a_long_one(monkeypatch):
    monkeypatch.setattr(cache, "shared", cache.Cache(cache.MB))
    started, brief_done, computing = threading.Event(), threading.Event(), threading.Lock()

    def compute():
        assert computing.acquire(blocking=False)
        time.sleep(0.005)
        sum(range(100_000))
        computing.release()

    def long():
        for _ in track(range(2000)):
            started.set()
            compute()
            if brief_done.is_set():
                return "overtaken"
        return "ran to its end"

    def brief():
        for _ in track(range(10)):
            compute()
        brief_done.set()
        return "done"

    with ThreadPoolExecutor(1) as other:
        first = other.submit(jobs.run, cache.shared, "long", long, "Training", Mock())
        started.wait(20)
        assert jobs.run(cache.shared, "brief", brief, "Validating", Mock()) == "done"
        assert first.result() == "overtaken"
