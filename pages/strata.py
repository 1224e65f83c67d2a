"""Strata: class centroids and k nearest neighbours."""

from typing import Any

from prcore.classify.by_distance import DistanceClassifier
from prcore.classify.knn import k_nearest_neighbours, vote
from prcore.classify.nearest_centroid import class_centroids, nearest_centroid
from prcore.evaluate.left_out import Ruler, by_centroid, by_neighbours
from prcore.features.distance import distance
from prcore.figures import strata as figures
from prcore.notation import percent, tex
from prcore.studies import strata as study
from prcore.studies.strata import METALS, MOST_NEIGHBOURS, STRATA, Centroids, LeftOut, Soils, Vote
from prcore.text.lists import listed
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts.distances import distance_working, scaling_working
from ui.parts.formulas import named

SCALINGS = {
    "standard": msg("Mean 0, standard deviation 1"),
    "unit_length": msg("Mean 0, column length 1"),
    "range": msg("From 0 to 1"),
    "none": msg("None: mg/kg"),
}
METRICS = {"euclidean": msg("Euclidean"), "manhattan": msg("Manhattan"), "mahalanobis": msg("Mahalanobis")}
EXAMPLE = dict(zip(METALS, (1.0, 9.0, 33.0, 15.0, 19.0, 45.0, 65.0), strict=True))
LEFT_OUT_VOTE = ((distance, vote, by_neighbours), Ruler.distances)


def ask_measure(lab: Experiment, scaling: str = "standard") -> dict[str, Any]:
    return {
        "scaling": lab.choice("scaling", msg("Scaling"), SCALINGS, scaling),
        "metric": lab.choice("metric", msg("Distance"), METRICS),
    }


def ask_metals(lab: Experiment) -> tuple[str, ...]:
    return lab.several("metals", msg("Metals"), METALS, METALS)


def ask_strata(lab: Experiment) -> tuple[str, ...]:
    return lab.several("strata", msg("Strata"), STRATA, STRATA, least=2)


def ask_k(lab: Experiment) -> int:
    return lab.slider("k", msg("Neighbours k"), 1, MOST_NEIGHBOURS, 5)


def ask_and_test(lab: Experiment) -> LeftOut:
    measure = ask_measure(lab)
    with lab.more(msg("Strata and metals")):
        strata = ask_strata(lab)
        metals = ask_metals(lab)
    return lab.run(study.left_out, strata=strata, metals=metals, **measure)


def whitening_listing(metric: str) -> list[Any]:
    return [DistanceClassifier.placed] if metric == "mahalanobis" else []


def rule_of_thumb(lab: Experiment, soils: Soils) -> None:
    n, d = soils.X.shape
    stratum, size = soils.smallest
    rule = msg("A rule of thumb asks for at least 3 samples for each feature, and 10 are better.")
    if n < 10 * d:
        here = plural(
            "Here there are {samples} samples for {n} metal, so a good score may be luck.",
            "Here there are {samples} samples for {n} metals, or {each:.1f} for each, so a good score may be luck.",
            d,
            samples=n,
            each=n / d,
        )
        say = lab.warning if n < 3 * d else lab.caption
        say(sentences(rule, here))
    elif size < 3 * d:
        here = msg("The whole table has enough, but {stratum} has only {n} samples.", stratum=stratum, n=size)
        lab.caption(sentences(rule, here))


def scaled_table(lab: Experiment, result: Centroids) -> None:
    """The two centroids, then the samples."""
    soils = result.soils
    columns: dict[str, list[Any]] = {
        msg("Row"): [msg("Centroid"), msg("Centroid"), *map(str, soils.rows)],
        msg("Stratum"): [*result.strata, *soils.y],
    }
    for j, metal in enumerate(soils.metals):
        columns[metal] = [*result.centroids[:, j], *result.scaled[:, j]]
    for i, stratum in enumerate(result.strata):
        columns[msg("To {stratum}", stratum=stratum)] = [None, None, *result.distances[:, i]]
    columns[msg("Decision")] = [None, None, *result.decided]
    is_wrong = [False, False, *(result.decided != soils.y)]
    lab.table(columns, msg("The scaled table, with the mistakes marked"), {"*": ".4f"}, is_wrong)


