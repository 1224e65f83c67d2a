"""AdaBoost: the weight of a learner's vote, and the samples' next weights."""

import numpy as np

from prcore import charts
from prcore.charts import Axis
from prcore.classify.adaboost import reweigh, vote_weight, weighted_error
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.figures.adaboost import weighted_samples
from prcore.studies.adaboost import after_round, boost
from prcore.studies.two_features import Preset
from prcore.text.messages import msg, sentences
from prcore.validation import Array

RINGS = Preset("rings", 120)
ROUND = 4


def weight_of_a_stump() -> Scene:
    run = boost(RINGS)
    error = float(run.errors[ROUND - 1])
    errors = np.linspace(0.02, 0.6, 59)
    curve = [vote_weight(each) for each in errors]

    def draw(alpha: float, title: str) -> Chart:
        return charts.plot(
            charts.line(errors, curve, name=msg("Vote weight for two classes")),
            charts.rings(error, alpha, msg("Stump {t}", t=ROUND)),
            x=Axis(msg("Weighted error ε"), (0, 0.6), format="%"),
            y=Axis(msg("Vote weight α"), (min(0, alpha) - 0.1, max(2, alpha) + 0.1)),
            alt=msg("A learner's vote weight against its weighted error. A right answer lies on the curve."),
            title=title,
        )

    return Scene((error, 2), draw, run.sample.origin)


def without_the_limit(error: float, c: int) -> float:
    return np.log((1 - error) / error * (c - 1)) / 2


VOTE_WEIGHT = Exercise(
    id="vote_weight",
    title=msg("The vote weight"),
    step=vote_weight,
    task=msg(
        r"A learner with the weighted error $\varepsilon > 0$ on $c$ classes gets the vote weight "
        r"$\alpha = \frac12 \ln \frac{1 - \varepsilon}{\varepsilon} + \frac12 \ln (c - 1)$. Guessing has the error "
        r"$1 - 1/c$. Return 0 for a learner that is no better than that."
    ),
    hints=(
        msg("`np.log` is the natural logarithm. For two classes the second term is 0."),
        msg("First compare `error` with `1 - 1 / c`, and return 0 if it is not smaller."),
    ),
    by_hand=(0.2, 2),
    larger=lambda rng: (rng.uniform(0.05, 0.45), int(rng.integers(3, 7))),
    edges={
        msg("Worse than guessing"): (0.7, 2),
        msg("Wrong half of the time, with four classes"): (0.5, 4),
    },
    mistakes=(
        Mistake("half", msg(r"Multiply the logarithms by $\frac12$."), lambda error, c: 2 * vote_weight(error, c)),
        Mistake(
            "two_classes",
            msg(r"Add $\frac12 \ln (c - 1)$: with more classes, the same error is more of an achievement."),
            lambda error, c: vote_weight(error, 2),
        ),
        Mistake("negative", msg("This learner is no better than guessing, so return 0."), without_the_limit),
    ),
    make_scene=weight_of_a_stump,
)


def a_round(rng: np.random.Generator, n: int = 20) -> Arguments:
    weights = rng.dirichlet(np.full(n, 4))
    wrong = rng.permutation(n) < n // 5
    return weights, wrong, vote_weight(weighted_error(weights, wrong))


def weights_on_rings() -> Scene:
    run = boost(RINGS)
    now = after_round(run, ROUND)
    sizes = msg("The area of each marker shows the sample's weight after round {t}.", t=ROUND)
    return Scene(
        (now.weights, now.missed, now.alpha),
        lambda weights, title: weighted_samples(run, now, weights, title),
        sentences(run.sample.origin, sizes),
    )


def not_normalised(weights: Array, wrong: Array, alpha: float) -> Array:
    return weights * np.exp(np.where(wrong, alpha, -alpha))


REWEIGHTING = Exercise(
    id="reweighting",
    title=msg("The next weights"),
    step=reweigh,
    task=msg(
        r"Multiply the weight $w_i$ of each misclassified sample by $e^{\alpha}$, and every other weight by "
        r"$e^{-\alpha}$. Then divide them all by their sum $Z$. In the small example, $e^{\alpha} = 2$."
    ),
    hints=(
        msg("`np.where(wrong, a, b)` gives `a` for each misclassified sample, and `b` for the others."),
        msg("Take the sum after you multiply. Make a new array, so that the old weights stay as they were."),
    ),
    by_hand=(np.full(5, 0.2), np.array([False, True, False, False, False]), float(np.log(2))),
    larger=a_round,
    edges={
        msg("No mistakes"): (np.array([0.5, 0.3, 0.2]), np.zeros(3, bool), 3.0),
        msg("A vote weight of 0"): (np.array([0.5, 0.3, 0.2]), np.array([True, False, False]), 0.0),
    },
    mistakes=(
        Mistake("sum", msg("Divide by the sum $Z$, so that the weights add up to 1."), not_normalised),
        Mistake(
            "reversed",
            msg("It is the mistakes that must gain weight. Check your signs."),
            lambda weights, wrong, alpha: reweigh(weights, wrong, -alpha),
        ),
        Mistake(
            "only_mistakes",
            msg(r"The other weights change too: multiply them by $e^{-\alpha}$."),
            lambda weights, wrong, alpha: reweigh(weights, wrong, alpha / 2),
        ),
        Mistake(
            "forgotten",
            msg("Multiply the old weights by the factors. They hold what the earlier rounds learned."),
            lambda weights, wrong, alpha: reweigh(np.ones(len(weights)), wrong, alpha),
        ),
    ),
    make_scene=weights_on_rings,
)

EXERCISES = (VOTE_WEIGHT, REWEIGHTING)
