"""Iris: normal densities and the maximum a posteriori rule."""

from prcore.classify import bayes_rule, gaussian_bayes
from prcore.density import gaussian
from prcore.density.covariance import Diagonal, covariance_of
from prcore.figures import iris as figures
from prcore.notation import number, percent, plain
from prcore.studies import iris as study
from prcore.studies.iris import FEATURES, SPECIES, MonteCarlo, Trained
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import iris as working
from ui.parts.iris_controls import (
    EXAMPLE,
    ask_and_train,
    ask_classes,
    ask_covariance,
    ask_data,
    ask_features,
    ask_view,
)
from ui.parts.samples import REPLICATES, ask_sample, feature_columns, note_test

BOUNDARIES = {
    "full": msg("Each class has a covariance of its own, so the boundaries can curve."),
    "pooled": msg("The classes share one covariance, so the boundaries are straight."),
    "diagonal": msg("The features are taken as independent, so no ellipse can tilt."),
}
METHOD = (gaussian_bayes.fit_normals, gaussian_bayes.discriminant, gaussian_bayes.discriminants)
DISTANCE = (gaussian.whitening, gaussian.mahalanobis_squared)


def score(trained: Trained) -> str:
    counts = {"wrong": trained.mistakes, "n": trained.samples_tested, "share": percent(trained.error)}
    if trained.trains.all():
        return msg("The rule misclassifies {wrong} of the {n} samples that it was trained on ({share}).", **counts)
    return msg("The rule misclassifies {wrong} of the {n} test samples ({share}).", **counts)


def classes_where(trained: Trained, chosen: list[bool]) -> str:
    return listed(plain(name) for name, is_chosen in zip(trained.classes, chosen, strict=True) if is_chosen)


def note_training(lab: Experiment, trained: Trained) -> None:
    note_test(lab, trained.data)
    is_short = trained.training_sizes < trained.training_sizes.max()
    if is_short.any() and not trained.trains.all():
        lab.caption(
            msg(
                "A class with too few samples trains on all but one of them. Here that applies to {classes}.",
                classes=classes_where(trained, is_short.tolist()),
            )
        )
    if trained.regularised.any():
        lab.warning(
            msg(
                "The covariance of {classes} was singular: the training samples do not spread in every direction. "
                "So {share} of each feature's overall variance was added to it.",
                classes=classes_where(trained, trained.regularised.tolist()),
                share=percent(gaussian.RIDGE, 0),
            )
        )
    elif trained.model.covariance == "full" and trained.training_sizes.min() < 2 * len(trained.features):
        lab.caption(msg("These are few training samples for a full covariance. Pooled or Diagonal may do much better."))


def distance_code(trained: Trained) -> object:
    return Diagonal.squared_distances if trained.model.covariance == "diagonal" else DISTANCE


def show_code(lab: Experiment, trained: Trained) -> None:
    decision = (bayes_rule.posteriors, bayes_rule.decide)
    if trained.model.covariance == "pooled":
        method = (gaussian_bayes.fit_normals, gaussian_bayes.linear_discriminants)
        lab.code(method, covariance_of, decision, data=trained.frame)
    else:
        lab.code(METHOD, covariance_of, distance_code(trained), decision, data=trained.frame)


def decision_regions(lab: Experiment) -> None:
    data = ask_data(lab)
    trained = ask_and_train(lab, data, ask_features(lab, data))
    d = len(trained.features)
    lab.draw(figures.samples, trained=trained, view=ask_view(lab, trained))
    if d == 1:
        shape = msg("The highest curve wins.")
    elif d == 2:
        shape = BOUNDARIES[trained.model.covariance]
    else:
        shape = msg("Its regions lie in {d} dimensions, so only the ellipses are drawn.", d=d)
    lab.finding(
        sentences(score(trained), shape),
        to_try=msg("compare Full and Pooled, first with many training samples and then with few."),
    )
    if trained.trains.all():
        markers = msg("Every sample is used for training.")
    else:
        markers = msg("Filled markers are training samples, and hollow ones are test samples.")
    ellipses = msg("Each ellipse lies 2 standard deviations from its mean: a Mahalanobis distance of 2.")
    lab.caption(sentences(markers, ellipses if d > 1 else None))
    note_training(lab, trained)
    working.densities(lab, trained)
    show_code(lab, trained)


def mistakes_table(lab: Experiment, trained: Trained) -> None:
    wrong = trained.wrong
    row = msg("Row")
    posterior = msg("Its posterior")
    columns: dict[str, object] = {
        row: trained.mistaken_rows,
        msg("Class"): trained.y[wrong],
        msg("Decision"): trained.decided[wrong],
        posterior: trained.posteriors[wrong].max(axis=1),
    }
    columns |= feature_columns(trained.titles, trained.X[wrong], beside=columns)
    lab.table(columns, msg("The misclassified samples"), {row: "d", posterior: ".1%"})


def mistakes(lab: Experiment) -> None:
    data = ask_data(lab)
    trained = ask_and_train(lab, data, ask_features(lab, data))
    if data.bundled:
        lab.preset(msg("All the flowers and features"), species=",".join(SPECIES), features=",".join(FEATURES), n=50)
    lab.draw(figures.mistakes, trained=trained, view=ask_view(lab, trained))
    highest = trained.class_errors.max()
    worst = msg(
        "The error is highest for {classes}, at {share}.",
        classes=classes_where(trained, (trained.class_errors == highest).tolist()),
        share=percent(highest),
    )
    lab.finding(
        sentences(score(trained), worst if trained.mistakes else None),
        to_try=msg(
            "open “Priors and seed”, and set the weight of {name} to 0.1. Which way do the mistakes move?",
            name=plain(trained.classes[-2]),
        ),
    )
    if trained.mistakes:
        mistakes_table(lab, trained)
    note_training(lab, trained)
    working.expected_error(lab, trained)
    show_code(lab, trained)


