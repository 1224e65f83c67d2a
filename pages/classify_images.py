"""Classify images: train on folders of pictures, and classify new ones."""

import math

from prcore.features import histograms
from prcore.figures import classify_images as figures
from prcore.figures.classify_images import page_of, short
from prcore.io.csv_out import to_csv
from prcore.io.image import read_image
from prcore.io.image_labels import classes_from_folders
from prcore.io.image_set import read_images
from prcore.notation import number, plain
from prcore.pictures import network
from prcore.pictures.classifier import ImageClassifier
from prcore.pictures.comparison import Trials
from prcore.pictures.copies import copy_groups
from prcore.pictures.features import COEFFICIENTS, COMPONENTS, describe, pretrained_features, projection
from prcore.pictures.holding_out import hold_out, reach_of
from prcore.pictures.methods import MOST_SVM_CLASSES
from prcore.pictures.plan import picture_folds
from prcore.studies import classify_images as study
from prcore.studies.classify_images import Album
from prcore.text.messages import msg, plural, render, sentences
from ui import uploads
from ui.experiment import Experiment
from ui.frame import topic
from ui.pictures import verdict
from ui.pictures.comparing import ask_pair, compared, described
from ui.pictures.image_input import choose_album, choose_new, show_notes
from ui.pictures.pretrained import require_network
from ui.saved_jobs.classify_images import SAVED_JOBS

MOST_IN_MATRIX = 20  # classes
NEW_PAGE = 4  # pictures at a time


def ask_page(lab: Experiment, id: str, items: int, size: int) -> int:
    return lab.slider(id, msg("Page"), 1, math.ceil(items / size), 1)


def ask_class(lab: Experiment, album: Album) -> str | None:
    """An example's classes never change, so they go by number. An upload's go by name."""
    labels = {}
    for position, label in enumerate(album.counts, 1):
        labels[str(position) if album.example else f"/{label}"] = label
    titles = {id: album.title(label) for id, label in labels.items()}
    with lab.about(album.example or "upload"):
        chosen = lab.choice("class", msg("Show"), {"0": msg("Every class")} | titles)
    return labels.get(chosen)


def album_in_words(album: Album) -> str:
    sizes = list(album.counts.values())
    if album.classes < 2:
        classes = sentences(
            plural("{n:,} picture has a class.", "{n:,} pictures have a class.", album.labelled),
            msg("Training needs two or more classes, each in a folder or slot of its own."),
        )
    else:
        total = msg("There are {n:,} pictures in {c} classes.", n=album.labelled, c=album.classes)
        each = msg("Each class has {fewest:,} to {most:,}.", fewest=min(sizes), most=max(sizes))
        if min(sizes) == max(sizes):
            each = msg("Each class has {n:,}.", n=sizes[0])
        classes = sentences(total, each)
    spare = album.pictures.labels.count(None)
    unlabelled = plural(
        "{n:,} picture without a label can be classified on the last tab.",
        "{n:,} pictures without a label can be classified on the last tab.",
        spare,
    )
    return sentences(
        classes,
        unlabelled if spare and album.classes >= 2 else None,
        msg("Please read the notes below.") if album.notes else None,
    )


def gallery(lab: Experiment) -> None:
    album = choose_album(lab, editing=True)
    label = ask_class(lab, album)
    shown = len(album.pictures.images) if label is None else album.counts[label]
    page = ask_page(lab, "gallery_page", shown, figures.ALBUM_PAGE)
    lab.draw(figures.album_page, album=album, label=label, page=page)
    to_try = msg("open Compare, to see which features separate these classes best.")
    if album.example and uploads.allowed():
        to_try = msg("upload your own photographs, then open Compare.")
    lab.finding(album_in_words(album), to_try)
    show_notes(lab, album)
    lab.table(
        {msg("Class"): album.titled(album.counts), msg("Pictures"): list(album.counts.values())}, msg("The classes")
    )
    lab.code(read_images, classes_from_folders, read_image, data=album.frame)


