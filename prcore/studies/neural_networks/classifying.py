"""A network of logistic units learns two-feature data, and can be looked at as it was at any stage."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.neural.backprop import BackpropClassifier
from prcore.neural.network import net_input
from prcore.studies import plane
from prcore.studies.result import Result
from prcore.studies.two_features import Points, Sample, TwoFeatures, load_classes
from prcore.text.messages import msg
from prcore.validation import Array

XOR = Points(
    ((0, 0, "A"), (0, 1, "B"), (1, 0, "B"), (1, 1, "A")),
    origin=msg("The truth table of exclusive or: class B, with target 1, is where exactly one input is 1."),
    window=((-0.3, 1.3), (-0.3, 1.3)),
)
GOAL = 0.001  # the error at which training stops
NUDGE = 1e-5  # of a bias, to measure a slope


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
    return Trained(
        sizes=model.network_.sizes,
        n_epochs=model.n_epochs_,
        reached_goal=bool(curve[-1] <= GOAL),
        error=float(curve[-1]),
        rate=rate,
        sample=sample,
        model=model,
        epochs=epochs,
        curve=curve,
    )


@dataclass(frozen=True)
class Stage(Result):
    epoch: int
    error: float
    samples: int
    correct: int
    corrections: int  # of the weights, so far
    wrong: Array = field(repr=False)
    outputs: Array = field(repr=False)
    regions: plane.Grid = field(repr=False)
    first_layer: Array = field(repr=False)  # (units, 3): each unit's w₁, w₂ and b, for the features as measured


def look_at(trained: Trained, stage: int) -> Stage:
    """The network at a stage of its training. Stage 0 is before any."""
    sample = trained.sample
    snapshot = trained.model.history_[stage]
    model = trained.model.at(snapshot)
    wrong = model.predict(sample.X) != sample.y
    return Stage(
        epoch=snapshot.epoch,
        error=snapshot.error,
        samples=len(wrong),
        correct=int(np.sum(~wrong)),
        corrections=snapshot.epoch * len(wrong),
        wrong=wrong,
        outputs=model.outputs(sample.X),
        regions=plane.regions(model.predict, sample.classes, sample.window, sample.equal),
        first_layer=model.raw_network_.layers[0],
    )


@dataclass(frozen=True)
class Pass(Result):
    epoch: int
    sample: int  # from 1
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
        inputs, *hidden, outputs = self.activations
        names = [[f"x{i + 1}" for i in range(len(inputs))]]
        named = 0
        for layer in hidden:
            names.append([f"h{named + j + 1}" for j in range(len(layer))])
            named += len(layer)
        names.append([f"y{k + 1}" for k in range(len(outputs))])
        return names

    def joins(self) -> list[tuple[str, str, float, float, float]]:
        """For each weight: the unit that it leads to, where it comes from, and its value, change and new value."""
        names = self.names
        rows = []
        for layer, (W, changes) in enumerate(zip(self.weights, self.changes, strict=True)):
            sources = [*names[layer], msg("bias")]
            for (j, i), weight in np.ndenumerate(W):
                change = float(changes[j, i])
                rows.append((names[layer + 1][j], sources[i], weight, change, weight + change))
        return rows

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.joins(), columns=["To", "From", "Weight", "Change", "New weight"])


def one_pass(trained: Trained, stage: int, sample: int) -> Pass:
    """Show one sample, counting from 1, to the network as it was at a stage, and correct the weights."""
    epoch, _, network = trained.model.history_[stage]
    x = trained.model.scaled(trained.sample.X[[sample - 1]])
    t = trained.targets[[sample - 1]]

    activations = network.forward(x)
    deltas = network.backward(activations, network.output_delta(activations[-1], t))
    gradient = network.gradient(activations, t)
    corrected = network.moved(-trained.rate * gradient)

    bias = x.size  # the place of the first hidden unit's bias among the weights
    nudge = np.zeros(len(gradient))
    nudge[bias] = NUDGE
    rise = network.moved(nudge).error_on(x, t) - network.moved(-nudge).error_on(x, t)
    return Pass(
        epoch=epoch,
        sample=sample,
        target=t[0],
        activations=[a[0] for a in activations],
        nets=[net_input(W, a)[0] for W, a in zip(network.layers, activations[:-1], strict=True)],
        deltas=[delta[0] for delta in deltas],
        weights=network.layers,
        changes=[new - old for new, old in zip(corrected.layers, network.layers, strict=True)],
        error_before=network.error_on(x, t),
        error_after=corrected.error_on(x, t),
        slope=float(gradient[bias]),
        measured_slope=rise / (2 * NUDGE),
    )
