"""Noisy letters: a back-propagation network and a Hopfield network on a damaged alphabet."""

from prcore.figures import noisy_letters as figures
from prcore.figures.noisy_letters import NETWORK_NAMES
from prcore.neural import hopfield, levenberg_marquardt, network
from prcore.neural.batch import batch
from prcore.notation import number, percent
from prcore.studies.noisy_letters import contest, reading, recall
from prcore.studies.noisy_letters.alphabet import COLUMNS, ROWS, Noise, names
from prcore.studies.noisy_letters.reading import Reader
from prcore.studies.noisy_letters.recall import Ending
from prcore.text.messages import msg, plural, sentences
from ui import inputs
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import noisy_letters as parts

NOISES = {"gaussian": msg("Gaussian"), "flips": msg("Flipped pixels")}
SOLVERS = {"lm": msg("Levenberg-Marquardt"), "batch": msg("Gradient descent")}
CORNERS = {"pn": (1, -1), "np": (-1, 1), "pp": (1, 1), "nn": (-1, -1)}
SKETCH = [mark == "#" for mark in "####. #...# #...# ####. #.#.. #..#. #..##" if mark != " "]  # a smudged R
FORWARD_PASS = (network.logistic, network.net_input, network.forward)
HEBB = (hopfield.hebb_weights, hopfield.update_in_turn, hopfield.recall)
LI_MICHEL_POROD = (hopfield.li_michel_porod, hopfield.update_together, hopfield.recall)


def ask_noise(lab: Experiment, default: float) -> Noise:
    level = lab.slider("noise", msg("Noise"), 0.0, 0.5, default, 0.05, help=msg("Paper is 0 and ink is 1."))
    with lab.more(msg("Kind of noise")):
        kind = lab.choice("kind", msg("Kind"), NOISES)
        return Noise(level, kind, lab.seed(label=msg("Noise seed")))


def ask_reader(lab: Experiment) -> Reader:
    with lab.behind_button(msg("Train")):
        solver = lab.choice("solver", msg("Method"), SOLVERS)
        hidden = lab.scale("hidden", msg("Hidden units"), (10, 20, 25, 30, 40, 60), 40)
        seed = lab.seed(0, "training_seed", msg("Training seed"))
    return lab.run_slow(msg("Training the network"), reading.train_reader, solver=solver, hidden=hidden, seed=seed)


def folded_reader(lab: Experiment) -> Reader:
    with lab.more(msg("The back-propagation network")):
        return ask_reader(lab)


def in_words(ending: Ending) -> str:
    """Where a Hopfield network ends."""
    if not ending.spurious:
        return msg("It ends at the stored letter {letter}.", letter=ending.nearest)
    if ending.negative_of:
        where = msg("It ends at a spurious state, the negative of {letter}.", letter=ending.negative_of)
    else:
        where = plural(
            "It ends at a spurious state, which differs from {letter} in {n} pixel.",
            "It ends at a spurious state, which differs from {letter} in {n} pixels.",
            ending.pixels_off,
            letter=ending.nearest,
        )
    return sentences(where, None if ending.at_rest else msg("That state is still changing slowly."))


def read(lab: Experiment) -> None:
    noise = ask_noise(lab, 0.3)
    reader = folded_reader(lab)
    curve = lab.run(reading.accuracy_against_noise, reader=reader, kind=noise.kind, seed=noise.seed)
    readings = lab.run(reading.read_alphabet, reader=reader, noise=noise)
    lab.draw(figures.letters_read, readings=readings)
    lab.draw(figures.accuracy_curve, curve=curve, noise=noise)
    lab.finding(
        msg(
            "The network reads {correct} of these {n} letters correctly, and {accuracy} of {trials:,} letters with "
            "this much noise.",
            correct=readings.correct,
            n=readings.letters,
            accuracy=percent(curve.accuracy[noise.level]),
            trials=curve.trials,
        ),
        to_try=msg("raise the noise until you cannot read the letters yourself. Can the network?"),
    )
    parts.explain_reading(lab, reader, readings)
    lab.code(FORWARD_PASS, Noise, data=readings.frame)


