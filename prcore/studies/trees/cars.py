"""ID3 on the cars: the path of one car, and the gain table at each node on it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify.id3 import ID3, Node, count_table
from prcore.classify.tree.impurity import entropy, gain
from prcore.datasets import labelled
from prcore.notation import count
from prcore.studies.result import Result
from prcore.studies.trees.outline import Branch
from prcore.text.lists import listed
from prcore.validation import Array

TITLES = {
    "buying": "price",
    "maint": "upkeep",
    "doors": "doors",
    "persons": "seats",
    "lug_boot": "boot",
    "safety": "safety",
}
FEATURES = tuple(TITLES.values())
VERDICTS = {"acc": "acceptable", "good": "good", "unacc": "unacceptable", "vgood": "very good"}
CLASSES = tuple(VERDICTS.values())
EXAMPLE = ("med", "med", "4", "4", "big", "high")
_WORDS = {"vhigh": "very high", "med": "medium", "5more": "5+", "more": "5+"}


@dataclass(frozen=True, eq=False)
class CarTree(Result):
    model: ID3
    values: Array = field(repr=False)  # (n, d) positions in `model.categories_`
    codes: Array = field(repr=False)
    leaves: int
    rules: tuple[tuple[tuple[str, ...], str, int], ...] = field(repr=False)  # conditions, verdict, cars


@dataclass(frozen=True, eq=False)
class Stop(Result):
    """A node on one car's path."""

    conditions: tuple[str, ...]  # that lead to it
    counts: Array
    entropy: float
    gains: dict[str, float]  # of the features not yet asked about, greatest first; none at a leaf
    branches: Array  # the class counts (v, k) under the question asked
    verdict: str  # at the end of the path
    rules: dict[str, list[str | int]] = field(repr=False)  # those below the node
    questions: tuple[str, ...]  # the features asked about, all along the path
    drawing: Branch = field(repr=False)


CATS = [list(dict.fromkeys(column)) for column in labelled("car").X.T.tolist()]


def spelt(value: str) -> str:
    return _WORDS.get(value, value)


def condition(feature: int, value: str) -> str:
    return f"{FEATURES[feature]} is {spelt(value)}"


def verdict_at(node: Node) -> str:
    return CLASSES[node.counts.argmax()]


def rules_below(node: Node, conditions: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str, int]]:
    if node.feature is None:
        yield conditions, verdict_at(node), int(node.counts.sum())
        return
    for value, child in node.branches.items():
        yield from rules_below(child, (*conditions, condition(node.feature, CATS[node.feature][value])))


def draw(node: Node, path: list[Node], ringed: Node, words: str = "") -> Branch:
    """The tree with the nodes on a path opened, and other branches folded."""
    feature, opened, cars = node.feature, node in path, int(node.counts.sum())
    if feature is None:
        return Branch(words, verdict_at(node), count(cars, "car"), cars, on_path=opened, ringed=node is ringed)
    below = node.branches.items() if opened else ()
    children = tuple(draw(child, path, ringed, spelt(CATS[feature][value])) for value, child in below)
    note = count(node.n_leaves, "leaf", "leaves")
    return Branch(words, verdict_at(node), note, cars, children, not opened, opened, node is ringed)


def grow_car_tree() -> CarTree:
    cars = labelled("car")
    model = ID3().fit(cars.X, cars.y)
    values = np.column_stack([pd.factorize(column)[0] for column in cars.X.T]).astype(np.uint8)
    rules = tuple(sorted(rules_below(model.root_), key=lambda rule: -rule[2]))
    return CarTree(model, values, np.searchsorted(model.classes_, cars.y), model.root_.n_leaves, rules)


def visit_node(tree: CarTree, car: tuple[str, ...] = EXAMPLE, step: int = 0) -> Stop:
    """The node that a car reaches after `step` questions."""
    path = tree.model.path(car)
    node, asked = path[step], [earlier.feature or 0 for earlier in path[:step]]
    here = (tree.values[:, asked] == [tree.model.categories_[j].index(car[j]) for j in asked]).all(axis=1)
    tables = [count_table(column, tree.codes[here], len(CLASSES)) for column in tree.values[here].T]
    gains = {FEATURES[j]: float(gain(table)) for j, table in enumerate(tables) if j not in asked and node.branches}
    conditions = tuple(condition(j, car[j]) for j in asked)
    rules = [(listed(words), *rest) for words, *rest in tree.rules if words[:step] == conditions]
    return Stop(
        conditions,
        node.counts,
        entropy=float(entropy(node.counts)),
        gains=dict(sorted(gains.items(), key=lambda item: -item[1])),
        branches=np.array([child.counts for child in node.branches.values()]),
        verdict=verdict_at(path[-1]),
        rules=dict(zip(("If", "Then", "Cars"), map(list, zip(*rules, strict=True)), strict=True)),
        questions=tuple(FEATURES[each.feature or 0] for each in path[:-1]),
        drawing=draw(path[0], path, node),
    )
