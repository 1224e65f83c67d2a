"""Preparing spectra, one to a row. Each is treated alone, so nothing passes from one sample to another."""

import math

import numpy as np
from numpy.typing import ArrayLike

from prcore.errors import InputError
from prcore.primitives.moments import spread
from prcore.validation import Array, as_matrix, check_count, check_positive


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
