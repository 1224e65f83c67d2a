"""What the experiments on noisy letters share: their controls, their pictures and their words."""

from collections.abc import Iterable

import numpy as np

from prcore.notation import count
from prcore.studies.noisy_letters import reading
from prcore.studies.noisy_letters.alphabet import COLUMNS, NOISES, ROWS, Noise
from prcore.studies.noisy_letters.reading import Reader
from prcore.studies.noisy_letters.recall import Ending
from prcore.validation import Array
from ui.experiment import Experiment

SOLVERS = {"lm": "Levenberg-Marquardt", "batch": "Gradient descent"}


def ask_noise(lab: Experiment, default: float) -> Noise:
    level = lab.slider("noise", "Noise", 0.0, 0.5, default, 0.05, help="Paper is 0 and ink is 1.")
    with lab.more("Kind of noise"):
        return Noise(level, lab.choice("kind", "Kind", NOISES), lab.seed(label="Noise seed"))


def ask_reader(lab: Experiment) -> Reader:
    with lab.behind_button("Train"):
        solver = lab.choice("solver", "Method", SOLVERS)
        hidden = lab.scale("hidden", "Hidden units", (10, 20, 25, 30, 40, 60), 40)
        seed = lab.seed(0, "training_seed", "Training seed")
    return lab.run_slow("Training the network", reading.train_reader, solver=solver, hidden=hidden, seed=seed)


def folded_reader(lab: Experiment) -> Reader:
    with lab.more("The back-propagation network"):
        return ask_reader(lab)


def pictures(pixels: Iterable[Array]) -> list[Array]:
    """Dark ink on white, with a margin of paper."""
    return list(1 - np.pad(np.reshape([*pixels], (-1, ROWS, COLUMNS)), ((0, 0), (1, 1), (1, 1))))


def in_words(ending: Ending) -> str:
    if not ending.spurious:
        return f"the stored letter {ending.nearest}"
    state = "a spurious state" if ending.at_rest else "a spurious state that is still creeping"
    if ending.negative_of:
        return f"{state}, the negative of {ending.negative_of}"
    return f"{state}, {count(ending.pixels_off, 'pixel')} from {ending.nearest}"
