"""ID3 on categories: the path of one sample, and the gain table at each node on it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from prcore.classify.id3 import ID3, Node, information_gains
from prcore.studies.result import Result
from prcore.studies.trees.binary import Working, work_out
from prcore.studies.trees.categories import Categories
from prcore.text.messages import msg
from prcore.validation import Array


class Rule(NamedTuple):
    conditions: tuple[str, ...]
    verdict: str
    samples: int
    path: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class CategoryTree(Result):
    model: ID3
    leaves: int
    data: Categories = field(repr=False)
    values: Array = field(repr=False)  # (n, d) positions in `model.categories_`
    codes: Array = field(repr=False)
    rules: tuple[Rule, ...] = field(repr=False)  # those that cover the most samples first


@dataclass(frozen=True, eq=False)
class Stop(Result):
    """A node on one sample's path."""

    samples: int
    working: Working
    gains: dict[str, float]  # of the features that vary here, greatest first; none at a leaf
    verdict: str  # at the end of the path
    tests: int  # on the whole path
    node: Node = field(repr=False)
    path: list[Node] = field(repr=False)
    rules: tuple[Rule, ...] = field(repr=False)  # those that pass through the node


def verdict_at(data: Categories, node: Node) -> str:
    return data.classes[node.counts.argmax()]


def rules_below(model: ID3, data: Categories, path: tuple[Node, ...], conditions: tuple[str, ...]) -> Iterator[Rule]:
    """A rule for each leaf below the end of a path."""
    node = path[-1]
    if node.feature is None:
        yield Rule(conditions, verdict_at(data, node), int(node.counts.sum()), path)
        return
    for code, child in node.branches.items():
        value = data.spelt(model.categories_[node.feature][code])
        condition = msg("{feature} = {value}", feature=data.features[node.feature], value=value)
        if value.startswith(("≤ ", "> ")):
            condition = msg("{feature} {range}", feature=data.features[node.feature], range=value)
        yield from rules_below(model, data, (*path, child), (*conditions, condition))


def grow_by_id3(data: Categories) -> CategoryTree:
    model = ID3().fit(data.X, data.y)
    values = np.column_stack([pd.factorize(column)[0] for column in data.X.T]).astype(np.uint8)
    rules = sorted(rules_below(model, data, (model.root_,), ()), key=lambda rule: -rule.samples)
    codes = np.searchsorted(model.classes_, data.y)
    return CategoryTree(model, model.root_.n_leaves, data, values, codes, tuple(rules))


def visit_node(tree: CategoryTree, sample: tuple[str, ...], step: int = 0) -> Stop:
    """The node that a sample reaches after `step` tests."""
    data = tree.data
    path = tree.model.path(sample)
    node = path[step]
    here = np.ones(len(tree.codes), bool)
    for earlier in path[:step]:
        j = earlier.feature
        assert j is not None
        here &= tree.values[:, j] == tree.model.categories_[j].index(sample[j])
    gains = information_gains(tree.values[here], tree.codes[here], len(data.classes)) if node.branches else {}
    branches = np.array([child.counts for child in node.branches.values()])
    return Stop(
        samples=int(node.counts.sum()),
        working=work_out(node.counts, branches, "entropy"),
        gains={data.features[j]: gains[j] for j in sorted(gains, key=lambda j: -gains[j])},
        verdict=verdict_at(data, path[-1]),
        tests=len(path) - 1,
        node=node,
        path=path,
        rules=tuple(rule for rule in tree.rules if node in rule.path),
    )
