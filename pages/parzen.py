"""Parzen windows and nearest neighbours, as density estimates and as classifiers."""

from dataclasses import replace

import numpy as np

from prcore.charts import Axis, Layer, style
from prcore.classify import knn
from prcore.classify.parzen import ParzenClassifier
from prcore.density import parzen as parzen_density
from prcore.display.blocks import Chart
from prcore.figures.plane import plane
from prcore.notation import count, number, percent, tex
from prcore.studies import parzen as study
from prcore.studies.parzen import FOLDS, NO_WINDOW, SPAN, WIDTHS, Classified, Drawn, Estimate
from ui import charts
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import two_feature_data

ON_A_LINE = {
    "two_humps": "Two humps",
    "normal": "Normal",
    "spike": "A hump with a spike",
    "blocks": "Two uniform blocks",
}
IN_A_PLANE = {"two_hills": "Two hills", "ring": "Ring", "one_hill": "One hill"}
WINDOWS = {"gaussian": "Gaussian", "box": "Box", "epanechnikov": "Epanechnikov (a dome)", "exponential": "Exponential"}
SHAPES = {  # φ(u) in one dimension and in two
    "gaussian": (r"\frac{1}{\sqrt{2\pi}}\,e^{-u^2/2}", r"\frac{1}{2\pi}\,e^{-\|u\|^2/2}"),
    "box": (
        r"1 \text{ if } |u| \le \tfrac12 \text{, else } 0",
        r"1 \text{ if both } |u_j| \le \tfrac12 \text{, else } 0",
    ),
    "epanechnikov": (r"\tfrac34 \max(0,\ 1 - u^2)", r"\tfrac{2}{\pi} \max(0,\ 1 - \|u\|^2)"),
    "exponential": (r"\tfrac12\,e^{-|u|}", r"\frac{1}{2\pi}\,e^{-\|u\|}"),
}
SIZES = (1, 2, 5, 10, 16, 30, 50, 100, 200, 300, 500, 1000)
ESTIMATES = ("Parzen estimate", "Neighbour estimate")
GREY = len(style.COLOURS) - 1
ESTIMATORS = (parzen_density.log_density, parzen_density.log_window_sum, parzen_density.neighbour_density)


def ask_window(lab: Experiment) -> str:
    return lab.choice("window", "Window shape", WINDOWS)


def ask_width(lab: Experiment) -> float:
    return lab.scale("h", "Window width h", WIDTHS, 0.4)


def ask_size(lab: Experiment, sizes: tuple[int, ...], default: int) -> int:
    return lab.scale("n", "Samples n", sizes, default)


def ask_k(lab: Experiment, most: int, default: int) -> int:
    return lab.slider("k", "Neighbours k", 1, most, default)


def ask_and_draw(lab: Experiment, id: str, densities: dict[str, str], n: int) -> Drawn:
    with lab.more("The true density"):
        density, seed = lab.choice(id, "Density", densities), lab.seed()
    return lab.run(study.draw, density=density, n=n, seed=seed)


def curve(drawn: Drawn, estimate: Estimate, name: str, title: str, *under: Layer) -> Chart:
    x, top = drawn.points[:, 0], 1.7 * drawn.truth.max()
    return charts.plot(
        *under,
        charts.line(x, drawn.truth, dashed=True, width=1.5, name="True density"),
        charts.line(x, estimate.values.clip(max=2 * top), name),
        charts.segments(drawn.X[:, 0], -0.05 * top, None, -0.01 * top, width=1, opacity=0.6),
        x=Axis("x, with a tick for each sample", SPAN),
        y=Axis("Density", (-0.06 * top, top)),
        classes=ESTIMATES,
        title=title,
        height=380,
        alt=f"The {name.lower()} against the true density. Their mean gap is {number(estimate.gap, 2)}.",
    )


def compare(lab: Experiment, drawn: Drawn, window: str, h: float, k: int, found: list[Estimate], to_try: str) -> None:
    """What follows the charts, in one dimension or in two."""
    (n, d), (windows, neighbours) = drawn.X.shape, found
    lab.finding(
        f"From {count(n, 'simulated sample')}, the Parzen estimate is off the true density by "
        f"{number(windows.gap, 2)} on average over the chart, and the neighbour estimate by "
        f"{number(neighbours.gap, 2)}.",
        to_try,
    )
    lab.working(
        r"Centre a window $\varphi$ of width $h$ on each of the $n$ samples $x_i$, and average them. "
        "Dividing by $h^d$, for $d$ features, keeps the total probability at 1. Here is the density $p$ at the origin.",
        rf"p(x) = \frac{{1}}{{n\,h^d}}\sum_{{i=1}}^{{n}} \varphi\left(\frac{{x - x_i}}{{h}}\right), \qquad "
        rf"\varphi(u) = {SHAPES[window][d - 1]}",
        rf"p(0) = \frac{{1}}{{{n} \times {tex(h)}^{d}}} \times {tex(windows.at_origin * n * h**d)} = "
        f"{tex(windows.at_origin)}",
    )
    r = tex(neighbours.radius or 0)
    size, volume, measured = (
        ("length", "2r", rf"2 \times {r}") if d == 1 else ("area", r"\pi r^2", rf"\pi \times {r}^2")
    )
    lab.working(
        f"The neighbour estimate fixes the count instead. It grows a region round $x$ until it holds $k$ samples, at "
        f"radius $r$, and divides by that region's {size} $V$. Its tails fall so slowly that they enclose more than 1.",
        rf"p(x) = \frac{{k}}{{n\,V}}, \qquad V = {volume}",
        rf"p(0) = \frac{{{k}}}{{{n} \times {measured}}} = "
        f"{tex(neighbours.at_origin)}",
    )
    lab.code(*ESTIMATORS, data=drawn.frame)


