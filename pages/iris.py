"""Iris: normal densities and the maximum a posteriori rule."""

from itertools import combinations

import numpy as np

from prcore.charts import Axis
from prcore.classify import bayes_rule, gaussian_bayes
from prcore.datasets import feature_title
from prcore.density import gaussian
from prcore.display.blocks import Chart
from prcore.notation import count, percent, term, tex
from prcore.studies import iris as study
from prcore.studies.iris import FEATURES, FIRST_PRIORS, PER_SPECIES, SPECIES, TRAINING_SIZES, Trained
from prcore.text.lists import listed
from ui import charts
from ui.experiment import Experiment
from ui.frame import credit, topic

NAMES = {feature: feature.replace("_", " ").capitalize() for feature in FEATURES}
COVARIANCES = {"full": "Full", "pooled": "Pooled", "diagonal": "Diagonal"}
BOUNDARIES = {
    "full": "Each species has a covariance of its own, so the boundaries can curve.",
    "pooled": "The species share one covariance, so the boundaries are straight.",
    "diagonal": "The features are taken as independent, so no ellipse can tilt.",
}
EXAMPLE = dict(zip(FEATURES, (6.0, 2.8, 4.9, 1.7), strict=True))
SOURCES = (gaussian_bayes.GaussianBayes, gaussian_bayes.fit_normals)


def ask_covariance(lab: Experiment) -> str:
    explained = "Full: one for each species. Pooled: one for all. Diagonal: one for each, with no correlations."
    return lab.choice("covariance", "Covariance", COVARIANCES, help=explained)


def ask_features(lab: Experiment) -> tuple[str, ...]:
    return lab.several("features", "Features", NAMES, FEATURES[2:])


def ask_and_train(lab: Experiment, features: tuple[str, ...]) -> Trained:
    species, covariance = lab.several("species", "Species", SPECIES, SPECIES, least=2), ask_covariance(lab)
    n = lab.slider("n", "Training flowers of each species", 2, PER_SPECIES, 25)
    with lab.more("Priors and seed"):
        priors = tuple(lab.slider(f"prior_{name}", f"Prior weight of {name}", 0.0, 1.0, 0.5, 0.05) for name in species)
        seed = lab.seed()
    return lab.run(
        study.train, species=species, features=features, covariance=covariance, n=n, priors=priors, seed=seed
    )


def picture(lab: Experiment, trained: Trained, flower: tuple[float, ...] | None = None, height: int = 400) -> Chart:
    """The flowers and the model. It marks the given flower, or else the mistakes."""
    X, y, trains, wrong = trained.X, trained.y, trained.trains, trained.wrong
    if len(trained.features) == 1:
        line = lab.run(study.profile, trained=trained)
        span, axes = (line.x[0], line.x[-1]), (feature_title("iris", trained.features[0]), "Density × prior")
        peak = line.weighted.max() or 1.0
        rows = -0.035 * peak * (1 + np.searchsorted(trained.species, y))
        across, up, at, window = X[:, 0], rows, flower and (flower[0], 0.0), (span, (-0.125 * peak, 1.05 * peak))
        model = [
            charts.bands(line.stretches, span, line.decisions),
            charts.lines(line.x, dict(zip(trained.species, line.weighted.T, strict=True))),
        ]
    else:
        pairs = {f"{a}-{b}": f"{NAMES[a]} and {NAMES[b].lower()}" for a, b in combinations(trained.features, 2)}
        last = [*pairs][-1]
        first, second = (lab.choice("shown", "Show", pairs, last) if len(pairs) > 1 else last).split("-")
        view = lab.run(study.plane, trained=trained, across=first, up=second, flower=flower)
        axes, (i, j) = (feature_title("iris", first), feature_title("iris", second)), view.columns
        across, up, at, window = X[:, i], X[:, j], flower and (flower[i], flower[j]), view.window
        rim = view.ellipses.reshape(-1, 2)
        outline = charts.line(rim[:, 0], rim[:, 1], np.repeat(trained.species, view.ellipses.shape[1]))
        model = [charts.regions(view.regions), outline] if view.regions else [outline]
    tips = np.array([f"Row {row}: {name}" for row, name in zip(trained.rows, y, strict=True)])
    return charts.plot(
        *model,
        charts.points(across[trains], up[trains], y[trains], height / 8, tips=tips[trains]),
        charts.points(across[~trains], up[~trains], y[~trains], height / 11, tips=tips[~trains], hollow=True),
        charts.points(at[0], at[1], size=260, opacity=1, shape="cross", name="Your flower")
        if at
        else charts.rings(across[wrong], up[wrong], "Misclassified"),
        x=axes[0],
        y=axes[1],
        classes=SPECIES,
        window=window,
        equal=len(trained.features) > 1,
        height=height,
        alt=f"The flowers, with the normal density fitted to each of {listed(trained.species)}.",
    )


