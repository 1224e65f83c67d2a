"""Two thresholds that let eigenfaces say "I don't know this person" and "that is not a face"."""

from dataclasses import dataclass, field
from itertools import product

import numpy as np
import pandas as pd

from prcore.classify.eigenfaces import KNOWN, NOT_A_FACE, STRANGER, Thresholds, distances_from_face_space
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.evaluate.metrics import confusion_matrix
from prcore.features.pca import PCA
from prcore.studies.eigenfaces.face_space import KINDS, framed_photo
from prcore.studies.faces import PERSON, PIXELS, TEST, TRAIN, face_pictures, face_rows
from prcore.studies.photo import BUNDLED, bundled_photo
from prcore.studies.result import Result
from prcore.validation import Array

ENROLLED = 30  # people; the other ten are strangers
GALLERY = TRAIN[PERSON[TRAIN] <= ENROLLED]
MOST_ENROLLED = len(GALLERY) - 1  # eigenfaces


@dataclass(frozen=True, eq=False)
class Visitors(Result):
    """Pictures shown to a system that knows 30 people. The tables have a row for each k from 1."""

    sizes: Array  # how many of each kind
    kinds: Array = field(repr=False)  # (m,) positions in KINDS
    from_face_space: Array = field(repr=False)  # (149, m)
    to_nearest: Array = field(repr=False)  # (149, m)
    named_rightly: Array = field(repr=False)  # (149, m)
    patches: Array = field(repr=False)  # the pictures that are not faces, which come last

    def picture(self, i: int) -> Array:
        return face_pictures()[TEST[i]] if i < len(TEST) else self.patches[i - len(TEST)]


def non_faces() -> Array:
    """Parts (40, 112, 92) of the two bundled photographs."""
    patches = []
    for photo in map(bundled_photo, BUNDLED):
        for down, across in product(np.linspace(0, 1, 4), np.linspace(0, 1, 5)):
            patches.append(framed_photo(photo, 2, across, down).pixels)
    return np.array(patches)


def measure_visitors() -> Visitors:
    """Learn 30 people. Then measure every test shot of all 40, and parts of two photographs."""
    model = PCA(n_components=MOST_ENROLLED).fit(face_rows(GALLERY))
    patches = non_faces()
    X = np.vstack([face_rows(TEST), patches.reshape(-1, PIXELS)])
    people = np.append(PERSON[TEST], np.zeros(len(patches)))  # 0 for nobody
    kinds = np.select([people == 0, people > ENROLLED], [NOT_A_FACE, STRANGER], default=KNOWN)
    scores = model.transform(X)
    nearest, to_nearest = nearest_by_feature_count(model.transform(face_rows(GALLERY)), scores)
    return Visitors(
        sizes=np.bincount(kinds),
        kinds=kinds,
        from_face_space=distances_from_face_space(X - model.mean_, scores).T[1:],
        to_nearest=to_nearest,
        named_rightly=PERSON[GALLERY][nearest] == people,
        patches=patches,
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
