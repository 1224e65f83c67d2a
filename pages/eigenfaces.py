"""Eigenfaces: recognising a face from a few dozen principal components."""

from prcore.classify.eigenfaces import (
    KNOWN,
    NOT_A_FACE,
    STRANGER,
    Thresholds,
    distances_from_face_space,
    match_face,
    thresholds_for,
)
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features import pca
from prcore.features.eigenaxes import leading_eigenpairs
from prcore.figures import eigenfaces as figures
from prcore.notation import percent
from prcore.pictures import portraits
from prcore.pictures.face_finding import find_face
from prcore.studies.eigenfaces import face_space as study
from prcore.studies.eigenfaces import strangers
from prcore.studies.eigenfaces.two_people import two_people
from prcore.studies.faces import PEOPLE
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import eigenfaces_words as words
from ui.parts import eigenfaces_working as working
from ui.parts.faces import RETUNE, SCORES, ask_face, ask_k, ask_person, ask_thresholds, face_space, thresholds_working
from ui.pictures.face_input import choose_faces, show_origin
from ui.pictures.image_input import warn_of


def gallery(lab: Experiment) -> None:
    faces = choose_faces(lab, editing=True)
    space = face_space(lab, faces)
    j = lab.slider("eigenface", msg("Eigenface"), 1, space.count, 1)
    if faces:
        lab.draw(figures.your_faces, faces=faces)
    result = lab.run(study.swing, space=space, j=j)
    lab.draw(figures.eigenfaces_near, space=space, j=j)
    lab.draw(figures.swung, result=result)
    share = msg(
        "Eigenface {j} explains {share} of the variance among the {n} training shots.",
        j=j,
        share=percent(result.share, 2),
        n=space.shots,
    )
    so_far = msg("The first {j} together explain {share}.", j=j, share=percent(result.share_so_far))
    to_try = msg("step through the first few, which change the hair and the light. Then look at number 150.")
    if faces:
        to_try = msg("look for an eigenface that turns one of your people into another.")
    lab.finding(sentences(share, so_far if j > 1 else msg("No other pattern explains more.")), to_try)
    show_origin(lab, space.faces)
    lab.draw(figures.spectrum, space=space, j=j)
    working.eigenface(lab, space, result)
    lab.code(pca.principal_axes_by_gram, leading_eigenpairs, data=space.frame)


def ask_face_and_k(lab: Experiment) -> tuple[study.FaceSpace, study.Probe, study.Projection, int]:
    faces = choose_faces(lab)
    above = lab.panel.container(gap="xsmall")  # k comes first, though its range is not known yet
    space, probe, face = ask_face(lab, faces)
    with lab.inside(above):
        return space, probe, face, ask_k(lab, space.count)


def rebuild(lab: Experiment) -> None:
    space, probe, face, k = ask_face_and_k(lab)
    result = lab.run(study.rebuild, space=space, face=face, k=k)
    lab.draw(figures.rebuilt_face, probe=probe, result=result)
    # In a lesson, the rest of a curve would give away what the student is asked to predict.
    lab.draw(figures.error_curves, space=space, face=face, result=result, beyond_k=lab.shows_finding)
    error = plural(
        "With {n} number in place of {pixels:,} pixels, the error is {error:.1f} grey levels.",
        "With {n} numbers in place of {pixels:,} pixels, the error is {error:.1f} grey levels.",
        k,
        pixels=space.pixels,
        error=result.error,
    )
    if probe.trained_on:
        floor = msg("It is a training shot, so all the eigenfaces together rebuild it exactly.")
    else:
        floor = msg(
            "It is not a training shot, so even all the eigenfaces together leave {error:.1f}.", error=face.least_error
        )
    to_try = msg("use all 199 eigenfaces on shot 6, then on shot 5.")
    if space.faces.evened:
        to_try = msg("raise k step by step. When does the face become recognisable?")
    lab.finding(sentences(error, floor), to_try)
    show_origin(lab, space.faces)
    words.explain_photo(lab, space, probe)
    lab.draw(figures.ladder, face=face)
    working.rebuilding(lab, face, result)
    lab.code((pca.project, pca.rebuild), pca.principal_axes_by_gram, distances_from_face_space, data=face.frame)


