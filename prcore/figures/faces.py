"""What the figures about faces share."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from prcore import charts
from prcore.charts import Axis
from prcore.display.blocks import Chart
from prcore.studies.faces import MOST, TEST
from prcore.text.messages import msg
from prcore.validation import Array

TICKS = (1, 2, 5, 10, 20, 50, 100, 200)


def count_axis(title: str, most: int = MOST) -> Axis:
    end = 1.05 * max(most, 2)
    return Axis(title, (0.95, end), log=True, ticks=tuple(tick for tick in TICKS if tick <= end), format="d")


def counted(values: Array) -> Array:
    """1, 2, ... for as many values as there are."""
    return np.arange(1, len(values) + 1)


def accuracy_chart(
    correct: Mapping[Any, Array], k: int, title: str, height: int, tested: int = len(TEST), most: int = MOST
) -> Chart:
    """The share of test shots that are named correctly by 1, 2, ... features, with a ring at k on each curve."""
    shares = {name: counts / tested for name, counts in correct.items()}
    features = counted(next(iter(correct.values())))
    return charts.plot(
        charts.lines(features, shares),
        charts.rings(k, [share[k - 1] for share in shares.values()]),
        x=count_axis(title, most),
        y=Axis(msg("Named correctly"), (0, 1.05), format="%"),
        alt=msg("The share of test shots named correctly against the number of features, with a ring at {k}.", k=k),
        height=height,
    )
