"""Simulated classes, against servers started here on 127.0.0.1."""

import asyncio
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import psutil

from benchmarks.student import Run, Student
from tests.browser.harness import Server
from ui.topics import SECTIONS, TOPICS

CASE_STUDIES = [topic.stem for topic in SECTIONS["Case studies"]]
EXPERIMENTS = [topic.stem for name, topics in SECTIONS.items() if name != "Coursework" for topic in topics]


class Row(NamedTuple):
    measure: str
    target: str
    found: str
    met: bool


def cpu_seconds(server: Server) -> float:
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def megabytes(server: Server) -> float:
    """Resident memory of the server and of the processes that it started."""
    parent, total = psutil.Process(server.process.pid), 0
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20


@contextmanager
def watching_memory(server: Server, every: float = 0.02) -> Iterator[list[float]]:
    """Gives a list that fills with the megabytes of the server and its children, at intervals of `every` seconds."""
    samples = [megabytes(server)]
    over = threading.Event()

    def watch() -> None:
        while not over.wait(every):
            samples.append(megabytes(server))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        over.set()
        watcher.join()


@contextmanager
def warm_server(pages: Sequence[str], **env: str) -> Iterator[Server]:
    """A server on which someone has opened each tab once, so that imports and compiling are over."""

    async def tour(port: int) -> None:
        async with Student(port) as student:
            for page in pages:
                await student.open(page)
                for tab in list(student.tabs):
                    await student.switch_tab(tab)

    with Server(**env) as server:
        asyncio.run(tour(server.port))
        _wait_until_quiet(server)
        yield server


def _wait_until_quiet(server: Server) -> None:
    """Until the compiling in the background is over."""
    for _ in range(240):
        before = cpu_seconds(server)
        time.sleep(1)
        if cpu_seconds(server) - before < 0.05:
            return


async def attend(port: int, pages: Sequence[str], students: int, seconds: float, roam: bool = False) -> list[Run]:
    """Each student changes something about every 5 s. Those who roam also change page, and pin results."""
    runs: list[Run] = []
    end = time.monotonic() + seconds

    async def one(number: int) -> None:
        student = Student(port, number)
        await asyncio.sleep(student.random.uniform(0, 5))
        async with student:
            runs.append(await student.open(pages[number % len(pages)]))
            while time.monotonic() + (pause := student.random.uniform(2.5, 7.5)) < end:
                await asyncio.sleep(pause)
                dice = student.random.random() if roam else 1
                if dice < 1 / 100 and any(widget.label == "Add to report" for _, widget in student.widgets):
                    runs.append(await student.press("Add to report"))
                else:
                    runs.append(await (student.open(student.random.choice(pages)) if dice < 1 / 12 else student.act()))

    await asyncio.gather(*map(one, range(students)))
    return runs


def latency(runs: list[Run], target: int) -> tuple[str, bool]:
    errors = [error for run in runs for error in run.errors]
    print(*set(errors), sep="\n", file=sys.stderr)

    def p95(chosen: list[Run]) -> float:
        return float(np.percentile([1000 * run.seconds for run in chosen] or [0], 95))

    changes = [run for run in runs if not run.opening]
    median = 1000 * np.median([run.seconds for run in changes])
    quick = [run for run in changes if not run.progress]
    found = (
        f"p95 {p95(changes):,.0f} ms, median {median:.0f} ms, {len(errors)} errors in {len(changes):,} changes. "
        f"Without the {len(changes) - len(quick)} that showed progress, p95 {p95(quick):,.0f} ms"
    )
    return found, p95(changes) < target and not errors


def against_baseline() -> Row:
    async def cost(server: Server, page: str) -> float:
        async with Student(server.port) as student:
            await student.open(page)
            before, moves = cpu_seconds(server), 150
            for _ in range(moves):
                run = await student.change(*student.random.choice(student.controls))
                assert not run.errors, run.errors
            return 1000 * (cpu_seconds(server) - before) / moves

    with warm_server(["iris"]) as server:
        ours = asyncio.run(cost(server, "iris"))
    folder = Path(__file__).parent  # away from the app's config.toml
    with warm_server(
        [""], command=(sys.executable, "-m", "streamlit", "run", "baseline_iris.py"), folder=folder
    ) as plain:
        theirs = asyncio.run(cost(plain, ""))
    found = f"{ours:.0f} ms against {theirs:.0f} ms: 1/{theirs / ours:.0f}"
    return Row("Server CPU per interaction, iris", "a fifth of the baseline's", found, ours <= theirs / 5)


def _class_of(students: int, seconds: int = 90) -> Row:
    with warm_server(CASE_STUDIES) as server:
        before = cpu_seconds(server)
        runs = asyncio.run(attend(server.port, CASE_STUDIES, students, seconds))
        each = 1000 * (cpu_seconds(server) - before) / len(runs)
    found, met = latency(runs, 150)
    measure = f"{students} students on the case studies, for {seconds} s"
    return Row(measure, "p95 under 150 ms", f"{found}. {each:.0f} ms of CPU each", met)


def hundred_students() -> Row:
    return _class_of(100)