def score(trained: Trained) -> str:
    tested = "flowers that it was trained on" if trained.trains.all() else "test flowers"
    wrong, n = len(trained.mistaken_rows), trained.tested.sum()
    return f"The rule misclassifies {wrong} of the {n} {tested} ({percent(wrong / n)})."


def note_singular(lab: Experiment, trained: Trained) -> None:
    if trained.regularised.any():
        lab.warning(
            f"The covariance of {listed(np.compress(trained.regularised, trained.species))} was singular: the "
            f"training flowers do not spread in every direction. {percent(gaussian.RIDGE, 0)} of each feature's "
            "overall variance was added to it."
        )


def decision_regions(lab: Experiment) -> None:
    trained = ask_and_train(lab, ask_features(lab))
    d, kind = len(trained.features), trained.model.covariance
    lab.chart(picture(lab, trained))
    shape = BOUNDARIES[kind] if d == 2 else f"Its regions lie in {d} dimensions, so only the ellipses are drawn."
    lab.finding(
        f"{score(trained)} {shape if d > 1 else 'The highest curve wins.'}",
        to_try="pool the covariance, then train on only 5 flowers of each species.",
    )
    lab.caption(
        ("Every flower trains the rule." if trained.trains.all() else "Filled markers train, and hollow ones test.")
        + " Each ellipse lies 2 standard deviations from its mean: a Mahalanobis distance of 2." * (d > 1)
    )
    note_singular(lab, trained)
    lab.working(
        r"A flower is a vector $x$ of $d$ measurements. Each species $\omega_i$ gets a mean $\mu_i$ and a covariance "
        r"$\Sigma_i$ from its $n$ training flowers."
        + {"full": "", "pooled": " Pooling averages them.", "diagonal": " Only the diagonal is kept."}[kind],
        r"\mu_i = \frac{1}{n}\sum_{x \in \omega_i} x, \qquad "
        r"\Sigma_i = \frac{1}{n - 1}\sum_{x \in \omega_i}(x - \mu_i)(x - \mu_i)^\top",
        *(
            rf"\text{{{name}: }} \mu = {tex(mean)}, \qquad \Sigma = {tex(covariance, 3)}"
            for name, mean, covariance in zip(trained.species, trained.means, trained.covariances, strict=True)
        ),
    )
    lab.working(
        r"The maximum a posteriori (MAP) rule picks the species whose normal density $N$ times its prior "
        r"$P(\omega_i)$ is largest. The priors are your weights, divided by their sum.",
        r"\hat\omega = \text{the } \omega_i \text{ with the largest } N(x;\ \mu_i, \Sigma_i)\,P(\omega_i)",
        rf"P(\omega) = {tex(trained.priors, 3)}",
    )
    lab.code(*SOURCES, gaussian.ellipse, data=trained.frame)


