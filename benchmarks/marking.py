"""How long a teacher waits for a class's hand-ins to be marked, in Chromium. No two have the same program.

`python -m benchmarks.marking 1200` prints the same figures for a class of any size.
"""

import sys
import tempfile
import threading
import time
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil
from playwright.sync_api import Browser

from prcore.exercises import runtime
from tests.browser.harness import LAPTOP, Server, chromium, new_page
from tests.browser.marking.teacher import add_files, class_server, give_list, grade_sheet, open_marking, rows_of
from tests.hand_ins import class_list, generated

PICTURE_BYTES = 2_500_000  # in each hand-in
TARGETS = {120: "2 minutes"}  # by the number of hand-ins


class Usage(threading.Thread):
    """The processor time and the greatest memory of the browser and the server, while it is entered."""

    def __init__(self) -> None:
        super().__init__()
        self.finished = threading.Event()
        self.seconds: dict[int, float] = {}  # by process
        self.peak = 0
        self.look()
        self.before = sum(self.seconds.values())

    def look(self) -> None:
        memory = 0
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                self.seconds[process.pid] = sum(process.cpu_times()[:2])
                used = process.memory_info()
                memory += used.rss - getattr(used, "shared", 0)
        self.peak = max(self.peak, memory)

    def run(self) -> None:
        while not self.finished.wait(0.5):
            self.look()

    def __enter__(self) -> "Usage":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.finished.set()
        self.join()
        self.look()


def mark_class(browser: Browser, server: Server, folder: Path, count: int) -> tuple[str, ...]:
    people, expected = zip(*generated(count, padding=PICTURE_BYTES), strict=True)
    archive = folder / "hand_ins.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as hand_ins:
        for each in people:
            hand_ins.writestr(each.file_name, each.file())
    with browser.new_context(viewport=LAPTOP) as context:
        page = new_page(context)
        open_marking(page, server)
        give_list(page, {"list.csv": class_list(people)})
        start = time.monotonic()
        with Usage() as usage:
            add_files(page, archive, count)
        waited = time.monotonic() - start
        rows = rows_of(grade_sheet(page, folder).active)[1:]
    as_built = sum(row[4:7] == marks for row, marks in zip(rows, expected, strict=True))
    return (
        f"{count:,}",
        f"{archive.stat().st_size / 1e6:,.0f} MB",
        TARGETS.get(count, ""),
        f"{waited:.0f} s",
        f"{sum(usage.seconds.values()) - usage.before:.0f} s",
        f"{usage.peak / 1e6:,.0f} MB",
        f"{as_built:,}",
    )


def marking_times(counts: Sequence[int] = (12, 120)) -> pd.DataFrame:
    runtime.fetch()
    with tempfile.TemporaryDirectory() as folder, class_server(Path(folder)) as server, chromium() as browser:
        rows = [mark_class(browser, server, Path(folder), count) for count in counts]
    columns = ["Hand-ins", "Zip", "Target", "Wait", "Processor time", "Peak memory", "Marked as built"]
    return pd.DataFrame(rows, columns=columns)


if __name__ == "__main__":
    print(marking_times([int(count) for count in sys.argv[1:]]).to_string(index=False))
