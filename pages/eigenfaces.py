"""Eigenfaces: recognising a face from a few dozen principal components."""

import numpy as np

from prcore.charts import Axis
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features.eigenaxes import gram_eigenpairs
from prcore.features.pca import PCA
from prcore.notation import count, percent, term, tex
from prcore.studies import eigenfaces as study
from prcore.studies import eigenfaces_strangers as strangers
from prcore.studies.eigenfaces import MOST, FaceSpace, Probe, Projection
from prcore.studies.eigenfaces_strangers import KINDS, Thresholds
from prcore.studies.faces import PEOPLE, PERSON, PIXELS, SHOT, TEST, face_pictures
from prcore.studies.photo import grey_levels, signed_levels
from ui import charts
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.pictures.photo_input import uploaded_photo
from ui.views.faces import accuracy_chart, ask_shot, count_axis, face_space, shot_name

ROW = 7  # faces that fit side by side
PAIRS = 4  # and pairs of faces
RETUNE = "The defaults suit k = 40. Fewer eigenfaces put every picture further from face space, and nearer the others."
SCORES = "A picture's score on an eigenface says how much of that eigenface it holds. "
COUNTS = np.arange(1, MOST + 1)


def ask_k(lab: Experiment, most: int = MOST) -> int:
    return lab.slider("k", "Eigenfaces used, k", 1, most, 40)


def ask_thresholds(lab: Experiment) -> Thresholds:
    return Thresholds(
        lab.slider("face_limit", "Not a face beyond θ₁", 0, 8000, int(Thresholds.face), 100, help=RETUNE),
        lab.slider("match_limit", "A stranger beyond θ₂", 0, 8000, int(Thresholds.match), 100, help=RETUNE),
    )


def ask_face(lab: Experiment, space: FaceSpace) -> tuple[Probe, Projection]:
    if (photo := uploaded_photo(lab, "Use a photo of your own")) is None:
        person, shot = ask_shot(lab)
        probe = lab.run(study.stored_shot, person=person, shot=shot)
    else:
        with lab.more("Frame the face"):
            zoom = lab.slider("zoom", "Zoom", 1.0, 5.0, 1.0, 0.1, help="Fill the frame from hair to chin.")
            with lab.side_by_side():
                across, down = (lab.slider(id, id.title(), 0.0, 1.0, 0.5, 0.02) for id in ("across", "down"))
            relight = lab.toggle("relight", "Even out the lighting", help="Use the stored faces' average exposure.")
        probe = lab.run(study.framed_photo, photo=photo, zoom=zoom, across=across, down=down, relight=relight)
    return probe, lab.run(study.project, space=space, probe=probe)


