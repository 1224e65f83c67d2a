"""Practice on Hopfield's network, and on the network that reads letters."""

import numpy as np

from prcore.neural.hopfield import Hopfield
from prcore.neural.network import Network
from prcore.notation import term, tex
from prcore.practice.question import Draw, Question


def _two_patterns(draw: Draw) -> Hopfield | None:
    """A Hebb network of five neurons, unless its patterns are each other's copy or negative."""
    patterns = np.array([[draw.pick((-1, 1)) for _ in range(5)] for _ in range(2)])
    return Hopfield("hebb").fit(patterns) if abs(patterns[0] @ patterns[1]) < 5 else None


def _stored(memory: Hopfield) -> str:
    first, second = memory.patterns_
    return (
        rf"Five neurons store ${tex(first)}$ and ${tex(second)}$ by the Hebb rule: "
        r"$w_{ij} = \frac15 \sum_t t_i t_j$, with $w_{ii} = 0$."
    )


def sum_at_one_neuron(draw: Draw) -> Question | None:
    memory, state, i = _two_patterns(draw), np.array([draw.pick((-1, 1)) for _ in range(5)]), draw.integer(0, 4)
    if memory is None or abs(net := memory.weights_[i] @ state) < 0.1:
        return None
    return Question(
        rf"{_stored(memory)} The state is $a = {tex(state)}$. What sum $\sum_j w_{{{i + 1}j}}\,a_j$ does neuron "
        f"{i + 1} receive?",
        net,
        f"Row {i + 1} of the weights is ${tex(memory.weights_[i])}$. Its dot product with the state is ${tex(net)}$, "
        f"so the neuron takes the value ${tex(np.sign(net))}$.",
        mistakes=[
            (net + 2 / 5 * state[i], "A neuron is not joined to itself: its own weight is 0."),
            (5 * net, "Each weight is divided by the number of neurons."),
        ],
    )


def energy_of_a_negative(draw: Draw) -> Question | None:
    if (memory := _two_patterns(draw)) is None:
        return None
    first, second = memory.patterns_
    energy = float(memory.energy(-first))
    return Question(
        rf"{_stored(memory)} What is the energy $E = -\frac12 a^\top W a$ of the *negative* of the first pattern?",
        energy,
        r"The two minus signs cancel, so a negative has the energy of the pattern itself: that is why it is a "
        r"spurious resting place. Each pattern $t$ adds $(t \cdot a)^2 - 5$ to $5\,a^\top W a$, which gives "
        rf"$E = -\frac{{1}}{{10}}[(25 - 5) + ({term(first @ second)}^2 - 5)] = {tex(energy)}$.",
        mistakes=[
            (-energy, "The state appears twice in the energy, so changing its sign changes nothing."),
            (energy - 1, "The weights on the diagonal are 0."),
            (2 * energy, "You left out the half."),
        ],
    )


def two_steps_of_recall(draw: Draw) -> Question | None:
    memory = Hopfield("li-michel-porod").fit([[1, -1], [-1, 1]])
    start = np.array([draw.number(0.5, 1, 0.1), draw.number(-0.7, 0.4, 0.1)])
    once = memory.step(start)
    twice = memory.step(once)
    if np.abs(twice).min() < 0.1:
        return None
    unclipped = memory.weights_ @ memory.weights_ @ start
    return Question(
        f"Two neurons have the weights $W = {tex(memory.weights_)}$ and no biases. A step is "
        rf"$a \leftarrow \text{{clip}}(Wa, -1, 1)$. What is the state after two steps from ${tex(start)}$?",
        tuple(twice),
        f"One step gives ${tex(once)}$, and the next ${tex(twice)}$. The sum of the two states shrinks and their "
        "difference grows, which carries the state towards a stored corner.",
        mistakes=[(tuple(once), "That is the state after one step.")]
        + [(tuple(unclipped), "Clip each state to between −1 and 1.")] * bool(np.abs(unclipped).max() > 1),
    )


def weights_to_learn(draw: Draw) -> Question:
    rows, columns, hidden, letters = (
        draw.integer(6, 9),
        draw.integer(4, 7),
        5 * draw.integer(4, 12),
        draw.integer(10, 26),
    )
    d = rows * columns
    total = len(Network.random((d, hidden, letters), "linear", np.random.default_rng(0)).weights)
    return Question(
        f"A network reads {letters} letters of {columns} × {rows} pixels through {hidden} hidden units, with an output "
        "for each letter. Levenberg-Marquardt's matrix $J$ has a column for every number that the network learns. "
        "How many columns is that?",
        total,
        rf"$J$ has a column for each weight and each bias: $({d} + 1) \times {hidden} + ({hidden} + 1) \times "
        rf"{letters} = {total}$.",
        mistakes=[
            (total - hidden - letters, "Each hidden unit and each output has a bias too."),
            ((d + 1) * hidden, "Count the output layer as well."),
        ],
    )


QUESTIONS = (weights_to_learn, sum_at_one_neuron, energy_of_a_negative, two_steps_of_recall)
