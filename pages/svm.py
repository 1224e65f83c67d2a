"""Support vector machines: the widest margin, kernels, SMO, voting and scaling."""

import math

import numpy as np

from prcore.charts import Axis
from prcore.classify import smo, two_class
from prcore.classify.kernels import Kernel
from prcore.classify.svm import SVM
from prcore.datasets import feature_title, labelled, load_dataset
from prcore.features.scaler import Scaler
from prcore.figures.plane import plane
from prcore.notation import count, number, percent, term, tex
from prcore.studies import svm as study
from prcore.studies.svm import GAMMAS, SCALINGS, Trained
from prcore.text.lists import listed
from ui import charts
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.views.svm import ask_cost, ask_data, ask_machine, columns, field_layers, kernel_formula, unfinished

MOST_ROWS = 12


def show_machine(lab: Experiment, result: Trained) -> None:
    sample, n = result.sample, len(result.y)
    lab.chart(
        plane(
            sample,
            *field_layers(result.picture, sample, result.model),
            charts.points(*columns(sample.X), sample.y, size=70 if n <= 100 else 35, opacity=1),
            charts.rings(*columns(sample.X[result.support]), "Support vector", size=260 if n <= 100 else 120),
            alt=f"The boundary and its margins, with {len(result.support)} of {n} samples ringed as support vectors.",
            height=380,
        )
    )


def show_multipliers(lab: Experiment, result: Trained) -> None:
    lab.caption(result.sample.origin)
    figures = {"Margin width": result.width, "Bias b": result.b, "Dual objective W": result.objective}
    if result.model.kernel == "sigmoid":  # no inner product, so no lengths
        del figures["Margin width"]
    lab.figures(
        {name: number(value) for name, value in figures.items()} | {"Solver steps": f"{result.model.n_iter_:,}"}
    )
    formats = {"Row": "d", "y": "+d", "α": ".4g", "*": ".3f"}
    table, n = result.support_table(), len(result.support)
    title = "The support vectors" + f": {MOST_ROWS} of {n}. The data download has every α" * (n > MOST_ROWS)
    lab.table(table[:MOST_ROWS], title, formats, result.wrong[result.support][table.index[:MOST_ROWS]])


def outcome(result: Trained) -> str:
    return (
        f"{len(result.support)} of the {len(result.y)} samples are support vectors, and "
        f"{result.errors or 'none'} {'is' if result.errors <= 1 else 'are'} on the wrong side."
    )


def show_dual(lab: Experiment, result: Trained) -> None:
    total = result.alpha.sum()
    lab.working(
        r"Training gives each sample a multiplier $\alpha_i$, chosen to maximise the dual objective $W$. A sample "
        r"clear of the margin gets 0. Those with more are the support vectors: on the margin, or with $\alpha_i = C$ "
        "if they enter it.",
        r"W = \sum_i \alpha_i - \frac12 \sum_i \sum_j \alpha_i \alpha_j y_i y_j K(x_i, x_j), \qquad "
        r"0 \le \alpha_i \le C, \qquad \sum_i \alpha_i y_i = 0",
        rf"W = {tex(total)} - \frac12 \times {term(2 * (total - result.objective))} = {tex(result.objective, 6)}",
    )