def train(lab: Experiment) -> None:
    reader = ask_reader(lab)
    last = len(reader.epochs) - 1
    stage = lab.stepper_from_end(msg("Stage of training"), last, "stage")
    now = lab.run(reading.progress_at, reader=reader, stage=stage)
    lab.draw(figures.letters_learned, progress=now)
    lab.draw(figures.learning_curve, reader=reader, progress=now)
    solver = reader.model.solver
    outcome = msg("{method} does not reach the goal of {goal}.", method=SOLVERS[solver], goal=reader.goal)
    if reader.reached_goal:
        outcome = msg("{method} reaches the goal of {goal}.", method=SOLVERS[solver], goal=reader.goal)
    error = plural(
        "After {n:,} epoch, the squared error is {error}.",
        "After {n:,} epochs, the squared error is {error}.",
        now.epoch,
        error=number(now.squared_error, 3),
    )
    read = msg("The network reads {correct} of the {n} clean letters correctly.", correct=now.correct, n=now.letters)
    _, hidden, outputs = reader.sizes
    too_few = None
    if hidden < outputs - 1:
        too_few = msg("{hidden} hidden units are too few to fit {n} linear outputs exactly.", hidden=hidden, n=outputs)
    to_try = msg("train by each method and count the epochs. Then use 20 hidden units.")
    lab.finding(sentences(outcome, error, read, too_few) if stage == last else sentences(error, read), to_try)
    parts.explain_training(lab, reader)
    if solver == "lm":
        method = (levenberg_marquardt.linearise, levenberg_marquardt.levenberg_marquardt)
        lab.code(method, FORWARD_PASS, network.backward, data=reader.frame)
    else:
        backward_pass = (network.output_delta, network.weight_slopes, network.backward)
        lab.code(batch, FORWARD_PASS, backward_pass, data=reader.frame)


def draw(lab: Experiment) -> None:
    pixels = inputs.pixel_pad(lab, "pad", msg("Your letter"), SKETCH, ROWS, COLUMNS)
    drawing = lab.run(contest.read_drawing, reader=folded_reader(lab), pixels=pixels)
    lab.draw(figures.both_readings, drawing=drawing)
    lab.draw(figures.largest_outputs, drawing=drawing)
    lab.finding(
        sentences(
            msg("Back-propagation reads {letter}.", letter=drawing.best[0]),
            msg("The Hopfield network has the whole alphabet stored."),
            in_words(drawing.ending),
        ),
        to_try=msg("draw a letter one pixel to the side. Neither network knows that it is the same shape."),
    )
    parts.explain_drawing(lab, drawing)
    lab.code(FORWARD_PASS, LI_MICHEL_POROD, data=drawing.frame)


def recall_letter(lab: Experiment) -> None:
    with lab.more(msg("Letters to store")):
        stored = lab.several("stored", msg("Stored letters"), names(), ["J", "Y"])
    lab.link.hold_steady("letter", stored[0])
    letter = lab.choice("letter", msg("Letter shown"), names(), stored[0])
    rule = lab.choice("rule", msg("Design"), {rule: NETWORK_NAMES[rule] for rule in hopfield.RULES})
    result = lab.run(recall.recall, stored=stored, rule=rule, letter=letter, noise=ask_noise(lab, 0.2))
    t = lab.stepper_from_end(msg("Step"), result.steps)
    step = lab.run(recall.look_at, result=result, step=t) if t > 0 else None
    lab.draw(figures.recall_strip, result=result, stored=stored, step=t)
    lab.draw(figures.energy_curve, result=result, step=t)
    unknown = None if letter in stored else msg("{letter} is not stored.", letter=letter)
    run = plural(
        "From {letter}, the network runs for {n:,} step.",
        "From {letter}, the network runs for {n:,} steps.",
        result.steps,
        letter=letter,
    )
    move = None
    if step is not None:
        move = msg("Step {t} lowers the energy by {drop}.", t=t, drop=number(step.energy_drop, 3))
    unstable = None
    if result.unstable:
        unstable = plural(
            "{n} of the stored letters is not a stable state.",
            "{n} of the stored letters are not stable states.",
            result.unstable_count,
        )
    to_try = msg("store five more letters, then change the design.")
    if len(stored) > 8:
        to_try = msg("change the design. How few letters must be stored for the Hebb rule to work?")
    lab.finding(sentences(unknown, run, in_words(result.ending), move, unstable), to_try)
    parts.explain_recall(lab, result, step)
    lab.code(HEBB if rule == "hebb" else LI_MICHEL_POROD, hopfield.energy, data=result.frame)


