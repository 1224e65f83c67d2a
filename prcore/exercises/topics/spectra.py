"""Naming the oil: the centres and the covariance matrix, then the Mahalanobis distance."""

import numpy as np

from prcore import charts
from prcore.datasets import CATALOGUE
from prcore.density.gaussian import ellipse
from prcore.display.blocks import Chart
from prcore.evaluate.metrics import confusion_matrix
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.studies.spectra.collection import OILS, mayonnaise
from prcore.studies.spectra.components import centre_distances, centres_and_covariance, find_components
from prcore.studies.spectra.preparing import Preparation
from prcore.text.messages import msg, sentences
from prcore.validation import Array

ORIGIN = CATALOGUE["mayonnaise"].origin
DRAWN = [1, 4]  # components 2 and 5, which separate the oils best
COMPONENTS = 10


def scores_and_oils(rng: np.random.Generator, k: int = 3) -> Arguments:
    codes = rng.permutation(np.repeat([0, 1, 2], [12, 7, 5]))
    centres = 3 * rng.normal(size=(3, k))
    return centres[codes] + rng.normal(size=(len(codes), k)) @ (np.eye(k) + 0.6), codes


def ellipses_of_oils() -> Scene:
    data = mayonnaise()
    scores = find_components(data, Preparation()).scores[data.training][:, DRAWN]
    codes = data.codes[data.training]

    def draw(answer: tuple[Array, Array], title: str) -> Chart:
        centres, covariance = answer
        curves = []
        for oil, centre in zip(OILS, centres, strict=True):
            x, y = ellipse(centre, covariance, radius=1).T
            curves.append(charts.line(x, y, oil))
        return charts.plot(
            charts.points(scores[:, 0], scores[:, 1], [OILS[code] for code in codes], size=25, opacity=0.5),
            *curves,
            x=msg("Component {j}", j=DRAWN[0] + 1),
            y=msg("Component {j}", j=DRAWN[1] + 1),
            classes=OILS,
            alt=msg("The scores of the training spectra, with an ellipse around the centre of each oil."),
            title=title,
        )

    meaning = msg("Each ellipse is at the Mahalanobis distance 1 from an oil's centre.")
    return Scene((scores, codes, "pooled"), draw, sentences(ORIGIN, meaning))


def pooled_over(lost: int, scores: Array, codes: Array, distance: str) -> tuple[Array, Array]:
    """With the within-class scatter divided by n − lost."""
    centres, covariance = centres_and_covariance(scores, codes, distance)
    if distance != "pooled":
        return centres, covariance
    return centres, covariance * (len(scores) - len(centres)) / (len(scores) - lost)


def about_the_grand_mean(scores: Array, codes: Array, distance: str) -> tuple[Array, Array]:
    centres, _ = centres_and_covariance(scores, codes, distance)
    spread = scores - scores.mean(axis=0)
    return centres, spread.T @ spread / (len(scores) - len(centres))


