"""Spectra: which oil is in this mayonnaise?"""

from prcore.density.gaussian import mahalanobis_squared, whitening
from prcore.features import pca, spectral
from prcore.features.eigenaxes import leading_eigenpairs
from prcore.figures import spectra as figures
from prcore.figures.spectra import DISTANCE_NAMES, METHOD_NAMES, WHOLE_RANGE
from prcore.notation import number, percent
from prcore.studies import spectra as study
from prcore.studies.spectra import DERIVATIVES, MOST_COMPONENTS, Preparation
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import spectra as parts

BANDS = {"all": WHOLE_RANGE, "short": (1100, 1300), "middle": (1650, 1800), "long": (2100, 2400)}
NEAREST_CENTRE = (study.centres_and_covariance, whitening, mahalanobis_squared, study.centre_distances)
PRINCIPAL_COMPONENTS = (pca.project, pca.principal_axes_by_gram)


def ask_window(lab: Experiment) -> int:
    return lab.slider("window", msg("Window of a derivative (points)"), 5, 41, Preparation.window, 2)


def ask_preparation(lab: Experiment, default: str = "raw") -> Preparation:
    method = lab.choice("preparation", msg("Preprocessing"), METHOD_NAMES, default)
    if method in DERIVATIVES:
        return Preparation(method, ask_window(lab))
    return Preparation(method)


def look(lab: Experiment) -> None:
    preparation = ask_preparation(lab, "second")
    ranges = {id: msg("{low} to {high} nm", low=low, high=high) for id, (low, high) in BANDS.items()}
    band = BANDS[lab.choice("band", msg("Look closely at"), ranges, "middle")]
    per_oil = lab.slider("per_oil", msg("Samples of each oil"), 1, 3, 2)
    result = lab.run(study.prepare, preparation=preparation, per_oil=per_oil)
    lab.draw(figures.raw_and_prepared, result=result, band=band)
    if preparation.method == "raw":
        shares = msg(
            "Differences between the oils make up only {raw} of the raw spectra's variance.",
            raw=percent(result.raw_share),
        )
        to_try = msg("choose the second derivative. Can you now tell any oil from the others?")
    else:
        shares = msg(
            "Differences between the oils make up {raw} of the raw spectra's variance, and {prepared} after this "
            "preprocessing.",
            raw=percent(result.raw_share),
            prepared=percent(result.share),
        )
        to_try = msg("choose no preprocessing. Can you still tell any oil from the others?")
    best = msg(
        "The oils differ most at {wavelength:.0f} nm (the dashed line), where that share is {share}.",
        wavelength=result.best_wavelength,
        share=percent(result.best_share),
    )
    lab.finding(sentences(shares, best), to_try)
    parts.explain_preparation(lab, preparation.method, study.example_of(result))
    if preparation.method in DERIVATIVES:
        lab.code(
            (spectral.savitzky_golay_weights, spectral.savitzky_golay), Preparation.spectra, data=preparation.frame
        )
    elif preparation.method == "snv":
        lab.code(spectral.snv, Preparation.spectra, data=preparation.frame)
    else:
        lab.code(Preparation.spectra, data=preparation.frame)


def components(lab: Experiment) -> None:
    preparation = ask_preparation(lab)
    across = lab.slider("across", msg("Component on the horizontal axis"), 1, MOST_COMPONENTS, 1)
    up = lab.slider("up", msg("Component on the vertical axis"), 1, MOST_COMPONENTS, 2)
    result = lab.run(study.find_components, preparation=preparation)
    lab.draw(figures.scores_and_loadings, components=result, across=across, up=up)
    shown = msg(
        "Differences between the oils make up {across} of the variance along the horizontal axis, and {up} along the "
        "vertical axis.",
        across=percent(result.oil_shares[across - 1], 0),
        up=percent(result.oil_shares[up - 1], 0),
    )
    j = result.best_component
    best = msg(
        "Component {j} separates the oils best ({between}), and it explains {share}% of the total variance.",
        j=j,
        between=percent(result.oil_shares[j - 1], 0),
        share=number(100 * result.variance_shares[j - 1], 2),
    )
    to_try = msg("plot the component that separates the oils best. The largest variance is not always the most useful.")
    lab.finding(sentences(shown, best), to_try)
    parts.component_table(lab, result, (across, up))
    parts.explain_score(lab, result, across)
    lab.code(PRINCIPAL_COMPONENTS, leading_eigenpairs, data=preparation.frame)