def one_dimension(lab: Experiment) -> None:
    window, h, n = ask_window(lab), ask_width(lab), ask_size(lab, SIZES, 30)
    k, drawn = ask_k(lab, min(100, n), 6), ask_and_draw(lab, "density", ON_A_LINE, n)
    found = [lab.run(study.by_windows, drawn=drawn, window=window, h=h), lab.run(study.by_neighbours, drawn=drawn, k=k)]
    bumps = []
    if (parts := found[0].bumps) is not None:
        kept = np.arange(len(drawn.points)) % (1 + int(4 * h)) == 0  # a wide bump needs fewer points
        sample, point = np.nonzero(kept & (np.abs(drawn.points.T - drawn.X) < 4 * h))
        bumps = [
            charts.line(drawn.points[point, 0], parts[sample, point], ESTIMATES[0], width=1, opacity=0.4, paths=sample)
        ]
    lab.chart(
        curve(drawn, found[0], ESTIMATES[0], f"A window on each sample, h = {number(h)}", *bumps),
        curve(drawn, found[1], ESTIMATES[1], f"The nearest samples, k = {k}"),
    )
    compare(lab, drawn, window, h, k, found, "slide h to both ends. With 1,000 samples, is the best h smaller?")


def two_dimensions(lab: Experiment) -> None:
    window, h, n = ask_window(lab), ask_width(lab), ask_size(lab, SIZES[:-3], 100)
    k, drawn = ask_k(lab, min(30, n), 10), ask_and_draw(lab, "surface", IN_A_PLANE, n)
    found = [lab.run(study.by_windows, drawn=drawn, window=window, h=h), lab.run(study.by_neighbours, drawn=drawn, k=k)]
    top = 0.6 * drawn.truth.max()
    surfaces = {"True density": drawn.truth, ESTIMATES[0]: found[0].values, ESTIMATES[1]: found[1].values}
    lab.chart(
        *(
            charts.plot(
                charts.shading(drawn.as_grid(values), top),
                charts.points(drawn.X[:, 0], drawn.X[:, 1], size=6, opacity=0.45),
                x="x₁",
                y="x₂",
                equal=True,
                title=title,
                height=300,
                alt=f"{title} over the plane, bluer where it is higher, with the samples as dots.",
            )
            for title, values in surfaces.items()
        )
    )
    lab.caption(f"All three share one scale, on which the strongest blue is {number(top, 2)} or more.")
    compare(lab, drawn, window, h, k, found, "choose the ring. How wide can h be before its hole fills in?")


def best_width(lab: Experiment) -> None:
    window, drawn = ask_window(lab), ask_and_draw(lab, "density", ON_A_LINE, ask_size(lab, SIZES[2:-3], 100))
    result = lab.run(study.choose_width, drawn=drawn, window=window)
    estimate = lab.run(study.by_windows, drawn=drawn, window=window, h=result.chosen)
    best, n = result.likelihoods.max(), len(drawn.X)
    lab.chart(
        charts.plot(
            charts.line(result.widths, result.likelihoods),
            charts.points(result.widths, result.likelihoods, size=25),
            charts.rings(result.chosen, best, "Chosen"),
            charts.rules(x=result.nearest_truth, name="Nearest the truth"),
            x=Axis("Window width h (log scale)", (0.016, 7.5), log=True, ticks=(0.03, 0.1, 0.3, 1, 3), format="~g"),
            y=Axis("Mean log-likelihood, left out", (best - 1.2, best + 0.1)),
            title="How well each width predicts",
            height=380,
            alt=f"The likelihood of the samples left out, against the width. It peaks at {result.chosen}.",
        ),
        curve(drawn, estimate, ESTIMATES[0], f"The estimate at h = {number(result.chosen)}"),
    )
    ideal = "the same" if result.chosen == result.nearest_truth else number(result.nearest_truth)
    lab.finding(
        f"Leave-one-out chooses h = {number(result.chosen)} from the {n} simulated samples alone. Knowing the true "
        f"density, you would choose {ideal}.",
        to_try="change the seed with 10 samples, then with 200. Then try the box window.",
    )
    if len(result.widths) < len(WIDTHS):
        lab.caption(
            f"Below h = {number(result.widths[0])}, some sample lies in no other's window, so its density is 0."
        )
    lab.working(
        r"Judged by its own window, every sample would ask for a width of 0. So judge each sample $x_j$ by $p_{-j}$, "
        r"the density from windows $\varphi$ on the other $n - 1$. Take the width $h$ with the largest mean "
        "log-likelihood $L$: it makes the samples most probable.",
        r"L(h) = \frac{1}{n}\sum_{j=1}^{n} \ln p_{-j}(x_j), \qquad "
        r"p_{-j}(x) = \frac{1}{(n - 1)\,h}\sum_{i \ne j} \varphi\left(\frac{x - x_i}{h}\right)",
        rf"L({tex(result.chosen)}) = \frac{{{tex(best * n)}}}{{{n}}} = {tex(best)}",
    )
    lab.code(parzen_density.left_out_log_likelihood, parzen_density.log_window_sum, data=drawn.frame)


