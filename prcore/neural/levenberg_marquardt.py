"""The Levenberg-Marquardt method: Gauss-Newton steps, damped towards gradient descent when they fail."""

from collections.abc import Callable
from itertools import count

import numpy as np

from prcore.distances import row_blocks
from prcore.errors import InputError
from prcore.neural.descent import Training
from prcore.neural.network import Network, with_one
from prcore.validation import Array

MAX_UNKNOWNS = 3000  # the system of equations then takes 72 MB
LEAST_DAMPING, MOST_DAMPING = 1e-10, 1e10


def levenberg_marquardt(network: Network, X: Array, T: Array) -> Training:
    """Each epoch solves (JᵀJ + μI) Δw = Jᵀr, where r holds the residuals t − y and J their slopes ∂y/∂w.

    Weight decay λ adds λ to the damping μ, and −λw to the right-hand side.
    """
    if min(T.size, len(network.weights)) > MAX_UNKNOWNS:
        raise InputError(
            f"Levenberg-Marquardt needs at most {MAX_UNKNOWNS:,} weights or {MAX_UNKNOWNS:,} target values, but "
            f"there are {len(network.weights):,} and {T.size:,}: use fewer hidden units, or solver='online'."
        )
    # The two forms give the same step. That by residuals is cheaper to set up, so it wins a close call.
    steps = steps_by_residuals if T.size <= min(1.3 * len(network.weights), MAX_UNKNOWNS) else steps_by_weights
    damping, error = 1.0, network.error(network.forward(X)[-1], T)
    for epoch in count(1):
        step_at = steps(network, X, T)
        while True:
            try:
                trial = network.moved(step_at(damping))
                if (lower := network.error(trial.forward(X)[-1], T)) < error:
                    break
            except np.linalg.LinAlgError:  # too little damping for the rounding errors
                pass
            damping *= 10  # a shorter step, nearer to the gradient's direction
            if damping > MOST_DAMPING:
                return
        network.weights, error, damping = trial.weights, lower, max(damping / 10, LEAST_DAMPING)
        yield epoch, error


def linearise(network: Network, X: Array, T: Array) -> tuple[Array, list[tuple[Array, Array]]]:
    """The residuals (k, n), and for each layer the two factors of J: ∂yₖ/∂wⱼᵢ = (∂yₖ/∂netⱼ) aᵢ.

    The first factor (k, n, units) is back-propagated from each output in turn. The second is (n, inputs + 1).
    """
    activations = network.forward(X)
    Y = activations[-1]
    residuals, slopes = (T - Y).T, np.eye(Y.shape[1])[:, None, :] * np.ones_like(Y)
    if network.output == "logistic":
        slopes *= Y * (1 - Y)
    if network.output == "softmax":  # dividing both by √y gives the cross-entropy's gradient and curvature
        root = np.sqrt(Y.T + 1e-30)
        residuals, slopes = residuals / root, root[:, :, None] * (slopes - Y)
    return residuals, list(zip(network.backward(activations, slopes), map(with_one, activations[:-1]), strict=True))


def steps_by_weights(network: Network, X: Array, T: Array) -> Callable[[float], Array]:
    """Δw = (JᵀJ + μI)⁻¹ Jᵀr as a function of μ: an equation for each weight."""
    size = len(network.weights)
    curvature, downhill = np.zeros((size, size)), -network.decay * network.weights
    for rows in row_blocks(len(X), T.shape[1] * size):
        residuals, factors = linearise(network, X[rows], T[rows])
        J = np.hstack([(slope[..., None] * a[:, None, :]).reshape(residuals.size, -1) for slope, a in factors])
        curvature += J.T @ J
        downhill += J.T @ residuals.ravel()
    return lambda damping: _solve(curvature, damping + network.decay, downhill)


def steps_by_residuals(network: Network, X: Array, T: Array) -> Callable[[float], Array]:
    """The same step as Δw = Jᵀ (JJᵀ + μI)⁻¹ r: an equation for each residual, and J is never formed."""
    residuals, factors = linearise(network, X, T)
    k, n = residuals.shape
    gram = np.zeros((k, n, k, n))
    for slope, a in factors:  # a dot product of two rows of J is the product of their factors' dot products
        inputs, rows = (a @ a.T)[:, None, :], slope.reshape(k * n, -1)
        for output in range(k):  # JJᵀ is symmetric, and only its upper triangle is read
            gram[output, :, output:] += (slope[output] @ rows[output * n :].T).reshape(n, -1, n) * inputs
    Jw = sum((slope * (a @ W.T)).sum(axis=2) for (slope, a), W in zip(factors, network.layers, strict=True))

    def step(damping: float) -> Array:
        shrink = network.decay / (damping + network.decay)  # weight decay's part of the step is −shrink × w
        z = _solve(gram.reshape(k * n, k * n), damping + network.decay, (residuals + shrink * Jw).ravel())
        parts = [(z.reshape(k, n, 1) * slope).sum(axis=0).T @ a for slope, a in factors]
        return np.concatenate(parts, axis=None) - shrink * network.weights

    return step


def _solve(matrix: Array, damping: float, right: Array) -> Array:
    from scipy.linalg import cho_solve

    diagonal = matrix.diagonal().copy()
    np.fill_diagonal(matrix, diagonal + damping)
    try:
        lower = np.linalg.cholesky(matrix.T)  # SciPy's would hold the GIL, and so every other student's page
    finally:
        np.fill_diagonal(matrix, diagonal)
    return cho_solve((lower.T, False), right, check_finite=False)
