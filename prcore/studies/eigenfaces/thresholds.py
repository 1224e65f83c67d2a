"""Setting the two thresholds on strangers' faces that are never shown or scored."""

import numpy as np

from prcore.classify.eigenfaces import Thresholds, distances_from_face_space, thresholds_for
from prcore.features.pca import PCA
from prcore.pictures.methods import nearest_distances
from prcore.studies.eigenfaces.face_set import FaceSet, evened_shots
from prcore.studies.faces import PERSON, PIXELS, SHOT
from prcore.validation import Array

USUAL_K = 40
FOLDS = 10
SETTERS = np.flatnonzero((PERSON <= 20) & (SHOT <= 2))  # the stored shots that are strangers to the reader's people
OTHER_CAMERAS = 1.25  # times θ₁: the stored shots come from one room, and are more alike than photographs in general
STEP = 50  # grey levels, to which the thresholds are rounded


def set_thresholds(faces: FaceSet, known: Array) -> Thresholds:
    """`known` (n, n − 1) holds the scores of the training shots."""
    if faces.own:
        strangers = evened_shots(SETTERS).reshape(-1, PIXELS).astype(float)
        from_face_space, to_nearest = two_distances(faces.samples(faces.train), strangers)
    else:
        from_face_space, to_nearest = each_as_a_stranger(known, faces.person[faces.train])
    exact = thresholds_for(from_face_space, to_nearest)
    face = exact.face * OTHER_CAMERAS if faces.evened else exact.face
    return Thresholds(STEP * round(face / STEP), STEP * round(exact.match / STEP))


def each_as_a_stranger(X: Array, person: Array) -> tuple[Array, Array]:
    """ε (n,) and D (n,) of each training shot, in a face space that was learned without that person.

    X may hold all the scores in place of the pixels: they keep every distance between training shots.
    """
    from_face_space = np.empty(len(X))
    to_nearest = np.empty(len(X))
    for fold in range(FOLDS):
        away = person % FOLDS == fold
        from_face_space[away], to_nearest[away] = two_distances(X[~away], X[away])
    return from_face_space, to_nearest


def two_distances(training: Array, new: Array) -> tuple[Array, Array]:
    """ε (m,) and D (m,) of new pictures (m, d), with the usual number of eigenfaces of the training shots (n, d)."""
    model = PCA(min(USUAL_K, len(training) - 1)).fit(training)
    scores = model.transform(new)
    from_face_space = distances_from_face_space(new - model.mean_, scores)[:, -1]
    return from_face_space, nearest_distances(scores, model.transform(training))
