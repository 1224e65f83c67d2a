"""Noisy letters: a back-propagation network and a Hopfield network on a damaged alphabet."""

import numpy as np

from prcore.charts import Axis
from prcore.neural import batch, hopfield, levenberg_marquardt
from prcore.neural.network import Network
from prcore.notation import count, number, percent, term, tex
from prcore.studies import plane
from prcore.studies.noisy_letters import contest, reading, recall
from prcore.studies.noisy_letters.alphabet import COLUMNS, LEVELS, ROWS, Noise, names, pixels_of
from prcore.studies.noisy_letters.contest import MEMORIES, NETWORKS
from prcore.studies.noisy_letters.reading import GOAL
from prcore.text.lists import listed
from ui import charts, inputs
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.views.letters import SOLVERS, ask_noise, ask_reader, folded_reader, in_words, pictures

NOISE_TITLES = {"gaussian": "Noise: standard deviation", "flips": "Noise: chance of a flip"}
CORNERS = {"pn": (1, -1), "np": (-1, 1), "pp": (1, 1), "nn": (-1, -1)}
SHARE = Axis("Right", (0, 1.03), format="%")
SKETCH = [mark == "#" for mark in "####. #...# #...# ####. #.#.. #..#. #..##" if mark != " "]  # a smudged R
STRIP = (0, 1, 2, 3, 5, 10, 30)  # the steps of a recall that are pictured, with the chosen one and the last


def read(lab: Experiment) -> None:
    noise, reader = ask_noise(lab, 0.3), folded_reader(lab)
    curve = lab.run(reading.accuracy_against_noise, reader=reader, kind=noise.kind, seed=noise.seed)
    result = lab.run(reading.read_alphabet, reader=reader, noise=noise)
    captions = [
        read if read == true else f"{read}, not {true}" for true, read in zip(names(), result.read_as, strict=True)
    ]
    lab.pictures("Each noisy letter, and what the network reads", pictures(result.noisy), captions, 46, result.wrong)
    lab.chart(
        charts.plot(
            charts.line(curve.levels, curve.accuracy, dots=True),
            charts.rings(noise.level, curve.at(noise.level)),
            x=Axis(NOISE_TITLES[noise.kind], (-0.01, 0.51), ticks=LEVELS[::2]),
            y=Axis("Right", (0, 1.1), format="%"),
            alt="The share of letters read rightly, against the amount of noise.",
            height=190,
        )
    )
    lab.finding(
        f"The network reads {(~result.wrong).sum()} of these {len(captions)} letters rightly, and "
        f"{percent(curve.at(noise.level))} of {curve.trials:,} letters with this much noise.",
        to_try="raise the noise until you cannot read the letters yourself. Can the network?",
    )
    i = int(result.wrong.argmax())
    k, (first, second) = int(result.outputs[i].argmax()), reader.model.network_.layers
    lab.working(
        f"Take the noisy {names()[i]}. Hidden unit $j$ multiplies the 35 pixels $x_i$ by its weights $w_{{ji}}$, and "
        "adds its bias $b_j$. The logistic function $f$ squashes the sum to $h_j$, between 0 and 1.",
        r"h_j = f\Big(\sum_{i=1}^{35} w_{ji}\,x_i + b_j\Big), \qquad f(z) = \frac{1}{1 + e^{-z}}",
        rf"h_1 = f({tex(first[0, 0], 3)} \times {term(result.noisy[i, 0], 3)} + {term(first[0, 1], 3)} \times "
        rf"{term(result.noisy[i, 1], 3)} + \dots + {term(first[0, -1], 3)}) = {tex(result.hidden[i, 0], 3)}",
    )
    lab.working(
        "Each letter has a linear output unit $k$, trained to give 1 for that letter and 0 for the others. "
        f"The largest output $y_k$ wins: here it is {names()[k]}'s.",
        r"y_k = \sum_j w_{kj}\,h_j + b_k",
        rf"y_\text{{{names()[k]}}} = {tex(second[k, 0], 3)} \times {tex(result.hidden[i, 0], 3)} + \dots + "
        rf"{term(second[k, -1], 3)} = {tex(result.outputs[i, k], 3)}",
    )
    lab.code(Network, Noise, data=result.frame)


