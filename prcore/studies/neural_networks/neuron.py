"""One logistic neuron: its weights are set by hand, and then it learns."""

from dataclasses import dataclass, field

import numpy as np

from prcore.features.scaler import Scaler
from prcore.neural.network import Network, net_input, output_delta
from prcore.neural.online import online
from prcore.studies import plane
from prcore.studies.neural_networks.classifying import XOR
from prcore.studies.result import Result
from prcore.studies.two_classes import load_two
from prcore.studies.two_features import Points, Sample, TwoFeatures
from prcore.text.messages import msg
from prcore.validation import Array

AND = Points(
    ((0, 0, "A"), (0, 1, "A"), (1, 0, "A"), (1, 1, "B")),
    origin=msg("The truth table of AND: class B, with target 1, is where both inputs are 1."),
    window=XOR.window,
)
EPOCHS = 1000
GROWTH = 1.25  # of the epochs, from one stage to the next


@dataclass(frozen=True)
class Learning(Result):
    rate: float
    standardised: bool
    classes: tuple[str, str]  # with the targets 0 and 1
    epochs: Array  # this and the next two have an entry for each stage
    curve: Array = field(repr=False)  # the error
    networks: tuple[Network, ...] = field(repr=False)
    sample: Sample = field(repr=False)
    inputs: Array = field(repr=False)  # (n, 2) as the neuron gets them
    targets: Array = field(repr=False)  # (n, 1)
    mean: Array = field(repr=False)  # an input is (feature − mean) × gain
    gain: Array = field(repr=False)


def train_neuron(data: TwoFeatures, start: tuple[float, float, float], rate: float) -> Learning:
    """Start from the weights (w₁, w₂, b), and correct them after every sample."""
    sample, _ = load_two(data)
    first, second = sorted(sample.present)
    targets = (sample.y[:, None] == second).astype(float)
    standardised = not np.isin(sample.X, (0, 1)).all()  # a truth table is used as it is
    scaler = Scaler("standard" if standardised else "none").fit(sample.X)
    inputs = scaler.transform(sample.X)

    neuron = Network((2, 1), "logistic", np.array(start, float))
    epochs = [0]
    networks = [neuron.copy()]
    for epoch, _ in online(neuron, inputs, targets, rate, EPOCHS, 0, np.random.default_rng(0)):
        if epoch >= min(GROWTH * epochs[-1], EPOCHS):
            epochs.append(epoch)
            networks.append(neuron.copy())
        if epoch >= EPOCHS:
            break
    return Learning(
        rate=rate,
        standardised=standardised,
        classes=(first, second),
        epochs=np.array(epochs),
        curve=np.array([network.error_on(inputs, targets) for network in networks]),
        networks=tuple(networks),
        sample=sample,
        inputs=inputs,
        targets=targets,
        mean=scaler.centre_,
        gain=1 / scaler.scale_,
    )


@dataclass(frozen=True)
class Neuron(Result):
    epoch: int
    weights: Array  # w₁, w₂ and b
    error: float
    samples: int
    correct: int
    worst: int  # the sample whose output is farthest from its target, counted from 1
    delta: float  # for that sample,
    changes: Array  # and what it would add to the weights
    nets: Array = field(repr=False)
    outputs: Array = field(repr=False)
    wrong: Array = field(repr=False)
    shades: plane.Grid = field(repr=False)  # the output minus one half
    as_measured: Array = field(repr=False)  # the weights, for the features as measured


def neuron_at(learning: Learning, stage: int) -> Neuron:
    """The neuron at a stage of its training. Stage 0 is before any."""
    network = learning.networks[stage]
    sample = learning.sample
    outputs = network.forward(learning.inputs)[-1]
    wrong = ((outputs > 0.5) != (learning.targets == 1))[:, 0]
    worst = int(np.abs(learning.targets - outputs).argmax())
    delta = float(output_delta(outputs, learning.targets)[worst, 0])
    raw = network.on_raw_inputs(learning.mean, learning.gain)
    return Neuron(
        epoch=int(learning.epochs[stage]),
        weights=network.weights,
        error=float(learning.curve[stage]),
        samples=len(wrong),
        correct=int(np.sum(~wrong)),
        worst=worst + 1,
        delta=delta,
        changes=learning.rate * delta * np.append(learning.inputs[worst], 1),
        nets=net_input(network.layers[0], learning.inputs)[:, 0],
        outputs=outputs[:, 0],
        wrong=wrong,
        shades=plane.evaluate(lambda X: raw.forward(X)[-1] - 0.5, sample.window, sample.equal),
        as_measured=raw.layers[0][0],
    )
