"""Neural networks: online back-propagation, for classes and for numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from prcore.charts import Axis
from prcore.charts.network import network_diagram
from prcore.figures.plane import plane
from prcore.neural import online
from prcore.neural.backprop import BackpropRegressor
from prcore.neural.network import Network
from prcore.notation import count, number, term, tex
from prcore.studies.neural_networks import classifying, regression
from prcore.studies.neural_networks.classifying import GOAL, XOR, Stage, Trained
from prcore.studies.neural_networks.regression import DEPTHS, PROBLEMS, REPEATS, WIDTHS
from prcore.validation import Array
from ui import charts, inputs
from ui.experiment import Experiment
from ui.frame import credit, topic

LAYERS = {"-".join(map(str, units)): units for units in ((1,), (2,), (3,), (5,), (8,), (5, 5), (8, 8))}
RATES = (0.01, 0.03, 0.1, 0.3, 0.5, 1.0, 3.0, 10.0, 30.0)
EPOCHS = {"wave": ((10, 30, 100, 300, 1000), 1000), "diabetes": ((3, 10, 30, 100, 300), 30)}  # options, default
USES = ("Training", "Test")
DEPTH_NAMES = ("One hidden layer", "Two hidden layers")


def ask_layers(lab: Experiment) -> tuple[int, ...]:
    labels = {id: str(list(units)) for id, units in LAYERS.items()}
    return LAYERS[
        lab.choice("hidden", "Hidden units in each layer", labels, "5", help="[5, 5] is two layers of five units each.")
    ]


def ask_training(lab: Experiment, xor: bool) -> Trained:
    data = XOR if xor else inputs.two_feature_data(lab, "moons", n=100)
    with lab.behind_button("Train"):
        hidden = ask_layers(lab)
        with lab.more("Step size, epochs and seed"):
            rate = lab.scale("rate", "Step size ρ", RATES, 0.5)
            if xor:
                epochs = lab.scale("xor_epochs", "Epochs at most", (100, 1000, 5000, 10_000, 50_000), 50_000)
            else:
                epochs = lab.scale("epochs", "Epochs at most", (10, 30, 100, 300, 1000, 3000), 1000)
            seed = lab.seed(label="Training seed")
    return lab.run_slow(
        "Training", classifying.train, data=data, hidden=hidden, rate=rate, max_epochs=epochs, seed=seed
    )


def ask_stage(lab: Experiment, epochs: Array, id: str, default: int | None = None) -> int:
    last = len(epochs) - 1
    return lab.stepper("Stage of training", last, last if default is None else default, id)


def epoch_axis(epochs: Array) -> Axis:
    return Axis("Epoch (log scale)", (0.85, 1.5 * epochs[-1]), log=True, ticks=(1, 10, 100, 1000, 10_000))


def show_stage(lab: Experiment, trained: Trained, id: str, size: int) -> Stage:
    step = ask_stage(lab, trained.epochs, id)
    stage, sample = lab.run(classifying.look_at, trained=trained, stage=step), trained.sample
    (x, y, x2, y2), wrong = stage.lines, sample.X[stage.wrong]
    lab.chart(
        plane(
            sample,
            charts.regions(stage.regions),
            charts.segments(x, y, x2, y2, dashed=True, width=1, opacity=0.4, name="Hidden unit"),
            charts.points(sample.X[:, 0], sample.X[:, 1], sample.y, size=size),
            charts.rings(wrong[:, 0], wrong[:, 1], "Wrong", size=4 * size),
            alt=f"The decision regions after {stage.epoch} epochs, with {stage.mistakes} samples on the wrong side.",
        ),
        charts.plot(
            charts.rules(y=GOAL, name="Goal"),
            charts.line(trained.epochs[1:], trained.curve[1:]),
            charts.rings([stage.epoch] * (step > 0), stage.error, "This stage"),
            x=epoch_axis(trained.epochs),
            y=Axis(
                "Error E (log scale)",
                (GOAL / 3, 2 * trained.curve.max()),
                log=True,
                ticks=(0.001, 0.01, 0.1, 1, 10, 100),
            ),
            alt=f"The error against the epochs. It ends at {number(trained.error, 3)}.",
        ),
    )
    return stage


def progress(trained: Trained, stage: Stage) -> str:
    shape, n = "-".join(map(str, trained.sizes)), len(stage.wrong)
    ending = " Training stops here, " + (f"at the goal of {GOAL}." if trained.reached_goal else "at the cap on epochs.")
    return (
        f"After {count(stage.epoch, 'epoch')} the {shape} network gets {n - stage.mistakes} of {n} training samples "
        f"right, with error {number(stage.error, 3)}." + ending * (stage.epoch == trained.n_epochs)
    )


def error_working(lab: Experiment, trained: Trained, stage: Stage) -> None:
    pairs = list(zip(trained.targets.ravel(), stage.outputs.ravel(), strict=True))
    squares = " + ".join(f"({tex(t)} - {tex(y)})^2" for t, y in pairs[:4]) + r" + \dots" * (len(pairs) > 4)
    lab.working(
        "Each unit weighs its inputs, adds a bias and squashes that sum, $net$, to between 0 and 1. A dashed line "
        "shows where a unit of the first hidden layer has $net = 0$; later units blend these soft straight edges "
        "into a curve. The error $E$ compares each output $y$ with its target $t$, which is 0 or 1."
        + " Each class has an output of its own, and the largest wins."
        * (trained.sizes[-1] > 1),
        r"f(net) = \frac{1}{1 + e^{-net}}, \qquad E = \frac12 \sum (t - y)^2",
        rf"E = \frac12\big[{squares}\big] = {tex(stage.error)}",
    )
    lab.working(
        r"After every sample, each weight $w$ takes a step of size $\rho$ down the slope of that sample's error. "
        "An epoch shows every sample once, in random order. The tab “One pass” works out the slopes.",
        r"w \leftarrow w - \rho\,\frac{\partial E}{\partial w}",
        rf"\rho = {tex(trained.rate)}, \qquad {tex(stage.epoch)} \text{{ epochs}} \times {len(stage.wrong)} "
        rf"\text{{ samples}} = {tex(stage.epoch * len(stage.wrong))} \text{{ corrections}}",
    )
    lab.code(online.back_propagate, online.online, Network, data=trained.sample.frame)


def boundary(lab: Experiment) -> None:
    trained = ask_training(lab, xor=False)
    stage = show_stage(lab, trained, "stage", size=45)
    lab.finding(progress(trained, stage), to_try="go back to stage 0 and step on. How few units can enclose the rings?")
    lab.caption(f"{trained.sample.origin} Both features are standardised before the network sees them.")
    error_working(lab, trained, stage)


def exclusive_or(lab: Experiment) -> None:
    trained = ask_training(lab, xor=True)
    stage = show_stage(lab, trained, "xor_stage", size=160)
    lab.finding(progress(trained, stage), to_try="use one hidden unit. Then use two, with several seeds.")
    lab.caption(f"{trained.sample.origin} No straight line parts the two classes.")
    x1, x2 = trained.sample.X.T
    columns = {"x₁": x1, "x₂": x2, "Target t": trained.targets[:, 0], "Output y": stage.outputs[:, 0]}
    lab.table(columns, "The four samples", {"Output y": ".4f"}, stage.wrong)
    error_working(lab, trained, stage)


def products(weights: Sequence[float] | Array, values: Sequence[float] | Array) -> str:
    terms = [rf"{term(w, 3)} \times {term(a, 3)}" for w, a in zip(weights, values, strict=True)]
    return " + ".join(terms if len(terms) <= 3 else [*terms[:2], r"\dots"])


def one_pass(lab: Experiment) -> None:
    xor = lab.choice("network", "Network", {"xor": "XOR", "data": "Two features"}) == "xor"
    with lab.more("Data and training"):
        trained = ask_training(lab, xor)
    row = lab.slider("sample", "Sample", 1, len(trained.sample.y), 2)
    result = lab.run(
        classifying.one_pass, trained=trained, stage=ask_stage(lab, trained.epochs, "pass", 0), row=row - 1
    )
    W, a, net, delta, names = result.weights, result.activations, result.nets, result.deltas, result.names
    lab.chart(
        network_diagram(W, names, a, "Forward: each unit's output →", "The network, with each unit's output."),
        network_diagram(W, names, [None, *delta], "← Backward: each unit's δ", "The network, with each unit's delta."),
    )
    y, t = (", ".join(number(value, 3) for value in values) for values in (a[-1], result.target))
    lab.finding(
        f"After {count(result.epoch, 'epoch')}, sample {row} gives the output {y} for the target {t}. One correction "
        f"takes its error from {number(result.error_before)} to {number(result.error_after)}.",
        to_try="move to the last stage. What has become of the δ, and so of the corrections?",
    )
    lab.caption(trained.sample.origin)
    lab.working(
        "**Forward.** Unit $j$ weighs the outputs $a_i$ of the layer before it, adds its bias $b_j$, and applies the "
        f"logistic function $f$. The first layer gets the features{'' if xor else ', standardised'}.",
        r"net_j = \sum_i w_{ji}\,a_i + b_j, \qquad a_j = f(net_j) = \frac{1}{1 + e^{-net_j}}",
        *(
            rf"\text{{{names[i + 1][0]}}} = f\big({products(W[i][0, :-1], a[i])} + {term(W[i][0, -1], 3)}\big) = "
            rf"f({tex(net[i][0], 3)}) = {tex(a[i + 1][0])}"
            for i in range(len(W))
        ),
    )
    lab.working(
        r"**Backward.** The sample's error is $E = \frac12 \sum_k (t_k - y_k)^2$, over the outputs $y_k$ and their "
        r"targets $t_k$. A unit's $\delta$ says how fast $E$ falls as its $net$ rises. An output unit gets it from "
        "its target. A hidden unit gathers it from the units that it feeds, through the same weights.",
        r"\delta_k = (t_k - y_k)\,y_k\,(1 - y_k), \qquad \delta_j = a_j\,(1 - a_j) \sum_k w_{kj}\,\delta_k",
        rf"\delta_\text{{y1}} = ({tex(result.target[0])} - {tex(a[-1][0])}) \times {tex(a[-1][0])} \times "
        rf"(1 - {tex(a[-1][0])}) = {tex(delta[-1][0], 3)}",
        *(
            rf"\delta_\text{{{names[i][0]}}} = {tex(a[i][0])} \times (1 - {tex(a[i][0])}) \times "
            rf"\big[{products(W[i][:, 0], delta[i])}\big] = {tex(delta[i - 1][0], 3)}"
            for i in reversed(range(1, len(W)))
        ),
    )
    lab.working(
        r"**Correct.** Each weight moves by the step size $\rho$, times the $\delta$ at its end, times the output "
        "at its start. For a bias that output is 1.",
        r"\Delta w_{ji} = \rho\,\delta_j\,a_i",
        rf"\Delta w_\text{{y1, {names[-2][0]}}} = {tex(trained.rate)} \times {term(delta[-1][0], 3)} \times "
        rf"{tex(a[-2][0])} = {tex(result.changes[-1][0, 0], 3)}",
    )
    lab.working(
        r"**Check.** Nudge the bias of h1 by a tiny $\varepsilon$ each way, and measure the slope of the error.",
        r"\frac{E(b + \varepsilon) - E(b - \varepsilon)}{2\varepsilon} \approx -\delta",
        rf"{tex(result.measured_slope, 6)} \approx {tex(result.slope, 6)}",
    )
    lab.table(result.units(), "Every unit")
    lab.table(result.frame(), "Every weight")
    lab.code(Network, data=result.frame)


def ask_epochs(lab: Experiment, problem: str) -> int:
    return lab.scale(f"{problem}_epochs", "Epochs", *EPOCHS[problem])


def problem_caption(lab: Experiment, problem: str, data: regression.Problem) -> None:
    simulated = rf"Simulated: $\sin 2x + 0.3x$, plus noise with standard deviation {regression.NOISE}."
    real = f"Ten measurements predict how far the disease has gone a year later. {credit('diabetes')}"
    halves = f"{data.training.sum()} samples train the network and {(~data.training).sum()} test it."
    lab.caption(f"{simulated if problem == 'wave' else real} {halves}")


def regress(lab: Experiment) -> None:
    problem = lab.choice("problem", "Data", PROBLEMS)
    with lab.behind_button("Train"):
        hidden = ask_layers(lab)
        with lab.more("Epochs and seed"):
            epochs, seed = ask_epochs(lab, problem), lab.seed()
    result = lab.run_slow("Training", regression.regress, problem=problem, hidden=hidden, epochs=epochs, seed=seed)
    step, best = ask_stage(lab, result.epochs, "fit_stage"), result.best_stage
    data, predicted = result.problem, result.predictions[step]
    uses, look = np.where(data.training, *USES), dict[str, Any](size=22, opacity=0.6)
    if problem == "wave":
        order = data.X[:, 0].argsort()
        x = data.X[order, 0]
        marks = [
            charts.points(data.X[:, 0], data.y, uses, **look),
            charts.line(x, regression.wave(x), dashed=True, width=1.2, name="Truth"),
            charts.line(x, predicted[order], name="Network"),
        ]
        fit = charts.plot(
            *marks, x="x", y="Target", classes=USES, alt="The samples, the truth and the network's curve."
        )
    else:
        marks = [charts.line([0, 350], [0, 350], dashed=True), charts.points(data.y, predicted, uses, **look)]
        alt = "Predicted against true progression, for each patient."
        fit = charts.plot(*marks, x="True progression", y="Predicted", classes=USES, equal=True, alt=alt)
    lab.chart(
        fit,
        charts.plot(
            charts.rules(y=result.linear_error, name="Linear fit"),
            charts.lines(
                result.epochs[1:], dict(zip(USES, (result.training_error[1:], result.test_error[1:]), strict=True))
            ),
            charts.rings([result.epochs[step]] * (step > 0), result.test_error[step]),
            x=epoch_axis(result.epochs),
            y=Axis("Root mean square error", zero=True),
            classes=USES,
            alt="The error on the training and the test samples, against the epochs.",
        ),
    )
    lab.finding(
        f"After {count(result.epochs[step], 'epoch')} the test error is {number(result.test_error[step], 3)}, against "
        f"{number(result.linear_error, 3)} for a linear fit. It is lowest, {number(result.test_error[best], 3)}, "
        f"at epoch {result.epochs[best]:,}.",
        to_try="train on diabetes for 300 epochs, and watch the two errors part.",
    )
    problem_caption(lab, problem, data)
    t, y = data.y[~data.training], predicted[~data.training]
    lab.working(
        "The hidden units are logistic, but the output unit is linear, so its output $y$ can be any number. Features "
        "and target $t$ are standardised for training. The error, here over the $n$ test samples, is in the target's "
        "own units.",
        r"\text{error} = \sqrt{\frac1n \sum (t - y)^2}",
        rf"\sqrt{{\frac{{({tex(t[0], 3)} - {term(y[0], 3)})^2 + ({tex(t[1], 3)} - {term(y[1], 3)})^2 + \dots}}"
        rf"{{{len(t)}}}}} = {tex(result.test_error[step], 3)}",
    )
    lab.code(BackpropRegressor, online.back_propagate, regression.fitted, data=data.frame)


def shapes(lab: Experiment) -> None:
    problem = lab.choice("problem", "Data", PROBLEMS)
    with lab.behind_button("Compare"):
        epochs, seed = ask_epochs(lab, problem), lab.seed()
    result = lab.run_slow("Training every shape", regression.compare_shapes, problem=problem, epochs=epochs, seed=seed)
    units, depths = np.tile(WIDTHS, len(DEPTHS)), np.repeat(DEPTH_NAMES, len(WIDTHS))
    error, spread, time = result.error.ravel(), result.standard_error.ravel(), result.milliseconds.ravel()
    across = Axis("Units in each hidden layer", (WIDTHS[0] - 0.3, WIDTHS[-1] + 0.3), format="d")
    lab.chart(
        charts.plot(
            charts.error_bars(units, error, spread, depths),
            charts.line(units, error, depths, dots=True),
            x=across,
            y="Test error, ± its standard error",
            classes=DEPTH_NAMES,
            alt="The mean test error against the number of units, for one and for two hidden layers.",
        ),
        charts.plot(
            charts.line(units, time, depths, dots=True),
            x=across,
            y=Axis("Training time (ms)", zero=True),
            classes=DEPTH_NAMES,
            alt="The time that one training takes, against the number of units.",
        ),
    )
    names, (depth, width) = [str([units] * depth) for depth in DEPTHS for units in WIDTHS], result.best
    (one, two), chance = result.error[:, 0], "is unlikely to" if result.depth_matters else "could well"
    lab.finding(
        f"Over {REPEATS} starts, one layer of five units, [5], has a test error of {number(one, 3)}, and [5, 5] has "
        f"{number(two, 3)}. The gap {chance} be chance. The lowest is {number(result.error.min(), 3)}, by "
        f"{names[depth * len(WIDTHS) + width]}.",
        to_try="change the seed. Does the same shape win?",
    )
    problem_caption(lab, problem, result.problem)
    columns = {"Weights": result.n_weights.ravel(), "Test error": error, "Standard error": spread, "Time (ms)": time}
    lab.table({"Hidden layers": names} | columns, "Every shape", {"Time (ms)": ".1f"}, error == error.min())
    lab.working(
        "One training proves little, as the result depends on the starting weights. Take the mean $m$ and standard "
        "deviation $s$ of the test errors $e$ from $r$ starts. "
        "A gap between two means counts if it exceeds twice its standard error, $SE$.",
        r"m = \frac1r \sum e, \qquad SE = \frac{s}{\sqrt r}, \qquad |m_1 - m_2| > 2\sqrt{SE_1^2 + SE_2^2}",
        rf"m_{{[5]}} = \frac{{{' + '.join(tex(e, 3) for e in result.errors[0, 0])}}}{{{REPEATS}}} = {tex(one, 3)}",
        rf"|{tex(one)} - {tex(two)}| {'>' if result.depth_matters else '<'} "
        rf"2\sqrt{{({tex(result.standard_error[0, 0], 3)})^2 + ({tex(result.standard_error[1, 0], 3)})^2}}",
    )
    lab.code(BackpropRegressor, online.back_propagate, regression.fitted, data=result.problem.frame)


topic(
    "neural_networks",
    "One unit can draw only a straight boundary. A hidden layer lets a network bend it, and back-propagation tells "
    "every weight its share of each mistake. Watch one learn, then follow a single correction in numbers.",
    "Simulated points, bundled tables or points that you click in: each tab names its source.",
    {
        "boundary": ("Bend a boundary", boundary),
        "xor": ("XOR", exclusive_or),
        "pass": ("One pass", one_pass),
        "regression": ("Regression", regress),
        "shapes": ("Deeper or wider", shapes),
    },
)
