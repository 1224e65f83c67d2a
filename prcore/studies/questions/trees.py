"""Practice on trees and forests."""

import math

import numpy as np

from prcore.classify.decision_tree import DecisionTree
from prcore.classify.regression_tree import RegressionTree
from prcore.classify.tree.impurity import entropy, gain, gini
from prcore.classify.tree.pruning import weakest_link
from prcore.notation import tex
from prcore.practice.question import Draw, Question
from prcore.text.lists import listed


def information_gain(draw: Draw) -> Question:
    sides = np.array([[draw.integer(6, 14), draw.integer(1, 2)], [draw.integer(1, 3), draw.integer(4, 8)]])
    (a, b), (c, d) = sides
    before, after, n, answer = entropy(sides.sum(axis=0)), entropy(sides), sides.sum(), float(gain(sides))
    return Question(
        f"A question sends {a} samples of class A and {b} of class B one way, and {c} of A and {d} of B the other. "
        "What is its information gain, in bits?",
        answer,
        rf"The node holds {a + c} of A and {b + d} of B, so its entropy is ${tex(before)}$. Take away each branch's "
        rf"entropy, times its share: ${tex(before)} - \frac{{{a + b}}}{{{n}}} \times {tex(after[0])} - "
        rf"\frac{{{c + d}}}{{{n}}} \times {tex(after[1])} = {tex(answer)}$.",
        mistakes=[
            (before - after.mean(), "Weigh each branch by its share of the samples, not equally."),
            (float(before - answer), "That is the entropy that remains. The gain is how much it fell."),
            (answer * math.log(2), "Bits need logarithms to base 2."),
            (float(gain(sides, gini)), "That is the fall in Gini impurity. Use entropy."),
        ],
    )


def pruning_price(draw: Draw) -> Question | None:
    sizes = draw.integer(8, 20), draw.integer(2, 6), draw.integer(3, 7)
    tree = DecisionTree().fit(np.repeat([0, 1, 2], sizes)[:, None], np.repeat(["A", "B", "A"], sizes)).tree_
    (node, price), n, root = weakest_link(tree), sum(sizes), tree.impurity[0]
    if node != 0:
        return None
    return Question(
        f"A tree has three pure leaves: {sizes[0]} samples of A, {sizes[1]} of B, and {sizes[2]} of A. A tree's cost "
        r"is its leaves' Gini impurity, weighted by their shares of the samples, plus $\alpha$ for each leaf. At "
        r"what $\alpha$ does the root alone cost the same as the whole tree?",
        price,
        rf"The whole tree costs $0 + 3\alpha$. The root alone has Gini impurity $1 - ({n - sizes[1]}/{n})^2 - "
        rf"({sizes[1]}/{n})^2 = {tex(root)}$, and costs that plus $\alpha$. They meet at "
        rf"$\alpha = {tex(root)} / 2 = {tex(price)}$.",
        mistakes=[
            (root / 3, "The root is a leaf too, so pruning saves two leaves, not three."),
            (root, "That is the impurity added. Share it among the leaves saved."),
        ],
    )


def regression_prediction(draw: Draw) -> Question | None:
    low = draw.integer(2, 4)
    y = [draw.integer(1, 6) if i < low else draw.integer(9, 18) for i in range(6)]
    model = RegressionTree(max_depth=1).fit(np.arange(1, 7)[:, None], y)
    x, cut = draw.pick([0, 8, 10]), model.tree_.threshold[0]
    left, right = y[:low], y[low:]
    if cut != low + 0.5 or min(right) - max(left) < 4:
        return None
    leaf, answer = left if x <= cut else right, float(model.predict([[x]])[0])
    return Question(
        f"At x = 1, 2, …, 6 the targets are {listed(y)}. A regression tree may ask one question. What does it predict "
        f"at x = {x}?",
        answer,
        f"The cut at {cut} leaves the least squared error. A tree never extends a trend: x = {x} falls in the leaf of "
        f"{listed(leaf)}, and gets their mean, ${tex(answer)}$.",
        mistakes=[
            (float(np.mean(y)), "That is the root's mean. Use only the samples in the leaf that x reaches."),
            (
                float(y[0 if x <= cut else -1]),
                "That is the nearest sample. A leaf predicts the mean of all of its own.",
            ),
        ],
    )


def out_of_bag_votes(draw: Draw) -> Question:
    n, trees = draw.integer(3, 8), 50 * draw.integer(2, 10)
    missed = (1 - 1 / n) ** n
    return Question(
        f"A forest of {trees} trees is grown on only {n} samples. How many of the trees do you expect to vote in one "
        "sample's out-of-bag test? Give one decimal place.",
        trees * missed,
        rf"A tree votes only if all {n} of its draws missed the sample: ${trees} \times (1 - 1/{n})^{n} = "
        rf"{tex(trees * missed)}$.",
        mistakes=[
            (trees * (1 - missed), "Those are the trees that trained on the sample."),
            (trees / math.e, "1/e is the limit for many samples. Work it out for these few."),
            (trees * (1 - 1 / n), f"That is for one draw, and a bootstrap sample makes {n}."),
        ],
    )


QUESTIONS = (information_gain, pruning_price, regression_prediction, out_of_bag_votes)
