"""Strata: class centroids and k nearest neighbours."""

from typing import Any

import numpy as np

from prcore.classify.by_distance import DistanceClassifier
from prcore.classify.knn import k_nearest_neighbours, vote
from prcore.classify.nearest_centroid import class_centroids, nearest_centroid
from prcore.evaluate.left_out import Ruler, by_centroid, by_neighbours
from prcore.features.distance import distance
from prcore.figures import strata as figures
from prcore.notation import percent, plain, tex
from prcore.studies import strata as study
from prcore.studies.measurements import Measurements
from prcore.studies.strata import STRATA, Centroids, LeftOut, Vote
from prcore.studies.subsets import smallest_class
from prcore.text.lists import listed
from prcore.text.messages import joined, msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import strata_controls as controls
from ui.parts.distances import distance_working, scaling_working
from ui.parts.formulas import in_text, named
from ui.parts.samples import ask_sample, feature_columns, note_test, vector

LEFT_OUT_VOTE = ((distance, vote, by_neighbours), Ruler.distances)


def ask_and_test(lab: Experiment, data: Measurements) -> LeftOut:
    measure = controls.ask_measure(lab)
    part = controls.ask_part(lab, data)
    if data.bundled:
        return lab.run(study.left_out, data=part, **measure)
    return lab.run_slow(msg("Leaving each sample out"), study.left_out, data=part, **measure)


def whitening_listing(metric: str) -> list[Any]:
    return [DistanceClassifier.placed] if metric == "mahalanobis" else []


def note_samples(lab: Experiment, data: Measurements) -> None:
    note_test(lab, data)
    n, d = data.X.shape
    name, size = smallest_class(data.y)
    rule = msg("A rule of thumb asks for at least 3 samples for each feature, and 10 are better.")
    if n < 10 * d:
        here = plural(
            "Here there are {samples} samples for {n} feature, so a good score may be luck.",
            "Here there are {samples} samples for {n} features, or {each:.1f} for each, so a good score may be luck.",
            d,
            samples=n,
            each=n / d,
        )
        say = lab.warning if n < 3 * d else lab.caption
        say(sentences(rule, here))
    elif size < 3 * d:
        here = msg("The whole table has enough, but {name} has only {n} samples.", name=plain(name), n=size)
        lab.caption(sentences(rule, here))


def scaled_table(lab: Experiment, result: Centroids) -> None:
    """The two centroids, then the samples."""
    data = result.data
    first: dict[str, Any] = {
        msg("Row"): [msg("Centroid"), msg("Centroid"), *map(str, data.rows)],
        msg("Class"): [*result.classes, *data.y],
    }
    last: dict[str, Any] = {}
    for i, name in enumerate(result.classes):
        last[msg("To {name}", name=name)] = [None, None, *result.distances[:, i]]
    last[msg("Decision")] = [None, None, *result.decided]
    scaled = feature_columns(data.features, np.vstack([result.centroids, result.scaled]), beside=first | last)
    is_wrong = [False, False, *(result.decided != data.y)]
    formats = {"*": ".4f"} if data.bundled else None  # the reader's units may need more decimals, or fewer
    lab.table(first | scaled | last, msg("The scaled table, with the mistakes marked"), formats, is_wrong)


