"""The figures of networks that learn by back-propagation."""

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.charts.network import network_diagram
from prcore.display.blocks import Chart
from prcore.figures.plane import markers, plane
from prcore.figures.straight_lines import boundaries, boundary
from prcore.notation import number
from prcore.studies.neural_networks.classifying import GOAL, Pass, Stage, Trained
from prcore.studies.neural_networks.neuron import Learning, Neuron
from prcore.studies.neural_networks.regression import WIDTHS, Regression, Shapes, wave
from prcore.studies.two_features import Sample
from prcore.text.messages import msg
from prcore.validation import Array

TRAINING = msg("Training")
TEST = msg("Test")
DEPTH_NAMES: dict[int, str] = {1: msg("One hidden layer"), 2: msg("Two hidden layers")}
UNITS = Axis(msg("Units in each hidden layer"), (WIDTHS[0] - 0.3, WIDTHS[-1] + 0.3), format="d")


def one_neuron(learning: Learning, now: Neuron, marker_size: int = 45) -> tuple[Chart, Chart]:
    """The neuron's output all over the plane, and its error up to the present stage."""
    sample = learning.sample
    first, second = map(sample.classes.index, learning.classes)
    outputs = plane(
        sample,
        charts.shading(now.shades, 0.5, (first, second)),
        boundary(sample, now.as_measured, width=2, name="net = 0"),
        *_samples_and_mistakes(sample, now.wrong, marker_size),
        alt=msg("The neuron's boundary. The colour deepens as its output nears 0 or 1."),
    )
    untrained = charts.rules(y=learning.curve[0], name=msg("Before training"))
    errors = Axis(msg("Error E"), (0, 1.1 * learning.curve.max()))
    return outputs, _error_so_far(learning, now, untrained, errors)


def boundary_and_error(trained: Trained, stage: Stage, marker_size: int = 45) -> tuple[Chart, Chart]:
    """The decision regions at one stage of training, and the error up to that stage."""
    sample = trained.sample
    regions = plane(
        sample,
        charts.regions(stage.regions),
        boundaries(sample, stage.first_layer, dashed=True, width=1, opacity=0.4, name=msg("Hidden unit")),
        *_samples_and_mistakes(sample, stage.wrong, marker_size),
        alt=msg("The decision regions at epoch {epoch}, with the misclassified samples circled.", epoch=stage.epoch),
    )
    goal = charts.rules(y=GOAL, name=msg("Goal"))
    lowest = min(GOAL, trained.curve.min()) / 3
    highest = 2 * trained.curve.max()
    errors = Axis(msg("Error E (log scale)"), (lowest, highest), log=True, ticks=(0.001, 0.01, 0.1, 1, 10, 100))
    return regions, _error_so_far(trained, stage, goal, errors)


def _samples_and_mistakes(sample: Sample, wrong: Array, size: int) -> tuple[Layer, Layer]:
    x, y = sample.X[wrong].T
    return markers(sample, size), charts.rings(x, y, msg("Misclassified"), size=4 * size)


def _error_so_far(run: Learning | Trained, now: Neuron | Stage, level: Layer, errors: Axis) -> Chart:
    so_far = _up_to(run.epochs, now.epoch)
    return charts.plot(
        level,
        charts.line(run.epochs[so_far], run.curve[so_far]),
        charts.rings(_on_log_axis(now.epoch), now.error, msg("This stage")),
        x=_epoch_axis(run.epochs),
        y=errors,
        alt=msg("The error against the epochs. It ends at {error}.", error=number(now.error, 3)),
    )


def both_passes(result: Pass) -> tuple[Chart, Chart]:
    forward = network_diagram(
        result.weights,
        result.names,
        result.activations,
        title=msg("Forward: each unit's output →"),
        alt=msg("The network, with each unit's output."),
    )
    backward = network_diagram(
        result.weights,
        result.names,
        [None, *result.deltas],
        title=msg("← Backward: each unit's δ"),
        alt=msg("The network, with each unit's delta."),
    )
    return forward, backward


