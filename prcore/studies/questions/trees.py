"""Practice on trees and forests."""

import math

import numpy as np

from prcore.classify.decision_tree import DecisionTree
from prcore.classify.regression_tree import RegressionTree
from prcore.classify.tree.impurity import entropy, gain, gini
from prcore.classify.tree.pruning import weakest_link
from prcore.notation import tex
from prcore.practice.question import Draw, Question, titled
from prcore.text.lists import listed
from prcore.text.messages import msg


@titled(msg("Information gain"))
def information_gain(draw: Draw) -> Question:
    left = np.array([draw.integer(6, 14), draw.integer(1, 2)])
    right = np.array([draw.integer(1, 3), draw.integer(4, 8)])
    branches = np.array([left, right])
    node = left + right
    before = entropy(node)
    answer = float(gain(branches))
    terms = [rf"\frac{{{branch.sum()}}}{{{node.sum()}}} \times {tex(entropy(branch))}" for branch in branches]
    return Question(
        msg(
            "A split sends {left_a} samples of class A and {left_b} of class B to one branch, and {right_a} of A and "
            "{right_b} of B to the other. What is its information gain, in bits?",
            left_a=left[0],
            left_b=left[1],
            right_a=right[0],
            right_b=right[1],
        ),
        answer,
        msg(
            "The node has {a} samples of A and {b} of B, so its entropy is ${before}$. Subtract the entropy of each "
            "branch, weighted by its share of the samples: ${working}$.",
            a=node[0],
            b=node[1],
            before=tex(before),
            working=f"{tex(before)} - {terms[0]} - {terms[1]} = {tex(answer)}",
        ),
        mistakes=[
            (
                before - (entropy(left) + entropy(right)) / 2,
                msg("Weight each branch by its share of the samples, not equally."),
            ),
            (float(before - answer), msg("That is the entropy that remains. The gain is how much the entropy fell.")),
            (answer * math.log(2), msg("For bits, use logarithms to base 2.")),
            (float(gain(branches, gini)), msg("That is the decrease in Gini impurity. Use entropy.")),
        ],
    )


@titled(msg("The α at which a tree is pruned"))
def pruning_price(draw: Draw) -> Question | None:
    sizes = draw.integer(8, 20), draw.integer(2, 6), draw.integer(3, 7)
    X = np.repeat([0, 1, 2], sizes)[:, None]
    y = np.repeat(["A", "B", "A"], sizes)
    node, alpha = weakest_link(DecisionTree().fit(X, y).tree_)
    if node != 0:
        return None
    n = sum(sizes)
    of_b = sizes[1]
    impurity = float(gini(np.array([n - of_b, of_b])))
    return Question(
        msg(
            "A tree has three pure leaves, with {first} samples of A, {second} of B, and {third} of A. The cost of a "
            r"tree is the Gini impurity of its leaves, weighted by their shares of the samples, plus $\alpha$ for "
            r"each leaf. At what $\alpha$ does the root alone cost the same as the whole tree?",
            first=sizes[0],
            second=sizes[1],
            third=sizes[2],
        ),
        alpha,
        msg(
            r"The whole tree costs $0 + 3\alpha$. The root alone has the Gini impurity ${impurity}$, and costs that "
            r"plus $\alpha$. The two costs are equal at ${alpha}$.",
            impurity=f"1 - ({n - of_b}/{n})^2 - ({of_b}/{n})^2 = {tex(impurity)}",
            alpha=rf"\alpha = {tex(impurity)} / 2 = {tex(alpha)}",
        ),
        mistakes=[
            (impurity / 3, msg("The root becomes a leaf, so pruning removes two leaves, not three.")),
            (impurity, msg("That is the increase in impurity. Divide it by the number of leaves removed.")),
        ],
    )


@titled(msg("A regression tree's prediction"))
def regression_prediction(draw: Draw) -> Question | None:
    n_left = draw.integer(2, 4)
    left = draw.integers(1, 6, n_left)
    right = draw.integers(9, 18, 6 - n_left)
    x = draw.pick([0, 8, 10])
    y = left + right
    model = RegressionTree(max_depth=1).fit(np.arange(1, 7)[:, None], y)
    threshold = model.tree_.threshold[0]
    if threshold != n_left + 0.5 or min(right) - max(left) < 4:
        return None
    answer = float(model.predict([[x]])[0])
    leaf = left if x <= threshold else right
    nearest = y[0] if x <= threshold else y[-1]
    return Question(
        msg(
            r"At $x = 1, 2, \ldots, 6$ the targets are {targets}. A regression tree makes one split. What does it "
            "predict at $x = {x}$?",
            targets=listed(y),
            x=x,
        ),
        answer,
        msg(
            "The split at {threshold} gives the smallest squared error. A tree never extends a trend: $x = {x}$ falls "
            "in the leaf with the targets {leaf}, and the prediction is their mean, ${answer}$.",
            threshold=threshold,
            x=x,
            leaf=listed(leaf),
            answer=tex(answer),
        ),
        mistakes=[
            (float(np.mean(y)), msg("That is the mean of all the targets. Use only the leaf that $x$ falls in.")),
            (float(nearest), msg("That is the target of the nearest sample. A leaf predicts the mean of its targets.")),
        ],
    )


@titled(msg("Out-of-bag votes"))
def out_of_bag_votes(draw: Draw) -> Question:
    n = draw.integer(3, 8)
    trees = 50 * draw.integer(2, 10)
    missed = (1 - 1 / n) ** n
    return Question(
        msg(
            "A random forest of {trees} trees is trained on only {n} samples. What is the expected number of trees "
            "that vote in the out-of-bag test of one sample? Give one decimal place.",
            trees=trees,
            n=n,
        ),
        trees * missed,
        msg(
            "A tree votes only if all {n} draws of its bootstrap sample missed that sample: ${working}$.",
            n=n,
            working=rf"{trees} \times (1 - 1/{n})^{n} = {tex(trees * missed)}",
        ),
        mistakes=[
            (trees * (1 - missed), msg("Those are the trees that were trained on the sample.")),
            (trees / math.e, msg("1/e is the limit for many samples. Compute the exact probability for these few.")),
            (trees * (1 - 1 / n), msg("That is for one draw, but a bootstrap sample takes {n} draws.", n=n)),
        ],
    )


QUESTIONS = (information_gain, pruning_price, regression_prediction, out_of_bag_votes)
