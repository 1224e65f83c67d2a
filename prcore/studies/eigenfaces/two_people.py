"""Eigenfaces of four pictures, few enough to follow by hand."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify.eigenfaces import match_face
from prcore.errors import InputError
from prcore.features.pca import principal_axes_by_gram, project
from prcore.studies.eigenfaces.face_set import FaceSet, stored_faces
from prcore.studies.faces import HEIGHT, WIDTH
from prcore.studies.photo import grey_levels
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array


@dataclass(frozen=True, eq=False)
class TwoPeople(Result):
    gram: Array  # (4, 4) AAᵀ
    eigenvalues: Array  # (3,) of AAᵀ
    tested: int  # the other shots, m
    correct: Array  # (3,) of those, by one, two and three eigenfaces
    rows: Array = field(repr=False)  # (4 + m,) among all the pictures: the four training shots, then the others
    names: list[str] = field(repr=False)  # (4 + m,)
    shots: Array = field(repr=False)  # (4 + m,)
    scores: Array = field(repr=False)  # (4 + m, 3)
    nearest: Array = field(repr=False)  # (3, m) positions among the four
    distances: Array = field(repr=False)  # (3, m)
    wrong: Array = field(repr=False)  # (3, m)
    mix: Array = field(repr=False)  # (3, 4) the eigenvectors v of AAᵀ
    pictures: Array = field(repr=False)  # (4, 112, 92)
    mean: Array = field(repr=False)  # (112, 92)
    eigenfaces: Array = field(repr=False)  # (3, 112, 92)

    def frame(self) -> pd.DataFrame:
        scores = {f"Score {j}": column for j, column in enumerate(self.scores.T, 1)}
        return pd.DataFrame({"Person": self.names, "Shot": self.shots} | scores)


def two_people(first: int, second: int, faces: FaceSet | None = None) -> TwoPeople:
    """Learn from the first two shots of two people, and recognise their other shots."""
    faces = faces or stored_faces()
    check_people(faces, first, second)
    theirs = np.concatenate([faces.rows_of(first), faces.rows_of(second)])
    training = theirs[faces.shot[theirs] <= 2]
    testing = theirs[faces.shot[theirs] > 2]
    rows = np.concatenate([training, testing])

    mean = faces.samples(training).mean(axis=0)
    A = faces.samples(training) - mean
    variances, eigenfaces = principal_axes_by_gram(A, 3)
    eigenvalues = 3 * variances  # those of AAᵀ are n − 1 times those of Σ
    scores = project(faces.samples(rows), mean, eigenfaces)

    nearest = np.empty((3, len(testing)), dtype=int)
    distances = np.empty(nearest.shape)
    for k in (1, 2, 3):
        for i, new in enumerate(scores[4:]):
            order, lengths = match_face(new[:k], scores[:4, :k])
            nearest[k - 1, i] = order[0]
            distances[k - 1, i] = lengths[0]
    wrong = faces.person[training][nearest] != faces.person[testing]
    return TwoPeople(
        gram=A @ A.T,
        eigenvalues=eigenvalues,
        tested=len(testing),
        correct=(~wrong).sum(axis=1),
        rows=rows,
        names=faces.names_at(rows),
        shots=faces.shot[rows],
        scores=scores,
        nearest=nearest,
        distances=distances,
        wrong=wrong,
        mix=(scores[:4] / np.sqrt(eigenvalues)).T,  # v = Au / √s
        pictures=faces.pictures[training],
        mean=grey_levels(mean).reshape(HEIGHT, WIDTH),
        eigenfaces=eigenfaces.astype(np.float32).reshape(3, HEIGHT, WIDTH),
    )


def check_people(faces: FaceSet, first: int, second: int) -> None:
    if first == second:
        raise InputError(msg("Choose two different people."))
    for person in (first, second):
        if len(faces.rows_of(person)) < 2:
            raise InputError(
                msg("This tab needs two photos of each person, and {name} has one.", name=faces.name(person))
            )
