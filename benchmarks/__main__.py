"""Run the benchmarks named on the command line, or all, and put their figures in the docs."""

import re
import sys
from pathlib import Path

import pandas as pd

from benchmarks import (
    classroom,
    comparing,
    exercises,
    intel,
    large_uploads,
    library,
    marking,
    pictures,
    repaint,
    saved_jobs,
)
from benchmarks.classroom import Row

DOCS = Path(__file__).parent.parent / "docs"
GROUPS = {
    "class200": (classroom.two_hundred_students,),
    "class100": (classroom.hundred_students,),
    "repaint": (repaint.repaint_times,),
    "memory": (classroom.memory,),
    "uploads": (large_uploads.uploads_at_once,),
    "cold": (classroom.cold_start,),
    "baseline": (classroom.against_baseline,),
    "button": (classroom.same_button,),
    "beside": (large_uploads.class_beside_large,),
    "tabs": (classroom.each_tab,),
    "library": (library.summary, library.overview),
    "compare": (comparing.comparisons,),
    "intel": (intel.against_intel,),
    "growth": (library.growth, library.compiling),
    "large": (large_uploads.large_tables,),
    "queue": (large_uploads.small_behind_large,),
    "exercises": (exercises.exercise_waits,),
    "marking": (marking.marking_times,),
    "pictures": (pictures.picture_times,),
    "jobs": (saved_jobs.saving_and_opening,),
}


def markdown(table: pd.DataFrame) -> str:
    rows = [table.columns, ["---"] * table.shape[1], *table.astype(str).to_numpy()]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def rewrite(place: str, figures: str) -> None:
    """Replace whatever matches the pattern `place`, in every page of the docs."""
    print(figures, flush=True)
    for path in DOCS.glob("*.md"):
        text, found = re.subn(place, lambda _: figures, path.read_text(encoding="utf-8"))
        if found:
            path.write_text(text, encoding="utf-8")


def publish(group: str, name: str, result: Row | pd.DataFrame) -> None:
    """A row replaces the line that starts with its group and its measure.

    A table replaces the data file of its name, if there is one, or else goes between <!-- name --> and <!-- end -->.
    """
    data_file = DOCS / f"{name}.csv"
    if isinstance(result, Row):
        met = "Yes" if result.met else "**No**"
        line = f"| `{group}` | {result.measure} | {result.target} | {result.found} | {met} |"
        rewrite(rf"(?m)^\| `{group}` \| {re.escape(result.measure)} \|.*", line)
    elif data_file.exists():
        print(markdown(result), flush=True)
        result.to_csv(data_file, index=False)
    elif not result.empty:  # an empty one was skipped
        rewrite(rf"(?s)(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", f"\n{markdown(result)}\n")


if __name__ == "__main__":
    groups = sys.argv[1:] or list(GROUPS)
    if not GROUPS.keys() >= set(groups):
        sys.exit(f"The groups are: {', '.join(GROUPS)}.")
    for group in groups:
        for benchmark in GROUPS[group]:
            publish(group, benchmark.__name__, benchmark())
