"""Neural networks: online back-propagation, for classes and for numbers."""

from collections.abc import Callable

import pandas as pd

from prcore.figures import neural_networks as figures
from prcore.neural import network, online
from prcore.notation import number
from prcore.studies.measurements import Measurements
from prcore.studies.neural_networks import classifying, regression
from prcore.studies.neural_networks.classifying import GOAL, XOR, Stage, Trained
from prcore.studies.two_features import TwoFeatures, two_columns
from prcore.text.messages import msg, msg_as, plural, sentences
from prcore.validation import Array
from ui import inputs
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import neural_networks as parts
from ui.parts.neuron import one_neuron_tab
from ui.parts.own_table import ask_example, measurements_if_any, table_if_any, table_is_chosen

LAYERS = {"1": (1,), "2": (2,), "3": (3,), "5": (5,), "8": (8,), "5-5": (5, 5), "8-8": (8, 8)}
RATES = (0.01, 0.03, 0.1, 0.3, 0.5, 1.0, 3.0, 10.0, 30.0)
PROBLEMS = {"wave": msg("Known function"), "diabetes": msg("Diabetes")}
A_FEW_ROWS = inputs.Needs(least_features=2, most_features=2, most_classes=2, most_rows=40)  # for 50,000 epochs
A_TARGET = inputs.Needs("number", most_features=30, most_rows=500)


def ask_layers(lab: Experiment) -> tuple[int, ...]:
    labels = {id: str(list(units)) for id, units in LAYERS.items()}
    help = msg("[5, 5] is two layers of five units each.")
    return LAYERS[lab.choice("hidden", msg("Hidden units in each layer"), labels, "5", help=help)]


def ask_points(lab: Experiment) -> TwoFeatures:
    return inputs.two_feature_data(lab, "moons", n=100)


def ask_training(lab: Experiment, data: TwoFeatures, xor: bool = False) -> Trained:
    with lab.behind_button(msg("Train")):
        hidden = ask_layers(lab)
        with lab.more(msg("Learning rate, epochs and seed")):
            rate = lab.scale("rate", msg("Learning rate η"), RATES, 0.5)
            if xor:
                epochs = lab.scale("xor_epochs", msg("Maximum epochs"), (100, 1000, 5000, 10_000, 50_000), 50_000)
            else:
                epochs = lab.scale("epochs", msg("Maximum epochs"), (10, 30, 100, 300, 1000, 3000), 1000)
            seed = lab.seed(label=msg("Training seed"))
    doing = msg("Training the network")
    return lab.run_slow(doing, classifying.train, data=data, hidden=hidden, rate=rate, max_epochs=epochs, seed=seed)


def ask_stage(lab: Experiment, epochs: Array, id: str, default: int | None = None) -> int:
    last = len(epochs) - 1
    return lab.stepper(msg("Stage of training"), last, last if default is None else default, id)


def show_code(lab: Experiment, data: Callable[[], pd.DataFrame]) -> None:
    lab.code((online.correct, online.back_propagate), online.forward_pass, online.backward_pass, data=data)


def progress(trained: Trained, stage: Stage) -> str:
    state = plural(
        "After {n:,} epoch, the {shape} network classifies {correct} of {samples} training samples correctly, and "
        "its error is {error}.",
        "After {n:,} epochs, the {shape} network classifies {correct} of {samples} training samples correctly, and "
        "its error is {error}.",
        stage.epoch,
        shape="-".join(map(str, trained.sizes)),
        correct=stage.correct,
        samples=stage.samples,
        error=number(stage.error, 3),
    )
    if stage.epoch < trained.n_epochs:
        return state
    if trained.reached_goal:
        return sentences(state, msg("Training stops here, because it has reached the goal of {goal}.", goal=GOAL))
    return sentences(state, msg("Training stops here, at the maximum number of epochs."))


