"""The cache and the queue."""

import threading
import time
from concurrent import futures
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

from prcore.progress import track
from tests.pages.visit import Visit
from ui.server import budget, cache, jobs, startup, turns, visits


def test_the_cache_drops_the_least_recently_used():
    store = cache.Cache(2_600_000)
    for key in "abc":
        store.put(key, np.zeros(100_000))
    store.get("a")
    store.put("d", np.zeros((100_000, 2))[:, 0])
    assert [store.get(key) is not None for key in "abcd"] == [True, False, True, True]


def test_a_tables_text_and_numbers_are_each_counted_once():
    frame = pd.DataFrame({"text": pd.array(["x" * 100] * 1000, "string[pyarrow]"), "number": np.zeros(1000)})
    assert cache.size_of((frame, frame)) == pytest.approx(116_000, rel=0.02)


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


def test_large_jobs_run_one_after_another_and_say_so_but_a_small_one_passes_them(monkeypatch):
    first, second, small = (cache.Cache(cache.MB) for _ in range(3))
    monkeypatch.setattr(budget, "in_play", lambda store: 0 if store is small else 2 * jobs.LARGE)
    started, waiting, release, order = threading.Event(), threading.Event(), threading.Event(), []
    place = Mock(**{"progress.side_effect": lambda *_: waiting.set()})

    def silent():
        started.set()
        release.wait(20)
        return order.append("first") or 1

    with ThreadPoolExecutor(2) as others:
        others.submit(jobs.run, first, "job", silent, "Training", Mock())
        assert started.wait(20)
        others.submit(jobs.run, second, "job", lambda: order.append("second") or 1, "Training", place)
        assert waiting.wait(20)
        jobs.run(small, "job", lambda: order.append("small") or 1, "Training", Mock())
        release.set()
    assert order == ["small", "first", "second"]
    assert "queue" in place.progress.call_args_list[0].args[1]


def test_a_job_that_nobody_waits_for_goes_behind_one_that_has_had_longer():
    running = turns.Turn(large=False)
    running.renew()
    abandoned, wanted = turns.Turn(large=False), turns.Turn(large=False)
    abandoned.asked -= 2 * turns.ATTENTION
    wanted.used = 100
    running.end()
    started = (abandoned.started, wanted.started)
    abandoned.end()
    wanted.end()
    assert started == (False, True)


def test_a_jobs_error_reaches_those_who_wait_and_frees_the_queue():
    store = cache.Cache(cache.MB)
    with pytest.raises(ZeroDivisionError):
        jobs.run(store, "key", lambda: 1 / 0, "Training", Mock())
    assert jobs.run(store, "key", lambda: 1, "Training", Mock()) == 1


def test_a_job_that_nobody_waits_for_stops(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE", 0.3)
    store, steps, gone = cache.Cache(cache.MB), [], Mock(**{"progress.side_effect": KeyboardInterrupt})
    with pytest.raises(KeyboardInterrupt):
        jobs.run(store, "long", lambda: [steps.append(time.sleep(0.01)) for _ in track(range(3000))], "Training", gone)
    assert jobs.run(store, "next", lambda: 1, "Training", Mock()) == 1
    assert len(steps) < 3000 and store.get("long") is None


@pytest.mark.parametrize("uploads", [False, True])
def test_jobs_compute_one_at_a_time_and_a_brief_one_overtakes_a_long_one(monkeypatch, uploads):
    monkeypatch.setattr(cache, "shared", cache.Cache(cache.MB))
    for wait in ("OVERDUE", "SILENCE", "PATIENCE"):  # a busy machine must not make a step look like silence
        monkeypatch.setattr(turns, wait, 60)
    mine, theirs = (cache.Cache(cache.MB) if uploads else cache.shared for _ in range(2))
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

    with ThreadPoolExecutor(2) as other:
        first = other.submit(jobs.run, theirs, "long", long, "Training", Mock())
        started.wait(20)
        assert other.submit(jobs.run, mine, "brief", brief, "Training", Mock()).result() == "done"
        assert first.result() == "overtaken"


def test_a_page_under_test_starts_none_of_a_servers_chores():
    Visit("medical_diagnosis")
    assert not startup.compiling.is_set() and not visits._visits
    assert not any("repeat" in thread.name for thread in threading.enumerate())


def test_a_page_gains_nothing_by_cutting_its_work_into_many_jobs():
    def page():
        store = cache.Cache(cache.MB)
        jobs.run(store, "first", lambda: time.sleep(0.1) or 1, "Training", Mock())
        return jobs.run(store, "second", lambda: turns._turns[-1].used, "Training", Mock())

    with ThreadPoolExecutor(1) as visitor:
        assert visitor.submit(page).result() >= 0.1


def test_a_download_waits_its_turn_and_then_leaves_the_queue(monkeypatch):
    monkeypatch.setattr(turns, "SILENCE", 60)
    monkeypatch.setattr(turns, "OVERDUE", 60)
    ahead = turns.Turn(large=False)
    ahead.renew()
    with ThreadPoolExecutor(1) as other:
        file = other.submit(jobs.queued(lambda: b"rows"))
        waited = not futures.wait([file], timeout=0.3).done
        ahead.end()
        assert waited and file.result() == b"rows"
    assert jobs.run(cache.Cache(cache.MB), "next", lambda: 1, "Testing", Mock()) == 1


@pytest.mark.parametrize("waiting, joining", [(turns.CROWD - 1, 0), (turns.CROWD, 1), (3 * turns.CROWD, 1)])
def test_a_second_job_computes_only_when_a_crowd_waits(monkeypatch, waiting, joining):
    deadline = time.monotonic() + 20
    while turns._turns:  # a job that an earlier test abandoned would count as one of the crowd
        assert time.monotonic() < deadline, "An abandoned job never left the queue."
        time.sleep(0.05)
    for wait in ("OVERDUE", "SILENCE"):
        monkeypatch.setattr(turns, wait, 60)
    running = turns.Turn(large=False)
    running.renew()
    crowd = [turns.Turn(large=False) for _ in range(waiting)]
    for _ in crowd:
        turns._call_next()
    started = sum(turn.started for turn in crowd)
    for turn in (running, *crowd):
        turn.end()
    assert started == joining
