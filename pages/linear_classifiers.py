"""Linear classifiers: the perceptron, least squares and the Widrow-Hoff rule."""

from prcore.classify import error_correction, least_squares, separability, widrow_hoff
from prcore.classify.linear import normalised
from prcore.classify.perceptron import batch_step, learn_in_batches, perceptron_criterion
from prcore.figures import linear_classifiers as figures
from prcore.figures.straight_lines import why_unseen
from prcore.notation import number, plain
from prcore.studies import linear_classifiers as study
from prcore.studies.corrections import Run, Step
from prcore.studies.linear_classifiers import Problem, Verdict
from prcore.text.lists import listed
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import about_data, two_feature_data
from ui.parts import linear_classifiers as working
from ui.parts.corrections import PERCEPTRON, ending, jump_note

OWN_SETS = {"ten": (msg("Ten points"), study.BY_HAND), "far": (msg("Separable, with a far group"), study.FAR_GROUP)}
MARGINS = {"ones": msg("All 1"), "balanced": "n / nᵢ", "own": msg("Your own")}
OUTCOMES = {
    "arrives": msg("The rule converges towards the least-squares weights."),
    "recovers": msg("The first steps are far too large, but the rule recovers."),
    "crawls": msg("The steps become small too soon, so the rule converges very slowly."),
    "blows up": msg("The first steps are so large that the weights diverge."),
}
STARTS = {"start1": msg("First w₁"), "start2": msg("First w₂"), "start_b": msg("First b")}
FIRST_RATES = (0.001, 0.01, 0.1, 0.3, 1, 3, 10)
MOST_BY_HAND = 30  # samples: so small a table keeps its order, as a lab manual works through it
ANY_WEIGHT = 1e40  # more than the units of any table need
SINGLE_RULE = (normalised, error_correction.perceptron_pass), (error_correction.keep_best, error_correction.learn)
BATCH_RULE = (normalised, batch_step), learn_in_batches


def ask_problem(lab: Experiment, default: str, id: str = "standardise", standardise: bool = False) -> Problem:
    n = 30 if default == "separable" else 60
    data = two_feature_data(lab, default, two_classes=True, n=n, extra=OWN_SETS)
    standardise = lab.toggle(id, msg("Standardise the features"), standardise)
    if lab.bundled:
        return lab.run(study.prepare, data=data, standardise=standardise)
    hint = msg("The rules learn badly if all of one class comes first. Turn this off to keep the table's order.")
    with about_data(lab):
        mixed = lab.toggle("mixed", msg("Mix the two classes"), len(data.load().y) > MOST_BY_HAND, help=hint)
    return lab.run(study.prepare, data=data, standardise=standardise, order="mixed" if mixed else "table")


def ask_run(lab: Experiment, problem: Problem) -> tuple[Run, bool]:
    """The perceptron's run, and whether it follows the batch rule."""
    rule = lab.choice("rule", msg("Correct for"), {"single": msg("One sample"), "batch": msg("A batch")})
    with lab.more():
        eta = lab.scale("rho", msg("Learning rate η"), (0.01, 0.1, 0.5, 1, 2), 1)
        passes = lab.scale("passes", msg("Limit on passes"), (1, 2, 5, 10, 20, 50, 100), 50)
        with lab.side_by_side():
            limit = 100.0 if lab.bundled else ANY_WEIGHT
            start = tuple(lab.number(id, label, -limit, limit, 0.0, 1.0) for id, label in STARTS.items())
    run = lab.run(study.train_perceptron, problem=problem, rule=rule, eta=eta, passes=passes, start=start)
    return run, rule == "batch"


def note_source(lab: Experiment, problem: Problem, verdict: Verdict, *more: str) -> None:
    lab.caption(sentences(problem.sample.origin, why_unseen(problem.sample, verdict.weights), *more))


