"""Parzen windows and nearest neighbours, as density estimates and as classifiers."""

import math

from prcore.classify.knn import k_nearest_neighbours, vote
from prcore.classify.parzen import parzen_discriminants
from prcore.density.parzen import (
    left_out_log_likelihood,
    log_parzen_density,
    log_window_volume,
    log_windows,
    neighbour_density,
)
from prcore.features.distance import distance
from prcore.figures import parzen as figures
from prcore.io.table import Table
from prcore.notation import number, percent
from prcore.studies.parzen import classifiers, estimates
from prcore.studies.parzen.classifiers import NO_WINDOW, Classified, Training
from prcore.studies.parzen.estimates import WIDTHS, ByNeighbours, ByWindows, Drawn
from prcore.text.messages import msg, plural, sentences
from prcore.validation import Array
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import Needs, about_data, ask_measurements, data_menu, two_feature_data
from ui.parts import parzen as working
from ui.parts.samples import REPLICATES

ON_A_LINE = {
    "two_humps": msg("Two humps"),
    "normal": msg("Normal"),
    "spike": msg("A hump with a spike"),
    "blocks": msg("Two uniform blocks"),
}
IN_A_PLANE = {"two_hills": msg("Two hills"), "ring": msg("Ring"), "one_hill": msg("One hill")}
WINDOWS = {
    "gaussian": msg("Gaussian"),
    "box": msg("Box"),
    "epanechnikov": msg("Epanechnikov (a dome)"),
    "exponential": msg("Exponential"),
}
ESTIMATES = {"both": msg("Both"), "windows": msg("Parzen"), "neighbours": msg("Neighbours")}
SIZES = (1, 2, 5, 10, 16, 30, 50, 100, 200, 300, 500, 1000)
NARROW = 4  # so many of the widths on offer can fall between the pixels of a picture
PARZEN = (log_windows, log_parzen_density)


def ask_window(lab: Experiment) -> str:
    return lab.choice("window", msg("Window shape"), WINDOWS)


def ask_width(lab: Experiment, X: Array) -> float:
    """For the reader's own table, the widths follow the spread of its samples X."""
    label = msg("Window width h")
    with about_data(lab):
        if lab.bundled:
            return lab.scale("h", label, WIDTHS, 0.4)
        return lab.scale("h", label, estimates.widths_for(X), estimates.usual_width(X))


def ask_k(lab: Experiment, most: int, default: int) -> int:
    return lab.slider("k", msg("Neighbours k"), 1, most, default)


