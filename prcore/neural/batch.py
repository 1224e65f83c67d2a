"""Batch back-propagation: one step for each epoch, from the gradient over all the samples."""

import numpy as np

from prcore.neural.network import Network, Training
from prcore.validation import Array

MOMENTUM = 0.99


def batch(network: Network, X: Array, T: Array, rate: float) -> Training:
    """Gradient descent with momentum, and with a learning rate η that adapts."""
    activations = network.forward(X)
    error = network.error(activations[-1], T)
    gradient = network.gradient(activations, T)
    step = np.zeros_like(gradient)
    epoch = 0
    while rate > 1e-12:
        step = MOMENTUM * step - rate / len(X) * gradient  # Δw ← m Δw − η ∇E / n
        trial = network.moved(step)
        activations = trial.forward(X)
        trial_error = trial.error(activations[-1], T)
        if trial_error < error:  # downhill: keep the step, and raise η a little
            network.weights = trial.weights
            error = trial_error
            gradient = network.gradient(activations, T)
            rate *= 1.01
        else:  # uphill: drop the step and the momentum, and lower η
            step = np.zeros_like(step)
            rate *= 0.7
        epoch += 1
        yield epoch, error
