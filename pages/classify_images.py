"""Classify images: train on folders of pictures, and classify new ones."""

from itertools import chain, zip_longest

import numpy as np
import pandas as pd

from prcore.charts import Axis
from prcore.display.blocks import Picture, Pictures, data_url
from prcore.errors import InputError
from prcore.features import histograms
from prcore.io.csv_out import to_csv
from prcore.io.image import read_image
from prcore.io.image_set import read_images
from prcore.notation import count, number, percent, plain, tex
from prcore.pictures import classifier as images
from prcore.pictures.classifier import FEATURES, METHODS, MOST_SVM_CLASSES, ImageClassifier
from prcore.studies import classify_images as study
from prcore.studies.classify_images import Album, Comparison
from prcore.text.lists import listed
from ui import charts, uploads
from ui.experiment import Experiment
from ui.frame import topic
from ui.pictures.image_input import PICTURES_OR_ZIPS, choose_album, read_album, show_notes

GALLERY, WIDTH = 27, 68  # pictures at a time, and the pixels that each takes
MOST_IN_MATRIX = 20  # classes


def short(name: object, most: int = 22) -> str:
    text = str(name)
    return text if len(text) <= most else "…" + text[1 - most :]


def one_page(lab: Experiment, id: str, rows: list[int], size: int) -> list[int]:
    start = size * (lab.slider(id, "Page", 1, -(-len(rows) // size), 1) - 1)
    return rows[start : start + size]


def compared(lab: Experiment, album: Album) -> Comparison:
    with lab.more():
        seed = lab.seed(label="Seed of the folds")
    return lab.run_slow("Cross-validating", study.compare, album=album, seed=seed)


def ask_model(lab: Experiment, album: Album) -> tuple[Comparison, tuple[str, str]]:
    best = {"auto": "The best in cross-validation"}
    features = lab.choice("features", "Features", best | FEATURES)
    method = lab.choice("method", "Method", best | METHODS) if len(album.counts) <= MOST_SVM_CLASSES else "auto"
    comparison = compared(lab, album)
    return comparison, comparison.trials.best(features, method)


def in_words(features: str, method: str) -> str:
    return f"{METHODS[method].lower()} on {FEATURES[features].lower().replace('dct', 'DCT coefficients')}"


def gallery(lab: Experiment) -> None:
    album = choose_album(lab, editing=True)
    pictures, sizes = album.pictures, list(album.counts.values())
    groups = {label: [i for i, own in enumerate(pictures.labels) if own == label] for label in (*album.counts, None)}
    shown = lab.choice("class", "Show", dict(enumerate(["Every class", *album.counts])))
    mixed = [row for row in chain(*zip_longest(*groups.values())) if row is not None]
    rows = one_page(lab, "gallery_page", list(groups.values())[shown - 1] if shown else mixed, GALLERY)
    captions = [pictures.names[row].rpartition("/")[2] if shown else pictures.labels[row] or "No label" for row in rows]
    lab.pictures("", [pictures.images[row] for row in rows], map(short, captions), WIDTH)
    if len(sizes) < 2:
        state = "Training needs two or more classes, each in a folder or slot of its own."
    else:
        each = f"{min(sizes)}" if min(sizes) == max(sizes) else f"{min(sizes)} to {max(sizes)}"
        state = f"Each class has {each}."
    lab.finding(
        f"There {'is' if sum(sizes) == 1 else 'are'} {count(sum(sizes), 'picture')} in "
        f"{count(len(sizes), 'class', 'classes')}. {state}"
        + f" Another {len(groups[None]):,} without a label can be classified on the last tab." * bool(groups[None])
        + " Please read the notes below." * bool(album.notes),
        to_try="upload your own, then open Compare. Crop them alike, against a plain background.",
    )
    show_notes(lab, album)
    lab.table({"Class": list(album.counts), "Pictures": sizes}, "The classes")
    lab.code(read_images, read_image, data=album.frame)


def compare(lab: Experiment) -> None:
    album = choose_album(lab)
    result = compared(lab, album)
    table, pair, tested = result.table, result.trials.best(), len(result.trials.rows)
    best = result.trials.results[pair]
    lab.chart(
        charts.bars(
            [*table["Features"], "Always the commonest class"],
            [*table["Accuracy"], result.baseline],
            Axis("Accuracy on pictures held out", (0, 1), format="%"),
            "The cross-validated accuracy of each kind of feature, beside that of always naming the commonest class.",
            [*table["Method"], "Baseline"],
            classes=(*METHODS.values(), "Baseline"),
        )
    )
    lab.finding(
        f"The best is {in_words(*pair)}: {best.correct:,} of {tested:,} right, or {percent(best.accuracy)} "
        f"(95% interval {percent(best.interval[0], 0)} to {percent(best.interval[1], 0)}). "
        f"Being the best of {len(table)} tries flatters it a little."
        + " With so few pictures, that is only a rough guide."
        * (tested < 30),
        to_try="change the seed under More settings. Is the winner's lead more than luck?",
    )
    if pair[0] == "colours":
        lab.caption(
            "Colour histograms learn the lighting and background too. If those will change, use other features."
        )
    marked = [key == pair for key in result.trials.results]
    lab.table(table, f"{len(best.scores)}-fold cross-validation", {"Correct": ",d", "*": ".1%"}, marked)
    if untested := [plain(label) for label in album.counts if label not in set(best.truth)]:
        lab.warning(f"Learned but not tested, for want of a second, different picture: {listed(untested)}.")
    if len(album.counts) > MOST_SVM_CLASSES:
        lab.caption(
            f"The support vector machine sits out above {MOST_SVM_CLASSES} classes: it needs one for each pair."
        )
    lab.text(
        "Each picture is first stretched to a square.\n\n"
        f"- **Eigen-images** are up to {images.COMPONENTS} patterns of grey in which the pictures differ most.\n"
        f"- **DCT** keeps the {images.COEFFICIENTS} slowest cosine waves: the broad layout of light and dark.\n"
        "- **Gradient histograms** say which way the edges run in each of 8 × 8 cells. Lighting hardly moves them.\n"
        "- **Colour histograms** count the colours and ignore where they are, so they alone need no alignment."
    )
    by_fold = " + ".join(f"{right:.0f}" for right in np.bincount(best.fold, best.truth == best.predicted))
    lab.working(
        "The pictures are dealt into folds, with exact copies kept together. Each fold is classified by a model that "
        "learned from the others, eigen-images included.",
        r"\text{accuracy} = \frac{\text{held-out pictures classified correctly}}{\text{pictures}}",
        rf"\text{{accuracy}} = \frac{{{by_fold}}}{{{tested}}} = {tex(best.accuracy)}",
    )
    show_notes(lab, album)
    lab.code(images.describe, histograms, images.compare_images, data=lambda: table)


def mistakes(lab: Experiment) -> None:
    album = choose_album(lab)
    comparison, pair = ask_model(lab, album)
    known, result, tested = album.training(), comparison.trials.results[pair], comparison.trials.rows
    frame = pd.DataFrame({"File": [known.names[row] for row in tested], "Class": result.truth})
    frame["Taken for"] = result.predicted
    wrong = np.flatnonzero(result.truth != result.predicted).tolist()
    shown = one_page(lab, "mistakes_page", wrong or list(range(len(tested))), 14)
    lab.pictures(
        "The mistakes" if wrong else "All classified correctly",
        [known.images[tested[i]] for i in shown],
        [short(result.truth[i]) + f"\n→ {short(result.predicted[i])}" * bool(wrong) for i in shown],
        width=88,
    )
    lab.finding(
        f"While held out, {len(wrong):,} of {len(tested):,} pictures were misclassified by {in_words(*pair)}."
        + " Each caption gives the true class, then the decision." * bool(wrong),
        to_try="switch the features. A picture that fails with all of them may be badly cropped or mislabelled.",
    )
    if wrong:
        lab.table(frame.iloc[wrong], "The files")
    if len(classes := sorted(set(result.truth) | set(result.predicted))) <= MOST_IN_MATRIX:
        lab.chart(charts.confusion(result.confusion, classes))
    show_notes(lab, album)
    lab.code(images.picture_folds, images.compare_images, data=lambda: frame)


def ask_new(lab: Experiment, album: Album) -> Album | None:
    """New pictures, or None for the album's own that have no label."""
    options = {"spare": "Those without a label"} if None in album.pictures.labels else {}
    options |= {"files": "Upload", "camera": "Camera"} if uploads.allowed() else {}
    source = lab.choice("new", "New pictures", options)
    if source == "spare":
        return None
    if source == "camera":
        files = uploads.upload(lab, "shot", "Take a picture", kind="camera")
    else:
        files = uploads.upload(lab, "new_files", "Pictures to classify, or a zip", PICTURES_OR_ZIPS, "files")
    if not files:
        raise InputError("The model is trained. Give it a picture to classify, framed like the training pictures.")
    return read_album(lab, files, "new_encoding")


def classify(lab: Experiment) -> None:
    album = choose_album(lab)
    _, (features, method) = ask_model(lab, album)
    trained = lab.run_slow("Training", study.train, album=album, features=features, method=method)
    new = ask_new(lab, album)
    result = lab.run_slow("Classifying", study.classify, album=album, trained=trained, new=new)
    known, unknown, table = album.training(), new.pictures if new else album.pictures.where(False), result.table
    rows = one_page(lab, "new_page", list(range(len(table))), 4)
    lab.panel.download_button(
        "Download the results",
        lambda: to_csv(table),
        "predictions.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
        width="stretch",
    )
    strips = []
    for row in rows:
        strip = [Picture(data_url(unknown.images[row]), short(table["File"][row]), marked=True)]
        for i, distance in zip(result.nearest[row], result.distances[row], strict=True):
            strip.append(Picture(data_url(known.images[i]), f"{short(known.labels[i])}\nat {number(distance, 3)}"))
        strips.append(
            Pictures(short(table["Prediction"][row], 40) + "?" * int(table["Unfamiliar"][row]), tuple(strip), 76)
        )
    for start in range(0, len(strips), 2):
        lab.show(*strips[start : start + 2])
    first, strange = table.iloc[rows[0]], int(table["Unfamiliar"].sum())
    lab.finding(
        f"By {in_words(features, method)}, {plain(short(first['File'], 30))} is **{plain(first['Prediction'])}**."
        + f" {count(len(table), 'picture')} classified in all." * (len(table) > 1)
        + f" A question mark flags {strange:,} as unfamiliar." * bool(strange)
        + " The nearest training pictures follow each new one.",
        to_try="give it something from none of the classes. It must still name one.",
    )
    lab.table(table, "The results", {"Distance": ".3g"}, table["Unfamiliar"])
    lab.caption(
        "Distances are between features. A picture is unfamiliar (?) if it is further from every training picture "
        f"than any of those is from its own nearest neighbour: more than {number(trained.reach, 3)}."
    )
    show_notes(lab, new or album)
    lab.code(ImageClassifier, images.describe, data=lambda: table)


topic(
    "classify_images",
    "Give it a folder of pictures for each class. It tries four ways of describing a picture, tests each on pictures "
    "that it has not seen, and classifies new ones with the best.",
    "These methods suit aligned, similar pictures, such as faces, leaves or digits. They fail on cluttered scenes.",
    {
        "pictures": ("Pictures", gallery),
        "compare": ("Compare", compare),
        "mistakes": ("Mistakes", mistakes),
        "classify": ("Classify new pictures", classify),
    },
)
