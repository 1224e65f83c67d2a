"""Online back-propagation: the weights are corrected after every sample.

Each correction depends on the one before, so the loop over the samples is compiled. Its steps work in place on
one sample's vectors: a[0] holds its features, a[k + 1] the outputs of layers[k], and delta[k] that layer's δ.
Each a ends with the constant 1 that the next layer's biases multiply.
"""

from typing import NamedTuple

import numpy as np

from prcore.errors import InputError
from prcore.neural.network import OUTPUTS, TINY, Network, Training
from prcore.primitives.compiled import compiled_in_place, compiled_within
from prcore.primitives.exponentials import exp
from prcore.primitives.products import multiply, multiply_transposed
from prcore.text.messages import msg
from prcore.validation import Array

LOGISTIC = OUTPUTS.index("logistic")
SOFTMAX = OUTPUTS.index("softmax")
ROUND = 2000  # samples, after which the error is looked at
ROUND_WORK = 30_000_000  # or this many corrections of a weight, if that is sooner
HALVINGS = 5  # of the learning rate, after which training has settled


class Net(NamedTuple):
    """A network's weights, and room for what its units work out for one sample."""

    layers: tuple[Array, ...]  # each layer's W
    a: tuple[Array, ...]
    delta: tuple[Array, ...]
    depth: int  # how many layers there are
    output: int  # the kind of output unit, as a position in OUTPUTS


@compiled_within
def forward_pass(net: Net) -> None:
    """From the sample in a[0], work out the outputs a[k + 1] of each layer k in turn."""
    for k in range(net.depth):
        outputs = net.a[k + 1][:-1]
        multiply(net.layers[k], net.a[k], outputs)  # netⱼ = Σᵢ wⱼᵢ aᵢ. The last input is 1, for the bias
        is_hidden = k < net.depth - 1
        if is_hidden or net.output == LOGISTIC:
            for j in range(len(outputs)):
                outputs[j] = 1 / (1 + exp(-outputs[j]))  # aⱼ = f(netⱼ)
        elif net.output == SOFTMAX:
            apply_softmax(outputs)


@compiled_within
def backward_pass(net: Net, t: Array) -> None:
    """Work out δ = −∂E/∂net of the output units from their targets t, and pass it back layer by layer."""
    y = net.a[net.depth]
    delta = net.delta[net.depth - 1]
    for j in range(len(t)):
        slope = y[j] * (1 - y[j]) if net.output == LOGISTIC else 1.0  # f′ = f (1 − f)
        delta[j] = (t[j] - y[j]) * slope
    for k in range(net.depth - 1, 0, -1):
        h = net.a[k]  # the outputs of the hidden units that layer k weighs
        delta = net.delta[k - 1]
        multiply_transposed(net.layers[k], net.delta[k], delta)  # Σⱼ wⱼᵢ δⱼ
        for i in range(len(delta)):
            delta[i] *= h[i] * (1 - h[i])  # δᵢ = f′(netᵢ) Σⱼ wⱼᵢ δⱼ


@compiled_within
def correct(W: Array, a: Array, delta: Array, rate: float, kept: float) -> None:
    """wⱼᵢ ← wⱼᵢ + η δⱼ aᵢ for one layer. `kept` is 1, unless weight decay shrinks the weights."""
    for j in range(len(W)):
        step = rate * delta[j]
        for i in range(len(a)):
            W[j, i] = kept * W[j, i] + step * a[i]


@compiled_in_place
def back_propagate(net: Net, X: Array, T: Array, order: Array, rate: float, decay: float) -> float:
    """Show the samples X in `order`, with their targets T, and correct the weights after each. Returns Σ E."""
    x = net.a[0]  # a[k] holds the inputs of layer k, with a final 1
    kept = 1 - rate * decay / len(X)
    error = 0.0
    for sample in order:
        for i in range(X.shape[1]):
            x[i] = X[sample, i]
        forward_pass(net)
        backward_pass(net, T[sample])
        for k in range(net.depth):
            correct(net.layers[k], net.a[k], net.delta[k], rate, kept)
        error += sample_error(net.a[net.depth], T[sample], net.output)
    return error


def lay_out(network: Network) -> Net:
    """Each layer's W is a view of the network's weights, so correcting it corrects them."""
    layers = network.layers
    spare = -len(layers) % 4  # unused layers, so that one compilation serves networks of one to four
    return Net(
        layers=(*layers, *[np.empty((0, 0))] * spare),
        a=tuple(np.ones(units + 1) for units in (*network.sizes, *[0] * spare)),
        delta=tuple(np.empty(units) for units in (*network.sizes[1:], *[0] * spare)),
        depth=len(layers),
        output=OUTPUTS.index(network.output),
    )


@compiled_within
def apply_softmax(net: Array) -> None:
    """netⱼ ← e^(netⱼ) / Σ e^(net)."""
    top = -np.inf
    for value in net:
        top = max(top, value)
    total = 0.0
    for j in range(len(net)):
        net[j] = exp(net[j] - top)  # the shift cancels, and stops overflow
        total += net[j]
    for j in range(len(net)):
        net[j] /= total


@compiled_within
def sample_error(y: Array, t: Array, output: int) -> float:
    """E = ½ Σ (t − y)², or with softmax the cross-entropy −Σ t ln y."""
    error = 0.0
    for j in range(len(t)):
        if output != SOFTMAX:
            error += 0.5 * (t[j] - y[j]) * (t[j] - y[j])
        elif t[j] > 0:
            error -= t[j] * np.log(y[j] + TINY)
    return error


def online(
    network: Network, X: Array, T: Array, rate: float, max_epochs: int, tol: float, rng: np.random.Generator
) -> Training:
    """Back-propagate the samples in a new random order each epoch.

    With `tol` above 0, a round that lowers the error per sample by less than `tol` halves the learning rate.
    """
    n = len(X)
    net = lay_out(network)
    X = np.require(X, float, ["C", "W"])  # one kind of array means one compilation
    T = np.require(T, float, ["C", "W"])
    round_size = min(ROUND, ROUND_WORK // len(network.weights))
    epoch = 0
    lowest = np.inf  # of the rounds' errors per sample
    halvings = 0
    while halvings < HALVINGS:
        shown = 0
        total = 0.0
        while shown < max(1, round_size):
            epochs = max(1, min(epoch // 8, round_size // n, max_epochs - epoch))  # few at first, when much changes
            order = rng.permuted(np.tile(np.arange(n), (epochs, 1)), axis=1).ravel()
            error = back_propagate(net, X, T, order, rate / 2**halvings, network.decay)
            if not error < 1e100:
                raise InputError(msg("Training diverged at {rate:g}: choose a smaller learning rate.", rate=rate))
            error += epochs * network.penalty
            epoch += epochs
            shown += len(order)
            total += error
            yield epoch, error / epochs
        if tol > 0 and total / shown > lowest - tol:
            halvings += 1
        lowest = min(lowest, total / shown)
