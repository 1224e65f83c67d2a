"""The figures of decision trees and forests."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.charts.tree import tree as tree_chart
from prcore.classify.id3 import Node
from prcore.classify.tree.structure import GrownTree
from prcore.display.blocks import Chart
from prcore.figures.optional import only_if
from prcore.figures.plane import markers, plane
from prcore.notation import number
from prcore.studies.trees.binary import Choice, Cuts, Followed, Grown
from prcore.studies.trees.forest import DEPTHS, Forest
from prcore.studies.trees.id3 import CategoryTree, Stop, verdict_at
from prcore.studies.trees.one_split import Scan, Split
from prcore.studies.trees.outline import Branch, boxes, leaf_count, outline
from prcore.studies.trees.pruning import Pruned, Sizes
from prcore.studies.trees.regression import DEEPEST, Staircase
from prcore.studies.two_features import Sample
from prcore.text.messages import msg, msg_as, plural
from prcore.validation import Array

HEIGHT = 340
MOST_BARS = 10
TRAINING = msg("Training")
TEST = msg("Test")
FOREST = msg("Forest")
ONE_TREE = msg("One tree")
OUT_OF_BAG = msg("Out of bag")


def grown_tree(grown: Grown, followed: Followed) -> tuple[Chart, Chart]:
    """The tree as boxes in the plane and as branches, with one sample's path."""
    sample = grown.sample

    def describe(node: int) -> tuple[str, str]:
        counts = grown.counts[node]
        return grown.answer(node), msg("{right} of {n}", right=counts.max(), n=counts.sum())

    regions = _tiled(
        _with_symbols(sample, grown.wording.features),
        grown.tree,
        grown.model.classes_,
        _samples(sample),
        charts.rings(followed.x[0], followed.x[1], msg("Followed sample")),
        alt=msg("The plane, divided into a box for each leaf of the tree."),
    )
    drawing = outline(grown.tree, grown.wording, describe, followed.path)
    alt = msg("The tree, with the path of sample {i} in bold.", i=followed.sample)
    return regions, tree_chart(drawing, alt, sample.classes, height=HEIGHT, legend=False)


def one_split(scan: Scan, split: Split) -> tuple[Chart, Chart]:
    """The samples with one threshold, and the gains of the thresholds that have been tried."""
    sample = scan.sample
    thresholds = scan.thresholds[: split.tried]
    gains = scan.gains[: split.tried]
    now = thresholds[-1:]
    cut = charts.rules(y=now, width=2.5) if scan.feature else charts.rules(x=now, width=2.5)
    samples = plane(
        _with_symbols(sample, scan.symbols),
        _samples(sample),
        cut,
        alt=msg("The samples, with a dashed line at the threshold."),
        height=HEIGHT,
    )
    curve = charts.plot(
        charts.line(thresholds, gains, dots=len(scan.gains) < 20),
        charts.rings(now, gains[-1:], msg("This split")),
        x=Axis(msg("Threshold on {feature}", feature=scan.symbol), _around(scan.thresholds)),
        y=_gain_axis(scan.criterion, 0, scan.gains.max()),
        alt=msg("The gain of each threshold that has been tried."),
        height=HEIGHT,
    )
    return samples, curve


def split_search(grown: Grown, choice: Choice) -> tuple[Chart, Chart]:
    """The node that is split next, and the gain of each of its thresholds."""
    sample = grown.sample
    best = choice.chosen
    box = _corners(grown.tree, sample)[:, choice.node]
    cut = box.copy()
    cut[[best.feature, best.feature + 2]] = best.threshold
    regions = _tiled(
        _with_symbols(sample, grown.wording.features),
        choice.so_far,
        grown.model.classes_,
        _samples(sample),
        _edges(box, width=2),
        charts.segments(cut[0], cut[1], cut[2], cut[3], dashed=True, width=2.5, name=msg("Best split")),
        alt=msg("The boxes made so far. The next node is outlined, and is split at {split}.", split=best.split),
    )
    return regions, gain_curves(choice.candidates, best, grown.model.criterion)


def gain_curves(candidates: Sequence[Cuts], best: Cuts, criterion: str, title: str = "") -> Chart:
    layers = []
    for cuts in candidates:
        layers.append(charts.line(cuts.thresholds, cuts.gains, dashed=cuts.feature == 1, name=cuts.symbol))
        layers += only_if(len(cuts.gains) < 20, charts.points(cuts.thresholds, cuts.gains, size=18))
    thresholds = np.hstack([cuts.thresholds for cuts in candidates])
    lowest = min(0, *(cuts.gains.min() for cuts in candidates))
    return charts.plot(
        *layers,
        charts.rings(best.threshold, best.gain, msg("Best split")),
        x=Axis(msg("Threshold, in the feature's units"), _around(thresholds)),
        y=_gain_axis(criterion, lowest, best.gain),
        alt=msg("The gain of every threshold on each feature. It is greatest for {split}.", split=best.split),
        title=title,
        height=HEIGHT,
    )


