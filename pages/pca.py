"""Principal components, and the Karhunen-Loève transform."""

from prcore.datasets import CATALOGUE
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features import pca
from prcore.features.eigenaxes import leading_eigenpairs
from prcore.features.karhunen_loeve import deviations, karhunen_loeve, separations
from prcore.figures import pca as figures
from prcore.figures.pca import MATRIX_NAMES
from prcore.notation import number, percent, plain
from prcore.studies.measurements import Measurements, bundled_measurements
from prcore.studies.pca import components, digits
from prcore.studies.pca.components import Components
from prcore.studies.two_features import Columns
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import Needs, about_data, many_feature_data, two_feature_data
from ui.parts import pca as parts
from ui.parts.own_table import measurements_if_any
from ui.parts.samples import REPLICATES
from ui.tables.your_table import put_on_show

FLOWERS = {"lengths": (msg("Iris: petal and sepal length"), Columns("iris", "petal_length", "sepal_length"))}
COMPARE_MATRICES = msg("compare the two matrices. With covariance, the feature with the largest numbers dominates.")
MOST_COMPONENTS = 6  # that the biplot offers
ROWS_SHOWN = 25
MOST_ROWS = 2000  # of the reader's table, since the biplot draws each


def axes(lab: Experiment) -> None:
    data = two_feature_data(lab, "lengths", extra=FLOWERS, needs_label=False)
    turn = lab.slider("turn", msg("Angle of the line to the first axis (°)"), -90, 90, 0)
    standardise = lab.toggle("standardise", msg("Standardise the features"))
    result = lab.run(components.turn_a_line, data=data, standardise=standardise, turn=turn)
    lab.draw(figures.projection, result=result)
    lab.caption(sentences(result.sample.origin, msg("PCA never sees the classes.")))
    kept = msg(
        "The line keeps a variance of {kept}, which is {share} of the total.",
        kept=number(result.kept),
        share=percent(result.share),
    )
    best = msg("No other line keeps more.")
    if turn != 0:
        best = msg("The first axis keeps {variance}.", variance=number(result.eigenvalues[0]))
    to_try = msg("turn the line to 90°, onto the second axis, and watch the projections move closer together.")
    lab.finding(sentences(kept, best), to_try)
    lab.draw(figures.variance_by_angle, result=result)
    parts.explain_axes(lab, result)
    lab.code((pca.project, pca.rebuild, pca.principal_axes), leading_eigenpairs, data=result.sample.frame)


def ask_data(lab: Experiment) -> Measurements:
    """The first tab's menu offers other examples, so these tabs choose theirs in a menu of their own."""
    needs = Needs("optional", least_features=2, most_rows=MOST_ROWS)
    if own := measurements_if_any(lab, needs, lambda: bundled_measurements("wine").frame()):
        return own
    name = lab.choice("table", msg("Table"), {name: CATALOGUE[name].title for name in components.TABLES})
    data = lab.run(bundled_measurements, name=name)
    put_on_show(lab, data.frame)
    return data


def ask_table(lab: Experiment) -> Components:
    data = ask_data(lab)
    matrix = lab.choice(
        "matrix",
        msg("Matrix"),
        {"correlation": msg("Correlation"), "covariance": msg("Covariance")},
        help=msg("Correlation first scales every feature to a standard deviation of 1. Covariance keeps their units."),
    )
    return lab.run(components.analyse, data=data, matrix=matrix)


def biplot(lab: Experiment) -> None:
    analysis = ask_table(lab)
    offered = range(1, min(MOST_COMPONENTS, analysis.d) + 1)
    across = lab.choice("across_component", msg("Component on the horizontal axis"), offered)
    others = [j for j in offered if j != across]
    lab.link.hold_steady("up_component", others[0])
    up = lab.choice("up_component", msg("Component on the vertical axis"), others)
    pair = lab.run(components.pair_of, analysis=analysis, across=across, up=up)
    lab.draw(figures.scores_and_loadings, analysis=analysis, pair=pair)
    lab.finding(
        msg(
            "These two components explain {share}% of the variance. In component {j}, the loading of largest "
            "magnitude is that of “{feature}”, {loading}.",
            share=number(100 * pair.share, 3),
            j=across,
            feature=plain(pair.heaviest),
            loading=number(pair.loading, 3),
        ),
        to_try=COMPARE_MATRICES,
    )
    companies = analysis.data.bundled == "pharmaceuticals"
    lab.caption(
        sentences(
            msg("Each dot is a sample's two scores. Each arrow is a feature's two loadings, all enlarged equally."),
            msg("Only the longest arrows are drawn."),
            msg("Point at a dot to see its name.") if companies else None,
            analysis.data.origin,
        )
    )
    columns = {
        msg("Row"): analysis.data.rows[:ROWS_SHOWN],
        msg("Company") if companies else msg("Class"): analysis.data.y[:ROWS_SHOWN],
        msg("Score {j}", j=across): analysis.scores[:ROWS_SHOWN, across - 1],
        msg("Score {j}", j=up): analysis.scores[:ROWS_SHOWN, up - 1],
    }
    lab.table(columns, msg("Scores of the first rows"))
    parts.explain_score(lab, analysis, pair)
    lab.code((pca.project, pca.principal_axes), leading_eigenpairs, data=analysis.frame)