def two_strata(lab: Experiment) -> None:
    with lab.side_by_side():
        first = lab.choice("first", msg("One stratum"), STRATA)
        second = lab.choice("second", msg("Another"), [name for name in STRATA if name != first])
    each = lab.slider("each", msg("Samples of each"), 2, 40, 9)
    measure = ask_measure(lab, "unit_length")
    with lab.more(msg("Metals")):
        metals = ask_metals(lab)
    result = lab.run(study.centroids, strata=(first, second), metals=metals, each=each, **measure)
    lab.draw(figures.two_centroids, result=result, is_scaled=measure["scaling"] != "none")
    lab.finding(
        msg(
            "{recognised} of the {n} samples are nearer to their own stratum's centroid. When each sample is left "
            "out and classified by the others, the count is {left_out}.",
            recognised=result.recognised,
            n=result.n,
            left_out=result.left_out,
        ),
        to_try=msg("compare Euclidean and Mahalanobis distance. Is the better fit also better on samples left out?"),
    )
    soils = result.soils
    rule_of_thumb(lab, soils)
    if result.regularised:
        lab.warning(msg("These samples give a singular covariance matrix, so a little was added to its diagonal."))
    scaled_table(lab, result)

    row = soils.rows[0]
    example = msg("This is {metal} in row {row}.", metal=metals[0], row=row)
    numbers = soils.X[0, 0], result.centre[0], result.scale[0], result.scaled[0, 0]
    scaling_working(lab, measure["scaling"], example, *numbers)
    means = zip(result.strata, result.centroids, strict=True)
    lab.working(
        msg(r"The centroid $\mu_i$ of a stratum $\omega_i$ is the mean of its $n_i$ scaled samples."),
        r"\mu_i = \frac{1}{n_i}\sum_{z \in \omega_i} z",
        *(named(name, rf"\mu = {tex(mean, 3)}") for name, mean in means),
    )
    example = msg("Here $z$ is row {row}, and $v$ is the {stratum} centroid.", row=row, stratum=result.strata[0])
    distance_working(lab, measure["metric"], example, result.gaps, result.distances[0, 0])
    method = (class_centroids, nearest_centroid)
    lab.code(method, *whitening_listing(measure["metric"]), (distance, by_centroid), data=result.frame)


def choose_k(lab: Experiment) -> None:
    k = ask_k(lab)
    tests = ask_and_test(lab)
    lab.preset(msg("Argovian against Kimmeridgian"), strata=",".join(STRATA[:2]))
    score = lab.run(study.score_rule, tests=tests, k=k)
    lab.draw(figures.accuracy_by_k, tests=tests, score=score)
    most = tests.neighbours_correct[tests.best_k - 1]
    if score.correct == most:
        best = msg("No other k does better.")
    else:
        best = msg("The best is k = {k}, with {correct}.", k=tests.best_k, correct=most)
    lab.finding(
        sentences(
            msg(
                "With k = {k}, {correct} of {n} samples are classified correctly ({accuracy}).",
                k=k,
                correct=score.correct,
                n=tests.n,
                accuracy=percent(score.accuracy),
            ),
            best,
            msg(
                "The centroids get {correct}. Always choosing the most common stratum would score {share}.",
                correct=tests.centroid_correct,
                share=percent(tests.commonest_share),
            ),
        ),
        to_try=msg("raise k to 25, and watch the large strata outvote the small ones. Then turn scaling off."),
    )
    rule_of_thumb(lab, tests.soils)
    low, high = score.interval
    lab.working(
        msg(
            "Leave-one-out hides each of the $n$ samples in turn. The other $n - 1$ set the scaling and vote. Their "
            r"decision $\hat\omega_{-j}$ is compared with the hidden sample's stratum $\omega_j$. The best of many "
            "values of $k$ looks a little too good, because the same samples chose it. The interval shows how much "
            "an accuracy from this many samples can vary by chance."
        ),
        msg(r"\text{accuracy} = \frac{\text{samples } j \text{ with } \hat\omega_{-j} = \omega_j}{n}"),
        msg(
            r"\text{{accuracy}} = \frac{{{correct}}}{{{n}}} = {accuracy}, \qquad "
            r"95\% \text{{ interval: }} {low} \text{{ to }} {high}",
            correct=score.correct,
            n=tests.n,
            accuracy=tex(score.accuracy, 3),
            low=tex(low, 3),
            high=tex(high, 3),
        ),
    )
    lab.code(*LEFT_OUT_VOTE, data=tests.frame)


