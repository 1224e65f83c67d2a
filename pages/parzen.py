"""Parzen windows and nearest neighbours, as density estimates and as classifiers."""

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
from prcore.notation import number, percent, tex
from prcore.studies.parzen import classifiers, estimates
from prcore.studies.parzen.classifiers import NO_WINDOW, Classified, Training
from prcore.studies.parzen.estimates import WIDTHS, ByNeighbours, ByWindows, Drawn
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import two_feature_data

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
SHAPES = {  # φ(u) in one dimension and in two
    "gaussian": (r"\frac{1}{\sqrt{2\pi}}\,e^{-u^2/2}", r"\frac{1}{2\pi}\,e^{-\|u\|^2/2}"),
    "box": (
        msg(r"1 \text{ if } |u| \le \tfrac12 \text{, else } 0"),
        msg(r"1 \text{ if both } |u_j| \le \tfrac12 \text{, else } 0"),
    ),
    "epanechnikov": (r"\tfrac34 \max(0,\ 1 - u^2)", r"\tfrac{2}{\pi} \max(0,\ 1 - \|u\|^2)"),
    "exponential": (r"\tfrac12\,e^{-|u|}", r"\frac{1}{2\pi}\,e^{-\|u\|}"),
}
SIZES = (1, 2, 5, 10, 16, 30, 50, 100, 200, 300, 500, 1000)
NARROW = 0.1  # a window less wide than this can fall between the pixels of a picture
PARZEN = (log_windows, log_parzen_density)


def ask_window(lab: Experiment) -> str:
    return lab.choice("window", msg("Window shape"), WINDOWS)


def ask_width(lab: Experiment) -> float:
    return lab.scale("h", msg("Window width h"), WIDTHS, 0.4)


def ask_size(lab: Experiment, sizes: tuple[int, ...], default: int) -> int:
    return lab.scale("n", msg("Samples n"), sizes, default)


def ask_k(lab: Experiment, most: int, default: int) -> int:
    return lab.slider("k", msg("Neighbours k"), 1, most, default)


def ask_and_draw(lab: Experiment, id: str, densities: dict, n: int) -> Drawn:
    with lab.more(msg("The true density")):
        density = lab.choice(id, msg("Density"), densities)
        seed = lab.seed()
    return lab.run(estimates.draw, density=density, n=n, seed=seed)


def errors_in_words(drawn: Drawn, windows: ByWindows, neighbours: ByNeighbours) -> str:
    by_windows = plural(
        "From {n} simulated sample, the Parzen estimate differs from the true density by {gap}, on average over "
        "the chart.",
        "From {n:,} simulated samples, the Parzen estimate differs from the true density by {gap}, on average over "
        "the chart.",
        drawn.n,
        gap=number(windows.gap, 2),
    )
    if neighbours.k == 1:
        by_neighbours = msg(
            "With k = 1, the neighbour estimate rises without limit at every sample, so its average error is infinite."
        )
    else:
        by_neighbours = msg("The neighbour estimate differs by {gap}.", gap=number(neighbours.gap, 2))
    return sentences(by_windows, by_neighbours)


