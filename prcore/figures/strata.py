"""Centroids, votes and maps."""

import numpy as np

from prcore import charts
from prcore.charts import Axis, Layer
from prcore.display.blocks import Chart
from prcore.studies.measurements import Measurements
from prcore.studies.strata import Centroids, LeftOut, Places, Score, Vote
from prcore.text.messages import msg
from prcore.validation import Array

HEIGHT = 390
MISCLASSIFIED = msg("Misclassified")


def two_centroids(result: Centroids, is_scaled: bool) -> tuple[Chart, ...]:
    """One or two features can be drawn as they are. With more, the centroids are drawn as bars."""
    if len(result.data.features) <= 2:
        return (_with_boundary(result, is_scaled),)
    return _distances(result), centroid_bars(result.data, result.centroids, is_scaled, msg("The two centroids"))


def _with_boundary(result: Centroids, is_scaled: bool) -> Chart:
    data = result.data
    titles = list(data.titles)
    if is_scaled:
        titles = [msg("{feature}, scaled", feature=feature) for feature in data.features]
    x = result.scaled[:, 0]
    centre_x = result.centroids[:, 0]
    if result.regions:
        y = result.scaled[:, 1]
        centre_y = result.centroids[:, 1]
        boundary = [charts.regions(result.regions), charts.line(centre_x, centre_y, width=1.2)]
        up = Axis(titles[1])
    else:  # a row for each class
        y = np.where(data.y == result.classes[0], 1.0, 0.0)
        centre_y = np.array([1.25, -0.25])
        boundary = [charts.rules(x=centre_x.mean(), name=msg("Boundary"))]
        up = Axis(None, (-0.8, 1.8))
    wrong = result.decided != data.y
    return charts.plot(
        *boundary,
        charts.points(x, y, data.y, size=45, tips=_tips(data)),
        charts.rings(x[wrong], y[wrong], MISCLASSIFIED, size=170),
        charts.points(centre_x, centre_y, size=220, opacity=1, shape="cross", name=msg("Centroid")),
        x=titles[0],
        y=up,
        classes=data.classes,
        equal=result.regions is not None,
        height=380,
        alt=msg("The samples, the two centroids, and the boundary between them."),
    )


def _distances(result: Centroids) -> Chart:
    data = result.data
    first, second = result.classes
    across, up = result.distances.T
    wrong = result.decided != data.y
    farthest = result.distances.max()
    return charts.plot(
        charts.segments(0, 0, farthest, farthest, dashed=True, name=msg("Equally far")),
        charts.points(across, up, data.y, size=80, tips=_tips(data)),
        charts.rings(across[wrong], up[wrong], MISCLASSIFIED, size=320),
        x=msg("Distance to the {name} centroid", name=first),
        y=msg("Distance to the {name} centroid", name=second),
        classes=data.classes,
        equal=True,
        height=380,
        alt=msg("Each sample's distance to both centroids. Those above the diagonal go to {name}.", name=first),
    )


def centroid_bars(data: Measurements, centroids: Array, is_scaled: bool, title: str) -> Chart:
    names = data.features if is_scaled else data.titles
    return charts.bars(
        names * len(centroids),
        centroids.ravel(),
        msg("Mean after scaling") if is_scaled else msg("Mean"),
        msg("The centroid of each class, feature by feature."),
        np.repeat(np.unique(data.y), len(names)),
        data.classes,
        title=title,
    )


def accuracy_by_k(tests: LeftOut, score: Score) -> tuple[Chart, Chart]:
    accuracies = tests.neighbours_correct / tests.n
    ks = np.arange(1, len(accuracies) + 1)
    is_chosen = ks == score.k
    curve = charts.plot(
        charts.line(ks, accuracies, name=msg("k nearest neighbours")),
        charts.points(ks, accuracies, size=30),
        charts.rules(y=tests.by_centroid.accuracy, name=msg("Nearest centroid")),
        charts.rings(ks[is_chosen], accuracies[is_chosen]),
        x=Axis(msg("Neighbours k"), (0, len(ks) + 1), format="d"),
        y=Axis(msg("Leave-one-out accuracy"), format="~%"),
        alt=msg("Leave-one-out accuracy against the number of neighbours. It is highest at k = {k}.", k=tests.best_k),
    )
    return curve, charts.confusion(score.confusion, score.classes, msg("Decisions at k = {k}", k=score.k))


