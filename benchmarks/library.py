"""prcore beside scikit-learn on real tables: time, score and memory, on one thread.

python -m benchmarks.library                    every method, and the long table goes to docs/library_speed.csv
python -m benchmarks.library "SVM|Fisher"       only the methods whose names match, with each table's row
python -m benchmarks.library --tables FOLDER    also the CSV files in a folder
"""

import argparse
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

from benchmarks.cases import CASES, Case
from benchmarks.tables import HELD_BACK, Data, clouds, real_tables, split
from prcore.warm_up import warm_up

LONG_TABLE = Path(__file__).parent.parent / "docs" / "library_speed.csv"
SLOW_MS = 10  # below this, much of scikit-learn's time goes on checking its input
LINEAR = ("Fisher", "Perceptron", "Widrow-Hoff", "Least squares")


@dataclass(frozen=True)
class Timing:
    fit: float  # seconds
    use: float
    score: float
    megabytes: float

    @property
    def whole(self) -> float:
        return self.fit + self.use


def one_round(model: Any, case: Case, data: Data) -> tuple[float, float, Any]:
    """CPU seconds to fit and then to predict, and the output. So work put off until the first prediction counts."""
    start = time.process_time()
    model.fit(data.X, data.y)
    fitted = time.process_time()
    if case.use is None:
        return fitted - start, 0.0, None
    output = getattr(model, case.use)(data.new_X)
    return fitted - start, time.process_time() - fitted, output


