"""AdaBoost: many weak learners make a strong one."""

import numpy as np

from prcore.charts import Axis
from prcore.classify import adaboost
from prcore.classify.tree.structure import Tree
from prcore.errors import InputError
from prcore.figures.plane import plane
from prcore.notation import count, number, percent, tex
from prcore.studies import adaboost as study
from prcore.studies.adaboost import Boosted, Networks, Round
from prcore.studies.holdout import source_titles
from ui import charts
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import two_feature_data

TWO_CLASS_SOURCES = source_titles("rings", "moons", "overlapping", "xor", "breast_cancer")
SOURCES = TWO_CLASS_SOURCES | source_titles("blobs", "wine")
MARKER_AREA = 60  # pixels, for a sample of average weight


def ask_networks(lab: Experiment) -> Networks:
    hidden = lab.slider("hidden", "Hidden units in each network", 1, 5, Networks.hidden)
    return Networks(
        hidden, lab.scale("epochs", "Epochs for each network", (5, 10, 20, 50), Networks.epochs), lab.seed()
    )


def show_start(lab: Experiment, run: Boosted, to_try: str) -> None:
    (x, y), n = run.sample.X.T, len(run.sample.y)
    samples = charts.points(x, y, run.sample.y, MARKER_AREA)
    lab.chart(plane(run.sample, samples, title="Before the first round", alt="The samples, all of the same weight."))
    lab.caption(run.sample.origin)
    lab.finding(f"No learner has been trained yet, and each of the {n} samples weighs {number(1 / n, 3)}.", to_try)
    lab.working("The weights $w_i$ of the $n$ samples start equal.", r"w_i = \frac{1}{n}", rf"w_i = \frac{{1}}{{{n}}}")
    lab.code(adaboost, data=run.sample.frame)


def show_round(lab: Experiment, run: Boosted, to_try: str) -> None:
    if run.says[0] == 0:
        raise InputError("No weak learner does better than chance here, so boosting cannot start. Change the data.")
    rounds = len(run.says)
    t = lab.stepper("Round", rounds, 10)
    if t == 0:
        show_start(lab, run, to_try)
        return
    now = lab.run(study.after_round, run=run, t=t)
    (x, y), classes, learner = run.sample.X.T, run.sample.y, run.model.learners_[t - 1]
    sizes = (MARKER_AREA * len(x) * now.weights).clip(3, 900)
    tips = [f"Sample {i}: weight {weight:.3g}" for i, weight in enumerate(now.weights, 1)]
    lab.chart(
        plane(
            run.sample,
            charts.regions(now.weak),
            charts.points(x, y, classes, sizes, 0.75, tips),
            title=f"Weak learner {t}, with weights as sizes",
            alt=f"The regions of weak learner {t}. Each sample's marker has an area in proportion to its weight.",
        ),
        plane(
            run.sample,
            charts.regions(now.strong),
            charts.points(x, y, classes, 35),
            charts.rings(x[now.vote_missed], y[now.vote_missed], "Still wrong", 150),
            title=f"The vote of {count(t, 'learner')}",
            alt=f"The regions of the weighted vote after round {t}, with its mistakes ringed.",
        ),
    )
    one_colour = np.ptp(now.weak.values) == 0
    lab.caption(run.sample.origin + " A learner of one colour still helps: it tilts the whole vote." * bool(one_colour))
    asks = ""
    if one_colour:
        asks = f" says {run.sample.classes[now.weak.values[0, 0]]} everywhere,"
    elif isinstance(learner, Tree):
        asks = f" cuts {run.sample.axes[learner.feature[0]]} at {number(learner.threshold[0])},"
    ending = ""
    if t == rounds and run.model.converged_:
        ending = " Boosting stops: " + (
            "no further learner beat chance." if now.missed.any() else "this one is perfect."
        )
    lab.finding(
        f"Round {t}: the learner{asks} errs on {percent(run.errors[t - 1])} of the weight and gets a say of "
        f"{number(run.says[t - 1], 3)}. The vote now has {now.vote_missed.sum()} of {len(x)} samples wrong.{ending}",
        to_try=to_try,
    )
    explain_round(lab, run, now, t)
    lab.code(adaboost, data=lambda: run.sample.frame().assign(Weight=now.weights, Vote=now.scores))


