"""What the server changes in the way that Streamlit runs pages and sends them. These need no browser."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from benchmarks.student import Student
from prcore.paths import APP
from tests.browser.harness import Server

PAGE = """
import threading
import time
from pathlib import Path

import streamlit as st
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ui.server import clicks, traffic, visits


def count(seconds):
    time.sleep(seconds)
    st.session_state["count"] = st.session_state.get("count", 0) + 1


@st.fragment
def buttons():
    st.tabs(["One"])
    st.button("Count slowly", on_click=count, args=(1,))
    st.button("Count", on_click=count, args=(0,))
    if st.button("Dawdle"):
        time.sleep(1)
    st.warning(st.session_state.get("count", 0))


def ask_once_the_run_has_ended(session, runner, fragment):
    runner.join()
    session.request_rerun(ClientState(fragment_id=fragment, page_script_hash=session.page_script_hash))


traffic.regulate()
clicks.keep_all()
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
    case "polling":
        time.sleep(1)
        st.rerun()
    case "buttons":
        buttons()
    case "overtaken":
        buttons()
        st.warning("outside")
        session = st.runtime.get_instance().get_app_session(visits.current())
        (fragment,) = get_script_run_ctx().shared.new_fragment_ids.snapshot()
        asking = (session, threading.current_thread(), fragment)
        session._event_loop.call_soon_threadsafe(ask_once_the_run_has_ended, *asking)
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


@pytest.mark.parametrize("labels", [["Count slowly"], ["Dawdle", "Count"]])
def test_a_click_counts_when_the_whole_page_is_asked_for_straight_after(labels, small_app):
    async def hurry():
        async with Student(small_app.port) as student:
            await student.open("", "job=buttons")
            buttons = student.widgets
            for label in labels:
                student.widgets = buttons
                with suppress(TimeoutError):
                    await asyncio.wait_for(student.press(label), 0.2)
            return [await student.open("", "job=buttons") for _ in range(3)]  # the presses' replies may come first

    assert outcome(hurry())[-1].warnings[-1] == "1"


def test_a_page_arrives_whole_when_a_fragment_is_asked_for_just_as_it_ends(small_app):
    assert "outside" in ask(small_app, "overtaken").warnings


def test_a_page_that_reruns_itself_gives_way_to_a_link(small_app):
    async def leave():
        async with Student(small_app.port) as student, asyncio.timeout(30):
            with suppress(TimeoutError):
                await asyncio.wait_for(student.open("", "job=polling"), 0.4)
            return await student.open("", "job=buttons")

    assert outcome(leave()).warnings == ["0"]
