"""Spectra: which oil is in this mayonnaise?"""

from functools import partial

from prcore.classify import pls
from prcore.density.gaussian import mahalanobis_squared, whitening
from prcore.features import pca, spectral
from prcore.features.eigenaxes import leading_eigenpairs
from prcore.figures import spectra as figures
from prcore.figures.spectra import DISTANCE_NAMES, METHOD_NAMES
from prcore.notation import number, percent, plain
from prcore.studies.spectra import components as study
from prcore.studies.spectra import preparing
from prcore.studies.spectra.components import MOST_COMPONENTS
from prcore.studies.spectra.pls import train_pls, validate_pls
from prcore.studies.spectra.preparing import DERIVATIVES, Preparation
from prcore.text.lists import listed
from prcore.text.messages import msg, msg_as, plural, sentences
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import spectra as parts
from ui.parts import spectra_pls
from ui.parts.spectra_data import ask_spectra, bands_of, frame_of, say_what_was_used
from ui.tables.preprocessing import ask_window
from ui.tables.table_features import FLATTERING_SCORES

NEAREST_CENTRE = (study.centres_and_covariance, whitening, mahalanobis_squared, study.centre_distances)
PCA_AXES = (msg("Component on the horizontal axis"), msg("Component on the vertical axis"))
PLS_AXES = (msg("PLS component, horizontal axis"), msg("PLS component, vertical axis"))
PRINCIPAL_COMPONENTS = (pca.project, pca.principal_axes_by_gram)


def ask_preparation(lab: Experiment, default: str = "raw") -> Preparation:
    method = lab.choice("preparation", msg("Preprocessing"), METHOD_NAMES, default)
    if method in DERIVATIVES:
        return Preparation(method, ask_window(lab))
    return Preparation(method)


def ask_axes(lab: Experiment, labels: tuple[str, str], most: int) -> tuple[int, int]:
    return lab.slider("across", labels[0], 1, most, 1), lab.slider("up", labels[1], 1, most, 2)


def look(lab: Experiment) -> None:
    data = ask_spectra(lab)
    preparation = ask_preparation(lab, "second")
    bands = bands_of(data)
    ranges = {id: data.readings.span(band) for id, band in bands.items()}
    band = bands[lab.choice("band", msg("Look closely at"), ranges, "middle" if data.is_mayonnaise else "all")]
    per_class = lab.slider("per_oil", msg("Samples of each class"), 1, 3, 2)
    result = lab.run(preparing.prepare, data=data, preparation=preparation, per_class=per_class)
    lab.draw(figures.raw_and_prepared, data=data, result=result, band=band)
    if preparation.method == "raw":
        shares = msg(
            "Differences between the classes make up {raw} of the raw spectra's variance.",
            raw=percent(result.raw_share),
        )
        to_try = msg("choose the second derivative. Are the classes easier to tell apart?")
    else:
        shares = msg(
            "Differences between the classes make up {raw} of the raw spectra's variance, and {prepared} after this "
            "preprocessing.",
            raw=percent(result.raw_share),
            prepared=percent(result.share),
        )
        to_try = msg("choose no preprocessing. Can you still tell any class from the others?")
    best = msg(
        "The classes differ most at {wavelength} (the dashed line), where that share is {share}.",
        wavelength=data.readings.position(result.best_wavelength),
        share=percent(result.best_share),
    )
    lab.finding(sentences(shares, best), to_try)
    say_what_was_used(lab, data)
    parts.explain_preparation(lab, data, preparation.method, preparing.example_of(data, result))
    frame = partial(frame_of, data, preparation)
    if preparation.method in DERIVATIVES:
        filtering = (spectral.savitzky_golay_weights, spectral.savitzky_golay)
        lab.code(filtering, spectral.derivative_along, Preparation.spectra, data=frame)
    elif preparation.method == "snv":
        lab.code(spectral.snv, Preparation.spectra, data=frame)
    else:
        lab.code(Preparation.spectra, data=frame)


def components(lab: Experiment) -> None:
    data = ask_spectra(lab)
    preparation = ask_preparation(lab)
    result = lab.run(study.find_components, data=data, preparation=preparation)
    across, up = ask_axes(lab, PCA_AXES, len(result.eigenvalues))
    lab.draw(figures.scores_and_loadings, data=data, components=result, across=across, up=up)
    shown = msg(
        "Differences between the classes make up {across} of the variance along the horizontal axis, and {up} along "
        "the vertical axis.",
        across=percent(result.class_shares[across - 1], 0),
        up=percent(result.class_shares[up - 1], 0),
    )
    j = result.best_component
    best = msg(
        "Component {j} separates the classes best ({between}), and it explains {share}% of the total variance.",
        j=j,
        between=percent(result.class_shares[j - 1], 0),
        share=number(100 * result.variance_shares[j - 1], 2),
    )
    to_try = msg(
        "plot the component that separates the classes best. The largest variance is not always the most useful."
    )
    lab.finding(sentences(shown, best), to_try)
    say_what_was_used(lab, data)
    parts.component_table(lab, result, (across, up))
    parts.explain_score(lab, result, across)
    lab.code(PRINCIPAL_COMPONENTS, leading_eigenpairs, data=partial(frame_of, data, preparation))


