"""The working of the page on noisy letters."""

from prcore.neural import hopfield
from prcore.neural.batch import MOMENTUM
from prcore.notation import number, term, tex
from prcore.studies.noisy_letters.alphabet import COLUMNS, ROWS, names
from prcore.studies.noisy_letters.contest import HEBB_CAPACITY, Contest, Drawing
from prcore.studies.noisy_letters.reading import TRAINING_NOISE, Reader, Readings
from prcore.studies.noisy_letters.recall import Recall, StateSpace, Step
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment


def explain_reading(lab: Experiment, reader: Reader, readings: Readings) -> None:
    i = int(readings.wrong.argmax())  # the first letter that is misread, if any is
    read = readings.read_as[i]
    k = names().index(read)
    x = readings.noisy[i]
    h = tex(readings.hidden[i, 0], 3)
    hidden_layer, output_layer = reader.model.network_.layers
    w = hidden_layer[0]
    lab.working(
        msg(
            "Take the noisy {letter}. Hidden unit $j$ multiplies the 35 pixels $x_i$ by its weights $w_{{ji}}$, and "
            "adds its bias $b_j$. The logistic function $f$ maps the sum to $h_j$, between 0 and 1.",
            letter=names()[i],
        ),
        r"h_j = f\Big(\sum_{i=1}^{35} w_{ji}\,x_i + b_j\Big), \qquad f(net) = \frac{1}{1 + e^{-net}}",
        rf"h_1 = f({tex(w[0], 3)} \times {term(x[0], 3)} + {term(w[1], 3)} \times {term(x[1], 3)} + \dots + "
        rf"{term(w[-1], 3)}) = {h}",
    )
    lab.working(
        msg(
            "Each letter has a linear output unit $k$, which is trained to give 1 for that letter and 0 for the "
            "others. The largest output $y_k$ wins. Here it is the output for {letter}.",
            letter=read,
        ),
        r"y_k = \sum_j w_{kj}\,h_j + b_k",
        rf"y_\mathrm{{{read}}} = {tex(output_layer[k, 0], 3)} \times {h} + \dots + {term(output_layer[k, -1], 3)}"
        f" = {tex(readings.outputs[i, k], 3)}",
    )


def explain_training(lab: Experiment, reader: Reader) -> None:
    n = len(reader.X)
    lab.working(
        msg(
            "The {shape} network has {weights:,} weights $w$, counting the biases. It learns from {n} samples: the "
            "clean alphabet, and a copy with noise {noise}. The squared error compares every output $y_k$ with its "
            "target $t_k$, which is 1 for the letter shown and 0 for the others. Here is how it falls.",
            shape="-".join(map(str, reader.sizes)),
            weights=reader.n_weights,
            n=n,
            noise=TRAINING_NOISE,
        ),
        r"\sum_x \sum_k (t_k - y_k)^2",
        rf"{tex(reader.curve[0])} \to {tex(reader.curve[1])} \to \dots \to {tex(reader.squared_error)}",
    )
    if reader.model.solver == "lm":
        lab.working(
            msg(
                r"The vector $r$ holds the residuals $t - y$. The Jacobian matrix $J$ holds the slopes $\partial y / "
                r"\partial w$, with a row for each residual and a column for each weight. $I$ is the identity matrix. "
                r"A large damping $\mu$ gives a short step $\Delta w$ down the gradient. A small one jumps to the "
                r"minimum that $J$ predicts. $\mu$ starts at 1. It is divided by 10 after a good step, and multiplied "
                "by 10 after a bad one."
            ),
            r"\Delta w = (J^\top J + \mu I)^{-1} J^\top r",
            rf"J \in \mathbb{{R}}^{{({n} \times {reader.sizes[-1]}) \times {reader.n_weights}}}",
        )
        return
    lab.working(
        msg(
            r"Back-propagation gives the gradient $\nabla E$ of half the squared error, over the $n$ samples. Each "
            r"step $\Delta w$ keeps a share $m$ of the step before, which is called momentum. The learning rate $\eta$ "
            r"grows after a good step. A bad step is dropped, and $\eta$ shrinks."
        ),
        r"\Delta w \leftarrow m\,\Delta w - \frac{\eta}{n}\,\nabla E",
        rf"\Delta w \leftarrow {MOMENTUM}\,\Delta w - \frac{{\eta}}{{{n}}}\,\nabla E",
    )


