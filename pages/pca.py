"""Principal components, and the Karhunen-Loève transform."""

import numpy as np

from prcore.charts import Axis
from prcore.charts.biplot import biplot
from prcore.datasets import CATALOGUE
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features.eigenaxes import leading_eigenpairs
from prcore.features.karhunen_loeve import MATRICES, KarhunenLoeve
from prcore.features.pca import PCA, components_for_share
from prcore.notation import count, number, percent, term, tex
from prcore.studies import pca as study
from prcore.studies import pca_digits as digits
from prcore.studies.photo import signed_levels
from prcore.studies.plane import window_around
from prcore.studies.two_features import Columns
from ui import charts
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.inputs import two_feature_data

FLOWERS = {"lengths": ("Iris: petal and sepal length", Columns("iris", "petal_length", "sepal_length"))}
MATRIX_NAMES = dict(zip(MATRICES, ("Covariance", "Autocorrelation", "Within-class scatter"), strict=True))
DEVIATIONS = {
    "covariance": (r"x - \mu", "n - 1", r"less the mean $\mu$ of all $n$ digits"),
    "autocorrelation": ("x", "n", "as it is, with no mean removed, and there are $n$ digits"),
    "within": (
        r"x - \mu_i",
        "n - 10",
        r"less the mean $\mu_i$ of its own class, and there are $n$ digits in 10 classes",
    ),
}


def axes(lab: Experiment) -> None:
    data = two_feature_data(lab, "lengths", extra=FLOWERS)
    turn = lab.slider("turn", "Turn the line off the first axis (°)", -90, 90, 0)
    standardise = lab.toggle("standardise", "Standardise the features")
    result = lab.run(study.principal_axes, data=data, standardise=standardise, turn=turn)
    sample, X, shadows, tips = result.sample, result.X, result.shadows, result.tips[result.eigenvalues > 0]
    (x, y), (shadow_x, shadow_y), (tip_x, tip_y) = X.T, shadows.T, tips.T
    ends = np.argsort(shadows @ result.direction)[[0, -1]]
    across, up = (f"{name.partition(' (')[0]} (s.d.)" if standardise else name for name in sample.axes)
    lab.chart(
        charts.plot(
            charts.segments(x, y, shadow_x, shadow_y, width=1, opacity=0.25),
            charts.line(shadow_x[ends], shadow_y[ends], width=1, opacity=0.6),
            charts.points(x, y, sample.y, size=30),
            charts.points(shadow_x, shadow_y, size=7, opacity=0.5, name="Projected"),
            *charts.arrows(result.mean[0], result.mean[1], tip_x, tip_y),
            charts.labels(tip_x, tip_y, ["u₁", "u₂"][: len(tips)], fontSize=15, fontWeight=700),
            x=across,
            y=up,
            classes=sample.classes,
            window=window_around(np.vstack([X, shadows, tips])),
            equal=True,
            alt="The points, their two principal axes as arrows, and their projections on a line through the mean.",
            height=380,
        )
    )
    lab.caption(f"{sample.origin} PCA never sees the classes.")
    lab.finding(
        f"The line keeps a variance of {number(result.kept)}, which is {percent(result.share)} of the total. "
        + ("No other line keeps more." if turn == 0 else f"The first axis keeps {number(result.eigenvalues[0])}."),
        to_try="turn the line by 90°, onto the second axis, and watch the projections bunch up.",
    )
    lab.chart(
        charts.plot(
            charts.line(study.TURNS, result.variances),
            charts.rings(turn, result.kept),
            x=Axis("Turn off the first axis (°)", (-92, 92), ticks=range(-90, 91, 30)),
            y=Axis("Variance kept", zero=True),
            alt="The variance along a line peaks on the first axis and is least on the second.",
            height=200,
        )
    )
    lab.working(
        r"The covariance matrix $\Sigma$ says how the $n$ samples $x$ spread about their mean $\mu$. The principal "
        r"axes are its eigenvectors $u$, and each eigenvalue $\lambda$ is the variance along its axis. The arrows "
        "are two standard deviations long.",
        r"\Sigma = \frac{1}{n - 1}\sum (x - \mu)(x - \mu)^\top, \qquad \Sigma u = \lambda u",
        rf"\Sigma = {tex(result.covariance)}",
        r", \qquad ".join(
            rf"\lambda_{j + 1} = {tex(result.eigenvalues[j])},\ u_{j + 1} = {tex(result.axes[j], 3)}" for j in (0, 1)
        ),
    )
    lab.working(
        r"A line with the unit direction $w$, at an angle $\theta$ to the first axis, keeps a blend of the two.",
        r"w^\top \Sigma w = \lambda_1 \cos^2\theta + \lambda_2 \sin^2\theta",
        rf"{tex(result.eigenvalues[0])} \cos^2({turn}^\circ) + {tex(result.eigenvalues[1])} \sin^2({turn}^\circ) "
        f"= {tex(result.kept)}",
    )
    lab.code(PCA, leading_eigenpairs, data=sample.frame)