def compare(lab: Experiment) -> None:
    album = choose_album(lab)
    numbers = described(lab, album)
    result, seed = compared(lab, album, numbers)
    verdict.show_contrast(lab, result)
    lab.draw(figures.scores, result=result)
    to_try = msg("change the seed under More settings. Is the winner's lead more than luck?")
    lab.finding(verdict.headline(result), to_try)
    if contrast := verdict.contrast_in_words(result):
        lab.text(contrast)
    verdict.offer_luck(lab, numbers, result, seed)
    verdict.show_warnings(lab, result)
    if result.winner[0] == "colours":
        lab.caption(
            msg("Colour histograms also learn the lighting and background. If those will change, use other features.")
        )
    verdict.show_tables(lab, album, result)
    if album.classes > MOST_SVM_CLASSES:
        lab.caption(
            msg(
                "The support vector machine is not tried with more than {most} classes: it needs one machine for "
                "each pair.",
                most=MOST_SVM_CLASSES,
            )
        )
    lab.text(
        msg(
            "Each picture is first stretched to a square.\n\n"
            "- **Eigen-images** are up to {components} patterns of grey in which the pictures differ most.\n"
            "- **DCT** keeps the {coefficients} slowest cosine waves: the broad layout of light and dark.\n"
            "- **Gradient histograms** give the directions of the edges in each of 8 × 8 cells. Lighting hardly "
            "changes them.\n"
            "- **Colour histograms** count the colours and ignore where they are, so they need no alignment.\n"
            "- **The pretrained network** gives {outputs:,} learned features, where the other four kinds are "
            "classical. It is MobileNetV3, which others trained on the ImageNet photographs. It learns nothing from "
            "your pictures: only the classifier after it does.",
            outputs=network.OUTPUTS,
            components=COMPONENTS,
            coefficients=COEFFICIENTS,
        )
    )
    verdict.show_working(lab, result)
    show_notes(lab, album)
    lab.code(
        (describe, projection, hold_out, Trials.estimate),
        (histograms.edges, histograms.gradient_histogram, histograms.colour_histogram),
        (pretrained_features, network.forward),
        data=lambda: result.table,
    )


def mistakes(lab: Experiment) -> None:
    album = choose_album(lab)
    numbers = described(lab, album)
    features, method = ask_pair(lab, album, numbers)
    comparison, _ = compared(lab, album, numbers)
    result = lab.run(study.find_mistakes, album=album, comparison=comparison, features=features, method=method)
    page = ask_page(lab, "mistakes_page", result.wrong or result.tested, figures.MISTAKES_PAGE)
    lab.draw(figures.mistakes_page, album=album, result=result, page=page)
    count = msg(
        "{pair} misclassified {wrong:,} of the {tested:,} pictures that were held out.",
        pair=verdict.pair_name(result.pair),
        wrong=result.wrong,
        tested=result.tested,
    )
    to_try = msg("change the features. A picture that fails with all of them may be badly cropped or mislabelled.")
    lab.finding(
        sentences(count, msg("Each caption gives the true class, then the decision.") if result.wrong else None), to_try
    )
    if result.wrong:
        table = result.mistakes
        columns = {
            msg("File"): table["File"],
            msg("Class"): album.titled(table["Class"]),
            msg("Taken for"): album.titled(table["Taken for"]),
        }
        lab.table(columns, msg("The files"))
    if len(result.classes) <= MOST_IN_MATRIX:
        lab.draw(figures.confusion, album=album, result=result)
    show_notes(lab, album)
    lab.code((picture_folds, hold_out), copy_groups, data=lambda: result.every)


