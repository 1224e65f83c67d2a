"""Simulated classes, against servers started here on 127.0.0.1."""

import asyncio
import io
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from benchmarks.student import Run, Student
from tests.browser.harness import Server
from ui.topics import SECTIONS, TOPICS

CASE_STUDIES = [topic.stem for topic in SECTIONS["Case studies"]]
EXPERIMENTS = [topic.stem for name, topics in SECTIONS.items() if name != "Coursework" for topic in topics]
Row = tuple[str, str, str, bool]  # measure, target, found, whether it is met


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
        for _ in range(240):  # until the background compiling has gone quiet
            before = cpu_seconds(server)
            time.sleep(1)
            if cpu_seconds(server) - before < 0.05 and not psutil.Process(server.process.pid).children():
                break
        yield server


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
    slow, median = [run for run in changes if run.progress], np.median([run.seconds for run in changes])
    found = (
        f"p95 {p95(changes):,.0f} ms, median {1000 * median:.0f} ms, {len(errors)} errors in {len(changes):,} changes. "
        f"p95 of the {len(slow)} that showed progress {p95(slow):,.0f} ms, of the rest "
        f"{p95([run for run in changes if not run.progress]):,.0f} ms, "
        f"and of opening a page {p95([run for run in runs if run.opening]):,.0f} ms"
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
    return "Server CPU per interaction, iris", "a fifth of the baseline's", found, ours <= theirs / 5


def hundred_students() -> Row:
    with warm_server(CASE_STUDIES) as server:
        runs = asyncio.run(attend(server.port, CASE_STUDIES, 100, 90))
    return "100 students on the case studies, for 90 s", "p95 under 150 ms, no errors", *latency(runs, 150)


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
    return "30 students press Train together", "the work is done once", found, thirty - cached < 2 * alone


def large_upload() -> Row:
    rng = np.random.default_rng(0)
    labels, file = rng.integers(0, 4, 100_000), io.BytesIO()
    table = pd.DataFrame(rng.normal(size=(len(labels), 20)) + 0.5 * rng.normal(size=(4, 20))[labels]).add_prefix("x")
    table.assign(label=np.array(list("abcd"))[labels]).to_csv(file, index=False, float_format="%.4f")

    async def train(server: Server) -> tuple[float, list[Run]]:
        await asyncio.sleep(10)
        async with Student(server.port) as student:
            await student.open("classify_table")
            start, runs = time.monotonic(), [await student.upload("large.csv", file.getvalue())]
            for tab in list(student.tabs):
                runs.append(await student.switch_tab(tab))
            return time.monotonic() - start, runs

    async def both(server: Server) -> tuple[tuple[float, list[Run]], list[Run]]:
        return await asyncio.gather(train(server), attend(server.port, CASE_STUDIES, 100, 50))

    with warm_server([*CASE_STUDIES, "classify_table"], STREAMLIT_SERVER_ENABLE_XSRF_PROTECTION="false") as server:
        (seconds, own), others = asyncio.run(both(server))
    found, met = latency(others, 500)
    met = met and not any(run.errors for run in own)
    measure = "100 students while another trains on 100,000 uploaded rows"
    return measure, "p95 under 500 ms", f"{found}. The upload and every tab took {seconds:.0f} s", met


def memory(minutes: int = 15) -> Row:
    async def watch(server: Server) -> tuple[list[Run], list[float]]:
        lesson, samples = asyncio.create_task(attend(server.port, list(TOPICS), 100, 60 * minutes, roam=True)), []
        while not lesson.done():
            samples.append(megabytes(server))
            await asyncio.sleep(1)
        return lesson.result(), samples

    with warm_server(["home"]) as server:
        runs, samples = asyncio.run(watch(server))
    thirds = ", ".join(f"{np.median(third):.0f}" for third in np.array_split(samples, 3))
    errors = sum(len(run.errors) for run in runs)
    found = f"peak {max(samples):.0f} MB; median of each third {thirds} MB; {errors} errors in {len(runs):,} runs"
    met = max(samples) < 600 and not errors
    return (
        f"Memory, 100 students on all pages with reports, for {minutes} minutes",
        "levels off under 600 MB",
        found,
        met,
    )


def cold_start() -> Row:
    async def first_chart(port: int, page: str) -> float:
        async with Student(port) as student:
            return (await student.open(page)).first_chart or np.inf

    seconds = {}
    for page in EXPERIMENTS:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty, Server(NUMBA_CACHE_DIR=empty) as server:
            seconds[page] = asyncio.run(first_chart(server.port, page))
    worst = sorted(seconds, key=seconds.__getitem__)[::-1]
    late = ", ".join(f"{page} {seconds[page]:.1f} s" for page in [p for p in worst if seconds[p] > 3] or worst[:1])
    found = f"median {np.median(list(seconds.values())):.1f} s over {len(seconds)} pages; slowest: {late}"
    return "First chart on a new server with nothing compiled", "within 3 s", found, seconds[worst[0]] <= 3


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


def whole_class() -> pd.DataFrame:
    return _table([run() for run in (against_baseline, hundred_students, same_button, large_upload, cold_start)])


def long_lesson() -> pd.DataFrame:
    return _table([memory()])


def _table(rows: list[Row]) -> pd.DataFrame:
    marked = [(*row[:3], "Yes" if row[3] else "**No**") for row in rows]
    return pd.DataFrame(marked, columns=["Measure", "Target", "Found", "Met"])
