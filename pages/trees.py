"""Decision trees: growing, reading and pruning them, and a forest of them."""

import numpy as np

from prcore.charts import Axis
from prcore.charts.tree import tree
from prcore.classify import id3
from prcore.classify.decision_tree import DecisionTree
from prcore.classify.regression_tree import RegressionTree
from prcore.classify.tree import growing, impurity, pruning
from prcore.datasets import load_dataset
from prcore.notation import count, number, percent, tex
from prcore.studies.trees import binary, cars, regression
from prcore.studies.trees.binary import SYMBOLS
from prcore.studies.trees.outline import boxes, in_words
from prcore.studies.trees.pruning import prune_trees
from prcore.text.lists import listed
from ui import charts
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.inputs import two_feature_data
from ui.views.forest import forest
from ui.views.tree_parts import CRITERIA, box_outline, corners, explain_gain, explain_impurity, tiled

DEPTHS = {depth: str(depth) for depth in range(1, 9)} | {None: "No limit"}
MOST_RULES = 12
PRUNINGS = {
    "ccp_alpha": "After growth: cut weak branches",
    "max_depth": "Before: limit the depth",
    "min_samples_leaf": "Before: keep leaves large",
}
PRUNING_SETTINGS = {
    "ccp_alpha": "Price α of a leaf",
    "max_depth": "Depth",
    "min_samples_leaf": "Least samples in a leaf",
}


def grow(lab: Experiment) -> None:
    data = two_feature_data(lab, "moons", n=120)
    criterion, depth = lab.choice("criterion", "Impurity", CRITERIA), lab.scale("depth", "Greatest depth", DEPTHS, 4)
    grown = lab.run(binary.grow_tree, data=data, criterion=criterion, depth=depth)
    sample = grown.sample
    row = lab.slider("sample", "Sample to follow", 1, len(sample.y), 1)
    path = lab.run(binary.follow, grown=grown, row=row)
    lab.chart(
        tiled(
            sample,
            grown.tree,
            grown.model.classes_,
            charts.points(sample.X[:, 0], sample.X[:, 1], sample.y, size=35),
            charts.rings(path.x[0], path.x[1], f"Sample {row}"),
            alt=f"The plane, cut into {count(grown.leaves, 'box', 'boxes')}: one for each leaf of the tree.",
        ),
        tree(path.drawing, f"The tree, with sample {row}'s path in bold.", sample.classes, height=340, legend=False),
    )
    lab.caption(f"{sample.origin} “9 of 10” means that 9 of a leaf's 10 samples are of its class.")
    reason = f"meets {listed(path.answers)}" if path.answers else "is asked nothing"
    lab.finding(
        f"With {count(grown.leaves, 'leaf', 'leaves')}, the tree gets {grown.mistakes} of its {len(sample.y)} samples "
        f"wrong. Sample {row} {reason}, so it is called {path.decision}"
        + ("." if path.decision == path.truth else f", but it is {path.truth}."),
        to_try="lift the limit on depth with overlapping data. Would you trust the thinnest boxes?",
    )
    lab.table(grown.rules(), "The rules: one for each leaf", marked=np.flatnonzero(grown.tree.is_leaf) == path.leaf)
    explain_impurity(lab, criterion, grown.counts[0], "the root, which holds every sample")
    if path.answers:
        explain_gain(lab, criterion, grown.counts[1:3], "the root's question")
    lab.code(DecisionTree, growing, data=sample.frame)