def scree(lab: Experiment) -> None:
    analysis = ask_table(lab)
    wanted = lab.slider("wanted", msg("Variance to keep (%)"), 50, 99, 80)
    enough = lab.run(components.enough_components, analysis=analysis, wanted=wanted / 100)
    lab.draw(figures.scree, analysis=analysis, enough=enough)
    lab.finding(
        msg(
            "Keeping {wanted}% of the variance takes {k} of the {d} components, for {share} in all. "
            "Keeping only those with an above-average eigenvalue would take {above}.",
            wanted=wanted,
            k=enough.k,
            d=analysis.d,
            share=percent(enough.share),
            above=enough.above_average,
        ),
        to_try=msg("choose the breast cancer table with covariance. Is one component really enough?"),
        with_table=COMPARE_MATRICES,
    )
    lab.caption(analysis.data.origin)
    lab.draw(figures.loadings, analysis=analysis)
    parts.explain_share(lab, analysis, enough)
    lab.code((pca.principal_axes, pca.components_for_share), leading_eigenpairs, data=analysis.frame)


def ask_samples(lab: Experiment, needs: Needs) -> tuple[Measurements, str]:
    """The digits or the reader's table, and a note on where they come from."""
    whole = many_feature_data(lab, ["digits"], needs)
    if len(whole.features) <= digits.MOST_FEATURES:
        return whole, whole.origin
    data = lab.run(digits.thinned, data=whole)
    note = msg("It uses {n} of the {d:,} features, evenly spaced.", n=len(data.features), d=len(whole.features))
    return data, sentences(whole.origin, note)


def ask_transform(lab: Experiment, data: Measurements) -> tuple[str, int]:
    offered = dict(MATRIX_NAMES)
    if len(data.classes) < 2:
        del offered["within"]
    matrix = lab.choice("moments", msg("Matrix"), offered)
    d = len(data.features)
    with about_data(lab):
        k = lab.slider("k", msg("Features kept, k"), 1, d, min(10, d // 2))
    return matrix, k


def transform_samples(lab: Experiment) -> None:
    data, origin = ask_samples(lab, Needs("optional", least_features=2))
    matrix, k = ask_transform(lab, data)
    transform = lab.run(digits.learn_transform, data=data, matrix=matrix)
    truncation = lab.run(digits.truncate, transform=transform, k=k)
    if data.bundled:
        lab.draw(figures.eigenvectors, transform=transform)
        lab.draw(figures.original_digits, transform=transform)
        lab.draw(figures.rebuilt_digits, transform=transform, truncation=truncation)
        to_try = msg("look at autocorrelation. With no mean removed, its first eigenvector is like the mean digit.")
    else:
        lab.draw(figures.rebuilt_samples, transform=transform, truncation=truncation)
        to_try = msg("raise k, and watch the rebuilt samples move back to the true ones.")
    lab.finding(
        msg(
            "The mean squared error, measured on the samples, is {error}. The dropped eigenvalues add up to the "
            "same: {dropped}.",
            error=number(truncation.error, 5),
            dropped=number(truncation.dropped, 5),
        ),
        to_try,
    )
    if not data.bundled:
        lab.draw(figures.transform_loadings, transform=transform)
    lab.draw(figures.before_and_after, transform=transform)
    order = None
    if matrix == "within":
        order = msg("These eigenvectors are ranked by how well they separate the classes, not by λ.")
    lab.caption(sentences(order, msg("Each matrix is scaled to have 1 on its diagonal."), origin))
    parts.explain_transform(lab, transform, truncation)
    lab.code((deviations, separations, karhunen_loeve), leading_eigenpairs, data=transform.frame)


def recognise(lab: Experiment) -> None:
    data, origin = ask_samples(lab, Needs(least_features=2))
    matrix, k = ask_transform(lab, data)
    readings = lab.run_slow(msg("Training and testing"), digits.read_samples, data=data)
    score = lab.run(digits.score_with, readings=readings, matrix=matrix, k=k)
    lab.draw(figures.accuracy_and_samples, readings=readings, score=score)
    accuracy = plural(
        "With {n} feature, the nearest neighbour classifies {accuracy} of {tested} test samples correctly.",
        "With {n} features, the nearest neighbour classifies {accuracy} of {tested} test samples correctly.",
        k,
        accuracy=percent(score.accuracy),
        tested=readings.tested,
    )
    with_all = msg("With all {d}, it gets {accuracy}.", d=score.features, accuracy=percent(score.accuracy_with_all))
    if data.bundled:
        to_try = msg("keep two features and compare the matrices. Why does autocorrelation need one feature more?")
        halves = msg("The odd rows are for training, and the even rows for testing.")
    else:
        to_try = msg("compare the matrices. Which one needs the fewest features?")
        halves = sentences(msg("The samples of each class take turns for training and for testing."), REPLICATES)
    lab.finding(sentences(accuracy, with_all if k < score.features else None), to_try)
    lab.caption(sentences(halves, origin))
    parts.explain_reading(lab, readings, score)
    lab.code((deviations, separations, karhunen_loeve), nearest_by_feature_count, data=readings.frame)


topic(
    "pca",
    msg(
        "Features that rise and fall together carry the same information twice. Principal component analysis (PCA) "
        "rotates the axes so that the first few explain most of the variance. How many can be dropped, and what is "
        "lost?"
    ),
    msg("Flowers, drug companies, tumours, wines and handwritten digits. Each tab names its source."),
    {
        "axes": (msg("Principal axes"), axes),
        "biplot": (msg("Biplot"), biplot),
        "scree": (msg("Scree and loadings"), scree),
        "kl": (msg("K-L transform"), transform_samples),
        "digits": (msg("Classify with few features"), recognise),
    },
)
