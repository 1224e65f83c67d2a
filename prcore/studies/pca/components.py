"""Principal components of two features, and of whole tables."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from prcore.errors import InputError
from prcore.features.pca import PCA, components_for_share, project, rebuild
from prcore.features.scaler import Scaler
from prcore.io.csv_out import with_columns
from prcore.studies.measurements import Measurements
from prcore.studies.result import Result
from prcore.studies.two_features import Sample, TwoFeatures
from prcore.text.messages import msg
from prcore.validation import Array

TABLES = ("pharmaceuticals", "breast_cancer", "wine")
TURNS = np.arange(-90, 91)  # degrees from the first axis


@dataclass(frozen=True, eq=False)
class Axes(Result):
    covariance: Array  # (2, 2)
    eigenvalues: Array  # (2,)
    axes: Array  # (2, 2), one to a row
    direction: Array  # (2,) the reader's
    kept: float  # the variance along that direction
    share: float  # of the whole variance
    turn: int = field(repr=False)
    standardised: bool = field(repr=False)
    sample: Sample = field(repr=False)
    X: Array = field(repr=False)  # (n, 2) as drawn
    mean: Array = field(repr=False)
    shadows: Array = field(repr=False)  # (n, 2) the points, projected on the direction
    variances: Array = field(repr=False)  # along the direction at each of TURNS

    @property
    def tips(self) -> Array:
        """The ends (2, 2) of arrows from the mean, two standard deviations along each axis."""
        return self.mean + 2 * np.sqrt(self.eigenvalues)[:, None] * self.axes


def turn_a_line(data: TwoFeatures, standardise: bool = False, turn: int = 0) -> Axes:
    """Find the two axes, and project the points on a line `turn` degrees from the first."""
    sample = data.load()
    if len(np.unique(sample.X, axis=0)) < 2:
        raise InputError(msg("One point has no spread, and so no axes. Add a point somewhere else."))
    X = Scaler("standard" if standardise else "none").fit_transform(sample.X)
    model = PCA().fit(X)
    across, up = model.components_[0]
    angles = np.arctan2(up, across) + np.radians(np.append(TURNS, turn))
    W = np.column_stack([np.cos(angles), np.sin(angles)]).round(15)  # a direction w in each row, the reader's last
    covariance = np.cov(X.T)
    variances = np.vecdot(W @ covariance, W).clip(min=0)  # wᵀΣw
    total = model.explained_variance_.sum()
    share = round(variances[-1] / total, 12)
    return Axes(
        covariance=covariance,
        eigenvalues=model.explained_variance_,
        axes=model.components_,
        direction=W[-1],
        kept=share * total,
        share=share,
        turn=turn,
        standardised=standardise,
        sample=sample,
        X=X,
        mean=model.mean_,
        shadows=rebuild(project(X, model.mean_, W[-1:]), model.mean_, W[-1:]),
        variances=variances[:-1],
    )


@dataclass(frozen=True, eq=False)
class Components(Result):
    d: int  # components: as many as there are features or, if those are fewer, samples
    eigenvalues: Array  # (d,)
    shares: Array  # (d,)
    loadings: Array  # a component to a row
    data: Measurements = field(repr=False)
    Z: Array = field(repr=False)  # the samples, centred and perhaps standardised
    scores: Array = field(repr=False)  # (n, d)

    @property
    def features(self) -> tuple[str, ...]:
        return self.data.titles

    def heaviest(self, j: int) -> Array:
        """The features in order of their weight in component j, counted from 0."""
        return np.argsort(-np.abs(self.loadings[j]), kind="stable")

    def frame(self) -> pd.DataFrame:
        scores = {f"Score {j}": column for j, column in enumerate(self.scores.T, 1)}
        return with_columns(pd.DataFrame(self.Z, columns=list(self.features)), {"Label": self.data.y, **scores})


def check_spread(X: Array) -> None:
    if (X[0] == X).all():
        raise InputError(msg("All the samples are the same, so they have no spread. Add others, or other features."))


def analyse(data: Measurements, matrix: str = "correlation") -> Components:
    """PCA of a table. The correlation matrix is the covariance matrix of the standardised features."""
    check_spread(data.X)
    Z = Scaler("standard" if matrix == "correlation" else "centre").fit_transform(data.X)
    model = PCA().fit(Z)
    return Components(
        d=model.n_components_,
        eigenvalues=model.explained_variance_,
        shares=model.explained_variance_ratio_,
        loadings=model.components_,
        data=data,
        Z=Z,
        scores=model.transform(Z),
    )


@dataclass(frozen=True, eq=False)
class Pair(Result):
    """Two components, counted from 1."""

    across: int
    up: int
    share: float  # of the variance, that both hold
    heaviest: str  # feature of the first,
    loading: float  # and its loading


def pair_of(analysis: Components, across: int, up: int) -> Pair:
    share = analysis.shares[across - 1] + analysis.shares[up - 1]
    feature = analysis.heaviest(across - 1)[0]
    return Pair(across, up, share, analysis.features[feature], analysis.loadings[across - 1, feature])


@dataclass(frozen=True, eq=False)
class Enough(Result):
    wanted: float
    k: int
    share: float  # that k components keep
    above_average: int  # components with an eigenvalue above the mean


def enough_components(analysis: Components, wanted: float) -> Enough:
    k = components_for_share(analysis.shares, wanted)
    average = analysis.eigenvalues.sum() / len(analysis.features)  # any that are not listed are 0
    above_average = np.sum(analysis.eigenvalues > average)
    return Enough(wanted, k, float(analysis.shares[:k].sum()), int(above_average))