def name_the_oil(lab: Experiment) -> None:
    preparation = ask_preparation(lab)
    distance = lab.choice("distance", msg("Distance"), DISTANCE_NAMES)
    k = lab.slider("k", msg("Components"), 1, MOST_COMPONENTS, 10)
    found = lab.run(study.find_components, preparation=preparation)
    named = lab.run(study.name_oils, components=found, k=k, distance=distance)
    i = lab.slider("spectrum", msg("Test spectrum"), 1, named.tested, 1)
    verdict = lab.run(study.one_spectrum, named=named, spectrum=i)
    lab.draw(figures.confusion_and_distances, named=named, verdict=verdict)
    lab.caption(msg("No test sample contains oil 5."))
    score = plural(
        "With {n} component, {correct} of the {tested} test spectra are classified correctly.",
        "With {n} components, {correct} of the {tested} test spectra are classified correctly.",
        k,
        correct=named.correct,
        tested=named.tested,
    )
    one = msg("Spectrum {i} is nearest to {oil}, which is correct.", i=i, oil=verdict.nearest)
    if verdict.nearest != verdict.truth:
        one = msg("Spectrum {i} is nearest to {oil}, but it is {truth}.", i=i, oil=verdict.nearest, truth=verdict.truth)
    to_try = msg("add components with the Euclidean distance. Why do they help so little?")
    lab.finding(sentences(score, one), to_try)
    parts.explain_distance(lab, distance, found, verdict)
    lab.code(NEAREST_CENTRE, PRINCIPAL_COMPONENTS, data=preparation.frame)


def how_many(lab: Experiment) -> None:
    with lab.behind_button(msg("Validate")):
        method = lab.choice("preparation", msg("Preprocessing"), METHOD_NAMES)
        window = ask_window(lab)
        folds = lab.slider("folds", msg("Folds"), 2, 8, 5)
        seed = lab.seed()
    preparation = Preparation(method, window) if method in DERIVATIVES else Preparation(method)
    doing = msg("Validating")
    result = lab.run_slow(doing, study.accuracy_by_components, preparation=preparation, folds=folds, seed=seed)
    lab.draw(figures.accuracy_curves, result=result)
    pooled, eigenvalues, euclidean = (
        plural(
            "{accuracy} ({n} component)",
            "{accuracy} ({n} components)",
            curve.best_k,
            accuracy=percent(curve.best_accuracy, 0),
        )
        for curve in result.curves
    )
    lab.finding(
        msg(
            "In cross-validation, the best accuracy is {pooled} for the pooled Mahalanobis distance, {eigenvalues} for "
            "the Mahalanobis distance by the eigenvalues, and {euclidean} for the Euclidean distance.",
            pooled=pooled,
            eigenvalues=eigenvalues,
            euclidean=euclidean,
        ),
        to_try=msg("compare a derivative with no preprocessing. Which needs fewer components?"),
    )
    parts.accuracy_table(lab, result)
    parts.explain_validation(lab, result)
    lab.code(study.count_correct, NEAREST_CENTRE, data=lambda: preparation.frame().assign(Fold=result.fold))


topic(
    "spectra",
    msg(
        "Which of six vegetable oils is in this mayonnaise? Near-infrared light gives a spectrum in seconds, but the "
        "spectra look almost the same. Principal components and a suitable distance find the difference."
    ),
    sentences(
        msg("54 samples, each measured three times. The source does not say which oil has which code."),
        credit("mayonnaise"),
    ),
    {
        "look": (msg("The spectra"), look),
        "components": (msg("Scores and loadings"), components),
        "name": (msg("Name the oil"), name_the_oil),
        "accuracy": (msg("How many components?"), how_many),
    },
)
