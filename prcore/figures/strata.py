"""Centroids, votes and maps of the Jura soils."""

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.display.blocks import Chart
from prcore.studies.strata import MOST_NEIGHBOURS, STRATA, Centroids, LeftOut, Score, Soils, Vote
from prcore.text.messages import msg
from prcore.validation import Array

HEIGHT = 390


def two_centroids(result: Centroids, is_scaled: bool) -> tuple[Chart, Chart]:
    soils = result.soils
    first, second = result.strata
    across, up = result.distances.T
    wrong = result.decided != soils.y
    farthest = result.distances.max()
    distances = charts.plot(
        charts.segments(0, 0, farthest, farthest, dashed=True, name=msg("Equally far")),
        charts.points(across, up, soils.y, size=80, tips=_tips(soils, slice(None))),
        charts.rings(across[wrong], up[wrong], msg("Misclassified"), size=320),
        x=msg("Distance to the {stratum} centroid", stratum=first),
        y=msg("Distance to the {stratum} centroid", stratum=second),
        classes=STRATA,
        equal=True,
        height=380,
        alt=msg("Each sample's distance to both centroids. Those above the diagonal go to {name}.", name=first),
    )
    return distances, centroid_bars(soils, result.centroids, is_scaled, msg("The two centroids"))


def centroid_bars(soils: Soils, centroids: Array, is_scaled: bool, title: str) -> Chart:
    return charts.bars(
        soils.metals * len(centroids),
        centroids.ravel(),
        msg("Mean after scaling") if is_scaled else msg("Mean (mg/kg)"),
        msg("The centroid of each stratum, metal by metal."),
        np.repeat(np.unique(soils.y), len(soils.metals)),
        STRATA,
        title=title,
    )


def accuracy_by_k(tests: LeftOut, score: Score) -> tuple[Chart, Chart]:
    ks = np.arange(1, MOST_NEIGHBOURS + 1)
    accuracies = tests.neighbours_correct / tests.n
    is_chosen = ks == score.k
    curve = charts.plot(
        charts.line(ks, accuracies, name=msg("k nearest neighbours")),
        charts.points(ks, accuracies, size=30),
        charts.rules(y=tests.by_centroid.accuracy, name=msg("Nearest centroid")),
        charts.rings(ks[is_chosen], accuracies[is_chosen]),
        x=Axis(msg("Neighbours k"), (0, MOST_NEIGHBOURS + 1), format="d"),
        y=Axis(msg("Leave-one-out accuracy"), format="~%"),
        alt=msg("Leave-one-out accuracy against the number of neighbours. It is highest at k = {k}.", k=tests.best_k),
    )
    return curve, charts.confusion(score.confusion, score.strata, msg("Decisions at k = {k}", k=score.k))


def mistakes_on_the_map(tests: LeftOut, score: Score) -> tuple[Chart, Chart]:
    soils = tests.soils
    truth = _map(
        _sites(soils, soils.y),
        title=msg("The true strata"),
        alt=msg("The sites of the survey, marked by stratum."),
    )
    return truth, decision_map(soils, score.decided, msg("The decisions, with the mistakes in bold"))


def decision_map(soils: Soils, decided: Array, title: str) -> Chart:
    wrong = decided != soils.y
    return _map(
        _sites(soils, decided, ~wrong, size=14, opacity=0.3),
        _sites(soils, decided, wrong, opacity=1),
        title=title,
        alt=msg("The stratum that is decided at each site, with the mistakes in bold."),
    )


def voters(result: Vote) -> tuple[Chart, Chart]:
    soils = result.soils
    ranks = np.arange(1, len(result.voters) + 1)
    strata = soils.y[result.voters]
    distances = charts.plot(
        charts.segments(0, ranks, result.distances, ranks, strata, width=3),
        charts.points(result.distances, ranks, strata, size=130, opacity=1, tips=_tips(soils, result.voters)),
        x=Axis(msg("Distance from your sample"), zero=True),
        y=Axis(msg("Voter, nearest first"), (len(ranks) + 0.6, 0.4), format="d"),
        classes=STRATA,
        title=msg("Who votes"),
        height=HEIGHT,
        alt=msg("The distance of each voter from the new sample, coloured by its stratum."),
    )
    east, north = soils.places[result.voters].T
    places = _map(
        _sites(soils, soils.y, size=22, opacity=0.4),
        _sites(soils, soils.y, result.voters, size=90, opacity=1),
        charts.rings(east, north, msg("Voter"), size=300),
        title=msg("Where the voters were sampled"),
        alt=msg("A map with a ring around each site whose soil is most similar to the new sample."),
    )
    return distances, places


def _tips(soils: Soils, chosen: Array | slice) -> list[str]:
    samples = zip(soils.rows[chosen].tolist(), soils.y[chosen].tolist(), strict=True)
    return [msg("Row {number}: {stratum}", number=row, stratum=name) for row, name in samples]


def _sites(
    soils: Soils, strata: Array, chosen: Array | slice = slice(None), size: int = 36, opacity: float = 0.85
) -> Layer:
    east, north = soils.places[chosen].T
    return charts.points(east, north, strata[chosen], size, opacity, _tips(soils, chosen))


def _map(*layers: Layer, title: str, alt: str) -> Chart:
    east = msg("East (km)")
    north = msg("North (km)")
    return charts.plot(*layers, x=east, y=north, classes=STRATA, equal=True, title=title, alt=alt, height=HEIGHT)
