"""The working of each tab on support vector machines."""

import math

from prcore.classify.kernels import Kernel
from prcore.figures.svm import SCALING_NAMES
from prcore.notation import plain, term, tex
from prcore.studies.one_line import Line, Widest
from prcore.studies.svm import Climb, Step, Trained
from prcore.studies.two_classes import StandardColumns
from prcore.studies.two_features import TwoFeatures
from prcore.studies.voting import Vote
from prcore.studies.why_scale import GAMMAS, ScalingTrial
from prcore.text.messages import msg, sentences
from prcore.validation import Array
from ui.experiment import Experiment
from ui.parts.formulas import first_terms, named

MOST_TERMS = 3


def _kernel(kernel: Kernel) -> str:
    gamma = "" if kernel.gamma == 1 else rf"{tex(kernel.gamma)}\,"
    offset = f" + {term(kernel.coef0)}" if kernel.coef0 else ""
    formulas = {
        "linear": r"x \cdot z",
        "poly": rf"({gamma}x \cdot z{offset})^{{{kernel.degree}}}",
        "rbf": rf"\exp(-{gamma}\lVert x - z \rVert^2)",
        "exponential": rf"\exp(-{gamma}\lVert x - z \rVert)",
        "sigmoid": rf"\tanh({gamma}x \cdot z{offset})",
    }
    return f"K(x, z) = {formulas[kernel.name]}"


def _signs(negative: str, positive: str) -> str:
    return msg(
        "Each sample $x_i$ has a sign $y_i$: −1 for class {negative} and +1 for class {positive}.",
        negative=plain(negative),
        positive=plain(positive),
    )


def _dual(lab: Experiment, result: Trained, more: str | None = None) -> None:
    explanation = msg(
        r"Training gives each sample a multiplier $\alpha_i$, chosen to maximise the dual objective $W$. A sample "
        r"outside the margin, on its own side, gets 0. Those with $\alpha_i > 0$ are the support vectors. They lie on "
        r"the edge of the margin or, with $\alpha_i = C$, inside the margin or on the wrong side."
    )
    lab.working(
        sentences(explanation, more),
        r"W = \sum_i \alpha_i - \frac12 \sum_i \sum_j \alpha_i \alpha_j y_i y_j K(x_i, x_j), \qquad "
        r"0 \le \alpha_i \le C, \qquad \sum_i \alpha_i y_i = 0",
        rf"W = {tex(result.alpha_sum)} - \frac12 \times {term(result.w_squared)} = {tex(result.objective, 6)}",
    )


def _linear(w: Array, b: float) -> str:
    return rf"g(x) = {tex(w[0])}\,x_1 + {term(w[1])}\,x_2 + {term(b)}"


def one_line(lab: Experiment, widest: Widest, line: Line) -> None:
    x1, x2 = widest.sample.X[line.nearest - 1]
    sign = widest.y[line.nearest - 1]
    g = rf"{term(line.w[0])} \times {term(x1)} + {term(line.w[1])} \times {term(x2)} + {term(line.b)}"
    lab.working(
        sentences(
            _signs(*widest.classes),
            msg(
                r"The line is where $g(x) = w \cdot x + b$ is 0. A sample's distance $d_i$ from it counts as negative "
                r"on the wrong side. Here $\lVert w \rVert = 1$, and sample {number} has the least distance.",
                number=line.nearest,
            ),
        ),
        msg(r"d_i = \frac{y_i\,g(x_i)}{\lVert w \rVert}, \qquad \text{width} = 2 \min_i d_i"),
        _linear(line.w, line.b),
        rf"d_{{{line.nearest}}} = {term(sign)} \times ({g}) = {tex(line.distance)}",
    )


def _as_measured(lab: Experiment, data: StandardColumns, w: Array, b: float) -> None:
    across, up = data.measured.axes
    lab.working(
        msg(
            r"The machine saw each feature less its mean $m$ and divided by its standard deviation $s$. Here is the "
            "same function in the table's own units, where $x_1$ is “{across}” and $x_2$ is “{up}”.",
            across=plain(across),
            up=plain(up),
        ),
        r"g(x) = w_1 \frac{x_1 - m_1}{s_1} + w_2 \frac{x_2 - m_2}{s_2} + b",
        rf"m = {tex(data.centre)}, \qquad s = {tex(data.scale)}",
        _linear(*data.weights_as_measured(w, b)),
    )


def margin(lab: Experiment, data: TwoFeatures, result: Trained) -> None:
    model = result.model
    w = result.shown_weights
    g = _linear(w, result.b)
    if math.isfinite(result.width):
        width = (
            rf"\frac{{2}}{{\lVert w \rVert}} = \frac{{2}}{{{tex(math.sqrt(result.w_squared))}}} = {tex(result.width)}"
        )
    else:
        width = r"\lVert w \rVert = 0"
    lab.working(
        sentences(
            _signs(*model.classes_),
            msg(
                r"The margin is the strip where $g(x) = w \cdot x + b$ lies between −1 and +1. Small weights $w$ make "
                r"it wide, and a sample that enters it by $\xi_i$ costs $C\,\xi_i$."
            ),
        ),
        msg(
            r"\text{minimise } \frac12 \lVert w \rVert^2 + C \sum_i \xi_i, \qquad \xi_i = \max(0,\ 1 - y_i\,g(x_i)), "
            r"\qquad \text{width} = \frac{2}{\lVert w \rVert}"
        ),
        rf"{g}, \qquad {width}",
    )
    _dual(lab, result, msg(r"Here $K(x, z)$ is the dot product $x \cdot z$."))
    first = zip(model.dual_coef_[:MOST_TERMS], model.support_vectors_[:MOST_TERMS], strict=True)
    terms = [rf"{term(beta)} \times {tex(x, 3)}" for beta, x in first]
    lab.working(
        msg(
            "The weights are a sum over the support vectors alone. If any other sample is removed, $w$ stays the same."
        ),
        r"w = \sum_i \alpha_i y_i x_i",
        f"w = {first_terms(terms, result.support_vectors)} = {tex(w)}",
    )
    if isinstance(data, StandardColumns):
        _as_measured(lab, data, w, result.b)


