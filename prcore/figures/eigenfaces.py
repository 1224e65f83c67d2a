"""The figures of the eigenfaces page."""

import numpy as np

from prcore import charts
from prcore.charts import Axis
from prcore.classify.eigenfaces import KNOWN, NOT_A_FACE, STRANGER, Thresholds
from prcore.display.blocks import Chart, Pictures, gallery
from prcore.figures.classify_images import short
from prcore.figures.faces import accuracy_chart, count_axis, counted
from prcore.notation import percent
from prcore.studies.eigenfaces.face_set import FaceSet
from prcore.studies.eigenfaces.face_space import (
    SWING,
    FaceSpace,
    Matches,
    Projection,
    Rebuilt,
    Recognition,
    Swing,
)
from prcore.studies.eigenfaces.probe import Probe
from prcore.studies.eigenfaces.strangers import Screening, Visitors
from prcore.studies.eigenfaces.two_people import TwoPeople
from prcore.studies.faces import HEIGHT, WIDTH
from prcore.studies.photo import grey_levels, signed_levels
from prcore.text.messages import msg, msg_as, plural
from prcore.validation import Array

ROW = 7  # faces that fit side by side
PAIRS = 4  # and pairs of faces
MOST_SHOWN = 40  # of the reader's faces
KIND_NAMES = {KNOWN: msg("Known person"), STRANGER: msg("Stranger"), NOT_A_FACE: msg("Not a face")}
MEAN_FACE = msg("Mean face")
K_AXIS = msg("Eigenfaces used, k (log scale)")


def eigenfaces_near(space: FaceSpace, j: int) -> Pictures:
    """The mean face, and the eigenfaces on either side of number j."""
    first = max(1, min(j - 2, space.count - ROW + 2))
    last = min(first + ROW - 2, space.count)
    faces = [grey_levels(space.mean)]
    captions: list[str] = [MEAN_FACE]
    marked = [False]
    for i in range(first, last + 1):
        faces.append(signed_levels(space.eigenfaces[i - 1]))
        captions.append(f"{i}: {percent(space.shares[i - 1], 2)}")
        marked.append(i == j)
    pictures = np.reshape(faces, (-1, HEIGHT, WIDTH))
    return gallery(msg("The mean face and the eigenfaces"), pictures, captions, marked=marked)


def your_faces(faces: FaceSet) -> Pictures:
    """The faces as they were found, one of each person at a time. The training shots are marked."""
    rows = np.argsort(faces.shot, kind="stable")[:MOST_SHOWN]
    rows.sort()
    title = msg("The faces that were found. The marked ones train.")
    if len(rows) < len(faces.shot):
        title = msg("{n} of the faces that were found. The marked ones train.", n=len(rows))
    return gallery(title, faces.pictures[rows], map(short, faces.names_at(rows)), width=68, marked=faces.trains[rows])


def swung(result: Swing) -> Pictures:
    captions = [msg("{t} s.d.", t=f"{t:+}".replace("-", "−")) if t else MEAN_FACE for t in SWING]
    return gallery(msg("The mean face, moved along eigenface {j}", j=result.j), result.pictures, captions)


def spectrum(space: FaceSpace, j: int) -> tuple[Chart, Chart]:
    across = count_axis(msg("Eigenface (log scale)"), space.count)
    so_far = space.shares.cumsum()
    eigenvalues = charts.plot(
        charts.line(counted(so_far), space.eigenvalues),
        charts.rings(j, space.eigenvalues[j - 1]),
        x=across,
        y=Axis(msg("Eigenvalue λ (grey levels²)"), log=True, format="~s"),
        title=msg("The eigenvalues"),
        alt=msg("The eigenvalue of each eigenface, with a ring at number {j}.", j=j),
        height=260,
    )
    shares = charts.plot(
        charts.line(counted(so_far), so_far),
        charts.rings(j, so_far[j - 1]),
        x=across,
        y=Axis(msg_as("a proportion", "Share"), (0, 1.03), format="%"),
        title=msg("Variance explained so far"),
        alt=msg("The share of the variance that the first eigenfaces explain, with a ring at number {j}.", j=j),
        height=260,
    )
    return eigenvalues, shares


