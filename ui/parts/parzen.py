"""The working of each tab on Parzen windows and nearest neighbours."""

from prcore.notation import term, tex
from prcore.studies.parzen.classifiers import Classified, Training
from prcore.studies.parzen.estimates import ByNeighbours, ByWindows, Drawn, Widths
from prcore.text.messages import joined, msg
from ui.experiment import Experiment
from ui.parts.formulas import in_text, named

SHAPES = {  # φ(u) in one dimension and in two
    "gaussian": (r"\frac{1}{\sqrt{2\pi}}\,e^{-u^2/2}", r"\frac{1}{2\pi}\,e^{-\|u\|^2/2}"),
    "box": (
        msg(r"1 \text{ if } |u| \le \tfrac12 \text{, else } 0"),
        msg(r"1 \text{ if both } |u_j| \le \tfrac12 \text{, else } 0"),
    ),
    "epanechnikov": (r"\tfrac34 \max(0,\ 1 - u^2)", r"\tfrac{2}{\pi} \max(0,\ 1 - \|u\|^2)"),
    "exponential": (r"\tfrac12\,e^{-|u|}", r"\frac{1}{2\pi}\,e^{-\|u\|}"),
}


def estimates(lab: Experiment, drawn: Drawn, windows: ByWindows, neighbours: ByNeighbours) -> None:
    n, d = drawn.X.shape
    at = tex(drawn.example, 6)
    lab.working(
        msg(
            r"Centre a window $\varphi$ of width $h$ on each of the $n$ samples $x_i$, and take their mean. Dividing "
            "by $h^d$, for $d$ features, keeps the total probability at 1. Here is the density $p$ at one point."
        ),
        msg(
            r"p(x) = \frac{{1}}{{n\,h^d}}\sum_{{i=1}}^{{n}} \varphi\left(\frac{{x - x_i}}{{h}}\right), \qquad "
            r"\varphi(u) = {shape}",
            shape=SHAPES[windows.window][d - 1],
        ),
        rf"p{at} = \frac{{1}}{{{n} \times {term(windows.h)}^{d}}} \times {tex(windows.window_sum)} = "
        f"{tex(windows.at_example)}",
    )
    radius = term(neighbours.radius)
    volume = "2r" if d == 1 else r"\pi r^2"
    measured = rf"2 \times {radius}" if d == 1 else rf"\pi \times {radius}^2"
    lab.working(
        msg(
            "The neighbour estimate fixes the number of samples instead. It grows a region around $x$ until it holds "
            "$k$ samples, at radius $r$. Then it divides by the region's size $V$. Far from the samples, this "
            "estimate falls so slowly that its total is more than 1."
        ),
        rf"p(x) = \frac{{k}}{{n\,V}}, \qquad V = {volume}",
        rf"p{at} = \frac{{{neighbours.k}}}{{{n} \times {measured}}} = {tex(neighbours.at_example)}",
    )


def width(lab: Experiment, n: int, result: Widths) -> None:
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


def classifiers(lab: Experiment, training: Training, windows: Classified, neighbours: Classified) -> None:
    products = []
    for name, g in zip(windows.classes, windows.evidence, strict=True):
        products.append(named(name, f"g = {tex(g, 3)}"))
    lab.working(
        msg(
            r"Estimate each class's density $p(x \mid \omega_i)$ with windows on its own points. Take its share of "
            r"the points as its prior $P(\omega_i)$. The class with the largest product $g_i$ wins. Here is "
            "$x = {example}$, the cross on the charts.",
            example=tex(training.example, 6),
        ),
        r"g_i(x) = p(x \mid \omega_i)\,P(\omega_i)",
        joined(r",\quad ", products),
    )
    voters = neighbours.evidence.sum()
    shares = []
    for name, votes in zip(neighbours.classes, neighbours.evidence, strict=True):
        share = rf"\frac{{{votes}}}{{{voters}}}"
        shares.append(msg(r"P(\text{{{name}}} \mid x) = {value}", name=in_text(name), value=share))
    lab.working(
        msg(
            r"The $k$ nearest of the $n$ points fill an area $V$ around $x$, and $k_i$ of them belong to $\omega_i$. "
            "In Bayes' rule, $n$ and $V$ cancel, and what is left is a vote."
        ),
        r"P(\omega_i \mid x) = \frac{k_i / (n V)}{k / (n V)} = \frac{k_i}{k}",
        joined(r",\quad ", shares),
    )