def narrate(run: Run, step: Step, batch: bool) -> str:
    if step.number == 0:
        return msg(
            "The first weights get {errors} of {n} samples wrong. A sample with a·y = 0 counts as wrong.",
            errors=step.errors,
            n=len(run.Y),
        )
    if step.number == run.end:
        return ending(PERCEPTRON, run)
    if batch:
        cause = plural(
            "{n} sample is wrong, so it is added to the weights.",
            "{n} samples are wrong, so their sum is added to the weights.",
            len(step.samples),
        )
    elif step.scores_before[0] == 0:
        cause = msg("Sample {number} is on the boundary, so it is added to the weights.", number=step.samples[0])
    else:
        cause = msg("Sample {number} is on the wrong side, so it is added to the weights.", number=step.samples[0])
    where = msg(
        "This is correction {number} of {total:,}, in pass {in_pass}.",
        number=step.number,
        total=run.corrections,
        in_pass=step.in_pass,
    )
    return sentences(where, cause, msg("That leaves {n} wrong.", n=step.errors))


def perceptron(lab: Experiment) -> None:
    problem = ask_problem(lab, "separable")
    run, batch = ask_run(lab, problem)
    scene = lab.run(study.show_step, problem=problem, run=run, number=lab.stepper(msg("Step"), run.end, 4))
    step = scene.step
    lab.draw(figures.perceptron, problem=problem, scene=scene)
    if not run.converged:
        to_try = msg("open the tab “When no line fits” with these data, to see why the weights have not settled.")
    elif step.errors:
        to_try = msg("press Next until the weights reach the purple region, where nothing is wrong.")
    else:
        to_try = msg("change “Correct for”. Does the other rule need more corrections, or fewer?")
    lab.finding(narrate(run, step, batch), to_try)
    shading = msg(
        "Weight space has three axes, so its shading is a slice at the present bias. Deeper grey means more errors, "
        "and purple means none."
    )
    lab.caption(sentences(problem.sample.origin, why_unseen(problem.sample, step.after), shading, jump_note(run)))
    working.correction(lab, problem, step, batch)
    lab.code(*BATCH_RULE if batch else SINGLE_RULE, data=problem.frame)


def ask_weights(lab: Experiment, problem: Problem) -> tuple[float, ...]:
    """The weights for the reader's own table are typed, in steps that suit its units."""
    labels = {"w1": msg("Weight w₁"), "w2": msg("Weight w₂"), "b": msg("Bias b")}
    weights = []
    with about_data(lab):
        if lab.bundled:
            for id, first in zip(labels, (1.0, 1.0, -2.0), strict=True):
                weights.append(lab.slider(id, labels[id], -10.0, 10.0, first, 0.1))
            return tuple(weights)
        firsts = study.first_guess(problem)
        steps = (firsts[0] / 10, firsts[1] / 10, 0.1)
        with lab.about(str(problem.sample.axes)):
            for id, first, step in zip(labels, firsts, steps, strict=True):
                weights.append(lab.number(id, labels[id], -ANY_WEIGHT, ANY_WEIGHT, first, step))
    return tuple(weights)


def by_hand(lab: Experiment) -> None:
    problem = ask_problem(lab, "ten")
    verdict = lab.run(study.judge, problem=problem, weights=ask_weights(lab, problem))
    lab.draw(figures.by_hand, problem=problem, verdict=verdict)
    score = msg(
        "These weights get {errors} of {n} samples wrong, and the perceptron criterion is {criterion}.",
        errors=verdict.errors,
        n=problem.n,
        criterion=number(verdict.criterion),
    )
    on_the_line = msg("A sample with a·y = 0 counts as wrong, but adds nothing to the criterion.")
    lab.finding(
        sentences(score, on_the_line if 0 in verdict.margins else None),
        to_try=msg("get as many a·y above 0 as you can. Then halve all three numbers: does the line move?"),
    )
    note_source(lab, problem, verdict)
    working.sample_table(lab, problem, verdict)
    working.criterion(lab, problem, verdict)
    lab.code((normalised, perceptron_criterion), data=problem.frame)


def no_line(lab: Experiment) -> None:
    problem = ask_problem(lab, "overlapping")
    run, batch = ask_run(lab, problem)
    outcome = lab.run(study.explain, problem=problem, run=run)
    lab.draw(figures.pocket, problem=problem, run=run, outcome=outcome)
    to_try = msg("open “More settings”, and change the limit on passes. Which line keeps moving?")
    if not outcome.proof.separable:
        reason = msg(
            "More passes cannot make it stop: no line gets all of samples {samples} right.",
            samples=listed(outcome.proof.samples),
        )
    elif run.converged:
        reason = msg("These classes can be separated.")
        to_try = msg("choose Overlapping or XOR under “Data”, where no line fits.")
        if not lab.bundled:
            to_try = msg("choose other columns or classes. Does a line still fit?")
    else:
        reason = msg("These classes can be separated, so enough passes would get there.")
    lab.finding(sentences(ending(PERCEPTRON, run), reason), to_try)
    note_source(lab, problem, outcome.kept)
    working.pocket(lab, problem, run, outcome.proof)
    lab.code(*BATCH_RULE if batch else SINGLE_RULE, separability.widest_gap, data=problem.frame)