def decisions_in_words(album: Album, result: study.Decisions, row: int, pair: tuple[str, str]) -> str:
    names = {
        "pair": verdict.pair_name(pair),
        "file": plain(short(result.table["File"].iloc[row], 30)),
        "label": plain(album.title(result.table["Prediction"].iloc[row])),
    }
    if result.table["Unfamiliar"].iloc[row]:
        first = msg("By {pair}, {file} is most like **{label}**, but it may belong to no class.", **names)
    else:
        first = msg("By {pair}, {file} is **{label}**.", **names)
    if result.classified == 1:
        return sentences(first, msg("Its nearest training pictures follow it."))
    unfamiliar = plural(
        "Of these, {n:,} is unfamiliar, and comes first.",
        "Of these, {n:,} are unfamiliar, and come first.",
        result.unfamiliar,
    )
    return sentences(
        first,
        msg("There are {n:,} pictures classified in all.", n=result.classified),
        unfamiliar if result.unfamiliar else None,
        msg("The nearest training pictures follow each new one."),
    )


def classify(lab: Experiment) -> None:
    album = choose_album(lab)
    numbers = described(lab, album)
    features, method = ask_pair(lab, album, numbers)
    comparison, seed = compared(lab, album, numbers)
    features, method = comparison.trials.best(features, method)
    trained = lab.run_slow(
        msg("Training"), study.train, album=album, described=numbers, features=features, method=method, seed=seed
    )
    if features == "pretrained":
        require_network(lab)
    new = choose_new(lab, album)
    result = lab.run_slow(msg("Classifying"), study.classify, album=album, trained=trained, new=new)
    rows = page_of(result.order, ask_page(lab, "new_page", result.classified, NEW_PAGE), NEW_PAGE)
    lab.panel.download_button(
        render(msg("Download the results")),
        lambda: to_csv(result.table),
        "predictions.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
        width="stretch",
    )
    for start in range(0, len(rows), 2):
        lab.draw(figures.neighbours, album=album, result=result, numbers=[row + 1 for row in rows[start : start + 2]])
    to_try = msg("compare each picture with its nearest training pictures. Do you agree?")
    if uploads.allowed():
        to_try = msg("give it a picture from none of the classes. Does it notice?")
    lab.finding(decisions_in_words(album, result, rows[0], (features, method)), to_try)
    table = result.table.iloc[result.order]
    columns = {
        msg("File"): table["File"],
        msg("Prediction"): album.titled(table["Prediction"]),
        msg("Nearest training picture"): table["Nearest training picture"],
        msg("Its class"): album.titled(table["Its class"]),
        msg("Distance"): table["Distance"],
        msg("Unfamiliar"): table["Unfamiliar"],
    }
    lab.table(columns, msg("The results"), {"*": ".3g"}, table["Unfamiliar"])
    if trained.reach is None:
        lab.caption(msg("There are too few training pictures to tell which new ones are unfamiliar."))
    else:
        lab.caption(
            msg(
                "Distances are between features. A picture is unfamiliar if it is more than {reach} from every "
                "training picture. Cross-validation set that limit, so that about 5% of the pictures of known classes "
                "exceed it too, or more if there are fewer than 20 to learn from.",
                reach=number(trained.reach, 3),
            )
        )
    show_notes(lab, album, new)
    lab.code(
        (ImageClassifier.transform, ImageClassifier.examine),
        (describe, pretrained_features, projection),
        reach_of,
        data=lambda: result.table,
    )


topic(
    "classify_images",
    msg(
        "Give it a folder of pictures for each class. It tries five ways of describing a picture, tests each on "
        "pictures that it has not seen, and classifies new ones with the best."
    ),
    msg(
        "The four classical ways suit aligned, similar pictures, such as faces, leaves or digits. The fifth, a "
        "pretrained network, suits ordinary photographs."
    ),
    {
        "pictures": (msg("Pictures"), gallery),
        "compare": (msg("Compare"), compare),
        "mistakes": (msg("Mistakes"), mistakes),
        "classify": (msg("Classify new pictures"), classify),
    },
    after=SAVED_JOBS,
)
