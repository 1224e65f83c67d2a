"""Spectra: which oil is in this mayonnaise?"""

import numpy as np

from prcore.charts import Axis, Layer
from prcore.classify.by_distance import DistanceClassifier
from prcore.classify.nearest_centroid import NearestCentroid
from prcore.display.blocks import Chart
from prcore.evaluate.splits import stratified_folds
from prcore.features import spectral
from prcore.features.pca import PCA
from prcore.notation import count, number, percent, term, tex
from prcore.studies import spectra as study
from prcore.studies.spectra import DERIVATIVES, DISTANCES, MOST_COMPONENTS, OILS, SPACING, Preparation, mayonnaise
from prcore.validation import Array
from ui import charts
from ui.experiment import Experiment
from ui.frame import credit, topic

HEIGHTS = {
    "raw": "Absorbance",
    "centre": "Absorbance less the mean",
    "snv": "Standard deviations",
    "first": "Absorbance per nm",
    "second": "Absorbance per nm²",
}
BANDS = {"all": (1100, 2500), "short": (1100, 1300), "middle": (1650, 1800), "long": (2100, 2400)}


def ask_preparation(lab: Experiment, default: str = "raw") -> Preparation:
    method = lab.choice("preparation", "Preparation", study.METHODS, default)
    if method in DERIVATIVES:
        return Preparation(method, lab.slider("window", "Savitzky-Golay window (points)", 5, 41, Preparation.window, 2))
    return Preparation(method)


def wavelength_axis(band: tuple[int, int] = BANDS["all"]) -> Axis:
    return Axis("Wavelength (nm)", band, format="d")


def spectra_chart(X: Array, oils: Array, band: tuple[int, int], height: str, title: str, *behind: Layer) -> Chart:
    wavelengths = mayonnaise().wavelengths
    shown = np.flatnonzero((wavelengths >= band[0]) & (wavelengths <= band[1]))
    x, each = np.tile(wavelengths[shown], len(X)), np.arange(len(X)).repeat(len(shown))
    return charts.plot(
        *behind,
        charts.line(x, X[:, shown].ravel(), oils[each], paths=each, width=1.2, opacity=0.8),
        x=wavelength_axis(band),
        y=height,
        classes=OILS,
        title=title,
        legend=bool(behind),  # the close-up shares its neighbour's
        alt=f"{title}: {len(X)} spectra from {band[0]} to {band[1]} nm, coloured by oil.",
    )


def look(lab: Experiment) -> None:
    preparation, data = ask_preparation(lab, "second"), mayonnaise()
    ranges = {id: f"{low} to {high} nm" for id, (low, high) in BANDS.items()}
    band = BANDS[lab.choice("band", "Look closely at", ranges, "middle")]
    result = lab.run(
        study.prepare, preparation=preparation, per_oil=lab.slider("per_oil", "Samples of each oil", 1, 3, 2)
    )
    close_up = charts.bands([band] * (band != BANDS["all"]), band)
    oils, method = data.y[result.rows], preparation.method
    lab.chart(
        spectra_chart(data.X[result.rows], oils, BANDS["all"], HEIGHTS["raw"], "As measured", close_up),
        spectra_chart(result.spectra, oils, band, HEIGHTS[method], f"Preparation: {study.METHODS[method]}"),
    )
    change = f"and {percent(result.share)} after this preparation" if method != "raw" else "so most lies within them"
    lab.finding(
        f"Differences between the oils make up {percent(result.raw_share)} of the raw spectra's variance, {change}. "
        f"At the most telling wavelength, {data.wavelengths[result.telling]:.0f} nm, they make up "
        f"{percent(result.telling_share)}.",
        to_try="take the preparation away. Can you still tell any oil from the rest?",
    )
    explain_preparation(lab, preparation, result.spectra[0], result.telling)
    lab.code(spectral, Preparation, data=preparation.frame)