def explain_round(lab: Experiment, run: Boosted, now: Round, t: int) -> None:
    error, say, (minus, plus) = run.errors[t - 1], run.says[t - 1], run.model.classes_
    capped = max(error, adaboost.LEAST_ERROR)
    lab.working(
        "Each sample has a weight $w_i$. The weights start equal, and always sum to 1. The learner's error "
        rf"$\varepsilon$ is the weight of its mistakes: here, of {count(int(now.missed.sum()), 'sample')}. "
        r"The smaller the error, the larger its say $\alpha$."
        + " A perfect learner's say would be infinite, so a tiny error stands in for 0."
        * (not now.missed.any()),
        r"\varepsilon = \sum_{\text{mistakes}} w_i, \qquad "
        r"\alpha = \tfrac{1}{2} \ln \frac{1 - \varepsilon}{\varepsilon}",
        rf"\alpha = \tfrac{{1}}{{2}} \ln \frac{{1 - {tex(capped)}}}{{{tex(capped)}}} = {tex(say)}",
    )
    total = error * np.exp(say) + (1 - error) * np.exp(-say)
    examples = [np.flatnonzero(kind)[now.weights[kind].argmax()] for kind in (now.missed, ~now.missed) if kind.any()]
    lab.working(
        f"Write $y_i$ for a sample's class and $h(x_i)$ for the learner's answer, as −1 for {minus} and +1 for {plus}. "
        "Mistakes grow heavier and the rest lighter. Dividing by $Z$ brings the sum back to 1.",
        r"w_i \leftarrow \frac{w_i\, e^{-\alpha\, y_i\, h(x_i)}}{Z}",
        *(
            rf"\text{{{'wrong' if now.missed[i] else 'right'}: }} w_{{{i + 1}}} \leftarrow \frac{{{tex(now.weights[i])}"
            rf"\, e^{{{tex(say if now.missed[i] else -say)}}}}}{{{tex(total)}}} = {tex(now.next_weights[i])}"
            for i in examples
        ),
    )
    terms = [f"{term:+.3f}" for term in run.says[:t] * run.answers[:t, 0]]
    terms = terms if t <= 6 else [*terms[:4], r"+ \dots", terms[-1]]
    lab.working(
        f"The strong classifier adds up the answers, each times its say, and decides for {plus} if the sum is above 0. "
        f"Here is sample 1, of class {run.sample.y[0]}.",
        r"g(x) = \sum_{t} \alpha_t\, h_t(x)",
        f"g(x) = {' '.join(terms)} = {now.scores[0]:.3f}",
    )


def stumps(lab: Experiment) -> None:
    run = lab.run(study.boost, data=two_feature_data(lab, "rings", two_classes=True, n=120))
    show_round(lab, run, "go back to round 0 and step on. Which samples grow heavy?")


def networks(lab: Experiment) -> None:
    data = two_feature_data(lab, "rings", two_classes=True, n=120)
    with lab.more("The networks"), lab.behind_button("Train"):
        weak = ask_networks(lab)
    run = lab.run_slow("Boosting networks", study.boost, data=data, networks=weak)
    show_round(lab, run, "choose XOR, where stumps fail. Each network learns from samples drawn by their weights.")


def curves(lab: Experiment) -> None:
    with lab.behind_button("Boost"):
        source = lab.choice("source", "Data", TWO_CLASS_SOURCES)
        rounds = lab.scale("rounds", "Rounds of stumps", (10, 30, 100, 300, 1000), 100)
        noise = lab.slider("noise", "Training labels flipped (%)", 0, 30, 0, 5) / 100
        seed = lab.seed()
    result = lab.run_slow("Boosting", study.error_curves, source=source, rounds=rounds, noise=noise, seed=seed)
    t, test = np.arange(1, len(result.bound) + 1), result.test_errors
    lab.chart(
        charts.plot(
            charts.points(t, result.weak_errors, size=12, opacity=0.45, name="Stump's weighted error"),
            charts.line(t, result.bound, dashed=True, width=1.5, name="Bound on training error"),
            charts.lines(t, {"Training error": result.training_errors, "Test error": test}),
            x=Axis("Round (log scale)", (1, max(2, len(t))), log=True, format="d"),
            y=Axis("Error", (0, 1), format="~%"),
            alt="The vote's training and test errors by round, with each stump's error and the bound.",
            height=340,
        )
    )
    lab.caption(result.split.origin)
    flipped = f" The {result.flipped} flipped labels end with {percent(result.flipped_weight[-1], 0)} of the weight."
    lab.finding(
        f"The stumps err on {percent(result.weak_errors.mean(), 0)} of the weight on average. After "
        f"{count(len(t), 'round')} their vote errs on {percent(result.training_errors[-1])} in training and "
        f"{percent(test[-1])} in the test, which was lowest at round {test.argmin() + 1} ({percent(test.min())})."
        + flipped
        * bool(result.flipped),
        to_try="flip 20% of the labels and boost for 1,000 rounds. Does the test error keep falling?",
    )
    factors = [rf"2\sqrt{{{tex(error, 3)} \times {tex(1 - error, 3)}}}" for error in result.weak_errors[:2]]
    lab.working(
        r"The weighted error $\varepsilon_t$ is the weight of the samples that stump $t$ gets wrong. If it is under "
        "one half, the stump multiplies a bound on the training error by less than 1."
        "  The bound promises nothing about the test error.",
        r"\text{training error} \le \prod_{t} 2\sqrt{\varepsilon_t\,(1 - \varepsilon_t)}",
        rf"{tex(result.training_errors[-1])} \le "
        + r" \times ".join(factors + [r"\dots"] * (len(t) > 2))
        + f" = {tex(result.bound[-1])}",
    )
    lab.code(adaboost, data=result.split.frame)


