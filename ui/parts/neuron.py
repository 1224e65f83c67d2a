"""The tab on a single neuron."""

from prcore.figures import neural_networks as figures
from prcore.neural import network, online
from prcore.notation import number, plain, term, tex
from prcore.studies.neural_networks import neuron as study
from prcore.studies.neural_networks.classifying import XOR
from prcore.studies.neural_networks.neuron import AND, Learning, Neuron
from prcore.text.messages import msg, plural, sentences
from ui import inputs
from ui.experiment import Experiment
from ui.parts.neural_networks import about_inputs

TRUTH_TABLES = {"and": (msg("Truth table of AND"), AND), "truth": (msg("Truth table of XOR"), XOR)}
RATE = 2.0  # for a truth table, which gives only four corrections in an epoch
RATE_FOR_MANY = 0.1
FEW = 12  # samples, which get large markers and a table


def one_neuron_tab(lab: Experiment) -> None:
    data = inputs.two_feature_data(lab, "and", two_classes=True, extra=TRUTH_TABLES)
    with lab.side_by_side():
        w1 = lab.slider("w1", msg("Starting w₁"), -4.0, 4.0, 1.0, 0.25)
        w2 = lab.slider("w2", msg("Starting w₂"), -4.0, 4.0, 1.0, 0.25)
    b = lab.slider("b", msg("Starting bias b"), -4.0, 4.0, -0.5, 0.25)
    is_few = len(data.load().y) <= FEW
    learning = lab.run(study.train_neuron, data=data, start=(w1, w2, b), rate=RATE if is_few else RATE_FOR_MANY)
    stage = lab.stepper(msg("Stage of training"), len(learning.epochs) - 1, 0, "neuron_stage")
    now = lab.run(study.neuron_at, learning=learning, stage=stage)
    lab.draw(figures.one_neuron, learning=learning, now=now, marker_size=160 if is_few else 45)
    lab.finding(in_words(now), to_try=msg("classify every sample by moving the sliders. Then let the neuron learn."))
    lab.caption(about_inputs(lab, learning.sample, learning.standardised))
    if is_few:
        output_table(lab, learning, now)
    explain(lab, learning, now)
    lab.code(
        (network.logistic, network.net_input, network.output_delta, online.correct),
        online.back_propagate,
        data=learning.sample.frame,
    )


def in_words(now: Neuron) -> str:
    score = {"correct": now.correct, "samples": now.samples, "error": number(now.error, 3)}
    if now.epoch == 0:
        return msg(
            "Before any training, the neuron classifies {correct} of {samples} samples correctly, and its error is "
            "{error}.",
            **score,
        )
    state = plural(
        "After {n:,} epoch, the neuron classifies {correct} of {samples} samples correctly, and its error is {error}.",
        "After {n:,} epochs, the neuron classifies {correct} of {samples} samples correctly, and its error is {error}.",
        now.epoch,
        **score,
    )
    w1, w2, b = (number(weight, 3) for weight in now.weights)
    return sentences(state, msg("It now has w₁ = {w1}, w₂ = {w2} and b = {b}.", w1=w1, w2=w2, b=b))


def output_table(lab: Experiment, learning: Learning, now: Neuron) -> None:
    output = msg("Output y")
    columns = {
        "x₁": learning.inputs[:, 0],
        "x₂": learning.inputs[:, 1],
        "net": now.nets,
        output: now.outputs,
        msg("Target t"): learning.targets[:, 0],
    }
    lab.table(columns, msg("Every sample, with the mistakes marked"), {output: ".3f"}, now.wrong)


def explain(lab: Experiment, learning: Learning, now: Neuron) -> None:
    i = now.worst - 1
    x1, x2 = learning.inputs[i]
    w1, w2, b = now.weights
    y = tex(now.outputs[i], 3)
    total = rf"{tex(w1, 3)} \times {term(x1, 3)} + {term(w2, 3)} \times {term(x2, 3)} + {term(b, 3)}"
    first, second = learning.classes
    lab.working(
        msg(
            "The neuron multiplies each input by a weight and adds a bias. The logistic function $f$ maps that sum, "
            "$net$, to the output $y$. The neuron answers {second} if $y$ is above 0.5, and {first} if it is not. Here "
            "is sample {i}, whose output is farthest from its target.",
            first=plain(first),
            second=plain(second),
            i=now.worst,
        ),
        r"net = w_1 x_1 + w_2 x_2 + b, \qquad y = f(net) = \frac{1}{1 + e^{-net}}",
        rf"y = f\big({total}\big) = f({tex(now.nets[i], 3)}) = {y}",
    )
    lab.working(
        msg(
            r"A sample with the target $t$ has the error $\frac12 (t - y)^2$, and $\delta$ says how fast that falls as "
            r"$net$ rises. Each weight moves by the learning rate $\eta$, times $\delta$, times its input. The input "
            "of the bias is 1. Here is the correction that the same sample would make."
        ),
        r"\delta = (t - y)\,y\,(1 - y), \qquad \Delta(w_1,\ w_2,\ b) = \eta\,\delta\,(x_1,\ x_2,\ 1)",
        rf"\delta = ({tex(learning.targets[i, 0])} - {y}) \times {y} \times (1 - {y}) = {tex(now.delta, 3)}",
        rf"{tex(learning.rate)} \times {term(now.delta, 3)} \times {tex([x1, x2, 1], 3)} = {tex(now.changes, 3)}",
    )
