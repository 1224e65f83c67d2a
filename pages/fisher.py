"""Fisher's discriminant: the best direction, its threshold, and several classes."""

from dataclasses import replace
from typing import Any

import numpy as np

from prcore.charts import Axis, Layer
from prcore.classify import fisher
from prcore.classify.fisher import THRESHOLDS
from prcore.datasets import CATALOGUE, feature_title, labelled
from prcore.display.blocks import Chart
from prcore.figures.plane import plane
from prcore.notation import count, number, percent, term, tex
from prcore.studies import fisher as study
from prcore.studies.fisher import Clouds, Fit, Projection
from ui import charts
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.inputs import two_feature_data
from ui.views.straight_lines import boundary, dots

OWN_SETS = {"few": ("15 + 18 points", study.FEW), "many": ("200 + 100 points", study.MANY)}
NAMES = dict(zip(THRESHOLDS, ("Midpoint", "Size-weighted", "Prior-corrected"), strict=True))
LINES = ("Midpoint", "", "Size-weighted")  # the gap skips a blue too like the first class's


def ask_fit(lab: Experiment, default: str = "few", keep_units: bool = False) -> Fit:
    data = two_feature_data(lab, default, two_classes=True, extra=OWN_SETS)
    if isinstance(data, Clouds):
        data = replace(data, seed=lab.seed(0, "data_seed", "Data seed"))
    return lab.run(study.fit, data=data, keep_units=keep_units)


def notes(lab: Experiment, fitted: Fit) -> None:
    if fitted.regularised:
        lab.warning("In some direction neither class has any spread, so $S_w$ has no inverse. A little was added.")
    lab.caption(fitted.sample.origin)


def projections(fitted: Fit, along: Projection) -> list[Layer]:
    """The axis through the samples' mean, and each sample's drop on to it."""
    sample, (x, y), (foot_x, foot_y) = fitted.sample, fitted.sample.X.T, along.feet.T
    across = np.array([-along.w[1], along.w[0]])
    return [
        boundary(sample, np.append(across, -across @ along.feet[0]), width=1.5, name="Axis w"),
        charts.segments(x, y, foot_x, foot_y, sample.y, width=1, opacity=0.45 if len(x) <= 100 else 0.15),
        dots(sample),
        charts.points(foot_x, foot_y, sample.y, size=16, opacity=1),
    ]


def histograms(fitted: Fit, along: Projection, *layers: Layer, height: int = 360) -> Chart:
    low, high = along.edges[:-1], along.edges[1:]
    return charts.plot(
        *(
            charts.rectangles(low, 0, high, counts, name)
            for name, counts in zip(fitted.sample.present, along.counts, strict=True)
        ),
        *layers,
        x="Projection y = w·x",
        y=Axis("Samples", format="d"),
        classes=(*fitted.sample.classes, *LINES),
        height=height,
        alt="A histogram of each class's projections on the axis.",
    )


def best_direction(lab: Experiment) -> None:
    fitted = ask_fit(lab)
    kind = lab.choice("threshold", "Threshold", NAMES)
    result = lab.run(study.cut, fitted=fitted, threshold=kind)
    sample, cut, (m1, m2), (S1, S2) = fitted.sample, result.chosen, fitted.means, fitted.scatters
    lab.chart(
        plane(
            sample,
            charts.regions(result.regions),
            *projections(fitted, result.along),
            boundary(sample, cut.weights, dashed=True, name="Boundary"),
            alt="Both classes, each sample's projection on Fisher's axis, and the boundary across that axis.",
        ),
        histograms(fitted, result.along, charts.rules(x=cut.threshold, name="Threshold")),
    )
    lab.finding(
        f"The best axis lies at {fitted.best_angle:.0f}°, and the line through the two means at "
        f"{study.angle_of(m1 - m2):.0f}°. Cut at {number(cut.threshold, 3)}, it gets {sum(cut.missed)} of "
        f"{len(sample.X)} samples wrong.",
        to_try="choose XOR or Rings. Can any one direction part those classes?",
    )
    notes(lab, fitted)
    lab.working(
        rf"Call the classes $\omega_1$ ({sample.present[0]}) and $\omega_2$ ({sample.present[1]}). Each has $n_i$ "
        "samples $x$, a mean $m_i$, and a scatter matrix $S_i$ that says how its samples spread about that mean.",
        r"m_i = \frac{1}{n_i} \sum_{x \in \omega_i} x, \qquad S_i = \sum_{x \in \omega_i} (x - m_i)(x - m_i)^\top",
        rf"m_1 = {tex(m1)}, \qquad m_2 = {tex(m2)}",
        rf"S_1 = {tex(S1)}, \qquad S_2 = {tex(S2)}",
    )
    lab.working(
        "The scatter within the classes is $S_w$, and the scatter between them is $S_b$.",
        r"S_w = S_1 + S_2, \qquad S_b = (m_1 - m_2)(m_1 - m_2)^\top",
        rf"S_w = {tex(fitted.within)}, \qquad S_b = {tex(fitted.between)}",
    )
    lab.working(
        r"The best direction $w$ starts from the difference of the means, and $S_w^{-1}$ turns it away from "
        "directions in which the classes are spread out.",
        r"w = S_w^{-1}(m_1 - m_2)",
        rf"w = {tex(fitted.within)}^{{-1}} {tex((m1 - m2)[:, None])} = {tex(fitted.direction[:, None])}",
    )
    lab.code(fisher, data=fitted.frame)


