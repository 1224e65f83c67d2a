"""Solving Sa = v, where S is symmetric and has no negative eigenvalue."""

import numpy as np

from prcore.validation import Array

WELL_CONDITIONED = 1e-9  # the least eigenvalue over the greatest, above which no direction is near being left out


def least_norm_solution(S: Array, v: Array) -> Array:
    """np.linalg.pinv(S) @ v. Cholesky's factors are tried first, since they take a tenth of the time."""
    from scipy.linalg import lapack, lstsq

    mended = S.copy(order="F")
    diagonal = np.einsum("ii->i", mended)
    empty = diagonal == 0  # a row and column of zeros, whose unknown is 0
    diagonal[empty] = diagonal.max()
    size = lapack.dlange("1", mended)
    factor, failed = lapack.dpotrf(mended, overwrite_a=True, clean=False)
    if not failed and lapack.dpocon(factor, size)[0] > WELL_CONDITIONED:
        return lapack.dpotrs(factor, np.where(empty, 0.0, v))[0]
    rounding = 1e-14 * len(S) ** 0.5
    return lstsq(S, v, cond=rounding, lapack_driver="gelsy", check_finite=False)[0]
