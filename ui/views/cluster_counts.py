"""Help in choosing the number of clusters."""

import numpy as np

from prcore.charts import Axis
from prcore.cluster import methods
from prcore.cluster.silhouette import own_and_next, widths
from prcore.notation import percent, tex
from prcore.studies.groups import KChoice
from prcore.studies.plane import window_around
from prcore.text.lists import listed
from ui import charts
from ui.experiment import Experiment


def show(lab: Experiment, result: KChoice, to_try: str) -> None:
    counts = result.counts
    curves = [
        ("The elbow", "Sum of squared errors", counts.k, counts.sse, counts.elbow),
        ("More is better", "Mean silhouette", counts.k[1:], counts.silhouettes[1:], counts.best_silhouette),
    ]
    votes = {"the elbow is at": counts.elbow, "the silhouette is greatest at": counts.best_silhouette}
    if counts.bic is not None and counts.best_bic:
        curves.append(("Less is better", "BIC", counts.k, counts.bic, counts.best_bic))
        votes["the BIC is least at"] = counts.best_bic
    lab.chart(
        *(
            charts.plot(
                charts.line(k, values, dots=True),
                charts.rings(best, values[k == best]),
                x=Axis("Number of clusters k", (0.5, k[-1] + 0.5), format="d"),
                y=name,
                window=window_around(np.column_stack([k, values])),
                title=title,
                alt=f"{name} against the number of clusters. It points to {best}.",
            )
            for title, name, k, values, best in curves
        )
    )
    verdict = "They agree." if len(set(votes.values())) == 1 else "They differ, so look at each before you choose."
    if counts.silhouettes[1:].max() < 0.25:
        verdict = "No silhouette reaches 0.25, so there may be no real clusters."
    said = listed(f"{words} k = {k}" for words, k in votes.items())
    lab.finding(f"T{said[1:]}. {verdict}", to_try)
    if counts.best_bic:
        lab.caption("The Bayesian information criterion (BIC) is a mixture's misfit plus a charge for each parameter.")
    lab.table(result.frame(), "Each k" + f", on a sample of {counts.n:,}" * result.sampled, {"Silhouette": ".3f"})
    lab.code(widths, own_and_next, methods.compare_counts, methods.Counts, data=result.frame)


def working(lab: Experiment, result: KChoice) -> None:
    counts = result.counts
    k, (a, b) = counts.elbow, counts.examples[counts.best_silhouette - 1]
    lab.working(
        r"The sum of squared errors (SSE) adds each point's squared distance to the mean $\mu_j$ of its cluster. It "
        "tends to fall as $k$ grows, so look for the elbow, after which it falls slowly. We take the $k$ farthest "
        f"below the straight line between the curve's ends. There, {percent(counts.sse[k - 1] / counts.sse[0], 0)} "
        "of the SSE is left.",
        r"\text{SSE}_k = \sum_{j=1}^{k} \sum_{x \in j} \lVert x - \mu_j \rVert^2",
        rf"\text{{SSE}}_1 = {tex(counts.sse[0])}, \qquad \text{{SSE}}_{{{k}}} = {tex(counts.sse[k - 1])}",
    )
    lab.working(
        "A point's silhouette $s$ compares $a$, its mean distance to the rest of its cluster, with $b$, its mean "
        f"distance to the nearest other cluster. Here is the first point, at $k = {counts.best_silhouette}$.",
        r"s = \frac{b - a}{\max(a, b)}",
        rf"s = \frac{{{tex(b)} - {tex(a)}}}{{{tex(max(a, b))}}} = {tex((b - a) / (max(a, b) or 1), 3)}",
    )
