"""Soft clustering in words, tables and formulas."""

import pandas as pd

from prcore.cluster.methods import LEAST_POINTS
from prcore.figures.groups import CLUSTERS
from prcore.notation import number, tex
from prcore.studies.clustering.points import Scatter
from prcore.studies.clustering.soft import EmRun, EmStep, HardAndSoft
from prcore.text.messages import msg, plural, sentences
from prcore.validation import Array
from ui.experiment import Experiment
from ui.parts.own_table import side_by_side


def iteration_in_words(run: EmRun, now: EmStep) -> str:
    if now.step == 0:
        done = msg("**Start:** these are the first guesses.")
    else:
        done = msg(
            "**Iteration {step}:** share the points among the components (E), then fit each to its share (M).",
            step=now.step,
        )
    standing = msg(
        "The log-likelihood is {ln_l}, and the BIC is {bic}.",
        ln_l=number(now.log_likelihood, 5),
        bic=number(now.bic, 5),
    )
    return sentences(done, standing, _state(run, now))


def _state(run: EmRun, now: EmStep) -> str | None:
    if now.collapsed:
        return plural(
            "{n} component has collapsed onto a point or a line. Only a lower limit on the variance keeps the "
            "likelihood finite, so do not trust either number.",
            "{n} components have collapsed onto a point or a line. Only a lower limit on the variance keeps the "
            "likelihood finite, so do not trust either number.",
            now.collapsed,
        )
    if now.step < len(run.likelihoods) - 1:
        return None
    if now.small:
        return plural(
            "{n} component has fewer than {least} points, so do not trust either number.",
            "{n} components have fewer than {least} points, so do not trust either number.",
            now.small,
            least=LEAST_POINTS,
        )
    if run.converged:
        return msg("EM has converged.")
    return msg("The log-likelihood is still rising, but EM stops here.")


def comparison_in_words(data: Scatter, result: HardAndSoft) -> str:
    facts = {"hard": result.hard_matches, "soft": result.soft_matches, "n": data.n}
    if result.hard_matches is None:
        scores = None
    elif result.method == "fuzzy":
        scores = msg(
            "k-means matches the hidden classes for {hard} of the {n} points. Fuzzy c-means, which also uses only "
            "distance, matches {soft}.",
            **facts,
        )
    else:
        scores = msg(
            "k-means matches the hidden classes for {hard} of the {n} points. The mixture, which learns shapes, "
            "matches {soft}.",
            **facts,
        )
    doubt = plural(
        "The soft method leaves {n} point in doubt, with every membership below {sure}.",
        "The soft method leaves {n} points in doubt, with every membership below {sure}.",
        result.unsure,
        sure=result.sure,
    )
    return sentences(scores, doubt)


def frame(data: Scatter, memberships: Array) -> pd.DataFrame:
    return data.frame(**dict(zip(CLUSTERS, memberships.T, strict=False)))


def table(lab: Experiment, data: Scatter, memberships: Array, numbers: Array, title: str) -> None:
    """The points with these numbers, which count from 1."""
    features = zip(data.axes, data.points[numbers - 1].T, strict=True)
    shares = zip(CLUSTERS, memberships[numbers - 1].T, strict=False)
    columns = side_by_side((msg("Point"), numbers), *features, *shares)
    lab.table(columns, title, dict.fromkeys(CLUSTERS, ".3f"))


def em_working(lab: Experiment, data: Scatter, run: EmRun, now: EmStep) -> None:
    example = now.doubtful[0]
    shares = tex(now.responsibilities[example - 1].round(3), 3)
    lab.working(
        msg(
            r"**E step.** Component $j$ is a normal density $N$ with mean $\mu_j$, covariance $\Sigma_j$ and weight "
            r"$\pi_j$. Its responsibility $r_{{ij}}$ for point $i$ follows from Bayes' rule. Here is point {number}.",
            number=example,
        ),
        r"r_{ij} = \frac{\pi_j\,N(x_i;\ \mu_j, \Sigma_j)}{\sum_l \pi_l\,N(x_i;\ \mu_l, \Sigma_l)}",
        rf"r = \frac{{{tex(now.joint, 3)}}}{{{tex(now.joint.sum(), 3)}}} = {shares}",
    )
    size = now.sizes[0]
    lab.working(
        msg(
            "**M step.** Fit each component again, counting every point by its responsibility. Here is the first "
            "component now, and the weight that it will get next."
        ),
        r"n_j = \sum_i r_{ij}, \quad \pi_j = \frac{n_j}{n}, \quad \mu_j = \frac{1}{n_j}\sum_i r_{ij}\,x_i, \quad "
        r"\Sigma_j = \frac{1}{n_j}\sum_i r_{ij}\,(x_i - \mu_j)(x_i - \mu_j)^\top",
        rf"\mu_1 = {tex(now.means[0], 3)}, \quad \Sigma_1 = {tex(now.covariances[0], 3)}, \quad "
        rf"\pi_1 = {tex(now.weights[0], 3)} \to \frac{{{tex(size)}}}{{{data.n}}} = {tex(size / data.n, 3)}",
    )
    lab.working(
        msg(
            "The likelihood $L$ is the product of the mixture's densities at all $n$ points, and more components can "
            "always raise it. The Bayesian information criterion (BIC) adds a penalty for each of the $p$ free "
            "parameters. The lowest BIC is the best."
        ),
        r"\text{BIC} = -2 \ln L + p \ln n",
        rf"\text{{BIC}} = {tex(-2 * now.log_likelihood, 5)} + {run.parameters} \ln {data.n} = {tex(now.bic, 5)}",
    )


def soft_working(lab: Experiment, result: HardAndSoft, fuzziness: float | None) -> None:
    example = result.doubtful[0]
    shares = tex(result.memberships[example - 1].round(3), 3)
    if fuzziness:
        lab.working(
            msg(
                "Fuzzy c-means gives a point a membership $u_j$ of each cluster, from its distances $D_j$ to the "
                r"centres. The larger the fuzziness $m$, the more evenly the point is shared. Each centre $\mu_j$ is "
                "then the mean of all points $x_i$, weighted by $u_{{ij}}^m$. Here is point {number}.",
                number=example,
            ),
            r"u_j = \frac{D_j^{-2/(m-1)}}{\sum_l D_l^{-2/(m-1)}}, \qquad "
            r"\mu_j = \frac{\sum_i u_{ij}^m\,x_i}{\sum_i u_{ij}^m}",
            rf"D = {tex(result.distances, 3)}, \quad m = {tex(fuzziness)} \quad\Rightarrow\quad u = {shares}",
        )
    elif result.radii is not None:
        lab.working(
            msg(
                r"k-means would use only the Euclidean distance to each centre $\mu_j$. The mixture uses the "
                r"Mahalanobis distance $D_j$, which is short along the long axis of the covariance $\Sigma_j$. "
                r"With the weights $\pi_j$, this gives the responsibilities $r_j$. Here is point {number}, with the "
                "mixture's centres.",
                number=example,
            ),
            r"D_j^2 = (x - \mu_j)^\top \Sigma_j^{-1} (x - \mu_j), \qquad "
            r"r_j \propto \frac{\pi_j}{\sqrt{|\Sigma_j|}}\,e^{-D_j^2/2}",
            rf"\lVert x - \mu \rVert = {tex(result.distances, 3)}, \qquad D = {tex(result.radii, 3)}",
            f"r = {shares}",
        )
