"""ID3 on the cars: the path of one car, and the gain table at each node on it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from prcore.classify.id3 import ID3, Node, information_gains
from prcore.datasets import labelled
from prcore.studies.result import Result
from prcore.studies.trees.binary import Working, work_out
from prcore.text.messages import msg
from prcore.validation import Array

# In the order of the table's columns, which are buying, maint, doors, persons, lug_boot and safety.
FEATURES: dict[str, str] = {
    "price": msg("Price"),
    "upkeep": msg("Upkeep"),
    "doors": msg("Doors"),
    "seats": msg("Seats"),
    "boot": msg("Luggage"),
    "safety": msg("Safety"),
}
IDS = tuple(FEATURES)
VALUES: dict[str, str] = {
    "vhigh": msg("very high"),
    "high": msg("high"),
    "med": msg("medium"),
    "low": msg("low"),
    "small": msg("small"),
    "big": msg("big"),
    "5more": "5+",
    "more": "5+",
}
CLASSES = (msg("acceptable"), msg("good"), msg("unacceptable"), msg("very good"))  # acc, good, unacc and vgood
EXAMPLE = ("med", "med", "4", "4", "big", "high")


class Rule(NamedTuple):
    conditions: tuple[str, ...]
    verdict: str
    cars: int
    path: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class CarTree(Result):
    model: ID3
    leaves: int
    values: Array = field(repr=False)  # (n, d) positions in `model.categories_`
    codes: Array = field(repr=False)
    rules: tuple[Rule, ...] = field(repr=False)  # those that cover the most cars first


@dataclass(frozen=True, eq=False)
class Stop(Result):
    """A node on one car's path."""

    cars: int
    working: Working
    gains: dict[str, float]  # of the features not yet tested, by id, greatest first; none at a leaf
    verdict: str  # at the end of the path
    tests: int  # on the whole path
    node: Node = field(repr=False)
    path: list[Node] = field(repr=False)
    rules: tuple[Rule, ...] = field(repr=False)  # those that pass through the node


def spelt(value: str) -> str:
    return VALUES.get(value, value)


def verdict_at(node: Node) -> str:
    return CLASSES[node.counts.argmax()]


def rules_below(model: ID3, path: tuple[Node, ...], conditions: tuple[str, ...] = ()) -> Iterator[Rule]:
    """A rule for each leaf below the end of a path."""
    node = path[-1]
    if node.feature is None:
        yield Rule(conditions, verdict_at(node), int(node.counts.sum()), path)
        return
    for code, child in node.branches.items():
        value = spelt(model.categories_[node.feature][code])
        condition = msg("{feature} = {value}", feature=FEATURES[IDS[node.feature]], value=value)
        yield from rules_below(model, (*path, child), (*conditions, condition))


def grow_car_tree() -> CarTree:
    cars = labelled("car")
    model = ID3().fit(cars.X, cars.y)
    values = np.column_stack([pd.factorize(column)[0] for column in cars.X.T]).astype(np.uint8)
    rules = sorted(rules_below(model, (model.root_,)), key=lambda rule: -rule.cars)
    return CarTree(model, model.root_.n_leaves, values, np.searchsorted(model.classes_, cars.y), tuple(rules))


def visit_node(tree: CarTree, car: tuple[str, ...] = EXAMPLE, step: int = 0) -> Stop:
    """The node that a car reaches after `step` tests."""
    path = tree.model.path(car)
    node = path[step]
    here = np.ones(len(tree.codes), bool)
    for earlier in path[:step]:
        j = earlier.feature or 0
        here &= tree.values[:, j] == tree.model.categories_[j].index(car[j])
    gains = information_gains(tree.values[here], tree.codes[here], len(CLASSES)) if node.branches else {}
    branches = np.array([child.counts for child in node.branches.values()])
    return Stop(
        cars=int(node.counts.sum()),
        working=work_out(node.counts, branches, "entropy"),
        gains={IDS[j]: gains[j] for j in sorted(gains, key=lambda j: -gains[j])},
        verdict=verdict_at(path[-1]),
        tests=len(path) - 1,
        node=node,
        path=path,
        rules=tuple(rule for rule in tree.rules if node in rule.path),
    )
