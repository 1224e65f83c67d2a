"""The tables and the working of the page on trees."""

import numpy as np

from prcore.notation import number, percent, tex
from prcore.studies.trees.binary import Choice, Followed, Grown, Working
from prcore.studies.trees.forest import Forest
from prcore.studies.trees.one_split import Scan, Split
from prcore.studies.trees.outline import condition
from prcore.studies.trees.pruning import Pruned
from prcore.studies.trees.regression import Staircase
from prcore.text.lists import listed
from prcore.text.messages import joined, msg, sentences
from prcore.validation import Array
from ui.experiment import Experiment
from ui.parts.formulas import in_text
from ui.parts.own_table import safe

GAIN_IN_WORDS = msg(
    r"The gain $\Delta i$ of a split is the impurity that it removes. Branch $v$ takes $n_v$ of the node's $n$ "
    "samples, and has the impurity $i_v$."
)
OF_THE_BEST = msg("Here is the gain of the node's best split.")
GAIN = r"\Delta i = i - \sum_v \frac{n_v}{n}\, i_v"


def rule_table(lab: Experiment, grown: Grown, followed: Followed) -> None:
    leaves = np.flatnonzero(grown.tree.is_leaf)
    columns = {
        msg("If"): grown.rules,
        msg("Then"): [grown.answer(leaf) for leaf in leaves.tolist()],
        msg("Samples"): grown.counts[leaves].sum(axis=1),
        msg("Correct"): grown.counts[leaves].max(axis=1),
    }
    lab.table(columns, msg("The rules: one for each leaf"), marked=leaves == followed.path[-1])


def split_in_words(lab: Experiment, scan: Scan, split: Split) -> str:
    working = split.working
    before = number(working.impurity, 3)
    if split.threshold is None:
        return msg("There is no split yet. The {n} samples have an impurity of {i}.", n=split.samples, i=before)
    yes, no = (number(impurity, 3) for impurity in working.impurities)
    return msg(
        "The split {feature} ≤ {threshold} takes the impurity from {before} to {yes} on one side and {no} on the "
        "other. Its gain is {gain}. The best threshold so far is {best}, with a gain of {most}.",
        feature=safe(lab, scan.symbol),
        threshold=scan.written(split.threshold),
        before=before,
        yes=yes,
        no=no,
        gain=number(working.gain, 3),
        best=scan.written(scan.thresholds[split.best]),
        most=number(scan.gains[split.best], 3),
    )


def side_table(lab: Experiment, split: Split) -> None:
    working = split.working
    counts = [working.counts, *working.branches]
    impurity = msg("Impurity")
    columns = {
        msg("Node"): [msg("Root"), msg("Yes"), msg("No")][: len(counts)],
        msg("Samples"): [joined(" + ", row) for row in counts],
        impurity: [working.impurity, *working.impurities],
    }
    title = msg("The nodes, with the samples counted as {classes}", classes=joined(" + ", split.classes))
    lab.table(columns, title, {impurity: ".4f"})


def gain_table(lab: Experiment, grown: Grown, choice: Choice) -> None:
    candidates = choice.candidates
    columns = {
        msg("Each feature's best split"): [cuts.split for cuts in candidates],
        msg("Yes"): [" + ".join(map(str, cuts.sides[0])) for cuts in candidates],
        msg("No"): [" + ".join(map(str, cuts.sides[1])) for cuts in candidates],
        msg("Gain"): [cuts.gain for cuts in candidates],
    }
    title = msg("The gain table, with the samples counted as {classes}", classes=joined(" + ", grown.model.classes_))
    lab.table(columns, title, {"*": ".4f"}, [cuts is choice.chosen for cuts in candidates])


def explain_node(lab: Experiment, criterion: str, working: Working, which: str, which_split: str = OF_THE_BEST) -> None:
    """A node's impurity, and the gain of its split. Two sentences say which node and which split."""
    n = working.counts.sum()
    shares = [rf"\tfrac{{{count}}}{{{n}}}" for count in working.counts if count]
    if criterion == "gini":
        source = msg("Gini impurity comes from the share $p_j$ of each class among the node's samples.")
        formula = r"i = 1 - \sum_j p_j^2"
        numbers = "1 - " + " - ".join(rf"\left({p}\right)^2" for p in shares)
    else:
        source = msg("Entropy, in bits, comes from the share $p_j$ of each class among the node's samples.")
        formula = r"i = -\sum_j p_j \log_2 p_j"
        numbers = "-" + " - ".join(rf"{p} \log_2 {p}" for p in shares)
    meaning = msg("The impurity $i$ says how mixed a node is. It is 0 for a single class.")
    lab.working(sentences(meaning, source, which), formula, f"i = {numbers} = {tex(working.impurity)}")
    if working.impurities:
        numbers = _gain_in_numbers(working.impurity, working.branches.sum(axis=1), working.impurities, working.gain)
        lab.working(sentences(GAIN_IN_WORDS, which_split), GAIN, numbers)