def boundary(lab: Experiment) -> None:
    trained = ask_training(lab, ask_points(lab))
    stage = lab.run(classifying.look_at, trained=trained, stage=ask_stage(lab, trained.epochs, "stage"))
    lab.draw(figures.boundary_and_error, trained=trained, stage=stage)
    to_try = msg("start at stage 0 and press Next. Then choose the rings. How few hidden units can separate them?")
    with_table = msg("start at stage 0 and press Next. How few hidden units can separate your classes?")
    lab.finding(progress(trained, stage), to_try, with_table)
    lab.caption(parts.about_inputs(lab, trained.sample, standardised=True))
    parts.explain_training(lab, trained, stage)
    show_code(lab, trained.sample.frame)


def exclusive_or(lab: Experiment) -> None:
    table = table_if_any(lab, msg("XOR"), XOR.load().frame)
    data: TwoFeatures = XOR
    if table is not None:
        data = lab.run(two_columns, data=inputs.ask_measurements(lab, table, A_FEW_ROWS))
    trained = ask_training(lab, data, xor=True)
    stage = lab.run(classifying.look_at, trained=trained, stage=ask_stage(lab, trained.epochs, "xor_stage"))
    lab.draw(figures.boundary_and_error, trained=trained, stage=stage, marker_size=160)
    lab.finding(progress(trained, stage), to_try=msg("use one hidden unit. Then use two, with several seeds."))
    note = msg("No straight line separates the two classes.") if table is None else parts.about_targets(lab, trained)
    lab.caption(sentences(parts.about_inputs(lab, trained.sample, trained.model.standardise), note))
    parts.sample_table(lab, trained, stage)
    parts.explain_training(lab, trained, stage)
    show_code(lab, trained.sample.frame)


def in_a_row(values: Array) -> str:
    """One number, or several in brackets."""
    numbers = ", ".join(number(value, 3) for value in values)
    return numbers if len(values) == 1 else f"({numbers})"


def one_pass(lab: Experiment) -> None:
    networks = {"xor": msg("XOR"), "data": msg("Two features")}
    usual = "data" if table_is_chosen(lab) else "xor"
    xor = lab.choice("network", msg("Network"), networks, usual) == "xor"
    data = XOR if xor else ask_points(lab)
    with lab.more(msg("The network")):
        trained = ask_training(lab, data, xor)
    sample = lab.slider("sample", msg("Sample"), 1, len(trained.sample.y), 2)
    stage = ask_stage(lab, trained.epochs, "pass", 0)
    result = lab.run(classifying.one_pass, trained=trained, stage=stage, sample=sample)
    lab.draw(figures.both_passes, result=result)
    answer = plural(
        "After {n:,} epoch, sample {i} gives the output {y} for the target {t}.",
        "After {n:,} epochs, sample {i} gives the output {y} for the target {t}.",
        result.epoch,
        i=sample,
        y=in_a_row(result.activations[-1]),
        t=in_a_row(result.target),
    )
    change = msg(
        "One correction takes its error from {before} to {after}.",
        before=number(result.error_before),
        after=number(result.error_after),
    )
    to_try = msg("compare the first stage with the last. What happens to each δ, and so to the corrections?")
    lab.finding(sentences(answer, change), to_try)
    lab.caption(sentences(parts.about_inputs(lab, trained.sample, not xor), parts.about_targets(lab, trained)))
    parts.explain_forward(lab, result, standardised=not xor)
    parts.explain_backward(lab, result)
    parts.explain_correction(lab, result, trained.rate)
    parts.pass_tables(lab, result)
    lab.code(
        (network.logistic, network.net_input, network.forward, network.output_delta, network.backward),
        (network.with_one, network.weight_slopes),
        data=result.frame,
    )


def ask_problem(lab: Experiment) -> str | Measurements:
    own = measurements_if_any(lab, A_TARGET, regression.example_rows)
    return own or ask_example(lab, "problem", PROBLEMS, regression.example_rows)


def ask_epochs(lab: Experiment, problem: str | Measurements) -> int:
    if isinstance(problem, Measurements):
        return lab.scale("table_epochs", msg("Epochs"), (10, 30, 100, 300, 1000), 100)
    if problem == "wave":
        return lab.scale("wave_epochs", msg("Epochs"), (10, 30, 100, 300, 1000), 1000)
    return lab.scale("diabetes_epochs", msg("Epochs"), (3, 10, 30, 100, 300), 30)


