"""Two thresholds that let eigenfaces say "I don't know this person" and "that is not a face"."""

from dataclasses import dataclass, field
from itertools import product

import numpy as np
import pandas as pd

from prcore.classify.eigenfaces import KNOWN, NOT_A_FACE, STRANGER, Thresholds, distances_from_face_space
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.evaluate.metrics import confusion_matrix
from prcore.features.pca import PCA
from prcore.pictures.portraits import evened
from prcore.studies.eigenfaces.face_set import FaceSet, evened_shots, stored_faces
from prcore.studies.eigenfaces.face_space import KINDS
from prcore.studies.eigenfaces.probe import part_of
from prcore.studies.eigenfaces.thresholds import SETTERS, set_thresholds
from prcore.studies.faces import PERSON, PIXELS, SHOT, TEST, face_pictures
from prcore.studies.photo import BUNDLED, bundled_photo
from prcore.studies.result import Result
from prcore.validation import Array

ENROLLED = 30  # of the stored people; the other ten are strangers
CALLERS = np.flatnonzero(~np.isin(PERSON, PERSON[SETTERS]) & (SHOT == 6))  # strangers to the reader's people


@dataclass(frozen=True, eq=False)
class Visitors(Result):
    """Pictures shown to a system that knows some people. The tables have a row for each k from 1."""

    sizes: Array  # how many of each kind
    count: int  # of eigenfaces, c
    thresholds: Thresholds  # the defaults, which were set without any of these pictures
    kinds: Array = field(repr=False)  # (m,) positions in KINDS
    from_face_space: Array = field(repr=False)  # (c, m)
    to_nearest: Array = field(repr=False)  # (c, m)
    named_rightly: Array = field(repr=False)  # (c, m)
    pictures: Array = field(repr=False)  # (m, 112, 92)


def non_faces() -> Array:
    """Parts (40, 112, 92) of the two bundled photographs."""
    patches = []
    for photo in map(bundled_photo, BUNDLED):
        for down, across in product(np.linspace(0, 1, 4), np.linspace(0, 1, 5)):
            patches.append(part_of(photo, 2, across, down))
    return np.array(patches)


def enrolled_faces() -> FaceSet:
    faces = stored_faces()
    kept = faces.person <= ENROLLED
    names = faces.names[:ENROLLED]
    return FaceSet(ENROLLED, (), names, faces.pictures[kept], faces.person[kept], faces.shot[kept], faces.trains[kept])


def measure_visitors(faces: FaceSet | None = None) -> Visitors:
    """Learn some people. Then measure their test shots, shots of strangers, and parts of two photographs."""
    if faces is None:
        faces = enrolled_faces()
        strangers = face_pictures()[TEST[PERSON[TEST] > ENROLLED]]
        others = non_faces()
    else:
        strangers = evened_shots(CALLERS)
        others = np.array([evened(patch) for patch in non_faces()])
    sizes = np.array([len(faces.test), len(strangers), len(others)])
    pictures = np.concatenate([faces.pictures[faces.test], strangers, others])
    people = np.pad(faces.person[faces.test], (0, len(strangers) + len(others)))  # 0 for nobody known

    training = faces.samples(faces.train)
    model = PCA(n_components=len(training) - 1).fit(training)
    known = model.transform(training)
    X = pictures.reshape(-1, PIXELS).astype(float)
    scores = model.transform(X)
    nearest, to_nearest = nearest_by_feature_count(known, scores)
    return Visitors(
        sizes=sizes,
        count=model.n_components_,
        thresholds=set_thresholds(faces, known),
        kinds=np.repeat([KNOWN, STRANGER, NOT_A_FACE], sizes),
        from_face_space=distances_from_face_space(X - model.mean_, scores).T[1:],
        to_nearest=to_nearest,
        named_rightly=faces.person[faces.train][nearest] == people,
        pictures=pictures,
    )


@dataclass(frozen=True, eq=False)
class Screening(Result):
    counts: Array  # (3, 3): what each picture is, by what it was called
    misnamed: int  # known people let in under another's name
    kinds: Array = field(repr=False)
    verdicts: Array = field(repr=False)
    from_face_space: Array = field(repr=False)
    to_nearest: Array = field(repr=False)

    def closest_calls(self, kind: int) -> Array:
        """The pictures of one kind, those most like a known person first."""
        rows = np.flatnonzero(self.kinds == kind)
        return rows[np.argsort(self.to_nearest[rows])]

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "Truth": np.take(KINDS, self.kinds),
                "Distance from face space": self.from_face_space,
                "Distance to the nearest shot": self.to_nearest,
                "Verdict": np.take(KINDS, self.verdicts),
            }
        )


def screen(visitors: Visitors, k: int, thresholds: Thresholds) -> Screening:
    from_face_space = visitors.from_face_space[k - 1]
    to_nearest = visitors.to_nearest[k - 1]
    verdicts = thresholds.verdict(from_face_space, to_nearest)
    counts = confusion_matrix(visitors.kinds, verdicts, range(len(KINDS)))
    misnamed = (visitors.kinds == KNOWN) & (verdicts == KNOWN) & ~visitors.named_rightly[k - 1]
    return Screening(counts, int(misnamed.sum()), visitors.kinds, verdicts, from_face_space, to_nearest)