def gallery(lab: Experiment) -> None:
    j, space = lab.slider("eigenface", "Eigenface", 1, MOST, 1), face_space(lab)
    result = lab.run(study.swing, space=space, j=j)
    first = min(max(1, j - 2), MOST - ROW + 2)
    shown = range(first, first + ROW - 1)
    faces = np.vstack([grey_levels(space.mean), *(signed_levels(space.eigenfaces[i - 1]) for i in shown)])
    lab.pictures(
        "The mean face and the eigenfaces",
        faces.reshape(result.pictures.shape),
        ["Mean face", *(f"{i}: {percent(space.shares[i - 1], 2)}" for i in shown)],
        marked=[False, *(i == j for i in shown)],
    )
    moves = (f"{t:+} s.d.".replace("-", "−") if t else "Mean face" for t in study.SWING)
    lab.pictures(f"The mean face, moved along eigenface {j}", result.pictures, moves)
    lab.finding(
        f"Eigenface {j} holds {percent(result.share, 2)} of the variance among the 200 training shots."
        + (f" The first {j} together hold {percent(result.share_so_far)}." if j > 1 else " No pattern holds more."),
        to_try="step through the first few, which change hair and light. Then look at number 150.",
    )
    lab.chart(
        *(
            charts.plot(
                charts.line(COUNTS, values),
                charts.rings(j, values[j - 1]),
                x=count_axis("Eigenface"),
                y=axis,
                title=title,
                alt=f"{title}, eigenface by eigenface, ringed at number {j}.",
                height=260,
            )
            for title, values, axis in (
                ("The spectrum", space.eigenvalues, Axis("Eigenvalue λ (grey levels²)", log=True, format="~s")),
                ("Variance held so far", space.shares.cumsum(), Axis("Share", (0, 1.03), format="%")),
            )
        )
    )
    lab.working(
        r"A picture $x$ is a list of $d = 10{,}304$ grey levels. Take the mean face $\mu$ from each of the $n$ "
        r"training shots, and stack them as the rows of $A$. An eigenface $u$ is an eigenvector of their covariance "
        r"matrix $\Sigma$, and its eigenvalue $\lambda$ is their variance along it.",
        r"\Sigma = \frac{A^\top A}{n - 1}, \qquad \Sigma u_j = \lambda_j u_j",
        rf"\lambda_{{{j}}} = {tex(result.eigenvalue)}, \qquad \frac{{\lambda_{{{j}}}}}{{\sum_i \lambda_i}} = "
        rf"\frac{{{tex(result.eigenvalue)}}}{{{tex(space.eigenvalues.sum())}}} = {tex(result.share)}",
    )
    lab.working(
        "The second row of pictures adds $t$ standard deviations of one eigenface to the mean.",
        r"x = \mu + t \sqrt{\lambda_j}\, u_j",
        rf"x = \mu + t \times {tex(result.spread)} \times u_{{{j}}}",
    )
    lab.code(PCA, gram_eigenpairs, data=space.frame)


def rebuild(lab: Experiment) -> None:
    k, space = ask_k(lab), face_space(lab)
    probe, face = ask_face(lab, space)
    result = lab.run(study.rebuild, space=space, face=face, k=k)
    captions = ("Original", f"From {count(k, 'eigenface')}", "What is missing")
    lab.pictures("", (probe.pixels, result.picture, result.missing), captions, width=138)
    curves = {"This face": face.errors[1:], "Training shots": space.errors[0, 1:], "Test shots": space.errors[1, 1:]}
    lab.chart(
        charts.plot(
            charts.lines(COUNTS, curves),
            charts.rings(k, result.error),
            x=count_axis("Eigenfaces used, k"),
            y=Axis("Error (grey levels)", zero=True),
            alt="The error of this face falls with k, beside the mean error of the training and the test shots.",
            height=210,
        )
    )
    floor = f"It is not a training shot, so even all {MOST} leave {face.errors[-1]:.1f}."
    lab.finding(
        f"With {count(k, 'number')} in place of {PIXELS:,} pixels, the face is out by {result.error:.1f} grey levels. "
        + (f"It is a training shot, so all {MOST} rebuild it exactly." if probe.trained_on else floor),
        to_try="use all 199 eigenfaces on shot 6, then on shot 5.",
    )
    lab.pictures("From the mean face upwards", face.ladder, (f"k = {step}" for step in study.LADDER))
    terms = " + ".join(f"{term(score)}\\,u_{j}" for j, score in enumerate(face.scores[: min(k, 3)], 1))
    lab.working(
        r"The score $y_j$ says how much of eigenface $u_j$ there is in the picture $x$, once the mean face $\mu$ "
        r"is taken away. Adding the first $k$ back gives the rebuilt face $\hat x$.",
        r"y_j = u_j^\top (x - \mu), \qquad \hat x = \mu + \sum_{j=1}^{k} y_j u_j",
        rf"\hat x = \mu + {terms}" + (r" + \dots" if k > 3 else ""),
    )
    lab.working(
        "The error is the root mean square of what is missing, over the $d$ pixels.",
        r"e = \frac{\lVert x - \hat x \rVert}{\sqrt{d}}",
        rf"e = \frac{{{tex(result.distance)}}}{{\sqrt{{{tex(PIXELS)}}}}} = {result.error:.1f}",
    )
    lab.code(PCA, FaceSpace.rebuilt, data=face.frame)


