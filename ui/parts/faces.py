"""The controls and the working that the tabs about faces share."""

from prcore.classify.eigenfaces import Thresholds
from prcore.notation import tex
from prcore.studies.eigenfaces import face_space as study
from prcore.studies.eigenfaces.face_set import FaceSet
from prcore.studies.eigenfaces.face_space import FaceSpace, Projection
from prcore.studies.eigenfaces.probe import Probe, found_face, framed_by_hand
from prcore.studies.eigenfaces.thresholds import STEP, USUAL_K
from prcore.studies.faces import PEOPLE, SHOTS
from prcore.studies.photo import Photo
from prcore.text.messages import msg
from ui import uploads
from ui.experiment import Experiment
from ui.pictures.photo_input import uploaded_photo

RETUNE = msg(
    "The default thresholds suit the default k. With fewer eigenfaces, every picture is farther from face space and "
    "nearer to the others."
)
SCORES = msg("A picture's score on an eigenface says how much of that eigenface it contains.")


def face_space(lab: Experiment, faces: FaceSet | None = None) -> FaceSpace:
    """The eigenfaces of the reader's faces, or else of the stored ones."""
    doing = msg("Learning the eigenfaces")
    if faces is None:
        return lab.run_slow(doing, study.learn_faces)
    return lab.run_slow(doing, study.learn_faces, faces=faces)


def ask_k(lab: Experiment, most: int) -> int:
    return lab.slider("k", msg("Eigenfaces used, k"), 1, most, USUAL_K)


def ask_thresholds(lab: Experiment, usual: Thresholds) -> Thresholds:
    face = lab.slider("face_limit", msg("Not a face beyond θ₁"), 0, 8000, int(usual.face), STEP, help=RETUNE)
    match = lab.slider("match_limit", msg("A stranger beyond θ₂"), 0, 8000, int(usual.match), STEP, help=RETUNE)
    return Thresholds(face, match)


def ask_person(lab: Experiment, id: str, label: str, faces: FaceSet, default: int) -> int:
    """One of the reader's people, by name."""
    with lab.about("own"):
        return lab.choice(id, label, dict(enumerate(faces.names, 1)), default)


def ask_shot(lab: Experiment) -> tuple[int, int]:
    with lab.side_by_side():
        person = lab.slider("person", msg("Person"), 1, PEOPLE, 7)
        shot = lab.slider("shot", msg("Shot"), 1, SHOTS, 6, help=msg("Shots 1 to 5 train, and shots 6 to 10 test."))
    return person, shot


def ask_face(lab: Experiment, faces: FaceSet | None) -> tuple[FaceSpace, Probe, Projection]:
    """One of the shots or a new photo, with the face space that suits it and its scores there."""
    photo = uploaded_photo(lab, msg("Use a photo of your own") if faces is None else msg("Use a new photo"))
    if photo is None:
        space = face_space(lab, faces)
        person, shot = ask_shot(lab) if faces is None else _ask_own_shot(lab, faces)
        probe = lab.run(study.stored_shot, space=space, person=person, shot=shot)
    else:
        probe = _ask_frame(lab, photo)
        if faces is None:
            space = lab.run_slow(msg("Framing the stored faces in the same way"), study.learn_evened_faces)
        else:
            space = face_space(lab, faces)
    return space, probe, lab.run(study.project, space=space, probe=probe)


def _ask_own_shot(lab: Experiment, faces: FaceSet) -> tuple[int, int]:
    """By default the last, which is a test shot if the person has any."""
    person = ask_person(lab, "person", msg("Person"), faces, 1)
    shots = len(faces.rows_of(person))
    with lab.about("own"):
        return person, lab.slider("shot", msg("Shot"), 1, shots, shots)


def _ask_frame(lab: Experiment, photo: Photo) -> Probe:
    with lab.about(uploads.subject(uploads.held(lab, "photo"))):
        if not lab.toggle("by_hand", msg("Frame the face by hand")):
            with uploads.trying(lab, "photo"):
                return lab.run_slow(msg("Finding the face"), found_face, photo=photo)
        zoom = lab.slider("zoom", msg("Zoom"), 1.0, 8.0, 1.0, 0.1, help=msg("Fill the frame from hair to chin."))
        with lab.side_by_side():
            across = lab.slider("across", msg("Across"), 0.0, 1.0, 0.5, 0.01)
            down = lab.slider("down", msg("Down"), 0.0, 1.0, 0.5, 0.01)
    return lab.run(framed_by_hand, photo=photo, zoom=zoom, across=across, down=down)


def thresholds_working(lab: Experiment, thresholds: Thresholds, from_face_space: float, to_nearest: float) -> None:
    def beside(value: float, limit: float) -> str:
        sign = ">" if value > limit else r"\le"
        return f"{tex(value)} {sign} {tex(limit)}"

    lab.working(
        msg(
            r"Face space holds every picture that $k$ eigenfaces can make. The distance $\varepsilon$ from it is the "
            r"distance from the picture $x$ to its rebuilt copy $\hat x$. $D$ is the distance to the nearest "
            r"training shot. Their thresholds are $\theta_1$ and $\theta_2$."
        ),
        msg(
            r"\varepsilon = \lVert x - \hat x \rVert > \theta_1 \Rightarrow \text{not a face}, \qquad "
            r"\text{otherwise } D > \theta_2 \Rightarrow \text{a stranger}"
        ),
        rf"\varepsilon = {beside(from_face_space, thresholds.face)}, \qquad D = {beside(to_nearest, thresholds.match)}",
    )
