"""The processor's time to learn from a zip of pictures, at the usual size and at ten times that."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image
from threadpoolctl import threadpool_limits

from prcore import ImageClassifier, load_dataset, read_images
from prcore.io.source import NamedBytes
from prcore.studies.classify_images import LONGEST
from tests.pages.visit import Visit
from tests.pictures import encoded, zipped
from tests.saved_jobs.visiting import give

SIZES = (200, 2_000)
CLASSES = 5


def photographs(n: int) -> NamedBytes:
    """A zip of colour JPEGs: parts of the bundled cat at any angle. Each class is centred on a place of its own."""
    cat = Image.fromarray(load_dataset("chelsea"))
    rng = np.random.default_rng(n)
    files = {}
    for i in range(n):
        place = i % CLASSES
        x, y = rng.normal((145 + 40 * place, 150), 15).tolist()
        turned = cat.rotate(rng.uniform(0, 360), center=(x, y))
        part = turned.crop((x - LONGEST / 2, y - 84, x + LONGEST / 2, y + 84))
        files[f"{place}/{i}.jpg"] = encoded(part, "JPEG", quality=90)
    return zipped(files)


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.process_time()
    result = work(*arguments)
    return result, round(time.process_time() - start, 2)


def _in_python(file: NamedBytes, pretrained: bool) -> float:
    def learn() -> ImageClassifier:
        pictures = read_images(file, LONGEST)
        return ImageClassifier(pretrained=pretrained).fit(pictures.images, pictures.labels)

    model, seconds = timed(learn)
    assert ("pretrained" in model.trials_.reach) == pretrained
    return seconds


def _on_the_page(file: NamedBytes, pretrained: bool) -> float:
    visit = Visit("classify_images", tab="compare", source="zip", pretrained=int(pretrained))
    _, seconds = timed(give, visit, file, "zip")
    assert (visit.result.pretrained is not None) == pretrained
    return seconds


def picture_times() -> pd.DataFrame:
    """From the zip to the comparison's winner, on one thread."""
    files = [photographs(n) for n in SIZES]
    rows = []
    with threadpool_limits(1):
        for features, pretrained in (("The four classical", False), ("Those and the pretrained", True)):
            for way, measure in (("Python", _in_python), ("The page", _on_the_page)):
                measure(photographs(30), pretrained)  # this loads and compiles what it needs
                few, many = (measure(file, pretrained) for file in files)
                rows.append((features, way, few, many, round(many / few, 1)))
    sizes = [f"{n:,} pictures (s)" for n in SIZES]
    return pd.DataFrame(rows, columns=["Features", "Through", *sizes, "Times as long"])
