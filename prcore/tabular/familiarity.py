"""Which new rows of a table are unlike every class that was trained on."""

from dataclasses import dataclass, replace

import numpy as np

from prcore.evaluate.calibration import PARTS
from prcore.evaluate.unfamiliar import KnownClasses, known_classes, unfamiliar_threshold
from prcore.progress import track
from prcore.tabular.encoding import Encoder
from prcore.tabular.examples import sample_rows
from prcore.tabular.plan import Plan
from prcore.validation import Array

_MOST_ROWS = 4000
_MOST_COLUMNS = 5000
_MOST_CELLS = 2_000_000


@dataclass(frozen=True, eq=False)
class Familiarity:
    encoder: Encoder  # it always standardises, so that no column rules by its units
    step: int  # of a very wide table, every so many columns are used
    known: KnownClasses
    threshold: float = np.inf

    def distances(self, coded: Array, rows: Array | None = None) -> Array:
        blocks = self.encoder.in_blocks(coded, rows, len(self.known.means))
        return np.concatenate([self.known.distances(Z[:, :: self.step]) for Z in blocks])

    def unfamiliar(self, coded: Array) -> Array:
        return self.distances(coded) > self.threshold


def familiarity_of(plan: Plan) -> Familiarity:
    """Learned from all the rows, with a threshold that about 5% of held-out rows exceed."""
    rng = np.random.default_rng(plan.random_state)
    tested = plan.tested[sample_rows(plan.truth, _MOST_ROWS, rng)]
    part = plan.fold % PARTS
    held_out = [np.empty(0)]
    for number in track(np.unique(part[tested])):
        others = np.flatnonzero(part != number)
        if len(others) >= 2:
            held_out.append(_learn(plan, others).distances(plan.examples.X, tested[part[tested] == number]))
    whole = _learn(plan, np.arange(len(part)))
    return replace(whole, threshold=unfamiliar_threshold(np.concatenate(held_out)))


def _learn(plan: Plan, rows: Array) -> Familiarity:
    examples = plan.examples
    encoder = replace(plan, scale=True).encoder(rows)
    step = 1 + encoder.width_ // _MOST_COLUMNS
    most = min(_MOST_ROWS, _MOST_CELLS * step // encoder.width_)
    rows = rows[sample_rows(examples.codes[rows], most, np.random.default_rng(plan.random_state), even=True)]
    Z = np.vstack([block[:, ::step].copy() for block in encoder.in_blocks(examples.X, rows)])
    return Familiarity(encoder, step, known_classes(Z, examples.codes[rows]))
