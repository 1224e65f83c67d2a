"""Samples on two principal components, with an arrow for each feature."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from prcore.charts import style
from prcore.charts.layers import Layer, arrows, labels, points
from prcore.charts.plot import plot
from prcore.charts.series import Series
from prcore.display.blocks import Chart
from prcore.notation import percent
from prcore.studies.plane import window_around
from prcore.text.messages import msg, render
from prcore.text.spacing import width_of
from prcore.validation import Array

MAX_ARROWS = 12  # with more, their names cover one another
SHORTEST = 0.1  # of the longest arrow: any shorter would be all head
MAX_NAME = 24  # Latin letters


def biplot(
    scores: Array,
    components: Array,
    features: Sequence[str],
    shares: Sequence[float] | Array,
    alt: str,
    series: Series = None,
    classes: Sequence[Any] = (),
    tips: Sequence[str] | Array | None = None,
    pair: tuple[int, int] = (0, 1),
    most_arrows: int = MAX_ARROWS,
    named: bool = False,
    title: str = "",
    height: int = style.HEIGHT,
) -> Chart:
    """Draw the components in `pair`, from a PCA's scores (n, k), components (k, d) and variance shares (k,).

    Only the `most_arrows` longest arrows are drawn, all stretched by one factor to reach across the
    cloud. If `named`, each sample's tip is written beside it, where there is room. With one
    component, the second is taken as zero.
    """
    cloud = _columns(scores, pair)
    loadings = _columns(components.T, pair)
    lengths = np.hypot(*loadings.T)
    n_arrows = min(most_arrows, np.count_nonzero(lengths > SHORTEST * lengths.max()))
    longest = np.argsort(-lengths, kind="stable")[:n_arrows]
    reach = float(np.quantile(np.hypot(*cloud.T), 0.99)) or 1.0
    ends = loadings[longest] * reach / (lengths.max() or 1.0)
    span = np.ptp(np.vstack([cloud, ends, [[0, 0]]]), axis=0)
    line_height = 15 * 1.2 * max(span[1] / (height - 80), span[0] / 600)
    places = _spaced(ends, line_height)
    names = np.array([_short(render(features[i])) for i in longest], dtype=str)
    right = ends[:, 0] >= 0
    size, opacity = (55, 0.8) if len(cloud) <= 200 else (26, 0.55)
    colours = [style.colour(0)] if series is None else None  # ink is for the arrows
    return plot(
        points(cloud[:, 0], cloud[:, 1], series, size, opacity, tips, colours=colours),
        *([_sample_names(cloud, tips, series, places, names, line_height)] if named and tips is not None else []),
        *arrows(0, 0, ends[:, 0], ends[:, 1]),
        labels(places[right, 0], places[right, 1], names[right], align="left", dx=5, dy=0, fontWeight=600),
        labels(places[~right, 0], places[~right, 1], names[~right], align="right", dx=-5, dy=0, fontWeight=600),
        x=_axis_title(pair[0], shares),
        y=_axis_title(pair[1], shares),
        alt=alt,
        classes=classes,
        title=title,
        window=window_around(np.vstack([cloud, places * (1.45, 1), [[0, 0]]])),
        equal=True,
        height=height,
    )


def _axis_title(j: int, shares: Sequence[float] | Array) -> str:
    if j < len(shares):
        return msg("Component {j} ({share} of the variance)", j=j + 1, share=percent(shares[j]))
    return msg("Component {j}", j=j + 1)


def _columns(table: Array, pair: tuple[int, int]) -> Array:
    return np.column_stack([table[:, j] if j < table.shape[1] else np.zeros(len(table)) for j in pair])


def _short(name: str) -> str:
    if width_of(name) <= MAX_NAME:
        return name
    start = name[: MAX_NAME - 1]
    while width_of(start) >= MAX_NAME:
        start = start[:-1]
    return start + "…"


def _sample_names(
    cloud: Array, tips: Sequence[str] | Array, series: Series, places: Array, names: Array, line_height: float
) -> Layer:
    """Each word on the first side of its sample where it covers no feature's name and no earlier word."""
    words = np.array([render(tip) for tip in tips], dtype=str)

    def half_sizes(texts: Array) -> Array:
        widths = np.array([width_of(text) for text in texts.tolist()])
        return line_height * np.column_stack([0.24 * widths, np.full(len(texts), 0.4)])

    sides = np.array([[0, 1], [0, -1], [1, 0], [-1, 0]])
    halves = half_sizes(names)
    centres = places + np.copysign(halves + line_height / 3, places) * [1, 0]
    written = []
    for i, half in enumerate(half_sizes(words)):
        for centre in cloud[i] + sides * (half + line_height / 3):
            if (np.abs(centres - centre) >= halves + half).any(axis=1).all():
                centres = np.vstack([centres, centre])
                halves = np.vstack([halves, half])
                written.append(i)
                break
    x, y = centres[len(names) :].T
    classes = None if series is None else np.asarray(series)[written]
    return labels(x, y, words[written], classes, fontSize=11, opacity=0.7 if series is None else 1, dy=0)


def _spaced(ends: Array, line_height: float) -> Array:
    """Places for the names: at the arrows' tips, but a line apart on each side of the chart."""
    places = ends.copy()
    for side in (ends[:, 0] >= 0, ends[:, 0] < 0):
        rising = np.flatnonzero(side)[np.argsort(ends[side, 1])]
        gaps = line_height * np.arange(len(rising))
        heights = ends[rising, 1] - gaps
        pushed_up = np.maximum.accumulate(heights)
        pushed_down = np.minimum.accumulate(heights[::-1])[::-1]
        places[rising, 1] = (pushed_up + pushed_down) / 2 + gaps
    return places
