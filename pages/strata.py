"""Strata: class centroids and k nearest neighbours."""

from typing import Any

import numpy as np

from prcore.charts import Axis, Layer
from prcore.classify import knn
from prcore.classify.nearest_centroid import NearestCentroid
from prcore.display.blocks import Chart
from prcore.evaluate import left_out
from prcore.features.scaler import Scaler
from prcore.notation import count, number, percent, term, tex
from prcore.studies import strata as study
from prcore.studies.strata import METALS, MOST_NEIGHBOURS, STRATA, LeftOut, Soils
from prcore.text.lists import listed
from prcore.validation import Array
from ui import charts
from ui.experiment import Experiment
from ui.frame import credit, topic

SCALINGS = {
    "standard": "Mean 0, standard deviation 1",
    "unit_length": "Mean 0, column length 1",
    "range": "From 0 to 1",
    "none": "None: mg/kg",
}
CENTRE_AND_SCALE = {
    "standard": "$c$ is the metal's mean and $s$ its standard deviation",
    "unit_length": "$c$ is the metal's mean and $s$ the square root of its summed squared gaps from that mean",
    "range": "$c$ is the metal's least value and $s$ its range",
    "none": "it is off, so $c$ is 0 and $s$ is 1",
}
METRICS = {"euclidean": "Euclidean", "manhattan": "Manhattan", "mahalanobis": "Mahalanobis"}
EXAMPLE = dict(zip(METALS, (1.0, 9.0, 33.0, 15.0, 19.0, 45.0, 65.0), strict=True))


def ask_measure(lab: Experiment, scaling: str = "standard") -> dict[str, Any]:
    return {
        "scaling": lab.choice("scaling", "Scaling", SCALINGS, scaling),
        "metric": lab.choice("metric", "Distance", METRICS),
    }


def ask_metals(lab: Experiment) -> tuple[str, ...]:
    return lab.several("metals", "Metals", METALS, METALS)


def ask_strata(lab: Experiment) -> tuple[str, ...]:
    return lab.several("strata", "Strata", STRATA, STRATA, least=2)


def ask_k(lab: Experiment) -> int:
    return lab.slider("k", "Neighbours k", 1, MOST_NEIGHBOURS, 5)


def ask_and_test(lab: Experiment) -> LeftOut:
    measure = ask_measure(lab)
    with lab.more("Strata and metals"):
        strata, metals = ask_strata(lab), ask_metals(lab)
    return lab.run(study.left_out, strata=strata, metals=metals, **measure)


def rule_of_thumb(lab: Experiment, soils: Soils) -> None:
    (n, d), (names, sizes) = soils.X.shape, np.unique(soils.y, return_counts=True)
    rule = "The rule of thumb asks for at least 3 samples for each feature, and 10 are better."
    if n < 10 * d:
        say = lab.warning if n < 3 * d else lab.caption
        say(f"{rule} Here there are {n} for {count(d, 'metal')}, or {n / d:.1f} each, so a good score may be luck.")
    elif sizes.min() < 3 * d:
        lab.caption(f"{rule} The table meets it, but {names[sizes.argmin()]} has only {sizes.min()} samples in all.")


def distance_working(lab: Experiment, metric: str, which: str, z: Array, other: Array, distance: float) -> None:
    gaps = z - other
    if metric == "mahalanobis":
        words = r"The Mahalanobis distance allows for $\Sigma$, the covariance within strata, so no scaling changes it."
        formula, numbers = r"\sqrt{(z - v)^\top\,\Sigma^{-1}\,(z - v)}", rf"z - v = {tex(gaps, 3)}, \qquad D"
    elif metric == "manhattan":
        words, formula = "The Manhattan distance adds up the gap in each metal $j$.", r"\sum_j |z_j - v_j|"
        numbers = "D = " + " + ".join(tex(abs(gap), 3) for gap in gaps)
    else:
        words, formula = (
            "The Euclidean distance is a straight line, over all metals $j$.",
            r"\sqrt{\sum_j (z_j - v_j)^2}",
        )
        numbers = r"D = \sqrt{" + " + ".join(f"{term(gap, 3)}^2" for gap in gaps) + "}"
    lab.working(f"{words} Here {which}.", f"D = {formula}", f"{numbers} = {tex(distance)}")


