"""The working of the eigenfaces page: each formula, and then the reader's numbers in it."""

from prcore.notation import term, tex
from prcore.studies.eigenfaces.face_space import FaceSpace, Matches, Projection, Rebuilt, Recognition, Swing
from prcore.studies.eigenfaces.two_people import TwoPeople
from prcore.studies.faces import PIXELS
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment
from ui.parts.faces import SCORES
from ui.parts.formulas import first_terms


def eigenface(lab: Experiment, space: FaceSpace, result: Swing) -> None:
    j = result.j
    lab.working(
        msg(
            r"A picture $x$ is a list of $d = 10{,}304$ grey levels. Subtract the mean face $\mu$ from each of the "
            r"$n$ training shots, and make them the rows of $A$. An eigenface $u$ is an eigenvector of their "
            r"covariance matrix $\Sigma$, and its eigenvalue $\lambda$ is their variance along it."
        ),
        r"\Sigma = \frac{A^\top A}{n - 1}, \qquad \Sigma u_j = \lambda_j u_j",
        rf"\lambda_{{{j}}} = {tex(result.eigenvalue)}, \qquad \frac{{\lambda_{{{j}}}}}{{\sum_i \lambda_i}} = "
        rf"\frac{{{tex(result.eigenvalue)}}}{{{tex(space.eigenvalues.sum())}}} = {tex(result.share)}",
    )
    lab.working(
        msg("The second row of pictures adds $t$ standard deviations of one eigenface to the mean."),
        r"x = \mu + t \sqrt{\lambda_j}\, u_j",
        rf"x = \mu + t \times {tex(result.spread)} \times u_{{{j}}}",
    )


def rebuilding(lab: Experiment, face: Projection, result: Rebuilt) -> None:
    first_scores = face.scores[: min(result.k, 3)]
    terms = [rf"{term(score)}\,u_{j}" for j, score in enumerate(first_scores, 1)]
    lab.working(
        msg(
            r"The score $y_j$ says how much of eigenface $u_j$ there is in the picture $x$, after the mean face $\mu$ "
            r"is subtracted. Adding the first $k$ back gives the rebuilt face $\hat x$."
        ),
        r"y_j = u_j^\top (x - \mu), \qquad \hat x = \mu + \sum_{j=1}^{k} y_j u_j",
        rf"\hat x = \mu + {first_terms(terms, result.k)}",
    )
    lab.working(
        msg("The error is the root mean square of what is missing, over the $d$ pixels."),
        r"e = \frac{\lVert x - \hat x \rVert}{\sqrt{d}}",
        rf"e = \frac{{{tex(result.distance)}}}{{\sqrt{{{tex(PIXELS)}}}}} = {result.error:.1f}",
    )


def matching(lab: Experiment, space: FaceSpace, face: Projection, result: Matches, k: int) -> None:
    nearest = space.scores_of(result.rows[0])
    terms = [f"({tex(face.scores[j])} - {term(nearest[j])})^2" for j in range(min(k, 2))]
    lab.working(
        sentences(
            SCORES,
            msg("This picture has the scores $y_j$, and a training shot has $z_j$. The smallest distance $D$ wins."),
        ),
        r"D = \sqrt{\sum_{j=1}^{k} (y_j - z_j)^2}",
        rf"D = \sqrt{{{first_terms(terms, k)}}} = {tex(result.distances[0])}",
    )


def accuracy(lab: Experiment, result: Recognition) -> None:
    def share(correct: int) -> str:
        return rf"\frac{{{correct}}}{{{result.tested}}} = {tex(correct / result.tested)}"

    lab.working(
        sentences(
            SCORES,
            msg(
                "A test shot has the scores $y_j$, and training shot $i$ has $z_{ij}$. The test shot takes the name "
                "of the nearest training shot. The eigenfaces were learned without the test shots."
            ),
        ),
        msg(
            r"\text{the nearest has the smallest } \sum_{j=1}^{k} (y_j - z_{ij})^2, \qquad "
            r"\text{accuracy} = \frac{\text{correct names}}{\text{test shots}}"
        ),
        msg(
            r"\text{{always giving a name: }} {always}, \qquad \text{{with the thresholds: }} {screened}",
            always=share(result.correct),
            screened=share(result.named),
        ),
    )


def gram_matrix(lab: Experiment, result: TwoPeople, k: int) -> None:
    lab.working(
        msg(
            r"The rows of $A$ are the four shots minus their mean. $A^\top A$ has 10,304 rows, but the Gram matrix "
            r"$AA^\top$ has only four, and it has the same eigenvalues $s$, apart from zeros. The variances along the "
            r"eigenfaces are $\lambda = s / (n - 1)$, with $n = 4$."
        ),
        r"AA^\top v = s v",
        rf"AA^\top = 10^6 \times {tex(result.gram / 1e6, 3)}, \qquad "
        rf"s = 10^6 \times {tex(result.eigenvalues / 1e6, 3)}",
    )
    recipes = []
    for j in range(k):
        mixture = " + ".join(f"{term(v, 3)} a_{i}" for i, v in enumerate(result.mix[j], 1))
        recipes.append(rf"u_{j + 1} = \frac{{{mixture}}}{{\sqrt{{{tex(result.eigenvalues[j])}}}}}")
    lab.working(
        msg(
            "Each eigenvector $v$ says how to mix the four rows $a_i$ into an eigenface $u$. The rows add up to "
            "zero, so there is no fourth eigenface."
        ),
        r"u = \frac{A^\top v}{\sqrt{s}}",
        *recipes,
    )
