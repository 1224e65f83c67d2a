"""The saved job of "Classify images"."""

from prcore.io.source import NamedBytes
from prcore.pictures.weights import REVISION
from prcore.saved_jobs.pictures import album_in
from prcore.saved_jobs.record import SavedJob, as_json
from ui import uploads
from ui.experiment import Experiment
from ui.pictures.comparing import ask_pair, compared, described
from ui.pictures.image_input import SAVED, choose_album
from ui.saved_jobs.buttons import SavedJobs
from ui.saved_jobs.unseen import Unseen

_VIEWS = ("gallery_page", "mistakes_page")


def describe(lab: Unseen) -> SavedJob:
    album = choose_album(lab)
    lab.texts.clear()  # the job brings its own pictures
    features = described(lab, album)
    kind, method = ask_pair(lab, album, features)
    comparison, seed = compared(lab, album, features)
    kind, method = comparison.trials.best(kind, method)
    lab.texts |= {"features": kind, "method": method}  # and not "the best", which a later release might judge otherwise
    lab.add_if_set(_VIEWS)

    known = album.known()
    settings = {
        "features": kind,
        "method": method,
        "seed": seed,
        "weights": REVISION if "pretrained" in features.sizes else None,
        "labels": known.labels,
        "names": known.names,
    }
    return SavedJob(lab.link.page, lab.id, lab.texts, as_json(settings), arrays=features.descriptions.arrays())


def restore(lab: Experiment, job: SavedJob, file: NamedBytes) -> bool:
    album_in(job)  # a file that is of no use must not replace one that is
    return uploads.keep(uploads.slot_of(lab, SAVED), [file])


SAVED_JOBS = SavedJobs(describe, restore, {"source": SAVED})
