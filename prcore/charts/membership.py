"""Points that belong in part to several clusters."""

from collections.abc import Sequence

import numpy as np

from prcore.charts import style
from prcore.charts.layers import Layer, points
from prcore.text.messages import msg
from prcore.validation import Array


def blended_points(X: Array, memberships: Array, classes: Sequence[str], size: float = 40) -> Layer:
    """Each point mixes the clusters' colours by its memberships (n, k), and takes the marker of the greatest."""
    mixed = memberships @ [style.rgb(j) for j in range(memberships.shape[1])]
    colours = [f"#{code:06x}" for code in (mixed.round().astype(int) @ [1 << 16, 1 << 8, 1]).tolist()]
    series = np.array(classes, dtype=object)[memberships.argmax(axis=1)]
    tips = [
        msg("{name}: {share:.0%}", name=name, share=share)
        for name, share in zip(series, memberships.max(axis=1).tolist(), strict=True)
    ]
    return points(X[:, 0], X[:, 1], series, size, tips=tips, colours=colours)