def match(lab: Experiment) -> None:
    space, probe, face, k = ask_face_and_k(lab)
    with lab.more(msg("Thresholds")):
        thresholds = ask_thresholds(lab, space.thresholds)
    rebuilt = lab.run(study.rebuild, space=space, face=face, k=k)
    result = lab.run(study.match, space=space, face=face, k=k, thresholds=thresholds)
    lab.draw(figures.unknown_face, space=space, probe=probe, rebuilt=rebuilt)
    lab.draw(figures.nearest_shots, space=space, result=result)
    lab.finding(words.answer(probe, result, thresholds), words.match_to_try(space, probe))
    show_origin(lab, space.faces)
    words.explain_photo(lab, space, probe)
    seen = msg("This is a training shot, so it finds itself. Only the later shots are a fair test.")
    purpose = msg(
        "The thresholds θ₁ and θ₂ reject non-faces and strangers. They also reject some shots of known people, "
        "which the Accuracy tab counts."
    )
    lab.caption(sentences(seen if probe.trained_on else None, purpose, RETUNE))
    working.matching(lab, space, face, result, k)
    thresholds_working(lab, thresholds, result.from_face_space, result.distances[0])
    listings: list[object] = [(pca.project, match_face, distances_from_face_space, Thresholds), thresholds_for]
    if space.faces.evened:
        listings.append((find_face, portraits.evened, portraits.lighting))
    lab.code(*listings, data=result.frame)


def accuracy(lab: Experiment) -> None:
    faces = choose_faces(lab)
    space = face_space(lab, faces)
    k = ask_k(lab, space.count)
    with lab.more(msg("Thresholds")):
        thresholds = ask_thresholds(lab, space.thresholds)
    result = lab.run(study.recognise, space=space, k=k, thresholds=thresholds)
    first = lab.slider("mistake", msg("Show mistakes from number"), 1, len(result.mistakes) - figures.PAIRS + 1, 1)
    lab.draw(figures.accuracy_curves, space=space, result=result, beyond_k=lab.shows_finding)
    nearest = plural(
        "With {n} eigenface, the nearest training shot is of the right person for {correct} of {tested} test shots.",
        "With {n} eigenfaces, the nearest training shot is of the right person for {correct} of {tested} test shots.",
        k,
        correct=result.correct,
        tested=result.tested,
    )
    enough = plural("Just {n} does at least as well.", "As few as {n} do at least as well.", result.enough)
    screened = msg(
        "“Who is this?” also uses two thresholds, to keep out strangers and non-faces. With them it names {named} "
        "correctly and {misnamed} wrongly, and gives {rejected} no name.",
        named=result.named,
        misnamed=result.misnamed,
        rejected=result.rejected,
    )
    to_try = msg("go from 1 eigenface to 10, then from 40 to 199. Which step gains more?")
    if faces:
        to_try = msg("add photos that were taken on another day, or in another light. Are they still recognised?")
    lab.finding(sentences(nearest, enough if result.enough < k else None, screened), to_try)
    if len(result.mistakes):
        lab.draw(figures.mistaken_pairs, space=space, result=result, first=first)
    show_origin(lab, space.faces)
    lab.caption(sentences(RETUNE, msg("With more eigenfaces, it is the other way round.")))
    working.accuracy(lab, result)
    lab.code(
        (pca.project, nearest_by_feature_count),
        (distances_from_face_space, Thresholds),
        data=lambda: result.frame(space.faces),
    )


