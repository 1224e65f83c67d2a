"""The controls and the working that the tabs about faces share."""

from prcore.classify.eigenfaces import Thresholds
from prcore.notation import tex
from prcore.studies.eigenfaces import face_space as study
from prcore.studies.eigenfaces.face_space import FaceSpace, Probe, Projection
from prcore.studies.faces import MOST, PEOPLE, SHOTS
from prcore.studies.photo import Photo
from prcore.text.messages import msg
from ui import uploads
from ui.experiment import Experiment
from ui.pictures.photo_input import uploaded_photo

RETUNE = msg(
    "The default thresholds suit k = 40. With fewer eigenfaces, every picture is farther from face space and nearer "
    "to the others."
)
SCORES = msg("A picture's score on an eigenface says how much of that eigenface it contains.")


def face_space(lab: Experiment) -> FaceSpace:
    return lab.run_slow(msg("Learning the eigenfaces"), study.learn_faces)


def ask_k(lab: Experiment, most: int = MOST) -> int:
    return lab.slider("k", msg("Eigenfaces used, k"), 1, most, 40)


def ask_thresholds(lab: Experiment) -> Thresholds:
    face = lab.slider("face_limit", msg("Not a face beyond θ₁"), 0, 8000, int(Thresholds.face), 100, help=RETUNE)
    match = lab.slider("match_limit", msg("A stranger beyond θ₂"), 0, 8000, int(Thresholds.match), 100, help=RETUNE)
    return Thresholds(face, match)


def ask_shot(lab: Experiment) -> tuple[int, int]:
    with lab.side_by_side():
        person = lab.slider("person", msg("Person"), 1, PEOPLE, 7)
        shot = lab.slider("shot", msg("Shot"), 1, SHOTS, 6, help=msg("Shots 1 to 5 train, and shots 6 to 10 test."))
    return person, shot


def ask_face(lab: Experiment, space: FaceSpace) -> tuple[Probe, Projection]:
    """A stored shot or the reader's photo, and its scores."""
    photo = uploaded_photo(lab, msg("Use a photo of your own"))
    if photo is None:
        person, shot = ask_shot(lab)
        probe = lab.run(study.stored_shot, person=person, shot=shot)
    else:
        probe = _ask_frame(lab, photo)
    return probe, lab.run(study.project, space=space, probe=probe)


def _ask_frame(lab: Experiment, photo: Photo) -> Probe:
    with lab.more(msg("Frame the face")):
        with lab.about(uploads.subject(uploads.held(lab, "photo"))):
            zoom = lab.slider("zoom", msg("Zoom"), 1.0, 5.0, 1.0, 0.1, help=msg("Fill the frame from hair to chin."))
            with lab.side_by_side():
                across = lab.slider("across", msg("Across"), 0.0, 1.0, 0.5, 0.02)
                down = lab.slider("down", msg("Down"), 0.0, 1.0, 0.5, 0.02)
        explained = msg("Give the photo the average brightness and contrast of the stored faces.")
        relight = lab.toggle("relight", msg("Adjust the lighting"), help=explained)
    with uploads.trying(lab, "photo"):
        return lab.run(study.framed_photo, photo=photo, zoom=zoom, across=across, down=down, relight=relight)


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
