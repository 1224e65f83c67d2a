"""The figures of "Classify images"."""

from collections.abc import Sequence
from typing import TypeVar

from PIL import Image

from prcore import charts
from prcore.charts import Axis
from prcore.display.blocks import Chart, Pictures, gallery
from prcore.notation import number
from prcore.studies.classify_images import Album, Comparison, Decisions, Mistakes
from prcore.text.messages import joined, msg

Item = TypeVar("Item")

FEATURE_NAMES = {
    "eigen": msg("Eigen-images"),
    "dct": msg("DCT"),
    "gradients": msg("Gradient histograms"),
    "colours": msg("Colour histograms"),
    "pretrained": msg("Pretrained network"),
}
METHOD_NAMES = {"nearest": msg("Nearest neighbour"), "svm": msg("Support vector machine")}
ALBUM_PAGE = 27  # pictures at a time
MISTAKES_PAGE = 14
SHOWN = 96  # pixels a side, at most


def short(name: object, most: int = 22) -> str:
    text = str(name)
    return text if len(text) <= most else "…" + text[1 - most :]


def thumbnail(image: Image.Image) -> Image.Image:
    small = image.copy()
    small.thumbnail((SHOWN, SHOWN))
    return small


def page_of(items: Sequence[Item], page: int, size: int) -> Sequence[Item]:
    """Pages count from 1."""
    return items[size * (page - 1) : size * page]


def album_page(album: Album, label: str | None = None, page: int = 1) -> Pictures:
    """Some pictures of one class under their names, or of every class under their labels."""
    pictures = album.pictures
    if label is None:
        rows = page_of(album.mixed_rows(), page, ALBUM_PAGE)
        labels = [pictures.labels[row] for row in rows]
        captions = [short(album.title(own)) if own else msg("No label") for own in labels]
    else:
        rows = page_of(album.rows_of(label), page, ALBUM_PAGE)
        captions = [short(pictures.names[row].rpartition("/")[2]) for row in rows]
    return gallery("", [thumbnail(pictures.images[row]) for row in rows], captions, width=68)


def scores(result: Comparison) -> Chart:
    """Each pair's score on the pictures that were tested, beside the baseline."""
    table = result.table
    if result.trials.tested_apart:
        values = table["Test folder"]
    else:
        values = table["Balanced accuracy" if result.balanced else "Accuracy"]
    title = msg("Balanced accuracy on pictures held out") if result.balanced else msg("Accuracy on pictures held out")
    baseline = msg("Baseline")
    return charts.bars(
        [*(FEATURE_NAMES[features] for features in table["Features"]), msg("Always the commonest class")],
        [*values, result.baseline],
        Axis(title, (0, 1), format="%"),
        msg("The score of each kind of feature with each method, beside that of always naming the commonest class."),
        [*(METHOD_NAMES[method] for method in table["Method"]), baseline],
        classes=(*METHOD_NAMES.values(), baseline),
    )


def mistakes_page(album: Album, result: Mistakes, page: int = 1) -> Pictures:
    """Some of the mistakes or, if there are none, of the pictures that were tested."""
    images = album.known().images
    table = result.mistakes if result.wrong else result.every
    rows = page_of(table.index.tolist(), page, MISTAKES_PAGE)
    captions = []
    for row in rows:
        caption = short(album.title(table["Class"][row]))
        if result.wrong:
            caption = joined("\n→ ", [caption, short(album.title(table["Taken for"][row]))])
        captions.append(caption)
    title = msg("The mistakes") if result.wrong else msg("All classified correctly")
    return gallery(title, [thumbnail(images[row - 1]) for row in rows], captions, width=88)


def confusion(album: Album, result: Mistakes) -> Chart:
    return charts.confusion(result.confusion, album.titled(result.classes))


def neighbours(album: Album, result: Decisions, numbers: Sequence[int]) -> tuple[Pictures, ...]:
    """Some new pictures, numbered from 1, each under its predicted class and before its nearest training pictures."""
    known = album.known()
    strips = []
    for row in (n - 1 for n in numbers):
        images = [result.images[row]]
        captions = [short(result.table["File"].iloc[row])]
        for i, distance in zip(result.nearest[row], result.distances[row], strict=True):
            images.append(known.images[i])
            label = short(album.title(known.labels[i]))
            captions.append(msg("{label}\nat {distance}", label=label, distance=number(distance, 3)))
        title = short(album.title(result.table["Prediction"].iloc[row]), 40)
        if result.table["Unfamiliar"].iloc[row]:
            title = msg("{label}? (unfamiliar)", label=title)
        strips.append(gallery(title, map(thumbnail, images), captions, width=76, marked=[True]))
    return tuple(strips)
