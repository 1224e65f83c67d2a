"""Clustering: k-means, mixtures and linkages on points in the plane."""

from dataclasses import replace
from functools import partial

from prcore.cluster.gaussian_mixture import information_criterion
from prcore.cluster.hierarchical import LINKAGES
from prcore.cluster.kmeans import restart_empty, sum_of_squared_errors
from prcore.cluster.methods import METHODS
from prcore.cluster.seeding import plus_plus_centres, random_centres
from prcore.figures import clustering as figures
from prcore.notation import number, tex
from prcore.studies import groups
from prcore.studies.clustering import kmeans, linkages, soft
from prcore.studies.clustering.kmeans import HalfStep, KMeansRun
from prcore.studies.clustering.points import EIGHT_POINTS, Clouds, Scatter, ThinRings, load_points
from prcore.studies.two_features import TableColumns, TwoFeatures
from prcore.text.lists import listed
from prcore.text.messages import msg, msg_as, plural, sentences
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import about_data, two_feature_data
from ui.parts import cluster_counts, memberships
from ui.parts.groups import EM, FUZZY_C_MEANS, JOINING, K_MEANS
from ui.parts.linkages import linkage_working

CLOUDS = {
    "clouds": (msg("Three clouds, spread 0.5"), Clouds()),
    "wide": (msg("Three clouds, spread 1"), Clouds(spread=1.0)),
    "tight": (msg("Three clouds, spread 0.3"), Clouds(spread=0.3)),
    "stretched": (msg("Three stretched clouds"), Clouds("stretched")),
}
OWN_DATA: dict[str, tuple[str, TwoFeatures]] = {
    **CLOUDS,
    "thin_rings": (msg("Two thin rings"), ThinRings()),
    "few": (msg("Eight points"), EIGHT_POINTS),
}
STARTS = {"random": msg("On random points"), "k-means++": msg("By k-means++"), "corner": msg("All in one corner")}
SHAPES = {"full": msg("Any ellipse"), "diagonal": msg("Ellipses along the axes"), "spherical": msg("Circles")}


def ask_points(lab: Experiment, default: str = "clouds") -> Scatter:
    source = two_feature_data(lab, default, n=200, extra=OWN_DATA, needs_label=False)
    if isinstance(source, TableColumns):
        with about_data(lab):
            help = msg("So that units give no column extra weight.")
            standardise = lab.toggle("standardise", msg("Standardise"), not source.sample.equal, help=help)
        return lab.run(load_points, source=source, standardise=standardise)
    if isinstance(source, Clouds):
        name = next(name for name, (_, clouds) in CLOUDS.items() if clouds == source)
        with lab.more(msg("Change the data")):
            spread = lab.slider(f"{name}_spread", msg("Spread"), 0.1, 1.5, source.spread, 0.05)
            seed = lab.seed(0, "data_seed", msg("Data seed"))
        source = replace(source, spread=spread, seed=seed)
    return lab.run(load_points, source=source)


def ask_k(lab: Experiment, least: int = 1) -> int:
    return lab.slider("k", msg("Number of clusters k"), least, 8, 3)


def half_step_in_words(run: KMeansRun, now: HalfStep) -> str:
    if now.step == 0:
        return msg("**Start:** the centres are in place, and no point is assigned yet.")
    sse = number(run.sse[now.step - 1], 6)
    if now.step % 2 == 0:
        moved = msg(
            "**Move:** each centre goes to the mean of its points. The SSE goes from {before} to {sse}.",
            before=number(run.sse[now.step - 2], 6),
            sse=sse,
        )
        restarted = plural(
            "Cluster {which} was empty, so it restarted on the point that was farthest from its centre.",
            "Clusters {which} were empty, so they restarted on the points that were farthest from their centres.",
            len(now.empty),
            which=listed(now.empty),
        )
        return sentences(moved, restarted if now.empty else None)
    if now.step == len(run.sse) and not now.changes:
        return msg("**Assign:** no point changes cluster, so k-means has finished. The SSE is {sse}.", sse=sse)
    changes = plural("{n} point changes cluster.", "{n} points change cluster.", now.changes)
    empty = plural("Cluster {which} is empty.", "Clusters {which} are empty.", len(now.empty), which=listed(now.empty))
    return sentences(
        msg("**Assign:** each point joins its nearest centre."),
        changes if now.step > 1 else None,
        msg("The sum of squared errors (SSE) is {sse}.", sse=sse),
        empty if now.empty else None,
    )


