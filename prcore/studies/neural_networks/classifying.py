"""A network of logistic units learns two-feature data, and can be looked at as it was at any stage."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.neural.backprop import BackpropClassifier
from prcore.neural.network import Network
from prcore.studies import plane
from prcore.studies.result import Result
from prcore.studies.two_features import Points, Sample, TwoFeatures, load_classes
from prcore.validation import Array

XOR = Points(
    ((0, 0, "A"), (0, 1, "B"), (1, 0, "B"), (1, 1, "A")),
    origin="The truth table of exclusive or: class B, with target 1, is where just one input is 1.",
    window=((-0.3, 1.3), (-0.3, 1.3)),
)
GOAL = 0.001  # the error at which training stops
NUDGE = 1e-5


@dataclass(frozen=True)
class Trained(Result):
    sizes: tuple[int, ...]
    n_epochs: int
    reached_goal: bool
    error: float
    rate: float
    sample: Sample = field(repr=False)
    model: BackpropClassifier = field(repr=False)
    epochs: Array = field(repr=False)  # at each stage
    curve: Array = field(repr=False)  # the error at each stage

    @property
    def targets(self) -> Array:
        return self.model.targets(np.searchsorted(self.model.classes_, self.sample.y))


def train(data: TwoFeatures, hidden: tuple[int, ...], rate: float, max_epochs: int, seed: int = 0) -> Trained:
    """The plain method: logistic units throughout, squared error, a fixed step size and no weight decay."""
    sample = load_classes(data)
    model = BackpropClassifier(
        hidden=hidden,
        output="logistic",
        solver="online",
        learning_rate=rate,
        max_epochs=max_epochs,
        goal=GOAL,
        tol=0,
        weight_decay=0,
        standardise=data != XOR,
        record=True,
        random_state=seed,
    ).fit(sample.X, sample.y)
    epochs = np.array([snapshot.epoch for snapshot in model.history_])
    curve = np.array([snapshot.error for snapshot in model.history_])
    error = float(curve[-1])
    return Trained(model.network_.sizes, model.n_epochs_, error <= GOAL, error, rate, sample, model, epochs, curve)


@dataclass(frozen=True)
class Stage(Result):
    epoch: int
    error: float
    mistakes: int
    wrong: Array = field(repr=False)
    outputs: Array = field(repr=False)
    regions: plane.Grid = field(repr=False)
    lines: Array = field(repr=False)  # (4, units): x, y, x2, y2 of where each first-layer unit has net = 0


def zero_lines(layer: Array, window: plane.Window) -> Array:
    """The ends (4, units) of each unit's line w·x + b = 0, well outside the window."""
    centre, size = np.mean(window, axis=1), np.ptp(window, axis=1)
    w, b = layer[:, :2] * size, layer[:, 2:] + layer[:, :2] @ centre[:, None]  # in the window's own units
    length = np.linalg.norm(w, axis=1, keepdims=True).clip(1e-9)
    foot, along = -b * w / length**2, 10 * w[:, ::-1] * [1, -1] / length
    return np.hstack([centre + size * (foot - along), centre + size * (foot + along)]).T


def look_at(trained: Trained, stage: int) -> Stage:
    sample, snapshot = trained.sample, trained.model.history_[stage]
    model = trained.model.at(snapshot)
    wrong = model.predict(sample.X) != sample.y
    regions = plane.regions(model.predict, sample.classes, sample.window, sample.equal)
    lines = zero_lines(model.raw_network_.layers[0], sample.window)
    return Stage(snapshot.epoch, snapshot.error, int(wrong.sum()), wrong, model.outputs(sample.X), regions, lines)


@dataclass(frozen=True)
class Pass(Result):
    epoch: int
    target: Array
    activations: list[Array]  # the inputs, then each layer's outputs
    nets: list[Array]  # this and the next three have an entry for each layer
    deltas: list[Array]
    weights: list[Array] = field(repr=False)  # (units, inputs + 1), the bias last
    changes: list[Array] = field(repr=False)
    error_before: float
    error_after: float
    slope: float  # ∂E/∂b of the first hidden unit by back-propagation,
    measured_slope: float  # and by nudging that bias up and down

    @property
    def names(self) -> list[list[str]]:
        """x1 and x2, then h1, h2, ... through the hidden layers, then y1, ..."""
        numbers = iter(range(1, sum(map(len, self.activations))))
        inputs, *hidden, outputs = self.activations
        first, last = [f"x{i + 1}" for i in range(len(inputs))], [f"y{k + 1}" for k in range(len(outputs))]
        return [first, *([f"h{next(numbers)}" for _ in layer] for layer in hidden), last]

    def units(self) -> dict[str, Array]:
        columns = {"net": self.nets, "Output": self.activations[1:], "δ": self.deltas}
        return {"Unit": np.hstack(self.names[1:])} | {title: np.hstack(layers) for title, layers in columns.items()}

    def frame(self) -> pd.DataFrame:
        names = self.names
        joins = [(i, j) for layer, units in enumerate(names[1:]) for j in units for i in (*names[layer], "bias")]
        weights, changes = np.concatenate(self.weights, axis=None), np.concatenate(self.changes, axis=None)
        sources, units = zip(*joins, strict=True)
        columns = {"To": units, "From": sources, "Weight": weights, "Change": changes, "New weight": weights + changes}
        return pd.DataFrame(columns)


def one_pass(trained: Trained, stage: int, row: int) -> Pass:
    """Show one sample to the network as it was at a stage, and correct the weights."""
    epoch, _, network = trained.model.history_[stage]
    x, t = trained.model.scaled(trained.sample.X[[row]]), trained.targets[[row]]

    def error_of(candidate: Network) -> float:
        return candidate.error(candidate.forward(x)[-1], t)

    activations = network.forward(x)
    nets = [W @ np.append(a, 1) for W, a in zip(network.layers, activations[:-1], strict=True)]
    deltas = network.backward(activations, network.output_delta(activations[-1], t))
    gradient = network.gradient(activations, t)
    corrected = network.moved(-trained.rate * gradient)
    changes = [new - old for new, old in zip(corrected.layers, network.layers, strict=True)]
    bias = x.size  # its place among the weights
    nudge = NUDGE * (np.arange(len(gradient)) == bias)
    measured = (error_of(network.moved(nudge)) - error_of(network.moved(-nudge))) / (2 * NUDGE)
    return Pass(
        epoch,
        t[0],
        [a[0] for a in activations],
        nets,
        [delta[0] for delta in deltas],
        network.layers,
        changes,
        error_of(network),
        error_of(corrected),
        float(gradient[bias]),
        measured,
    )
