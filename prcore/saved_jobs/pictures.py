"""A saved job of "Classify images", for the page and for Python."""

from dataclasses import dataclass, field

import pandas as pd

from prcore.errors import InputError
from prcore.io import limits
from prcore.io.image_set import Sources
from prcore.io.source import Source
from prcore.pictures.classifier import ImageClassifier
from prcore.pictures.descriptions import Descriptions
from prcore.pictures.weights import REVISION
from prcore.saved_jobs.file import read_job
from prcore.saved_jobs.record import SavedJob
from prcore.studies import classify_images as study
from prcore.studies.classify_images import Album, Trained
from prcore.text.messages import msg


@dataclass(frozen=True, eq=False)
class PictureJob:
    _album: Album = field(repr=False)
    _trained: Trained

    @property
    def classifier(self) -> ImageClassifier:
        """Trained, as on the tab "Classify new pictures"."""
        return self._trained.model

    def predict(self, pictures: Sources) -> pd.DataFrame:
        """What the page downloads, for pictures' files, a folder or a zip."""
        return study.classify(self._album, self._trained, study.read_new(pictures)).table


def picture_job(job: SavedJob) -> PictureJob:
    album = album_in(job)
    described = study.describe_album(album, pretrained="pretrained" in job.arrays)
    settings = job.settings
    return PictureJob(album, study.train(album, described, settings["features"], settings["method"], settings["seed"]))


def saved_album(file: Source) -> Album:
    """The features, classes and names of the pictures in a saved job."""
    return album_in(read_job(file))


def album_in(job: SavedJob) -> Album:
    descriptions = Descriptions.from_arrays(job.arrays)
    labels = job.settings.get("labels")
    names = job.settings.get("names")
    n = len(descriptions)
    if n > limits.IMAGE_FILES or not _are_names(labels, n) or not _are_names(names, n):
        raise InputError(msg("The list of pictures in this job is damaged. Use another copy, or save the job again."))
    if "pretrained" in job.arrays and job.settings.get("weights") != REVISION:
        raise InputError(msg("This job's features come from another pretrained network. Upload the pictures again."))
    return study.restored(descriptions, job.settings["labels"], job.settings["names"])


def _are_names(names: object, n: int) -> bool:
    if not isinstance(names, list) or len(names) != n:
        return False
    return all(isinstance(name, str) and name for name in names)