def two_hundred_students() -> Row:
    return _class_of(200)


def same_button() -> Row:
    async def cost(server: Server, students: int, seed: int) -> float:
        async def one() -> None:
            async with Student(server.port, seed) as student:  # one seed, so all choose the same setting
                await student.open("noisy_letters")
                await together.wait()
                before.append(cpu_seconds(server))
                await student.change(*next(c for c in student.controls if c[0] == "number_input" and c[1].form_id))

        together, before = asyncio.Barrier(students), []
        await asyncio.gather(*(one() for _ in range(students)))
        return cpu_seconds(server) - before[0]

    with warm_server(["noisy_letters"]) as server:
        alone, thirty, cached = (asyncio.run(cost(server, *case)) for case in ((1, 1), (30, 2), (30, 2)))
    found = f"{thirty:.2f} s of CPU, of which {cached:.2f} s draws the 30 pages; one student alone takes {alone:.2f} s"
    return Row("30 students press Train together", "the work is done once", found, thirty - cached < 2 * alone)


def memory(minutes: int = 15) -> Row:
    """Memory is level if the median of the last third of the time is within 2% of the one before."""
    with warm_server(["home"]) as server, watching_memory(server, every=1) as samples:
        runs = asyncio.run(attend(server.port, list(TOPICS), 100, 60 * minutes, roam=True))
    first, second, last = (np.median(third) for third in np.array_split(samples, 3))
    errors = [error for run in runs for error in run.errors]
    print(*set(errors), sep="\n", file=sys.stderr)
    found = (
        f"Peak {max(samples):.0f} MB. Median of each third {first:.0f}, {second:.0f} and {last:.0f} MB. "
        f"{len(errors)} errors in {len(runs):,} runs"
    )
    met = max(samples) < 450 and last < 1.02 * second and not errors
    return Row(f"Memory, 100 students on all pages with reports, {minutes} minutes", "level, under 450 MB", found, met)


def cold_start(visitors: int = 30) -> Row:
    """They arrive together, spread over all the pages. Memory is watched until the compiling is over."""

    async def wait_for(port: int, page: str) -> tuple[float, float, str]:
        start = time.monotonic()
        async with Student(port) as student:
            run = await student.open(page)
        assert not run.errors, run.errors
        whole = time.monotonic() - start
        return whole, whole - run.seconds + (run.first_chart or run.seconds), page

    async def arrive(port: int) -> list[tuple[float, float, str]]:
        pages = [EXPERIMENTS[i % len(EXPERIMENTS)] for i in range(visitors)]
        return await asyncio.gather(*(wait_for(port, page) for page in pages))

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty,
        Server(NUMBA_CACHE_DIR=empty) as server,
        watching_memory(server, every=0.2) as samples,
    ):
        waits = asyncio.run(arrive(server.port))
        _wait_until_quiet(server)
    print(*(f"{page} {seconds:.1f}" for seconds, _, page in sorted(waits)), sep=", ", file=sys.stderr)
    longest, _, slowest = max(waits)
    median = np.median([seconds for seconds, _, _ in waits])
    charts = max(seconds for _, seconds, _ in waits)
    found = (
        f"Median {median:.1f} s, longest {longest:.1f} s ({slowest}); all have a first chart after {charts:.1f} s. "
        f"Peak {max(samples):.0f} MB"
    )
    measure = f"{visitors} visitors on a server with nothing compiled"
    return Row(measure, "every page within 8 s, under 550 MB", found, longest <= 8 and max(samples) < 550)


def each_tab() -> pd.DataFrame:
    """Every control of every tab, moved to new positions by one student."""

    async def measure(server: Server, page: str) -> dict[str, object]:
        quick: dict[str, list[float]] = {}
        slow = [0.0]
        async with Student(server.port) as student:
            await student.open(page)
            for tab in list(student.tabs):
                await student.switch_tab(tab)
                for id in [widget.id for _, widget in student.controls] * 3:
                    for kind, widget in [control for control in student.controls if control[1].id == id]:
                        before = cpu_seconds(server)
                        run = await student.change(kind, widget)
                        assert not run.errors, run.errors
                        if run.behind_button or run.progress:
                            slow.append(run.seconds)
                        else:
                            quick.setdefault(tab, []).append(1000 * (cpu_seconds(server) - before))
        means = {tab: np.mean(costs) for tab, costs in quick.items()}
        worst = max(means, key=means.__getitem__)
        return {
            "Page": page,
            "Mean CPU (ms)": f"{np.mean(np.concatenate(list(quick.values()))):.0f}",
            "Dearest tab": worst,
            "Its mean CPU (ms)": flagged(f"{means[worst]:.0f}", means[worst] < 50),
            "Longest wait with progress (s)": flagged(f"{max(slow):.1f}", max(slow) < 2) if slow[1:] else "",
        }

    with warm_server(EXPERIMENTS) as server:
        return pd.DataFrame([asyncio.run(measure(server, page)) for page in EXPERIMENTS])


def flagged(text: str, met: bool) -> str:
    return text if met else f"**{text}**"
