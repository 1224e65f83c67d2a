"""Run the benchmarks named on the command line, or all, and put their tables in the docs."""

import re
import sys
from pathlib import Path

import pandas as pd

from benchmarks import classroom, exercises, large_uploads, library

DOCS = Path(__file__).parent.parent / "docs"
GROUPS = {
    "class": (classroom.whole_class,),
    "tabs": (classroom.each_tab,),
    "library": (library.summary, library.overview),
    "growth": (library.growth, library.compiling),
    "memory": (classroom.long_lesson,),
    "large": (large_uploads.large_tables,),
    "exercises": (exercises.exercise_waits,),
    "queue": (large_uploads.small_behind_large,),
}


def markdown(table: pd.DataFrame) -> str:
    rows = [table.columns, ["---"] * table.shape[1], *table.astype(str).to_numpy()]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def publish(name: str, table: str) -> None:
    """Replace what stands between <!-- name --> and <!-- end -->."""
    path, place = DOCS / "performance.md", re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    text = place.sub(lambda marks: f"{marks[1]}\n{table}\n{marks[2]}", path.read_text(encoding="utf-8"))
    path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    for group in sys.argv[1:] or GROUPS:
        for benchmark in GROUPS[group]:
            print(table := markdown(benchmark()), flush=True)
            publish(benchmark.__name__, table)
