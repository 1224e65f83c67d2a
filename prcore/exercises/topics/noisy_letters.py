"""A Hopfield network: the Hebb weights, and a step of recall."""

import numpy as np

from prcore import charts
from prcore.datasets import CATALOGUE
from prcore.display.blocks import Chart, Pictures, gallery
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.figures.noisy_letters import on_paper
from prcore.neural.hopfield import hebb_weights, update_in_turn
from prcore.studies.noisy_letters.alphabet import Noise, pixels_of
from prcore.text.messages import msg, sentences
from prcore.validation import Array

STORED = ("J", "O", "Y")
ORIGIN = CATALOGUE["letters"].origin


def random_patterns(rng: np.random.Generator, p: int = 3, d: int = 16) -> Array:
    """With d a power of 2, the weights and their sums have no rounding error, so a sum of 0 is exactly 0."""
    return rng.choice([-1.0, 1.0], (p, d))


def as_states(pixels: Array) -> Array:
    return 2.0 * pixels - 1


def weights_of_letters() -> Scene:
    patterns = as_states(pixels_of(STORED))
    neurons = range(1, patterns.shape[1] + 1)

    def draw(W: Array, title: str) -> Chart:
        alt = msg("The weight between each two neurons. The right weights are symmetric, and 0 on the diagonal.")
        return charts.heatmap(W, neurons, neurons, alt, msg("Neuron i"), msg("Neuron j"), title=title)

    stored = msg("The letters J, O and Y are stored. Blue weights join the pixels that agree in most of them.")
    return Scene((patterns,), draw, sentences(ORIGIN, stored))


HEBB = Exercise(
    id="hebb",
    title=msg("The Hebb weights"),
    step=hebb_weights,
    task=msg(
        r"Each row of `patterns` is a pattern $t$ of $d$ neurons, each $+1$ or $-1$. Return the matrix of the weights "
        r"$w_{ij} = \frac{1}{d} \sum_t t_i\,t_j$. No neuron is joined to itself, so $w_{ii} = 0$."
    ),
    hints=(
        msg("For one pattern, `np.outer(t, t)` gives every product $t_i t_j$. Add these up over the patterns."),
        msg("`np.fill_diagonal(W, 0)` sets the diagonal to 0. It changes `W` itself, and returns nothing."),
    ),
    by_hand=(np.array([[1.0, 1.0, -1.0, -1.0], [1.0, 1.0, 1.0, -1.0]]),),
    larger=lambda rng: (random_patterns(rng),),
    edges={
        msg("One pattern"): (random_patterns(np.random.default_rng(0), p=1, d=8),),
        msg("More patterns than neurons"): (random_patterns(np.random.default_rng(0), p=7, d=4),),
    },
    mistakes=(
        Mistake(
            "diagonal",
            msg("Set the diagonal to 0. A neuron that is joined to itself tends to keep a wrong state."),
            lambda patterns: patterns.T @ patterns / patterns.shape[1],
        ),
        Mistake(
            "by_patterns",
            msg("Divide by $d$, the number of neurons, and not by the number of patterns."),
            lambda patterns: hebb_weights(patterns) * patterns.shape[1] / len(patterns),
        ),
        Mistake(
            "sum",
            msg("Divide by $d$, the number of neurons."),
            lambda patterns: hebb_weights(patterns) * patterns.shape[1],
        ),
    ),
    make_scene=weights_of_letters,
)


def weights_and_states(rng: np.random.Generator) -> Arguments:
    return hebb_weights(random_patterns(rng)), random_patterns(rng, p=5)


def recall_of_letters() -> Scene:
    W = hebb_weights(as_states(pixels_of(STORED)))
    letters = STORED * 2
    noisy = as_states(Noise(0.4).damage(pixels_of(letters))).clip(-1, 1)

    def draw(states: Array, title: str) -> Pictures:
        pairs = np.stack([noisy, states], axis=1).reshape(-1, len(W))
        captions = []
        for letter in letters:
            captions += [msg("Noisy {letter}", letter=letter), msg("Recalled")]
        return gallery(title, on_paper((pairs + 1) / 2), captions, 60)

    return Scene((W, noisy), draw, sentences(ORIGIN, msg("The noise is simulated.")))


def all_at_once(W: Array, states: Array) -> Array:
    net = states @ W
    return np.sign(np.where(net == 0, states, net))


def with_a_tie_as(tie: float, W: Array, states: Array) -> Array:
    for i, w in enumerate(W):
        net = states @ w
        states[:, i] = np.where(net == 0, tie, np.sign(net))
    return states


RECALL = Exercise(
    id="recall",
    title=msg("A step of recall"),
    step=update_in_turn,
    task=msg(
        r"Each row of `states` is a state $a$ of the network. Update its neurons one at a time, from the first to the "
        r"last: $a_i$ becomes the sign, $+1$ or $-1$, of $\sum_j w_{ij}\,a_j$. Each sum uses the new states of the "
        "neurons before it. A neuron whose sum is 0 keeps its sign. Noise can make a neuron start at other values "
        "than $+1$ and $-1$. Recall repeats this step until nothing changes."
    ),
    hints=(
        msg("Work on `states.copy()`. Use one loop over its rows, and another over the neurons."),
        msg("`W[i] @ a` is the sum for neuron `i`. Write the result into `a[i]` before you go on to the next neuron."),
    ),
    by_hand=(np.array([[0.0, 1.0, -2.0], [1.0, 0.0, 0.5], [-2.0, 0.5, 0.0]]), np.array([[1.0, 1.0, 1.0]])),
    larger=weights_and_states,
    edges={
        msg("A sum of 0"): (np.ones((3, 3)) - np.eye(3), np.array([[-1.0, 1.0, -1.0], [1.0, -1.0, 1.0]])),
        msg("Two neurons that could oscillate"): (np.array([[0.0, -1.0], [-1.0, 0.0]]), np.array([[1.0, 1.0]])),
    },
    mistakes=(
        Mistake("together", msg("Update one neuron at a time, so that the next one sees its new state."), all_at_once),
        Mistake(
            "tie_zero",
            msg("`np.sign(0)` is 0. A neuron whose sum is 0 must keep its sign."),
            lambda W, states: with_a_tie_as(0, W, states),
        ),
        Mistake(
            "tie_on",
            msg("A neuron whose sum is 0 must keep its sign, and not become $+1$."),
            lambda W, states: with_a_tie_as(1, W, states),
        ),
        Mistake(
            "tie_off",
            msg("A neuron whose sum is 0 must keep its sign, and not become $-1$."),
            lambda W, states: with_a_tie_as(-1, W, states),
        ),
    ),
    make_scene=recall_of_letters,
)

EXERCISES = (HEBB, RECALL)