COVARIANCE = Exercise(
    id="covariance",
    title=msg("The centres and the covariance"),
    step=centres_and_covariance,
    task=msg(
        r"The centre $\mu_i$ of an oil is the mean of its scores $y$. Return the $c$ centres, and a matrix $\Sigma$. "
        r"""If `distance` is `"pooled"`, then $\Sigma = \frac{1}{n - c} \sum (y - \mu_i)(y - \mu_i)^\top$, where """
        r"""each spectrum is measured from its own oil's centre. If it is `"euclidean"`, $\Sigma$ is the identity """
        "matrix. The tests use only these two."
    ),
    hints=(
        msg("`c` is `codes.max() + 1`, and `scores[codes == i]` holds the rows of oil `i`."),
        msg("`centres[codes]` has each spectrum's own centre in its row. Subtract it from `scores` to get `A`."),
        msg("`A.T @ A` adds up all the products, and `np.eye(k)` is the identity matrix."),
    ),
    by_hand=(np.array([[0.0, 0.0], [2.0, 2.0], [7.0, 0.0], [7.0, 4.0]]), np.array([0, 0, 1, 1]), "pooled"),
    larger=lambda rng: (*scores_and_oils(rng), "pooled"),
    edges={
        msg("The Euclidean distance"): (*scores_and_oils(np.random.default_rng(0)), "euclidean"),
        msg("One component"): (*scores_and_oils(np.random.default_rng(0), k=1), "pooled"),
    },
    mistakes=(
        Mistake("n", msg("Divide by $n - c$, not by $n$."), lambda *arguments: pooled_over(0, *arguments)),
        Mistake(
            "n_minus_1",
            msg("Divide by $n - c$, not by $n - 1$: you have estimated $c$ centres."),
            lambda *arguments: pooled_over(1, *arguments),
        ),
        Mistake("one_mean", msg("Subtract each spectrum's own centre, not the mean of all."), about_the_grand_mean),
    ),
    make_scene=ellipses_of_oils,
)


def scores_centres_and_covariance(rng: np.random.Generator, k: int = 4, n: int = 10) -> Arguments:
    scores, codes = scores_and_oils(rng, k)
    return scores[:n], *centres_and_covariance(scores, codes, "pooled")


def oils_of_the_test_spectra() -> Scene:
    data = mayonnaise()
    scores = find_components(data, Preparation()).scores[:, :COMPONENTS]
    centres, covariance = centres_and_covariance(scores[data.training], data.codes[data.training], "pooled")

    def draw(distances: Array, title: str) -> Chart:
        counts = confusion_matrix(data.codes[~data.training], distances.argmin(axis=1), range(len(OILS)))
        return charts.confusion(counts, OILS, title)

    meaning = msg("Each test spectrum goes to the nearest centre, by {k} components.", k=COMPONENTS)
    return Scene((scores[~data.training], centres, covariance), draw, sentences(ORIGIN, meaning))


MAHALANOBIS = Exercise(
    id="mahalanobis",
    title=msg("The Mahalanobis distance"),
    step=centre_distances,
    task=msg(
        r"Return the distance $D = \sqrt{(y - \mu)^\top \Sigma^{-1} (y - \mu)}$ from the scores $y$ of each spectrum "
        r"to each centre $\mu$, with a row for each spectrum and a column for each centre."
    ),
    hints=(
        msg(r"`np.linalg.inv(covariance)` gives $\Sigma^{-1}$. You need it only once."),
        msg("For one spectrum and one centre, let `v = y - mu`. Then `v @ inverse @ v` is $D^2$."),
    ),
    by_hand=(np.array([[6.0, 2.0]]), np.array([[0.0, 0.0], [2.0, 2.0]]), np.array([[4.0, 0.0], [0.0, 0.25]])),
    larger=scores_centres_and_covariance,
    edges={
        msg("One component"): scores_centres_and_covariance(np.random.default_rng(0), k=1),
        msg("One spectrum"): scores_centres_and_covariance(np.random.default_rng(0), n=1),
    },
    mistakes=(
        Mistake(
            "squared",
            msg("This is $D^2$. Take its square root."),
            lambda scores, centres, covariance: centre_distances(scores, centres, covariance) ** 2,
        ),
        Mistake(
            "not_inverted",
            msg(r"Multiply by the inverse of $\Sigma$, so that a direction of large variance counts for less."),
            lambda scores, centres, covariance: centre_distances(scores, centres, np.linalg.inv(covariance)),
        ),
        Mistake(
            "diagonal",
            msg(r"Use all of $\Sigma$. Its diagonal alone leaves out how the scores vary together."),
            lambda scores, centres, covariance: centre_distances(scores, centres, np.diag(np.diag(covariance))),
        ),
    ),
    make_scene=oils_of_the_test_spectra,
)

EXERCISES = (COVARIANCE, MAHALANOBIS)