def best_question(lab: Experiment) -> None:
    data, criterion = two_feature_data(lab, "moons", n=120), lab.choice("criterion", "Impurity", CRITERIA)
    grown = lab.run(binary.grow_tree, data=data, criterion=criterion)
    step = lab.stepper("Nodes split so far", max(0, grown.leaves - 2), 0)
    choice = lab.run(binary.weigh_questions, grown=grown, step=step)
    sample, best, candidates = grown.sample, choice.chosen, choice.candidates
    question, box = f"{SYMBOLS[best.feature]} ≤ {number(best.threshold)}", corners(grown.tree, sample)[:, choice.node]
    cut = np.where(np.arange(4) % 2 == best.feature, best.threshold, box)
    lab.chart(
        tiled(
            sample,
            choice.so_far,
            grown.model.classes_,
            charts.points(sample.X[:, 0], sample.X[:, 1], sample.y, size=30),
            box_outline(box, width=2),
            charts.segments(cut[0], cut[1], cut[2], cut[3], dashed=True, width=2.5, name="Best cut"),
            alt=f"The boxes made so far. The next node is outlined, and is cut at {question}.",
        ),
        charts.plot(
            *(charts.line(c.thresholds, c.gains, dashed=c.feature == 1, name=SYMBOLS[c.feature]) for c in candidates),
            *(charts.points(c.thresholds, c.gains, size=18) for c in candidates if len(c.gains) < 20),
            charts.rings(best.threshold, best.gain, "Best cut"),
            x="Threshold, in the feature's units",
            y=Axis("Gain" + " (bits)" * (criterion == "entropy"), (0, 1.12 * best.gain or 1)),
            alt=f"The gain of every threshold on each feature. It is greatest for {question}.",
            height=340,
        ),
    )
    lab.caption(sample.origin)
    cuts = count(sum(len(c.gains) for c in candidates), "possible cut")
    where = f"The node where {in_words(boxes(grown.tree)[choice.node], SYMBOLS)}" if step else "The root"
    lab.finding(
        f"{where} holds {choice.counts.sum()} samples. Of {cuts}, "
        f"none gains more than {question}, at {number(best.gain, 3)}.",
        to_try="choose XOR, where no first question gains much. How many splits pass before one does?",
    )
    columns = {
        "Each feature's best question": [f"{SYMBOLS[c.feature]} ≤ {number(c.threshold)}" for c in candidates],
        "Yes": ["+".join(map(str, c.sides[0])) for c in candidates],
        "No": ["+".join(map(str, c.sides[1])) for c in candidates],
        "Gain": [c.gain for c in candidates],
    }
    title = f"The gain table, counting {' + '.join(grown.model.classes_)}"
    lab.table(columns, title, {"Gain": ".4f"}, [c is best for c in candidates])
    explain_impurity(lab, criterion, choice.counts, "this node")
    explain_gain(lab, criterion, best.sides, question)
    lab.code(impurity, growing.best_cut, data=sample.frame)


def categories(lab: Experiment) -> None:
    grown = lab.run(cars.grow_car_tree)
    with lab.side_by_side():
        car = tuple(
            lab.scale(name, name.capitalize(), {value: cars.spelt(value) for value in values}, default)
            for name, values, default in zip(cars.FEATURES, grown.model.categories_, cars.EXAMPLE, strict=True)
        )
    questions = len(grown.model.path(car)) - 1
    step = lab.stepper("Questions answered", questions, 0, id="answered")
    node = lab.run(cars.visit_node, tree=grown, car=car, step=step)
    alt = f"The ID3 tree, opened along this car's path, which ends at {node.verdict}."
    lab.chart(tree(node.drawing, alt, cars.CLASSES, [f"{name.capitalize()}?" for name in node.questions], 340))
    lab.caption(f"{credit('car')} The verdicts come from a decision model. Hollow markers are folded branches.")
    ranked = [f"{name} ({gain:.4f} bits)" for name, gain in node.gains.items()]
    where = f"The ringed node holds {count(int(node.counts.sum()), 'car')}"
    asks = f"ID3 asks about {', before '.join(ranked[:2])}" if ranked else "It is a leaf"
    lab.finding(
        f"{where}, with entropy {node.entropy:.4f} bits. {asks}. "
        f"Your car is found {node.verdict} after {count(questions, 'question')}.",
        to_try="step along the path, then lower the safety.",
    )
    explained = next(iter(node.gains), None)
    if explained:
        gains = {"Feature": list(node.gains), "Information gain (bits)": list(node.gains.values())}
        lab.table(gains, "The gain table at the ringed node", {"*": ".4f"}, [True])
    rules = len(node.rules["If"])
    title = "The rules that pass through it" + f": the widest {MOST_RULES} of {rules}" * (rules > MOST_RULES)
    lab.table({name: column[:MOST_RULES] for name, column in node.rules.items()}, title)
    explain_impurity(lab, "entropy", node.counts, "the ringed node")
    if explained:
        explain_gain(lab, "entropy", node.branches, f"{explained}, which has a branch for each of its values")
    lab.code(id3, impurity, data=lambda: load_dataset("car"))