def on_the_map(lab: Experiment) -> None:
    rule = lab.choice("rule", msg("Rule"), {"neighbours": msg("Neighbours"), "centroid": msg("Centroid")})
    k = ask_k(lab) if rule == "neighbours" else None
    tests = ask_and_test(lab)
    score = lab.run(study.score_rule, tests=tests, k=k)
    lab.draw(figures.mistakes_on_the_map, tests=tests, score=score)
    wrong = plural(
        "{n} of the {sites} sites gets the wrong stratum.",
        "{n} of the {sites} sites get the wrong stratum.",
        score.mistakes,
        sites=tests.n,
    )
    lab.finding(
        sentences(msg("Each site is left out in turn, and classified from its metals by the other samples."), wrong),
        to_try=msg("compare the two rules. Are the mistakes more common where two strata meet?"),
    )
    lab.caption(msg("Some sites are only metres apart and have similar soil, so a new area may be harder to classify."))
    rule_of_thumb(lab, tests.soils)
    recalls = [
        named(name, rf"\frac{{{score.confusion[i, i]}}}{{{score.sizes[i]}}}") for i, name in enumerate(score.strata)
    ]
    lab.working(
        msg(
            r"The recall of a stratum $\omega_i$ is the share of its sites that are classified correctly. Balanced "
            "accuracy is the mean recall, so a small stratum counts as much as a large one."
        ),
        msg(r"\text{recall}_i = \frac{\text{sites of } \omega_i \text{ called } \omega_i}{\text{sites of } \omega_i}"),
        r",\quad ".join(recalls),
        msg(r"\text{{balanced accuracy}} = {value}", value=tex(score.balanced_accuracy, 3)),
    )
    if rule == "neighbours":
        lab.code(*LEFT_OUT_VOTE, data=tests.frame)
    else:
        lab.code((distance, by_centroid), Ruler.distances, data=tests.frame)


def vote_in_words(result: Vote, k: int) -> str:
    counts = zip(result.strata, result.votes.tolist(), strict=True)
    tally = listed(msg("{n} for {stratum}", n=votes, stratum=name) for name, votes in counts if votes)
    said = [msg("The sample is classified as {stratum}: the vote is {tally}.", stratum=result.decision, tally=tally)]
    if len(result.leaders) > 1:
        said.append(msg("{strata} have equal votes, so the nearer voters win.", strata=listed(result.leaders)))
    if len(result.voters) > k:
        said.append(msg("There are more than k = {k} voters, because some are tied for the last place.", k=k))
    said.append(msg("The nearest centroid is {stratum}.", stratum=result.by_centroid))
    return sentences(*said)


def new_sample(lab: Experiment) -> None:
    k = ask_k(lab)
    with lab.more(msg("Scaling, distance and data")):
        measure = ask_measure(lab)
        strata = ask_strata(lab)
        metals = ask_metals(lab)
    sample = []
    with lab.side_by_side():
        for metal in metals:
            sample.append(lab.number(metal, msg("{metal} (mg/kg)", metal=metal), 0.0, 1000.0, EXAMPLE[metal], 0.1))
    result = lab.run(study.classify, sample=tuple(sample), k=k, strata=strata, metals=metals, **measure)
    lab.draw(figures.voters, result=result)
    if "Co" in metals and "Ni" in metals:
        to_try = msg("set cobalt (Co) to 4 and nickel (Ni) to 9.")
    else:
        to_try = msg("change {metal} until the decision changes.", metal=metals[0])
    lab.finding(vote_in_words(result, k), to_try)

    soils = result.soils
    their_strata = soils.y[result.voters]
    columns: dict[str, Any] = {msg("Row"): result.rows, msg("Stratum"): their_strata, msg("Distance"): result.distances}
    columns |= zip(metals, soils.X[result.voters].T, strict=True)
    title = msg("The voters, in mg/kg. They are near in chemistry, and not always on the map.")
    lab.table(columns, title, marked=their_strata == result.decision)
    rule_of_thumb(lab, soils)
    example = msg(
        "Here $z$ is your sample and $v$ is its nearest neighbour, row {row}, both scaled.", row=result.rows[0]
    )
    distance_working(lab, measure["metric"], example, result.gaps, result.distances[0])
    lab.working(
        msg(r"If $k_i$ of the $k$ voters belong to stratum $\omega_i$, their share estimates its posterior."),
        r"P(\omega_i \mid z) \approx \frac{k_i}{k}",
        rf"P(\text{{{result.decision}}} \mid z) \approx \frac{{{result.votes.max()}}}{{{len(result.voters)}}} = "
        f"{tex(result.posterior, 3)}",
    )
    lab.code((distance, vote, k_nearest_neighbours), *whitening_listing(measure["metric"]), data=soils.frame)


topic(
    "strata",
    msg(
        "Soil carries a trace of the rock layer, or stratum, beneath it. Can you name the stratum from seven metals "
        "in the soil? Compare a sample with each stratum's mean, its centroid, or let the k most similar samples vote."
    ),
    sentences(msg("Cadmium Cd, cobalt Co, chromium Cr, copper Cu, nickel Ni, lead Pb and zinc Zn."), credit("jura")),
    {
        "centroids": (msg("Two centroids"), two_strata),
        "k": (msg("Choose k"), choose_k),
        "map": (msg("Map"), on_the_map),
        "sample": (msg("A new sample"), new_sample),
    },
)
