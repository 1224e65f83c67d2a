"""What the server changes in the way that Streamlit runs pages and sends them. These need no browser."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.student import Student
from prcore.paths import APP
from tests.browser.harness import Server

PAGE = """
import time
from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ui.server import traffic, visits

traffic.regulate()
visits.note()
visits.LATE_REPORTS = 0
match st.query_params["job"]:
    case "long":
        for number in range(700):
            st.warning(number)
    case "stuck":
        st.html("<img>")
        Path("started").touch()
        while not Path("released").exists():
            time.sleep(0.01)
    case "release":
        Path("released").touch()
    case "hold":
        st.html("<img>")
        time.sleep(1)
    case "widget":
        st.slider("New each time", key=str(time.time_ns()))
        st.warning(len(get_script_run_ctx().session_state._state._new_widget_state.widget_metadata))
"""


@pytest.fixture(scope="module")
def small_app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    (folder / "page.py").write_text(PAGE)
    with Server((sys.executable, "-m", "streamlit", "run", "page.py"), folder, PYTHONPATH=str(APP)) as server:
        ask(server, "release")  # a run that is under way when the change is made must end too
        (folder / "released").unlink()
        yield server


async def runs_of(server, job, times=1):
    async with Student(server.port) as student, asyncio.timeout(60):
        return [await student.open("", f"job={job}") for _ in range(times)]


def outcome(coroutine):
    """On another thread, since Playwright keeps an event loop running on this one once a test has used the browser."""
    with ThreadPoolExecutor(1) as other:
        return other.submit(asyncio.run, coroutine).result()


def ask(server, job, times=1):
    return outcome(runs_of(server, job, times))[-1]


def test_a_page_of_more_elements_than_may_wait_arrives_whole_and_in_order(small_app):
    assert ask(small_app, "long").warnings == [str(number) for number in range(700)]


def test_a_page_that_is_stuck_does_not_keep_the_floor(small_app):
    async def both():
        stuck = asyncio.create_task(runs_of(small_app, "stuck"))
        while not (small_app.folder / "started").exists() and not stuck.done():
            await asyncio.sleep(0.01)
        await runs_of(small_app, "release")
        return await stuck

    assert not outcome(both())[0].errors


def test_a_slow_page_shows_what_it_has_before_it_ends(small_app):
    run = ask(small_app, "hold")
    assert run.seconds - run.first_chart > 0.1


def test_widgets_that_have_left_the_page_are_forgotten(small_app):
    assert int(ask(small_app, "widget", times=20).warnings[0]) <= 3
