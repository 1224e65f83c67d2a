"""The tables and the working of the page on neural networks."""

import numpy as np

from prcore.notation import term, tex
from prcore.studies.neural_networks.classifying import Pass, Stage, Trained
from prcore.studies.neural_networks.regression import REPEATS, Regression, Shapes
from prcore.studies.two_features import Sample
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences
from prcore.validation import Array
from ui.experiment import Experiment
from ui.parts.formulas import first_terms
from ui.parts.own_table import safe, side_by_side


def about_inputs(lab: Experiment, sample: Sample, standardised: bool) -> str:
    """Where the samples come from, and what the inputs x₁ and x₂ are."""
    across, up = (safe(lab, axis) for axis in sample.axes)
    names = msg("The input x₁ is {across}, and x₂ is {up}.", across=across, up=up)
    scaling = msg("Both features are standardised before the network sees them.")
    return sentences(sample.origin, None if across == "x₁" else names, scaling if standardised else None)


def about_targets(lab: Experiment, trained: Trained) -> str:
    classes = [safe(lab, name) for name in trained.model.classes_.tolist()]
    if len(classes) == 2:
        return msg("The target is 0 for {first} and 1 for {second}.", first=classes[0], second=classes[1])
    return msg("The outputs stand for {classes}, in that order.", classes=listed(classes))


def sample_table(lab: Experiment, trained: Trained, stage: Stage) -> None:
    output = msg("Output y")
    results = {msg("Target t"): trained.targets[:, 0], output: stage.outputs[:, 0]}
    features = zip(trained.sample.axes, trained.sample.X.T, strict=True)
    lab.table(
        side_by_side(*features, *results.items()),
        msg("Every sample, with the mistakes marked"),
        {output: ".4f"},
        stage.wrong,
    )


def explain_training(lab: Experiment, trained: Trained, stage: Stage) -> None:
    targets = trained.targets.ravel()
    outputs = stage.outputs.ravel()
    squares = [f"({tex(t)} - {tex(y)})^2" for t, y in zip(targets[:4], outputs[:4], strict=True)]
    units = msg(
        "Each unit takes a weighted sum of its inputs and adds a bias. The logistic function $f$ maps that sum, $net$, "
        "to between 0 and 1. A dashed line shows where a unit of the first hidden layer has $net = 0$, and later units "
        "combine these lines into a curve. The error $E$ compares each output $y$ with its target $t$, which is 0 or 1."
    )
    several = msg("Each class has an output of its own, and the largest wins.")
    lab.working(
        sentences(units, several if trained.sizes[-1] > 1 else None),
        r"f(net) = \frac{1}{1 + e^{-net}}, \qquad E = \frac12 \sum (t - y)^2",
        rf"E = \frac12\big[{first_terms(squares, len(targets))}\big] = {tex(stage.error)}",
    )
    lab.working(
        msg(
            r"After every sample, each weight $w$ moves down the slope of that sample's error, scaled by the learning "
            r"rate $\eta$. An epoch shows every sample once, in random order. The tab “One pass” works out the slopes."
        ),
        r"w \leftarrow w - \eta\,\frac{\partial E}{\partial w}",
        msg(
            r"\eta = {rate}, \qquad \text{{corrections}} = \text{{epochs}} \times n = {epochs} \times {n} = {total}",
            rate=tex(trained.rate),
            epochs=tex(stage.epoch),
            n=stage.samples,
            total=tex(stage.corrections),
        ),
    )


def explain_forward(lab: Experiment, result: Pass, standardised: bool) -> None:
    lines = []
    for layer, W in enumerate(result.weights):
        total = f"{_products(W[0, :-1], result.activations[layer])} + {term(W[0, -1], 3)}"
        name = result.names[layer + 1][0]
        output = tex(result.activations[layer + 1][0])
        lines.append(rf"\mathrm{{{name}}} = f\big({total}\big) = f({tex(result.nets[layer][0], 3)}) = {output}")
    first = msg("The first layer gets the features.")
    if standardised:
        first = msg("The first layer gets the standardised features.")
    meaning = msg(
        "**Forward pass.** Unit $j$ multiplies the outputs $a_i$ of the layer before it by its weights $w_{ji}$, adds "
        "its bias $b_j$, and applies the logistic function $f$."
    )
    lab.working(
        sentences(meaning, first),
        r"net_j = \sum_i w_{ji}\,a_i + b_j, \qquad a_j = f(net_j) = \frac{1}{1 + e^{-net_j}}",
        *lines,
    )


