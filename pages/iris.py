"""Iris: normal densities and the maximum a posteriori rule."""

from itertools import combinations

from prcore.classify import bayes_rule, gaussian_bayes
from prcore.density import gaussian
from prcore.density.covariance import Diagonal, covariance_of
from prcore.figures import iris as figures
from prcore.notation import number, percent
from prcore.studies import iris as study
from prcore.studies.iris import FEATURES, PER_SPECIES, SPECIES, TRAINING_SIZES, MonteCarlo, Plane, Profile, Trained
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import iris as working

NAMES = {
    "sepal_length": msg("Sepal length"),
    "sepal_width": msg("Sepal width"),
    "petal_length": msg("Petal length"),
    "petal_width": msg("Petal width"),
}
COVARIANCES = {"full": msg("Full"), "pooled": msg("Pooled"), "diagonal": msg("Diagonal")}
BOUNDARIES = {
    "full": msg("Each species has a covariance of its own, so the boundaries can curve."),
    "pooled": msg("The species share one covariance, so the boundaries are straight."),
    "diagonal": msg("The features are taken as independent, so no ellipse can tilt."),
}
EXAMPLE = dict(zip(FEATURES, (6.0, 2.8, 4.9, 1.7), strict=True))
METHOD = (gaussian_bayes.fit_normals, gaussian_bayes.discriminant, gaussian_bayes.discriminants)
DISTANCE = (gaussian.whitening, gaussian.mahalanobis_squared)


def ask_covariance(lab: Experiment) -> str:
    explained = msg("Full: one for each species. Pooled: one for all. Diagonal: one for each, with no correlations.")
    return lab.choice("covariance", msg("Covariance"), COVARIANCES, help=explained)


def ask_features(lab: Experiment) -> tuple[str, ...]:
    return lab.several("features", msg("Features"), NAMES, FEATURES[2:])


def ask_and_train(lab: Experiment, features: tuple[str, ...]) -> Trained:
    species = lab.several("species", msg("Species"), SPECIES, SPECIES, least=2)
    covariance = ask_covariance(lab)
    n = lab.slider("n", msg("Training flowers of each species"), 2, PER_SPECIES, 25)
    with lab.more(msg("Priors and seed")):
        priors = tuple(
            lab.slider(f"prior_{name}", msg("Prior weight of {species}", species=name), 0.0, 1.0, 0.5, 0.05)
            for name in species
        )
        seed = lab.seed()
    return lab.run(
        study.train, species=species, features=features, covariance=covariance, n=n, priors=priors, seed=seed
    )


def ask_view(lab: Experiment, trained: Trained, flower: tuple[float, ...] | None = None) -> Plane | Profile:
    if len(trained.features) == 1:
        return lab.run(study.profile, trained=trained, flower=flower)
    pairs = {
        f"{across}-{up}": msg("{across} × {up}", across=NAMES[across], up=NAMES[up])
        for across, up in combinations(trained.features, 2)
    }
    shown = list(pairs)[-1]
    if len(pairs) > 1:
        shown = lab.choice("shown", msg("Show"), pairs, shown)
    across, up = shown.split("-")
    return lab.run(study.plane, trained=trained, across=across, up=up, flower=flower)


def score(trained: Trained) -> str:
    counts = {"wrong": trained.mistakes, "n": trained.flowers_tested, "share": percent(trained.error)}
    if trained.trains.all():
        return msg("The rule misclassifies {wrong} of the {n} flowers that it was trained on ({share}).", **counts)
    return msg("The rule misclassifies {wrong} of the {n} test flowers ({share}).", **counts)


def species_where(trained: Trained, chosen: list[bool]) -> str:
    return listed(name for name, is_chosen in zip(trained.species, chosen, strict=True) if is_chosen)


def note_singular(lab: Experiment, trained: Trained) -> None:
    if trained.regularised.any():
        lab.warning(
            msg(
                "The covariance of {species} was singular: the training flowers do not spread in every direction. "
                "So {share} of each feature's overall variance was added to it.",
                species=species_where(trained, trained.regularised.tolist()),
                share=percent(gaussian.RIDGE, 0),
            )
        )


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
    trained = ask_and_train(lab, ask_features(lab))
    d = len(trained.features)
    lab.draw(figures.flowers, trained=trained, view=ask_view(lab, trained))
    if d == 1:
        shape = msg("The highest curve wins.")
    elif d == 2:
        shape = BOUNDARIES[trained.model.covariance]
    else:
        shape = msg("Its regions lie in {d} dimensions, so only the ellipses are drawn.", d=d)
    lab.finding(
        sentences(score(trained), shape),
        to_try=msg("compare Full and Pooled, first with 25 training flowers of each species and then with 5."),
    )
    if trained.trains.all():
        markers = msg("Every flower is used for training.")
    else:
        markers = msg("Filled markers are training flowers, and hollow ones are test flowers.")
    ellipses = msg("Each ellipse lies 2 standard deviations from its mean: a Mahalanobis distance of 2.")
    lab.caption(sentences(markers, ellipses if d > 1 else None))
    note_singular(lab, trained)
    working.densities(lab, trained)
    show_code(lab, trained)


def mistakes_table(lab: Experiment, trained: Trained) -> None:
    wrong = trained.wrong
    row = msg("Row")
    posterior = msg("Its posterior")
    columns = {row: trained.mistaken_rows}
    for name, values in zip(trained.features, trained.X[wrong].T, strict=True):
        columns[NAMES[name]] = values
    columns[msg("Species")] = trained.y[wrong]
    columns[msg("Decision")] = trained.decided[wrong]
    columns[posterior] = trained.posteriors[wrong].max(axis=1)
    lab.table(columns, msg("The misclassified flowers, in cm"), {row: "d", posterior: ".1%", "*": ".1f"})


