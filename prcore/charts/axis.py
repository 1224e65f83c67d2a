"""A number axis."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import altair as alt
import numpy as np

from prcore.validation import Array


@dataclass(frozen=True)
class Axis:
    title: str | None  # with the unit; None hides the axis
    domain: tuple[float, float] | None = None
    log: bool = False
    format: str | None = None  # d3's, such as "%" or "$~s"; "d" keeps ticks on whole numbers
    zero: bool = False
    ticks: Sequence[float] | None = None

    def shape(self) -> "Axis":
        """The axis without its words and its range, as a template knows it."""
        return replace(
            self,
            title="shown" if self.title else None,
            domain=(0, 1) if self.domain else None,
            ticks=None if self.ticks is None else tuple(map(float, self.ticks)),
        )

    def ends(self, values: Array) -> tuple[float, float]:
        """Its own range, or else the one that holds these values."""
        if self.domain:
            return self.domain
        values = values[np.isfinite(values)]
        if self.zero and not self.log:
            values = np.append(values, 0)
        return (values.min(), values.max()) if len(values) else (1, 1)

    def channel(self, kind: Any, field: str, ends: Sequence[alt.ExprRef]) -> Any:
        """The axis as an Altair channel, alt.X or alt.Y. A range that comes from the data is rounded outwards."""
        scale = alt.Scale(domain=list(ends), nice=self.domain is None)
        if self.log:
            scale.type = "log"
        else:
            scale.zero = False
        ticks = alt.Axis(labelOverlap=True, labelSeparation=6)
        if self.format:
            ticks.format = self.format
        if self.format == "d":
            ticks.tickMinStep = 1
        if self.ticks is not None:
            ticks.values = list(self.ticks)
        return kind(f"{field}:Q", scale=scale, axis=ticks if self.title else None, stack=None)


def as_axis(axis: Axis | str) -> Axis:
    return Axis(axis) if isinstance(axis, str) else axis