def two_centroids(lab: Experiment) -> None:
    whole, _ = controls.ask_data(lab)
    data = controls.ask_two_classes(lab, whole)
    measure = controls.ask_measure(lab, "unit_length")
    result = lab.run(study.centroids, data=data, **measure)
    lab.draw(figures.two_centroids, result=result, is_scaled=measure["scaling"] != "none")
    lab.finding(
        msg(
            "{recognised} of the {n} samples are nearer to their own class's centroid. When each sample is left "
            "out and classified by the others, the count is {left_out}.",
            recognised=result.recognised,
            n=result.n,
            left_out=result.left_out,
        ),
        to_try=msg("compare Euclidean and Mahalanobis distance. Is the better fit also better on samples left out?"),
    )
    note_samples(lab, data)
    if not data.bundled and result.n < len(whole.y):
        lab.caption(msg("This tab uses only the first samples of two classes, {n} in all.", n=result.n))
    if result.regularised:
        lab.warning(msg("These samples give a singular covariance matrix, so a little was added to its diagonal."))
    scaled_table(lab, result)

    row = data.rows[0]
    example = msg("This is {feature} in row {row}.", feature=plain(data.features[0]), row=row)
    numbers = data.X[0, 0], result.centre[0], result.scale[0], result.scaled[0, 0]
    scaling_working(lab, measure["scaling"], example, *numbers)
    means = zip(result.classes, result.centroids, strict=True)
    lab.working(
        msg(r"The centroid $\mu_i$ of a class $\omega_i$ is the mean of its $n_i$ scaled samples."),
        r"\mu_i = \frac{1}{n_i}\sum_{z \in \omega_i} z",
        *(named(name, rf"\mu = {vector(mean, 3)}") for name, mean in means),
    )
    example = msg("Here $z$ is row {row}, and $v$ is the {name} centroid.", row=row, name=plain(result.classes[0]))
    distance_working(lab, measure["metric"], example, result.gaps, result.distances[0, 0])
    method = (class_centroids, nearest_centroid)
    lab.code(method, *whitening_listing(measure["metric"]), (distance, by_centroid), data=result.frame)


