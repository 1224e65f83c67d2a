"""Eigenfaces: recognising a face from a few dozen principal components."""

from prcore.classify.eigenfaces import KNOWN, NOT_A_FACE, STRANGER, Thresholds, distances_from_face_space, match_face
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features import pca
from prcore.features.eigenaxes import leading_eigenpairs
from prcore.figures import eigenfaces as figures
from prcore.figures.faces import person_name
from prcore.notation import percent
from prcore.studies.eigenfaces import face_space as study
from prcore.studies.eigenfaces import strangers
from prcore.studies.eigenfaces.two_people import two_people
from prcore.studies.faces import MOST, PEOPLE, PERSON, SHOT
from prcore.text.messages import msg, plural, sentences
from ui import uploads
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import eigenfaces_working as working
from ui.parts.faces import RETUNE, SCORES, ask_face, ask_k, ask_thresholds, face_space, thresholds_working


def gallery(lab: Experiment) -> None:
    j = lab.slider("eigenface", msg("Eigenface"), 1, MOST, 1)
    space = face_space(lab)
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
    lab.finding(
        sentences(share, so_far if j > 1 else msg("No other pattern explains more.")),
        to_try=msg("step through the first few, which change the hair and the light. Then look at number 150."),
    )
    lab.draw(figures.spectrum, space=space, j=j)
    working.eigenface(lab, space, result)
    lab.code(pca.principal_axes_by_gram, leading_eigenpairs, data=space.frame)


def rebuild(lab: Experiment) -> None:
    k = ask_k(lab)
    space = face_space(lab)
    probe, face = ask_face(lab, space)
    result = lab.run(study.rebuild, space=space, face=face, k=k)
    lab.draw(figures.rebuilt_face, probe=probe, result=result)
    lab.draw(figures.error_curves, space=space, face=face, result=result)
    error = plural(
        "With {n} number in place of {pixels:,} pixels, the error is {error:.1f} grey levels.",
        "With {n} numbers in place of {pixels:,} pixels, the error is {error:.1f} grey levels.",
        k,
        pixels=space.pixels,
        error=result.error,
    )
    if probe.trained_on:
        floor = msg("It is a training shot, so all {most} eigenfaces rebuild it exactly.", most=space.count)
    else:
        floor = msg(
            "It is not a training shot, so even all {most} eigenfaces leave {error:.1f}.",
            most=space.count,
            error=face.least_error,
        )
    to_try = msg("use all 199 eigenfaces on shot 6, then on shot 5.")
    if probe.person is None:
        to_try = msg("frame the face from hair to chin, and watch the error fall.")
    lab.finding(sentences(error, floor), to_try)
    lab.draw(figures.ladder, face=face)
    working.rebuilding(lab, face, result)
    lab.code((pca.project, pca.rebuild), pca.principal_axes_by_gram, distances_from_face_space, data=face.frame)


def verdict_in_words(probe: study.Probe, result: study.Matches, thresholds: Thresholds) -> str:
    person = int(result.people[0])
    if result.verdict == KNOWN:
        if probe.person is None:
            return msg("That is near enough for a match, so the answer is person {person}.", person=person)
        if probe.person == person:
            return msg("That is near enough, so the answer is person {person}, which is right.", person=person)
        return msg("That is near enough, so the answer is person {person}, which is wrong.", person=person)
    if result.verdict == STRANGER:
        refusal = msg(
            "That is beyond the threshold of {limit:,}, so the answer is “a stranger”.", limit=thresholds.match
        )
    else:
        refusal = msg(
            "But the picture is {distance:,.0f} from its rebuilt copy, beyond the threshold of {limit:,}, "
            "so the answer is “not a face”.",
            distance=result.from_face_space,
            limit=thresholds.face,
        )
    if probe.person is None:
        return refusal
    if probe.person == person:
        return sentences(refusal, msg("The threshold has rejected a correct match."))
    return sentences(refusal, msg("The threshold has prevented a wrong name."))


def match(lab: Experiment) -> None:
    k = ask_k(lab)
    with lab.more(msg("Thresholds")):
        thresholds = ask_thresholds(lab)
    space = face_space(lab)
    probe, face = ask_face(lab, space)
    rebuilt = lab.run(study.rebuild, space=space, face=face, k=k)
    result = lab.run(study.match, space=space, face=face, k=k, thresholds=thresholds)
    lab.draw(figures.unknown_face, probe=probe, rebuilt=rebuilt)
    lab.draw(figures.nearest_shots, result=result)
    nearest = msg(
        "The nearest training shot is of person {person}, at a distance of {distance:,.0f}.",
        person=result.people[0],
        distance=result.distances[0],
    )
    if probe.person is None:
        to_try = msg("frame the face from hair to chin. Does the nearest person change?")
    elif uploads.allowed():
        to_try = msg("upload your own face, and find out who you look like.")
    else:
        to_try = msg("lower k until the nearest person changes.")
    lab.finding(sentences(nearest, verdict_in_words(probe, result, thresholds)), to_try)
    seen = msg("This is a training shot, so it finds itself. Shots 6 to 10 are the fair test.")
    purpose = msg(
        "The thresholds θ₁ and θ₂ reject non-faces and strangers. They also reject some shots of known people, "
        "which the Accuracy tab counts."
    )
    lab.caption(sentences(seen if probe.trained_on else None, purpose, RETUNE))
    working.matching(lab, space, face, result, k)
    thresholds_working(lab, thresholds, result.from_face_space, result.distances[0])
    lab.code((pca.project, match_face, distances_from_face_space, Thresholds), data=result.frame)