def train(lab: Experiment) -> None:
    reader = ask_reader(lab)
    model, (pixels, hidden, outputs) = reader.model, reader.model.network_.sizes
    lab.chart(
        charts.plot(
            charts.rules(y=GOAL, name="Goal"),
            charts.line(reader.epochs, reader.curve, "Training error", dots=model.solver == "lm"),
            x=Axis("Epoch: one pass through the training letters", format="d"),
            y=Axis("Squared error (log scale)", (0.01, 3000), log=True, ticks=(0.01, 0.1, 1, 10, 100, 1000)),
            alt=f"The learning curve falls to {number(reader.squared_error, 3)} in {reader.n_epochs} epochs.",
        )
    )
    lab.finding(
        f"{SOLVERS[model.solver]} {'reaches' if reader.reached_goal else 'stops short of'} the goal of {GOAL}: after "
        f"{count(reader.n_epochs, 'epoch')} the squared error is {number(reader.squared_error, 3)}."
        + (f" {hidden} hidden units are too few to set {outputs} linear outputs apart." * (hidden < outputs - 1)),
        to_try="train by gradient descent and count the epochs. Then cut the hidden units to 20.",
    )
    lab.working(
        f"The {pixels}-{hidden}-{outputs} network has {reader.n_weights:,} weights $w$, counting the biases. It "
        f"learns from the clean alphabet and a copy with noise {reading.TRAINING_NOISE}. The squared error compares "
        "every output $y_k$ with its target $t_k$, which is 1 for the letter shown and 0 for the rest.",
        r"\sum_\text{samples}\ \sum_k (t_k - y_k)^2",
        rf"\text{{{len(reader.X)} samples, {outputs} outputs: }} {tex(reader.curve[0])} \to {tex(reader.curve[1])} "
        rf"\to \dots \to {tex(reader.squared_error)}",
    )
    if model.solver == "lm":
        lab.working(
            r"Stack the residuals $t - y$ in a vector $r$, and their outputs' slopes $\partial y / \partial w$ in "
            r"a matrix $J$, with a column for each weight. $I$ is the identity matrix. A large damping $\mu$ gives a "
            r"short step $\Delta w$ down the gradient, and a small one jumps to the bottom of the bowl that $J$ "
            r"predicts. $\mu$ starts at 1, falls tenfold after a good step and rises tenfold after a bad.",
            r"\Delta w = (J^\top J + \mu I)^{-1} J^\top r",
            rf"J \text{{ is }} {len(reader.X) * outputs} \times {reader.n_weights}",
        )
    else:
        lab.working(
            r"Back-propagation gives the gradient $\nabla E$ of half the squared error, over the $n$ samples. Each "
            r"step $\Delta w$ keeps a share $m$ of the last. The step size $\rho$ grows after a good step. A bad "
            r"step is dropped, and $\rho$ shrinks.",
            r"\Delta w \leftarrow m\,\Delta w - \frac{\rho}{n}\,\nabla E",
            rf"\Delta w \leftarrow {batch.MOMENTUM}\,\Delta w - \frac{{\rho}}{{{len(reader.X)}}}\,\nabla E",
        )
    lab.code(levenberg_marquardt if model.solver == "lm" else batch.batch, Network, data=reader.frame)