def rebuilt_face(probe: Probe, result: Rebuilt) -> Pictures:
    captions = (msg("Original"), plural("From {n} eigenface", "From {n} eigenfaces", result.k), msg("What is missing"))
    return gallery("", (probe.pixels, result.picture, result.missing), captions, width=138)


def error_curves(space: FaceSpace, face: Projection, result: Rebuilt, beyond_k: bool = True) -> Chart:
    last = space.count if beyond_k else result.k
    shown = np.arange(1, last + 1)
    curves = {msg("This face"): face.errors[shown], msg("Training shots"): space.training_errors[shown]}
    if space.test_errors is not None:
        curves[msg("Test shots")] = space.test_errors[shown]
    return charts.plot(
        charts.lines(shown, curves),
        charts.rings(result.k, result.error),
        x=count_axis(K_AXIS, space.count),
        y=Axis(msg("Error (grey levels)"), zero=True),
        alt=msg("The error of this face falls with k, beside the mean error of the training and the test shots."),
        height=210,
    )


def ladder(face: Projection) -> Pictures:
    return gallery(msg("From the mean face upwards"), face.ladder.values(), [f"k = {k}" for k in face.ladder])


def unknown_face(space: FaceSpace, probe: Probe, rebuilt: Rebuilt) -> Pictures:
    pictures = [probe.pixels, rebuilt.picture]
    name = msg("Evenly lit") if probe.person is None else short(space.faces.name(probe.person))
    captions = [name, plural("As {n} score", "As {n} scores", rebuilt.k)]
    if probe.framed is not None:
        pictures.insert(0, probe.framed)
        captions.insert(0, msg("Your photo"))
    return gallery(msg("Who is this?"), pictures, captions, width=138)


def nearest_shots(space: FaceSpace, result: Matches) -> Pictures:
    return shots_at_distances(msg("The nearest training shots"), space.faces, result.rows, result.distances)


def shots_at_distances(title: str, faces: FaceSet, rows: Array, distances: Array) -> Pictures:
    captions = []
    for name, distance in zip(faces.names_at(rows), distances, strict=True):
        captions.append(msg("{name}\n{distance:,.0f} away", name=short(name), distance=distance))
    return gallery(title, faces.pictures[rows], captions, marked=[True])


def accuracy_curves(space: FaceSpace, result: Recognition, beyond_k: bool = True) -> Chart:
    last = space.count if beyond_k else result.k
    curves = {msg("Always giving a name"): space.correct[:last], msg("With the thresholds"): result.named_by_k[:last]}
    return accuracy_chart(curves, result.k, K_AXIS, 240, result.tested, space.count)


def mistaken_pairs(space: FaceSpace, result: Recognition, first: int = 1) -> Pictures:
    """A few of the mistakes, from number `first` on."""
    shown = result.mistakes[first - 1 : first - 1 + PAIRS]
    title = msg(
        "Mistakes {first} to {last} of {total}: a test shot and its nearest training shot",
        first=first,
        last=first + len(shown) - 1,
        total=len(result.mistakes),
    )
    captions = []
    for pair in shown:
        true, named = map(short, space.faces.names_at(pair))
        captions.append(msg("{true} mistaken for {named}", true=true, named=named))
    return gallery(title, [np.hstack(space.faces.pictures[pair]) for pair in shown], captions, width=168)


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
    return gallery(title, visitors.pictures[rows], captions, marked=verdicts == KNOWN)


def four_shots(result: TwoPeople) -> Pictures:
    return gallery(
        msg("Four training shots, their mean and their three eigenfaces"),
        [*result.pictures, result.mean, *map(signed_levels, result.eigenfaces)],
        [*map(short, result.names[:4]), msg("Mean"), "u₁", "u₂", "u₃"],
        width=76,
    )


def two_scores(result: TwoPeople, k: int) -> Chart:
    """Every shot by its first two scores, joined to the training shot that is nearest by k scores."""
    names = result.names
    tips = []
    for name, shot in zip(names[4:], result.shots[4:], strict=True):
        tips.append(msg("{name}\nshot {shot}", name=name, shot=shot))
    known = result.scores[:4]
    new = result.scores[4:]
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