def turn(lab: Experiment) -> None:
    fitted = ask_fit(lab)
    angle = lab.slider("angle", "Angle of the axis (degrees)", 0, 180, 20)
    lab.preset("Turn to the best angle", angle=round(fitted.best_angle))
    result = lab.run(study.turn, fitted=fitted, angle=angle)
    along = result.along
    lab.chart(
        plane(fitted.sample, *projections(fitted, along), alt=f"Each sample projected on an axis at {angle} degrees."),
        charts.plot(
            charts.line(result.angles, result.criteria),
            charts.rules(x=fitted.best_angle, name="Fisher's angle"),
            charts.points(angle, along.criterion, size=150, opacity=1, name="Your angle"),
            x=Axis("Angle of the axis (degrees)", (0, 180), ticks=range(0, 181, 30)),
            y=Axis("Criterion J", zero=True),
            alt=f"Fisher's criterion against the angle. It peaks at {fitted.best_angle:.0f} degrees.",
        ),
    )
    lab.finding(
        f"At {angle}° the criterion is {number(along.criterion, 3)}, which is {percent(result.share, 0)} of its "
        f"peak at {fitted.best_angle:.1f}°.",
        to_try="find the angle that puts the two means furthest apart. Is it the best?",
    )
    lab.chart(histograms(fitted, along, height=220))
    notes(lab, fitted)
    m1, m2 = along.means
    lab.working(
        r"Project each sample $x$ on the direction $w$, to get $y = w \cdot x$. The criterion $J$ is large when the "
        r"classes' projected means $\tilde m$ are far apart and their scatters $\tilde s^2 = \sum (y - \tilde m)^2$ "
        "are small. The matrices $S_b$ and $S_w$ hold the scatter between and within the classes before projecting.",
        r"J(w) = \frac{(\tilde m_1 - \tilde m_2)^2}{\tilde s_1^2 + \tilde s_2^2} = \frac{w^\top S_b\,w}{w^\top S_w\,w}",
        rf"w = {tex(along.w)}, \qquad J(w) = \frac{{({tex(m1)} - {term(m2)})^2}}{{{tex(along.within)}}} = "
        + tex(along.criterion),
    )
    lab.code(study.Fit, study.project, data=fitted.frame)


