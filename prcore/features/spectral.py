"""Preparing spectra, one to a row. Each is treated alone, so nothing passes from one sample to another."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from prcore.errors import InputError
from prcore.primitives.moments import spread
from prcore.validation import Array, as_matrix, check_count, check_positive

_JUMP = 2.5  # times the usual step between wavelengths


def snv(spectra: ArrayLike) -> Array:
    """The standard normal variate, (x − mean) / s.d. over each spectrum's own wavelengths."""
    X = as_matrix(spectra)
    return (X - X.mean(axis=1, keepdims=True)) / spread(X.T)[:, None]


def savitzky_golay_weights(window: int, degree: int = 2, derivative: int = 1, spacing: float = 1.0) -> Array:
    """Row i of the result (window, window) turns a window's values into the derivative at its i-th point.

    The derivative is that of the polynomial fitted to the window by least squares.
    """
    check_count("derivative", derivative, least=0)
    check_count("degree", degree, least=derivative)
    check_count("window", window, least=degree + 1)
    check_positive("spacing", spacing)
    if window % 2 == 0:
        raise InputError(f"window must be odd, so that it has a middle point, not {window}.")
    t = np.arange(window, dtype=float) - window // 2
    V = np.vander(t, degree + 1, increasing=True)  # its columns are 1, t, t², ...
    fit = np.linalg.pinv(V)  # a = (VᵀV)⁻¹Vᵀx, for the curve Σ aₚ tᵖ
    slopes = [math.perm(p, derivative) * t ** max(0, p - derivative) for p in range(degree + 1)]  # of each tᵖ
    return np.transpose(slopes) @ fit / spacing**derivative


def savitzky_golay(
    spectra: ArrayLike, window: int = 15, degree: int = 2, derivative: int = 1, spacing: float = 1.0
) -> Array:
    """A smoothed derivative of each spectrum. Points near an end share the first or the last whole window."""
    X = as_matrix(spectra)
    weights = savitzky_golay_weights(window, degree, derivative, spacing)
    half = window // 2
    if window > X.shape[1]:
        raise InputError(f"A window of {window} is longer than these spectra: use {X.shape[1]} points or fewer.")
    windows = np.lib.stride_tricks.sliding_window_view(X, window, axis=1)  # the values around each point
    middle = np.einsum("ijt,t->ij", windows, weights[half])  # x′ⱼ = Σₜ wₜ xⱼ₊ₜ
    start = windows[:, 0] @ weights[:half].T  # the points that have no whole window around them
    end = windows[:, -1] @ weights[half + 1 :].T
    return np.hstack([start, middle, end])


def derivative_along(spectra: Array, wavelengths: Array, order: int, window: int = 15) -> Array:
    """The first or second derivative (n, d) per unit of wavelength, for rising wavelengths (d,) at any spacing.

    No window reaches across a jump, such as a band that was cut out. One or two points alone have no slope.
    """
    result = np.zeros(spectra.shape)
    for stretch in unbroken_stretches(wavelengths):
        width = window_within(stretch, window)
        if width < 3:
            continue
        both = np.vstack([wavelengths[stretch], spectra[:, stretch]])
        slopes = savitzky_golay(both, width, derivative=1)  # per point, of λ and of each x
        result[:, stretch] = slopes[1:] / slopes[0]  # dx/dλ = x′ / λ′
        if order == 2:
            bends = savitzky_golay(both, width, derivative=2)
            result[:, stretch] = (bends[1:] - result[:, stretch] * bends[0]) / slopes[0] ** 2  # by the chain rule
    return result


def window_within(stretch: slice, window: int) -> int:
    """The window, or the longest odd one that fits in a shorter stretch."""
    points = int(stretch.stop - stretch.start)
    return min(window, points if points % 2 else points - 1)


def unbroken_stretches(wavelengths: Array) -> list[slice]:
    """The runs of rising wavelengths (d,) between jumps. A jump is a step much longer than a step next to it."""
    steps = np.diff(wavelengths)
    if not len(steps):
        return [slice(0, 1)]
    padded = np.concatenate([[np.inf], steps, [np.inf]])
    shorter_neighbour = np.minimum(padded[:-2], padded[2:])
    jumps = np.flatnonzero((steps > _JUMP * shorter_neighbour) & (steps > _JUMP * np.median(steps)))
    return [slice(start, stop) for start, stop in pairwise([0, *(jumps + 1), len(wavelengths)])]


def bridge_gaps(spectra: Array, wavelengths: Array) -> Array:
    """The spectra (n, d), with each gap (NaN) on the straight line between its neighbours. An empty row stays so."""
    bridged = spectra.copy()
    gaps = np.isnan(spectra)
    for i in np.flatnonzero(gaps.any(axis=1) & ~gaps.all(axis=1)):
        known = ~gaps[i]
        bridged[i] = np.interp(wavelengths, wavelengths[known], spectra[i, known])
    return bridged
