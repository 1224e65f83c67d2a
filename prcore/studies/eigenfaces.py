"""Eigenfaces: describe a face by its scores on the principal components of many faces, and match the scores."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from PIL import Image

from prcore.classify.eigenfaces import distances_from_face_space
from prcore.errors import InputError
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features.pca import PCA
from prcore.primitives.moments import centre
from prcore.studies.faces import (
    HEIGHT,
    PERSON,
    PIXELS,
    SHOT,
    TEST,
    TRAIN,
    WIDTH,
    count_correct,
    face_pictures,
    face_rows,
    row_of,
)
from prcore.studies.photo import Photo, grey_levels
from prcore.studies.result import Result
from prcore.validation import Array

MOST = len(TRAIN) - 1  # eigenfaces: n centred faces span n − 1 directions
SWING = (-3, -2, -1, 0, 1, 2, 3)  # standard deviations
LADDER = (0, 1, 3, 10, 30, 100, MOST)
MATCHES = 6


@dataclass(frozen=True, eq=False)
class FaceSpace(Result):
    eigenvalues: Array  # (199,)
    correct: Array  # (199,) test shots recognised by 1, 2, ... eigenfaces
    shares: Array = field(repr=False)  # (199,) of the variance
    mean: Array = field(repr=False)  # (10304,)
    eigenfaces: Array = field(repr=False)  # (199, 10304), in single precision to halve their size
    known: Array = field(repr=False)  # (200, 199) scores of the training shots
    nearest: Array = field(repr=False)  # (199, 200) training shots, for each k and test shot
    errors: Array = field(repr=False)  # (2, 200) mean error of training and of test shots, for k from 0

    def rebuilt(self, scores: Array) -> Array:
        """x̂ = μ + Σⱼ yⱼuⱼ, from the first few scores."""
        return (self.mean + scores.astype(np.float32) @ self.eigenfaces[: len(scores)]).reshape(HEIGHT, WIDTH)

    def scores_of(self, row: int) -> Array:
        """The scores of a training shot, from its row among all the pictures."""
        return self.known[np.searchsorted(TRAIN, row)]

    def frame(self) -> pd.DataFrame:
        columns = {"Eigenvalue": self.eigenvalues, "Share": self.shares, "Recognised of 200": self.correct}
        return pd.DataFrame({"k": np.arange(1, MOST + 1)} | columns)


def learn_faces() -> FaceSpace:
    """Find every eigenface of the training shots, and recognise the test shots by each number of them."""
    model = PCA(n_components=MOST).fit(face_rows(TRAIN))
    known, new = model.transform(face_rows(TRAIN)), model.transform(face_rows(TEST))
    nearest, _ = nearest_by_feature_count(known, new)
    errors = [
        distances_from_face_space(face_rows(rows) - model.mean_, scores).mean(axis=0) / PIXELS**0.5
        for rows, scores in ((TRAIN, known), (TEST, new))
    ]
    return FaceSpace(
        model.explained_variance_,
        count_correct(nearest),
        model.explained_variance_ratio_,
        model.mean_,
        model.components_.astype(np.float32),
        known,
        nearest,
        np.array(errors),
    )


@dataclass(frozen=True, eq=False)
class Swing(Result):
    eigenvalue: float
    spread: float  # the standard deviation of the scores
    share: float
    share_so_far: float
    pictures: Array = field(repr=False)  # one for each of SWING


def swing(space: FaceSpace, j: int) -> Swing:
    """The mean face, moved each way along eigenface j."""
    eigenvalue = float(space.eigenvalues[j - 1])
    faces = space.mean + np.outer(SWING, eigenvalue**0.5 * space.eigenfaces[j - 1])  # μ + t √λ u
    pictures = grey_levels(faces).reshape(-1, HEIGHT, WIDTH)
    return Swing(eigenvalue, eigenvalue**0.5, float(space.shares[j - 1]), float(space.shares[:j].sum()), pictures)


@dataclass(frozen=True, eq=False)
class Probe(Result):
    """A face to rebuild or to match."""

    person: int | None  # None for a photo from elsewhere
    trained_on: bool
    pixels: Array = field(repr=False)  # (112, 92)


def stored_shot(person: int, shot: int) -> Probe:
    row = row_of(person, shot)
    return Probe(person, row in TRAIN, face_pictures()[row])


def framed_photo(photo: Photo, zoom: float = 1, across: float = 0.5, down: float = 0.5, relight: bool = False) -> Probe:
    """Cut a frame of the stored faces' shape from a photo. `across` and `down` place it, from 0 to 1."""
    scale = min(photo.width / WIDTH, photo.height / HEIGHT) / zoom
    width, height = min(scale * WIDTH, photo.width), min(scale * HEIGHT, photo.height)
    left, top = across * (photo.width - width), down * (photo.height - height)
    box = (left, top, min(left + width, photo.width), min(top + height, photo.height))
    pixels = np.array(Image.fromarray(photo.pixels).resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS, box), float)
    if pixels.std() < 1:
        raise InputError("That part of the photo is blank. Zoom out, move the frame or choose another photo.")
    if relight:
        stored = face_pictures()[:, ::8, ::8]
        pixels = stored.mean() + (pixels - pixels.mean()) * stored.std() / pixels.std()
    return Probe(None, False, grey_levels(pixels))


