"""The figures of the eigenfaces page."""

import numpy as np

from prcore import charts
from prcore.charts import Axis
from prcore.classify.eigenfaces import KNOWN, NOT_A_FACE, STRANGER, Thresholds
from prcore.display.blocks import Chart, Pictures, gallery
from prcore.figures.faces import COUNTS, accuracy_chart, count_axis, person_name
from prcore.notation import percent
from prcore.studies.eigenfaces.face_space import (
    LADDER,
    SWING,
    FaceSpace,
    Matches,
    Probe,
    Projection,
    Rebuilt,
    Recognition,
    Swing,
)
from prcore.studies.eigenfaces.strangers import Screening, Visitors
from prcore.studies.eigenfaces.two_people import TwoPeople
from prcore.studies.faces import HEIGHT, MOST, PERSON, SHOT, WIDTH, face_pictures
from prcore.studies.photo import grey_levels, signed_levels
from prcore.text.messages import msg, plural
from prcore.validation import Array

ROW = 7  # faces that fit side by side
PAIRS = 4  # and pairs of faces
KIND_NAMES = {KNOWN: msg("Known person"), STRANGER: msg("Stranger"), NOT_A_FACE: msg("Not a face")}
MEAN_FACE = msg("Mean face")
K_AXIS = msg("Eigenfaces used, k (log scale)")


def eigenfaces_near(space: FaceSpace, j: int) -> Pictures:
    """The mean face, and the eigenfaces on either side of number j."""
    first = min(max(1, j - 2), MOST - ROW + 2)
    faces = [grey_levels(space.mean)]
    captions: list[str] = [MEAN_FACE]
    marked = [False]
    for i in range(first, first + ROW - 1):
        faces.append(signed_levels(space.eigenfaces[i - 1]))
        captions.append(f"{i}: {percent(space.shares[i - 1], 2)}")
        marked.append(i == j)
    pictures = np.reshape(faces, (ROW, HEIGHT, WIDTH))
    return gallery(msg("The mean face and the eigenfaces"), pictures, captions, marked=marked)


def swung(result: Swing) -> Pictures:
    captions = [msg("{t} s.d.", t=f"{t:+}".replace("-", "−")) if t else MEAN_FACE for t in SWING]
    return gallery(msg("The mean face, moved along eigenface {j}", j=result.j), result.pictures, captions)


def spectrum(space: FaceSpace, j: int) -> tuple[Chart, Chart]:
    across = count_axis(msg("Eigenface (log scale)"))
    so_far = space.shares.cumsum()
    eigenvalues = charts.plot(
        charts.line(COUNTS, space.eigenvalues),
        charts.rings(j, space.eigenvalues[j - 1]),
        x=across,
        y=Axis(msg("Eigenvalue λ (grey levels²)"), log=True, format="~s"),
        title=msg("The eigenvalues"),
        alt=msg("The eigenvalue of each eigenface, with a ring at number {j}.", j=j),
        height=260,
    )
    shares = charts.plot(
        charts.line(COUNTS, so_far),
        charts.rings(j, so_far[j - 1]),
        x=across,
        y=Axis(msg("Share"), (0, 1.03), format="%"),
        title=msg("Variance explained so far"),
        alt=msg("The share of the variance that the first eigenfaces explain, with a ring at number {j}.", j=j),
        height=260,
    )
    return eigenvalues, shares


def rebuilt_face(probe: Probe, result: Rebuilt) -> Pictures:
    captions = (msg("Original"), plural("From {n} eigenface", "From {n} eigenfaces", result.k), msg("What is missing"))
    return gallery("", (probe.pixels, result.picture, result.missing), captions, width=138)


def error_curves(space: FaceSpace, face: Projection, result: Rebuilt) -> Chart:
    curves = {
        msg("This face"): face.errors[1:],
        msg("Training shots"): space.training_errors[1:],
        msg("Test shots"): space.test_errors[1:],
    }
    return charts.plot(
        charts.lines(COUNTS, curves),
        charts.rings(result.k, result.error),
        x=count_axis(K_AXIS),
        y=Axis(msg("Error (grey levels)"), zero=True),
        alt=msg("The error of this face falls with k, beside the mean error of the training and the test shots."),
        height=210,
    )


def ladder(face: Projection) -> Pictures:
    return gallery(msg("From the mean face upwards"), face.ladder, [f"k = {k}" for k in LADDER])