def mistakes(lab: Experiment) -> None:
    trained = ask_and_train(lab, ask_features(lab))
    lab.preset("All the flowers and features", species=",".join(SPECIES), features=",".join(FEATURES), n=PER_SPECIES)
    wrong, errors = trained.wrong, trained.class_errors
    lab.chart(picture(lab, trained, height=290), charts.confusion(trained.confusion, trained.species))
    worst = listed(np.compress(errors == errors.max(), trained.species))
    lab.finding(
        score(trained) + f" The error is highest for {worst}, at {percent(errors.max())}." * bool(wrong.any()),
        to_try=f"lower the prior weight of {trained.species[-2]} to 0.1. Which way do the mistakes move?",
    )
    if wrong.any():
        measured = {NAMES[name]: column[wrong] for name, column in zip(trained.features, trained.X.T, strict=True)}
        verdicts = {"Species": trained.y, "Decision": trained.decided, "Its posterior": trained.posteriors.max(axis=1)}
        columns = {"Row": trained.mistaken_rows, **measured, **{name: v[wrong] for name, v in verdicts.items()}}
        lab.table(columns, "The misclassified flowers, in cm", {"Row": "d", "Its posterior": ".1%", "*": ".1f"})
    note_singular(lab, trained)
    lab.working(
        r"The confusion matrix counts each true species $\omega_i$ (a row) by the decision (a column). The error "
        r"$e_i$ is the share of a row that lies off the diagonal. Weighing each by "
        r"its prior $P(\omega_i)$ gives the error to expect where the species occur in those shares.",
        r"P(e) = \sum_i P(\omega_i)\,e_i",
        "P(e) = "
        + " + ".join(
            rf"{tex(prior, 3)} \times \frac{{{row.sum() - row[i]}}}{{{row.sum()}}}"
            for i, (prior, row) in enumerate(zip(trained.priors, trained.confusion, strict=True))
        )
        + f" = {tex(trained.priors @ errors, 3)}",
    )
    lab.code(*SOURCES, data=trained.frame)


def one_flower(lab: Experiment) -> None:
    features = ask_features(lab)
    with lab.side_by_side():
        flower = tuple(lab.number(name, f"{NAMES[name]} (cm)", 0.0, 10.0, EXAMPLE[name], 0.1) for name in features)
    with lab.more("The model"):
        trained = ask_and_train(lab, features)
    lab.chart(picture(lab, trained, flower, height=260))
    terms = lab.run(study.explain, trained=trained, flower=flower)
    columns = {
        "Species": trained.species,
        "−½ D²": -terms.squared_distances / 2,
        "−½ ln |Σ|": -terms.log_determinants / 2,
        "−(d/2) ln 2π": [-terms.constant] * len(trained.species),
        "ln P(ω)": terms.log_priors,
        "Sum g(x)": terms.discriminants,
        "Posterior": terms.posteriors,
    }
    lab.table(columns, formats={"Posterior": ".1%"}, marked=[name == terms.decision for name in trained.species])
    nearest = trained.species[terms.squared_distances.argmin()]
    lab.finding(
        f"The flower is called {terms.decision}, with a posterior of {percent(terms.posteriors.max())}."
        + f" It is nearest to {nearest} by Mahalanobis distance D, but the other terms outweigh that."
        * (nearest != terms.decision),
        to_try="change a measurement by 0.1 cm at a time until the decision turns.",
    )
    note_singular(lab, trained)
    lab.working(
        r"The Mahalanobis distance $D_i$ measures how far the flower $x$ is from the mean $\mu_i$ of a species, in "
        r"units of that species' own spread, its covariance $\Sigma_i$.",
        r"D_i^2 = (x - \mu_i)^\top\,\Sigma_i^{-1}\,(x - \mu_i)",
        *(
            rf"\text{{{name}: }} x - \mu = {tex(flower - mean, 3)}, \qquad D^2 = {tex(squared)}"
            for name, mean, squared in zip(trained.species, trained.means, terms.squared_distances, strict=True)
        ),
    )
    parts = terms.squared_distances, terms.log_determinants, trained.priors, terms.discriminants
    lab.working(
        r"The discriminant $g_i$ is the logarithm of the density times the prior $P(\omega_i)$, for $d$ features. "
        r"The determinant $|\Sigma_i|$ counts against a species that is spread widely. The largest $g_i$ wins.",
        r"g_i(x) = -\tfrac12 D_i^2 - \tfrac12 \ln|\Sigma_i| - \tfrac{d}{2}\ln 2\pi + \ln P(\omega_i)",
        *(
            rf"\text{{{name}: }} g = -\tfrac12 \times {tex(squared)} - \tfrac12 \times {term(determinant)} - "
            rf"{tex(terms.constant)} + \ln {tex(prior)} = {tex(g)}"
            for name, squared, determinant, prior, g in zip(trained.species, *parts, strict=True)
        ),
    )
    lab.working(
        "Undoing the logarithm, and dividing by the sum over the species, gives the posterior probability.",
        r"P(\omega_i \mid x) = \frac{e^{g_i}}{\sum_j e^{g_j}}",
        rf"P(\text{{{terms.decision}}} \mid x) = \frac{{e^{{{tex(terms.discriminants.max())}}}}}"
        rf"{{{' + '.join(f'e^{{{tex(g)}}}' for g in terms.discriminants)}}} = {tex(terms.posteriors.max(), 3)}",
    )
    lab.code(*SOURCES, bayes_rule.posteriors, data=trained.frame)


