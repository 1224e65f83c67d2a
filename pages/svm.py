"""Support vector machines: the widest margin, kernels, SMO, voting and scaling."""

import math

from prcore.classify import smo, two_class
from prcore.classify.kernels import FUNCTIONS, gaussian_kernel
from prcore.classify.svm import SVM, decision_function, objective_and_width, weights
from prcore.datasets import feature_title, load_dataset
from prcore.figures import svm as figures
from prcore.notation import number, percent
from prcore.studies import svm as study
from prcore.studies.svm import Trained
from prcore.studies.two_features import TwoFeatures
from prcore.text.lists import listed
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.inputs import two_feature_data
from ui.parts import svm as working

SETS = {
    "set_a": (msg("Set A: separable"), study.SET_A),
    "set_b": (msg("Set B: nearly separable"), study.SET_B),
    "set_c": (msg("Set C: not separable"), study.SET_C),
}
KERNELS = {
    "linear": msg("Linear"),
    "poly": msg("Polynomial"),
    "rbf": msg("Gaussian"),
    "exponential": msg("Exponential"),
    "sigmoid": msg("Sigmoid"),
}
RAISE_GAMMA = msg("raise γ until each sample has a small region of its own. Would you trust that on new points?")
KERNEL_HINTS = {
    "linear": msg("choose the Gaussian kernel, which lets the boundary bend."),
    "poly": msg("change the degree. Which is the lowest that separates the classes?"),
    "rbf": RAISE_GAMMA,
    "exponential": RAISE_GAMMA,
    "sigmoid": msg("change the slope and the offset. Is this kernel as easy to tune as the Gaussian?"),
}
COST = msg("Cost C of entering the margin")
COSTS = (0.01, 0.1, 1, 10, 100, 1000, math.inf)
GAMMAS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)
MOST_ROWS = 12
SMO = (smo.choose_pair, smo.smo)


def ask_data(lab: Experiment, default: str, two_classes: bool = True, n: int = 60) -> TwoFeatures:
    return two_feature_data(lab, default, two_classes, n, SETS)


def ask_cost(lab: Experiment) -> float:
    hint = msg("A small C gives a wide margin by letting samples into it. At ∞, the hard margin, none may enter.")
    return lab.scale("C", COST, COSTS, 10, help=hint)


def ask_machine(lab: Experiment, default: str) -> SVM:
    kernel = lab.choice("kernel", msg("Kernel"), KERNELS, default)
    C = ask_cost(lab)
    if kernel == "linear":
        return SVM(kernel, C)
    if kernel == "poly":
        degree = lab.slider("degree", msg("Degree p"), 1, 5, 2)
        homogeneous = lab.toggle("homogeneous", msg("Homogeneous: no constant"))
        return SVM(kernel, C, gamma=1, degree=degree, coef0=0 if homogeneous else 1)
    if kernel == "sigmoid":
        gamma = lab.scale("slope", msg("Slope γ"), GAMMAS, 0.3)
        return SVM(kernel, C, gamma, coef0=lab.slider("offset", msg("Offset r"), -3.0, 1.0, -1.0, 0.5))
    hint = msg("The larger γ is, the sooner a sample's influence fades with distance.")
    return SVM(kernel, C, lab.scale("gamma", msg("Narrowness γ"), GAMMAS, 0.3, help=hint))


def unfinished(model: SVM) -> str | None:
    if model.converged_:
        return None
    return msg(
        "The solver was stopped after {n:,} steps, so this is not yet the optimum. A smaller C is quicker.",
        n=model.n_iter_,
    )


def outcome(result: Trained, width: str | None = None) -> str:
    """The finding on a two-class machine."""
    if result.is_flat:
        negative, positive = result.model.classes_
        width = msg(
            "No boundary lowers the cost here, so w is 0 and there is no margin. Every sample gets g(x) = {g} and "
            "goes to class {name}.",
            g=number(result.g[0]),
            name=positive if result.g[0] > 0 else negative,
        )
    support = msg("Of the {n} samples, {support} are support vectors.", support=result.support_vectors, n=result.n)
    errors = plural("{n} sample is misclassified.", "{n} samples are misclassified.", result.errors)
    if not result.errors:
        errors = msg("No sample is misclassified.")
    return sentences(unfinished(result.model), width, support, errors)


def place(margin: float, is_wrong: bool) -> str:
    if is_wrong:
        return msg("On the wrong side")
    if margin < 0.999:
        return msg("Inside the margin")
    if margin > 1.001:
        return msg("Outside the margin")
    return msg("On the edge of the margin")