def match(lab: Experiment) -> None:
    k, space = ask_k(lab), face_space(lab)
    probe, face = ask_face(lab, space)
    with lab.more("Thresholds"):
        thresholds = ask_thresholds(lab)
    rebuilt = lab.run(study.rebuild, space=space, face=face, k=k)
    result = lab.run(study.match, space=space, face=face, k=k)
    person, distance = result.people[0], result.distances[0]
    name = "Your photo" if probe.person is None else f"Person {probe.person}"
    lab.pictures("Who is this?", (probe.pixels, rebuilt.picture), (name, f"As {count(k, 'score')}"), width=138)
    lab.pictures(
        "The nearest training shots",
        face_pictures()[result.rows],
        (f"Person {who}\n{far:,.0f} away" for who, far in zip(result.people, result.distances, strict=True)),
        marked=[True],
    )
    verdicts = (
        f"That is near enough for a match, so the answer is person {person}"
        + ("." if probe.person is None else ", which is right." if probe.person == person else ", which is wrong."),
        f"That is beyond the threshold of {thresholds.match:,}, so the answer is “a stranger”.",
        f"But the picture is {rebuilt.distance:,.0f} from its rebuilt copy, beyond the threshold of "
        f"{thresholds.face:,}, so the answer is “not a face”.",
    )
    lab.finding(
        f"The nearest training shot is of person {person}, at a distance of {distance:,.0f}. "
        + verdicts[int(thresholds.verdict(rebuilt.distance, distance))],
        to_try="upload your own face, and find out who you look like.",
    )
    lab.caption(
        "This is a training shot, so it finds itself: shots 6 to 10 are the fair test. " * probe.trained_on
        + f"The thresholds θ₁ and θ₂ turn away non-faces and strangers. {RETUNE}"
    )
    pairs = zip(face.scores[: min(k, 2)], space.scores_of(result.rows[0]), strict=False)
    terms = " + ".join(f"({tex(mine)} - {term(theirs)})^2" for mine, theirs in pairs) + (r" + \dots" if k > 2 else "")
    lab.working(
        SCORES + "This one has the scores $y_j$, and a training shot has $z_j$. The least distance $D$ wins.",
        r"D = \sqrt{\sum_{j=1}^{k} (y_j - z_j)^2}",
        rf"D = \sqrt{{{terms}}} = {tex(distance)}",
    )
    thresholds_working(lab, thresholds, rebuilt.distance, distance)
    lab.code(PCA, Thresholds, data=result.frame)


def thresholds_working(lab: Experiment, thresholds: Thresholds, from_face_space: float, to_nearest: float) -> None:
    def beside(value: float, limit: float) -> str:
        return tex(value) + (" > " if value > limit else r" \le ") + tex(limit)

    lab.working(
        r"Face space holds every picture that $k$ eigenfaces can make. The distance $\varepsilon$ from it is the "
        r"distance from the picture $x$ to its rebuilt copy $\hat x$. $D$ is the distance to the nearest "
        r"training shot. Each has a threshold, $\theta_1$ and $\theta_2$.",
        r"\varepsilon = \lVert x - \hat x \rVert > \theta_1 \Rightarrow \text{not a face}, \qquad "
        r"\text{otherwise } D > \theta_2 \Rightarrow \text{a stranger}",
        rf"\varepsilon = {beside(from_face_space, thresholds.face)}, \qquad D = {beside(to_nearest, thresholds.match)}",
    )


