"""Choosing one classifier for a table, with its settings, priors, costs and threshold."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from prcore.notation import percent, plain
from prcore.tabular.held_out import rarer_class
from prcore.tabular.methods import METHODS
from prcore.text.messages import msg, render
from ui.experiment import Experiment
from ui.tables.table_task import Task, compare_all

MOST_TYPED_CLASSES = 20
MOST_TABLED_CLASSES = 5
_METRICS = {"euclidean": msg("Euclidean"), "manhattan": msg("Manhattan"), "mahalanobis": msg("Mahalanobis")}
_KERNELS = {"rbf": msg("Gaussian"), "linear": msg("Linear"), "poly": msg("Cubic")}
_COVARIANCES = {"full": msg("One for each class"), "pooled": msg("One for all classes")}
_LAYERS = {(8,): "8", (32,): "32", (64,): "64", (32, 16): msg("32, then 16")}
_THRESHOLDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


def _menu(*numbers: float) -> dict[Any, str]:
    return {number: str(number) for number in numbers}


_DEPTHS = _menu(1, 2, 3, 4, 6, 8, 12) | {None: msg("No limit")}
_COMPONENTS = {None: msg("Chosen inside each fold")} | _menu(*range(1, 26))

# For each method: a parameter, its label, and its values. Named values make a menu, and numbers a slider.
_SETTINGS: dict[str, list[tuple[str, str, Any]]] = {
    "centroid": [("metric", msg("Distance"), _METRICS)],
    "bayes": [("covariance", msg("Covariance"), _COVARIANCES)],
    "least_squares": [("margins", msg("Margins"), {"ones": msg("Equal"), "balanced": msg("Balanced")})],
    "plsda": [("n_components", msg("PLS components"), _COMPONENTS)],
    "perceptron": [("max_passes", msg("Most passes"), (5, 10, 20, 50, 100, 200))],
    "tree": [
        ("max_depth", msg("Greatest depth"), _DEPTHS),
        ("min_samples_leaf", msg("Fewest rows in a leaf"), (1, 2, 5, 10, 50)),
    ],
    "knn": [("n_neighbors", msg("Neighbours k"), (1, 3, 5, 7, 9, 15, 25)), ("metric", msg("Distance"), _METRICS)],
    "parzen": [("bandwidth", msg("Window width h"), {None: msg("Scott's rule")} | _menu(0.1, 0.2, 0.5, 1.0, 2.0, 5.0))],
    "svm": [
        ("kernel", msg("Kernel"), _KERNELS),
        ("C", msg("Penalty C"), (0.01, 0.1, 1.0, 10.0, 100.0)),
        ("gamma", msg("Sharpness γ"), {"scale": msg("From the data")} | _menu(0.001, 0.01, 0.1, 1.0)),
    ],
    "adaboost": [
        ("n_estimators", msg("Rounds"), (10, 25, 50, 100, 200)),
        ("max_depth", msg("Depth of each tree"), (1, 2, 3, 4)),
    ],
    "forest": [("n_estimators", msg("Trees"), (10, 30, 100, 200)), ("max_depth", msg("Greatest depth"), _DEPTHS)],
    "network": [("hidden", msg("Hidden units"), _LAYERS), ("max_epochs", msg("Most epochs"), (20, 60, 200, 500))],
}


@dataclass(frozen=True)
class Chosen:
    id: str  # its key in METHODS
    title: str
    model: Any  # not yet fitted
    is_winner: bool


def ask_model(lab: Experiment, task: Task, expanded: bool = False) -> Chosen:
    titles = {id: method.title for id, method in METHODS.items()}
    asked = lab.choice("model", msg("Classifier"), {"best": msg("The best in the comparison")} | titles)
    id = compare_all(lab, task).verdict.best if asked == "best" else asked
    method = METHODS[id]
    usual = method.model().get_params()
    chosen = {}
    with (
        lab.more(msg("Settings: {name}", name=method.title), expanded)
        if id in _SETTINGS or "priors" in usual
        else nullcontext()
    ):
        priors = _ask_kind_of_priors(lab, task) if "priors" in usual else "shares"
        costs = "costs" in usual and can_be_typed(task) and lab.toggle("costs", msg("Some mistakes cost more"))
        with lab.behind_button(msg("Train")) if id in _SETTINGS or priors == "own" or costs else nullcontext():
            for name, label, values in _SETTINGS.get(id, ()):
                control = lab.choice if isinstance(values, dict) else lab.scale
                chosen[name] = control(f"{id}_{name}", label, values, usual[name])
            with lab.about(task.subject):
                if priors != "shares":
                    weights = _ask_priors(lab, task.classes) if priors == "own" else [1.0] * len(task.classes)
                    chosen["priors"] = dict(zip(task.plan.examples.classes.tolist(), weights, strict=True))
                if costs:
                    chosen["costs"] = _ask_costs(lab, task.classes)
    return Chosen(id, method.title, method.model(**chosen), asked == "best")


def ask_threshold(lab: Experiment, task: Task, model: Any) -> float | None:
    """For two classes. Costs set a threshold of their own."""
    if len(task.classes) != 2 or getattr(model, "costs", None) is not None:
        return None
    options: dict[Any, str] = {None: msg("Automatic")} | {share: percent(share, 0) for share in _THRESHOLDS}
    label = msg("Say “{name}” above a probability of", name=plain(task.classes[rarer_class(task.plan)]))
    with lab.about(task.subject):
        threshold = lab.scale(
            "threshold", label, options, help=msg("A lower threshold finds more of this class, with more false alarms.")
        )
    lab.note("threshold", msg("Threshold"), options[threshold])
    return threshold


def typed_number(lab: Experiment, id: str, name: str, low: float, high: float, default: float) -> float:
    """A box labelled with words from a table, which a widget would otherwise read as Markdown."""
    value = lab.number(id, plain(name), low, high, default, 1.0)
    lab.note(id, name, lab.settings[id][1])
    return value


def can_be_typed(task: Task) -> bool:
    return len(task.classes) <= MOST_TYPED_CLASSES


def _ask_kind_of_priors(lab: Experiment, task: Task) -> str:
    kinds = {"shares": msg("Automatic") if task.plan.balanced else msg("As in the table"), "equal": msg("Equal")}
    if can_be_typed(task):
        kinds["own"] = msg("My own")
    return lab.choice("priors", msg("Priors"), kinds)


def _ask_priors(lab: Experiment, classes: Sequence[str]) -> list[float]:
    lab.panel.caption(render(msg("The weight of each class")))
    with lab.side_by_side():
        return [typed_number(lab, f"prior{i}", name, 0.0, 1e6, 1.0) for i, name in enumerate(classes)]


def _ask_costs(lab: Experiment, classes: Sequence[str]) -> list[list[float]]:
    """A cost for each kind of mistake or, with many classes, for missing each class."""
    lab.panel.caption(render(msg("The cost of each mistake")))

    def cost(id: str, name: str) -> float:
        return typed_number(lab, id, name, 0.0, 1e9, 1.0)

    costs = []
    with lab.side_by_side():
        for i, truth in enumerate(classes):
            if len(classes) > MOST_TABLED_CLASSES:
                row = [cost(f"miss{i}", msg("{name} missed", name=truth))] * len(classes)
            else:
                row = [0.0] * len(classes)
                for j, other in enumerate(classes):
                    if j != i:
                        row[j] = cost(f"cost{i}_{j}", msg("{truth} taken for {other}", truth=truth, other=other))
            row[i] = 0.0
            costs.append(row)
    return costs
