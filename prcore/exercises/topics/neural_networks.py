"""Back-propagation: the forward pass and the backward pass."""

import numpy as np

from prcore import charts
from prcore.charts.network import network_diagram
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.exercises.grids import Cells
from prcore.figures.plane import plane
from prcore.neural.network import Network, backward, forward, logistic, net_input, output_delta
from prcore.studies.neural_networks.classifying import XOR, one_pass, train
from prcore.text.messages import msg, sentences
from prcore.validation import Array

BY_HAND = [np.array([[1.0, -1.0, 1.0], [2.0, 0.0, -2.0]]), np.array([[4.0, -2.0, 3.0]])]  # both hidden nets are 0


def layers_and_samples(rng: np.random.Generator, sizes: tuple[int, ...] = (3, 4, 2), n: int = 6) -> Arguments:
    return Network.random(sizes, "logistic", rng).layers, rng.normal(size=(n, sizes[0]))


def outputs_on_xor() -> Scene:
    trained = train(XOR, (3,), rate=0.5, max_epochs=10_000)
    sample = trained.sample
    cells = Cells(sample.window, 1200)

    def draw(activations: tuple[Array, ...], title: str) -> Chart:
        return plane(
            sample,
            charts.shading(cells.grid(0.5 - activations[-1][:, 0]), top=0.5),
            charts.points(sample.X[:, 0], sample.X[:, 1], sample.y, size=160),
            alt=msg("The four samples of XOR, over the output of a trained network."),
            title=title,
        )

    shading = msg("The colour shows the output of a trained network, from 0 (blue) to 1 (orange).")
    return Scene((trained.model.network_.layers, cells.points, "logistic"), draw, sentences(sample.origin, shading))


def without_biases(layers: list[Array], X: Array, output: str) -> list[Array]:
    for W in layers:
        W[:, -1] = 0
    return forward(layers, X, output)


def with_the_wrong_sign(layers: list[Array], X: Array, output: str) -> list[Array]:
    activations = [X]
    for W in layers:
        net = net_input(W, activations[-1])
        is_linear = W is layers[-1] and output == "linear"
        activations.append(net if is_linear else logistic(-net))
    return activations


FORWARD = Exercise(
    id="forward",
    title=msg("The forward pass"),
    step=forward,
    task=msg(
        r"Row $j$ of a layer holds the weights $w_{ji}$ of unit $j$, and then its bias $b_j$. The unit works out "
        r"$net_j = \sum_i w_{ji}\,a_i + b_j$ from the outputs $a_i$ of the layer before, and gives "
        r"""$a_j = 1 / (1 + e^{-net_j})$. `output` is `"logistic"` or `"linear"`. If it is `"linear"`, the last """
        r"layer gives $net_j$ itself. Return a list of `X` and every layer's outputs."
    ),
    hints=(
        msg("Start with the list `[X]`. Each layer takes the last item of the list, and appends a new one."),
        msg("`W[:, :-1]` holds the weights and `W[:, -1]` the biases."),
        msg("The inputs `a` have the shape `(n, inputs)`, so `a @ W[:, :-1].T` has the shape `(n, units)`."),
    ),
    by_hand=(BY_HAND, np.array([[1.0, 2.0]]), "linear"),
    larger=lambda rng: (*layers_and_samples(rng), "logistic"),
    edges={
        msg("Two hidden layers"): (*layers_and_samples(np.random.default_rng(0), (2, 3, 3, 1)), "linear"),
        msg("No hidden layer"): (*layers_and_samples(np.random.default_rng(0), (3, 2)), "logistic"),
    },
    mistakes=(
        Mistake("bias", msg("Add each unit's bias, which is the last number in its row."), without_biases),
        Mistake("sign", msg("The power of $e$ is $-net$, with a minus sign."), with_the_wrong_sign),
        Mistake(
            "always_logistic",
            msg("""When `output` is `"linear"`, do not apply the logistic function to the last layer."""),
            lambda layers, X, output: forward(layers, X, "logistic"),
        ),
    ),
    make_scene=outputs_on_xor,
)


def after_a_forward_pass(rng: np.random.Generator, sizes: tuple[int, ...] = (3, 4, 2)) -> Arguments:
    layers, X = layers_and_samples(rng, sizes)
    activations = forward(layers, X)
    targets = rng.integers(0, 2, activations[-1].shape)
    return layers, activations, output_delta(activations[-1], targets)


def deltas_on_xor() -> Scene:
    trained = train(XOR, (3, 3), rate=0.5, max_epochs=1)
    result = one_pass(trained, stage=0, sample=2)

    def draw(deltas: tuple[Array, ...], title: str) -> Chart:
        values = [None, *(delta[0] for delta in deltas)]
        return network_diagram(result.weights, result.names, values, title, msg("The network, with each unit's delta."))

    activations = [a[None] for a in result.activations]
    shown = msg("Each unit shows its δ for the sample (0, 1), before any training.")
    return Scene((result.weights, activations, result.deltas[-1][None]), draw, sentences(XOR.origin, shown))


def with_slopes(slopes: list[Array], layers: list[Array], delta: Array) -> list[Array]:
    """The backward pass, with something else in place of each layer's a (1 − a)."""
    deltas = [delta]
    for layer in reversed(range(1, len(layers))):
        deltas.insert(0, slopes[layer] * (deltas[0] @ layers[layer][:, :-1]))
    return deltas


def without_the_slope(layers: list[Array], activations: list[Array], delta: Array) -> list[Array]:
    return with_slopes([np.ones_like(a) for a in activations], layers, delta)


def logistic_twice(layers: list[Array], activations: list[Array], delta: Array) -> list[Array]:
    return backward(layers, [logistic(a) for a in activations], delta)


BACKWARD = Exercise(
    id="backward",
    title=msg("The backward pass"),
    step=backward,
    task=msg(
        r"You are given the $\delta$ of the output units. A hidden unit $j$ with the output $a_j$ collects the "
        r"$\delta_k$ of the units that it feeds: $\delta_j = a_j\,(1 - a_j) \sum_k w_{kj}\,\delta_k$. Return a list "
        r"with the $\delta$ of every layer, from the first to the last. The inputs have no $\delta$."
    ),
    hints=(
        msg("Start with the list `[delta]`, and go through the layers from the last. Put each new item in front."),
        msg("`activations[0]` is `X`, so the units that feed `layers[k]` have the outputs `activations[k]`."),
        msg("Leave out the biases. `delta @ W[:, :-1]` gives the sum for every sample and unit."),
    ),
    by_hand=(BY_HAND, forward(BY_HAND, np.array([[1.0, 2.0]]), "linear"), np.array([[2.0]])),
    larger=after_a_forward_pass,
    edges={
        msg("Two hidden layers"): after_a_forward_pass(np.random.default_rng(0), (2, 3, 3, 1)),
        msg("No hidden layer"): after_a_forward_pass(np.random.default_rng(0), (3, 2)),
    },
    mistakes=(
        Mistake("slope", msg("Multiply by the slope of the logistic function, $a_j (1 - a_j)$."), without_the_slope),
        Mistake(
            "half_slope",
            msg("The slope of the logistic function is $a_j (1 - a_j)$, and not $a_j$ alone."),
            lambda layers, activations, delta: with_slopes(activations, layers, delta),
        ),
        Mistake("twice", msg("The activations are already $f(net)$, so do not apply $f$ again."), logistic_twice),
    ),
    make_scene=deltas_on_xor,
)

EXERCISES = (FORWARD, BACKWARD)
