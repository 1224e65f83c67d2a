"""The eigenvectors of a scatter matrix, which PCA and the Karhunen-Loève transform both need."""

import numpy as np

from prcore.validation import Array

_ROUNDING = 16 * np.finfo(float).eps  # of the largest eigenvalue: anything smaller is rounding error
_FAINT = 1e-7  # of the largest eigenvalue: below it, Aᵀv has lost too many digits to be a true unit vector


def leading_eigenpairs(S: Array, k: int) -> tuple[Array, Array]:
    """Solve Su = λu for a symmetric S with no negative λ: the k largest λ, and each u as a row."""
    size = len(S)
    if size > 40 and k < size / 8:  # SciPy can find just a few
        from scipy.linalg import eigh

        eigenvalues, columns = eigh(S, subset_by_index=(size - k, size - 1), check_finite=False)
    else:
        eigenvalues, columns = np.linalg.eigh(S)
    eigenvalues = eigenvalues[::-1][:k]  # they come in rising order
    axes = columns.T[::-1][:k].copy()
    eigenvalues[eigenvalues <= _ROUNDING * size**0.5 * eigenvalues[0]] = 0.0  # these are only rounding error
    return eigenvalues.copy(), fix_signs(axes)  # −u would do as well as u, so always choose the same one


def fix_signs(axes: Array) -> Array:
    """Both u and −u are eigenvectors. Turn each row, in place, so that its largest entry is positive.

    Where the largest entries are equal and opposite, the first is made positive.
    """
    high = axes.max(axis=1)
    low = -axes.min(axis=1)
    turn = low > high
    for row in (np.abs(high - low) < 1e-9 * high).nonzero()[0]:
        first = np.argmax(np.abs(axes[row]) > high[row] * (1 - 1e-8))
        turn[row] = axes[row, first] < 0
    axes *= np.where(turn, -1.0, 1.0)[:, None]
    return axes


def mend_faint_axes(U: Array, eigenvalues: Array) -> None:
    """Make the axes with little or no variance unit vectors at right angles to the rest, in place."""
    strong = np.count_nonzero(eigenvalues > _FAINT * eigenvalues[0])
    rank = np.count_nonzero(eigenvalues)
    if strong == len(U):
        return
    U[rank:] = np.random.default_rng(0).standard_normal(U[rank:].shape)  # where λ = 0, any direction will do
    for _ in range(2):  # the second pass removes the rounding error of the first
        U[strong:] -= U[strong:] @ U[:strong].T @ U[:strong]
    U[strong:] = np.linalg.qr(U[strong:].T).Q.T