def mistakes(lab: Experiment) -> None:
    trained = ask_and_train(lab, ask_features(lab))
    lab.preset(
        msg("All the flowers and features"), species=",".join(SPECIES), features=",".join(FEATURES), n=PER_SPECIES
    )
    lab.draw(figures.mistakes, trained=trained, view=ask_view(lab, trained))
    highest = trained.class_errors.max()
    worst = msg(
        "The error is highest for {species}, at {share}.",
        species=species_where(trained, (trained.class_errors == highest).tolist()),
        share=percent(highest),
    )
    lab.finding(
        sentences(score(trained), worst if trained.mistakes else None),
        to_try=msg(
            "open “Priors and seed”, and set the weight of {species} to 0.1. Which way do the mistakes move?",
            species=trained.species[-2],
        ),
    )
    if trained.mistakes:
        mistakes_table(lab, trained)
    note_singular(lab, trained)
    working.expected_error(lab, trained)
    show_code(lab, trained)


def one_flower(lab: Experiment) -> None:
    features = ask_features(lab)
    with lab.side_by_side():
        flower = tuple(
            lab.number(name, msg("{feature} (cm)", feature=NAMES[name]), 0.0, 10.0, EXAMPLE[name], 0.1)
            for name in features
        )
    with lab.more(msg("The model")):
        trained = ask_and_train(lab, features)
    lab.draw(figures.flowers, trained=trained, view=ask_view(lab, trained, flower), flower=flower, height=260)
    terms = lab.run(study.explain, trained=trained, flower=flower)
    posterior = msg("Posterior")
    columns = {
        msg("Species"): trained.species,
        "−½ D²": -terms.squared_distances / 2,
        "−½ ln |Σ|": -terms.log_determinants / 2,
        "−(d/2) ln 2π": [-terms.constant] * len(trained.species),
        "ln P(ω)": terms.log_priors,
        msg("Sum g(x)"): terms.discriminants,
        posterior: terms.posteriors,
    }
    lab.table(columns, formats={posterior: ".1%"}, marked=[name == terms.decision for name in trained.species])
    decision = msg(
        "The flower is classified as {species}, with a posterior of {share}.",
        species=terms.decision,
        share=percent(terms.posteriors.max()),
    )
    outweighed = msg(
        "It is nearest to {species} by Mahalanobis distance D, but the other terms outweigh that.",
        species=terms.nearest,
    )
    far = msg(
        "But it is far from every species (D ≥ {distance}), and the posterior assumes that it is one of them.",
        distance=number(terms.least_distance, 3),
    )
    lab.finding(
        sentences(
            decision,
            far if terms.least_distance > study.FAR else None,
            outweighed if terms.nearest != terms.decision else None,
        ),
        to_try=msg("change a measurement by 0.1 cm at a time, until the decision changes."),
    )
    note_singular(lab, trained)
    working.one_flower(lab, trained, terms)
    lab.code(METHOD, distance_code(trained), bayes_rule.posteriors, data=trained.frame)


def errors_table(lab: Experiment, result: MonteCarlo) -> None:
    columns: dict[str, object] = {msg("Training flowers"): TRAINING_SIZES}
    for priors, errors, standard_errors in zip(result.priors, result.errors, result.standard_errors, strict=True):
        for i, name in enumerate(result.species):
            cells = zip(errors[:, i], standard_errors[:, i], strict=True)
            heading = msg("{species}, P = {prior:.2g}", species=name, prior=priors[i])
            columns[heading] = [f"{error:.3f} ± {uncertainty:.3f}" for error, uncertainty in cells]
    singular = msg("Singular runs")
    columns[singular] = result.singular
    lab.table(columns, msg("Mean test error ± standard error, over {n:,} runs", n=result.runs), {singular: ".1%"})


def monte_carlo(lab: Experiment) -> None:
    with lab.behind_button(msg("Run")):
        species = lab.several("compared", msg("Species"), SPECIES, SPECIES[1:], least=2)
        features = lab.several("used", msg("Features"), NAMES, FEATURES)
        covariance = ask_covariance(lab)
        with lab.side_by_side():
            runs = lab.scale("runs", msg("Runs"), (20, 50, 200, 1000, 2000), 200)
            seed = lab.seed()
    result = lab.run_slow(
        msg("Training and testing"),
        study.monte_carlo,
        species=species,
        features=features,
        covariance=covariance,
        runs=runs,
        seed=seed,
    )
    lab.draw(figures.learning_curves, result=result)
    errors = result.errors[:, :, 0]  # of the first species, by prior and by training size
    lab.finding(
        msg(
            "At a prior of 0.5, the error on {species} is {few} with 5 training flowers and {many} with 35. "
            "At a prior of 0.2, those become {rare_few} and {rare_many}.",
            species=species[0],
            few=percent(errors[0, 0]),
            many=percent(errors[0, -1]),
            rare_few=percent(errors[-1, 0]),
            rare_many=percent(errors[-1, -1]),
        ),
        to_try=msg("run it with Full and with Pooled. With 5 flowers, the pooled model has less to estimate."),
    )
    errors_table(lab, result)
    lab.caption(
        msg(
            "P is a species' prior. What {first} leaves goes to {others}. In a singular run, some covariance had no "
            "inverse until a little was added to it, and the error depends on how much.",
            first=species[0],
            others=listed(species[1:]),
        )
    )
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
        "flower": (msg("One flower"), one_flower),
        "monte_carlo": (msg("Monte Carlo"), monte_carlo),
    },
)
