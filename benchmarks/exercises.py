"""How long a student waits in the exercises, in Chromium, and what a class's downloads cost the others."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import requests
from playwright.sync_api import Page

from benchmarks.classroom import warm_server
from benchmarks.student import Student
from prcore.exercises import runtime
from prcore.exercises.exercise import exercises_of
from tests.browser.harness import LAPTOP, Server, chromium, new_page, visit
from tests.exercises.solution import EXERCISES, solution_of

CLASSES = (30, 300)  # students


def seconds_until_ready(page: Page, server: Server) -> float:
    visit(page, f"{server.url}/pca")
    start = time.monotonic()
    page.get_by_role("tab", name="Write it yourself").click()
    page.get_by_text("Python is ready").wait_for()
    return time.monotonic() - start


def seconds_to_answer(page: Page, stem: str, id: str, copies: int = 1) -> float:
    """From pressing Run to the verdict, for a program of some copies of the tests' own solution."""
    if not page.url.partition("?")[0].endswith(stem):
        page.locator(f'[data-testid=stSidebarNav] a[href$="/{stem}"]').click()
        page.wait_for_url(f"**/{stem}*")
    page.evaluate("query => history.pushState(null, '', query)", f"?tab=write&exercise={id}")
    page.evaluate("dispatchEvent(new PopStateEvent('popstate'))")  # with no reload, so Python stays ready
    editor = page.get_by_role("textbox", name="Your program").filter(has_text=f"def {exercises_of(stem)[id].name}(")
    editor.fill("\n".join([solution_of(stem, id).program()] * copies))
    page.wait_for_timeout(300)
    passes = "document.body.textContent.includes('Your function passes all')"
    assert not page.evaluate(passes), "an earlier verdict is still on the page"
    start = time.monotonic()
    page.get_by_role("button", name="Run", exact=True).click()
    page.wait_for_function(passes, polling=20)
    return time.monotonic() - start


async def others_during_downloads(server: Server, students: int) -> tuple[float, float]:
    """The seconds that a class takes to open the tab and get the runtime, and another's longest wait meanwhile."""

    def download() -> None:
        for file in runtime.folder().iterdir():
            requests.get(f"{server.url}/component/ui.exercises.serving.runtime/{file.name}").raise_for_status()

    async def arrive(pool: ThreadPoolExecutor) -> None:
        async with Student(server.port) as student:
            await student.open("pca", "tab=write")
            await asyncio.wrap_future(pool.submit(download))

    async with Student(server.port) as other:
        await other.open("iris")
        with ThreadPoolExecutor(students) as pool:
            start = time.monotonic()
            everyone = asyncio.gather(*(arrive(pool) for _ in range(students)))
            waits = []
            while not everyone.done():
                waits.append((await other.change(*other.controls[0])).seconds)
            await everyone
    return time.monotonic() - start, max(waits)


def spread_of(seconds: list[float]) -> str:
    return f"median {np.median(seconds):.2f} s, longest {max(seconds):.2f} s"


def exercise_waits() -> pd.DataFrame:
    runtime.fetch()
    with warm_server(["pca", "iris"]) as server:
        with chromium() as browser:
            page = new_page(browser.new_context(viewport=LAPTOP))
            first = seconds_until_ready(page, server)
            again = seconds_until_ready(page, server)
            runs = [seconds_to_answer(page, stem, id) for stem, id in EXERCISES]
            long_runs = [seconds_to_answer(page, stem, id, copies=10) for stem, id in EXERCISES[::8]]
        crowds = {students: asyncio.run(others_during_downloads(server, students)) for students in CLASSES}
    rows = [
        ("Python is ready, the first time", "10 s", f"{first:.1f} s"),
        ("And after a reload", "", f"{again:.1f} s"),
        (f"Run to verdict, {len(runs)} exercises", "1 s", spread_of(runs)),
        (f"With programs ten times as long, {len(long_runs)} exercises", "", spread_of(long_runs)),
    ]
    for students, (total, wait) in crowds.items():
        found = f"all served in {total:.1f} s; another student waits at most {wait:.2f} s"
        rows.append((f"{students} students open the tab together", "", found))
    return pd.DataFrame(rows, columns=["Measure", "Target", "Found"])