def estimates_working(lab: Experiment, drawn: Drawn, windows: ByWindows, neighbours: ByNeighbours) -> None:
    n, d = drawn.X.shape
    lab.working(
        msg(
            r"Centre a window $\varphi$ of width $h$ on each of the $n$ samples $x_i$, and take their mean. Dividing "
            "by $h^d$, for $d$ features, keeps the total probability at 1. Here is the density $p$ at the origin."
        ),
        msg(
            r"p(x) = \frac{{1}}{{n\,h^d}}\sum_{{i=1}}^{{n}} \varphi\left(\frac{{x - x_i}}{{h}}\right), \qquad "
            r"\varphi(u) = {shape}",
            shape=SHAPES[windows.window][d - 1],
        ),
        rf"p(0) = \frac{{1}}{{{n} \times {tex(windows.h)}^{d}}} \times {tex(windows.window_sum)} = "
        f"{tex(windows.at_origin)}",
    )
    radius = tex(neighbours.radius)
    volume = "2r" if d == 1 else r"\pi r^2"
    measured = rf"2 \times {radius}" if d == 1 else rf"\pi \times {radius}^2"
    lab.working(
        msg(
            "The neighbour estimate fixes the number of samples instead. It grows a region around $x$ until it holds "
            "$k$ samples, at radius $r$. Then it divides by the region's size $V$. Far from the samples, this "
            "estimate falls so slowly that its total is more than 1."
        ),
        rf"p(x) = \frac{{k}}{{n\,V}}, \qquad V = {volume}",
        rf"p(0) = \frac{{{neighbours.k}}}{{{n} \times {measured}}} = {tex(neighbours.at_origin)}",
    )
    lab.code(PARZEN, neighbour_density, log_window_volume, data=drawn.frame)


def ask_and_estimate(lab: Experiment, d: int) -> tuple[Drawn, ByWindows, ByNeighbours]:
    window = ask_window(lab)
    h = ask_width(lab)
    if d == 1:
        n = ask_size(lab, SIZES, 30)
        k = ask_k(lab, min(100, n), 6)
        drawn = ask_and_draw(lab, "density", ON_A_LINE, n)
    else:
        n = ask_size(lab, SIZES[:-3], 100)
        k = ask_k(lab, min(30, n), 10)
        drawn = ask_and_draw(lab, "surface", IN_A_PLANE, n)
    windows = lab.run(estimates.by_windows, drawn=drawn, window=window, h=h)
    neighbours = lab.run(estimates.by_neighbours, drawn=drawn, k=k)
    return drawn, windows, neighbours


def one_dimension(lab: Experiment) -> None:
    drawn, windows, neighbours = ask_and_estimate(lab, d=1)
    lab.draw(figures.on_a_line, drawn=drawn, windows=windows, neighbours=neighbours)
    lab.finding(
        errors_in_words(drawn, windows, neighbours),
        to_try=msg("move h to both ends. Is the best h smaller with 1,000 samples than with 30?"),
    )
    estimates_working(lab, drawn, windows, neighbours)


def two_dimensions(lab: Experiment) -> None:
    drawn, windows, neighbours = ask_and_estimate(lab, d=2)
    lab.draw(figures.in_a_plane, drawn=drawn, windows=windows, neighbours=neighbours)
    lab.finding(
        errors_in_words(drawn, windows, neighbours),
        to_try=msg("under “The true density”, choose the ring. How wide can h be before the hole fills in?"),
    )
    top = number(figures.strongest_blue(drawn), 2)
    scale = msg("All three pictures share one scale, on which the strongest blue is {top} or more.", top=top)
    too_narrow = msg("These windows are so narrow that the picture misses some of them, but the error counts them all.")
    lab.caption(sentences(scale, too_narrow if windows.h < NARROW else None))
    estimates_working(lab, drawn, windows, neighbours)