def show_multipliers(lab: Experiment, result: Trained) -> None:
    lab.caption(result.sample.origin)
    headlines: dict[str, str] = {}
    has_width = math.isfinite(result.width) and result.model.kernel != "sigmoid"  # a sigmoid's space has no lengths
    if has_width and result.converged:
        headlines[msg("Margin width")] = number(result.width)
    headlines[msg("Bias b")] = number(result.b)
    headlines[msg("Dual objective W")] = number(result.objective)
    headlines[msg("Solver steps")] = f"{result.steps:,}"
    lab.figures(headlines)

    shown = (-result.margins.round(3)).argsort(kind="stable")[:MOST_ROWS]  # those on the margin first
    rows = result.rows[shown]
    sample = msg("Sample")
    columns: dict[str, object] = {
        sample: result.support[shown],
        **dict(zip(result.sample.axes, result.sample.X[rows].T, strict=True)),
        "y": result.y[rows].astype(int),
        "α": result.alpha[shown],
        "y g(x)": result.margins[shown],
    }
    if not result.is_flat:
        columns[msg("Lies")] = list(map(place, result.margins[shown], result.wrong[rows]))
    title = msg("The support vectors")
    if result.support_vectors > MOST_ROWS:
        title = msg(
            "The support vectors: {shown} of {n}. The data download has every α.",
            shown=MOST_ROWS,
            n=result.support_vectors,
        )
    lab.table(columns, title, {sample: "d", "y": "+d", "α": ".4g", "*": ".3f"}, result.wrong[rows])


def margin(lab: Experiment) -> None:
    data = ask_data(lab, "separable")
    C = ask_cost(lab)
    with lab.more(msg("Worked examples")):
        lab.preset(msg("Set A, hard margin"), data="set_a", C=math.inf)
        lab.preset(msg("Set B, C = 100"), data="set_b", C=100)
    result = lab.run(study.train, data=data, machine=SVM("linear", C))
    lab.draw(figures.machine, result=result)
    if result.is_flat:
        to_try = msg("open the tab “Kernels” with these data, where the boundary can bend.")
    else:
        to_try = msg("move C. What happens to the margin, and to the number of support vectors?")
    width = msg("The margin is {width} wide.", width=number(result.width, 3))
    lab.finding(outcome(result, width if result.converged else None), to_try)
    show_multipliers(lab, result)
    working.margin(lab, result)
    lab.code(SMO, (weights, smo.bias, objective_and_width), data=result.frame)


def kernels(lab: Experiment) -> None:
    data = ask_data(lab, "moons")
    machine = ask_machine(lab, "rbf")
    with lab.more(msg("Worked examples")):
        lab.preset(msg("Set C, (x·z + 1)², C = 100"), data="set_c", kernel="poly", degree=2, homogeneous=0, C=100)
        lab.preset(msg("Rings, (x·z)²"), data="rings", kernel="poly", degree=2, homogeneous=1, C=10)
    result = lab.run(study.train, data=data, machine=machine)
    lab.draw(figures.machine, result=result)
    lab.finding(outcome(result), KERNEL_HINTS[machine.kernel])
    show_multipliers(lab, result)
    working.kernels(lab, result)
    decision = weights if machine.kernel == "linear" else decision_function
    lab.code((FUNCTIONS[machine.kernel], decision), SMO, smo.bias, data=result.frame)


def steps(lab: Experiment) -> None:
    data = ask_data(lab, "moons", n=20)
    machine = ask_machine(lab, "rbf")
    run = lab.run(study.climb, data=data, machine=machine)
    last = len(run.objectives) - 1
    step = lab.run(study.step_of, run=run, step=lab.stepper(msg("Step"), last, 6))
    lab.draw(figures.smo_step, run=run, step=step)
    if step.number:
        where = msg("This is step {step} of {total:,}.", step=step.number, total=run.steps)
    else:
        where = msg("Every multiplier starts at 0. The first step is as follows.")
    changes = [
        msg(
            "The multiplier of sample {number} goes from {before} to {after}.",
            number=sample,
            before=number(before, 3),
            after=number(after, 3),
        )
        for sample, before, after in zip(step.pair, step.before, step.after, strict=True)
    ]
    bound = msg("A bound, 0 or C, ends the move.") if step.stopped_by_bound else None
    if step.number < last:
        to_try = msg("press Next. Larger markers have larger multipliers. Do any drop back to 0?")
    else:
        to_try = msg("change C. Does SMO need more steps, or fewer?")
    lab.finding(sentences(where, *changes, bound, unfinished(run.model)), to_try)
    covered = msg("The slider covers the first {n} steps.", n=last) if last < run.steps else None
    lab.caption(sentences(run.sample.origin, covered))
    working.smo_step(lab, run, step)
    lab.code(SMO, smo.curvature, smo.bias, FUNCTIONS[machine.kernel], data=run.sample.frame)