def explain_backward(lab: Experiment, result: Pass) -> None:
    y = tex(result.activations[-1][0])
    lines = [
        rf"\delta_\mathrm{{y1}} = ({tex(result.target[0])} - {y}) \times {y} \times (1 - {y})"
        f" = {tex(result.deltas[-1][0], 3)}"
    ]
    for layer in reversed(range(1, len(result.weights))):
        a = tex(result.activations[layer][0])
        total = _products(result.weights[layer][:, 0], result.deltas[layer])
        lines.append(
            rf"\delta_\mathrm{{{result.names[layer][0]}}} = {a} \times (1 - {a}) \times \big[{total}\big]"
            f" = {tex(result.deltas[layer - 1][0], 3)}"
        )
    lab.working(
        msg(
            r"**Backward pass.** The sample's error is $E = \frac12 \sum_k (t_k - y_k)^2$, over the outputs $y_k$ and "
            r"their targets $t_k$. A unit's $\delta$ says how fast $E$ falls as its $net$ rises. An output unit gets "
            "it from its target. A hidden unit gets it from the units that it feeds, through the same weights."
        ),
        r"\delta_k = (t_k - y_k)\,y_k\,(1 - y_k), \qquad \delta_j = a_j\,(1 - a_j) \sum_k w_{kj}\,\delta_k",
        *lines,
    )


def explain_correction(lab: Experiment, result: Pass, rate: float) -> None:
    factors = rf"{tex(rate)} \times {term(result.deltas[-1][0], 3)} \times {term(result.activations[-2][0])}"
    lab.working(
        msg(
            r"**Correction.** Each weight moves by the learning rate $\eta$, times the $\delta$ of the unit that it "
            "leads to, times the output of the unit that it comes from. For a bias, that output is 1."
        ),
        r"\Delta w_{ji} = \eta\,\delta_j\,a_i",
        rf"\Delta w_\mathrm{{y1, {result.names[-2][0]}}} = {factors} = {tex(result.changes[-1][0, 0], 3)}",
    )
    lab.working(
        msg(r"**Check.** Change the bias of h1 by a tiny $\varepsilon$ each way, and measure the slope of the error."),
        r"\frac{E(b + \varepsilon) - E(b - \varepsilon)}{2\varepsilon} \approx -\delta",
        rf"{tex(result.measured_slope, 6)} \approx {tex(result.slope, 6)}",
    )


def pass_tables(lab: Experiment, result: Pass) -> None:
    units = {
        msg("Unit"): np.hstack(result.names[1:]),
        "net": np.hstack(result.nets),
        msg("Output"): np.hstack(result.activations[1:]),
        "δ": np.hstack(result.deltas),
    }
    lab.table(units, msg("Every unit"))
    headings = (msg("To"), msg("From"), msg("Weight"), msg("Change"), msg("New weight"))
    columns = zip(*result.joins(), strict=True)
    lab.table(dict(zip(headings, columns, strict=True)), msg("Every weight"))


def explain_regression(lab: Experiment, result: Regression, stage: int) -> None:
    tested = ~result.problem.training
    t = result.problem.y[tested]
    y = result.predictions[stage][tested]
    squares = rf"({tex(t[0], 3)} - {term(y[0], 3)})^2 + ({tex(t[1], 3)} - {term(y[1], 3)})^2 + \dots"
    lab.working(
        msg(
            "The hidden units are logistic, but the output unit is linear, so its output $y$ can be any number. The "
            "features and the target $t$ are standardised for training. The root-mean-square error $e$, here over the "
            "$n$ test samples, is in the target's own units."
        ),
        r"e = \sqrt{\frac1n \sum (t - y)^2}",
        rf"e = \sqrt{{\frac{{{squares}}}{{{len(t)}}}}} = {tex(result.test_error[stage], 3)}",
    )


def shape_table(lab: Experiment, result: Shapes) -> None:
    shapes = result.shapes
    time = msg("Time (ms)")
    columns = {
        msg("Hidden layers"): [shape.name for shape in shapes],
        msg("Weights"): [shape.n_weights for shape in shapes],
        msg("Test error"): [shape.error for shape in shapes],
        msg("Standard error"): [shape.standard_error for shape in shapes],
        time: [shape.milliseconds for shape in shapes],
    }
    lab.table(columns, msg("Every shape"), {time: ".1f"}, [shape.hidden == result.best_hidden for shape in shapes])


def explain_shapes(lab: Experiment, result: Shapes) -> None:
    one = result.of((5,))
    two = result.of((5, 5))
    total = " + ".join(tex(error, 3) for error in one.errors)
    sign = ">" if result.depth_matters else r"\le"
    lab.working(
        msg(
            r"One training proves little, because the result depends on the starting weights. Take the mean $\bar e$ "
            "and the standard deviation $s$ of the test errors $e$ from $R$ starts. The standard error of the mean "
            "is $SE$. Two means differ significantly if their gap is more than twice its own standard error."
        ),
        r"\bar e = \frac1R \sum e, \qquad SE = \frac{s}{\sqrt R}, \qquad "
        r"|\bar e_1 - \bar e_2| > 2\sqrt{SE_1^2 + SE_2^2}",
        rf"\bar e_{{[5]}} = \frac{{{total}}}{{{REPEATS}}} = {tex(one.error, 3)}",
        rf"|{tex(one.error)} - {tex(two.error)}| {sign} "
        rf"2\sqrt{{({tex(one.standard_error, 3)})^2 + ({tex(two.standard_error, 3)})^2}}",
    )


def _products(weights: Array, values: Array) -> str:
    terms = [rf"{term(w, 3)} \times {term(a, 3)}" for w, a in zip(weights, values, strict=True)]
    return first_terms(terms if len(terms) <= 3 else terms[:2], len(terms))
