"""The errors of the perceptron or the learning machine, correction by correction."""

import numpy as np

from prcore import charts
from prcore.charts import Axis
from prcore.display.blocks import Chart
from prcore.studies.corrections import Run
from prcore.text.messages import msg


def error_curve(run: Run, title: str = "", height: int = 360) -> Chart:
    corrections = np.arange(run.end)
    is_cut_short = run.end <= run.corrections
    across = msg("Corrections (the first {n})", n=run.end - 1) if is_cut_short else msg("Corrections")
    return charts.plot(
        charts.line(corrections, run.wrong, width=1, opacity=0.55, name=msg("Latest weights")),
        charts.line(corrections, run.pocket, msg("Best so far"), steps=True, width=3),
        x=Axis(across, format="d"),
        y=Axis(msg("Samples wrong"), (0, 1.05 * max(1, run.wrong.max())), format="d"),
        classes=range(6),  # past the colours of the classes
        title=title,
        height=height,
        alt=msg("Training errors after each correction. The best weights get {n} wrong.", n=run.errors),
    )