def accuracy(lab: Experiment) -> None:
    k, space = ask_k(lab), face_space(lab)
    result = lab.run(study.recognise, space=space, k=k)
    first = lab.slider("mistake", "Show mistakes from number", 1, len(result.mistakes) - PAIRS + 1, 1)
    shown = result.mistakes[first - 1 : first - 1 + PAIRS]
    lab.chart(accuracy_chart({"Eigenfaces": space.correct}, k, "Eigenfaces used, k", 230))
    lab.pictures(
        f"Mistakes {first} to {first + len(shown) - 1} of {len(result.mistakes)}: a test shot and its nearest match",
        (np.hstack(face_pictures()[pair]) for pair in shown),
        (f"Person {PERSON[row]} taken for {PERSON[other]}" for row, other in shown),
        width=168,
    )
    lab.finding(
        f"With {count(k, 'eigenface')}, {result.correct} of {len(TEST)} test shots are recognised. "
        + (f"As few as {result.enough} do at least as well." if result.enough < k else "No smaller k does as well."),
        to_try="go from 1 eigenface to 10, then from 40 to 199. Which step gains more?",
    )
    lab.working(
        SCORES + "A test shot has the scores $y_j$, and training shot $i$ has $z_{ij}$. The test shot takes "
        "the name of the nearest training shot. The eigenfaces never saw the test shots.",
        r"\text{the nearest has the least } \sum_{j=1}^{k} (y_j - z_{ij})^2, \qquad "
        r"\text{accuracy} = \frac{\text{right names}}{\text{test shots}}",
        rf"k = {k}: \quad \text{{accuracy}} = \frac{{{result.correct}}}{{{len(TEST)}}} "
        rf"= {tex(result.correct / len(TEST))}",
    )
    lab.code(PCA, nearest_by_feature_count, data=result.frame)


def reject(lab: Experiment) -> None:
    thresholds, k = ask_thresholds(lab), ask_k(lab, strangers.MOST_ENROLLED)
    visitors = lab.run_slow("Measuring the pictures", strangers.measure_visitors)
    result = lab.run(strangers.screen, visitors=visitors, k=k, thresholds=thresholds)
    (known, unknown, other), admitted = visitors.sizes, result.counts[:, 0]
    lab.chart(
        charts.plot(
            charts.points(result.from_face_space, result.to_nearest, np.take(KINDS, result.kinds), size=36),
            charts.rectangles(0, 0, thresholds.face, thresholds.match, opacity=0.1, name="Let in"),
            charts.rules(x=thresholds.face, name="θ₁"),
            charts.segments(0, thresholds.match, thresholds.face, thresholds.match, name="θ₂"),
            x="Distance from face space ε (grey levels)",
            y="Distance to the nearest shot D (grey levels)",
            classes=KINDS,
            alt="Known people, strangers and non-faces by their two distances, with the thresholds drawn in.",
        )
    )
    lab.caption("Here the system knows only people 1 to 30. The non-faces are patches of two photographs.")
    lab.finding(
        f"The thresholds let in {admitted[0]} of {known} shots of known people, {result.misnamed} of them under the "
        f"wrong name. They also let in {admitted[1]} of {unknown} shots of strangers and {admitted[2]} of {other} "
        "non-faces.",
        to_try="lower θ₂ until no stranger gets in. How many known people are locked out?",
    )
    lab.table(
        {"The picture": KINDS} | {f"Called “{kind.lower()}”": result.counts[:, i] for i, kind in enumerate(KINDS)}
    )
    for kind, title in ((1, "strangers"), (2, "non-faces")):
        calls = result.closest_calls(kind)[:ROW]
        lab.pictures(
            f"The {title} that come closest",
            map(visitors.picture, calls),
            np.take(("Let in", *KINDS[1:]), result.verdicts[calls]).tolist(),
            marked=result.verdicts[calls] == 0,
        )
    lab.caption(f"The numbers below are for the closest stranger. {credit('camera', 'chelsea')}")
    closest = result.closest_calls(1)[0]
    thresholds_working(lab, thresholds, result.from_face_space[closest], result.to_nearest[closest])
    lab.code(Thresholds, study.distances_from_face_space, data=result.frame)