def votes(lab: Experiment) -> None:
    data = ask_data(lab, "blobs", two_classes=False)
    machine = ask_machine(lab, "linear")
    held = lab.run(study.tournament, data=data, machine=machine)
    across, up = held.reach
    with lab.side_by_side():
        x1 = lab.slider("x1", msg("New point, horizontal"), *across, 0.6, 0.1)
        x2 = lab.slider("x2", msg("New point, vertical"), *up, 0.3, 0.1)
    classes = held.model.classes_
    if len(classes) == 2:
        lab.preset(msg("Use three classes"), data="blobs")
        to_try = msg("press “Use three classes”. With two classes, there is only one machine to vote.")
    else:
        to_try = msg("move the new point across a boundary. Why does crossing some of them change nothing?")
    result = lab.run(study.vote, held=held, point=(x1, x2))
    lab.draw(figures.votes, held=held, result=result)
    counts = listed(msg("{n} for {name}", n=n, name=name) for name, n in zip(classes, result.votes, strict=True))
    lab.finding(
        sentences(
            unfinished(held.model),
            msg("The votes are {counts}, so the new point goes to **{name}**.", counts=counts, name=result.winner),
            msg("The largest sum of g in a class's favour settles the tie.") if result.tied else None,
            plural(
                "The vote misclassifies {n} training sample.",
                "The vote misclassifies {n} training samples.",
                held.errors,
            ),
        ),
        to_try,
    )
    lab.caption(held.sample.origin)
    ballots = result.ballots
    columns = {
        msg("Class −1"): [ballot.negative for ballot in ballots],
        msg("Class +1"): [ballot.positive for ballot in ballots],
        "g(x)": [ballot.g for ballot in ballots],
        msg("Vote"): [ballot.vote for ballot in ballots],
        msg("Support vectors"): [ballot.support_vectors for ballot in ballots],
    }
    for_winner = [ballot.vote == result.winner for ballot in ballots]
    lab.table(columns, msg("The machine for each pair"), {"g(x)": ".3f"}, for_winner)
    working.votes(lab, result)
    lab.code((two_class.tally, two_class.ranking), two_class.TwoClassMethod.fit, data=held.sample.frame)


def scaling(lab: Experiment) -> None:
    gamma = lab.scale("wine_gamma", msg("Narrowness γ of the Gaussian kernel"), study.GAMMAS, 1)
    result = lab.run(study.wine_trial, C=lab.scale("wine_C", COST, (0.1, 1, 10, 100), 1))
    lab.draw(figures.scaling, result=result, gamma=gamma)
    at = study.GAMMAS.index(gamma)
    unscaled, scaled = result.correct[:, at]
    widest = result.shares[0].argmax()
    lab.finding(
        msg(
            "At γ = {gamma}, {unscaled} of {n} test wines are right as measured, and {scaled} after scaling. Without "
            "scaling, “{feature}” alone makes up {share} of the squared distance.",
            gamma=number(gamma),
            unscaled=unscaled,
            n=result.tested,
            scaled=scaled,
            feature=feature_title("wine", result.features[widest]),
            share=percent(result.shares[0, widest]),
        ),
        to_try=msg("find the best γ for the wines as measured. Does it do as well as scaling?"),
    )
    lab.caption(sentences(credit("wine"), msg("The odd rows are for training, and the even rows for testing.")))
    columns = {
        msg("Features"): figures.SCALING_NAMES,
        msg("Correct"): result.correct[:, at],
        msg("Support vectors"): result.support_vectors[:, at],
        msg("Correct at the best γ"): result.correct.max(axis=1),
    }
    lab.table(columns)
    working.scaling(lab, result, gamma)
    lab.code((gaussian_kernel, study.wine_trial), data=lambda: load_dataset("wine"))


topic(
    "svm",
    msg(
        "Many lines can separate two classes. Which is safest? A support vector machine takes the one with the widest "
        "empty margin. Only the samples at its edge, the support vectors, decide where it lies. A kernel lets it bend."
    ),
    msg("Simulated points, three small sets to check by hand, two columns of a dataset, or points that you click in."),
    {
        "margin": (msg("The widest margin"), margin),
        "kernels": (msg("Kernels"), kernels),
        "steps": (msg("Step by step"), steps),
        "votes": (msg("Voting"), votes),
        "scaling": (msg("Why scale"), scaling),
    },
)
