"""Practice on normal densities and the maximum a posteriori rule."""

import numpy as np

from prcore.classify.bayes_rule import posteriors
from prcore.density import gaussian
from prcore.notation import term, tex
from prcore.practice.question import Draw, Question
from prcore.studies.iris import FEATURES, SPECIES, explain, train


def mahalanobis_distance(draw: Draw) -> Question | None:
    trained, which = train(features=FEATURES[2:], n=50), draw.integer(1, 2)
    mean, covariance = trained.means[which].round(2), trained.covariances[which].round(3)
    x = np.array([draw.number(4.0, 5.8, 0.1), draw.number(1.2, 2.2, 0.1)])
    gap = x - mean
    squared = gaussian.mahalanobis_squared(x[None], mean, gaussian.whitening(covariance))[0]
    if squared < 0.5:
        return None
    return Question(
        rf"The petals of {SPECIES[which]} have mean $\mu = {tex(mean)}$ and covariance $\Sigma = {tex(covariance)}$. "
        f"What is the squared Mahalanobis distance $D^2$ of the petal $x = {tex(x)}$?",
        squared,
        rf"$x - \mu = {tex(gap)}$ and $\Sigma^{{-1}} = {tex(np.linalg.inv(covariance))}$, so "
        rf"$D^2 = (x - \mu)^\top \Sigma^{{-1}} (x - \mu) = {tex(squared)}$.",
        mistakes=[
            (gap @ gap, "That is the squared Euclidean distance. Put the inverse covariance in between."),
            (gap @ covariance @ gap, "Use the inverse of the covariance, not the covariance itself."),
            ((gap**2 / np.diag(covariance)).sum(), "You left out the correlation: invert the whole matrix."),
            (np.sqrt(squared), "That is $D$. The question asks for its square."),
        ],
    )


def posterior_from_terms(draw: Draw) -> Question | None:
    prior = draw.pick((0.2, 0.3, 0.4, 0.6, 0.7, 0.8))
    trained = train(SPECIES[1:], FEATURES[2:], n=50, priors=(prior, 1 - prior))
    terms = explain(trained, (draw.number(4.6, 5.2, 0.1), draw.number(1.5, 1.8, 0.1)))
    squared, determinants = terms.squared_distances.round(2), terms.log_determinants.round(2)
    g = -squared / 2 - determinants / 2 + terms.log_priors
    answer, no_priors, no_determinants = posteriors(np.array([g, g - terms.log_priors, g + determinants / 2]))[:, 0]
    if not 0.1 < answer < 0.9:
        return None
    return Question(
        rf"For one flower, versicolor has $D^2 = {tex(squared[0])}$ and $\ln|\Sigma| = {tex(determinants[0])}$. "
        rf"Virginica has $D^2 = {tex(squared[1])}$ and $\ln|\Sigma| = {tex(determinants[1])}$. Their priors are "
        f"{prior} and {1 - prior:.1f}. What is P(versicolor | x)?",
        answer,
        r"Without the constant that both share, $g = -\tfrac12 D^2 - \tfrac12 \ln|\Sigma| + \ln P(\omega)$ is "
        rf"${tex(g[0])}$ and ${tex(g[1])}$. "
        rf"The posterior is $1 / (1 + \exp({tex(g[1])} - {term(g[0])})) = {tex(answer)}$.",
        mistakes=[
            (no_priors, r"You left out the priors: add $\ln P(\omega)$ to each discriminant."),
            (no_determinants, r"The covariances differ, so $\ln|\Sigma|$ does not cancel."),
            (1 - answer, "That is P(virginica | x)."),
        ],
    )


def numbers_to_estimate(draw: Draw) -> Question:
    k, d, kind = draw.integer(2, 5), draw.integer(3, 9), draw.pick(("full", "pooled"))
    matrices, entries = k if kind == "full" else 1, d * (d + 1) // 2
    return Question(
        f"A classifier has {k} species, {d} features and {kind} covariance. How many different numbers must it "
        "estimate for its means and covariances together?",
        k * d + matrices * entries,
        rf"The means take ${k} \times {d}$ numbers. A covariance is symmetric, so it takes $d(d + 1)/2 = {entries}$, "
        rf"and there {'are ' + str(k) if matrices > 1 else 'is one'}: ${k * d} + {matrices * entries} = "
        f"{k * d + matrices * entries}$.",
        mistakes=[
            (k * d + matrices * d * d, "A covariance is symmetric: count each pair of features once."),
            (matrices * entries, "Count the means as well."),
            (k * d + (k + 1 - matrices) * entries, "Full means a covariance for each species; pooled, one for all."),
        ],
    )


def runs_needed(draw: Draw) -> Question:
    runs, factor, wanted = draw.pick((20, 50, 100, 200)), draw.integer(2, 5), draw.number(0.001, 0.004, 0.001)
    return Question(
        f"After {runs} Monte Carlo runs, a mean error has a standard error of {factor * wanted:.3f}. How many runs "
        f"in all would bring that down to {wanted}?",
        runs * factor**2,
        rf"The standard error is $s / \sqrt{{R}}$. Dividing it by {factor} takes ${factor}^2$ times the runs: "
        rf"${factor**2} \times {runs} = {runs * factor**2}$.",
        mistakes=[(runs * factor, "The standard error falls with the square root of the number of runs.")],
    )


QUESTIONS = (mahalanobis_distance, posterior_from_terms, numbers_to_estimate, runs_needed)
