"""Densities that are known exactly, so that an estimate can be compared with the truth."""

from dataclasses import dataclass

import numpy as np

from prcore.density import gaussian
from prcore.validation import Array


@dataclass(frozen=True, eq=False)
class Normals:
    """An equal mixture of normal densities."""

    means: Array  # (k, d)
    covariances: Array  # (k, d, d)

    @property
    def d(self) -> int:
        return int(self.means.shape[1])

    def density(self, X: Array) -> Array:
        return np.exp(gaussian.log_density(X, self.means, gaussian.whitening(self.covariances))).mean(axis=0)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        choosing, scattering = rng.spawn(2)  # so that a larger sample begins with the smaller one
        part = choosing.integers(len(self.means), size=n)
        noise = scattering.normal(size=(n, self.d, 1))
        return self.means[part] + (np.linalg.cholesky(self.covariances)[part] @ noise)[..., 0]


@dataclass(frozen=True)
class Blocks:
    """An equal mixture of uniform densities on a line."""

    intervals: tuple[tuple[float, float], ...]
    d = 1

    def density(self, X: Array) -> Array:
        low, high = np.transpose(self.intervals)
        is_inside = (low <= X) & (high >= X)
        return (is_inside / (high - low)).mean(axis=1)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        part, along = np.divmod(len(self.intervals) * rng.random((n, 1)), 1)
        low, high = np.transpose(self.intervals)[:, part.astype(int)]
        return low + along * (high - low)


Known = Normals | Blocks


def _round(means: Array | list[list[float]], deviations: Array | list[float]) -> Normals:
    centres = np.array(means, dtype=float)
    return Normals(centres, np.square(deviations)[:, None, None] * np.eye(centres.shape[1]))


_TURNS = np.linspace(0, 2 * np.pi, 24, endpoint=False)
DENSITIES: dict[str, Known] = {
    "two_humps": _round([[-1.5], [1.2]], [0.45, 0.8]),
    "normal": _round([[0]], [1]),
    "spike": _round([[0], [0.8]], [1.2, 0.12]),
    "blocks": Blocks(((-2.5, -1.5), (-0.5, 2.5))),
    "two_hills": Normals(
        np.array([[-1.5, -1.2], [1.2, 1.0]]), np.array([[[0.4, 0], [0, 0.4]], [[1, -0.6], [-0.6, 0.8]]])
    ),
    "ring": _round(2.2 * np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]), np.full(len(_TURNS), 0.4)),
    "one_hill": _round([[0, 0]], [1]),
}
