"""Probabilities that mean what they say, learned from a classifier's scores on held-out samples.

Scores are (n, c), higher for a likelier class, and `truth` (n,) holds class codes from 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from prcore.classify.bayes_rule import posteriors
from prcore.validation import Array

PARTS = 5
_UNIT = 2.0  # suits logarithms of probabilities, and margins; other scores are measured by their usual lead
_FIT_ROWS = 3000
_MOST_STEPS = 30
_LEAST_SLOPE = 1e-3
_PULL = 0.1  # of each bias toward its class's share, which keeps it finite


def class_scores(model: Any, X: Array, classes: Array | None = None) -> Array:
    """How strongly any fitted classifier favours each class (n, c). One with no `classes_` needs them given."""
    if hasattr(model, "predict_proba"):
        voters = getattr(model, "n_estimators", None) or getattr(model, "n_neighbors", None)
        return np.log(model.predict_proba(X) + (0.1 / voters if voters else 1e-12))  # no vote is not impossibility
    if hasattr(model, "decision_function"):
        if hasattr(model, "worst_duels") and len(model.classes_) > 2:
            return model.worst_duels(X)
        g = model.decision_function(X)
        return np.column_stack([-g, g]) if g.ndim == 1 else g
    if hasattr(model, "distances"):
        return -model.distances(X)
    return 1.0 * (np.asarray(model.predict(X))[:, None] == getattr(model, "classes_", classes))


def evidence(scores: Array, unit: float) -> Array:
    """Each score less the row's best. Differences of many units are shrunk, so that no wild one rules the fit."""
    return np.arcsinh((scores - scores.max(axis=1, keepdims=True)) / unit, dtype=float)


@dataclass(frozen=True, eq=False)
class Calibration:
    """Platt's scaling for c classes: P(ωᵢ|x) is proportional to exp(a sᵢ + bᵢ), where s is the evidence."""

    unit: float
    slope: float  # a
    biases: Array  # b (c,)
    shares: Array  # P(ωᵢ) (c,), among the samples that it was learned from

    def probabilities(self, scores: Array) -> Array:
        return posteriors(self.slope * evidence(scores, self.unit) + self.biases)


def calibrate(scores: Array, truth: Array, groups: Array | None = None) -> Calibration:
    """The slope and biases under which the true classes are likeliest. A group of replicates is one sample."""
    c = scores.shape[1]
    n = len(truth) if groups is None else len(np.unique(groups))
    per_row = n / max(1, len(truth))
    sizes = per_row * np.bincount(truth, minlength=c)
    shares = (sizes + 1 / c) / (n + 1)
    if not n:
        return Calibration(_UNIT, _LEAST_SLOPE, np.zeros(c), shares)
    rows, weights = spread_sample(truth, _FIT_ROWS)
    weights *= per_row
    # As if one more sample had been of any class: without it, a perfect score would claim certainty.
    targets = (n * np.eye(c)[truth[rows]] + shares) / (n + 1)
    ranked = np.sort(scores[rows], axis=1)
    usual_lead = float(np.median(ranked[:, -1] - ranked[:, -2]))
    units = [_UNIT, usual_lead] if usual_lead > 2 * _UNIT or 0 < usual_lead < _UNIT / 10 else [_UNIT]
    fits = {unit: _newton(evidence(scores[rows], unit), targets, weights, np.log(shares)) for unit in units}
    unit = min(fits, key=lambda unit: fits[unit][0])
    _, slope, biases = fits[unit]
    return Calibration(unit, slope, biases, shares)