def kernels(lab: Experiment, result: Trained) -> None:
    model = result.model
    terms = [
        rf"{term(model.dual_coef_[i])} \times {term(result.first_kernels[i])}" for i in result.largest_terms(MOST_TERMS)
    ]
    total = f"{first_terms(terms, result.support_vectors)} + {term(result.b)}"
    sigmoid = msg("The sigmoid is not a true dot product, so the solver may stop at a local optimum.")
    lab.working(
        sentences(
            msg(
                "A kernel $K(x, z)$ measures how alike two samples are. It stands for a dot product in another "
                "space of features, where the margin is a flat strip even if it curves here."
            ),
            sigmoid if model.kernel == "sigmoid" else None,
            _signs(*model.classes_),
            msg(
                r"With the multipliers $\alpha_i$ and the bias $b$, they give $g(x)$, whose sign decides the class. "
                "Here it is at the first sample, with the largest terms first."
            ),
        ),
        r"g(x) = \sum_i \alpha_i y_i K(x_i, x) + b",
        _kernel(model.kernel_),
        f"g{tex(result.sample.X[0], 3)} = {total} = {tex(result.g[0])}",
    )
    _dual(lab, result)


def smo_step(lab: Experiment, run: Climb, step: Step) -> None:
    i, j = step.pair
    G_i, G_j = step.slopes
    lab.working(
        sentences(
            _signs(*run.model.classes_),
            msg(
                r"It also has a multiplier $\alpha_i$ from 0 to $C$. The kernel $K$ measures how alike two samples "
                "are. Training looks for the multipliers that maximise the dual objective $W$. Sequential minimal "
                r"optimisation (SMO) changes two at a time, which keeps $\sum \alpha_i y_i$ at 0. It picks a pair "
                "whose slopes $G$ differ widely."
            ),
        ),
        r"G_i = y_i - \sum_j \alpha_j y_j K(x_i, x_j)",
        rf"G_{{{i}}} = {tex(G_i)}, \qquad G_{{{j}}} = {tex(G_j)}, \qquad {_kernel(run.model.kernel_)}",
    )
    size = tex(step.size)
    move: str
    if step.peak is None:
        move = msg(r"\kappa \le 0 \text{{, so there is no top, and a bound gives }} t = {size}", size=size)
    else:
        peak = rf"\frac{{{tex(G_i)} - {term(G_j)}}}{{{tex(step.curvature)}}} = {tex(step.peak)}"
        move = f"t = {peak}"
        if step.stopped_by_bound:
            move = msg(r"{peak}, \quad \text{{but a bound allows only }} t = {size}", peak=peak, size=size)
    lab.working(
        msg(
            r"Add $t$ to $\alpha_i y_i$ and subtract $t$ from $\alpha_j y_j$. Then $W$ is a parabola in $t$ with "
            r"curvature $\kappa$. Go to its top, unless a multiplier reaches 0 or $C$ first."
        ),
        r"t = \frac{G_i - G_j}{\kappa}, \qquad \kappa = K(x_i, x_i) + K(x_j, x_j) - 2K(x_i, x_j)",
        move,
    )


def votes(lab: Experiment, result: Vote) -> None:
    c = len(result.votes)
    lab.working(
        msg(
            "A machine separates only two classes. With $c$ classes, one is trained for each pair, on those two "
            "classes alone. Each gives the new point $x$ a score $g(x)$ and votes by its sign. The most votes win."
        ),
        msg(r"\text{machines} = \frac{c\,(c - 1)}{2}"),
        msg(
            r"\text{{machines}} = {machines}, \qquad g{point} = {scores}, \qquad \text{{votes}} = {votes}",
            machines=rf"\frac{{{c} \times {c - 1}}}{{2}} = {len(result.ballots)}",
            point=tex(result.point),
            scores=tex([ballot.g for ballot in result.ballots], 3),
            votes=tex(result.votes),
        ),
    )


def scaling(lab: Experiment, result: ScalingTrial, gamma: float) -> None:
    values = result.kernels[:, GAMMAS.index(gamma)]
    lab.working(
        msg(
            "Scaling maps each feature's training range to [0, 1]. The kernel $K$ says how alike two samples are: "
            "here, the first test sample $x$ and its nearest training sample $z$. If even that is near 0, the bias "
            "alone decides."
        ),
        r"x' = \frac{x - \min}{\max - \min}, \qquad K(x, z) = \exp(-\gamma\,\lVert x - z \rVert^2)",
        *(
            named(name, rf"K = \exp(-{term(gamma)} \times {tex(squared)}) = {tex(value, 3)}")
            for name, squared, value in zip(SCALING_NAMES, result.nearest, values, strict=True)
        ),
    )