def tips_of(soils: Soils) -> Array:
    return np.array([f"Row {row}: {name}" for row, name in zip(soils.rows, soils.y, strict=True)])


def sites(
    soils: Soils, names: Array, chosen: Array | slice = slice(None), size: int = 36, opacity: float = 0.85
) -> Layer:
    east, north = soils.places[chosen].T
    return charts.points(east, north, names[chosen], size, opacity, tips_of(soils)[chosen])


def soil_map(*layers: Layer, title: str, alt: str) -> Chart:
    return charts.plot(
        *layers, x="East (km)", y="North (km)", classes=STRATA, equal=True, title=title, alt=alt, height=390
    )


def two_strata(lab: Experiment) -> None:
    with lab.side_by_side():
        first = lab.choice("first", "One stratum", STRATA)
        second = lab.choice("second", "Another", [name for name in STRATA if name != first])
    each, measure = lab.slider("each", "Samples of each", 2, 40, 9), ask_measure(lab, "unit_length")
    with lab.more("Metals"):
        metals = ask_metals(lab)
    result = lab.run(study.centroids, strata=(first, second), metals=metals, each=each, **measure)
    soils, (across, up), (a, b) = result.soils, result.distances.T, result.strata
    wrong, far, n = result.decided != soils.y, result.distances.max(), len(soils.y)
    lab.chart(
        charts.plot(
            charts.segments(0, 0, far, far, dashed=True, name="Equally far"),
            charts.points(across, up, soils.y, size=80, tips=tips_of(soils)),
            charts.rings(across[wrong], up[wrong], "Misclassified", size=320),
            x=f"Distance to the {a} centroid",
            y=f"Distance to the {b} centroid",
            classes=STRATA,
            equal=True,
            height=380,
            alt=f"Each sample's distance to both centroids. Those above the diagonal are called {a}.",
        ),
        charts.bars(
            metals * 2,
            result.centroids.ravel(),
            "Mean (mg/kg)" if measure["scaling"] == "none" else "Mean after scaling",
            "The two centroids, metal by metal.",
            np.repeat(result.strata, len(metals)),
            STRATA,
            title="The two centroids",
        ),
    )
    lab.finding(
        f"{result.recognised} of the {n} samples are nearer to their own stratum's centroid. When each is left out "
        f"and judged by the others, the count is {result.left_out}.",
        to_try="switch to Mahalanobis distance. Does leaving samples out bear out the better fit?",
    )
    rule_of_thumb(lab, soils)
    if result.regularised:
        lab.warning("These samples give a singular covariance, so a little was added to its diagonal.")
    scaled = dict(zip(metals, np.vstack([result.centroids, result.scaled]).T, strict=True))
    columns = {"Row": ["Centroid", "Centroid", *map(str, soils.rows)], "Stratum": [a, b, *soils.y], **scaled}
    outcome = {f"To {a}": across, f"To {b}": up, "Decision": result.decided}
    columns |= {name: [None, None, *values] for name, values in outcome.items()}
    lab.table(columns, "The scaled table, with the mistakes marked", {"*": ".4f"}, [False, False, *wrong])
    lab.working(
        "Scaling stops the metal with the largest numbers from ruling the distance. It turns each concentration $x$ "
        f"into $z$: here {CENTRE_AND_SCALE[measure['scaling']]}. For {metals[0]} in row {soils.rows[0]}:",
        r"z = \frac{x - c}{s}",
        rf"z = \frac{{{tex(soils.X[0, 0])} - {tex(result.centre[0])}}}{{{tex(result.scale[0])}}} = "
        f"{tex(result.scaled[0, 0])}",
    )
    lab.working(
        r"The centroid $\mu_i$ of a stratum $\omega_i$ is the mean of its $n_i$ scaled samples.",
        r"\mu_i = \frac{1}{n_i}\sum_{z \in \omega_i} z",
        *(
            rf"\text{{{name}: }} \mu = {tex(mean, 3)}"
            for name, mean in zip(result.strata, result.centroids, strict=True)
        ),
    )
    which = f"$z$ is row {soils.rows[0]} and $v$ is the {a} centroid"
    distance_working(lab, measure["metric"], which, result.scaled[0], result.centroids[0], across[0])
    lab.code(Scaler, NearestCentroid, data=result.frame)


