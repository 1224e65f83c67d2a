"""Fisher's discriminant: the best direction, its threshold, and several classes."""

from dataclasses import replace

from prcore.classify import fisher
from prcore.figures import fisher as figures
from prcore.figures.fisher import NAMES
from prcore.figures.straight_lines import why_unseen
from prcore.notation import number, percent, plain
from prcore.studies import fisher as study
from prcore.studies.fisher import Clouds, Cuts, Fit
from prcore.studies.two_features import TableColumns
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import topic
from ui.inputs import Needs, about_data, many_feature_data, two_feature_data
from ui.parts import fisher as working
from ui.parts.own_units import ask_point, ask_to_standardise, axis_headings
from ui.tables.your_table import put_on_show

OWN_SETS = {"few": (msg("15 + 18 points"), study.FEW), "many": (msg("200 + 100 points"), study.MANY)}
DIRECTION = (fisher.within_scatter, fisher.direction)
SINGULAR = msg(
    "In some direction no class has any spread, so $S_w$ has no inverse. A little was added to its diagonal, and the "
    "numbers here depend on how much."
)
THRESHOLD_STEPS = {
    "midpoint": (fisher.midpoint,),
    "weighted": (fisher.weighted_mean,),
    "prior": (fisher.midpoint, fisher.prior_corrected),
}


def ask_fit(lab: Experiment, default: str = "few", keep_units: bool = False) -> Fit:
    data = two_feature_data(lab, default, two_classes=True, extra=OWN_SETS)
    if isinstance(data, Clouds):
        data = replace(data, seed=lab.seed(0, "data_seed", msg("Data seed")))
        put_on_show(lab, data.load().frame)
    if isinstance(data, TableColumns) and not keep_units:
        data = ask_to_standardise(lab, data, usually=not data.sample.equal)
        keep_units = True
    return lab.run(study.fit, data=data, keep_units=keep_units)


def notes(lab: Experiment, fitted: Fit, cuts: Cuts | None = None) -> None:
    if fitted.regularised:
        lab.warning(SINGULAR)
    unseen = why_unseen(fitted.sample, cuts.chosen.weights) if cuts else None
    lab.caption(sentences(fitted.sample.origin, unseen))


def best_direction(lab: Experiment) -> None:
    fitted = ask_fit(lab)
    kind = lab.choice("threshold", msg("Threshold"), NAMES)
    result = lab.run(study.cut, fitted=fitted, threshold=kind)
    lab.draw(figures.best_direction, fitted=fitted, result=result)
    lab.finding(
        msg(
            "The best axis lies at {best:.0f}°, and the line through the two means at {means:.0f}°. With the "
            "threshold at {threshold}, it gets {errors} of {n} samples wrong.",
            best=fitted.best_angle,
            means=fitted.means_angle,
            threshold=number(result.chosen.threshold, 3),
            errors=result.chosen.errors,
            n=fitted.n,
        ),
        to_try=msg("choose XOR or Rings under “Data”. Can any one direction separate those classes?"),
        with_table=msg("work out the two means and $S_w$ by hand, and compare them with the working below."),
    )
    notes(lab, fitted, result)
    working.direction(lab, fitted)
    lab.code(DIRECTION, THRESHOLD_STEPS[kind], data=fitted.frame)


def turn(lab: Experiment) -> None:
    fitted = ask_fit(lab)
    angle = lab.slider("angle", msg("Angle of the axis (degrees)"), 0, 180, 20)
    lab.preset(msg("Turn to the best angle"), angle=round(fitted.best_angle))
    with_criterion = lab.toggle("criterion", msg("Show Fisher's criterion"), True)
    result = lab.run(study.turn, fitted=fitted, angle=angle)
    lab.draw(figures.turned, fitted=fitted, result=result, with_criterion=with_criterion)
    if with_criterion:
        happened = msg(
            "At {angle}° the criterion is {criterion}, which is {share} of its peak at {best:.1f}°.",
            angle=angle,
            criterion=number(result.along.criterion, 3),
            share=percent(result.share, 0),
            best=fitted.best_angle,
        )
    else:
        happened = msg(
            "At {angle}° the projected means are {gap} apart. A cut halfway between them gets {errors} of {n} "
            "samples wrong.",
            angle=angle,
            gap=number(result.gap, 3),
            errors=result.errors,
            n=fitted.n,
        )
    lab.finding(
        happened, to_try=msg("find the angle that puts the two projected means farthest apart. Is it the best?")
    )
    if with_criterion:
        lab.draw(figures.turned_histograms, fitted=fitted, result=result)
    notes(lab, fitted)
    working.criterion(lab, result.along)
    lab.code(fisher.criterion, DIRECTION, data=fitted.frame)


def thresholds_table(lab: Experiment, fitted: Fit, result: Cuts) -> None:
    columns: dict[str, object] = {
        msg("Threshold"): [NAMES[cut.kind] for cut in result.cuts],
        "y₀": [cut.threshold for cut in result.cuts],
    }
    for i, name in enumerate(fitted.sample.present):
        columns[msg("Errors on {name}", name=name)] = [cut.missed[i] for cut in result.cuts]
    error = msg("Error at these priors")
    columns[error] = [cut.expected_error for cut in result.cuts]
    lab.table(columns, formats={error: ".1%"})