def explain_preparation(lab: Experiment, preparation: Preparation, prepared: Array, j: int) -> None:
    data, method = mayonnaise(), preparation.method
    x, half = data.X[0], preparation.window // 2
    j = int(np.clip(j, half, len(x) - 1 - half))
    intro = (
        f"A spectrum is a sample $x$ with {len(x)} features: the absorbance $x_j$ at each wavelength, which "
        f"becomes $x'_j$. The numbers below are for the first spectrum at {data.wavelengths[j]:.0f} nm. "
    )
    if method in DERIVATIVES:
        c = spectral.savitzky_golay_weights(preparation.window, 2, DERIVATIVES[method], SPACING)[half]
        lab.working(
            intro + "A first derivative removes a baseline's height, and a second its tilt too. Savitzky and Golay fit "
            "a parabola to the $2m + 1$ points round $j$ and take its derivative, which comes to fixed weights $c$.",
            r"x'_j = \sum_{t=-m}^{m} c_t\, x_{j+t}",
            rf"x'_j = {tex(c[0])} \times {tex(x[j - half])} + {term(c[1])} \times {tex(x[j - half + 1])} + \dots + "
            rf"{term(c[-1])} \times {tex(x[j + half])} = {tex(prepared[j])}",
        )
    elif method == "snv":
        lab.working(
            intro + "Scattered light lifts and stretches a whole spectrum. The standard normal variate (SNV) undoes "
            r"both, with that spectrum's own mean $\bar x$ and standard deviation $s$.",
            r"x'_j = \frac{x_j - \bar x}{s}",
            rf"x'_j = \frac{{{tex(x[j])} - {tex(x.mean())}}}{{{tex(x.std(ddof=1))}}} = {tex(prepared[j])}",
        )
    elif method == "raw":
        lab.working(intro + "With no preparation, it stays as it was measured.", "x'_j = x_j", f"x'_j = {tex(x[j])}")
    else:
        mean = data.X[data.training, j].mean()
        lab.working(
            intro + r"Centring takes away the mean training spectrum $\mu$. It shows the differences, but changes no "
            "distance, and principal component analysis does it in any case.",
            r"x'_j = x_j - \mu_j",
            rf"x'_j = {tex(x[j])} - {tex(mean)} = {tex(prepared[j])}",
        )


def components(lab: Experiment) -> None:
    preparation, data = ask_preparation(lab), mayonnaise()
    a, b = (lab.slider(id, f"Component {id}", 1, MOST_COMPONENTS, start) for id, start in (("across", 1), ("up", 2)))
    result = lab.run(study.find_components, preparation=preparation)
    scores, shares, best = result.scores[data.training], result.variance_shares, int(result.oil_shares.argmax())
    titles = {j: f"Component {j} ({number(100 * shares[j - 1], 3)}% of the variance)" for j in (a, b)}
    tips = [f"Sample {sample}" for sample in data.samples[data.training]]
    lab.chart(
        charts.plot(
            charts.points(scores[:, a - 1], scores[:, b - 1], data.y[data.training], size=40, tips=tips),
            x=titles[a],
            y=titles[b],
            classes=OILS,
            title="Scores of the training spectra",
            alt=f"The training spectra on components {a} and {b}, coloured by oil.",
        ),
        charts.plot(
            *(
                charts.line(data.wavelengths, result.loadings[j - 1], dashed=j != a, width=1.5, name=f"Component {j}")
                for j in titles
            ),
            x=wavelength_axis(),
            y="Loading",
            title="Loadings",
            alt=f"The weight that components {a} and {b} give to each wavelength.",
        ),
    )
    lab.finding(
        f"Differences between the oils make up {percent(result.oil_shares[a - 1], 0)} of the spread across and "
        f"{percent(result.oil_shares[b - 1], 0)} of the spread up. The most telling is component {best + 1} "
        f"({percent(result.oil_shares[best], 0)}), which holds {number(100 * shares[best], 2)}% of the variance.",
        to_try="plot the most telling component. The largest variance need not be the most useful.",
    )
    numbers = np.arange(1, MOST_COMPONENTS + 1)
    columns = {"Component": numbers, "Eigenvalue": result.eigenvalues, "Share of the variance": shares}
    formats = {"Share of the variance": ".4%", "Between oils": ".0%"}
    lab.table(columns | {"Between oils": result.oil_shares}, "The components", formats, np.isin(numbers, (a, b)))
    X, u = preparation.spectra(), result.loadings[a - 1]
    centred = X[0] - X[data.training].mean(axis=0)
    lab.working(
        "Neighbouring wavelengths rise and fall together, so a few numbers can stand for a spectrum $x$. A loading "
        r"$u_j$ is an eigenvector of the training spectra's covariance $\Sigma$, and $\mu$ is their mean. The score "
        r"$y_j$ has variance $\lambda_j$. Here is the first spectrum's.",
        r"\Sigma\, u_j = \lambda_j\, u_j, \qquad y_j = u_j^\top (x - \mu)",
        rf"y_{{{a}}} = {tex(u[0])} \times {term(centred[0])} + \dots + {term(u[-1])} \times {term(centred[-1])}"
        f" = {tex(result.scores[0, a - 1])}",
    )
    lab.code(PCA, data=preparation.frame)