def compare(lab: Experiment) -> None:
    with lab.behind_button("Compare"):
        source, weak = lab.choice("source", "Data", SOURCES), ask_networks(lab)
    result = lab.run_slow("Boosting", study.compare_sizes, source=source, networks=weak, seed=weak.seed)
    table = result.table.assign(**{"Time (ms)": 1000 * result.seconds})
    kinds = dict(list(table.groupby("Learner", sort=False)))
    sizes, learners = Axis("Weak learners", (3, 32), ticks=study.SIZES), table["Learner"].to_numpy()
    lab.chart(
        charts.plot(
            charts.line(table["Asked for"], table["Strong error"], learners, dots=True, name="Strong"),
            charts.line(table["Asked for"], table["Mean weak error"], learners, dashed=True, name="Mean weak"),
            x=sizes,
            y=Axis("Test error", format="~%", zero=True),
            alt="The test error of the vote, and the mean test error of its members, against their number.",
            height=330,
        ),
        charts.plot(
            charts.line(table["Asked for"], table["Time (ms)"], learners, dots=True),
            x=sizes,
            y=Axis("Training time (ms)", zero=True),
            alt="The time taken to train, against the number of weak learners.",
            height=330,
        ),
    )
    lab.caption(result.split.origin)
    last = {kind: rows.iloc[-1] for kind, rows in kinds.items()}
    lab.finding(
        " ".join(
            f"Alone, a {kind.lower()[:-1]} errs on {percent(row['Mean weak error'])} of the test samples on average; "
            f"the vote of {row['Used']} errs on {percent(row['Strong error'])}."
            for kind, row in last.items()
        ),
        to_try="give each network 5 hidden units. How much do better learners gain from the vote?",
    )
    formats = dict.fromkeys(("Strong error", "Mean weak error", "Mean weighted error"), ".1%") | {"Time (ms)": ".1f"}
    lab.table(table, "Boosting uses fewer learners if one is perfect, or none beats chance", formats)
    k, error = len(set(result.split.y)), max(last["Stumps"]["Mean weighted error"], adaboost.LEAST_ERROR)
    lab.working(
        "The strong error is the vote's, and a weak error is one learner's, both on the test samples. A learner's say "
        r"$\alpha$ comes from its weighted error $\varepsilon$ in training. With $k$ classes, guessing errs on "
        "$1 - 1/k$ and gets no say. Here is a stump of average error.",
        r"\alpha = \tfrac{1}{2} \ln \frac{1 - \varepsilon}{\varepsilon} + \tfrac{1}{2} \ln (k - 1)",
        rf"\alpha = \tfrac{{1}}{{2}} \ln \frac{{{tex(1 - error)}}}{{{tex(error)}}} + \tfrac{{1}}{{2}} \ln {k - 1}"
        f" = {tex(adaboost.say_of(error, k))}",
    )
    lab.code(adaboost, study.booster, data=result.split.frame)


topic(
    "adaboost",
    "A weak learner, such as a stump (a tree with one question), is only a little better than guessing. Can many make "
    "a strong one? AdaBoost trains them in turn, makes each attend to the mistakes of the last, and lets them vote.",
    "Simulated points, bundled tables or your own clicks. Each tab names its source.",
    {
        "stumps": ("Round by round", stumps),
        "networks": ("Boosting networks", networks),
        "curves": ("Error curves", curves),
        "compare": ("How many learners?", compare),
    },
)