@dataclass(frozen=True, eq=False)
class Projection(Result):
    scores: Array  # (199,)
    errors: Array = field(repr=False)  # (200,) root-mean-square error in grey levels, for k from 0
    pixels: Array = field(repr=False)
    ladder: Array = field(repr=False)  # the face rebuilt from each number of eigenfaces in LADDER

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"k": np.arange(1, MOST + 1), "Score": self.scores, "Error": self.errors[1:]})


def project(space: FaceSpace, probe: Probe) -> Projection:
    deviation = probe.pixels.ravel() - space.mean
    scores = (space.eigenfaces @ deviation.astype(np.float32)).astype(float)  # yⱼ = uⱼᵀ(x − μ)
    ladder = np.array([grey_levels(space.rebuilt(scores[:k])) for k in LADDER])
    return Projection(scores, distances_from_face_space(deviation, scores) / PIXELS**0.5, probe.pixels, ladder)


@dataclass(frozen=True, eq=False)
class Rebuilt(Result):
    k: int
    distance: float  # from face space, ‖x − x̂‖
    error: float  # root-mean-square, in grey levels
    picture: Array = field(repr=False)
    missing: Array = field(repr=False)  # x − x̂ about mid-grey


def rebuild(space: FaceSpace, face: Projection, k: int) -> Rebuilt:
    picture = space.rebuilt(face.scores[:k])
    missing = face.pixels - picture
    distance = round(float(np.linalg.norm(missing)), 1)
    return Rebuilt(k, distance, distance / PIXELS**0.5, grey_levels(picture), grey_levels(128 + missing))


@dataclass(frozen=True, eq=False)
class Matches(Result):
    """The nearest training shots, nearest first."""

    people: Array
    shots: Array
    distances: Array
    rows: Array = field(repr=False)  # among all the pictures

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"Person": self.people, "Shot": self.shots, "Distance": self.distances})


def match(space: FaceSpace, face: Projection, k: int) -> Matches:
    distances = np.linalg.norm(space.known[:, :k] - face.scores[:k], axis=1)
    order = np.argsort(distances, kind="stable")[:MATCHES]
    rows = TRAIN[order]
    return Matches(PERSON[rows], SHOT[rows], distances[order].round(1), rows)


@dataclass(frozen=True, eq=False)
class Recognition(Result):
    k: int
    correct: int
    enough: int  # the fewest eigenfaces that do at least as well
    mistakes: Array = field(repr=False)  # (m, 2) rows: the test shot, and the training shot that it was taken for
    matched: Array = field(repr=False)  # (200,) rows

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"Person": PERSON[TEST], "Shot": SHOT[TEST], "Taken for": PERSON[self.matched]})


def recognise(space: FaceSpace, k: int) -> Recognition:
    """Give each test shot the name of the training shot nearest to it by k eigenfaces."""
    matched = TRAIN[space.nearest[k - 1]]
    right = PERSON[matched] == PERSON[TEST]
    enough = int(np.argmax(space.correct >= right.sum())) + 1
    return Recognition(k, int(right.sum()), enough, np.column_stack([TEST, matched])[~right], matched)


@dataclass(frozen=True, eq=False)
class TwoPeople(Result):
    gram: Array  # (4, 4) AAᵀ
    eigenvalues: Array  # (3,) of AAᵀ
    correct: Array  # (3,) of the 16 other shots, by one, two and three eigenfaces
    rows: Array = field(repr=False)  # (20,) among all the pictures: the four training shots, then the others
    scores: Array = field(repr=False)  # (20, 3)
    nearest: Array = field(repr=False)  # (3, 16) positions among the four
    distances: Array = field(repr=False)  # (3, 16)
    mix: Array = field(repr=False)  # (3, 4) the eigenvectors v of AAᵀ
    mean: Array = field(repr=False)  # (112, 92)
    eigenfaces: Array = field(repr=False)  # (3, 112, 92)

    def frame(self) -> pd.DataFrame:
        scores = {f"Score {j}": column for j, column in enumerate(self.scores.T, 1)}
        return pd.DataFrame({"Person": PERSON[self.rows], "Shot": SHOT[self.rows]} | scores)


def two_people(first: int, second: int) -> TwoPeople:
    """Learn from the first two shots of two people, and recognise their other shots."""
    if first == second:
        raise InputError("Choose two different people.")
    theirs = np.concatenate([np.flatnonzero(person == PERSON) for person in (first, second)])
    rows = theirs[np.argsort(SHOT[theirs] > 2, kind="stable")]
    X = face_rows(rows)
    model, (_, A) = PCA(n_components=3).fit(X[:4]), centre(X[:4])
    scores = model.transform(X)
    nearest, distances = nearest_by_feature_count(scores[:4], scores[4:])
    return TwoPeople(
        A @ A.T,
        model.singular_values_**2,
        (PERSON[rows[nearest]] == PERSON[rows[4:]]).sum(axis=1),
        rows,
        scores,
        nearest,
        distances,
        (scores[:4] / model.singular_values_).T,  # v = Au / √λ
        grey_levels(model.mean_).reshape(HEIGHT, WIDTH),
        model.components_.astype(np.float32).reshape(3, HEIGHT, WIDTH),
    )
