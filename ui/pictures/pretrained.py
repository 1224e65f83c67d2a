"""Getting the pretrained network ready, or saying why it cannot be had."""

from prcore import progress
from prcore.errors import InputError
from prcore.notation import plain
from prcore.pictures.weights import SIZE, NoWeightsError, load_network
from prcore.text.messages import msg, render, sentences
from ui.course import course
from ui.experiment import Experiment
from ui.server import visits

DOWNLOADING = msg("Downloading the pretrained network ({size:.0f} MB). This happens only once…", size=SIZE / 1e6)
REMEDY = msg("Whoever runs this app can name a folder with the weights, as “weights” in course.toml.")

# Why each source failed. All visitors share it, so that a server with no connection is kept waiting only once.
_failures: dict[str, str] = {}


def has_network(lab: Experiment) -> bool:
    """Load the network. If that fails, say why in the panel."""
    problem = _problem(lab)
    if problem:
        words = sentences(plain(problem), msg("The classical features still work."))
        lab.panel.warning(render(words), icon=":material/cloud_off:")
        _offer_another_try(lab)
    return not problem


def require_network(lab: Experiment) -> None:
    """For a model that has learned from pretrained features, and so cannot do without them."""
    if problem := _problem(lab):
        _offer_another_try(lab)
        raise InputError(sentences(problem, msg("Choose other features.")))


def _offer_another_try(lab: Experiment) -> None:
    label = render(msg("Try again"))
    lab.panel.button(label, lab.key("weights"), render(REMEDY), on_click=_failures.clear, icon=":material/refresh:")


def _problem(lab: Experiment) -> str:
    folder = course().weights
    status = lab.place.empty()  # always there, so that what follows keeps its place
    if failure := _failures.get(folder):
        return failure

    def show(share: float) -> None:
        status.progress(share, render(DOWNLOADING))
        visits.give_way_to_click()

    earlier = progress.listener.set(show)
    try:
        load_network(folder or None)
        failure = ""
    except NoWeightsError as problem:
        failure = str(problem)
        _failures[folder] = failure
    finally:
        progress.listener.reset(earlier)
    status.empty()
    return failure