def best_width(lab: Experiment) -> None:
    window = ask_window(lab)
    n = ask_size(lab, SIZES[2:-3], 100)
    drawn = ask_and_draw(lab, "density", ON_A_LINE, n)
    result = lab.run(estimates.choose_width, drawn=drawn, window=window)
    estimate = lab.run(estimates.by_windows, drawn=drawn, window=window, h=result.chosen)
    lab.draw(figures.choice_of_width, drawn=drawn, result=result, estimate=estimate)
    chosen = msg("Leave-one-out chooses h = {h} from the {n} simulated samples alone.", h=number(result.chosen), n=n)
    if result.chosen == result.nearest_truth:
        ideal = msg("If you knew the true density, you would choose the same.")
    else:
        ideal = msg("If you knew the true density, you would choose {h}.", h=number(result.nearest_truth))
    lab.finding(
        sentences(chosen, ideal),
        to_try=msg("change the seed with 10 samples, and then with 200. Then compare the window shapes."),
    )
    if len(result.widths) < len(WIDTHS):
        least = number(result.widths[0])
        lab.caption(msg("Below h = {h}, some sample lies in no other sample's window, so its density is 0.", h=least))
    best = result.likelihoods.max()
    lab.working(
        msg(
            "If each sample could use its own window, the best width would be 0. So test each sample $x_j$ with "
            r"$p_{-j}$, the density from windows $\varphi$ on the other $n - 1$ samples. Choose the width $h$ with "
            "the largest mean log-likelihood $L$, because it makes the samples most probable."
        ),
        r"L(h) = \frac{1}{n}\sum_{j=1}^{n} \ln p_{-j}(x_j), \qquad "
        r"p_{-j}(x) = \frac{1}{(n - 1)\,h}\sum_{i \ne j} \varphi\left(\frac{x - x_i}{h}\right)",
        rf"L({tex(result.chosen)}) = \frac{{{tex(best * n)}}}{{{n}}} = {tex(best)}",
    )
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
    h = ask_width(lab)
    training = lab.run(classifiers.load_training, data=data)
    k = ask_k(lab, min(25, training.n), 5)
    windows = lab.run(classifiers.parzen_regions, training=training, window=window, h=h)
    neighbours = lab.run(classifiers.neighbour_regions, training=training, k=k)
    lab.draw(figures.regions, training=training, windows=windows, neighbours=neighbours, h=h, k=k)
    lab.finding(
        accuracies_in_words(training, windows, neighbours),
        to_try=msg("set k to 1, and make a Gaussian window narrow. The two maps become the same."),
    )
    notes = [training.sample.origin]
    if not training.sample.equal:
        notes.append(msg("The features are standardised first, so h is in standard deviations."))
    if (windows.regions.values == NO_WINDOW).any():
        notes.append(msg("No window reaches the grey area, so only the priors decide there."))
    lab.caption(sentences(*notes))

    products = zip(windows.classes, windows.evidence, strict=True)
    lab.working(
        msg(
            r"Estimate each class's density $p(x \mid \omega_i)$ with windows on its own points. Take its share of "
            r"the points as its prior $P(\omega_i)$. The class with the largest product $g_i$ wins. Here is "
            "$x = {example}$, the cross on the charts.",
            example=tex(training.example, 6),
        ),
        r"g_i(x) = p(x \mid \omega_i)\,P(\omega_i)",
        r",\quad ".join(rf"g_\text{{{name}}} = {tex(g, 3)}" for name, g in products),
    )
    voters = neighbours.evidence.sum()
    counts = zip(neighbours.classes, neighbours.evidence, strict=True)
    lab.working(
        msg(
            r"The $k$ nearest of the $n$ points fill an area $V$ around $x$, and $k_i$ of them belong to $\omega_i$. "
            "In Bayes' rule, $n$ and $V$ cancel, and what is left is a vote."
        ),
        r"P(\omega_i \mid x) = \frac{k_i / (n V)}{k / (n V)} = \frac{k_i}{k}",
        r",\quad ".join(rf"P(\text{{{name}}} \mid x) = \frac{{{votes}}}{{{voters}}}" for name, votes in counts),
    )
    lab.code((*PARZEN, parzen_discriminants), (distance, vote, k_nearest_neighbours), data=training.sample.frame)


topic(
    "parzen",
    msg(
        "What if you do not know the shape of a density? Put a small window on every sample and add them up, or see "
        "how far you must go to find k samples. In both methods, one number sets how smooth the estimate is."
    ),
    msg("The densities are simulated, so that each estimate can be compared with the truth."),
    {
        "line": (msg("One dimension"), one_dimension),
        "plane": (msg("Two dimensions"), two_dimensions),
        "width": (msg("Choose the width"), best_width),
        "classifiers": (msg("Classifiers"), as_classifiers),
    },
)