def choose_k(lab: Experiment) -> None:
    data, _ = controls.ask_data(lab)
    k = controls.ask_k(lab, data)
    tests = ask_and_test(lab, data)
    if data.bundled:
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
                "The centroids get {correct}. Always choosing the most common class would score {share}.",
                correct=tests.centroid_correct,
                share=percent(tests.commonest_share),
            ),
        ),
        to_try=msg("raise k, and watch the large classes outvote the small ones. Then turn scaling off."),
    )
    note_samples(lab, tests.data)
    low, high = score.interval
    lab.working(
        msg(
            "Leave-one-out hides each of the $n$ samples in turn. The other $n - 1$ set the scaling and vote. Their "
            r"decision $\hat\omega_{-j}$ is compared with the hidden sample's class $\omega_j$. The best of many "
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
    data, table = controls.ask_data(lab)
    rule = lab.choice("rule", msg("Rule"), {"neighbours": msg("Neighbours"), "centroid": msg("Centroid")})
    k = controls.ask_k(lab, data) if rule == "neighbours" else None
    tests = ask_and_test(lab, data)
    places = controls.ask_places(lab, tests.data, table)
    score = lab.run(study.score_rule, tests=tests, k=k)
    lab.draw(figures.mistakes_on_the_map, tests=tests, score=score, places=places)
    wrong = plural(
        "{n} of the {total} samples gets the wrong class.",
        "{n} of the {total} samples get the wrong class.",
        score.mistakes,
        total=tests.n,
    )
    lab.finding(
        sentences(msg("Each sample is left out in turn, and classified from its features by the others."), wrong),
        to_try=msg("compare the two rules. Are the mistakes more common where two classes meet?"),
    )
    if data.bundled:
        note = msg("Some sites are only metres apart and have similar soil, so a new area may be harder to classify.")
    else:
        note = msg("The axes can be any two columns, such as coordinates. A sample with a gap in them is not drawn.")
    lab.caption(note)
    note_samples(lab, tests.data)
    recalls = [
        named(name, rf"\frac{{{score.confusion[i, i]}}}{{{score.sizes[i]}}}") for i, name in enumerate(score.classes)
    ]
    lab.working(
        msg(
            r"The recall of a class $\omega_i$ is the share of its samples that are classified correctly. Balanced "
            "accuracy is the mean recall, so a small class counts as much as a large one."
        ),
        msg(
            r"\text{recall}_i = \frac{\text{samples of } \omega_i \text{ called } \omega_i}"
            r"{\text{samples of } \omega_i}"
        ),
        joined(r",\quad ", recalls),
        msg(r"\text{{balanced accuracy}} = {value}", value=tex(score.balanced_accuracy, 3)),
    )
    if rule == "neighbours":
        lab.code(*LEFT_OUT_VOTE, data=tests.frame)
    else:
        lab.code((distance, by_centroid), Ruler.distances, data=tests.frame)


def vote_in_words(result: Vote, k: int) -> str:
    counts = zip(result.classes, result.votes.tolist(), strict=True)
    tally = listed(msg("{n} for {name}", n=votes, name=plain(name)) for name, votes in counts if votes)
    said = [msg("The sample is classified as {name}: the vote is {tally}.", name=plain(result.decision), tally=tally)]
    if len(result.leaders) > 1:
        leaders = listed(map(plain, result.leaders))
        said.append(msg("{classes} have equal votes, so the nearer voters win.", classes=leaders))
    if len(result.voters) > k:
        said.append(msg("There are more than k = {k} voters, because some are tied for the last place.", k=k))
    said.append(msg("The nearest centroid is {name}.", name=plain(result.by_centroid)))
    return sentences(*said)


def new_sample(lab: Experiment) -> None:
    whole, _ = controls.ask_data(lab)
    k = controls.ask_k(lab, whole)
    with lab.more(msg("Scaling and distance")):
        measure = controls.ask_measure(lab)
    data = controls.ask_part(lab, whole)
    sample = ask_sample(lab, data, data.features, controls.EXAMPLE, most=1000.0)
    on_a_map = data.bundled and len(data.features) > 2
    sites = lab.run(study.survey_places, data=data) if on_a_map else None
    result = lab.run(study.classify, data=data, sample=sample, k=k, **measure)
    lab.draw(figures.voters, result=result, sites=sites)
    if data.bundled and {"Co", "Ni"} <= set(data.features):
        to_try = msg("set cobalt (Co) to 4 and nickel (Ni) to 9.")
    else:
        to_try = msg("change {feature} until the decision changes.", feature=plain(data.features[0]))
    lab.finding(vote_in_words(result, k), to_try)
    if len(data.features) > 2:
        lab.caption(msg("The voters are near in all the features together, and not always on the second chart."))

    their_classes = data.y[result.voters]
    columns: dict[str, Any] = {msg("Row"): result.rows, msg("Class"): their_classes, msg("Distance"): result.distances}
    values = feature_columns(data.titles, data.X[result.voters], beside=columns)
    lab.table({**columns, **values}, msg("The voters"), marked=their_classes == result.decision)
    note_samples(lab, data)
    example = msg(
        "Here $z$ is your sample and $v$ is its nearest neighbour, row {row}, both scaled.", row=result.rows[0]
    )
    distance_working(lab, measure["metric"], example, result.gaps, result.distances[0])
    lab.working(
        msg(r"If $k_i$ of the $k$ voters belong to class $\omega_i$, their share estimates its posterior."),
        r"P(\omega_i \mid z) \approx \frac{k_i}{k}",
        msg(
            r"P(\text{{{name}}} \mid z) \approx {value}",
            name=in_text(result.decision),
            value=rf"\frac{{{result.votes.max()}}}{{{len(result.voters)}}} = {tex(result.posterior, 3)}",
        ),
    )
    lab.code((distance, vote, k_nearest_neighbours), *whitening_listing(measure["metric"]), data=data.frame)


topic(
    "strata",
    msg(
        "Soil carries a trace of the rock layer, or stratum, beneath it. Can you name the stratum from seven metals "
        "in the soil? Compare a sample with each stratum's mean, its centroid, or let the k most similar samples vote."
    ),
    sentences(msg("Cadmium Cd, cobalt Co, chromium Cr, copper Cu, nickel Ni, lead Pb and zinc Zn."), credit("jura")),
    {
        "centroids": (msg("Two centroids"), two_centroids),
        "k": (msg("Choose k"), choose_k),
        "map": (msg("Map"), on_the_map),
        "sample": (msg("A new sample"), new_sample),
    },
)