def analyse(lab: Experiment) -> tuple[str, study.Components]:
    name = lab.choice("table", "Table", {name: CATALOGUE[name].title for name in study.TABLES})
    matrix = lab.choice(
        "matrix",
        "Matrix",
        {"correlation": "Correlation", "covariance": "Covariance"},
        help="Correlation first scales every feature to a standard deviation of 1. Covariance keeps their units.",
    )
    return name, lab.run(study.components, dataset=name, matrix=matrix)


def scores_and_loadings(lab: Experiment) -> None:
    name, result = analyse(lab)
    first = lab.choice("across_component", "Component across", range(1, 7)) - 1
    second = lab.choice("up_component", "Component up", [j for j in range(1, 7) if j != first + 1]) - 1
    companies, pair = name == "pharmaceuticals", (first, second)
    lab.chart(
        biplot(
            result.scores,
            result.loadings,
            result.features,
            result.shares,
            "The samples on two components, with an arrow for each of the heaviest features.",
            series=None if companies else result.labels,
            classes=() if companies else np.unique(result.labels).tolist(),
            pair=pair,
            most_arrows=9,
            tips=result.labels,
            named=companies,
            height=400,
        )
    )
    order = result.heaviest(first)
    lab.finding(
        f"These two components hold {percent(result.shares[[first, second]].sum())} of the variance. The heaviest "
        f"feature in component {first + 1} is “{result.features[order[0]]}”, with a loading of "
        f"{number(result.loadings[first, order[0]], 3)}.",
        to_try="switch to covariance. The feature with the largest numbers takes over.",
    )
    lab.caption(
        "Each dot is a sample's two scores. Each arrow is a feature's two loadings, stretched, and only the longest "
        f"are drawn. {'Point at a dot to see a name that found no room. ' * companies}{credit(name)}"
    )
    scores = {f"Score {j + 1}": result.scores[:25, j] for j in pair}
    lab.table({"Company" if companies else "Class": result.labels[:25]} | scores, "Scores of the first rows")
    terms = " + ".join(rf"{term(result.loadings[first, i], 3)} \times {term(result.Z[0, i], 3)}" for i in order[:3])
    lab.working(
        "Centre each of the $d$ features, and for the correlation matrix divide it by its standard deviation, "
        "to get $z_i$. A score $y_j$ weighs these by the loadings $u_{ji}$, the entries of the eigenvector $u_j$. "
        "For the first row, heaviest features first:",
        r"y_j = \sum_{i=1}^{d} u_{ji} z_i",
        rf"y_{first + 1} = {terms} + \dots = {tex(result.scores[0, first])}",
    )
    lab.code(PCA, data=result.frame)


