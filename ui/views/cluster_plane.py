"""Clusters of points in the plane: their marks, and each step in words and formulas."""

from typing import Any

import numpy as np
import pandas as pd

from prcore.charts import Axis, Layer
from prcore.display.blocks import Chart
from prcore.notation import count, number, tex
from prcore.studies.clustering import EmRun, EmStep, HalfStep, HardAndSoft, KMeansRun, Scatter
from prcore.studies.plane import window_around
from prcore.text.lists import listed
from prcore.validation import Array
from ui import charts
from ui.experiment import Experiment
from ui.views.cluster_tree import CLUSTERS


def plane(data: Scatter, *layers: Layer, **options: Any) -> Chart:
    across, up = data.axes
    return charts.plot(*layers, x=across, y=up, classes=CLUSTERS, window=data.window, equal=True, **options)


def hard_points(X: Array, labels: Array) -> Layer:
    return charts.points(X[:, 0], X[:, 1], np.array(CLUSTERS)[labels], size=40, opacity=0.75)


def centres(means: Array) -> Layer:
    return charts.points(means[:, 0], means[:, 1], size=170, opacity=1, shape="cross", name="Centre")


def trails(path: Array) -> list[Layer]:
    """Where the centres (moves + 1, k, 2) began, the way that they came, and where they are."""
    before, after = path[:-1].reshape(-1, 2), path[1:].reshape(-1, 2)
    return [
        charts.segments(before[:, 0], before[:, 1], after[:, 0], after[:, 1], width=2),
        charts.points(path[0, :, 0], path[0, :, 1], size=50, opacity=1, shape="circle", name="Start"),
        centres(path[-1]),
    ]


def progress_curve(steps: Array, values: Array, step: int, across: str, up: str) -> Chart:
    return charts.plot(
        charts.line(steps, values, dots=len(steps) < 30),
        charts.rings(steps[steps == step], values[steps == step]),
        x=Axis(across, format="d"),
        y=up,
        window=window_around(np.column_stack([steps, values])),
        alt=f"{up} at each {across.lower()}, with the present one ringed.",
        height=390,
    )


def outlines(ellipses: Array) -> Layer:
    series = np.repeat(CLUSTERS[: len(ellipses)], ellipses.shape[1])
    return charts.line(ellipses[..., 0].ravel(), ellipses[..., 1].ravel(), series)


def half_step_in_words(run: KMeansRun, now: HalfStep, step: int) -> str:
    if step == 0:
        return f"**Start:** {count(len(now.centres), 'centre')} in place, and no point assigned yet."
    sse, empty = number(run.sse[step - 1], 6), np.flatnonzero(now.sizes == 0) + 1
    which = f"{'Cluster' if len(empty) == 1 else 'Clusters'} {listed(empty)}"
    if step % 2 == 0:
        restart = f" {which} had no mean to go to, and restarted where points were worst served." * bool(len(empty))
        before = number(run.sse[step - 2], 6)
        return f"**Move:** centres go to the means of their points. The SSE goes from {before} to {sse}.{restart}"
    if step == len(run.sse) and not now.changed.any():
        return f"**Assign:** no point changes cluster, so k-means has finished, with a sum of squared errors of {sse}."
    what = "each point joins its nearest centre"
    what += f", which is a change for {count(int(now.changed.sum()), 'point')}" * (step > 1)
    return f"**Assign:** {what}. The sum of squared errors (SSE) is {sse}." + f" {which} got none." * bool(len(empty))


def iteration_in_words(run: EmRun, now: EmStep, step: int) -> str:
    standing = f"ln L is {number(run.likelihoods[step], 5)} and the BIC {number(now.bic, 5)}"
    if step == 0:
        return f"**Start:** with the first guesses, {standing}."
    words = f"**Iteration {step}:** share out the points (E), then refit each ellipse to its share (M). Now {standing}."
    if step < len(run.likelihoods) - 1:
        return words
    if run.collapsed.any():
        return (
            f"{words} {count(int(run.collapsed.sum()), 'component')} collapsed on to a point or a line. Only a floor "
            "on the variance keeps ln L finite, so do not trust it: lower k."
        )
    return f"{words} {'It has settled.' if run.converged else 'It is still rising, but stops here.'}"


def membership_frame(data: Scatter, memberships: Array) -> pd.DataFrame:
    return data.frame(**dict(zip(CLUSTERS, memberships.T, strict=False)))