def id3_path(tree: CategoryTree, stop: Stop) -> Chart:
    """The ID3 tree with the nodes on a sample's path opened, and the other branches folded."""
    data = tree.data

    def note_at(node: Node) -> str:
        if node.feature is not None:
            return leaf_count(node.n_leaves)
        if data.are_cars:
            return plural("{n:,} car", "{n:,} cars", node.counts.sum())
        return plural("{n:,} sample", "{n:,} samples", node.counts.sum())

    def branch(node: Node, words: str) -> Branch:
        size = int(node.counts.sum())
        on_path = node in stop.path
        children = []
        if on_path and node.feature is not None:
            values = tree.model.categories_[node.feature]
            children = [branch(child, data.spelt(values[code])) for code, child in node.branches.items()]
        folded = bool(node.branches) and not on_path
        answer = verdict_at(data, node)
        return Branch(words, answer, note_at(node), size, tuple(children), folded, on_path, node is stop.node)

    headings = [data.features[node.feature] for node in stop.path if node.feature is not None]
    alt = msg("The ID3 tree, opened along one sample's path, which ends at “{verdict}”.", verdict=stop.verdict)
    return tree_chart(branch(stop.path[0], ""), alt, data.classes, headings, HEIGHT)


def pruned_tree(sizes: Sizes, pruned: Pruned) -> tuple[Chart, Chart]:
    """One tree's boxes, and the errors of the trees of every size."""
    split = sizes.split
    regions = _tiled(
        sizes.sample,
        pruned.tree,
        sizes.names,
        charts.points(split.X[:, 0], split.X[:, 1], split.y, size=30),
        alt=msg("The training samples, and a box for each leaf of the pruned tree."),
    )
    worst = max(sizes.training_errors.max(), sizes.test_errors.max())
    errors = charts.plot(
        charts.line(sizes.leaves, sizes.training_errors, dashed=True, name=TRAINING),
        charts.line(sizes.leaves, sizes.test_errors, name=TEST),
        charts.rings(pruned.leaves, [pruned.training_error, pruned.test_error], msg("This tree")),
        x=Axis(msg("Leaves"), (0, sizes.leaves.max() + 1), format="d"),
        y=Axis(msg("Error"), (-0.02, worst + 0.04), format="~%"),
        alt=msg("Training error and test error against the number of leaves."),
        height=HEIGHT,
    )
    return regions, errors


def staircase(fit: Staircase) -> tuple[Chart, Chart]:
    """A regression tree's prediction, and the tree."""
    seen = fit.training
    prediction = charts.plot(
        charts.points(fit.x[seen], fit.y[seen], TRAINING, size=25, opacity=0.6),
        charts.points(fit.x[~seen], fit.y[~seen], TEST, size=25, opacity=0.4),
        charts.line(fit.edges, np.append(fit.heights, fit.heights[-1]), steps=True, name=msg("Tree")),
        x=fit.axes[0],
        y=fit.axes[1],
        alt=msg("The samples, and the tree's prediction, which is constant within each leaf."),
        height=HEIGHT,
    )
    drawing = outline(fit.tree, fit.wording, lambda node: ("", number(fit.tree.value[node], 3)))
    alt = msg("The regression tree, with the mean that each leaf predicts.")
    return prediction, tree_chart(drawing, alt, height=HEIGHT)


def error_by_depth(fit: Staircase) -> Chart:
    return charts.plot(
        charts.lines(np.arange(DEEPEST + 1), {TRAINING: fit.training_errors, TEST: fit.test_errors}, dots=True),
        charts.rules(x=fit.depth),
        x=Axis(msg("Maximum depth"), (-0.3, DEEPEST + 0.3), format="d"),
        y=Axis(msg("Root-mean-square error"), zero=True),
        alt=msg("Training error and test error against the depth of the tree."),
        height=260,
    )