def margin(lab: Experiment) -> None:
    data, C = ask_data(lab, "separable"), ask_cost(lab)
    with lab.more("Worked examples"):
        lab.preset("Set A, hard margin", data="set_a", C=math.inf)
        lab.preset("Set B, C = 100", data="set_b", C=100)
    result = lab.run(study.train, data=data, machine=SVM("linear", C))
    w, (negative, positive) = result.model.coef_.round(5), result.model.classes_
    show_machine(lab, result)
    width = f"The margin is {number(result.width, 3)} wide."
    lab.finding(
        unfinished(result.model)
        + (width if math.isfinite(result.width) else "No line is worth its cost here, so w is 0.")
        + f" {outcome(result)}",
        to_try="lower C, and watch the margin widen and take in more support vectors. Then try Overlapping at ∞.",
    )
    show_multipliers(lab, result)
    lab.working(
        f"Give each sample $x_i$ a sign $y_i$: −1 for class {negative} and +1 for class {positive}. The margin is the "
        r"strip where $g(x) = w \cdot x + b$ lies between −1 and +1. Short weights $w$ make it wide, and a sample "
        r"that enters it by $\xi_i$ costs $C\,\xi_i$.",
        r"\text{minimise } \frac12 \lVert w \rVert^2 + C \sum_i \xi_i, \qquad \xi_i = \max(0,\ 1 - y_i\,g(x_i)), "
        r"\qquad \text{width} = \frac{2}{\lVert w \rVert}",
        rf"g(x) = {tex(w[0])}\,x_1 + {term(w[1])}\,x_2 + {term(result.b)}, \qquad "
        rf"\text{{width}} = \frac{{2}}{{{tex(2 / result.width)}}} = {tex(result.width)}",
    )
    lab.text(r"In what follows, $K(x, z)$ is the inner product $x \cdot z$.")
    show_dual(lab, result)
    terms = zip(result.model.dual_coef_[:3], result.model.support_vectors_, strict=False)
    lab.working(
        "The weights are a sum over the support vectors alone. Remove any other sample and nothing moves.",
        r"w = \sum_i \alpha_i y_i x_i",
        "w = "
        + " + ".join(rf"{term(beta)} \times {tex(x, 3)}" for beta, x in terms)
        + r" + \cdots" * (len(result.support) > 3)
        + f" = {tex(w)}",
    )
    lab.code(SVM, smo.smo, data=result.frame)


def kernels(lab: Experiment) -> None:
    data, machine = ask_data(lab, "moons"), ask_machine(lab, "rbf")
    with lab.more("Worked examples"):
        lab.preset("Set C, (x·z + 1)², C = 100", data="set_c", kernel="poly", degree=2, homogeneous=0, C=100)
        lab.preset("Rings, (x·z)²", data="rings", kernel="poly", degree=2, homogeneous=1, C=10)
    result = lab.run(study.train, data=data, machine=machine)
    show_machine(lab, result)
    lab.finding(
        unfinished(result.model) + outcome(result),
        to_try="raise the Gaussian's γ until the samples sit on islands. Would you trust that on new points?",
    )
    show_multipliers(lab, result)
    model, x, (negative, positive) = result.model, result.sample.X[:1], result.model.classes_
    values = model.kernel_(x, model.support_vectors_)[0]
    largest = np.argsort(-np.abs(model.dual_coef_ * values))[:3]
    lab.working(
        "A kernel $K(x, z)$ measures how alike two samples are. It stands for an inner product in another space of "
        "features, where the margin is a flat strip even if it curves here. Each support vector $x_i$ has a "
        rf"multiplier $\alpha_i$ and a sign $y_i$: −1 for class {negative} and +1 for class {positive}. With the bias "
        "$b$ they give $g(x)$, whose sign decides the class. Here it is at the first sample, largest terms first."
        + " The sigmoid is not a true inner product, so the solver may stop at a local optimum."
        * (model.kernel == "sigmoid"),
        r"g(x) = \sum_i \alpha_i y_i K(x_i, x) + b",
        kernel_formula(machine),
        f"g{tex(x[0], 3)} = "
        + " + ".join(rf"{term(model.dual_coef_[i])} \times {term(values[i])}" for i in largest)
        + r" + \cdots" * (len(values) > 3)
        + f" + {term(result.b)} = {tex(result.g[0])}",
    )
    show_dual(lab, result)
    lab.code(Kernel, SVM, smo.smo, data=result.frame)