def choose_k(lab: Experiment) -> None:
    k, result = ask_k(lab), ask_and_test(lab)
    lab.preset("Argovian against Kimmeridgian", strata=",".join(STRATA[:2]))
    test, n, best = result.by_neighbours[k - 1], len(result.soils.y), result.best_k
    accuracies, ks = result.neighbours_correct / n, np.arange(1, MOST_NEIGHBOURS + 1)
    lab.chart(
        charts.plot(
            charts.line(ks, accuracies, name="k nearest neighbours"),
            charts.points(ks, accuracies, size=30),
            charts.rules(y=result.by_centroid.accuracy, name="Nearest centroid"),
            charts.rings(k, test.accuracy),
            x=Axis("Neighbours k", (0, MOST_NEIGHBOURS + 1), format="d"),
            y=Axis("Leave-one-out accuracy", format="~%"),
            alt=f"Leave-one-out accuracy against the number of neighbours. It is highest at k = {best}.",
        ),
        charts.confusion(test.confusion, np.unique(test.truth).tolist(), f"Decisions at k = {k}"),
    )
    lab.finding(
        f"With k = {k}, {test.correct} of {n} samples are named rightly ({percent(test.accuracy)}); "
        + (
            "no k does better"
            if test.correct == result.neighbours_correct.max()
            else f"k = {best} gets {result.neighbours_correct.max()}"
        )
        + f". The centroids get {result.centroid_correct}. Always naming the commonest stratum would score "
        f"{percent(result.commonest_share)}.",
        to_try="raise k to 25, and watch the large strata outvote the small. Then turn scaling off.",
    )
    rule_of_thumb(lab, result.soils)
    lab.working(
        r"Leave-one-out hides each of the $n$ samples in turn. The other $n - 1$ set the scaling and vote, and their "
        r"decision $\hat\omega_{-j}$ is checked against the hidden sample's stratum $\omega_j$. The best of many $k$ "
        "flatters a little, because the same samples chose it. The interval shows how far chance alone could move "
        "an accuracy measured on so many samples.",
        r"\text{accuracy} = \frac{\text{samples } j \text{ with } \hat\omega_{-j} = \omega_j}{n}",
        rf"\text{{accuracy}} = \frac{{{test.correct}}}{{{n}}} = {tex(test.accuracy, 3)}, \qquad "
        rf"95\% \text{{ interval: }} {tex(test.interval[0], 3)} \text{{ to }} {tex(test.interval[1], 3)}",
    )
    lab.code(knn.vote, left_out, data=result.frame)


def on_the_map(lab: Experiment) -> None:
    by_centroid = lab.choice("rule", "Rule", {"neighbours": "Neighbours", "centroid": "Centroid"}) == "centroid"
    k, result = 1 if by_centroid else ask_k(lab), ask_and_test(lab)
    test, soils = result.by_centroid if by_centroid else result.by_neighbours[k - 1], result.soils
    wrong, confusion, names = test.predicted != test.truth, test.confusion, np.unique(test.truth)
    lab.chart(
        soil_map(sites(soils, soils.y), title="The true strata", alt="The sites of the survey, marked by stratum."),
        soil_map(
            sites(soils, test.predicted, ~wrong, size=14, opacity=0.3),
            sites(soils, test.predicted, wrong, opacity=1),
            title="The decisions, with the mistakes in bold",
            alt=f"The stratum decided at each site, with the {wrong.sum()} mistakes in bold.",
        ),
    )
    lab.finding(
        f"Each site is left out in turn, and named from its metals by the other samples. {wrong.sum()} of the "
        f"{len(wrong)} sites get the wrong stratum.",
        to_try="compare the two rules. Do the mistakes gather where two strata meet?",
    )
    lab.caption("Some sites are only metres apart and have much the same soil, so new ground may be harder to name.")
    rule_of_thumb(lab, soils)
    lab.working(
        r"The recall of a stratum $\omega_i$ is the share of its sites that are named rightly. Balanced accuracy is "
        "the mean recall, in which a small stratum counts as much as a large one.",
        r"\text{recall}_i = \frac{\text{sites of } \omega_i \text{ named } \omega_i}{\text{sites of } \omega_i}",
        r",\quad ".join(
            rf"\text{{{name}: }} \frac{{{row[i]}}}{{{row.sum()}}}"
            for i, (name, row) in enumerate(zip(names, confusion, strict=True))
        ),
        rf"\text{{balanced accuracy}} = {tex(test.balanced_accuracy, 3)}",
    )
    lab.code(
        *((NearestCentroid, left_out.by_centroid) if by_centroid else (knn.vote, left_out.by_neighbours)),
        data=result.frame,
    )