def prune(lab: Experiment) -> None:
    data, method = two_feature_data(lab, "overlapping", n=300), lab.choice("pruning", "Pruning", PRUNINGS)
    with lab.more("Change the split"):
        seed = lab.seed()
    sizes = lab.run(prune_trees, data=data, method=method, seed=seed)
    options = {
        i: f"{number(setting, 3)} ({count(sizes.leaves[i], 'leaf', 'leaves')})"
        for i, setting in enumerate(sizes.settings)
    }
    i = lab.scale(method, PRUNING_SETTINGS[method], options, sizes.best)
    shown, split, best = sizes.trees[i], sizes.split, sizes.best
    lab.chart(
        tiled(
            sizes.sample,
            shown,
            sizes.names,
            charts.points(split.X[:, 0], split.X[:, 1], split.y, size=30),
            alt=f"The training samples, and the boxes of a tree with {count(shown.n_leaves, 'leaf', 'leaves')}.",
        ),
        charts.plot(
            charts.line(sizes.leaves, sizes.training_errors, dashed=True, name="Training"),
            charts.line(sizes.leaves, sizes.test_errors, name="Test"),
            charts.rings(shown.n_leaves, [sizes.training_errors[i], sizes.test_errors[i]], "This tree"),
            x=Axis("Leaves", (0, sizes.leaves.max() + 1), format="d"),
            y=Axis("Error", (-0.02, sizes.test_errors.max() + 0.04), format="~%"),
            alt="Training error and test error against the number of leaves.",
            height=340,
        ),
    )
    lab.caption(split.origin)
    least, whole = percent(sizes.test_errors[best]), percent(sizes.test_errors[-1])
    rival = f"The least test error is {least}, with {count(sizes.leaves[best], 'leaf', 'leaves')}."
    lab.finding(
        f"With {count(shown.n_leaves, 'leaf', 'leaves')}, the tree errs on {percent(sizes.training_errors[i])} of the "
        f"training samples and {percent(sizes.test_errors[i])} of the test samples. "
        f"{'No other setting tests better.' if i == best else rival} The whole tree's test error is {whole}.",
        to_try="slide right to let the tree grow. Which error keeps falling?",
    )
    lab.caption("The least of many test errors flatters its tree. To report it fairly, test again on fresh samples.")
    cost, leaves = pruning.branches(shown)
    alpha = sizes.settings[i] if method == "ccp_alpha" else 0
    lab.working(
        "Pruning before growth stops at a limit, and may stop just short of a good question. Pruning after growth "
        r"charges a price $\alpha$ for each of the $|T|$ leaves of a tree $T$, and keeps the cheapest subtree. "
        "The rest of the cost, $R(T)$, is impurity: leaf $t$ has Gini impurity $i_t$, and $n_t$ of the $n$ samples."
        + " This tree was not cut back, so the price here is 0."
        * (method != "ccp_alpha"),
        r"R(T) + \alpha\,|T|, \qquad R(T) = \sum_{\text{leaves } t} \frac{n_t}{n}\, i_t",
        rf"{tex(cost[0])} + {tex(alpha)} \times {leaves[0]} = {tex(cost[0] + alpha * leaves[0])}",
    )
    if shown.n_leaves > 1:
        node, price = pruning.weakest_link(shown)
        lab.working(
            "A branch $T_t$ is cut back to a single leaf, of cost $R(t)$, once the price reaches what each of its "
            "extra leaves gains. This tree's weakest branch would go at:",
            r"\alpha = \frac{R(t) - R(T_t)}{|T_t| - 1}",
            rf"\alpha = \frac{{{tex(shown.cost[node])} - {tex(cost[node])}}}{{{leaves[node]} - 1}} = {tex(price)}",
        )
    lab.code(pruning, data=split.frame)