def thresholds(lab: Experiment) -> None:
    fitted = ask_fit(lab, "many")
    sample, (n1, n2) = fitted.sample, fitted.sizes
    share = min(0.99, max(0.01, round(n1 / (n1 + n2), 2)))
    prior = lab.slider("prior", f"Prior of class {sample.present[0]}", 0.01, 0.99, share, 0.01)
    result = lab.run(study.cut, fitted=fitted, threshold="prior", prior=prior)
    cuts, names = result.cuts, list(NAMES.values())
    looks: list[dict[str, Any]] = [{"series": name, "dashed": False} for name in names[:2]]
    looks.append({"name": names[2], "dashed": True})
    lab.chart(
        plane(
            sample,
            dots(sample, 0.6),
            *(boundary(sample, cut.weights, **look) for look, cut in zip(looks, cuts, strict=True)),
            also=LINES,
            alt="Three parallel boundaries between the classes, one for each threshold.",
        ),
        histograms(
            fitted,
            result.along,
            *(charts.rules(cut.threshold, width=2.2, **look) for look, cut in zip(looks, cuts, strict=True)),
        ),
    )
    midpoint, weighted, corrected = (sum(cut.missed) for cut in cuts)
    lab.finding(
        f"The midpoint gets {count(midpoint, 'sample')} wrong, the size-weighted mean {weighted} and the "
        f"prior-corrected threshold {corrected}. "
        + (
            "With equal priors, the correction is 0."
            if prior == 0.5
            else f"The correction gives more room to the likelier class, {sample.present[prior < 0.5]}."
        ),
        to_try="move the prior to 0.5, then to 0.99. Which threshold moves, and which class gains room?",
    )
    lab.table(
        {
            "Threshold": names,
            "y₀": [cut.threshold for cut in cuts],
            **{f"Missed of {name}": [cut.missed[i] for cut in cuts] for i, name in enumerate(sample.present)},
            "Error at these priors": [cut.expected_error for cut in cuts],
        },
        formats={"Error at these priors": ".1%"},
    )
    notes(lab, fitted)
    m1, m2 = result.along.means
    lab.working(
        rf"Decide for $\omega_1$ ({sample.present[0]}) when a sample's projection on Fisher's direction $w$, "
        r"$y = w \cdot x$, is above a threshold $y_0$. The simplest lies midway between the two classes' projected "
        r"means $\tilde m$.",
        r"y_0 = \frac{\tilde m_1 + \tilde m_2}{2}",
        rf"y_0 = \frac{{{tex(m1)} + {term(m2)}}}{{2}} = {tex(cuts[0].threshold)}",
    )
    lab.working(
        "Weighting by the class sizes $n_i$ gives the mean of all projections. If one class is larger, the threshold "
        "moves towards it, and so takes room away from it.",
        r"y_0 = \frac{n_1 \tilde m_1 + n_2 \tilde m_2}{n_1 + n_2}",
        rf"y_0 = \frac{{{n1} \times {term(m1)} + {n2} \times {term(m2)}}}{{{n1 + n2}}} = {tex(cuts[1].threshold)}",
    )
    lab.working(
        "The last threshold is Bayes' rule for normal classes that share a covariance, so long as $w$ is not rescaled "
        r"after “Best direction” has worked it out. Mind the minus sign: a larger prior $P(\omega_1)$ must lower the "
        "threshold.",
        r"y_0 = \frac{\tilde m_1 + \tilde m_2}{2} - \frac{\ln\,(P(\omega_1) / P(\omega_2))}{n_1 + n_2 - 2}",
        rf"y_0 = {tex(cuts[0].threshold)} - \frac{{\ln\,({tex(prior)} / {tex(1 - prior)})}}{{{fitted.freedom}}} = "
        + tex(cuts[2].threshold),
    )
    lab.code(fisher, data=fitted.frame)


def classify(lab: Experiment) -> None:
    fitted = ask_fit(lab, keep_units=True)
    sample, kind, point, seed = fitted.sample, lab.choice("threshold", "Threshold", NAMES), None, 0
    if lab.choice("new", "New points", {"typed": "Type one", "drawn": "Ten at random"}) == "typed":
        with lab.side_by_side():
            x1, x2 = (
                lab.number(id, axis, -1e4, 1e4, round(start, 1), 0.1)
                for id, axis, start in zip(("x1", "x2"), sample.axes, fitted.means.mean(axis=0) + 0.3, strict=True)
            )
        point = (x1, x2)
    else:
        seed = lab.seed()
    cuts = lab.run(study.cut, fitted=fitted, threshold=kind)
    result = lab.run(study.classify, fitted=fitted, cuts=cuts, point=point, seed=seed)
    (x, y), threshold, value = result.X.T, cuts.chosen.threshold, result.values[0]
    lab.chart(
        plane(
            sample,
            charts.regions(cuts.regions),
            dots(sample, 0.4),
            boundary(sample, cuts.chosen.weights, dashed=True, name="Boundary"),
            charts.points(x, y, result.decided, size=130, opacity=1),
            charts.rings(x, y, "New", size=450),
            alt="The new points among the training samples, each marked with the class decided for it.",
        )
    )
    lab.finding(
        f"The point ({number(x[0])}, {number(y[0])}) projects to {number(value)}, which is "
        f"{'above' if value > threshold else 'not above'} the threshold {number(threshold)}: class {result.decided[0]}."
        + ("" if result.in_view else " It lies outside the range of the training samples."),
        to_try="find a point whose class depends on the threshold that you choose.",
    )
    lab.table({sample.axes[0]: x, sample.axes[1]: y, "Projection": result.values, "Decision": result.decided})
    notes(lab, fitted)
    w1, w2 = fitted.direction
    lab.working(
        f"Project the point $x$ on Fisher's direction $w$, and say {sample.present[0]} above the threshold $y_0$.",
        r"y = w_1 x_1 + w_2 x_2 > y_0",
        rf"y = {tex(w1)} \times {term(x[0])} + {term(w2)} \times {term(y[0])} = {tex(value)}",
        f"y_0 = {tex(threshold)}",
    )
    lab.code(fisher, data=fitted.frame)