def squares(lab: Experiment) -> None:
    problem = ask_problem(lab, "far")
    kind = lab.choice("margins", msg("Margin vector t"), MARGINS)
    first, second = map(plain, problem.sample.present)
    label = msg("Margin for {second}, with 1 for {first}", first=first, second=second)
    ratio = lab.slider("ratio", label, 0.1, 5.0, 1.5, 0.1) if kind == "own" else 1
    result = lab.run(study.least_squares, problem=problem, kind=kind, ratio=ratio)
    lab.draw(figures.least_squares, problem=problem, result=result)
    score = msg(
        "Least squares gets {errors} of {n} samples wrong, with a squared error of {squared}.",
        errors=result.fit.errors,
        n=problem.n,
        squared=number(result.squared_error),
    )
    remark = msg("Yet the dashed line gets none wrong: least squares also penalises samples far on the right side.")
    if kind == "own":
        to_try = msg("move the margin for {name}. Which way does the line move?", name=second)
    else:
        to_try = msg("choose “Your own” margins. Can you make least squares get fewer samples wrong?")
    lab.finding(sentences(score, remark if result.fit.errors and result.proof.separable else None), to_try)
    note_source(lab, problem, result.fit)
    working.least_squares(lab, problem, result)
    method = (normalised, least_squares.pseudo_inverse_weights)
    lab.code(method, least_squares.margin_vector, data=problem.frame)


def widrow(lab: Experiment) -> None:
    problem = ask_problem(lab, "overlapping", "scaled", True)
    rates = FIRST_RATES if lab.bundled else (*study.small_rates(problem, below=FIRST_RATES[0]), *FIRST_RATES)
    eta = lab.scale("first_rho", msg("η, for a learning rate of η/m"), rates, 1)
    descent = lab.run(study.widrow_hoff, problem=problem, eta=eta)
    snapshot = lab.stepper(msg("Snapshot"), len(descent.gaps) - 1, 4, "snapshot")
    update = lab.run(study.next_update, problem=problem, descent=descent, snapshot=snapshot)
    lab.draw(figures.widrow_hoff, problem=problem, descent=descent, update=update)
    lab.finding(
        sentences(
            OUTCOMES[descent.outcome],
            plural(
                "After {n:,} update the gap is {gap}.",
                "After {n:,} updates the gap is {gap}.",
                descent.updates,
                gap=number(descent.gap, 2),
            ),
            msg("The picture is from just before update {m:,}, with {n} wrong.", m=update.number, n=update.now.errors),
        ),
        to_try=msg("choose Iris, without standardising. Then lower η until it no longer diverges. Does it converge?"),
        with_table=msg("turn off standardising. Is there a value of η for which the rule still converges?"),
    )
    gap = msg(
        "Each method scores a sample by g(x) = w·x + b. The gap is the root mean square, over the samples, of the "
        "difference between their scores."
    )
    note_source(lab, problem, update.now, gap)
    working.widrow_hoff(lab, problem, descent, update)
    lab.code((widrow_hoff.widrow_hoff_step, widrow_hoff.update), normalised, data=problem.frame)


topic(
    "linear_classifiers",
    msg(
        "How can a machine find a line between two classes? The perceptron moves its line at each mistake. Least "
        "squares solves for a line in one step, and the Widrow-Hoff rule approaches that same line in many small ones."
    ),
    msg("Simulated points, two columns of a table, or points that you click in."),
    {
        "perceptron": (msg("Perceptron"), perceptron),
        "samples": (msg("Set the line by hand"), by_hand),
        "pocket": (msg("When no line fits"), no_line),
        "squares": (msg("Least squares"), squares),
        "widrow": (msg("Widrow-Hoff"), widrow),
    },
)