def scree(lab: Experiment) -> None:
    name, analysis = analyse(lab)
    wanted = lab.slider("wanted", "Variance to keep (%)", 50, 99, 80)
    result = lab.run(study.enough_components, analysis=analysis, wanted=wanted / 100)
    d, k = len(analysis.shares), result.k
    j = np.arange(1, d + 1)
    lab.chart(
        charts.plot(
            charts.rectangles(j - 0.4, 0, j + 0.4, analysis.shares, np.where(j <= k, "Kept", "Dropped"), 0.85),
            charts.line(j, analysis.shares.cumsum(), name="Running total"),
            charts.rules(y=wanted / 100, name="Wanted"),
            charts.rings(k, result.share),
            x=Axis("Component", (0.4, d + 0.6), format="d"),
            y=Axis("Share of the variance", (0, 1.04), format="%"),
            classes=("Kept", "Dropped"),
            alt=f"Scree plot: each component's share of the variance. The running total reaches {wanted}% at {k}.",
        )
    )
    lab.finding(
        f"Reaching {wanted}% of the variance takes {k} of the {d} components, for {percent(result.share)} in all. "
        f"Keeping only those with an above-average eigenvalue would take {result.above_average}.",
        to_try="choose breast cancer and switch to covariance. Is one component really enough?",
    )
    lab.caption(credit(name))
    columns = [f"u{i}" for i in "₁₂₃₄₅₆"]
    lab.chart(
        charts.heatmap(
            analysis.loadings[: len(columns)].T,
            analysis.features,
            columns,
            "The loading of each feature in the first six components.",
            column_title="Component",
            title="Loadings",
            height=110 + 22 * d,
        )
    )
    lab.working(
        r"Each eigenvalue $\lambda_j$ is the variance along one component, and all $d$ add up to the total variance. "
        "For a correlation matrix that total is $d$. Here is the share of the first $k$.",
        r"\text{share} = \frac{\lambda_1 + \dots + \lambda_k}{\lambda_1 + \dots + \lambda_d}",
        rf"\frac{{{sum_of(analysis.eigenvalues[:k].tolist())}}}{{{tex(analysis.eigenvalues.sum())}}} "
        rf"= {tex(result.share)}",
    )
    lab.code(PCA, components_for_share, data=analysis.frame)


def sum_of(values: list[float]) -> str:
    terms = [tex(value) for value in values]
    return " + ".join(terms if len(terms) <= 4 else [*terms[:3], r"\dots", terms[-1]]) or "0"


def ask_transform(lab: Experiment) -> tuple[str, int]:
    return lab.choice("moments", "Matrix", MATRIX_NAMES), lab.slider("k", "Features kept, k", 1, digits.FEATURES, 10)


def karhunen_loeve(lab: Experiment) -> None:
    matrix, k = ask_transform(lab)
    transform = lab.run(digits.learn_transform, matrix=matrix)
    result = lab.run(digits.truncate, transform=transform, k=k)
    eigenvectors = signed_levels(transform.axes[:10]).reshape(result.originals.shape)
    lab.pictures(
        "The first ten eigenvectors", eigenvectors, (f"λ = {number(v, 3)}" for v in transform.eigenvalues[:10]), 64
    )
    lab.pictures("Digits of 64 pixels", result.originals, width=64)
    about = ", each on top of its class's mean" if matrix == "within" else ""
    lab.pictures(f"Rebuilt from {count(k, 'feature')}{about}", result.rebuilt, width=64)
    lab.finding(
        f"The mean squared error, measured on the digits, is {number(result.error, 5)}. The dropped eigenvalues add "
        f"up to the same: {number(result.dropped, 5)}.",
        to_try="choose autocorrelation. No mean is removed, so the first eigenvector is spent on the average digit.",
    )
    lab.chart(
        *(
            charts.heatmap(
                values,
                names,
                names,
                f"{title}: the matrix, scaled to 1 on its diagonal.",
                axis,
                axis,
                ".1f",
                title,
                320,
            )
            for title, values, names, axis in (
                ("Before: the middle pixels are related", transform.before, transform.middle.tolist(), "Pixel"),
                ("After: the features are not", transform.after, range(1, digits.COMPARED + 1), "Feature"),
            )
        )
    )
    order = "These eigenvectors are ranked by how well they part the classes, not by λ. " * (matrix == "within")
    lab.caption(f"{order}Each matrix is scaled to have 1 on its diagonal. {credit('digits')}")
    z, divisor, meaning = DEVIATIONS[matrix]
    lab.working(
        f"The Karhunen-Loève (K-L) transform turns the axes to the eigenvectors $u$ of a matrix $M$. Here $z$ is a "
        f"digit {meaning}. The new features $y_j = u_j^\\top z$ have a diagonal matrix of eigenvalues $\\lambda$.",
        rf"z = {z}, \qquad M = \frac{{1}}{{{divisor}}} \sum z z^\top, \qquad M u_j = \lambda_j u_j",
    )
    lab.working(
        r"Keeping $k$ features gives $\hat z = y_1 u_1 + \dots + y_k u_k$. What is lost is known in advance.",
        rf"\frac{{1}}{{{divisor}}} \sum \lVert z - \hat z \rVert^2 = \sum_{{j > k}} \lambda_j",
        rf"\frac{{{tex(result.squares)}}}{{{transform.divisor}}} = {sum_of(transform.eigenvalues[k:].tolist())} = "
        f"{tex(result.dropped)}",
    )
    lab.code(KarhunenLoeve, leading_eigenpairs, data=transform.frame)


