"""Gradient descent on a network's error: a sample at a time, or all the samples at once.

Each method changes the network in place, yields (epochs done, error) as it goes, and ends of its own
accord only when the error has stopped falling.
"""

from collections.abc import Iterator

import numpy as np

from prcore.errors import InputError
from prcore.neural.network import OUTPUTS, TINY, Network
from prcore.primitives.compiled import compiled_any_order
from prcore.validation import Array

Training = Iterator[tuple[int, float]]

LOGISTIC, SOFTMAX = OUTPUTS.index("logistic"), OUTPUTS.index("softmax")
ROUND, ROUND_WORK = 2000, 30_000_000  # the error is looked at after this many samples, or weight corrections
HALVINGS = 5  # of the step size, after which online training has settled
MOMENTUM = 0.99


@compiled_any_order
def present(
    weights: Array, sizes: Array, output: int, X: Array, T: Array, order: Array, rate: float, decay: float
) -> float:
    """Show the samples in `order`, correcting the weights after each. Returns the sum of their errors."""
    last, widest = len(sizes) - 1, 0
    for size in sizes:
        widest = max(widest, size)
    a, delta = np.empty((last + 1, widest + 1)), np.empty((last + 1, widest + 1))  # a row per layer
    for layer in range(last):
        a[layer, sizes[layer]] = 1.0  # the constant input that the next layer's biases multiply
    error, kept = 0.0, 1 - rate * decay / len(X)  # without weight decay, all of each weight is kept
    for sample in order:
        for i in range(sizes[0]):
            a[0, i] = X[sample, i]

        at = 0  # where the present unit's weights start
        for layer in range(1, last + 1):
            inputs = sizes[layer - 1] + 1
            for j in range(sizes[layer]):
                w, net = weights[at : at + inputs], 0.0
                for i in range(inputs):
                    net += w[i] * a[layer - 1, i]  # netⱼ = Σᵢ wⱼᵢ aᵢ
                a[layer, j], delta[layer, j] = net, 0.0
                at += inputs
            if layer < last or output == LOGISTIC:
                for j in range(sizes[layer]):
                    a[layer, j] = 1 / (1 + np.exp(-a[layer, j]))  # aⱼ = f(netⱼ)

        if output == SOFTMAX:  # yₖ = exp(netₖ) / Σ exp(net), shifted so that it cannot overflow
            top, total = -np.inf, 0.0
            for k in range(sizes[last]):
                top = max(top, a[last, k])
            for k in range(sizes[last]):
                a[last, k] = np.exp(a[last, k] - top)
                total += a[last, k]
            for k in range(sizes[last]):
                a[last, k] /= total
        for k in range(sizes[last]):
            t, y = T[sample, k], a[last, k]
            delta[last, k] = t - y
            if output != SOFTMAX:
                error += 0.5 * (t - y) ** 2
            elif t > 0:
                error -= t * np.log(y + TINY)

        for layer in range(last, 0, -1):
            inputs = sizes[layer - 1] + 1
            for j in range(sizes[layer] - 1, -1, -1):
                at -= inputs
                w, d = weights[at : at + inputs], delta[layer, j]
                if layer < last or output == LOGISTIC:
                    d *= a[layer, j] * (1 - a[layer, j])  # δⱼ = f′(netⱼ) Σₖ wₖⱼ δₖ
                if layer > 1:
                    for i in range(inputs):
                        delta[layer - 1, i] += w[i] * d  # unit j's term in that sum, for the layer below
                for i in range(inputs):
                    w[i] = kept * w[i] + rate * d * a[layer - 1, i]  # wⱼᵢ ← wⱼᵢ + ρ δⱼ aᵢ
    return error


def online(
    network: Network, X: Array, T: Array, rate: float, max_epochs: int, tol: float, rng: np.random.Generator
) -> Training:
    """Back-propagation after every sample, in a new random order each epoch.

    With `tol` above 0, a round that lowers the error per sample by less than `tol` halves the step size.
    """
    n, sizes, output = len(X), np.array(network.sizes), OUTPUTS.index(network.output)
    X, T = np.require(X, float, ["C", "W"]), np.require(T, float, ["C", "W"])
    round_size = min(ROUND, ROUND_WORK // len(network.weights))
    epoch, shown, total, best, halvings = 0, 0, 0.0, np.inf, 0
    while halvings < HALVINGS:
        epochs = max(1, min(epoch // 8, round_size // n, max_epochs - epoch))  # few at first, when much changes
        order = rng.permuted(np.arange(epochs * n).reshape(epochs, n) % n, axis=1).ravel()
        error = present(network.weights, sizes, output, X, T, order, rate / 2**halvings, network.decay)
        if not error < 1e100:
            raise InputError(f"Training blew up at the step size {rate:g}: choose a smaller learning rate.")
        error += epochs * network.penalty
        epoch, shown, total = epoch + epochs, shown + len(order), total + error
        yield epoch, error / epochs
        if tol > 0 and shown >= round_size:
            halvings += total / shown > best - tol
            best, shown, total = min(best, total / shown), 0, 0.0


def batch(network: Network, X: Array, T: Array, rate: float) -> Training:
    """One step an epoch, down the gradient of the mean error, with momentum and a step size that adapts."""
    activations = network.forward(X)
    error, gradient = network.error(activations[-1], T), network.gradient(activations, T)
    step, epoch = np.zeros_like(gradient), 0
    while rate > 1e-12:
        step = MOMENTUM * step - rate / len(X) * gradient  # Δw ← m Δw − ρ ∇E / n
        trial = network.moved(step)
        activations = trial.forward(X)
        if (lower := trial.error(activations[-1], T)) < error:  # downhill: keep the step, and grow bolder
            network.weights = trial.weights
            error, gradient, rate = lower, network.gradient(activations, T), 1.01 * rate
        else:  # uphill: drop the step and the momentum
            step, rate = 0 * step, 0.7 * rate
        epoch += 1
        yield epoch, error
