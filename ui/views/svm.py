"""The controls, pictures and formulas that the tabs on support vector machines share."""

import math

from prcore.charts import Layer
from prcore.classify.svm import SVM
from prcore.notation import number, term, tex
from prcore.studies.svm import SET_A, SET_B, SET_C, Landscape
from prcore.studies.two_features import Sample, TwoFeatures
from prcore.validation import Array
from ui import charts, inputs
from ui.experiment import Experiment

SETS = {
    "set_a": ("Set A: separable", SET_A),
    "set_b": ("Set B: nearly separable", SET_B),
    "set_c": ("Set C: not separable", SET_C),
}
KERNELS = {
    "linear": "Linear",
    "poly": "Polynomial",
    "rbf": "Gaussian",
    "exponential": "Exponential",
    "sigmoid": "Sigmoid",
}
COSTS = (0.01, 0.1, 1, 10, 100, 1000, math.inf)
GAMMAS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)


def ask_data(lab: Experiment, default: str, two_classes: bool = True, n: int = 60) -> TwoFeatures:
    return inputs.two_feature_data(lab, default, two_classes, n, SETS)


def ask_cost(lab: Experiment, default: float = 10) -> float:
    hint = "A small C buys a wide margin by letting samples into it. At ∞, the hard margin, none may enter."
    return lab.scale("C", "Cost C of entering the margin", COSTS, default, help=hint)


def ask_machine(lab: Experiment, default: str) -> SVM:
    kernel, C = lab.choice("kernel", "Kernel", KERNELS, default), ask_cost(lab)
    if kernel == "poly":
        degree = lab.slider("degree", "Degree p", 1, 5, 2)
        homogeneous = lab.toggle("homogeneous", "Homogeneous: no constant")
        return SVM(kernel, C, gamma=1, degree=degree, coef0=0 if homogeneous else 1)
    if kernel == "sigmoid":
        gamma = lab.scale("slope", "Slope γ", GAMMAS, 0.3)
        return SVM(kernel, C, gamma, coef0=lab.slider("offset", "Offset c", -3.0, 1.0, -1.0, 0.5))
    if kernel == "linear":
        return SVM(kernel, C)
    hint = "The larger γ is, the sooner a sample's influence fades with distance."
    return SVM(kernel, C, lab.scale("gamma", "Narrowness γ", GAMMAS, 0.3, help=hint))


def kernel_formula(machine: SVM) -> str:
    gamma = "" if machine.gamma == 1 or machine.kernel == "linear" else rf"{tex(machine.gamma)}\,"
    constant = f" + {term(machine.coef0)}" if machine.coef0 else ""
    formulas = {
        "linear": r"x \cdot z",
        "poly": rf"(x \cdot z{constant})^{{{machine.degree}}}",
        "rbf": rf"\exp(-{gamma}\lVert x - z \rVert^2)",
        "exponential": rf"\exp(-{gamma}\lVert x - z \rVert)",
        "sigmoid": rf"\tanh({gamma}x \cdot z{constant})",
    }
    return f"K(x, z) = {formulas[machine.kernel]}"


def columns(X: Array) -> tuple[Array, Array]:
    return X[:, 0], X[:, 1]


def field_layers(picture: Landscape, sample: Sample, model: SVM) -> list[Layer]:
    negative, positive = (sample.classes.index(name) for name in model.classes_)
    return [
        charts.shading(picture.zones, top=4, colours=(negative, positive)),
        charts.segments(*picture.margins, series="Margin, g = ±1", width=1.4),
        charts.segments(*picture.boundary, width=2.4, name="Boundary, g = 0"),
    ]


def unfinished(model: SVM) -> str:
    """The start of a finding, if the solver ran out of steps."""
    if model.converged_:
        return ""
    return f"The solver was stopped after {number(model.n_iter_)} steps, short of the optimum; a smaller C is quicker. "