def k_means(lab: Experiment) -> None:
    data = ask_points(lab)
    k = ask_k(lab)
    with lab.more(msg("Where the centres start")):
        start = lab.choice("start", msg_as("way to start", "Start"), STARTS)
        seed = lab.seed(7)
    run = lab.run(kmeans.run_kmeans, data=data, k=k, start=start, seed=seed)
    step = lab.stepper(msg("Half-step"), len(run.sse), 3)
    now = lab.run(kmeans.half_step, data=data, run=run, step=step)
    lab.draw(figures.k_means_step, data=data, run=run, now=now)
    lab.finding(
        half_step_in_words(run, now),
        to_try=msg("step to the end. Then start with 6 centres all in one corner, and watch for an empty cluster."),
    )
    lab.caption(data.origin)
    lab.working(
        msg(
            r"**Assign.** Each point $x$ joins the cluster $j$ whose centre $\mu_j$ is nearest. Here is point "
            "{number}, at ${place}$.",
            number=now.example,
            place=tex(data.points[now.example - 1], 3),
        ),
        r"j = \mathrm{arg}\min_j \lVert x - \mu_j \rVert^2",
        rf"\lVert x - \mu_j \rVert^2 = {tex(now.squared_distances, 3)} \quad\Rightarrow\quad j = {now.nearest}",
    )
    lab.working(
        msg(
            "**Move.** Each centre goes to the mean of its $n_j$ points. Neither half-step can raise the sum of "
            "squared errors (SSE), so the method must stop. It does not always stop at the best answer."
        ),
        r"\mu_j = \frac{1}{n_j} \sum_{x \in j} x, \qquad \text{SSE} = \sum_j \sum_{x \in j} \lVert x - \mu_j \rVert^2",
        rf"\mu_{now.largest} = \frac{{{tex(now.total)}}}{{{now.sizes[now.largest - 1]}}} = {tex(now.mean, 3)}",
    )
    listings = [K_MEANS, sum_of_squared_errors]
    if start == "corner" or now.empty:
        listings.append(restart_empty)
    lab.code(*listings, data=partial(data.frame, Cluster=now.labels + 1))


def good_and_bad_starts(lab: Experiment) -> None:
    data = ask_points(lab, "tight")
    k = ask_k(lab, 2)
    result = lab.run(kmeans.compare_starts, data=data, k=k, seed=lab.seed())
    lab.draw(figures.worst_starts, data=data, result=result)
    lab.finding(
        msg(
            "The lowest sum of squared errors (SSE) found is {least}. {random} of the {n} starts on random points "
            "ended more than 1% above it, and so did {plus_plus} of the {n} starts by k-means++.",
            least=number(result.least),
            n=result.tries,
            random=result.random.stuck,
            plus_plus=result.plus_plus.stuck,
        ),
        to_try=msg("change the seed, and then k. Any start can go wrong, so in practice the best of several is kept."),
    )
    kinds = [result.random, result.plus_plus]
    columns = {
        msg_as("way to start", "Start"): [msg("Random points"), msg("k-means++")],
        msg("Lowest SSE"): [tries.sse.min() for tries in kinds],
        msg("Mean SSE"): [tries.mean_sse for tries in kinds],
        msg("Mean number of moves"): [tries.moves for tries in kinds],
    }
    lab.table(columns, msg("All {n} runs of each kind", n=result.tries))
    lab.caption(data.origin)
    chance = tex(result.farthest / result.total, 3)
    lab.working(
        msg(
            "k-means++ puts the first centre on a random point. It draws each later centre with a probability that "
            "grows with $D(x)$, the distance to the nearest centre so far. (We draw a few and keep the best.) Here "
            "is the chance that the farthest point is drawn second, beside its chance when all are equally likely."
        ),
        r"P(x) = \frac{D(x)^2}{\sum_i D(x_i)^2}",
        rf"P(x) = \frac{{{tex(result.farthest)}}}{{{tex(result.total)}}} = {chance}, "
        rf"\qquad \frac{{1}}{{n}} = {tex(1 / data.n, 3)}",
    )
    lab.code((random_centres, plus_plus_centres), K_MEANS, data=data.frame)


def choose_k(lab: Experiment) -> None:
    data = ask_points(lab)
    method = lab.choice("method", msg("Method"), METHODS, "kmeans")
    seed = lab.seed()
    result = lab.run_slow(msg("Trying each k"), groups.count_clusters, data=data, method=method, seed=seed, most=8)
    cluster_counts.show(
        lab,
        result,
        to_try=msg("use the Gaussian mixture, which adds the BIC, on the stretched clouds."),
        with_table=msg("choose another method. Believe the clusters that every method finds."),
    )
    lab.caption(data.origin)
    cluster_counts.working(lab, result)


def mixture(lab: Experiment) -> None:
    data = ask_points(lab)
    k = ask_k(lab)
    with lab.more(msg("Shape and start")):
        covariance = lab.choice("covariance", msg("Shape"), SHAPES)
        start = lab.choice(
            "em_start", msg_as("way to start", "Start"), {"random": msg("Random"), "k-means": msg("k-means")}
        )
        seed = lab.seed(7)
    run = lab.run(soft.run_em, data=data, k=k, covariance=covariance, start=start, seed=seed)
    last = len(run.likelihoods) - 1
    step = lab.stepper(msg("Iteration"), last, last, id="iteration")
    now = lab.run(soft.em_step, data=data, run=run, step=step)
    lab.draw(figures.em_iteration, data=data, run=run, now=now)
    lab.finding(
        memberships.iteration_in_words(run, now),
        to_try=msg("go back to iteration 0 and step forward. Then use six points of your own, and watch for collapse."),
        with_table=msg("go back to iteration 0 and step forward. Which points stay in doubt?"),
    )
    title = msg("Responsibilities for the points most in doubt")
    memberships.table(lab, data, now.responsibilities, now.doubtful, title)
    lab.caption(data.origin)
    memberships.em_working(lab, data, run, now)
    lab.code(EM, information_criterion, data=partial(memberships.frame, data, now.responsibilities))