def recognise(lab: Experiment) -> None:
    matrix, k = ask_transform(lab)
    result = lab.run_slow("Reading the digits", digits.read_digits)
    shares, chosen = result.correct / result.tested, MATRICES.index(matrix)
    (x, y), written = result.planes[chosen, :400].T, result.digits[:400]
    lab.chart(
        charts.plot(
            charts.lines(np.arange(1, digits.FEATURES + 1), dict(zip(MATRIX_NAMES.values(), shares, strict=True))),
            charts.rings(k, shares[chosen, k - 1]),
            x=Axis("Features kept, k (log scale)", (0.95, 70), log=True, ticks=(1, 2, 4, 8, 16, 32, 64), format="d"),
            y=Axis("Digits read correctly", (0, 1.03), format="%"),
            classes=list(MATRIX_NAMES.values()),
            alt="Accuracy against the number of features, for each of the three matrices.",
            height=380,
        ),
        charts.plot(
            charts.labels(x, y, written, written, dy=0, fontWeight=600),
            x="Feature y₁",
            y="Feature y₂",
            classes=range(10),
            equal=True,
            legend=False,
            title="400 of the test digits",
            alt="Test digits, each written at its first two features.",
            height=380,
        ),
    )
    lab.finding(
        f"With {count(k, 'feature')} from the {MATRIX_NAMES[matrix].lower()} matrix, the nearest neighbour reads "
        f"{percent(shares[chosen, k - 1])} of {result.tested} test digits. All 64 give {percent(shares[chosen, -1])}.",
        to_try="keep two features and compare the matrices. Why does autocorrelation lag one feature behind?",
    )
    lab.caption(f"Odd rows train and even rows test. {credit('digits')}")
    lab.working(
        "Each feature is a digit's projection on one eigenvector of the chosen matrix. A test digit takes the label of "
        "the training digit nearest to it by the first $k$ features.",
        r"\text{accuracy} = \frac{\text{right labels}}{\text{test digits}}",
        rf"\frac{{{result.correct[chosen, k - 1]}}}{{{result.tested}}} = {tex(shares[chosen, k - 1])}",
    )
    separation, within = result.separations[0], result.within[0]
    lab.working(
        r"Covariance and autocorrelation rank their eigenvectors $u$ by the eigenvalue $\lambda$. For the within-class "
        r"scatter, $\lambda$ is only spread inside the classes. So it ranks them by $J$, which sets the scatter $S_b$ "
        r"between the class means against $\lambda$. The labels pick among these axes but cannot turn them towards the "
        "gaps between classes, as Fisher's discriminant does, so this can do worse than the covariance.",
        r"J(u) = \frac{u^\top S_b u}{\lambda}",
        rf"J(u_1) = \frac{{{tex(separation * within)}}}{{{tex(within)}}} = {tex(separation)}",
    )
    lab.code(KarhunenLoeve, nearest_by_feature_count, data=result.frame)


topic(
    "pca",
    "Features that rise and fall together say the same thing twice. Principal component analysis (PCA) turns the "
    "axes so that the first few hold most of the variance. How many can be dropped, and what is lost?",
    "Flowers, drug companies, tumours, wines and handwritten digits. Each tab credits its data.",
    {
        "axes": ("Principal axes", axes),
        "biplot": ("Biplot", scores_and_loadings),
        "scree": ("Scree and loadings", scree),
        "kl": ("K-L transform", karhunen_loeve),
        "digits": ("Read digits", recognise),
    },
)
