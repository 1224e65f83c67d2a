"""Symmetric matrices S with no negative eigenvalue: whether they are singular, and solving Sa = v."""

import numpy as np

from prcore.validation import Array

WELL_CONDITIONED = 1e-9  # the least eigenvalue over the greatest, above which no direction is near being left out
FEW_ROWS = 8
FIRM = 1e-7  # the share of an unknown's diagonal entry that the earlier unknowns must leave unexplained


def has_eigenvalue_below(S: Array, least: float) -> Array:
    """np.linalg.eigvalsh(S)[..., 0] < least. For one large matrix, it is quicker to see if S − least I has factors."""
    if S.ndim > 2 or len(S) <= FEW_ROWS:
        return np.linalg.eigvalsh(S)[..., 0] < least
    try:
        np.linalg.cholesky(S - least * np.eye(len(S)))
    except np.linalg.LinAlgError:
        return np.array(True)
    return np.array(False)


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


def least_norm_solutions(S: Array, v: Array, gain: Array) -> Array:
    """For each of a stack S (m, d, d) and v (m, d), a solution (m, d) of Sa = v: the one for which a / gain is least.

    That is G pinv(GSG) Gv, with the gains (m, d) on the diagonal of G. S is not kept.
    """
    from scipy.linalg.lapack import dposv

    diagonals = np.einsum("pii->pi", S)
    empty = diagonals == 0  # a row and column of zeros, whose unknown is 0
    diagonals[empty] = 1.0
    whole = diagonals.copy()
    a = np.where(empty, 0.0, v)
    doubtful = np.zeros(len(S), bool)
    for p, (matrix, unknowns) in enumerate(zip(S.mT, a, strict=True)):  # by columns, so that LAPACK works in place
        doubtful[p] = dposv(matrix, unknowns, 1, 1, 1)[2]
    doubtful |= (diagonals**2 < FIRM * whole).any(axis=1)  # they are now those of Cholesky's factors
    for p in doubtful.nonzero()[0].tolist():
        below = np.tril(S[p], -1)  # which LAPACK has left alone
        matrix = below + below.T + np.diag(np.where(empty[p], 0.0, whole[p]))
        a[p] = gain[p] * least_norm_solution(matrix * np.outer(gain[p], gain[p]), gain[p] * v[p])
    return a
