"""The Levenberg-Marquardt method: Gauss-Newton steps, damped towards gradient descent when they fail."""

from collections.abc import Callable
from itertools import count

import numpy as np

from prcore.errors import InputError
from prcore.neural.descent import Training
from prcore.neural.network import Network, with_one
from prcore.primitives.distances import row_blocks
from prcore.validation import Array

MAX_UNKNOWNS = 3000  # the system of equations then takes 72 MB
LEAST_DAMPING, MOST_DAMPING = 1e-10, 1e10
MAX_ROUNDS = 50  # of conjugate gradients; a step that is still poor is refused like any other


def levenberg_marquardt(network: Network, X: Array, T: Array) -> Training:
    """Each epoch solves (JᵀJ + μI) Δw = Jᵀr, where r holds the residuals t − y and J their slopes ∂y/∂w.

    Weight decay λ adds λ to the damping μ, and −λw to the right-hand side.
    """
    if min(T.size, len(network.weights)) > MAX_UNKNOWNS:
        raise InputError(
            f"Levenberg-Marquardt needs at most {MAX_UNKNOWNS:,} weights or {MAX_UNKNOWNS:,} target values, but "
            f"there are {len(network.weights):,} and {T.size:,}: use fewer hidden units, or solver='online'."
        )
    # The two forms solve for the same step. That by residuals is approximate, but quicker when the samples are few.
    few_samples = T.size <= MAX_UNKNOWNS and 4 * len(X) <= len(network.weights)
    steps = steps_by_residuals if few_samples or len(network.weights) > MAX_UNKNOWNS else steps_by_weights
    damping, error = 1.0, network.error(network.forward(X)[-1], T)
    for epoch in count(1):
        step_at = steps(network, X, T)
        while True:
            try:
                trial = network.moved(step_at(damping))
                if (lower := trial.error(trial.forward(X)[-1], T)) < error:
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
    from scipy.linalg import cho_solve

    size = len(network.weights)
    curvature, downhill = np.zeros((size, size)), -network.decay * network.weights
    for rows in row_blocks(len(X), T.shape[1] * size):
        residuals, factors = linearise(network, X[rows], T[rows])
        J = np.hstack([(slope[..., None] * a[:, None, :]).reshape(residuals.size, -1) for slope, a in factors])
        curvature += J.T @ J
        downhill += J.T @ residuals.ravel()
    diagonal = curvature.diagonal().copy()

    def step(damping: float) -> Array:
        np.fill_diagonal(curvature, diagonal + damping + network.decay)
        lower = np.linalg.cholesky(curvature.T)  # SciPy's would hold the GIL, and so every other student's page
        return cho_solve((lower.T, False), downhill, check_finite=False)

    return step


def steps_by_residuals(network: Network, X: Array, T: Array, tolerance: float = 0.01) -> Callable[[float], Array]:
    """The same step as Δw = Jᵀz, where (JJᵀ + μI) z = r: an equation for each residual.

    Conjugate gradients solve these from products with J and Jᵀ, so neither J nor JJᵀ is formed. They are
    guided by the exact solution for one average output, which leaves them only a few rounds of work.
    """
    from scipy.sparse.linalg import LinearOperator, cg

    residuals, factors = linearise(network, X, T)
    (k, n), shape = residuals.shape, (T.size, T.size)
    factors = [(np.ascontiguousarray(slope.swapaxes(0, 1)), a) for slope, a in factors]  # slopes (n, k, units)
    # One output's part of JJᵀ. A dot product of two rows of J is the product of their factors' dot products.
    average = sum((slope.reshape(n, -1) @ slope.reshape(n, -1).T) * (a @ a.T) for slope, a in factors) / k

    def times_j(layers: list[Array]) -> Array:
        parts = [slope @ (a @ W.T)[:, :, None] for (slope, a), W in zip(factors, layers, strict=True)]
        return sum(parts[1:], parts[0]).ravel()

    def times_j_transposed(z: Array) -> list[Array]:
        return [(z.reshape(n, 1, k) @ slope)[:, 0].T @ a for slope, a in factors]

    Jw = times_j(network.layers)
    if network.decay:  # near the bottom Jᵀr and λw all but cancel, and the step is the little that is left
        pull, decay = np.concatenate(times_j_transposed(residuals.T), axis=None), network.decay * network.weights
        tolerance *= float(np.linalg.norm(pull - decay) / (np.linalg.norm(pull) + np.linalg.norm(decay)))

    def step(damping: float) -> Array:
        mu = damping + network.decay
        shrink = network.decay / mu  # weight decay's part of the step is −shrink × w
        inverse = np.linalg.inv(average + mu * np.eye(n))
        system = LinearOperator(shape, lambda z: times_j(times_j_transposed(z)) + mu * z, dtype=float)
        guide = LinearOperator(shape, lambda r: inverse @ r.reshape(n, k), dtype=float)
        right = residuals.T.ravel() + shrink * Jw
        z, _ = cg(system, right, rtol=tolerance, maxiter=MAX_ROUNDS, M=guide)
        return np.concatenate(times_j_transposed(z), axis=None) - shrink * network.weights

    return step
