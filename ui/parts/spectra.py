"""The tables and the working of the page on spectra."""

from typing import Any

import numpy as np

from prcore.figures.spectra import DISTANCE_NAMES
from prcore.notation import term, tex
from prcore.studies.spectra.collection import Spectra
from prcore.studies.spectra.components import Accuracies, Components, Verdict
from prcore.studies.spectra.preparing import DERIVATIVES, Example
from prcore.text.messages import msg, msg_as, sentences
from ui.experiment import Experiment
from ui.parts.formulas import first_terms, long_inner_product
from ui.parts.samples import vector


def explain_preparation(lab: Experiment, data: Spectra, method: str, example: Example) -> None:
    value = tex(example.value)
    prepared = tex(example.prepared)
    if method in DERIVATIVES:
        words = msg(
            "A first derivative removes the height of the baseline, and a second also removes its slope. The "
            "Savitzky-Golay filter fits a parabola to the $2m + 1$ points around $j$ and takes its derivative. That is "
            "the same as a sum with fixed weights $w$."
        )
        formula = r"x'_j = \sum_{t=-m}^{m} w_t\, x_{j+t}"
        products = [rf"{term(w)} \times {term(x)}" for w, x in zip(example.weights, example.window, strict=True)]
        if len(products) > 3:
            products[2:-1] = [r"\dots"]
        numbers = f"x'_j = {' + '.join(products)} = {prepared}"
    elif method == "snv":
        words = msg(
            "Scattered light shifts and stretches a whole spectrum. The standard normal variate (SNV) undoes both, "
            r"with that spectrum's own mean $\bar x$ and standard deviation $s$."
        )
        formula = r"x'_j = \frac{x_j - \bar x}{s}"
        numbers = rf"x'_j = \frac{{{value} - {term(example.own_mean)}}}{{{tex(example.own_deviation)}}} = {prepared}"
    elif method == "centre":
        words = msg(
            r"Centring subtracts the mean training spectrum $\mu$. It makes the differences visible, but it changes no "
            "distance, and principal component analysis does it in any case."
        )
        formula = r"x'_j = x_j - \mu_j"
        numbers = f"x'_j = {value} - {term(example.training_mean)} = {prepared}"
    else:
        words = msg("With no preprocessing, it stays as it was measured.")
        formula = "x'_j = x_j"
        numbers = f"x'_j = {value}"
    start = msg(
        "A spectrum is a sample $x$ with {d:,} features: the reading $x_j$ at each wavelength becomes $x'_j$.",
        d=len(data.wavelengths),
    )
    place = data.readings.position(example.wavelength)
    where = msg("The numbers are for the first spectrum at {wavelength}.", wavelength=place)
    lab.working(sentences(start, words, where), formula, numbers)


def component_table(lab: Experiment, components: Components, shown: tuple[int, int]) -> None:
    numbers = np.arange(1, len(components.eigenvalues) + 1)
    variance = msg("Share of the variance")
    between = msg("Between classes")
    columns = {
        msg_as("principal", "Component"): numbers,
        msg("Eigenvalue"): components.eigenvalues,
        variance: components.variance_shares,
        between: components.class_shares,
    }
    lab.table(
        columns, msg_as("principal", "The components"), {variance: ".4%", between: ".0%"}, np.isin(numbers, shown)
    )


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
        f"y_{{{j}}} = {long_inner_product(u, centred)} = {tex(components.scores[0, j - 1])}",
    )


def explain_distance(lab: Experiment, distance: str, components: Components, verdict: Verdict) -> None:
    offsets = verdict.offsets[:3]
    k = len(verdict.offsets)
    squares = [f"{term(offset, 3)}^2" for offset in offsets]
    if distance == "pooled":
        words = msg(
            r"The Mahalanobis distance $D$ divides by the spread. The pooled covariance matrix $\Sigma$ comes from the "
            "within-class scatter $S_w$ of the $n$ training spectra of the $c$ classes. So a direction in which the "
            "samples of one class vary a lot counts for little."
        )
        formula = r"D^2 = (y - \mu)^\top\, \Sigma^{-1} (y - \mu), \qquad \Sigma = \frac{S_w}{n - c}"
        numbers = rf"y - \mu = {vector(verdict.offsets, 3)}, \qquad D^2"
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
        r"class whose centre, the mean scores $\mu$, is nearest."
    )
    result = rf"{numbers} = {tex(verdict.squared)}, \qquad D = {tex(verdict.distance)}"
    lab.working(sentences(rule, words), formula, result)


def accuracy_table(lab: Experiment, result: Accuracies) -> None:
    def heading(distance: str, n: int) -> str:
        return msg("{distance}, of {n}", distance=DISTANCE_NAMES[distance], n=n)

    columns: dict[str, Any] = {msg_as("principal", "Components"): np.arange(1, len(result.curves[0].given) + 1)}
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
            "the others. If the replicates of a sample were in different folds, the classifier would be tested on a "
            "sample that it had already seen. So they always share a fold, and the components and centres are "
            "learned again without that fold. Here is the pooled distance at its best, which is slightly too "
            "optimistic."
        ),
        msg(
            r"\text{accuracy} = \frac{\text{spectra classified correctly while held out}}{\text{spectra in all folds}}"
        ),
        rf"\frac{{{pooled.validated[pooled.best_k - 1]}}}{{{sizes}}} = {tex(pooled.best_accuracy)}",
    )
