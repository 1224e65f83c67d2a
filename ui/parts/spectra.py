"""The tables and the working of the page on spectra."""

from typing import Any

import numpy as np

from prcore.figures.spectra import DISTANCE_NAMES
from prcore.notation import term, tex
from prcore.studies.spectra import DERIVATIVES, MOST_COMPONENTS, Accuracies, Components, Example, Verdict
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment
from ui.parts.formulas import first_terms

NUMBERS = np.arange(1, MOST_COMPONENTS + 1)  # of the components


def explain_preparation(lab: Experiment, method: str, example: Example) -> None:
    value = tex(example.value)
    prepared = tex(example.prepared)
    if method in DERIVATIVES:
        words = msg(
            "A first derivative removes the height of the baseline, and a second also removes its slope. The "
            "Savitzky-Golay filter fits a parabola to the $2m + 1$ points around $j$ and takes its derivative. That is "
            "the same as a sum with fixed weights $w$."
        )
        formula = r"x'_j = \sum_{t=-m}^{m} w_t\, x_{j+t}"
        first, second, last = (rf"{term(example.weights[t])} \times {tex(example.window[t])}" for t in (0, 1, -1))
        numbers = rf"x'_j = {first} + {second} + \dots + {last} = {prepared}"
    elif method == "snv":
        words = msg(
            "Scattered light shifts and stretches a whole spectrum. The standard normal variate (SNV) undoes both, "
            r"with that spectrum's own mean $\bar x$ and standard deviation $s$."
        )
        formula = r"x'_j = \frac{x_j - \bar x}{s}"
        numbers = rf"x'_j = \frac{{{value} - {tex(example.own_mean)}}}{{{tex(example.own_deviation)}}} = {prepared}"
    elif method == "centre":
        words = msg(
            r"Centring subtracts the mean training spectrum $\mu$. It makes the differences visible, but it changes no "
            "distance, and principal component analysis does it in any case."
        )
        formula = r"x'_j = x_j - \mu_j"
        numbers = f"x'_j = {value} - {tex(example.training_mean)} = {prepared}"
    else:
        words = msg("With no preprocessing, it stays as it was measured.")
        formula = "x'_j = x_j"
        numbers = f"x'_j = {value}"
    start = msg("A spectrum is a sample $x$ with 351 features: the absorbance $x_j$ at each wavelength becomes $x'_j$.")
    where = msg("The numbers are for the first spectrum at {wavelength:.0f} nm.", wavelength=example.wavelength)
    lab.working(sentences(start, words, where), formula, numbers)


def component_table(lab: Experiment, components: Components, shown: tuple[int, int]) -> None:
    variance = msg("Share of the variance")
    between = msg("Between oils")
    columns = {
        msg("Component"): NUMBERS,
        msg("Eigenvalue"): components.eigenvalues,
        variance: components.variance_shares,
        between: components.oil_shares,
    }
    lab.table(columns, msg("The components"), {variance: ".4%", between: ".0%"}, np.isin(NUMBERS, shown))


def explain_score(lab: Experiment, components: Components, j: int) -> None:
    u = components.loadings[j - 1]
    centred = components.first_centred
    lab.working(
        msg(
            "Neighbouring wavelengths rise and fall together, so a few numbers can describe a spectrum $x$. The "
            r"loadings $u_j$ are an eigenvector of the training spectra's covariance matrix $\Sigma$, and $\mu$ is "
            r"their mean. The score $y_j$ has the variance $\lambda_j$. Here is the score of the first spectrum."
        ),
        r"\Sigma\, u_j = \lambda_j\, u_j, \qquad y_j = u_j^\top (x - \mu)",
        rf"y_{{{j}}} = {tex(u[0])} \times {term(centred[0])} + \dots + {term(u[-1])} \times {term(centred[-1])}"
        f" = {tex(components.scores[0, j - 1])}",
    )


def explain_distance(lab: Experiment, distance: str, components: Components, verdict: Verdict) -> None:
    offsets = verdict.offsets[:3]
    k = len(verdict.offsets)
    squares = [f"{term(offset, 3)}^2" for offset in offsets]
    if distance == "pooled":
        words = msg(
            r"The Mahalanobis distance $D$ divides by the spread. The pooled covariance matrix $\Sigma$ comes from the "
            "within-class scatter $S_w$ of the $n$ training spectra of the $c$ oils. So a direction in which the "
            "samples of one oil vary a lot counts for little."
        )
        formula = r"D^2 = (y - \mu)^\top\, \Sigma^{-1} (y - \mu), \qquad \Sigma = \frac{S_w}{n - c}"
        gap = r",\ ".join(tex(offset, 3) for offset in offsets)
        if k > len(offsets):
            gap += r",\ \dots"
        numbers = rf"y - \mu = ({gap}), \qquad D^2"
    elif distance == "eigenvalues":
        words = msg(r"The Mahalanobis distance $D$ divides by each variance $\lambda_j$, so all scores count equally.")
        formula = r"D^2 = \sum_{j=1}^{k} \frac{(y_j - \mu_j)^2}{\lambda_j}"
        fractions = [rf"\frac{{{square}}}{{{tex(components.eigenvalues[j], 3)}}}" for j, square in enumerate(squares)]
        numbers = f"D^2 = {first_terms(fractions, k)}"
    else:
        words = msg("The Euclidean distance $D$ takes the scores as they are, so those of large variance dominate.")
        formula = r"D^2 = \sum_{j=1}^{k} (y_j - \mu_j)^2"
        numbers = f"D^2 = {first_terms(squares, k)}"
    rule = msg(
        "A spectrum's scores $y$ are its positions along the first $k$ principal components. It is assigned to the "
        r"oil whose centre, the mean scores $\mu$, is nearest."
    )
    result = rf"{numbers} = {tex(verdict.squared)}, \qquad D = {tex(verdict.distance)}"
    lab.working(sentences(rule, words), formula, result)


def accuracy_table(lab: Experiment, result: Accuracies) -> None:
    def heading(distance: str, n: int) -> str:
        return msg("{distance}, of {n}", distance=DISTANCE_NAMES[distance], n=n)

    columns: dict[str, Any] = {msg("Components"): NUMBERS}
    for curve in result.curves:
        columns[heading(curve.distance, result.spectra)] = curve.validated
    for curve in result.curves:
        columns[heading(curve.distance, result.test_spectra)] = curve.given
    lab.table(columns, msg("Spectra that are classified correctly"))


def explain_validation(lab: Experiment, result: Accuracies) -> None:
    pooled = result.curves[0]
    sizes = " + ".join(map(str, np.bincount(result.fold)[1:]))
    lab.working(
        msg(
            "Cross-validation divides the spectra into folds, and tests each fold on a classifier that was trained on "
            "the others. Each sample was measured three times. If its spectra were in different folds, the classifier "
            "would be tested on a sample that it had already seen. So the three always share a fold, and the "
            "components and centres are learned again without that fold. Here is the pooled distance at its best, "
            "which is slightly too optimistic."
        ),
        msg(
            r"\text{accuracy} = \frac{\text{spectra classified correctly while held out}}{\text{spectra in all folds}}"
        ),
        rf"\frac{{{pooled.validated[pooled.best_k - 1]}}}{{{sizes}}} = {tex(pooled.best_accuracy)}",
    )