def regress(lab: Experiment) -> None:
    source = lab.choice("curve", "Data", {"wave": "Noisy sine", "diabetes": "Diabetes"})
    depth = lab.slider("levels", "Greatest depth", 1, regression.DEEPEST, 3)
    min_leaf, seed = lab.slider("leaf", "Least samples in a leaf", 1, 30, 1), lab.seed()
    fit = lab.run(regression.fit_staircase, source=source, depth=depth, min_leaf=min_leaf, seed=seed)
    x, y = ("x", "y") if source == "wave" else ("x: body mass index (kg/m²)", "Progression after a year (score)")
    seen, nodes, best = fit.training, fit.tree, int(fit.test_errors.argmin())
    lab.chart(
        charts.plot(
            charts.points(fit.x[seen], fit.y[seen], "Training", size=25, opacity=0.6),
            charts.points(fit.x[~seen], fit.y[~seen], "Test", size=25, opacity=0.4),
            charts.line(fit.edges, np.append(fit.heights, fit.heights[-1]), steps=True, name="Tree"),
            x=x,
            y=y,
            alt=f"The samples, and the tree's prediction: a staircase of {count(nodes.n_leaves, 'step')}.",
            height=340,
        ),
        tree(fit.drawing, "The regression tree, with the mean that each leaf predicts.", height=340),
    )
    simulated = f"Simulated: y = sin x, plus noise of standard deviation {regression.WAVE_NOISE}, from seed {seed}."
    lab.caption(f"{simulated if source == 'wave' else credit('diabetes')} Half train the tree, and half test it.")
    lab.finding(
        f"With {count(nodes.n_leaves, 'step')}, the root-mean-square error is "
        f"{number(fit.training_errors[depth - 1], 3)} in training and {number(fit.test_errors[depth - 1], 3)} in the "
        f"test. Depth {best + 1} does best in the test, with {number(fit.test_errors[best], 3)}.",
        to_try="grow to depth 10, then ask for 8 samples in every leaf.",
    )
    errors = {"Training": fit.training_errors, "Test": fit.test_errors}
    lab.chart(
        charts.plot(
            charts.lines(np.arange(1, regression.DEEPEST + 1), errors, dots=True),
            charts.rules(x=depth),
            x=Axis("Greatest depth", format="d"),
            y=Axis("Root-mean-square error", zero=True),
            alt="Training error and test error against the depth of the tree.",
            height=260,
        )
    )
    (n, *sizes), (variance, *variances) = nodes.weight[:3], nodes.impurity[:3]
    after = " - ".join(
        rf"\tfrac{{{tex(m)}}}{{{tex(n)}}} \times {tex(v)}" for m, v in zip(sizes, variances, strict=True)
    )
    lab.working(
        r"A leaf predicts the mean $\bar y$ of its $n$ targets $y$, so a node's impurity $i$ is their variance. A "
        "question's gain is the impurity that it removes: branch $v$ takes $n_v$ samples, and has impurity $i_v$. "
        f"Here it is for the root's question, x ≤ {number(nodes.threshold[0])}.",
        r"i = \frac{1}{n} \sum (y - \bar y)^2, \qquad \text{gain} = i - \sum_v \frac{n_v}{n}\, i_v",
        rf"\text{{gain}} = {tex(variance)} - {after} = {tex(nodes.cost[0] - nodes.cost[1:3].sum())}",
    )
    lab.code(RegressionTree, growing, data=fit.frame)


topic(
    "trees",
    "A decision tree classifies by asking one simple question after another. Which question should come first, and "
    "when should it stop asking? One tree is easy to read; a forest of them is usually more accurate.",
    "Simulated points, bundled tables or your own clicks. Each tab names its source.",
    {
        "grow": ("Grow a tree", grow),
        "question": ("The best question", best_question),
        "id3": ("ID3 on categories", categories),
        "prune": ("Pruning", prune),
        "regression": ("Regression", regress),
        "forest": ("Random forest", forest),
    },
)
