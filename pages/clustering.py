"""Clustering: k-means, mixtures and linkages on points in the plane."""

from dataclasses import replace
from functools import partial

import numpy as np

from prcore.charts.dendrogram import dendrogram, level_between
from prcore.charts.membership import blended_points
from prcore.cluster import assignment, fuzzy_cmeans, gaussian_mixture, kmeans, linkages, seeding
from prcore.cluster.hierarchical import LINKAGES, Hierarchical
from prcore.cluster.methods import METHODS
from prcore.notation import count, number, percent, tex
from prcore.studies import clustering as study
from prcore.studies import groups
from prcore.studies.clustering import TRIES, Clouds, Scatter, ThinRings
from prcore.text.lists import listed
from ui import charts
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import two_feature_data
from ui.views import cluster_counts, cluster_plane
from ui.views.cluster_plane import centres, hard_points, outlines, plane, progress_curve, trails
from ui.views.cluster_tree import CLUSTERS, leaf_names, linkage_working

CLOUDS = {
    "clouds": ("Three clouds, spread 0.5", Clouds()),
    "wide": ("Three clouds, spread 1", Clouds(spread=1.0)),
    "tight": ("Three clouds, spread 0.3", Clouds(spread=0.3)),
    "stretched": ("Three stretched clouds", Clouds("stretched")),
}


def ask_points(lab: Experiment, default: str = "clouds") -> Scatter:
    source = two_feature_data(lab, default, n=200, extra={**CLOUDS, "thin_rings": ("Two thin rings", ThinRings())})
    if isinstance(source, Clouds):
        with lab.more("Change the data"):
            id = next(f"{name}_spread" for name, (_, clouds) in CLOUDS.items() if clouds == source)
            spread = lab.slider(id, "Spread", 0.1, 1.5, source.spread, 0.05)
            source = replace(source, spread=spread, seed=lab.seed(0, "data_seed", "Data seed"))
    return lab.run(study.load_points, source=source)


def ask_k(lab: Experiment, least: int = 1) -> int:
    return lab.slider("k", "Number of clusters k", least, 8, 3)


