"""Practice on eigenfaces, with pictures of four pixels."""

import numpy as np

from prcore.classify.eigenfaces import KNOWN, STRANGER, Thresholds, distances_from_face_space
from prcore.features.dct import basis_pictures
from prcore.features.pca import PCA
from prcore.notation import tex
from prcore.practice.question import Draw, Question, titled
from prcore.text.lists import listed
from prcore.text.messages import msg
from prcore.validation import Array

PATTERNS = basis_pictures(2).reshape(4, 4).round(9)  # unit vectors at right angles, every entry ±0.5
_VERDICTS = {
    "person_1": msg("Person 1"),
    "person_2": msg("Person 2"),
    "person_3": msg("Person 3"),
    "stranger": msg("Stranger"),
    "not_a_face": msg("Not a face"),
}


def _four_pixels(draw: Draw) -> Array:
    return 10.0 * np.array(draw.integers(4, 20, 4))


@titled(msg("Distance from face space"))
def distance_from_face_space(draw: Draw) -> Question | None:
    x = _four_pixels(draw)
    mean = _four_pixels(draw)
    U = PATTERNS[draw.sample(range(4), 2)]
    scores = U @ (x - mean)
    whole, _, distance = distances_from_face_space(x - mean, scores)
    if distance < 5:
        return None
    squares = f"{tex(whole**2)} - {tex(scores[0] ** 2)} - {tex(scores[1] ** 2)}"
    return Question(
        msg(
            r"Each picture has four pixels. The mean face is $\mu = {mean}$, and the eigenfaces are $u_1 = {u1}$ and "
            "$u_2 = {u2}$. How far is the picture $x = {x}$ from face space?",
            mean=tex(mean),
            u1=tex(U[0]),
            u2=tex(U[1]),
            x=tex(x),
        ),
        distance,
        msg(
            r"$x - \mu = {centred}$ has the scores ${scores}$. The part that the eigenfaces cannot rebuild has the "
            "length ${working}$.",
            centred=tex(x - mean),
            scores=tex(scores),
            working=rf"\sqrt{{\lVert x - \mu \rVert^2 - y_1^2 - y_2^2}} = \sqrt{{{squares}}} = {tex(distance)}",
        ),
        mistakes=[
            (whole, msg("That is the distance from the mean face. Remove the part that the eigenfaces rebuild.")),
            (np.hypot(*scores), msg("That is the length inside face space. You need the part that is left over.")),
            (distances_from_face_space(x, U @ x)[-1], msg("Subtract the mean face first.")),
        ],
    )


@titled(msg("The number of eigenfaces"))
def how_many_eigenfaces(draw: Draw) -> Question:
    people = draw.integer(3, 9)
    each = draw.integer(2, 5)
    side = draw.pick((8, 10, 12, 16))
    n = people * each
    d = side * side
    pictures = np.reshape(draw.integers(0, 255, n * d), (n, d))
    rank = PCA().fit(pictures).rank_
    return Question(
        msg(
            "A training set has {each} pictures of each of {people} people. Every picture is {side} by {side} pixels. "
            "At most how many eigenfaces can have an eigenvalue above 0?",
            each=each,
            people=people,
            side=side,
        ),
        rank,
        msg(
            "The {n} pictures span at most {n} of the {d} dimensions. After the mean face is subtracted they sum to "
            "zero, which removes one more dimension and leaves {rank}.",
            n=n,
            d=d,
            rank=rank,
        ),
        mistakes=[
            (n, msg("After the mean face is subtracted, any one picture can be computed from all the others.")),
            (d, msg("That is the size of the covariance matrix, but most of its eigenvalues are 0.")),
            (people - 1, msg("Eigenfaces do not use the people's names, so every picture counts.")),
        ],
    )


@titled(msg("Known person, stranger or not a face"), _VERDICTS)
def known_face_or_not(draw: Draw) -> Question | None:
    known = np.reshape(draw.integers(-8, 8, 6), (3, 2))
    new = np.array(draw.integers(-8, 8, 2))
    thresholds = Thresholds(face=draw.integer(6, 9), match=draw.integer(4, 7))
    from_face_space = draw.integer(1, 10)
    distances = np.linalg.norm(known - new, axis=1)
    least, second_least, _ = np.sort(distances)
    if second_least < least + 0.2 or least == thresholds.match or from_face_space == thresholds.face:
        return None
    verdict = thresholds.verdict(from_face_space, least)
    if verdict == KNOWN:
        answer = f"person_{distances.argmin() + 1}"
    elif verdict == STRANGER:
        answer = "stranger"
    else:
        answer = "not_a_face"
    return Question(
        msg(
            "People 1, 2 and 3 have the scores {known}. A new picture has the scores ${new}$, and its distance from "
            "face space is {distance}. A face can be up to {face} from face space, and a match can be up to {match} "
            "from a person's scores. What is the decision?",
            known=listed(f"${tex(scores)}$" for scores in known),
            new=tex(new),
            distance=from_face_space,
            face=thresholds.face,
            match=thresholds.match,
        ),
        answer,
        msg(
            "First compare the distance {distance} with {face}. If it is larger, the picture is not a face. Otherwise "
            "take the smallest of the distances to the people, ${distances}$, and compare it with {match}.",
            distance=from_face_space,
            face=thresholds.face,
            distances=tex(distances, 3),
            match=thresholds.match,
        ),
    )


QUESTIONS = (distance_from_face_space, how_many_eigenfaces, known_face_or_not)