def steps(lab: Experiment) -> None:
    data, machine = ask_data(lab, "moons", n=20), ask_machine(lab, "rbf")
    run = lab.run(study.climb, data=data, machine=machine)
    step = lab.stepper("Step", len(run.objectives) - 1, 6)
    result = lab.run(study.step_of, run=run, step=step)
    sample, (i, j), pair = run.sample, result.pair + 1, columns(run.sample.X[result.pair])
    lab.chart(
        plane(
            sample,
            *(field_layers(result.picture, sample, run.model) if step else ()),
            charts.points(
                *columns(sample.X), sample.y, size=30 + 200 * result.alpha / (result.alpha.max() or 1), opacity=1
            ),
            charts.rings(*pair, "This step's pair", size=520),
            charts.labels(*pair, (i, j), dy=-20),
            alt=f"The boundary after step {step}. A sample's size shows its multiplier.",
            height=380,
        ),
        charts.plot(
            charts.rules(y=run.final_objective, name="Where SMO ends"),
            charts.line(range(len(run.objectives)), run.objectives, width=1.5),
            charts.rings(step, run.objectives[step]),
            x=Axis("Step", format="d"),
            y="Dual objective W",
            alt="The dual objective rises at every step.",
            height=380,
        ),
    )
    changes = [f"from {number(a, 3)} to {number(b, 3)}" for a, b in zip(result.before, result.after, strict=True)]
    lab.finding(
        (f"Step {step} of {run.steps:,}" if step else "Every multiplier starts at 0. In the first step")
        + f": the multiplier of sample {i} goes {changes[0]}, and that of sample {j} "
        f"{changes[1]}. " + ("A bound, 0 or C, ends the move. " * result.stopped_by_bound) + unfinished(run.model),
        to_try="step on. Larger markers have larger multipliers: watch early support vectors drop back to 0.",
    )
    shown = len(run.objectives) - 1
    lab.caption(sample.origin + f" The slider covers the first {shown} steps." * (shown < run.steps))
    (G_i, G_j), eta, (negative, positive) = result.slopes, result.curvature, run.model.classes_
    lab.working(
        rf"Each sample $x_i$ has a sign $y_i$, −1 for class {negative} and +1 for class {positive}, and a multiplier "
        r"$\alpha_i$ from 0 to $C$. The kernel $K$ measures how alike two samples are. Training seeks the multipliers "
        "that maximise the dual objective $W$. Sequential minimal optimisation (SMO) changes two at a time, which "
        r"keeps $\sum \alpha_i y_i$ at 0. It picks a pair whose slopes $G$ differ widely.",
        r"G_i = y_i - \sum_j \alpha_j y_j K(x_i, x_j)",
        rf"G_{{{i}}} = {tex(G_i)}, \qquad G_{{{j}}} = {tex(G_j)}, \qquad {kernel_formula(machine)}",
    )
    lab.working(
        r"Add $t$ to $\alpha_i y_i$ and take $t$ from $\alpha_j y_j$. Then $W$ is a parabola in $t$ with curvature "
        r"$\eta$. Go to its top, unless a multiplier reaches 0 or $C$ first.",
        r"t = \frac{G_i - G_j}{\eta}, \qquad \eta = K(x_i, x_i) + K(x_j, x_j) - 2K(x_i, x_j)",
        (
            rf"\frac{{{tex(G_i)} - {term(G_j)}}}{{{tex(eta)}}} = {tex((G_i - G_j) / eta)}"
            if eta > 1e-9
            else r"\eta \le 0 \text{, so there is no top}"
        )
        + (r", \quad \text{but a bound allows only } " if result.stopped_by_bound else r", \quad \text{so } ")
        + f"t = {tex(result.size)}",
    )
    lab.code(smo.smo, smo.bias, data=sample.frame)


def votes(lab: Experiment) -> None:
    data, machine = ask_data(lab, "blobs", two_classes=False), ask_machine(lab, "linear")
    held = lab.run(study.tournament, data=data, machine=machine)
    sample, classes = held.sample, held.model.classes_
    with lab.side_by_side():
        x1, x2 = (
            lab.slider(id, label, float(math.floor(low)), float(math.ceil(high)), start, 0.1)
            for id, label, (low, high), start in zip(
                ("x1", "x2"), ("New point, across", "New point, up"), sample.window, (0.6, 0.3), strict=True
            )
        )
    if len(classes) == 2:
        lab.preset("Use three classes", data="blobs")
    result = lab.run(study.vote, held=held, point=(x1, x2))
    lab.chart(
        plane(
            sample,
            charts.regions(held.regions),
            charts.segments(*held.boundaries, width=1.2, opacity=0.7, name="Boundary of a duel"),
            charts.points(*columns(sample.X), sample.y, size=45),
            charts.points(x1, x2, size=260, opacity=1, shape="cross", name="New point"),
            alt=f"The region that each class wins. The new point goes to class {result.winner}.",
            height=380,
        )
    )
    score = listed(f"{n} for {name}" for name, n in zip(classes, result.votes, strict=True))
    tied = np.sum(result.votes == result.votes.max()) > 1
    lab.finding(
        f"{unfinished(held.model)}The votes are {score}, so the new point goes to **{result.winner}**"
        + ", which has the largest sum of g in its favour" * bool(tied)
        + f". The vote misplaces {count(held.errors, 'training sample')}.",
        to_try="move the new point across a boundary. Why does crossing some of them change nothing?",
    )
    lab.caption(sample.origin)
    lab.table(result.duels, "The duels", {"g(x)": ".3f"}, result.duels["Vote"] == result.winner)
    k = len(classes)
    lab.working(
        "A machine parts only two classes. With $k$ classes, one is trained for each pair, on those two classes "
        "alone. Each gives the new point $x$ a score $g(x)$ and votes by its sign, and the most votes win.",
        r"\text{machines} = \frac{k\,(k - 1)}{2}",
        rf"\text{{machines}} = \frac{{{k} \times {k - 1}}}{{2}} = {len(result.duels)}, \qquad "
        rf"g{tex((x1, x2))} = {tex(result.duels['g(x)'], 3)}, \qquad \text{{votes}} = {tex(result.votes)}",
    )
    lab.code(two_class, data=sample.frame)