def explain_pruning(lab: Experiment, pruned: Pruned, after_growth: bool) -> None:
    lab.working(
        sentences(
            msg(
                "Pre-pruning stops growth at a limit, and may stop just before a good split. Post-pruning charges a "
                r"price $\alpha$ for each of the $|T|$ leaves of a tree $T$, and keeps the subtree of least cost. The "
                "rest of the cost is the impurity $R(T)$: leaf $t$ has the Gini impurity $i_t$, and $n_t$ of the $n$ "
                "samples."
            ),
            None if after_growth else msg("This tree was not post-pruned, so the price here is 0."),
        ),
        r"R(T) + \alpha\,|T|, \qquad R(T) = \sum_t \frac{n_t}{n}\, i_t",
        rf"{tex(pruned.impurity)} + {tex(pruned.alpha)} \times {pruned.leaves} = {tex(pruned.cost)}",
    )
    link = pruned.weakest
    if link is not None:
        lab.working(
            msg(
                "A branch $T_t$ is replaced by a single leaf, of cost $R(t)$, when the price reaches what each of its "
                "extra leaves gains. Here is that price for the weakest branch of this tree."
            ),
            r"\alpha = \frac{R(t) - R(T_t)}{|T_t| - 1}",
            rf"\alpha = \frac{{{tex(link.cost_as_leaf)} - {tex(link.cost_as_branch)}}}{{{link.leaves} - 1}}"
            f" = {tex(link.alpha)}",
        )


def explain_regression(lab: Experiment, fit: Staircase) -> None:
    tree = fit.tree
    leaf = msg(r"A leaf predicts the mean $\bar y$ of its targets $y$, so a node's impurity $i$ is their variance.")
    variance = r"i = \frac{1}{n} \sum (y - \bar y)^2"
    if fit.leaves == 1:
        lab.working(leaf, variance, rf"\bar y = {tex(tree.value[0])}, \qquad i = {tex(tree.impurity[0])}")
        return
    root = msg("Here is the gain of the root's split, {split}.", split=safe(lab, condition(tree, 0, 1, fit.wording)))
    lab.working(
        sentences(leaf, GAIN_IN_WORDS, root),
        rf"{variance}, \qquad {GAIN}",
        _gain_in_numbers(tree.impurity[0], tree.weight[1:3], tuple(tree.impurity[1:3]), fit.root_gain),
    )


def explain_forest(lab: Experiment, forest: Forest) -> None:
    n = len(forest.first_bag)
    lab.working(
        msg(
            "Each tree trains on a bootstrap sample: $n$ draws from the $n$ training samples, with replacement. The "
            "first tree drew the first few samples {times} times. A sample that a tree never drew is *out of bag*, and "
            "can test that tree. A sample is out of bag with the probability $P$. Here {share} were, on average.",
            times=listed(forest.first_bag[:10]),
            share=percent(forest.left_out),
        ),
        r"P = \left(1 - \frac{1}{n}\right)^n \approx e^{-1}",
        rf"\left(1 - \frac{{1}}{{{n}}}\right)^{{{n}}} = {tex(forest.never_drawn)}",
    )
    shares = [
        msg(r"g_{{\text{{{name}}}}} = \frac{{{votes}}}{{{trees}}}", name=in_text(name), votes=votes, trees=forest.trees)
        for name, votes in forest.votes.items()
    ]
    lab.working(
        msg(
            r"Each of the $T$ trees votes for a class $h_t(x)$, and the class $\omega_i$ with the largest share $g_i$ "
            "wins. Here are the shares for the test sample on which the trees agree least. Its true class is {name}.",
            name=safe(lab, forest.truth),
        ),
        r"g_i(x) = \frac{1}{T} \sum_{t=1}^{T} [\,h_t(x) = \omega_i\,]",
        joined(r",\quad ", shares),
    )


def _gain_in_numbers(impurity: float, sizes: Array, impurities: tuple[float, ...], gain: float) -> str:
    terms = [tex(impurity)]
    for size, left_over in zip(sizes, impurities, strict=True):
        terms.append(rf"\tfrac{{{tex(size)}}}{{{tex(sizes.sum())}}} \times {tex(left_over)}")
    return rf"\Delta i = {' - '.join(terms)} = {tex(gain)}"