def accuracy(lab: Experiment) -> None:
    k = ask_k(lab)
    with lab.more(msg("Thresholds")):
        thresholds = ask_thresholds(lab)
    space = face_space(lab)
    result = lab.run(study.recognise, space=space, k=k, thresholds=thresholds)
    first = lab.slider("mistake", msg("Show mistakes from number"), 1, len(result.mistakes) - figures.PAIRS + 1, 1)
    lab.draw(figures.accuracy_curves, space=space, result=result)
    nearest = plural(
        "With {n} eigenface, the nearest training shot is of the right person for {correct} of {tested} test shots.",
        "With {n} eigenfaces, the nearest training shot is of the right person for {correct} of {tested} test shots.",
        k,
        correct=result.correct,
        tested=result.tested,
    )
    enough = msg("As few as {k} do at least as well.", k=result.enough)
    screened = msg(
        "“Who is this?” also uses two thresholds, to keep out strangers and non-faces. With them it names {named} "
        "correctly and {misnamed} wrongly, and gives {rejected} no name.",
        named=result.named,
        misnamed=result.misnamed,
        rejected=result.rejected,
    )
    lab.finding(
        sentences(nearest, enough if result.enough < k else None, screened),
        to_try=msg("go from 1 eigenface to 10, then from 40 to 199. Which step gains more?"),
    )
    lab.draw(figures.mistaken_pairs, result=result, first=first)
    lab.caption(sentences(RETUNE, msg("With more eigenfaces, it is the other way round.")))
    working.accuracy(lab, result)
    lab.code((pca.project, nearest_by_feature_count), (distances_from_face_space, Thresholds), data=result.frame)


def reject(lab: Experiment) -> None:
    thresholds = ask_thresholds(lab)
    k = ask_k(lab, strangers.MOST_ENROLLED)
    visitors = lab.run_slow(msg("Measuring the pictures"), strangers.measure_visitors)
    result = lab.run(strangers.screen, visitors=visitors, k=k, thresholds=thresholds)
    lab.draw(figures.two_distances, result=result, thresholds=thresholds)
    lab.caption(msg("Here the system knows only people 1 to 30. The non-faces are parts of two photographs."))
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
    lab.caption(sentences(msg("The numbers below are for the closest stranger."), credit("camera", "chelsea")))
    closest = result.closest_calls(STRANGER)[0]
    thresholds_working(lab, thresholds, result.from_face_space[closest], result.to_nearest[closest])
    lab.code((distances_from_face_space, Thresholds), nearest_by_feature_count, data=result.frame)


def by_hand(lab: Experiment) -> None:
    first = lab.slider("first", msg("First person"), 1, PEOPLE, 3)
    second = lab.slider("second", msg("Second person"), 1, PEOPLE, 4)
    k = lab.choice("few", msg("Eigenfaces used, k"), (1, 2, 3), 2)
    result = lab.run(two_people, first=first, second=second)
    lab.draw(figures.four_shots, result=result)
    lab.draw(figures.two_scores, result=result, k=k)
    lab.finding(
        msg(
            "Of the {tested} other shots (hollow), one eigenface recognises {one}, two recognise {two}, and three "
            "recognise {three}.",
            tested=result.tested,
            one=result.correct[0],
            two=result.correct[1],
            three=result.correct[2],
        ),
        to_try=msg("compare people 5 and 40, who look alike."),
    )
    joins = plural(
        "A line joins each shot to the training shot that is nearest by {n} score.",
        "A line joins each shot to the training shot that is nearest by {n} scores.",
        k,
    )
    lab.caption(sentences(SCORES, joins))
    people = PERSON[result.rows]
    columns: dict[str, object] = {msg("Person"): people, msg("Shot"): SHOT[result.rows]}
    for j, name in enumerate(("y₁", "y₂", "y₃")[:k]):
        columns[name] = result.scores[:, j]
    columns[msg("Decision")] = 4 * [msg("(training)")] + [person_name(people[i]) for i in result.nearest[k - 1]]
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
    sentences(msg("Ten shots each of 40 people: shots 1 to 5 train and 6 to 10 test."), credit("faces")),
    {
        "gallery": (msg("The eigenfaces"), gallery),
        "rebuild": (msg("Rebuild a face"), rebuild),
        "match": (msg("Who is this?"), match),
        "accuracy": (msg("Accuracy"), accuracy),
        "strangers": (msg("Strangers"), reject),
        "hand": (msg("Two people"), by_hand),
    },
)
