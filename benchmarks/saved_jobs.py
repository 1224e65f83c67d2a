"""The processor's time to save a job and to open it again, at the usual size and at ten times that."""

import pandas as pd

from benchmarks.large_files import numbers
from benchmarks.pictures import photographs, timed
from prcore import open_job
from prcore.io.csv_out import to_csv
from prcore.io.source import NamedBytes
from tests.pages.visit import Visit
from tests.saved_jobs.visiting import give, saved


def _table(rows: int) -> NamedBytes:
    return NamedBytes("table.csv", to_csv(numbers(rows, 20).round(4)))


def _measure(page: str, file: NamedBytes, slot: str, **link: str) -> dict[str, float]:
    visit, first = timed(give, Visit(page, **link), file, slot)
    job, saving = timed(saved, visit)
    _, opening = timed(give, Visit(page), job)
    _, in_python = timed(open_job, job)
    return {
        "File (MB)": round(len(job.data) / 1e6, 1),
        "First upload (s)": first,
        "Save (s)": saving,
        "Open on the page (s)": opening,
        "`open_job` (s)": in_python,
    }


def saving_and_opening() -> pd.DataFrame:
    """The first size of each page only loads and compiles what it needs."""
    rows = []
    for n in (200, 2_000, 20_000):
        measured = _measure("classify_table", _table(n), "table", tab="predict")
        rows.append({"Job": f"Classify {n:,} rows of 20 columns"} | measured)
    for n in (200, 2_000, 20_000):
        rows.append({"Job": f"Cluster {n:,} rows of 20 columns"} | _measure("cluster_table", _table(n), "table"))
    for n in (60, 200, 2_000):
        measured = _measure("classify_images", photographs(n), "zip", tab="classify", source="zip")
        rows.append({"Job": f"Classify {n:,} pictures"} | measured)
    return pd.DataFrame([row for i, row in enumerate(rows) if i % 3])
