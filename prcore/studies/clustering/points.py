"""The points that are clustered."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.cluster.matching import matches
from prcore.io.csv_out import with_columns
from prcore.studies.plane import Window
from prcore.studies.result import Result
from prcore.studies.two_classes import standardised
from prcore.studies.two_features import MADE_UP, Points, Preset, Sample, TwoFeatures
from prcore.text.messages import msg
from prcore.validation import Array

CENTRES = ((1.0, 1.0), (-1.0, -1.0), (1.0, -1.0))
EIGHT_POINTS = Points(
    ((1, 1, "A"), (1, 3, "A"), (3, 1, "A"), (3, 3, "A"), (6, 4, "B"), (7, 6.5, "B"), (8, 3.5, "B"), (9, 6, "B")),
    origin=MADE_UP,
)


@dataclass(frozen=True)
class Clouds(Preset):
    """Three normal clouds about CENTRES, "round" or "stretched" along a diagonal."""

    shape: str = "round"
    n: int = 300
    spread: float = 0.5

    def load(self) -> Sample:
        codes = np.arange(self.n) % 3
        noise = np.random.default_rng(self.seed).normal(size=(self.n, 2))
        if self.shape == "stretched":
            noise = noise @ [[2.0, -2.0], [0.45, 0.45]]
        X = np.array(CENTRES)[codes] + self.spread * noise
        origin = msg(
            "Simulated: three clouds of {n} points around (1, 1), (−1, −1) and (1, −1), with spread {spread:g}, "
            "from seed {seed}.",
            n=self.n // 3,
            spread=self.spread,
            seed=self.seed,
        )
        return self.sample_of(X, codes, origin)


@dataclass(frozen=True)
class ThinRings(Preset):
    """One ring inside another, with points so evenly spaced that a chain of near neighbours runs right round each."""

    shape: str = "thin rings"
    n: int = 200

    def load(self) -> Sample:
        codes = np.arange(self.n) % 2
        angles = np.linspace(0, 2 * np.pi, self.n, endpoint=False)
        circles = (1 + 1.5 * codes[:, None]) * np.column_stack([np.cos(angles), np.sin(angles)])
        noise = np.random.default_rng(self.seed).normal(0, 0.12, (self.n, 2))
        return self.sample_of(circles + noise, codes)


@dataclass(frozen=True)
class Scatter(Result):
    origin: str
    n: int
    points: Array
    truth: Array = field(repr=False)  # each point's class, which no method is told
    axes: tuple[str, str] = field(repr=False)
    window: Window = field(repr=False)
    metric: str = "euclidean"

    def frame(self, **columns: Array) -> pd.DataFrame:
        return with_columns(pd.DataFrame(self.points, columns=list(self.axes)), columns)

    def matched(self, labels: Array) -> int | None:
        """How many points the clusters put with their class. With only one class, there is nothing to match."""
        if self.truth.max() == 0:
            return None
        return matches(labels, self.truth)


def load_points(source: TwoFeatures, standardise: bool | None = None) -> Scatter:
    """The points. By default they are standardised if their two features have different units."""
    sample = source.load()
    if standardise is None:
        standardise = not sample.equal
    if standardise:
        sample = standardised(sample)
    _, truth = np.unique(sample.y, return_inverse=True)
    return Scatter(sample.origin, len(truth), sample.X, truth, sample.axes, sample.window)