def region_chart(result: Classified, title: str) -> Chart:
    sample, grid = result.sample, result.regions
    return plane(
        sample,
        charts.regions(replace(grid, values=np.where(grid.values == NO_WINDOW, GREY, grid.values))),
        charts.points(sample.X[:, 0], sample.X[:, 1], sample.y, size=35),
        title=title,
        height=380,
        alt=f"{title}: the points, on the regions given to each class.",
    )


def classifiers(lab: Experiment) -> None:
    data = two_feature_data(lab, "overlapping", n=100)
    window, h, k = ask_window(lab), ask_width(lab), ask_k(lab, 25, 5)
    windows = lab.run(study.parzen_regions, data=data, window=window, h=h)
    neighbours = lab.run(study.neighbour_regions, data=data, k=k)
    sample = windows.sample
    lab.chart(
        region_chart(windows, f"Parzen, h = {number(h)}"),
        region_chart(neighbours, f"Nearest neighbours, k = {min(k, len(sample.y))}"),
    )
    held_out = windows.held_out_accuracy, neighbours.held_out_accuracy
    lab.finding(
        f"On the training points, Parzen scores {percent(windows.training_accuracy)} and the neighbours "
        f"{percent(neighbours.training_accuracy)}. "
        + (
            "There are too few points to hold any out for a fair test."
            if held_out[0] is None or held_out[1] is None
            else f"On points held out, in {FOLDS} folds, they score {percent(held_out[0])} and {percent(held_out[1])}."
        ),
        to_try="set k to 1 and shrink a Gaussian window. The two maps become one.",
    )
    lab.caption(
        sample.origin
        + " The features are standardised first, so h is in standard deviations." * (not sample.equal)
        + " No window reaches the grey area, so there the priors alone decide."
        * bool((windows.regions.values == NO_WINDOW).any())
    )
    lab.working(
        r"Estimate each class's density $p(x \mid \omega_i)$ with windows on its own points, and take its share of the "
        rf"points as its prior $P(\omega_i)$. The largest product $g_i$ wins. "
        rf"Here is $x = {tex(windows.middle)}$.",
        r"g_i(x) = p(x \mid \omega_i)\,P(\omega_i)",
        r",\quad ".join(
            rf"g_\text{{{name}}} = {tex(g, 3)}" for name, g in zip(sample.present, windows.evidence, strict=True)
        ),
    )
    lab.working(
        r"The $k$ nearest of the $n$ points fill an area $V$ round $x$, and $k_i$ of them belong to $\omega_i$. "
        "In Bayes' rule $n$ and $V$ cancel, which leaves a vote.",
        r"P(\omega_i \mid x) = \frac{k_i / (n V)}{k / (n V)} = \frac{k_i}{k}",
        r",\quad ".join(
            rf"P(\text{{{name}}} \mid x) = \frac{{{votes}}}{{{neighbours.evidence.sum()}}}"
            for name, votes in zip(sample.present, neighbours.evidence, strict=True)
        ),
    )
    lab.code(ParzenClassifier, parzen_density.log_density, knn.KNN, knn.vote, data=sample.frame)


topic(
    "parzen",
    "What if you do not know a density's shape? Put a small window on every sample and add them up, or see how far "
    "you must go to meet k samples. Either way, one number sets how smooth the answer is.",
    "The densities are simulated, so that each estimate can be held against the truth.",
    {
        "line": ("One dimension", one_dimension),
        "plane": ("Two dimensions", two_dimensions),
        "width": ("Choose the width", best_width),
        "classifiers": ("Classifiers", classifiers),
    },
)