def one_sample(lab: Experiment) -> None:
    data = ask_data(lab)
    features = ask_features(lab, data)
    sample = ask_sample(lab, data, features, EXAMPLE, most=10.0)
    with lab.more(msg("The model")):
        trained = ask_and_train(lab, data, features)
    lab.draw(figures.samples, trained=trained, view=ask_view(lab, trained, sample), sample=sample, height=260)
    terms = lab.run(study.explain, trained=trained, sample=sample)
    posterior = msg("Posterior")
    columns = {
        msg("Class"): trained.classes,
        "−½ D²": -terms.squared_distances / 2,
        "−½ ln |Σ|": -terms.log_determinants / 2,
        "−(d/2) ln 2π": [-terms.constant] * len(trained.classes),
        "ln P(ω)": terms.log_priors,
        msg("Sum g(x)"): terms.discriminants,
        posterior: terms.posteriors,
    }
    lab.table(columns, formats={posterior: ".1%"}, marked=[name == terms.decision for name in trained.classes])
    decision = msg(
        "The sample is classified as {name}, with a posterior of {share}.",
        name=plain(terms.decision),
        share=percent(terms.posteriors.max()),
    )
    outweighed = msg(
        "It is nearest to {name} by Mahalanobis distance D, but the other terms outweigh that.",
        name=plain(terms.nearest),
    )
    far = msg(
        "But it is far from every class (D ≥ {distance}), and the posterior assumes that it is one of them.",
        distance=number(terms.least_distance, 3),
    )
    lab.finding(
        sentences(
            decision,
            far if terms.least_distance > study.FAR else None,
            outweighed if terms.nearest != terms.decision else None,
        ),
        to_try=msg("change one value a little at a time, until the decision changes."),
    )
    note_training(lab, trained)
    working.one_sample(lab, trained, terms)
    lab.code(METHOD, distance_code(trained), bayes_rule.posteriors, data=trained.frame)


def errors_table(lab: Experiment, result: MonteCarlo) -> None:
    columns: dict[str, object] = {msg("Training samples"): result.training_sizes}
    for priors, errors, standard_errors in zip(result.priors, result.errors, result.standard_errors, strict=True):
        for i, name in enumerate(result.classes):
            cells = zip(errors[:, i], standard_errors[:, i], strict=True)
            heading = msg("{name}, P = {prior:.2g}", name=name, prior=priors[i])
            columns[heading] = [f"{error:.3f} ± {uncertainty:.3f}" for error, uncertainty in cells]
    singular = msg("Singular runs")
    columns[singular] = result.singular
    lab.table(columns, msg("Mean test error ± standard error, over {n:,} runs", n=result.runs), {singular: ".1%"})


def monte_carlo(lab: Experiment) -> None:
    data = ask_data(lab)
    with lab.behind_button(msg("Run")):
        classes = ask_classes(lab, data, "compared", SPECIES[1:])
        features = ask_features(lab, data, "used", FEATURES)
        covariance = ask_covariance(lab)
        with lab.side_by_side():
            runs = lab.scale("runs", msg("Runs"), (20, 50, 200, 1000, 2000), 200)
            seed = lab.seed()
    result = lab.run_slow(
        msg("Training and testing"),
        study.monte_carlo,
        data=data,
        classes=classes,
        features=features,
        covariance=covariance,
        runs=runs,
        seed=seed,
    )
    lab.draw(figures.learning_curves, result=result)
    errors = result.errors[:, :, 0]  # of the first class, by prior and by training size
    lab.finding(
        msg(
            "At a prior of 0.5, the error on {name} is {few} with {least} training samples and {many} with {most}. "
            "At a prior of 0.2, those become {rare_few} and {rare_many}.",
            name=plain(classes[0]),
            least=result.training_sizes[0],
            most=result.training_sizes[-1],
            few=percent(errors[0, 0]),
            many=percent(errors[0, -1]),
            rare_few=percent(errors[-1, 0]),
            rare_many=percent(errors[-1, -1]),
        ),
        to_try=msg("run it with Full and with Pooled. With few samples, the pooled model has less to estimate."),
    )
    errors_table(lab, result)
    lab.caption(
        msg(
            "P is a class's prior. What {first} leaves goes to {others}. In a singular run, some covariance had no "
            "inverse until a little was added to it, and the error depends on how much.",
            first=plain(classes[0]),
            others=listed(map(plain, classes[1:])),
        )
    )
    if not data.bundled:
        drawn = msg("Each run draws at most {n} samples of each class.", n=study.MOST_DRAWN)
        lab.caption(sentences(data.origin, drawn, REPLICATES))
    working.standard_error(lab, result)
    lab.code(METHOD, study.monte_carlo, data=result.frame)


topic(
    "iris",
    msg(
        "Can the size of its petals and sepals tell you an iris's species? Fit a normal density to each species, and "
        "give a new flower to the most probable one. Then find out how many training flowers that takes."
    ),
    credit("iris"),
    {
        "regions": (msg("Decision regions"), decision_regions),
        "mistakes": (msg("Mistakes"), mistakes),
        "flower": (msg("One sample"), one_sample),
        "monte_carlo": (msg("Monte Carlo"), monte_carlo),
    },
)