def new_sample(lab: Experiment) -> None:
    k = ask_k(lab)
    with lab.more("Scaling, distance and data"):
        measure, strata, metals = ask_measure(lab), ask_strata(lab), ask_metals(lab)
    with lab.side_by_side():
        sample = tuple(lab.number(metal, f"{metal} (mg/kg)", 0.0, 1000.0, EXAMPLE[metal], 0.1) for metal in metals)
    result = lab.run(study.classify, sample=sample, k=k, strata=strata, metals=metals, **measure)
    soils, voters = result.soils, result.voters
    ranks, alike = np.arange(1, len(voters) + 1), soils.y[voters]
    lab.chart(
        charts.plot(
            charts.segments(0, ranks, result.distances, ranks, alike, width=3),
            charts.points(result.distances, ranks, alike, size=130, opacity=1, tips=tips_of(soils)[voters]),
            x=Axis("Distance from your sample", zero=True),
            y=Axis("Voter, nearest first", (len(voters) + 0.6, 0.4), format="d"),
            classes=STRATA,
            title="Who votes",
            height=390,
            alt="The distance of each voter from the new sample, coloured by its stratum.",
        ),
        soil_map(
            sites(soils, soils.y, size=22, opacity=0.4),
            sites(soils, soils.y, voters, size=90, opacity=1),
            charts.rings(soils.places[voters, 0], soils.places[voters, 1], "Voter", size=300),
            title="Where they were dug",
            alt="The sites whose soil is most like the new sample, ringed on the map.",
        ),
    )
    leaders = np.compress(result.votes == result.votes.max(), strata)
    tally = listed(f"{votes} for {name}" for name, votes in zip(strata, result.votes, strict=True) if votes)
    lab.finding(
        f"The sample is called {result.decision}: the vote is {tally}."
        + f" {listed(leaders)} drew, and the nearer voters won." * result.is_split
        + f" More than {k} voted, because some tie for the last place." * (len(voters) > k)
        + f" The nearest centroid is {result.by_centroid}.",
        to_try="lower cobalt (Co) to 4 and nickel (Ni) to 9.",
    )
    measured = dict(zip(metals, soils.X[voters].T, strict=True))
    columns = {"Row": soils.rows[voters], "Stratum": alike, "Distance": result.distances, **measured}
    lab.table(columns, "The voters, in mg/kg: near in chemistry, wherever they lie", marked=alike == result.decision)
    rule_of_thumb(lab, soils)
    which = f"$z$ is your sample and $v$ its nearest neighbour, row {soils.rows[voters[0]]}, both scaled"
    distance_working(lab, measure["metric"], which, result.scaled, result.scaled_nearest, result.distances[0])
    lab.working(
        r"If $k_i$ of the $k$ voters belong to stratum $\omega_i$, their share estimates its posterior probability.",
        r"P(\omega_i \mid z) \approx \frac{k_i}{k}",
        rf"P(\text{{{result.decision}}} \mid z) \approx \frac{{{result.votes.max()}}}{{{len(voters)}}} = "
        f"{number(result.votes.max() / len(voters), 3)}",
    )
    lab.code(Scaler, knn.KNN, knn.vote, data=soils.frame)


topic(
    "strata",
    "Soil carries a trace of the rock layer, or stratum, beneath it. From seven metals in the soil, can you name it? "
    "Compare a sample with each stratum's average, its centroid, or let the k most similar samples vote.",
    f"Cadmium Cd, cobalt Co, chromium Cr, copper Cu, nickel Ni, lead Pb and zinc Zn. {credit('jura')}",
    {
        "centroids": ("Two centroids", two_strata),
        "k": ("Choose k", choose_k),
        "map": ("Map", on_the_map),
        "sample": ("A new sample", new_sample),
    },
)
