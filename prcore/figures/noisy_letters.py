"""The figures of the networks that read and recall noisy letters."""

from collections.abc import Iterable

import numpy as np

from prcore import charts
from prcore.charts import Axis
from prcore.display.blocks import Chart, Pictures, gallery
from prcore.neural.hopfield import SPURIOUS
from prcore.notation import number
from prcore.studies.noisy_letters.alphabet import COLUMNS, LEVELS, ROWS, Noise, names, pixels_of
from prcore.studies.noisy_letters.contest import NETWORKS, Contest, Drawing
from prcore.studies.noisy_letters.reading import Accuracy, Progress, Reader, Readings
from prcore.studies.noisy_letters.recall import Recall, StateSpace
from prcore.text.lists import listed
from prcore.text.messages import msg
from prcore.validation import Array

NETWORK_NAMES: dict[str, str] = {
    "li-michel-porod": msg("Li-Michel-Porod"),
    "hebb": msg("Hebb"),
    "back-propagation": msg("Back-propagation"),
}
NOISE_TITLES = {"gaussian": msg("Noise: standard deviation"), "flips": msg("Noise: probability of a flip")}
STRIP = (0, 1, 2, 3, 5, 10, 30)  # the steps of a recall that are pictured, with the chosen one
MOST_ANSWERS = 13  # that fit in a row


def letters_read(readings: Readings) -> Pictures:
    return _alphabet(msg("Each noisy letter, and what the network reads"), readings.noisy, readings.read_as)


def letters_learned(progress: Progress) -> Pictures:
    return _alphabet(msg("Each clean letter, and what the network reads"), pixels_of(names()), progress.read_as)


def _alphabet(title: str, pixels: Array, read_as: Array) -> Pictures:
    captions = []
    for truth, read in zip(names(), read_as.tolist(), strict=True):
        captions.append(read if read == truth else msg("{read}, not {truth}", read=read, truth=truth))
    return gallery(title, on_paper(pixels), captions, 46, read_as != names())


def accuracy_curve(curve: Accuracy, noise: Noise) -> Chart:
    return charts.plot(
        charts.line(list(curve.accuracy), list(curve.accuracy.values()), dots=True),
        charts.rings(noise.level, curve.accuracy[noise.level]),
        x=Axis(NOISE_TITLES[noise.kind], (-0.01, 0.51), ticks=LEVELS[::2]),
        y=Axis(msg("Accuracy"), (0, 1.1), format="%"),
        alt=msg("The share of the letters that are read correctly, against the amount of noise."),
        height=190,
    )


def learning_curve(reader: Reader, progress: Progress) -> Chart:
    so_far = reader.epochs <= progress.epoch
    last = max(reader.n_epochs, 1)
    errors = (min(reader.goal, reader.curve.min()) / 3, 2 * reader.curve.max())
    return charts.plot(
        charts.rules(y=reader.goal, name=msg("Goal")),
        charts.line(
            reader.epochs[so_far], reader.curve[so_far], msg("Training error"), dots=reader.model.solver == "lm"
        ),
        charts.rings(progress.epoch, progress.squared_error),
        x=Axis(msg("Epoch: one pass through the training letters"), (-0.02 * last, 1.02 * last), format="d"),
        y=Axis(msg("Squared error (log scale)"), errors, log=True, ticks=(0.001, 0.01, 0.1, 1, 10, 100, 1000)),
        alt=msg("The squared error against the epochs. It ends at {error}.", error=number(progress.squared_error, 3)),
        height=210,
    )


def both_readings(drawing: Drawing) -> Pictures:
    read = drawing.best[0]
    recalled = msg("spurious") if drawing.ending.spurious else drawing.ending.nearest
    captions = [
        msg("Your drawing"),
        msg("Back-propagation:\n{letter}", letter=read),
        msg("Hopfield:\n{letter}", letter=recalled),
    ]
    pixels = [drawing.pixels, *pixels_of([read]), drawing.recalled]
    return gallery(msg("What two networks make of your letter"), on_paper(pixels), captions, width=105)


def largest_outputs(drawing: Drawing) -> Chart:
    alt = msg("The five largest outputs. The largest is that of the letter {letter}.", letter=drawing.best[0])
    return charts.bars(drawing.best, drawing.outputs, msg("The five largest outputs of back-propagation"), alt)


def recall_strip(result: Recall, stored: tuple[str, ...], step: int) -> Pictures:
    """The state at this step, after some of those before it."""
    shown = [*(i for i in STRIP if i < step), step]
    captions = [msg("Step {i}", i=i) if i > 0 else msg("Start") for i in shown]
    title = msg("Recall from a memory of {n} letters", n=len(stored))
    if len(stored) < 9:
        title = msg("Recall from a memory of {letters}", letters=listed(stored))
    return gallery(title, on_paper(result.pixels[shown]), captions, 68, [i == step for i in shown])


