"""Large files and many files through a real server: the memory that they take, and how long others wait."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial
from statistics import median

import pandas as pd

from benchmarks.classroom import CASE_STUDIES, Row, attend, latency, megabytes, warm_server, watching_memory
from benchmarks.large_files import as_csv, large_file, numbers
from benchmarks.student import Run, Student
from tests.browser.harness import Server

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
                    "Peak (MB)": f"{peaks[step]:.0f}",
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
            rows.append((title, len(seconds), f"{median(seconds):.1f}", f"{max(seconds):.1f}"))
            print(rows[-1], flush=True)
        return pd.DataFrame(rows, columns=["Meanwhile", "Small uploads", "Median wait (s)", "Longest wait (s)"])

    with warm_server(PAGES, **NO_COOKIES) as server:
        return asyncio.run(measure(server))


def class_beside_large() -> Row:
    file = as_csv(numbers(100_000, 21))

    async def train(server: Server) -> tuple[float, list[Run]]:
        await asyncio.sleep(10)
        async with Student(server.port) as student:
            await student.open("classify_table")
            start = time.monotonic()
            runs = [await student.upload("large.csv", file)]
            for tab in list(student.tabs):
                runs.append(await student.switch_tab(tab))
            return time.monotonic() - start, runs

    async def both(server: Server) -> tuple[tuple[float, list[Run]], list[Run]]:
        return await asyncio.gather(train(server), attend(server.port, CASE_STUDIES, 100, 50))

    with warm_server([*CASE_STUDIES, "classify_table"], **NO_COOKIES) as server:
        (seconds, own), others = asyncio.run(both(server))
    found, met = latency(others, 500)
    met = met and not any(run.errors for run in own)
    measure = "100 students while another trains on 100,000 uploaded rows"
    return Row(measure, "p95 under 500 ms", f"{found}. The upload and every tab took {seconds:.0f} s", met)


def uploads_at_once(students: int = 30) -> Row:
    """Each uploads a different table, waits for the whole comparison, and then opens “Predict”."""
    files = [as_csv(numbers(2000, 21, seed)) for seed in range(students)]

    async def one(server: Server, seed: int, together: asyncio.Barrier) -> tuple[float, float, float]:
        async with Student(server.port, seed) as student:
            await student.open("classify_table")
            await together.wait()
            start = time.monotonic()
            comparison = await student.upload("mine.csv", files[seed])
            compared = time.monotonic() - start
            predictions = await student.switch_tab("Predict")
            predicted = time.monotonic() - start
        for run in (comparison, predictions):
            assert run.finished and not run.errors, run
        assert comparison.first_chart
        return compared - comparison.seconds + comparison.first_chart, compared, predicted

    async def whole_class(server: Server) -> list[tuple[float, float, float]]:
        together = asyncio.Barrier(students)
        return await asyncio.gather(*(one(server, seed, together) for seed in range(students)))

    with warm_server(["classify_table"], **NO_COOKIES) as server:
        waits = asyncio.run(whole_class(server))
    first, compared, predicted = map(max, zip(*waits, strict=True))
    found = (
        f"All see a first score after {first:.1f} s, the whole comparison after {compared:.0f} s, "
        f"and predictions after {predicted:.0f} s"
    )
    measure = f"{students} students each upload a table of 2,000 × 20 at once"
    return Row(measure, "a result within 5 s, all done within 25 s", found, first <= 5 and predicted <= 25)
