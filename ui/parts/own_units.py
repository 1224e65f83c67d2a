"""Controls for a table's two columns, whose units may be anything."""

from prcore.notation import plain
from prcore.studies.plane import Window, round_steps
from prcore.studies.two_classes import in_standard_units
from prcore.studies.two_features import Sample, TableColumns, TwoFeatures
from prcore.text.messages import msg
from ui.experiment import Experiment
from ui.inputs import about_data


def ask_to_standardise(lab: Experiment, data: TableColumns, usually: bool) -> TwoFeatures:
    hint = msg("Give each feature a mean of 0 and a standard deviation of 1, so that its unit does not matter.")
    with about_data(lab):
        wanted = lab.toggle("table_standardise", msg("Standardise the features"), usually, help=hint)
    if wanted:
        return lab.run(in_standard_units, data=data)
    return data


def ask_point(lab: Experiment, sample: Sample, limits: Window, start: tuple[float, float]) -> tuple[float, float]:
    """A point typed in the sample's units."""
    steps = round_steps(sample.X)
    with lab.side_by_side(), about_data(lab):
        x1 = lab.number("x1", plain(sample.axes[0]), *limits[0], start[0], float(steps[0]))
        x2 = lab.number("x2", plain(sample.axes[1]), *limits[1], start[1], float(steps[1]))
    return x1, x2


def axis_headings(sample: Sample) -> tuple[str, str]:
    """Headings that no other column of a table of results can have, even if a feature is called "y"."""
    across, up = sample.axes
    if sample.axes == ("x₁", "x₂"):
        return across, up
    return msg("x₁: {feature}", feature=across), msg("x₂: {feature}", feature=up)