def reject(lab: Experiment) -> None:
    faces = choose_faces(lab)
    doing = msg("Measuring the pictures")
    if faces:
        visitors = lab.run_slow(doing, strangers.measure_visitors, faces=faces)
        cast = msg("The strangers are 20 of the stored people. The non-faces are parts of two photographs.")
    else:
        visitors = lab.run_slow(doing, strangers.measure_visitors)
        cast = msg("Here the system knows only people 1 to 30. The non-faces are parts of two photographs.")
    thresholds = ask_thresholds(lab, visitors.thresholds)
    k = ask_k(lab, visitors.count)
    result = lab.run(strangers.screen, visitors=visitors, k=k, thresholds=thresholds)
    lab.draw(figures.two_distances, result=result, thresholds=thresholds)
    lab.caption(cast)
    accepted = result.counts[:, KNOWN]
    lab.finding(
        msg(
            "The thresholds accept {known} of {all_known} shots of known people, {misnamed} of them under the wrong "
            "name. They accept {strangers} of {all_strangers} shots of strangers and {others} of {all_others} "
            "non-faces.",
            known=accepted[KNOWN],
            all_known=visitors.sizes[KNOWN],
            misnamed=result.misnamed,
            strangers=accepted[STRANGER],
            all_strangers=visitors.sizes[STRANGER],
            others=accepted[NOT_A_FACE],
            all_others=visitors.sizes[NOT_A_FACE],
        ),
        to_try=msg("lower θ₂ until no stranger is accepted. How many known people are then rejected?"),
    )
    lab.table(
        {
            msg("The picture"): list(figures.KIND_NAMES.values()),
            msg("Called “known person”"): result.counts[:, KNOWN],
            msg("Called “stranger”"): result.counts[:, STRANGER],
            msg("Called “not a face”"): result.counts[:, NOT_A_FACE],
        }
    )
    for kind in (STRANGER, NOT_A_FACE):
        lab.draw(figures.closest_calls, visitors=visitors, result=result, kind=kind)
    if faces:
        show_origin(lab, faces)
    lab.caption(words.how_thresholds_were_set(own=faces is not None))
    lab.caption(sentences(msg("The numbers below are for the closest stranger."), credit("camera", "chelsea")))
    closest = result.closest_calls(STRANGER)[0]
    thresholds_working(lab, thresholds, result.from_face_space[closest], result.to_nearest[closest])
    lab.code((distances_from_face_space, Thresholds, thresholds_for), nearest_by_feature_count, data=result.frame)


def by_hand(lab: Experiment) -> None:
    faces = choose_faces(lab)
    if faces:
        first = ask_person(lab, "first", msg("First person"), faces, 1)
        second = ask_person(lab, "second", msg("Second person"), faces, 2)
    else:
        first = lab.slider("first", msg("First person"), 1, PEOPLE, 3)
        second = lab.slider("second", msg("Second person"), 1, PEOPLE, 4)
    k = lab.choice("few", msg("Eigenfaces used, k"), (1, 2, 3), 2)
    result = lab.run(two_people, first=first, second=second, faces=faces)
    lab.draw(figures.four_shots, result=result)
    lab.draw(figures.two_scores, result=result, k=k)
    to_try = msg("compare people 5 and 40, who look alike.")
    if faces:
        to_try = msg("see whether the first score alone separates your two people, or only their poses.")
    lab.finding(words.two_people_finding(result), to_try)
    if faces:
        warn_of(lab, faces.notes)
    joins = plural(
        "A line joins each shot to the training shot that is nearest by {n} score.",
        "A line joins each shot to the training shot that is nearest by {n} scores.",
        k,
    )
    lab.caption(sentences(SCORES, joins))
    columns: dict[str, object] = {msg("Person"): result.names, msg("Shot"): result.shots}
    for j, name in enumerate(("y₁", "y₂", "y₃")[:k]):
        columns[name] = result.scores[:, j]
    columns[msg("Decision")] = 4 * [msg("(training)")] + [result.names[i] for i in result.nearest[k - 1]]
    columns[msg("Distance")] = 4 * [None] + result.distances[k - 1].tolist()
    marked = 4 * [False] + result.wrong[k - 1].tolist()
    lab.table(columns, msg("The scores, and each shot's nearest training shot"), {"*": ",.0f"}, marked)
    working.gram_matrix(lab, result, k)
    lab.code((pca.principal_axes_by_gram, pca.project, match_face), data=result.frame)


topic(
    "eigenfaces",
    msg(
        "A small photograph has 10,304 pixels, but faces differ in far fewer ways. Eigenfaces are the main ways, found "
        "by principal component analysis. How many are needed to rebuild a face, and to say whose it is?"
    ),
    sentences(
        msg("The stored faces are ten shots each of 40 people: shots 1 to 5 train and 6 to 10 test."), credit("faces")
    ),
    {
        "gallery": (msg("The eigenfaces"), gallery),
        "rebuild": (msg("Rebuild a face"), rebuild),
        "match": (msg("Who is this?"), match),
        "accuracy": (msg("Accuracy"), accuracy),
        "strangers": (msg("Strangers"), reject),
        "hand": (msg("Two people"), by_hand),
    },
)
