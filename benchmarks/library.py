"""prcore beside scikit-learn: time, score and memory, on one thread."""

import ctypes
import gc
import os
import re
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.cases import CASES, DATA, Case, Data, clouds
from benchmarks.classroom import flagged
from prcore.warm_up import warm_up


@dataclass(frozen=True)
class Timing:
    fit: float
    use: float | None
    score: float
    megabytes: float


def one_round(model: Any, case: Case, data: Data) -> tuple[float, float, Any]:
    """CPU seconds to fit and then to predict, and the output. So work put off until the first prediction counts."""
    start = time.process_time()
    model.fit(data.X, data.y)
    fitted = time.process_time()
    output = case.use and getattr(model, case.use)(data.new_X)
    return fitted - start, time.process_time() - fitted, output


def resident(name: str) -> float:
    return int(re.findall(rf"{name}:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def measure(make: Callable[[Data], Any], case: Case, data: Data) -> Timing:
    """The least times of several rounds, though a round of over a second is not repeated.

    Peak memory is the growth of the process's resident size, which Linux lets us reset.
    """
    model = make(data)
    gc.collect(0)
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = resident("VmRSS")
    *seconds, output = one_round(model, case, data)
    peak, score, rounds = resident("VmHWM") - before, case.score(model, output, data), [seconds]
    while np.sum(rounds) < (0.15 if len(rounds) >= 5 else 1):
        rounds.append(list(one_round(make(data), case, data)[:2]))
    fit, use = np.min(rounds, axis=0)
    return Timing(fit, use if case.use else None, score, peak)


def prepared(case: Case, data: Data) -> Data:
    return case.prepare(data.first(case.most_rows) if case.most_rows else data)


@cache
def timings(only: str) -> dict[tuple[str, str], tuple[Timing, Timing]]:
    found = {}
    warm_up()
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for name, case in CASES.items():
            if not re.search(only, name):
                continue
            tiny = prepared(case, clouds(60, 5, 3))
            for make in (case.ours, case.theirs):  # so that imports are not timed
                one_round(make(tiny), case, tiny)
            for size, load in DATA.items():
                if not (case.not_wide and size.startswith("Wide")):
                    data = prepared(case, load())
                    found[name, size] = measure(case.ours, case, data), measure(case.theirs, case, data)
    return found


def ratios(ours: Timing, theirs: Timing) -> list[float]:
    return [theirs.fit / ours.fit] + ([theirs.use / ours.use] if ours.use and theirs.use else [])


def ratio_text(ours: Timing, theirs: Timing) -> str:
    """Ratios are rounded down, so that one just short of 2 does not read as 2.0."""
    return " / ".join(flagged(f"{int(r) if r >= 10 else int(10 * r) / 10}", r >= 2) for r in ratios(ours, theirs))


def overview(only: str = "") -> pd.DataFrame:
    cells: dict[str, dict[str, str]] = {}
    for (name, size), pair in timings(only).items():
        cells.setdefault(name, {"Method": name} | dict.fromkeys(DATA, ""))[size] = ratio_text(*pair)
    return pd.DataFrame(cells.values())


def summary() -> pd.DataFrame:
    each = [ratios(*pair) for pair in timings("").values()]
    whole = [(b.fit + (b.use or 0)) / (a.fit + (a.use or 0)) for a, b in timings("").values()]
    steps = {"Fit": [r[0] for r in each], "Predict": [r[1] for r in each if r[1:]], "Both together": whole}
    return pd.DataFrame(
        {
            "Step": step,
            "Geometric mean ratio": f"{np.exp(np.log(found).mean()):.1f}",
            "Cases": len(found),
            "Under 2": sum(ratio < 2 for ratio in found),
            "Under 1": sum(ratio < 1 for ratio in found),
        }
        for step, found in steps.items()
    )


def details(only: str = "") -> pd.DataFrame:
    def rows_used(name: str, size: str) -> str:
        most = CASES[name].most_rows
        return f"{size} (first {most:,})" if most and len(DATA[size]().X) > most else size

    def ms(*seconds: float | None) -> str:
        return " / ".join(f"{1000 * s:,.0f}" if s >= 0.1 else f"{1000 * s:.3g}" for s in seconds if s)

    return pd.DataFrame(
        {
            "Method": name,
            "Data": rows_used(name, size),
            "Ratios": ratio_text(ours, theirs),
            "Fit (ms)": ms(ours.fit, theirs.fit),
            "Predict (ms)": ms(ours.use, theirs.use),
            "Score": f"{CASES[name].measure} {ours.score:.4g} / {theirs.score:.4g}",
            "Peak (MB)": f"{ours.megabytes:.0f} / {theirs.megabytes:.0f}",
        }
        for (name, size), (ours, theirs) in timings(only).items()
    )


def growth() -> pd.DataFrame:
    """prcore alone, at the large size and at ten times it; where time grows as n², at a fifth of both."""
    rows = []
    warm_up()
    with threadpool_limits(1):
        for name, case in CASES.items():
            n = 4_000 if re.search("KNN|SVM|Parzen|Ward|Silhouette", name) else 20_000
            sizes = [clouds(size, 20, 3) for size in (n, 10 * n)]
            small, large = (measure(case.ours, case, case.prepare(d)) for d in sizes)
            seconds = [timing.fit + (timing.use or 0) for timing in (small, large)]
            rows.append(
                {
                    "Method": name,
                    "Rows": f"{n:,} → {10 * n:,}",
                    "Fit and predict (s)": f"{seconds[0]:.3f} → {seconds[1]:.3f}",
                    "Times as long": f"{seconds[1] / seconds[0]:.0f}",
                    "Peak (MB)": f"{small.megabytes:.0f} → {large.megabytes:.0f}",
                }
            )
    return pd.DataFrame(rows)


def compiling() -> pd.DataFrame:
    """The warm-up, in a new process: first with no kernels on disk, then with those that it left."""
    with tempfile.TemporaryDirectory() as folder:
        seconds = []
        for _ in range(2):
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "prcore.warm_up"], env=os.environ | {"NUMBA_CACHE_DIR": folder}, check=True
            )
            seconds.append(f"{time.perf_counter() - start:.1f} s")
    return pd.DataFrame(
        {"Every kernel, imports included": ["Compiled, once per machine", "Loaded from disk"], "Time": seconds}
    )


if __name__ == "__main__":
    print(details(sys.argv[1] if sys.argv[1:] else "").to_string(index=False))
