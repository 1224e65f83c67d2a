"""Trees: the entropy of a node, the best split, and the vote of a forest."""

import numpy as np

from prcore import charts
from prcore.charts import Axis
from prcore.classify.random_forest import RandomForest
from prcore.classify.tree.impurity import IMPURITIES, entropy, threshold_gains
from prcore.classify.tree.voting import vote
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.exercises.grids import Cells
from prcore.figures.plane import plane
from prcore.figures.trees import gain_curves
from prcore.studies.trees.binary import cuts_of, grow_tree
from prcore.studies.two_features import Preset
from prcore.text.messages import msg, sentences
from prcore.validation import Array

MOONS = Preset("moons", 120)
TREES = 11


def entropy_of_a_node() -> Scene:
    grown = grow_tree(MOONS, "entropy")
    counts = grown.counts[2]  # the root's second branch
    shares = np.linspace(0, 1, 101)
    curve = [entropy(np.array([p, 1 - p])) for p in shares]

    def draw(bits: float, title: str) -> Chart:
        return charts.plot(
            charts.line(shares, curve, name=msg("Entropy of two classes")),
            charts.rings(counts[0] / counts.sum(), bits, msg("This node")),
            x=Axis(msg("Share of class A"), (0, 1), format="%"),
            y=Axis(msg("Entropy (bits)"), (min(0, bits - 0.1), max(1, bits) + 0.1)),
            alt=msg("The entropy of a node against its share of one class. A right answer lies on the curve."),
            title=title,
        )

    node = msg("The node has {a} samples of class A and {b} of class B.", a=counts[0], b=counts[1])
    return Scene((counts,), draw, sentences(grown.sample.origin, node))


ENTROPY = Exercise(
    id="entropy",
    title=msg("Entropy"),
    step=entropy,
    task=msg(
        r"A node holds `counts[j]` samples of class $j$, which is the share $p_j$ of all its samples. Return its "
        r"entropy in bits, $i = -\sum_j p_j \log_2 p_j$. A class with no samples adds 0."
    ),
    hints=(
        msg("`counts / counts.sum()` gives the shares, and `np.log2` is the logarithm to base 2."),
        msg("The logarithm of 0 is not a number that you can use. `p[p > 0]` keeps only the shares above 0."),
    ),
    by_hand=(np.array([4, 2, 2]),),
    larger=lambda rng: (rng.integers(1, 60, 5),),
    edges={
        msg("A class with no samples"): (np.array([6, 0, 2]),),
        msg("Only one class"): (np.array([0, 7]),),
    },
    mistakes=(
        Mistake("sign", msg("Each logarithm is negative, so put a minus sign in front."), lambda n: -entropy(n)),
        Mistake("base", msg("Bits need `np.log2`. `np.log` has the base $e$."), lambda n: entropy(n) * np.log(2)),
        Mistake(
            "counts",
            msg("Turn the counts into shares first: divide them by their sum."),
            lambda n: n.sum() * (entropy(n) - np.log2(n.sum())),
        ),
    ),
    make_scene=entropy_of_a_node,
)


def feature_and_classes(rng: np.random.Generator, c: int = 2, decimals: int = 3) -> Arguments:
    y = rng.permutation(np.arange(24) % c)
    return (y + rng.normal(size=len(y))).round(decimals), y


def gains_on_moons() -> Scene:
    sample = MOONS.load()
    x = sample.X[:, 1]
    _, y = np.unique(sample.y, return_inverse=True)

    def draw(answer: tuple[Array, Array], title: str) -> Chart:
        cuts = cuts_of(x, y, 2, 1, *answer)
        return gain_curves([cuts], cuts, "entropy", title)

    return Scene((x, y, "entropy"), draw, sample.origin)


def at_the_lower_value(x: Array, y: Array, criterion: str) -> tuple[Array, Array]:
    _, gains = threshold_gains(x, y, criterion)
    return np.unique(x)[:-1], gains


def what_remains(x: Array, y: Array, criterion: str) -> tuple[Array, Array]:
    thresholds, gains = threshold_gains(x, y, criterion)
    return thresholds, IMPURITIES[criterion](np.bincount(y)) - gains


def sides_of_equal_weight(x: Array, y: Array, criterion: str) -> tuple[Array, Array]:
    def impurity(classes: Array) -> float:
        return IMPURITIES[criterion](np.bincount(classes))

    thresholds, _ = threshold_gains(x, y, criterion)
    gains = [impurity(y) - (impurity(y[x <= t]) + impurity(y[x > t])) / 2 for t in thresholds]
    return thresholds, np.array(gains)