def k_means(lab: Experiment) -> None:
    data, k = ask_points(lab), ask_k(lab)
    with lab.more("Where the centres start"):
        starts = {"random": "On random points", "k-means++": "By k-means++", "corner": "Huddled in a corner"}
        start, seed = lab.choice("start", "Start", starts), lab.seed(7)
    run = lab.run(study.run_kmeans, data=data, k=k, start=start, seed=seed)
    step = lab.stepper("Half-step", len(run.sse), 3)
    now, X = lab.run(study.half_step, data=data, run=run, step=step), data.points
    lab.chart(
        plane(
            data,
            charts.regions(now.territory),
            hard_points(X, now.labels) if step else charts.points(X[:, 0], X[:, 1], size=30, opacity=0.4),
            charts.rings(X[now.changed, 0], X[now.changed, 1], "Changed cluster", size=130),
            *trails(run.centres[: step // 2 + 1]),
            alt=f"The points and the {k} centres after half-step {step}, with each centre's territory shaded.",
            height=390,
        ),
        progress_curve(np.arange(1, len(run.sse) + 1), run.sse, step, "Half-step", "Sum of squared errors (SSE)"),
    )
    lab.finding(
        cluster_plane.half_step_in_words(run, now, step),
        to_try="step on to the end. Then start huddled in a corner with k = 6, and watch for an empty cluster.",
    )
    lab.caption(data.origin)
    j = int(now.sizes.argmax())
    lab.working(
        rf"**Assign.** Each point $x$ joins the cluster $j$ whose centre $\mu_j$ is nearest. Here is point "
        f"{now.example + 1}, at ${tex(X[now.example], 3)}$.",
        r"j = \mathrm{arg}\min_j \lVert x - \mu_j \rVert^2",
        rf"\lVert x - \mu_j \rVert^2 = {tex(now.squared_distances, 3)} \quad\Rightarrow\quad "
        f"j = {now.squared_distances.argmin() + 1}",
    )
    lab.working(
        "**Move.** Each centre goes to the mean of its $n_j$ points. Neither half-step can raise the sum of squared "
        "errors (SSE), so the method must stop, though not always at the best answer.",
        r"\mu_j = \frac{1}{n_j} \sum_{x \in j} x, \qquad \text{SSE} = \sum_j \sum_{x \in j} \lVert x - \mu_j \rVert^2",
        rf"\mu_{j + 1} = \frac{{{tex(now.sums[j])}}}{{{now.sizes[j]}}} = {tex(now.sums[j] / now.sizes[j], 3)}",
    )
    lab.code(kmeans, assignment, data=partial(data.frame, Cluster=now.labels + 1))


def good_and_bad_starts(lab: Experiment) -> None:
    data, k, seed = ask_points(lab, "tight"), ask_k(lab, 2), lab.seed()
    result = lab.run(study.compare_starts, data=data, k=k, seed=seed)
    kinds = {"Random points": result.random, "k-means++": result.plus_plus}
    lab.chart(
        *(
            plane(
                data,
                hard_points(data.points, tries.labels),
                *trails(tries.path),
                title=f"{name}, worst of {TRIES}: SSE {number(tries.sse.max())}",
                alt=f"Where the centres started and ended in the worst run from {name}.",
                height=390,
            )
            for name, tries in kinds.items()
        )
    )
    lab.finding(
        f"Of {TRIES} starts on random points, {result.random.stuck or 'none'} got stuck more than 1% above "
        f"{number(result.least)}, the least sum of squared errors (SSE) found. Of {TRIES} by k-means++, "
        f"{result.plus_plus.stuck or 'none'} did.",
        to_try="change the seed, then raise k. No start is safe, so in practice the best of several is kept.",
    )
    columns = {
        "Start": list(kinds),
        "Least SSE": [tries.sse.min() for tries in kinds.values()],
        "Mean SSE": [tries.sse.mean() for tries in kinds.values()],
        "Mean number of moves": [tries.moves for tries in kinds.values()],
    }
    lab.table(columns, f"All {TRIES} runs")
    lab.caption(data.origin)
    lab.working(
        "k-means++ puts the first centre on a random point. It draws each further one with a probability that "
        "grows with $D(x)$, the distance to the nearest centre so far. (We draw a few and keep the best.) Here is "
        "the farthest point's chance of being drawn second, beside its chance in a plain draw.",
        r"P(x) = \frac{D(x)^2}{\sum_i D(x_i)^2}",
        rf"P(x) = \frac{{{tex(result.farthest)}}}{{{tex(result.total)}}} = {tex(result.farthest / result.total, 3)}, "
        rf"\qquad \frac{{1}}{{n}} = {tex(1 / len(data.points), 3)}",
    )
    lab.code(seeding.plus_plus, kmeans, data=data.frame)


def choose_k(lab: Experiment) -> None:
    data, method, seed = ask_points(lab), lab.choice("method", "Method", METHODS, "kmeans"), lab.seed()
    result = lab.run_slow("Trying each k", groups.count_clusters, data=data, method=method, seed=seed, most=8)
    cluster_counts.show(lab, result, "take the Gaussian mixture, which adds the BIC, to the stretched clouds.")
    lab.caption(data.origin)
    cluster_counts.working(lab, result)


def mixture(lab: Experiment) -> None:
    data, k = ask_points(lab), ask_k(lab)
    with lab.more("Shape and start"):
        shapes = {"full": "Any ellipse", "diagonal": "Ellipses along the axes", "spherical": "Circles"}
        covariance = lab.choice("covariance", "Shape", shapes)
        start, seed = lab.choice("em_start", "Start", {"random": "Random", "k-means": "k-means"}), lab.seed(7)
    run = lab.run(study.run_em, data=data, k=k, covariance=covariance, start=start, seed=seed)
    last = len(run.likelihoods) - 1
    step = lab.stepper("Iteration", last, last, id="iteration")
    now = lab.run(study.em_step, data=data, run=run, step=step)
    lab.chart(
        plane(
            data,
            blended_points(data.points, now.responsibilities, CLUSTERS),
            outlines(now.ellipses),
            centres(now.means),
            alt="Points coloured by their responsibilities, with an ellipse two deviations out for each component.",
            height=390,
        ),
        progress_curve(np.arange(last + 1), run.likelihoods, step, "Iteration", "Log-likelihood ln L"),
    )
    lab.finding(
        cluster_plane.iteration_in_words(run, now, step),
        to_try="go back to iteration 0 and step on. Then click in six points, and see components collapse.",
    )
    cluster_plane.membership_table(lab, data, now.responsibilities, now.doubtful, "Responsibilities")
    lab.caption(data.origin)
    cluster_plane.em_working(lab, run, now, step)
    lab.code(gaussian_mixture, data=partial(cluster_plane.membership_frame, data, now.responsibilities))


def hard_or_soft(lab: Experiment) -> None:
    data, k = ask_points(lab, "stretched"), ask_k(lab, 2)
    soft = lab.choice("soft", "Soft method", {"mixture": "Mixture", "fuzzy": "Fuzzy c-means"})
    fuzziness = lab.slider("fuzziness", "Fuzziness m", 1.1, 4.0, 2.0, 0.1) if soft == "fuzzy" else None
    result = lab.run(study.hard_and_soft, data=data, k=k, fuzziness=fuzziness, seed=lab.seed())
    lab.chart(
        plane(
            data,
            hard_points(data.points, result.labels),
            centres(result.hard_centres),
            title="k-means",
            alt="Each point wholly in the cluster of its nearest centre.",
            height=390,
        ),
        plane(
            data,
            blended_points(data.points, result.memberships, CLUSTERS),
            *([] if result.ellipses is None else [outlines(result.ellipses)]),
            centres(result.soft_centres),
            title=METHODS[soft],
            alt="Each point in a blend of the colours of the clusters that share it.",
            height=390,
        ),
    )
    lab.finding(
        f"k-means matches the hidden classes for {percent(result.hard_agreement, 0)} of points, and "
        + ("fuzzy c-means, which also sees only distance," if fuzziness else "the mixture, which learns shapes,")
        + f" for {percent(result.soft_agreement, 0)}. It leaves {count(result.unsure, 'point')} in doubt, with no "
        "membership as high as 0.8.",
        to_try="fuzzy c-means on these clouds: is it soft membership that helps, or shape? Then take spread 1.",
    )
    cluster_plane.membership_table(lab, data, result.memberships, result.doubtful, "Memberships")
    lab.caption(data.origin)
    cluster_plane.soft_working(lab, result, fuzziness)
    frame = partial(cluster_plane.membership_frame, data, result.memberships)
    lab.code(fuzzy_cmeans if fuzziness else gaussian_mixture, kmeans, data=frame)


def hierarchies(lab: Experiment) -> None:
    data, k = ask_points(lab), ask_k(lab, 2)
    linkage = lab.choice("linkage", "Linkage", {name: METHODS[name] for name in LINKAGES}, "ward")
    every = lab.run(study.compare_linkages, data=data, k=k).each
    found = every[LINKAGES.index(linkage)]
    top, series = found.top, np.array(CLUSTERS)[found.labels]
    lab.chart(
        plane(data, hard_points(data.points, found.labels), alt=f"The points in {k} clusters.", height=390),
        dendrogram(
            top,
            leaf_names(top.sizes, [f"Point {i + 1}" for i in top.members], "point"),
            series,
            joined=len(top.sizes) - k,
            axis="Distance at which they join",
            alt=f"The last joins of the tree, cut to leave {k} clusters.",
            classes=CLUSTERS,
            cut=level_between(top, k),
            height=390,
            legend=False,
        ),
    )
    lab.finding(
        f"{METHODS[linkage]} leaves clusters of {listed(found.sizes)} points, and matches the hidden classes for "
        f"{percent(found.agreement, 0)} of them.",
        to_try="single linkage, which chains through near neighbours: here, then on the thin rings with k = 2.",
    )
    columns = {
        "Linkage": [METHODS[name] for name in LINKAGES],
        "Sizes": [listed(each.sizes) for each in every],
        "Silhouette": [each.silhouette for each in every],
        "Match with the classes": [each.agreement for each in every],
    }
    lab.table(columns, "All four", {"Silhouette": ".3f", "*": ".0%"}, [name == linkage for name in LINKAGES])
    lab.caption(data.origin)
    linkage_working(lab, linkage, top)
    lab.code(Hierarchical, linkages, data=partial(data.frame, Cluster=found.labels + 1))


topic(
    "clustering",
    "These points carry no labels. Can a method find the groups that your eye sees at once? "
    "Each has its own idea of a group, and its own way of going wrong.",
    "Simulated points, two columns of a dataset, or your own. Their classes are hidden from every method.",
    {
        "kmeans": ("k-means", k_means),
        "starts": ("Bad starts", good_and_bad_starts),
        "choose": ("Choosing k", choose_k),
        "mixture": ("Gaussian mixture", mixture),
        "soft": ("Hard or soft", hard_or_soft),
        "linkages": ("Linkages", hierarchies),
    },
)