def name_the_oil(lab: Experiment) -> None:
    preparation, distance = ask_preparation(lab), lab.choice("distance", "Distance", DISTANCES)
    k, found = (
        lab.slider("k", "Components", 1, MOST_COMPONENTS, 10),
        lab.run(study.find_components, preparation=preparation),
    )
    result = lab.run(study.name_oils, components=found, k=k, distance=distance)
    i = lab.slider("spectrum", "Test spectrum", 1, len(result.truth), 1) - 1
    distances, nearest = result.distances[i], result.distances[i].min()
    lab.chart(
        charts.confusion(result.confusion, OILS, "All the test spectra"),
        charts.bars(
            OILS,
            distances,
            "Distance to the oil's centre",
            series=OILS,
            title=f"Test spectrum {i + 1}",
            alt=f"The distance from test spectrum {i + 1} to each oil's centre. {result.decided[i]} is nearest.",
        ),
    )
    verdict = "which is right" if result.decided[i] == result.truth[i] else f"but it holds {result.truth[i].lower()}"
    lab.finding(
        f"With {count(k, 'component')}, {result.correct} of the {len(result.truth)} test spectra are named rightly. "
        f"Spectrum {i + 1} is nearest to {result.decided[i].lower()}, {verdict}. No test sample holds oil 5.",
        to_try="switch to Euclidean distance, and add components. Why do they not help?",
    )
    offsets, intro = (
        result.offsets[i],
        "A spectrum's scores $y$ are its positions along the first $k$ principal components. It goes to the oil "
        r"whose centre, the mean scores $\mu$, is nearest. ",
    )
    if distance == "pooled":
        words = (
            r"Mahalanobis distance $D$ divides by the spread. The covariance $\Sigma$ comes from the scatter $S_w$ of "
            "the $n$ training spectra about their six oils' own centres, so directions in which one oil's samples "
            "vary count for little."
        )
        formula = r"D^2 = (y - \mu)^\top\, \Sigma^{-1} (y - \mu), \qquad \Sigma = \frac{S_w}{n - 6}"
        gap = "(" + r",\ ".join([tex(offset, 3) for offset in offsets[:3]] + [r"\dots"] * (k > 3)) + ")"
        numbers = rf"y - \mu = {gap}, \qquad D^2"
    else:
        terms = [f"{term(offset, 3)}^2" for offset in offsets[:3]]
        words = (
            "Euclidean distance $D$ takes the scores as they are, so the components of most variance drown the rest."
        )
        formula = r"D^2 = \sum_{j=1}^{k} (y_j - \mu_j)^2"
        if distance == "eigenvalues":
            terms = [
                rf"\frac{{{top}}}{{{tex(value, 3)}}}" for top, value in zip(terms, found.eigenvalues, strict=False)
            ]
            words = r"Mahalanobis distance $D$ divides by each component's variance $\lambda_j$, so all count alike."
            formula = r"D^2 = \sum_{j=1}^{k} \frac{(y_j - \mu_j)^2}{\lambda_j}"
        numbers = "D^2 = " + " + ".join(terms + [r"\dots"] * (k > 3))
    lab.working(intro + words, formula, rf"{numbers} = {tex(nearest**2)}, \qquad D = {tex(nearest)}")
    lab.code(study.centre_distances, NearestCentroid, DistanceClassifier, data=preparation.frame)