def name_the_oil(lab: Experiment) -> None:
    data = ask_spectra(lab)
    preparation = ask_preparation(lab)
    distance = lab.choice("distance", msg("Distance"), DISTANCE_NAMES)
    found = lab.run(study.find_components, data=data, preparation=preparation)
    most = study.usable_components(found.scores[data.training], data.codes[data.training])
    k = lab.slider("k", msg_as("principal", "Components"), 1, most, 10)
    named = lab.run(study.name_spectra, data=data, components=found, k=k, distance=distance)
    i = lab.slider("spectrum", msg("Test spectrum"), 1, named.tested, 1)
    verdict = lab.run(study.one_spectrum, named=named, spectrum=i)
    lab.draw(figures.confusion_and_distances, named=named, verdict=verdict)
    if data.untested:
        lab.caption(msg("The test set has no spectrum of {classes}.", classes=listed(map(plain, data.untested))))
    score = plural(
        "With {n} component, {correct} of the {tested} test spectra are classified correctly.",
        "With {n} components, {correct} of the {tested} test spectra are classified correctly.",
        k,
        correct=named.correct,
        tested=named.tested,
    )
    nearest = plain(verdict.nearest)
    if verdict.nearest == verdict.truth:
        one = msg("Spectrum {i} is nearest to {oil}, which is correct.", i=i, oil=nearest)
    else:
        one = msg("Spectrum {i} is nearest to {oil}, but it is {truth}.", i=i, oil=nearest, truth=plain(verdict.truth))
    to_try = msg("add components with the Euclidean distance. Do they help as much as with the other distances?")
    lab.finding(sentences(score, one), to_try)
    say_what_was_used(lab, data)
    parts.explain_distance(lab, distance, found, verdict)
    lab.code(NEAREST_CENTRE, PRINCIPAL_COMPONENTS, data=partial(frame_of, data, preparation))


def how_many(lab: Experiment) -> None:
    data = ask_spectra(lab)
    with lab.behind_button(msg("Validate")):
        method = lab.choice("preparation", msg("Preprocessing"), METHOD_NAMES)
        window = ask_window(lab)
        folds = lab.slider("folds", msg("Folds"), 2, 8, 5)
        seed = lab.seed()
    preparation = Preparation(method, window) if method in DERIVATIVES else Preparation(method)
    result = lab.run_slow(
        msg("Validating"), study.accuracy_by_components, data=data, preparation=preparation, folds=folds, seed=seed
    )
    lab.draw(figures.accuracy_curves, result=result)
    best = {}
    for curve in result.curves:
        accuracy = percent(curve.best_accuracy, 0)
        best[curve.distance] = plural(
            "{accuracy} ({n} component)", "{accuracy} ({n} components)", curve.best_k, accuracy=accuracy
        )
    lab.finding(
        msg(
            "In cross-validation, the best accuracy is {pooled} for the pooled Mahalanobis distance, {eigenvalues} for "
            "the Mahalanobis distance by the eigenvalues, and {euclidean} for the Euclidean distance.",
            **best,
        ),
        to_try=msg("compare a derivative with no preprocessing. Which needs fewer components?"),
    )
    say_what_was_used(lab, data)
    parts.accuracy_table(lab, result)
    parts.explain_validation(lab, result)
    lab.code(study.count_correct, NEAREST_CENTRE, data=partial(frame_of, data, preparation, result.fold))


def partial_least_squares(lab: Experiment) -> None:
    data = ask_spectra(lab)
    preparation = ask_preparation(lab, "second")
    k = None
    if not lab.toggle("choose", msg("Choose the components by cross-validation"), True):
        k = lab.slider("pls_k", msg("PLS components"), 1, MOST_COMPONENTS, 2)
    validated = lab.run_slow(msg("Validating"), validate_pls, data=data, preparation=preparation, components=k)
    trained = lab.run_slow(msg("Training"), train_pls, data=data, preparation=preparation, components=k)
    used = trained.projection.components
    across, up = ask_axes(lab, PLS_AXES, used)
    lab.draw(figures.scores_and_vip, data=data, trained=trained, across=across, up=up)
    score = plural(
        "With {n} PLS component, {correct} of the {tested} test spectra are classified correctly.",
        "With {n} PLS components, {correct} of the {tested} test spectra are classified correctly.",
        used,
        correct=trained.correct,
        tested=trained.tested,
    )
    lab.finding(
        sentences(
            score,
            msg("In cross-validation of all the spectra, the accuracy is {share}.", share=percent(validated.accuracy)),
            msg("The most important reading is at {place}.", place=data.readings.position(trained.best_wavelength)),
        ),
        msg("set the number of components yourself, and find where the accuracy stops rising."),
    )
    say_what_was_used(lab, data)
    lab.caption(FLATTERING_SCORES)
    if len(trained.projection.model.errors_):
        lab.draw(figures.errors_by_components, trained=trained)
    spectra_pls.folds_table(lab, validated)
    spectra_pls.explain_score(lab, trained)
    spectra_pls.explain_decision(lab, trained)
    spectra_pls.explain_vip(lab, data, trained)
    steps = (pls.covariance_direction, pls.pls_components)
    lab.code(steps, pls.vip, pls.held_out_errors, validate_pls, data=partial(frame_of, data, preparation))


topic(
    "spectra",
    msg(
        "Which of six vegetable oils is in this mayonnaise? Near-infrared light gives a spectrum in seconds, but the "
        "spectra look almost the same. Principal components and a suitable distance find the difference, and so does "
        "partial least squares discriminant analysis (PLS-DA)."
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
        "pls": (msg("PLS-DA"), partial_least_squares),
    },
)