def forest_errors(forest: Forest) -> tuple[Chart, Chart]:
    """The forest's error against its number of trees, and against their depth."""
    curves = (FOREST, ONE_TREE, OUT_OF_BAG)
    sizes = np.arange(1, forest.trees + 1)
    known = np.isfinite(forest.oob_errors)  # the first trees may have drawn every one of a few samples
    by_size = charts.plot(
        charts.rules(y=forest.tree_error, series=ONE_TREE, width=2),
        charts.line(sizes, forest.test_errors, FOREST),
        charts.line(sizes[known], forest.oob_errors[known], OUT_OF_BAG),
        x=Axis(msg("Trees in the forest"), format="d"),
        y=Axis(msg("Error on unseen samples"), format="~%", zero=True),
        classes=curves,
        alt=msg("Test error and out-of-bag error against the number of trees, beside one tree's test error."),
        height=HEIGHT,
    )
    by_depth = charts.plot(
        charts.lines(DEPTHS, {FOREST: forest.forest_by_depth, ONE_TREE: forest.tree_by_depth}, dots=True),
        x=Axis(msg("Maximum depth"), format="d"),
        y=Axis(msg_as("share of samples", "Test error"), format="~%", zero=True),
        classes=curves,
        alt=msg("The test error of the forest and of one tree, against the limit on depth."),
        height=HEIGHT,
    )
    return by_size, by_depth


def forest_regions(forest: Forest) -> tuple[Chart, ...]:
    """The decision regions of one tree and of the forest, for data of two features."""
    split = forest.split
    return tuple(
        charts.plot(
            charts.regions(grid),
            charts.points(split.X[:, 0], split.X[:, 1], split.y, size=25),
            x=split.features[0],
            y=split.features[1],
            equal=forest.equal,
            classes=split.classes,
            title=title,
            alt=msg("{model}: its decision regions, with the training samples.", model=title),
        )
        for title, grid in zip((ONE_TREE, FOREST), forest.regions, strict=True)
    )


def importances(forest: Forest) -> Chart:
    top = np.argsort(-forest.importances)[:MOST_BARS]
    names = [forest.split.features[j] for j in top]
    title = msg("Feature importance")
    if forest.features > MOST_BARS:
        title = msg("Feature importance: the top {top} of {d}", top=MOST_BARS, d=forest.features)
    return charts.bars(
        names,
        forest.importances[top],
        Axis(msg("Share of the impurity removed"), format="~%"),
        title=title,
        alt=msg("The importance of each feature to the forest. The most important is {name}.", name=names[0]),
    )


def _gain_axis(criterion: str, lowest: float, highest: float) -> Axis:
    title = msg("Gain (bits)") if criterion == "entropy" else msg("Gain")
    return Axis(title, (lowest, 1.12 * max(highest, 0) or 1))


def _samples(sample: Sample) -> Layer:
    return markers(sample, 110 if len(sample.y) <= 20 else 35)


def _around(values: Array) -> tuple[float, float]:
    """A range with room for a ring at either end."""
    margin = 0.05 * np.ptp(values) or 1.0
    return values.min() - margin, values.max() + margin


def _corners(tree: GrownTree, sample: Sample) -> Array:
    """Left, bottom, right and top (4, nodes) of each box. An open side ends far outside the picture."""
    low, high = np.transpose(sample.window)
    reach = 5 * (high - low)
    if sample.equal:
        reach = reach.max()
    bounds = boxes(tree).clip((low - reach)[:, None], (high + reach)[:, None])
    return bounds.T.reshape(4, -1)


def _edges(box: Array, **style: Any) -> Layer:
    """The four edges of one box, or of several."""
    left, bottom, right, top = box
    x = np.ravel([left, left, left, right])
    y = np.ravel([bottom, top, bottom, bottom])
    x2 = np.ravel([right, right, left, right])
    y2 = np.ravel([bottom, top, top, top])
    return charts.segments(x, y, x2, y2, **style)


def _axis_title(symbol: str, feature: str) -> str:
    return symbol if feature == symbol else msg("{symbol}: {feature}", symbol=symbol, feature=feature)


def _with_symbols(sample: Sample, symbols: Sequence[str]) -> Sample:
    """Its axes say which feature each symbol stands for."""
    across, up = map(_axis_title, symbols, sample.axes)
    return replace(sample, axes=(across, up))


def _tiled(sample: Sample, tree: GrownTree, names: Array, *layers: Layer, alt: str) -> Chart:
    """Each leaf's box in the colour of its class, behind the layers."""
    leaves = _corners(tree, sample)[:, tree.is_leaf]
    return plane(
        sample,
        charts.rectangles(leaves[0], leaves[1], leaves[2], leaves[3], names[tree.value[tree.is_leaf]], opacity=0.18),
        _edges(leaves, width=0.8, opacity=0.25),
        *layers,
        alt=alt,
        height=HEIGHT,
    )
