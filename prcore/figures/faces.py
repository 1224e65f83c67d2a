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

COUNTS = np.arange(1, MOST + 1)


def person_name(person: int) -> str:
    return msg("Person {number}", number=int(person))


def count_axis(title: str) -> Axis:
    return Axis(title, (0.95, 210), log=True, ticks=(1, 2, 5, 10, 20, 50, 100, 200), format="d")


def accuracy_chart(correct: Mapping[Any, Array], k: int, title: str, height: int) -> Chart:
    """The share of test shots that are named correctly by 1, 2, ... features, with a ring at k on each curve."""
    shares = {name: counts / len(TEST) for name, counts in correct.items()}
    return charts.plot(
        charts.lines(COUNTS, shares),
        charts.rings(k, [share[k - 1] for share in shares.values()]),
        x=count_axis(title),
        y=Axis(msg("Named correctly"), (0, 1), format="%"),
        alt=msg("The share of test shots named correctly against the number of features, with a ring at {k}.", k=k),
        height=height,
    )