def several(lab: Experiment) -> None:
    name = lab.choice("dataset", "Data", {name: CATALOGUE[name].title for name in ("iris", "wine")}, "wine")
    standardise, data = lab.toggle("standardise", "Standardise the features", True), labelled(name)
    with lab.more("Features"):
        titles = {feature: feature_title(name, feature) for feature in data.features}
        features = lab.several(f"{name}_features", "Features to use", titles, data.features, least=2)
    result = lab.run(study.compare_with_pca, dataset=name, features=features, standardise=standardise)
    lab.chart(
        *(
            charts.plot(
                charts.points(view.scores[:, 0], view.scores[:, 1], result.y, size=35),
                charts.rings(view.scores[view.wrong, 0], view.scores[view.wrong, 1], "Nearer another mean", size=120),
                x=f"{axis} 1",
                y=f"{axis} 2",
                classes=data.classes,
                equal=True,
                title=title,
                alt=f"{title}. {view.errors} samples lie nearer the mean of another class.",
            )
            for title, axis, view in (
                ("Fisher: uses the labels", "Discriminant", result.fisher),
                ("PCA: ignores the labels", "Principal component", result.pca),
            )
        )
    )
    lab.finding(
        f"Of {len(result.y)} samples, the nearest class mean gets {result.fisher.errors} wrong in Fisher's plane and "
        f"{result.pca.errors} in PCA's. These are the training samples, so expect more mistakes on new ones.",
        to_try="stop standardising the wines. Which picture changes, and why?",
    )
    axes = {"Discriminant": result.fisher.axes, "Component": result.pca.axes}
    weights = {f"{kind} {i}": u for kind, both in axes.items() for i, u in enumerate(both, 1)}
    lab.table({"Feature": [titles[feature] for feature in features], **weights}, "The axes", {"*": ".4f"})
    lab.caption(credit(name))
    lab.working(
        r"With $k$ classes, $S_w$ is the sum of their scatter matrices, and $S_b$ is the scatter of their means $m_i$ "
        r"about the overall mean $m$, weighted by their sizes $n_i$."
        r" The axes are the eigenvectors $u$, each with Fisher's criterion as its eigenvalue "
        r"$\lambda$. At most $k - 1$ are above 0, so three classes give a plane.",
        r"S_b = \sum_i n_i\,(m_i - m)(m_i - m)^\top, \qquad S_b\,u = \lambda\,S_w\,u",
        rf"\lambda = {tex(result.eigenvalues)}, \qquad \lambda \,/ \sum \lambda = {tex(result.shares)}",
    )
    lab.working(
        r"PCA takes the eigenvectors of the covariance $\Sigma$ of all samples. It keeps the most variance, whether "
        "or not that parts the classes, and so depends on the features' units.",
        r"\Sigma\,u = \lambda\,u",
        rf"\lambda \,/ \sum \lambda = {tex(result.variance_shares)}",
    )
    lab.code(fisher, data=result.frame)


topic(
    "fisher",
    "To describe each sample by one number, along which direction should it be measured? Fisher's answer "
    "pushes the class means apart while keeping each class tight.",
    "Simulated points, columns of a bundled dataset, or points that you click in.",
    {
        "direction": ("Best direction", best_direction),
        "turn": ("Turn it yourself", turn),
        "thresholds": ("Three thresholds", thresholds),
        "classify": ("New points", classify),
        "several": ("Several classes", several),
    },
)