def how_many(lab: Experiment) -> None:
    with lab.behind_button("Validate"):
        method = lab.choice("preparation", "Preparation", study.METHODS)
        window = lab.slider("window", "Window of a derivative (points)", 5, 41, Preparation.window, 2)
        folds, seed = lab.slider("folds", "Folds", 2, 8, 5), lab.seed()
    preparation = Preparation(method, window) if method in DERIVATIVES else Preparation(method)
    result = lab.run_slow("Validating", study.accuracy_by_components, preparation=preparation, folds=folds, seed=seed)
    n, tested, k = len(result.fold), int(np.sum(~mayonnaise().training)), np.arange(1, MOST_COMPONENTS + 1)
    lab.chart(
        *(
            charts.plot(
                charts.lines(k, {DISTANCES[id]: right / total for id, right in counts.items()}),
                x=Axis("Components", (1, MOST_COMPONENTS), format="d"),
                y=Axis("Named rightly", (0, 1.03), format="~%"),
                title=title,
                alt=f"{title}: accuracy against the number of components, for each distance.",
            )
            for title, counts, total in (
                (f"Cross-validation: {n} spectra", result.validated, n),
                (f"The authors' test set: {tested} spectra", result.given, tested),
            )
        )
    )
    best = {id: int(right.argmax()) for id, right in result.validated.items()}
    peaks = {id: f"{percent(result.validated[id][j] / n, 0)} with {j + 1}" for id, j in best.items()}
    lab.finding(
        f"In cross-validation, pooled Mahalanobis distance peaks at {peaks['pooled']} of the components, "
        f"Mahalanobis by the eigenvalues at {peaks['eigenvalues']}, and Euclidean distance at {peaks['euclidean']}.",
        to_try="take a derivative. Do fewer components now suffice?",
    )
    columns = {
        f"{DISTANCES[id]}, of {total}": right
        for counts, total in ((result.validated, n), (result.given, tested))
        for id, right in counts.items()
    }
    lab.table({"Components": k} | columns, "Spectra named rightly")
    right = result.validated["pooled"][best["pooled"]]
    lab.working(
        "Cross-validation deals the spectra into folds, and tests each fold on a classifier trained on the rest. "
        "Each sample was measured three times. Were its spectra parted, the classifier would be tested on a sample "
        "that it had already seen. So a triplicate always shares a fold, and the components and centres are learned "
        "afresh without that fold. Here is the pooled distance at its peak, which flatters it a little.",
        r"\text{accuracy} = \frac{\text{spectra named rightly while held out}}{\text{spectra in all the folds}}",
        rf"\text{{accuracy}} = \frac{{{right}}}{{{' + '.join(map(str, np.bincount(result.fold)))}}} = {tex(right / n)}",
    )
    lab.code(study.count_right, stratified_folds, data=lambda: preparation.frame().assign(Fold=result.fold + 1))


topic(
    "spectra",
    "Which of six vegetable oils is in this mayonnaise? Near-infrared light gives a spectrum in moments, but the "
    "spectra look almost alike. Principal components and the right measure of distance find the difference.",
    f"54 samples, each measured three times. The source does not say which oil has which code. {credit('mayonnaise')}",
    {
        "look": ("The spectra", look),
        "components": ("Scores and loadings", components),
        "name": ("Name the oil", name_the_oil),
        "accuracy": ("How many components?", how_many),
    },
)