SPLIT = Exercise(
    id="split",
    title=msg("The best split"),
    step=threshold_gains,
    task=msg(
        r"Put a threshold $t$ midway between each two neighbouring values of $x$. It sends $n_L$ of the $n$ samples "
        r"left ($x \le t$) and $n_R$ right, and gains $\Delta i = i - \frac{n_L}{n} i_L - \frac{n_R}{n} i_R$. "
        r"""The impurity $i$ is $1 - \sum_j p_j^2$ if `criterion` is `"gini"`, and the entropy in bits if it is """
        r"""`"entropy"`. Return the thresholds and their gains. The figure circles the best, which a tree would take."""
    ),
    hints=(
        msg("First write a function for the impurity of some labels. `np.bincount(labels)` counts each class."),
        msg("`values = np.unique(x)` sorts and drops repeats. `values[:-1]` and `values[1:]` are then neighbours."),
        msg("For each threshold `t`, the labels on the two sides are `y[x <= t]` and `y[x > t]`."),
    ),
    by_hand=(np.array([4.0, 1.0, 6.0, 2.0]), np.array([1, 0, 1, 0]), "gini"),
    larger=lambda rng: (*feature_and_classes(rng), "entropy"),
    edges={
        msg("Repeated values"): (*feature_and_classes(np.random.default_rng(0), decimals=0), "gini"),
        msg("Three classes"): (*feature_and_classes(np.random.default_rng(0), c=3), "entropy"),
        msg("No split gains anything"): (np.array([0.0, 0.0, 1.0, 1.0]), np.array([0, 1, 0, 1]), "entropy"),
    },
    mistakes=(
        Mistake("lower", msg("Put each threshold midway between two values, not at one of them."), at_the_lower_value),
        Mistake("remains", msg("This is the impurity that remains. Subtract it from the node's own."), what_remains),
        Mistake("unweighted", msg("Weight each side by its share of the samples."), sides_of_equal_weight),
    ),
    make_scene=gains_on_moons,
)


def forest_on_moons() -> Scene:
    sample = MOONS.load()
    forest = RandomForest(TREES).fit(sample.X, sample.y)
    cells = Cells(sample.window, 2400)
    points = cells.points
    answers = np.array([tree.predict(points) for tree in forest.trees_], int)

    def draw(votes: Array, title: str) -> Chart:
        return plane(
            sample,
            charts.shading(cells.grid(votes[:, 0] - votes[:, 1]), top=TREES),
            charts.points(sample.X[:, 0], sample.X[:, 1], sample.y, size=25),
            alt=msg("The samples, over the forest's vote. The colour is stronger where more trees agree."),
            title=title,
        )

    shading = msg("The colour is stronger where more of the {n} trees agree.", n=TREES)
    return Scene((answers, np.ones(TREES), 2), draw, sentences(sample.origin, shading))


VOTE = Exercise(
    id="vote",
    title=msg("The vote of a forest"),
    step=vote,
    task=msg(
        r"`answers[t, i]` is the class that tree $t$ gives sample $i$. Each tree adds its weight $\alpha_t$ to the "
        "class that it gives. In a forest every weight is 1, and in AdaBoost they differ. Return the total of each "
        "class for each sample. The class with the largest total wins."
    ),
    hints=(
        msg("Start from `np.zeros((n, c))`, where `n` is `answers.shape[1]`."),
        msg("`answers == j` is true for every vote for class $j$. Multiply it by the weights, and sum over the trees."),
    ),
    by_hand=(np.array([[0, 1], [0, 1], [1, 1]]), np.ones(3), 2),
    larger=lambda rng: (rng.integers(0, 3, (7, 12)), rng.uniform(0.1, 2, 7), 3),
    edges={
        msg("A class that gets no vote"): (np.array([[0, 1, 1], [1, 1, 0]]), np.ones(2), 3),
        msg("One tree"): (np.array([[2, 0, 1, 2]]), np.array([0.5]), 3),
    },
    mistakes=(
        Mistake(
            "unweighted",
            msg(r"Each tree adds its own weight $\alpha_t$, which is not always 1."),
            lambda answers, weights, c: vote(answers, np.ones(len(weights)), c),
        ),
        Mistake(
            "shares",
            msg("Return the totals themselves, and not their shares."),
            lambda answers, weights, c: vote(answers, weights / weights.sum(), c),
        ),
    ),
    make_scene=forest_on_moons,
)

EXERCISES = (ENTROPY, SPLIT, VOTE)
