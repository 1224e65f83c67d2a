"""The step Δw that solves (JᵀJ + (μ + λ) I) Δw = Jᵀr − λw, for any damping μ.

J has a row for each sample and output of a network, and a column for each weight. It is given by its factors,
layer by layer, and is never held whole. λ is the weight decay.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from prcore.primitives.distances import row_blocks
from prcore.validation import Array

MAX_UNKNOWNS = 3000  # the system of equations then takes 72 MB
MAX_ROUNDS = 50  # of conjugate gradients; a step that is still poor is refused like any other


class Linearised(NamedTuple):
    """For n samples and k outputs. A layer's entries of J are ∂yₖ/∂wⱼᵢ = slope[k, sample, j] × inputs[sample, i]."""

    residuals: Array  # r (k, n)
    slopes: list[Array]  # for each layer (k, n, units)
    inputs: list[Array]  # for each layer (n, inputs + 1)


Linearise = Callable[[slice], Linearised]  # of those samples
Steps = Callable[[float], Array]  # Δw for a damping μ; 0 if μ is too small for the rounding errors


def damped_steps(linearise: Linearise, n: int, k: int, layers: list[Array], decay: float) -> Steps:
    """Either the weights or the n k residuals must number at most MAX_UNKNOWNS.

    The two forms solve for the same step. That by residuals is approximate, but quicker when the samples are few.
    """
    size = sum(W.size for W in layers)
    if size > MAX_UNKNOWNS or (n * k <= MAX_UNKNOWNS and 4 * n <= size):
        solve = steps_by_residuals(linearise(slice(None)), layers, decay)
    else:
        solve = steps_by_weights(linearise, n, k, layers, decay)

    def step(damping: float) -> Array:
        try:
            return solve(damping)
        except np.linalg.LinAlgError:
            return np.zeros(size)

    return step


def jacobian(part: Linearised) -> Array:
    """J (k n, weights), from its factors."""
    blocks = []
    for slope, a in zip(part.slopes, part.inputs, strict=True):
        blocks.append((slope[..., None] * a[:, None, :]).reshape(part.residuals.size, -1))
    return np.hstack(blocks)


def steps_by_weights(linearise: Linearise, n: int, k: int, layers: list[Array], decay: float) -> Steps:
    """An equation for each weight. JᵀJ is summed over blocks of samples."""
    from scipy.linalg import cho_solve

    w = np.concatenate(layers, axis=None)
    curvature = np.zeros((len(w), len(w)))
    downhill = -decay * w
    for rows in row_blocks(n, k * len(w)):
        part = linearise(rows)
        J = jacobian(part)
        curvature += J.T @ J
        downhill += J.T @ part.residuals.ravel()
    diagonal = curvature.diagonal().copy()

    def step(damping: float) -> Array:
        np.fill_diagonal(curvature, diagonal + damping + decay)
        lower = np.linalg.cholesky(curvature.T)  # SciPy's would hold the GIL, and so every other student's page
        return cho_solve((lower.T, False), downhill, check_finite=False)

    return step


def steps_by_residuals(whole: Linearised, layers: list[Array], decay: float, tolerance: float = 0.01) -> Steps:
    """The same step as Δw = Jᵀz, where (JJᵀ + μI) z = r: an equation for each residual.

    Conjugate gradients solve these from products with J and Jᵀ, so neither J nor JJᵀ is formed. They are
    guided by the exact solution for one average output, which leaves them only a few rounds of work.
    """
    from scipy.sparse.linalg import LinearOperator, cg

    k, n = whole.residuals.shape
    r = whole.residuals.T.ravel()
    w = np.concatenate(layers, axis=None)
    slopes = [np.ascontiguousarray(slope.swapaxes(0, 1)) for slope in whole.slopes]  # each (n, k, units)
    factors = list(zip(slopes, whole.inputs, strict=True))
    average = np.zeros((n, n))  # one output's part of JJᵀ
    for slope, a in factors:  # a dot product of two rows of J is the product of their factors' dot products
        flat = slope.reshape(n, -1)
        average += (flat @ flat.T) * (a @ a.T)
    average /= k

    def times_j(matrices: list[Array]) -> Array:
        total = np.zeros((n, k, 1))
        for (slope, a), W in zip(factors, matrices, strict=True):
            total += slope @ (a @ W.T)[:, :, None]
        return total.ravel()

    def times_j_transposed(z: Array) -> list[Array]:
        return [(z.reshape(n, 1, k) @ slope)[:, 0].T @ a for slope, a in factors]

    Jw = times_j(layers)
    if decay:  # near the minimum Jᵀr and λw almost cancel, and the step is the little that is left
        pull = np.concatenate(times_j_transposed(r), axis=None)
        tolerance *= float(np.linalg.norm(pull - decay * w) / (np.linalg.norm(pull) + np.linalg.norm(decay * w)))

    def step(damping: float) -> Array:
        mu = damping + decay
        shrink = decay / mu  # weight decay's part of the step is −shrink × w
        inverse = np.linalg.inv(average + mu * np.eye(n))
        system = LinearOperator((n * k, n * k), lambda z: times_j(times_j_transposed(z)) + mu * z, dtype=float)
        guide = LinearOperator((n * k, n * k), lambda z: inverse @ z.reshape(n, k), dtype=float)
        z, _ = cg(system, r + shrink * Jw, rtol=tolerance, maxiter=MAX_ROUNDS, M=guide)
        return np.concatenate(times_j_transposed(z), axis=None) - shrink * w

    return step
