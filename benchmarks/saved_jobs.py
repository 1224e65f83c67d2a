"""The processor's time to save a job and to open it again, at the usual size and at ten times that."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from benchmarks.large_files import numbers
from prcore import load_dataset, open_job
from prcore.io.csv_out import to_csv
from prcore.io.source import NamedBytes
from tests.pages.visit import Visit
from tests.pictures import encoded, zipped
from tests.saved_jobs.visiting import give, saved


def _table(rows: int) -> NamedBytes:
    return NamedBytes("table.csv", to_csv(numbers(rows, 20).round(4)))


def _pictures(n: int) -> NamedBytes:
    """The bundled faces, again and again at other angles."""
    faces = load_dataset("faces")["images"].reshape(40, 10, 112, 92)
    rng = np.random.default_rng(0)
    files = {}
    for i in range(n):
        person = i % 20
        picture = Image.fromarray(faces[person, i // 20 % 10]).rotate(rng.uniform(-15, 15))
        files[f"{person}/{i}.png"] = encoded(picture)
    return zipped(files)


def _timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.process_time()
    result = work(*arguments)
    return result, round(time.process_time() - start, 2)


def _measure(page: str, file: NamedBytes, slot: str, **link: str) -> dict[str, float]:
    visit, first = _timed(give, Visit(page, **link), file, slot)
    job, saving = _timed(saved, visit)
    _, opening = _timed(give, Visit(page), job)
    _, in_python = _timed(open_job, job)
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
        measured = _measure("classify_images", _pictures(n), "zip", tab="classify", source="zip")
        rows.append({"Job": f"Classify {n:,} pictures"} | measured)
    return pd.DataFrame([row for i, row in enumerate(rows) if i % 3])
