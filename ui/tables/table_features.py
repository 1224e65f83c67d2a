"""Saying which features of a table matter."""

import pandas as pd

from prcore.classify.pls import PLSDA
from prcore.figures import classify_table as figures
from prcore.notation import number, percent, plain
from prcore.studies.classify_table.features import Importance
from prcore.studies.classify_table.pls_view import pls_view
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.tables.headings import in_readers_words
from ui.tables.model_settings import Chosen
from ui.tables.table_task import Task

FLATTERING_SCORES = msg(
    "PLS uses the classes to find its components, so its training scores can look separated even for random labels. "
    "Judge it by the rows that it never saw."
)


def importance_in_words(chosen: Chosen, result: Importance) -> str:
    feature = plain(result.ranking.feature.iloc[0])
    share = result.ranking.importance.iloc[0]
    if not result.shuffled:
        return msg(
            "Taken alone, “{feature}” separates the classes best: {share} of its variance lies between them.",
            feature=feature,
            share=percent(share),
        )
    if share <= 0:
        return msg("{name} does as well when any one feature is shuffled.", name=chosen.title)
    return msg(
        "{name} relies most on “{feature}”: shuffling it loses {points} percentage points.",
        name=chosen.title,
        feature=feature,
        points=number(100 * share, 3),
    )


def ranking_frame(result: Importance) -> pd.DataFrame:
    return in_readers_words({msg("Feature"): result.ranking.feature, msg("Importance"): result.ranking.importance})


def show_pls(lab: Experiment, task: Task, chosen: Chosen) -> None:
    """PLS-DA's scores and VIP, if it is the chosen classifier or if the table holds spectra."""
    is_chosen = isinstance(chosen.model, PLSDA)
    if not is_chosen and not task.kind.is_spectrum:
        return
    components = chosen.model.n_components if is_chosen else None
    view = lab.run_slow(msg("Training"), pls_view, plan=task.plan, components=components)
    lab.heading(msg("What PLS-DA sees"))
    lab.draw(figures.scores_and_vip, view=view, kind=task.kind)
    found = plural(
        "PLS-DA uses {n} component, and its most important feature is “{feature}”.",
        "PLS-DA uses {n} components, and its most important feature is “{feature}”.",
        view.projection.components,
        feature=plain(view.features[view.vip.argmax()]),
    )
    lab.caption(sentences(found, FLATTERING_SCORES))
