"""The words that go with a tree of joins."""

from collections.abc import Sequence

from prcore.cluster.tree import Outline
from prcore.notation import count, tex
from prcore.validation import Array
from ui.experiment import Experiment

MOST_CLUSTERS = 20
CLUSTERS = tuple(f"Cluster {j + 1}" for j in range(MOST_CLUSTERS))

_LINKAGES = {
    "single": ("their nearest members", r"\min_{a \in A,\ b \in B} d(a, b)"),
    "complete": ("their farthest members", r"\max_{a \in A,\ b \in B} d(a, b)"),
    "average": ("their members, on average", r"\frac{1}{n_A n_B} \sum_{a \in A} \sum_{b \in B} d(a, b)"),
    "ward": (
        r"their means $\mu$, weighted so that the join adds least to the sum of squared errors",
        r"\sqrt{\frac{2\,n_A n_B}{n_A + n_B}}\ \lVert \mu_A - \mu_B \rVert",
    ),
}


def leaf_names(sizes: Array, names: Sequence[str], noun: str) -> list[str]:
    """A leaf's name if it stands alone, or else how many it stands for."""
    return [name if size == 1 else count(size, noun) for name, size in zip(names, sizes.tolist(), strict=True)]


def linkage_working(lab: Experiment, linkage: str, top: Outline, metric: str = "euclidean") -> None:
    between, formula = _LINKAGES[linkage]
    (a, b), level = top.part_sizes[-1].tolist(), top.levels[-1]
    steps = {
        "ward": rf"\sqrt{{\frac{{2 \times {a} \times {b}}}{{{a + b}}}}} \times "
        + tex(level * ((a + b) / (2 * a * b)) ** 0.5),
        "average": rf"\frac{{{tex(level * a * b)}}}{{{a} \times {b}}}",
    }
    between_two = "the distance between two members" if metric == "euclidean" else f"one minus the {metric}"
    measure = f"Here $d$ is {between_two}. " * (linkage != "ward")
    lab.working(
        "Everything starts alone, and the two nearest clusters join until one is left. Clusters $A$ and $B$, of "
        f"sizes $n_A$ and $n_B$, are as far apart as {between}. {measure}This is the last join.",
        f"D(A, B) = {formula}",
        rf"n_A = {a}, \quad n_B = {b}, \quad D(A, B) = " + " = ".join(filter(None, [steps.get(linkage), tex(level)])),
    )
