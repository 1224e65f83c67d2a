"""The inverse of a triangular matrix, which takes a fraction of the work of a general one."""

import numpy as np

from prcore.validation import Array

SMALL = 16  # rows, up to which it does not pay to make use of the zeros


def triangular_inverse(U: Array) -> Array:
    """`np.linalg.inv(U)` for upper triangular matrices (..., d, d)."""
    d = U.shape[-1]
    if d <= SMALL:
        return np.linalg.inv(U)
    from scipy.linalg.lapack import dtrtri

    inverses = U.mT.copy().mT  # each by columns, so that LAPACK works in place
    for matrix in inverses.mT.reshape(-1, d, d):
        dtrtri(matrix.T, overwrite_c=True)
    return inverses