def fit_and_errors(result: Regression, stage: int) -> tuple[Chart, Chart]:
    """The predictions at one stage of training, and the errors up to that stage."""
    so_far = _up_to(result.epochs, result.epochs[stage])
    highest = max(result.training_error.max(), result.test_error.max(), result.linear_error)
    errors = charts.plot(
        charts.rules(y=result.linear_error, name=msg("Linear fit")),
        charts.lines(result.epochs[so_far], {TRAINING: result.training_error[so_far], TEST: result.test_error[so_far]}),
        charts.rings(_on_log_axis(result.epochs[stage]), result.test_error[stage]),
        x=_epoch_axis(result.epochs),
        y=Axis(msg("Root-mean-square error"), (0, 1.05 * highest or 1)),
        classes=(TRAINING, TEST),
        alt=msg("The error on the training and the test samples, against the epochs."),
    )
    return _predictions(result, stage), errors


def errors_by_shape(result: Shapes) -> Chart:
    units, depths = _units_and_depths(result)
    means = [shape.error for shape in result.shapes]
    return charts.plot(
        charts.error_bars(units, means, [shape.standard_error for shape in result.shapes], depths),
        charts.line(units, means, depths, dots=True),
        x=UNITS,
        y=msg("Test error, ± its standard error"),
        alt=msg("The mean test error against the number of units, for one and for two hidden layers."),
    )


def times_by_shape(result: Shapes) -> Chart:
    units, depths = _units_and_depths(result)
    return charts.plot(
        charts.line(units, [shape.milliseconds for shape in result.shapes], depths, dots=True),
        x=UNITS,
        y=Axis(msg("Training time (ms)"), zero=True),
        alt=msg("The time that one training takes, against the number of units."),
        height=240,
    )


def _units_and_depths(result: Shapes) -> tuple[list[int], list[str]]:
    units = [shape.hidden[0] for shape in result.shapes]
    depths = [DEPTH_NAMES[len(shape.hidden)] for shape in result.shapes]
    return units, depths


def _predictions(result: Regression, stage: int) -> Chart:
    data = result.problem
    predicted = result.predictions[stage]
    uses = [TRAINING if seen else TEST for seen in data.training]
    if len(data.features) == 1:
        order = data.X[:, 0].argsort()
        x = data.X[order, 0]
        layers = [charts.points(data.X[:, 0], data.y, uses, size=22, opacity=0.6)]
        alt = msg("The samples and the network's curve.")
        if data.name == "wave":
            layers.append(charts.line(x, wave(x), dashed=True, width=1.2, name=msg("True function")))
            alt = msg("The samples, the true function and the network's curve.")
        layers.append(charts.line(x, predicted[order], name=msg("Network")))
        up = msg("Target") if data.name == "wave" else data.target
        return charts.plot(*layers, x=data.features[0], y=up, classes=(TRAINING, TEST), alt=alt)
    ends = [data.y.min(), data.y.max()]
    across = msg("{name}, true", name=data.target)
    up = msg("{name}, predicted", name=data.target)
    if data.name == "diabetes":
        across = msg("True progression")
        up = msg("Predicted progression")
    return charts.plot(
        charts.line(ends, ends, dashed=True),
        charts.points(data.y, predicted, uses, size=22, opacity=0.6),
        x=across,
        y=up,
        classes=(TRAINING, TEST),
        equal=True,
        alt=msg("The predicted value against the true one, for each sample."),
    )


def _epoch_axis(epochs: Array) -> Axis:
    return Axis(msg("Epoch (log scale)"), (0.85, 1.5 * epochs[-1]), log=True, ticks=(1, 10, 100, 1000, 10_000))


def _up_to(epochs: Array, epoch: int) -> Array:
    """True for the stages that a curve on a logarithmic axis shows by this epoch."""
    return (epochs > 0) & (epochs <= epoch)


def _on_log_axis(epoch: int) -> list[int]:
    """A logarithmic axis has no place for epoch 0."""
    return [epoch] if epoch > 0 else []
