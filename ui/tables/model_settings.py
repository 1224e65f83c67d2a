"""Choosing one classifier for a table, with its settings, priors and costs."""

from contextlib import nullcontext
from typing import Any

from prcore.notation import plain
from prcore.tabular.methods import METHODS
from ui.experiment import Experiment
from ui.tables.table_task import Task, best_of, try_all

MOST_TYPED_CLASSES, MOST_TABLED_CLASSES = 20, 5
_POWERS = (0.01, 0.1, 1.0, 10.0, 100.0)
_METRICS = {"euclidean": "Euclidean", "manhattan": "Manhattan", "mahalanobis": "Mahalanobis"}
_DEPTHS = {depth: str(depth or "No limit") for depth in (1, 2, 3, 4, 6, 8, 12, None)}
_WIDTHS = {width: str(width or "Scott's rule") for width in (None, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0)}
_GAMMAS = {gamma: str(gamma).replace("scale", "From the data") for gamma in ("scale", 0.001, 0.01, 0.1, 1.0)}

# For each method: a parameter, its label, and its values. Named values make a menu, and numbers a slider.
_SETTINGS: dict[str, list[tuple[str, str, Any]]] = {
    "centroid": [("metric", "Distance", _METRICS)],
    "bayes": [("covariance", "Covariance", {"full": "One for each class", "pooled": "One for all classes"})],
    "least_squares": [("margins", "Margins", {"ones": "Equal", "balanced": "Balanced"})],
    "perceptron": [("max_passes", "Most passes", (5, 10, 20, 50, 100, 200))],
    "tree": [("max_depth", "Greatest depth", _DEPTHS), ("min_samples_leaf", "Least rows in a leaf", (1, 2, 5, 10, 50))],
    "knn": [("n_neighbors", "Neighbours k", (1, 3, 5, 7, 9, 15, 25)), ("metric", "Distance", _METRICS)],
    "parzen": [("bandwidth", "Window width h", _WIDTHS)],
    "svm": [
        ("kernel", "Kernel", {"rbf": "Gaussian", "linear": "Linear", "poly": "Cubic"}),
        ("C", "Price of an error C", _POWERS),
        ("gamma", "Sharpness γ", _GAMMAS),
    ],
    "adaboost": [("n_estimators", "Rounds", (10, 25, 50, 100, 200)), ("max_depth", "Depth of each tree", (1, 2, 3, 4))],
    "forest": [("n_estimators", "Trees", (10, 30, 100, 200)), ("max_depth", "Greatest depth", _DEPTHS)],
    "network": [
        ("hidden", "Hidden units", {(8,): "8", (32,): "32", (64,): "64", (32, 16): "32, then 16"}),
        ("max_epochs", "Most epochs", (20, 60, 200, 500)),
    ],
}


def ask_model(lab: Experiment, task: Task, expanded: bool = False) -> tuple[str, Any]:
    """A method's id and its model, not yet fitted."""
    id = lab.choice(
        "model", "Classifier", {"best": "The best in the comparison"} | {i: m.title for i, m in METHODS.items()}
    )
    id = best_of(try_all(lab, task)) if id == "best" else id
    method = METHODS[id]
    usual, chosen = method.model().get_params(), {}
    with lab.more(f"Settings: {method.title}", expanded):
        typed = len(task.classes) <= MOST_TYPED_CLASSES
        kinds = {"shares": "As in the table", "equal": "Equal"} | ({"own": "My own"} if typed else {})
        priors = lab.choice("priors", "Priors", kinds) if "priors" in usual else "shares"
        costs = "costs" in usual and typed and lab.toggle("costs", "Some mistakes cost more")
        with lab.behind_button("Train") if id in _SETTINGS or priors == "own" or costs else nullcontext():
            for name, label, values in _SETTINGS.get(id, ()):
                control = lab.choice if isinstance(values, dict) else lab.scale
                chosen[name] = control(f"{id}_{name}", label, values, usual[name])
            if priors != "shares":
                weights = _ask_priors(lab, task.classes) if priors == "own" else [1.0] * len(task.classes)
                chosen["priors"] = dict(zip(task.plan.examples.classes.tolist(), weights, strict=True))
            if costs:
                chosen["costs"] = _ask_costs(lab, task.classes)
    return id, method.model(**chosen)


def typed_number(lab: Experiment, id: str, name: str, low: float, high: float, default: float) -> float:
    """A box labelled with words from a table, which a widget would otherwise read as Markdown."""
    value = lab.number(id, plain(name), low, high, default, 1.0)
    lab.note(id, name, lab.settings[id][1])
    return value


def _ask_priors(lab: Experiment, classes: list[str]) -> list[float]:
    lab.panel.caption("The weight of each class")
    with lab.side_by_side():
        return [typed_number(lab, f"prior{i}", name, 0.0, 1e6, 1.0) for i, name in enumerate(classes)]


def _ask_costs(lab: Experiment, classes: list[str]) -> list[list[float]]:
    """A cost for each kind of mistake or, with many classes, for missing each class."""
    k = len(classes)
    lab.panel.caption("The cost of each mistake")

    def cost(id: str, name: str) -> float:
        return typed_number(lab, id, name, 0.0, 1e9, 1.0)

    with lab.side_by_side():
        if k > MOST_TABLED_CLASSES:
            misses = [cost(f"miss{i}", f"{name} missed") for i, name in enumerate(classes)]
            return [[miss * (i != j) for j in range(k)] for i, miss in enumerate(misses)]
        return [
            [0.0 if i == j else cost(f"cost{i}_{j}", f"{truth} taken for {other}") for j, other in enumerate(classes)]
            for i, truth in enumerate(classes)
        ]
