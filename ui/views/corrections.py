"""Showing a run of corrections: how it ended, its errors, and the arithmetic of a step."""

import numpy as np

from prcore.charts import Axis
from prcore.display.blocks import Chart
from prcore.notation import count, term, tex
from prcore.studies.corrections import Run, Step
from prcore.validation import Array
from ui import charts


def ending(run: Run) -> str:
    """How a run ended, to follow the method's name."""
    if run.converged:
        effort = f"{count(run.corrections, 'correction')} in {count(run.passes, 'pass', 'passes')}"
        return f"gets every sample right after {effort}"
    return (
        f"stops at its cap of {count(run.passes, 'pass', 'passes')}, after {count(run.corrections, 'correction')}, "
        f"and keeps its best weights, with {run.errors} wrong"
    )


def error_curve(run: Run, title: str = "", height: int = 360) -> Chart:
    corrections, cut_short = np.arange(run.end), run.end <= run.corrections
    return charts.plot(
        charts.line(corrections, run.wrong, width=1, opacity=0.55, name="Latest weights"),
        charts.line(corrections, run.pocket, "Best so far", steps=True, width=3),
        x=Axis(f"Corrections (the first {run.end - 1})" if cut_short else "Corrections", format="d"),
        y=Axis("Samples wrong", (0, 1.05 * max(1, run.wrong.max())), format="d"),
        classes=range(6),  # past the colours of the classes
        title=title,
        height=height,
        alt=f"Training errors after each correction. The best weights get {run.errors} wrong.",
    )


def dot_product(a: Array, y: Array, total: float, name: str = r"a \cdot y") -> str:
    """LaTeX for a·y, three terms to a line."""
    terms = [rf"{term(weight, 3)} \times {term(value, 3)}" for weight, value in zip(a, y, strict=True)]
    rows = r" \\ & {} + ".join(" + ".join(terms[i : i + 3]) for i in range(0, len(terms), 3))
    return rf"\begin{{array}}{{rl}} {name} = & {rows} = {tex(total)} \end{{array}}"


def new_weights(step: Step) -> str:
    """LaTeX for a ← a + ρy in numbers, on three lines."""
    return (
        rf"\begin{{array}}{{rl}} a \leftarrow & {tex(step.before)} \\ & {{}} + {tex(step.rho)} \times {tex(step.y)} "
        rf"\\ = & {tex(step.after)} \end{{array}}"
    )
