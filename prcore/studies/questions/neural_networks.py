"""Practice on back-propagation."""

import numpy as np

from prcore.neural.network import Network
from prcore.notation import term, tex
from prcore.practice.question import Draw, Question, titled
from prcore.text.messages import msg, sentences


def _nonzero(draw: Draw) -> float:
    return draw.pick((-1, 1)) * draw.number(0.5, 2, 0.5)


def _chain(draw: Draw) -> tuple[Network, float, str]:
    """A network of one input, one hidden unit and one output, a sample for it, and both in words."""
    w1, b1, w2, b2, x = (_nonzero(draw) for _ in range(5))
    given = msg(
        r"A network has one input, one hidden unit and one output, with $h = f({w1}\,x + {b1})$ and "
        r"$y = f({w2}\,h + {b2})$, where $f$ is the logistic function. The input is $x = {x}$.",
        w1=tex(w1),
        b1=term(b1),
        w2=tex(w2),
        b2=term(b2),
        x=tex(x),
    )
    return Network((1, 1, 1), "logistic", np.array([w1, b1, w2, b2])), x, given


@titled(msg("The forward pass"))
def forward_pass(draw: Draw) -> Question:
    network, x, given = _chain(draw)
    w1, b1, w2, b2 = network.weights
    _, h, y = (layer.item() for layer in network.forward(np.array([[x]])))
    without_biases = Network((1, 1, 1), "logistic", np.array([w1, 0, w2, 0]))
    return Question(
        sentences(given, msg("What is the output $y$?")),
        y,
        msg(
            "The logistic function is $f(net) = 1 / (1 + e^{{-net}})$. So ${hidden}$, and then ${output}$.",
            hidden=f"h = f({tex(w1 * x + b1)}) = {tex(h)}",
            output=f"y = f({tex(w2 * h + b2)}) = {tex(y)}",
        ),
        mistakes=[
            (w2 * h + b2, msg("That is the net input of the output unit. Apply $f$ to it.")),
            (without_biases.forward(np.array([[x]]))[-1].item(), msg("Add the bias of each unit.")),
        ],
    )


@titled(msg("The δ of a hidden unit"))
def hidden_delta(draw: Draw) -> Question | None:
    network, x, given = _chain(draw)
    t = draw.integer(0, 1)
    w2 = network.weights[2]
    activations = network.forward(np.array([[x]]))
    deltas = network.backward(activations, network.output_delta(activations[-1], np.array([[t]])))
    _, h, y = (layer.item() for layer in activations)
    hidden, output = (layer.item() for layer in deltas)
    if abs(hidden) < 0.01:
        return None
    asked = msg(
        r"This gives $h = {h}$ and $y = {y}$, and the target is $t = {t}$. With $E = \frac12 (t - y)^2$, what is "
        r"$\delta = -\partial E / \partial net$ of the hidden unit?",
        h=tex(h),
        y=tex(y),
        t=t,
    )
    return Question(
        sentences(given, asked),
        hidden,
        msg(
            r"The output unit has $\delta_y = (t - y)\,y\,(1 - y) = {output}$. Pass it back through the weight: "
            "${working}$.",
            output=tex(output),
            working=rf"\delta_h = h\,(1 - h) \times {term(w2)} \times {term(output)} = {tex(hidden)}",
        ),
        mistakes=[
            (output, msg("That is the δ of the output unit. Pass it back one layer.")),
            (w2 * output, msg("Multiply by the derivative at the hidden unit, $h(1 - h)$.")),
            (hidden / (y * (1 - y)), msg("The output unit is logistic too, so its δ includes $y(1 - y)$.")),
            (-hidden, msg("Check the sign. δ starts from $t - y$.")),
        ],
    )


@titled(msg("One step of gradient descent"))
def weight_change(draw: Draw) -> Question | None:
    w, b, x = (_nonzero(draw) for _ in range(3))
    t = draw.integer(0, 1)
    eta = draw.number(0.2, 0.8, 0.1)
    unit = Network((1, 1), "logistic", np.array([w, b]))
    activations = unit.forward(np.array([[x]]))
    y = activations[-1].item()
    change = -eta * unit.gradient(activations, np.array([[t]]))[0]
    if abs(change) < 0.01:
        return None
    factors = rf"{eta} \times {term(t - y)} \times {tex(y)} \times {tex(1 - y)} \times {term(x)}"
    return Question(
        msg(
            "A logistic output unit receives the input $a = {a}$ through a weight $w$. Its output is $y = {y}$, and "
            r"the target is $t = {t}$. By how much does one step of gradient descent on $E = \frac12 (t - y)^2$ change "
            r"$w$, with the learning rate $\eta = {eta}$?",
            a=tex(x),
            y=tex(y),
            t=t,
            eta=eta,
        ),
        change,
        msg(
            "The change is ${working}$.",
            working=rf"\Delta w = \eta\,(t - y)\,y\,(1 - y)\,a = {factors} = {tex(change)}",
        ),
        mistakes=[
            (-change, msg("That step increases the error. The step is −η times the gradient.")),
            (eta * (t - y) * x, msg("That is the rule for a linear unit. Include the derivative $y(1 - y)$.")),
            (change / x, msg("That is the change in the bias. The change in a weight is proportional to its input.")),
        ],
    )


@titled(msg("The widest network within a limit"))
def widest_within_budget(draw: Draw) -> Question:
    d = draw.integer(2, 12)
    budget = 10 * draw.integer(8, 40)

    def size(u: int) -> int:
        return (d + 1) * u + (u + 1) * u + (u + 1)

    units = max(u for u in range(25) if size(u) <= budget)
    without_biases = max(u for u in range(25) if d * u + u * u + u <= budget)
    return Question(
        msg(
            "A network has {d} inputs, two hidden layers of $u$ units each, and one output. It can have at most "
            "{budget} weights, including the biases. What is the largest possible $u$?",
            d=d,
            budget=budget,
        ),
        units,
        msg(
            r"The layers have $({d} + 1)\,u + (u + 1)\,u + (u + 1)$ weights. That is {size} for $u = {u}$, and "
            "{next_size} for $u = {next_u}$.",
            d=d,
            size=size(units),
            u=units,
            next_size=size(units + 1),
            next_u=units + 1,
        ),
        mistakes=[
            (
                (budget - 1) // (d + 2),
                msg("That is for one hidden layer. Each unit of the second layer is connected to all of the first."),
            ),
            (without_biases, msg("Count a bias for every unit.")),
        ],
    )


QUESTIONS = (forward_pass, weight_change, hidden_delta, widest_within_budget)
