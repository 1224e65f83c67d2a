"""Layers that come and go as a control moves."""

from dataclasses import replace

from prcore.charts import Layer


def only_if(is_wanted: bool, *layers: Layer) -> list[Layer]:
    """Unwanted layers lose their marks but keep their place, or else the browser would build the chart afresh."""
    if is_wanted:
        return list(layers)
    return [_emptied(layer) for layer in layers]


def _emptied(layer: Layer) -> Layer:
    no_rows = {name: column[:0] for name, column in layer.columns.items()}
    return replace(layer, columns=no_rows, series=[])