def monte_carlo(lab: Experiment) -> None:
    with lab.behind_button("Run"):
        species = lab.several("compared", "Species", SPECIES, SPECIES[1:], least=2)
        features, covariance = lab.several("used", "Features", NAMES, FEATURES), ask_covariance(lab)
        with lab.side_by_side():
            runs, seed = lab.scale("runs", "Runs", (20, 50, 200, 1000, 2000), 200), lab.seed()
    result = lab.run_slow(
        "Training and testing",
        study.monte_carlo,
        species=species,
        features=features,
        covariance=covariance,
        runs=runs,
        seed=seed,
    )
    errors, margins, top = result.errors, result.standard_errors, (result.errors + result.standard_errors).max()
    sizes, names = np.repeat(TRAINING_SIZES, len(species)), species * len(TRAINING_SIZES)
    lab.chart(
        *(
            charts.plot(
                charts.line(sizes, error.ravel(), names),
                charts.points(sizes, error.ravel(), names, size=30, opacity=1),
                charts.error_bars(sizes, error.ravel(), margin.ravel(), names),
                x=Axis("Training flowers of each species", (3, 37), ticks=TRAINING_SIZES),
                y=Axis("Mean test error", (0, max(0.01, 1.05 * top)), format="~%"),
                classes=SPECIES,
                title=f"P({species[0]}) = {prior}",
                alt=f"Each species' test error against the training size, when {species[0]} has prior {prior}.",
            )
            for prior, error, margin in zip(FIRST_PRIORS, errors, margins, strict=True)
        )
    )
    lab.finding(
        f"At a prior of 0.5, the error on {species[0]} is {percent(errors[0, 0, 0])} from 5 training flowers and "
        f"{percent(errors[0, -1, 0])} from 35. At a prior of 0.2, those become {percent(errors[-1, 0, 0])} and "
        f"{percent(errors[-1, -1, 0])}.",
        to_try="pool the covariance. With 5 flowers, the simpler model has far less to estimate.",
    )
    cells = {
        f"{name}, P = {priors[i]:.2g}": [f"{e:.3f} ± {m:.3f}" for e, m in zip(error[:, i], margin[:, i], strict=True)]
        for priors, error, margin in zip(result.priors, errors, margins, strict=True)
        for i, name in enumerate(species)
    }
    columns = {"Training flowers": TRAINING_SIZES, **cells, "Singular runs": result.singular}
    lab.table(columns, f"Mean test error ± standard error, over {count(runs, 'run')}", {"Singular runs": ".1%"})
    lab.caption(
        f"P is a species' prior: what {species[0]} leaves goes to {listed(species[1:])}. In a singular run, some "
        "covariance had no inverse until a little was added to it, and the error depends on how much."
    )
    lab.working(
        r"Each of $R$ runs draws new training flowers and tests on the rest, which gives a species an error $e_r$. "
        r"If these have standard deviation $s$, their mean is uncertain by the standard error $s / \sqrt{R}$. "
        f"Here is {species[0]}, with 10 training flowers and a prior of 0.5.",
        r"\bar e = \frac{1}{R}\sum_{r=1}^{R} e_r \ \pm\ \frac{s}{\sqrt{R}}",
        rf"\bar e = {tex(errors[0, 1, 0], 3)} \pm \frac{{{tex(margins[0, 1, 0] * runs**0.5, 3)}}}{{\sqrt{{{runs}}}}} = "
        rf"{tex(errors[0, 1, 0], 3)} \pm {tex(margins[0, 1, 0], 2)}",
    )
    lab.code(gaussian_bayes.fit_normals, gaussian_bayes.estimate, gaussian, data=result.frame)


topic(
    "iris",
    "Can the size of its petals and sepals tell you an iris's species? Fit a normal density to each species, and "
    "give a new flower to the one that makes it most probable. Then find out how many flowers that takes.",
    credit("iris"),
    {
        "regions": ("Decision regions", decision_regions),
        "mistakes": ("Mistakes", mistakes),
        "flower": ("One flower", one_flower),
        "monte_carlo": ("Monte Carlo", monte_carlo),
    },
)