def problem_caption(lab: Experiment, source: str | Measurements, problem: regression.Problem) -> None:
    origin: str = msg(
        r"Simulated: $\sin 2x + 0.3x$, plus noise with standard deviation {noise}.", noise=regression.NOISE
    )
    if problem.name == "diabetes":
        origin = sentences(msg("Ten measurements predict the disease's progression after a year."), credit("diabetes"))
    if isinstance(source, Measurements):
        origin = source.origin
    halves = msg(
        "Training samples: {train}. Test samples: {test}.",
        train=problem.training.sum(),
        test=(~problem.training).sum(),
    )
    lab.caption(sentences(origin, halves))


def regress(lab: Experiment) -> None:
    problem = ask_problem(lab)
    with lab.behind_button(msg("Train")):
        hidden = ask_layers(lab)
        with lab.more(msg("Epochs and seed")):
            epochs = ask_epochs(lab, problem)
            seed = lab.seed()
    doing = msg("Training the network")
    result = lab.run_slow(doing, regression.regress, problem=problem, hidden=hidden, epochs=epochs, seed=seed)
    stage = ask_stage(lab, result.epochs, "fit_stage")
    lab.draw(figures.fit_and_errors, result=result, stage=stage)
    now = plural(
        "After {n:,} epoch, the test error is {error}, compared with {linear} for a linear fit.",
        "After {n:,} epochs, the test error is {error}, compared with {linear} for a linear fit.",
        result.epochs[stage],
        error=number(result.test_error[stage], 3),
        linear=number(result.linear_error, 3),
    )
    best = msg(
        "Of the stages shown, it is lowest at epoch {epoch:,}, where it is {error}.",
        epoch=result.best_epoch,
        error=number(result.least_test_error, 3),
    )
    to_try = msg("train on the diabetes data for 300 epochs, and watch the two errors move apart.")
    lab.finding(sentences(now, best), to_try, with_table=msg("train for more epochs. Do the two errors move apart?"))
    problem_caption(lab, problem, result.problem)
    parts.explain_regression(lab, result, stage)
    show_code(lab, result.problem.frame)


def shapes(lab: Experiment) -> None:
    problem = ask_problem(lab)
    with lab.behind_button(msg("Compare")):
        epochs = ask_epochs(lab, problem)
        seed = lab.seed()
    doing = msg("Training every shape")
    result = lab.run_slow(doing, regression.compare_shapes, problem=problem, epochs=epochs, seed=seed)
    lab.draw(figures.errors_by_shape, result=result)
    errors = msg(
        "Over {starts} starts, one layer of five units, [5], has a mean test error of {one}, and [5, 5] has {two}.",
        starts=regression.REPEATS,
        one=number(result.of((5,)).error, 3),
        two=number(result.of((5, 5)).error, 3),
    )
    gap = msg("The gap could be due to chance.")
    if result.depth_matters:
        gap = msg("The gap is unlikely to be due to chance.")
    best = result.of(result.best_hidden)
    winner = msg("The best shape is {shape}, with {error}.", shape=best.name, error=number(best.error, 3))
    lab.finding(sentences(errors, gap, winner), to_try=msg("change the seed. Does the same shape win?"))
    problem_caption(lab, problem, result.problem)
    lab.draw(figures.times_by_shape, result=result)
    parts.shape_table(lab, result)
    parts.explain_shapes(lab, result)
    show_code(lab, result.problem.frame)


topic(
    "neural_networks",
    msg(
        "One unit can draw only a straight boundary. A hidden layer lets a network bend it, and back-propagation tells "
        "every weight its share of each mistake. Watch a network learn, then follow a single correction in numbers."
    ),
    msg("Simulated points, bundled tables or your own clicks. Each tab names its source."),
    {
        "boundary": (msg("Bend a boundary"), boundary),
        "neuron": (msg("One neuron"), one_neuron_tab),
        "xor": (msg("XOR"), exclusive_or),
        "pass": (msg_as("of a network", "One pass"), one_pass),
        "regression": (msg("Regression"), regress),
        "shapes": (msg("Deeper or wider"), shapes),
    },
)
