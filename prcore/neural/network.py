"""A feed-forward network of logistic units: its forward pass, its backward pass, and the gradient that they give.

A layer is a matrix W (units, inputs + 1), whose row j holds unit j's weights wⱼᵢ and then its bias bⱼ.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from prcore.classify.bayes_rule import posteriors
from prcore.validation import Array

OUTPUTS = ("linear", "logistic", "softmax")
TINY = 1e-300  # stands for a probability of 0 under a logarithm or a division

# A method of training changes a network in place, and yields (epochs done, error) as it goes. It ends by itself
# only when the error has stopped falling.
Training = Iterator[tuple[int, float]]


def logistic(net: Array) -> Array:
    """f(net) = 1 / (1 + e^(−net))."""
    with np.errstate(over="ignore"):  # an infinite e^(−net) rightly gives 0
        return 1 / (1 + np.exp(-net))


def net_input(W: Array, a: Array) -> Array:
    """netⱼ = Σᵢ wⱼᵢ aᵢ + bⱼ for a layer W (units, inputs + 1) and its inputs a (n, inputs)."""
    return a @ W[:, :-1].T + W[:, -1]


def forward(layers: list[Array], X: Array, output: str = "logistic") -> list[Array]:
    """A list of the samples X (n, d) and then each layer's outputs a (n, units).

    Each of the layers is a W (units, inputs + 1) with the biases last. `output` is the last layer's kind of unit.
    """
    activations = [X]
    for W in layers[:-1]:
        activations.append(logistic(net_input(W, activations[-1])))
    Y = net_input(layers[-1], activations[-1])  # what linear output units give
    if output == "logistic":
        Y = logistic(Y)
    if output == "softmax":
        Y = posteriors(Y)  # yₖ = e^(netₖ) / Σ e^(net)
    return [*activations, Y]


def output_delta(Y: Array, T: Array, output: str = "logistic") -> Array:
    """δₖ = −∂E/∂netₖ of the output units, for their outputs Y and targets T (n, units)."""
    if output == "logistic":
        return (T - Y) * Y * (1 - Y)  # δₖ = (tₖ − yₖ) f′(netₖ), and f′ = f (1 − f)
    return T - Y


def backward(layers: list[Array], activations: list[Array], delta: Array) -> list[Array]:
    """A list of each layer's δ (n, units), first to last, passed back from the last one's `delta` (n, outputs).

    Each of the layers is a W (units, inputs + 1) with the biases last. `activations` is what `forward` returns.
    """
    deltas = [delta]
    for layer in reversed(range(1, len(layers))):
        W = layers[layer][:, :-1]
        a = activations[layer]  # the outputs of the layer before, which W weighs
        deltas.insert(0, a * (1 - a) * (deltas[0] @ W))  # δⱼ = f′(netⱼ) Σₖ wₖⱼ δₖ
    return deltas


def weight_slopes(a: Array, delta: Array) -> Array:
    """∂E/∂wⱼᵢ = −Σ δⱼ aᵢ over the samples, for a layer's inputs a (n, inputs) and its δ (n, units)."""
    return -delta.T @ with_one(a)


def with_one(A: Array) -> Array:
    """The rows of A, each with the constant input 1 that a bias multiplies."""
    return np.concatenate([A, np.ones((len(A), 1))], axis=1)


@dataclass(eq=False)
class Network:
    """The layers' weights in one vector, which is what a method of training moves."""

    sizes: tuple[int, ...]  # the inputs, each hidden layer, then the outputs
    output: str  # the kind of output unit: one of OUTPUTS
    weights: Array  # layer by layer, unit by unit, each unit's bias last
    decay: float = 0.0  # λ: the error includes ½ λ ‖w‖², which keeps weights small and boundaries smooth

    @classmethod
    def random(cls, sizes: tuple[int, ...], output: str, rng: np.random.Generator, reach: float | None = None) -> Self:
        """Weights drawn evenly within ±reach: by default 2/√inputs, which keeps f off its flat ends."""
        layers = []
        for inputs, units in pairwise(sizes):
            width = reach or 2 / inputs**0.5
            layers.append(width * rng.uniform(-1, 1, units * (inputs + 1)))
        return cls(sizes, output, np.concatenate(layers))

    @property
    def layers(self) -> list[Array]:
        """Each layer's W, as a view of the weights."""
        layers = []
        start = 0
        for inputs, units in pairwise(self.sizes):
            end = start + units * (inputs + 1)
            layers.append(self.weights[start:end].reshape(units, inputs + 1))
            start = end
        return layers

    def copy(self) -> Self:
        return replace(self, weights=self.weights.copy())

    def moved(self, step: Array) -> Self:
        return replace(self, weights=self.weights + step)

    def on_raw_inputs(self, mean: Array, gain: Array) -> Self:
        """The network that gives for x what this one gives for (x − mean) × gain."""
        raw = self.copy()
        first = raw.layers[0]
        first[:, :-1] *= gain
        first[:, -1] -= first[:, :-1] @ mean
        return raw

    def on_axes(self, axes: Array) -> Self:
        """The network whose inputs are the coordinates of this one's along some axes (m, inputs)."""
        first = self.layers[0]
        turned = np.column_stack([first[:, :-1] @ axes.T, first[:, -1]])
        return replace(self, sizes=(len(axes), *self.sizes[1:]), weights=np.append(turned, self.weights[first.size :]))

    def forward(self, X: Array) -> list[Array]:
        return forward(self.layers, X, self.output)

    def output_delta(self, Y: Array, T: Array) -> Array:
        return output_delta(Y, T, self.output)

    def backward(self, activations: list[Array], delta: Array) -> list[Array]:
        return backward(self.layers, activations, delta)

    def error(self, Y: Array, T: Array) -> float:
        """E for outputs and targets (n, units): ½ Σ (t − y)², or with softmax the cross-entropy −Σ t ln y."""
        if self.output == "softmax":
            return float(-(T * np.log(Y + TINY)).sum()) + self.penalty
        return float(0.5 * ((T - Y) ** 2).sum()) + self.penalty

    def error_on(self, X: Array, T: Array) -> float:
        return self.error(self.forward(X)[-1], T)

    @property
    def penalty(self) -> float:
        return 0.5 * self.decay * float(self.weights @ self.weights)

    def gradient(self, activations: list[Array], T: Array) -> Array:
        """∇E, in the order of `weights`."""
        deltas = self.backward(activations, self.output_delta(activations[-1], T))
        slopes = [weight_slopes(a, delta) for a, delta in zip(activations[:-1], deltas, strict=True)]
        return np.concatenate(slopes, axis=None) + self.decay * self.weights
