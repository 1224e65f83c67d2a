"""Help in choosing the number of clusters."""

import numpy as np

from prcore.cluster.choosing_k import Counts, elbow_of
from prcore.cluster.gaussian_mixture import information_criterion
from prcore.cluster.kmeans import sum_of_squared_errors
from prcore.cluster.methods import LEAST_POINTS
from prcore.cluster.silhouette import own_and_next, silhouette_widths, total_distances
from prcore.figures import groups as figures
from prcore.notation import percent, tex
from prcore.studies.groups import KChoice
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment

WEAK = 0.25  # a mean silhouette below this shows no clear clusters


def show(lab: Experiment, result: KChoice, to_try: str, with_table: str = "") -> None:
    counts = result.counts
    lab.draw(figures.guides_to_k, result=result)
    lab.finding(advice(counts), to_try, with_table)
    columns = {"k": counts.k, msg("SSE"): counts.sse, msg("Silhouette"): [None, *counts.silhouettes[1:]]}
    guides = [sum_of_squared_errors, elbow_of]
    if counts.bic is not None:
        lab.caption(about_bic(counts.k[np.isnan(counts.bic)].tolist()))
        columns[msg("BIC")] = counts.bic
        if np.isfinite(counts.bic).any():
            guides.append(information_criterion)
    title = msg("Each k, on a sample of {n:,}", n=counts.n) if result.sampled else msg("Each k")
    lab.table(columns, title, {msg("Silhouette"): ".3f"})
    lab.code((total_distances, own_and_next, silhouette_widths), tuple(guides), data=result.frame)


def advice(counts: Counts) -> str:
    said = []
    if counts.elbow is not None:
        said.append(msg("The elbow is at k = {k}.", k=counts.elbow))
    said.append(msg("The silhouette is highest at k = {k}.", k=counts.best_silhouette))
    if counts.best_bic is not None:
        said.append(msg("The BIC is lowest at k = {k}.", k=counts.best_bic))
    suggested = [k for k in (counts.elbow, counts.best_silhouette, counts.best_bic) if k is not None]
    if round(counts.silhouettes[1:].max(), 3) < WEAK:  # as the table shows it
        said.append(msg("No silhouette reaches {weak}, so there may be no real clusters.", weak=WEAK))
    elif len(set(suggested)) > 1:
        said.append(msg("They disagree, so look at each result before you choose."))
    elif len(suggested) > 1:
        said.append(msg("They agree."))
    if counts.bic is not None and counts.best_bic is None:
        said.append(msg("The BIC cannot choose here."))
    return sentences(*said)


def about_bic(left_out: list[int]) -> str:
    meaning = msg(
        "The Bayesian information criterion (BIC) measures how badly a mixture fits, and adds a penalty for each "
        "parameter."
    )
    if not left_out:
        return meaning
    reason = msg(
        "There is no BIC for k = {values}. There, a component has fewer than {least} points or has collapsed, so that "
        "its points do not vary in some direction. That makes the fit look far better than it is.",
        values=listed(left_out),
        least=LEAST_POINTS,
    )
    return sentences(meaning, reason)


def working(lab: Experiment, result: KChoice) -> None:
    counts = result.counts
    k = counts.elbow or int(counts.k[-1])
    lab.working(
        msg(
            r"The sum of squared errors (SSE) adds up each point's squared distance to the mean $\mu_j$ of its "
            "cluster. It tends to fall as $k$ grows, so look for the elbow, after which it falls slowly. We take the "
            "$k$ that is farthest below the straight line between the two ends of the curve. At $k = {k}$, {share} "
            "of the SSE is left.",
            k=k,
            share=percent(counts.sse[k - 1] / counts.sse[0], 0),
        ),
        r"\text{SSE}_k = \sum_{j=1}^{k} \sum_{x \in j} \lVert x - \mu_j \rVert^2",
        rf"\text{{SSE}}_1 = {tex(counts.sse[0])}, \qquad \text{{SSE}}_{{{k}}} = {tex(counts.sse[k - 1])}",
    )
    a, b, width = counts.examples[counts.best_silhouette - 1]
    lab.working(
        msg(
            "A point's silhouette $s$ compares $a$, its mean distance to the rest of its cluster, with $b$, its mean "
            "distance to the nearest other cluster. A point that is alone in its cluster gets $a = b$. Here is the "
            "first point, at $k = {k}$.",
            k=counts.best_silhouette,
        ),
        r"s = \frac{b - a}{\max(a, b)}",
        rf"s = \frac{{{tex(b)} - {tex(a)}}}{{{tex(max(a, b))}}} = {tex(width, 3)}",
    )