def scaling(lab: Experiment) -> None:
    gamma = lab.scale("wine_gamma", "Narrowness γ of the Gaussian kernel", GAMMAS, 1)
    result = lab.run(study.wine_trial, C=lab.scale("wine_C", "Cost C of entering the margin", (0.1, 1, 10, 100), 1))
    at, names = GAMMAS.index(gamma), tuple(SCALINGS.values())
    features = [feature_title("wine", name) for name in labelled("wine").features]
    accuracy, (raw, scaled), ruling = result.correct / result.tested, result.correct[:, at], result.shares[0].argmax()
    largest = np.argsort(-result.shares[0])[:6]
    lab.chart(
        charts.plot(
            charts.rules(x=gamma),
            charts.lines(GAMMAS, dict(zip(names, accuracy, strict=True)), dots=True),
            x=Axis("γ (log scale)", log=True, format="~g", ticks=GAMMAS[::2]),
            y=Axis("Test accuracy", (0, 1.03), format="%"),
            alt="Test accuracy against gamma, with and without scaling.",
            height=380,
        ),
        charts.bars(
            [features[i] for i in largest] * 2,
            result.shares[:, largest].ravel(),
            Axis("Share of the squared distance", format="%"),
            "How much each feature counts in the distance between wines, with and without scaling.",
            np.repeat(names, len(largest)),
            title=f"The {len(largest)} widest of {len(features)} features",
        ),
    )
    lab.finding(
        f"At γ = {number(gamma)}, {raw} of {result.tested} test wines are right as measured, and {scaled} after "
        f"scaling. Unscaled, {features[ruling].lower()} alone is {percent(result.shares[0, ruling])} of the distance.",
        to_try="find the best γ for the unscaled wines. Does it catch up?",
    )
    lab.caption(f"{credit('wine')} The odd rows train, and the even rows test.")
    table = {"Features": names, "Correct": result.correct[:, at], "Support vectors": result.support_vectors[:, at]}
    lab.table(table | {"Correct at the best γ": result.correct.max(axis=1)})
    lab.working(
        "Scaling maps each feature's training range to [0, 1]. The kernel $K$ says how alike two wines are: here, the "
        "first test wine $x$ and its nearest training wine $z$."
        " Where even that is near 0, the machine has only its bias to go on.",
        r"x' = \frac{x - \min}{\max - \min}, \qquad K(x, z) = \exp(-\gamma\,\lVert x - z \rVert^2)",
        *(
            rf"\text{{{name}: }} K = \exp(-{tex(gamma)} \times {tex(squared)}) = {tex(math.exp(-gamma * squared), 3)}"
            for name, squared in zip(("As measured", "Scaled"), result.nearest, strict=True)
        ),
    )
    lab.code(Scaler, Kernel, SVM, data=lambda: load_dataset("wine"))


topic(
    "svm",
    "Many lines can part two classes. Which is safest? A support vector machine takes the one with the widest empty "
    "margin, and only the samples at its edge, the support vectors, hold it in place. A kernel lets it bend.",
    "Simulated points, three small sets to check by hand, two columns of a dataset, or points that you click in.",
    {
        "margin": ("The widest margin", margin),
        "kernels": ("Kernels", kernels),
        "steps": ("Step by step", steps),
        "votes": ("Voting", votes),
        "scaling": ("Why scale", scaling),
    },
)