def hard_or_soft(lab: Experiment) -> None:
    data = ask_points(lab, "stretched")
    k = ask_k(lab, 2)
    method = lab.choice("soft", msg("Soft method"), {"mixture": msg("Mixture"), "fuzzy": METHODS["fuzzy"]})
    fuzziness = None
    if method == "fuzzy":
        fuzziness = lab.slider("fuzziness", msg("Fuzziness m"), 1.1, 4.0, 2.0, 0.1)
    result = lab.run(soft.hard_and_soft, data=data, k=k, fuzziness=fuzziness, seed=lab.seed())
    lab.draw(figures.hard_beside_soft, data=data, result=result)
    lab.finding(
        memberships.comparison_in_words(data, result),
        to_try=msg("use both soft methods on the stretched clouds. Which helps: soft membership, or learning a shape?"),
        with_table=msg("use both soft methods. Are the same points in doubt?"),
    )
    memberships.table(lab, data, result.memberships, result.doubtful, msg("Memberships of the points most in doubt"))
    lab.caption(data.origin)
    memberships.soft_working(lab, result, fuzziness)
    method_listing = FUZZY_C_MEANS if fuzziness else EM
    lab.code(method_listing, K_MEANS, data=partial(memberships.frame, data, result.memberships))


def joins_in_words(now: linkages.PartWay) -> str:
    if now.joins == 0:
        return msg("**Start:** each of the {n} points is a cluster of its own.", n=now.left)
    return plural(
        "After {n} join, {left} clusters are left. The latest two were {distance} apart.",
        "After {n} joins, {left} clusters are left. The latest two were {distance} apart.",
        now.joins,
        left=now.left,
        distance=number(now.distance, 3),
    )


def hierarchies(lab: Experiment) -> None:
    data = ask_points(lab)
    k = ask_k(lab, 2)
    linkage = lab.choice("linkage", msg("Linkage"), {name: METHODS[name] for name in LINKAGES}, "ward")
    joined = lab.run(linkages.join_points, data=data)
    result = lab.run(linkages.compare_linkages, data=data, hierarchies=joined, k=k)
    found = result.each[LINKAGES.index(linkage)]
    counts = linkages.counts_on_the_way(data.n, k)
    last = len(counts) - 1
    stage = lab.stepper_from_end(msg("Stage of joining"), last, "joining")
    now = lab.run(linkages.part_way, data=data, hierarchies=joined, linkage=linkage, left=counts[stage])
    lab.draw(figures.hierarchy, data=data, result=result, now=now)
    columns: dict[str, list] = {
        msg("Linkage"): [METHODS[each.linkage] for each in result.each],
        msg("Sizes"): [listed(each.sizes) for each in result.each],
        msg("Silhouette"): [each.silhouette for each in result.each],
    }
    finding = msg("{method} gives clusters of {sizes} points.", method=METHODS[linkage], sizes=listed(found.sizes))
    if found.matches is not None:
        matched = msg("They match the hidden classes for {some} of the {n} points.", some=found.matches, n=data.n)
        finding = sentences(finding, matched)
        columns[msg("Points that match their class")] = [each.matches for each in result.each]
    lab.finding(
        finding if stage == last else joins_in_words(now),
        to_try=msg(
            "use single linkage, which follows chains of near points. Then use it on the thin rings with k = 2."
        ),
        with_table=msg("compare the linkages. Which points stay together under all four?"),
    )
    is_chosen = [name == linkage for name in LINKAGES]
    lab.table(columns, msg("All four linkages"), {msg("Silhouette"): ".3f"}, is_chosen)
    lab.caption(data.origin)
    linkage_working(lab, linkage, found.top)
    lab.code(JOINING, data=partial(data.frame, Cluster=found.labels + 1))


topic(
    "clustering",
    msg(
        "These points have no labels. Can a method find the groups that you see at once? "
        "Each method has its own idea of a group, and its own way of going wrong."
    ),
    msg("Simulated points, two columns of a dataset, or your own points. No method is told their classes."),
    {
        "kmeans": (msg("k-means"), k_means),
        "starts": (msg("Bad starts"), good_and_bad_starts),
        "choose": (msg("Choosing k"), choose_k),
        "mixture": (msg("Gaussian mixture"), mixture),
        "soft": (msg("Hard or soft"), hard_or_soft),
        "linkages": (msg("Linkages"), hierarchies),
    },
)