def unknown_face(probe: Probe, rebuilt: Rebuilt) -> Pictures:
    name = msg("Your photo") if probe.person is None else person_name(probe.person)
    captions = (name, plural("As {n} score", "As {n} scores", rebuilt.k))
    return gallery(msg("Who is this?"), (probe.pixels, rebuilt.picture), captions, width=138)


def nearest_shots(result: Matches) -> Pictures:
    return shots_at_distances(msg("The nearest training shots"), result.rows, result.distances)


def shots_at_distances(title: str, rows: Array, distances: Array) -> Pictures:
    captions = [
        msg("Person {number}\n{distance:,.0f} away", number=PERSON[row], distance=distance)
        for row, distance in zip(rows, distances, strict=True)
    ]
    return gallery(title, face_pictures()[rows], captions, marked=[True])


def accuracy_curves(space: FaceSpace, result: Recognition) -> Chart:
    curves = {msg("Always giving a name"): space.correct, msg("With the thresholds"): result.named_by_k}
    return accuracy_chart(curves, result.k, K_AXIS, 240)


def mistaken_pairs(result: Recognition, first: int = 1) -> Pictures:
    """A few of the mistakes, from number `first` on."""
    shown = result.mistakes[first - 1 : first - 1 + PAIRS]
    title = msg(
        "Mistakes {first} to {last} of {total}: a test shot and its nearest training shot",
        first=first,
        last=first + len(shown) - 1,
        total=len(result.mistakes),
    )
    captions = [
        msg("Person {true} mistaken for {named}", true=PERSON[row], named=PERSON[other]) for row, other in shown
    ]
    return gallery(title, [np.hstack(face_pictures()[pair]) for pair in shown], captions, width=168)


def two_distances(result: Screening, thresholds: Thresholds) -> Chart:
    kinds = [KIND_NAMES[kind] for kind in result.kinds]
    return charts.plot(
        charts.points(result.from_face_space, result.to_nearest, kinds, size=36),
        charts.rectangles(0, 0, thresholds.face, thresholds.match, opacity=0.1, name=msg("Accepted")),
        charts.rules(x=thresholds.face, name="θ₁"),
        charts.segments(0, thresholds.match, thresholds.face, thresholds.match, name="θ₂"),
        x=msg("Distance from face space ε (grey levels)"),
        y=msg("Distance to the nearest shot D (grey levels)"),
        classes=list(KIND_NAMES.values()),
        alt=msg("Known people, strangers and non-faces by their two distances, with the thresholds drawn in."),
    )


def closest_calls(visitors: Visitors, result: Screening, kind: int) -> Pictures:
    """The strangers, or the pictures that are not faces, that are most like a known person."""
    rows = result.closest_calls(kind)[:ROW]
    verdicts = result.verdicts[rows]
    captions = [msg("Accepted") if verdict == KNOWN else KIND_NAMES[verdict] for verdict in verdicts]
    title = msg("The strangers that come closest") if kind == STRANGER else msg("The non-faces that come closest")
    return gallery(title, map(visitors.picture, rows), captions, marked=verdicts == KNOWN)


def four_shots(result: TwoPeople) -> Pictures:
    training = result.rows[:4]
    return gallery(
        msg("Four training shots, their mean and their three eigenfaces"),
        [*face_pictures()[training], result.mean, *map(signed_levels, result.eigenfaces)],
        [*map(person_name, PERSON[training]), msg("Mean"), "u₁", "u₂", "u₃"],
        width=76,
    )


def two_scores(result: TwoPeople, k: int) -> Chart:
    """Every shot by its first two scores, joined to the training shot that is nearest by k scores."""
    names = [person_name(person) for person in PERSON[result.rows]]
    tips = [msg("Person {number}\nshot {shot}", number=PERSON[row], shot=SHOT[row]) for row in result.rows[4:]]
    known, new = result.scores[:4], result.scores[4:]
    matched = known[result.nearest[k - 1]]
    wrong = new[result.wrong[k - 1]]
    return charts.plot(
        charts.segments(new[:, 0], new[:, 1], matched[:, 0], matched[:, 1], width=1, opacity=0.3),
        charts.points(new[:, 0], new[:, 1], names[4:], hollow=True, tips=tips),
        charts.points(known[:, 0], known[:, 1], names[:4], size=170, opacity=1),
        charts.rings(wrong[:, 0], wrong[:, 1], msg("Mistake")),
        x=msg("Score y₁"),
        y=msg("Score y₂"),
        classes=[names[0], names[2]],
        equal=True,
        alt=msg("The other shots on the first two eigenfaces, each joined to its nearest training shot."),
        height=270,
    )