def draw(lab: Experiment) -> None:
    pixels = inputs.pixel_pad(lab, "pad", "Your letter", SKETCH, ROWS, COLUMNS)
    result = lab.run(contest.read_drawing, reader=folded_reader(lab), pixels=pixels)
    best, second = result.best[:2]
    recalled = "spurious" if result.ending.spurious else result.ending.nearest
    lab.pictures(
        "Two networks look at your letter",
        pictures([result.pixels, *pixels_of([best]), result.recalled]),
        ["Your drawing", f"Back-propagation:\n{best}", f"Hopfield:\n{recalled}"],
        width=105,
    )
    alt = f"The five largest outputs. The unit for {best} leads."
    lab.chart(charts.bars(result.best, result.outputs, "Back-propagation's five largest outputs", alt))
    lab.finding(
        f"Back-propagation reads {best}. Hopfield, with the whole alphabet stored, ends at {in_words(result.ending)}.",
        to_try="move a letter one pixel sideways. Neither network knows that it is the same shape.",
    )
    lab.working(
        "Back-propagation takes the letter $k$ whose output $y_k$ is largest, so it has an answer for any scribble. "
        f"Your drawing is {count(result.distances[0], 'pixel')} from {best} and {result.distances[1]} from the "
        f"runner-up, {second}. Hopfield's network can end at a *spurious* state, "
        "which nobody stored; 26 letters crowd its 35 neurons, so it often does.",
        r"y_\text{reading} = \max_k\ y_k",
        rf"y_\text{{{best}}} = {tex(result.outputs[0], 3)} > y_\text{{{second}}} = {tex(result.outputs[1], 3)}",
    )
    lab.code(Network, hopfield.Hopfield, data=result.frame)


