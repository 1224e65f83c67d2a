"""Practice on back-propagation."""

import numpy as np

from prcore.neural.network import Network
from prcore.notation import term, tex
from prcore.practice.question import Draw, Question


def _nonzero(draw: Draw) -> float:
    return draw.pick((-1, 1)) * draw.number(0.5, 2, 0.5)


def _chain(draw: Draw) -> tuple[Network, float, str]:
    """A network of one input, one hidden unit and one output, a sample for it, and both in words."""
    w1, b1, w2, b2, x = (_nonzero(draw) for _ in range(5))
    words = (
        f"A 1-1-1 network of logistic units has $h = f({tex(w1)}\\,x + {term(b1)})$ and "
        f"$y = f({tex(w2)}\\,h + {term(b2)})$. The input is $x = {tex(x)}$."
    )
    return Network((1, 1, 1), "logistic", np.array([w1, b1, w2, b2])), x, words


def forward_pass(draw: Draw) -> Question:
    network, x, words = _chain(draw)
    w1, b1, w2, b2 = network.weights
    _, h, y = (a.item() for a in network.forward(np.array([[x]])))
    unbiased = network.moved(np.array([0, -b1, 0, -b2])).forward(np.array([[x]]))[-1].item()
    return Question(
        f"{words} What is the output $y$?",
        y,
        rf"With $f(net) = 1 / (1 + e^{{-net}})$: $h = f({tex(w1 * x + b1)}) = {tex(h)}$, and then "
        f"$y = f({tex(w2 * h + b2)}) = {tex(y)}$.",
        mistakes=[(w2 * h + b2, "That is the output unit's net. Apply f to it."), (unbiased, "Add each unit's bias.")],
    )


def hidden_delta(draw: Draw) -> Question | None:
    network, x, words = _chain(draw)
    t, w2, activations = draw.integer(0, 1), network.weights[2], network.forward(np.array([[x]]))
    deltas = network.backward(activations, network.output_delta(activations[-1], np.array([[t]])))
    (_, h, y), (inner, outer) = ([a.item() for a in arrays] for arrays in (activations, deltas))
    if abs(inner) < 0.01:
        return None
    return Question(
        rf"{words} This gives $h = {tex(h)}$ and $y = {tex(y)}$, and the target is $t = {t}$. With "
        r"$E = \frac12 (t - y)^2$, what is $\delta = -\partial E / \partial net$ of the hidden unit?",
        inner,
        rf"The output has $\delta_y = (t - y)\,y\,(1 - y) = {tex(outer)}$. It goes back through the weight: "
        rf"$\delta_h = h\,(1 - h) \times {term(w2)} \times {term(outer)} = {tex(inner)}$.",
        mistakes=[
            (outer, "That is the output unit's δ. Pass it back one layer."),
            (w2 * outer, "Multiply by the hidden unit's own slope, h(1 − h)."),
            (inner / (y * (1 - y)), "The output unit is logistic too: its δ includes y(1 − y)."),
            (-inner, "Mind the sign: δ starts from t − y."),
        ],
    )


def weight_change(draw: Draw) -> Question | None:
    w, b, x, t, rate = _nonzero(draw), _nonzero(draw), _nonzero(draw), draw.integer(0, 1), draw.number(0.2, 0.8, 0.1)
    unit = Network((1, 1), "logistic", np.array([w, b]))
    activations = unit.forward(np.array([[x]]))
    y, change = activations[-1].item(), -rate * unit.gradient(activations, np.array([[t]]))[0]
    if abs(change) < 0.01:
        return None
    return Question(
        f"A logistic output unit gets the input $a = {tex(x)}$ through a weight $w$, and gives $y = {tex(y)}$ for "
        rf"the target $t = {t}$. By how much does one step on $E = \frac12 (t - y)^2$ with $\rho = {rate}$ change $w$?",
        change,
        rf"$\Delta w = \rho\,(t - y)\,y\,(1 - y)\,a = {rate} \times {term(t - y)} \times {tex(y)} \times "
        rf"{tex(1 - y)} \times {term(x)} = {tex(change)}$.",
        mistakes=[
            (-change, "That goes uphill. The step is minus ρ times the slope."),
            (rate * (t - y) * x, "That is the rule for a linear unit. Include the slope y(1 − y)."),
            (change / x, "That is the change in the bias. A weight's change is in proportion to its input."),
        ],
    )


def widest_within_budget(draw: Draw) -> Question:
    d, budget = draw.integer(2, 12), 10 * draw.integer(8, 40)

    def size(units: int) -> int:
        return len(Network.random((d, units, units, 1), "linear", np.random.default_rng(0)).weights)

    units = max(u for u in range(1, 25) if size(u) <= budget)
    return Question(
        f"A network has {d} inputs, two hidden layers of $u$ units each, and one output. It may have {budget} weights, "
        "biases included. What is the largest $u$?",
        units,
        f"The layers hold $({d} + 1)\\,u + (u + 1)\\,u + (u + 1)$ weights: {size(units)} at $u = {units}$, and "
        f"{size(units + 1)} at $u = {units + 1}$.",
        mistakes=[
            ((budget - 1) // (d + 2), "That is for one hidden layer. Every unit of the second meets all of the first."),
            (max(u for u in range(25) if u * (d + u + 1) <= budget), "Count a bias for every unit."),
        ],
    )


QUESTIONS = (forward_pass, weight_change, hidden_delta, widest_within_budget)