def by_hand(lab: Experiment) -> None:
    first, second = (
        lab.slider("first", "First person", 1, PEOPLE, 3),
        lab.slider("second", "Second person", 1, PEOPLE, 4),
    )
    k = lab.choice("few", "Eigenfaces used, k", (1, 2, 3), 2)
    result = lab.run(study.two_people, first=first, second=second)
    names, nearest = np.array([f"Person {who}" for who in PERSON[result.rows]]), result.nearest[k - 1]
    (across, up), wrong = result.scores.T[:2], names[nearest] != names[4:]
    lab.pictures(
        "Four training shots, their mean and their three eigenfaces",
        [*face_pictures()[result.rows[:4]], result.mean, *map(signed_levels, result.eigenfaces)],
        [*names[:4], "Mean", "u₁", "u₂", "u₃"],
        width=76,
    )
    lab.chart(
        charts.plot(
            charts.segments(across[4:], up[4:], across[nearest], up[nearest], width=1, opacity=0.3),
            charts.points(across[4:], up[4:], names[4:], hollow=True, tips=[shot_name(r) for r in result.rows[4:]]),
            charts.points(across[:4], up[:4], names[:4], size=170, opacity=1),
            charts.rings(across[4:][wrong], up[4:][wrong], "Mistake"),
            x="Score y₁",
            y="Score y₂",
            classes=names[[0, 2]].tolist(),
            equal=True,
            alt="The other shots on the first two eigenfaces, each joined to its nearest training shot.",
            height=270,
        )
    )
    one, two, three = result.correct
    lab.finding(
        f"Of the 16 other shots (hollow), one eigenface recognises {one}, two recognise {two} and three {three}.",
        to_try="compare people 5 and 40, who look alike.",
    )
    lab.caption(f"{SCORES}A line joins each shot to the training shot that is nearest by {count(k, 'score')}.")
    columns = {"Person": PERSON[result.rows], "Shot": SHOT[result.rows]}
    columns |= {f"y{'₁₂₃'[j]}": result.scores[:, j] for j in range(k)}
    lab.table(
        columns
        | {"Taken for": [*["(training)"] * 4, *names[nearest]], "Distance": [*[None] * 4, *result.distances[k - 1]]},
        "The scores, and each shot's nearest training shot",
        {"*": ",.0f"},
        [*[False] * 4, *wrong],
    )
    lab.working(
        "The rows of $A$ are the four shots less their mean. $A^\\top A$ has 10,304 rows, but the Gram matrix "
        "$AA^\\top$ has four, and the same eigenvalues $\\lambda$ apart from zeros. Divided by $n - 1 = 3$, "
        "they are the variances along the eigenfaces.",
        r"AA^\top v = \lambda v",
        rf"AA^\top = 10^6 \times {tex(result.gram / 1e6, 3)}, \qquad "
        rf"\lambda = 10^6 \times {tex(result.eigenvalues / 1e6, 3)}",
    )
    lab.working(
        "Each eigenvector $v$ is a recipe that mixes the four rows $a_i$ into an eigenface $u$. The rows add up to "
        "zero, so there is no fourth eigenface.",
        r"u = \frac{A^\top v}{\sqrt{\lambda}}",
        *(
            rf"u_{j + 1} = \frac{{{' + '.join(f'{term(v, 3)} a_{i}' for i, v in enumerate(result.mix[j], 1))}}}"
            rf"{{\sqrt{{{tex(result.eigenvalues[j])}}}}}"
            for j in range(k)
        ),
    )
    lab.code(gram_eigenpairs, nearest_by_feature_count, data=result.frame)


topic(
    "eigenfaces",
    "A small photograph has 10,304 pixels, but faces differ in far fewer ways. Eigenfaces are the main ways, found "
    "by principal component analysis. How many does it take to rebuild a face, and to say whose it is?",
    f"Ten shots each of 40 people: shots 1 to 5 train and 6 to 10 test. {credit('faces')}",
    {
        "gallery": ("The eigenfaces", gallery),
        "rebuild": ("Rebuild a face", rebuild),
        "match": ("Who is this?", match),
        "accuracy": ("Accuracy", accuracy),
        "strangers": ("Strangers", reject),
        "hand": ("Two people", by_hand),
    },
)
