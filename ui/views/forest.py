"""The random forest's tab."""

import numpy as np

from prcore.charts import Axis
from prcore.classify.random_forest import RandomForest
from prcore.classify.tree.voting import Committee
from prcore.notation import count, percent, tex
from prcore.studies.holdout import source_titles
from prcore.studies.trees.forest import DEPTHS, Forest, grow_forest
from prcore.text.lists import listed
from ui import charts
from ui.experiment import Experiment

SOURCES = source_titles("breast_cancer", "wine", "digits", "moons", "rings", "overlapping")
FEATURES: dict[int | str | None, str] = {1: "1", "sqrt": "√d", None: "All d"}
CURVES = ("Forest", "One tree", "Out of bag")
MOST_BARS = 10


def forest(lab: Experiment) -> None:
    with lab.behind_button("Grow"):
        source = lab.choice("source", "Data", SOURCES)
        trees = lab.scale("trees", "Trees", (2, 5, 10, 20, 30, 50, 100), 100)
        features = lab.choice("features", "Features drawn at each node, out of d", FEATURES, "sqrt")
        seed = lab.seed()
    result = lab.run_slow("Growing forests", grow_forest, source=source, trees=trees, max_features=features, seed=seed)
    sizes, (n, d) = np.arange(1, trees + 1), result.split.X.shape
    lab.chart(
        charts.plot(
            charts.rules(y=result.tree_error, series="One tree", width=2),
            charts.lines(sizes, {"Forest": result.test_errors, "Out of bag": result.oob_errors}),
            x=Axis("Trees in the forest", format="d"),
            y=Axis("Error on unseen samples", format="~%", zero=True),
            classes=CURVES,
            alt="Test error and out-of-bag error against the number of trees, beside one tree's test error.",
            height=330,
        ),
        charts.plot(
            charts.lines(DEPTHS, {"Forest": result.forest_by_depth, "One tree": result.tree_by_depth}, dots=True),
            x=Axis("Greatest depth allowed", format="d"),
            y=Axis("Test error", format="~%", zero=True),
            classes=CURVES,
            alt="The test error of the forest and of one tree, against the limit on depth.",
            height=330,
        ),
    )
    lab.caption(result.split.origin)
    lab.finding(
        f"{trees} trees, drawing {result.tried} of the {d} features at each node, err on "
        f"{percent(result.test_errors[-1])} of the test samples; one tree errs on {percent(result.tree_error)}. "
        f"Without using a test sample, the out-of-bag estimate says {percent(result.oob_errors[-1])}.",
        to_try="let every node see all the digits' features. Better trees, but more alike: is the forest better?",
    )
    _regions(lab, result)
    top = np.argsort(-result.importances)[:MOST_BARS]
    names = np.array(result.split.features)[top]
    lab.chart(
        charts.bars(
            names,
            result.importances[top],
            Axis("Share of the impurity removed", format="~%"),
            title="Feature importance" + f": the top {MOST_BARS} of {d}" * (d > MOST_BARS),
            alt=f"The importance of each feature to the forest. {names[0]} leads.",
        )
    )
    lab.working(
        "Each tree trains on a bootstrap sample: $n$ draws from the $n$ training samples, with replacement. The first "
        f"tree drew the first ten samples {listed(result.first_bag[:10])} times. A sample that a tree never drew is "
        f"*out of bag*, and can test that tree. Here a tree left out {percent(result.left_out)} on average.",
        r"P(\text{never drawn}) = \left(1 - \frac{1}{n}\right)^n \approx e^{-1}",
        rf"\left(1 - \frac{{1}}{{{n}}}\right)^{{{n}}} = {tex((1 - 1 / n) ** n)}",
    )
    votes = listed(f"{count(cast, 'vote')} for {name}" for name, cast in result.votes.items())
    lab.working(
        r"Each of the $T$ trees votes for a class $h_t(x)$, and the class $\omega_i$ with the largest share wins. "
        f"The closest call among the test samples had {votes}. Its true class is {result.truth}.",
        r"g_i(x) = \frac{1}{T} \sum_{t=1}^{T} [\,h_t(x) = \omega_i\,]",
        r",\quad ".join(rf"g_\text{{{name}}} = \frac{{{cast}}}{{{trees}}}" for name, cast in result.votes.items()),
    )
    lab.code(RandomForest, Committee, data=result.split.frame)


def _regions(lab: Experiment, result: Forest) -> None:
    split = result.split
    if result.regions:
        lab.chart(
            *(
                charts.plot(
                    charts.regions(grid),
                    charts.points(split.X[:, 0], split.X[:, 1], split.y, size=25),
                    x=split.features[0],
                    y=split.features[1],
                    equal=True,
                    classes=split.classes,
                    title=title,
                    alt=f"{title}: its decision regions, with the training samples.",
                )
                for title, grid in zip(("One tree", "The forest"), result.regions, strict=True)
            )
        )
