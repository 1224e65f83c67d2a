"""The Levenberg-Marquardt method: Gauss-Newton steps, damped towards gradient descent when they fail."""

from itertools import count

import numpy as np

from prcore.errors import InputError
from prcore.neural.network import Network, Training, with_one
from prcore.primitives.damped_steps import MAX_UNKNOWNS, Linearised, damped_steps
from prcore.validation import Array

LEAST_DAMPING = 1e-10
MOST_DAMPING = 1e10


def linearise(network: Network, X: Array, T: Array) -> Linearised:
    """The residuals r = t − y, and the two factors of the Jacobian J: ∂yₖ/∂wⱼᵢ = (∂yₖ/∂netⱼ) aᵢ."""
    activations = network.forward(X)
    Y = activations[-1]
    residuals = (T - Y).T
    slopes = np.eye(Y.shape[1])[:, None, :] * np.ones_like(Y)  # a linear output has the slope 1 to its own net
    if network.output == "logistic":
        slopes *= Y * (1 - Y)
    if network.output == "softmax":  # dividing both by √y gives the cross-entropy's gradient and curvature
        root = np.sqrt(Y.T + 1e-30)
        residuals = residuals / root
        slopes = root[:, :, None] * (slopes - Y)
    slopes_by_layer = network.backward(activations, slopes)  # a backward pass from each output in turn
    return Linearised(residuals, slopes_by_layer, [with_one(a) for a in activations[:-1]])


def levenberg_marquardt(network: Network, X: Array, T: Array) -> Training:
    """Each epoch takes the step Δw = (JᵀJ + μI)⁻¹ Jᵀr, with just enough damping μ to lower the error."""
    n, outputs = T.shape
    damping = 1.0
    error = network.error_on(X, T)

    def linearise_rows(rows: slice) -> Linearised:
        return linearise(network, X[rows], T[rows])

    for epoch in count(1):
        step_for = damped_steps(linearise_rows, n, outputs, network.layers, network.decay)
        while True:
            trial = network.moved(step_for(damping))
            trial_error = trial.error_on(X, T)
            if trial_error < error:
                break
            damping *= 10  # a shorter step, nearer to the direction of steepest descent
            if damping > MOST_DAMPING:  # no step helps: this is a minimum
                return
        network.weights = trial.weights
        error = trial_error
        damping = max(damping / 10, LEAST_DAMPING)
        yield epoch, error


def check_size(network: Network, T: Array) -> None:
    if min(T.size, len(network.weights)) > MAX_UNKNOWNS:
        raise InputError(
            f"Levenberg-Marquardt needs at most {MAX_UNKNOWNS:,} weights or {MAX_UNKNOWNS:,} target values, but "
            f"there are {len(network.weights):,} and {T.size:,}: use fewer hidden units, or solver='online'."
        )
