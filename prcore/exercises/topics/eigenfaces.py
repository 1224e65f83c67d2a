"""Eigenfaces: rebuild a face from its scores, then find whose it is."""

import numpy as np
from PIL import Image

from prcore.classify.eigenfaces import match_face
from prcore.datasets import CATALOGUE
from prcore.display.blocks import Pictures, gallery
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.exercises.judging import Rule, any_of
from prcore.features.pca import principal_axes_by_gram, project, rebuild
from prcore.figures.eigenfaces import shots_at_distances
from prcore.studies.eigenfaces.face_set import stored_faces
from prcore.studies.faces import TRAIN, face_pictures, row_of
from prcore.studies.photo import grey_levels
from prcore.text.messages import msg
from prcore.validation import Array

SMALL = (37, 30)  # rows and columns: few enough pixels for a loop in Python
EIGENFACES = 20


def small_faces(rows: Array) -> Array:
    """Some of the pictures at a third of their size, as samples (n, d)."""
    pictures = [Image.fromarray(picture).resize(SMALL[::-1]) for picture in face_pictures()[rows]]
    return np.array(pictures, dtype=float).reshape(len(rows), -1)


def small_face_space() -> tuple[Array, Array, Array]:
    """The mean face, the eigenfaces and the training shots' scores."""
    X = small_faces(TRAIN)
    mean = X.mean(axis=0)
    _, axes = principal_axes_by_gram(X - mean, EIGENFACES)
    return mean, axes, project(X, mean, axes)


def scores_mean_and_axes(rng: np.random.Generator, n: int = 4, k: int = 3) -> Arguments:
    axes = np.linalg.qr(rng.normal(size=(6, k))).Q.T
    return rng.normal(0, 20, (n, k)), rng.uniform(50, 200, 6), axes


def rebuilt_faces() -> Scene:
    mean, axes, _ = small_face_space()
    x = small_faces(np.array([row_of(7, 6)]))

    def draw(faces: Array, title: str) -> Pictures:
        pictures = grey_levels(np.vstack([x, faces])).reshape(2, *SMALL)
        return gallery(title, pictures, (msg("Original"), msg("From {k} eigenfaces", k=EIGENFACES)), width=150)

    return Scene((project(x, mean, axes), mean, axes), draw, CATALOGUE["faces"].origin)


REBUILD = Exercise(
    id="rebuild",
    title=msg("Rebuild a face"),
    step=rebuild,
    task=msg(
        r"Each row of `axes` is an eigenface $u_j$, and each row of `scores` holds one face's scores $y_j$. Return "
        r"the rebuilt faces, $\hat x = \mu + \sum_j y_j u_j$, with a row of pixels for each."
    ),
    hints=(
        msg("Start from the mean face. Then add each eigenface, multiplied by its score."),
        msg("A matrix of shape `(n, k)` times one of shape `(k, d)` does that sum for every face at once."),
    ),
    by_hand=(
        np.array([[20.0, -10.0]]),
        np.array([100.0, 100.0, 50.0, 50.0]),
        np.array([[0.5, 0.5, 0.5, 0.5], [0.5, -0.5, 0.5, -0.5]]),
    ),
    larger=scores_mean_and_axes,
    edges={
        msg("One eigenface"): scores_mean_and_axes(np.random.default_rng(0), k=1),
        msg("As many eigenfaces as pixels"): scores_mean_and_axes(np.random.default_rng(0), k=6),
    },
    mistakes=(
        Mistake(
            "no_mean",
            msg("Add the mean face. The eigenfaces only describe how a face differs from it."),
            lambda scores, mean, axes: scores @ axes,
        ),
        Mistake(
            "minus_mean",
            msg("The mean face was subtracted to find the scores, so now it must be added."),
            lambda scores, mean, axes: scores @ axes - mean,
        ),
    ),
    make_scene=rebuilt_faces,
)


def nearest_faces() -> Scene:
    mean, axes, known = small_face_space()
    scores = project(small_faces(np.array([row_of(7, 6)])), mean, axes)[0]

    def draw(answer: tuple[Array, Array], title: str) -> Pictures:
        order, distances = answer
        return shots_at_distances(title, stored_faces(), TRAIN[order[:4]], distances[:4])

    origin = msg("The new face is shot 6 of person 7. {credit}", credit=CATALOGUE["faces"].origin)
    return Scene((scores, known), draw, origin)


def either_way_at_a_tie(scores: Array, known: Array) -> Rule:
    """Two faces that are equally near may come in either order. No case has more than two."""
    backwards, distances = match_face(scores, known[::-1])
    return any_of((len(known) - 1 - backwards, distances))


def with_squares(scores: Array, known: Array) -> tuple[Array, Array]:
    order, distances = match_face(scores, known)
    return order, distances**2


def with_unsorted_distances(scores: Array, known: Array) -> tuple[Array, Array]:
    order, distances = match_face(scores, known)
    return order, distances[np.argsort(order)]


def furthest_first(scores: Array, known: Array) -> tuple[Array, Array]:
    order, distances = match_face(scores, known)
    return order[::-1], distances[::-1]


MATCH = Exercise(
    id="match",
    title=msg("Who is this?"),
    step=match_face,
    task=msg(
        r"A new face has the scores $y$, and training face $i$ has the scores $z_i$. Their distance is "
        r"$D_i = \sqrt{\sum_j (y_j - z_{ij})^2}$. Return the row numbers of the training faces, nearest first, and "
        r"their distances in that same order. Rows count from 0, as in NumPy."
    ),
    hints=(
        msg("`known - scores` subtracts the new face's scores from every row. Sum the squares along `axis=1`."),
        msg("`np.argsort(distances)` gives the positions of the distances, from the smallest to the largest."),
        msg("Index the distances by those positions, to put them in the same order."),
    ),
    by_hand=(np.array([1.0, 2.0]), np.array([[4.0, 6.0], [1.0, 0.0], [-5.0, 10.0]])),
    larger=lambda rng: (rng.normal(size=5), rng.normal(size=(12, 5))),
    edges={
        msg("Two faces are equally near"): (np.zeros(2), np.array([[3.0, 4.0], [0.0, 1.0], [-5.0, 0.0]])),
        msg("The new face is a training face"): (np.array([2.0, 7.0]), np.array([[0.0, 0.0], [2.0, 7.0]])),
        msg("One eigenface"): (np.array([3.0]), np.array([[-4.0], [5.0], [2.0]])),
    },
    mistakes=(
        Mistake("squares", msg("These are the squares of the distances. Take their square roots."), with_squares),
        Mistake(
            "unsorted",
            msg("The order is right. Now put the distances in that order too."),
            with_unsorted_distances,
        ),
        Mistake("furthest", msg("The nearest face comes first, not the furthest."), furthest_first),
    ),
    make_scene=nearest_faces,
    rule=either_way_at_a_tie,
)

EXERCISES = (REBUILD, MATCH)
