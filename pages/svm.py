"""Support vector machines: the widest margin, kernels, SMO, voting and scaling."""

import math

from prcore.classify import smo, two_class
from prcore.classify.kernels import FUNCTIONS, gaussian_kernel
from prcore.classify.svm import SVM, decision_function, objective_and_width, weights
from prcore.figures import svm as figures
from prcore.notation import number, percent, plain
from prcore.studies import one_line, voting, why_scale
from prcore.studies import svm as study
from prcore.studies.plane import round_steps
from prcore.studies.two_classes import StandardColumns
from prcore.studies.two_features import TableColumns, TwoFeatures
from prcore.studies.voting import Tournament
from prcore.text.lists import listed
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import Needs, about_data, many_feature_data, two_feature_data
from ui.parts import svm as working
from ui.parts.own_units import ask_point, ask_to_standardise
from ui.parts.svm_results import outcome, show_multipliers, unfinished

SETS = {
    "gap": (msg("Twelve points with a wide gap"), study.SET_GAP),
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
SAMPLES_USED = {
    "all": msg("All the samples"),
    "support": msg("Only the support vectors"),
    "others": msg("All but the support vectors"),
}
SMO = (smo.choose_pair, smo.smo)


def ask_data(lab: Experiment, default: str, two_classes: bool = True, n: int = 60) -> TwoFeatures:
    data = two_feature_data(lab, default, two_classes, n, SETS)
    if isinstance(data, TableColumns):
        return ask_to_standardise(lab, data, usually=not study.suits_a_margin(data.sample))
    return data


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


def margin(lab: Experiment) -> None:
    data = ask_data(lab, "separable")
    C = ask_cost(lab)
    used = lab.choice("train_on", msg("Train on"), SAMPLES_USED)
    with lab.more(msg("Worked examples")):
        lab.preset(msg("Set A, hard margin"), data="set_a", C=math.inf, train_on="all")
        lab.preset(msg("Set B, C = 100"), data="set_b", C=100, train_on="all")
    machine = SVM("linear", C)
    result = lab.run(study.train, data=data, machine=machine)
    if used != "all":
        only = result.support.tolist() if used == "support" else result.others
        result = lab.run(study.train, data=data, machine=machine, only=only)
    lab.draw(figures.machine, result=result)
    if result.is_flat:
        to_try = msg("open the tab “Kernels” with these data, where the boundary can bend.")
    else:
        to_try = msg("move C. What happens to the margin, and to the number of support vectors?")
    width = msg("The margin is {width} wide.", width=number(result.width, 3))
    lab.finding(outcome(result, width if result.converged else None), to_try)
    show_multipliers(lab, result)
    working.margin(lab, data, result)
    lab.code(SMO, (weights, smo.bias, objective_and_width), data=result.frame)


def own_line(lab: Experiment) -> None:
    widest = lab.run(one_line.widest_line, data=ask_data(lab, "gap"))
    angle = lab.slider("line_angle", msg("Angle of the line (degrees)"), 0, 180, 100)
    hint = msg("At 0, the line is halfway between the classes. At 1, it has moved by the radius of the data.")
    shift = lab.slider("shift", msg("Move the line sideways"), -1.0, 1.0, 0.0, 0.02, help=hint)
    if widest.angle is not None:
        lab.preset(msg("Turn to the widest margin"), line_angle=round(widest.angle), shift=0)
    line = lab.run(one_line.place_line, widest=widest, angle=angle, shift=shift)
    lab.draw(figures.one_line, widest=widest, line=line)
    if line.errors:
        happened = plural(
            "{n} sample is not on its own side, so this line has no margin.",
            "{n} samples are not on their own side, so this line has no margin.",
            line.errors,
        )
    else:
        happened = msg(
            "The nearest sample is {distance} from the line, so the margin is {width} wide.",
            distance=number(line.distance, 3),
            width=number(line.width, 3),
        )
    if widest.width is None:
        best = msg("No line was found that separates these classes.")
        to_try = msg("open the tab “The widest margin”, where samples may enter the margin at a cost.")
    else:
        best = msg("The widest possible is {width}.", width=number(widest.width, 3))
        to_try = msg("turn the line until its margin is as wide as it can be. Which samples touch its edges?")
    lab.finding(sentences(happened, best), to_try)
    lab.caption(widest.sample.origin)
    working.one_line(lab, widest, line)
    lab.code(one_line.place_line, data=widest.sample.frame)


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


def ask_new_point(lab: Experiment, data: TwoFeatures, held: Tournament) -> tuple[float, float]:
    """A table's point is typed in the table's own units."""
    if isinstance(data, StandardColumns):
        measured = data.measured
        return data.to_standard(ask_point(lab, measured, measured.window, voting.middle_of(measured)))
    if isinstance(data, TableColumns):
        return ask_point(lab, data.sample, held.reach, voting.middle_of(data.sample))
    across, up = held.reach
    step = min(0.1, float(round_steps(held.sample.X).min()))
    with lab.side_by_side(), about_data(lab):
        x1 = lab.slider("x1", msg("New point, horizontal"), *across, 0.6, step)
        x2 = lab.slider("x2", msg("New point, vertical"), *up, 0.3, step)
    return x1, x2


def votes(lab: Experiment) -> None:
    data = ask_data(lab, "blobs", two_classes=False)
    machine = ask_machine(lab, "linear")
    held = lab.run(voting.tournament, data=data, machine=machine)
    point = ask_new_point(lab, data, held)
    classes = held.model.classes_
    if len(classes) == 2 and not lab.bundled:
        to_try = msg("move the new point across the boundary. With two classes, there is only one machine to vote.")
    elif len(classes) == 2:
        lab.preset(msg("Use three classes"), data="blobs")
        to_try = msg("press “Use three classes”. With two classes, there is only one machine to vote.")
    else:
        to_try = msg("move the new point across a boundary. Why does crossing some of them change nothing?")
    result = lab.run(voting.vote, held=held, point=point)
    lab.draw(figures.votes, held=held, result=result)
    winner = plain(result.winner)
    counts = listed(msg("{n} for {name}", n=n, name=plain(name)) for name, n in zip(classes, result.votes, strict=True))
    lab.finding(
        sentences(
            unfinished(held.model),
            msg("The votes are {counts}, so the new point goes to **{name}**.", counts=counts, name=winner),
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
    voting_steps = (two_class.pairs_of, two_class.against_later, two_class.tally, two_class.ranking)
    lab.code(voting_steps, SVM._fit_pairs, data=held.sample.frame)


def scaling(lab: Experiment) -> None:
    data = many_feature_data(lab, ["wine"], Needs(most_rows=600))
    gamma = lab.scale("wine_gamma", msg("Narrowness γ of the Gaussian kernel"), why_scale.GAMMAS, 1)
    C = lab.scale("wine_C", COST, (0.1, 1, 10, 100), 1)
    result = lab.run_slow(msg("Training and testing"), why_scale.scaling_trial, data=data, C=C)
    lab.draw(figures.scaling, result=result, gamma=gamma)
    at = why_scale.GAMMAS.index(gamma)
    unscaled, scaled = result.correct[:, at]
    widest = result.shares[0].argmax()
    lab.finding(
        msg(
            "At γ = {gamma}, {unscaled} of {n} test samples are right as measured, and {scaled} after scaling. "
            "Without scaling, “{feature}” alone makes up {share} of the squared distance.",
            gamma=number(gamma),
            unscaled=unscaled,
            n=result.tested,
            scaled=scaled,
            feature=plain(result.titles[widest]),
            share=percent(result.shares[0, widest]),
        ),
        to_try=msg("find the best γ for the features as measured. Does it do as well as scaling?"),
    )
    lab.caption(sentences(data.origin, msg("Every other row of each class is for training, and the rest for testing.")))
    columns = {
        msg("Features"): figures.SCALING_NAMES,
        msg("Correct"): result.correct[:, at],
        msg("Support vectors"): result.support_vectors[:, at],
        msg("Correct at the best γ"): result.correct.max(axis=1),
    }
    lab.table(columns)
    working.scaling(lab, result, gamma)
    lab.code((gaussian_kernel, why_scale.scaling_trial), data=data.frame)


topic(
    "svm",
    msg(
        "Many lines can separate two classes. Which is safest? A support vector machine takes the one with the widest "
        "empty margin. Only the samples at its edge, the support vectors, decide where it lies. A kernel lets it bend."
    ),
    msg("Simulated points, small sets to check by hand, columns of a dataset, or your own points or table."),
    {
        "margin": (msg("The widest margin"), margin),
        "line": (msg("Place a line yourself"), own_line),
        "kernels": (msg("Kernels"), kernels),
        "steps": (msg("Step by step"), steps),
        "votes": (msg("Voting"), votes),
        "scaling": (msg("Why scale"), scaling),
    },
)