def ask_samples(lab: Experiment, d: int, sizes: tuple[int, ...], n: int) -> tuple[Drawn, str | None]:
    """Samples of d features and, if they come from a table, a note on which rows they are."""
    id, densities = ("density", ON_A_LINE) if d == 1 else ("surface", IN_A_PLANE)
    first = next(iter(densities))
    source = data_menu(lab, {"simulated": msg("Simulated")}, lambda _: estimates.draw(first, n).frame().round(2))
    if isinstance(source, Table):
        data = ask_measurements(lab, source, Needs("optional", d, d, most_rows=1000 // d))
        return lab.run(estimates.from_table, data=data), data.origin
    n = lab.scale("n", msg("Samples n"), sizes, n)
    with lab.more(msg("The true density")):
        density = lab.choice(id, msg("Density"), densities)
        seed = lab.seed()
    return lab.run(estimates.draw, density=density, n=n, seed=seed), None


def written(point: Array) -> str:
    """Such as "2.5", or "(2.5, 3)"."""
    values = ", ".join(number(value) for value in point)
    return values if len(point) == 1 else f"({values})"


def windows_in_words(drawn: Drawn, windows: ByWindows) -> str:
    if windows.gap is None:
        return msg(
            "Among the {n:,} samples, the Parzen estimate is highest at {x}.", n=drawn.n, x=written(windows.highest)
        )
    return plural(
        "From {n} simulated sample, the Parzen estimate differs from the true density by {gap}, on average over "
        "the chart.",
        "From {n:,} simulated samples, the Parzen estimate differs from the true density by {gap}, on average over "
        "the chart.",
        drawn.n,
        gap=number(windows.gap, 2),
    )


def neighbours_in_words(neighbours: ByNeighbours) -> str:
    if neighbours.gap is None and neighbours.k == 1:
        return msg("With k = 1, the neighbour estimate rises without limit at every sample.")
    if neighbours.k == 1:
        return msg(
            "With k = 1, the neighbour estimate rises without limit at every sample, so its average error is infinite."
        )
    if neighbours.gap is None:
        return msg("The neighbour estimate is highest at {x}.", x=written(neighbours.highest))
    return msg("The neighbour estimate differs from the true density by {gap}.", gap=number(neighbours.gap, 2))


def ask_and_estimate(lab: Experiment, drawn: Drawn, most_k: int, k: int) -> tuple[ByWindows, ByNeighbours]:
    window = ask_window(lab)
    h = ask_width(lab, drawn.X)
    usual_k = k if drawn.density else math.isqrt(drawn.n)
    k = ask_k(lab, min(most_k, drawn.n), usual_k)
    windows = lab.run(estimates.by_windows, drawn=drawn, window=window, h=h)
    neighbours = lab.run(estimates.by_neighbours, drawn=drawn, k=k)
    return windows, neighbours


def explain_estimates(lab: Experiment, drawn: Drawn, windows: ByWindows, neighbours: ByNeighbours) -> None:
    working.estimates(lab, drawn, windows, neighbours)
    lab.code(PARZEN, neighbour_density, log_window_volume, data=drawn.frame)


def one_dimension(lab: Experiment) -> None:
    drawn, origin = ask_samples(lab, 1, SIZES, 30)
    windows, neighbours = ask_and_estimate(lab, drawn, most_k=100, k=6)
    shown = lab.choice("estimate", msg("Show"), ESTIMATES)
    if shown == "windows":
        lab.draw(figures.on_a_line, drawn=drawn, windows=windows, neighbours=None)
        happened = windows_in_words(drawn, windows)
    elif shown == "neighbours":
        lab.draw(figures.on_a_line, drawn=drawn, windows=None, neighbours=neighbours)
        happened = neighbours_in_words(neighbours)
    else:
        lab.draw(figures.on_a_line, drawn=drawn, windows=windows, neighbours=neighbours)
        happened = sentences(windows_in_words(drawn, windows), neighbours_in_words(neighbours))
    to_try = msg("move h to both ends. Is the best h smaller with 1,000 samples than with 30?")
    with_table = msg("move h and k. Which humps remain over a wide range of settings?")
    lab.finding(happened, to_try, with_table)
    if origin:
        lab.caption(origin)
    explain_estimates(lab, drawn, windows, neighbours)


def two_dimensions(lab: Experiment) -> None:
    drawn, origin = ask_samples(lab, 2, SIZES[:-3], 100)
    windows, neighbours = ask_and_estimate(lab, drawn, most_k=30, k=10)
    lab.draw(figures.in_a_plane, drawn=drawn, windows=windows, neighbours=neighbours)
    lab.finding(
        sentences(windows_in_words(drawn, windows), neighbours_in_words(neighbours)),
        to_try=msg("under “The true density”, choose the ring. How wide can h be before the hole fills in?"),
        with_table=msg("raise h. How wide can it be before separate peaks merge?"),
    )
    top = number(figures.strongest_blue(drawn), 2)
    notes = [origin, msg("The pictures share one scale, on which the strongest blue is {top} or more.", top=top)]
    if windows.h in drawn.widths[:NARROW]:
        notes.append(msg("These windows are so narrow that the picture misses some of them."))
    lab.caption(sentences(*notes))
    explain_estimates(lab, drawn, windows, neighbours)


def best_width(lab: Experiment) -> None:
    drawn, origin = ask_samples(lab, 1, SIZES[2:-3], 100)
    window = ask_window(lab)
    result = lab.run(estimates.choose_width, drawn=drawn, window=window)
    estimate = lab.run(estimates.by_windows, drawn=drawn, window=window, h=result.chosen)
    lab.draw(figures.choice_of_width, drawn=drawn, result=result, estimate=estimate)
    chosen = msg("Leave-one-out chooses h = {h} from the {n:,} samples alone.", h=number(result.chosen), n=drawn.n)
    to_try = msg("change the seed with 10 samples, and then with 200. Then compare the window shapes.")
    if result.nearest_truth is None:
        ideal = None
        to_try = msg("compare the window shapes. Does the shape matter as much as the width?")
    elif result.chosen == result.nearest_truth:
        ideal = msg("If you knew the true density, you would choose the same.")
    else:
        ideal = msg("If you knew the true density, you would choose {h}.", h=number(result.nearest_truth))
    lab.finding(sentences(chosen, ideal), to_try)
    if origin:
        lab.caption(origin)
    if 2 * result.repeated >= drawn.n:
        lab.warning(msg("Many values are repeated, as rounding does. That favours windows which are too narrow."))
    if len(result.widths) < len(drawn.widths):
        least = number(result.widths[0])
        lab.caption(msg("Below h = {h}, some sample lies in no other sample's window, so its density is 0.", h=least))
    working.width(lab, drawn.n, result)
    lab.code((log_windows, left_out_log_likelihood), log_parzen_density, data=drawn.frame)


def accuracies_in_words(training: Training, windows: Classified, neighbours: Classified) -> str:
    on_training = msg(
        "On the training points, Parzen scores {parzen} and the nearest neighbours score {neighbours}.",
        parzen=percent(windows.training_accuracy),
        neighbours=percent(neighbours.training_accuracy),
    )
    if windows.held_out_accuracy is None or neighbours.held_out_accuracy is None:
        return sentences(on_training, msg("There are too few points for cross-validation at these settings."))
    held_out = msg(
        "In {folds}-fold cross-validation, they score {parzen} and {neighbours}.",
        folds=training.folds,
        parzen=percent(windows.held_out_accuracy),
        neighbours=percent(neighbours.held_out_accuracy),
    )
    return sentences(on_training, held_out)


def as_classifiers(lab: Experiment) -> None:
    data = two_feature_data(lab, "overlapping", n=100)
    window = ask_window(lab)
    training = lab.run(classifiers.load_training, data=data)
    h = ask_width(lab, training.scaler.transform(training.sample.X))
    k = ask_k(lab, min(25, training.n), 5)
    windows = lab.run(classifiers.parzen_regions, training=training, window=window, h=h)
    neighbours = lab.run(classifiers.neighbour_regions, training=training, k=k)
    lab.draw(figures.regions, training=training, windows=windows, neighbours=neighbours, h=h, k=k)
    lab.finding(
        accuracies_in_words(training, windows, neighbours),
        to_try=msg("set k to 1, and make a Gaussian window narrow. The two maps become the same."),
    )
    notes = [training.sample.origin]
    if not lab.bundled:
        notes.append(REPLICATES)
    if not training.sample.equal:
        notes.append(msg("The features are standardised first, so h is in standard deviations."))
    if (windows.regions.values == NO_WINDOW).any():
        notes.append(msg("No window reaches the grey area, so only the priors decide there."))
    lab.caption(sentences(*notes))
    working.classifiers(lab, training, windows, neighbours)
    lab.code((*PARZEN, parzen_discriminants), (distance, vote, k_nearest_neighbours), data=training.sample.frame)


topic(
    "parzen",
    msg(
        "What if you do not know the shape of a density? Put a small window on every sample and add them up, or see "
        "how far you must go to find k samples. In both methods, one number sets how smooth the estimate is."
    ),
    msg("The examples are simulated, so that each estimate can be compared with the true density."),
    {
        "line": (msg("One dimension"), one_dimension),
        "plane": (msg("Two dimensions"), two_dimensions),
        "width": (msg("Choose the width"), best_width),
        "classifiers": (msg("Classifiers"), as_classifiers),
    },
)
