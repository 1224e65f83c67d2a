"""What PLS-DA sees in a table: its scores, and the features that it relies on."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from prcore.classify.pls import PLSDA
from prcore.studies.classify_table.features import DRAWN_ROWS
from prcore.studies.result import Result
from prcore.studies.spectra.pls import Projection, project
from prcore.tabular.examples import sample_rows
from prcore.tabular.plan import Plan
from prcore.tabular.training import Trainer
from prcore.validation import Array


@dataclass(frozen=True, eq=False)
class PlsView(Result):
    projection: Projection
    features: tuple[Any, ...] = field(repr=False)
    vip: Array = field(repr=False)  # of each feature; a category gets that of its best level


def pls_view(plan: Plan, components: int | None) -> PlsView:
    """PLS-DA on every training row, encoded as in the comparison."""
    plan = plan.training or plan
    examples = plan.examples
    trainer = Trainer(plan, np.arange(len(examples.X)))
    model = trainer.train(PLSDA(components)).model
    drawn = sample_rows(examples.codes, DRAWN_ROWS, np.random.default_rng(plan.random_state), even=plan.balanced)
    Z = trainer.encoder.transform_coded(examples.X, drawn)
    projection = project(model, Z, examples.codes[drawn], tuple(examples.classes.astype(str).tolist()))
    vip = np.zeros(len(examples.schema.names))
    np.maximum.at(vip, trainer.encoder.sources_, model.vip_)
    return PlsView(projection, examples.schema.names, vip)
