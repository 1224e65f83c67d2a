"""Practice on Hopfield's network, and on the network that reads letters."""

import numpy as np

from prcore.neural.hopfield import Hopfield
from prcore.notation import term, tex
from prcore.practice.question import Answer, Draw, Question, titled
from prcore.text.messages import msg, sentences
from prcore.validation import Array


def _five_signs(draw: Draw) -> Array:
    return np.array([draw.pick((-1, 1)) for _ in range(5)])


def _two_patterns(draw: Draw) -> Hopfield | None:
    """A Hebb network of five neurons, unless its patterns are each other's copy or negative."""
    first = _five_signs(draw)
    second = _five_signs(draw)
    if abs(first @ second) == 5:
        return None
    return Hopfield("hebb").fit(np.array([first, second]))


def _given(network: Hopfield) -> str:
    return msg(
        "Five neurons store the patterns ${first}$ and ${second}$ by the Hebb rule: ${rule}$, with ${diagonal}$.",
        first=tex(network.patterns_[0]),
        second=tex(network.patterns_[1]),
        rule=r"w_{ij} = \frac15 \sum_t t_i t_j",
        diagonal="w_{ii} = 0",
    )


@titled(msg("The input to one neuron"))
def sum_at_one_neuron(draw: Draw) -> Question | None:
    network = _two_patterns(draw)
    state = _five_signs(draw)
    i = draw.integer(0, 4)
    if network is None:
        return None
    net = network.weights_[i] @ state
    if abs(net) < 0.1:
        return None
    asked = msg(
        "The state is $a = {state}$. What is the input ${total}$ to neuron {neuron}?",
        state=tex(state),
        total=rf"\sum_j w_{{{i + 1}j}}\,a_j",
        neuron=i + 1,
    )
    return Question(
        sentences(_given(network), asked),
        net,
        msg(
            "Row {neuron} of the weight matrix is ${row}$. Its dot product with the state is ${net}$, so the neuron "
            "takes the value ${sign}$.",
            neuron=i + 1,
            row=tex(network.weights_[i]),
            net=tex(net),
            sign=tex(np.sign(net)),
        ),
        mistakes=[
            (net + 2 / 5 * state[i], msg("A neuron is not connected to itself, so that weight is 0.")),
            (5 * net, msg("Each weight is divided by the number of neurons.")),
        ],
    )


@titled(msg("The energy of a negated pattern"))
def energy_of_a_negative(draw: Draw) -> Question | None:
    network = _two_patterns(draw)
    if network is None:
        return None
    first, second = network.patterns_
    energy = float(network.energy(-first))
    asked = msg(r"What is the energy $E = -\frac12 a^\top W a$ of the *negative* of the first pattern?")
    return Question(
        sentences(_given(network), asked),
        energy,
        msg(
            "The two minus signs cancel, so the negative has the same energy as the pattern itself. That is why it is "
            r"a spurious stable state. Each pattern $t$ adds $(t \cdot a)^2 - 5$ to $5\,a^\top W a$, which gives "
            "${working}$.",
            working=rf"E = -\frac{{1}}{{10}}[(25 - 5) + ({term(first @ second)}^2 - 5)] = {tex(energy)}",
        ),
        mistakes=[
            (-energy, msg("The state appears twice in the energy, so changing its sign changes nothing.")),
            (energy - 1, msg("The weights on the diagonal are 0.")),
            (2 * energy, msg("You left out the factor 1/2.")),
        ],
    )


@titled(msg("Two steps of recall"))
def two_steps_of_recall(draw: Draw) -> Question | None:
    network = Hopfield("li-michel-porod").fit([[1, -1], [-1, 1]])
    start = np.array([draw.number(0.5, 1, 0.1), draw.number(-0.7, 0.4, 0.1)])
    once = network.step(start)
    twice = network.step(once)
    if np.abs(twice).min() < 0.1:
        return None
    mistakes: list[tuple[Answer, str]] = [(tuple(once), msg("That is the state after one step."))]
    unclipped = network.weights_ @ network.weights_ @ start
    if np.abs(unclipped).max() > 1:
        mistakes.append((tuple(unclipped), msg("After each step, clip each value to the range from −1 to 1.")))
    return Question(
        msg(
            r"Two neurons have the weights $W = {weights}$ and no biases. One step is $a \leftarrow "
            r"\text{{clip}}(Wa, -1, 1)$. What is the state after two steps from ${start}$? Give two numbers.",
            weights=tex(network.weights_),
            start=tex(start),
        ),
        tuple(twice),
        msg(
            "The first step gives ${once}$, and the second gives ${twice}$. The sum of the two values shrinks and "
            "their difference grows, which moves the state towards a stored pattern.",
            once=tex(once),
            twice=tex(twice),
        ),
        mistakes,
    )


@titled(msg("The number of weights"))
def weights_to_learn(draw: Draw) -> Question:
    rows = draw.integer(6, 9)
    columns = draw.integer(4, 7)
    hidden = 5 * draw.integer(4, 12)
    letters = draw.integer(10, 26)
    d = rows * columns
    total = (d + 1) * hidden + (hidden + 1) * letters
    return Question(
        msg(
            "A network reads {letters} letters of {columns} × {rows} pixels. It has {hidden} hidden units, and one "
            "output for each letter. In Levenberg-Marquardt, the Jacobian matrix $J$ has a column for every number "
            "that the network learns. How many columns does it have?",
            letters=letters,
            columns=columns,
            rows=rows,
            hidden=hidden,
        ),
        total,
        msg(
            "$J$ has a column for each weight and each bias: ${working}$.",
            working=rf"({d} + 1) \times {hidden} + ({hidden} + 1) \times {letters} = {total}",
        ),
        mistakes=[
            (total - hidden - letters, msg("Each hidden unit and each output unit also has a bias.")),
            ((d + 1) * hidden, msg("Count the output layer as well.")),
        ],
    )


QUESTIONS = (weights_to_learn, sum_at_one_neuron, energy_of_a_negative, two_steps_of_recall)
