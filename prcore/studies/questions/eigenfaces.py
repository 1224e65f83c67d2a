"""Practice on eigenfaces, with pictures of four pixels."""

import numpy as np

from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features.dct import basis_pictures
from prcore.features.pca import PCA
from prcore.notation import tex
from prcore.practice.question import Draw, Question
from prcore.studies.eigenfaces import distances_from_face_space
from prcore.studies.eigenfaces_strangers import KINDS, Thresholds
from prcore.validation import Array

PATTERNS = basis_pictures(2).reshape(4, 4).round(9)  # unit vectors at right angles, every entry ±0.5


def _four_pixels(draw: Draw) -> Array:
    return np.array([10.0 * draw.integer(4, 20) for _ in range(4)])


def distance_from_face_space(draw: Draw) -> Question | None:
    x, mean, U = _four_pixels(draw), _four_pixels(draw), PATTERNS[draw.sample(range(4), 2)]
    scores = U @ (x - mean)
    whole, _, distance = distances_from_face_space(x - mean, scores)
    if distance < 5:
        return None
    return Question(
        rf"Pictures have four pixels. The mean face is $\mu = {tex(mean)}$, and the eigenfaces are $u_1 = {tex(U[0])}$ "
        rf"and $u_2 = {tex(U[1])}$. How far is the picture $x = {tex(x)}$ from face space?",
        distance,
        rf"$x - \mu = {tex(x - mean)}$ has the scores ${tex(scores)}$. What they miss has the length "
        rf"$\sqrt{{\lVert x - \mu \rVert^2 - y_1^2 - y_2^2}} = \sqrt{{{tex(whole**2)} - {tex(scores[0] ** 2)} - "
        rf"{tex(scores[1] ** 2)}}} = {tex(distance)}$.",
        mistakes=[
            (whole, "That is the distance from the mean face. Take away the part that the eigenfaces rebuild."),
            (np.hypot(*scores), "That is the length inside face space. You want the part that is left over."),
            (distances_from_face_space(x, U @ x)[-1], "Subtract the mean face first."),
        ],
    )


def how_many_eigenfaces(draw: Draw) -> Question:
    people, shots, side = draw.integer(3, 9), draw.integer(2, 5), draw.pick((8, 10, 12, 16))
    n = people * shots
    pictures = np.array([[draw.integer(0, 255) for _ in range(side * side)] for _ in range(n)])
    rank = PCA().fit(pictures).rank_
    return Question(
        f"A training set has {shots} shots each of {people} people. Every picture is {side} by {side} pixels. At most "
        "how many eigenfaces can have an eigenvalue above 0?",
        rank,
        f"The {n} pictures span at most {n} of the {side * side} directions. With the mean face taken away they add up "
        f"to zero, which removes one more and leaves {rank}.",
        mistakes=[
            (n, "Once the mean face is subtracted, any one picture follows from all the others."),
            (side * side, "That is the size of the covariance matrix, but most of its eigenvalues are 0."),
            (people - 1, "Eigenfaces never see the names: every shot counts."),
        ],
    )


def known_face_or_not(draw: Draw) -> Question | None:
    names = ("Person 1", "Person 2", "Person 3")
    known, new = np.split(np.array([[draw.integer(-8, 8) for _ in range(2)] for _ in range(4)], float), [3])
    thresholds, from_face_space = Thresholds(draw.integer(6, 9), draw.integer(4, 7)), draw.integer(1, 10)
    nearest, distance = (table[-1, 0] for table in nearest_by_feature_count(known, new))
    distances = np.linalg.norm(known - new, axis=1)
    if np.sort(distances)[1] < distance + 0.2 or distance == thresholds.match or from_face_space == thresholds.face:
        return None
    answer = (names[nearest], *KINDS[1:])[int(thresholds.verdict(from_face_space, distance))]
    return Question(
        f"People 1, 2 and 3 have the scores ${tex(known[0])}$, ${tex(known[1])}$ and ${tex(known[2])}$. A new picture "
        f"has the scores ${tex(new[0])}$ and lies {from_face_space} from face space. A face may lie up to "
        f"{thresholds.face} from face space, and a match up to {thresholds.match} from a person. What is the verdict?",
        answer,
        f"First compare {from_face_space} with {thresholds.face}: beyond it, the picture is not a face. Otherwise take "
        f"the least of the distances ${tex(distances, 3)}$, and compare it with {thresholds.match}. Verdict: "
        f"{answer.lower()}.",
        choices=(*names, *KINDS[1:]),
    )


QUESTIONS = (distance_from_face_space, how_many_eigenfaces, known_face_or_not)
