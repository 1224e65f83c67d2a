"""Large files through a real server: the memory that they take, and how long they keep a small one waiting."""

import asyncio
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from statistics import median

import pandas as pd

from benchmarks.classroom import CASE_STUDIES, flagged, megabytes, warm_server
from benchmarks.large_files import as_csv, large_file, numbers
from benchmarks.student import Run, Student
from tests.browser.harness import Server

GUARANTEED_MB = 690  # by Streamlit Community Cloud
NO_COOKIES = {"STREAMLIT_SERVER_ENABLE_XSRF_PROTECTION": "false"}
PAGES = ("classify_table", "cluster_table")

# What each is, its file, and a second file to predict.
JOURNEYS = (
    ("250 × 10,000 numbers", "wide_numbers.csv", ""),
    ("250 × 10,000 categories", "wide_categories.csv", ""),
    ("51,000 rows with long text", "long_text.csv", ""),
    ("250,000 × 10, and as many to predict", "tall.csv", "tall_again.csv"),
    ("125,000 × 20 in xlsx", "workbook.xlsx", ""),
    ("125,000 × 20 in .mat", "matrix.mat", ""),
)


@contextmanager
def watching_memory(server: Server) -> Iterator[list[float]]:
    """Gives a list that fills with the megabytes of the server and its children, every 20 ms or so."""
    samples = [megabytes(server)]
    over = threading.Event()

    def watch() -> None:
        while not over.wait(0.02):
            samples.append(megabytes(server))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        over.set()
        watcher.join()


async def journey(server: Server, page: str, name: str, second: str = "") -> dict[str, float]:
    """Upload, open every tab and take every download. Gives the peak megabytes of each step."""
    peaks = {}

    def check(step: str, run: Run) -> None:
        assert run.finished and not run.errors, (name, step, run.errors, run.warnings)

    for each in filter(None, (name, second)):
        await asyncio.to_thread(large_file, each)  # making it later would stall the connection until it dropped
    async with Student(server.port) as student:
        await student.open(page)
        with watching_memory(server) as samples:
            check("upload", await student.upload(name, large_file(name)))
        peaks["Upload"] = max(samples)
        for tab in list(student.tabs):
            with watching_memory(server) as samples:
                check(tab, await student.switch_tab(tab))
                if second and student.uploader("new"):
                    check(second, await student.upload(second, large_file(second), "new"))
            peaks[tab] = max(samples)
            for label in student.downloads:
                with watching_memory(server) as samples:
                    assert await student.download(label)
                peaks[label] = max(samples)
    return peaks


def large_tables(journeys: Sequence[tuple[str, str, str]] = JOURNEYS, pages: Sequence[str] = PAGES) -> pd.DataFrame:
    """Each file on each page, on a new server that has shown the case studies."""
    rows = []
    for title, name, second in journeys:
        for page in pages:
            with warm_server([*CASE_STUDIES, *PAGES], **NO_COOKIES) as server:
                before = megabytes(server)
                peaks = asyncio.run(journey(server, page, name, second))
            print(name, page, {step: round(peak) for step, peak in peaks.items()}, flush=True)
            step = max(peaks, key=peaks.__getitem__)
            rows.append(
                {
                    "Table": title,
                    "File (MB)": f"{len(large_file(name)) / 2**20:.0f}",
                    "Page": page,
                    "Before (MB)": f"{before:.0f}",
                    "Peak (MB)": flagged(f"{peaks[step]:.0f}", peaks[step] < GUARANTEED_MB),
                    "At": step,
                }
            )
    return pd.DataFrame(rows)


def small_behind_large() -> pd.DataFrame:
    """New 150 × 4 tables, uploaded one after another for as long as other visitors' work goes on."""

    async def leave_one_out(server: Server, seed: int) -> None:
        async with Student(server.port) as student:
            await student.open("classify_table", "scheme=loo")
            await student.upload("middling.csv", as_csv(numbers(400, 11, seed)))

    async def waits(server: Server, work: asyncio.Future) -> list[float]:
        seconds: list[float] = []
        while not (work.done() and seconds):
            async with Student(server.port) as student:
                await student.open("classify_table")
                run = await student.upload("small.csv", as_csv(numbers(150, 5, seed=len(seconds))))
            assert run.finished and not run.errors, run
            seconds.append(run.seconds)
            await asyncio.sleep(2)
        await work
        return seconds

    async def measure(server: Server) -> pd.DataFrame:
        others = {
            "Nothing": lambda: asyncio.sleep(10),
            "Three visitors' leave-one-out on 400 rows": lambda: asyncio.gather(
                *(leave_one_out(server, seed) for seed in range(3))
            ),
        }
        for title, name, second in JOURNEYS:
            others[title] = partial(journey, server, "classify_table", name, second)
        rows = []
        for title, start in others.items():
            seconds = await waits(server, asyncio.ensure_future(start()))
            longest = flagged(f"{max(seconds):.1f}", max(seconds) < 3)
            rows.append((title, len(seconds), f"{median(seconds):.1f}", longest))
            print(rows[-1], flush=True)
        return pd.DataFrame(rows, columns=["Meanwhile", "Small uploads", "Median wait (s)", "Longest wait (s)"])

    with warm_server(PAGES, **NO_COOKIES) as server:
        return asyncio.run(measure(server))
