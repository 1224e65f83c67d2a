"""Practice on normal densities and the maximum a posteriori rule."""

import numpy as np

from prcore.classify.bayes_rule import posteriors
from prcore.density import gaussian
from prcore.notation import term, tex
from prcore.practice.question import Draw, Question, titled
from prcore.studies.iris import FEATURES, SPECIES, explain, train
from prcore.studies.measurements import bundled_measurements
from prcore.text.messages import msg, sentences

_PETALS = FEATURES[2:]


@titled(msg("A Mahalanobis distance"))
def mahalanobis_distance(draw: Draw) -> Question | None:
    trained = train(bundled_measurements("iris"), SPECIES, _PETALS, n=50)
    which = draw.integer(1, 2)
    mean = trained.means[which].round(2)
    covariance = trained.covariances[which].round(3)
    x = np.array([draw.number(4.0, 5.8, 0.1), draw.number(1.2, 2.2, 0.1)])
    gap = x - mean
    squared = gaussian.mahalanobis_squared(x[None], mean, gaussian.whitening(covariance))[0]
    if squared < 0.5:
        return None
    return Question(
        msg(
            r"The petals of {species} have the mean $\mu = {mean}$ and the covariance $\Sigma = {covariance}$. "
            "What is the squared Mahalanobis distance $D^2$ of the petal $x = {x}$?",
            species=SPECIES[which],
            mean=tex(mean),
            covariance=tex(covariance),
            x=tex(x),
        ),
        squared,
        msg(
            r"$x - \mu = {gap}$ and $\Sigma^{{-1}} = {inverse}$, so "
            r"$D^2 = (x - \mu)^\top \Sigma^{{-1}} (x - \mu) = {squared}$.",
            gap=tex(gap),
            inverse=tex(np.linalg.inv(covariance)),
            squared=tex(squared),
        ),
        mistakes=[
            (gap @ gap, msg("That is the squared Euclidean distance. Include the inverse of the covariance.")),
            (gap @ covariance @ gap, msg("Use the inverse of the covariance, not the covariance itself.")),
            ((gap**2 / np.diag(covariance)).sum(), msg("You left out the correlation. Invert the whole matrix.")),
            (np.sqrt(squared), msg("That is $D$. The question asks for its square.")),
        ],
    )


@titled(msg("A posterior from the discriminants"))
def posterior_from_terms(draw: Draw) -> Question | None:
    prior = draw.pick((0.2, 0.3, 0.4, 0.6, 0.7, 0.8))
    petal = (draw.number(4.6, 5.2, 0.1), draw.number(1.5, 1.8, 0.1))
    trained = train(bundled_measurements("iris"), SPECIES[1:], _PETALS, n=50, priors=(prior, 1 - prior))
    terms = explain(trained, petal)
    squared = terms.squared_distances.round(2)
    determinants = terms.log_determinants.round(2)
    g = -squared / 2 - determinants / 2 + terms.log_priors
    answer, no_priors, no_determinants = posteriors(np.array([g, g - terms.log_priors, g + determinants / 2]))[:, 0]
    if not 0.1 < answer < 0.9:
        return None
    return Question(
        msg(
            r"For one flower, versicolor has $D^2 = {squared1}$ and $\ln|\Sigma| = {determinant1}$. Virginica has "
            r"$D^2 = {squared2}$ and $\ln|\Sigma| = {determinant2}$. Their priors are {prior1} and {prior2}. What is "
            "P(versicolor | x)?",
            squared1=tex(squared[0]),
            determinant1=tex(determinants[0]),
            squared2=tex(squared[1]),
            determinant2=tex(determinants[1]),
            prior1=prior,
            prior2=f"{1 - prior:.1f}",
        ),
        answer,
        msg(
            r"Leave out the constant that both classes share. Then $g = -\tfrac12 D^2 - \tfrac12 \ln|\Sigma| + "
            r"\ln P(\omega)$ is ${g1}$ for versicolor and ${g2}$ for virginica. The posterior is ${working}$.",
            g1=tex(g[0]),
            g2=tex(g[1]),
            working=rf"1 / (1 + \exp({tex(g[1])} - {term(g[0])})) = {tex(answer)}",
        ),
        mistakes=[
            (no_priors, msg(r"You left out the priors. Add $\ln P(\omega)$ to each discriminant.")),
            (no_determinants, msg(r"The covariances differ, so $\ln|\Sigma|$ does not cancel.")),
            (1 - answer, msg("That is P(virginica | x).")),
        ],
    )


@titled(msg("The number of parameters"))
def numbers_to_estimate(draw: Draw) -> Question:
    c = draw.integer(2, 5)
    d = draw.integer(3, 9)
    if draw.pick(("full", "pooled")) == "full":
        given = msg("A classifier has {c} classes and {d} features, and uses full covariance.", c=c, d=d)
        matrices, other_matrices = c, 1
        how_many = msg("Each class has its own matrix.")
    else:
        given = msg("A classifier has {c} classes and {d} features, and uses pooled covariance.", c=c, d=d)
        matrices, other_matrices = 1, c
        how_many = msg("All classes share one matrix.")
    entries = d * (d + 1) // 2
    total = c * d + matrices * entries
    return Question(
        sentences(given, msg("How many different numbers must it estimate for its means and covariances together?")),
        total,
        sentences(
            msg(
                r"The means need ${c} \times {d}$ numbers. A covariance matrix is symmetric, so it needs "
                "$d(d + 1)/2 = {entries}$.",
                c=c,
                d=d,
                entries=entries,
            ),
            how_many,
            msg("The total is ${working}$.", working=f"{c * d} + {matrices * entries} = {total}"),
        ),
        mistakes=[
            (c * d + matrices * d * d, msg("A covariance matrix is symmetric, so count each pair of features once.")),
            (matrices * entries, msg("Count the means as well.")),
            (
                c * d + other_matrices * entries,
                msg("Full covariance has a matrix for each class. Pooled covariance has one for all classes."),
            ),
        ],
    )


@titled(msg("Monte Carlo runs for a smaller standard error"))
def runs_needed(draw: Draw) -> Question:
    runs = draw.pick((20, 50, 100, 200))
    factor = draw.integer(2, 5)
    wanted = draw.number(0.001, 0.004, 0.001)
    needed = runs * factor**2
    return Question(
        msg(
            "After {runs} Monte Carlo runs, the mean error rate has a standard error of {now:.3f}. How many runs in "
            "total would reduce the standard error to {wanted}?",
            runs=runs,
            now=factor * wanted,
            wanted=wanted,
        ),
        needed,
        msg(
            r"The standard error of $R$ runs is $s / \sqrt{{R}}$. Dividing it by {factor} takes ${factor}^2$ times "
            "as many runs: ${working}$.",
            factor=factor,
            working=rf"{factor**2} \times {runs} = {needed}",
        ),
        mistakes=[(runs * factor, msg("The standard error falls with the square root of the number of runs."))],
    )


QUESTIONS = (mahalanobis_distance, posterior_from_terms, numbers_to_estimate, runs_needed)