def membership_table(lab: Experiment, data: Scatter, memberships: Array, rows: Array, title: str) -> None:
    columns = dict(zip((*data.axes, *CLUSTERS), (*data.points[rows].T, *memberships[rows].T), strict=False))
    lab.table({"Point": rows + 1, **columns}, f"{title} of the points most in doubt", {"Point": "d", "*": ".2f"})


def em_working(lab: Experiment, run: EmRun, now: EmStep, step: int) -> None:
    i, n, size = now.doubtful[0], len(now.responsibilities), now.responsibilities[:, 0].sum()
    lab.working(
        r"**E step.** Component $j$ is a normal density $N$ with mean $\mu_j$, covariance $\Sigma_j$ and weight "
        rf"$\pi_j$. Its responsibility $r_{{ij}}$ for point $i$ follows from Bayes' rule. Here is point {i + 1}.",
        r"r_{ij} = \frac{\pi_j\,N(x_i;\ \mu_j, \Sigma_j)}{\sum_l \pi_l\,N(x_i;\ \mu_l, \Sigma_l)}",
        rf"r = \frac{{{tex(now.joint, 3)}}}{{{tex(now.joint.sum(), 3)}}} = {tex(now.responsibilities[i].round(3), 3)}",
    )
    lab.working(
        "**M step.** Refit each component, counting every point by its responsibility. Here is the first "
        "component as it stands, and the weight that it will get next.",
        r"n_j = \sum_i r_{ij}, \quad \pi_j = \frac{n_j}{n}, \quad \mu_j = \frac{1}{n_j}\sum_i r_{ij}\,x_i, \quad "
        r"\Sigma_j = \frac{1}{n_j}\sum_i r_{ij}\,(x_i - \mu_j)(x_i - \mu_j)^\top",
        rf"\mu_1 = {tex(now.means[0], 3)}, \quad \Sigma_1 = {tex(now.covariances[0], 3)}, \quad "
        rf"\pi_1 = {tex(now.weights[0], 3)} \to \frac{{{tex(size)}}}{{{n}}} = {tex(size / n, 3)}",
    )
    lab.working(
        "The likelihood $L$ is the product of the mixture's densities at all $n$ points, and more components can "
        "always raise it. The Bayesian information criterion (BIC) charges for each of the $p$ free "
        "parameters, and the least BIC wins.",
        r"\text{BIC} = -2 \ln L + p \ln n",
        rf"\text{{BIC}} = {tex(-2 * run.likelihoods[step], 5)} + {run.parameters} \ln {n} = {tex(now.bic, 5)}",
    )


def soft_working(lab: Experiment, result: HardAndSoft, fuzziness: float | None) -> None:
    i = result.doubtful[0]
    shares = tex(result.memberships[i].round(3), 3)
    if fuzziness:
        lab.working(
            "Fuzzy c-means gives a point a membership $u_j$ of each cluster, from its distances $d_j$ to the centres. "
            "The larger the fuzziness $m$, the more evenly it is shared. "
            rf"Each centre $\mu_j$ is then the mean of all points $x_i$, weighted by $u_{{ij}}^m$. "
            f"Here is point {i + 1}.",
            r"u_j = \frac{d_j^{-2/(m-1)}}{\sum_l d_l^{-2/(m-1)}}, \qquad "
            r"\mu_j = \frac{\sum_i u_{ij}^m\,x_i}{\sum_i u_{ij}^m}",
            rf"d = {tex(result.distances, 3)}, \quad m = {tex(fuzziness)} \quad\Rightarrow\quad u = {shares}",
        )
    elif result.radii is not None:
        lab.working(
            r"k-means goes by the plain distance $d_j$ to each centre $\mu_j$. The mixture goes by the Mahalanobis "
            r"distance $D_j$, which is short along the long axis of the covariance $\Sigma_j$. With the weights "
            rf"$\pi_j$ it gives the responsibilities $r_j$. Here is point {i + 1}.",
            r"d_j = \lVert x - \mu_j \rVert, \qquad D_j^2 = (x - \mu_j)^\top \Sigma_j^{-1} (x - \mu_j), \qquad "
            r"r_j \propto \frac{\pi_j}{\sqrt{|\Sigma_j|}}\,e^{-D_j^2/2}",
            rf"d = {tex(result.distances, 3)}, \qquad D = {tex(result.radii, 3)}",
            f"r = {shares}",
        )