def two_neurons(lab: Experiment) -> None:
    corners = {id: f"({number(a)}, {number(b)})" for id, (a, b) in CORNERS.items()}
    chosen = lab.several("corners", msg("Stored patterns"), corners, ["pn", "np"])
    a1 = lab.slider("a1", msg("Your start: neuron 1"), -1.0, 1.0, 0.8, 0.05)
    a2 = lab.slider("a2", msg("Your start: neuron 2"), -1.0, 1.0, 0.8, 0.05)
    patterns = tuple(CORNERS[id] for id in chosen)
    result = lab.run(recall.two_neurons, patterns=patterns, start=(a1, a2), seed=lab.seed())
    step = lab.stepper_from_end(msg("Step"), result.steps, "path_step")
    lab.draw(figures.state_space, result=result, step=step)
    x, y = (number(state, 3) for state in result.your_end)
    yours = msg("Your start ends at ({x}, {y}), a stored pattern.", x=x, y=y)
    if result.spurious[-1]:
        yours = msg("Your start ends at ({x}, {y}), a spurious state that was not stored.", x=x, y=y)
    others = plural(
        "Of the {starts} random starts, {n} reaches a stored pattern.",
        "Of the {starts} random starts, {n} reach a stored pattern.",
        result.recalled,
        starts=result.random_starts,
    )
    happened = sentences(yours, others)
    if step < result.steps:
        x, y = (number(state, 3) for state in result.paths[step, -1].round(4))
        happened = msg("At step {t}, your path is at ({x}, {y}).", t=step, x=x, y=y)
    lab.finding(happened, to_try=msg("start a little off the diagonal. Then store three corners."))
    parts.explain_design(lab, result)
    lab.code(LI_MICHEL_POROD, hopfield.energy, data=result.frame)


def compare(lab: Experiment) -> None:
    with lab.behind_button(msg("Compare")):
        k = lab.slider("letters", msg("Letters stored, from A onwards"), 1, len(names()), 6)
        noise = ask_noise(lab, 0.3)
    result = lab.run_slow(msg("Comparing"), contest.compare_networks, reader=folded_reader(lab), k=k, noise=noise)
    lab.draw(figures.accuracies, contest=result, k=k, noise=noise)
    graded, hebb, back_propagation = map(percent, result.accuracy)
    lab.finding(
        msg(
            "On the same {n} noisy letters, the accuracy is {graded} for the Li-Michel-Porod design, {hebb} for the "
            "Hebb rule and {back_propagation} for back-propagation.",
            n=result.trials,
            graded=graded,
            hebb=hebb,
            back_propagation=back_propagation,
        ),
        to_try=msg("store 3 letters, then all 26. Then change the kind of noise."),
    )
    counts = {
        msg("Network"): [NETWORK_NAMES[id] for id in result.networks],
        msg("Correct"): result.correct,
        msg("Another letter"): result.wrong,
        msg("Spurious state"): result.spurious,
    }
    lab.table(counts, msg("What happened to each noisy letter"))
    lab.caption(
        msg(
            "A Hopfield network must restore all 35 pixels to be correct. Back-propagation only has to name the "
            "letter, and it chooses among the same stored letters."
        )
    )
    for id in ("back-propagation", *hopfield.RULES):
        lab.draw(figures.answers, contest=result, k=k, network=id)
    parts.explain_capacity(lab, result)
    lab.code(HEBB, (hopfield.update_together, hopfield.li_michel_porod), contest.play, data=result.frame)


topic(
    "noisy_letters",
    msg(
        "Can a machine read a noisy letter of 5 × 7 pixels? A back-propagation network learns from examples to name "
        "it. A Hopfield network stores the clean letters in its weights, and restores the picture itself."
    ),
    sentences(credit("letters"), msg("The noise is simulated.")),
    {
        "read": (msg("Read"), read),
        "train": (msg("Train"), train),
        "draw": (msg("Draw a letter"), draw),
        "recall": (msg("Hopfield recall"), recall_letter),
        "neurons": (msg("Two neurons"), two_neurons),
        "compare": (msg("Compare"), compare),
    },
)