def thresholds(lab: Experiment) -> None:
    fitted = ask_fit(lab, "many")
    first, second = fitted.sample.present
    share = round(fitted.sizes[0] / fitted.n, 2)
    with about_data(lab):
        prior = lab.slider("prior", msg("Prior of class {name}", name=plain(first)), 0.01, 0.99, share, 0.01)
    result = lab.run(study.cut, fitted=fitted, threshold="prior", prior=prior)
    lab.draw(figures.thresholds, fitted=fitted, result=result)
    midpoint, weighted, corrected = result.cuts
    errors = plural(
        "The midpoint gets {n} sample wrong, the size-weighted mean {weighted} and the prior-corrected threshold "
        "{corrected}.",
        "The midpoint gets {n} samples wrong, the size-weighted mean {weighted} and the prior-corrected threshold "
        "{corrected}.",
        midpoint.errors,
        weighted=weighted.errors,
        corrected=corrected.errors,
    )
    if prior == 0.5:
        correction = msg("With equal priors, the correction is 0.")
    else:
        likelier = plain(first if prior > 0.5 else second)
        correction = msg("The correction enlarges the region of the more probable class, {name}.", name=likelier)
    lab.finding(
        sentences(errors, correction),
        to_try=msg("move the prior to 0.5, and then to 0.99. Which threshold moves, and whose region grows?"),
    )
    thresholds_table(lab, fitted, result)
    notes(lab, fitted, result)
    working.thresholds(lab, fitted, result)
    lab.code((fisher.midpoint, fisher.weighted_mean, fisher.prior_corrected), DIRECTION, data=fitted.frame)


def classify(lab: Experiment) -> None:
    fitted = ask_fit(lab, keep_units=True)
    kind = lab.choice("threshold", msg("Threshold"), NAMES)
    ways = {"typed": msg("Type one"), "drawn": msg("Ten at random")}
    typed = lab.choice("new", msg("New points"), ways) == "typed"
    point = None
    if typed:
        point = ask_point(lab, fitted.sample, study.typing_limits(fitted), study.example_point(fitted))
    seed = 0 if typed else lab.seed()
    cuts = lab.run(study.cut, fitted=fitted, threshold=kind)
    result = lab.run(study.classify, fitted=fitted, cuts=cuts, point=point, seed=seed)
    lab.draw(figures.new_points, fitted=fitted, cuts=cuts, result=result)
    x1, x2 = result.X.T
    projection = msg(
        "The point ({x1}, {x2}) projects to {value}.",
        x1=number(x1[0]),
        x2=number(x2[0]),
        value=number(result.values[0]),
    )
    parts = {"threshold": number(cuts.chosen.threshold), "name": plain(result.decided[0])}
    if result.decided[0] == fitted.sample.present[0]:
        decision = msg("That is above the threshold {threshold}, so it goes to class {name}.", **parts)
    else:
        decision = msg("That is not above the threshold {threshold}, so it goes to class {name}.", **parts)
    outside = msg("It lies outside the range of the training samples.") if result.outside else None
    if typed:
        to_try = msg("type a point whose class depends on the threshold that you choose.")
    else:
        to_try = msg("change the threshold. Does any of the ten points change its class?")
    lab.finding(sentences(projection, decision, outside), to_try)
    across, up = axis_headings(fitted.sample)
    lab.table({across: x1, up: x2, msg("Projection"): result.values, msg("Decision"): result.decided})
    notes(lab, fitted, cuts)
    working.decision(lab, fitted, cuts, result)
    lab.code(DIRECTION, THRESHOLD_STEPS[kind], study.decide, data=fitted.frame)


def several(lab: Experiment) -> None:
    data = many_feature_data(lab, ["iris", "wine"], Needs(least_features=2), "wine", id="dataset")
    standardise = lab.toggle("standardise", msg("Standardise the features"), True)
    features = data.features
    if data.bundled:
        titles = dict(zip(data.features, data.titles, strict=True))
        with lab.more(msg("Features")):
            features = lab.several(f"{data.bundled}_features", msg("Features to use"), titles, features, least=2)
    result = lab.run(study.compare_with_pca, data=data, features=features, standardise=standardise)
    lab.draw(figures.beside_pca, result=result)
    counts = {"n": result.n, "fisher": result.fisher.errors, "pca": result.pca.errors}
    if len(result.fisher.axes) == 2:
        happened = msg(
            "Of {n} samples, the nearest class mean gets {fisher} wrong in Fisher's plane and {pca} in PCA's. "
            "These are the training samples, so expect more mistakes on new ones.",
            **counts,
        )
    else:
        happened = msg(
            "Two classes have only one discriminant. Of {n} samples, the nearest class mean gets {fisher} wrong on "
            "it, and {pca} on the first principal component. These are the training samples, so expect more mistakes "
            "on new ones.",
            **counts,
        )
    lab.finding(
        happened, to_try=msg("turn “Standardise the features” off and on. Which method's errors change, and why?")
    )
    axes: dict[str, object] = {msg("Feature"): result.titles}
    axes |= zip((msg("Discriminant 1"), msg("Discriminant 2")), result.fisher.axes, strict=False)
    axes |= zip((msg("Principal component 1"), msg("Principal component 2")), result.pca.axes, strict=False)
    lab.table(axes, msg("The axes"), {"*": ".4g"})
    if result.regularised:
        lab.warning(SINGULAR)
    lab.caption(data.origin)
    working.axes(lab, result)
    lab.code((*DIRECTION, fisher.discriminant_axes), data=result.frame)


topic(
    "fisher",
    msg(
        "Along which direction should samples be measured, to describe each by one number? Fisher's answer "
        "keeps the class means far apart and each class narrow."
    ),
    msg("Simulated points, columns of a dataset, or your own points or table."),
    {
        "direction": (msg("Best direction"), best_direction),
        "turn": (msg("Turn it yourself"), turn),
        "thresholds": (msg("Three thresholds"), thresholds),
        "classify": (msg("New points"), classify),
        "several": (msg("Several classes"), several),
    },
)
