"""The Gaussian discriminant: for one class, and then for them all."""

from dataclasses import replace

import numpy as np

from prcore import charts
from prcore.classify.gaussian_bayes import GaussianBayes, discriminant, discriminants
from prcore.display.blocks import Chart
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.exercises.grids import Cells
from prcore.figures.plane import plane
from prcore.figures.straight_lines import dots
from prcore.studies.contours import finer
from prcore.studies.two_features import Columns
from prcore.text.messages import msg, sentences
from prcore.validation import Array

FLOWERS = Columns("iris", "petal_length", "petal_width")


def normals(rng: np.random.Generator, n: int = 20, d: int = 4, c: int = 3) -> Arguments:
    roots = rng.normal(size=(c, d, d))
    return rng.normal(size=(n, d)), rng.normal(size=(c, d)), roots @ roots.mT + np.eye(d), rng.dirichlet(np.ones(c))


def one_normal(rng: np.random.Generator, n: int = 20, d: int = 4) -> Arguments:
    X, means, covariances, priors = normals(rng, n, d)
    return X, means[0], covariances[0], float(priors[0])


def density_of_versicolor() -> Scene:
    sample = replace(FLOWERS.load(), equal=False)
    model = GaussianBayes().fit(sample.X, sample.y)
    cells = Cells(sample.window, equal=False)
    arguments = (cells.points, model.means_[1], model.covariances_[1], float(model.priors_[1]))
    peak = discriminant(*arguments).max()

    def draw(g: Array, title: str) -> Chart:
        height = (g - peak + 8).clip(0, 8)
        return plane(
            sample,
            charts.shading(finer(cells.grid(height)), top=8, colours=(0, 1)),
            dots(sample, 0.6),
            alt=msg("The flowers, with deeper shading where versicolor's discriminant is larger."),
            title=title,
        )

    return Scene(arguments, draw, sample.origin)


def without_prior(X: Array, mean: Array, covariance: Array, prior: float) -> Array:
    return discriminant(X, mean, covariance, 1.0)


def without_determinant(X: Array, mean: Array, covariance: Array, prior: float) -> Array:
    return discriminant(X, mean, covariance, prior) + np.log(np.linalg.det(covariance)) / 2


def without_constant(X: Array, mean: Array, covariance: Array, prior: float) -> Array:
    return discriminant(X, mean, covariance, prior) + len(mean) / 2 * np.log(2 * np.pi)


def without_inverse(X: Array, mean: Array, covariance: Array, prior: float) -> Array:
    return discriminant(X, mean, np.linalg.inv(covariance), prior) - np.log(np.linalg.det(covariance))


NO_PRIOR = msg(r"Add $\ln P(\omega)$, the logarithm of the prior.")

ONE_CLASS = Exercise(
    id="discriminant",
    title=msg("One class's discriminant"),
    step=discriminant,
    task=msg(
        r"For every sample $x$, return $g(x) = -\tfrac12 D^2 - \tfrac12 \ln|\Sigma| - \tfrac{d}{2}\ln 2\pi + "
        r"\ln P(\omega)$. Here $D^2 = (x - \mu)^\top \Sigma^{-1} (x - \mu)$ is the squared Mahalanobis distance, and "
        "$d$ is the number of features."
    ),
    hints=(
        msg(r"`np.linalg.inv` gives $\Sigma^{-1}$, and `np.linalg.det` gives $|\Sigma|$. Only $D^2$ depends on $x$."),
        msg("For one sample, with `v = x - mean`, $D^2$ is `v @ inverse @ v`. A loop over the samples is fine."),
    ),
    by_hand=(np.array([[1.0, 2.0], [3.0, 2.0], [1.0, 5.0]]), np.array([1.0, 2.0]), np.diag([4.0, 1.0]), 0.25),
    larger=one_normal,
    edges={
        msg("One feature"): one_normal(np.random.default_rng(0), n=4, d=1),
        msg("One sample"): one_normal(np.random.default_rng(0), n=1),
    },
    mistakes=(
        Mistake("no_prior", NO_PRIOR, without_prior),
        Mistake("no_determinant", msg(r"Subtract $\tfrac12 \ln|\Sigma|$ too."), without_determinant),
        Mistake(
            "no_constant",
            msg(r"Subtract $\tfrac{d}{2}\ln 2\pi$ too. It changes no decision, but it makes $e^g$ a true density."),
            without_constant,
        ),
        Mistake("no_inverse", msg("The distance needs the **inverse** of the covariance."), without_inverse),
    ),
    make_scene=density_of_versicolor,
)


def regions_of_species() -> Scene:
    sample = replace(FLOWERS.load(), equal=False)
    model = GaussianBayes().fit(sample.X, sample.y)
    cells = Cells(sample.window, equal=False)

    def draw(g: Array, title: str) -> Chart:
        grids = [finer(cells.grid(column)) for column in g.T]
        winners = np.argmax([grid.values for grid in grids], axis=0)
        return plane(
            sample,
            charts.regions(replace(grids[0], values=winners)),
            dots(sample),
            alt=msg("The flowers, and the region in which each species has the largest discriminant."),
            title=title,
        )

    priors = np.array([0.08, 0.9, 0.02])
    origin = sentences(sample.origin, msg("The priors are 0.08, 0.9 and 0.02."))
    return Scene((cells.points, model.means_, model.covariances_, priors), draw, origin)


EVERY_CLASS = Exercise(
    id="regions",
    title=msg("Every class's discriminant"),
    step=discriminants,
    task=msg(
        r"Now work out $g_i(x)$ for every class $\omega_i$, each with its own mean $\mu_i$, covariance $\Sigma_i$ and "
        r"prior $P(\omega_i)$. Return a row for each sample and a column for each class. The figure gives each point "
        "to the class with the largest."
    ),
    hints=(
        msg("Paste your `discriminant` from the last exercise above this function, and call it once for each class."),
        msg("`np.column_stack` turns a list of arrays of shape `(n,)` into one of shape `(n, c)`."),
    ),
    by_hand=(
        np.array([[0.0], [1.0], [4.0]]),
        np.array([[0.0], [2.0]]),
        np.array([[[1.0]], [[4.0]]]),
        np.array([0.75, 0.25]),
    ),
    larger=normals,
    edges={msg("As many samples as classes"): normals(np.random.default_rng(0), n=3)},
    mistakes=(
        Mistake(
            "no_prior",
            NO_PRIOR,
            lambda X, means, covariances, priors: discriminants(X, means, covariances, np.ones_like(priors)),
        ),
        Mistake(
            "one_covariance",
            msg("Each class has a covariance of its own. You use the first one for them all."),
            lambda X, means, covariances, priors: discriminants(X, means, covariances[[0] * len(means)], priors),
        ),
    ),
    make_scene=regions_of_species,
)

EXERCISES = (ONE_CLASS, EVERY_CLASS)
