"""Online back-propagation: the weights are corrected after every sample.

Each correction depends on the one before, so the loop over the samples is compiled. Its steps work in place on
one sample's vectors: a[0] holds its features, a[k + 1] the outputs of layers[k], and delta[k] that layer's δ.
Each a ends with the constant 1 that the next layer's biases multiply.
"""

import numpy as np

from prcore.errors import InputError
from prcore.neural.network import OUTPUTS, TINY, Network, Training
from prcore.primitives.compiled import compiled_any_order, compiled_within
from prcore.text.messages import msg
from prcore.validation import Array

LOGISTIC = OUTPUTS.index("logistic")
SOFTMAX = OUTPUTS.index("softmax")
ROUND = 2000  # samples, after which the error is looked at
ROUND_WORK = 30_000_000  # or this many corrections of a weight, if that is sooner
HALVINGS = 5  # of the learning rate, after which training has settled


@compiled_within
def forward_pass(layers: list[Array], a: list[Array], output: int) -> None:
    """From the sample in a[0], work out the outputs a[k + 1] of each layer k in turn."""
    for k, W in enumerate(layers):
        is_hidden = k < len(layers) - 1
        inputs = a[k]
        outputs = a[k + 1]
        for j in range(len(W)):
            net = 0.0
            for i in range(len(inputs)):
                net += W[j, i] * inputs[i]  # netⱼ = Σᵢ wⱼᵢ aᵢ. The last input is 1, for the bias
            outputs[j] = net
        if is_hidden or output == LOGISTIC:
            for j in range(len(W)):
                outputs[j] = 1 / (1 + np.exp(-outputs[j]))  # aⱼ = f(netⱼ)
    if output == SOFTMAX:
        apply_softmax(a[-1][:-1])


@compiled_within
def backward_pass(layers: list[Array], a: list[Array], t: Array, delta: list[Array], output: int) -> None:
    """Work out δ = −∂E/∂net of the output units from their targets t, and pass it back layer by layer."""
    y = a[-1]
    delta_out = delta[-1]
    for j in range(len(t)):
        slope = y[j] * (1 - y[j]) if output == LOGISTIC else 1.0  # f′ = f (1 − f)
        delta_out[j] = (t[j] - y[j]) * slope
    for k in range(len(layers) - 1, 0, -1):
        W = layers[k]
        h = a[k]  # the outputs of the hidden units that W weighs
        delta_after = delta[k]
        delta_here = delta[k - 1]
        for i in range(len(delta_here)):
            total = 0.0
            for j in range(len(W)):
                total += W[j, i] * delta_after[j]
            delta_here[i] = h[i] * (1 - h[i]) * total  # δᵢ = f′(netᵢ) Σⱼ wⱼᵢ δⱼ


@compiled_within
def correct(W: Array, a: Array, delta: Array, rate: float, kept: float) -> None:
    """wⱼᵢ ← wⱼᵢ + η δⱼ aᵢ for one layer. `kept` is 1, unless weight decay shrinks the weights."""
    for j in range(len(W)):
        step = rate * delta[j]
        for i in range(len(a)):
            W[j, i] = kept * W[j, i] + step * a[i]


@compiled_any_order
def back_propagate(
    weights: Array, sizes: Array, output: int, X: Array, T: Array, order: Array, rate: float, decay: float
) -> float:
    """Show the samples X in `order`, with their targets T, and correct the weights after each. Returns Σ E."""
    layers, a, delta = lay_out(weights, sizes)  # for each layer: its W, its inputs with a final 1, and its δ
    x = a[0]
    kept = 1 - rate * decay / len(X)
    error = 0.0
    for sample in order:
        for i in range(X.shape[1]):
            x[i] = X[sample, i]
        forward_pass(layers, a, output)
        backward_pass(layers, a, T[sample], delta, output)
        for k, W in enumerate(layers):
            correct(W, a[k], delta[k], rate, kept)
        error += sample_error(a[-1], T[sample], output)
    return error


@compiled_within
def lay_out(weights: Array, sizes: Array) -> tuple[list[Array], list[Array], list[Array]]:
    """Each layer's W as a view of the weights, and room for a and δ."""
    layers = []
    a = [np.ones(sizes[0] + 1)]
    delta = []
    start = 0
    for k in range(1, len(sizes)):
        end = start + sizes[k] * (sizes[k - 1] + 1)
        layers.append(weights[start:end].reshape(sizes[k], sizes[k - 1] + 1))
        a.append(np.ones(sizes[k] + 1))
        delta.append(np.ones(sizes[k]))
        start = end
    return layers, a, delta


@compiled_within
def apply_softmax(net: Array) -> None:
    """netⱼ ← e^(netⱼ) / Σ e^(net)."""
    top = -np.inf
    for value in net:
        top = max(top, value)
    total = 0.0
    for j in range(len(net)):
        net[j] = np.exp(net[j] - top)  # the shift cancels, and stops overflow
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
    sizes = np.array(network.sizes)
    output = OUTPUTS.index(network.output)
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
            error = back_propagate(network.weights, sizes, output, X, T, order, rate / 2**halvings, network.decay)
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