def recall_letter(lab: Experiment) -> None:
    with lab.more("Letters to store"):
        stored = lab.several("stored", "Stored letters", names(), [name for name in names() if name in "JY"])
    letter = lab.choice("letter", "Letter shown", names(), stored[0])
    rule = lab.choice("rule", "Design", MEMORIES)
    result = lab.run(recall.recall, stored=stored, rule=rule, letter=letter, noise=ask_noise(lab, 0.2))
    last, energies = len(result.states) - 1, result.energies
    step = lab.stepper("Step", last, last)
    shown = sorted({step, last, *(i for i in STRIP if i < last)})
    captions = [f"Step {i}" if i else "Start" for i in shown]
    title = f"Recall from {listed(stored) if len(stored) < 9 else count(len(stored), 'letter')}"
    lab.pictures(title, pictures(result.pixels[shown]), captions, 68, [i == step for i in shown])
    lab.chart(
        charts.plot(
            charts.line(range(last + 1), energies, dots=last < 40),
            charts.rings(step, energies[step]),
            x=Axis("Step", (-0.03 * last - 0.05, 1.03 * last + 0.05), ticks=range(0, last + 1, last // 12 + 1)),
            y=Axis("Energy", plane.window_around(np.column_stack([energies, energies]))[1]),
            alt=f"The energy at each step. It goes from {number(energies[0])} to {number(energies[-1])}.",
            height=230,
        )
    )
    i, total = result.busiest(step)
    before, after, bias = result.states[max(step - 1, 0), i], result.states[step, i], result.memory.bias_[i]
    pixel = f"row {i // COLUMNS + 1}, column {i % COLUMNS + 1}"
    move = f"Step {step} lowers the energy by {number(max(0, energies[step - 1] - energies[step]), 3)}. " * (step > 0)
    lost = f" The weights fail to hold {len(result.unstable)} of the stored letters still." * bool(result.unstable)
    start = letter if letter in stored else f"{letter}, which is not stored"
    lab.finding(
        f"{move}From {start}, the network ends after {count(last, 'step')} at {in_words(result.ending)}.{lost}",
        to_try="store five more letters, then change the design.",
    )
    if rule == "hebb":
        update = r"w_{ij} = \frac{1}{35}\sum_t t_i\,t_j, \quad w_{ii} = 0, \qquad "
        update += r"a_i \leftarrow \text{sign}\Big(\sum_j w_{ij}\,a_j\Big)"
        numbers, energy = rf"\text{{sign}}({tex(round(total, 9))})", r"E = -\tfrac12\,a^\top W a"
        how = "The Hebb rule's weights $W$ join neurons that agree in the stored patterns $t$. The neurons are "
        how += "updated one at a time, and one whose sum is 0 keeps its sign."
    else:
        update = r"a_i \leftarrow \text{clip}\Big(\sum_j w_{ij}\,a_j + b_i,\ -1,\ 1\Big)"
        numbers, energy = (
            rf"\text{{clip}}({tex(total)} + {term(round(bias, 9))})",
            r"E = -\tfrac12\,a^\top (W - I)\,a - b^\top a",
        )
        how = "The weights $W$ and biases $b$ are built in the tab “Two neurons”. All neurons are updated "
        how += "together, and clip cuts a sum back to between −1 and 1."
    lab.working(
        f"Each pixel is a neuron with a state $a_i$ from −1 (paper) to 1 (ink). {how}"
        + f" In step {step}, the pixel in {pixel} moves most, from {number(before, 3)}." * (step > 0),
        update,
        *([rf"a_{{{i + 1}}} \leftarrow {numbers} = {tex(after)}"] if step else []),
    )
    lab.working(
        "No step can raise the energy $E$, so the state comes to rest. A resting place that is no stored letter "
        "is called *spurious*." + " $I$ is the identity matrix." * (rule != "hebb"),
        energy,
        rf"E_\text{{start}} = {tex(energies[0])}, \qquad E_\text{{step {step}}} = {tex(energies[step])}",
    )
    lab.code(hopfield, data=result.frame)


def two_neurons(lab: Experiment) -> None:
    corners = {id: f"({number(a)}, {number(b)})" for id, (a, b) in CORNERS.items()}
    patterns = tuple(CORNERS[id] for id in lab.several("corners", "Stored patterns", corners, ["pn", "np"]))
    a1, a2 = (lab.slider(f"a{i}", f"Your start: neuron {i}", -1.0, 1.0, 0.8, 0.05) for i in (1, 2))
    result = lab.run(recall.two_neurons, patterns=patterns, start=(a1, a2), seed=lab.seed())
    steps, others, yours = result.frame(), result.paths[0, :-1], result.paths[:, -1]
    stored, spurious = np.array(patterns), result.ends[result.spurious]
    steps = steps[steps["Start"] <= recall.STARTS]
    lab.chart(
        charts.plot(
            charts.shading(result.energy),
            charts.line(steps["a1"], steps["a2"], paths=steps["Start"], width=1.2, opacity=0.7),
            charts.points(others[:, 0], others[:, 1], size=30, name="Random start"),
            charts.line(yours[:, 0], yours[:, 1], "Your path", dots=True),
            charts.points(stored[:, 0], stored[:, 1], "Stored", size=200, opacity=1),
            charts.rings(spurious[:, 0], spurious[:, 1], "Spurious"),
            x="State of neuron 1",
            y="State of neuron 2",
            classes=("Energy", "Your path", "Stored"),
            equal=True,
            title="Stronger blue is higher energy",
            alt="Paths across the square of states, each ending at a stored corner or a spurious point.",
            height=420,
        )
    )
    kind = "a spurious state that nobody stored" if result.spurious[-1] else "a stored pattern"
    end = ", ".join(number(state, 3) for state in result.ends[-1])
    lab.finding(
        f"Your start ends at ({end}), {kind}. "
        f"Of the {recall.STARTS} random starts, {(~result.spurious[:-1]).sum()} reach a stored pattern.",
        to_try="move your start a little off the diagonal. Then store three corners.",
    )
    lab.working(
        "The Li-Michel-Porod design takes the last stored pattern $t$. $P$ projects on to the span of the other "
        r"patterns minus $t$, and $M = I - P$ on to the rest, $I$ being the identity matrix. With the constants "
        rf"$\tau = {tex(hopfield.TAU)}$ and $h = {hopfield.H}$, the weights $W$ and biases $b$ stretch the state along "
        "that span and shrink it across.",
        r"W = e^h P + e^{-\tau h} M, \qquad b = \Big[(e^h - 1)P + \frac{1 - e^{-\tau h}}{\tau}M\Big]\,"
        r"\big(t - (P - \tau M)\,t\big)",
        rf"W = {tex(result.weights)}, \qquad b = {tex(result.bias)}",
    )
    lab.working(
        "Each step multiplies the state $a$ by the weights, adds the biases and clips it to the square. No step "
        "raises the energy, which is the shading, so every path runs downhill until it rests.",
        r"a \leftarrow \text{clip}(W a + b,\ -1,\ 1)",
        r" \to ".join(tex(state.round(9), 3) for state in yours[:3]) + rf" \to \dots \to {tex(result.ends[-1], 3)}",
    )
    lab.code(hopfield.li_michel_porod, hopfield.Hopfield, data=result.frame)


def compare(lab: Experiment) -> None:
    with lab.behind_button("Compare"):
        k = lab.slider("letters", "Letters stored, from A onwards", 1, len(names()), 6)
        noise = ask_noise(lab, 0.3)
    result = lab.run_slow("Comparing", contest.compare_networks, reader=folded_reader(lab), k=k, noise=noise)
    by_count, by_noise = (dict(zip(NETWORKS, shares.T, strict=True)) for shares in (result.by_count, result.by_noise))
    lab.chart(
        charts.plot(
            charts.rules(x=k, dashed=False, opacity=0.25),
            charts.lines(result.counts, by_count),
            charts.line(result.counts, result.random_by_count, dashed=True, width=1.5, name="Hebb, random patterns"),
            x=Axis("Letters stored", (1, len(names())), format="d"),
            y=SHARE,
            classes=NETWORKS,
            title=f"At noise {number(noise.level)}",
            alt="The share right for each network, against the number of letters stored.",
        ),
        charts.plot(
            charts.rules(x=noise.level, dashed=False, opacity=0.25),
            charts.lines(LEVELS, by_noise),
            x=NOISE_TITLES[noise.kind],
            y=SHARE,
            classes=NETWORKS,
            title=f"With {count(k, 'letter')}",
            alt="The share right for each network, against the amount of noise.",
        ),
    )
    scores = listed(
        f"{name} {percent(right / result.trials)}" for name, right in zip(NETWORKS, result.right, strict=True)
    )
    lab.finding(
        f"Right on the same {result.trials} noisy letters: {scores}.",
        to_try="store 3 letters, then all 26. Then flip pixels instead.",
    )
    counts = {"Right": result.right, "Another letter": result.wrong, "Spurious state": result.spurious}
    lab.table({"Network": NETWORKS} | counts, "What became of each noisy letter")
    lab.caption(
        "A Hopfield network must restore all 35 pixels to be right. Back-propagation has only to name the letter, "
        "and it chooses among the same stored letters."
    )
    shown, some = result.shown, slice(min(k, 13))
    words = np.array([*names(), "spurious"])[shown.answers[:, some]]
    rows = [f"{name} recalls" for name in MEMORIES.values()] + ["The noisy letters, as back-propagation reads them"]
    for i in (2, 0, 1):
        pixels, wrong = [*shown.recalled, shown.noisy][i][some], (shown.answers[i] != shown.truth)[some]
        lab.pictures(rows[i], pictures(pixels), words[i], 54, wrong)
    lab.working(
        r"The Hebb rule holds about $p_\text{max}$ random patterns in $N$ neurons. Letters share many pixels, so "
        "they interfere sooner. The Li-Michel-Porod design holds every letter still, but the more it stores, the "
        "more spurious states lie round them.",
        rf"p_\text{{max}} \approx {contest.HEBB_CAPACITY}\,N",
        rf"p_\text{{max}} \approx {contest.HEBB_CAPACITY} \times {ROWS * COLUMNS} = "
        rf"{tex(contest.HEBB_CAPACITY * ROWS * COLUMNS, 2)}, \qquad \text{{against {k} stored}}",
    )
    lab.code(hopfield, contest.play, contest.hebb_on_random_patterns, data=result.frame)


topic(
    "noisy_letters",
    "Can a machine read a smudged letter of 5 × 7 pixels? A back-propagation network learns from examples to name "
    "it. A Hopfield network stores the clean letters in its weights, and restores the picture itself.",
    f"{credit('letters')} The noise is simulated.",
    {
        "read": ("Read", read),
        "train": ("Train", train),
        "draw": ("Draw a letter", draw),
        "recall": ("Hopfield recall", recall_letter),
        "neurons": ("Two neurons", two_neurons),
        "compare": ("Compare", compare),
    },
)
