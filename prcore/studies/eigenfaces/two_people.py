"""Eigenfaces of four pictures, few enough to follow by hand."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.classify.eigenfaces import match_face
from prcore.errors import InputError
from prcore.features.pca import principal_axes_by_gram, project
from prcore.studies.faces import HEIGHT, PERSON, SHOT, WIDTH, face_rows
from prcore.studies.photo import grey_levels
from prcore.studies.result import Result
from prcore.text.messages import msg
from prcore.validation import Array


@dataclass(frozen=True, eq=False)
class TwoPeople(Result):
    gram: Array  # (4, 4) AAᵀ
    eigenvalues: Array  # (3,) of AAᵀ
    tested: int
    correct: Array  # (3,) of the 16 other shots, by one, two and three eigenfaces
    rows: Array = field(repr=False)  # (20,) among all the pictures: the four training shots, then the others
    scores: Array = field(repr=False)  # (20, 3)
    nearest: Array = field(repr=False)  # (3, 16) positions among the four
    distances: Array = field(repr=False)  # (3, 16)
    wrong: Array = field(repr=False)  # (3, 16)
    mix: Array = field(repr=False)  # (3, 4) the eigenvectors v of AAᵀ
    mean: Array = field(repr=False)  # (112, 92)
    eigenfaces: Array = field(repr=False)  # (3, 112, 92)

    def frame(self) -> pd.DataFrame:
        scores = {f"Score {j}": column for j, column in enumerate(self.scores.T, 1)}
        return pd.DataFrame({"Person": PERSON[self.rows], "Shot": SHOT[self.rows]} | scores)


def two_people(first: int, second: int) -> TwoPeople:
    """Learn from the first two shots of two people, and recognise their other shots."""
    if first == second:
        raise InputError(msg("Choose two different people."))
    theirs = np.concatenate([np.flatnonzero(person == PERSON) for person in (first, second)])
    training = theirs[SHOT[theirs] <= 2]
    testing = theirs[SHOT[theirs] > 2]
    rows = np.concatenate([training, testing])

    mean = face_rows(training).mean(axis=0)
    A = face_rows(training) - mean
    variances, eigenfaces = principal_axes_by_gram(A, 3)
    eigenvalues = 3 * variances  # those of AAᵀ are n − 1 times those of Σ
    scores = project(face_rows(rows), mean, eigenfaces)

    nearest = np.empty((3, len(testing)), dtype=int)
    distances = np.empty(nearest.shape)
    for k in (1, 2, 3):
        for i, new in enumerate(scores[4:]):
            order, lengths = match_face(new[:k], scores[:4, :k])
            nearest[k - 1, i] = order[0]
            distances[k - 1, i] = lengths[0]
    wrong = PERSON[training][nearest] != PERSON[testing]
    return TwoPeople(
        gram=A @ A.T,
        eigenvalues=eigenvalues,
        tested=len(testing),
        correct=(~wrong).sum(axis=1),
        rows=rows,
        scores=scores,
        nearest=nearest,
        distances=distances,
        wrong=wrong,
        mix=(scores[:4] / np.sqrt(eigenvalues)).T,  # v = Au / √s
        mean=grey_levels(mean).reshape(HEIGHT, WIDTH),
        eigenfaces=eigenfaces.astype(np.float32).reshape(3, HEIGHT, WIDTH),
    )
