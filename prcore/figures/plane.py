"""The chart on which every two-feature lab draws its samples."""

from collections.abc import Sequence

from prcore import charts
from prcore.charts import Layer, style
from prcore.display.blocks import Chart
from prcore.studies.two_features import Sample


def plane(
    sample: Sample, *layers: Layer, alt: str, also: Sequence[str] = (), title: str = "", height: int = style.HEIGHT
) -> Chart:
    """Layers on the sample's own axes. `also` names series that follow the classes in the palette."""
    across, up = sample.axes
    return charts.plot(
        *layers,
        x=across,
        y=up,
        alt=alt,
        classes=(*sample.classes, *also),
        title=title,
        window=sample.window,
        equal=sample.equal,
        height=height,
    )