def resident(name: str) -> float:
    return int(re.findall(rf"{name}:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def measure(make: Callable[[Data], Any], case: Case, data: Data) -> Timing:
    """The least times of up to ten rounds. No round starts after 0.1 s, but for a second within 0.6 s.

    Peak memory is the growth of the process's resident size, which Linux lets us reset.
    """
    model = make(data)
    gc.collect(0)
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = resident("VmRSS")
    fit, use, output = one_round(model, case, data)
    peak = resident("VmHWM") - before
    score = case.score(model, output, data)
    rounds = [(fit, use)]
    while len(rounds) < 10 and np.sum(rounds) < (0.6 if len(rounds) == 1 else 0.1):
        fit, use, _ = one_round(model, case, data)
        rounds.append((fit, use))
    fit, use = np.min(rounds, axis=0)
    return Timing(fit, use, score, peak)


def prime(case: Case) -> None:
    """Run both sides on a tiny table, so that imports are not timed."""
    tiny = case.prepare(clouds(60, 5, 3))
    one_round(case.ours(tiny), case, tiny)
    one_round(case.theirs(tiny), case, tiny)


def compare(method: str, case: Case, table: str, data: Data) -> dict[str, Any]:
    """A row of the long table. The ratio is scikit-learn's time over prcore's, for fitting and predicting."""
    classes = data.classes
    data = case.prepare(data.first(case.most_rows) if case.most_rows else data)
    ours = measure(case.ours, case, data)
    theirs = measure(case.theirs, case, data)
    row = {
        "method": method,
        "table": table,
        "rows": len(data.X),
        "features": data.X.shape[1],
        "classes": classes,
        "in_mean": case.in_mean,
        "ratio": theirs.whole / ours.whole,
        "measure": case.measure,
    }
    for library, timing in (("prcore", ours), ("sklearn", theirs)):
        row[f"{library}_fit_ms"] = 1000 * timing.fit
        row[f"{library}_predict_ms"] = 1000 * timing.use
        row[f"{library}_score"] = timing.score
        row[f"{library}_peak_mb"] = round(timing.megabytes)
    return row


@cache
def long_table(only: str = "", folder: Path | None = None) -> pd.DataFrame:
    """A row for each method and table. A run of every method is saved."""
    tables = {name: split(*table) for name, table in real_tables(folder).items()}
    rows = []
    warm_up()
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for method, case in CASES.items():
            if not re.search(only, method):
                continue
            prime(case)
            rows += [compare(method, case, table, data) for table, data in tables.items()]
    found = pd.DataFrame(rows)
    if not only:
        found.to_csv(LONG_TABLE, index=False, float_format="%.4g")
    return found


def geometric_mean(ratios: pd.Series) -> float:
    return float(np.exp(np.log(ratios).mean()))


def shown(ratio: float) -> str:
    """Rounded down, so that a ratio just short of 1 does not read as 1.0."""
    if ratio >= 10:
        return str(int(ratio))
    if ratio >= 1:
        return f"{int(10 * ratio) / 10:.1f}"
    return f"{int(100 * ratio) / 100:.2f}"


def summary(only: str = "", folder: Path | None = None) -> pd.DataFrame:
    """The headline: one fit and one prediction by each method on each table."""
    rows = long_table(only, folder).query("in_mean")
    is_slow = rows["sklearn_fit_ms"] + rows["sklearn_predict_ms"] >= SLOW_MS
    is_linear = rows["method"].isin(LINEAR)
    groups = {
        "All": rows,
        "On the tables held back from tuning": rows[rows["table"].isin(HELD_BACK)],
        f"Where scikit-learn takes {SLOW_MS} ms or more": rows[is_slow],
        "Linear methods on 30 classes": rows[is_linear & (rows["classes"] == 30)],
    }
    return pd.DataFrame(
        {
            "Fit and predict": name,
            "Cases": len(group),
            "Times as fast, geometric mean": shown(geometric_mean(group["ratio"])),
            "Median": shown(group["ratio"].median()),
            "Cases where prcore is slower": (group["ratio"] < 1).sum(),
        }
        for name, group in groups.items()
    )


def overview(only: str = "", folder: Path | None = None) -> pd.DataFrame:
    lines = []
    for method, rows in long_table(only, folder).groupby("method", sort=False):
        worst = rows.loc[rows["ratio"].idxmin()]
        accuracy = ""
        if worst["measure"] == "accuracy":
            accuracy = f"{rows['prcore_score'].mean():.1%} / {rows['sklearn_score'].mean():.1%}"
        lines.append(
            {
                "Method": method if worst["in_mean"] else f"{method} (not in the mean)",
                "Times as fast": shown(geometric_mean(rows["ratio"])),
                "At worst": f"{shown(worst['ratio'])}, on {worst['table']}",
                "Mean accuracy, prcore / scikit-learn": accuracy,
            }
        )
    return pd.DataFrame(lines)


def growth() -> pd.DataFrame:
    """prcore alone, on simulated clouds of one size and of ten times it. Where time grows as n², both are smaller."""
    rows = []
    warm_up()
    with threadpool_limits(1):
        for name, case in CASES.items():
            n = 20_000
            if re.search("KNN|SVM|Parzen|Silhouette", name):
                n = 4_000
            if "linkage" in name:
                n = 1_000
            small = measure(case.ours, case, case.prepare(clouds(n, 20, 3)))
            large = measure(case.ours, case, case.prepare(clouds(10 * n, 20, 3)))
            rows.append(
                {
                    "Method": name,
                    "Rows": f"{n:,} → {10 * n:,}",
                    "Fit and predict (s)": f"{small.whole:.3f} → {large.whole:.3f}",
                    "Times as long": f"{large.whole / small.whole:.0f}",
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("only", nargs="?", default="", help="a regular expression for the methods' names")
    parser.add_argument("--tables", type=Path, help="a folder of CSV files, each with a column of classes")
    options = parser.parse_args()
    if not any(re.search(options.only, method) for method in CASES):
        parser.error(f"No method matches. They are: {'; '.join(CASES)}.")
    if options.tables and not options.tables.is_dir():
        parser.error(f"{options.tables} is not a folder.")
    if options.only:
        rows = long_table(options.only, options.tables).filter(regex="method|table|rows|features|ratio|_ms|_score")
        print(rows.to_string(index=False, float_format="{:.3g}".format), end="\n\n")
    print(overview(options.only, options.tables).to_string(index=False))
    if not options.only:
        print("\n" + summary(options.only, options.tables).to_string(index=False))


if __name__ == "__main__":
    main()