def mistakes_on_the_map(tests: LeftOut, score: Score, places: Places) -> tuple[Chart, Chart]:
    data = tests.data
    truth = _map(
        data,
        places,
        _dots(data, places, data.y),
        title=msg("The true classes"),
        alt=msg("Where each sample lies, marked by its class."),
    )
    return truth, decision_map(data, places, score.decided, msg("The decisions, with the mistakes in bold"))


def decision_map(data: Measurements, places: Places, decided: Array, title: str) -> Chart:
    wrong = decided != data.y
    return _map(
        data,
        places,
        _dots(data, places, decided, ~wrong, size=14, opacity=0.3),
        _dots(data, places, decided, wrong, opacity=1),
        title=title,
        alt=msg("The class that is decided for each sample, with the mistakes in bold."),
    )


def voters(result: Vote, sites: Places | None = None) -> tuple[Chart, Chart]:
    """The voters' distances, and the voters on a map of the `sites` or else by their first two features."""
    data = result.data
    ranks = np.arange(1, len(result.voters) + 1)
    names = data.y[result.voters]
    distances = charts.plot(
        charts.segments(0, ranks, result.distances, ranks, names, width=3),
        charts.points(result.distances, ranks, names, size=130, opacity=1, tips=_tips(data, result.voters)),
        x=Axis(msg("Distance from your sample"), zero=True),
        y=Axis(msg("Voter, nearest first"), (len(ranks) + 0.6, 0.4), format="d"),
        classes=data.classes,
        title=msg("Who votes"),
        height=HEIGHT,
        alt=msg("The distance of each voter from the new sample, coloured by its class."),
    )
    yours = msg("Your sample")
    if sites:
        places = sites
        marks = []
    elif len(data.features) == 1:
        places = Places((data.titles[0], msg("Row")), False, np.column_stack([data.X, data.rows]))
        marks = [charts.rules(x=result.sample[0], name=yours)]
    else:
        places = Places((data.titles[0], data.titles[1]), False, data.X[:, :2])
        marks = [charts.points(result.sample[0], result.sample[1], size=160, opacity=1, shape="cross", name=yours)]
    x, y = places.points[result.voters].T
    ringed = _map(
        data,
        places,
        _dots(data, places, data.y, size=22, opacity=0.4),
        _dots(data, places, data.y, result.voters, size=90, opacity=1),
        charts.rings(x, y, msg("Voter"), size=300),
        *marks,
        title=msg("Where the voters were sampled") if sites else msg("Where the voters lie"),
        alt=msg("The samples, with a ring around each of those that are most similar to the new one."),
    )
    return distances, ringed


def _tips(data: Measurements, chosen: Array | None = None) -> list[str]:
    rows = slice(None) if chosen is None else chosen
    samples = zip(data.rows[rows].tolist(), data.y[rows].tolist(), strict=True)
    return [msg("Row {row}: {name}", row=row, name=name) for row, name in samples]


def _dots(
    data: Measurements, places: Places, names: Array, chosen: Array | None = None, size: int = 36, opacity: float = 0.85
) -> Layer:
    rows = np.arange(len(names))
    if chosen is not None:
        rows = rows[chosen]
    rows = rows[np.isfinite(places.points[rows]).all(axis=1)]
    x, y = places.points[rows].T
    return charts.points(x, y, names[rows], size, opacity, _tips(data, rows))


def _map(data: Measurements, places: Places, *layers: Layer, title: str, alt: str) -> Chart:
    across, up = places.axes
    return charts.plot(
        *layers, x=across, y=up, classes=data.classes, equal=places.equal, title=title, alt=alt, height=HEIGHT
    )