def spread_sample(truth: Array, most: int) -> tuple[Array, Array]:
    """About `most` rows at most, with all those of a rare class, and how many rows each stands for."""
    if len(truth) <= most:
        return np.arange(len(truth)), np.ones(len(truth))
    sizes = np.bincount(truth)
    kept = np.minimum(sizes, max(10, most // int(np.count_nonzero(sizes))))
    spaced = [np.flatnonzero(truth == i)[np.arange(kept[i]) * sizes[i] // kept[i]] for i in np.flatnonzero(sizes)]
    rows = np.sort(np.concatenate(spaced))
    return rows, sizes[truth[rows]] / kept[truth[rows]]


def _newton(S: Array, targets: Array, weights: Array, centre: Array) -> tuple[float, float, Array]:
    """The least cross-entropy, with its a and b, by Newton's method on θ = (a, b). The slope stays positive."""
    wanted = np.append(weights @ (targets * S).sum(axis=1), weights @ targets)

    def cost(theta: Array) -> tuple[float, Array]:
        top = theta[1:].max()
        joint = np.exp(theta[0] * S + (theta[1:] - top))
        total = joint.sum(axis=1) + 1e-300
        pull = _PULL * np.sum((theta[1:] - centre) ** 2) / 2
        return weights @ (np.log(total) + top) - theta @ wanted + pull, joint / total[:, None]

    theta = np.append(1.0, centre)
    loss, P = cost(theta)
    for _ in range(_MOST_STEPS):
        expected, curvature = _moments(P, S, weights)
        gradient = expected - wanted + _PULL * np.append(0, theta[1:] - centre)
        step = np.linalg.solve(curvature, gradient)
        if theta[0] - step[0] < _LEAST_SLOPE:  # stop the slope there, and move the biases to suit
            step[0] = theta[0] - _LEAST_SLOPE
            step[1:] = np.linalg.solve(curvature[1:, 1:], gradient[1:] - curvature[1:, 0] * step[0])
        if gradient @ step < 1e-3:
            break
        for size in 0.5 ** np.arange(20):
            new_loss, P = cost(theta - size * step)
            if new_loss <= loss:
                break
        theta = theta - size * step
        loss = new_loss
    return loss, float(theta[0]), theta[1:]


def _moments(P: Array, S: Array, weights: Array) -> tuple[Array, Array]:
    """Under P, the summed means and covariances of what a and b multiply: the slope and curvature of the cost."""
    weighted = weights[:, None] * P
    mean = np.vecdot(P, S)
    deviations = S - mean[:, None]
    totals = weighted.sum(axis=0)
    curvature = np.empty((len(totals) + 1, len(totals) + 1))
    curvature[0, 0] = np.vdot(weighted, deviations**2) + 1e-9
    curvature[0, 1:] = curvature[1:, 0] = (weighted * deviations).sum(axis=0)
    curvature[1:, 1:] = np.diag(totals + _PULL) - weighted.T @ P
    return np.append(weights @ mean, totals), curvature


def held_out_calibrations(
    scores: Array, truth: Array, fold: Array, groups: Array | None = None
) -> Iterator[tuple[Array, Calibration]]:
    """For each of five parts of the folds: which rows (n,) are in it, and a calibration learned from the others."""
    part = fold % PARTS
    for number in np.unique(part):
        here = part == number
        yield here, calibrate(scores[~here], truth[~here], None if groups is None else groups[~here])


def held_out_probabilities(scores: Array, truth: Array, fold: Array, groups: Array | None = None) -> Array:
    """Probabilities (n, c) for held-out scores, none of which has been fitted to its own row's class."""
    probabilities = np.empty(scores.shape, np.float32)
    for here, calibration in held_out_calibrations(scores, truth, fold, groups):
        probabilities[here] = calibration.probabilities(scores[here])
    return probabilities


def balanced_decisions(probabilities: Array, shares: Array) -> Array:
    """The class (n,) of largest P(ωᵢ|x) / P(ωᵢ). This is Bayes' rule for the highest balanced accuracy.

    With shares (1 − t, t), it chooses the second class wherever that has a probability above t.
    """
    return (probabilities / shares).argmax(axis=1)


def in_agreement(probabilities: Array, decisions: Array) -> Array:
    """The probabilities, levelled where calibration would put another class above the classifier's own decision."""
    rows = np.arange(len(decisions))
    own = probabilities[rows, decisions]
    falling = -np.sort(-probabilities, axis=1)
    pooled = (own[:, None] + falling.cumsum(axis=1)) / np.arange(2, falling.shape[1] + 2)  # with the top 1, 2, ...
    level = np.where(falling > own[:, None], pooled, own[:, None]).max(axis=1)
    levelled = np.minimum(probabilities, level[:, None])
    levelled[rows, decisions] = np.nextafter(level.astype(levelled.dtype), 1)
    return levelled


def reliability(stated: Array, happened: Array, bins: int = 10) -> tuple[Array, Array, Array]:
    """For each tenth of the stated probabilities (n,): their mean, how often the event happened, and their number."""
    place = np.minimum(stated * bins, bins - 1).astype(int)
    counts = np.bincount(place, minlength=bins)
    used = counts > 0
    mean_stated = np.bincount(place, stated, bins)[used] / counts[used]
    return mean_stated, np.bincount(place, happened, bins)[used] / counts[used], counts[used]