def explain_drawing(lab: Experiment, drawing: Drawing) -> None:
    best, second = drawing.best[:2]
    answer = msg("Back-propagation takes the letter $k$ with the largest output $y_k$, so it always has an answer.")
    distances = plural(
        "Your drawing differs from {best} in {n} pixel, and from the second choice, {second}, in {other}.",
        "Your drawing differs from {best} in {n} pixels, and from the second choice, {second}, in {other}.",
        drawing.distances[0],
        best=best,
        second=second,
        other=drawing.distances[1],
    )
    spurious = msg(
        "The Hopfield network can end at a *spurious* state, which is one that was not stored. It often does, because "
        "26 letters are many for 35 neurons."
    )
    lab.working(
        sentences(answer, distances, spurious),
        r"\max_k\ y_k",
        rf"y_\mathrm{{{best}}} = {tex(drawing.outputs[0], 3)} > y_\mathrm{{{second}}} = {tex(drawing.outputs[1], 3)}",
    )


def explain_recall(lab: Experiment, result: Recall, step: Step | None) -> None:
    """`step` is None at the start."""
    is_hebb = result.memory.rule == "hebb"
    if is_hebb:
        how = msg(
            "The Hebb rule's weights $W$ join the neurons that agree in the stored patterns $t$. The neurons are "
            "updated one at a time, and one whose sum is 0 keeps its sign."
        )
        update = (
            r"w_{ij} = \frac{1}{d}\sum_t t_i\,t_j, \quad w_{ii} = 0, \qquad "
            r"a_i \leftarrow \operatorname{sign}\Big(\sum_j w_{ij}\,a_j\Big)"
        )
        energy = r"E = -\tfrac12\,a^\top W a"
    else:
        how = msg(
            "The tab “Two neurons” shows how the weights $W$ and the biases $b$ are made. All the neurons are updated "
            "together, and clip limits each sum to between −1 and 1."
        )
        update = r"a_i \leftarrow \operatorname{clip}\Big(\sum_j w_{ij}\,a_j + b_i,\ -1,\ 1\Big)"
        energy = r"E = -\tfrac12\,a^\top (W - I)\,a - b^\top a"
    neurons = msg("Each of the $d = 35$ pixels is a neuron, with a state $a_i$ from −1 (paper) to 1 (ink).")
    energies = f"E_0 = {tex(result.energies[0])}"
    if step is None:
        lab.working(sentences(neurons, how), update)
    else:
        moved = msg(
            "In step {step}, the pixel in row {row} and column {column} changes most. It was {before}.",
            step=step.step,
            row=step.row,
            column=step.column,
            before=number(step.before, 3),
        )
        new = rf"\operatorname{{clip}}({tex(step.total)} + {term(step.bias)})"
        if is_hebb:
            new = rf"\operatorname{{sign}}({tex(step.total)})"
        lab.working(
            sentences(neurons, how, moved), update, rf"a_{{{step.neuron}}} \leftarrow {new} = {tex(step.after)}"
        )
        energies += rf", \qquad E_{{{step.step}}} = {tex(result.energies[step.step])}"
    rest = msg(
        "No step can raise the energy $E$, so the state comes to rest. A state of rest that is not a stored letter is "
        "called *spurious*."
    )
    lab.working(sentences(rest, None if is_hebb else msg("$I$ is the identity matrix.")), energy, energies)


def explain_design(lab: Experiment, result: StateSpace) -> None:
    lab.working(
        msg(
            "The Li-Michel-Porod design takes the last stored pattern $t$. $P$ projects onto the span of the other "
            "patterns minus $t$, and $M = I - P$ projects onto the remaining directions. $I$ is the identity matrix. "
            r"With the constants $\tau = {tau}$ and $h = {h}$, the weights $W$ and the biases $b$ stretch the state "
            "along that span, and shrink it in the other directions.",
            tau=tex(hopfield.TAU),
            h=hopfield.H,
        ),
        r"W = e^h P + e^{-\tau h} M, \qquad b = \Big[(e^h - 1)P + \frac{1 - e^{-\tau h}}{\tau}M\Big]\,"
        r"\big(t - (P - \tau M)\,t\big)",
        rf"W = {tex(result.weights)}, \qquad b = {tex(result.bias)}",
    )
    states = [tex(state.round(9), 3) for state in result.paths[:3, -1]]
    lab.working(
        msg(
            "Each step multiplies the state $a$ by the weights, adds the biases and clips it to the square. No step "
            "raises the energy, which the shading shows, so every path runs downhill until it comes to rest."
        ),
        r"a \leftarrow \operatorname{clip}(W a + b,\ -1,\ 1)",
        r" \to ".join([*states, r"\dots", tex(result.your_end, 3)]),
    )


def explain_capacity(lab: Experiment, contest: Contest) -> None:
    lab.working(
        msg(
            r"The Hebb rule can store about $p_{\max}$ random patterns in $d$ neurons. Letters share many pixels, so "
            "they interfere sooner. In the Li-Michel-Porod design every stored letter is stable, but the more letters "
            "it stores, the more spurious states lie around them."
        ),
        rf"p_{{\max}} \approx {HEBB_CAPACITY}\,d",
        rf"p_{{\max}} \approx {HEBB_CAPACITY} \times {ROWS * COLUMNS} = {tex(contest.capacity, 2)}",
    )
