"""The centred log-ratio, for compositions: rows of parts of a whole, in which only the ratios have a meaning."""

import numpy as np

from prcore.validation import Array

_SWEEPS = 30  # of the alternating means, where there are gaps


def log_parts(X: Array, floors: Array) -> Array:
    """ln x (n, d). A part that is zero or less was below detection, and gets its column's floor (d,). Gaps are NaN."""
    return np.log(np.where(X <= 0, floors, X))


def log_centres(logs: Array, usual: Array) -> Array:
    """ln g (n,), where g is the geometric mean of a row's parts. `usual` (d,) is the mean log-ratio of each part.

    Without gaps this is the mean of the logarithms, since the usual log-ratios sum to 0. With gaps, they keep a row
    that lacks a large part from seeming rich in all the others.
    """
    return known_means(logs - usual, axis=1)


def centred_log_ratio(X: Array, floors: Array, usual: Array) -> Array:
    """ln(x / g) (n, d). A gap stays a gap."""
    logs = log_parts(X, floors)
    return logs - log_centres(logs, usual)[:, None]


def usual_log_ratios(logs: Array) -> Array:
    """The mean log-ratio (d,) of each part. With gaps, it and the rows' centres are each found from the other."""
    usual = np.zeros(logs.shape[1])
    for _ in range(_SWEEPS if np.isnan(logs).any() else 1):
        usual = known_means(logs - log_centres(logs, usual)[:, None], axis=0)
        usual -= known_means(usual, axis=0)
    return usual


def known_means(values: Array, axis: int) -> Array:
    """The means along an axis, without the gaps. NaN where there are only gaps."""
    known = ~np.isnan(values)
    counts = known.sum(axis=axis)
    return np.sum(values, axis=axis, where=known) / np.where(counts > 0, counts, np.nan)
