"""Kernels: inner products in a space of more features, worked out without going there.

Each takes samples X (n, d) and Z (m, d), and gives K(x, z) for every pair (n, m).
"""

from dataclasses import dataclass

import numpy as np

from prcore.primitives.distances import euclidean_distances, squared_distances
from prcore.primitives.exponentials import exp_in_place
from prcore.primitives.powers import whole_power
from prcore.validation import Array

KERNELS = ("linear", "poly", "rbf", "exponential", "sigmoid")
OTHER_NAMES = {"polynomial": "poly", "gaussian": "rbf"}


def linear_kernel(X: Array, Z: Array) -> Array:
    """K(x, z) = x·z for every sample x of X (n, d) and z of Z (m, d), with shape (n, m)."""
    return X @ Z.T


def polynomial_kernel(X: Array, Z: Array, gamma: float, offset: float, degree: int) -> Array:
    """K(x, z) = (γ x·z + r)ᵖ for every sample x of X (n, d) and z of Z (m, d), with shape (n, m)."""
    return whole_power(gamma * (X @ Z.T) + offset, degree)


def gaussian_kernel(X: Array, Z: Array, gamma: float) -> Array:
    """K(x, z) = exp(−γ‖x − z‖²) for every sample x of X (n, d) and z of Z (m, d), with shape (n, m)."""
    K = squared_distances(X, Z)
    K *= -gamma
    return exp_in_place(K)  # as np.exp(K)


def exponential_kernel(X: Array, Z: Array, gamma: float) -> Array:
    """K(x, z) = exp(−γ‖x − z‖) for every sample x of X (n, d) and z of Z (m, d), with shape (n, m)."""
    return np.exp(-gamma * euclidean_distances(X, Z))


def sigmoid_kernel(X: Array, Z: Array, gamma: float, offset: float) -> Array:
    """K(x, z) = tanh(γ x·z + r) for every sample x of X (n, d) and z of Z (m, d), with shape (n, m)."""
    return np.tanh(gamma * (X @ Z.T) + offset)


FUNCTIONS = {
    "linear": linear_kernel,
    "poly": polynomial_kernel,
    "rbf": gaussian_kernel,
    "exponential": exponential_kernel,
    "sigmoid": sigmoid_kernel,
}


@dataclass(frozen=True)
class Kernel:
    """One of the kernels, with its settings."""

    name: str = "rbf"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0

    def __call__(self, X: Array, Z: Array) -> Array:
        match self.name:
            case "poly":
                return polynomial_kernel(X, Z, self.gamma, self.coef0, self.degree)
            case "rbf":
                return gaussian_kernel(X, Z, self.gamma)
            case "exponential":
                return exponential_kernel(X, Z, self.gamma)
            case "sigmoid":
                return sigmoid_kernel(X, Z, self.gamma, self.coef0)
        return linear_kernel(X, Z)
