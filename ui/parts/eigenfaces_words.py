"""The longer findings and notes of the eigenfaces page."""

from prcore.classify.eigenfaces import KNOWN, STRANGER, Thresholds
from prcore.notation import plain
from prcore.studies.eigenfaces.face_space import FaceSpace, Matches
from prcore.studies.eigenfaces.probe import Probe
from prcore.studies.eigenfaces.two_people import TwoPeople
from prcore.text.messages import msg, plural, sentences
from ui import uploads
from ui.experiment import Experiment


def answer(probe: Probe, result: Matches, thresholds: Thresholds) -> str:
    if not probe.has_face:
        return msg("No face was found in this picture, so the answer is “not a face”, whatever the distances are.")
    nearest = msg(
        "The nearest training shot is of {name}, at a distance of {distance:,.0f}.",
        name=plain(result.names[0]),
        distance=result.distances[0],
    )
    if result.verdict == KNOWN:
        return sentences(nearest, _acceptance(probe, result))
    return sentences(nearest, _refusal(result, thresholds), _cost_of_refusal(probe, result))


def _acceptance(probe: Probe, result: Matches) -> str:
    name = plain(result.names[0])
    if probe.person is None:
        return msg("That is near enough for a match, so the answer is {name}.", name=name)
    if probe.person == result.people[0]:
        return msg("That is near enough, so the answer is {name}, which is right.", name=name)
    return msg("That is near enough, so the answer is {name}, which is wrong.", name=name)


def _refusal(result: Matches, thresholds: Thresholds) -> str:
    if result.verdict == STRANGER:
        return msg("That is beyond the threshold of {limit:,}, so the answer is “a stranger”.", limit=thresholds.match)
    return msg(
        "But the picture is {distance:,.0f} from its rebuilt copy, beyond the threshold of {limit:,}, "
        "so the answer is “not a face”.",
        distance=result.from_face_space,
        limit=thresholds.face,
    )


def _cost_of_refusal(probe: Probe, result: Matches) -> str | None:
    if probe.person is None:
        return None
    if probe.person == result.people[0]:
        return msg("The threshold has rejected a correct match.")
    return msg("The threshold has prevented a wrong name.")


def match_to_try(space: FaceSpace, probe: Probe) -> str:
    if probe.person is None:
        return msg("use a photo that was taken in another light. Does the nearest person change?")
    if space.faces.own:
        return msg("upload a new photo of one of these people, and then one of someone else.")
    if uploads.allowed():
        return msg("upload your own face, and find out who you look like.")
    return msg("lower k until the nearest person changes.")


def explain_photo(lab: Experiment, space: FaceSpace, probe: Probe) -> None:
    """What was done to a new photo, if the face is from one."""
    if probe.person is not None:
        return
    if not probe.has_face:
        lab.warning(
            msg(
                "The detector finds faces that look towards the camera. If it has missed one, use a closer photo, "
                "or switch on “Frame the face by hand”."
            )
        )
    if not space.faces.own:
        lab.caption(
            msg(
                "Pixels can be compared only if faces are framed and lit alike. So your face was framed, its lighting "
                "was evened out and its background was removed. The stored faces were treated in the same way, and "
                "so their eigenfaces, distances and thresholds differ from those on the other tabs."
            )
        )


def how_thresholds_were_set(own: bool) -> str:
    if own:
        return msg(
            "The default thresholds were set on 20 other stored people, who are not shown here. θ₂ lets 5% of their "
            "shots in. θ₁ is a quarter more than 95% of their shots need, to allow for other cameras."
        )
    return msg(
        "The default thresholds were set without any of the pictures shown here. A few people at a time were left "
        "out of training, and their training shots played the strangers. θ₁ calls 95% of those shots faces, and θ₂ "
        "lets 5% of them in."
    )


def two_people_finding(result: TwoPeople) -> str:
    if not result.tested:
        return msg("All four photos are used for training. Add a third photo of either person, to test with.")
    return plural(
        "Of the {n} other shot (hollow), one eigenface recognises {one}, two recognise {two}, and three recognise "
        "{three}.",
        "Of the {n} other shots (hollow), one eigenface recognises {one}, two recognise {two}, and three recognise "
        "{three}.",
        result.tested,
        one=result.correct[0],
        two=result.correct[1],
        three=result.correct[2],
    )
