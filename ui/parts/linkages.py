"""The working of hierarchical clustering."""

from prcore.cluster.dendrogram import Outline
from prcore.cluster.hierarchical import gap_between_means
from prcore.notation import tex
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment

_MEANINGS = {
    "single": msg("Their distance is that of their nearest two members."),
    "complete": msg("Their distance is that of their farthest two members."),
    "average": msg("Their distance is the mean over all pairs of members."),
    "ward": msg(
        r"Their distance is that of their means $\mu$, with a weight for their sizes. So each join adds as little "
        "as possible to the sum of squared errors."
    ),
}
_FORMULAS = {
    "single": r"\min_{x \in A,\ v \in B} D(x, v)",
    "complete": r"\max_{x \in A,\ v \in B} D(x, v)",
    "average": r"\frac{1}{n_A n_B} \sum_{x \in A} \sum_{v \in B} D(x, v)",
    "ward": r"\sqrt{\frac{2\,n_A n_B}{n_A + n_B}}\ \lVert \mu_A - \mu_B \rVert",
}
_BETWEEN_MEMBERS = {
    "euclidean": msg("$D(x, v)$ is the distance between two members."),
    "correlation": msg("$D(x, v)$ is one minus the correlation of two members."),
    "cosine": msg("$D(x, v)$ is one minus the cosine between two members."),
}


def linkage_working(lab: Experiment, linkage: str, top: Outline, metric: str = "euclidean") -> None:
    a, b = top.part_sizes[-1].tolist()
    level = top.levels[-1]
    result = tex(level)
    if linkage == "ward":
        gap = tex(gap_between_means(level, a, b))
        result = rf"\sqrt{{\frac{{2 \times {a} \times {b}}}{{{a + b}}}}} \times {gap} = {result}"
    elif linkage == "average":
        result = rf"\frac{{{tex(level * a * b)}}}{{{a} \times {b}}} = {result}"
    lab.working(
        sentences(
            msg(
                "Each object starts as its own cluster, and the two nearest clusters join until one is left. "
                "Take two clusters $A$ and $B$, of sizes $n_A$ and $n_B$."
            ),
            _MEANINGS[linkage],
            None if linkage == "ward" else _BETWEEN_MEMBERS[metric],
            msg("Here is the last join."),
        ),
        f"D(A, B) = {_FORMULAS[linkage]}",
        rf"n_A = {a}, \quad n_B = {b}, \quad D(A, B) = {result}",
    )
