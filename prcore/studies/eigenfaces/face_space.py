"""Eigenfaces: describe a face by its scores on the principal components of many faces, and match the scores."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from PIL import Image

from prcore.classify.eigenfaces import KNOWN, Thresholds, distances_from_face_space, match_face
from prcore.errors import InputError
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features import pca
from prcore.studies.faces import (
    HEIGHT,
    MOST,
    PERSON,
    PIXELS,
    SHOT,
    TEST,
    TRAIN,
    WIDTH,
    face_pictures,
    face_rows,
    right_person,
    row_of,
)
from prcore.studies.photo import Photo, grey_levels
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array

SWING = (-3, -2, -1, 0, 1, 2, 3)  # standard deviations
LADDER = (0, 1, 3, 10, 30, 100, MOST)
MATCHES = 6
KINDS = ("Known person", "Stranger", "Not a face")  # the verdicts, as a script or a CSV file gives them


@dataclass(frozen=True, eq=False)
class FaceSpace(Result):
    shots: int  # that train
    pixels: int
    count: int  # of eigenfaces
    eigenvalues: Array  # (199,)
    correct: Array  # (199,) test shots recognised by 1, 2, ... eigenfaces
    shares: Array = field(repr=False)  # (199,) of the variance
    mean: Array = field(repr=False)  # (10304,)
    eigenfaces: Array = field(repr=False)  # (199, 10304), in single precision to halve their size
    known: Array = field(repr=False)  # (200, 199) scores of the training shots
    nearest: Array = field(repr=False)  # (199, 200) training shots, for each k and test shot
    to_nearest: Array = field(repr=False)  # (199, 200) D, likewise
    from_face_space: Array = field(repr=False)  # (199, 200) ε, likewise
    training_errors: Array = field(repr=False)  # (200,) the mean error in grey levels, for k from 0
    test_errors: Array = field(repr=False)  # (200,)

    def rebuilt(self, scores: Array) -> Array:
        """The picture that has these first few scores."""
        face = pca.rebuild(scores.astype(np.float32), self.mean, self.eigenfaces[: len(scores)])
        return face.reshape(HEIGHT, WIDTH)

    def scores_of(self, row: int) -> Array:
        """The scores of a training shot, from its row among all the pictures."""
        return self.known[np.searchsorted(TRAIN, row)]

    def frame(self) -> pd.DataFrame:
        columns = {"Eigenvalue": self.eigenvalues, "Share": self.shares, "Recognised of 200": self.correct}
        return pd.DataFrame({"k": np.arange(1, MOST + 1)} | columns)


def learn_faces() -> FaceSpace:
    """Find every eigenface of the training shots, and recognise the test shots by each number of them."""
    model = pca.PCA(n_components=MOST).fit(face_rows(TRAIN))
    known = model.transform(face_rows(TRAIN))
    new = model.transform(face_rows(TEST))
    nearest, to_nearest = nearest_by_feature_count(known, new)
    training_distances = distances_from_face_space(face_rows(TRAIN) - model.mean_, known)
    test_distances = distances_from_face_space(face_rows(TEST) - model.mean_, new)
    return FaceSpace(
        shots=len(TRAIN),
        pixels=PIXELS,
        count=MOST,
        eigenvalues=model.explained_variance_,
        correct=right_person(nearest).sum(axis=1),
        shares=model.explained_variance_ratio_,
        mean=model.mean_,
        eigenfaces=model.components_.astype(np.float32),
        known=known,
        nearest=nearest,
        to_nearest=to_nearest,
        from_face_space=test_distances.T[1:],
        training_errors=training_distances.mean(axis=0) / np.sqrt(PIXELS),
        test_errors=test_distances.mean(axis=0) / np.sqrt(PIXELS),
    )


@dataclass(frozen=True, eq=False)
class Swing(Result):
    j: int
    eigenvalue: float
    spread: float  # the standard deviation of the scores
    share: float
    share_so_far: float
    pictures: Array = field(repr=False)  # one for each of SWING


def swing(space: FaceSpace, j: int) -> Swing:
    """The mean face, moved each way along eigenface j."""
    eigenvalue = float(space.eigenvalues[j - 1])
    spread = eigenvalue**0.5
    faces = space.mean + np.outer(SWING, spread * space.eigenfaces[j - 1])  # μ + t √λ u
    return Swing(
        j=j,
        eigenvalue=eigenvalue,
        spread=spread,
        share=float(space.shares[j - 1]),
        share_so_far=float(space.shares[:j].sum()),
        pictures=grey_levels(faces).reshape(-1, HEIGHT, WIDTH),
    )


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
    width = min(scale * WIDTH, photo.width)
    height = min(scale * HEIGHT, photo.height)
    left = across * (photo.width - width)
    top = down * (photo.height - height)
    box = (left, top, min(left + width, photo.width), min(top + height, photo.height))
    pixels = np.array(Image.fromarray(photo.pixels).resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS, box), float)
    if pixels.std() < 1:
        raise InputError(msg("That part of the photo is blank. Zoom out, move the frame or choose another photo."))
    if relight:
        stored = face_pictures()[:, ::8, ::8]
        pixels = stored.mean() + (pixels - pixels.mean()) * stored.std() / pixels.std()
    return Probe(None, False, grey_levels(pixels))


@dataclass(frozen=True, eq=False)
class Projection(Result):
    scores: Array  # (199,)
    least_error: float  # with every eigenface
    distances: Array = field(repr=False)  # (200,) from face space, for k from 0
    errors: Array = field(repr=False)  # (200,) root-mean-square error in grey levels, for k from 0
    pixels: Array = field(repr=False)
    ladder: Array = field(repr=False)  # the face rebuilt from each number of eigenfaces in LADDER

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"k": np.arange(1, MOST + 1), "Score": self.scores, "Error": self.errors[1:]})


def project(space: FaceSpace, probe: Probe) -> Projection:
    x = probe.pixels.ravel()
    scores = pca.project(x.astype(np.float32), space.mean.astype(np.float32), space.eigenfaces).astype(float)
    distances = distances_from_face_space(x - space.mean, scores)
    errors = distances / np.sqrt(PIXELS)
    ladder = np.array([grey_levels(space.rebuilt(scores[:k])) for k in LADDER])
    return Projection(scores, float(errors[-1]), distances, errors, probe.pixels, ladder)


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
    from_face_space: float
    verdict: int = field(repr=False)  # KNOWN, STRANGER or NOT_A_FACE
    answer: str
    rows: Array = field(repr=False)  # among all the pictures

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"Person": self.people, "Shot": self.shots, "Distance": self.distances})


def match(space: FaceSpace, face: Projection, k: int, thresholds: Thresholds) -> Matches:
    order, distances = match_face(face.scores[:k], space.known[:, :k])
    rows = TRAIN[order[:MATCHES]]
    verdict = int(thresholds.verdict(face.distances[k], distances[0]))
    return Matches(
        people=PERSON[rows],
        shots=SHOT[rows],
        distances=distances[:MATCHES].round(1),
        from_face_space=round(float(face.distances[k]), 1),
        verdict=verdict,
        answer=f"Person {PERSON[rows[0]]}" if verdict == KNOWN else KINDS[verdict],
        rows=rows,
    )


@dataclass(frozen=True, eq=False)
class Recognition(Result):
    k: int
    tested: int
    correct: int  # test shots whose nearest training shot is of the right person
    enough: int  # the fewest eigenfaces that do at least as well
    named: int  # with the thresholds: the shots that get the right name,
    misnamed: int  # a wrong one,
    rejected: int  # or none
    named_by_k: Array = field(repr=False)  # (199,)
    mistakes: Array = field(repr=False)  # (m, 2) rows: the test shot, and the training shot that it was taken for
    matched: Array = field(repr=False)  # (200,) rows
    verdicts: Array = field(repr=False)  # (200,)

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "Person": PERSON[TEST],
                "Shot": SHOT[TEST],
                "Taken for": PERSON[self.matched],
                "Verdict": np.take(KINDS, self.verdicts),
            }
        )


def recognise(space: FaceSpace, k: int, thresholds: Thresholds) -> Recognition:
    """Give each test shot the name of the training shot nearest to it by k eigenfaces, with and without thresholds."""
    verdicts = thresholds.verdict(space.from_face_space, space.to_nearest)  # a row for each k
    named_by_k = (right_person(space.nearest) & (verdicts == KNOWN)).sum(axis=1)
    right = right_person(space.nearest[k - 1])
    accepted = verdicts[k - 1] == KNOWN
    matched = TRAIN[space.nearest[k - 1]]
    return Recognition(
        k=k,
        tested=len(TEST),
        correct=int(right.sum()),
        enough=int(np.argmax(space.correct >= right.sum())) + 1,
        named=int(named_by_k[k - 1]),
        misnamed=int(np.sum(accepted & ~right)),
        rejected=int(np.sum(~accepted)),
        named_by_k=named_by_k,
        mistakes=np.column_stack([TEST, matched])[~right],
        matched=matched,
        verdicts=verdicts[k - 1].copy(),
    )