def energy_curve(result: Recall, step: int) -> Chart:
    last = result.steps
    energies = result.energies
    side = 0.03 * last + 0.05
    above = 0.08 * np.ptp(energies) or 1.0
    return charts.plot(
        charts.line(range(step + 1), energies[: step + 1], dots=last < 40),
        charts.rings(step, energies[step]),
        x=Axis(msg("Step"), (-side, last + side), format="d", ticks=range(0, last + 1, last // 12 + 1)),
        y=Axis(msg("Energy"), (energies.min() - above, energies.max() + above)),
        alt=msg(
            "The energy at each step. It goes from {first} to {last}.",
            first=number(energies[0]),
            last=number(energies[step]),
        ),
        height=230,
    )


def state_space(result: StateSpace, step: int) -> Chart:
    """Every path of the two neurons' states up to a step, over the energy."""
    others = result.paths[: step + 1, :-1]
    yours = result.paths[: step + 1, -1]
    start = np.tile(np.arange(result.random_starts), len(others))
    spurious = result.ends[result.spurious & (step == result.steps)]
    your_path = msg("Your path")
    stored = msg("Stored")
    return charts.plot(
        charts.shading(result.energy),
        charts.line(others[..., 0].ravel(), others[..., 1].ravel(), paths=start, width=1.2, opacity=0.7),
        charts.points(others[0, :, 0], others[0, :, 1], size=30, name=msg("Random start")),
        charts.line(yours[:, 0], yours[:, 1], your_path, dots=True),
        charts.points(result.patterns[:, 0], result.patterns[:, 1], stored, size=200, opacity=1),
        charts.rings(spurious[:, 0], spurious[:, 1], msg("Spurious")),
        x=msg("State of neuron 1"),
        y=msg("State of neuron 2"),
        classes=(msg("Energy"), your_path, stored),
        equal=True,
        title=msg("Stronger blue is higher energy"),
        alt=msg("Paths across the square of states. Each ends at a stored corner or at a spurious point."),
        height=420,
    )


def accuracies(contest: Contest, k: int, noise: Noise) -> tuple[Chart, Chart]:
    """Each network's accuracy against the number of letters, and against the noise."""
    networks = [NETWORK_NAMES[id] for id in NETWORKS]
    accuracy = Axis(msg("Accuracy"), (0, 1.03), format="%")
    by_count = charts.plot(
        charts.rules(x=k, dashed=False, opacity=0.25),
        charts.lines(contest.counts, dict(zip(networks, contest.by_count.T, strict=True))),
        charts.line(contest.counts, contest.random_by_count, dashed=True, width=1.5, name=msg("Hebb, random patterns")),
        x=Axis(msg("Letters stored"), (0.5, len(names()) + 0.5), format="d"),
        y=accuracy,
        classes=networks,
        title=msg("Noise: {level}", level=number(noise.level)),
        alt=msg("The accuracy of each network, against the number of letters stored."),
    )
    by_noise = charts.plot(
        charts.rules(x=noise.level, dashed=False, opacity=0.25),
        charts.lines(LEVELS, dict(zip(networks, contest.by_noise.T, strict=True))),
        x=Axis(NOISE_TITLES[noise.kind], (-0.01, 0.51)),
        y=accuracy,
        classes=networks,
        title=msg("Letters stored: {k}", k=k),
        alt=msg("The accuracy of each network, against the amount of noise."),
    )
    return by_count, by_noise


def answers(contest: Contest, k: int, network: str) -> Pictures:
    """What one network makes of a noisy copy of each letter."""
    shown = contest.shown
    i = NETWORKS.index(network)
    if network == "back-propagation":
        title = msg("The noisy letters, and what back-propagation reads")
        pixels = shown.noisy
    else:
        title = msg("What the {design} design recalls", design=NETWORK_NAMES[network])
        pixels = shown.recalled[i]
    some = slice(min(k, MOST_ANSWERS))
    given = shown.answers[i, some]
    captions = [msg("spurious") if answer == SPURIOUS else names()[answer] for answer in given]
    return gallery(title, on_paper(pixels[some]), captions, 54, given != shown.truth[some])


def on_paper(pixels: Iterable[Array]) -> list[Array]:
    """Dark ink on white, with a margin of paper."""
    letters = np.reshape([*pixels], (-1, ROWS, COLUMNS))
    return list(1 - np.pad(letters, ((0, 0), (1, 1), (1, 1))))
