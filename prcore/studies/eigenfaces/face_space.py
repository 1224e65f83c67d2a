"""Eigenfaces: describe a face by its scores on the principal components of many faces, and match the scores."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify.eigenfaces import KNOWN, NOT_A_FACE, Thresholds, distances_from_face_space, match_face
from prcore.errors import InputError
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features import pca
from prcore.studies.eigenfaces.face_set import FaceSet, evened_faces, stored_faces
from prcore.studies.eigenfaces.probe import Probe
from prcore.studies.eigenfaces.thresholds import set_thresholds
from prcore.studies.faces import HEIGHT, PIXELS, WIDTH
from prcore.studies.photo import grey_levels
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array

SWING = (-3, -2, -1, 0, 1, 2, 3)  # standard deviations
LADDER = (0, 1, 3, 10, 30, 100)  # eigenfaces, and last all of them
MATCHES = 6
KINDS = ("Known person", "Stranger", "Not a face")  # the verdicts, as a script or a CSV file gives them


@dataclass(frozen=True, eq=False)
class FaceSpace(Result):
    """It has n training shots, c = n − 1 eigenfaces and m test shots: 200, 199 and 200 for the stored faces."""

    shots: int  # that train
    pixels: int
    count: int  # of eigenfaces
    eigenvalues: Array  # (c,)
    correct: Array  # (c,) test shots recognised by 1, 2, ... eigenfaces
    thresholds: Thresholds  # the defaults
    faces: FaceSet = field(repr=False)
    shares: Array = field(repr=False)  # (c,) of the variance
    mean: Array = field(repr=False)  # (10304,)
    eigenfaces: Array = field(repr=False)  # (c, 10304), in single precision to halve their size
    known: Array = field(repr=False)  # (n, c) scores of the training shots
    nearest: Array = field(repr=False)  # (c, m) training shots, for each k and test shot
    right: Array = field(repr=False)  # (c, m) whether that is of the right person
    to_nearest: Array = field(repr=False)  # (c, m) D, likewise
    from_face_space: Array = field(repr=False)  # (c, m) ε, likewise
    training_errors: Array = field(repr=False)  # (n,) the mean error in grey levels, for k from 0
    test_errors: Array | None = field(repr=False)  # (n,) if there are test shots

    def rebuilt(self, scores: Array) -> Array:
        """The picture that has these first few scores."""
        face = pca.rebuild(scores.astype(np.float32), self.mean, self.eigenfaces[: len(scores)])
        return face.reshape(HEIGHT, WIDTH)

    def scores_of(self, row: int) -> Array:
        """The scores of a training shot, from its row among all the pictures."""
        return self.known[np.searchsorted(self.faces.train, row)]

    def frame(self) -> pd.DataFrame:
        columns = {
            "Eigenvalue": self.eigenvalues,
            "Share": self.shares,
            f"Recognised of {len(self.faces.test)}": self.correct,
        }
        return pd.DataFrame({"k": np.arange(1, self.count + 1)} | columns)


def learn_faces(faces: FaceSet | None = None) -> FaceSpace:
    """Find every eigenface of the training shots, and recognise the test shots by each number of them."""
    faces = faces or stored_faces()
    training = faces.samples(faces.train)
    testing = faces.samples(faces.test)
    model = pca.PCA(n_components=len(training) - 1).fit(training)  # n centred faces span n − 1 directions
    known = pca.project(training, model.mean_, model.components_)
    new = pca.project(testing, model.mean_, model.components_)
    nearest, to_nearest = nearest_by_feature_count(known, new)
    right = faces.person[faces.train][nearest] == faces.person[faces.test]
    training_distances = distances_from_face_space(training - model.mean_, known)
    test_distances = distances_from_face_space(testing - model.mean_, new)
    return FaceSpace(
        shots=len(training),
        pixels=PIXELS,
        count=model.n_components_,
        eigenvalues=model.explained_variance_,
        correct=right.sum(axis=1),
        thresholds=set_thresholds(faces, known),
        faces=faces,
        shares=model.explained_variance_ratio_,
        mean=model.mean_,
        eigenfaces=model.components_.astype(np.float32),
        known=known,
        nearest=nearest,
        right=right,
        to_nearest=to_nearest,
        from_face_space=test_distances.T[1:],
        training_errors=training_distances.mean(axis=0) / np.sqrt(PIXELS),
        test_errors=test_distances.mean(axis=0) / np.sqrt(PIXELS) if len(testing) else None,
    )


def learn_evened_faces() -> FaceSpace:
    """The eigenfaces of the stored people, for a photograph from elsewhere."""
    return learn_faces(evened_faces())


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


def stored_shot(space: FaceSpace, person: int, shot: int) -> Probe:
    faces = space.faces
    row = faces.rows_of(person)[shot - 1]
    return Probe(person, bool(faces.trains[row]), faces.pictures[row])


@dataclass(frozen=True, eq=False)
class Projection(Result):
    scores: Array  # (c,)
    least_error: float  # with every eigenface
    distances: Array = field(repr=False)  # (c + 1,) from face space, for k from 0
    errors: Array = field(repr=False)  # (c + 1,) root-mean-square error in grey levels, for k from 0
    pixels: Array = field(repr=False)
    has_face: bool = field(repr=False)
    ladder: dict[int, Array] = field(repr=False)  # the face rebuilt from some numbers of eigenfaces

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"k": np.arange(1, len(self.errors)), "Score": self.scores, "Error": self.errors[1:]})


def project(space: FaceSpace, probe: Probe) -> Projection:
    x = probe.pixels.ravel()
    scores = pca.project(x.astype(np.float32), space.mean.astype(np.float32), space.eigenfaces).astype(float)
    distances = distances_from_face_space(x - space.mean, scores)
    errors = distances / np.sqrt(PIXELS)
    rungs = [k for k in LADDER if k < space.count] + [space.count]
    ladder = {k: grey_levels(space.rebuilt(scores[:k])) for k in rungs}
    return Projection(scores, float(errors[-1]), distances, errors, probe.pixels, probe.has_face, ladder)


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
    names: list[str] = field(repr=False)
    shots: Array
    distances: Array
    from_face_space: float
    verdict: int = field(repr=False)  # KNOWN, STRANGER or NOT_A_FACE
    answer: str
    rows: Array = field(repr=False)  # among all the pictures

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"Person": self.names, "Shot": self.shots, "Distance": self.distances})


def match(space: FaceSpace, face: Projection, k: int, thresholds: Thresholds) -> Matches:
    order, distances = match_face(face.scores[:k], space.known[:, :k])
    faces = space.faces
    rows = faces.train[order[:MATCHES]]
    verdict = int(thresholds.verdict(face.distances[k], distances[0])) if face.has_face else NOT_A_FACE
    return Matches(
        people=faces.person[rows],
        names=faces.names_at(rows),
        shots=faces.shot[rows],
        distances=distances[:MATCHES].round(1),
        from_face_space=round(float(face.distances[k]), 1),
        verdict=verdict,
        answer=faces.names_at(rows)[0] if verdict == KNOWN else KINDS[verdict],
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
    named_by_k: Array = field(repr=False)  # (c,)
    mistakes: Array = field(repr=False)  # rows, in pairs: a test shot, and the training shot that it was taken for
    matched: Array = field(repr=False)  # (m,) rows
    verdicts: Array = field(repr=False)  # (m,)

    def frame(self, faces: FaceSet) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "Person": faces.names_at(faces.test),
                "Shot": faces.shot[faces.test],
                "Taken for": faces.names_at(self.matched),
                "Verdict": np.take(KINDS, self.verdicts),
            }
        )


def recognise(space: FaceSpace, k: int, thresholds: Thresholds) -> Recognition:
    """Give each test shot the name of the training shot nearest to it by k eigenfaces, with and without thresholds."""
    faces = space.faces
    if not len(faces.test):
        raise InputError(msg("Every photo is needed for training. Add a third photo of someone, to test with."))
    verdicts = thresholds.verdict(space.from_face_space, space.to_nearest)  # a row for each k
    named_by_k = (space.right & (verdicts == KNOWN)).sum(axis=1)
    right = space.right[k - 1]
    accepted = verdicts[k - 1] == KNOWN
    matched = faces.train[space.nearest[k - 1]]
    return Recognition(
        k=k,
        tested=len(faces.test),
        correct=int(right.sum()),
        enough=int(np.argmax(space.correct >= right.sum())) + 1,
        named=int(named_by_k[k - 1]),
        misnamed=int(np.sum(accepted & ~right)),
        rejected=int(np.sum(~accepted)),
        named_by_k=named_by_k,
        mistakes=np.column_stack([faces.test, matched])[~right],
        matched=matched,
        verdicts=verdicts[k - 1].copy(),
    )
