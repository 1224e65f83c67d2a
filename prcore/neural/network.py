"""A feed-forward network of logistic units: its forward pass, its error, and the error's gradient."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from prcore.classify.bayes_rule import posteriors
from prcore.primitives.arrays import quick_exp
from prcore.validation import Array

OUTPUTS = ("linear", "logistic", "softmax")
TINY = 1e-300  # stands for a probability of 0 under a logarithm or a division
MANY = 20_000  # values, for which a compiled exp is worth loading


def logistic(net: Array) -> Array:
    """f(net) = 1 / (1 + exp(−net)), worked out in place."""
    np.negative(net, out=net)
    if net.size > MANY and net.flags.c_contiguous:
        quick_exp(net, 100.0)
    else:
        with np.errstate(over="ignore"):  # an infinite exp(−net) rightly gives 0
            np.exp(net, out=net)
    net += 1
    return np.reciprocal(net, out=net)


@dataclass(eq=False)
class Network:
    sizes: tuple[int, ...]  # the inputs, each hidden layer, then the outputs
    output: str  # the kind of output unit: one of OUTPUTS
    weights: Array  # all of them in one vector: layer by layer, unit by unit, each unit's bias last
    decay: float = 0.0  # λ: the error includes ½ λ ‖w‖², which keeps weights small and boundaries smooth

    @classmethod
    def random(cls, sizes: tuple[int, ...], output: str, rng: np.random.Generator, reach: float | None = None) -> Self:
        """Weights drawn evenly within ±reach: by default 2/√inputs, which keeps f off its flat ends."""
        reaches = [np.full(units * (inputs + 1), reach or 2 / inputs**0.5) for inputs, units in pairwise(sizes)]
        widths = np.concatenate(reaches)
        return cls(sizes, output, widths * rng.uniform(-1, 1, len(widths)))

    @property
    def layers(self) -> list[Array]:
        """Views (units, inputs + 1) of the weights: row j holds unit j's weights wⱼᵢ, then its bias bⱼ."""
        layers, start = [], 0
        for inputs, units in pairwise(self.sizes):
            layers.append(self.weights[start : start + units * (inputs + 1)].reshape(units, inputs + 1))
            start += layers[-1].size
        return layers

    def moved(self, step: Array) -> Self:
        return replace(self, weights=self.weights + step)

    def on_raw_inputs(self, mean: Array, gain: Array) -> Self:
        """The network that gives for x what this one gives for (x − mean) × gain."""
        raw = replace(self, weights=self.weights.copy())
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
        """What each layer puts out (n, units), from the inputs themselves to the outputs y."""
        activations = [X]
        for layer in self.layers:
            net = layer[:, :-1] @ activations[-1].T  # netⱼ = Σᵢ wⱼᵢ aᵢ + bⱼ
            net += layer[:, -1:]
            kind = "logistic" if len(activations) < len(self.sizes) - 1 else self.output
            activations.append(logistic(net).T if kind == "logistic" else net.T)
        if self.output == "softmax":
            activations[-1] = posteriors(activations[-1])  # yₖ = exp(netₖ) / Σ exp(net)
        return activations

    def error(self, Y: Array, T: Array) -> float:
        """E for outputs and targets (n, k): ½ Σ (t − y)², or with softmax the cross-entropy −Σ t ln y."""
        misfit = -(T * np.log(Y + TINY)).sum() if self.output == "softmax" else 0.5 * ((T - Y) ** 2).sum()
        return float(misfit) + self.penalty

    @property
    def penalty(self) -> float:
        return 0.5 * self.decay * float(self.weights @ self.weights)

    def output_delta(self, Y: Array, T: Array) -> Array:
        """δₖ = −∂E/∂netₖ of the output units."""
        return (T - Y) * Y * (1 - Y) if self.output == "logistic" else T - Y  # f′ = f (1 − f)

    def backward(self, activations: list[Array], delta: Array) -> list[Array]:
        """Each layer's δ (..., n, units), first to last, passed back from the outputs' own."""
        deltas = [delta]
        for layer, a in zip(self.layers[:0:-1], activations[-2:0:-1], strict=True):
            deltas.insert(0, a * (1 - a) * (deltas[0] @ layer[:, :-1]))  # δⱼ = f′(netⱼ) Σₖ wₖⱼ δₖ
        return deltas

    def gradient(self, activations: list[Array], T: Array) -> Array:
        """∂E/∂w in the order of `weights`: ∂E/∂wⱼᵢ = −Σ δⱼ aᵢ over the samples, with a = 1 for the bias."""
        deltas = self.backward(activations, self.output_delta(activations[-1], T))
        parts = [delta.T @ with_one(a) for delta, a in zip(deltas, activations[:-1], strict=True)]
        return self.decay * self.weights - np.concatenate(parts, axis=None)


def with_one(A: Array) -> Array:
    """The rows of A, each with the constant input that a bias multiplies."""
    return np.concatenate([A, np.ones((len(A), 1))], axis=1)
